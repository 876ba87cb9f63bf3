"""What DAI itself keeps about a project."""

import asyncio
from pathlib import PurePath

from attrs import evolve, frozen

from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import AnyScalar, argument
from application.code_pages import check_takes_effect, chosen_page, explained, page_in_force
from application.tools.arguments import ProjectArguments
from domain.permissions.levels import Group, Need
from domain.text.encoding import Basis


@frozen
class ConfigureArguments(ProjectArguments):
    code_page: AnyScalar = argument("Such as 936 or gbk. 0 clears it.")


@frozen
class Configured:
    project: PurePath
    code_page: int | None
    previous_code_page: int | None
    effective_code_page: int
    decided_by: Basis
    message: str
    warning: str | None


async def _needs(call: Call, arguments: ConfigureArguments) -> list[Need]:
    scope = await call.scope()
    chosen_page(arguments.code_page, scope.machine.code_page)
    return [Need(Group.PROJECT_WRITE, scope.workspace.project(arguments.project).file)]


# In the area of file_read, whose warning advises it.
@tool(Area.FILES, Effect.CHANGES, _needs, core=True)
async def project_configure(call: Call, arguments: ConfigureArguments) -> Configured:
    """Tells DAI the code page of a project's files without BOM. Converts nothing."""
    scope = await call.scope()
    project = scope.workspace.project(arguments.project)
    page = chosen_page(arguments.code_page, scope.machine.code_page)
    check_takes_effect(project, page)
    store = call.services.code_pages
    await asyncio.to_thread(store.change, {project.file: page})
    stored = await asyncio.to_thread(store.all)
    now = page_in_force(evolve(scope.page_settings, by_path=stored), project)
    return Configured(
        project=project.file,
        code_page=page,
        previous_code_page=scope.settings.project_code_pages.get(project.file),
        effective_code_page=now.number,
        decided_by=now.basis,
        message=f"{explained(now)} Read them anew before an edit.",
        warning=project.problem,
    )
