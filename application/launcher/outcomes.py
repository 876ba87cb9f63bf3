"""How a start or a stop ended, and what the agent should do next."""

from enum import StrEnum, auto

from attrs import frozen

from application.building.withholding import withheld_note
from application.launcher.status import Status
from application.ports.desktop import DaiState, ServerSighting, Started


class StartOutcome(StrEnum):
    READY = auto()
    IDE_RUNNING = auto()
    EXITED = auto()


class StopOutcome(StrEnum):
    EXITED = auto()
    NOT_RUNNING = auto()
    STILL_RUNNING = auto()
    NO_MAIN_WINDOW = auto()


class StopMode(StrEnum):
    CLOSE = auto()
    TERMINATE = auto()


@frozen(kw_only=True)
class StartResult:
    outcome: StartOutcome
    started: bool
    process_id: int
    creation_time: str
    dai_ready: bool
    message: str | None
    status: Status


@frozen(kw_only=True)
class StopResult:
    outcome: StopOutcome
    exited: bool
    process_id: int | None
    creation_time: str | None
    mode: StopMode
    close_requested: bool = False
    termination_requested: bool = False
    terminated: bool = False
    message: str | None = None


NO_MAIN_WINDOW = "The IDE shows no main window, and was not asked to close. It may still be starting: call again."
BLOCKED = "The IDE shows a modal dialog, and was not asked to close. Tell the user; ide_dialog_inspect may read it."
NOT_CLOSED = (
    "The IDE was asked to close, and still runs. It may be asking the user to save, or they cancelled. "
    "Tell the user, and do not terminate it unless they say so."
)
NOT_ENDED = "The process has not ended yet. Check with delphi_status."
_UNSERVED = "DAI runs, but does not serve this launcher's connection yet. `dai connection` shows the user why."
_NOT_READY = {
    DaiState.ACTIVE: "The IDE is not attached to DAI yet. Call again; if that lasts, ask the user to run `dai doctor`.",
    DaiState.INACTIVE: "The user has switched DAI's MCP service off. Ask them to switch it on; a restart does not.",
    DaiState.UNREACHABLE: "No DAI server answers yet. Call again; if that lasts, ask the user to run `dai start`.",
    DaiState.UNAUTHORIZED: "DAI refuses this launcher's token. Ask the user to register this client again.",
    DaiState.UNVERIFIED: "What listens on DAI's port did not prove to be the user's server, and was sent no token.",
}


def start_advice(outcome: StartOutcome, started: Started | None, server: ServerSighting, process_id: int) -> str | None:
    if outcome is StartOutcome.EXITED:
        if started and started.lacks_display:
            return "The IDE ended at once, and no display is known. Ask the user to set DISPLAY in this server's entry."
        return "The IDE has ended. Ask the user to start it by hand, to see why."
    advice = []
    if outcome is StartOutcome.IDE_RUNNING:
        is_unserved = server.state is DaiState.UNREACHABLE and server.process_id
        advice.append(_UNSERVED if is_unserved else _NOT_READY[server.state])
    elif server.ides[0] != process_id:
        advice.append(f"DAI works in process {server.ides[0]}, until the user runs `dai ide use {process_id}`.")
    if started and (withheld := withheld_note(started.withheld_variables)):
        advice.append(withheld)
    return " ".join(advice) or None
