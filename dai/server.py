"""A server's life: lock, recover, listen, wait, clean up."""

import asyncio
import gc
import logging
import os
import secrets
import signal
import sys
import threading
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any

from filelock import FileLock, Timeout

from adapters.home.folder import Address, Home, ServerRecord
from adapters.http.listener import SanicListeners
from adapters.http.page.routes import PageRoutes
from adapters.http.routes import Routes
from adapters.ota.host import Host
from application.ports.listeners import Door
from application.urgency import WorkerThreads
from dai.container import Container
from dai.version import VERSION
from domain.connections import SHARED_NAME, Connection
from domain.errors import Code, DaiError

IDLE_SECONDS = 30 * 60.0
"""After this long with nothing to do, a server that nobody started by hand ends."""
_OPEN_FILES = 8192
_log = logging.getLogger(__name__)


def run(main: Callable[[asyncio.Event], Coroutine[Any, Any, None]]) -> None:
    """Runs `main` with an event that Ctrl+C and SIGTERM set."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    # What is loaded by now stays for good, and most of a call's objects are gone before a collection would see them.
    gc.freeze()
    gc.set_threshold(10_000)
    _allow_open_files()
    with asyncio.Runner(loop_factory=new_loop) as runner:
        stop, loop = asyncio.Event(), runner.get_loop()
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        task = loop.create_task(main(stop))
        while not task.done():
            try:
                loop.run_until_complete(task)
            except SystemExit:
                # From a task or callback that an extension started, asyncio lets it through the whole loop.
                _log.exception("An attempt to exit was ignored")
        task.result()


def _allow_open_files() -> None:
    """The usual 256 or 1,024 would run out before the limit on streams does, and no file could be opened then."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _OPEN_FILES)), hard))


def new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        loop = asyncio.ProactorEventLoop()
    else:
        import uvloop

        loop = uvloop.new_event_loop()
    loop.set_default_executor(WorkerThreads())
    return loop


@asynccontextmanager
async def application(container: Container) -> AsyncIterator[None]:
    """The user's one DAI, with interrupted changes settled. It does not listen yet."""
    home: Home = container.home()
    home.create()
    lock = FileLock(home.server_lock, blocking=False)
    try:
        lock.acquire()
    except Timeout:
        record = home.record()
        where = f" (process {record.process_id}, port {record.port})" if record else ""
        raise DaiError(Code.SERVER_RUNNING, f"DAI already runs for this user{where}. `dai stop` ends it.") from None
    async with AsyncExitStack() as stack:
        stack.callback(lock.release)
        stack.callback(container.shutdown_resources)
        link, gate = container.link(), container.gate()
        await link.start(container.events())
        stack.push_async_callback(link.stop)
        stack.callback(gate.reset_sessions)
        await container.transactions().settle()
        stack.push_async_callback(container.transactions().finish)
        stack.push_async_callback(container.processes().close)
        stack.push_async_callback(container.debuggers().close)
        stack.push_async_callback(container.indexes().close)
        yield


async def serve(
    container: Container,
    port: int | None,
    stop: asyncio.Event,
    on_ready: Callable[[ServerRecord], None],
    idle_seconds: float | None = None,
) -> None:
    home: Home = container.home()
    owner_key = secrets.token_hex(32)
    records: list[ServerRecord] = []

    def routes(door: Door) -> Routes:
        hooks = container.catalog().hooks
        page = PageRoutes(container.page_opener()) if door.is_shared and container.services().has_projects else None
        return Routes(
            container.mcp(), container.owner(), hooks, container.service(), door, owner_key, VERSION, stop.set, page
        )

    def publish(names: Mapping[str, Connection]) -> None:
        shared = names[SHARED_NAME]
        others = {name: Address(each.port, each.token) for name, each in names.items() if name != SHARED_NAME}
        records[:] = [ServerRecord(os.getpid(), shared.port, VERSION, shared.token, owner_key, others)]
        home.publish(records[0])

    async with application(container), AsyncExitStack() as stack:
        listeners = SanicListeners(container.mcp(), routes)
        stack.push_async_callback(listeners.close)
        await stack.enter_async_context(_offering(container))
        stack.callback(home.withdraw)
        await stack.enter_async_context(container.service().running(listeners, publish, port))
        stack.callback(asyncio.create_task(container.buttons().keep_showing()).cancel)
        on_ready(records[0])
        await (stop.wait() if idle_seconds is None else _until_idle(container, stop, idle_seconds))


@asynccontextmanager
async def _offering(container: Container) -> AsyncIterator[None]:
    """It ends before the listener does, so that open streams are closed with a word."""
    catalog, accounting = container.catalog(), container.accounting()
    async with AsyncExitStack() as stack:
        for extension in container.extensions():
            try:
                stack.callback(catalog.mount(extension))
            except ValueError as error:
                catalog.problems.append(f"The extension {extension.name} is not served: {error}")
        stack.callback(catalog.watch(container.subscriptions().changed))
        stack.push_async_callback(accounting.store)
        stack.callback(asyncio.create_task(accounting.keep_storing()).cancel)
        stack.push_async_callback(container.mcp().close)
        yield


async def serve_fake_ide(container: Container, stop: asyncio.Event, on_ready: Callable[[], None]) -> None:
    home, ide = container.home(), container.fake_ide()
    home.create()
    host = Host(ide, ide.main_thread_free)
    await ide.start(host.tell)
    async with host.listening(home.ides):
        on_ready()
        await stop.wait()
    await ide.stop()


async def _until_idle(container: Container, stop: asyncio.Event, seconds: float) -> None:
    editors = container.editors()
    while not stop.is_set():
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), seconds / 30)
        unsaved = any(file.modified for file in await editors.headless.loaded())
        # If it ended while switched off, the next bridge would start one that is on.
        is_needed = unsaved or container.indexes().is_busy or not container.service().is_on
        unused = min(container.mcp().idle_seconds, container.gate().desk.unseen_seconds)
        if not is_needed and await editors.active() is None and unused >= seconds:
            return
