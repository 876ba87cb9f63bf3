"""The code page of each project of a workspace, and those stored for other projects and for folders."""

import asyncio
from pathlib import PurePath

from attrs import frozen

from application.calls.fields import argument
from application.code_pages import check_takes_effect, chosen_page, page_in_force
from application.control.actions import Panel, WorkspaceArguments, action
from application.ports.client import Json
from domain.errors import Code, DaiError


@frozen
class Change:
    path: str
    code_page: str = argument("A number or a name. Empty clears it.")


@frozen
class SaveArguments(WorkspaceArguments):
    changes: tuple[Change, ...] = argument("Only what the owner changed.")


@action
async def code_pages(panel: Panel, arguments: WorkspaceArguments) -> Json:
    scope = await panel.scope(arguments.workspace)
    stored = scope.settings.project_code_pages
    projects = {
        project.file: page_in_force(scope.page_settings, project)._asdict() for project in scope.workspace.guarded
    }
    paths = dict.fromkeys((*projects, *stored))
    return {"rows": [{"path": path, "stored": stored.get(path), "in_force": projects.get(path)} for path in paths]}


@action
async def save_code_pages(panel: Panel, arguments: SaveArguments) -> None:
    scope = await panel.scope(arguments.workspace)
    projects = {project.file: project for project in scope.workspace.guarded}
    shown = {str(path): path for path in (*projects, *scope.settings.project_code_pages)}
    pages: dict[PurePath, int | None] = {}
    for change in arguments.changes:
        if change.path not in shown:
            raise DaiError(Code.NO_PROJECT, f"{change.path} is no longer open.")
        path = shown[change.path]
        pages[path] = chosen_page(change.code_page, scope.machine.code_page)
        if path in projects:
            check_takes_effect(projects[path], pages[path])
    await asyncio.to_thread(panel.services.code_pages.change, pages)
