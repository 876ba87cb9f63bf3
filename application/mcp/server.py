"""One endpoint for both eras. How a message opens decides which one serves it."""

import asyncio
import time

from application.jobs.store import Jobs
from application.mcp import messages
from application.mcp.batches import answer_batch
from application.mcp.classic import ClassicEra
from application.mcp.load import SMALL_MESSAGE_BYTES, Load, client_of, too_many_calls, weight_of
from application.mcp.messages import META, STATELESS_VERSION, Envelope, Message, Reply, RpcCode, RpcError
from application.mcp.methods import failure
from application.mcp.stateless import StatelessEra
from application.mcp.subscriptions import Subscriptions
from application.ports.client import Json, Send
from application.urgency import urgent
from domain.errors import DaiError

_INLINE_BYTES = 256 * 1024


class McpServer:
    def __init__(self, stateless: StatelessEra, classic: ClassicEra, subscriptions: Subscriptions, jobs: Jobs) -> None:
        self._stateless = stateless
        self._classic = classic
        self._subscriptions = subscriptions
        self._jobs = jobs
        self.load = Load()
        self._last_used = time.monotonic()

    @property
    def idle_seconds(self) -> float:
        """A client that only listens keeps no server alive; its bridge starts another when it needs one."""
        return 0.0 if self._jobs.is_busy else time.monotonic() - self._last_used

    async def handle(self, data: bytes, envelope: Envelope, send: Send) -> Reply:
        self._last_used = time.monotonic()
        try:
            if len(data) <= SMALL_MESSAGE_BYTES:
                return await self._dispatch(messages.parse(data), 0, envelope, send)
            weight = weight_of(data)
            with self.load.room(envelope, weight):
                return await self._dispatch(await _parsed(data), weight, envelope, send)
        except RpcError as error:
            return Reply.failure(None, error)

    async def _dispatch(self, body: Json | list[object], weight: int, envelope: Envelope, send: Send) -> Reply:
        if isinstance(body, list):
            self._classic.check_takes_batches(envelope)
            return await answer_batch(body, weight, lambda member: self._serve(self._classic, member, envelope, send))
        try:
            message = messages.message_of(body, weight)
            era = self._stateless if _is_stateless(message, envelope) else self._classic
            return await self._serve(era, message, envelope, send)
        except RpcError as error:
            return Reply.failure(messages.id_of(body), error)

    async def _serve(self, era: StatelessEra | ClassicEra, message: Message, envelope: Envelope, send: Send) -> Reply:
        quota = self.load.quota_for(message)
        if quota is None:
            return await era.handle(message, envelope, send)
        client = client_of(envelope)
        if not quota.take(client):
            return _refusal(message, too_many_calls(quota), era is self._stateless)
        try:
            if quota is self.load.cancellations:
                with urgent():
                    return await era.handle(message, envelope, send)
            return await era.handle(message, envelope, send)
        finally:
            quota.give_back(client)

    async def listen(self, envelope: Envelope, send: Send) -> Reply:
        try:
            await self._classic.listen(envelope, send)
        except RpcError as error:
            return Reply.failure(None, error)
        return Reply(200)

    async def end_session(self, envelope: Envelope) -> Reply:
        try:
            self._classic.end_session(envelope)
        except RpcError as error:
            return Reply.failure(None, error)
        return Reply(204)

    async def close(self) -> None:
        self._subscriptions.close()
        self._jobs.close()
        await self._classic.close()


def _is_stateless(message: Message, envelope: Envelope) -> bool:
    if f"{META}protocolVersion" in message.meta or message.method == "server/discover":
        return True
    return envelope.version == STATELESS_VERSION and message.method != "initialize"


async def _parsed(data: bytes) -> Json | list[object]:
    if len(data) <= _INLINE_BYTES:
        return messages.parse(data)
    return await asyncio.to_thread(messages.parse, data)


def _refusal(request: Message, error: DaiError, is_stateless: bool) -> Reply:
    """For a tool call it is a result, which the agent gets to read. Classic clients take any status but 200 badly."""
    if request.method == "tools/call":
        return Reply.result(request, failure(error) | ({"resultType": "complete"} if is_stateless else {}))
    return Reply.failure(request.id, RpcError(RpcCode.TOO_BUSY, str(error)), None if is_stateless else 200)
