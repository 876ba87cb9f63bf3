"""Processes and their windows on Windows."""

import ctypes
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from ctypes import byref, wintypes
from pathlib import Path, PurePath
from weakref import finalize

import psutil

from adapters.desktop import win32_api as api
from application.ports.desktop import Identity, SeenProcess
from domain.errors import Code, DaiError
from domain.ide_programs import TopWindow

assert sys.platform == "win32"


class Held:
    """While a handle is open, Windows gives the process's id to no other."""

    def __init__(self, process_id: int) -> None:
        self._handle = self._opened(process_id, api.QUERY_LIMITED | api.SYNCHRONIZE)
        times = [ctypes.c_uint64() for _ in range(4)]
        api.checked(api.kernel.GetProcessTimes(self._handle, *map(byref, times)))
        self.identity = Identity(process_id, str(times[0].value))

    def _opened(self, process_id: int, access: int) -> wintypes.HANDLE:
        handle = wintypes.HANDLE(api.checked(api.kernel.OpenProcess(access, False, wintypes.DWORD(process_id))))
        finalize(self, api.kernel.CloseHandle, handle)
        return handle

    def executable(self) -> Path:
        text, size = ctypes.create_unicode_buffer(api.LONGEST_TEXT), wintypes.DWORD(api.LONGEST_TEXT)
        api.checked(api.kernel.QueryFullProcessImageNameW(self._handle, 0, text, byref(size)))
        return Path(os.path.realpath(text.value))

    def has_ended(self) -> bool:
        return bool(api.kernel.WaitForSingleObject(self._handle, 0) == 0)

    def windows(self) -> Sequence[TopWindow]:
        """None of these calls waits for a window's thread, so they work on an IDE that hangs."""
        found, text = [], ctypes.create_unicode_buffer(api.LONGEST_TEXT)

        def visit(handle: int, _: int) -> bool:
            window = wintypes.HWND(handle)
            if self._owns(window) and api.user.IsWindowVisible(window):
                class_name = text.value if api.user.GetClassNameW(window, text, len(text)) else ""
                title = text.value if api.user.GetWindowTextW(window, text, len(text)) else ""
                found.append(TopWindow(handle, class_name, title, not api.user.IsWindowEnabled(window)))
            return True

        api.user.EnumWindows(api.WindowVisitor(visit), wintypes.LPARAM(0))
        return found

    def ask_to_close(self, window: TopWindow) -> None:
        handle = wintypes.HWND(window.handle)
        if self._owns(handle) and not api.user.PostMessageW(
            handle, api.WM_CLOSE, wintypes.WPARAM(0), wintypes.LPARAM(0)
        ):
            error = api.last_error()
            if error.winerror != api.ERROR_INVALID_WINDOW_HANDLE:
                raise _refusal("ask the IDE to close", error)

    def terminate(self) -> None:
        try:
            api.checked(api.kernel.TerminateProcess(self._opened(self.identity.process_id, api.TERMINATE), 1))
        except OSError as error:
            if not self.has_ended():
                raise _refusal("end the IDE", error) from error

    def _owns(self, window: wintypes.HWND) -> bool:
        owner = wintypes.DWORD()
        api.user.GetWindowThreadProcessId(window, byref(owner))
        return owner.value == self.identity.process_id


def hold(process_id: int) -> Held | None:
    try:
        return Held(process_id)
    except OSError as error:
        if error.winerror == api.ERROR_INVALID_PARAMETER:
            return None
        raise _refusal(f"open process {process_id}", error) from error


def processes(is_wanted: Callable[[PurePath], bool]) -> list[SeenProcess]:
    """Those of this logon session. One whose session is withheld may be among them."""
    own = _session(os.getpid())
    named = [process_id for process_id, name in _snapshot() if name and is_wanted(Path(name))]
    found = [_seen(process_id) for process_id in named if _session(process_id) in (own, None)]
    return [seen for seen in found if seen and (seen.executable is None or is_wanted(seen.executable))]


def session_variables() -> dict[str, str]:
    """What a program has that the user starts. A client strips most of it, and Delphi finds its folders by it."""
    block, account = ctypes.c_void_p(), wintypes.HANDLE()
    found: dict[str, str] = {}
    api.checked(api.security.OpenProcessToken(api.OWN_PROCESS, api.TOKEN_QUERY_AND_DUPLICATE, byref(account)))
    api.userenv.CreateEnvironmentBlock(byref(block), account, False)
    api.kernel.CloseHandle(account)
    if address := block.value:
        while entry := ctypes.wstring_at(address):
            name, _, value = entry.partition("=")
            found |= {name.upper(): value} if name else {}
            address += len(entry.encode("utf-16-le", "surrogatepass")) + 2
        api.userenv.DestroyEnvironmentBlock(block)
    return found


def file_version(executable: PurePath) -> str | None:
    size = api.version.GetFileVersionInfoSizeW(str(executable), None)
    data, fixed = ctypes.create_string_buffer(size), ctypes.POINTER(wintypes.DWORD)()
    is_read = size and api.version.GetFileVersionInfoW(str(executable), 0, size, data)
    if not (is_read and api.version.VerQueryValueW(data, "\\", byref(fixed), byref(wintypes.UINT())) and fixed):
        return None
    return ".".join(str(part) for pair in fixed[2:4] for part in divmod(pair, 2**16))


def _seen(process_id: int) -> SeenProcess | None:
    try:
        held = hold(process_id)
    except DaiError:
        return SeenProcess(process_id)
    if held is None:
        return None
    executable, line = None, []
    with suppress(OSError):
        executable = held.executable()
    with suppress(OSError, psutil.Error):
        line = psutil.Process(process_id).cmdline()
    seen = SeenProcess(process_id, held.identity.creation_time, executable, tuple(line[1:]) if line else None)
    return None if held.has_ended() else seen


def _snapshot() -> Iterator[tuple[int, str]]:
    snapshot = wintypes.HANDLE(api.kernel.CreateToolhelp32Snapshot(api.SNAP_PROCESSES, 0))
    entry = api.ProcessEntry(size=ctypes.sizeof(api.ProcessEntry))
    try:
        api.checked(api.kernel.Process32FirstW(snapshot, byref(entry)))
        yield entry.process_id, entry.name
        while api.kernel.Process32NextW(snapshot, byref(entry)):
            yield entry.process_id, entry.name
        if (error := api.last_error()).winerror != api.ERROR_NO_MORE_FILES:
            raise error
    finally:
        api.kernel.CloseHandle(snapshot)


def _session(process_id: int) -> int | None:
    session = wintypes.DWORD()
    return session.value if api.kernel.ProcessIdToSessionId(process_id, byref(session)) else None


def _refusal(what: str, error: OSError) -> DaiError:
    return DaiError(Code.PERMISSION_DENIED, f"Could not {what} ({error.strerror}). Does it run as administrator?")
