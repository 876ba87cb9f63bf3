"""The methods that run someone's function, and so may ask, report progress or take long. Both eras share them."""

import asyncio
import time
from collections.abc import Callable
from functools import partial

from attrs import frozen

from application.calls import toolbox
from application.calls.call import Services
from application.calls.content import prompt_result, resource_result, tool_result
from application.calls.declaration import Area, Tool
from application.calls.failures import reported
from application.jobs.run import Audience, Run
from application.mcp.listing import Listing
from application.mcp.messages import Message, RpcCode, RpcError, object_at, text_at
from application.ports.client import Caller, Json, MissingCapability
from domain.errors import Code, DaiError

_ABSENT = (Code.NOT_FOUND, Code.FILE_NOT_OPEN)
RETRY_SECONDS = 60.0
"""For how long after its end a job can still answer a repeat of its call."""
_CHECK_SECONDS = 4.0
"""For checking such a repeat. It comes on top of the wait for the job."""
_REFUSALS = (Code.PERMISSION_DENIED, Code.OUTSIDE_WORKSPACE, Code.READ_ONLY, Code.UNKNOWN_TOOL)


@frozen
class ServerInfo:
    name: str
    title: str | None
    version: str
    instructions: str | None

    @property
    def implementation(self) -> Json:
        return {"name": self.name, **({"title": self.title} if self.title else {}), "version": self.version}

    @property
    def guidance(self) -> Json:
        return {"instructions": self.instructions} if self.instructions else {}


CAPABILITIES: Json = {
    "tools": {"listChanged": True},
    "prompts": {"listChanged": True},
    "resources": {"listChanged": True, "subscribe": True},
    "completions": {},
    "logging": {},
}


