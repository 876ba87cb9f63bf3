"""The journal of changes, bounded in entries and in bytes."""

import json
import time
import zlib
from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import Any

import apsw

from adapters.sqlite.database import Database
from domain.journal import Author, Entry, EntryState, FileChange, Shift
from domain.text.document import Document
from domain.text.encoding import Encoding

VERSION = 2
MAXIMUM_ENTRIES = 500
MAXIMUM_BYTES = 256 * 2**20
_SCHEMA = """
CREATE TABLE IF NOT EXISTS entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time REAL NOT NULL, tool TEXT NOT NULL, client TEXT NOT NULL, chat TEXT, state TEXT NOT NULL,
    files TEXT NOT NULL, wrote_disk INTEGER NOT NULL, undoes INTEGER, size INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE IF NOT EXISTS contents (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    file INTEGER NOT NULL, place TEXT NOT NULL, side TEXT NOT NULL,
    code_page INTEGER, bom BLOB, in_ide INTEGER, data BLOB,
    PRIMARY KEY (entry, file, place, side)
);
CREATE TABLE IF NOT EXISTS folders (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    file INTEGER NOT NULL, count INTEGER NOT NULL,
    PRIMARY KEY (entry, file)
)"""
_COLUMNS = "time, tool, client, chat, state, files, wrote_disk, undoes"
_PRUNE = """
DELETE FROM entries WHERE state != 'pending' AND id IN (
    SELECT id FROM (SELECT id, row_number() OVER newest AS place, sum(size) OVER newest AS total
                    FROM entries WINDOW newest AS (ORDER BY id DESC))
    WHERE place > 1 AND (place > ? OR total > ?))"""


class SqliteJournal:
    def __init__(self, path: PurePath | None, entries: int = MAXIMUM_ENTRIES, size: int = MAXIMUM_BYTES) -> None:
        self._database = Database(path, VERSION, _SCHEMA, {1: lambda sql: sql.execute(_SCHEMA)})
        self._bounds = (entries, size)

    def close(self) -> None:
        self._database.close()

    def begin(self, author: Author, changes: Sequence[FileChange], undoes: int | None) -> int:
        files = json.dumps([str(change.path) for change in changes])
        who = (author.tool, author.client, author.chat)
        row = (time.time(), *who, EntryState.PENDING.value, files, any(c.disk for c in changes), undoes)
        with self._database.transaction() as sql:
            sql.execute(f"INSERT INTO entries ({_COLUMNS}) VALUES (?,?,?,?,?,?,?,?)", row)
            entry_id = sql.last_insert_rowid()
            _store(sql, entry_id, changes)
            folders = [(entry_id, file, c.own_folders) for file, c in enumerate(changes) if c.own_folders]
            sql.executemany("INSERT INTO folders VALUES (?,?,?)", folders)
        return entry_id

    def finish(self, entry_id: int, state: EntryState, changes: Sequence[FileChange] | None = None) -> None:
        with self._database.transaction() as sql:
            if changes is not None:
                _store(sql, entry_id, changes)
            # Undoing an undo makes the entry that it undid stand again, and so on down the chain.
            link: Any = entry_id
            while link is not None:
                undone = sql.execute("UPDATE entries SET state=? WHERE id=? RETURNING undoes", (state.value, link)).get
                link = None if state is EntryState.INTERRUPTED else undone
                state = EntryState.UNDONE if state is EntryState.DONE else EntryState.DONE
            sql.execute(_PRUNE, self._bounds)

    def forget(self, entry_id: int) -> None:
        with self._database.transaction() as sql:
            sql.execute("DELETE FROM entries WHERE id=?", (entry_id,))

    def entries(self, state: EntryState | None = None) -> list[Entry]:
        query = f"SELECT id, {_COLUMNS} FROM entries WHERE state = ifnull(?, state) ORDER BY id DESC"
        with self._database.transaction() as sql:
            rows: list[Any] = sql.execute(query, (state and state.value,)).fetchall()
        return [
            Entry(
                number,
                when,
                Author(*author),
                EntryState(found),
                tuple(map(Path, json.loads(files))),
                bool(disk),
                undoes,
            )
            for number, when, *author, found, files, disk, undoes in rows
        ]

    def changes(self, entry_id: int) -> list[FileChange]:
        query = "SELECT file, place, side, code_page, bom, in_ide, data FROM contents WHERE entry=?"
        with self._database.transaction() as sql:
            files = json.loads(sql.execute("SELECT files FROM entries WHERE id=?", (entry_id,)).get or "[]")
            rows: list[Any] = sql.execute(query, (entry_id,)).fetchall()
            counts: list[Any] = sql.execute("SELECT file, count FROM folders WHERE entry=?", (entry_id,)).fetchall()
        folders = dict(counts)
        sides: dict[tuple[int, str, str], Any] = {
            (file, place, side): None
            if data is None
            else Document(zlib.decompress(data), Encoding(page, bom, bool(ide)))
            for file, place, side, page, bom, ide, data in rows
        }

        def shift(file: int, place: str) -> Shift[Any] | None:
            known = (file, place, "before") in sides
            return Shift(sides[file, place, "before"], sides[file, place, "after"]) if known else None

        return [
            FileChange(Path(path), shift(file, "disk"), shift(file, "buffer"), folders.get(file, 0))
            for file, path in enumerate(files)
        ]


def _store(sql: apsw.Connection, entry_id: int, changes: Sequence[FileChange]) -> None:
    rows = [
        (entry_id, file, place, side, *_columns(document))
        for file, change in enumerate(changes)
        for place, shift in (("disk", change.disk), ("buffer", change.buffer))
        if shift
        for side, document in (("before", shift.before), ("after", shift.after))
    ]
    sql.executemany("INSERT OR REPLACE INTO contents VALUES (?,?,?,?,?,?,?,?)", rows)
    sql.execute("UPDATE entries SET size=? WHERE id=?", (sum(len(row[-1] or b"") for row in rows), entry_id))


def _columns(document: Document | None) -> tuple[int | None, bytes | None, bool | None, bytes | None]:
    if document is None:
        return None, None, None, None
    encoding = document.encoding
    return encoding.code_page, encoding.bom, encoding.in_ide, zlib.compress(document.data, 1)
