"""Reading project files from disk. A project is read again only when its files change."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from copy import copy
from functools import lru_cache, partial
from pathlib import PurePath

from attrs import astuple, evolve, frozen

from application.environment.surroundings import Surroundings, outside_of, settings_of
from application.ports.disk import Disk
from application.ports.ide import OpenProject, OpenProjects
from application.ports.settings import Machine
from application.workspace import old_delphi
from application.workspace.discovery import Discovery
from application.workspace.lazarus_packages import with_packages
from application.workspace.main_includes import MainIncludes
from application.workspace.written import NeighboursOnDisk, Stamps, located, required_bytes
from domain.errors import Code, DaiError
from domain.projects.build_order import ordered
from domain.projects.description import PackageDescription, ProjectDescription
from domain.projects.environment import ClientVariables, Outside, ProjectSettings
from domain.projects.model import Project, Workspace
from domain.projects.option_reading import read_table, require_dproj
from domain.projects.option_table import OptionTable
from domain.projects.reading import read_dependencies, read_main_source, read_project
from domain.projects.written_paths import extension, with_extension
from domain.text.code_pages import CodePages, PageSettings
from domain.text.decoding import decode, decode_file
from domain.text.document import MAXIMUM_FILE_BYTES
from domain.text.encoding import checked_code_page
from domain.text.kinds import GROUP_SUFFIX, MAIN_SOURCE_SUFFIXES, MODEL_SUFFIXES, FileKind, defines_project

_CACHED_PROJECTS = 8000
_CACHED_CALLERS = 32
_REMOVABLE = (FileKind.UNIT, FileKind.FORM)


@frozen
class _Conditions:
    """All besides its own files that decides what a project is loaded as."""

    pages: PageSettings
    surroundings: Surroundings
    settings: Mapping[PurePath, ProjectSettings]


@frozen
class _Loaded:
    project: Project
    stamps: Stamps
    settings: ProjectSettings


class ProjectLoader:
    def __init__(
        self,
        disk: Disk,
        machine: Machine,
        page_settings: Callable[[], PageSettings],
        project_settings: Callable[[], Mapping[PurePath, ProjectSettings]] = dict,
        passed_variables: Callable[[], tuple[str, ...]] = tuple,
    ) -> None:
        self._disk = disk
        self._machine = machine
        self._page_settings = page_settings
        self._project_settings = project_settings
        self._passed_variables = passed_variables
        self._outside = outside_of(machine, None)
        self.discovery = Discovery(disk, page_settings)
        self._cache: dict[Hashable, _Loaded] = {}
        self._surroundings = lru_cache(_CACHED_CALLERS)(partial(Surroundings, machine=machine))

    def for_client(self, environment: ClientVariables | None) -> "ProjectLoader":
        """Returns this loader with a bridge's environment. The two share what they have read."""
        loader = copy(self)
        loader._outside = outside_of(self._machine, environment)
        return loader

    def installed_versions(self) -> list[float]:
        """Blocks. The CompilerVersion of each Delphi, the preferred one first."""
        return [delphi.compiler_version for delphi in self._machine.delphis() if delphi.compiler_version]

    def opened(self, paths: Sequence[PurePath], opener: str | None = None) -> OpenProjects:
        return self.discovery.open(paths, opener)

    def workspace(self, opened: OpenProjects) -> Workspace:
        conditions = self._conditions(evolve(self._outside, attached=tuple(opened.variables.items())))
        projects = tuple(self._cached(evolve(entry, active=False), conditions) for entry in opened.projects)
        chosen = (project for project, entry in zip(projects, opened.projects, strict=True) if entry.active)
        group = opened.group_file and self._disk.resolve(opened.group_file).path
        return Workspace(projects, next(chosen, projects[0] if projects else None), group)

    def configured(self, project: Project, configuration: str | None, platform: str | None) -> Project:
        """Blocks. The project as it is saved now, in another configuration or for another platform."""
        facts = project.description
        targeted = [name.lower() for name in (*facts.platforms, facts.platform or "")]
        # Lazarus can build any project for any system.
        if platform and facts.platforms and not project.is_lazarus and platform.lower() not in targeted:
            choices = ", ".join(facts.platforms)
            return evolve(project, problem=f"{project.file} has no platform '{platform}'. Use one of: {choices}.")
        entry = OpenProject(project.file, False, configuration or facts.configuration, platform or facts.platform)
        return self._cached(entry, self._conditions(project.environment.outside))

    def again(self, project: Project, entry: OpenProject, disk: Disk) -> Project:
        """Blocks. Loads `entry` from another disk, with the surroundings of `project`."""
        loader = copy(self)
        loader._disk = disk
        loader._cache = {}
        return loader._cached(entry, self._conditions(project.environment.outside))

    def build_order(self, workspace: Workspace) -> tuple[Project, ...]:
        """Blocks. Each project comes after those that it depends on."""
        return ordered(workspace.projects, self.dependencies(workspace))

    def dependencies(self, workspace: Workspace) -> dict[PurePath, list[PurePath]]:
        """Blocks. As the saved group file declares them."""
        group = workspace.group_file
        declared: dict[PurePath, list[PurePath]] = {}
        # The IDE names a group that has never been saved, too.
        if group and group.suffix.lower() == GROUP_SUFFIX and (data := self._disk.read(group, MAXIMUM_FILE_BYTES)):
            for written, needed in read_dependencies(str(group), data).items():
                for file in self._models(group, [written]):
                    declared[file] = self._models(group, needed)
        return declared

    def option_table(self, project: Project) -> OptionTable:
        """Blocks. The options as they are saved now, with those of imported option sets."""
        name, facts = str(project.file), project.description
        require_dproj(name)
        data = required_bytes(self._disk, project.file)
        neighbours = NeighboursOnDisk(self._disk, project.directory, [])
        return read_table(name, data, facts.configuration, facts.platform, project.environment.variables, neighbours)

    def _models(self, group: PurePath, written: Sequence[str]) -> list[PurePath]:
        """A group may name a project by its main source."""
        models = [with_extension(path, ".dproj") for path in written if extension(path) in MAIN_SOURCE_SUFFIXES]
        return list(located(self._disk, group.parent, [*written, *models]))

    def _conditions(self, outside: Outside) -> _Conditions:
        surroundings = self._surroundings(outside, self._machine.delphis(), self._passed_variables())
        return _Conditions(self._page_settings(), surroundings, self._project_settings())

    def _cached(self, entry: OpenProject, conditions: _Conditions) -> Project:
        key = (entry, conditions.pages, conditions.surroundings)
        cached = self._cache.get(key)
        if cached and self._stands(cached, conditions):
            return cached.project
        stamps: Stamps = []
        file = self._disk.resolve(entry.file).path
        settings = settings_of(conditions.settings, file)
        read = partial(self._load, file, entry, conditions.pages, stamps)
        project = conditions.surroundings.loaded(self._disk, read, settings, stamps)
        project = with_packages(self._disk, self._machine, project, stamps)
        if len(self._cache) >= _CACHED_PROJECTS:
            self._cache.clear()
        self._cache[key] = _Loaded(project, stamps, settings)
        return project

    def _stands(self, loaded: _Loaded, conditions: _Conditions) -> bool:
        if loaded.settings != settings_of(conditions.settings, loaded.project.file):
            return False
        return all(self._disk.info(path) == stamp for path, stamp in loaded.stamps)

    def _load(
        self, file: PurePath, entry: OpenProject, settings: PageSettings, stamps: Stamps, variables: Mapping[str, str]
    ) -> Project:
        info = self._disk.info(file)
        stamps += [(file, info), (file.parent, self._disk.info(file.parent))]
        if info and info.is_folder:
            return Project(file, is_folder=True)
        known = tuple(self._disk.resolve(member).path for member in entry.members)
        if info is None and known:
            unsaved = ProjectDescription(configuration=entry.configuration, platform=entry.platform)
            return Project(file, description=unsaved, members=known)
        try:
            description = self._describe(file, entry, settings, stamps, variables)
        except DaiError as error:
            return Project(file, members=known, problem=error.message, is_missing=info is None)
        written = [name for name in (description.main_source, *description.members) if name]
        saved = located(self._disk, file.parent, written)
        if entry.modified and known:
            # The saved files still name the units that were removed since.
            stems = {member.with_suffix("") for member in known}
            saved = tuple(one for one in saved if FileKind.of(one) not in _REMOVABLE or one.with_suffix("") in stems)
        return Project(
            file,
            description=description,
            members=tuple(dict.fromkeys((*saved, *known))),
            search_paths=located(self._disk, file.parent, description.search_paths),
            target=next(iter(located(self._disk, file.parent, filter(None, [description.target]))), None),
        )

    def _describe(
        self, file: PurePath, entry: OpenProject, settings: PageSettings, stamps: Stamps, variables: Mapping[str, str]
    ) -> ProjectDescription:
        model = ProjectDescription(main_source=file.name)
        if old_delphi.is_old_project(file):
            model = old_delphi.describe(self._disk, file, variables, settings, stamps)
        elif file.suffix.lower() in MODEL_SUFFIXES:
            data = required_bytes(self._disk, file)
            neighbours = NeighboursOnDisk(self._disk, file.parent, stamps)
            if Project(file).is_lazarus:
                variables = {**variables, **self._machine.lazarus_folders()}
            model = read_project(str(file), data, variables, entry.configuration, entry.platform, neighbours)
        elif not defines_project(file) and FileKind.of(file) is not FileKind.UNIT:
            raise DaiError(Code.INVALID_PROJECT, f"{file} is no Delphi or Lazarus project; only its folder is served.")
        if model.code_page:
            checked_code_page(model.code_page)
        for main in located(self._disk, file.parent, filter(None, [model.main_source])):
            stamps.append((main, self._disk.info(main)))
            if code := self._disk.read(main, MAXIMUM_FILE_BYTES):
                pages = settings.pages(Project(file, description=model), main)
                source = self._main_source(main, code, pages, model, stamps)
                return evolve(
                    model,
                    members=(*model.members, *source.members),
                    members_in_includes=source.members_in_includes,
                    output_type=source.output_type or model.output_type,
                    package=_merged(source.package, model.package),
                    requires=source.requires or model.requires,
                )
        return model

    def _main_source(
        self, main: PurePath, code: bytes, pages: CodePages, model: ProjectDescription, stamps: Stamps
    ) -> ProjectDescription:
        def text_of(path: PurePath, data: bytes) -> str:
            return decode_file(path, data, pages).text

        text = decode(code, FileKind.PASCAL, pages).text
        own = read_main_source(text)
        folders = partial(located, self._disk, main.parent, model.search_paths)
        whole_text = MainIncludes(self._disk, folders, text_of, stamps).written_out(main, text)
        if whole_text == text:
            return own
        whole = read_main_source(whole_text)
        listed = set(own.members)
        return evolve(whole, members_in_includes=tuple(name for name in whole.members if name not in listed))


def _merged(first: PackageDescription | None, second: PackageDescription | None) -> PackageDescription | None:
    if first is None or second is None:
        return first or second
    return PackageDescription(*(one or other for one, other in zip(astuple(first), astuple(second), strict=True)))
