"""Processes on Linux and macOS."""

import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePath
from select import select
from signal import Signals
from weakref import finalize

import psutil

from application.ports.desktop import Identity, SeenProcess
from domain.errors import Code, DaiError
from domain.ide_programs import TopWindow, filetime

assert sys.platform != "win32"

_SESSION_VARIABLE = re.compile(
    r"(WAYLAND_)?DISPLAY|XAUTHORITY|XMODIFIERS|DBUS_SESSION_BUS_ADDRESS|LANG(UAGE)?|(LC|XDG|GTK2?|GDK|QT)_\w+"
)
_START_FIELD = 19
"""Of /proc/PID/stat, counted from the end of the name."""
_first_boot_time = cache(psutil.boot_time)


class Held:
    """By a pidfd. macOS, WSL 1 and some builds of Python have none: psutil then checks the creation time anew."""

    def __init__(self, process_id: int) -> None:
        self._pidfd: int | None = None
        if sys.platform == "linux":
            with suppress(AttributeError, OSError):
                self._pidfd = os.pidfd_open(process_id)
                finalize(self, os.close, self._pidfd)
        self._process = psutil.Process(process_id)
        self.identity = Identity(process_id, _creation_time(self._process))

    def has_ended(self) -> bool:
        if self._pidfd is not None:
            return bool(select([self._pidfd], [], [], 0)[0])
        try:
            return not self._process.is_running() or self._process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    def windows(self) -> Sequence[TopWindow]:
        if sys.platform == "linux":
            from adapters.desktop import x11

            return x11.windows(_variables(self._process), self.identity.process_id)
        raise DaiError(Code.UNSUPPORTED, "DAI cannot ask a window to close on this system. Ask the user to.")

    def ask_to_close(self, window: TopWindow) -> None:
        from adapters.desktop import x11

        if not self.has_ended():
            x11.ask_to_close(_variables(self._process), window.handle)

    def terminate(self) -> None:
        try:
            if sys.platform == "linux" and self._pidfd is not None:
                from signal import pidfd_send_signal

                pidfd_send_signal(self._pidfd, Signals.SIGKILL)
            else:
                self._process.kill()
        except (ProcessLookupError, psutil.NoSuchProcess):
            pass
        except (PermissionError, psutil.AccessDenied):
            raise DaiError(Code.PERMISSION_DENIED, "The system does not let DAI end that process.") from None


def hold(process_id: int) -> Held | None:
    try:
        return Held(process_id)
    except (ProcessLookupError, FileNotFoundError, OverflowError, psutil.NoSuchProcess):
        return None
    except (OSError, psutil.Error) as error:
        raise DaiError(Code.IO_ERROR, f"Could not open process {process_id}: {error}.") from error


def processes(is_wanted: Callable[[PurePath], bool]) -> list[SeenProcess]:
    found: dict[int, tuple[int, SeenProcess]] = {}
    # Not `process_iter`, which would remember a program from before its `exec`.
    for process_id in psutil.pids():
        with suppress(psutil.Error, ProcessLookupError, FileNotFoundError):
            process = psutil.Process(process_id)
            if process.uids().real == os.getuid() and (seen := _seen(process, is_wanted)):
                found[process_id] = (process.ppid(), seen)
    # Between `fork` and `exec`, a compiler that the IDE starts looks like a second IDE.
    lines = {process_id: (seen.executable, seen.arguments) for process_id, (_, seen) in found.items()}
    return [seen for parent, seen in found.values() if lines.get(parent) != lines[seen.process_id]]


def session_variables() -> dict[str, str]:
    """A client strips them from its servers' environment, but has them itself. The nearest process counts."""
    found: dict[str, str] = {}
    with suppress(psutil.Error):
        for ancestor in psutil.Process().parents():
            variables = _variables(ancestor)
            found = {name: variables[name] for name in filter(_SESSION_VARIABLE.fullmatch, variables)} | found
            if found.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}:
                break
    return found


def file_version(executable: PurePath) -> str | None:
    return None


def _seen(process: psutil.Process, is_wanted: Callable[[PurePath], bool]) -> SeenProcess | None:
    try:
        # A process that is ending has no program any more.
        if not (executable := process.exe()) or not is_wanted(Path(executable)):
            return None
    except psutil.AccessDenied:
        is_candidate = process.status() != psutil.STATUS_ZOMBIE and is_wanted(Path(process.name()))
        return SeenProcess(process.pid) if is_candidate else None
    line = []
    with suppress(psutil.AccessDenied):
        line = process.cmdline()
    return SeenProcess(process.pid, _creation_time(process), Path(executable), tuple(line[1:]) if line else None)


def _creation_time(process: psutil.Process) -> str:
    if sys.platform == "linux":
        # psutil's own figure moves whenever the clock is set, as it is after each sleep under WSL.
        ticks = Path(f"/proc/{process.pid}/stat").read_bytes().rpartition(b")")[2].split()[_START_FIELD]
        return filetime(_first_boot_time() + int(ticks) / os.sysconf("SC_CLK_TCK"))
    return filetime(process.create_time())


def _variables(process: psutil.Process) -> dict[str, str]:
    try:
        return process.environ() if process.uids().real == os.getuid() else {}
    except psutil.Error:
        return {}
