"""The test frameworks: telling which one a project uses, starting its console runner, finding a test's source."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from itertools import pairwise
from pathlib import PurePath

from domain.pascal.lexer import Kind, tokens


class Framework(StrEnum):
    DUNITX = "DUnitX"
    DUNIT = "DUnit"
    FPCUNIT = "FPCUnit"


# DUnitX.TestFramework holds DUnit's word too, so the order matters.
_UNITS = {
    Framework.DUNITX: {"dunitx"},
    Framework.DUNIT: {"texttestrunner", "dunittestrunner", "testframework"},
    Framework.FPCUNIT: {"consoletestrunner", "fpcunit", "testregistry"},
}
_METHOD = re.compile(r"\bprocedure\s++(?:&?(\w++)(?:<[\w, ]*+>)?\.)++&?(\w+)", re.IGNORECASE)
LISTING_ARGUMENTS = ("--list", "--format=xml")
"""They make FPCUnit's runner name its tests and run none."""


def used_in(source: str, by_free_pascal: bool) -> Framework | None:
    """A project may name one for each compiler, under conditionals."""
    words = {token.text.lower() for token in tokens(source) if token.kind is Kind.WORD}
    found = [framework for framework, units in _UNITS.items() if words & units]
    return Framework.FPCUNIT if by_free_pascal and Framework.FPCUNIT in found else next(iter(found), None)


def runner_arguments(framework: Framework, names: Iterable[str], report: PurePath) -> tuple[str, ...]:
    """DUnit's text runner takes none, and so no filter."""
    chosen = ",".join(names)
    if framework is Framework.DUNITX:
        return ("--exitbehavior:Continue", f"--xmlfile:{report}", *([f"--run:{chosen}"] if chosen else []))
    if framework is Framework.FPCUNIT:
        return ("--format=plain", f"--suite={chosen}" if chosen else "--all")
    return ()


def _method_heads(source: str) -> Iterator[re.Match[str]]:
    """Yields those in code, wherever in a line they start. An old version in a comment is none."""
    heads = list(_METHOD.finditer(source))
    quoted = (token for token in tokens(source) if token.kind in (Kind.COMMENT, Kind.STRING)) if heads else ()
    edges = [edge for token in quoted for edge in (token.start, token.end)]
    return (head for head in heads if bisect_right(edges, head.start()) % 2 == 0)


class Methods:
    """Where the procedures of a project's classes are implemented."""

    def __init__(self, sources: Mapping[PurePath, str]) -> None:
        self._places: dict[tuple[str, str], list[tuple[PurePath, int]]] = {}
        self._by_method: dict[str, list[tuple[PurePath, int]]] = {}
        for file, text in sources.items():
            line, counted = 1, 0
            for found in _method_heads(text):
                line, counted = line + text.count("\n", counted, found.start()), found.start()
                self._places.setdefault((found[1].lower(), found[2].lower()), []).append((file, line))
                self._by_method.setdefault(found[2].lower(), []).append((file, line))

    def place_of(self, test: str) -> tuple[PurePath, int] | None:
        """For `Unit.TFixture.Method.Case`, or any part of it that holds the method. None unless there is just one."""
        name = test.lower().partition("(")[0]
        parts = [part.strip() for part in name.split(".")]
        found = [place for pair in pairwise(parts) for place in self._places.get(pair, ())]
        found = found or self._by_method.get(parts[-1], [])
        if len(found) > 1:
            found = [place for place in found if name.startswith(f"{place[0].stem.lower()}.")]
        return found[0] if len(found) == 1 else None

    def names(self) -> list[str]:
        """Each as `Unit.TClass.Method`, the last two in lower case."""
        return [
            f"{file.stem}.{owner}.{method}" for (owner, method), places in self._places.items() for file, _ in places
        ]

    def qualified(self, name: str) -> str:
        """DUnitX knows a fixture only by its unit's name and its own."""
        first = name.partition(".")[0].lower()
        files = {file for (owner, _), places in self._places.items() if owner == first for file, _ in places}
        return f"{files.pop().stem}.{name}" if len(files) == 1 else name
