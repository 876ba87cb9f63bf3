"""Which projects that are not open a call's boundary takes in, and under whose permission. Calls block."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

from application.permissions.records import PermissionRecords
from application.workspace.neighbourhood import Neighbourhood
from domain.errors import DaiError
from domain.permissions import project_file
from domain.permissions.levels import Group, Level
from domain.projects.model import Project, Workspace


class Reach(NamedTuple):
    """What a call wants of its scope."""

    project: str | None = None
    """The project that it names."""
    fresh: bool = False
    """It has to see a project file that appeared a moment ago, in a large tree too."""
    whole_repository: bool = False


def reached_projects(workspace: Workspace, named: str | None, trusted_files: Iterable[PurePath]) -> list[Project]:
    """Returns the active project, the named one, and those that have a permission file."""
    files = [workspace.active.file] if workspace.active else []
    with suppress(DaiError):
        files.append(workspace.file_of(named))
    for rules_file in (*workspace.found.rules_files, *trusted_files):
        stem = rules_file.name.lower().removesuffix(project_file.SUFFIX)
        files += (file for file in workspace.found.by_folder.get(rules_file.parent, ()) if file.stem.lower() == stem)
    return [workspace.at(file) for file in dict.fromkeys(files) if not workspace.is_open(file)]


def own_groups(
    workspace: Workspace, neighbourhood: Neighbourhood, records: PermissionRecords
) -> Mapping[PurePath, frozenset[Group]]:
    """Returns for each project the groups on which its own permission file decides.

    It cannot lift a `never` of the open project around it, and its `always` counts only if the owner vouches for it.
    """
    found = {}
    for project in workspace.guarded:
        holder = workspace.holder_of(project.file)
        if holder is None or not neighbourhood.has_rules_in(project.directory):
            continue
        try:
            stored = records.load([project.file, holder.file])
        except DaiError:
            # The gate meets the same damage, and refuses.
            found[project.file] = frozenset(Group)
            continue
        rules = stored.rules[project.file]
        vouched = rules.vouched(stored.trust.get(project.file))
        own = {group for group, level in rules.levels.items() if level is not Level.ALWAYS or group in vouched}
        forbidden = {group for group, level in stored.rules[holder.file].levels.items() if level is Level.NEVER}
        found[project.file] = frozenset(own - forbidden)
    return found
