"""From many files to the few texts that a pattern has to be run on. Runs on a worker thread."""

import math
import time
from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePath
from typing import NamedTuple

from application.editing.reading import Source
from application.ports.disk import Stamp
from application.search.cache import Digest, Key
from application.search.files import Answers
from application.search.texts import Texts
from application.workspace.walking import Batch
from domain.errors import DaiError
from domain.search.hits import searchable
from domain.search.patterns import TextPattern
from domain.search.prefilter import Prefilter, Summary
from domain.text.code_pages import CodePages
from domain.text.kinds import FileKind
from domain.text.line_ends import flatten
from domain.text.view import interface_of


class Sifted(NamedTuple):
    text: str | None
    """With the line ends that the pattern is run on. None if the file cannot hold a match."""
    is_cut: bool
    source: Source = Source.DISK


_RULED_OUT = {is_cut: Sifted(None, is_cut) for is_cut in (False, True)}


@lru_cache(maxsize=64)
def _shared(pages: CodePages) -> CodePages:
    """Equal code pages as one object, which is quicker to compare with a digest's."""
    return pages


class Sifter:
    """Serves one search. Without a pattern, `text` says only whether the prefilter admits the file."""

    def __init__(
        self,
        texts: Texts,
        prefilter: Prefilter,
        pattern: TextPattern | None = None,
        interfaces_only: bool = False,
        learn_until: float = math.inf,
    ) -> None:
        """After `learn_until`, on the monotonic clock, a new file is searched without being summarised."""
        self._learn_until = learn_until
        self._texts = texts
        self._cache = texts.cache
        self._prefilter = prefilter
        self._pattern = pattern
        self._interfaces_only = interfaces_only
        self._tries_both_readings = bool(pattern and not pattern.query.isascii())
        self._pages = Answers(texts.scope.boundary, lambda path: _shared(texts.scope.code_pages(path)))
        self._buffered_folders = {path.parent for path in texts.buffers}
        self._cache.begin_search()

    def sift(self, batch: Batch) -> Iterator[tuple[str, Sifted | DaiError]]:
        """Every name of the batch. A path object costs more than ruling a file out, so few get one."""
        folder, names = batch
        place, has_buffers = str(folder), bool(self._buffered_folders) and folder in self._buffered_folders
        stamps = self._texts.scope.disk.stamps(folder, names)
        for name, stamp, pages in zip(names, stamps, self._pages.of(batch), strict=True):
            key = (place, name, self._interfaces_only)
            try:
                if has_buffers and folder / name in self._texts.buffers:
                    yield name, self._read(folder / name)
                elif digest := self._cache.digest(key, stamp, pages):
                    yield name, self._recall(folder, key, digest)
                else:
                    yield name, self._learn(folder / name, key, stamp, pages)
            except DaiError as error:
                yield name, error

    def _recall(self, folder: PurePath, key: Key, digest: Digest) -> Sifted:
        if digest.in_doubt and self._tries_both_readings:
            return self._read(folder / key[1])
        if not self._prefilter.admits(digest.summary):
            return _RULED_OUT[digest.is_cut]
        if self._pattern is None:
            return Sifted("", digest.is_cut)
        if self._pattern.sees_carriage_returns:
            return self._read(folder / key[1])
        text = self._cache.text(digest)
        if text is not None:
            return Sifted(text, digest.is_cut)
        path = folder / key[1]
        text, is_cut = self._view(path, self._texts.document(path).text)
        text = flatten(text)
        if self._still_has(path, digest.stamp):
            self._cache.keep_text(key, digest, text, is_wanted=True)
        return Sifted(text, is_cut)

    def _learn(self, path: PurePath, key: Key, stamp: Stamp | None, pages: CodePages) -> Sifted:
        if stamp is None or time.monotonic() > self._learn_until or not self._cache.make_room():
            return self._read(path)
        document = self._texts.saved(path, pages)
        if not self._still_has(path, stamp):
            return self._read(path)
        text, is_cut = self._view(path, document.text)
        digest = Digest(stamp, pages, Summary.of(text), is_cut, document.may_be_in_doubt)
        self._cache.keep(key, digest)
        self._cache.keep_text(key, digest, flatten(text), is_wanted=False)
        return self._recall(path.parent, key, digest)

    def _read(self, path: PurePath) -> Sifted:
        if self._pattern is None:
            is_admitted = self._prefilter.admits(Summary.of(self._texts.document(path).text))
            return Sifted("" if is_admitted else None, False)
        document, source = self._texts.read(path, self._pattern)
        text, is_cut = self._view(path, document.text)
        return Sifted(searchable(text, self._pattern), is_cut, source)

    def _view(self, path: PurePath, whole: str) -> tuple[str, bool]:
        text = interface_of(whole, FileKind.of(path)) if self._interfaces_only else whole
        return text, len(text) < len(whole)

    def _still_has(self, path: PurePath, stamp: Stamp) -> bool:
        """What was read while the file changed belongs to no stamp."""
        return self._texts.scope.disk.stamps(path.parent, [path.name]) == [stamp]
