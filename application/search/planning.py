"""Which folders and files a search goes through, and whose permission that takes."""

from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from pathlib import PurePath

from attrs import frozen

from application.workspace.scope import Scope
from domain.errors import Code, DaiError
from domain.permissions.levels import Group, Need
from domain.projects.model import Project


class SearchScope(StrEnum):
    PROJECT = auto()
    GROUP = auto()
    REFERENCES = auto()
    ALL = auto()


@frozen
class Place:
    """A folder to walk, or single files that go with it."""

    root: PurePath
    recursive: bool = True
    files: Sequence[PurePath] | None = None


@frozen
class Plan:
    own: list[Place]
    """Of the projects."""
    references: list[Place]
    needs: list[Need]


def projects_in(scope: Scope, extent: SearchScope | None, project: str | None) -> tuple[Project, ...]:
    """Returns the projects to search, the active one first."""
    workspace = scope.workspace
    if extent is SearchScope.REFERENCES:
        return ()
    if project or extent is SearchScope.PROJECT:
        return (workspace.project(project),)
    if not workspace.projects and extent is not SearchScope.GROUP and scope.boundary.references:
        return ()
    active = workspace.project(None)
    if not workspace.is_open(active.file) and workspace.base.is_folder:
        # It lies in the root, and comes second only for its files elsewhere.
        return (*workspace.projects, active)
    return (active, *(other for other in workspace.projects if other is not active))


def plan(
    scope: Scope, extent: SearchScope | None, projects: Iterable[Project], directory: PurePath | None, is_named: bool
) -> Plan:
    """Plans a search. No `extent` covers as much as `ALL`. With `is_named`, the caller chose the project."""
    boundary = scope.boundary
    is_wide = extent in (None, SearchScope.ALL)
    need_of_directory = boundary.need_to_list(directory) if directory else None
    own: list[Place] = []
    references: list[Place] = []
    needs: list[Need] = []
    for project in projects:
        if places := _within(_places_of(scope, project, is_wide), directory):
            own += places
            needs.append(boundary.guarding(Need(Group.PROJECT_READ, project.file)))
    if is_wide or extent is SearchScope.REFERENCES:
        references = _within([Place(root.directory) for root in boundary.references], directory)
        needs += [boundary.need_to_list(place.root) for place in references]
    if directory and need_of_directory and is_wide and not is_named and not boundary.is_reference(directory):
        own.append(Place(directory))
        needs.append(need_of_directory)
    if directory and not own and not references:
        where = "that project. Leave project out" if is_wide else f"scope {extent}. Use scope all"
        raise DaiError(Code.INVALID_ARGUMENT, f"{directory} lies outside {where}.")
    return Plan(own, references, needs)


def _places_of(scope: Scope, project: Project, with_search_paths: bool) -> list[Place]:
    outside = [member for member in project.members if not project.holds(member)]
    places = [Place(project.directory), Place(project.directory, files=outside)]
    if with_search_paths:
        # One in a reference root is searched with that root.
        folders = (folder for folder in project.search_paths if not scope.boundary.is_reference(folder))
        places += [Place(folder, recursive=False) for folder in folders]
    return places


def _within(places: list[Place], directory: PurePath | None) -> list[Place]:
    kept = []
    for place in places:
        if place.files is not None:
            files = [file for file in place.files if directory is None or file.is_relative_to(directory)]
            kept += [Place(place.root, files=files)] if files else []
        elif directory is None or place.root.is_relative_to(directory):
            kept.append(place)
        elif place.recursive and directory.is_relative_to(place.root):
            kept.append(Place(directory))
    return kept
