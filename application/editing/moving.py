"""Bringing files and buffers from one state to another, and finding out which state they are in.

Closed files are written first, then buffers are edited, then saved.
"""

import asyncio
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import PurePath

from attrs import evolve

from application.editing.editors import Editors
from application.editing.folders import missing_folders
from application.ports.disk import Disk
from application.ports.ide import BufferEdit, Buffers, LoadedAs
from domain.buffers import changed_meanwhile, disk_changed, marked_read_only
from domain.errors import Code, DaiError
from domain.journal import FileChange, Shift, alike
from domain.text.decoding import reread
from domain.text.document import MAXIMUM_FILE_BYTES, Document
from domain.text.encoding import IDE_BUFFER, Encoding
from domain.text.kinds import FORM_SUFFIXES

Holders = Mapping[PurePath, Buffers]
_NOT_KEPT = re.compile(r"[^!->@-~]+")
"""What saving may change: white space, and characters beyond ASCII, which can become question marks."""


def in_moving_order(changes: Sequence[FileChange]) -> list[FileChange]:
    """In the order in which they reach their end states."""
    return sorted(changes, key=lambda change: (bool(change.buffer), bool(change.disk)))


class Mover:
    def __init__(self, editors: Editors, disk: Disk) -> None:
        self._editors = editors
        self._disk = disk

    async def holders(self, changes: Sequence[FileChange]) -> Holders:
        """Checks all that can be checked before anything moves."""
        holders = {}
        for change in changes:
            held = await self._editors.held(change.path)
            if (held is None) != (change.buffer is None):
                raise changed_meanwhile(change.path)
            await asyncio.to_thread(self._check_writable, change.path)
            if change.disk:
                await self._editors.check_no_other_ide_holds(change.path, held.holder if held else None)
            if held:
                if change.disk and held.content.disk_changed:
                    raise disk_changed(change.path)
                holders[change.path] = held.holder
        return holders

    async def with_surroundings(self, changes: Sequence[FileChange]) -> Sequence[FileChange]:
        """Notes what an undo will need: the folders made for each new file, and the file beneath each unsaved edit."""

        def noted(change: FileChange) -> FileChange:
            if change.creates:
                return evolve(change, own_folders=len(missing_folders(self._disk, [change.path])))
            if change.disk is None and change.beneath is None:
                # A file that cannot be read must not put its buffer out of reach.
                with suppress(DaiError):
                    return evolve(change, beneath=self.on_disk(change))
            return change

        if all(change.disk and not change.creates for change in changes):
            return changes
        return await asyncio.to_thread(lambda: [noted(change) for change in changes])

    def on_disk(self, change: FileChange) -> Document | None:
        """Blocks. Returns the file as it is now, read as the change read it."""
        data = self._disk.read(change.path, MAXIMUM_FILE_BYTES)
        return None if data is None else reread(data, _encodings(change))

    def check_not_saved_meanwhile(self, changes: Sequence[FileChange]) -> None:
        """Blocks. Refuses if the user saved a text just before it was taken out of its buffer."""
        for change in changes:
            if change.buffer and not change.disk:
                disk = self.on_disk(change)
                if alike(disk, change.buffer.before) and not alike(disk, change.beneath):
                    raise changed_meanwhile(change.path)

    def has_form(self, unit: PurePath) -> bool:
        """Blocks."""
        forms = (self._disk.resolve(unit.with_suffix(suffix), any_case=True).path for suffix in FORM_SUFFIXES)
        return any(map(self._disk.info, forms))

    def check_folder_exists(self, change: FileChange) -> None:
        """Blocks. Taking a change back may make only those folders that the change itself made or removed."""
        folder = change.path.parents[change.own_folders]
        if change.disk and self._disk.info(folder) is None:
            raise DaiError(
                Code.UNDO_CONFLICT,
                f"The folder {folder} was moved or deleted. Nothing was undone. Put it back first, or edit "
                f"{change.path.name} by hand in its new place.",
            )

    async def move(self, changes: Sequence[FileChange], holders: Holders, moved: set[PurePath]) -> list[FileChange]:
        """Returns the changes with what the buffers really hold now. `moved` tells how far a failed move came."""
        loaded = [(change, change.buffer) for change in changes if change.buffer]
        for change in changes:
            if change.disk and not change.buffer:
                before, after = (side.data if side else None for side in (change.disk.before, change.disk.after))
                await asyncio.to_thread(self._disk.replace, change.path, before, after)
                moved.add(change.path)
        staged = await asyncio.to_thread(lambda: {change.path: change.staged for change, _ in loaded})
        held = staged | await _apply(
            [BufferEdit(c.path, shift.before, staged[c.path]) for c, shift in loaded], holders, moved
        )
        for change, _ in loaded:
            if change.disk:
                await holders[change.path].save(change.path)
                moved.add(change.path)
        rest = [BufferEdit(c.path, held[c.path], shift.after) for c, shift in loaded if staged[c.path] != shift.after]
        held |= {edit.path: edit.after for edit in rest} | await _apply(rest, holders, moved)
        return [evolve(c, buffer=Shift(c.buffer.before, held[c.path])) if c.buffer else c for c in changes]

    async def remove_created(self, change: FileChange) -> None:
        """Without asking the IDE, which may be the very thing that does not answer."""
        assert change.creates and change.disk and change.disk.after
        await asyncio.to_thread(self._disk.replace, change.path, change.disk.after.data, None)

    async def sweep(self, changes: Sequence[FileChange]) -> None:
        for change in changes:
            await asyncio.to_thread(self._disk.sweep, change.path)

    async def remove_empty_folders(self, changes: Sequence[FileChange]) -> None:
        """Only those that were made for these files."""
        if folders := {folder for change in changes for folder in change.path.parents[: change.own_folders]}:
            await asyncio.to_thread(self._disk.remove_empty, sorted(folders, reverse=True))

    async def state(self, change: FileChange, as_closed: bool = False) -> tuple[Document | None, Document | None]:
        """The file on disk and in its buffer, now. `as_closed` looks past the buffer."""
        like = _encodings(change)
        held = None if as_closed else await self._editors.held(change.path)
        disk = await asyncio.to_thread(self.on_disk, change)
        if held is None:
            return disk, None
        if held.content.loaded_as is not LoadedAs.TEXT:
            raise DaiError(Code.NO_TEXT_BUFFER, f"The IDE holds {change.path} without a text buffer. Close it.")
        return disk, Document(held.content.data, IDE_BUFFER) if held.content.in_ide else reread(held.content.data, like)

    def as_saved(self, changes: Sequence[FileChange]) -> list[FileChange]:
        """Blocks. An IDE encodes what it saves, so the bytes on disk are known only afterwards."""
        final = list(changes)
        for index, change in enumerate(changes):
            if change.disk and change.buffer and (data := self._disk.read(change.path, 4 * MAXIMUM_FILE_BYTES)):
                before = change.disk.before
                saved = reread(data, [before.encoding] if before else [])
                # What was typed or written just then is not part of the change, and not for its undo to remove.
                if _NOT_KEPT.sub("", saved.text) == _NOT_KEPT.sub("", change.staged.text):
                    final[index] = evolve(change, disk=Shift(before, saved))
        return final

    def _check_writable(self, path: PurePath) -> None:
        if self._disk.resolve(path).links:
            raise DaiError(Code.READ_ONLY, f"{path} now leads through a link, so it is left alone.")
        info = self._disk.info(path)
        if info and info.read_only:
            raise marked_read_only(path)


def _encodings(change: FileChange) -> list[Encoding]:
    """Returns the encodings in which the change knew its file, the latest first."""
    sides = [side for shift in (change.disk, change.buffer) if shift for side in (shift.after, shift.before)]
    return [side.encoding for side in (*sides, change.beneath) if side]


async def _apply(edits: Sequence[BufferEdit], holders: Holders, moved: set[PurePath]) -> dict[PurePath, Document]:
    batches: dict[int, list[BufferEdit]] = {}
    for edit in edits:
        if edit.before.data != edit.after.data:
            batches.setdefault(id(holders[edit.path]), []).append(edit)
    differing: dict[PurePath, Document] = {}
    for batch in batches.values():
        differing |= await holders[batch[0].path].apply(batch)
        moved.update(edit.path for edit in batch)
    return differing
