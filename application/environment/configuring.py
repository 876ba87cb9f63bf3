"""Setting a project's Delphi version and source folders. `project_configure` and the owner's command share this."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from attrs import evolve, frozen

from domain.builds.versions import RELEASES
from domain.errors import Code, DaiError
from domain.permissions.boundary import Boundary
from domain.permissions.levels import Group, Need
from domain.projects.environment import ProjectSettings
from domain.projects.model import Project

MAX_SOURCE_FOLDERS = 200
_CLEARING = ("", "0", "none")
_CODE_NAMES = {
    "seattle": "10",
    "berlin": "10.1",
    "tokyo": "10.2",
    "rio": "10.3",
    "sydney": "10.4",
    "alexandria": "11",
    "athens": "12",
    "florence": "13",
}
_LAST_AMBIGUOUS_NUMBER = 23
"""Up to here, a compiler's version could also be meant as that of RAD Studio's folder."""


@frozen
class SettingsChange:
    """None leaves a setting as it is."""

    compiler_version: float | None = None
    """0 clears it."""
    source_folders: tuple[PurePath, ...] | None = None

    @property
    def is_empty(self) -> bool:
        return self.compiler_version is None and self.source_folders is None

    def applied_to(self, settings: ProjectSettings) -> ProjectSettings:
        if self.compiler_version is not None:
            settings = evolve(settings, compiler_version=self.compiler_version or None)
        if self.source_folders is not None:
            settings = evolve(settings, source_folders=tuple(dict.fromkeys(self.source_folders)))
        return settings


def chosen_version(given: object, project: Project) -> float | None:
    """Reads a name such as 7, XE2, 10.4 or VER360. Returns its CompilerVersion, 0 to clear it, or None for None."""
    if given is None:
        return None
    name = re.sub(r"^(?:delphi|rad studio|d(?=[0-9x]))\s*", "", str(given).strip().lower()).removesuffix(".0")
    if name in _CLEARING:
        return 0
    if project.is_lazarus:
        raise DaiError(Code.INVALID_ARGUMENT, f"{project.file} is built with Free Pascal, and has no Delphi version.")
    versions = _versions_by_name()
    # An update has its release's compiler: 12.3 is 12, and 10.4.2 is 10.4.
    update = re.fullmatch(r"(10\.[1-4]|1[1-9])(?:\.[0-9])?(?: [a-z]+)?", name)
    if found := versions.get(update[1] if update else name):
        return found
    names = ", ".join(release.name for release in RELEASES)
    raise DaiError(Code.INVALID_ARGUMENT, f"{name[:40]!r} is no Delphi version. Use one of: {names}. 0 clears it.")


def _versions_by_name() -> dict[str, float]:
    found = {}
    for release in RELEASES:
        version = release.compiler_version
        found[release.name.lower()] = found[f"ver{version * 10:.0f}"] = version
        if version > _LAST_AMBIGUOUS_NUMBER:
            found[f"{version:.0f}"] = version
    return found | {code_name: found[name] for code_name, name in _CODE_NAMES.items()} | {"10 seattle": found["10"]}


def outside_needs(boundary: Boundary, project: Project, folders: Sequence[PurePath]) -> list[Need]:
    """Returns what it takes to read those of the folders that are new, and lie outside the project's repository."""
    new = tuple(folder for folder in folders if folder not in project.environment.source_folders)
    proposed = evolve(project, search_paths=new, members=())
    workspace = boundary.workspace
    projects = tuple(proposed if other.file == project.file else other for other in workspace.projects)
    reached = () if workspace.is_open(project.file) else (proposed,)
    workspace = evolve(workspace, projects=projects, reached=reached)
    with_folders = evolve(boundary, workspace=workspace, absent_folders=frozenset())
    return with_folders.outside_needs.get(Need(Group.PROJECT_READ, project.file), [])
