"""What a source says about other files and about defines, found without parsing it. All branches count."""

import re
from enum import Enum, auto
from typing import NamedTuple

from attrs import define, field

from domain.pascal.lexer import lowered

_COMMENT = r"//[^\r\n]*+ | \{(?!\$)[^}]*+\}? | \(\*(?!\$).*?(?:\*\)|\Z)"
_DIRECTIVE = r"\{\$(?P<braced>[^}]*+)\}? | \(\*\$(?P<starred>.*?)(?:\*\)|\Z)"
_STRING = r"'[^'\r\n]*+'?"
_LONG_STRING = r"(?P<quotes>'(?:'')++)[ \t]*+[\r\n].*?(?:(?P=quotes)|\Z)"
_KEYWORD = r"(?<![\w.&])(?:uses|contains)(?!\w)"
_OUTSIDE_CLAUSE = re.compile(
    rf"""(?: [^{{(/'uc]++ | {_COMMENT} | (?!'(?:'')++[ \t]*+[\r\n]){_STRING} | (?!{_KEYWORD})[uc/] | \((?!\*) )*+
    (?: {_DIRECTIVE} | (?P<word>{_KEYWORD}) | {_LONG_STRING} | \Z )""",
    re.VERBOSE | re.DOTALL,
)
_INSIDE_CLAUSE = re.compile(
    rf"{_COMMENT} | {_DIRECTIVE} | (?P<string>{_STRING}) | &?(?P<word>\w+) | (?P<sign>[,;.])", re.VERBOSE | re.DOTALL
)
_HEADING = re.compile(
    rf"(?: \s++ | {_COMMENT} | {_DIRECTIVE} )*+ (?:unit|program|library|package) \s++ (?P<name>[\w.]+)",
    re.VERBOSE | re.DOTALL,
)
_NAME_AND_ARGUMENT = re.compile(r"(\w*)(.*)", re.DOTALL)
_WORD = re.compile(r"\w+")
_OPENERS = ("if", "ifdef", "ifndef", "ifopt", "ifc")
_BRANCHES = ("else", "elseif", "elsec", "elifc")
_CLOSERS = ("endif", "ifend", "endc")
_AFTER_CLAUSE = frozenset({"begin", "const", "end", "function", "implementation", "procedure", "type", "var"})


class Entry(NamedTuple):
    """Of a `uses` or `contains` clause."""

    name: str
    """As written, with its dots."""
    offset: int
    is_conditional: bool
    path: str | None = None
    """What follows `in`."""


class Argument(NamedTuple):
    """Of a directive."""

    text: str
    start: int
    end: int
    """Of the whole directive."""
    is_conditional: bool
    in_clause: bool = False


@define
class Mentions:
    name: str = ""
    """That of its heading, in lower case."""
    name_offset: int | None = None
    entries: list[Entry] = field(factory=list)
    includes: list[Argument] = field(factory=list)
    unit_paths: list[Argument] = field(factory=list)
    include_paths: list[Argument] = field(factory=list)
    tested: set[str] = field(factory=set)
    """The words of its conditions, in lower case. No other define changes how it is read."""


def mentions_in(text: str, is_package: bool = False, in_clause: bool = False) -> Mentions:
    """Returns what the text mentions. `in_clause` is for an include that stands inside a `uses` clause."""
    return _Scanner(text, is_package, in_clause).scan()


class _State(Enum):
    OUTSIDE = auto()
    INSIDE = auto()
    PAUSED = auto()
    """One branch has ended the clause, and the next may go on with it."""


class _Scanner:
    def __init__(self, text: str, is_package: bool, in_clause: bool) -> None:
        self._text = text
        self._keywords = ("uses", "contains") if is_package else ("uses",)
        self._found = Mentions()
        self._state = _State.INSIDE if in_clause else _State.OUTSIDE
        self._depth = 0
        self._clause_depth = 0
        self._previous = ","

    def scan(self) -> Mentions:
        text = lowered(self._text)
        if heading := _HEADING.match(text):
            self._found.name = heading["name"]
            self._found.name_offset = heading.start("name")
        position = 0
        while position < len(text):
            is_inside = self._state is _State.INSIDE
            match = _INSIDE_CLAUSE.search(text, position) if is_inside else _OUTSIDE_CLAUSE.match(text, position)
            if match is None:
                break
            position = match.end()
            if match.lastgroup in ("braced", "starred"):
                self._directive(match, match.lastgroup)
            elif match["word"] in self._keywords:
                self._state = _State.INSIDE
                self._clause_depth = self._depth
                self._previous = ","
            elif is_inside and match.lastgroup:
                self._token(match, match.lastgroup)
        return self._found

    def _token(self, match: re.Match[str], kind: str) -> None:
        token, entries = match[kind], self._found.entries
        written = self._text[match.start(kind) : match.end(kind)]
        if token == ";":
            self._state = _State.PAUSED if self._depth > self._clause_depth else _State.OUTSIDE
        elif token in _AFTER_CLAUSE and self._previous != ".":
            self._state = _State.OUTSIDE
        elif kind == "string" and self._previous == "in" and entries:
            entries[-1] = entries[-1]._replace(path=written.strip("'"))
        elif kind == "word" and self._previous == "." and entries:
            entries[-1] = entries[-1]._replace(name=f"{entries[-1].name}.{written}")
        elif kind == "word" and token != "in":
            entries.append(Entry(written, match.start(), self._depth > 0))
        self._previous = token

    def _directive(self, match: re.Match[str], group: str) -> None:
        parts = _NAME_AND_ARGUMENT.fullmatch(self._text[match.start(group) : match.end(group)])
        assert parts
        name, text = parts[1].lower(), parts[2].strip()
        start = match.start(group) - len("{$" if group == "braced" else "(*$")
        argument = Argument(text.strip("'\""), start, match.end(), self._depth > 0, self._state is _State.INSIDE)
        if name in (*_OPENERS, *_BRANCHES, "setc", "define", "definec"):
            self._found.tested.update(_WORD.findall(text.lower()))
        if name in _OPENERS:
            self._depth += 1
        elif name in _BRANCHES and self._state is _State.PAUSED:
            self._state = _State.INSIDE
        elif name in _CLOSERS:
            self._depth = max(0, self._depth - 1)
            if self._state is _State.PAUSED and self._depth <= self._clause_depth:
                self._state = _State.OUTSIDE
        elif name in ("i", "include") and text and text[0] not in "+-%":
            is_quoted = text[0] in "'\""
            self._found.includes.append(argument if is_quoted else argument._replace(text=text.split()[0]))
        elif name == "unitpath":
            self._found.unit_paths.append(argument)
        elif name == "includepath":
            self._found.include_paths.append(argument)
