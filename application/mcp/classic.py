"""MCP up to 2025-11-25: sessions opened by `initialize`, and questions as requests to the client."""

import asyncio
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from attrs import define, field

from application.hooks import Client, Moment
from application.jobs.run import Audience, Run
from application.mcp import batches
from application.mcp.messages import (
    ACCEPTED,
    CLASSIC_VERSIONS,
    Envelope,
    Message,
    Reply,
    RequestId,
    RpcCode,
    RpcError,
    client_name,
    log_level,
    not_one_object,
    object_at,
    text_at,
    unsupported_version,
)
from application.mcp.methods import CAPABILITIES, Methods, identity, name_of
from application.mcp.older import capabilities_in, question_in, result_in
from application.mcp.subscriptions import (
    INTERESTS,
    LISTS,
    MAXIMUM_INTERESTS,
    Interests,
    Stream,
    Subscriptions,
    is_interest,
)
from application.ports.client import NO_CHANNEL, Caller, Json, Send
from domain.errors import Code, DaiError
from domain.sessions import MAXIMUM_SESSIONS, Sessions


@define
class _Session:
    id: str
    client: Client
    log_level: str | None = "info"
    interests: Interests = field(factory=lambda: Interests(set(LISTS.values())))
    stream: Stream | None = None
    running: dict[RequestId, Run] = field(factory=dict)
    awaited: dict[RequestId, asyncio.Future[Json]] = field(factory=dict)
    numbers: "count[int]" = field(factory=count)
    ended: bool = False

    def put_questions(self, run: Run, send: Send) -> bool:
        """On the call's own stream. An answer may come after the call has ended."""
        for asked in run.inputs.values():
            if not asked.sent:
                asked.sent, request_id = True, f"dai-{next(self.numbers)}"
                self.awaited[request_id] = asked.answer
                asked.answer.add_done_callback(lambda _, key=request_id: self.awaited.pop(key))  # type: ignore[misc]
                send({"jsonrpc": "2.0", "id": request_id, **question_in(self.client.protocol_version, asked.request)})
        return False

    def take_answer(self, request_id: RequestId, result: object) -> None:
        answer = self.awaited.get(request_id)
        if answer and not answer.done() and isinstance(result, dict):
            answer.set_result(result)
        elif answer and not answer.done():
            answer.set_exception(DaiError(Code.UNSUPPORTED, "The client could not answer the question."))

    def set_level(self, params: Json) -> None:
        self.log_level = log_level(text_at(params, "level"))

    def subscribe(self, params: Json) -> None:
        uri = text_at(params, "uri")
        if not is_interest(uri) or len(self.interests.uris | {uri}) > MAXIMUM_INTERESTS:
            raise RpcError(RpcCode.INVALID_PARAMS, f"A session can follow {INTERESTS}.")
        self.interests.uris.add(uri)

    def unsubscribe(self, params: Json) -> None:
        self.interests.uris.discard(text_at(params, "uri"))


_SESSION_METHODS: dict[str | None, Callable[[_Session, Json], None]] = {
    "ping": lambda session, params: None,
    "logging/setLevel": _Session.set_level,
    "resources/subscribe": _Session.subscribe,
    "resources/unsubscribe": _Session.unsubscribe,
}


