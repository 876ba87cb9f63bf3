"""What lies around a workspace's files: their repository, and projects whose `never` covers them. Calls block."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import PurePath
from typing import Self

from application.permissions.records import read_rules
from application.ports.disk import Disk
from application.workspace.folder_marks import FolderMarks, Marks, RuledProject, read_marks
from domain.permissions.names import PER_FOLDER_VERSION_CONTROL_NAMES
from domain.permissions.restrictions import KnownRestrictions, Restriction, restricts_files
from domain.projects.model import Project


class Neighbourhood:
    """One for each scope: it looks at each folder once."""

    def __init__(
        self,
        disk: Disk,
        folder_marks: FolderMarks,
        load: Callable[[PurePath], Project],
        known: Iterable[Restriction] = (),
    ) -> None:
        self._disk = disk
        self._folder_marks = folder_marks
        self._load = load
        self._known = list(known)
        """Those that may list files anywhere. Others are found in the folders above a file."""
        self._marks: dict[PurePath, Marks] = {}
        self._by_rules_file: dict[PurePath, Restriction | None] = {}
        self._above: dict[PurePath, tuple[Restriction, ...]] = {}
        self._concerning: dict[PurePath, list[Restriction]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """Another process has no use for this disk, and gets what has been found so far."""
        found = filter(None, list(self._by_rules_file.values()))
        return KnownRestrictions, ((*self._known, *found),)

    def knowing(self, projects: Sequence[Project], rules_files: Iterable[PurePath]) -> Self:
        """Takes in these projects, those above them, and those of the permission files that the owner has set."""
        found = [restriction for project in projects for restriction in self._at_or_above(project.directory)]
        # A drive that holds no open project may be a share that is slow to answer, or gone.
        drives = {project.file.anchor for project in projects}
        for file in rules_files:
            if file.anchor in drives and restricts_files(read_rules(self._disk, file)):
                found += filter(None, map(self._restriction, read_marks(self._disk, file.parent).ruled_projects))
        self._known += {id(restriction): restriction for restriction in found}.values()
        self._concerning.clear()
        return self

    def concerning(self, folder: PurePath) -> Sequence[Restriction]:
        if folder not in self._concerning:
            listing_here = [restriction for restriction in self._known if restriction.concerns(folder)]
            self._concerning[folder] = [*self._at_or_above(folder), *listing_here]
        return self._concerning[folder]

    def ruled_projects_above(self, path: PurePath) -> list[PurePath]:
        """Returns the projects that have a permission file in the file's folder or above."""
        return [ruled.project for folder in path.parents for ruled in self._marks_of(folder).ruled_projects]

    def has_rules_in(self, folder: PurePath) -> bool:
        return bool(self._marks_of(folder).ruled_projects)

    def repository_of(self, folder: PurePath) -> PurePath | None:
        """Returns the top of the checkout that holds the folder."""
        top = next((step for step in (folder, *folder.parents) if self._marks_of(step).version_control), None)
        if top is None:
            return None
        names = self._marks_of(top).version_control
        if names <= PER_FOLDER_VERSION_CONTROL_NAMES:
            while top != top.parent and names & self._marks_of(top.parent).version_control:
                top = top.parent
        return top

    def _at_or_above(self, folder: PurePath) -> tuple[Restriction, ...]:
        unseen = []
        while folder not in self._above and folder != folder.parent:
            unseen.append(folder)
            folder = folder.parent
        if folder not in self._above:
            self._above[folder] = self._in(folder)
        found = self._above[folder]
        for step in reversed(unseen):
            found = self._above[step] = (*self._in(step), *found)
        return found

    def _in(self, folder: PurePath) -> tuple[Restriction, ...]:
        return tuple(filter(None, map(self._restriction, self._marks_of(folder).ruled_projects)))

    def _restriction(self, ruled: RuledProject) -> Restriction | None:
        if ruled.rules_file not in self._by_rules_file:
            rules = read_rules(self._disk, ruled.rules_file)
            restriction = Restriction(self._load(ruled.project), rules) if restricts_files(rules) else None
            self._by_rules_file[ruled.rules_file] = restriction
        return self._by_rules_file[ruled.rules_file]

    def _marks_of(self, folder: PurePath) -> Marks:
        if folder not in self._marks:
            self._marks[folder] = self._folder_marks.of(folder)
        return self._marks[folder]
