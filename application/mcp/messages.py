"""JSON-RPC messages, and what a transport knows about one."""

import json
from collections.abc import Mapping
from enum import IntEnum
from typing import Any, NoReturn

from attrs import frozen

from application.jobs.run import LOG_LEVELS
from application.ports.client import BridgePlace, Caller, ClientChannel, Json

STATELESS_VERSION = "2026-07-28"
CLASSIC_VERSIONS = ("2025-11-25", "2025-06-18", "2025-03-26")
VERSIONS = (STATELESS_VERSION, *CLASSIC_VERSIONS)
META = "io.modelcontextprotocol/"
MAXIMUM_MESSAGE_BYTES = 32 * 2**20
TOO_LONG = f"A message may have {MAXIMUM_MESSAGE_BYTES >> 20} MiB at most."

RequestId = str | int
_MAXIMUM_DEPTH = 64
_MAXIMUM_VALUES = 500_000
"""A value of three bytes takes 25 times that in memory, and decoding holds up every other thread."""


class RpcCode(IntEnum):
    PARSE_ERROR = -32700
    INVALID_REQUEST = -32600
    METHOD_NOT_FOUND = -32601
    INVALID_PARAMS = -32602
    INTERNAL_ERROR = -32603
    TOO_BUSY = -32000
    RESOURCE_NOT_FOUND = -32002
    HEADER_MISMATCH = -32020
    MISSING_CAPABILITY = -32021
    UNSUPPORTED_VERSION = -32022


_STATUS: dict[int, int] = {RpcCode.METHOD_NOT_FOUND: 404, RpcCode.INTERNAL_ERROR: 500, RpcCode.TOO_BUSY: 503}
"""The HTTP status of each error that is not a plain 400."""


