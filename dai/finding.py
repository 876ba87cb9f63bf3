"""Finding the user's server, and starting it if there is none."""

import os
import sys
import time
from contextlib import suppress

from adapters.home.folder import TOKEN_VARIABLE, Address, Home
from adapters.stdio.endpoint import Endpoint, Unreachable

_START_SECONDS = 45
_LOG_BYTES = 2**20
_GREETING_SECONDS = 3
"""For a server that has just started to learn its IDE's profile."""
EXIT_ALREADY_RUNNING = 3
SHARED_NAME = "dai"
"""As in the domain, which the bridge does not load."""


def recorded(home: Home, name: str = SHARED_NAME) -> Endpoint | None:
    """Where the server's record says that this name leads. Nobody has been asked."""
    record = home.record()
    if record is None:
        return None
    shared = Address(record.port, os.environ.get(TOKEN_VARIABLE, "").strip() or record.token)
    address = shared if name == SHARED_NAME else record.connections.get(name)
    return address and Endpoint(*address, owner_key=record.owner_key, version=record.dai_version)


def running_server(home: Home) -> Endpoint | None:
    endpoint = recorded(home)
    if endpoint is None:
        return None
    try:
        endpoint.connect().close()
    except Unreachable:
        return None
    return endpoint


def find_or_start(home: Home) -> Endpoint:
    if endpoint := running_server(home):
        return endpoint
    from filelock import FileLock

    try:
        home.create()
        with FileLock(home.start_lock, timeout=_START_SECONDS):
            return running_server(home) or _start(home)
    except OSError as error:
        raise Unreachable(f"The DAI server could not be started: {error}") from None


def find_connection(home: Home, name: str) -> Endpoint:
    """Starts the server if need be."""
    find_or_start(home)
    deadline = time.monotonic() + _GREETING_SECONDS
    while (endpoint := recorded(home, name)) is None:
        if time.monotonic() > deadline:
            raise Unreachable(
                f"DAI runs, but does not serve the connection {name}: another IDE is active, its port is taken, or no "
                "IDE profile has that connection. Tell the user; `dai connection` shows which."
            )
        time.sleep(0.05)
    return endpoint


def _start(home: Home) -> Endpoint:
    from adapters.desktop import go_between

    with suppress(OSError):
        if home.log.stat().st_size > _LOG_BYTES:
            home.log.replace(home.log.with_suffix(".log.old"))
    order = {
        # `-P` keeps the working directory off its import path.
        "args": [sys.executable, "-P", "-m", "dai", "serve", "--background"],
        "cwd": str(home.folder),
        "env": {**os.environ, "DAI_HOME": str(home.folder), "PYTHONIOENCODING": "utf-8"},
        "log": str(home.log),
        # Its buffers and its journal are on disk, and the next bridge starts another.
        "may_end_with_client": True,
    }
    deadline = time.monotonic() + _START_SECONDS
    while time.monotonic() < deadline:
        with go_between.ordered(order) as (watcher, answer):
            if "process_id" not in answer:
                raise OSError(answer.get("error", "it is gone"))
            while watcher.poll() is None and time.monotonic() < deadline:
                if endpoint := running_server(home):
                    return endpoint
                time.sleep(0.03)
            # With that code, another server holds the lock, on its way up or down.
            if watcher.returncode not in (None, EXIT_ALREADY_RUNNING):
                lines = home.log.read_text("utf-8", "replace").strip().splitlines() or ["It gave no reason."]
                raise Unreachable(f"The DAI server did not start. {lines[-1]}")
    raise Unreachable(f"The DAI server did not answer within {_START_SECONDS} s. See {home.log}.")
