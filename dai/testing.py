"""A whole DAI server on the fake IDE, for tests.

with dai.testing.serve("examples/ledger") as server:
    server.user.type("src/Ledger.Labels.pas", "12", "14")
    assert "14" in server.call("file_read", file="src/Ledger.Labels.pas")["content"]
"""

import asyncio
import threading
from collections.abc import Callable, Coroutine, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import Any

from dependency_injector import providers

from adapters.fake_ide.user import FakeUser
from adapters.home.folder import Home, ServerRecord
from adapters.stdio.endpoint import Endpoint
from application.jobs.store import PATIENCE
from application.ports.settings import RunOptions
from application.workspace.discovery import Origin
from application.workspace.loading import ProjectLoader
from dai import server as lifecycle
from dai.alone import assemble_alone
from dai.api import Server
from dai.client import call_tool
from dai.container import Container, IdeChoice, assemble
from domain.errors import ToolError
from domain.permissions.levels import groups_named
from domain.text.document import MAXIMUM_FILE_BYTES

__all__ = ["FakeUser", "RunningServer", "ToolError", "fake_ide", "serve", "serve_alone"]


class RunningServer:
    """Any MCP client can connect to `url` with `token`. Relative paths start at the first project."""

    def __init__(self, container: Container, record: ServerRecord) -> None:
        self._container = container
        self._endpoint = Endpoint(record.port, record.token)
        self._folder = _first_folder(container)
        self.url = f"http://127.0.0.1:{record.port}/mcp"
        self.token = record.token
        self.home = container.home().folder
        self.chat: str | None = "test"
        """The chat that `call` speaks in."""
        self._user: FakeUser | None = None

    @property
    def user(self) -> FakeUser:
        """The person at the fake IDE, if that is the back end."""
        # Not made earlier: a headless server may have a broken group file, which no IDE would open.
        if self._user is None:
            self._user = FakeUser(self._container.fake_ide(), self._folder)
        return self._user

    @user.setter
    def user(self, user: FakeUser) -> None:
        self._user = user

    def call(self, tool: str, /, **arguments: Any) -> dict[str, Any]:
        """Over real HTTP. Raises `ToolError` if the tool refuses."""
        return call_tool(self._endpoint, tool, arguments, self.chat)

    def saved(self, file: str | PurePath) -> bytes | None:
        """The file as it is saved, whether in memory or on disk. None if it does not exist."""
        data: bytes | None = self._container.disk().read(self._folder / file, MAXIMUM_FILE_BYTES)
        return data


@contextmanager
def serve(
    *paths: str | PurePath,
    ide: str = "fake",
    allow: str = "all",
    on_disk: bool = False,
    references: Iterable[str | PurePath] = (),
    home: str | PurePath | None = None,
    patience: float = 2.0,
    job_after: float = PATIENCE,
    extensions: Iterable[Server] = (),
) -> Iterator[RunningServer]:
    """Serves the projects on a free port, with a scratch home. No project file changes unless `on_disk`.

    `ide` and `allow` are as for `dai serve`. `patience` is the seconds that a call waits for an answer
    to a permission question, and for an IDE that hangs. After `job_after` seconds a call becomes a job.
    `extensions` are served in place of those that are installed or named in the settings.
    """
    options = RunOptions(_absolute(paths), groups_named(allow), references=_absolute(references))
    with TemporaryDirectory(prefix="dai-") as scratch:
        container = assemble(Home(Path(home or scratch)), options, IdeChoice(ide), in_memory=not on_disk)
        container.fake_ide.add_kwargs(attended=True, patience=patience)
        for waiter in (container.gate, container.pipe):
            waiter.add_kwargs(patience=patience)
        if chosen := [server.extension for server in extensions]:
            container.extensions.override(providers.Object(chosen))
        with _served(container, job_after) as running:
            yield running


@contextmanager
def serve_alone(server: Server, allow: str = "", job_after: float = PATIENCE) -> Iterator[RunningServer]:
    """As `server.run()` would, on a free port and with a scratch home."""
    with (
        TemporaryDirectory(prefix="dai-") as scratch,
        _served(assemble_alone(server, Home(Path(scratch)), allow), job_after) as running,
    ):
        yield running


@contextmanager
def _served(container: Container, job_after: float) -> Iterator[RunningServer]:
    container.jobs.add_kwargs(patience=job_after)
    with _in_background(lambda stop, ready: lifecycle.serve(container, 0, stop, ready)) as record:
        yield RunningServer(container, record)


@contextmanager
def fake_ide(*paths: str | PurePath, home: str | PurePath, on_disk: bool = False) -> Iterator[FakeUser]:
    """Puts the fake IDE on the pipe of a DAI home, as a real IDE's plug-in would, and yields its user."""
    container = assemble(Home(Path(home)), RunOptions(_absolute(paths)), IdeChoice.FAKE, in_memory=not on_disk)
    container.fake_ide.add_kwargs(attended=True)
    with _in_background(lambda stop, ready: lifecycle.serve_fake_ide(container, stop, lambda: ready(None))):
        yield FakeUser(container.fake_ide(), _first_folder(container))


@contextmanager
def _in_background(main: Callable[[asyncio.Event, Callable[[Any], None]], Coroutine[Any, Any, None]]) -> Iterator[Any]:
    """Yields what `main` passes to its second argument once it is ready, and then sets its first."""
    ready: Future[tuple[asyncio.AbstractEventLoop, Any]] = Future()
    stop = asyncio.Event()

    def run() -> None:
        try:
            with asyncio.Runner(loop_factory=lifecycle.new_loop) as runner:
                runner.run(main(stop, lambda value: ready.set_result((runner.get_loop(), value))))
        except Exception as error:
            if ready.done():
                raise
            ready.set_exception(error)

    thread = threading.Thread(target=run, name="dai", daemon=True)
    thread.start()
    loop, value = ready.result()
    try:
        yield value
    finally:
        if thread.is_alive():
            loop.call_soon_threadsafe(stop.set)
        thread.join()


def _first_folder(container: Container) -> PurePath:
    loader: ProjectLoader = container.loader()
    active = loader.workspace(loader.discovery.standing(Origin(container.options().paths)).opened).active
    return active.directory if active else Path.cwd()


def _absolute(paths: Iterable[str | PurePath]) -> tuple[Path, ...]:
    return tuple(Path(path).absolute() for path in paths)
