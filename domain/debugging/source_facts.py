"""What a source says about a line that Free Pascal's debug information does not."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from pathlib import PurePath

from attrs import frozen

from domain.builds import references
from domain.pascal.parsing.parser import parse
from domain.pascal.preprocessor import Context
from domain.pascal.source import SourceFile
from domain.pascal.syntax import Declaration, Kind, Scope, Unit, Use

_INLINE_OFF = re.compile(r"\{\$INLINE\s+OFF\s*\}", re.IGNORECASE)
_NESTING = {"(": 1, "[": 1, ")": -1, "]": -1}


@frozen
class Surroundings:
    """What may give a plain name at a line another meaning than the variable of that name. Names are in lower case."""

    with_subjects: tuple[str, ...] = ()
    """The expressions of the `with` statements around the line, innermost first."""
    members: frozenset[str] = frozenset()
    """The fields and properties that the unit declares."""
    own_properties: frozenset[str] = frozenset()
    """Those of the method's class, as far as its source and that of its ancestors is at hand."""
    unknown_classes: frozenset[str] = frozenset()
    """The ancestors of the method's class whose source is not."""
    properties_of: Callable[[str], frozenset[str]] = lambda class_name: frozenset()
    """Gives those of a class that the unit can name, and of its ancestors."""


class SourceFacts:
    def __init__(self, path: PurePath, text: str) -> None:
        self._file = SourceFile(path, text)

    def is_inline_at(self, line: int) -> bool:
        """Whether this line lies in a routine whose code the compiler copies into its callers."""
        if "inline" not in self._file.text.lower() or _INLINE_OFF.search(self._file.text):
            return False
        for body in self._declarations():
            if "body" in body.flags and self._line(body, body.first) <= line <= self._line(body, body.last):
                headings = (other for other in self._unit.declared[body.key] if _is_same_routine(other, body))
                if any("inline" in heading.flags for heading in headings):
                    return True
        return False

    def surroundings(self, line: int) -> Surroundings:
        first_use = self._first_uses.get(line)
        scopes = list(_outwards(first_use.scope)) if first_use else []
        subjects = tuple(_spelled(scope.subject) for scope in scopes if scope.subject)
        classes = [scope.owner.qualifier.key for scope in scopes if scope.owner and scope.owner.qualifier]
        return Surroundings(subjects, self._members, *self.properties(classes))

    def properties(self, classes: Iterable[str]) -> tuple[frozenset[str], frozenset[str]]:
        """Returns the properties of the classes and their ancestors, and the classes that the unit does not declare."""
        found: set[str] = set()
        seen: set[str] = set()
        pending = list(classes)
        while pending:
            name = pending.pop()
            for declared in () if name in seen else self._unit.declared.get(name, ()):
                found.update(member.key for member in declared.members if member.kind is Kind.PROPERTY)
                pending += [ancestor.key for ancestor in declared.ancestors]
            seen.add(name)
        return frozenset(found), frozenset(seen - self._unit.declared.keys() - {"tobject"})

    def may_declare(self, class_name: str) -> bool:
        """A quick look, which parses nothing."""
        heading = rf"\b{re.escape(class_name)}\s*(?:<[^=]*>\s*)?=\s*(?:packed\s+)?(?:class|object)\b"
        return re.search(heading, self._file.text, re.IGNORECASE) is not None

    @cached_property
    def used_units(self) -> frozenset[str]:
        """Each part of each name, in lower case."""
        return references.of_source(self._file.text, is_include=False).used_units

    @cached_property
    def _unit(self) -> Unit:
        return parse(self._file, Context(defines={"fpc": None}))

    @cached_property
    def _members(self) -> frozenset[str]:
        return frozenset(found.key for found in self._declarations() if found.kind in (Kind.FIELD, Kind.PROPERTY))

    @cached_property
    def _first_uses(self) -> dict[int, Use]:
        uses = sorted((use for named in self._unit.uses.values() for use in named), key=lambda use: -use.position)
        return {self._unit.place(use.position).line: use for use in uses}

    def _declarations(self) -> Iterator[Declaration]:
        return (declared for named in self._unit.declared.values() for declared in named)

    def _line(self, declared: Declaration, token: int) -> int:
        starts = declared.stream.starts
        return self._unit.place(starts[min(token, len(starts) - 1)]).line


def _is_same_routine(heading: Declaration, body: Declaration) -> bool:
    if heading is body:
        return True
    owner = heading.parent.key if heading.parent else None
    is_same_owner = owner == (body.qualifier.key if body.qualifier else None)
    keys = [parameter.key for parameter in body.parameters]
    # In Delphi mode a body need not repeat the parameters.
    has_same_parameters = not keys or keys == [parameter.key for parameter in heading.parameters]
    return "body" not in heading.flags and is_same_owner and has_same_parameters


def _outwards(scope: Scope | None) -> Iterator[Scope]:
    while scope:
        yield scope
        scope = scope.outer


def _spelled(subject: Use) -> str:
    """The text of a `with` statement's expression, from its tokens."""
    while subject.base:
        subject = subject.base
    keys = subject.stream.keys
    start = max(0, bisect_right(subject.stream.starts, subject.position) - 1)
    while start and keys[start - 1] == "(":
        start -= 1
    end, depth = start, 0
    while end < len(keys) and keys[end] != "do" and (depth or keys[end] != ","):
        depth += _NESTING.get(keys[end], 0)
        end += 1
    return "".join(f" {key} " if key in ("as", "div", "mod") else key for key in keys[start:end])
