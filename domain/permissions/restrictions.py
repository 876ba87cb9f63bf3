"""A project's `never`, which holds for its files whichever project names them."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import PurePath
from typing import Protocol

from attrs import frozen

from domain.permissions.levels import Group, Level
from domain.permissions.project_file import ProjectRules, rules_path
from domain.projects.model import Project

FILE_GROUPS = (Group.PROJECT_READ, Group.PROJECT_WRITE)


def restricts_files(rules: ProjectRules) -> bool:
    """Whether the rules say `never` to reading or changing files, or may have meant to."""
    return any(rules.levels.get(group) is Level.NEVER or group in rules.unclear for group in FILE_GROUPS)


@frozen
class Restriction:
    """A project, open or not, with rules that restrict its files."""

    project: Project
    rules: ProjectRules

    def concerns(self, folder: PurePath) -> bool:
        """Whether any file directly in this folder can be the project's."""
        return self.project.holds(folder) or folder in self._member_folders

    def covers(self, group: Group, path: PurePath, owner: Project | None) -> bool:
        """Whether the file is this project's. `owner` is the open project that it would otherwise fall under.

        A plain folder has all that lies below it. A project has what it lists and what its folder holds, but leaves
        a project in a subfolder its own. A project in the same folder may read what it lists, and may change the rest.
        """
        if path in self._members:
            return True
        if not self.project.holds(path):
            return False
        if self.project.is_folder or owner is None or owner.is_folder:
            return True
        if not (owner.holds(path) and self.project.holds(owner.directory)):
            return True
        shares_folder = owner.directory == self.project.directory
        return shares_folder and group is Group.PROJECT_READ and path not in (owner.file, *owner.members)

    def is_of(self, project: Project) -> bool:
        """Whether these are that project's own rules. `App.dproj` and `App.lpi` share a permission file."""
        return rules_path(project.file, project.is_folder) == rules_path(self.project.file, self.project.is_folder)

    @cached_property
    def _members(self) -> frozenset[PurePath]:
        return frozenset((self.project.file, *self.project.members))

    @cached_property
    def _member_folders(self) -> frozenset[PurePath]:
        return frozenset(member.parent for member in self._members)


class Restrictions(Protocol):
    def concerning(self, folder: PurePath) -> Sequence[Restriction]:
        """Returns those that concern the folder. It may block the first time that it is asked about a folder."""


@frozen
class KnownRestrictions:
    """A fixed list."""

    known: tuple[Restriction, ...] = ()

    def concerning(self, folder: PurePath) -> Sequence[Restriction]:
        return [restriction for restriction in self.known if restriction.concerns(folder)]


def restricting_project(
    restrictions: Restrictions, group: Group, path: PurePath, owner: Project | None
) -> Project | None:
    """Returns the project whose word on this group decides about the file, if it is `never` or cannot be read."""
    candidates: list[tuple[Restriction, Project]] = []
    for restriction in restrictions.concerning(path.parent):
        if owner and restriction.is_of(owner):
            candidates.insert(0, (restriction, owner))
        elif restriction.covers(group, path, owner):
            candidates.append((restriction, restriction.project))
    refusing = [project for found, project in candidates if found.rules.levels.get(group) is Level.NEVER]
    unclear = [project for found, project in candidates if group in found.rules.unclear and project is not owner]
    return next(iter(refusing + unclear), None)
