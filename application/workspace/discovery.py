"""What a PATH opens: a group's projects, one project, or a plain folder. And what tools open or close after that."""

import threading
from collections.abc import Callable, Sequence
from pathlib import PurePath
from typing import NamedTuple

from attrs import define, evolve, field

from application.ports.disk import Disk, FileInfo
from application.ports.ide import OpenProject, OpenProjects
from application.workspace.group_files import MODELS_OF_MAIN_SOURCES, is_group, members_of, model_of, newest_formats
from application.workspace.written import required_bytes
from domain.errors import Code, DaiError
from domain.projects.main_source import is_program
from domain.recent import remember
from domain.text.code_pages import CodePages, PageSettings
from domain.text.decoding import decode
from domain.text.kinds import GROUP_SUFFIX, MAIN_SOURCE_SUFFIXES, FileKind, defines_project

OPENABLE = (
    "a .groupproj, .bdsgroup, .bpg, .dproj, .bdsproj, .dpr, .dpk, .lpi, .lpr or .lpk, or a program in a .pp or .pas"
)
_REMEMBERED = 1024


class Origin(NamedTuple):
    """What a headless workspace is known by."""

    paths: tuple[PurePath, ...] = ()
    opener: str | None = None


class Standing(NamedTuple):
    """What is open in a headless workspace now."""

    opened: OpenProjects
    roots: tuple[PurePath, ...]
    """The folders among its paths, until a tool closes the group."""
    activated: PurePath | None
    """The project that a tool has made the active one."""
    removed: frozenset[PurePath]
    problems: tuple[str, ...]


@define
class _Group:
    files: list[PurePath]
    """Group files, project files and plain folders."""
    roots: tuple[PurePath, ...] = ()
    stamps: list[FileInfo | None] | None = None
    members: dict[PurePath, list[PurePath]] = field(factory=dict)
    """Of each group file, as it was last readable."""
    faults: tuple[DaiError, ...] = ()
    active: PurePath | None = None
    removed: frozenset[PurePath] = frozenset()

    @property
    def projects(self) -> tuple[PurePath, ...]:
        """A group file that has never been readable opens its folder, so that it can be repaired."""
        found = []
        for file in self.files:
            found += self.members.get(file, [file.parent]) if is_group(file) else [file]
        return tuple(dict.fromkeys(found))


