"""The journal of DAI's changes, and undoing them."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import PurePath

from attrs import frozen

from application.calls import needs
from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.calls.reach import cover_repository
from application.editing.reading import doubt_warning
from application.permissions.further import admit_changes, confirm_still_allowed
from application.ports.disk import Resolved
from application.tools.arguments import OFFSET, PROJECT, shortened_diff, warning
from application.workspace.scope import Scope
from domain.errors import Code, DaiError
from domain.journal import Entry, EntryState, FileChange
from domain.permissions.levels import Need

_DIFF_PAGE = 50_000
_REPOSITORY_WIDE = ("code_rename", "edit_undo")
_ADDING = ("unit_create", "form_unit_create", "project_resource_add")


@frozen
class HistoryArguments:
    project: str | None = argument(PROJECT, None)
    file: str | None = argument("Only entries that touched this file.", None)
    entry_id: int | None = argument("Only this entry, with its diff.", None, minimum=1)
    maximum_entries: int = argument("Newest first.", 20, minimum=1, maximum=500)
    offset: int = argument(f"{OFFSET} With entry_id: characters of the diff.", 0, minimum=0)


@frozen
class EntryRow:
    entry_id: int
    time: str
    tool: str
    client: str
    state: EntryState
    files: tuple[PurePath, ...]
    saved: bool
    undoes: int | None


@frozen
class HistoryResult:
    entries: list[EntryRow]
    diff: str | None
    truncated: bool
    next_offset: int | None
    warning: str | None = None


async def _needs_to_list(call: Call, arguments: HistoryArguments) -> list[Need]:
    if arguments.file is None:
        return await needs.read_project(call, arguments)
    scope = await call.scope()
    return [scope.boundary.need_to_read(await scope.path(arguments.file))]


@tool(Area.FILES, Effect.READS, _needs_to_list)
async def edit_history(call: Call, arguments: HistoryArguments) -> HistoryResult:
    """Lists the changes that DAI made to files and buffers, newest first, or shows one entry's diff."""
    scope, history, readable = await call.scope(), call.services.history, await call.readable()
    offset = arguments.offset

    def visible(path: PurePath) -> bool:
        return scope.boundary.reader_of(path) in readable

    if arguments.entry_id is not None:
        entry = await history.entry(arguments.entry_id, visible)
        diff = await asyncio.to_thread(_diff, scope, await history.changes(entry))
        cut = len(diff) > offset + _DIFF_PAGE
        next_offset = offset + _DIFF_PAGE if cut else None
        doubt = await asyncio.to_thread(doubt_warning, scope, entry.files)
        return HistoryResult([_row(entry)], diff[offset : offset + _DIFF_PAGE], cut, next_offset, doubt)
    file = None if arguments.file is None else await scope.path(arguments.file)
    project = None if arguments.project is None else scope.workspace.project(arguments.project)

    def is_asked_for(path: PurePath) -> bool:
        if file is not None and path != file:
            return False
        return project is None or scope.boundary.owner_of(path) == project

    end = offset + arguments.maximum_entries
    entries = await history.entries(visible, min(end, await history.count()) + 1, is_asked_for)
    cut = len(entries) > end
    return HistoryResult([_row(entry) for entry in entries[offset:end]], None, cut, end if cut else None)


@frozen
class UndoArguments:
    entry_id: int | None = argument(
        "From an edit's result. Default: your own newest change, never another's.", None, minimum=1
    )


@frozen
class UndoResult:
    undone: int
    entry_id: int
    files: tuple[PurePath, ...]
    diff: str
    diff_truncated: bool
    warning: str | None


async def _entry_to_undo(call: Call, arguments: UndoArguments, visible: Callable[[PurePath], bool]) -> Entry:
    if arguments.entry_id is None:
        return await call.services.history.newest_of(call.author, visible)
    return await call.services.history.entry(arguments.entry_id, visible)


async def _chosen(call: Call, arguments: UndoArguments) -> tuple[Entry, list[Resolved]]:
    (await call.scope()).survey.raise_fault()
    with suppress(DaiError):
        # A rename reaches the projects outside the started folder, and so does its undo.
        if (await _entry_to_undo(call, arguments, lambda _: True)).author.tool in _REPOSITORY_WIDE:
            await cover_repository(call)
    scope = await call.scope()
    entry = await _entry_to_undo(call, arguments, lambda path: bool(scope.boundary.reader_of(path)))
    if scope.ide:
        _check_not_held(scope, entry)
    return entry, [Resolved(path) for path in entry.files]


def _check_not_held(scope: Scope, entry: Entry) -> None:
    """The journal has the files of such a change, but not what the IDE then did to its project."""
    members = {member for project in scope.workspace.projects for member in project.members}
    adds_member = entry.author.tool in _ADDING and not members.isdisjoint(entry.files)
    if adds_member or not scope.workspace.model_files.isdisjoint(entry.files):
        raise DaiError(
            Code.UNDO_CONFLICT,
            f"The IDE holds the project that entry {entry.id} changed. Take the change back with the project tools, "
            "such as project_file_remove or project_resource_remove.",
        )


async def _needs_to_undo(call: Call, arguments: UndoArguments) -> list[Need]:
    return await needs.changing(call, (await _chosen(call, arguments))[1], models=True)


@tool(Area.FILES, Effect.CHANGES, _needs_to_undo, core=True)
async def edit_undo(call: Call, arguments: UndoArguments) -> UndoResult:
    """Takes back one journal entry in all its files. Refused if any of them was changed afterwards."""
    scope, services = await call.scope(), call.services
    entry, files = await _chosen(call, arguments)
    if not call.granted.issuperset(await needs.changing(call, files, models=True)):
        raise DaiError(Code.UNDO_CONFLICT, "A newer change came in meanwhile. Name the entry_id to undo.")
    opener = scope.ide or services.editors.headless
    modules = await services.history.in_the_way(entry, opener)
    await admit_changes(call, (), closed=modules.values())
    undone = await services.history.undo(entry, call.author, opener, modules, partial(confirm_still_allowed, call))
    committed = undone.committed
    diff, cut = shortened_diff(await asyncio.to_thread(_diff, scope, committed.changes))
    doubt = await asyncio.to_thread(doubt_warning, scope, entry.files)
    return UndoResult(entry.id, committed.entry_id, entry.files, diff, cut, warning(*undone.warnings, doubt))


def _diff(scope: Scope, changes: Sequence[FileChange]) -> str:
    return "".join(change.diff(scope.short_name(change.path)) for change in changes)


def _row(entry: Entry) -> EntryRow:
    time = datetime.fromtimestamp(entry.time, UTC).isoformat(timespec="seconds")
    return EntryRow(
        entry.id, time, entry.author.tool, entry.author.client, entry.state, entry.files, entry.wrote_disk, entry.undoes
    )
