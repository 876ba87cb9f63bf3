"""Serves MCP on standard streams, from this process. The bridge, in contrast, forwards it."""

import asyncio
import threading
from contextlib import suppress
from typing import BinaryIO

from adapters.stdio.endpoint import routing_headers, stateless_version
from adapters.stdio.lines import TOO_LONG, lines_in
from application.mcp import messages
from application.mcp.messages import Envelope, Message, Reply, RequestId, RpcCode, RpcError
from application.mcp.server import McpServer
from application.ports.client import Json

_LAST_ANSWERS_SECONDS = 35
_SESSION_ENDED = 404
_BATCH = Message(None, None, {}, {}, {})
"""Stands for one, since only the server looks inside."""


class StreamServer:
    def __init__(self, mcp: McpServer, output: BinaryIO) -> None:
        self._mcp = mcp
        self._output = output
        self._opening = b""
        self._session_id: str | None = None
        self._renewal = asyncio.Lock()
        self._requests: dict[asyncio.Task[None], Message] = {}

    async def run(self, source: BinaryIO) -> None:
        """Until the input has ended, and what it asked is answered."""
        lines, loop = asyncio.Queue[bytes | None](), asyncio.get_running_loop()

        def read() -> None:
            with suppress(RuntimeError):
                try:
                    for line in lines_in(source):
                        loop.call_soon_threadsafe(lines.put_nowait, line)
                finally:
                    loop.call_soon_threadsafe(lines.put_nowait, b"")

        # No event loop can wait for the pipe that a Windows client hands over.
        threading.Thread(target=read, name="dai-input", daemon=True).start()
        while (line := await lines.get()) != b"":
            await self._accept(line)
        # A subscription never ends by itself.
        if awaited := [task for task, request in self._requests.items() if request.method != "subscriptions/listen"]:
            await asyncio.wait(awaited, timeout=_LAST_ANSWERS_SECONDS)

    async def _accept(self, line: bytes | None) -> None:
        """Requests run side by side; everything else keeps its order."""
        request_id = None
        try:
            if line is None:
                raise RpcError(RpcCode.PARSE_ERROR, TOO_LONG)
            body = messages.parse(line)
            if isinstance(body, list):
                if not self._session_id:
                    raise messages.not_one_object()
                await self._start(_BATCH, line)
                return
            request_id = messages.id_of(body)
            message = messages.message_of(body)
        except RpcError as error:
            self._write(Reply.failure(request_id, error).message)
            return
        if message.id is None or message.method is None:
            await self._handle(message, line)
            if message.method == "notifications/cancelled":
                self._cancel(message.params.get("requestId"))
        elif message.method == "initialize":
            self._write((await self._open(line)).message)
        elif message.method == "ping" and not self._session_id and not stateless_version(body):
            self._write(Reply.result(message, {}).message)
        else:
            await self._start(message, line)

    async def _start(self, request: Message, line: bytes) -> None:
        task = asyncio.create_task(self._answer(request, line))
        self._requests[task] = request
        task.add_done_callback(self._requests.pop)
        # So that a cancellation on the next line finds it under way.
        await asyncio.sleep(0)

    def _cancel(self, request_id: RequestId | None) -> None:
        """On the stateless protocol, hanging up is the cancellation. A session has seen to its own."""
        for task, request in self._requests.items():
            if request.id == request_id and stateless_version(request.body):
                task.cancel()

    async def _answer(self, request: Message, line: bytes) -> None:
        session_id = self._session_id
        reply = await self._handle(request, line)
        if reply.status == _SESSION_ENDED and session_id and not stateless_version(request.body):
            # A stdio client knows no sessions, so one that has idled out is replaced behind its back.
            async with self._renewal:
                if self._session_id == session_id:
                    await self._open(self._opening)
            reply = await self._handle(request, line)
        if isinstance(reply.message, dict) and reply.message["id"] is None:
            # A message that finds no room is refused before its id is read.
            reply.message["id"] = request.id
        self._write(reply.message)

    async def _open(self, line: bytes) -> Reply:
        reply = await self._mcp.handle(line, Envelope({}), self._write)
        if reply.session_id:
            self._opening, self._session_id = line, reply.session_id
        return reply

    async def _handle(self, message: Message, line: bytes) -> Reply:
        headers = {name.lower(): value for name, value in routing_headers(message.body).items()}
        session = {"mcp-session-id": self._session_id} if self._session_id else {}
        return await self._mcp.handle(line, Envelope(headers | session), self._write)

    def _write(self, message: Json | list[Json] | None) -> None:
        if message:
            with suppress(OSError):
                self._output.write(messages.encode(message) + b"\n")
                self._output.flush()
