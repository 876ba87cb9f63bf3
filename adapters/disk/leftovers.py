"""The files that stand beside a file while it is replaced. Their names are fixed, so that they can be found again."""

import hashlib
import os
import sys
from contextlib import suppress
from pathlib import Path


def temporary_for(path: Path) -> Path:
    """Returns where the new content is written."""
    return path.with_name(f".dai-{hashlib.sha256(os.fsencode(path.name)).hexdigest()[:12]}.tmp")


def backup_for(path: Path) -> Path:
    """Returns where Windows moves the old file, just before it moves the new one in."""
    return temporary_for(path).with_suffix(".old")


def restore(path: Path) -> None:
    """Puts the old file back if it was moved aside and no new one came. Else it is not needed any more."""
    backup = backup_for(path)
    if os.path.lexists(path):
        with suppress(OSError):
            backup.unlink()
    elif os.path.lexists(backup):
        backup.rename(path)


def sweep(path: Path) -> None:
    if sys.platform == "win32":
        restore(path)
    with suppress(OSError):
        temporary_for(path).unlink()
