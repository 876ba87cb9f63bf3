"""Following and cancelling a call that has become a job, for clients without MCP's Tasks."""

import asyncio
import time

from attrs import define, frozen

from application.calls import needs
from application.calls.call import Call
from application.calls.content import Illustrated
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.jobs.relay import relay_questions
from application.jobs.run import Run
from application.jobs.store import JobState
from application.ports.client import Json
from domain.errors import Code, DaiError

_CANCEL_SECONDS = 5


@frozen
class JobArguments:
    job_id: str = argument("From the result of the call that became a job.", min_length=1, max_length=128)


@frozen
class StatusArguments(JobArguments):
    wait_ms: int = argument("How long to wait for the job's end.", 30_000, minimum=0, maximum=35_000)


@define(kw_only=True)
class JobStatus(Illustrated):
    job_id: str
    tool: str
    state: JobState
    message: str | None
    progress: float | None
    total: float | None
    result: Json | None = None
    error: str | None = None


@tool(Area.JOBS, Effect.READS, needs.overview, core=True, quiet=True)
async def job_status(call: Call, arguments: StatusArguments) -> JobStatus:
    """Waits for a call that returned a job_id, and gives its progress or its result."""
    run = _job(call, arguments)
    deadline = time.monotonic() + min(arguments.wait_ms / 1000, call.services.jobs.patience * 0.9)
    channel, relays = call.caller.channel, []
    try:
        while not run.task.done():
            relays += (new := relay_questions(run, channel))
            if new and channel.is_patient:
                # No request is open meanwhile, so the user may take their time.
                await asyncio.wait(new)
            elif time.monotonic() < deadline:
                await run.change(deadline - time.monotonic())
            else:
                break
    except asyncio.CancelledError:
        for relay in relays:
            relay.cancel()
        raise
    return _status(call, run)


@tool(Area.JOBS, Effect.SHOWS, needs.overview, core=True, quiet=True)
async def job_cancel(call: Call, arguments: JobArguments) -> JobStatus:
    """Stops a job. A change that is being written is completed first."""
    run = _job(call, arguments)
    run.cancel()
    await asyncio.wait([run.task], timeout=_CANCEL_SECONDS)
    return _status(call, run)


def _job(call: Call, arguments: JobArguments) -> Run:
    run = call.services.jobs.find(arguments.job_id, call.caller.owner)
    if run is None:
        raise DaiError(
            Code.NOT_FOUND,
            "This chat has no such job. Jobs end with the server and after two hours, and finished ones make room for "
            "newer ones. It may have done its work: look before you repeat it.",
        )
    return run


def _status(call: Call, run: Run) -> JobStatus:
    state, result, error, blocks = JobState.of(run), None, None, []
    if run.task.done():
        call.services.jobs.collected(run)
    if state is JobState.FAILED:
        error = str(run.task.exception())
    elif state is JobState.COMPLETED:
        outcome = run.task.result()
        if outcome["isError"]:
            state, error = JobState.FAILED, outcome["content"][0]["text"]
        else:
            result = outcome.get("structuredContent") or {"content": outcome["content"]}
            blocks = [block for block in outcome["content"] if block["type"] != "text"]
    done, total = run.last_progress or (None, None)
    status = JobStatus(
        job_id=run.id,
        tool=run.name,
        state=state,
        message=run.status_message,
        progress=done,
        total=total,
        result=result,
        error=error,
    )
    status.passed_on = blocks
    return status
