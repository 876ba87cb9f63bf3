"""The current text of many files, for work that runs on a worker thread."""

import asyncio
from pathlib import PurePath

from attrs import frozen

from application.editing.editors import Editors
from application.editing.reading import Source, current
from application.ports.ide import LoadedAs
from application.search.cache import TextCache
from application.search.files import Candidates
from application.workspace.scope import Scope
from application.workspace.written import required_bytes
from domain.errors import Code, DaiError
from domain.search.hits import searchable
from domain.search.patterns import TextPattern
from domain.text.code_pages import CodePages
from domain.text.decoding import decode_file
from domain.text.document import MAXIMUM_FILE_BYTES, Document


@frozen
class Texts:
    scope: Scope
    buffers: dict[PurePath, tuple[Document, Source] | DaiError]
    cache: TextCache

    @classmethod
    async def capture(cls, editors: Editors, candidates: Candidates, cache: TextCache) -> "Texts":
        """Copies the wanted buffers, which can be read only from the event loop."""
        buffers: dict[PurePath, tuple[Document, Source] | DaiError] = {}
        scope, silence = candidates.scope, None
        texts = [path for path, file in scope.loaded.items() if file.loaded_as is not LoadedAs.MODEL]
        for path in await asyncio.to_thread(list, candidates.among(texts)):
            try:
                if silence:
                    raise silence
                found = await current(editors, scope, path)
            except DaiError as error:
                silence = error if error.code in (Code.IDE_BUSY, Code.IDE_UNREACHABLE) else None
                buffers[path] = error
            else:
                if found.document:
                    buffers[path] = (found.document, found.source)
        return cls(scope, buffers, cache)

    def document(self, path: PurePath) -> Document:
        """Blocks. The caller has checked that it may read the file."""
        return self._current(path)[0]

    def saved(self, path: PurePath, pages: CodePages) -> Document:
        """The file on disk, whether or not it has a buffer."""
        return decode_file(path, required_bytes(self.scope.disk, path), pages)

    def read(self, path: PurePath, pattern: TextPattern) -> tuple[Document, Source]:
        """Where the encoding is in doubt, the reading in which the pattern occurs."""
        document, source = self._current(path)
        other = None if pattern.query.isascii() else document.likely_reading
        if other and pattern.occurs_in(searchable(other.text, pattern)):
            return other, source
        return document, source

    def _current(self, path: PurePath) -> tuple[Document, Source]:
        """A loaded file whose buffer could not be read is an error, never its disk copy."""
        buffer = self.buffers.get(path)
        if isinstance(buffer, DaiError):
            raise DaiError(buffer.code, buffer.message)
        if buffer and len(buffer[0].data) > MAXIMUM_FILE_BYTES:
            raise DaiError(Code.TOO_LARGE, f"{path} is larger than {MAXIMUM_FILE_BYTES >> 20} MiB.")
        return buffer or (self.saved(path, self.scope.code_pages(path)), Source.DISK)
