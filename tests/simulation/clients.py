"""MCP clients of both eras, and the requests that they have under way."""

import asyncio
import json
from contextvars import ContextVar, copy_context
from functools import partial
from itertools import count

from attrs import define, field

from application.mcp.messages import META, STATELESS_VERSION, Envelope
from tests.simulation.world import Prompt

_SERVED = ContextVar("SERVED", default=None)
"""The request on whose behalf a task was started."""


def tracked_task(loop, coroutine, **options):
    task = asyncio.Task(coroutine, loop=loop, **options)
    if request := _SERVED.get():
        request.tasks.append(task)
    return task


@define(eq=False)
class Request:
    client: "Client"
    tool: str
    arguments: dict
    needs: tuple = ()
    """The least that a success takes."""
    reach: object = None
    """The files that it may touch. None if it finds them itself."""
    trace: bytes | None = None
    """Text that its change adds, and no other."""
    name: str = ""
    connections: list = field(factory=list)
    tasks: list = field(factory=list)
    was_lost: bool = False
    """Its client has missed an outcome, so the work may go on, or be done."""
    standing: set = field(factory=set)
    onces: dict = field(factory=dict)
    quotable: set = field(factory=set)
    """The projects in which reading was not `never`."""

    def holds(self, group, project):
        return (group, project) in self.standing or (group, project) in self.onces


class Client:
    def __init__(self, name, world, loop, on_outcome, is_classic=False, has_chat=True, elicits=True):
        self.name = self._first_name = name
        self.has_chat = has_chat
        self.is_classic = is_classic
        self.seen = {}
        """The text and hash of each file, as last read."""
        self.looked = {}
        """The last step at which it was reading each file."""
        self.last = None
        """The request that it may repeat."""
        self._mcp, self._prompts, self._loop, self._on_outcome = world.product.mcp(), world.prompts, loop, on_outcome
        self._capabilities = {"elicitation": {}} if elicits else {}
        self._session = None
        self._numbers = count(1)

    async def begin(self):
        """A new session is a new chat, and the owner can tell it by the name."""
        if self._session:
            await self._mcp.end_session(Envelope({"mcp-session-id": self._session}))
        self.name, self._session = f"{self._first_name}{next(self._numbers)}", None
        hello = {"protocolVersion": "2025-11-25", "capabilities": self._capabilities, "clientInfo": {"name": self.name}}
        self._session = (await self._post({"id": 0, "method": "initialize", "params": hello})).session_id

    def send(self, request, **more):
        context = copy_context()
        context.run(_SERVED.set, request)
        connection = self._loop.create_task(self._call(request, more), context=context)
        request.connections.append(connection)
        connection.add_done_callback(request.connections.remove)
        connection.add_done_callback(lambda _: connection.cancelled() or connection.result())

    async def _call(self, request, more):
        params, headers = {"name": request.tool, "arguments": request.arguments, **more}, {}
        if not self.is_classic:
            meta = {"protocolVersion": STATELESS_VERSION, "clientCapabilities": self._capabilities}
            params["_meta"] = {META + key: value for key, value in (meta | {"clientInfo": {"name": self.name}}).items()}
            params["_meta"]["threadId"] = self.name if self.has_chat else None
            headers = {"mcp-protocol-version": STATELESS_VERSION, "mcp-method": "tools/call", "mcp-name": request.tool}
        reply = await self._post({"id": next(self._numbers), "method": "tools/call", "params": params}, headers)
        if reply.status == 404 and request.name == self.name:
            await self.begin()
        result = (reply.message or {}).get("result")
        if result and "inputRequests" in result:
            ((key, asked),) = result["inputRequests"].items()
            resume = partial(self.send, request, requestState=result["requestState"])
            self._prompt(asked, lambda answer: resume(inputResponses={key: answer}))
        self._on_outcome(request, result)

    async def _post(self, message, headers=None):
        envelope = Envelope(headers or {"mcp-session-id": self._session})
        data = json.dumps({"jsonrpc": "2.0", **message}).encode()
        return await self._mcp.handle(data, envelope, partial(self._hear, envelope.headers))

    def _hear(self, headers, message):
        """An answer goes to the session that asked, even if that has ended."""

        def reply(answer):
            self._loop.create_task(self._post({"id": message["id"], "result": answer}, headers))

        if message.get("method") == "elicitation/create":
            self._prompt(message, reply)

    def _prompt(self, asked, send):
        def answer(level, globally):
            send({"action": "accept", "content": {"decision": level}})

        self._prompts.append(Prompt(asked["params"]["message"], "client", answer))
