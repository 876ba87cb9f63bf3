"""A loaded project's options as the rules by which its compiler finds files. Calls block."""

from collections.abc import Mapping, Sequence
from pathlib import PurePath

from application.ports.disk import Disk
from application.workspace.written import located
from domain.programs.binding import SearchRules, namespace_of
from domain.programs.guessing import shared_depth
from domain.projects.model import Project

_USUAL_SCOPES = ("system", "winapi", "vcl", "system.win", "data", "xml")


def naming_rules(project: Project | None) -> SearchRules:
    """Returns the aliases and unit scopes alone, for a file that no project uses."""
    if project is None or project.is_folder or project.problem:
        return SearchRules(scopes=_USUAL_SCOPES)
    options = project.description.compiler
    pairs = (alias.lower().partition("=") for alias in options.unit_aliases)
    scopes = tuple(scope.lower() for scope in options.namespaces)
    return SearchRules(
        is_free_pascal=project.is_lazarus,
        aliases={old.strip(): new.strip() for old, _, new in pairs},
        namespace=namespace_of(project.name),
        scopes=scopes if scopes or project.is_lazarus else _USUAL_SCOPES,
    )


def folders_of(disk: Disk, project: Project) -> tuple[list[PurePath], list[PurePath]]:
    """Returns the search paths for units, and those for includes. A path that only one option names serves only it."""
    options = project.description.compiler
    for_units = located(disk, project.directory, options.unit_search_path)
    for_includes = located(disk, project.directory, options.include_path)
    of_packages = {folder for package in project.packages for folder in (package.directory, *package.search_paths)}
    further = [folder for folder in project.search_paths if folder not in (*for_units, *for_includes, *of_packages)]
    return [*for_units, *further], [*for_includes, *further]


def required_units(project: Project, by_name: Mapping[str, Sequence[Project]]) -> list[PurePath]:
    """Returns the units of those Delphi packages of the repository that a package requires, directly or not."""
    found = {project.file: project}
    waiting = [project]
    for requirer in waiting:
        for name in requirer.description.requires:
            packages = [package for package in by_name.get(name.lower(), ()) if not package.is_lazarus]
            nearest = max(packages, key=lambda package: shared_depth(package.file, project.file), default=None)
            if nearest and nearest.file not in found:
                found[nearest.file] = nearest
                waiting.append(nearest)
    return [member for package in waiting[1:] for member in package.members]
