"""MCP 2026-07-28: every request stands alone, and questions travel as multi round-trip requests.

A call that asks something stays where it is until the client is back with the answer. So its function
runs once, exactly as in the classic era, and `requestState` only has to name the waiting run.
"""

import asyncio

from application.calls.declaration import Tool
from application.hooks import Client, Moment
from application.jobs.run import Audience, Run
from application.mcp import tasks
from application.mcp.headers import check_header, check_routing_headers
from application.mcp.messages import (
    ACCEPTED,
    META,
    STATELESS_VERSION,
    VERSIONS,
    Envelope,
    Message,
    Reply,
    RpcCode,
    RpcError,
    answers_in,
    client_name,
    log_level,
    object_at,
    unsupported_version,
)
from application.mcp.methods import CAPABILITIES, Methods, failure, identity, name_of
from application.mcp.request_state import RequestStates
from application.mcp.subscriptions import (
    INTERESTS,
    LISTS,
    MAXIMUM_INTERESTS,
    Interests,
    Stream,
    Subscriptions,
    is_interest,
)
from application.ports.client import NO_CHANNEL, TASKS_EXTENSION, Caller, ClientChannel, Json, Send
from domain.errors import DaiError

_VERSION, _CAPABILITIES = f"{META}protocolVersion", f"{META}clientCapabilities"
_CACHED = (
    "server/discover",
    "tools/list",
    "prompts/list",
    "resources/list",
    "resources/templates/list",
    "resources/read",
)
_CACHING: Json = {"ttlMs": 60_000, "cacheScope": "private"}
"""A resource names its own time."""


