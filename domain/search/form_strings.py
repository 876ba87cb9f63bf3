"""A form's text with its strings as the user sees them.

Delphi writes `Größe` as `'Gr'#246#223'e'`, and breaks a long string into lines joined by `+`. A search of the
file's own text would miss both.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from domain.forms.literals import string_of, with_pairs_joined
from domain.text.encoding import REPLACEMENT

_CODE = r"\#[0-9]++|\#\$[0-9A-Fa-f]++"
_PART = rf"'[^'\r\n]*+'|{_CODE}"
_PARTS = re.compile(_PART)
_STRING = re.compile(rf"(?:{_PART})++(?:\s*+\+\s*+(?:{_PART})++)*+")
_SURROGATE = re.compile("[\ud800-\udfff]")
_PAIR = re.compile("[\ud800-\udbff][\udc00-\udfff]")


class _Piece(NamedTuple):
    text: str
    source_start: int


class _String(NamedTuple):
    source_start: int
    source_end: int
    value: str


class PlainForm:
    """`text` is the form with each string written out between two quotes."""

    def __init__(self, source: str) -> None:
        self._strings: list[_String] = []
        self._pieces: list[_Piece] = []
        copied = 0
        for string in _STRING.finditer(source):
            if not _is_plain(string[0]):
                pieces = _joined(_pieces_of(source, string.start(), string.end()))
                self._strings.append(_String(string.start(), string.end(), "".join(piece.text for piece in pieces)))
                self._pieces.append(_Piece(source[copied : string.start()] + "'", copied))
                self._pieces += pieces
                self._pieces.append(_Piece("'", string.end() - 1))
                copied = string.end()
        self._pieces.append(_Piece(source[copied:], copied))
        self._starts = [0]
        for piece in self._pieces[:-1]:
            self._starts.append(self._starts[-1] + len(piece.text))
        self.text = "".join(piece.text for piece in self._pieces)

    @property
    def differs(self) -> bool:
        return bool(self._strings)

    def source_offset(self, offset: int) -> int:
        """Returns where the character at this offset of `text` stands in the form."""
        index = bisect_right(self._starts, offset) - 1
        return self._pieces[index].source_start + offset - self._starts[index]

    def string_at(self, source_offset: int) -> str | None:
        """Returns the value of the string at this place of the form, unless the form shows it plainly."""
        index = bisect_right(self._strings, source_offset, key=lambda string: string.source_start) - 1
        if index >= 0 and source_offset < self._strings[index].source_end:
            return self._strings[index].value
        return None


def _is_plain(spelling: str) -> bool:
    return spelling[0] == "'" and spelling.find("'", 1) == len(spelling) - 1


def _pieces_of(source: str, start: int, end: int) -> Iterator[_Piece]:
    quote_end = -1
    for part in _PARTS.finditer(source, start, end):
        if part[0].startswith("#"):
            yield _Piece(string_of(part[0]) or REPLACEMENT, part.start())
            continue
        if part.start() == quote_end:
            yield _Piece("'", quote_end - 1)
        if part[0] != "''":
            yield _Piece(part[0][1:-1], part.start() + 1)
        quote_end = part.end()


def _joined(pieces: Iterator[_Piece]) -> list[_Piece]:
    """Makes one character of `#13#10`, and of the two codes of a character beyond UTF-16."""
    joined: list[_Piece] = []
    for piece in pieces:
        both = joined[-1].text + piece.text if joined else ""
        if both == "\r\n":
            joined[-1] = joined[-1]._replace(text="\n")
        elif _PAIR.fullmatch(both):
            joined[-1] = joined[-1]._replace(text=with_pairs_joined(both))
        else:
            joined.append(piece)
    return [piece._replace(text=_SURROGATE.sub(REPLACEMENT, piece.text)) for piece in joined]
