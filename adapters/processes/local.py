"""The `Processes` port. Each process has two threads, so it works alike on every event loop and fills no pool."""

import asyncio
import io
import os
import sys
import threading
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import IO, TypeVar, cast

from adapters.processes.trees import PEER_GRACE_SECONDS, Manner, Tree
from application.ports.processes import Command
from domain.builds.environment import for_child, withheld
from domain.builds.output import Capture, Output
from domain.errors import Code, DaiError
from domain.text.console import ConsoleDecoder

_LAST_OUTPUT_SECONDS = 2
"""A daemon that has left the tree may hold the pipe open for good."""
_STOP_SECONDS = 10


class LocalProcess:
    def __init__(self, tree: Tree, command: Command, loop: asyncio.AbstractEventLoop) -> None:
        self.process_id = tree.root.pid
        self.exit_code: int | None = None
        self._tree: Tree | None = tree
        self._capture = Capture(ConsoleDecoder(command.output_page, command.forced_output_page))
        self._lock = threading.Lock()
        self._ended = asyncio.Event()
        threading.Thread(target=self._attend, args=(tree, loop), name="dai-process", daemon=True).start()

    def output(self) -> Output:
        with self._lock:
            return self._capture.output()

    async def wait(self, seconds: float) -> bool:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._ended.wait(), seconds)
        return self.exit_code is not None

    async def stop(self) -> None:
        if self.exit_code is None:
            await asyncio.shield(asyncio.to_thread(self.end))
            await self.wait(_STOP_SECONDS)

    def end(self) -> None:
        with self._lock:
            if self._tree:
                self._tree.end()

    def _attend(self, tree: Tree, loop: asyncio.AbstractEventLoop) -> None:
        reader = threading.Thread(target=self._read, args=(tree,), name="dai-output", daemon=True)
        reader.start()
        exit_code = tree.root.wait()
        with self._lock:
            tree.release()
            self._tree = None
        reader.join(_LAST_OUTPUT_SECONDS)
        with self._lock:
            self._capture.close()
        self.exit_code = exit_code
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(self._ended.set)

    def _read(self, tree: Tree) -> None:
        if pipe := tree.root.stdout:
            with pipe, suppress(OSError):
                while data := pipe.read(2**16):
                    with self._lock:
                        self._capture.add(data)


class LocalHeldProcess(LocalProcess):
    is_stand_in = sys.platform != "win32"

    def release(self) -> None:
        with self._lock, suppress(OSError):
            if self._tree:
                self._tree.resume()


class LocalPeer(LocalProcess):
    def __init__(self, tree: Tree, command: Command, loop: asyncio.AbstractEventLoop) -> None:
        assert tree.root.stdin
        self._input: IO[bytes] = tree.root.stdin
        self._lines: IO[bytes] = io.BufferedReader(cast(io.RawIOBase, tree.root.stdout))
        super().__init__(tree, command, loop)

    def write(self, data: bytes) -> None:
        with suppress(OSError, ValueError):
            self._input.write(data)

    def read_line(self) -> bytes:
        with suppress(OSError, ValueError):
            if line := self._lines.readline():
                return line
        self._lines.close()
        self._input.close()
        return b""

    async def stop(self) -> None:
        self._input.close()
        await self.wait(PEER_GRACE_SECONDS)
        await super().stop()

    def _read(self, tree: Tree) -> None:
        """Whoever talks to it reads."""


_Started = TypeVar("_Started", bound=LocalProcess)


class LocalProcesses:
    def __init__(self, token: Callable[[], str | None], passed: Callable[[], Iterable[str]] = tuple) -> None:
        """`passed` gives the names of the variables that the owner lets processes have."""
        self._token = token
        self._passed = passed
        self._started: list[LocalProcess] = []
        self._is_closed = False
        self._lock = threading.Lock()

    async def start(self, command: Command) -> LocalProcess:
        return await self._begin(LocalProcess, command, Manner())

    async def hold(self, command: Command) -> LocalHeldProcess:
        return await self._begin(LocalHeldProcess, command, Manner(is_held=True))

    async def converse(self, command: Command, dependant: int | None = None) -> LocalPeer:
        return await self._begin(LocalPeer, command, Manner(is_peer=True, dependant=dependant))

    def withheld(self, changes: Mapping[str, str] | None = None) -> tuple[str, ...]:
        present = {name: value for name, value in {**os.environ, **(changes or {})}.items() if value}
        return withheld(present, self._token(), self._passed())

    def _environment(self, command: Command) -> dict[str, str]:
        inherited = for_child(os.environ, command.environment, self._token(), self._passed())
        if not command.inherits_variables:
            # Much of Windows does not work without it.
            inherited = {name: value for name, value in inherited.items() if name.upper() == "SYSTEMROOT"}
        # Delphi's users write `Path` for PATH.
        replaced = {name.upper() for name in command.project_variables} if sys.platform == "win32" else ()
        kept = {name: value for name, value in inherited.items() if name.upper() not in replaced}
        return {**kept, **command.project_variables}

    async def _begin(self, kind: type[_Started], command: Command, manner: Manner) -> _Started:
        loop = asyncio.get_running_loop()
        starting = loop.run_in_executor(None, self._start, kind, command, manner, loop)
        try:
            return await asyncio.shield(starting)
        except asyncio.CancelledError:
            with suppress(DaiError):
                await (await starting).stop()
            raise

    async def close(self) -> None:
        def closed() -> list[LocalProcess]:
            with self._lock:
                self._is_closed = True
                return self._started

        await asyncio.gather(*(process.stop() for process in await asyncio.to_thread(closed)))

    def _start(
        self, kind: type[_Started], command: Command, manner: Manner, loop: asyncio.AbstractEventLoop
    ) -> _Started:
        # Windows would hand these to cmd.exe, arguments and all.
        if command.executable.name.lower().rstrip(". ").endswith((".bat", ".cmd")):
            raise DaiError(Code.UNSUPPORTED, f"{command.executable} is a batch file, and DAI starts no shell.")
        environment = self._environment(command)
        with self._lock:
            if self._is_closed:
                raise DaiError(Code.CANCELLED, "The server is ending.")
            try:
                process = kind(Tree(command, environment, manner), command, loop)
            except (OSError, ValueError) as error:
                reason = getattr(error, "strerror", None) or error
                raise DaiError(Code.IO_ERROR, f"Could not start {command.executable}: {reason}.") from error
            self._started = [*(other for other in self._started if other.exit_code is None), process]
        return process
