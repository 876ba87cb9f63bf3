"""The routes: `/mcp` and `/mcp/core` for clients, `/health` for anyone, `/owner` and `/ui` for the owner."""

import logging
import re
from collections.abc import Callable
from typing import Any

from attrs import field, frozen
from sanic import HTTPResponse, Request, Sanic
from sanic.exceptions import SanicException

from adapters.http.bodies import Handler, read_body, read_message, skip_body
from adapters.http.envelope import envelope_of
from adapters.http.exchange import Decorate, Exchange, plain_response
from adapters.http.guard import check_bearer, check_origin, proof
from adapters.http.page.routes import PageRoutes
from application.hooks import Hooks, HttpRequest, HttpResponse, Moment, Refusal
from application.mcp.messages import Envelope, Reply, RpcCode, RpcError, encode
from application.mcp.server import McpServer
from application.owner import Owner
from application.ports.client import Json
from application.ports.listeners import Door
from application.serving import Service
from application.urgency import urgent
from domain.errors import DaiError

_ALL_METHODS = ["POST", "DELETE", "GET", "PUT", "PATCH"]
_SWITCHED_OFF = (
    "The user has switched DAI's MCP service off, and nothing was done. Do not work around it. Tell the user, who can "
    "switch it on with DAI's button in the IDE, on the control page (`dai ui`) or with `dai mcp on`."
)
_log = logging.getLogger(__name__)


@frozen
class Routes:
    mcp: McpServer
    owner: Owner
    hooks: Hooks
    service: Service
    door: Door
    owner_key: str = field(repr=False)
    version: str
    stop: Callable[[], None]
    page: PageRoutes | None
    """None for a server that stands alone."""

    def add_to(self, app: "Sanic[Any, Any]") -> None:
        # Streaming routes get their handler before the body is read, so each can check the caller first.
        table: list[tuple[str, list[str], Handler]] = [
            ("/health", ["GET"], self._health),
            ("/mcp", _ALL_METHODS, self._mcp),
            ("/mcp/core", _ALL_METHODS, self._mcp),
            *([("/owner/<action:str>", ["POST"], self._owner)] if self.door.is_shared else []),
            *(self.page.table() if self.page else []),
        ]
        for path, methods, handler in table:
            # Without an error format, Sanic reads and parses the source of each handler to guess one.
            app.route(path, methods, stream=True, name=re.sub(r"\W", "_", path), error_format="json")(_guarded(handler))
        app.ctx.posts = dict.fromkeys((b"/mcp", b"/mcp/core"), self._post)
        app.error_handler.add(Exception, _error_response)

    async def _health(self, request: Request) -> HTTPResponse:
        health: Json = {"name": "DAI", "version": self.version, "active": self.service.is_on}
        if challenge := request.args.get("challenge"):
            health["proof"] = proof(self.owner_key, challenge)
        return _json(health)

    async def _post(self, request: Request) -> HTTPResponse | bytes | None:
        """Bytes are the body of a plain 200."""
        check_origin(request.headers)
        envelope = self._admitted(request)
        if not self.service.is_on:
            await skip_body(request)
            raise Refusal(503, _SWITCHED_OFF)
        exchange = Exchange(request, await self._run_hooks(request) if self.hooks.watch_http else None)
        data = await read_message(request, self.mcp.load, envelope)
        return await exchange.run(self.mcp.handle(data, envelope, exchange.send))

    def _admitted(self, request: Request) -> Envelope:
        check_bearer(request.headers, *self.door.tokens)
        return envelope_of(request.headers, self.door.port, request.raw_url.startswith(b"/mcp/core"))

    async def _mcp(self, request: Request) -> HTTPResponse | None:
        response = await (self._post(request) if request.method == "POST" else self._on_session(request))
        return HTTPResponse(response, content_type="application/json") if isinstance(response, bytes) else response

    async def _on_session(self, request: Request) -> HTTPResponse | bytes | None:
        envelope = self._admitted(request)
        if not self.service.is_on:
            raise Refusal(503, _SWITCHED_OFF)
        exchange = Exchange(request, await self._run_hooks(request) if self.hooks.watch_http else None)
        if request.method == "DELETE":
            return await exchange.run(self.mcp.end_session(envelope))
        if request.method == "GET" and envelope.session_id:
            return await exchange.run(self.mcp.listen(envelope, exchange.send))
        raise Refusal(405, "Send MCP messages with POST.", {"Allow": "POST, GET, DELETE"})

    async def _run_hooks(self, request: Request) -> Decorate:
        headers = {name.lower(): value for name, value in request.headers.items() if name.lower() != "authorization"}
        seen = HttpRequest(request.method, request.path, headers)
        await self.hooks.run(Moment.HTTP_REQUEST, seen)

        async def decorate(status: int) -> dict[str, str]:
            response = HttpResponse(seen, status, {})
            await self.hooks.run(Moment.HTTP_RESPONSE, response)
            return {name: value for name, value in response.headers.items() if f"{name}{value}".isprintable()}

        return decorate

    async def _owner(self, request: Request, action: str) -> HTTPResponse:
        check_bearer(request.headers, self.owner_key)
        await read_body(request)
        if action == "stop":
            self.stop()
        elif action == "page" and self.page:
            return _json(await self.page.link(request))
        elif action == "reset-sessions":
            self.owner.reset_sessions()
        elif action == "permissions-changed":
            await self.owner.permissions_changed()
        elif action in ("service", "connection", "share"):
            return _json(await self._serving(action, request))
        elif action == "undo":
            entry = request.args.get("entry", "")
            undone = await self.owner.undo(int(entry) if entry.isdecimal() else None)
            return _json({"entry_id": undone.id, "files": [str(file) for file in undone.files]})
        elif action == "ides":
            if (process := request.args.get("use", "")).isdecimal():
                await self.owner.use_ide(int(process))
            # An IDE has capabilities once its plug-in has answered the handshake.
            ides = [
                {"name": ide.name, "process_id": ide.process_id, "attached": bool(ide.capabilities)}
                for ide in await self.owner.ides()
            ]
            return _json({"ides": ides})
        else:
            raise Refusal(404, "There is no such action.")
        return _json({})

    async def _serving(self, action: str, request: Request) -> Json:
        profile, port = request.args.get("profile", ""), request.args.get("port", "")
        if action == "connection":
            await self.service.revise(profile, int(port) if port.isdecimal() else None, "new-token" in request.args)
        elif action == "share":
            await self.service.share(profile)
        elif "on" in request.args:
            await self.service.switch(request.args.get("on") == "1")
        active = await self.service.connection()
        return {"on": self.service.is_on, "active": active.server_name, "problems": self.service.problems}


