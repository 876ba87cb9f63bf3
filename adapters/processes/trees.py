"""A process and its descendants as one thing that can be ended: a job object on Windows, a process group elsewhere."""

import subprocess
import sys
from collections.abc import Mapping

from attrs import frozen

from application.ports.processes import Command

PEER_GRACE_SECONDS = 3
"""For a peer to end in order: a debugger takes its breakpoints out of a program that lives on."""


@frozen
class Manner:
    is_held: bool = False
    is_peer: bool = False
    dependant: int | None = None


def _popen(
    line: list[str], command: Command, environment: Mapping[str, str], manner: Manner, flags: int, kept: tuple[int, ...]
) -> "subprocess.Popen[bytes]":
    arguments: str | list[str] = [*line, str(command.executable), *command.arguments]
    if sys.platform == "win32" and command.parameter_line is not None:
        arguments = f'"{command.executable}" {command.parameter_line}'.rstrip()
    return subprocess.Popen(
        arguments,
        executable=line[0] if line else str(command.executable),
        cwd=command.directory,
        env=environment,
        stdin=subprocess.PIPE if manner.is_peer else subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL if manner.is_peer else subprocess.STDOUT,
        bufsize=0,
        creationflags=flags,
        pass_fds=kept,
        start_new_session=sys.platform != "win32",
    )


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _CREATE_SUSPENDED = 0x4
    _EXTENDED_LIMITS = 9
    _DIE_ON_UNHANDLED_EXCEPTION, _KILL_ON_JOB_CLOSE = 0x400, 0x2000
    _SET_QUOTA_TERMINATE_AND_RESUME = 0x100 | 0x1 | 0x800
    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE

    class _BasicLimits(ctypes.Structure):
        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set", ctypes.c_size_t * 2),
            ("processes", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("classes", wintypes.DWORD * 2),
        )

    class _Limits(ctypes.Structure):
        _fields_ = (("basic", _BasicLimits), ("io", ctypes.c_uint64 * 6), ("memory", ctypes.c_size_t * 4))

    def _checked(result: int | None) -> int:
        if not result:
            raise ctypes.WinError(ctypes.get_last_error())
        return result

    class Tree:
        """The job also ends when the server is killed, as its handle is then closed."""

        def __init__(self, command: Command, environment: Mapping[str, str], manner: Manner) -> None:
            # Suspended, so that it starts nothing before it is in the job.
            self.root = _popen([], command, environment, manner, _CREATE_SUSPENDED | subprocess.CREATE_NO_WINDOW, ())
            self._job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
            self._process = wintypes.HANDLE(_kernel.OpenProcess(_SET_QUOTA_TERMINATE_AND_RESUME, False, self.root.pid))
            limits = _Limits(_BasicLimits(flags=_KILL_ON_JOB_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION))
            try:
                size = ctypes.sizeof(limits)
                _checked(_kernel.SetInformationJobObject(self._job, _EXTENDED_LIMITS, ctypes.byref(limits), size))
                _checked(_kernel.AssignProcessToJobObject(self._job, self._process))
                if not manner.is_held:
                    self.resume()
            except OSError:
                self.root.kill()
                self.release()
                raise

        def resume(self) -> None:
            if ctypes.WinDLL("ntdll").NtResumeProcess(self._process):
                raise OSError("it could not be resumed")

        def end(self) -> None:
            _kernel.TerminateJobObject(self._job, 1)

        def release(self) -> None:
            """Once the root has ended."""
            self.end()
            _kernel.CloseHandle(self._job)
            _kernel.CloseHandle(self._process)

else:
    import errno
    import os
    import signal
    import socket
    from contextlib import suppress

    _TETHER = os.path.join(os.path.dirname(__file__), "tether.py")

    class Tree:
        def __init__(self, command: Command, environment: Mapping[str, str], manner: Manner) -> None:
            self._lines: list[socket.socket] = []
            if not (manner.is_held or manner.is_peer):
                self.root = _popen([], command, environment, manner, 0, ())
                return
            if not os.access(command.executable, os.X_OK):
                raise OSError(errno.EACCES, "it is no executable file")
            (gate, far_gate), (tether, far_tether) = socket.socketpair(), socket.socketpair()
            self._lines = [gate, tether]
            with far_gate, far_tether:
                kept = (far_gate.fileno(), far_tether.fileno())
                numbers = (*kept, PEER_GRACE_SECONDS * manner.is_peer, manner.dependant or 0)
                line = [sys.executable, "-I", "-S", _TETHER, *map(str, numbers), environment.get("LC_CTYPE", "")]
                self.root = _popen(line, command, environment, manner, 0, kept)
            gate.recv(1)
            if not manner.is_held:
                self.resume()

        def resume(self) -> None:
            self._lines[0].sendall(b".")

        def end(self) -> None:
            import psutil

            # A descendant may have left the group.
            descendants = []
            with suppress(psutil.Error):
                descendants = psutil.Process(self.root.pid).children(recursive=True)
            self._end_group()
            for descendant in descendants:
                with suppress(psutil.Error):
                    descendant.kill()

        def release(self) -> None:
            """Once the root has ended."""
            self._end_group()
            for line in self._lines:
                line.close()

        def _end_group(self) -> None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.root.pid, signal.SIGKILL)
