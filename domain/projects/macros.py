"""`$(Name)` macros, as MSBuild and Lazarus share them.

An unknown macro stays in the text, where MSBuild would put nothing. That keeps `$(Foo)\\src` from
turning into `\\src`, a folder that the project never meant and that would then be open to clients.
"""

import re
from collections.abc import Iterator, Mapping

from domain.projects.faults import Budget

# Counted over a whole file, as forty properties that each double the one before would fill the memory.
MAX_EXPANDED_CHARACTERS = 1_000_000

REFERENCE = re.compile(r"\$\(\s*([\w-]+)\s*\)")

# Besides $(Name): MSBuild's @(items) and %(metadata), and Lazarus's $Function(argument).
_OPENING = r"(?:\$\w*|[@%])\("
_UNRESOLVED = re.compile(_OPENING)
_ESCAPE = re.compile(r"%([0-9A-Fa-f]{2})")
_LIST_PUNCTUATION = re.compile(_OPENING + "|[();]")


class Macros:
    """Names match without regard to case."""

    def __init__(self, variables: Mapping[str, str]) -> None:
        # Windows makes no difference between an empty variable and a missing one.
        self._values = {name.lower(): value for name, value in variables.items() if value}
        self._expansion = Budget(
            MAX_EXPANDED_CHARACTERS,
            "macros expand to more than {} characters. Look for properties that repeat one another.",
        )

    def get(self, name: str) -> str | None:
        return self._values.get(name.lower())

    def define(self, name: str, value: str) -> None:
        self._values[name.lower()] = value

    def expand(self, text: str, line: int) -> str:
        def value_of(reference: re.Match[str]) -> str:
            value = self.get(reference[1])
            if value is None:
                return reference[0]
            self._expansion.spend(len(value), line)
            return value

        return REFERENCE.sub(value_of, text)


def is_resolved(text: str) -> bool:
    return not _UNRESOLVED.search(text)


def unknown_names(text: str) -> list[str]:
    """The macros that are left in an expanded text."""
    return REFERENCE.findall(text)


def unescaped(text: str) -> str:
    """MSBuild writes a character that must not act as syntax as %XX."""
    return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)


def escaped(text: str) -> str:
    """Text that MSBuild takes literally. Only what would act is escaped, so that usual paths stay readable."""
    return re.sub(r"[;*?]|[$@%](?=\()|%(?=[0-9A-Fa-f]{2})", lambda found: f"%{ord(found[0]):02X}", text)


def resolved_entries(text: str) -> list[str]:
    """The entries of an expanded `a;b;c` list that depend on no macro."""
    return [entry for entry in all_entries(text) if is_resolved(entry)]


def all_entries(text: str) -> list[str]:
    entries = (entry.strip() for entry in _split(text))
    return [entry for entry in entries if entry]


def _split(text: str) -> Iterator[str]:
    # A semicolon among a macro function's arguments must not release the rest as an entry.
    start = depth = 0
    for mark in _LIST_PUNCTUATION.finditer(text):
        if mark[0] == ";":
            if not depth:
                yield text[start : mark.start()]
                start = mark.end()
        elif mark[0] == ")":
            depth = max(depth - 1, 0)
        elif depth or mark[0] != "(":
            depth += 1
    yield text[start:]
