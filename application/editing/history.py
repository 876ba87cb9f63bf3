"""Looking back at journal entries and undoing them, for agents and for the owner."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from pathlib import PurePath

from attrs import evolve, frozen

from application.designer.withdrawal import Modules, in_the_way, withdrawn
from application.editing.editors import Editors, close_quietly
from application.editing.transactions import Committed, Transactions
from application.editing.undo_plan import plan_undo
from application.ports.ide import Buffers
from application.ports.journal import FilesFilter, Journal, any_files
from domain.buffers import changed_meanwhile
from domain.errors import Code, DaiError
from domain.journal import Author, Entry, EntryState, FileChange, alike, reversal, with_later_save

Visible = Callable[[PurePath], bool]
Confirm = Callable[[], Awaitable[None]]
_WHERE_TO_LOOK = "edit_history and `dai undo --list` show the journal."
_INTERRUPTED_SECONDS = 7 * 24 * 3600
_INTERRUPTED_NAMED = 5


@frozen
class Undone:
    committed: Committed
    inexact: Sequence[PurePath]
    """Files that got their text back but, as the IDE saved them, not their bytes."""
    left_saved: Sequence[PurePath]

    @property
    def warnings(self) -> list[str]:
        inexact = [
            f"{path} has its text back, but the IDE saved it with other bytes than before." for path in self.inexact
        ]
        left_saved = [
            f"The earlier changes that this entry saved in {path} stay on disk, as they belong with its form or with "
            "other files there."
            for path in self.left_saved
        ]
        return inexact + left_saved


class History:
    def __init__(self, journal: Journal, transactions: Transactions, editors: Editors) -> None:
        self._journal = journal
        self._transactions = transactions
        self._editors = editors

    async def entries(self, visible: Visible, limit: int = 500, about: Visible | None = None) -> list[Entry]:
        """Returns the newest entries whose files are all visible. With `about`, one of the files has to meet it."""

        def wanted(files: Sequence[PurePath]) -> bool:
            return (about is None or any(map(about, files))) and all(map(visible, files))

        return await asyncio.to_thread(self._journal.entries, wanted, limit)

    async def count(self) -> int:
        return await asyncio.to_thread(self._journal.count)

    async def changes(self, entry: Entry) -> list[FileChange]:
        return await asyncio.to_thread(self._journal.changes, entry.id)

    async def entry(self, entry_id: int, visible: Visible) -> Entry:
        def find() -> Entry | None:
            entry = self._journal.entry(entry_id)
            return entry if entry and all(map(visible, entry.files)) else None

        if entry := await asyncio.to_thread(find):
            return entry
        raise DaiError(Code.NOT_FOUND, f"There is no entry {entry_id} here. {_WHERE_TO_LOOK}")

    async def newest_of(self, author: Author, visible: Visible) -> Entry:
        """Returns the caller's own newest change that still stands, so that repeated undos walk back."""
        if entry := await asyncio.to_thread(self._journal.newest_standing, _all_of(visible), author.identity):
            return entry
        caller = "chat" if author.chat else "client"
        raise DaiError(
            Code.NOT_FOUND,
            f"There is nothing to undo: no change of this {caller} stands here, and a refused call makes none. "
            "To take back another's change, or one from an earlier chat, find it with edit_history and pass its "
            "entry_id.",
        )

    async def newest(self) -> Entry:
        """Returns anyone's newest change that still stands."""
        if entry := await asyncio.to_thread(self._journal.newest_standing, any_files, None):
            return entry
        raise DaiError(Code.NOT_FOUND, f"There is nothing to undo. {_WHERE_TO_LOOK}")

    async def newest_of_tool(self, tool: str) -> Entry | None:
        return await asyncio.to_thread(self._journal.newest_of_tool, tool)

    async def problems(self, visible: Visible) -> list[str]:
        """Names the changes that were lately cut off and could be rolled back only in part."""

        def interrupted() -> list[Entry]:
            since = time.time() - _INTERRUPTED_SECONDS
            entries = self._journal.in_state(EntryState.INTERRUPTED)
            return [entry for entry in entries if entry.time > since and all(map(visible, entry.files))]

        return [
            f"Journal entry {entry.id} ({entry.author.tool}) was interrupted, and a file of it was changed before it "
            f"could be rolled back. Compare its files with its diff: edit_history with entry_id {entry.id}."
            for entry in (await asyncio.to_thread(interrupted))[:_INTERRUPTED_NAMED]
        ]

    async def in_the_way(self, entry: Entry, opener: Buffers) -> Modules:
        """What has to leave the designer while the entry is undone."""
        changes = await self.changes(entry)
        return await in_the_way(
            opener, {one.path for one in changes if one.disk and one.disk.before and not one.buffer}
        )

    async def undo(
        self, entry: Entry, author: Author, opener: Buffers, modules: Modules, confirm: Confirm | None = None
    ) -> Undone:
        """Takes an entry back in all its files, or in none.

        `opener` closes `modules` meanwhile, and loads a closed file again if unsaved text has to go back into it.
        `confirm` may still refuse once the undo's turn has come.
        """
        async with self._transactions.exclusive(), AsyncExitStack() as reopening, AsyncExitStack() as on_failure:
            state = (await self.entry(entry.id, lambda path: True)).state
            if state is not EntryState.DONE:
                raise DaiError(Code.UNDO_CONFLICT, f"Entry {entry.id} is {state}, so there is nothing to undo.")
            plan = await plan_undo(self._journal, self._transactions.mover, entry)
            # Closing costs the user the editor's undo steps, so a conflict has to show first.
            closed = {*modules, *modules.values()}
            for change in plan.changes if modules else ():
                await self._reversal(change, as_closed=change.path in closed)
            if confirm:
                await confirm()
            owner = await self._owner_after_undo(entry)
            await reopening.enter_async_context(withdrawn(opener, modules))
            back = [await self._reversal_in_buffer(change, opener, on_failure) for change in plan.changes]
            committed = await self._transactions.commit(author, back, undoes=entry.id, owner=owner)
            on_failure.pop_all()
        inexact = [
            wanted.path
            for wanted, made in zip(back, committed.changes, strict=True)
            if wanted.disk and made.disk and not alike(wanted.disk.after, made.disk.after)
        ]
        return Undone(committed, inexact, plan.left_saved)

    async def _owner_after_undo(self, entry: Entry) -> str:
        """Unsaved text stays with its chat, or returns to the one that wrote it. An undo never takes it over."""
        for file in await self._editors.headless.loaded():
            if file.modified and file.path in entry.files and (owner := self._transactions.unsaved.owner_of(file.path)):
                return owner
        while entry.undoes and (undone := await asyncio.to_thread(self._journal.entry, entry.undoes)):
            entry = undone
        return entry.author.identity

    async def _reversal(self, change: FileChange, as_closed: bool = False) -> FileChange:
        disk, buffer = await self._transactions.mover.state(change, as_closed)
        if with_later_save(change, disk) != change:
            # The user has saved it since the undo was planned.
            raise changed_meanwhile(change.path)
        back = reversal(change, disk, buffer)
        return back if back.disk else evolve(back, beneath=disk)

    async def _reversal_in_buffer(self, change: FileChange, opener: Buffers, on_failure: AsyncExitStack) -> FileChange:
        """Returns the reversal, after loading the file if unsaved text has to go back into it."""
        held = await self._editors.held(change.path)
        if held and held.content.in_ide and change.buffer and not change.buffer.after.encoding.in_ide:
            await self._refuse_if_parked(change.path)
        if change.began_unsaved and held is None:
            await opener.open(change.path, None, activate=False)
            on_failure.push_async_callback(close_quietly, opener, change.path)
        back = await self._reversal(change)
        if change.began_unsaved and back.buffer is None:
            # The user closed it a moment ago, and the unsaved text would have nowhere to go.
            raise changed_meanwhile(change.path)
        return back

    async def _refuse_if_parked(self, path: PurePath) -> None:
        parked = await self._editors.headless.read(path)
        if parked and parked.modified:
            raise DaiError(
                Code.UNDO_CONFLICT,
                f"That edit to {path} is in a headless buffer, which is parked while the IDE has the file open. "
                "file_close with discard: true drops the parked edits.",
            )


def _all_of(visible: Visible) -> FilesFilter:
    return lambda files: all(map(visible, files))
