"""The open projects and buffers as resources, which a client can subscribe to."""

import asyncio
from collections.abc import Iterator, Mapping
from pathlib import PurePath
from urllib.parse import quote

from attrs import frozen

from application.calls import needs
from application.calls.call import Call
from application.calls.declaration import NoArguments, resource
from application.editing.reading import existing
from application.ports.ide import EventKind, IdeEvent
from application.projects.headless import PROJECTS_URI
from application.tools.arguments import FileArguments
from application.tools.projects.listing import ListArguments, projects_list
from domain.buffers import not_open
from domain.errors import Code, DaiError

_BUFFERS = "dai://buffers"
_BUFFER = "dai://buffer/"


def changed_by(event: IdeEvent) -> Iterator[str]:
    """The URIs whose content this event may have changed."""
    if event.kind is EventKind.BUTTON_CHOSEN:
        return
    if event.kind in (EventKind.OPTIONS_CLOSED, EventKind.PROJECT_ACTIVATED):
        yield PROJECTS_URI
        return
    yield _BUFFERS
    if event.kind is not EventKind.BUFFER_CHANGED:
        yield PROJECTS_URI
    elif event.file:
        yield buffer_uri(event.file)


def buffer_uri(path: PurePath) -> str:
    return _BUFFER + quote(path.as_posix(), safe="/:")


@resource(PROJECTS_URI, "application/json", needs.overview, quiet=True)
async def projects(call: Call, arguments: NoArguments) -> object:
    """The open projects, with their configuration, platform and build target."""
    return await projects_list.function(call, ListArguments())


@frozen
class BufferRow:
    file: PurePath
    uri: str
    modified: bool


@resource(_BUFFERS, "application/json", needs.overview, quiet=True)
async def buffers(call: Call, arguments: NoArguments) -> dict[str, list[BufferRow]]:
    """The open files, each with the URI of its text and whether it has unsaved changes."""
    files = (await call.scope()).open_files
    return {"buffers": [BufferRow(path, buffer_uri(path), file.modified) for path, file in files.items()]}


async def _open_files(call: Call, typed: str, others: Mapping[str, str]) -> list[str]:
    return [path.as_posix() for path in (await call.scope()).open_files]


@resource(_BUFFER + "{+file}", "text/plain", needs.read_file, file=_open_files)
async def buffer(call: Call, arguments: FileArguments) -> str:
    """The whole current text of an open file, with its unsaved changes."""
    scope = await call.scope()
    found, document = await existing(call.services.editors, scope, await scope.path(arguments.file), None)
    if found.held is None:
        raise not_open(found.path)
    # A resource is its text alone, with no room for a warning.
    if doubt := await asyncio.to_thread(lambda: document.shown_doubt):
        raise DaiError(Code.AMBIGUOUS_ENCODING, f"Use file_read. {doubt.explained(found.path.name)}")
    call.services.seen.note_whole(call.author.identity, found.path, document.sha256)
    return document.text
