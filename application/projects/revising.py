"""What the project tools report about a change of a project's files."""

import asyncio
from collections.abc import Mapping
from pathlib import PurePath

from attrs import frozen

from application.calls.call import Call
from application.editing.revisions import Revise
from application.editing.writing import Change, write


@frozen
class Revised:
    saved: bool
    entry_id: int | None = None
    files: tuple[PurePath, ...] = ()
    diff: str = ""
    note: str | None = None


async def revise(call: Call, revisions: Mapping[PurePath, Revise], save: bool | None = None) -> Revised:
    scope = await call.scope()
    written = await write(call, Change(revisions, save))
    diff = await asyncio.to_thread(lambda: "".join(c.diff(scope.short_name(c.path)) for c in written.changes))
    return Revised(not written.unsaved, written.entry_id, tuple(change.path for change in written.changes), diff)
