"""The `Disk` port on the machine's own file system."""

import os
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath

from adapters.disk import leftovers, replacing, resolving, stamps
from adapters.disk.listings import Listings
from application.ports.disk import FileInfo, Listing, Resolved, Stamp
from domain.buffers import changed_meanwhile, marked_read_only
from domain.errors import Code, DaiError


class LocalDisk:
    def __init__(self) -> None:
        self._listings = Listings()

    def resolve(self, path: PurePath, any_case: bool = False) -> Resolved:
        with _reported("resolve", path):
            return resolving.resolve(path, any_case)

    def info(self, path: PurePath) -> FileInfo | None:
        try:
            status = os.stat(path)
        except OSError:
            return None
        is_folder = stat.S_ISDIR(status.st_mode)
        # The flag counts even for root, whom the system would let through.
        read_only = not is_folder and not (status.st_mode & 0o222 and os.access(path, os.W_OK))
        stamp = (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)
        return FileInfo(is_folder, status.st_size, read_only, stamp, status.st_mtime_ns)

    def stamps(self, folder: PurePath, names: Sequence[str]) -> list[Stamp | None]:
        return stamps.of_files(folder, names)

    def read(self, path: PurePath, limit: int) -> bytes | None:
        with _reported("read", path):
            return _read(path, limit)

    def listing(self, folder: PurePath) -> Listing:
        try:
            return self._listings.of(folder)
        except OSError as error:
            raise _failure("list", folder, error) from error

    def replace(self, path: PurePath, expected: bytes | None, data: bytes | None) -> None:
        def check() -> None:
            info = self.info(path)
            if info and info.read_only:
                raise marked_read_only(path)
            size = len(expected or b"")
            if (info and info.size != size) or _read(path, size) != expected:
                raise changed_meanwhile(path)

        with _reported("write", path):
            if data is None:
                replacing.remove(Path(path), check)
            else:
                replacing.replace(Path(path), data, check)

    def sweep(self, path: PurePath) -> None:
        with _reported("restore", path):
            leftovers.sweep(Path(path))

    def remove_empty(self, folders: Sequence[PurePath]) -> None:
        for folder in folders:
            with suppress(OSError):
                # Windows would remove a junction, whatever lies behind it.
                if not resolving.is_link(os.lstat(folder)):
                    os.rmdir(folder)


def _read(path: PurePath, limit: int) -> bytes | None:
    with suppress(FileNotFoundError, NotADirectoryError):
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            what = "a folder" if stat.S_ISDIR(status.st_mode) else "a pipe or device"
            raise DaiError(Code.INVALID_ARGUMENT, f"{path} is {what}, not a file.")
        if status.st_size > limit:
            raise DaiError(Code.TOO_LARGE, f"{path} is larger than {limit / 2**20:g} MiB.")
        with open(path, "rb") as file:
            return file.read()
    return None


@contextmanager
def _reported(verb: str, path: PurePath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _failure(verb, path, error) from error


def _failure(verb: str, path: PurePath, error: OSError) -> DaiError:
    # Windows says no more than "access denied" of a file that is merely open.
    in_use = sys.platform == "win32" and isinstance(error, PermissionError)
    hint = " If another program has it open, close it there and try again." if in_use else ""
    return DaiError(Code.IO_ERROR, f"Could not {verb} {path}: {error.strerror or error}.{hint}")
