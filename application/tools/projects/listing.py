"""The open projects, and the others that were found."""

import asyncio
from contextlib import suppress
from pathlib import PurePath

from attrs import frozen

from application.calls import needs
from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.indexing.summaries import summaries
from application.ports.client import Json
from application.ports.projects import PackageState
from application.projects.overview import other_families, search_gaps
from application.tools.arguments import warning
from application.tools.packages import package_state
from application.workspace.scope import Scope
from domain.errors import DaiError
from domain.projects.families import Family
from domain.projects.model import Project

_PAGE = 50


@frozen
class Package:
    description: str | None
    usage: str | None
    build_mode: str | None
    registered: bool | None
    enabled: bool | None
    loaded: bool | None


@frozen(kw_only=True)
class ProjectRow:
    name: str
    file: PurePath
    directory: PurePath
    active: bool
    configuration: str | None
    platform: str | None
    output_type: str | None
    project_type: str | None
    application_type: str | None
    framework_type: str | None
    target_name: str | None
    target_file: PurePath | None
    project_version: str | None
    code_page: int | None
    package: Package | None
    index: Json | None
    problem: str | None
    other_versions: list[str]


@frozen
class FoundRow:
    file: str
    """From the started folder, like `other_versions`."""
    output_type: str | None
    other_versions: list[str]
    problem: str | None


@frozen
class ListArguments:
    offset: int = argument("Into other_projects.", 0, minimum=0)


@frozen(kw_only=True)
class ProjectList:
    projects: list[ProjectRow]
    """The open ones, and the active one."""
    project_group: PurePath | None
    other_projects: list[FoundRow]
    other_project_count: int
    next_offset: int | None
    warning: str | None
    indexes: Json


@tool(Area.PROJECTS, Effect.READS, needs.overview, core=True, quiet=True)
async def projects_list(call: Call, arguments: ListArguments) -> ProjectList:
    """Lists the open projects with their configuration, platform and target, and the others found."""
    call.reach = call.reach._replace(fresh=True)
    scope = await call.scope()
    workspace = scope.workspace
    listed = [
        project for project in workspace.guarded if workspace.is_open(project.file) or project is workspace.active
    ]
    indexes, own = await summaries(call.services.indexes, scope, listed)
    rows = [
        _row(project, project is workspace.active, await _state(call, project), index, _versions(scope, project.file))
        for project, index in zip(listed, own, strict=True)
    ]
    others = await other_families(call)
    end = arguments.offset + _PAGE
    page = others[arguments.offset : end]
    return ProjectList(
        projects=rows,
        project_group=workspace.group_file,
        other_projects=await asyncio.to_thread(lambda: [_found_row(scope, family) for family in page]),
        other_project_count=len(others),
        next_offset=end if end < len(others) else None,
        warning=warning(scope.blind_spot, *await search_gaps(call)),
        indexes=indexes,
    )


def _found_row(scope: Scope, family: Family) -> FoundRow:
    project = scope.workspace.version_of(family)
    versions = _versions(scope, project.file)
    return FoundRow(scope.workspace.name_of(project.file), project.description.output_type, versions, project.problem)


def _versions(scope: Scope, file: PurePath) -> list[str]:
    family = scope.workspace.found.family_of.get(file)
    return [scope.workspace.name_of(other) for other in family.files if other != file] if family else []


async def _state(call: Call, project: Project) -> PackageState:
    if project.description.package and project.target:
        with suppress(DaiError):
            return await package_state(call, project.target)
    return PackageState()


def _row(project: Project, active: bool, state: PackageState, index: Json | None, versions: list[str]) -> ProjectRow:
    facts = project.description
    package = facts.package
    return ProjectRow(
        name=project.name,
        file=project.file,
        directory=project.directory,
        active=active,
        configuration=facts.configuration,
        platform=facts.platform,
        output_type=facts.output_type,
        project_type=facts.project_type,
        application_type=facts.application_type,
        framework_type=facts.framework_type,
        target_name=project.target.name if project.target else None,
        target_file=project.target,
        project_version=facts.project_version,
        code_page=facts.code_page,
        package=Package(
            package.description, package.usage, package.build_mode, state.registered, state.enabled, state.loaded
        )
        if package
        else None,
        index=index,
        problem=project.problem,
        other_versions=versions,
    )
