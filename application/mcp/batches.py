"""JSON-RPC batches, which only 2025-03-26 has."""

import asyncio
from collections.abc import Awaitable, Callable

from application.mcp.messages import ACCEPTED, Message, Reply, RpcCode, RpcError, id_of, message_of

VERSION = "2025-03-26"
MAXIMUM_BATCH = 100


async def answer_batch(members: list[object], weight: int, handle: Callable[[Message], Awaitable[Reply]]) -> Reply:
    """Its members run side by side, and one that fails spoils no other."""
    if not 0 < len(members) <= MAXIMUM_BATCH:
        raise RpcError(RpcCode.INVALID_REQUEST, f"A batch must have 1 to {MAXIMUM_BATCH} messages.")

    async def answer(member: object) -> Reply:
        body = member if isinstance(member, dict) else {}
        try:
            message = message_of(body, weight // len(members))
            if message.method == "initialize":
                raise RpcError(RpcCode.INVALID_REQUEST, "initialize cannot be part of a batch.")
            return await handle(message)
        except RpcError as error:
            return Reply.failure(id_of(body), error)

    replies = await asyncio.gather(*map(answer, members))
    if all(reply is ACCEPTED for reply in replies):
        return ACCEPTED
    return Reply(200, [reply.message for reply in replies if isinstance(reply.message, dict)] or None)
