"""What one build compiles: the project, and for Lazarus the packages that it needs. Calls block."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import PurePath

from attrs import evolve, frozen

from application.building.recipes import Recipe, compiler_code_page, source_folders
from application.workspace.scope import Scope
from application.workspace.written import located, required_bytes
from domain.builds import lazarus_files
from domain.builds.lazarus_files import LazarusFile
from domain.errors import DaiError
from domain.projects.faults import ProjectFault
from domain.projects.macros import is_resolved
from domain.projects.model import Project
from domain.projects.resources import read_resources
from domain.text.kinds import LAZARUS_PACKAGE_SUFFIX

STATE_SUFFIX = ".compiled"
"""Of the file in which Lazarus notes a build. Without it, Lazarus starts the compiler."""
_SEARCHED_FOLDERS = 2000
_FURTHER_PATHS = ("dcc_resourcepath", "dcc_objpath")


@frozen(kw_only=True)
class Target:
    """A project or package, as its compiler sees it."""

    file: PurePath
    name: str
    """Of its main source, and of the files that are named after that."""
    by_free_pascal: bool
    files: tuple[PurePath, ...]
    """Its members and the other files that it names. They need not exist."""
    folders: tuple[PurePath, ...]
    """Where any of its files may be found."""
    unit_path: frozenset[PurePath]
    """The folders in which the compiler looks for a unit, and the units that it is told of by their file."""
    outputs: tuple[PurePath, ...]
    """The folders for compiled units. Empty if each lands beside its source."""
    options: tuple[object, ...]
    code_options: tuple[object, ...]
    """Those that decide a unit's code. Projects that have the same can share compiled units."""

    def finds(self, source: PurePath) -> bool:
        return source in self.unit_path or source.parent in self.unit_path


def targets_of(scope: Scope, project: Project, recipe: Recipe | None) -> list[Target]:
    """The project comes first."""
    suffix = project.file.suffix.lower()
    own = _lazarus_file(scope, project, project.file) if suffix in (".lpi", LAZARUS_PACKAGE_SUFFIX) else None
    if own and suffix == LAZARUS_PACKAGE_SUFFIX:
        first = _package_target(scope, _without_packages(scope, project), own)
    else:
        first = _project_target(scope, _without_packages(scope, project), recipe, own)
    return [first, *_package_targets(scope, project)]


def _without_packages(scope: Scope, project: Project) -> Project:
    """The compiler takes a package's compiled units, and does not look into its folders."""
    if not project.packages:
        return project
    options = project.description.compiler
    written = (*options.unit_search_path, *options.include_path)
    named = set(located(scope.disk, project.directory, written))
    of_packages = {folder for package in project.packages for folder in (package.directory, *package.search_paths)}
    own = (folder for folder in project.search_paths if folder in named or folder not in of_packages)
    return evolve(project, search_paths=tuple(own))


def _project_target(scope: Scope, project: Project, recipe: Recipe | None, lpi: LazarusFile | None) -> Target:
    facts = project.description
    layout = recipe.layout if recipe else None
    name = (project.main_source or project.file).stem

    def real(written: Iterable[str | None]) -> tuple[PurePath, ...]:
        return located(scope.disk, project.directory, filter(None, written))

    named = [
        f"{name}.cfg",
        f"{name}.ico",
        "dcc32.cfg",
        "fpc.cfg",
        *(lpi.resources if lpi else _resources(scope, project)),
    ]
    further = (path for key, value in facts.properties if key.lower() in _FURTHER_PATHS for path in value.split(";"))
    unit_path = {project.directory, *real(facts.compiler.unit_search_path)}
    outputs = real([facts.compiler.dcu_output])
    if layout:
        unit_path, outputs = set(layout.search_paths), (layout.units,)
    elif lpi:
        outputs = outputs or _folders_with_state(scope, project.directory, name)
    else:
        unit_path |= set(project.members)
    switches = tuple((key, value) for key, value in facts.properties if value.isalnum() and key.lower()[:4] == "dcc_")
    compiler = recipe.compiler if recipe else None
    code_options = (compiler, facts.platform, facts.compiler.defines, compiler_code_page(scope, project), switches)
    return Target(
        file=project.file,
        name=name,
        by_free_pascal=project.is_lazarus or layout is not None,
        files=tuple(dict.fromkeys((*project.members, project.file, *real(named)))),
        folders=(*source_folders(project), *real([*further, *facts.compiler.library_path])),
        unit_path=frozenset(unit_path),
        outputs=tuple(folder for folder in outputs if folder != project.directory or not lpi),
        options=(facts, code_options, recipe.options if recipe else ()),
        # Most of an .lpi's options are not read.
        code_options=(project.file, facts.configuration) if lpi else code_options,
    )


def _resources(scope: Scope, project: Project) -> list[str]:
    if project.file.suffix.lower() == ".dproj":
        with suppress(DaiError):
            listed = read_resources(str(project.file), required_bytes(scope.disk, project.file))
            return [resource.file for resource in listed]
    return []


def _package_targets(scope: Scope, project: Project) -> Iterator[Target]:
    """Without those that come with Lazarus, lie in a reference root, or are compiled only on request."""
    installed = [PurePath(folder) for folder in scope.machine.lazarus_folders().values()]
    for package in project.packages:
        if scope.boundary.is_reference(package.file) or any(map(package.file.is_relative_to, installed)):
            continue
        lpk = _lazarus_file(scope, project, package.file)
        if lpk and lpk.is_compiled_on_need:
            yield _package_target(scope, package, lpk)


def _package_target(scope: Scope, package: Project, lpk: LazarusFile) -> Target:
    file, name = package.file, package.name
    folders = (file.parent, *package.search_paths)
    known_part = lpk.unit_output.partition("$")[0].replace("\\", "/").rpartition("/")[0]
    if is_resolved(lpk.unit_output):
        outputs = located(scope.disk, file.parent, [lpk.unit_output])
    else:
        starts = located(scope.disk, file.parent, [known_part])
        outputs = tuple(folder for start in starts for folder in _folders_with_state(scope, start, name))
    return Target(
        file=file,
        name=name,
        by_free_pascal=True,
        files=(file, *package.members),
        folders=folders,
        unit_path=frozenset(folders),
        outputs=tuple(folder for folder in outputs if folder != file.parent),
        options=(),
        code_options=(file,),
    )


def _lazarus_file(scope: Scope, project: Project, file: PurePath) -> LazarusFile | None:
    """None for one that cannot be read, which the compiler will report."""
    cpu, _, system = (project.description.platform or "").rpartition("-")
    variables = {**project.environment.variables, "TargetCPU": cpu, "TargetOS": system}
    with suppress(DaiError, ProjectFault):
        return lazarus_files.read(required_bytes(scope.disk, file), variables)
    return None


def _folders_with_state(scope: Scope, start: PurePath, name: str) -> tuple[PurePath, ...]:
    """Finds an output folder whose name depends on a macro that only Lazarus knows."""
    found, pending = [], deque([start])
    for _ in range(_SEARCHED_FOLDERS):
        if not pending:
            break
        folder = pending.popleft()
        with suppress(DaiError):
            listing = scope.disk.listing(folder)
            if f"{name}{STATE_SUFFIX}".lower() in map(str.lower, listing.files):
                found.append(folder)
            pending += [folder / child for child in listing.folders if not child.startswith(".")]
    return tuple(found)
