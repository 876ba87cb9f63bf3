"""The repository's projects as programs, and which of them use a file. Every method blocks."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import PurePath

from application.navigation.program import Program
from application.navigation.project_rules import required_units
from application.navigation.sources import Sources
from domain.projects.model import Project


class Programs:
    def __init__(self, sources: Sources) -> None:
        self.loose = Program(sources, None)
        """For the files that no project uses."""
        self._sources = sources
        self._scope = sources.scope
        self._by_file: dict[tuple[PurePath, str | None], Program] = {}
        self._users: dict[PurePath, list[Program]] = {}

    @cached_property
    def projects(self) -> list[Project]:
        """The active one first, then the open ones. Those that cannot be read are among them."""
        ordered = [*filter(None, [self._scope.workspace.active]), *self._sources.files.projects]
        by_file = {project.file: project for project in ordered if not (project.is_folder or project.is_missing)}
        return list(by_file.values())

    @cached_property
    def all(self) -> list[Program]:
        """Those of the sound projects, and of their own Lazarus packages."""
        programs = [self.of(project) for project in self.projects if not project.problem]
        packages = [package for program in programs for package in program.packages]
        is_library = self._sources.files.is_library
        own = (package for package in packages if package.project and not is_library(package.project.file))
        return list(dict.fromkeys([*programs, *own]))

    def of(self, project: Project) -> Program:
        key = (project.file, project.description.platform)
        if key not in self._by_file:
            units = required_units(project, self._by_name) if project.description.requires else []
            self._by_file[key] = Program(self._sources, project, [] if project.is_lazarus else units)
            packages = [self.of(self._by_path.get(package.file, package)) for package in project.packages]
            self._by_file[key].packages = packages
            for package in packages:
                package.packages = package.packages or [other for other in packages if other is not package]
        return self._by_file[key]

    def users_of(self, unit: PurePath) -> list[Program]:
        """Returns the programs that certainly compile the unit or main source."""
        if unit not in self._users:
            self._users[unit] = list(self._using(unit))
        return self._users[unit]

    def first_of(self, unit: PurePath) -> Program:
        """Returns the program that the unit is read under, where one has to do."""
        if self._sources.files.is_library(unit):
            packages = (package for program in self.all for package in program.packages)
            return next((package for package in packages if package.rules.names_folder_of(unit)), self.loose)
        return next(self._using(unit), self.loose)

    def _using(self, unit: PurePath) -> Iterator[Program]:
        for program in self.all:
            assert program.project
            # Free Pascal's sources and required packages can add further folders.
            is_open = program.project.is_lazarus or program.project.description.requires
            may_use = is_open or unit.parent in program.named_folders
            if unit == program.project.main_source or (may_use and unit in program.units):
                yield program

    @cached_property
    def _by_path(self) -> dict[PurePath, Project]:
        return {project.file: project for project in self.projects if not project.problem}

    @cached_property
    def _by_name(self) -> dict[str, list[Project]]:
        found: dict[str, list[Project]] = {}
        for project in self.projects:
            found.setdefault(project.name.lower(), []).append(project)
        return found
