"""The runs that have outlasted a request, bounded in number, size and age."""

import asyncio
import json
from collections.abc import Callable
from enum import StrEnum, auto

from attrs import define

from application.jobs.run import Run
from domain.errors import Code, DaiError

PATIENCE = 40.0
"""Seconds after which a call becomes a job, so that no client waits 45."""
LIFETIME = 2 * 3600.0
QUESTION_LIFETIME = 600.0
MAXIMUM_JOBS = 256
MAXIMUM_BYTES = 128 * 2**20
"""For the messages of the runs at work, and again for the results of the finished ones."""
NOTICE_FIELDS = frozenset({"job_id", "state", "message"})
"""What a call returns in place of its result when it becomes a job."""


class JobState(StrEnum):
    WORKING = auto()
    INPUT_REQUIRED = auto()
    COMPLETED = auto()
    FAILED = auto()
    CANCELLED = auto()

    @classmethod
    def of(cls, run: Run) -> "JobState":
        if not run.task.done():
            return cls.INPUT_REQUIRED if run.inputs else cls.WORKING
        return cls.CANCELLED if run.task.cancelled() else cls.FAILED if run.task.exception() else cls.COMPLETED


@define
class _Kept:
    run: Run
    owner: str | None
    call: str | None
    """The call's fingerprint, for as long as repeating the call should lead to this job."""
    is_job: bool
    expiry: asyncio.TimerHandle
    is_collected: bool = False
    result_size: int = 0


class Jobs:
    def __init__(
        self,
        patience: float = PATIENCE,
        limit: int = MAXIMUM_JOBS,
        lifetime: float = LIFETIME,
        room: int = MAXIMUM_BYTES,
    ) -> None:
        self.patience = patience
        self.lifetime = lifetime
        self.on_change: Callable[[Run], None] | None = None
        self._limit = limit
        self._room = room
        self._kept: dict[str, _Kept] = {}

    @property
    def is_busy(self) -> bool:
        return any(kept.is_job and not kept.run.task.done() for kept in self._kept.values())

    def keep(self, run: Run, owner: str | None, call: str | None = None) -> None:
        """As a job, which its owner can ask after."""
        if not (run.id in self._kept and self._kept[run.id].is_job):
            run.on_change = self.on_change
            self._put(run, owner, call, True, self.lifetime)

    def park(self, run: Run, owner: str | None) -> None:
        """Only until its client is back with an answer."""
        if not (run.id in self._kept and self._kept[run.id].is_job):
            self._put(run, owner, None, False, QUESTION_LIFETIME)

    def unpark(self, run_id: str) -> Run | None:
        kept = self._kept.get(run_id)
        if kept and not kept.is_job:
            self._kept.pop(run_id).expiry.cancel()
        return kept.run if kept else None

    def find(self, job_id: object, owner: str | None) -> Run | None:
        kept = self._kept.get(job_id) if isinstance(job_id, str) else None
        return kept.run if kept and kept.is_job and kept.owner == owner else None

    def repeated(self, owner: str | None, call: Callable[[], str]) -> Run | None:
        """The job of this very call, if its result is still to be collected."""
        if not self._kept:
            return None
        jobs = {kept.call: kept.run for kept in self._kept.values() if kept.call and kept.owner == owner}
        return jobs.get(call()) if jobs else None

    def collected(self, run: Run) -> None:
        if self._kept and (kept := self._kept.get(run.id)):
            kept.call = None
            kept.is_collected = True

    def disown(self, owner: str | None) -> None:
        """Ends the jobs of an owner who can never ask after them again."""
        for run_id in [run_id for run_id, kept in self._kept.items() if kept.owner == owner]:
            self._drop(run_id)

    def close(self) -> None:
        for run_id in list(self._kept):
            self._drop(run_id)

    def _put(self, run: Run, owner: str | None, call: str | None, is_job: bool, seconds: float) -> None:
        self.unpark(run.id)
        at_work = sum(kept.run.weight for kept in self._kept.values() if not kept.run.task.done())
        if not run.task.done() and at_work + run.weight > self._room:
            run.task.cancel()
            cause = f"The messages of the running jobs fill their {self._room >> 20} MiB"
            raise DaiError(Code.TOO_MANY_JOBS, f"{cause}, so this call was cancelled.")
        if len(self._kept) >= self._limit:
            spare = [key for key, kept in self._kept.items() if kept.is_collected]
            spare += [key for key, kept in self._kept.items() if kept.run.task.done() or not kept.is_job]
            if not spare:
                run.task.cancel()
                raise DaiError(Code.TOO_MANY_JOBS, f"{self._limit} jobs are running, so this call was cancelled.")
            self._drop(spare[0])
        expiry = asyncio.get_running_loop().call_later(seconds, self._drop, run.id)
        self._kept[run.id] = _Kept(run, owner, call, is_job, expiry)
        run.task.add_done_callback(lambda _: self._weigh_result(run))

    def _weigh_result(self, run: Run) -> None:
        """Makes room for a finished run's result. Collected results go first, then its own owner's, oldest first."""
        new = self._kept.get(run.id)
        if new is None or new.result_size or JobState.of(run) is not JobState.COMPLETED:
            return
        new.result_size = len(json.dumps(run.task.result(), ensure_ascii=False))
        others = [kept for kept in self._kept.values() if kept.result_size and kept is not new]
        excess = new.result_size + sum(kept.result_size for kept in others) - self._room
        for kept in sorted(others, key=lambda kept: (not kept.is_collected, kept.owner != new.owner)):
            if excess <= 0:
                break
            excess -= kept.result_size
            self._drop(kept.run.id)

    def _drop(self, run_id: str) -> None:
        kept = self._kept.pop(run_id)
        kept.expiry.cancel()
        kept.run.task.cancel()
