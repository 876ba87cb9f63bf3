"""Headless buffers on disk, so that unsaved text survives a crash."""

from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import Any

from attrs import astuple

from adapters.sqlite.database import Database
from domain.buffers import Buffer, UnsavedChange

VERSION = 2
_UNSAVED_CHANGES = """
CREATE TABLE unsaved_changes (
    path TEXT NOT NULL, in_ide INTEGER NOT NULL, owner TEXT NOT NULL, "group" TEXT NOT NULL,
    text_digest TEXT, disk_digest TEXT,
    PRIMARY KEY (path, in_ide)
)"""
_SCHEMA = f"CREATE TABLE buffers (path TEXT PRIMARY KEY, data BLOB NOT NULL, base BLOB); {_UNSAVED_CHANGES}"
# Version 1 did not record whose its buffers were, so they open as nobody's.
_MIGRATIONS = {1: lambda sql: sql.execute(_UNSAVED_CHANGES)}


class SqliteBuffers:
    def __init__(self, path: PurePath | None) -> None:
        self._database = Database(path, VERSION, _SCHEMA, _MIGRATIONS)

    def close(self) -> None:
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
