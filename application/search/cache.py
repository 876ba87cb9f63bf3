"""What searches remember of files between calls, within a memory bound.

It holds content alone. Whether a call may read a file is never remembered, and buffers never come here.
"""

import sys
import threading
from collections import OrderedDict

from attrs import define

from application.ports.disk import Stamp
from domain.search.prefilter import Summary
from domain.text.code_pages import CodePages
from domain.text.doubts import Doubt

Key = tuple[str, str, bool]
"""Folder, name, and whether a unit is cut to its interface."""

_DIGEST_BYTES = 384 * 2**20
"""Enough for about 1 GB of source."""
_TEXT_BYTES = 128 * 2**20
_ENTRY_BYTES = 800
"""A digest with its key, its stamp and their place in the tables."""
_IDLE_SEARCHES = 8


@define(eq=False)
class Digest:
    """Holds only while the file has this stamp and is read with these code pages."""

    stamp: Stamp
    pages: CodePages
    summary: Summary
    is_cut: bool
    may_be_in_doubt: bool
    is_binary_form: bool = False
    doubt: Doubt | None = None
    """About the code page, once a search has asked."""
    last_search: int = 0
    last_wanted: int = 0
    """The last search that ran its pattern on the text."""


class TextCache:
    """One for the server, in `Services.text_cache`. Safe to use from several threads."""

    def __init__(self, digest_bytes: int = _DIGEST_BYTES, text_bytes: int = _TEXT_BYTES) -> None:
        self._lock = threading.Lock()
        self._digests: dict[Key, Digest] = {}
        self._texts: OrderedDict[Digest, str] = OrderedDict()
        self._digest_room = digest_bytes
        self._text_room = self._text_bound = text_bytes
        self._search = self._swept = 0

    def begin_search(self) -> None:
        with self._lock:
            self._search += 1

    def digest(self, key: Key, stamp: Stamp | None, pages: CodePages) -> Digest | None:
        digest = self._digests.get(key)
        if digest is None:
            return None
        if digest.stamp != stamp or (digest.pages is not pages and digest.pages != pages):
            with self._lock:
                self._forget(key)
            return None
        digest.last_search = self._search
        return digest

    def make_room(self) -> bool:
        """Whether a digest is worth making.

        Searches go through their files in a circle, where dropping the oldest would drop each just before its turn.
        So a full cache keeps what recent searches used, and takes no more.
        """
        with self._lock:
            if self._digest_room <= 0 and self._swept != self._search:
                self._swept, idle = self._search, self._search - _IDLE_SEARCHES
                for key in [key for key, digest in self._digests.items() if digest.last_search < idle]:
                    self._forget(key)
            return self._digest_room > 0

    def keep(self, key: Key, digest: Digest) -> None:
        """The last one in may overstep the bound."""
        with self._lock:
            self._forget(key)
            if self._digest_room > 0:
                digest.last_search = self._search
                self._digests[key] = digest
                self._digest_room -= _size(digest)

    def text(self, digest: Digest) -> str | None:
        with self._lock:
            digest.last_wanted = self._search
            if digest in self._texts:
                self._texts.move_to_end(digest)
            return self._texts.get(digest)

    def keep_text(self, key: Key, digest: Digest, text: str, is_wanted: bool) -> None:
        """A text that a search wanted pushes out those of earlier searches. Any other only takes room that is free.

        A search that wants more than fits thus keeps the first part, and its next run reads only the rest.
        """
        size = sys.getsizeof(text)
        with self._lock:
            if self._digests.get(key) is not digest or digest in self._texts or size > self._text_bound:
                return
            while is_wanted and size > self._text_room and next(iter(self._texts)).last_wanted < self._search:
                self._text_room += sys.getsizeof(self._texts.popitem(last=False)[1])
            if size <= self._text_room:
                self._texts[digest] = text
                self._text_room -= size

    def _forget(self, key: Key) -> None:
        if digest := self._digests.pop(key, None):
            self._digest_room += _size(digest)
            if digest in self._texts:
                self._text_room += sys.getsizeof(self._texts.pop(digest))


def _size(digest: Digest) -> int:
    return sum(map(len, digest.summary)) + _ENTRY_BYTES