class StatelessEra:
    def __init__(self, methods: Methods, states: RequestStates, subscriptions: Subscriptions) -> None:
        self._methods = methods
        self._jobs = methods.jobs
        self._states = states
        self._subscriptions = subscriptions
        self._meta = {f"{META}serverInfo": methods.info.implementation}
        self._jobs.on_change = lambda run: subscriptions.task_changed(run.id, lambda: tasks.detailed(run, self._jobs))

    async def handle(self, request: Message, envelope: Envelope, send: Send) -> Reply:
        if request.method is None:
            raise RpcError(RpcCode.INVALID_REQUEST, "This protocol version takes no responses.")
        if request.id is None:
            return ACCEPTED
        self._check(request, envelope)
        result = {"resultType": "complete", "_meta": self._meta, **await self._answer(request, envelope, send)}
        if request.method in _CACHED and result["resultType"] == "complete":
            result = _CACHING | result
        return Reply.result(request, result)

    def _check(self, request: Message, envelope: Envelope) -> None:
        version = request.meta.get(_VERSION)
        if not isinstance(version, str) or not isinstance(request.meta.get(_CAPABILITIES), dict):
            raise RpcError(RpcCode.INVALID_PARAMS, f"_meta needs {_VERSION} and {_CAPABILITIES}.")
        check_header("MCP-Protocol-Version", envelope.version, version)
        if version != STATELESS_VERSION:
            raise unsupported_version(version)
        check_routing_headers(request, envelope, self._methods.catalog.all(Tool))

    async def _answer(self, request: Message, envelope: Envelope, send: Send) -> Json:
        if request.method in self._methods.running:
            return await self._run(request, envelope, send)
        caller = _caller(request, envelope, NO_CHANNEL)
        if request.method == "server/discover":
            client = Client(caller.name, STATELESS_VERSION, caller.capabilities)
            await self._methods.catalog.hooks.run(Moment.INITIALIZE, client)
            capabilities: Json = CAPABILITIES | {"extensions": {TASKS_EXTENSION: {}}}
            return {"supportedVersions": list(VERSIONS), "capabilities": capabilities, **self._methods.info.guidance}
        if request.method == "subscriptions/listen":
            return await self._listen(request, caller, send)
        if request.method in tasks.METHODS:
            return tasks.answer(request, caller, self._jobs)
        return await self._methods.answer_at_once(request, caller)

    async def _run(self, request: Message, envelope: Envelope, send: Send) -> Json:
        audience = Audience(send, request.progress_token, log_level(request.meta.get(f"{META}logLevel")))
        answers, state = answers_in(request.params), request.params.get("requestState")
        run = Run(name_of(request), is_patient=True, early_answers=answers, weight=request.weight)
        caller = _caller(request, envelope, run)
        if state is not None:
            run = self._resume(request, caller, state, answers)
        elif job := self._methods.start(request, caller, run):
            run = await self._methods.join(job, request, caller, run)
        has_tasks = request.method == "tools/call" and caller.supports("tasks")
        try:
            await self._methods.attend(run, audience, lambda: bool(run.inputs) or (has_tasks and run.wants_task))
            if run.inputs:
                # Lets questions that were put side by side all arrive.
                await asyncio.sleep(0.001)
        except asyncio.CancelledError:
            if self._jobs.find(run.id, caller.owner) is None:
                run.task.cancel()
            raise
        try:
            if has_tasks and (run.wants_task or not (run.inputs or run.task.done())):
                self._jobs.keep(run, caller.owner)
                return {"resultType": "task", **tasks.summary(run, self._jobs)}
            if run.inputs and not run.task.done():
                self._jobs.park(run, caller.owner)
                return {
                    "resultType": "input_required",
                    "inputRequests": {key: asked.request for key, asked in run.inputs.items()},
                    "requestState": self._states.seal(identity(request, caller), {"run": run.id}),
                }
        except DaiError as error:
            if request.method != "tools/call":
                raise RpcError(RpcCode.TOO_BUSY, str(error)) from None
            return failure(error)
        return self._methods.outcome(request, caller, run)

    def _resume(self, request: Message, caller: Caller, state: object, answers: dict[str, Json]) -> Run:
        run = self._jobs.unpark(self._states.open(identity(request, caller), state)["run"])
        if run is None:
            raise RpcError(RpcCode.INVALID_PARAMS, "requestState has expired or was used. Call without it.")
        for key, response in answers.items():
            run.answer(key, response)
        return run

    async def _listen(self, request: Message, caller: Caller, send: Send) -> Json:
        wanted = object_at(request.params, "notifications")
        lists = {name for name in LISTS.values() if wanted.get(f"{name}ListChanged") is True}
        uris, task_ids = _strings(wanted, "resourceSubscriptions"), _strings(wanted, "taskIds")
        if task_ids:
            tasks.require_tasks(caller)
        task_ids = [task_id for task_id in task_ids if self._jobs.find(task_id, caller.owner)]
        agreed = {f"{name}ListChanged": True for name in sorted(lists)} | {
            "resourceSubscriptions": uris,
            "taskIds": task_ids,
        }
        meta = {f"{META}subscriptionId": request.id}

        def notify(method: str, params: Json) -> None:
            send({"jsonrpc": "2.0", "method": method, "params": {**params, "_meta": meta}})

        stream = Stream(Interests(lists, set(uris), set(task_ids)), notify)
        with self._subscriptions.open(stream):
            notify(
                "notifications/subscriptions/acknowledged", {"notifications": {k: v for k, v in agreed.items() if v}}
            )
            await stream.ended.wait()
        return {"_meta": self._meta | meta}


def _caller(request: Message, envelope: Envelope, channel: ClientChannel) -> Caller:
    return envelope.caller(
        client_name(request.meta.get(f"{META}clientInfo")), request.meta[_CAPABILITIES], request, channel
    )


def _strings(parent: Json, key: str) -> list[str]:
    values = parent.get(key) or []
    if not isinstance(values, list) or len(values) > MAXIMUM_INTERESTS or not all(map(is_interest, values)):
        raise RpcError(RpcCode.INVALID_PARAMS, f"{key} must be a list of {INTERESTS}.")
    return values
