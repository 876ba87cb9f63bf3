"""Where Free Pascal's macros are defined, in any branch: `{$DEFINE Name := text}`. The preprocessor expands them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from domain.pascal.lexer import lowered

_DEFINITION = re.compile(r"(?:\{|\(\*)\$define\s++(?P<name>\w++)\s*+:=\s*+", re.IGNORECASE)
_END = {"{": re.compile(r"\}|\Z"), "(": re.compile(r"\*\)|\Z")}
_WORD = re.compile(r"'[^'\r\n]*+'|(\w++)")


class Macro(NamedTuple):
    name: str
    start: int
    """Of its name in the file."""
    text: str
    text_start: int

    @property
    def key(self) -> str:
        return lowered(self.name)

    def offsets_of(self, key: str) -> Iterator[int]:
        """Yields where its name or its text has this word, as offsets in the file."""
        if self.key == key:
            yield self.start
        for word in _WORD.finditer(self.text):
            if word[1] and lowered(word[1]) == key:
                yield self.text_start + word.start()


def macros_in(text: str) -> list[Macro]:
    """Finds the macros of every branch."""
    macros: list[Macro] = []
    position = 0
    while found := _DEFINITION.search(text, position):
        end = _END[found[0][0]].search(text, found.end())
        assert end
        position = end.start()
        macros.append(Macro(found["name"], found.start("name"), text[found.end() : position], found.end()))
    return macros
