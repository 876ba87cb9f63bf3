"""The worker threads. A few are kept for the owner and for cancellations, which must not queue behind agents' calls."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

_ORDINARY_THREADS = 32
"""They mostly wait for the disk, so the number of cores says little about how many are needed."""
_RESERVED_THREADS = 8
_urgency_ended: ContextVar[Event | None] = ContextVar("urgency_ended", default=None)


@contextmanager
def urgent() -> Iterator[None]:
    """Within this block, `asyncio.to_thread` takes the reserved threads."""
    # A task that starts here inherits the variable, and may go on for hours. The event ends its privilege.
    ended = Event()
    token = _urgency_ended.set(ended)
    try:
        yield
    finally:
        ended.set()
        _urgency_ended.reset(token)


class WorkerThreads(ThreadPoolExecutor):
    """The event loop's default executor."""

    def __init__(self) -> None:
        super().__init__(_ORDINARY_THREADS, "dai-worker")
        self._reserved = ThreadPoolExecutor(_RESERVED_THREADS, "dai-reserved")

    def submit(
        self, work: Callable[Arguments, Value], /, *arguments: Arguments.args, **named: Arguments.kwargs
    ) -> Future[Value]:
        ended = _urgency_ended.get()
        if ended and not ended.is_set():
            return self._reserved.submit(work, *arguments, **named)
        return super().submit(work, *arguments, **named)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._reserved.shutdown(wait, cancel_futures=cancel_futures)
        super().shutdown(wait, cancel_futures=cancel_futures)
