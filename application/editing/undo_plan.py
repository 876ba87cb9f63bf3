"""What an undo has to take back on disk, given the saves before and after its entry.

- An unsaved edit that was saved later goes off the disk too, unless only some files would then be as before the entry.
- Text that the entry saved along becomes unsaved again, unless the rest of that text's change would stay on disk.
"""

import asyncio
from collections.abc import Sequence
from pathlib import PurePath

from attrs import frozen

from application.editing.moving import Mover
from application.ports.journal import Journal
from domain.errors import Code, DaiError
from domain.forms.linking import module_of
from domain.journal import Entry, EntryState, FileChange, alike, left_saved, with_later_save
from domain.text.kinds import FileKind

_ENTRIES_SEARCHED = 200


@frozen
class UndoPlan:
    changes: Sequence[FileChange]
    """The entry's changes as they are to be reversed."""
    left_saved: Sequence[PurePath] = ()
    """Files whose earlier unsaved text stays on disk."""


async def plan_undo(journal: Journal, mover: Mover, entry: Entry) -> UndoPlan:
    """Refuses before anything is written."""
    return await asyncio.to_thread(_plan, journal, mover, entry)


def _plan(journal: Journal, mover: Mover, entry: Entry) -> UndoPlan:
    made = journal.changes(entry.id)
    changes = [_as_it_stands(mover, change) for change in made]
    if changes != made:
        _refuse_if_partly_saved(mover, changes)
    for change in changes:
        mover.check_folder_exists(change)
    saved_along = [change for change in changes if change.disk and change.began_unsaved]
    if not saved_along:
        return UndoPlan(changes)
    splits_a_form = any(_has_form_outside(mover, change, entry) for change in saved_along)
    if splits_a_form or _splits_an_earlier_entry(journal, mover, entry, changes):
        return UndoPlan([left_saved(change) for change in changes], [change.path for change in saved_along])
    return UndoPlan(changes)


def _as_it_stands(mover: Mover, change: FileChange) -> FileChange:
    return change if change.disk else with_later_save(change, mover.on_disk(change))


def _refuse_if_partly_saved(mover: Mover, changes: Sequence[FileChange]) -> None:
    """Some files go back on disk. The unsaved ones must be there as they were before the entry, to fit them."""
    for change in changes:
        if change.buffer and not change.disk and not alike(mover.on_disk(change), change.buffer.before):
            raise DaiError(
                Code.UNDO_CONFLICT,
                f"Some files of this change were saved since, but {change.path} was not, and it holds other unsaved "
                "changes too. Nothing was undone. If the user agrees, save it with file_save, then repeat the undo.",
            )


def _has_form_outside(mover: Mover, change: FileChange, entry: Entry) -> bool:
    """An IDE saves the form in its designer with the unit, and the journal does not have that form."""
    if not (change.buffer and change.buffer.before.encoding.in_ide) or FileKind.of(change.path) is not FileKind.UNIT:
        return False
    module = module_of(change.path)
    if any(FileKind.of(path) is FileKind.FORM and module_of(path) == module for path in entry.files):
        return False
    return mover.has_form(change.path)


def _splits_an_earlier_entry(journal: Journal, mover: Mover, entry: Entry, changes: Sequence[FileChange]) -> bool:
    """Whether the undo would take only some files of an earlier change, such as a rename, off the disk."""
    restored = {change.path: change.disk.before for change in changes if change.disk}

    def shares_a_file(files: Sequence[PurePath]) -> bool:
        return len(files) > 1 and not restored.keys().isdisjoint(files)

    def goes_off_disk(part: FileChange) -> bool:
        return part.disk is None and part.path in restored and alike(restored[part.path], part.beneath)

    def stays_on_disk(part: FileChange) -> bool:
        if part.disk:
            return True
        disk = restored[part.path] if part.path in restored else mover.on_disk(part)
        return not alike(disk, part.beneath)

    for earlier in journal.entries(shares_a_file, _ENTRIES_SEARCHED):
        if earlier.id < entry.id and earlier.state is EntryState.DONE:
            parts = journal.changes(earlier.id)
            if any(map(goes_off_disk, parts)) and any(map(stays_on_disk, parts)):
                return True
    return False
