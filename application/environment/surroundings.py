"""Gives a loaded project what it takes from outside its files. Calls block."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import PurePath

from attrs import evolve, field, frozen

from application.environment.libraries import LibraryFolders, library_folders
from application.environment.lsp_files import LspFindings, lsp_findings
from application.ports.disk import Disk
from application.ports.settings import Machine
from application.workspace.written import Stamps, located
from domain.projects.compiler_choice import CompilerChoice, attached_delphi, choose_compiler
from domain.projects.description import CompilerOptions
from domain.projects.environment import (
    ClientVariables,
    InstalledDelphi,
    Outside,
    ProjectEnvironment,
    ProjectSettings,
)
from domain.projects.model import Project
from domain.projects.unit_scopes import default_unit_scopes
from domain.projects.variables import expanded_in_turn, overlaid, usable

_SECRET_NOTE = (
    "{name} is set, but looks secret, so project files cannot use it. "
    "If it is none, the owner can run `dai pass-environment add {name}`."
)


def outside_of(machine: Machine, client: ClientVariables | None) -> Outside:
    """Returns the environment of a caller. `client` is None if it has come without a bridge.

    What the owner gave the server holds for all. What another client gave it does not.
    """
    if client is None:
        return Outside(machine.environment)
    sent = {name: value for name, value in client if value is not None}
    if not machine.started_by_client:
        return Outside(tuple(overlaid(dict(machine.environment), sent).items()))
    names = {name for name, _ in client}
    return Outside(tuple(sent.items()), tuple(name for name, _ in machine.environment if name not in names))


def settings_of(stored: Mapping[PurePath, ProjectSettings], file: PurePath) -> ProjectSettings:
    """Returns a project's own settings, filled up with those of the folders above it."""
    found = [stored[place] for place in (file, *file.parents) if place in stored] if stored else []
    version = next((settings.compiler_version for settings in found if settings.compiler_version), None)
    return ProjectSettings(version, _joined(*(settings.source_folders for settings in found)))


@frozen
class _Variables:
    usable: Mapping[str, str]
    for_programs: Mapping[str, str]
    hidden: frozenset[str]
    """The names, in lower case, of those that look secret."""


