"""The permissions that changing a project takes, and the reasons why none would do."""

from application.calls.call import Call
from application.calls.needs import NamesProject, changing
from application.ports.disk import Resolved
from application.projects.keeper import keeper_of
from domain.errors import Code, DaiError
from domain.permissions.levels import Group, Need
from domain.projects.model import Project
from domain.projects.option_reading import OPTIONS_WITHOUT_DPROJ

_MEMBERS_IN_LAZARUS = (
    "DAI does not change a Lazarus project's list of units while the IDE holds it. Create a unit with file_write, and "
    "add or remove its name in a uses clause with file_edit: that is all a build needs. The user can update the list "
    "in the Project Inspector."
)
_SETTINGS_IN_LAZARUS = (
    "project_context shows its defines and paths. Put a define, a switch or a resource into the source with "
    "file_edit, as {$DEFINE X}, {$R+}, {$UNITPATH dir} or {$R file.res}. For anything else, ask the user to set it in "
    "Lazarus, under Project > Project Options."
)


async def chosen(call: Call, arguments: NamesProject) -> Project:
    scope = await call.scope()
    if scope.ide:
        scope.survey.raise_fault()
    return scope.workspace.project(arguments.project)


async def manage_project(call: Call, arguments: NamesProject) -> list[Need]:
    """For what changes no project file."""
    (await keeper_of(call)).check_models()
    return [Need(Group.PROJECT_WRITE, (await chosen(call, arguments)).file)]


async def change_members(call: Call, arguments: NamesProject) -> list[Need]:
    scope = await call.scope()
    if scope.ide and scope.workspace.active and (await chosen(call, arguments)).is_lazarus:
        raise DaiError(Code.UNSUPPORTED, _MEMBERS_IN_LAZARUS)
    (await keeper_of(call)).check_models()
    project = await chosen(call, arguments)
    if project.is_folder:
        raise DaiError(Code.UNSUPPORTED, f"{project.file} is a folder with no project file; use file_write.")
    if project.problem:
        raise DaiError(Code.INVALID_PROJECT, project.problem)
    files = [Resolved(path) for path in (project.file, project.main_source) if path]
    return [Need(Group.PROJECT_WRITE, project.file), *await changing(call, files, models=True)]


async def change_model(call: Call, arguments: NamesProject) -> list[Need]:
    require_model(await chosen(call, arguments))
    return await change_members(call, arguments)


def require_model(project: Project) -> None:
    if project.file.suffix.lower() != ".dproj":
        remedy = _SETTINGS_IN_LAZARUS if project.is_lazarus else OPTIONS_WITHOUT_DPROJ
        raise DaiError(Code.UNSUPPORTED, f"This needs a .dproj, and {project.file} is none. {remedy}")
