"""The one writer: every tool's way from a requested change to a committed one."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from contextlib import AsyncExitStack, suppress
from pathlib import PurePath

from attrs import evolve, frozen

from application.calls import needs
from application.calls.call import Call
from application.editing.companions import companions
from application.editing.editors import close_quietly
from application.editing.overtaking import PlanBasis, check_not_overtaken
from application.editing.reading import Current, Source, current, no_text_buffer, on_disk
from application.editing.revisions import Revise
from application.permissions.further import admit_changes, confirm_still_allowed
from application.ports.disk import Resolved
from application.ports.ide import LoadedAs
from application.workspace.scope import Scope
from domain.destinations import Destination, FileState, Holder, OnDisk, Role, Unsaved, destinations
from domain.errors import Code, DaiError
from domain.forms.linking import module_of
from domain.journal import FileChange, Shift
from domain.text.document import Document
from domain.wording import some_names


@frozen
class Change:
    """What a tool asks for. It is made in all its files or in none, as one journal entry."""

    revisions: Mapping[PurePath, Revise]
    save: bool | None = None
    """The caller's `save` argument; None if it was left out."""
    encoding: str | None = None
    """The caller's `encoding` argument."""
    builds_on: Collection[PurePath] = ()
    """Other files whose unsaved text the change relies on."""
    basis: PlanBasis | None = None
    """For a change whose files were found by reading others."""


@frozen
class Written:
    found: Mapping[PurePath, Current]
    """The change's own files as they were."""
    changes: Sequence[FileChange] = ()
    """As they turned out: an IDE may alter what it is given."""
    entry_id: int | None = None
    """None if there was nothing to change."""

    @property
    def unsaved(self) -> list[PurePath]:
        """The change's own files whose text is now in a buffer alone."""
        saved = self.on_disk
        changed = {change.path for change in self.changes}
        return [
            path for path, found in self.found.items() if path not in saved and (path in changed or found.is_unsaved)
        ]

    @property
    def on_disk(self) -> list[PurePath]:
        return [change.path for change in self.changes if change.disk]

    @property
    def saved_along(self) -> list[PurePath]:
        return [path for path in self.on_disk if path not in self.found]

    def change_of(self, path: PurePath) -> FileChange | None:
        return next((change for change in self.changes if change.path == path), None)


async def write(call: Call, change: Change) -> Written:
    """Makes the change. The caller has the permission for its own files; those that are saved along ask for theirs."""
    scope = await call.scope()
    scope.survey.raise_fault()
    admitted: set[PurePath] = set(change.revisions)
    while True:
        async with call.services.transactions.exclusive():
            if change.basis:
                await check_not_overtaken(call, change.basis, change.revisions.keys())
            found, changes = await _plan(call, scope, change)
            further = {file.path for file in changes} - admitted
            if not await _needs_a_question(call, further):
                relied_on = [await current(call.services.editors, scope, path, raw=True) for path in change.builds_on]
                written = await _commit(call, found, changes)
                await call.services.unsaved.note_reliance(call.author, written.unsaved, relied_on)
                return written
        # The user may take long to answer, so the lock is let go, and the change is planned again.
        await admit_changes(call, further, models=True)
        admitted |= further


def saved_along_notice(scope: Scope, written: Written) -> str | None:
    names = [scope.short_name(path) for path in written.saved_along]
    return f"Saved with it, as the disk would else be inconsistent: {some_names(names)}." if names else None


async def _plan(call: Call, scope: Scope, change: Change) -> tuple[dict[PurePath, Current], list[FileChange]]:
    editors, unsaved = call.services.editors, call.services.unsaved
    survey = await editors.survey()
    survey.raise_fault()
    await unsaved.forget_saved(survey, {*change.revisions, *companions(survey, unsaved, change.revisions)})
    found = {path: await current(editors, scope, path, change.encoding, raw=True) for path in change.revisions}
    for file in found.values():
        _check_has_text(scope, file)
    revised = await asyncio.to_thread(lambda: {path: change.revisions[path](found[path].document) for path in found})
    roles = companions(survey, unsaved, found.keys(), change.builds_on)
    others = {path: await current(editors, scope, path, raw=True) for path in roles}

    def file_changes() -> list[FileChange]:
        states = [_state(call, scope, file, revised[path]) for path, file in found.items()]
        states += [evolve(_state(call, scope, file, file.document), role=roles[path]) for path, file in others.items()]
        everything = found | others
        decided = _through_units(destinations(states, change.save, scope.ide is not None), everything)
        return [
            _file_change(scope, everything[path], revised.get(path), destination, change.encoding)
            for path, destination in decided.items()
        ]

    return found, await asyncio.to_thread(file_changes)


