"""One versioned SQLite file, shared between worker threads."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import PurePath
from typing import Literal

import apsw

from domain.errors import Code, DaiError

_KEPT_LOG_BYTES = 4 * 2**20
"""SQLite would keep its write-ahead log at the size of the largest change."""

Migration = Callable[[apsw.Connection], object]
"""Turns one version of a file into the next."""


class Database:
    def __init__(
        self, path: PurePath | None, version: int, schema: str, migrations: Mapping[int, Migration] | None = None
    ) -> None:
        """Opens the file and brings it to `version`. Without a path, the database lives in memory.

        `schema` makes a new file. `migrations[n]` turns version n into version n + 1. All steps share one
        transaction, so a file is either upgraded or left as it was. A newer file is refused and left alone.
        """
        self._path = path
        self._lock = threading.Lock()
        with self._reported():
            self._connection = apsw.Connection(str(path or ":memory:"))
        try:
            with self._reported():
                self._connection.set_busy_timeout(5000)
                found = self._stored_version(version)
                self._configure(is_new=found == 0)
            if found != version:
                self._upgrade(version, schema, migrations or {})
        except BaseException:
            self._connection.close()
            raise

    def _stored_version(self, newest: int) -> int:
        """Returns the file's version, which is 0 for a new file. Refuses one above `newest`."""
        found: int = self._connection.pragma("user_version")
        if found > newest:
            raise DaiError(Code.NEWER_FORMAT, f"{self._path} was written by a newer DAI. Upgrade DAI to use it.")
        return found

    def _configure(self, is_new: bool) -> None:
        if is_new:
            self._connection.pragma("auto_vacuum", "full")
        self._connection.execute("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON").fetchall()
        self._connection.pragma("journal_size_limit", _KEPT_LOG_BYTES)

    def _upgrade(self, version: int, schema: str, migrations: Mapping[int, Migration]) -> None:
        with self.transaction("IMMEDIATE") as connection:
            # Read again under the write lock, as another process may have upgraded the file meanwhile.
            found = self._stored_version(version)
            if found == 0:
                connection.execute(schema)
            else:
                for older in range(found, version):
                    migrations[older](connection)
            connection.pragma("user_version", version)

    @contextmanager
    def transaction(self, mode: Literal["DEFERRED", "IMMEDIATE"] = "DEFERRED") -> Iterator[apsw.Connection]:
        """After a full disk SQLite may have rolled back by itself, and `with connection` would then hide the cause."""
        with self._lock, self._reported():
            self._connection.execute(f"BEGIN {mode}")
            try:
                yield self._connection
                self._connection.execute("COMMIT")
            except BaseException:
                if self._connection.in_transaction:
                    self._connection.execute("ROLLBACK")
                # Hands back the room that the attempt took.
                with suppress(apsw.Error):
                    self._connection.wal_checkpoint(mode=apsw.SQLITE_CHECKPOINT_TRUNCATE)
                raise

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    @contextmanager
    def _reported(self) -> Iterator[None]:
        try:
            yield
        except (apsw.CorruptError, apsw.NotADBError) as error:
            raise DaiError(Code.IO_ERROR, f"{self._path} is damaged ({error}). Move it aside to start anew.") from error
        except apsw.Error as error:
            raise DaiError(Code.IO_ERROR, f"Could not use {self._path}: {error}.") from error
