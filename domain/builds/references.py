"""The other files that a source makes the compiler read. Every conditional branch counts, so none is missed."""

import re
from collections import defaultdict
from collections.abc import Iterator

from attrs import frozen

from domain.pascal.lexer import Kind, Sieve, tokens

_SIEVE = Sieve("uses", "contains")
_CLAUSE_REACH = 2**18
_DIRECTIVE = re.compile(r"(?:\{|\(\*)\$(\w+)(?![-+\w])\s*+(.*)(?:\}|\*\))", re.DOTALL)
_NAME = re.compile(r"""'([^']+)'|"([^"]+)"|(\S+)""")
_SHORT_NAMES = {"i": "include", "r": "resource", "l": "link"}
_INLINE_OR_GENERIC = re.compile(
    r"inline\b|\bgeneric\b|\b(?:procedure|function|constructor|destructor|operator)\s++[\w.]++\s*+<", re.IGNORECASE
)
_FILE_IN_SCRIPT = re.compile(r"""["'<]([^"'<>\n]{1,1000})["'>]|([^\s"',]{1,1000})[ \t]*(?://.*)?$""", re.MULTILINE)


@frozen
class References:
    """Files and folders are as written. A leading `*` stands for the source's own name."""

    used_units: frozenset[str] = frozenset()
    """Each part of each name, in lower case."""
    unit_files: tuple[str, ...] = ()
    includes: tuple[str, ...] = ()
    linked: tuple[str, ...] = ()
    """Forms, resources, resource scripts, object files and static libraries."""
    scripted: tuple[tuple[str, str], ...] = ()
    """Each `.res` with the `.rc` that it is made from."""
    folders: tuple[str, ...] = ()
    has_copied_code: bool = False
    """Whether it may hold an inline or generic routine, whose body is compiled into the units that use it."""


def of_source(text: str, is_include: bool) -> References:
    arguments: dict[str, list[str]] = defaultdict(list)
    # An include may stand in the middle of a uses clause.
    clause_starts = [0] if is_include else []
    for token in _SIEVE.tokens(text):
        if token.kind is Kind.WORD:
            clause_starts.append(token.end)
        elif token.kind is Kind.DIRECTIVE and (directive := _DIRECTIVE.fullmatch(token.text)):
            name = directive[1].lower()
            arguments[_SHORT_NAMES.get(name, name)].append(directive[2].strip())
    units, unit_files = set(), []
    ends = [*clause_starts[1:], len(text)]
    for start, end in zip(clause_starts, ends, strict=False):
        for kind, word in _clause(text[start : min(end, start + _CLAUSE_REACH)]):
            if kind is Kind.WORD:
                units.add(word.lstrip("&").lower())
            else:
                unit_files.append(word.strip("'"))
    resources = [_names(argument) for argument in arguments["resource"]]
    paths = (*arguments["unitpath"], *arguments["includepath"], *arguments["objectpath"], *arguments["librarypath"])
    return References(
        used_units=frozenset(units),
        unit_files=tuple(unit_files),
        includes=_files(arguments["include"], ("", ".inc", ".pp", ".pas")),
        linked=(
            *_files(arguments["resource"], ("", ".res")),
            *_files(arguments["link"], ("", ".o", ".obj")),
            *_files([f"lib{name}" for name in arguments["linklib"]] + arguments["linklib"], ("", ".a")),
        ),
        scripted=tuple((names[0], names[1]) for names in resources if len(names) == 2),
        folders=tuple(folder.strip(" '\"") for path in paths for folder in path.split(";")),
        has_copied_code=_INLINE_OR_GENERIC.search(text) is not None,
    )


def of_script(text: str) -> References:
    """Reads an `.rc` file or its header. Whatever looks like a file's name is taken for one."""
    names = ("".join(found) for found in _FILE_IN_SCRIPT.findall(text.replace("\r", "\n")))
    return References(linked=tuple(dict.fromkeys(names)))


def _clause(text: str) -> Iterator[tuple[Kind, str]]:
    """Its words and strings. After a semicolon it goes on if another conditional branch follows."""
    has_ended = False
    for token in tokens(text):
        if token.kind is Kind.DIRECTIVE:
            has_ended = has_ended and "$else" not in token.text.lower()
        elif has_ended and token.kind is not Kind.COMMENT:
            return
        elif token.kind in (Kind.WORD, Kind.STRING):
            yield token.kind, token.text
        elif token.text == ";":
            has_ended = True


def _names(argument: str) -> list[str]:
    return ["".join(found) for found in _NAME.findall(argument)]


def _files(arguments: list[str], suffixes: tuple[str, ...]) -> tuple[str, ...]:
    """Free Pascal takes a name with blanks even without quotes. `{$I %DATE%}` names no file."""
    names = (name for argument in arguments for name in (argument, *_names(argument)) if name[:1] not in "%'\"")
    found = (name + suffix for name in names for suffix in (("",) if "." in name[-5:] else suffixes))
    return tuple(dict.fromkeys(found))
