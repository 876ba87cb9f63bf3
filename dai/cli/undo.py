"""`dai undo`."""

import asyncio
from datetime import datetime
from typing import Annotated

from cyclopts import Parameter, validators

from adapters.home.folder import Home
from application.ports.settings import RunOptions
from dai import server
from dai.client import ask_as_owner
from dai.container import Container, IdeChoice, assemble
from dai.finding import running_server


def undo(
    entry: Annotated[int | None, Parameter(validator=validators.Number(gte=1))] = None,
    /,
    *,
    listing: Annotated[bool, Parameter(name="--list")] = False,
    count: Annotated[int, Parameter(validator=validators.Number(gte=1, lte=1_000_000))] = 30,
) -> None:
    """Take back a change that DAI made, unless its files changed afterwards.

    Parameters
    ----------
    entry
        The journal entry. Default: the newest change that still stands.
    listing
        Show the newest entries instead.
    count
        How many entries --list shows.
    """
    home = Home.of_user()
    home.create()
    container = assemble(home, RunOptions(), IdeChoice.AUTO)
    if listing:
        _list(container, count)
        return
    if endpoint := running_server(home):
        answer = ask_as_owner(endpoint, f"undo?entry={entry or ''}")
        number, files = answer["entry_id"], answer["files"]
    else:
        number, files = asyncio.run(_undo_here(container, entry))
    print(f"Undid entry {number}:", *files, sep="\n  ")


async def _undo_here(container: Container, entry_id: int | None) -> tuple[int, list[str]]:
    async with server.application(container):
        entry = await container.owner().undo(entry_id)
    return entry.id, [str(file) for file in entry.files]


def _list(container: Container, count: int) -> None:
    entries = container.journal().entries(limit=count)
    older = container.journal().count() - len(entries)
    container.shutdown_resources()
    for entry in entries:
        when = datetime.fromtimestamp(entry.time).strftime("%Y-%m-%d %H:%M")
        what = f"undo of {entry.undoes}" if entry.undoes else entry.author.tool
        print(f"{entry.id:>5}  {when}  {entry.state:<7} {what:<12} {', '.join(map(str, entry.files))}")
    if older > 0:
        print(f"Older entries: {older}. A higher --count shows them.")
    if not entries:
        print("The journal is empty.")
