"""The packages that a Lazarus project requires, directly or not, and Free Pascal's run-time library. Calls block."""

from collections import deque
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import PurePath

from attrs import evolve

from application.ports.disk import Disk
from application.ports.settings import Machine
from application.workspace.package_finder import PackageFinder
from application.workspace.written import Stamps, located, required_bytes
from domain.errors import DaiError
from domain.projects import free_pascal_library, lpi, lpk, xml_tree
from domain.projects.description import CompilerOptions, ProjectDescription
from domain.projects.faults import reported_for
from domain.projects.lazarus_options import Requirement
from domain.projects.model import Project
from domain.projects.written_paths import check_amount
from domain.projects.xml_tree import Element
from domain.text.kinds import LAZARUS_PACKAGE_SUFFIX
from domain.wording import some_names

MAXIMUM_PACKAGES = 500


def with_packages(disk: Disk, machine: Machine, project: Project, stamps: Stamps) -> Project:
    """Returns the project with its packages, and with the paths and symbols that they pass on to it."""
    if not project.is_lazarus or project.problem:
        return project
    walk = _Walk(disk, machine, project, stamps)
    try:
        walk.run()
        return walk.outcome()
    except DaiError as error:
        return evolve(project, problem=error.message)


class _Walk:
    def __init__(self, disk: Disk, machine: Machine, project: Project, stamps: Stamps) -> None:
        self._disk = disk
        self._project = project
        self._folders = machine.lazarus_folders()
        self._finder = PackageFinder(disk, machine, project.directory, stamps)
        self._variables: Mapping[str, str] = {
            **machine.variables,
            **dict(project.environment.variables),
            **self._folders,
        }
        self._mode: lpi.BuildMode | None = None
        self._found: dict[str, Project] = {}
        """By name in lower case, as are the next two."""
        self._read: dict[str, lpk.Package] = {}
        self._missing: dict[str, str] = {}
        self._notes: list[str] = []

    def run(self) -> None:
        pending = deque((self._project.directory, needed) for needed in self._own_requirements())
        seen = {self._project.name.lower()} if self._is_package else set()
        while pending:
            folder, needed = pending.popleft()
            key = needed.name.lower()
            if key in seen:
                continue
            seen.add(key)
            file = self._file_of(needed, folder) if len(self._found) < MAXIMUM_PACKAGES else None
            if file is None:
                self._missing[key] = needed.name
                continue
            self._found[key] = self._loaded(key, file)
            if key in self._read:
                pending += [(file.parent, further) for further in self._read[key].required]

    def outcome(self) -> Project:
        packages = [self._with_what_is_offered(package) for package in self._found.values()]
        project = self._with_what_is_offered(self._project)
        foreign = (package for package in packages if not self._finder.is_installed(package.file))
        folders = (folder for package in foreign for folder in (package.directory, *package.search_paths))
        unknown = (name for package in packages for name in package.description.unknown_variables)
        return evolve(
            project,
            description=evolve(project.description, notes=(*project.description.notes, *self._all_notes())),
            search_paths=tuple(dict.fromkeys((*project.search_paths, *folders))),
            unknown_variables=tuple(dict.fromkeys((*project.unknown_variables, *unknown))),
            packages=(*packages, *self._run_time_library()),
            missing_packages=tuple(self._missing.values()),
        )

    @property
    def _is_package(self) -> bool:
        return self._project.file.suffix.lower() == LAZARUS_PACKAGE_SUFFIX

    def _own_requirements(self) -> tuple[Requirement, ...]:
        file, facts = self._project.file, self._project.description
        if not facts.requires:
            return ()
        with reported_for(str(file)):
            root = _parsed(required_bytes(self._disk, file))
            if self._is_package:
                return lpk.read(root, self._variables, facts.platform).required
            self._mode = lpi.build_mode(str(file), root, facts.configuration)
            self._variables = {**self._variables, **dict(self._mode.macro_values)}
            return lpi.required_packages(root, self._variables)

    def _file_of(self, needed: Requirement, folder: PurePath) -> PurePath | None:
        if file := self._finder.known_file(needed, folder):
            return file
        namesakes = self._finder.in_repository(needed)
        if len(namesakes) == 1:
            self._notes.append(f"Lazarus has no link to the package {needed.name}. DAI takes {namesakes[0]}.")
            return namesakes[0]
        if namesakes:
            self._notes.append(f"The package {needed.name} may be any of {some_names(list(map(str, namesakes)))}.")
        return None

    def _loaded(self, key: str, file: PurePath) -> Project:
        """Lazarus's own packages get no members: their folders tell as much, and cost far less."""
        platform = self._project.description.platform
        added_options = self._mode.options_for if self._mode else lambda name: []
        try:
            with reported_for(str(file)):
                package = lpk.read(_parsed(required_bytes(self._disk, file)), self._variables, platform, added_options)
                facts = package.description
                check_amount([*facts.members, *facts.search_paths])
            members = () if self._finder.is_installed(file) else located(self._disk, file.parent, facts.members)
            search_paths = located(self._disk, file.parent, facts.search_paths)
        except DaiError as error:
            self._notes.append(f"A required package cannot be read. {error.message}")
            return Project(file, description=ProjectDescription(platform=platform), problem=error.message)
        self._read[key] = package
        self._notes += [f"{file.name}: {note}" for note in facts.notes]
        return Project(file, description=facts, members=members, search_paths=search_paths)

    def _with_what_is_offered(self, user: Project) -> Project:
        options: list[str] = []
        unit_folders: list[PurePath] = []
        include_folders: list[PurePath] = []
        for key in self._closure(user.description.requires):
            package, folder = self._read[key], self._found[key].directory
            options += package.offered_options
            unit_folders += located(self._disk, folder, package.offered_unit_paths)
            include_folders += located(self._disk, folder, package.offered_include_paths)
        facts = user.description
        compiler = evolve(
            facts.compiler,
            unit_search_path=(*facts.compiler.unit_search_path, *map(str, unit_folders)),
            include_path=(*facts.compiler.include_path, *map(str, include_folders)),
        )
        return evolve(
            user,
            description=evolve(facts, compiler=compiler, free_pascal_options=(*options, *facts.free_pascal_options)),
            search_paths=tuple(dict.fromkeys((*user.search_paths, *unit_folders, *include_folders))),
        )

    def _closure(self, names: Iterable[str]) -> list[str]:
        """Returns these packages and all that they require, as far as they could be read."""
        found: dict[str, None] = {}
        pending = deque(map(str.lower, names))
        while pending:
            key = pending.popleft()
            if key in self._read and key not in found:
                found[key] = None
                pending += map(str.lower, self._read[key].description.requires)
        return list(found)

    def _all_notes(self) -> list[str]:
        if not self._missing:
            return self._notes
        return [
            f"Required packages that were not found: {some_names(list(self._missing.values()))}. "
            "Open each .lpk once in Lazarus, or run `lazbuild --add-package-link FILE`.",
            *self._notes,
        ]

    def _run_time_library(self) -> list[Project]:
        if "FPCSrcDir" not in self._folders:
            return []
        processor, _, system = (self._project.description.platform or "").rpartition("-")
        processor = processor or self._variables["TargetCPU"]
        system = system or self._variables["TargetOS"]
        top = self._disk.resolve(type(self._project.file)(self._folders["FPCSrcDir"], "rtl")).path
        written = tuple(name for name in free_pascal_library.folders(processor, system) if self._disk.info(top / name))
        facts = ProjectDescription(
            platform=f"{processor}-{system}",
            search_paths=written,
            compiler=CompilerOptions(unit_search_path=written, include_path=written),
        )
        search_paths = located(self._disk, top, written)
        return [Project(top / free_pascal_library.MARKER, description=facts, search_paths=search_paths)]


@lru_cache(maxsize=32)
def _parsed(data: bytes) -> Element:
    """Most projects require the same few large packages."""
    return xml_tree.parse(data, "CONFIG")
