"""Saving an open file."""

import asyncio
from pathlib import PurePath

from attrs import frozen

from application.calls import needs
from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.editing.checks import check_hash, encoding_notice
from application.editing.writing import Change, saved_along_notice, write
from application.tools.arguments import TextFileArguments, warning
from domain.buffers import not_open
from domain.forms.linking import module_of
from domain.text.document import Document


@frozen
class SaveArguments(TextFileArguments):
    expected_sha256: str | None = argument("Save only if the buffer still has this hash.", None)


@frozen
class SaveResult:
    file: PurePath
    saved: bool
    changed: bool
    sha256: str
    entry_id: int | None
    warning: str | None


@tool(Area.FILES, Effect.CHANGES, needs.write_file, core=True)
async def file_save(call: Call, arguments: SaveArguments) -> SaveResult:
    """Saves an open file's buffer, including anything the user typed. Refused if the disk changed beneath it."""
    scope = await call.scope()
    path = await scope.path(arguments.file)
    if path not in scope.loaded and not await _was_written(call, path):
        raise not_open(path)
    expected = (arguments.expected_sha256 or "").strip()

    def unchanged(document: Document | None) -> Document:
        if document is None:
            raise not_open(path)
        return check_hash(scope, path, document, expected) if expected else document

    written = await write(call, Change({path: unchanged}, save=True, encoding=arguments.encoding))
    document = unchanged(written.found[path].document)
    sha256 = await asyncio.to_thread(lambda: document.sha256)
    call.services.seen.note_hash(call.author.identity, path, sha256)
    notices = (encoding_notice(written.change_of(path)), saved_along_notice(scope, written), scope.parking_notice(path))
    return SaveResult(path, True, written.entry_id is not None, sha256, written.entry_id, warning(*notices))


async def _was_written(call: Call, path: PurePath) -> bool:
    """A caller need not know whether its change went to a buffer or straight to disk, and may save in either case."""
    module = module_of(path)
    return bool(await call.services.history.entries(lambda file: True, 1, lambda file: module_of(file) == module))
