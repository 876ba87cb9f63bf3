"""Delphi makes the files for `{$R *.res}` and `{$R *.dres}` as it builds, so few projects keep them.

For Free Pascal, others stand in while it runs.
"""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from pathlib import PurePath

from application.building.setting_aside import to_the_end
from application.building.workshop import Workshop
from application.editing.reading import on_disk
from application.workspace.scope import Scope
from application.workspace.written import located, required_bytes
from domain.builds import compiled_resources, free_pascal
from domain.errors import Code, DaiError
from domain.projects.model import Project
from domain.projects.resources import Resource, read_resources

_MAXIMUM_BYTES = 128 * 2**20
"""For all resources together, which are held in memory."""


@asynccontextmanager
async def lent_resources(
    workshop: Workshop, scope: Scope, project: Project, main_source: PurePath
) -> AsyncIterator[None]:
    """Refuses if one of the project's resources cannot be linked in."""
    holder = object()
    aside = workshop.freshness.aside

    def lend() -> None:
        document = on_disk(scope, main_source)
        for suffix in free_pascal.own_resources(document.text if document else ""):
            file = main_source.with_suffix(suffix)
            if scope.boundary.is_reference(file):
                continue
            content = compiled_resources.EMPTY
            if suffix.lower() == ".dres":
                if project.file.suffix.lower() != ".dproj":
                    continue
                content += compiled_resources.entries(_resources(scope, project))
                # One that Delphi has left holds the files as they were then.
                aside.take([file], holder)
            aside.stand_in(scope.disk, file, content, holder)

    try:
        await to_the_end(lend)
        yield
    finally:
        await to_the_end(lambda: aside.put_back(scope.disk, holder))


def _resources(scope: Scope, project: Project) -> Iterator[tuple[Resource, bytes]]:
    room = _MAXIMUM_BYTES
    for resource in read_resources(str(project.file), required_bytes(scope.disk, project.file)):
        file = next(iter(located(scope.disk, project.directory, [resource.file])), None)
        info = scope.disk.info(file) if file and scope.boundary.reader_of(file) else None
        if info and info.size > room:
            raise DaiError(Code.TOO_LARGE, f"Free Pascal is given {_MAXIMUM_BYTES >> 20} MiB of resources at most.")
        if file is None or info is None or (data := scope.disk.read(file, room)) is None:
            raise DaiError(
                Code.NOT_FOUND,
                f"{resource.file}, the file of the resource {resource.resource_id}, is missing or outside the "
                "workspace. Put it in the project's folder, or call project_resource_remove.",
            )
        room -= len(data)
        yield resource, data
