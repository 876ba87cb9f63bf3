"""One change to two closed files, a new file in a new folder, a saved buffer and an unsaved one.

Run as a program, it dies without warning halfway through, with a temporary file written.
"""

import asyncio
import os
import shutil
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path
from types import SimpleNamespace

from adapters.disk.local import LocalDisk
from adapters.headless.buffers import HeadlessBuffers, stored_buffers
from adapters.headless.link import NoIde
from adapters.sqlite.buffers import SqliteBuffers
from adapters.sqlite.journal import SqliteJournal
from application.editing.editors import Editors
from application.editing.transactions import Transactions
from application.editing.unsaved import UnsavedChanges
from domain.journal import Author, FileChange, Shift
from domain.text.document import Document
from domain.text.encoding import UTF8

OLD, NEW = Document(b"old", UTF8), Document(b"new", UTF8)
ALL_OLD = {"a": b"old", "b": b"old", "saved": b"old", "unsaved": b"old"}, [b"old", b"old"]
ALL_NEW = (
    {"a": b"new", "b": b"new", "sub": None, "sub/created": b"new", "saved": b"new", "unsaved": b"old"},
    [b"new", b"new"],
)
BUFFERED = ("saved", "unsaved")
AUTHOR = Author("test", "test")


def run(work):
    """Under Wine a worker thread's wake-up call to the event loop can get lost, so this loop keeps looking."""

    async def looking():
        task = asyncio.ensure_future(work)
        while not task.done():
            await asyncio.wait([task], timeout=0.1)
        return task.result()

    # Not `asyncio.run`, which ends by waiting for such a call.
    with closing(asyncio.new_event_loop()) as loop:
        return loop.run_until_complete(looking())


@asynccontextmanager
async def running(folder, step=lambda port, done: None):
    """The editing parts of a server with its home in `folder`. `step` is called around each durable write."""
    with (
        closing(SqliteJournal(folder / "journal.sqlite")) as journal,
        closing(SqliteBuffers(folder / "buffers.sqlite")) as store,
    ):
        disk = LocalDisk()
        _intercept(disk, "replace", "project", step)
        for target, name in ((store, "put"), (journal, "begin"), (journal, "finish"), (journal, "forget")):
            _intercept(target, name, "home", step)
        buffers = HeadlessBuffers(disk, store, stored_buffers(store), lambda event: None)
        transactions = Transactions(Editors(NoIde(), buffers), disk, journal, UnsavedChanges(store, disk))
        await transactions.settle()
        yield SimpleNamespace(files=folder / "files", journal=journal, buffers=buffers, transactions=transactions)


async def prepare(folder):
    async with running(folder) as dai:
        dai.files.mkdir()
        for name, data in ALL_OLD[0].items():
            (dai.files / name).write_bytes(data)
        for name in BUFFERED:
            await dai.buffers.open(dai.files / name, None, False)


async def commit(dai):
    shift = Shift(OLD, NEW)
    changes = [
        FileChange(dai.files / "a", disk=shift),
        FileChange(dai.files / "saved", disk=shift, buffer=shift),
        FileChange(dai.files / "sub" / "created", disk=Shift(None, NEW)),
        FileChange(dai.files / "unsaved", buffer=shift),
        FileChange(dai.files / "b", disk=shift),
    ]
    async with dai.transactions.exclusive():
        await dai.transactions.commit(AUTHOR, changes)


async def state(dai):
    """Every file and folder with the buffers, and the states of the journal's entries."""
    found = {path.relative_to(dai.files).as_posix(): path for path in dai.files.rglob("*")}
    files = {name: None if path.is_dir() else path.read_bytes() for name, path in found.items()}
    buffers = [(await dai.buffers.read(dai.files / name)).data for name in BUFFERED]
    return (files, buffers), [entry.state for entry in dai.journal.entries()]


async def state_after_start(folder):
    async with running(folder) as dai:
        return await state(dai)


async def kills(folder, work=None):
    """Copies of what a kill would leave after each durable write, of the start and then of `work`."""
    copies = []

    def copy(port, done):
        if done:
            copies.append(folder.with_name(f"kill-{len(os.listdir(folder.parent))}"))
            # SQLite builds its shared memory anew from the log.
            shutil.copytree(folder, copies[-1], ignore=shutil.ignore_patterns("*-shm"))

    async with running(folder, copy) as dai:
        if work:
            await work(dai)
    return copies


def restore(folder, copy):
    shutil.rmtree(folder)
    shutil.copytree(copy, folder)


def _intercept(target, name, port, step):
    original = getattr(target, name)

    def intercepted(*arguments):
        step(port, False)
        result = original(*arguments)
        step(port, True)
        return result

    setattr(target, name, intercepted)


async def _die_halfway(folder):
    rename = os.replace
    os.replace = lambda source, target: os._exit(9) if target.name == "created" else rename(source, target)
    async with running(folder) as dai:
        await commit(dai)


if __name__ == "__main__":
    run(_die_halfway(Path(sys.argv[1])))