class RpcError(Exception):
    """Fails the request itself, with a JSON-RPC error."""

    def __init__(self, code: int, message: str, data: Json | None = None, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status or _STATUS.get(code, 400)
        self.error: Json = {"code": int(code), "message": message, **({"data": data} if data else {})}


@frozen
class Envelope:
    """What came with a message, outside its body."""

    headers: Mapping[str, str]
    """Found by their names in lower case."""
    place: BridgePlace | None = None
    port: int | None = None
    core_only: bool = False

    def header(self, name: str) -> str | None:
        value = self.headers.get(name)
        return None if value is None else value.strip()

    @property
    def version(self) -> str | None:
        return self.header("mcp-protocol-version")

    @property
    def session_id(self) -> str | None:
        return self.header("mcp-session-id")

    def caller(
        self,
        name: str,
        capabilities: Mapping[str, Any],
        request: "Message",
        channel: ClientChannel,
        session_id: str | None = None,
    ) -> Caller:
        who = (request.thread_id, session_id, self.header("dai-bridge"))
        return Caller(name, capabilities, channel, *who, self.place, self.port, self.core_only)


@frozen
class Message:
    id: RequestId | None
    """None for a notification."""
    method: str | None
    """None for the client's response to a request of ours."""
    params: Json
    meta: Json
    body: Json
    weight: int = 0
    """About the memory that it takes, unless it is small."""

    @property
    def thread_id(self) -> str | None:
        thread = self.meta.get("threadId")
        # It is stored, which a lone surrogate cannot be.
        return thread[:256].encode(errors="backslashreplace").decode() if isinstance(thread, str) and thread else None

    @property
    def progress_token(self) -> object:
        token = self.meta.get("progressToken")
        return token if type(token) in (str, int) else None


@frozen
class Reply:
    status: int = 200
    message: Json | list[Json] | None = None
    """A list answers a batch."""
    session_id: str | None = None

    @classmethod
    def result(cls, request: Message, result: Json, session_id: str | None = None) -> "Reply":
        return cls(200, {"jsonrpc": "2.0", "id": request.id, "result": result}, session_id)

    @classmethod
    def failure(cls, request_id: RequestId | None, error: RpcError, status: int | None = None) -> "Reply":
        return cls(status or error.status, {"jsonrpc": "2.0", "id": request_id, "error": error.error})


ACCEPTED = Reply(202)


def parse(data: bytes) -> Json | list[object]:
    if len(data) > _MAXIMUM_VALUES and _has_too_many_values(data):
        raise RpcError(RpcCode.PARSE_ERROR, f"A message may have {_MAXIMUM_VALUES:,} values at most.")
    try:
        body = _decode(data.decode().removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise RpcError(RpcCode.PARSE_ERROR, f"The body is not valid JSON: {str(error)[:200]}") from None
    if not isinstance(body, dict | list):
        raise not_one_object()
    if data.count(b"{") + data.count(b"[") > _MAXIMUM_DEPTH and _is_too_deep(body):
        raise RpcError(RpcCode.PARSE_ERROR, f"The body is nested more than {_MAXIMUM_DEPTH} deep.")
    return body


def not_one_object() -> RpcError:
    return RpcError(RpcCode.PARSE_ERROR, "The body must be one JSON object. Only a session of 2025-03-26 has batches.")


def _has_too_many_values(data: bytes) -> bool:
    """Without escapes, every other piece between quotes lies outside the strings. A value can have a name, too."""
    pieces = data.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"', 4 * _MAXIMUM_VALUES)
    outside = b"".join(pieces[::2])
    return sum(map(outside.count, b",[{")) > _MAXIMUM_VALUES


def _is_too_deep(body: object) -> bool:
    level: list[Any] = [body]
    for _ in range(_MAXIMUM_DEPTH):
        members = (parent.values() if type(parent) is dict else parent for parent in level)
        level = [member for group in members for member in group if type(member) in (dict, list)]
    return bool(level)


def id_of(body: Json) -> RequestId | None:
    value = body.get("id")
    return value if type(value) in (str, int) else None


def message_of(body: Json, weight: int = 0) -> Message:
    request_id, method = id_of(body), body.get("method")
    is_response = method is None and request_id is not None and ("result" in body or "error" in body)
    if body.get("jsonrpc") != "2.0" or not (is_response or isinstance(method, str)):
        raise RpcError(RpcCode.INVALID_REQUEST, 'A message needs "jsonrpc": "2.0" and a method.')
    if "id" in body and request_id is None:
        raise RpcError(RpcCode.INVALID_REQUEST, "An id must be a string or an integer.")
    params = object_at(body, "params")
    return Message(request_id, method, params, object_at(params, "_meta"), body, weight)


def object_at(parent: Json, key: str) -> Json:
    """An optional member that has to be an object."""
    value = parent.get(key)
    if value is not None and not isinstance(value, dict):
        raise RpcError(RpcCode.INVALID_PARAMS, f"{key} must be an object.")
    return value or {}


def text_at(parent: Json, key: str) -> str:
    value = parent.get(key)
    if not isinstance(value, str):
        raise RpcError(RpcCode.INVALID_PARAMS, f"{key} must be a string.")
    return value


def answers_in(params: Json) -> dict[str, Json]:
    if "inputResponses" not in params:
        return {}
    answers = params["inputResponses"]
    if not isinstance(answers, dict) or not all(isinstance(answer, dict) for answer in answers.values()):
        raise RpcError(RpcCode.INVALID_PARAMS, "inputResponses must be an object of objects.")
    return answers


def log_level(value: object) -> str | None:
    if value is not None and value not in LOG_LEVELS:
        raise RpcError(RpcCode.INVALID_PARAMS, f"The log level must be one of {', '.join(LOG_LEVELS)}.")
    return None if value is None else str(value)


def client_name(info: Any) -> str:
    """Self-reported, and shown in prompts, so it is kept to one short line."""
    name = info.get("name") if isinstance(info, dict) else None
    printable = "".join(filter(str.isprintable, name[:60])) if isinstance(name, str) else ""
    return printable or "An MCP client"


def unsupported_version(requested: str) -> RpcError:
    data = {"supported": list(VERSIONS), "requested": requested[:100]}
    return RpcError(RpcCode.UNSUPPORTED_VERSION, "Unsupported protocol version", data)


def encode(message: Json | list[Json]) -> bytes:
    """A lone surrogate, as in an undecodable file name, goes out as a JSON escape. NaN and infinity are null."""
    try:
        text = _encode(message)
    except ValueError:
        text = _encode(json.loads(json.dumps(message), parse_constant=lambda name: None))
    return text.encode("utf-8", "backslashreplace")


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON")


# Built once: making a coder costs more than using it on a small message.
_decode = json.JSONDecoder(parse_constant=_refuse_constant).decode
_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":"), allow_nan=False).encode
