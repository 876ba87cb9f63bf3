"""What agents did: their latest calls, and the journal with its diffs."""

import asyncio

from attrs import frozen

from application.calls.declaration import NoArguments
from application.control.actions import Panel, action
from application.owner import anywhere
from application.ports.client import Json
from application.tools.arguments import shortened_diff

_ENTRIES = 100
_DIFF_CHARACTERS = 200_000


@frozen
class EntryArguments:
    entry_id: int


@action
async def activity(panel: Panel, arguments: NoArguments) -> Json:
    history = panel.services.history
    entries = await history.entries(anywhere, _ENTRIES)
    return {
        "calls": [call._asdict() for call in reversed(panel.services.accounting.recent)],
        "changes": entries,
        "older_changes": max(0, await history.count() - len(entries)),
    }


@action
async def diff(panel: Panel, arguments: EntryArguments) -> Json:
    history = panel.services.history
    changes = await history.changes(await history.entry(arguments.entry_id, anywhere))
    whole = await asyncio.to_thread(lambda: "".join(change.diff(change.path.name) for change in changes))
    text, is_cut = shortened_diff(whole, _DIFF_CHARACTERS)
    return {"text": text, "truncated": is_cut}


@action
async def undo(panel: Panel, arguments: EntryArguments) -> None:
    await panel.owner.undo(arguments.entry_id, "control page")
