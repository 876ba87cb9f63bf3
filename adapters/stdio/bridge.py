"""Forwards MCP between standard streams and the HTTP server, as bytes, whatever the locale.

Nothing but protocol goes to standard output. A request is sent again only if no server took it.
"""

import json
import os
import socket
import threading
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from functools import partial
from http.client import HTTPConnection, HTTPException
from typing import BinaryIO, TextIO

from adapters.stdio.endpoint import Endpoint, Json, Unreachable, messages_in, stateless_version
from adapters.stdio.lanes import Lanes
from adapters.stdio.lines import TOO_LONG, lines_in

_LAST_ANSWERS_SECONDS = 30
_SIDE_BY_SIDE = 128
"""Further requests wait. Each takes a thread and a socket, of which macOS gives a process 256."""
_ROOM_BYTES = 128 * 2**20
_LEAST_BYTES = 4096
"""What a request takes besides its text."""
_NO_ROOM = (
    f"too_many_jobs: The requests that wait in the bridge fill its {_ROOM_BYTES >> 20} MiB. Nothing was done. "
    "Wait for those, and call again."
)
_PARSE_ERROR, _INTERNAL_ERROR, _TOO_BUSY = -32700, -32603, -32000
_BATCH_VERSION = "2025-03-26"

_Sent = Json | list[Json]
"""A message or a batch."""


class _SessionEnded(Exception):
    pass


class _Request:
    """One that awaits its answer. Its id may be used again the moment that it has it, so it is not known by that."""

    def __init__(self, key: str) -> None:
        self.key = key
        self.connection: HTTPConnection | None = None
        self.is_open = True


