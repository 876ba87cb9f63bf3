"""Who made the unsaved changes in each buffer, and which buffers hold parts of one change."""

import asyncio
import hashlib
import logging
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple
from uuid import uuid4

from attrs import evolve

from application.editing.editors import Survey
from application.editing.reading import Current
from application.ports.disk import Disk
from application.ports.ide import BufferContent
from application.ports.journal import BufferStore
from domain.buffers import UnsavedChange
from domain.destinations import Unsaved
from domain.errors import DaiError
from domain.journal import Author, FileChange, alike
from domain.text.document import MAXIMUM_FILE_BYTES

_log = logging.getLogger(__name__)


class _Key(NamedTuple):
    """A file can have an unsaved headless buffer that waits behind the IDE's."""

    path: PurePath
    in_ide: bool


class UnsavedChanges:
    """The records outlive the server. A buffer without one is nobody's, which is the safe reading."""

    def __init__(self, store: BufferStore, disk: Disk) -> None:
        self._store = store
        self._disk = disk
        self._records = {_key(record): record for record in store.unsaved_changes()}
        self._left_over = set(self._records)

    def whose(self, path: PurePath, content: BufferContent, caller: str) -> Unsaved:
        key = _Key(path, content.in_ide)
        record = self._records.get(key)
        if not content.modified:
            return Unsaved.NONE
        if content.in_ide:
            return Unsaved.OWN if record and record.text_digest == _digest(content.data) else Unsaved.USER
        if self.is_own(path, caller):
            return Unsaved.OWN
        return Unsaved.LEFT_OVER if record is None or key in self._left_over else Unsaved.OTHER_CHAT

    def is_own(self, path: PurePath, caller: str) -> bool:
        """Whether the caller made the changes in the file's headless buffer."""
        return self.owner_of(path) == caller

    def owner_of(self, path: PurePath) -> str | None:
        """Returns who last left the file's headless buffer unsaved."""
        record = self._records.get(_Key(path, in_ide=False))
        return record.owner if record else None

    def related(self, paths: Collection[PurePath]) -> list[PurePath]:
        """Returns the other files that hold parts of the same unsaved changes as these."""
        return sorted({record.path for record in self._groups_of(paths)}.difference(paths))

    async def forget_saved(self, survey: Survey, paths: Collection[PurePath]) -> None:
        """Drops the records of those files, and of related ones, that were saved or closed since."""
        unsaved = {_Key(file.path, False) for file in survey.headless if file.modified}
        unsaved |= {_Key(file.path, True) for file in survey.in_ide if file.modified}

        def is_saved(record: UnsavedChange) -> bool:
            if _key(record) not in unsaved:
                return True
            return record.in_ide and record.disk_digest != self._disk_digest(record.path)

        async def is_overwritten(record: UnsavedChange) -> bool:
            """Another program's write also changes the file, and saves nothing."""
            content = await survey.ide.read(record.path) if survey.ide and _key(record) in unsaved else None
            return content is not None and content.disk_changed

        if records := self._groups_of(paths):
            saved = await asyncio.to_thread(lambda: list(filter(is_saved, records)))
            await self._update([], [record for record in saved if not await is_overwritten(record)])

    async def note_created(self, author: Author, paths: Collection[PurePath]) -> None:
        """Notes headless buffers of files that are not on disk yet."""
        group = uuid4().hex
        await self._update([UnsavedChange(path, False, author.identity, group) for path in paths], [])

    async def note_committed(self, owner: str, changes: Sequence[FileChange]) -> None:
        """Notes the buffers that a change left unsaved, as one group with those that they were related to before."""
        unsaved = [change for change in changes if _stays_unsaved(change)]
        group = uuid4().hex
        joined = [evolve(record, group=group) for record in self._groups_of({change.path for change in unsaved})]
        new = [await asyncio.to_thread(self._record, change, owner, group) for change in unsaved]
        self._left_over.difference_update(map(_key, new))
        saved_keys = (
            _Key(change.path, change.buffer.after.encoding.in_ide)
            for change in changes
            if change.buffer and not _stays_unsaved(change)
        )
        await self._update([*joined, *new], [self._records[key] for key in saved_keys if key in self._records])

    async def note_reliance(self, author: Author, paths: Collection[PurePath], others: Sequence[Current]) -> None:
        """Puts unsaved buffers that a change relies on into the group of the files that it left unsaved."""
        held = [_Key(file.path, file.held.content.in_ide) for file in others if file.held and file.is_unsaved]
        if not paths or not held:
            return
        group = uuid4().hex
        records = [evolve(record, group=group) for record in self._groups_of({*paths, *(key.path for key in held)})]
        # Only the user has typed in these, so they have no record yet.
        for key in (key for key in held if key.in_ide and key not in self._records):
            disk_digest = await asyncio.to_thread(self._disk_digest, key.path)
            records.append(UnsavedChange(key.path, True, author.identity, group, None, disk_digest))
        await self._update(records, [])

    def _groups_of(self, paths: Collection[PurePath]) -> list[UnsavedChange]:
        records = self._records.values()
        groups = {record.group for record in records if record.path in paths}
        return [record for record in records if record.group in groups]

    def _record(self, change: FileChange, owner: str, group: str) -> UnsavedChange:
        assert change.buffer is not None
        before, after = change.buffer.before, change.buffer.after
        if not after.encoding.in_ide:
            return UnsavedChange(change.path, False, owner, group)
        earlier = self._records.get(_Key(change.path, in_ide=True))
        was_as_saved = alike(before, change.beneath)
        is_all_ours = was_as_saved or (earlier is not None and earlier.text_digest == _digest(before.data))
        text_digest = _digest(after.data) if is_all_ours else None
        return UnsavedChange(change.path, True, owner, group, text_digest, self._disk_digest(change.path))

    def _disk_digest(self, path: PurePath) -> str | None:
        with suppress(DaiError):
            return _digest(self._disk.read(path, MAXIMUM_FILE_BYTES) or b"")
        return None

    async def _update(self, records: Sequence[UnsavedChange], dropped: Sequence[UnsavedChange]) -> None:
        if not records and not dropped:
            return
        # The table is replaced whole, as worker threads read it.
        updated = self._records | {_key(record): record for record in records}
        for key in map(_key, dropped):
            updated.pop(key, None)
            self._left_over.discard(key)
        self._records = updated
        try:
            await asyncio.to_thread(self._store.update_unsaved_changes, records, dropped)
        except DaiError as error:
            # The change itself is made by now, and must not look like one that failed.
            _log.warning("Could not store who owns an unsaved buffer: %s", error)


def _key(record: UnsavedChange) -> _Key:
    return _Key(record.path, record.in_ide)


def _stays_unsaved(change: FileChange) -> bool:
    return change.buffer is not None and not (change.disk and alike(change.disk.after, change.buffer.after))


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