def _through_units(
    decided: Mapping[PurePath, Destination], files: Mapping[PurePath, Current]
) -> dict[PurePath, Destination]:
    """Puts its unit in the place of each form that is in the designer, as an IDE saves the two together."""
    designed = {path for path in decided if files[path].source is Source.DESIGNER_BUFFER}
    modules = set(map(module_of, designed))
    units = [path for path, file in files.items() if module_of(path) in modules and file.source is Source.EDITOR_BUFFER]
    rest = {path: destination for path, destination in decided.items() if path not in designed}
    return dict.fromkeys(units, Destination.BOTH) | rest


def _check_has_text(scope: Scope, file: Current) -> None:
    loaded_as = file.held.content.loaded_as if file.held else LoadedAs.TEXT
    if loaded_as is LoadedAs.MODEL and not scope.ide:
        raise DaiError(Code.READ_ONLY, f"{file.path} is open in the IDE, whose workspace this is not. Change it there.")
    if loaded_as is not LoadedAs.TEXT:
        raise no_text_buffer(file.path)


def _state(call: Call, scope: Scope, file: Current, after: Document | None) -> FileState:
    """Blocks."""
    before = file.document
    is_edited = after is not None and (before is None or before.data != after.data)
    if file.held is None:
        on_disk = OnDisk.AS_LOADED if before else _new_file_state(call, scope, file.path)
        return FileState(file.path, Holder.NOBODY, Unsaved.NONE, on_disk, Role.NAMED, is_edited)
    content = file.held.content
    holder = Holder.IDE if content.in_ide else Holder.HEADLESS
    unsaved = call.services.unsaved.whose(file.path, content, call.author.identity)
    return FileState(file.path, holder, unsaved, _disk_state(call, scope, file), Role.NAMED, is_edited)


def _new_file_state(call: Call, scope: Scope, path: PurePath) -> OnDisk:
    """A project whose file has an unsaved buffer stays open when its folder is moved."""
    project = scope.boundary.owner_of(path)
    was_on_disk = project is not None and not scope.ide and not call.services.editors.headless.is_new(project.file)
    if project and was_on_disk and scope.disk.info(project.directory) is None:
        return OnDisk.FOLDER_GONE
    return OnDisk.NOT_YET


def _disk_state(call: Call, scope: Scope, file: Current) -> OnDisk:
    assert file.held is not None
    content = file.held.content
    if content.disk_changed:
        return OnDisk.CHANGED
    if scope.disk.info(file.path):
        return OnDisk.AS_LOADED
    if content.in_ide or call.services.editors.headless.is_new(file.path):
        return OnDisk.NOT_YET
    return OnDisk.AS_LOADED if scope.disk.info(file.path.parent) else OnDisk.FOLDER_GONE


def _file_change(
    scope: Scope, file: Current, revised: Document | None, destination: Destination, encoding: str | None
) -> FileChange:
    """Blocks. `revised` is None for a file that is only saved along."""
    if destination is Destination.DISK:
        return FileChange(file.path, disk=Shift(file.document, revised))
    assert file.document is not None
    in_buffer = Shift(file.document, revised or file.document)
    if destination is Destination.BUFFER:
        return FileChange(file.path, buffer=in_buffer, beneath=_on_disk_if_readable(scope, file.path, encoding))
    saved = on_disk(scope, file.path, encoding if revised else None, raw=True)
    return FileChange(file.path, Shift(saved, in_buffer.after), in_buffer)


def _on_disk_if_readable(scope: Scope, path: PurePath, encoding: str | None) -> Document | None:
    """A buffer can be edited while its file is locked."""
    with suppress(DaiError):
        return on_disk(scope, path, encoding, raw=True)
    return None


async def _needs_a_question(call: Call, further: Collection[PurePath]) -> bool:
    if not further:
        return False
    return not call.granted.issuperset(await needs.changing(call, [Resolved(path) for path in further], models=True))


async def _commit(call: Call, found: Mapping[PurePath, Current], changes: Sequence[FileChange]) -> Written:
    if not changes:
        return Written(found)
    await confirm_still_allowed(call, [change.path for change in changes])
    headless = call.services.editors.headless
    async with AsyncExitStack() as on_failure:
        for change in changes:
            if change.buffer and change.path in found and found[change.path].held is None:
                await headless.open(change.path, None, activate=False)
                on_failure.push_async_callback(close_quietly, headless, change.path)
        committed = await call.services.transactions.commit(call.author, changes)
        on_failure.pop_all()
    return Written(found, committed.changes, committed.entry_id)
