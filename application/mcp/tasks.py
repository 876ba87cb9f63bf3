"""MCP's Tasks extension: the same jobs that `job_status` shows, in the protocol's own words."""

from datetime import UTC, datetime

from application.jobs.run import Run
from application.jobs.store import Jobs, JobState
from application.mcp.messages import Message, RpcCode, RpcError, answers_in
from application.ports.client import Caller, Json, MissingCapability

METHODS = ("tasks/get", "tasks/update", "tasks/cancel")
_POLL_INTERVAL_MS = 1000


def require_tasks(caller: Caller) -> None:
    if not caller.supports("tasks"):
        error = MissingCapability("tasks")
        raise RpcError(RpcCode.MISSING_CAPABILITY, str(error), {"requiredCapabilities": error.required})


def answer(request: Message, caller: Caller, jobs: Jobs) -> Json:
    require_tasks(caller)
    run = jobs.find(request.params.get("taskId"), caller.owner)
    if run is None:
        raise RpcError(RpcCode.INVALID_PARAMS, "This client has no such task.")
    if request.method == "tasks/get":
        if run.task.done():
            jobs.collected(run)
        return detailed(run, jobs)
    if request.method == "tasks/cancel":
        run.cancel()
    else:
        for key, response in answers_in(request.params).items():
            run.answer(key, response)
    return {}


def summary(run: Run, jobs: Jobs) -> Json:
    return {
        "taskId": run.id,
        "status": JobState.of(run).value,
        **({"statusMessage": run.status_message} if run.status_message else {}),
        "createdAt": _time(run.created),
        "lastUpdatedAt": _time(run.updated),
        "ttlMs": int(jobs.lifetime * 1000),
        "pollIntervalMs": _POLL_INTERVAL_MS,
    }


def detailed(run: Run, jobs: Jobs) -> Json:
    task, state = summary(run, jobs), JobState.of(run)
    if state is JobState.INPUT_REQUIRED:
        task["inputRequests"] = {key: asked.request for key, asked in run.inputs.items()}
    elif state is JobState.COMPLETED:
        task["result"] = {"resultType": "complete", **run.task.result()}
    elif state is JobState.FAILED:
        error = run.task.exception()
        task["error"] = (error if isinstance(error, RpcError) else RpcError(RpcCode.INTERNAL_ERROR, "It failed.")).error
    return task


def _time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
