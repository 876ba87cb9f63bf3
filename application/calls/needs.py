"""The usual ways in which a call's arguments decide the permissions it needs."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from pathlib import PurePath
from typing import Protocol

from application.calls.call import Call
from application.ports.disk import Resolved
from application.ports.ide import Capability
from application.workspace.scope import Scope
from domain.permissions.levels import Group, Level, Need
from domain.text.kinds import FileKind, defines_project


class NamesFile(Protocol):
    @property
    def file(self) -> str: ...


class NamesProject(Protocol):
    @property
    def project(self) -> str | None: ...


async def overview(call: Call, arguments: object) -> list[Need]:
    """Status and overviews are always allowed."""
    return [Need(Group.REFERENCE_READ)]


async def read_project(call: Call, arguments: NamesProject) -> list[Need]:
    return [Need(Group.PROJECT_READ, (await call.scope()).workspace.project(arguments.project).file)]


async def read_file(call: Call, arguments: NamesFile) -> list[Need]:
    scope = await call.scope()
    return [scope.boundary.need_to_read(await scope.path(arguments.file))]


async def write_file(call: Call, arguments: NamesFile) -> list[Need]:
    scope = await call.scope()
    scope.survey.raise_fault()
    file = await scope.locate(arguments.file)
    # A new project or group could be opened later, and would then bring its own folders along.
    creates_project = defines_project(file.path) and (
        FileKind.of(file.path) is FileKind.PROJECT or await asyncio.to_thread(scope.disk.info, file.path) is None
    )
    return [*await changing(call, [file]), *([Need(Group.PROJECT_WRITE)] if creates_project else [])]


async def changing(call: Call, files: Sequence[Resolved], models: bool = False) -> list[Need]:
    """Diffs and failed matches quote the file. So a change is refused where reading is `never`, and asks for a secret.

    Only to create a secret reads nothing. With `models` it may be an undo, whose diff quotes a file that is gone.
    """
    scope = await call.scope()
    writing = [scope.boundary.need_to_write(*file, models=models) for file in files]
    reading = []
    for need, level in (await call.levels(scope.boundary.need_to_read(file.path) for file in files)).items():
        if level is Level.NEVER or (need.secret and (models or await _exists(scope, need.secret))):
            reading.append(need)
    return [*reading, *writing]


async def _exists(scope: Scope, path: PurePath) -> bool:
    return path in scope.loaded or await asyncio.to_thread(scope.disk.info, path) is not None


async def closing(call: Call, files: Iterable[PurePath]) -> list[Need]:
    """Closing changes no file, so a read-only one may be closed too."""
    scope = await call.scope()
    active = scope.workspace.active.file if scope.workspace.active else None
    return [Need(Group.PROJECT_WRITE, scope.boundary.need_to_read(file).project or active) for file in files]


def ide_control(capability: Capability) -> Callable[[Call, object], Awaitable[list[Need]]]:
    async def needs(call: Call, arguments: object) -> list[Need]:
        (await call.scope()).ide_for(capability)
        return [Need(Group.IDE_OPTIONS)]

    return needs
