"""Applying changes to several files and buffers: all or nothing, also across a crash.

An entry is journalled as pending before the first byte moves, and stays so until it is settled. While a silent IDE
prevents that, nothing is written. While a full disk or a locked file does, the entry's own files are not.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import PurePath
from typing import TypeVar

from attrs import frozen

from application.editing.editors import Editors
from application.editing.moving import Mover
from application.editing.recovery import PASSING, recover, roll_back
from application.editing.unsaved import UnsavedChanges
from application.ports.disk import Disk
from application.ports.journal import Journal
from domain.errors import Code, DaiError
from domain.journal import Author, EntryState, FileChange

Outcome = TypeVar("Outcome")
_RETRY = "DAI tries again before each change and at each start."
_log = logging.getLogger(__name__)


@frozen
class Committed:
    entry_id: int
    changes: Sequence[FileChange]
    """As they turned out: an IDE encodes what it saves in its own way."""


@frozen
class _Stuck:
    files: frozenset[PurePath]
    cause: str


class Transactions:
    def __init__(self, editors: Editors, disk: Disk, journal: Journal, unsaved: UnsavedChanges) -> None:
        self.unsaved = unsaved
        self.mover = Mover(editors, disk)
        self._journal = journal
        self._lock = asyncio.Lock()
        self._unsettled = True
        self._stuck: dict[int, _Stuck] = {}
        self._unrecorded: dict[int, Callable[[], None]] = {}
        """Outcomes that the journal had no room for. The files are not judged again, as the user works on."""
        self.moment = 0
        """Grows with each change that ends, made or not."""
        self._last_changed: dict[PurePath, int] = {}

    @property
    def problems(self) -> list[str]:
        return [
            f"Journal entry {number} may be half made, as a disk is full or a file is locked. {_RETRY}"
            for number in self._stuck
        ]

    def changed_since(self, moment: int) -> list[PurePath]:
        """Returns the files that a reader who began at that moment may have seen before or amid a change."""
        return [path for path, changed in self._last_changed.items() if changed > moment]

    @asynccontextmanager
    async def exclusive(self) -> AsyncIterator[None]:
        """Held from reading a file to committing its change. Settles interrupted entries first."""
        async with self._lock:
            if self._unsettled or self._stuck or self._unrecorded:
                await _uninterrupted(self._settle_pending())
            yield

    async def settle(self) -> None:
        """Lets readers see an interrupted change as it will stay, if that can be done now."""
        if (self._unsettled or self._unrecorded) and not self._lock.locked():
            try:
                async with self.exclusive():
                    pass
            except DaiError as error:
                if error.code not in PASSING:
                    raise

    async def finish(self) -> None:
        """Waits for the change that is under way, and lets no further one begin."""
        await self._lock.acquire()
        with suppress(DaiError):
            await self._record_outcomes()

    async def commit(
        self, author: Author, changes: Sequence[FileChange], undoes: int | None = None, owner: str | None = None
    ) -> Committed:
        """Call inside `exclusive`. Buffers that stay unsaved belong to `owner`, by default to the author."""

        async def run() -> Committed:
            try:
                committed = await self._commit(author, changes, undoes)
            finally:
                self._note_changed(changes)
            await self.unsaved.note_committed(owner or author.identity, committed.changes)
            return committed

        return await _uninterrupted(run())

    async def record(self, author: Author, changes: Sequence[FileChange], action: Callable[[], Awaitable[None]]) -> int:
        """Journals a change that `action` brings about by other means."""

        async def run() -> int:
            entry_id = await self._begin(author, await self.mover.with_surroundings(changes), None)
            await self._conclude(entry_id, EntryState.DONE)
            try:
                await action()
            except DaiError as error:
                if error.code is not Code.OUTCOME_UNKNOWN:
                    await self._conclude(entry_id, None)
                raise
            finally:
                self._note_changed(changes)
            return entry_id

        return await _uninterrupted(run())

    async def retract(self, entry_id: int | None) -> None:
        """Removes the files that an entry created and forgets it, as what they were for did not come about."""

        async def run(number: int) -> None:
            async with self.exclusive():
                changes = await asyncio.to_thread(self._journal.changes, number)
                if all([change.creates and await self._remove_created(change) for change in changes]):
                    await self._conclude(number, None)
                await self.mover.remove_empty_folders(changes)

        if entry_id is not None:
            await _uninterrupted(run(entry_id))

    def _note_changed(self, changes: Sequence[FileChange]) -> None:
        self.moment += 1
        self._last_changed.update((change.path, self.moment) for change in changes)

    async def _commit(self, author: Author, changes: Sequence[FileChange], undoes: int | None) -> Committed:
        holders = await self.mover.holders(changes)
        changes = await self.mover.with_surroundings(changes)
        entry_id = await self._begin(author, changes, undoes)
        self._unsettled = True
        moved: set[PurePath] = set()
        try:
            made = await self.mover.move(changes, holders, moved)
            if undoes:
                await asyncio.to_thread(self.mover.check_not_saved_meanwhile, changes)
        except DaiError as error:
            # After a broken pipe the buffers cannot be asked; the entry waits until they can.
            if error.code is not Code.OUTCOME_UNKNOWN and await self._recover(entry_id, changes, error, moved):
                return Committed(entry_id, changes)
            raise
        final = None
        if any(change.buffer and change.buffer.after.encoding.in_ide for change in changes):
            # The change stands, whether or not its files can be read back.
            with suppress(DaiError):
                final = await asyncio.to_thread(self.mover.as_saved, made)
        await self.mover.remove_empty_folders(changes)
        await self._conclude(entry_id, EntryState.DONE, final)
        self._unsettled = False
        return Committed(entry_id, final or made)

    async def _begin(self, author: Author, changes: Sequence[FileChange], undoes: int | None) -> int:
        for number, stuck in self._stuck.items():
            if path := next((change.path for change in changes if change.path in stuck.files), None):
                raise DaiError(
                    Code.IO_ERROR, f"{path} waits for journal entry {number} to be settled. {stuck.cause} {_RETRY}"
                )
        await self._record_outcomes()
        return await asyncio.to_thread(self._journal.begin, author, changes, undoes)

    async def _recover(
        self, entry_id: int, changes: Sequence[FileChange], error: DaiError, moved: set[PurePath]
    ) -> bool:
        """True if the changes turn out to be complete after all."""
        # Every refusal but an error inside the IDE means that its own step did nothing.
        if error.code is Code.IDE_ERROR:
            settling = recover(self.mover, changes)
        else:
            settling = roll_back(self.mover, [change for change in changes if change.path in moved])
        try:
            state = await self._settle(entry_id, changes, settling)
        except DaiError as second:
            raise DaiError(
                Code.OUTCOME_UNKNOWN,
                f"The change stopped halfway ({error.code}), and could not be taken back yet ({second.code}). "
                "Unless the user saves it first, it is rolled back once the IDE answers. "
                "Read the file before you repeat it.",
            ) from second
        self._unsettled = False
        if state is EntryState.PENDING:
            raise DaiError(error.code, f"{error.message} Entry {entry_id} is not rolled back yet. {_RETRY}")
        if state is EntryState.INTERRUPTED:
            raise DaiError(
                error.code,
                f"{error.message} A part could not be rolled back; see edit_history entry {entry_id}.",
            )
        return state is EntryState.DONE

    async def _settle_pending(self) -> None:
        with suppress(DaiError):
            await self._record_outcomes()
        for entry in await asyncio.to_thread(self._journal.in_state, EntryState.PENDING):
            if entry.id not in self._unrecorded:
                changes = await asyncio.to_thread(self._journal.changes, entry.id)
                await self._settle(entry.id, changes, recover(self.mover, changes))
        self._unsettled = False

    async def _settle(
        self, entry_id: int, changes: Sequence[FileChange], settling: Awaitable[EntryState | None]
    ) -> EntryState | None:
        try:
            state = await settling
        except DaiError as error:
            if error.code is not Code.IO_ERROR:
                raise
            self._stuck[entry_id] = _Stuck(frozenset(change.path for change in changes), error.message)
            return EntryState.PENDING
        finally:
            self._note_changed(changes)
        self._stuck.pop(entry_id, None)
        await self.mover.remove_empty_folders(changes)
        await self._conclude(entry_id, state)
        return state

    async def _conclude(
        self, entry_id: int, state: EntryState | None, final: Sequence[FileChange] | None = None
    ) -> None:
        """None forgets the entry. What happened to the files stands, so a journal that fails now is no failure."""
        journal = self._journal
        self._unrecorded[entry_id] = (
            partial(journal.finish, entry_id, state, final) if state else partial(journal.forget, entry_id)
        )
        try:
            await self._record_outcomes()
        except DaiError as error:
            _log.warning("Could not finish journal entry %s: %s", entry_id, error)

    async def _record_outcomes(self) -> None:
        for entry_id, store in list(self._unrecorded.items()):
            await asyncio.to_thread(store)
            del self._unrecorded[entry_id]

    async def _remove_created(self, change: FileChange) -> bool:
        try:
            await self.mover.remove_created(change)
        except DaiError as error:
            _log.warning("Could not remove %s: %s", change.path, error)
            return False
        return True


async def _uninterrupted(work: Awaitable[Outcome]) -> Outcome:
    """A client that hangs up must not tear a write: cancellation waits until the work has ended."""
    task = asyncio.ensure_future(work)
    cancelled = False
    while not task.done():
        try:
            await asyncio.wait([task])
        except asyncio.CancelledError:
            cancelled = True
    if cancelled:
        raise asyncio.CancelledError from task.exception()
    return task.result()
