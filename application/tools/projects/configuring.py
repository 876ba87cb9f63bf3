"""What DAI itself keeps about a project."""

import asyncio
from pathlib import PurePath

from attrs import evolve, frozen

from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import AnyScalar, argument
from application.code_pages import check_takes_effect, chosen_page, explained, page_in_force
from application.environment.configuring import MAX_SOURCE_FOLDERS, SettingsChange, chosen_version, outside_needs
from application.environment.report import compiler_explained
from application.tools.arguments import ProjectArguments
from application.workspace.scope import Scope
from domain.errors import Code, DaiError
from domain.permissions.levels import Group, Need
from domain.projects.model import Project
from domain.text.encoding import Basis


@frozen
class ConfigureArguments(ProjectArguments):
    code_page: AnyScalar = argument("Such as 936 or gbk. 0 clears it.", None)
    delphi_version: AnyScalar = argument("Such as 7, XE2 or 12. 0 clears it.", None)
    source_folders: tuple[str, ...] | None = argument("Replaces the list.", None, max_items=MAX_SOURCE_FOLDERS)

    def __attrs_post_init__(self) -> None:
        if self.code_page is None and self.delphi_version is None and self.source_folders is None:
            raise DaiError(Code.INVALID_ARGUMENT, "Give code_page, delphi_version or source_folders.")


@frozen
class Configured:
    project: PurePath
    code_page: int | None
    previous_code_page: int | None
    effective_code_page: int
    decided_by: Basis
    compiler_version: float | None
    source_folders: tuple[PurePath, ...]
    message: str
    warning: str | None


def _page_holder(scope: Scope, arguments: ConfigureArguments) -> Project:
    """Without `project`, a code page holds for the whole folder in which DAI was started."""
    project = scope.workspace.project(arguments.project)
    if arguments.code_page is None or (arguments.project or "").strip():
        return project
    return scope.workspace.base


async def _change(scope: Scope, project: Project, arguments: ConfigureArguments) -> SettingsChange:
    version = chosen_version(arguments.delphi_version, project)
    if arguments.source_folders is None:
        return SettingsChange(version)
    start = project if (arguments.project or "").strip() else None
    folders = [await scope.locate(folder, start) for folder in arguments.source_folders]
    return SettingsChange(version, tuple(folder.path for folder in folders))


async def _needs(call: Call, arguments: ConfigureArguments) -> list[Need]:
    scope = await call.scope()
    project = scope.workspace.project(arguments.project)
    chosen_page(arguments.code_page, scope.machine.code_page)
    change = await _change(scope, project, arguments)
    needs = [Need(Group.PROJECT_WRITE, _page_holder(scope, arguments).file)]
    if not change.is_empty:
        needs += [Need(Group.PROJECT_WRITE, project.file)]
        needs += outside_needs(scope.boundary, project, change.source_folders or ())
    return list(dict.fromkeys(needs))


# In the area of file_read, whose warning advises it.
@tool(Area.FILES, Effect.CHANGES, _needs, core=True)
async def project_configure(call: Call, arguments: ConfigureArguments) -> Configured:
    """Tells DAI a project's code page (of files without BOM), Delphi or further sources. Changes no file."""
    scope = await call.scope()
    project = scope.workspace.project(arguments.project)
    holder = _page_holder(scope, arguments)
    page = chosen_page(arguments.code_page, scope.machine.code_page)
    change = await _change(scope, project, arguments)
    check_takes_effect(holder, page)
    for folder in change.source_folders or ():
        await asyncio.to_thread(scope.require_folder, folder)

    sentences: list[str | None] = []
    if not change.is_empty:
        await asyncio.to_thread(call.services.project_settings.change, project.file, change.applied_to)
        project = await asyncio.to_thread(call.services.loader.configured, project, None, None)
        sentences += [compiler_explained(project), "project_context shows the paths."]
    if arguments.code_page is not None:
        await asyncio.to_thread(call.services.code_pages.change, {holder.file: page})
    pages = await asyncio.to_thread(call.services.code_pages.all)
    page_now = page_in_force(evolve(scope.page_settings, by_path=pages), holder)
    if arguments.code_page is not None:
        sentences += [explained(page_now), "Read them anew before an edit."]
    return Configured(
        project=holder.file if change.is_empty else project.file,
        code_page=pages.get(holder.file),
        previous_code_page=scope.settings.project_code_pages.get(holder.file),
        effective_code_page=page_now.number,
        decided_by=page_now.basis,
        compiler_version=project.compiler_version,
        source_folders=project.environment.source_folders,
        message=" ".join(filter(None, sentences)),
        warning=project.problem,
    )
