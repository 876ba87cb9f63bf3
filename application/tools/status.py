"""Where the agent stands: back end, projects and permissions. These answer while the IDE hangs."""

import asyncio
from enum import StrEnum, auto
from pathlib import PurePath

from attrs import frozen

from application.calls import needs
from application.calls.call import Call
from application.calls.declaration import Area, Effect, NoArguments, tool
from application.editing.health import buffer_health
from application.indexing.summaries import summaries
from application.ports.client import Json
from application.ports.ide import Backend
from application.projects.overview import ProjectChoice, project_choice, project_problems
from application.tools.arguments import warning
from application.windows.lifecycle import LifecycleControl
from application.workspace.scope import Scope
from domain.activity import Activity
from domain.connections import Connection
from domain.errors import Code
from domain.permissions.levels import PROJECT_GROUPS, Group, Level, Need


class IdeState(StrEnum):
    NONE = auto()
    READY = auto()
    BUSY = auto()
    UNREACHABLE = auto()


@frozen(kw_only=True)
class Status:
    name: str = "DAI"
    display_name: str = "Delphi AI"
    version: str
    enabled: bool = True
    active: bool = True
    backend: Backend
    ide_state: IdeState
    ide_name: str | None
    ide_version: str | None
    ide_architecture: str | None
    ide_process_id: int | None
    ide_executable: str | None
    ide_registry_key: str | None
    package_file: str | None
    port: int | None
    configured_port: int
    server_name: str
    launcher_server: str | None
    connection_scope: str
    own_workspace: bool
    project_group: PurePath | None
    active_project: PurePath | None
    project_choice: ProjectChoice | None
    unsaved_files: list[PurePath]
    parked_files: list[PurePath]
    stale_files: list[PurePath]
    """Unsaved, while the file changed on disk or went."""
    activity: Activity
    thread_id: str | None
    transport_session_id: str | None
    permissions: dict[str, Level]
    lifecycle_control: LifecycleControl
    indexes: Json
    warning: str | None


@tool(Area.STATUS, Effect.READS, needs.overview, core=True, quiet=True)
async def ide_status(call: Call, arguments: NoArguments) -> Status:
    """Shows whether an IDE is attached, the active project, unsaved files and your permissions. Call it first."""
    scope = await call.scope()
    identity = scope.ide.identity if scope.ide else None
    project = scope.workspace.active.file if scope.workspace.active else None
    wanted = (Need(group, project if group in PROJECT_GROUPS else None) for group in Group)
    levels = await call.levels(map(scope.boundary.guarding, wanted))
    indexes, _ = await summaries(call.services.indexes, scope)
    connection = await _connection(call, scope)
    buffers = await buffer_health(call)
    return Status(
        version=call.services.version,
        backend=scope.backend,
        ide_state=ide_state(scope),
        ide_name=identity.name if identity else None,
        ide_version=identity.version if identity else None,
        ide_architecture=identity.architecture if identity else None,
        ide_process_id=identity.process_id if identity else None,
        ide_executable=identity.executable if identity else None,
        ide_registry_key=identity.registry_key if identity else None,
        package_file=identity.package_file if identity else None,
        port=call.caller.port,
        configured_port=connection.port,
        server_name=connection.server_name,
        launcher_server=connection.launcher_name,
        connection_scope=connection.scope.value,
        own_workspace=scope.is_own,
        project_group=scope.workspace.group_file,
        active_project=project,
        project_choice=await project_choice(call),
        unsaved_files=[path for path, file in scope.open_files.items() if file.modified],
        parked_files=[path for path in scope.open_files if path in scope.parked],
        stale_files=buffers.stale,
        activity=call.services.accounting.activity,
        thread_id=call.caller.thread_id,
        transport_session_id=call.caller.session_id,
        permissions={need.group.value: level for need, level in levels.items()},
        lifecycle_control=LifecycleControl.of(scope.settings),
        indexes=indexes,
        warning=warning(
            scope.blind_spot,
            *await project_problems(call),
            *await call.services.gate.problems(levels),
            *buffers.notices,
            *call.services.transactions.problems,
            *await call.services.history.problems(lambda path: bool(scope.boundary.reader_of(path))),
            *call.services.catalog.problems,
            *call.services.service.problems,
        ),
    )


async def _connection(call: Call, scope: Scope) -> Connection:
    """As stored for the IDE's profile. Without a profile, the settings say all that a status shows."""
    if scope.ide and (registry_key := scope.ide.identity.registry_key):
        return await asyncio.to_thread(call.services.connections.of_profile, registry_key)
    return Connection(scope.settings.port, token="")


def ide_state(scope: Scope) -> IdeState:
    if scope.survey.fault:
        return IdeState.BUSY if scope.survey.fault.code is Code.IDE_BUSY else IdeState.UNREACHABLE
    return IdeState.READY if scope.survey.ide else IdeState.NONE
