"""Where databases are kept: in files, or in memory for a server that writes nothing."""

import os
import stat
import threading
import time
from collections.abc import Hashable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Protocol
from uuid import uuid4

import apsw

from adapters.index.schema import connect, damaged
from domain.dai_folder import FOLDER, IGNORE_ALL, ignore_file_for
from domain.errors import Code, DaiError

_SUFFIXES = ("", "-wal", "-shm", "-journal")
_NAME_SURROGATE = 0x20000000
"""Marks the reparse points that stand for another path, junctions among them."""
_DELETE_TRIES = 30


class Places(Protocol):
    def version(self, database: PurePath) -> Hashable | None:
        """None if there is no such database. It differs after a change."""

    def open(self, database: PurePath, writing: bool) -> apsw.Connection: ...

    def portable(self, database: PurePath) -> str | bytes:
        """What another process needs to read it."""

    def delete(self, database: PurePath) -> bool: ...


class Files:
    """A link is never followed, whether it stands for `.dai` or for a file in it."""

    def version(self, database: PurePath) -> Hashable | None:
        if not _has_folder(database):
            return None
        statuses = [_status(f"{database}{suffix}") for suffix in _SUFFIXES]
        if any(status and (_is_link(status) or not stat.S_ISREG(status.st_mode)) for status in statuses):
            raise damaged("it is a link, or no plain file")
        return statuses[0] and tuple(one and (one.st_mtime_ns, one.st_size, one.st_ino) for one in statuses)

    def open(self, database: PurePath, writing: bool) -> apsw.Connection:
        if not writing:
            return connect(str(database), apsw.SQLITE_OPEN_READONLY)
        with _reported("create", database):
            folder = Path(database.parent)
            folder.mkdir(exist_ok=True)
            if ignore_file := ignore_file_for(folder):
                with suppress(FileExistsError), open(ignore_file, "xb") as ignored:
                    ignored.write(IGNORE_ALL)
        return connect(str(database), apsw.SQLITE_OPEN_READWRITE | apsw.SQLITE_OPEN_CREATE)

    def portable(self, database: PurePath) -> str:
        return str(database)

    def delete(self, database: PurePath) -> bool:
        if not _has_folder(database):
            return False
        with _reported("delete", database):
            removed = [_remove(f"{database}{suffix}") for suffix in _SUFFIXES]
        return removed[0]


class Memory:
    def __init__(self) -> None:
        self._keepers: dict[PurePath, tuple[str, apsw.Connection]] = {}
        """A database lives for as long as a connection to it does."""
        self._lock = threading.Lock()

    def version(self, database: PurePath) -> Hashable | None:
        return object() if database in self._keepers else None

    def open(self, database: PurePath, writing: bool) -> apsw.Connection:
        flags = apsw.SQLITE_OPEN_READWRITE | apsw.SQLITE_OPEN_CREATE
        with self._lock:
            if writing and database not in self._keepers:
                name = f"/{uuid4().hex}"
                self._keepers[database] = name, connect(name, flags, "memdb")
            return connect(self._keepers[database][0] if database in self._keepers else ":memory:", flags, "memdb")

    def portable(self, database: PurePath) -> bytes:
        with closing(self.open(database, writing=False)) as source, closing(apsw.Connection(":memory:")) as copy:
            with copy.backup("main", source, "main") as backup:
                backup.step()
            return copy.serialize("main")

    def delete(self, database: PurePath) -> bool:
        with self._lock:
            kept = self._keepers.pop(database, None)
        if kept:
            kept[1].close()
        return kept is not None


def _has_folder(database: PurePath) -> bool:
    status = _status(str(database.parent))
    if status and database.parent.name == FOLDER and (_is_link(status) or not stat.S_ISDIR(status.st_mode)):
        raise DaiError(Code.READ_ONLY, f"{database.parent} is a link or a file, where a folder belongs. Remove it.")
    return status is not None


def _status(path: str) -> os.stat_result | None:
    try:
        return os.lstat(path)
    except OSError:
        return None


def _is_link(status: os.stat_result) -> bool:
    return stat.S_ISLNK(status.st_mode) or bool(getattr(status, "st_reparse_tag", 0) & _NAME_SURROGATE)


def _remove(path: str) -> bool:
    """Windows keeps a file that a search has open, for the moment that this lasts."""
    for _ in range(_DELETE_TRIES if os.name == "nt" else 0):
        try:
            return _unlink(path)
        except PermissionError:
            time.sleep(0.1)
    return _unlink(path)


def _unlink(path: str) -> bool:
    try:
        os.unlink(path)
    except FileNotFoundError:
        return False
    return True


@contextmanager
def _reported(verb: str, path: PurePath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DaiError(Code.IO_ERROR, f"Could not {verb} {path}: {error.strerror or error}.") from error
