"""Who is calling, and the way back to them."""

from collections.abc import Callable, Mapping
from pathlib import PurePath
from typing import Any, Protocol

from attrs import field, frozen

from domain.errors import Code, DaiError
from domain.projects.environment import ClientVariables

Json = dict[str, Any]
Send = Callable[[Json], None]
"""Queues a message for the client, ahead of the reply. An empty one only opens the stream."""
TASKS_EXTENSION = "io.modelcontextprotocol/tasks"
_DECLARATIONS: dict[str, Json] = {
    "elicitation": {"elicitation": {}},
    "elicitation.url": {"elicitation": {"url": {}}},
    "sampling": {"sampling": {}},
    "sampling.tools": {"sampling": {"tools": {}}},
    "roots": {"roots": {}},
    "tasks": {"extensions": {TASKS_EXTENSION: {}}},
}
CAPABILITY_NAMES = tuple(_DECLARATIONS)


class MissingCapability(DaiError):
    def __init__(self, capability: str) -> None:
        super().__init__(Code.UNSUPPORTED, f"This needs a client that declares {capability}.")
        self.required = _DECLARATIONS[capability]


class ClientChannel(Protocol):
    is_patient: bool
    """True if no request of the client stays open while it is asked something."""

    async def request(self, key: str, method: str, params: Json, must_be_asked: bool = False) -> Json:
        """Asks the client. Without `must_be_asked`, an answer that it sent along unasked will do."""

    def progress(self, done: float, total: float | None, message: str | None) -> None: ...

    def log(self, level: str, data: object, logger: str | None) -> None: ...

    def begin(self) -> None:
        """Permission is settled. From here on, a call that takes long becomes a job."""

    def become_task(self) -> None: ...


class _NoChannel:
    """For requests that answer at once."""

    is_patient = False

    async def request(self, key: str, method: str, params: Json, must_be_asked: bool = False) -> Json:
        raise DaiError(Code.UNSUPPORTED, "The client cannot be asked during this request.")

    def progress(self, done: float, total: float | None, message: str | None) -> None:
        pass

    def log(self, level: str, data: object, logger: str | None) -> None:
        pass

    def begin(self) -> None:
        pass

    def become_task(self) -> None:
        pass


NO_CHANNEL: ClientChannel = _NoChannel()


@frozen
class BridgePlace:
    """Where a stdio bridge was started."""

    paths: tuple[PurePath, ...]
    explicit: bool
    """False if `paths` is only the working directory."""
    bridge_id: str | None = None
    environment: ClientVariables | None = field(default=None, repr=False)
    """As the client gave it to the bridge, with its secrets."""


@frozen
class Caller:
    name: str = "An MCP client"
    capabilities: Mapping[str, Any] = field(factory=dict)
    channel: ClientChannel = NO_CHANNEL
    thread_id: str | None = None
    session_id: str | None = None
    bridge_id: str | None = None
    place: BridgePlace | None = None
    port: int | None = None
    """The port on which the call arrived."""
    core_only: bool = False

    @property
    def chat(self) -> str | None:
        """What session grants belong to."""
        if self.session_id and not self.thread_id:
            return f"session:{self.session_id}"
        return self.owner

    @property
    def owner(self) -> str | None:
        """What jobs belong to. A bridge keeps its jobs when it has to open a new session."""
        if self.thread_id:
            return f"thread:{self.thread_id}"
        return f"bridge:{self.bridge_id}" if self.bridge_id else self.session_id and f"session:{self.session_id}"

    def supports(self, capability: str) -> bool:
        ((name, wanted),) = _DECLARATIONS[capability].items()
        declared = self.capabilities.get(name)
        if not isinstance(declared, dict):
            return False
        if capability == "elicitation":
            return "form" in declared or "url" not in declared
        return all(key in declared for key in wanted)
