"""Which compiler builds a project when there is no IDE, and where its output goes. Calls block."""

from contextlib import suppress
from enum import Enum, auto
from functools import partial
from pathlib import PurePath

from attrs import frozen

from application.building.project_paths import real_path, required_main_source
from application.building.with_dcc32 import DccBuild, dcc_build
from application.ports.compilers import Compilers, FreePascal, Studio
from application.ports.disk import Disk
from application.workspace.scope import Scope
from domain.builds import free_pascal, versions
from domain.dai_folder import FOLDER
from domain.errors import Code, DaiError
from domain.projects.description import OutputType
from domain.projects.model import Project
from domain.projects.written_for import source_version
from domain.text.encoding import Basis
from domain.text.kinds import FileKind

_LISTED = 3
_OPEN_PROGRAM = "Call project_open on a project, or on the .pp or .pas that holds the program."


class Route(Enum):
    MSBUILD = auto()
    DCC32 = auto()
    LAZBUILD = auto()
    FREE_PASCAL = auto()


@frozen
class Recipe:
    route: Route
    compiler: str
    executable: PurePath
    platform: str | None
    """What is really built for."""
    target: PurePath | None
    studio: Studio | None = None
    layout: free_pascal.Layout | None = None
    options: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    dcc: DccBuild | None = None


def recipe_for(compilers: Compilers, scope: Scope, project: Project) -> Recipe:
    if project.is_folder:
        raise DaiError(Code.INVALID_PROJECT, f"{project.file} is a folder with no project file. {_OPEN_PROGRAM}")
    if project.problem:
        raise DaiError(Code.INVALID_PROJECT, project.problem)
    if project.file.suffix.lower() in (".lpi", ".lpk"):
        lazbuild = compilers.lazbuild()
        if lazbuild is None:
            raise DaiError(Code.NO_COMPILER, "lazbuild was not found. Install Lazarus, or put its folder on PATH.")
        return Recipe(Route.LAZBUILD, "lazbuild", lazbuild, project.description.platform, project.target)
    studio = None if project.is_lazarus else studio_for(compilers, scope, project)
    if recipe := studio and _with_delphi(studio, scope, project):
        return recipe
    if compiler := compilers.free_pascal():
        return _with_free_pascal(compiler, scope, project)
    if studio and not studio.environment:
        raise DaiError(
            Code.NO_COMPILER,
            f"The Delphi in {studio.root} is too old for {project.file}, and Free Pascal was not found. If that Delphi "
            "does build the project, set the project's Delphi version with project_configure.",
        )
    raise DaiError(
        Code.NO_COMPILER,
        "Neither RAD Studio's command line nor Free Pascal was found. Open the project in the IDE, with the DAI "
        "plug-in; or start DAI with BDS set to Delphi's folder, or with fpc on PATH.",
    )


def compiler_code_page(scope: Scope, project: Project) -> int | None:
    """The page in which DAI reads the project's sources, if the project file or the owner has named it."""
    named = scope.page_settings.pages(project).named
    return named.number if named and named.basis is not Basis.LAZARUS else None


def code_page_notes(scope: Scope, project: Project, recipe: Recipe | None) -> list[str]:
    """Says so if the compiler cannot be given that page, and will read the sources in another."""
    page = compiler_code_page(scope, project)
    if page is None:
        return []
    by_free_pascal = project.is_lazarus or (recipe is not None and recipe.layout is not None)
    if by_free_pascal and not free_pascal.has_code_page(page):
        return [f"Free Pascal lacks code page {page}. Literals keep their bytes; for a Unicode string, save as UTF-8."]
    if project.description.code_page or page == scope.machine.code_page:
        return []
    if recipe is None and not project.is_lazarus:
        return [f"The IDE does not know of code page {page}. Set DCC_CodePage to it with project_option_set."]
    if recipe is None or recipe.route is Route.LAZBUILD:
        return [f"Lazarus does not know of code page {page}. Add -Fccp{page} to the project's custom options."]
    return []


def source_folders(project: Project) -> tuple[PurePath, ...]:
    """Members first, as `uses X in '...'` outranks the search path."""
    members = (member.parent for member in project.members if FileKind.of(member).is_pascal)
    return tuple(dict.fromkeys((*members, project.directory, *project.search_paths)))


def files_in_reach(disk: Disk, project: Project) -> list[PurePath]:
    """Blocks. The members, then whatever else its source folders hold."""
    files = list(project.members)
    for folder in source_folders(project):
        with suppress(DaiError):
            files += [folder / name for name in disk.listing(folder).files]
    return list(dict.fromkeys(files))


