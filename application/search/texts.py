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
from domain.forms.files import FileText, read_file, text_of
from domain.text.code_pages import CodePages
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
        for path in await asyncio.to_thread(list, candidates.allowed(texts)):
            try:
                if silence:
                    raise silence
                found = await current(editors, scope, path, raw=True)
            except DaiError as error:
                silence = error if error.code in (Code.IDE_BUSY, Code.IDE_UNREACHABLE) else None
                buffers[path] = error
            else:
                if found.document:
                    buffers[path] = (found.document, found.source)
        return cls(scope, buffers, cache)

    def saved(self, path: PurePath, pages: CodePages) -> FileText:
        """Reads the file on disk, whether or not it has a buffer."""
        return read_file(path, required_bytes(self.scope.disk, path), pages)

    def read(self, path: PurePath) -> FileText:
        """Reads the buffer, or else the file. The caller has checked that it may.

        A loaded file whose buffer could not be read is an error, never its disk copy.
        """
        buffer = self.buffers.get(path)
        if buffer is None:
            return self.saved(path, self.scope.code_pages(path))
        if isinstance(buffer, DaiError):
            raise DaiError(buffer.code, buffer.message)
        if len(buffer[0].data) > MAXIMUM_FILE_BYTES:
            raise DaiError(Code.TOO_LARGE, f"{path} is larger than {MAXIMUM_FILE_BYTES >> 20} MiB.")
        return text_of(path, buffer[0], self.scope.code_pages(path))

    def source(self, path: PurePath) -> Source:
        buffer = self.buffers.get(path)
        return buffer[1] if isinstance(buffer, tuple) else Source.DISK
