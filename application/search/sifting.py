"""From many files to the few texts that a pattern has to be run on. Runs on a worker thread."""

import math
import time
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from pathlib import PurePath
from typing import NamedTuple

from application.ports.disk import Stamp
from application.search.cache import Digest, Key
from application.search.files import Answers
from application.search.omissions import Omissions
from application.search.texts import Texts
from application.workspace.walking import Batch
from domain.errors import DaiError
from domain.forms.files import FileText
from domain.search.hits import has_hit, searchable, summary_of
from domain.search.patterns import TextPattern
from domain.search.prefilter import Prefilter
from domain.text.code_pages import CodePages
from domain.text.doubts import Cause, Doubt
from domain.text.kinds import FileKind
from domain.text.line_ends import flatten
from domain.text.view import interface_of


class Sifted(NamedTuple):
    text: str | None
    """With the line ends that the pattern is run on. None if the file cannot hold a match."""
    is_cut: bool
    is_binary_form: bool = False
    doubt: Callable[[], Doubt | None] = lambda: None
    """About its code page. Asking takes a while, so ask only about a file that is shown."""
    is_likely_reading: bool = False
    """The text is in the page that the file looks like, as the pattern occurs there."""


_RULED_OUT = {is_cut: Sifted(None, is_cut) for is_cut in (False, True)}


@lru_cache(maxsize=64)
def _shared(pages: CodePages) -> CodePages:
    """Returns equal code pages as one object, which is quicker to compare with a digest's."""
    return pages


class Sifter:
    """Serves one search. Without a pattern, `text` says only whether the prefilter admits the file.

    A pattern that looks for non-ASCII text can miss it in a file whose code page is in doubt. Such files go into
    `omissions`, and are tried in their likely page too.
    """

    def __init__(
        self,
        texts: Texts,
        prefilter: Prefilter,
        pattern: TextPattern | None,
        omissions: Omissions,
        interfaces_only: bool = False,
        learn_until: float = math.inf,
        seeks_non_ascii: bool = False,
    ) -> None:
        """After `learn_until`, on the monotonic clock, a new file is searched without being summarised."""
        self._learn_until = learn_until
        self._texts = texts
        self._cache = texts.cache
        self._pattern = pattern
        self._prefilter = prefilter
        self._seeks_non_ascii = pattern.seeks_non_ascii if pattern else seeks_non_ascii
        self._omissions = omissions
        self._interfaces_only = interfaces_only
        scope = texts.scope
        self._pages = Answers(
            scope.boundary, lambda path: _shared(scope.code_pages(path)), scope.page_settings.by_folder, by_project=True
        )
        self._buffered_folders = {path.parent for path in texts.buffers}
        self._cache.begin_search()

    def sift(self, batch: Batch) -> Iterator[tuple[str, Sifted | DaiError]]:
        """Yields every name of the batch. A path object costs more than ruling a file out, so few get one."""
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
        if digest.may_be_in_doubt and self._seeks_non_ascii and self._doubt(folder / key[1], digest):
            return self._read(folder / key[1], digest.doubt)
        if not self._prefilter.admits(digest.summary):
            return _RULED_OUT[digest.is_cut]
        if self._pattern is None:
            return Sifted("", digest.is_cut)
        path = folder / key[1]
        if self._pattern.sees_carriage_returns:
            return self._read(path)
        text = self._cache.text(digest)
        if text is None:
            text = flatten(self._view(path, self._texts.read(path).text)[0])
            if self._still_has(path, digest.stamp):
                self._cache.keep_text(key, digest, text, is_wanted=True)
        return Sifted(text, digest.is_cut, digest.is_binary_form, partial(self._doubt, path, digest))

    def _doubt(self, path: PurePath, digest: Digest) -> Doubt | None:
        """Works the doubt out once for a digest."""
        if digest.may_be_in_doubt and digest.doubt is None:
            digest.doubt = self._texts.read(path).encoded.shown_doubt
            digest.may_be_in_doubt = digest.doubt is not None
        return digest.doubt

    def _learn(self, path: PurePath, key: Key, stamp: Stamp | None, pages: CodePages) -> Sifted:
        if stamp is None or time.monotonic() > self._learn_until or not self._cache.make_room():
            return self._sifted(path, self._texts.saved(path, pages))
        file = self._texts.saved(path, pages)
        if not self._still_has(path, stamp):
            return self._read(path)
        text, is_cut = self._view(path, file.text)
        summary = summary_of(text, FileKind.of(path))
        digest = Digest(stamp, pages, summary, is_cut, file.encoded.may_be_in_doubt, file.is_binary_form)
        self._cache.keep(key, digest)
        self._cache.keep_text(key, digest, flatten(text), is_wanted=False)
        return self._recall(path.parent, key, digest)

    def _read(self, path: PurePath, known_doubt: Doubt | None = None) -> Sifted:
        return self._sifted(path, self._texts.read(path), known_doubt)

    def _sifted(self, path: PurePath, file: FileText, known_doubt: Doubt | None = None) -> Sifted:
        """Does without the cache."""
        sifted = self._whole(path, file, file.text)
        if not (self._seeks_non_ascii and file.encoded.may_be_in_doubt):
            return sifted
        doubt = known_doubt or file.encoded.shown_doubt
        if doubt is None:
            return sifted
        sifted = sifted._replace(doubt=lambda: doubt)
        # The other reading is of the saved bytes, which lack what was typed into an IDE's buffer.
        if self._pattern is None or doubt.likely_page is None or self._is_unsaved_in_ide(path, file):
            self._omissions.doubts[path] = doubt
            return sifted
        # A file that is also valid UTF-8 has no third reading, so nothing in it is missed.
        if doubt.cause is not Cause.ALSO_UTF8:
            self._omissions.doubts[path] = doubt
        likely = self._whole(path, file, file.text_in(doubt.likely_page))
        if has_hit(likely.text or "", FileKind.of(path), self._pattern):
            return likely._replace(doubt=sifted.doubt, is_likely_reading=True)
        return sifted

    def _is_unsaved_in_ide(self, path: PurePath, file: FileText) -> bool:
        return file.document.encoding.in_ide and self._texts.scope.loaded[path].modified

    def _whole(self, path: PurePath, file: FileText, text: str) -> Sifted:
        if self._pattern is None:
            is_admitted = self._prefilter.admits(summary_of(text, FileKind.of(path)))
            return Sifted("" if is_admitted else None, False)
        view, is_cut = self._view(path, text)
        return Sifted(searchable(view, self._pattern), is_cut, file.is_binary_form, lambda: file.encoded.shown_doubt)

    def _view(self, path: PurePath, whole: str) -> tuple[str, bool]:
        text = interface_of(whole, FileKind.of(path)) if self._interfaces_only else whole
        return text, len(text) < len(whole)

    def _still_has(self, path: PurePath, stamp: Stamp) -> bool:
        """What was read while the file changed belongs to no stamp."""
        return self._texts.scope.disk.stamps(path.parent, [path.name]) == [stamp]
