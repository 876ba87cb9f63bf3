"""Who wants to hear that a list, a resource or a task has changed."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from attrs import define, field

from application.calls.declaration import Offering, Prompt, Resource, Tool
from application.mcp.messages import RpcCode, RpcError
from application.ports.client import Json

LISTS: dict[type[Offering], str] = {Tool: "tools", Prompt: "prompts", Resource: "resources"}
MAXIMUM_STREAMS = 2048
MAXIMUM_INTERESTS = 256
"""Resources, or tasks, that one client can follow."""
_MAXIMUM_INTEREST = 2048
INTERESTS = f"at most {MAXIMUM_INTERESTS} names of up to {_MAXIMUM_INTEREST} characters"
_GATHERING_SECONDS = 0.05


@define
class Interests:
    lists: set[str] = field(factory=set)
    uris: set[str] = field(factory=set)
    tasks: set[str] = field(factory=set)


@define(eq=False)
class Stream:
    interests: Interests
    notify: Callable[[str, Json], None]
    ended: asyncio.Event = field(factory=asyncio.Event)


class Subscriptions:
    def __init__(self) -> None:
        self._streams: set[Stream] = set()
        self._changes: dict[type[Offering] | str, None] = {}
        self._loop: asyncio.AbstractEventLoop | None = None

    @contextmanager
    def open(self, stream: Stream) -> Iterator[None]:
        if len(self._streams) >= MAXIMUM_STREAMS:
            raise RpcError(RpcCode.TOO_BUSY, f"{MAXIMUM_STREAMS} streams are open. Try again later.")
        self._loop = asyncio.get_running_loop()
        self._streams.add(stream)
        try:
            yield
        finally:
            self._streams.discard(stream)

    def close(self) -> None:
        self._loop = None
        for stream in self._streams:
            stream.ended.set()

    def changed(self, what: type[Offering] | str) -> None:
        """From any thread. A burst, such as typing, becomes one notification."""
        if self._streams and (loop := self._loop):
            loop.call_soon_threadsafe(self._gather, what)

    def task_changed(self, task_id: str, task: Callable[[], Json]) -> None:
        for stream in self._streams:
            if task_id in stream.interests.tasks:
                stream.notify("notifications/tasks", task())

    def _gather(self, what: type[Offering] | str) -> None:
        if not self._changes:
            asyncio.get_running_loop().call_later(_GATHERING_SECONDS, self._announce)
        self._changes[what] = None

    def _announce(self) -> None:
        changes, self._changes = self._changes, {}
        for what in changes:
            for stream in self._streams:
                if isinstance(what, str):
                    if what in stream.interests.uris:
                        stream.notify("notifications/resources/updated", {"uri": what})
                elif LISTS[what] in stream.interests.lists:
                    stream.notify(f"notifications/{LISTS[what]}/list_changed", {})


def is_interest(value: object) -> bool:
    return isinstance(value, str) and len(value) <= _MAXIMUM_INTEREST
