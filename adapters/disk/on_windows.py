"""Keeping a replaced file's owner, access list, encryption, compression, creation time and alternate streams."""

import ctypes
import os
import stat
import sys
from ctypes import wintypes
from pathlib import Path
from typing import BinaryIO

from adapters.disk.leftovers import backup_for, restore

assert sys.platform == "win32"

_OWNER, _GROUP, _ACCESS_LIST = 0x1, 0x2, 0x4
_KEPT_ATTRIBUTES = stat.FILE_ATTRIBUTE_HIDDEN | stat.FILE_ATTRIBUTE_SYSTEM | stat.FILE_ATTRIBUTE_NOT_CONTENT_INDEXED
_IGNORE_ACL_ERRORS = 0x4
"""For a user who may change a file but not its access list. `create_like` has copied that list already."""
_NOT_OFFERED = (1, 50, 87)
"""ERROR_INVALID_FUNCTION, _NOT_SUPPORTED and _INVALID_PARAMETER, from drives that Windows does not run itself."""
_HELD = (1175, 1176, 1177)
"""ERROR_UNABLE_TO_REMOVE_REPLACED, _MOVE_REPLACEMENT and _MOVE_REPLACEMENT_2. After the last, the file is missing."""

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_security = ctypes.WinDLL("advapi32", use_last_error=True)


def create_like(temporary: Path, original: Path) -> BinaryIO:
    """Opens a new, empty file in which the text will be as well protected as in the original."""
    attributes = original.stat().st_file_attributes
    temporary.touch(exist_ok=False)
    if attributes & stat.FILE_ATTRIBUTE_ENCRYPTED and not _security.EncryptFileW(str(temporary)):
        raise ctypes.WinError(ctypes.get_last_error())
    file = temporary.open("r+b")
    for part in (_ACCESS_LIST, _GROUP, _OWNER):
        _copy_security(original, temporary, part)
    _kernel.SetFileAttributesW(str(temporary), attributes & _KEPT_ATTRIBUTES | stat.FILE_ATTRIBUTE_ARCHIVE)
    return file


def put_in_place(temporary: Path, path: Path) -> None:
    """Replaces the file with ReplaceFileW. After any failure the old file is in its place."""
    # Without a backup's name, a failure halfway would delete the old file.
    error = _replace_file(path, temporary, backup_for(path))
    restore(path)
    if error in _NOT_OFFERED:
        os.replace(temporary, path)
    elif error in _HELD:
        raise PermissionError(None, ctypes.FormatError(error))
    elif error:
        raise ctypes.WinError(error)


def flush_folder(folder: Path) -> None:
    """NTFS journals a rename by itself."""


def _replace_file(path: Path, replacement: Path, backup: Path) -> int:
    """Returns the number of the error, or 0."""
    if _kernel.ReplaceFileW(str(path), str(replacement), str(backup), _IGNORE_ACL_ERRORS, None, None):
        return 0
    return ctypes.get_last_error()


def _copy_security(source: Path, target: Path, part: int) -> None:
    """FAT drives and some shares have nothing to keep, and only a privileged user can give a file away."""
    size = wintypes.DWORD()
    _security.GetFileSecurityW(str(source), part, None, 0, ctypes.byref(size))
    descriptor = ctypes.create_string_buffer(size.value)
    if _security.GetFileSecurityW(str(source), part, descriptor, size, ctypes.byref(size)):
        _security.SetFileSecurityW(str(target), part, descriptor)