def studio_for(compilers: Compilers, scope: Scope, project: Project | None) -> Studio | None:
    """Returns the installation that was chosen for the project, else the preferred one."""
    root = project.environment.delphi_root if project else None
    return compilers.studio(str(root) if root else scope.machine.variables.get("BDS"))


def build_environment(project: Project | None, studio: Studio | None) -> dict[str, str]:
    """Returns the variables that a compiler gets besides the server's."""
    return {**(project.environment.for_programs if project else {}), **(studio.environment if studio else {})}


def _with_delphi(studio: Studio, scope: Scope, project: Project) -> Recipe | None:
    facts = project.description
    installed = (delphi.compiler_version for delphi in scope.machine.delphis() if delphi.root == studio.root)
    version = next(installed, None)
    name = f"Delphi (RAD Studio {studio.root.name})" if studio.environment else f"Delphi in {studio.root}"
    if version and version <= versions.DELPHI_2010:
        name = versions.name_of(version)
    notes = _version_notes(project, version)
    if project.file.suffix.lower() == ".dproj":
        if studio.msbuild:
            name += " through MSBuild"
            return Recipe(Route.MSBUILD, name, studio.msbuild, facts.platform, project.target, studio, notes=notes)
        # A Delphi from before MSBuild can build only what is still written for ANSI strings.
        if studio.environment or not versions.is_before(source_version(project), versions.DELPHI_2009):
            return None
    if studio.dcc32 is None:
        return None
    # Of an unknown one, the command prompt tells the era. Delphi 5's options are known to all.
    version = version or (max(versions.VERSIONS) if studio.environment else versions.DELPHI_5)
    page = compiler_code_page(scope, project)
    if page and page != scope.machine.code_page and version < versions.DELPHI_2006:
        notes += (f"{name} cannot be given code page {page}, and reads the sources in {scope.machine.code_page}.",)
    build = dcc_build(scope, project, page, version)
    name += " through dcc32"
    return Recipe(
        Route.DCC32, name, studio.dcc32, "Win32", build.target, studio, options=build.options, notes=notes, dcc=build
    )


def _version_notes(project: Project, used: float | None) -> tuple[str, ...]:
    """Says so if an old project gets another Delphi than its own. Newer versions build one another's as a rule."""
    wanted = source_version(project)
    if not (wanted and used) or wanted == used or min(wanted, used) > versions.DELPHI_2010:
        return ()
    note = f"The project is for {versions.name_of(wanted)}, and was built with {versions.name_of(used)}."
    if wanted < versions.DELPHI_2009 <= used:
        note += " There, string and Char are Unicode."
    return (note,)


def _with_free_pascal(compiler: FreePascal, scope: Scope, project: Project) -> Recipe:
    facts = project.description
    if facts.output_type == OutputType.PACKAGE:
        raise DaiError(Code.NO_COMPILER, f"{project.file} is a package, which only Delphi builds, and none was found.")
    layout = _layout(compiler, scope, project)
    translation = free_pascal.translate(facts, layout, compiler_code_page(scope, project), compiler.target)
    for folder in layout.search_paths:
        # Without it, a unit of the same name could be taken from another folder.
        if str(folder) in translation.left_out and scope.disk.info(folder):
            raise DaiError(Code.INVALID_PROJECT, f"Free Pascal cannot be given the path {str(folder)!r}. Rename it.")
    notes = []
    if facts.platform and not free_pascal.is_platform(compiler.target, facts.platform):
        notes.append(f"Free Pascal builds for this machine ({compiler.target}), not for {facts.platform}.")
    if left_out := translation.left_out:
        listed = ", ".join(repr(value[:80]) for value in left_out[:_LISTED])
        notes.append(f"{len(left_out)} settings cannot be passed to Free Pascal and are left out, such as {listed}.")
    return Recipe(
        Route.FREE_PASCAL,
        f"Free Pascal {compiler.version}",
        compiler.executable,
        compiler.target,
        layout.target,
        layout=layout,
        options=translation.options,
        notes=tuple(notes),
    )


def _layout(compiler: FreePascal, scope: Scope, project: Project) -> free_pascal.Layout:
    facts = project.description
    real = partial(real_path, scope, project)
    main_source = required_main_source(scope, project)
    # Apart from Delphi's units, and from those of other projects, which may have other defines.
    units = (real(facts.compiler.dcu_output) or project.directory / FOLDER) / "fpc" / project.name
    name = free_pascal.file_name(main_source.stem, facts.output_type, compiler.target)
    target = (real(facts.compiler.exe_output) or project.directory) / name
    return free_pascal.Layout(
        main_source, source_folders(project), *(scope.disk.resolve(p).path for p in (units, target))
    )
