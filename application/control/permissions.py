"""The stored permissions, global and of one project, side by side."""

import asyncio
from collections.abc import Mapping
from pathlib import PurePath
from typing import Literal

from attrs import frozen

from application.calls.fields import argument
from application.control.actions import Panel, WorkspaceArguments, action
from application.ports.client import Json
from domain.errors import Code, DaiError
from domain.permissions.levels import PROJECT_GROUPS, SETTABLE_GROUPS, Group, Level, Need


@frozen
class ProjectArguments(WorkspaceArguments):
    project: str = argument("", "")


@frozen
class Change:
    group: Group
    level: Literal["never", "ask", "always", "default"]
    for_project: bool = False

    def __attrs_post_init__(self) -> None:
        if self.group not in (PROJECT_GROUPS if self.for_project else SETTABLE_GROUPS):
            raise DaiError(Code.INVALID_ARGUMENT, f"{self.group} cannot be set there.")


@frozen
class SaveArguments(ProjectArguments):
    changes: tuple[Change, ...] = argument("Only what the owner changed, so that no older view is stored.")


@frozen
class TrustArguments(ProjectArguments):
    digest: str = argument("Of the levels that the owner was shown.")


@action
async def permissions(panel: Panel, arguments: ProjectArguments) -> Json:
    workspace = (await panel.scope(arguments.workspace)).workspace
    files = [project.file for project in workspace.guarded]
    active = workspace.base.file if workspace.active else None
    project = next((file for file in files if str(file) == arguments.project), active)
    stored = await asyncio.to_thread(panel.records.load, [project])
    rules = stored.rules[project] if project else None
    written: Mapping[Group, Level] = rules.levels if rules else {}
    return {
        "projects": files,
        "project": project,
        "problem": rules and rules.problem,
        "digest": rules and rules.digest,
        "groups": [
            {
                "group": group,
                "global": stored.global_level(group),
                "own": written.get(group, "default") if project and group in PROJECT_GROUPS else None,
                "untrusted": group in written and stored.project_level(Need(group, project)) is None,
                "allowed_for_run": group in panel.services.options.allowed,
            }
            for group in SETTABLE_GROUPS
        ],
    }


@action
async def save_permissions(panel: Panel, arguments: SaveArguments) -> None:
    """The project's file first, as it is the one that may refuse."""
    for for_project in (True, False):
        changes = [change for change in arguments.changes if change.for_project is for_project]
        if levels := {one.group: None if one.level == "default" else Level(one.level) for one in changes}:
            project = await _named(panel, arguments) if for_project else None
            await asyncio.to_thread(panel.records.set_levels, project, levels)
    await panel.services.gate.withdraw_settled()


@action
async def trust(panel: Panel, arguments: TrustArguments) -> None:
    project = await _named(panel, arguments)
    rules = (await asyncio.to_thread(panel.records.load, [project])).rules[project]
    if rules.digest != arguments.digest:
        raise DaiError(Code.HASH_CONFLICT, "The project's permission file has changed. Look at it again.")
    await asyncio.to_thread(panel.records.trust, project, rules)
    await panel.services.gate.withdraw_settled()


async def _named(panel: Panel, arguments: ProjectArguments) -> PurePath:
    for project in (await panel.scope(arguments.workspace)).workspace.guarded:
        if str(project.file) == arguments.project:
            return project.file
    raise DaiError(Code.NO_PROJECT, f"{arguments.project} is no longer open.")