class Discovery:
    def __init__(self, disk: Disk, page_settings: Callable[[], PageSettings] = PageSettings) -> None:
        self._disk = disk
        self._page_settings = page_settings
        self._lock = threading.RLock()
        self._groups: dict[Origin, _Group] = {}

    def standing(self, origin: Origin) -> Standing:
        """A folder is looked into once for each opener, so a file that appears later opens nothing.

        A group is read again when it changes; while it is broken, its earlier projects stay open.
        """
        with self._lock:
            group = self._group(origin)
            files = group.projects
            active = group.active if group.active in files else next(iter(files), None)
            projects = tuple(OpenProject(file, active=file == active) for file in files)
            opened = OpenProjects(projects, next(filter(is_group, group.files), None))
            problems = tuple(fault.message for fault in group.faults)
            return Standing(opened, group.roots, group.active, group.removed, problems)

    def open(self, paths: Sequence[PurePath], opener: str | None = None) -> OpenProjects:
        """Like `standing`, but raises for a group file that has never been readable."""
        origin = Origin(tuple(paths), opener)
        with self._lock:
            group = self._group(origin)
            if any(file not in group.members for file in filter(is_group, group.files)):
                raise group.faults[0]
            return self.standing(origin).opened

    def check(self, file: PurePath) -> None:
        """Raises if it could not be opened."""
        self._projects(self._openable(file))

    def add(self, origin: Origin, file: PurePath) -> None:
        """Its first project becomes active."""
        with self._lock:
            group, files = self._group(origin), self._openable(file)
            projects = self._projects(files)
            new = [path for path in files if path not in (*group.files, *group.projects)]
            active = next(iter(projects), None)
            removed = group.removed.difference(projects)
            self._keep(origin, evolve(group, files=group.files + new, active=active, removed=removed))

    def activate(self, origin: Origin, project: PurePath) -> None:
        with self._lock:
            self._group(origin).active = project

    def remove(self, origin: Origin, project: PurePath) -> None:
        """One that a group file lists stays until that file changes."""
        with self._lock:
            group = self._group(origin)
            files = [file for file in group.files if file != project]
            roots = tuple(root for root in group.roots if root != project)
            self._keep(origin, evolve(group, files=files, roots=roots, removed=group.removed | {project}))

    def close(self, origin: Origin) -> None:
        with self._lock:
            self._keep(origin, _Group([]))

    def is_in_group(self, origin: Origin, project: PurePath) -> bool:
        with self._lock:
            return project in self._projects(list(filter(is_group, self._group(origin).files)))

    def _group(self, origin: Origin) -> _Group:
        group = self._groups.get(origin) or self._started_in(origin.paths)
        if group.stamps != self._stamps(group):
            self._keep(origin, group)
        self._groups[origin] = self._groups.pop(origin)
        return group

    def _started_in(self, paths: Sequence[PurePath]) -> _Group:
        files = [file for path in paths for file in self._openable(path)]
        real = dict.fromkeys(self._disk.resolve(path).path for path in paths)
        roots = tuple(path for path in real if (info := self._disk.info(path)) and info.is_folder)
        return _Group(files, roots)

    def _keep(self, origin: Origin, group: _Group) -> None:
        stamps = self._stamps(group)
        faults = []
        for file in filter(is_group, group.files):
            try:
                group.members[file] = members_of(self._disk, file, self._page_settings())
            except DaiError as error:
                faults.append(error)
        group.stamps, group.faults = stamps, tuple(faults)
        remember(self._groups, origin, group, _REMEMBERED)

    def _stamps(self, group: _Group) -> list[FileInfo | None]:
        return [self._disk.info(file) for file in group.files if is_group(file)]

    def _openable(self, given: PurePath) -> list[PurePath]:
        path = self._disk.resolve(given).path
        info = self._disk.info(path)
        if info is None:
            raise DaiError(Code.NOT_FOUND, f"{path} does not exist.")
        if info.is_folder:
            return self._at_top_of(path)
        if FileKind.of(path) is FileKind.UNIT:
            return [self._program(path)]
        if not defines_project(path):
            raise DaiError(Code.INVALID_PROJECT, f"{path} is no folder, nor {OPENABLE}.")
        return [model_of(self._disk, path)]

    def _at_top_of(self, folder: PurePath) -> list[PurePath]:
        """Returns its .groupproj files. Else its projects or the plain folder, and its groups of older formats.

        A Lazarus package is found, not opened, so that the folder keeps its permissions.
        """
        files = [folder / name for name in self._disk.listing(folder).files]
        groups = newest_formats(filter(is_group, files))
        if current := [group for group in groups if group.suffix.lower() == GROUP_SUFFIX]:
            return current
        order = (*MODELS_OF_MAIN_SOURCES, *MAIN_SOURCE_SUFFIXES)
        projects = [model_of(self._disk, file) for suffix in order for file in files if file.suffix.lower() == suffix]
        return [*(projects or [folder]), *groups]

    def _program(self, file: PurePath) -> PurePath:
        if not is_program(decode(required_bytes(self._disk, file), FileKind.PASCAL, CodePages()).text):
            raise DaiError(Code.INVALID_PROJECT, f"{file} is no program. Open the project or program that uses it.")
        model = self._disk.resolve(file.with_suffix(".lpi"), any_case=True).path
        return model if self._disk.info(model) else file

    def _projects(self, files: list[PurePath]) -> list[PurePath]:
        projects = []
        for file in files:
            projects += members_of(self._disk, file, self._page_settings()) if is_group(file) else [file]
        return projects
