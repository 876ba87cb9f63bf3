"""A declaration on one line: as written, without comments, other branches, or a property's accessors."""

from bisect import bisect_right
from math import inf

from domain.pascal.parsing.routines import SPECIFIERS
from domain.pascal.source import Expansion, MacroSource, SourceFile, Stream
from domain.pascal.syntax import Declaration, Kind

LONGEST = 2000
LONGEST_NAME = 255
"""Delphi reads no more of one. Without a limit, a unit's name could fill every row."""
_MOST_TOKENS = 600
_PROPERTY, _FIELD, _VARIABLE = Kind.PROPERTY, Kind.FIELD, Kind.VARIABLE


class Excerpts:
    """Of a source whose lines end in LF. Most declarations lie before or behind all includes, and are one slice."""

    def __init__(self, expansion: Expansion) -> None:
        self._expansion = expansion
        self._file = expansion.file
        self._text = expansion.file.text
        self._shift = expansion.edges[-1] - expansion.places[-1].offset
        self._tail = expansion.edges[-1]
        self._start, self._end, self._line, self._breaks = 0, 0, 1, 0
        self._colons: dict[tuple[Stream, int], int] = {}
        self._returns = [offset for file, offset in expansion.places if file is self._file]
        self._edges = [
            e for e, place in zip(expansion.edges, expansion.places, strict=True) if place.file is self._file
        ]

    def is_own(self, position: int) -> bool:
        """What a macro gives belongs to the file that uses the macro."""
        if position >= self._tail:
            return True
        places = self._expansion.places
        index = bisect_right(self._expansion.edges, position) - 1
        while isinstance(places[index].file, MacroSource):
            index += 1
        return places[index].file is self._file

    def _stretch(self, position: int) -> tuple[SourceFile, int, float]:
        """The file that the text comes from here, what to take off a position in it, and where another follows."""
        if position >= self._tail:
            return self._file, self._shift, inf
        edges = self._expansion.edges
        index = bisect_right(edges, position)
        file, offset = self._expansion.places[index - 1]
        return file, edges[index - 1] - offset, edges[index]

    def describe(self, one: Declaration) -> tuple[str, str, int, int]:
        """Its name, its signature, and its first and last line. Lines are counted from the declaration before."""
        stream, kind, first = one.stream, one.kind, one.first
        starts, keys = stream.starts, stream.keys
        if kind is _PROPERTY:
            signature = self._property(one)
        elif keys[first + 1] == "," and (kind is _FIELD or kind is _VARIABLE):
            signature = self._variable(one)
        else:
            signature = self.span(stream, first, one.head)
        if kind is _FIELD and one.flags:
            signature = f"class var {signature}"
        text, shift, start = self._text, self._shift, starts[first]
        if start < self._tail:
            name = self._word(stream, one.at).lstrip("&")
            start, end = self._offset(start), self._offset(starts[max(first, one.last)])
        else:
            at = starts[one.at] - shift
            name = text[at : at + len(keys[one.at])].lstrip("&")
            start, end = start - shift, starts[one.last] - shift
        if start != self._start or end != self._end:
            before = self._start
            self._line += text.count("\n", before, start) if start >= before else -text.count("\n", start, before)
            self._start, self._end, self._breaks = start, end, text.count("\n", start, end)
        line = self._line
        return name if len(name) <= LONGEST_NAME else name[:LONGEST_NAME], signature, line, line + self._breaks

    def _offset(self, position: int) -> int:
        """For what an include brings, that of its directive."""
        file, shift, _ = self._stretch(position)
        return position - shift if file is self._file else self._returns[bisect_right(self._edges, position)]

    def _word(self, stream: Stream, at: int) -> str:
        file, shift, _ = self._stretch(stream.starts[at])
        offset = stream.starts[at] - shift
        return file.text[offset : offset + len(stream.keys[at])]

    def span(self, stream: Stream, first: int, last: int) -> str:
        starts, shift = stream.starts, self._shift
        start, end = starts[first], starts[last] + len(stream.keys[last])
        if start >= self._tail and end - start <= LONGEST:
            text = self._text[start - shift : end - shift]
            if "{" not in text and "//" not in text and "(*" not in text:
                if "\n" not in text and "  " not in text and "\t" not in text:
                    return text
                if "'" not in text:
                    return " ".join(text.split())
        return self._by_token(stream, first, last)

    def _variable(self, declaration: Declaration) -> str:
        """`B: Integer` of `A, B: Integer`."""
        stream, at = declaration.stream, declaration.at
        if (stream, declaration.first) not in self._colons:
            self._colons[stream, declaration.first] = stream.keys.index(":", at)
        colon = self._colons[stream, declaration.first]
        return self._word(stream, at) + self.span(stream, colon, max(colon, min(declaration.head, colon + 40)))

    def _property(self, declaration: Declaration) -> str:
        keys, at, head = declaration.stream.keys, declaration.at + 1, declaration.head
        if keys[at] == "[":
            while at < head and keys[at] != "]":
                at += 1
        while at < head and keys[at] != ";" and (keys[at] not in SPECIFIERS or keys[at - 1] in (":", ".")):
            at += 1
        ending = "; default;" if "default" in declaration.flags else ";"
        return self.span(declaration.stream, declaration.first, at - 1) + ending

    def _by_token(self, stream: Stream, first: int, last: int) -> str:
        stop = min(last + 1, first + _MOST_TOKENS)
        parts, end = [], stream.starts[first]
        file, shift, limit = self._stretch(end)
        for start, key in zip(stream.starts[first:stop], stream.keys[first:stop], strict=True):
            if start > end and key != ";":
                parts.append(" ")
            end = start + len(key)
            if start >= limit:
                file, shift, limit = self._stretch(start)
            part = file.text[start - shift : end - shift]
            parts.append(part if len(key) < 3 or key[0] == "'" else " ".join(part[: 4 * LONGEST].split()))
        text = "".join(parts).replace("\n", " ")
        return text if stop > last and len(text) <= LONGEST else text[:LONGEST] + "…"
