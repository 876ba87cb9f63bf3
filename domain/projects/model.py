"""Open projects, with their paths resolved."""

from functools import cached_property
from pathlib import PurePath

from attrs import field, frozen

from domain.errors import Code, DaiError
from domain.projects.description import ProjectDescription
from domain.projects.environment import ProjectEnvironment
from domain.projects.written_paths import split_folder
from domain.text.kinds import MAIN_SOURCE_SUFFIXES, FileKind


@frozen
class Project:
    file: PurePath
    """The project file; for a plain folder of sources, the folder."""
    is_folder: bool = False
    description: ProjectDescription = field(factory=ProjectDescription)
    members: tuple[PurePath, ...] = ()
    search_paths: tuple[PurePath, ...] = ()
    target: PurePath | None = None
    problem: str | None = None
    """Why the project file could not be read. Its folder still counts, unless it is missing."""
    is_missing: bool = False
    compiler_version: float | None = None
    """CompilerVersion, such as 15.0 for Delphi 7. None for Free Pascal, and where nothing tells."""
    library_paths: tuple[PurePath, ...] = ()
    """The IDE's library and browsing paths, in order. They follow `search_paths`, and no project file can add one."""
    unknown_variables: tuple[str, ...] = ()
    environment: ProjectEnvironment = field(factory=ProjectEnvironment)
    packages: tuple["Project", ...] = ()
    """For Lazarus: the packages that it requires, directly or not, nearest first. Free Pascal's library is last."""
    missing_packages: tuple[str, ...] = ()
    """The names of the required packages that were not found."""

    @property
    def name(self) -> str:
        return self.file.name if self.is_folder else self.file.stem

    @cached_property
    def directory(self) -> PurePath:
        return self.file if self.is_folder else self.file.parent

    @cached_property
    def foreign_member_folders(self) -> tuple[PurePath, ...]:
        """The folders of those members that lie outside the project's own."""
        return tuple(folder for folder in sorted({member.parent for member in self.members}) if not self.holds(folder))

    @property
    def main_source(self) -> PurePath | None:
        """Free Pascal's may have a unit's suffix."""
        first, named = next(iter(self.members), None), split_folder(self.description.main_source or "")[1]
        if first and FileKind.of(first) is FileKind.UNIT and first.name.lower() == named.lower():
            return first
        return next((member for member in self.members if member.suffix.lower() in MAIN_SOURCE_SUFFIXES), None)

    @property
    def is_lazarus(self) -> bool:
        """Or a program for Free Pascal alone."""
        return not self.is_folder and self.file.suffix.lower() in (".lpi", ".lpk", ".lpr", ".pp", ".pas")

    def holds(self, path: PurePath) -> bool:
        return path.is_relative_to(self.directory)


@frozen
class Workspace:
    """A project group with its active project."""

    projects: tuple[Project, ...] = ()
    active: Project | None = None
    group_file: PurePath | None = None
    root: PurePath | None = None
    """The folder in which DAI was started, if it was started in one."""

    @cached_property
    def known(self) -> tuple[Project, ...]:
        """May block. The open projects, then the others that were found below the root."""
        return self.projects

    @cached_property
    def model_files(self) -> frozenset[PurePath]:
        files = [self.group_file, *(project.file for project in self.projects if not project.is_folder)]
        return frozenset(file for file in files if file and FileKind.of(file) is FileKind.PROJECT)

    def project(self, wanted: str | None) -> Project:
        """By name, by file name, or by the path of its project file or main source. None is the active one."""
        if self.active is None:
            raise DaiError(
                Code.NO_PROJECT,
                "No project is open. Open one in the IDE, or start `dai serve PATH` or `dai stdio PATH`.",
            )
        if not wanted or not wanted.strip():
            return self.active
        key = _key(wanted.strip())
        found = [project for project in self.projects if any(_ends(name, key) for name in _names(project))]
        if len(found) == 1:
            return found[0]
        files = ", ".join(str(project.file) for project in (found or self.projects)[:20])
        if found:
            raise DaiError(Code.INVALID_ARGUMENT, f"{wanted!r} fits several projects. Name one of: {files}.")
        raise DaiError(Code.NO_PROJECT, f"{wanted!r} is not an open project. Open are: {files}.")


def _key(path: PurePath | str) -> str:
    return str(path).replace("\\", "/").casefold().removeprefix("./")


def _names(project: Project) -> list[str]:
    if project.is_folder:
        return [_key(project.file)]
    stem = _key(project.file.with_suffix(""))
    return [_key(project.file), stem, *(stem + suffix for suffix in MAIN_SOURCE_SUFFIXES)]


def _ends(name: str, key: str) -> bool:
    return name == key or name.endswith("/" + key)
