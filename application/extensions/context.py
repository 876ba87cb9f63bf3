"""What an extension's function can do during a call."""

import asyncio
import secrets
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from attrs import frozen

from application.calls import toolbox
from application.calls.call import Call
from application.calls.content import tool_result
from application.calls.conversion import to_json
from application.calls.declaration import Tool
from application.extensions.elicitation import checked_answer
from application.jobs.run import LOG_LEVELS
from application.ports.client import Json, MissingCapability
from domain.errors import Code, DaiError


@frozen
class Elicited:
    action: str
    """accept, decline or cancel."""
    content: Mapping[str, Any]

    def __bool__(self) -> bool:
        return self.action == "accept"


class Context:
    """A parameter of this type receives it. The methods that are not `async` work from any thread.

    Questions read the same for every protocol version. `key` names one towards the client.
    """

    def __init__(self, call: Call) -> None:
        self._call = call
        self._channel = call.caller.channel
        self._loop = asyncio.get_running_loop()
        self._thread = threading.get_ident()

    @property
    def client(self) -> str:
        return self._call.caller.name

    def supports(self, capability: str) -> bool:
        """One of elicitation, elicitation.url, sampling, sampling.tools, roots and tasks."""
        return self._call.caller.supports(capability)

    def progress(self, done: float, total: float | None = None, message: str | None = None) -> None:
        self._on_loop(self._channel.progress, done, total, message)

    def log(self, data: object, level: str = "info") -> None:
        """Reaches the client only if it asked for messages of this level."""
        if level not in LOG_LEVELS:
            raise ValueError(f"level must be one of {', '.join(LOG_LEVELS)}")
        self._on_loop(self._channel.log, level, to_json(data), self._call.tool)

    def continue_as_task(self) -> None:
        """A client with MCP's Tasks gets a task id now. Any other waits on, and gets a job id if it takes long."""
        self._on_loop(self._channel.become_task)

    async def elicit(self, message: str, schema: Json, key: str = "form") -> Elicited:
        """Asks the user to fill in a form. `schema` is a flat JSON schema; an answer that does not fit it raises."""
        params = {"mode": "form", "message": message, "requestedSchema": schema}
        return await self._elicit("elicitation", key, params)

    async def elicit_url(self, message: str, url: str, key: str = "url") -> Elicited:
        """Asks the user to visit a page. Accepting does not mean that they have finished there."""
        params = {"mode": "url", "message": message, "url": url}
        if self._call.caller.session_id:
            params["elicitationId"] = secrets.token_hex(8)
        return await self._elicit("elicitation.url", key, params)

    async def sample(
        self, prompt: str | Sequence[Json], max_tokens: int = 1000, key: str = "sample", **more: Any
    ) -> str:
        """Asks the client's model, and returns its text. `more` goes into the request as it is."""
        messages = (
            [{"role": "user", "content": {"type": "text", "text": prompt}}] if isinstance(prompt, str) else prompt
        )
        params = {"messages": list(messages), "maxTokens": max_tokens, **more}
        capability = "sampling.tools" if more.keys() & {"tools", "toolChoice"} else "sampling"
        content = (await self._ask(capability, key, "sampling/createMessage", params)).get("content")
        return "".join(
            str(block.get("text", "")) for block in _objects(content if isinstance(content, list) else [content])
        )

    async def roots(self, key: str = "roots") -> list[str]:
        """The URIs of the client's folders."""
        return [
            str(root.get("uri")) for root in _objects((await self._ask("roots", key, "roots/list", {})).get("roots"))
        ]

    async def project(self) -> Path:
        """The file of the project that the call is about."""
        return Path((await self._call.scope()).workspace.project(self._call.project).file)

    async def call(self, tool: str, /, **arguments: Any) -> Json:
        """Calls another tool as the same client, with that tool's own permission check."""
        services = self._call.services
        found = services.catalog.all(Tool).get(tool)
        if found is None:
            raise DaiError(Code.UNKNOWN_TOOL, f"There is no tool {tool!r}.")
        toolbox.check_client(found, self._call.caller)
        result = tool_result(await toolbox.run(services, found, to_json(arguments), self._call.caller))
        return dict(result.get("structuredContent") or {"content": result["content"]})

    async def _elicit(self, capability: str, key: str, params: Json) -> Elicited:
        reply = await self._ask(capability, key, "elicitation/create", params)
        action = reply.get("action")
        if action not in ("accept", "decline", "cancel"):
            raise DaiError(Code.INVALID_ARGUMENT, "The client's answer has no action.")
        if action != "accept" or "requestedSchema" not in params:
            return Elicited(action, {})
        return Elicited(action, checked_answer(params["requestedSchema"], reply.get("content")))

    async def _ask(self, capability: str, key: str, method: str, params: Json) -> Json:
        if not self.supports(capability):
            raise MissingCapability(capability)
        return await self._channel.request(key, method, params)

    def _on_loop(self, action: Any, *arguments: object) -> None:
        """A function on a thread may run an event loop of its own."""
        if threading.get_ident() == self._thread:
            action(*arguments)
        else:
            self._loop.call_soon_threadsafe(action, *arguments)


def _objects(items: object) -> list[Json]:
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []
