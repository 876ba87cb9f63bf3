"""What callers leave unfinished, so that it survives a crash: headless buffers, and texts read only in part."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePath
from typing import Any

from attrs import astuple

from adapters.sqlite.database import Database
from domain.buffers import Buffer, UnsavedChange
from domain.errors import DaiError
from domain.seen import REMEMBERED_VERSIONS, Reading

_log = logging.getLogger(__name__)

VERSION = 3
_UNSAVED_CHANGES = """
CREATE TABLE unsaved_changes (
    path TEXT NOT NULL, in_ide INTEGER NOT NULL, owner TEXT NOT NULL, "group" TEXT NOT NULL,
    text_digest TEXT, disk_digest TEXT,
    PRIMARY KEY (path, in_ide)
)"""
_PARTIAL_READS = """
CREATE TABLE partial_reads (
    caller TEXT NOT NULL, path TEXT NOT NULL, sha256 TEXT NOT NULL, PRIMARY KEY (caller, path, sha256)
)"""
_BUFFERS = "CREATE TABLE buffers (path TEXT PRIMARY KEY, data BLOB NOT NULL, base BLOB)"
_SCHEMA = f"{_BUFFERS}; {_UNSAVED_CHANGES}; {_PARTIAL_READS}"
# Version 1 did not record whose its buffers were, so they open as nobody's.
_MIGRATIONS = {1: lambda sql: sql.execute(_UNSAVED_CHANGES), 2: lambda sql: sql.execute(_PARTIAL_READS)}


class SqliteBuffers:
    def __init__(self, path: PurePath | None) -> None:
        self._database = Database(path, VERSION, _SCHEMA, _MIGRATIONS)
        self._background = ThreadPoolExecutor(1, "partial-reads")

    def close(self) -> None:
        self._background.shutdown()
        self._database.close()

    def load(self) -> list[Buffer]:
        with self._database.transaction() as sql:
            rows: list[Any] = sql.execute("SELECT path, data, base FROM buffers ORDER BY rowid").fetchall()
        return [Buffer(Path(path), data, base) for path, data, base in rows]

    def put(self, buffers: Sequence[Buffer]) -> None:
        rows = [(str(buffer.path), buffer.data, buffer.base) for buffer in buffers]
        with self._database.transaction() as sql:
            sql.executemany("INSERT OR REPLACE INTO buffers VALUES (?,?,?)", rows)

    def remove(self, path: PurePath) -> None:
        with self._database.transaction() as sql:
            sql.execute("DELETE FROM buffers WHERE path=?", (str(path),))

    def unsaved_changes(self) -> list[UnsavedChange]:
        with self._database.transaction() as sql:
            rows: list[Any] = sql.execute("SELECT * FROM unsaved_changes").fetchall()
        return [UnsavedChange(Path(path), bool(in_ide), *rest) for path, in_ide, *rest in rows]

    def update_unsaved_changes(self, records: Sequence[UnsavedChange], dropped: Sequence[UnsavedChange]) -> None:
        rows = [(str(record.path), *astuple(record)[1:]) for record in records]
        keys = [(str(record.path), record.in_ide) for record in dropped]
        with self._database.transaction() as sql:
            sql.executemany("INSERT OR REPLACE INTO unsaved_changes VALUES (?,?,?,?,?,?)", rows)
            sql.executemany("DELETE FROM unsaved_changes WHERE path=? AND in_ide=?", keys)

    def partial_reads(self) -> list[Reading]:
        with self._database.transaction() as sql:
            rows: list[Any] = sql.execute("SELECT * FROM partial_reads ORDER BY rowid").fetchall()
        return [Reading(caller, Path(path), sha256) for caller, path, sha256 in rows]

    def note_reading(self, reading: Reading, is_whole: bool) -> None:
        self._background.submit(self._store_reading, reading, is_whole)

    def _store_reading(self, reading: Reading, is_whole: bool) -> None:
        row = (reading.caller, str(reading.path), reading.sha256)
        try:
            with self._database.transaction("IMMEDIATE") as sql:
                if is_whole:
                    sql.execute("DELETE FROM partial_reads WHERE caller=? AND path=? AND sha256=?", row)
                    return
                sql.execute("INSERT OR REPLACE INTO partial_reads VALUES (?,?,?)", row)
                sql.execute("DELETE FROM partial_reads WHERE rowid <= last_insert_rowid() - ?", (REMEMBERED_VERSIONS,))
        except DaiError as error:
            _log.warning("Could not store that a file was read in part: %s", error)
