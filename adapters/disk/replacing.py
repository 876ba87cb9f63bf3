"""Replacing a file so that a kill or a power cut leaves it wholly old or wholly new, with all but its content kept."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

from adapters.disk.leftovers import sweep, temporary_for

if sys.platform == "win32":
    from adapters.disk.on_windows import create_like, flush_folder, put_in_place
else:
    from adapters.disk.on_posix import create_like, flush_folder, put_in_place

_RETRY_PAUSES = (0.02, 0.1, 0.4) if sys.platform == "win32" else ()
"""Virus scanners and indexers hold a file for a moment after each write."""


def replace(path: Path, data: bytes, check: Callable[[], None]) -> None:
    """`check` runs before anything is made, and again at the last moment."""
    sweep(path)
    _patiently(check)
    temporary = temporary_for(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    exists = path.exists()
    try:
        with create_like(temporary, path) if exists else temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        move = put_in_place if exists else os.replace
        _patiently(check, lambda: move(temporary, path))
    finally:
        temporary.unlink(missing_ok=True)
    flush_folder(path.parent)


def remove(path: Path, check: Callable[[], None]) -> None:
    sweep(path)
    _patiently(check, lambda: path.unlink(missing_ok=True))
    flush_folder(path.parent)


def _patiently(*steps: Callable[[], None]) -> None:
    for pause in (*_RETRY_PAUSES, None):
        try:
            for step in steps:
                step()
        except PermissionError:
            if pause is None:
                raise
            time.sleep(pause)
        else:
            return
