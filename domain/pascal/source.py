"""A source with its includes written out, and the way back from a place in that text to its file."""

import re
from bisect import bisect_right
from collections import OrderedDict
from functools import cached_property, lru_cache
from itertools import accumulate
from pathlib import PurePath
from typing import NamedTuple

from attrs import define, field

from domain.errors import Code, DaiError
from domain.pascal.lexer import code_keys
from domain.pascal.macros import Macro, macros_in
from domain.text.line_ends import lines
from domain.text.positions import utf16_length, utf16_prefix

MAXIMUM_TOKENS = 3_000_000
"""Of a unit with its includes. The largest table in Free Pascal 3.2.2 has 2.7 million."""
_DOLLAR = re.compile(r"\$(?:(?<=\{\$)|(?<=\(\*\$))")
_DIRECTIVE = re.compile(r"(?:\{|\(\*)\$(\w*)(.*?)(?:\}|\*\))?", re.DOTALL)


class Directive(NamedTuple):
    index: int  # type: ignore[assignment]
    name: str
    """Empty for a comment that is never closed."""
    argument: str


class Lexed(NamedTuple):
    keys: list[str]
    starts: list[int]
    directives: list[Directive]


@define(eq=False, slots=False)
class SourceFile:
    path: PurePath
    text: str
    _lexed: dict[tuple[bool, int | None, bool], Lexed] = field(factory=dict, init=False)

    def lexed(self, nested_comments: bool, end: int | None = None, coarse: bool = False) -> Lexed:
        """Kept, as one include serves many units."""
        if (nested_comments, end, coarse) not in self._lexed:
            text = self.text[:end]
            keys, starts = code_keys(text, nested_comments, coarse, MAXIMUM_TOKENS + 1)
            self._lexed[nested_comments, end, coarse] = Lexed(keys, starts, _directives(text, keys, starts))
        return self._lexed[nested_comments, end, coarse]

    def forget_tokens(self) -> None:
        self._lexed.clear()

    @cached_property
    def macros(self) -> list[Macro]:
        return macros_in(self.text)

    @cached_property
    def as_macro_source(self) -> "MacroSource":
        return MacroSource(self.path, self.text, self)

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate(map(len, lines(self.text)))]

    def line(self, offset: int) -> int:
        return max(1, min(bisect_right(self.line_starts, offset), len(self.line_starts) - 1))

    def character(self, offset: int) -> int:
        """From 0, in UTF-16 units."""
        return utf16_length(self.text[self.line_starts[self.line(offset) - 1] : offset])

    def line_text(self, line: int) -> str:
        return self.text[self.line_starts[line - 1] : self.line_starts[min(line, len(self.line_starts) - 1)]].rstrip(
            "\r\n"
        )

    def offset(self, line: int, character: int) -> int | None:
        if line >= len(self.line_starts):
            return None
        return self.line_starts[line - 1] + len(utf16_prefix(self.line_text(line), character))


@define(eq=False, slots=False)
class MacroSource(SourceFile):
    """Where the tokens of an expanded macro lie.

    It stands for the file that defines the macro but is another object, so that such tokens count as foreign text, as
    an include's do, and no edit takes them for the place where the macro is used.
    """

    origin: SourceFile

    @cached_property
    def as_macro_source(self) -> "MacroSource":
        return self


@define(eq=False, slots=False)
class OptionSource(MacroSource):
    """The text of a macro from the compiler's options. No source holds it, so it shows as the place that uses it."""

    used_at: int

    def line(self, offset: int) -> int:
        return self.origin.line(self.used_at)

    def character(self, offset: int) -> int:
        return self.origin.character(self.used_at)

    def line_text(self, line: int) -> str:
        return self.origin.line_text(line)


class MacroText(NamedTuple):
    """A macro that a source defines."""

    file: MacroSource
    name_start: int
    start: int
    text: str


class Undecided(NamedTuple):
    """A branch that the compiler may or may not take."""

    start: int
    end: int | None
    """None while it is open."""
    directive: str
    """The one whose condition is not known, as written."""


class Consulted(NamedTuple):
    """The interface of a used unit, at which a condition has looked."""

    expansion: "Expansion"
    defines: object


