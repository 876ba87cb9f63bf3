"""All projects of the repositories that a workspace lies in, also those outside the started folder. Calls block."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

from application.workspace.finding import Place, ProjectFinder
from application.workspace.neighbourhood import Neighbourhood
from domain.projects.found import Found
from domain.projects.model import Project, Workspace
from domain.text.kinds import FileKind


class Repository(NamedTuple):
    projects: tuple[Project, ...]
    gaps: tuple[str, ...]


def repository_of(
    workspace: Workspace,
    finder: ProjectFinder,
    neighbourhood: Neighbourhood,
    installed: Sequence[float],
    is_too_wide: Callable[[PurePath], bool],
) -> Repository:
    projects = {project.file: project for project in workspace.known}
    gaps = list(workspace.group_problems)
    for top in _tops(workspace, neighbourhood, is_too_wide):
        found = finder.find(Place((top,), top, tuple(installed)), workspace.load, fresh=True)
        gaps += found.gaps
        for project in _projects_of(found, workspace):
            projects.setdefault(project.file, project)
    return Repository(tuple(projects.values()), tuple(dict.fromkeys(gaps)))


def _projects_of(found: Found, workspace: Workspace) -> Iterator[Project]:
    """Yields one version of each family, and those others that are broken or bring further units."""
    for family in found.families:
        taken = workspace.version_of(family)
        yield taken
        reached = _listed_units(taken)
        for other in map(workspace.at, family.files):
            further = _listed_units(other) - reached
            if further or other.problem:
                reached |= further
                yield other


def _listed_units(project: Project) -> set[PurePath]:
    return {member for member in project.members if FileKind.of(member) is FileKind.UNIT}


def _tops(
    workspace: Workspace, neighbourhood: Neighbourhood, is_too_wide: Callable[[PurePath], bool]
) -> list[PurePath]:
    """Returns the folders to search, none of them inside another."""
    tops = {workspace.root} if workspace.root else set()
    for project in (*workspace.projects, *filter(None, [workspace.active])):
        if project.is_missing:
            continue
        top = neighbourhood.repository_of(project.directory)
        if top is None or is_too_wide(top):
            beside = [workspace.group_file.parent] if workspace.group_file else []
            named = (*beside, *project.foreign_member_folders, *project.search_paths)
            top = _common_ancestor(project.directory, named, is_too_wide)
        tops.add(top)
    narrow = [top for top in tops if not is_too_wide(top)]
    return sorted(top for top in narrow if not any(other in top.parents for other in narrow))


def _common_ancestor(folder: PurePath, others: Iterable[PurePath], is_too_wide: Callable[[PurePath], bool]) -> PurePath:
    for other in others:
        shared = next((step for step in (folder, *folder.parents) if other.is_relative_to(step)), None)
        if shared and not is_too_wide(shared):
            folder = shared
    return folder
