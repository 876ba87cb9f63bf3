"""What overviews say about a workspace's projects: which is active and why, what else there is, and what is broken."""

import asyncio
from pathlib import PurePath

from attrs import frozen

from application.calls.call import Call
from application.workspace.scope import Scope
from domain.permissions.boundary import Boundary
from domain.permissions.landmarks import spelling
from domain.permissions.levels import Group, Level, Need
from domain.projects.families import Family
from domain.wording import some_names

_NAMED_PROJECTS = 8
_CHECKED_PROJECTS = 30
_NAMED_PROBLEMS = 5


@frozen(kw_only=True)
class ProjectChoice:
    reason: str
    relative_paths_start_at: PurePath
    other_projects: list[str]
    """The first few. `projects_list` has all."""
    other_project_count: int
    other_checkouts: list[str]
    """Those that were left out."""


async def project_choice(call: Call) -> ProjectChoice | None:
    scope = await call.scope()
    workspace = scope.workspace
    if workspace.active is None:
        return None
    opened = [
        project.file for project in workspace.projects if project is not workspace.active and not project.is_folder
    ]
    others = [*opened, *map(workspace.file_in, await other_families(call))]
    checkouts = await _not_forbidden(call, list(workspace.found.other_checkouts[:_NAMED_PROJECTS]))
    return ProjectChoice(
        reason=" ".join(filter(None, [workspace.reason, _of_versions(scope)])),
        relative_paths_start_at=workspace.base.directory,
        other_projects=[scope.workspace.name_of(file) for file in others[:_NAMED_PROJECTS]],
        other_project_count=len(others),
        other_checkouts=[scope.workspace.name_of(folder) for folder in checkouts],
    )


async def other_families(call: Call) -> list[Family]:
    """Returns the found projects that are neither open nor active, without those whose reading is `never`."""
    workspace = (await call.scope()).workspace
    by_file = {workspace.file_in(family): family for family in workspace.found.families}
    active = workspace.active.file if workspace.active else None
    files = [file for file in by_file if file != active and not workspace.is_open(file)]
    return [by_file[file] for file in await _not_forbidden(call, files)]


async def project_problems(call: Call) -> list[str]:
    """Returns why project files cannot be read. Of the found projects, only the first few are looked at."""
    workspace = (await call.scope()).workspace
    families = (await other_families(call))[:_CHECKED_PROJECTS]
    others = await asyncio.to_thread(lambda: list(map(workspace.version_of, families))) if families else []
    projects = (*filter(None, [workspace.active]), *workspace.projects, *others)
    problems = dict.fromkeys(project.problem for project in projects if project.problem)
    return [*await search_gaps(call), *list(problems)[:_NAMED_PROBLEMS]]


async def search_gaps(call: Call) -> list[str]:
    """Returns why there may be more projects than were found."""
    workspace = (await call.scope()).workspace
    may_tell = workspace.found.gaps and await _not_forbidden(call, [workspace.base.directory / "any.pas"])
    gaps = dict.fromkeys((*workspace.group_problems, *(workspace.found.gaps if may_tell else ())))
    return list(gaps)[:_NAMED_PROBLEMS]


async def _not_forbidden(call: Call, paths: list[PurePath]) -> list[PurePath]:
    if not paths:
        return []
    boundary = (await call.scope()).boundary
    needs = await asyncio.to_thread(_needs_to_read, boundary, paths)
    levels = await call.levels(set(needs))
    return [path for path, need in zip(paths, needs, strict=True) if levels[need] is not Level.NEVER]


def _needs_to_read(boundary: Boundary, paths: list[PurePath]) -> list[Need]:
    """Blocks. A repository can have a thousand projects, so it asks once for all below the same permissions."""
    workspace = boundary.workspace
    deciding = [file.parent for file in workspace.found.rules_files]
    deciding += [project.directory for project in workspace.guarded]
    deciding_folders = set(map(spelling, deciding))
    known: dict[str, Need] = {}
    needs = []
    for path in paths:
        own_spelling = spelling(path)
        zone = folder = own_spelling.rpartition("/")[0]
        while zone and zone not in deciding_folders:
            zone = zone.rpartition("/")[0]
        # Projects in one folder can have a permission file each.
        key = zone if zone and zone != folder else own_spelling
        if key not in known:
            known[key] = boundary.reader_of(path) or Need(Group.PROJECT_READ)
        needs.append(known[key])
    return needs


def _of_versions(scope: Scope) -> str | None:
    workspace = scope.workspace
    file = workspace.project(None).file
    family = workspace.found.family_of.get(file)
    if family is None or not family.other_versions:
        return None
    others = some_names([scope.workspace.name_of(other) for other in family.files if other != file])
    if file != family.file:
        return f"Its files for other Delphi versions: {others}."
    why = "for the installed Delphi" if family.is_installed else "the newest, as no installed Delphi fits"
    return f"Of its files for several Delphi versions this one is {why}. The others: {others}."
