"""Names in strings, by which a program finds components, members and classes while it runs.

A string can travel far before it is looked up. So for a component, a published member and a class, any string counts
that is the name or a dotted path with it, unless it is plainly text to show. What only extended RTTI reaches counts
in the arguments of a lookup and in LiveBindings expressions.
"""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from enum import Enum, auto

from domain.forms.text import parse_form
from domain.forms.tree import Property, ValueKind
from domain.pascal.source import SourceFile
from domain.pascal.syntax import Declaration, Kind, Shape, Unit

_LOOKUP = re.compile(
    r"""(?:get|set)\w*prop(?:info|value|class|name)? | (?:find|is)\w*prop(?:info)? | prop(?:is)?type
      | (?:method|field)address | find(?:\w*component|childcontrol|class|type|styleresource) | getclass | classnameis
      | get(?:(?:indexed|declared)?property|field|methods?|enumvalue) | stringtoset | animate(?:float|int|color)\w*
      | \w*bind\w* | \w*expression | propertyname | \w*(?:component|control|source)(?:property|membername)""",
    re.VERBOSE,
)
_EXPRESSION = re.compile(r"\w*(?:expression|binding|customformat|customparse)\w*")
_SHOWN = re.compile(
    r"""caption | text | hint | title | displaylabel | textprompt | texthint | strings | category
      | showmessage | write(?:ln)? | (?:field|param)byname | find(?:field|param)""",
    re.VERBOSE,
)
_PATH = re.compile(r"[\w.\[\]<>]+")
_JOINT = r"(?:'\s*\+\s*')?"
"""A form cuts a long string into pieces anywhere."""
_SECTIONS = frozenset({"private", "protected", "public", "published"})
_STATEMENT_EDGES = frozenset({";", "begin", "then", "else", "do", "try"})
_LOOKED_BACK = 200


class Reach(Enum):
    """How a running program can find a symbol by its name."""

    NONE = auto()
    EXTENDED_RTTI = auto()
    PUBLISHED = auto()


def reach_of(declarations: Collection[tuple[Declaration, Unit]], is_in_form: bool) -> Reach:
    """Of the declarations that share one name, each with its unit. `is_in_form` says that a form names them."""
    reaches = {_reach(declaration, unit) for declaration, unit in declarations}
    is_enum_value = any(declaration.kind is Kind.ENUM_VALUE for declaration, _ in declarations)
    if Reach.PUBLISHED in reaches or (is_in_form and not is_enum_value):
        return Reach.PUBLISHED
    return Reach.EXTENDED_RTTI if Reach.EXTENDED_RTTI in reaches else Reach.NONE


def in_source(file: SourceFile, key: str, reach: Reach) -> Iterator[tuple[int, int]]:
    """Yields the start and end of each place in a string literal that may name the symbol."""
    words = [word for word in _word(re.escape(key)).finditer(file.text) if _follows_quote(file, word.start())]
    if not words:
        return
    keys, starts, _ = file.lexed(False)
    for word in words:
        index = bisect_right(starts, word.start()) - 1
        is_inside = index >= 0 and keys[index].startswith("'") and word.end() < starts[index] + len(keys[index])
        if is_inside and _may_name(keys[index].strip("'"), _receivers(keys, index), reach):
            yield word.span()


def in_form(text: str, key: str, reach: Reach) -> Iterator[tuple[int, int]]:
    """Yields the start and end of each place in a form's strings that may name the symbol."""
    whole, in_pieces = _word(re.escape(key)), _word(_JOINT.join(map(re.escape, key)))
    root = parse_form(text).root if in_pieces.search(text) else None
    components = root.walk() if root else ()
    for assigned in _with_items([assigned for component in components for assigned in component.properties]):
        receiver = assigned.path[-1].text.lower() if assigned.path else ""
        for value in (assigned.value, *assigned.value.values):
            is_string = value.kind is ValueKind.STRING
            if is_string and whole.search(value.text) and _may_name(value.text, [receiver], reach):
                yield from (word.span() for word in in_pieces.finditer(text, value.start, value.end))


def _reach(declaration: Declaration, unit: Unit) -> Reach:
    if declaration.kind is Kind.TYPE:
        is_class = declaration.shape is Shape.CLASS
        return Reach.PUBLISHED if is_class else Reach.EXTENDED_RTTI
    if declaration.kind is Kind.ENUM_VALUE:
        return Reach.EXTENDED_RTTI
    owner = declaration.parent
    if owner is None or owner.kind is not Kind.TYPE or declaration.kind in (Kind.CONSTANT, Kind.TYPE_PARAMETER):
        return Reach.NONE
    if declaration.visibility == "published" or _is_published_by_default(declaration, owner, unit):
        return Reach.PUBLISHED
    return Reach.EXTENDED_RTTI


def _is_published_by_default(member: Declaration, owner: Declaration, unit: Unit) -> bool:
    """Whether it stands before the first section of a class that may have been compiled with {$M+}."""
    if owner.shape is not Shape.CLASS or member.visibility != "public":
        return False
    if member.stream is owner.stream and not _SECTIONS.isdisjoint(owner.stream.keys[owner.at : member.first]):
        return False
    has_ancestor = bool(owner.ancestors) and owner.ancestors[0].key not in ("tobject", "tinterfacedobject")
    return has_ancestor or bool(re.search(r"\$(?:m\+|typeinfo\s+on)", unit.expansion.file.text, re.IGNORECASE))


def _may_name(content: str, receivers: Sequence[str], reach: Reach) -> bool:
    """`receivers` are the routines and properties that the string goes to, the nearest first."""
    if any(map(_EXPRESSION.fullmatch, receivers)):
        return True
    if not _PATH.fullmatch(content) or (receivers and _SHOWN.fullmatch(receivers[0])):
        return False
    return reach is Reach.PUBLISHED or any(map(_LOOKUP.fullmatch, receivers))


def _receivers(keys: Sequence[str], index: int) -> list[str]:
    """Returns the names of the calls around a token, and then of what its statement assigns to."""
    found, depth = [], 0
    for at in range(index - 1, max(0, index - _LOOKED_BACK), -1):
        if keys[at] in _STATEMENT_EDGES:
            break
        if keys[at] == ")":
            depth += 1
        elif keys[at] == "(" and depth:
            depth -= 1
        elif keys[at] in ("(", ":="):
            found.append(keys[at - 1])
    return found


def _with_items(properties: Sequence[Property]) -> Iterator[Property]:
    for assigned in properties:
        yield assigned
        for item in assigned.value.items:
            yield from _with_items(item.properties)


def _follows_quote(file: SourceFile, offset: int) -> bool:
    return file.text.find("'", file.line_starts[file.line(offset) - 1], offset) >= 0


def _word(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){pattern}(?!\w)", re.IGNORECASE)