class Bridge:
    def __init__(
        self,
        find: Callable[[bool], Endpoint],
        headers: Mapping[str, str],
        version: str,
        output: BinaryIO,
        log: TextIO,
    ) -> None:
        """`find` is asked for each message, as port and token may change. With True it may start a server."""
        self._find = find
        self._headers = {"Dai-Bridge": os.urandom(16).hex(), **headers}
        self._version = version
        self._output = output
        self._log = log
        self._endpoint: Endpoint | None = None
        self._session: dict[str, str] = {}
        self._setup: dict[object, Json] = {}
        """What the client has told its session, to tell a new one."""
        self._running: dict[str, _Request] = {}
        self._running_lock = threading.Lock()
        self._lanes = Lanes(_SIDE_BY_SIDE, _ROOM_BYTES)
        self._cancelling_lanes = Lanes(8, 2**20)
        """A cancellation must not wait behind the calls that it is meant to end."""
        self._output_lock = threading.Lock()
        self._server_lock = threading.RLock()

    def run(self, source: BinaryIO) -> None:
        try:
            for line in lines_in(source):
                if line is None:
                    self._refuse(TOO_LONG)
                else:
                    self._accept(line)
            self._lanes.wait(_LAST_ANSWERS_SECONDS)
            self._cancelling_lanes.wait(_LAST_ANSWERS_SECONDS)
        finally:
            self._end_session()

    def _accept(self, line: bytes) -> None:
        """Requests run side by side; everything else keeps its order."""
        sent = self._parsed(line)
        if sent is None:
            return self._refuse("Each line must be one JSON object, in UTF-8.")
        method, key = _single(sent).get("method"), _key(sent)
        if method == "notifications/cancelled":
            return self._cancel(_single(sent), line)
        if method == "ping" and not self._session and not stateless_version(_single(sent)):
            # It may come before initialize, when the server would miss a session.
            return self._answer(sent, {"result": {}})
        for message in _members(sent):
            self._remember(message)
        request = None if key is None else self._open(key)
        if request is None or method == "initialize":
            self._forward(sent, line, request)
        elif method == "subscriptions/listen":
            # It never ends by itself, so it is not waited for.
            threading.Thread(target=self._forward, args=(sent, line, request), daemon=True).start()
        else:
            self._queue(sent, line, request)
        if any(message.get("method") == "notifications/initialized" for message in _members(sent)):
            self._listen()
        return None

    def _open(self, key: str) -> _Request:
        with self._running_lock:
            request = self._running[key] = _Request(key)
        return request

    def _close(self, request: _Request) -> bool:
        """Whether it was still open. Only then may it be answered."""
        with self._running_lock:
            was_open, request.is_open = request.is_open, False
            if self._running.get(request.key) is request:
                del self._running[request.key]
        return was_open

    def _queue(self, sent: _Sent, line: bytes, request: _Request) -> None:
        lanes = self._cancelling_lanes if _cancels_job(_single(sent)) else self._lanes
        if not lanes.submit(partial(self._forward, sent, line, request), _LEAST_BYTES + len(line)):
            self._close(request)
            self._answer(sent, {"error": {"code": _TOO_BUSY, "message": _NO_ROOM}})

    def _parsed(self, line: bytes) -> _Sent | None:
        try:
            sent = json.loads(line)
        except (ValueError, RecursionError):
            return None
        if isinstance(sent, list) and sent and self._session.get("MCP-Protocol-Version") == _BATCH_VERSION:
            return sent if all(isinstance(message, dict) for message in sent) else None
        return sent if isinstance(sent, dict) else None

    def _remember(self, message: Json) -> None:
        method, params = message.get("method"), message.get("params")
        uri = str(params.get("uri")) if isinstance(params, dict) else None
        if method in ("initialize", "notifications/initialized", "logging/setLevel"):
            self._setup[method] = message
        elif method == "resources/subscribe":
            self._setup[method, uri] = message
        elif method == "resources/unsubscribe":
            self._setup.pop(("resources/subscribe", uri), None)

    def _listen(self) -> None:
        """Passes on what the session says outside any request, for as long as that session lasts."""

        def relay(session: dict[str, str]) -> None:
            former = None
            with suppress(Unreachable):
                # A stream ends with its port, and the session goes on at the next one.
                while (endpoint := self._find(False)) != former:
                    former = endpoint
                    with suppress(OSError, HTTPException), closing(endpoint.connect()) as connection:
                        connection.request("GET", endpoint.path, headers=endpoint.headers({}) | session)
                        response = connection.getresponse()
                        for data in messages_in(response) if response.status == 200 else ():
                            self._write(data)

        if self._session:
            threading.Thread(target=relay, args=(self._session,), daemon=True).start()

    def _cancel(self, message: Json, line: bytes) -> None:
        params = message.get("params")
        request = self._running.get(repr(params.get("requestId"))) if isinstance(params, dict) else None
        connection = request.connection if request and self._close(request) else None
        if self._session:
            self._forward(message, line, None)
        if connection:
            # On the stateless protocol, hanging up is the cancellation.
            with suppress(OSError, AttributeError):
                connection.sock.shutdown(socket.SHUT_RDWR)

    def _forward(self, sent: _Sent, line: bytes, request: _Request | None) -> None:
        problem = "The server gave no answer."
        try:
            session = self._session
            try:
                self._exchange(sent, line, request)
            except _SessionEnded:
                if request:
                    self._renew(session)
                    self._exchange(sent, line, request)
        except Unreachable as error:
            problem = str(error)
            print(f"dai: {problem}", file=self._log, flush=True)
        except (OSError, HTTPException, ValueError, _SessionEnded) as error:
            problem = f"The connection to DAI broke ({error!r}). The outcome is unknown: look before repeating."
        if request and self._close(request):
            self._answer(sent, {"error": {"code": _INTERNAL_ERROR, "message": problem}})

    def _exchange(self, sent: _Sent, body: bytes, request: _Request | None) -> None:
        endpoint, connection = self._connect()
        message = _single(sent)
        opens = message.get("method") == "initialize"
        session = {} if opens or stateless_version(message) else self._session
        with closing(connection):
            if request:
                request.connection = connection
                if not request.is_open:
                    return
            connection.request("POST", endpoint.path, body, endpoint.headers(message) | self._headers | session)
            response = connection.getresponse()
            if response.status == 404 and session:
                raise _SessionEnded
            for data in messages_in(response):
                answer = json.loads(data)
                if opens and "result" in answer:
                    version = answer["result"]["protocolVersion"]
                    session_id = response.getheader("Mcp-Session-Id", "")
                    self._session = {"Mcp-Session-Id": session_id, "MCP-Protocol-Version": version}
                if request:
                    self._deliver(answer, data, sent, request)

    def _deliver(self, answer: _Sent, data: bytes, sent: _Sent, request: _Request) -> None:
        """Of a request that was cancelled, the client hears nothing more."""
        if "method" in answer:
            if request.is_open:
                self._write(data)
        elif self._close(request):
            if isinstance(answer, list):
                return self._write(data)
            result = answer.get("result")
            notice = self._version_notice()
            if notice and isinstance(result, dict) and "instructions" in result:
                result["instructions"] += f"\n\nTell the user: {notice}"
            elif isinstance(sent, dict) and answer.get("id") == sent["id"]:
                return self._write(data)
            # A refusal by HTTP, such as a wrong token, comes without the request's id.
            self._answer(sent, answer)
        return None

    def _connect(self) -> tuple[Endpoint, HTTPConnection]:
        try:
            endpoint = self._find(False)
            connection = endpoint.connect()
        except Unreachable:
            with self._server_lock:
                endpoint = self._find(True)
            connection = endpoint.connect()
        former, self._endpoint = self._endpoint, endpoint
        if endpoint != former and (notice := self._version_notice()):
            print(f"dai: {notice}", file=self._log, flush=True)
        return endpoint, connection

    def _version_notice(self) -> str | None:
        running = self._endpoint.version if self._endpoint else None
        if running in (None, self._version):
            return None
        return f"This bridge is DAI {self._version}, but the running server is {running}. `dai stop` replaces it."

    def _renew(self, ended: dict[str, str]) -> None:
        """A stdio client knows no sessions, so an expired one is replaced behind its back."""
        with self._server_lock:
            if self._session is ended:
                for message in list(self._setup.values()):
                    self._exchange(message, json.dumps(message).encode(), None)
                self._listen()
                # It may be another server, with other extensions.
                for name in ("tools", "prompts", "resources"):
                    self._write(json.dumps({"jsonrpc": "2.0", "method": f"notifications/{name}/list_changed"}).encode())

    def _end_session(self) -> None:
        if self._session:
            with suppress(Unreachable, OSError, HTTPException):
                endpoint = self._find(False)
                with closing(endpoint.connect()) as connection:
                    connection.request("DELETE", endpoint.path, headers=endpoint.headers({}) | self._session)
                    connection.getresponse()

    def _refuse(self, why: str) -> None:
        self._answer({"id": None}, {"error": {"code": _PARSE_ERROR, "message": why}})

    def _answer(self, sent: _Sent, outcome: Json) -> None:
        if answers := [{"jsonrpc": "2.0", **outcome, "id": request_id} for request_id in _awaited_ids(sent)]:
            self._write(json.dumps(answers if isinstance(sent, list) else answers[0]).encode())

    def _write(self, data: bytes) -> None:
        with self._output_lock, suppress(OSError):
            self._output.write(data.replace(b"\n", b" ") + b"\n")
            self._output.flush()


def _members(sent: _Sent) -> list[Json]:
    return sent if isinstance(sent, list) else [sent]


def _single(sent: _Sent) -> Json:
    return sent if isinstance(sent, dict) else {}


def _cancels_job(message: Json) -> bool:
    method, params = message.get("method"), message.get("params")
    if method == "tools/call":
        return isinstance(params, dict) and params.get("name") == "job_cancel"
    return method == "tasks/cancel"


def _awaited_ids(sent: _Sent) -> list[object]:
    """Whatever has an id and is no response gets an answer, if only that it is malformed."""
    return [
        one["id"] for one in _members(sent) if "id" in one and ("method" in one or not one.keys() & {"result", "error"})
    ]


def _key(sent: _Sent) -> str | None:
    """None if no answer is awaited."""
    return ",".join(map(repr, _awaited_ids(sent))) or None
