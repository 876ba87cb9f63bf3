"""A file's bytes together with their reading as text."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from attrs import field, frozen

from domain.text.doubts import Doubt, doubt_about
from domain.text.encoding import Basis, Encoding, has_undefined
from domain.text.kinds import FileKind

MAXIMUM_FILE_BYTES = 16 * 2**20


class Splice(NamedTuple):
    """Characters `start` to `end` become `text`. Splices come in order and never overlap."""

    start: int
    end: int
    text: str


class ByteSplice(NamedTuple):
    start: int
    end: int
    data: bytes


@frozen
class Document:
    """Two documents are equal if they have the same bytes in the same encoding."""

    data: bytes
    encoding: Encoding
    basis: Basis = field(default=Basis.EDITOR, eq=False)
    kind: FileKind = field(default=FileKind.OTHER, eq=False)
    saved: "Document | None" = field(default=None, eq=False, repr=False)
    """For an IDE's buffer, its file on disk, whose encoding the text will be saved in."""
    inherited_doubt: Doubt | None = field(default=None, eq=False)
    """One that the bytes do not show: it comes from the IDE's reading of them, or from the files around."""

    @cached_property
    def _raw(self) -> str:
        return self.encoding.decode(self.data[len(self.encoding.bom) :])

    @cached_property
    def text(self) -> str:
        return self.encoding.shown(self._raw)

    @cached_property
    def sha256(self) -> str:
        """Of the text as UTF-8, so that a file and its IDE buffer have the same hash."""
        return hashlib.sha256(self.text.encode()).hexdigest()

    @property
    def has_undefined_bytes(self) -> bool:
        return has_undefined(self._raw)

    @property
    def stored(self) -> "Document":
        """The document whose encoding counts on disk."""
        return self.saved or self

    @cached_property
    def doubt(self) -> Doubt | None:
        """Why the encoding may be the wrong one. It may load chardet, so ask only about files that a result shows."""
        if self.inherited_doubt:
            return self.inherited_doubt
        return self.saved.doubt if self.saved else doubt_about(self.data, self.encoding, self.basis)

    @property
    def shown_doubt(self) -> Doubt | None:
        """The doubt, if it can have garbled any of the text."""
        return None if self.text.isascii() else self.doubt

    @property
    def may_be_in_doubt(self) -> bool:
        """A quick test that never loads chardet. If it is false, `shown_doubt` is None."""
        stored = self.stored
        if self.inherited_doubt or stored.basis is Basis.ASSUMED:
            return not self.text.isascii()
        return stored.has_undefined_bytes or self.shown_doubt is not None

    @property
    def likely_reading(self) -> "Document | None":
        """For a file in doubt, its bytes in the page that they look like."""
        if self.doubt is None or self.doubt.likely_page is None:
            return None
        return Document(self.stored.data, Encoding(self.doubt.likely_page))

    def byte_splices(self, splices: Iterable[Splice]) -> list[ByteSplice] | None:
        """The same changes in bytes, or None if the encoding cannot hold the new text."""
        result = []
        character, offset = 0, len(self.encoding.bom)
        for splice in splices:
            data = self.encoding.spelled(splice.text)
            if data is None:
                return None
            start = offset + len(self.encoding.encode(self._raw[character : splice.start]))
            offset = start + len(self.encoding.encode(self._raw[splice.start : splice.end]))
            character = splice.end
            result.append(ByteSplice(start, offset, data))
        return result


def spliced_text(text: str, splices: Iterable[Splice]) -> str:
    pieces, position = [], 0
    for start, end, new in splices:
        pieces += [text[position:start], new]
        position = end
    return "".join([*pieces, text[position:]])


def spliced_bytes(data: bytes, splices: Iterable[ByteSplice]) -> bytes:
    pieces, position = [], 0
    for start, end, new in splices:
        pieces += [data[position:start], new]
        position = end
    return b"".join([*pieces, data[position:]])


def non_ascii_additions(splices: Sequence[Splice]) -> list[int]:
    """Returns the offsets, in the new text, of the non-ASCII characters that the splices add."""
    offsets = []
    shift = 0
    for start, end, text in splices:
        if not text.isascii():
            offsets += [start + shift + index for index, character in enumerate(text) if not character.isascii()]
        shift += len(text) - (end - start)
    return offsets