def _guarded(handler: Handler) -> Handler:
    async def guarded(request: Request, **parameters: str) -> HTTPResponse | None:
        check_origin(request.headers)
        if request.headers.get("content-length") == "0":
            await read_body(request)  # Sanic logs an error for an unread body, even an empty one.
        if request.path.startswith("/mcp"):
            return await handler(request, **parameters)
        with urgent():
            return await handler(request, **parameters)

    return guarded


def _decline_body(stream: Any) -> None:
    """Sanic would invite a body that was turned down, and promise a connection that it may then drop over that body."""
    if stream is not None and stream.request_body:
        stream.keep_alive = False
        if stream.expecting_continue:
            stream.expecting_continue, stream.request_body = False, None


def _error_response(request: Request, error: Exception) -> HTTPResponse:
    _decline_body(request.stream)
    if isinstance(error, DaiError):
        return _json({"code": error.code, "message": error.message}, 409)
    if isinstance(error, RpcError):
        return plain_response(Reply.failure(None, error))
    if isinstance(error, Refusal):
        status, text, headers = error.status, str(error), error.headers
    elif isinstance(error, SanicException):
        status, text, headers = error.status_code, str(error), dict(error.headers)
    else:
        _log.error("Request failed", exc_info=error)
        status, text, headers = 500, "DAI failed. Its log has the details.", {}
    code = RpcCode.INTERNAL_ERROR if status >= 500 else RpcCode.INVALID_REQUEST
    response = plain_response(Reply.failure(None, RpcError(code, text), status))
    response.headers.update(headers)
    return response


def _json(content: Json, status: int = 200) -> HTTPResponse:
    return HTTPResponse(encode(content), status, content_type="application/json")
