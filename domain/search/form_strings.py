"""A form's text with its strings as the user sees them.

Delphi writes `Größe` as `'Gr'#246#223'e'`, and breaks a long string into lines joined by `+`. A search of the
file's own text would miss both.
"""

import re
from array import array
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
    start: int
    end: int
    """Of its value in the plain text."""


class PlainForm:
    """`text` is the form with each string written out between two quotes."""

    def __init__(self, source: str) -> None:
        self._strings: list[_String] = []
        # A form can have millions of codes, so the places of the pieces are kept as bare numbers.
        self._starts = array("L")
        self._source_starts = array("L")
        self._length = 0
        parts = []
        copied = 0
        for string in _STRING.finditer(source):
            if _is_plain(string[0]):
                continue
            parts.append(self._placed(_Piece(source[copied : string.start()] + "'", copied)))
            start = self._length
            parts.append("".join(map(self._placed, _joined(_pieces_of(source, string.start(), string.end())))))
            self._strings.append(_String(string.start(), string.end(), start, self._length))
            parts.append(self._placed(_Piece("'", string.end() - 1)))
            copied = string.end()
        parts.append(self._placed(_Piece(source[copied:], copied)))
        self.text = _SURROGATE.sub(REPLACEMENT, "".join(parts)) if self._strings else source

    @property
    def differs(self) -> bool:
        return bool(self._strings)

    def source_offset(self, offset: int) -> int:
        """Returns where the character at this offset of `text` stands in the form."""
        index = bisect_right(self._starts, offset) - 1
        return self._source_starts[index] + offset - self._starts[index]

    def string_at(self, source_offset: int, most: int) -> str | None:
        """Returns up to `most` characters around this place of a string, unless the form shows that plainly."""
        index = bisect_right(self._strings, source_offset, key=lambda string: string.source_start) - 1
        if index < 0 or source_offset >= self._strings[index].source_end:
            return None
        _, _, start, end = self._strings[index]
        piece = bisect_right(self._source_starts, source_offset) - 1
        offset = self._starts[piece] + source_offset - self._source_starts[piece]
        first = max(start, min(offset - most // 3, end - most))
        last = min(end, first + most)
        return f"{'…' * (first > start)}{self.text[first:last]}{'…' * (last < end)}"

    def _placed(self, piece: _Piece) -> str:
        """Notes that the piece comes next in the plain text, and returns its text."""
        self._starts.append(self._length)
        self._source_starts.append(piece.source_start)
        self._length += len(piece.text)
        return piece.text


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


def _joined(pieces: Iterator[_Piece]) -> Iterator[_Piece]:
    """Makes one character of `#13#10`, and of the two codes of a character beyond UTF-16."""
    last = None
    for piece in pieces:
        both = last.text + piece.text if last else ""
        if last and both == "\r\n":
            last = last._replace(text="\n")
        elif last and _PAIR.fullmatch(both):
            last = last._replace(text=with_pairs_joined(both))
        else:
            if last:
                yield last
            last = piece
    if last:
        yield last
