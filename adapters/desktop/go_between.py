"""Starts a program and ends, so that the program is nobody's child: clients end a server with all its descendants.

Run as a script. It reads the order as one line of JSON and answers with one. It stays until its input ends, and
until then the program's id cannot pass to another process. An order with `log` is watched meanwhile instead: the
program's output goes to that file, and if the program ends, so does this one, with its exit code.

On Windows a client may hold all that it starts in a job object, and end it along with itself. A program that cannot
leave that job never runs, unless its order has `may_end_with_client`.
"""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

_NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)
_CREATE_SUSPENDED = 0x4
_HELD_BY_CLIENT = (
    "this client keeps what it starts in a job object, so the IDE would be ended along with it, and unsaved work "
    "lost. Ask the user to start the IDE; delphi_start then finds it"
)


@contextmanager
def ordered(order: Mapping[str, object]) -> "Iterator[tuple[subprocess.Popen[bytes], dict[str, Any]]]":
    """The go-between and its answer, which has `process_id` or `error`. The order is arguments for `Popen`."""
    command = (sys.executable, "-I", "-S", __file__)
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, creationflags=_NO_WINDOW) as go:
        assert go.stdin and go.stdout
        go.stdin.write(json.dumps(order).encode() + b"\n")
        go.stdin.flush()
        yield go, json.loads(go.stdout.readline() or "{}")


def _detached(order: dict[str, Any], log: str | None) -> "subprocess.Popen[Any]":
    may_end_with_client = order.pop("may_end_with_client", False)
    with open(log or os.devnull, "ab") as output:
        start = partial(subprocess.Popen, **order, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        if sys.platform == "win32":
            # With no console at all, each console program that it starts would open a window.
            detached = _NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
            if not may_end_with_client:
                detached |= _CREATE_SUSPENDED
            try:
                process = start(creationflags=detached | subprocess.CREATE_BREAKAWAY_FROM_JOB)
            except PermissionError:
                # The client's job object forbids leaving it.
                process = start(creationflags=detached)
            if not may_end_with_client:
                _resume_if_free(process)
            return process
        return start(start_new_session=True)


def _resume_if_free(process: Any) -> None:
    """Only the process itself tells: it can leave an inner job without an error, and still be in an outer one."""
    if sys.platform == "win32":
        import ctypes

        handle, is_in_job = ctypes.c_void_p(int(process._handle)), ctypes.c_int()
        is_known = ctypes.WinDLL("kernel32").IsProcessInJob(handle, None, ctypes.byref(is_in_job))
        if not is_known or is_in_job.value:
            process.kill()
            raise OSError(_HELD_BY_CLIENT)
        if ctypes.WinDLL("ntdll").NtResumeProcess(handle):
            process.kill()
            raise OSError("it could not be resumed")


def _main() -> None:
    try:
        order = json.loads(sys.stdin.readline())
        log = order.pop("log", None)
        process = _detached(order, log)
        print(json.dumps({"process_id": process.pid}), flush=True)
        if log:
            # The code of a crash on Windows is too large for `_exit`.
            threading.Thread(target=lambda: os._exit(min(process.wait(), 255)), daemon=True).start()
    except (OSError, ValueError) as error:
        print(json.dumps({"error": str(getattr(error, "strerror", None) or error)}), flush=True)
    sys.stdin.read()


if __name__ == "__main__":
    _main()