class ClassicEra:
    def __init__(self, methods: Methods, subscriptions: Subscriptions, on_chat_end: Callable[[str], None]) -> None:
        self._methods = methods
        self._hooks = methods.catalog.hooks
        self._subscriptions = subscriptions
        self._on_chat_end = on_chat_end
        self._sessions = Sessions[_Session](self._ended)
        self._farewells: set[asyncio.Task[None]] = set()
        self._orphans: dict[Run, tuple[_Session, RequestId | None]] = {}
        """The calls under way whose connection was lost, and which no retry has taken over."""

    async def handle(self, message: Message, envelope: Envelope, send: Send) -> Reply:
        if message.method == "initialize" and message.id is not None:
            return await self._initialize(message)
        session = self._enter(envelope)
        try:
            if message.method is None or message.id is None:
                if message.id is not None:
                    session.take_answer(message.id, message.body.get("result"))
                elif message.method == "notifications/cancelled":
                    self._cancel(session, message.params.get("requestId"))
                elif message.method == "notifications/roots/list_changed":
                    self._methods.client_roots.forget(session.id)
                return ACCEPTED
            result = await self._answer(session, message, message.id, envelope, send)
        except RpcError as error:
            # These clients take any other status for a transport failure, and 404 for an ended session.
            return Reply.failure(message.id, error, status=200)
        finally:
            self._sessions.leave(session.id, time.monotonic())
        if result is None and session.ended:
            raise _session_ended()
        if result is None:
            return Reply(200)
        return Reply.result(message, result_in(session.client.protocol_version, result))

    def check_takes_batches(self, envelope: Envelope) -> None:
        if envelope.session_id is None or self._visit(envelope).client.protocol_version != batches.VERSION:
            raise not_one_object()

    async def listen(self, envelope: Envelope, send: Send) -> None:
        """A session has one stream for what belongs to no request. An open stream does not keep it alive."""
        session = self._visit(envelope)
        if session.stream:
            session.stream.ended.set()
        stream = Stream(
            session.interests, lambda method, params: send({"jsonrpc": "2.0", "method": method, "params": params})
        )
        with self._subscriptions.open(stream):
            session.stream = stream
            try:
                send({})
                await stream.ended.wait()
            finally:
                session.stream = None if session.stream is stream else session.stream

    def end_session(self, envelope: Envelope) -> None:
        self._sessions.end(self._enter(envelope).id)

    async def close(self) -> None:
        for session in self._sessions.states():
            self._sessions.end(session.id)
        await asyncio.gather(*self._farewells)

    async def _initialize(self, request: Message) -> Reply:
        requested, session_id = text_at(request.params, "protocolVersion"), secrets.token_urlsafe(24)
        version = requested if requested in CLASSIC_VERSIONS else CLASSIC_VERSIONS[0]
        client = Client(
            name=client_name(request.params.get("clientInfo")),
            protocol_version=version,
            capabilities=capabilities_in(version, object_at(request.params, "capabilities")),
            session_id=session_id,
        )
        if not self._sessions.open(session_id, _Session(session_id, client), time.monotonic()):
            raise RpcError(RpcCode.TOO_BUSY, f"{MAXIMUM_SESSIONS} sessions are open. Try again later.")
        await self._hooks.run(Moment.INITIALIZE, client)
        await self._hooks.run(Moment.SESSION_START, client)
        info = self._methods.info
        result = {
            "protocolVersion": client.protocol_version,
            "capabilities": CAPABILITIES,
            "serverInfo": info.implementation,
        }
        return Reply.result(request, result | info.guidance, session_id)

    def _enter(self, envelope: Envelope) -> _Session:
        if envelope.version is not None and envelope.version not in CLASSIC_VERSIONS:
            raise unsupported_version(envelope.version)
        if envelope.session_id is None:
            raise RpcError(RpcCode.INVALID_REQUEST, "Mcp-Session-Id is missing. Send initialize first.")
        session = self._sessions.enter(envelope.session_id, time.monotonic())
        if session is None:
            raise _session_ended()
        return session

    def _visit(self, envelope: Envelope) -> _Session:
        session = self._enter(envelope)
        self._sessions.leave(session.id, time.monotonic())
        return session

    async def _answer(
        self, session: _Session, request: Message, request_id: RequestId, envelope: Envelope, send: Send
    ) -> Json | None:
        """None if the request was cancelled."""
        if own := _SESSION_METHODS.get(request.method):
            own(session, request.params)
            return {}
        client = session.client
        if request.method not in self._methods.running:
            caller = envelope.caller(client.name, client.capabilities, request, NO_CHANNEL, session.id)
            return await self._methods.answer_at_once(request, caller)
        run = Run(name_of(request), is_patient=False, weight=request.weight)
        caller = envelope.caller(client.name, client.capabilities, request, run, session.id)
        job = self._methods.start(request, caller, run)
        session.running[request_id] = job or run
        try:
            if job:
                run = session.running[request_id] = await self._methods.join(job, request, caller, run)
                self._orphans.pop(run, None)
            try:
                audience = Audience(send, request.progress_token, session.log_level)
                await self._methods.attend(run, audience, lambda: session.put_questions(run, send))
            except asyncio.CancelledError:
                self._keep_orphan(session, request, caller, run)
                raise
        finally:
            session.running.pop(request_id, None)
        return None if run.task.cancelled() else self._methods.outcome(request, caller, run)

    def _keep_orphan(self, session: _Session, request: Message, caller: Caller, run: Run) -> None:
        """In this era a lost connection is no cancellation. The work goes on as a job, which a retry joins."""
        if run.is_cancelled or not self._methods.can_be_job(request, run):
            run.cancel()
            return
        for asked in run.inputs.values():
            # It may have been lost with the stream.
            asked.sent = False
        with suppress(DaiError):
            self._methods.jobs.keep(run, caller.owner, identity(request, caller))
            self._orphans[run] = (session, request.id)
            run.task.add_done_callback(lambda _: self._orphans.pop(run, None))

    def _cancel(self, session: _Session, request_id: object) -> None:
        if isinstance(request_id, str | int):
            lost = (run for run, (owner, its_id) in self._orphans.items() if owner is session and its_id == request_id)
            if run := session.running.get(request_id) or next(lost, None):
                run.cancel()

    def _ended(self, session: _Session) -> None:
        session.ended = True
        runs = [*session.running.values(), *(run for run, (owner, _) in self._orphans.items() if owner is session)]
        for run in runs:
            run.cancel()
        for answer in list(session.awaited.values()):
            answer.cancel()
        self._methods.jobs.disown(Caller(session_id=session.id).owner)
        if session.stream:
            session.stream.ended.set()
        self._on_chat_end(Caller(session_id=session.id).chat or "")
        if self._hooks.at(Moment.SESSION_END):
            farewell = asyncio.create_task(self._hooks.run(Moment.SESSION_END, session.client))
            self._farewells.add(farewell)
            farewell.add_done_callback(self._farewells.discard)


def _session_ended() -> RpcError:
    return RpcError(RpcCode.INVALID_REQUEST, "This session has ended. Send initialize again.", status=404)
