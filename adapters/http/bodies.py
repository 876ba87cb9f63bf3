"""Reading a request's body, once its handler has checked the caller."""

from collections.abc import Callable, Coroutine
from typing import Any

from sanic import HTTPResponse, Request

from application.hooks import Refusal
from application.mcp.load import SMALL_MESSAGE_BYTES, Load
from application.mcp.messages import MAXIMUM_MESSAGE_BYTES, TOO_LONG, Envelope, RpcError

Handler = Callable[..., Coroutine[Any, Any, HTTPResponse | None]]


async def read_message(request: Request, load: Load, envelope: Envelope) -> bytes:
    """Reads an MCP message. A large one takes its room before it arrives, or raises `RpcError`."""
    announced = _announced_size(request)
    stream = _unlimited(request)
    start = await _read(stream, SMALL_MESSAGE_BYTES)
    if len(start) <= SMALL_MESSAGE_BYTES:
        return start
    try:
        with load.room(envelope, announced or MAXIMUM_MESSAGE_BYTES):
            return _within_limit(await _read(stream, MAXIMUM_MESSAGE_BYTES, start))
    except RpcError:
        await skip_body(request)
        raise


async def read_body(request: Request) -> bytes:
    """With DAI's limit and words in place of Sanic's."""
    _announced_size(request)
    return _within_limit(await _read(_unlimited(request), MAXIMUM_MESSAGE_BYTES))


async def skip_body(request: Request) -> None:
    """Before a refusal: a client that is cut off while it sends would never read the answer."""
    stream, size = _unlimited(request), 0
    while size <= MAXIMUM_MESSAGE_BYTES and (piece := await _read(stream, 0)):
        size += len(piece)


def _announced_size(request: Request) -> int | None:
    """None for a body in chunks."""
    size = int(request.headers.get("content-length", 0))
    if size > MAXIMUM_MESSAGE_BYTES:
        raise Refusal(413, TOO_LONG)
    return None if "transfer-encoding" in request.headers else size


def _unlimited(request: Request) -> Any:
    stream: Any = request.stream
    stream.request_max_size = float("inf")
    return stream


async def _read(stream: Any, limit: int, start: bytes = b"") -> bytes:
    """Reads on to the body's end, or until more than `limit` bytes are there."""
    chunks, size = [start] if start else [], len(start)
    while size <= limit and stream.request_body and (chunk := await stream.read()):
        chunks.append(chunk)
        size += len(chunk)
    return b"".join(chunks)


def _within_limit(body: bytes) -> bytes:
    if len(body) > MAXIMUM_MESSAGE_BYTES:
        raise Refusal(413, TOO_LONG)
    return body
