"""Work side by side on a bounded number of threads. The standard executor loads slowly, and holds up the exit."""

import threading
from collections import deque
from collections.abc import Callable


class Lanes:
    def __init__(self, limit: int, room: int) -> None:
        """`room` bounds the sizes of all work that waits or runs."""
        self._limit = limit
        self._room = room
        self._busy = 0
        self._waiting: deque[tuple[Callable[[], None], int]] = deque()
        self._changed = threading.Condition()

    def submit(self, work: Callable[[], None], size: int) -> bool:
        """Whether there was room for it."""
        with self._changed:
            if size > self._room:
                return False
            self._room -= size
            self._waiting.append((work, size))
            self._staff()
            return True

    def wait(self, seconds: float) -> None:
        """Until all is done, or this time has passed."""
        with self._changed:
            self._changed.wait_for(lambda: not self._busy, seconds)

    def _staff(self) -> None:
        if self._waiting and self._busy < self._limit:
            threading.Thread(target=self._run, args=self._waiting.popleft(), daemon=True).start()
            self._busy += 1

    def _run(self, work: Callable[[], None], size: int) -> None:
        try:
            work()
        finally:
            with self._changed:
                self._busy -= 1
                self._room += size
                self._staff()
                self._changed.notify_all()
