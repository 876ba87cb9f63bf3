"""`dai configure`. A running server reads these settings for each call, so it needs no word."""

import asyncio
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from adapters.home.folder import Home
from application.environment.configuring import MAX_SOURCE_FOLDERS, SettingsChange, chosen_version, outside_needs
from application.environment.report import environment_report, environment_warning
from application.ports.client import Caller
from application.ports.settings import RunOptions
from application.workspace.scope import Scope
from dai.cli.confirming import confirm
from dai.container import Container, IdeChoice, assemble
from domain.errors import Code, DaiError
from domain.projects.model import Project


def configure(
    *,
    project: Path = Path(),
    delphi_version: str | None = None,
    source_folders: Annotated[list[Path] | None, Parameter(consume_multiple=True)] = None,
    no_source_folders: bool = False,
) -> None:
    """Show or set a project's Delphi version and further source folders. No file of the project changes.

    Parameters
    ----------
    project
        A project; or a group or folder, for its active project.
    delphi_version
        Such as 7, XE2 or 12. 0 clears it.
    source_folders
        They replace those that are stored. One outside the repository has to be confirmed at a terminal.
    no_source_folders
        Clear them.
    """
    if source_folders and no_source_folders:
        raise DaiError(Code.INVALID_ARGUMENT, "Give either --source-folders or --no-source-folders.")
    if not project.exists():
        raise DaiError(Code.NOT_FOUND, f"{project.absolute()} does not exist.")
    container = assemble(Home.of_user(), RunOptions((project.absolute(),)), IdeChoice.HEADLESS)
    scope = asyncio.run(container.services().scopes.of(Caller()))
    chosen = scope.workspace.project(None)
    folders = tuple(scope.disk.resolve(folder.absolute()).path for folder in source_folders or ())
    change = SettingsChange(chosen_version(delphi_version, chosen), folders if folders or no_source_folders else None)
    if not change.is_empty:
        _store(container, scope, chosen, change)
    _show(container.loader().configured(chosen, None, None))


def _store(container: Container, scope: Scope, project: Project, change: SettingsChange) -> None:
    folders = change.source_folders or ()
    if len(folders) > MAX_SOURCE_FOLDERS:
        raise DaiError(Code.INVALID_ARGUMENT, f"Give at most {MAX_SOURCE_FOLDERS} source folders.")
    for folder in folders:
        scope.require_folder(folder)
    outside = outside_needs(scope.boundary, project, folders)
    if outside:
        lines = [f"{need.outside_folder} lies outside the repository." for need in outside]
        confirm("\n".join([*lines, f"Agents that may always read {project.name} could read its sources. Go on?"]))
    container.home().create()
    container.project_settings().change(project.file, change.applied_to)
    container.records().grant_folders(outside)


def _show(project: Project) -> None:
    report = environment_report(project)
    print(project.file, *report.notes, *filter(None, [project.problem, environment_warning(project)]), sep="\n  ")
    lists = {"Further source folders": project.environment.source_folders, "Library paths": report.library_paths}
    for title, folders in lists.items():
        print(f"{title}:", *(folders or ["none"]), sep="\n  ")
