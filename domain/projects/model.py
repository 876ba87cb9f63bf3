"""Projects with their paths resolved, and the workspace that holds them."""

from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import PurePath

from attrs import field, frozen

from domain.errors import Code, DaiError
from domain.projects.description import ProjectDescription
from domain.projects.environment import ProjectEnvironment
from domain.projects.families import Family
from domain.projects.found import Found
from domain.projects.written_paths import split_folder
from domain.text.kinds import BDS_PROJECT_SUFFIX, MAIN_SOURCE_SUFFIXES, FileKind
from domain.wording import some_names

_NAMED_PROJECTS = 20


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

    @cached_property
    def member_set(self) -> frozenset[PurePath]:
        return frozenset(self.members)

    @property
    def unit_folders(self) -> tuple[PurePath, ...]:
        return (self.directory, *self.search_paths)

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
    """The open projects, the others that were found below the root, and the active one, which may be of either kind.

    A project that is not open is loaded when it is first asked for, which blocks.
    """

    projects: tuple[Project, ...] = ()
    """The open ones."""
    active: Project | None = None
    group_file: PurePath | None = None
    root: PurePath | None = None
    """The folder in which DAI was started, if it was started in one."""
    found: Found = field(factory=Found, eq=False)
    load: Callable[[PurePath], Project] = field(default=Project, eq=False)
    reached: tuple[Project, ...] = ()
    """Those that are not open, and whose members and search paths this call may reach all the same."""
    reason: str | None = None
    """Why the active project is the active one."""
    start: Project | None = None
    """See `base`."""
    group_problems: tuple[str, ...] = ()
    """Why open group files could not be read."""

    @property
    def base(self) -> Project:
        """The project at whose folder relative paths start: the root's plain folder, else usually the active one."""
        return self.start or self.project(None)

    @cached_property
    def guarded(self) -> tuple[Project, ...]:
        return (*self.projects, *self.reached)

    @cached_property
    def known(self) -> tuple[Project, ...]:
        """Blocks. The open projects, then one version of each of the others that were found."""
        found = map(self.version_of, self.found.families)
        return tuple({project.file: project for project in (*self.projects, *found)}.values())

    @cached_property
    def model_files(self) -> frozenset[PurePath]:
        files = [self.group_file, *(project.file for project in self.projects if not project.is_folder)]
        return frozenset(file for file in files if file and FileKind.of(file) is FileKind.PROJECT)

    def is_open(self, file: PurePath) -> bool:
        return file in self._open

    def has(self, file: PurePath) -> bool:
        return file in self._open or file in self.found.family_of

    def at(self, file: PurePath) -> Project:
        return self._open.get(file) or self.load(file)

    def is_below_root(self, path: PurePath) -> bool:
        return self.root is not None and path.is_relative_to(self.root)

    def name_of(self, path: PurePath) -> str:
        """Returns the path from the root, by which a `project` argument can name a project."""
        return path.relative_to(self.root).as_posix() if self.root and self.is_below_root(path) else str(path)

    def file_in(self, family: Family) -> PurePath:
        """Returns the version that stands for the family: the active one, else an open one, else the one taken."""
        if self.active and self.active.file in family.files:
            return self.active.file
        return next(filter(self.is_open, family.files), family.file)

    def version_of(self, family: Family) -> Project:
        return self.at(self.file_in(family))

    def holder_of(self, file: PurePath) -> Project | None:
        """Returns the open project whose permissions hold for this project, as far as it has none of its own.

        That is the closest one around it. Around an open project, only a plain folder counts.
        """
        is_open = self.is_open(file)
        if is_open and self._open[file].is_folder:
            return None
        around = (project for folder in file.parents for project in self._open_by_folder.get(folder, ()))
        return next((project for project in around if project.is_folder or not is_open), None)

    def user_of(self, path: PurePath) -> Project | None:
        """Blocks. Returns the found project that compiles a file, as far as the project files tell."""
        if not self.found.families:
            return None
        near = self.found.nearest(path)
        if path.suffix.lower() in MAIN_SOURCE_SUFFIXES:
            near = sorted(near, key=lambda file: file.stem.lower() != path.stem.lower())
            if near and near[0].with_suffix("") == path.with_suffix(""):
                return self.at(near[0])
        standing = [self.at(file) for file in near if file == self.file_in(self.found.family_of[file])]
        if lister := next((project for project in standing if path in project.member_set), None):
            return lister
        # It may well list the file, and name a code page for it.
        if broken := next((project for project in standing if project.problem), None):
            return broken
        if self.active and not self.active.is_folder and path.parent in self.active.unit_folders:
            return self.active
        if listers := self.listers.get(path):
            return listers[0]
        searcher = self._searchers.get(path.parent)
        if not near or (searcher and near[0].parent != path.parent):
            return searcher
        return self.active if self.active and self.active.file in near else self.at(near[0])

    @cached_property
    def listers(self) -> dict[PurePath, list[Project]]:
        """Blocks. For each member of a known project, those that list it."""
        found: dict[PurePath, list[Project]] = {}
        for project in self.known:
            for member in project.members:
                found.setdefault(member, []).append(project)
        return found

    @cached_property
    def _searchers(self) -> dict[PurePath, Project]:
        """Blocks. For each search path of a known project, the first project that has it."""
        return {folder: project for project in reversed(self.known) for folder in project.search_paths}

    @cached_property
    def used_folders(self) -> frozenset[PurePath]:
        """Blocks. The folders in or below which a project has a file or a search path."""
        return used_folders((*self.known, *self.reached))

    def project(self, wanted: str | None) -> Project:
        """By name, by file name, or by the path of its project file or main source. None is the active one."""
        if self.active and not (wanted or "").strip():
            return self.active
        return self.at(self.file_of(wanted))

    def file_of(self, wanted: str | None) -> PurePath:
        """Like `project`, without loading it. An open project goes first, and a version that was not taken last."""
        if self.active is None:
            raise DaiError(
                Code.NO_PROJECT,
                "No project is open. Open one in the IDE, or start `dai serve PATH` or `dai stdio PATH`.",
            )
        if not wanted or not wanted.strip():
            return self.active.file
        key = _key(wanted.strip())
        if self.root and self.has(exact := self.root / wanted.strip().replace("\\", "/")):
            return exact
        opened = [project.file for project in self.projects if _fits(project.file, project.is_folder, key)]
        # A repository often has the name of its main project.
        if opened and not all(self._open[file].is_folder for file in opened):
            return _only(opened, wanted)
        found = [file for file in self.found.family_of if _fits(file, False, key)]
        standing = [file for file in found if file == self.file_in(self.found.family_of[file])]
        if opened and _key(opened[0]) == key:
            return opened[0]
        if fitting := standing or found or opened:
            return _only(fitting, wanted)
        files = ", ".join(str(project.file) for project in self.projects[:_NAMED_PROJECTS])
        more = " projects_list shows those that were found besides." if self.found.families else ""
        raise DaiError(Code.NO_PROJECT, f"{wanted!r} is not an open project. Open are: {files}.{more}")

    @cached_property
    def _open(self) -> dict[PurePath, Project]:
        return {project.file: project for project in self.projects}

    @cached_property
    def _open_by_folder(self) -> dict[PurePath, list[Project]]:
        folders: dict[PurePath, list[Project]] = {}
        for project in self.projects:
            if not project.is_missing:
                folders.setdefault(project.directory, []).append(project)
        return folders


def used_folders(projects: Iterable[Project]) -> frozenset[PurePath]:
    """Returns the folders that the projects take files from, and all above those."""
    folders: set[PurePath] = set()
    for project in projects:
        folders.update(project.unit_folders, project.library_paths, (member.parent for member in project.members))
    return frozenset(folders.union(*(folder.parents for folder in folders)))


def _only(files: list[PurePath], wanted: str) -> PurePath:
    if len(files) > 1:
        names = some_names([str(file) for file in files], _NAMED_PROJECTS)
        raise DaiError(Code.INVALID_ARGUMENT, f"{wanted!r} fits several projects. Name one of: {names}.")
    return files[0]


def _key(path: PurePath | str) -> str:
    return str(path).replace("\\", "/").casefold().removeprefix("./")


def _fits(file: PurePath, is_folder: bool, key: str) -> bool:
    names = [_key(file)]
    if not is_folder:
        stem = names[0].removesuffix(file.suffix.casefold())
        names += (stem + suffix for suffix in ("", *MAIN_SOURCE_SUFFIXES, BDS_PROJECT_SUFFIX))
    return any(name == key or name.endswith("/" + key) for name in names)
