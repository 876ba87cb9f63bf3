"""How much may be under way at once. What ends or answers a call is small and does not count, so it always gets in."""

from collections.abc import Iterator
from contextlib import contextmanager

from application.mcp.messages import MAXIMUM_MESSAGE_BYTES, Envelope, Message, RpcCode, RpcError
from domain.errors import Code, DaiError
from domain.quotas import Quota

SMALL_MESSAGE_BYTES = 8 * 1024
"""A message up to this size takes nothing of the room for messages."""
_BYTES_FOR_A_VALUE = 64
_UNCOUNTED = frozenset({"ping", "subscriptions/listen", "tasks/get", "tasks/update", "tasks/cancel"})
"""They answer at once, or have a limit of their own."""
_ADVICE = "Nothing was done. Wait for those, or cancel some, and call again."


class Load:
    def __init__(self) -> None:
        self._calls = Quota(in_all=1024, for_each=256)
        self.cancellations = Quota(in_all=256, for_each=64)
        self._bytes = Quota(in_all=4 * MAXIMUM_MESSAGE_BYTES, for_each=2 * MAXIMUM_MESSAGE_BYTES)

    def quota_for(self, message: Message) -> Quota | None:
        """The one in which this message counts as a call."""
        if message.id is None or message.method is None or message.method in _UNCOUNTED:
            return None
        is_cancellation = message.method == "tools/call" and message.params.get("name") == "job_cancel"
        return self.cancellations if is_cancellation else self._calls

    @contextmanager
    def room(self, envelope: Envelope, size: int) -> Iterator[None]:
        """Holds room for a message that is not small, or raises `RpcError`."""
        client, quota = client_of(envelope), self._bytes
        if not quota.take(client, size):
            limits = f"{quota.for_each >> 20} MiB for one client, {quota.in_all >> 20} MiB for all"
            message = f"{Code.TOO_MANY_JOBS}: The messages of the calls under way fill their room ({limits}). {_ADVICE}"
            raise RpcError(RpcCode.TOO_BUSY, message)
        try:
            yield
        finally:
            quota.give_back(client, size)


def client_of(envelope: Envelope) -> str:
    """HTTP clients without a session cannot be told apart, so together they count as one."""
    return envelope.headers.get("dai-bridge") or envelope.headers.get("mcp-session-id") or ""


def weight_of(data: bytes) -> int:
    """About the memory that a message takes once it is decoded. The greatest message always fits an idle server."""
    return min(len(data) + _BYTES_FOR_A_VALUE * data.count(b","), MAXIMUM_MESSAGE_BYTES)


def too_many_calls(quota: Quota) -> DaiError:
    limits = f"{quota.for_each} for one client, {quota.in_all:,} for all"
    return DaiError(Code.TOO_MANY_JOBS, f"Too many calls are under way ({limits}). {_ADVICE}")
