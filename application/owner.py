"""What the owner does past any permission, from the command line."""

from pathlib import PurePath

from application.editing.editors import Editors
from application.editing.history import History
from application.editing.transactions import Transactions
from application.permissions.gate import PermissionGate
from application.ports.ide import IdeIdentity
from domain.journal import Author, Entry


class Owner:
    def __init__(self, history: History, editors: Editors, gate: PermissionGate, transactions: Transactions) -> None:
        self._history = history
        self._editors = editors
        self._gate = gate
        self._transactions = transactions

    async def undo(self, entry_id: int | None, through: str = "dai undo") -> Entry:
        await self._transactions.settle()
        entry = await (self._history.newest() if entry_id is None else self._history.entry(entry_id, anywhere))
        opener = await self._editors.active() or self._editors.headless
        await self._history.undo(entry, Author(through, "owner"), opener, await self._history.in_the_way(entry, opener))
        return entry

    def reset_sessions(self) -> None:
        self._gate.reset_sessions()

    async def permissions_changed(self) -> None:
        await self._gate.withdraw_settled()

    async def ides(self) -> list[IdeIdentity]:
        """The active one first."""
        return [ide.identity for ide in await self._editors.link.ides() if ide.identity.name]

    async def use_ide(self, process_id: int) -> None:
        async with self._transactions.exclusive():
            await self._editors.link.activate(process_id)


def anywhere(path: PurePath) -> bool:
    return True