@frozen(cache_hash=True)
class Surroundings:
    """All that lies outside for one caller. Equal ones give equal projects, and what is worked out once is kept."""

    outside: Outside
    installed: tuple[InstalledDelphi, ...]
    passed: tuple[str, ...]
    machine: Machine = field(eq=False, repr=False)
    _variables: dict[InstalledDelphi | None, _Variables] = field(factory=dict, init=False, eq=False, repr=False)
    _libraries: dict[object, LibraryFolders] = field(factory=dict, init=False, eq=False, repr=False)

    def loaded(
        self, disk: Disk, read: Callable[[Mapping[str, str]], Project], settings: ProjectSettings, stamps: Stamps
    ) -> Project:
        """Returns the project that `read` makes of its files and the given variables, with all else added."""
        attached = attached_delphi(self.outside.attached, self.installed)
        usual = choose_compiler(settings.compiler_version, attached, self.installed).delphi
        project = read(self._variables_of(usual).usable)
        if project.is_lazarus:
            return self._with_variables(project, None, settings)
        lsp = LspFindings() if project.is_folder or project.problem else lsp_findings(disk, project, stamps)
        written_by = project.description.compiler_version
        choice = choose_compiler(settings.compiler_version, attached, self.installed, lsp.compiler_version, written_by)
        if choice.delphi != usual:
            # Only the project's files tell which Delphi suits it, and they may use that one's variables.
            project = read(self._variables_of(choice.delphi).usable)
        project = self._with_delphi(disk, project, choice, lsp)
        return self._with_variables(project, choice.delphi, settings)

    def _with_delphi(self, disk: Disk, project: Project, choice: CompilerChoice, lsp: LspFindings) -> Project:
        facts, delphi = project.description, choice.delphi
        library = self._library_of(disk, delphi, facts.platform or "Win32", facts.configuration or "Release")
        library_paths = _joined(library.searched, library.browsed)
        further = [folder for folder in lsp.folders if folder not in library_paths and not _is_of(delphi, folder)]
        if library_paths and not (lsp.is_current or facts.unknown_variables):
            # The IDE's options and the project file tell all that an outdated file could.
            further = []
        options = _with_options(facts.compiler, lsp.options)
        scopes = options.namespaces or default_unit_scopes(choice.version, facts.platform, facts.framework_type)
        environment = ProjectEnvironment(
            compiler_basis=choice.basis,
            delphi_root=delphi.root if delphi else None,
            library_search_paths=library.searched,
            notes=(*filter(None, [lsp.note]), *(delphi.problems if delphi else ())),
        )
        return evolve(
            project,
            description=evolve(facts, compiler=evolve(options, namespaces=_united(scopes, library.unit_scopes))),
            search_paths=_joined(project.search_paths, located(disk, project.directory, library.relative), further),
            compiler_version=choice.version,
            library_paths=library_paths,
            unknown_variables=library.unknown_variables,
            environment=environment,
        )

    def _with_variables(self, project: Project, delphi: InstalledDelphi | None, settings: ProjectSettings) -> Project:
        variables = self._variables_of(delphi)
        unknown = _united(project.description.unknown_variables, project.unknown_variables)
        secrets = (_SECRET_NOTE.format(name=name) for name in unknown if name.lower() in variables.hidden)
        environment = evolve(
            project.environment,
            source_folders=settings.source_folders,
            notes=(*project.environment.notes, *secrets),
            outside=self.outside,
            variables=variables.usable,
            for_programs=variables.for_programs,
        )
        search_paths = _joined(project.search_paths, settings.source_folders)
        return evolve(project, search_paths=search_paths, unknown_variables=unknown, environment=environment)

    def _variables_of(self, delphi: InstalledDelphi | None) -> _Variables:
        if delphi not in self._variables:
            self._variables[delphi] = self._gathered(delphi)
        return self._variables[delphi]

    def _gathered(self, delphi: InstalledDelphi | None) -> _Variables:
        environment, attached = dict(self.outside.environment), dict(self.outside.attached)
        places = overlaid(self.machine.variables, dict(delphi.variables if delphi else ()))
        written = delphi.own_variables if delphi else ()
        shown = overlaid(usable(environment, self.passed), places)
        shown = overlaid(shown, usable(expanded_in_turn(written, overlaid(shown, attached)), self.passed), attached)
        own = expanded_in_turn(written, overlaid(environment, places, attached))
        # To a child process an empty value means none.
        present = {name: value for name, value in environment.items() if value}
        spellings = {name.lower(): name for name in present}
        overriding = {spellings.get(name.lower(), name): value for name, value in own.items()}
        for_programs = dict.fromkeys(self.outside.foreign_names, "") | present | overriding
        hidden = {name.lower() for name in (*present, *own)} - {name.lower() for name in shown}
        return _Variables(shown, for_programs, frozenset(hidden))

    def _library_of(
        self, disk: Disk, delphi: InstalledDelphi | None, platform: str, configuration: str
    ) -> LibraryFolders:
        if delphi is None:
            return LibraryFolders()
        key = (delphi, platform, configuration)
        if key not in self._libraries:
            variables = self._variables_of(delphi).usable
            self._libraries[key] = library_folders(disk, delphi, variables, platform, configuration)
        return self._libraries[key]


def _is_of(delphi: InstalledDelphi | None, folder: PurePath) -> bool:
    return delphi is not None and folder.is_relative_to(delphi.root)


def _with_options(own: CompilerOptions, further: CompilerOptions) -> CompilerOptions:
    return evolve(
        own,
        defines=(*own.defines, *_new_names(own.defines, further.defines)),
        namespaces=(*own.namespaces, *_new_names(own.namespaces, further.namespaces)),
        unit_aliases=(*own.unit_aliases, *_new_names(own.unit_aliases, further.unit_aliases)),
    )


def _united(first: tuple[str, ...], second: tuple[str, ...]) -> tuple[str, ...]:
    return (*first, *_new_names(first, second))


def _new_names(known: Iterable[str], names: Iterable[str]) -> list[str]:
    keys = {name.lower() for name in known}
    return [name for name in names if name.lower() not in keys]


def _joined(*lists: Iterable[PurePath]) -> tuple[PurePath, ...]:
    return tuple(dict.fromkeys(folder for folders in lists for folder in folders))
