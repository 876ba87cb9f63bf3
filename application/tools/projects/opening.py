"""Opening a project or group. The IDE may stop to ask about unsaved files, so this is polled."""

import asyncio
from enum import StrEnum, auto
from pathlib import PurePath

from attrs import evolve, frozen

from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.ports.ide import Capability
from application.projects.errands import Errand
from application.projects.keeper import keeper_of
from application.workspace.discovery import OPENABLE
from domain.errors import Code, DaiError
from domain.permissions.levels import Group, Need
from domain.projects.model import Workspace
from domain.text.kinds import GROUP_SUFFIXES, FileKind, defines_project

_WAIT_SECONDS = 1.5
"""Most are done by then, which spares the agent a second call."""


class OpenState(StrEnum):
    QUEUED = auto()
    RUNNING = auto()
    COMPLETED = auto()
    CANCELLED = auto()
    ERROR = auto()


@frozen
class OpenArguments:
    file: str | None = argument("A project or group file, or a Free Pascal program.", None, min_length=1)
    close_others: bool = argument("Close the open group first. A group file always does.", False)
    request_id: str | None = argument("Alone: asks how an earlier call stands.", None, max_length=128)

    def __attrs_post_init__(self) -> None:
        if (self.file is None) == (self.request_id is None) or (self.request_id and self.close_others):
            raise DaiError(Code.INVALID_ARGUMENT, "Pass either file, or request_id alone.")


@frozen(kw_only=True)
class Opening:
    request_id: str
    status: OpenState = OpenState.QUEUED
    phase: str | None = "starting"
    finished: bool = False
    file: PurePath
    close_others: bool
    opened: bool | None = None
    already_open: bool | None = None
    replaced_group: bool | None = None
    project_group_file: PurePath | None = None
    sdk_pending: bool = False
    save_prompts_possible: bool
    timeout_cancels: bool = False
    error: str | None = None
    deduplicated: bool = False

    def ended(self, status: OpenState, error: str | None = None) -> "Opening":
        opened = status is OpenState.COMPLETED
        return evolve(self, status=status, phase=None, finished=True, opened=opened, sdk_pending=False, error=error)


async def _needs(call: Call, arguments: OpenArguments) -> list[Need]:
    if arguments.file is None:
        return []
    if not call.services.errands.under_way(Opening) and (scope := await call.scope()).ide:
        scope.ide_for(Capability.PROJECT_FILES)
    await _file(call, arguments.file)
    return [Need(Group.PROJECT_WRITE)]


async def _file(call: Call, text: str) -> PurePath:
    scope = await call.scope()
    file = await scope.path(text)
    if not defines_project(file) and FileKind.of(file) is not (FileKind.PROJECT if scope.ide else FileKind.UNIT):
        raise DaiError(Code.INVALID_ARGUMENT, f"{file} is no project. Name {OPENABLE} (the last only without an IDE).")
    if any(file.is_relative_to(folder) for folder in scope.boundary.private):
        raise scope.boundary.outside(file)
    return file


@tool(Area.PROJECTS, Effect.CHANGES, _needs, core=True, quiet=lambda arguments: arguments.file is None)
async def project_open(call: Call, arguments: OpenArguments) -> Opening:
    """Opens a project beside the open ones, or a group. Until `finished`, poll with request_id; do not repeat it."""
    errands, owner = call.services.errands, call.caller.owner
    if arguments.file is None:
        return errands.find(arguments.request_id or "", owner, Opening).status
    scope, file = await call.scope(), await _file(call, arguments.file)
    if scope.ide and (other := errands.under_way(Opening)):
        if (other.owner, other.status.file, other.status.close_others) == (owner, file, arguments.close_others):
            return evolve(other.status, deduplicated=True)
        raise DaiError(Code.ALREADY_RUNNING, "The IDE is still opening another project; it may be asking the user.")
    prompts = bool(scope.ide) and (arguments.close_others or file.suffix.lower() in (*GROUP_SUFFIXES, ".lpi", ".lpr"))
    errand = errands.start(
        owner,
        lambda key: Opening(
            request_id=key, file=file, close_others=arguments.close_others, save_prompts_possible=prompts
        ),
        lambda started: _open(call, started),
        lambda status, error: status.ended(OpenState.ERROR, error),
    )
    return await errand.status_within(_WAIT_SECONDS)


async def _open(call: Call, errand: Errand[Opening]) -> None:
    scope, keeper, file = await call.scope(), await keeper_of(call), errand.status.file
    before = scope.workspace

    def enter(phase: str) -> None:
        errand.status = evolve(errand.status, status=OpenState.RUNNING, phase=phase, sdk_pending=bool(scope.ide))

    # Headless, a project that was never saved opens from its buffers.
    if scope.ide and await asyncio.to_thread(scope.disk.info, file) is None:
        raise DaiError(Code.NOT_FOUND, f"{file} does not exist.")
    # Before anything is closed for its sake.
    if defines_project(file) or not scope.ide:
        await asyncio.to_thread(call.services.loader.discovery.check, file)
    already_open = _holds(before, file)
    if errand.status.close_others:
        enter("closing")
        if not await keeper.close_group():
            errand.status = errand.status.ended(OpenState.CANCELLED)
            return
        call.look_again()
        keeper = await keeper_of(call)
    if errand.status.close_others or not already_open:
        enter("opening")
        if not await keeper.open(file):
            errand.status = errand.status.ended(OpenState.CANCELLED)
            return
    enter("verifying")
    call.look_again()
    after = (await call.scope()).workspace
    if not _holds(after, file):
        raise DaiError(Code.IDE_ERROR, f"The IDE does not list {file} as open. Ask the user what it shows.")
    remaining = {project.file for project in after.projects}
    errand.status = evolve(
        errand.status.ended(OpenState.COMPLETED),
        already_open=already_open,
        replaced_group=errand.status.close_others or any(one.file not in remaining for one in before.projects),
        project_group_file=after.group_file,
    )


def _holds(workspace: Workspace, file: PurePath) -> bool:
    """An IDE opens a main source or an old format as the project file of that name."""
    is_group = file.suffix.lower() in GROUP_SUFFIXES
    opened = [workspace.group_file] if is_group else [project.file for project in workspace.projects]
    return any(one and (one.parent, one.stem.lower()) == (file.parent, file.stem.lower()) for one in opened)