def _directives(text: str, keys: list[str], starts: list[int]) -> list[Directive]:
    """They are far fewer than the keys, so they are looked for in the text. An unclosed comment is the last key."""
    found = {bisect_right(starts, mark.start()) - 1 for mark in _DOLLAR.finditer(text)} - {-1}
    found.update(range(len(keys))[-1:])
    return [Directive(at, *_parts(keys[at])) for at in sorted(found) if keys[at].startswith(("{", "(*"))]


@lru_cache(maxsize=1024)
def _parts_of_short(key: str) -> tuple[str, str]:
    return _split(key)


def _parts(key: str) -> tuple[str, str]:
    return _parts_of_short(key) if len(key) < 100 else _split(key)


def _split(key: str) -> tuple[str, str]:
    is_closed = key.endswith("}" if key[0] == "{" else "*)")
    match = _DIRECTIVE.fullmatch(key) if is_closed else None
    return (match[1] or "$", match[2].strip()) if match else ("", "")


class Place(NamedTuple):
    file: SourceFile
    offset: int

    @property
    def line(self) -> int:
        return self.file.line(self.offset)

    @property
    def character(self) -> int:
        return self.file.character(self.offset)


@define(eq=False)
class Stream:
    """The tokens that one choice of conditionals lets through. Starts count in the text with its includes."""

    keys: list[str] = field(factory=list)
    starts: list[int] = field(factory=list)
    asides: dict[int, list["Stream"]] = field(factory=OrderedDict)
    """The branches that were passed over before the token of that index.

    They are taken from the front, which in a plain dict costs more with each one taken.
    """
    inactive: bool = False


@define(eq=False)
class Expansion:
    file: SourceFile
    edges: list[int] = field(factory=list)
    places: list[Place] = field(factory=list)
    """Where the text from each edge on comes from."""
    missing: list[str] = field(factory=list)
    """The includes of active code that were not found."""
    scoped_enums: list[tuple[int, bool]] = field(factory=list)
    mode: str | None = None
    """Free Pascal's."""
    asked: list[tuple[PurePath, str]] = field(factory=list)
    """Every include that was looked for: its includer, and its name as written."""
    tokens: int = 0
    undecided: list[Undecided] = field(factory=list)
    """In order, and none inside another."""
    consulted: dict[str, Consulted | None] = field(factory=dict)
    """By the unit's name. None for one that was not found."""
    replaced: dict[tuple[PurePath, int], str | MacroText] = field(factory=dict)
    """For each place at which a macro was expanded, that macro."""
    implied_units: list[str] = field(factory=list)
    """Those that it uses without naming them, the strongest first."""
    is_free_pascal: bool = False

    @property
    def is_too_large(self) -> bool:
        """Such a unit is not parsed at all."""
        return self.tokens > MAXIMUM_TOKENS

    def require_whole(self) -> None:
        if self.is_too_large:
            raise DaiError(Code.TOO_LARGE, f"{self.file.path} has more than {MAXIMUM_TOKENS:,} tokens. Use file_read.")

    @property
    def files(self) -> list[SourceFile]:
        return list(dict.fromkeys(place.file for place in self.places if not isinstance(place.file, MacroSource)))

    def undecided_at(self, position: int) -> Undecided | None:
        index = bisect_right(self.undecided, position, key=lambda branch: branch.start)
        branch = self.undecided[index - 1] if index else None
        return branch if branch and (branch.end is None or position < branch.end) else None

    def has_scoped_enums_at(self, position: int) -> bool:
        index = bisect_right(self.scoped_enums, position, key=lambda switch: switch[0])
        return index > 0 and self.scoped_enums[index - 1][1]

    def macro(self, key: str) -> tuple[SourceFile, Macro] | None:
        """Returns Free Pascal's macro of this name, with the file that defines it."""
        return next(((file, macro) for file in self.files for macro in file.macros if macro.key == key), None)

    def place(self, position: int) -> Place:
        index = bisect_right(self.edges, position) - 1
        file, offset = self.places[index]
        return Place(file, offset + position - self.edges[index])

    def positions(self, path: PurePath, offset: int) -> list[int]:
        """Several if the file is included more than once."""
        found = (
            edge + offset - place.offset
            for edge, place in zip(self.edges, self.places, strict=True)
            if place.file.path == path and offset >= place.offset and not isinstance(place.file, OptionSource)
        )
        places = ((position, self.place(position)) for position in found)
        return [position for position, place in places if (place.file.path, place.offset) == (path, offset)]
