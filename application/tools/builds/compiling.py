"""Building a project or the group, and reading the last build's diagnostics."""

import asyncio
from pathlib import PurePath

from attrs import frozen

from application.building.building import build_all
from application.building.plans import Order, Plan, needs_of, plan
from application.building.progress import reporting
from application.building.records import Build
from application.building.reports import PAGE, BuildReport, Mode, first_report, report
from application.calls import needs
from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.tools.builds.arguments import HALF_AN_HOUR, PROJECT, Selection
from domain.builds.diagnostics import Severity, count
from domain.errors import Code, DaiError
from domain.permissions.levels import Need
from domain.wording import some_names

_NAMED_GROUPS = 5


@frozen
class GroupArguments(Selection):
    full_build: bool = argument("Also compile unchanged units.", False)
    clear_messages: bool = argument("In the IDE.", True)
    timeout_ms: int = argument("", HALF_AN_HOUR, minimum=1000, maximum=3 * HALF_AN_HOUR)

    def order(self, is_first: bool = True) -> Order:
        clears = self.clear_messages and is_first
        return Order(self.configuration, self.platform, self.full_build, clears, self.timeout_ms / 1000)


@frozen
class CompileArguments(GroupArguments):
    project: str | None = argument(PROJECT, None)


async def _plan(call: Call, arguments: CompileArguments) -> Plan:
    return await plan(call, (await call.scope()).workspace.project(arguments.project), arguments.order())


async def _compile(call: Call, arguments: CompileArguments) -> list[Need]:
    return await needs_of(call, [await _plan(call, arguments)])


@tool(Area.BUILD, Effect.CHANGES, _compile, core=True)
async def project_compile(call: Call, arguments: CompileArguments) -> BuildReport:
    """Builds a project and gives its diagnostics, errors first. Without an IDE, it saves unsaved buffers first."""
    with reporting(call.caller.channel) as progress:
        (build,) = await build_all(call, [await _plan(call, arguments)], progress)
    return await first_report(call, build)


@frozen
class ProjectRow:
    project: PurePath
    succeeded: bool
    compiler: str
    error_count: int
    warning_count: int
    hint_count: int

    @classmethod
    def of(cls, build: Build) -> "ProjectRow":
        errors, warnings, hints = (count(build.outcome.diagnostics, severity) for severity in Severity)
        return cls(build.project, build.outcome.succeeded, build.compiler, errors, warnings, hints)


@frozen
class GroupReport:
    mode: Mode
    succeeded: bool
    projects: list[ProjectRow]
    not_built: list[PurePath]
    saved_files: list[PurePath]
    withheld_variables: tuple[str, ...]
    failure: BuildReport | None
    message: str | None


async def _group_plans(call: Call, arguments: GroupArguments) -> list[Plan]:
    workspace = (await call.scope()).workspace
    workspace.project(None)
    ordered = await asyncio.to_thread(call.services.loader.build_order, workspace)
    projects = [project for project in ordered if not project.is_folder]
    if not projects and workspace.found.families:
        groups = some_names([workspace.name_of(group) for group in workspace.found.groups], _NAMED_GROUPS)
        way_out = f", or project_open on a group: {groups}" if workspace.found.groups else ""
        raise DaiError(Code.INVALID_PROJECT, f"No group is open. Call project_compile for each project{way_out}.")
    # A plain folder is refused with its own way out.
    projects = projects or list(ordered)
    return [await plan(call, project, arguments.order(not index)) for index, project in enumerate(projects)]


async def _compile_group(call: Call, arguments: GroupArguments) -> list[Need]:
    return await needs_of(call, await _group_plans(call, arguments))


@tool(Area.BUILD, Effect.CHANGES, _compile_group)
async def project_group_compile(call: Call, arguments: GroupArguments) -> GroupReport:
    """Builds every open project, each after those that it depends on, and stops at the first that fails.

    `failure` has that project's diagnostics; build_diagnostics has any project's. timeout_ms is for each project.
    """
    plans = await _group_plans(call, arguments)
    with reporting(call.caller.channel) as progress:
        builds = await build_all(call, plans, progress)
    succeeded = builds[-1].outcome.succeeded
    notes = dict.fromkeys(note for build in builds if build.outcome.succeeded for note in build.outcome.notes)
    return GroupReport(
        Mode.of(arguments.full_build),
        succeeded,
        list(map(ProjectRow.of, builds)),
        [one.project.file for one in plans[len(builds) :]],
        list(builds[0].saved_files),
        builds[0].withheld_variables,
        None if succeeded else await report(call, builds[-1]),
        " ".join(notes) or None,
    )


@frozen
class PageArguments:
    project: str | None = argument(PROJECT, None)
    severity: Severity | None = argument("", None)
    offset: int = argument("", 0, minimum=0)
    maximum_results: int = argument("", PAGE, minimum=1, maximum=500)


@tool(Area.BUILD, Effect.READS, needs.read_project, core=True)
async def build_diagnostics(call: Call, arguments: PageArguments) -> BuildReport:
    """Pages through the diagnostics of a project's last build. Waits for one that is under way."""
    project, builds = (await call.scope()).workspace.project(arguments.project), call.services.workshop.builds
    if await builds.wait(project.file):
        call.look_again()
    build = builds.last([project.file])
    if build is None:
        raise DaiError(Code.NOT_FOUND, f"This server has no finished build of {project.name}. Call project_compile.")
    return await report(call, build, arguments.offset, arguments.maximum_results, arguments.severity)