class Methods:
    def __init__(self, info: ServerInfo, services: Services, listing: Listing) -> None:
        self.info = info
        self.jobs = services.jobs
        self.catalog = services.catalog
        self.client_roots = services.scopes.client_roots
        self._services = services
        self._listing = listing
        self.running = {"tools/call": self._call, "prompts/get": self._prompt, "resources/read": self._read}

    async def answer_at_once(self, request: Message, caller: Caller) -> Json:
        method = self._listing.methods.get(request.method or "")
        if method is None:
            raise RpcError(RpcCode.METHOD_NOT_FOUND, f"Method not found: {str(request.method)[:100]}")
        try:
            return await method(request.params, caller)
        except RpcError:
            raise
        except Exception as error:
            raise _as_rpc_error(error, str(request.method)) from None

    def start(self, request: Message, caller: Caller, run: Run) -> Run | None:
        """Starts `run`, the caller's channel. But if this very call already has a job, returns that to `join`."""
        if job := self.jobs.repeated(caller.owner, partial(identity, request, caller)):
            if self._is_current(job):
                return job
            self.jobs.collected(job)
        run.start(self.running[request.method or ""](request.params, caller))
        return None

    async def join(self, job: Run, request: Message, caller: Caller, run: Run) -> Run:
        """The run to attend to. A call that is refused by now takes the usual path, which says so and logs it."""
        if not await self._is_refused(request.params, caller, job) or job.is_cancelled:
            return job
        run.start(self._call(request.params, caller))
        return run

    async def attend(self, run: Run, audience: Audience, must_leave: Callable[[], bool]) -> None:
        """Until the run has ended, `must_leave` says so, or the client has waited long enough."""
        deadline = time.monotonic() + self.jobs.patience
        run.audience = audience
        try:
            # Most calls are done after one turn of the loop, and then need no timer.
            await asyncio.sleep(0)
            while not must_leave() and not run.task.done():
                if time.monotonic() >= deadline and not self._ends_by_itself(run):
                    return
                await run.change(deadline - time.monotonic() if time.monotonic() < deadline else 0.25)
        finally:
            if run.audience is audience:
                run.audience = None

    def outcome(self, request: Message, caller: Caller, run: Run) -> Json:
        """The result; or, for a tool that is still at work, the id of the job that it now is."""
        if run.task.done():
            self.jobs.collected(run)
            return (
                failure(DaiError(Code.CANCELLED, "The job was cancelled."))
                if run.task.cancelled()
                else run.task.result()
            )
        if request.method != "tools/call":
            run.task.cancel()
            raise RpcError(RpcCode.INTERNAL_ERROR, f"{run.name} took over {self.jobs.patience:g} s.")
        try:
            self.jobs.keep(run, caller.owner, identity(request, caller))
        except DaiError as error:
            return failure(error)
        advice = f"{run.name} is still at work. Call job_status with this job_id to wait for its result."
        return tool_result({"job_id": run.id, "state": "working", "message": advice})

    def can_be_job(self, request: Message, run: Run) -> bool:
        return request.method == "tools/call" and not self._follows_job(run)

    def _follows_job(self, run: Run) -> bool:
        tool = self.catalog.all(Tool).get(run.name)
        return tool is not None and tool.area is Area.JOBS

    def _ends_by_itself(self, run: Run) -> bool:
        """The wait for permission to begin has a limit of its own, as has the wait for a job."""
        return (run.began is None and self._services.gate.is_asking_for(run)) or self._follows_job(run)

    def _is_current(self, job: Run) -> bool:
        """Whether its result would still be that of a new call. Typing in the IDE is unseen, hence the time limit."""
        if job.is_cancelled or job.task.cancelled():
            return False
        if not job.task.done():
            return True
        is_latest = job.began is not None and (self._services.accounting.last_work or 0) <= job.began
        return is_latest and time.time() - job.updated < RETRY_SECONDS

    async def _is_refused(self, params: Json, caller: Caller, job: Run) -> bool:
        try:
            async with asyncio.timeout(_CHECK_SECONDS):
                tool = await self._listing.tool(job.name, caller)
                return await toolbox.is_refused(self._services, tool, object_at(params, "arguments"), caller)
        except (DaiError, RpcError, TimeoutError) as error:
            # The job itself may be what keeps the IDE from answering, and must not be started twice for that.
            return job.task.done() or (isinstance(error, DaiError) and error.code in _REFUSALS)

    async def _call(self, params: Json, caller: Caller) -> Json:
        name, arguments = text_at(params, "name"), object_at(params, "arguments")
        try:
            tool = await self._listing.tool(name, caller)
            if tool.requires:
                toolbox.check_client(tool, caller)
            return tool_result(await toolbox.run(self._services, tool, arguments, caller))
        except RpcError:
            raise
        except Exception as error:
            if isinstance(error, MissingCapability) and caller.session_id is None:
                raise _as_rpc_error(error, name) from None
            return failure(reported(error, name))

    async def _prompt(self, params: Json, caller: Caller) -> Json:
        prompt, arguments = self._listing.prompt(text_at(params, "name")), object_at(params, "arguments")
        try:
            # Clients send an empty string for an optional argument that the user skipped.
            given = {name: value for name, value in arguments.items() if value != ""}
            value = await toolbox.run(self._services, prompt, given, caller)
            return {"description": prompt.description, **prompt_result(value)}
        except Exception as error:
            raise _as_rpc_error(error, prompt.name) from None

    async def _read(self, params: Json, caller: Caller) -> Json:
        uri = text_at(params, "uri")
        code = RpcCode.RESOURCE_NOT_FOUND if caller.session_id else RpcCode.INVALID_PARAMS
        if (found := self._listing.resource(uri)) is None:
            raise RpcError(code, "Resource not found", {"uri": uri[:1000]})
        resource, arguments = found
        try:
            value = await toolbox.run(self._services, resource, arguments, caller)
            freshness = {} if caller.session_id else {"ttlMs": int(resource.cache_seconds * 1000)}
            return resource_result(uri, resource.mime_type, value) | freshness
        except Exception as error:
            if isinstance(error, DaiError) and error.code in _ABSENT:
                raise RpcError(code, str(error), {"uri": uri}) from None
            raise _as_rpc_error(error, resource.name) from None


def identity(request: Message, caller: Caller) -> str:
    """What makes two requests the same call. Clients without an owner are told apart by their names alone."""
    salient = {key: request.params.get(key) or None for key in ("name", "uri", "arguments")}
    return toolbox.fingerprint(request.method, salient, caller.owner, caller.name, repr(caller.place))


def name_of(request: Message) -> str:
    return str(request.params.get("name") or request.params.get("uri"))[:200]


def failure(error: DaiError) -> Json:
    return {"content": [{"type": "text", "text": str(error)}], "isError": True}


def _as_rpc_error(error: Exception, name: str) -> RpcError:
    if isinstance(error, RpcError):
        return error
    if isinstance(error, MissingCapability):
        return RpcError(RpcCode.MISSING_CAPABILITY, str(error), {"requiredCapabilities": error.required})
    told = reported(error, name)
    code = RpcCode.INTERNAL_ERROR if told.code is Code.INTERNAL_ERROR else RpcCode.INVALID_PARAMS
    return RpcError(code, str(told))
