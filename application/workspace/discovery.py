"""What a PATH opens: a group's projects, one project, or a plain folder. And what tools open or close after that."""

import threading
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from attrs import define, evolve

from application.ports.disk import Disk, FileInfo
from application.ports.ide import OpenProject, OpenProjects
from application.workspace.written import located, required_bytes
from domain.errors import Code, DaiError
from domain.projects.main_source import is_program
from domain.projects.reading import read_group
from domain.recent import remember
from domain.text.code_pages import CodePages
from domain.text.decoding import decode
from domain.text.kinds import GROUP_SUFFIX, MAIN_SOURCE_SUFFIXES, MODEL_SUFFIXES, FileKind, defines_project

OPENABLE = "a .groupproj, .dproj, .dpr, .dpk, .lpi or .lpr, or a program in a .pp or .pas"
_REMEMBERED = 1024


class Origin(NamedTuple):
    """What a headless workspace is known by."""

    paths: tuple[PurePath, ...] = ()
    opener: str | None = None


@define
class _Group:
    files: list[PurePath]
    """Group files, project files and plain folders."""
    stamps: list[FileInfo | None] | None = None
    projects: tuple[PurePath, ...] = ()
    active: PurePath | None = None


class Discovery:
    def __init__(self, disk: Disk) -> None:
        self._disk = disk
        self._lock = threading.RLock()
        self._groups: dict[Origin, _Group] = {}

    def open(self, paths: Sequence[PurePath], opener: str | None = None) -> OpenProjects:
        """A folder is looked into once for each opener, so a file that appears later opens nothing.

        A group is read again when it changes; while it is broken, its earlier projects stay open.
        """
        with self._lock:
            group = self._group(Origin(tuple(paths), opener))
            active = group.active if group.active in group.projects else next(iter(group.projects), None)
            projects = tuple(OpenProject(file, active=file == active) for file in group.projects)
            return OpenProjects(projects, next(filter(_is_group, group.files), None))

    def check(self, file: PurePath) -> None:
        """Raises if it could not be opened."""
        self._projects(self._openable(file))

    def add(self, origin: Origin, file: PurePath) -> None:
        """Its first project becomes active."""
        with self._lock:
            group, files = self._group(origin), self._openable(file)
            new = [one for one in files if one not in (*group.files, *group.projects)]
            self._keep(origin, evolve(group, files=group.files + new, active=next(iter(self._projects(files)), None)))

    def activate(self, origin: Origin, project: PurePath) -> None:
        with self._lock:
            self._group(origin).active = project

    def remove(self, origin: Origin, project: PurePath) -> None:
        """One that a group file lists stays until that file changes."""
        with self._lock:
            group = self._group(origin)
            self._keep(origin, evolve(group, files=[file for file in group.files if file != project]))

    def close(self, origin: Origin) -> None:
        with self._lock:
            self._keep(origin, _Group([]))

    def is_in_group(self, origin: Origin, project: PurePath) -> bool:
        with self._lock:
            return project in self._projects(list(filter(_is_group, self._group(origin).files)))

    def _group(self, origin: Origin) -> _Group:
        known = self._groups.get(origin)
        group = known or _Group([file for path in origin.paths for file in self._openable(path)])
        if group.stamps != self._stamps(group):
            try:
                self._keep(origin, group)
            except DaiError:
                if known is None:
                    raise
        self._groups[origin] = self._groups.pop(origin)
        return group

    def _keep(self, origin: Origin, group: _Group) -> None:
        stamps = self._stamps(group)
        group.projects, group.stamps = self._projects(group.files), stamps
        remember(self._groups, origin, group, _REMEMBERED)

    def _stamps(self, group: _Group) -> list[FileInfo | None]:
        return [self._disk.info(file) for file in group.files if _is_group(file)]

    def _openable(self, given: PurePath) -> list[PurePath]:
        path = self._disk.resolve(given).path
        info = self._disk.info(path)
        if info is None:
            raise DaiError(Code.NOT_FOUND, f"{path} does not exist.")
        if not info.is_folder and FileKind.of(path) is FileKind.UNIT:
            return [self._program(path)]
        if not info.is_folder and not defines_project(path):
            raise DaiError(Code.INVALID_PROJECT, f"{path} is no folder, nor {OPENABLE}.")
        files = [path / name for name in self._disk.listing(path).files] if info.is_folder else [path]
        order = (*MODEL_SUFFIXES, *MAIN_SOURCE_SUFFIXES)
        projects = [self._model_of(file) for suffix in order for file in files if file.suffix.lower() == suffix]
        return list(filter(_is_group, files)) or projects or [path]

    def _program(self, file: PurePath) -> PurePath:
        if not is_program(decode(required_bytes(self._disk, file), FileKind.PASCAL, CodePages()).text):
            raise DaiError(Code.INVALID_PROJECT, f"{file} is no program. Open the project or program that uses it.")
        model = self._disk.resolve(file.with_suffix(".lpi"), any_case=True).path
        return model if self._disk.info(model) else file

    def _projects(self, files: list[PurePath]) -> tuple[PurePath, ...]:
        members = (member for file in files for member in (self._members(file) if _is_group(file) else [file]))
        return tuple(dict.fromkeys(members))

    def _members(self, group: PurePath) -> list[PurePath]:
        named = located(self._disk, group.parent, read_group(str(group), required_bytes(self._disk, group)))
        return [
            self._model_of(member)
            for member in named
            if member.suffix.lower().endswith("proj") or defines_project(member)
        ]

    def _model_of(self, file: PurePath) -> PurePath:
        """As in the IDE, opening a main source opens the project file beside it."""
        if file.suffix.lower() not in MAIN_SOURCE_SUFFIXES:
            return file
        models = (self._disk.resolve(file.with_suffix(suffix), any_case=True).path for suffix in MODEL_SUFFIXES)
        return next((model for model in models if self._disk.info(model)), file)


def _is_group(file: PurePath) -> bool:
    return file.suffix.lower() == GROUP_SUFFIX
