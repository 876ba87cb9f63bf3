"""Opening, showing and closing files."""

import asyncio
from pathlib import PurePath
from typing import NamedTuple

from attrs import frozen

from application.calls import needs
from application.calls.call import Call
from application.calls.declaration import Area, Effect, NoArguments, tool
from application.calls.fields import argument
from application.editing.editors import Held
from application.editing.reading import existing, in_buffer, on_disk
from application.permissions.further import admit_changes, confirm_still_allowed
from application.ports.ide import Buffers, LoadedAs
from application.tools.arguments import FileArguments, warning
from application.workspace.scope import Scope
from domain.buffers import changed_meanwhile, unsaved_changes
from domain.destinations import Unsaved
from domain.errors import Code, DaiError
from domain.journal import FileChange, Shift
from domain.permissions.levels import Need
from domain.text.document import Document
from domain.text.encoding import UTF8
from domain.text.positions import Position
from domain.wording import some_names

_NO_WAY_BACK = "The file changed on disk, so edit_undo cannot restore the text; edit_history has it."


@frozen
class OpenFiles:
    files: list[PurePath]
    unsaved_files: list[PurePath]
    warning: str | None


@tool(Area.FILES, Effect.READS, needs.overview, core=True, quiet=True)
async def open_files_list(call: Call, arguments: NoArguments) -> OpenFiles:
    """Lists the files that have a buffer, and which of them hold unsaved changes."""
    scope = await call.scope()
    files = scope.open_files
    return OpenFiles(list(files), [path for path, file in files.items() if file.modified], scope.blind_spot)


@frozen
class OpenArguments(FileArguments):
    line: int | None = argument("Where to put the cursor, from 1.", None, minimum=1, maximum=2**31 - 1)
    column: int | None = argument("From 1. Needs line.", None, minimum=1, maximum=32767)

    def __attrs_post_init__(self) -> None:
        if self.column not in (None, 1) and self.line is None:
            raise DaiError(Code.INVALID_ARGUMENT, "column needs line.")

    @property
    def position(self) -> Position | None:
        return Position(self.line, self.column or 1) if self.line else None


@frozen
class OpenResult:
    file: PurePath
    opened: bool
    activated: bool
    source_editor_available: bool
    line: int | None
    column: int | None


@tool(Area.FILES, Effect.SHOWS, needs.read_file, core=True)
async def file_open(call: Call, arguments: OpenArguments) -> OpenResult:
    """Opens a file in the IDE, where edits then stay unsaved, or in a headless buffer."""
    return await _open(call, arguments, activate=False)


@tool(Area.FILES, Effect.SHOWS, needs.read_file)
async def file_activate(call: Call, arguments: OpenArguments) -> OpenResult:
    """Opens a file and brings it to the front in the IDE, to show the user a place."""
    return await _open(call, arguments, activate=True)


async def _open(call: Call, arguments: OpenArguments, activate: bool) -> OpenResult:
    scope, editors = await call.scope(), call.services.editors
    scope.survey.raise_fault()
    path, position = await scope.path(arguments.file), arguments.position
    opener = scope.ide or editors.headless
    async with call.services.transactions.exclusive():
        held = await editors.held(path)
        if held is None:
            # Refuses what is missing or no text, on which an IDE would show a dialog.
            await existing(editors, scope, path, None)
        elif held.holder is editors.headless and scope.ide:
            if held.content.modified:
                raise unsaved_changes(path)
            await editors.headless.close(path, None)
        # A bridge's own workspace shares the IDE's buffer but never moves the IDE's windows.
        if scope.ide or held is None:
            await opener.open(path, position, activate)
        held = await editors.held(path)
    has_text = held is not None and held.content.loaded_as is LoadedAs.TEXT
    line, column = position or (None, None)
    return OpenResult(path, held is not None, activate and held is not None, has_text, line, column)


@frozen
class CloseArguments(FileArguments):
    discard: bool = argument("Drop unsaved changes; ask the user first. edit_undo brings them back.", False)


@frozen
class CloseResult:
    file: PurePath
    closed: bool
    closed_entire_module: bool
    entry_id: int | None = None
    warning: str | None = None


async def _needs_to_close(call: Call, arguments: CloseArguments) -> list[Need]:
    return await needs.closing(call, [await (await call.scope()).path(arguments.file)])


