"""One call under way. Its function runs once, however many requests come to attend to it."""

import asyncio
import math
import secrets
import time
from collections.abc import Callable, Coroutine, Mapping
from functools import cached_property
from typing import Any

from attrs import define

from application.ports.client import Json, Send

LOG_LEVELS = ("debug", "info", "notice", "warning", "error", "critical", "alert", "emergency")


@define
class OpenInput:
    """A request to the client that awaits its answer."""

    request: Json
    answer: "asyncio.Future[Json]"
    sent: bool = False
    """The client has it as a request of ours, which it can answer at any time."""


@define
class Audience:
    """The request that attends to a run at the moment, and what it wants to hear."""

    send: Send
    progress_token: object = None
    log_level: str | None = None


class Run:
    """The `ClientChannel` of its call."""

    is_cancelled = False
    """True already while it cleans up."""

    def __init__(
        self, name: str, is_patient: bool, early_answers: Mapping[str, Json] | None = None, weight: int = 0
    ) -> None:
        self.name = name
        self.weight = weight
        """About the memory that its message takes."""
        self.is_patient = is_patient
        self.audience: Audience | None = None
        self.inputs: dict[str, OpenInput] = {}
        self.began: float | None = None
        """When it was last given permission to go ahead, by the monotonic clock."""
        self.wants_task = False
        self.status_message: str | None = None
        self.last_progress: tuple[float, float | None] | None = None
        self.created = self.updated = time.time()
        self.on_change: Callable[[Run], None] | None = None
        self.task: asyncio.Task[Json]
        self._early_answers = dict(early_answers or {})
        self._waiters: list[asyncio.Future[None]] = []

    @cached_property
    def id(self) -> str:
        return secrets.token_urlsafe(16)

    @cached_property
    def _keys(self) -> set[str]:
        return set()

    def cancel(self) -> None:
        self.is_cancelled = True
        self.task.cancel()

    def start(self, work: Coroutine[Any, Any, Json]) -> None:
        self.task = asyncio.create_task(work)
        self.task.add_done_callback(self._ended)

    async def change(self, seconds: float) -> None:
        """Returns when the run ends, asks something or wants to be a task, or after this time."""
        loop = asyncio.get_running_loop()
        waiter = loop.create_future()
        self._waiters.append(waiter)
        timer = loop.call_later(max(0.0, seconds), _wake, waiter)
        try:
            await waiter
        finally:
            timer.cancel()
            self._waiters.remove(waiter)

    def answer(self, key: str, response: Json) -> None:
        """An answer to nothing that is open is ignored."""
        if (asked := self.inputs.pop(key, None)) and not asked.answer.done():
            asked.answer.set_result(response)
            self._changed()

    def begin(self) -> None:
        self.began = time.monotonic()

    def become_task(self) -> None:
        self.wants_task = True
        self._changed()

    async def request(self, key: str, method: str, params: Json, must_be_asked: bool = False) -> Json:
        while key in self._keys:
            key += "+"
        self._keys.add(key)
        if key in self._early_answers and not must_be_asked:
            return self._early_answers.pop(key)
        asked = self.inputs[key] = OpenInput({"method": method, "params": params}, asyncio.Future())
        self._changed()
        try:
            return await asked.answer
        finally:
            self.inputs.pop(key, None)

    def progress(self, done: float, total: float | None, message: str | None) -> None:
        is_rising = math.isfinite(done) and (self.last_progress is None or done > self.last_progress[0])
        total = total if total is not None and math.isfinite(total) else None
        self.status_message, self.updated = message or self.status_message, time.time()
        if is_rising:
            self.last_progress = (done, total)
            if self.audience and self.audience.progress_token is not None:
                params = {
                    "progressToken": self.audience.progress_token,
                    "progress": done,
                    "total": total,
                    "message": message,
                }
                self._notify("notifications/progress", params)

    def log(self, level: str, data: object, logger: str | None) -> None:
        wanted = self.audience and self.audience.log_level
        if wanted and LOG_LEVELS.index(level) >= LOG_LEVELS.index(wanted):
            self._notify("notifications/message", {"level": level, "logger": logger, "data": data})

    def _notify(self, method: str, params: Json) -> None:
        if self.audience:
            given = {name: value for name, value in params.items() if value is not None or name == "data"}
            self.audience.send({"jsonrpc": "2.0", "method": method, "params": given})

    def _ended(self, task: "asyncio.Task[Json]") -> None:
        if not task.cancelled():
            task.exception()
        self._changed()

    def _changed(self) -> None:
        self.updated = time.time()
        for waiter in self._waiters:
            _wake(waiter)
        if self.on_change:
            self.on_change(self)


def _wake(waiter: "asyncio.Future[None]") -> None:
    if not waiter.done():
        waiter.set_result(None)
