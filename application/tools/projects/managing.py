"""Activating, saving and removing an open project."""

from pathlib import PurePath

from attrs import frozen

from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.ports.ide import Capability
from application.projects.confirming import confirm
from application.projects.keeper import keeper_of
from application.projects.needs import chosen, manage_project
from application.tools.arguments import ProjectArguments
from domain.permissions.levels import Group, Need, quoted_name
from domain.wording import N_


@frozen
class NamedProject:
    project: str = argument("Name or file of a project.", min_length=1)


@frozen
class Activated:
    project: PurePath
    previous_project: PurePath | None
    activated: bool = True


@tool(Area.PROJECTS, Effect.SHOWS, manage_project)
async def project_activate(call: Call, arguments: NamedProject) -> Activated:
    """Makes a project the active one, also for later sessions. If it is open, relative paths start at its folder."""
    project, previous = await chosen(call, arguments), (await call.scope()).workspace.active
    await (await keeper_of(call)).activate(project)
    return Activated(project.file, previous.file if previous else None)


@frozen
class Saved:
    project: PurePath
    saved: bool
    files: tuple[PurePath, ...]
    entry_id: int | None


async def _needs_to_save(call: Call, arguments: ProjectArguments) -> list[Need]:
    scope, project = await call.scope(), await chosen(call, arguments)
    if scope.ide:
        scope.ide_for(Capability.PROJECT_FILES)
    scope.boundary.check_model(project.file)
    return [Need(Group.PROJECT_WRITE, project.file)]


@tool(Area.PROJECTS, Effect.CHANGES, _needs_to_save, core=True)
async def project_save(call: Call, arguments: ProjectArguments) -> Saved:
    """Saves a project: its changed options and members, and every unsaved file of it."""
    project = await chosen(call, arguments)
    revised = await (await keeper_of(call)).save(project)
    return Saved(project.file, True, revised.files, revised.entry_id)


@frozen
class Removed:
    project: PurePath
    removed: bool
    entry_id: int | None


@tool(Area.PROJECTS, Effect.CHANGES, manage_project)
async def project_remove(call: Call, arguments: NamedProject) -> Removed:
    """Takes a project out of the group, after the user has confirmed it. No file is deleted."""
    file = (await chosen(call, arguments)).file
    text = N_("{client} asks to remove {project} from the project group.")
    await confirm(call, text, N_("Remove"), N_("Keep"), client=quoted_name(call.caller.name), project=file)
    project = await chosen(call, NamedProject(project=str(file)))
    return Removed(file, True, await (await keeper_of(call)).remove(project))