@tool(Area.FILES, Effect.CHANGES, _needs_to_close, core=True)
async def file_close(call: Call, arguments: CloseArguments) -> CloseResult:
    """Closes a file, with its form if it has one. Refused while it holds unsaved changes."""
    scope, services = await call.scope(), call.services
    scope.survey.raise_fault()
    path = await scope.path(arguments.file)
    related = await _unsaved_with(call, path) if arguments.discard else []
    await admit_changes(call, (), closed=related)
    async with services.transactions.exclusive():
        held = await services.editors.held(path)
        if arguments.discard and path in scope.parked and (content := await services.editors.headless.read(path)):
            held = Held(services.editors.headless, content)
        if held is None:
            return CloseResult(path, closed=False, closed_entire_module=False)
        if held.content.in_ide and not scope.ide:
            raise DaiError(Code.UNSUPPORTED, f"{path} is open in the IDE, whose workspace this is not.")
        if not held.content.modified:
            await held.holder.close(path, None)
            return CloseResult(path, closed=True, closed_entire_module=True)
        if not arguments.discard or held.content.loaded_as is not LoadedAs.TEXT:
            raise unsaved_changes(path)
        if await _unsaved_with(call, path) != related:
            raise changed_meanwhile(path)
        await confirm_still_allowed(call)
        return await _discard(call, path, held, related)


async def _unsaved_with(call: Call, path: PurePath) -> list[PurePath]:
    """Returns the buffers that hold the rest of the file's unsaved change. Alone, they would be half of it."""
    scope, services = await call.scope(), call.services
    survey = await services.editors.survey()
    survey.raise_fault()
    unsaved = {file.path for file in survey.headless if file.modified}
    if path not in unsaved:
        await services.unsaved.forget_saved(survey, [path])
        unsaved = {file.path for file in survey.in_ide if file.modified}
    related = services.unsaved.related([path]) if path in unsaved else []
    return [other for other in related if other in unsaved and scope.boundary.reader_of(other)]


async def _buffer_to_drop(call: Call, holder: Buffers, path: PurePath, named: PurePath) -> Held:
    """Returns a buffer that is discarded along with the named file's. The user's typing never is."""
    content = await holder.read(path)
    if content is None:
        raise changed_meanwhile(path)
    if call.services.unsaved.whose(path, content, call.author.identity) is Unsaved.USER:
        raise DaiError(
            Code.UNSAVED_CHANGES,
            f"{named} holds a part of an unsaved change whose rest is in {path}, together with the user's typing. "
            "Nothing was dropped. If the user agrees, discard that file instead, or ask them to close both.",
        )
    return Held(holder, content)


async def _discard(call: Call, path: PurePath, held: Held, related: list[PurePath]) -> CloseResult:
    scope = await call.scope()
    buffers = {path: held}
    for other in related:
        buffers[other] = await _buffer_to_drop(call, held.holder, other, path)
    texts = {file: await asyncio.to_thread(_texts, scope, file, buffer) for file, buffer in buffers.items()}

    async def close_all() -> None:
        await held.holder.close(path, texts[path].unsaved)
        try:
            for other in related:
                await held.holder.close(other, texts[other].unsaved)
        except DaiError as error:
            # This code keeps the journal's entry, which has the text that is dropped already.
            raise DaiError(
                Code.OUTCOME_UNKNOWN, f"{path} was closed, but not the rest of its unsaved change. {error.message}"
            ) from error

    # Undo must not bring the text back over a file that has changed, so that entry leads to no real state.
    nothing = Document(b"", UTF8)
    changes = [
        FileChange(file, buffer=Shift(text.unsaved, text.saved or nothing), beneath=text.saved)
        for file, text in texts.items()
    ]
    entry_id = await call.services.transactions.record(call.author, changes, close_all)
    names = some_names([scope.short_name(other) for other in related])
    notice = warning(
        f"The same unsaved change reached {names}, whose unsaved text was dropped too." if related else None,
        None if all(text.saved for text in texts.values()) else _NO_WAY_BACK,
    )
    return CloseResult(path, closed=True, closed_entire_module=True, entry_id=entry_id, warning=notice)


class _Texts(NamedTuple):
    unsaved: Document
    saved: Document | None
    """None if the file on disk is no longer the one that was loaded."""


def _texts(scope: Scope, path: PurePath, held: Held) -> _Texts:
    saved = None if held.content.disk_changed else on_disk(scope, path, raw=True)
    return _Texts(in_buffer(scope, path, held.content, None, raw=True), saved)
