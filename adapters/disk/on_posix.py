"""Keeping a replaced file's owner, group, mode and extended attributes, which include its access list."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

assert sys.platform != "win32"


def create_like(temporary: Path, original: Path) -> BinaryIO:
    """Opens a new, empty file that is as much like the original as this user and this file system allow."""
    status = original.stat()
    file = temporary.open("xb")
    # A user may be able to keep the group but not the owner.
    for owner in (-1, status.st_uid):
        with suppress(OSError):
            os.chown(temporary, owner, status.st_gid)
    with suppress(OSError):
        # The folder may have passed on an access list that the original lacks.
        for name in _attributes(temporary).keys() - _attributes(original).keys():
            os.removexattr(temporary, name)
    with suppress(OSError):
        shutil.copystat(original, temporary)
        os.utime(temporary)
    return file


def put_in_place(temporary: Path, path: Path) -> None:
    """Renames the new file over the old. If that would change the owner or the like, it fills the old file instead."""
    if _properties(temporary) == _properties(path):
        os.replace(temporary, path)
    else:
        _overwrite(path, temporary.read_bytes())


def flush_folder(folder: Path) -> None:
    """The file is in place by now, so a file system that cannot do this is no failure."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _overwrite(path: Path, data: bytes) -> None:
    old = path.read_bytes()
    try:
        _fill(path, data)
    except OSError:
        # The old content still has its room, as the file is cut to length only at the end.
        _fill(path, old)
        raise


def _fill(path: Path, data: bytes) -> None:
    with path.open("r+b") as file:
        file.write(data)
        file.truncate()
        os.fsync(file.fileno())


def _properties(path: Path) -> tuple[int, int, dict[str, bytes]]:
    status = path.stat()
    return status.st_uid, status.st_gid, _attributes(path)


def _attributes(path: Path) -> dict[str, bytes]:
    if sys.platform == "linux":
        with suppress(OSError):
            return {name: os.getxattr(path, name) for name in os.listxattr(path)}
    return {}
