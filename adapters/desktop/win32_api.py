"""The Windows calls that `win32` needs. psutil holds no handle, and rounds creation times."""

import ctypes
import sys
from ctypes import wintypes

assert sys.platform == "win32"

kernel = ctypes.WinDLL("kernel32", use_last_error=True)
user = ctypes.WinDLL("user32", use_last_error=True)
security = ctypes.WinDLL("advapi32", use_last_error=True)
userenv = ctypes.WinDLL("userenv", use_last_error=True)
version = ctypes.WinDLL("version", use_last_error=True)
kernel.OpenProcess.restype = kernel.CreateToolhelp32Snapshot.restype = wintypes.HANDLE
WindowVisitor = ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)

TERMINATE, QUERY_LIMITED, SYNCHRONIZE = 0x1, 0x1000, 0x100000
SNAP_PROCESSES = 0x2
WM_CLOSE = 0x10
ERROR_INVALID_PARAMETER, ERROR_NO_MORE_FILES, ERROR_INVALID_WINDOW_HANDLE = 87, 18, 1400
OWN_PROCESS = wintypes.HANDLE(-1)
TOKEN_QUERY_AND_DUPLICATE = 0x8 | 0x2
LONGEST_TEXT = 32766
"""Windows counts the bytes of such a buffer in 16 bits."""


class ProcessEntry(ctypes.Structure):
    _fields_ = (
        ("size", wintypes.DWORD),
        ("usage", wintypes.DWORD),
        ("process_id", wintypes.DWORD),
        ("heap", ctypes.c_size_t),
        ("module", wintypes.DWORD),
        ("threads", wintypes.DWORD),
        ("parent", wintypes.DWORD),
        ("priority", wintypes.LONG),
        ("flags", wintypes.DWORD),
        ("name", wintypes.WCHAR * wintypes.MAX_PATH),
    )


def last_error() -> OSError:
    return ctypes.WinError(ctypes.get_last_error())


def checked(result: int | None) -> int:
    if not result:
        raise last_error()
    return result
