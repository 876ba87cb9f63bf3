"""Lazarus's `.lpi`."""

from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase

from attrs import frozen

from domain.errors import Code, DaiError
from domain.projects.description import OutputType, ProjectDescription
from domain.projects.faults import ProjectFault
from domain.projects.lazarus_options import (
    WINDOWS,
    Options,
    Requirement,
    expanded,
    is_on,
    platform_of,
    requirements,
    target_macros,
    value,
)
from domain.projects.macros import Macros, is_resolved
from domain.projects.written_paths import distinct, extension, joined, split_folder, stem, with_extension
from domain.projects.xml_tree import Element

_PROJECT_ITSELF = "#project"


@frozen
class BuildMode:
    """What one build mode lays down for the project and for its packages alike."""

    name: str
    options: Element
    macro_values: tuple[tuple[str, str], ...]
    additions: tuple[tuple[str, str], ...]
    """"Additions and Overrides": the names that each applies to, such as `*,-lcl`, and its options."""

    def options_for(self, name: str) -> list[str]:
        return [options for targets, options in self.additions if _is_among(name, targets)]


def describe(
    name: str, root: Element, variables: Mapping[str, str], configuration: str | None, platform: str | None
) -> ProjectDescription:
    project = root.child("ProjectOptions")
    if not project.children:
        # Packages, sessions and the IDE's settings have the same root element.
        raise ProjectFault("there is no <ProjectOptions>, so this is not a Lazarus project.", root.line)
    mode = build_mode(name, root, configuration)
    macros = _macros(variables, mode, platform)
    main_source = _main_source(project, macros)
    is_library = value(mode.options, "Linking", "Options", "ExecutableType").lower() == "library"
    target = _target(mode.options, macros, main_source, is_library)
    # The folder is often known where the file's name, which depends on the system, is not.
    folder = split_folder(target or _expanded(mode.options.child("Target", "Filename"), macros))[0]
    options = Options(mode.options, macros, mode.options_for(_PROJECT_ITSELF))
    compiler = options.compiler((folder[:-1] or folder) if folder and is_resolved(folder) else None)
    members = distinct([*filter(None, [main_source]), *_members(project, options)])
    requires = distinct(needed.name for needed in required_packages(root, variables))
    modes = (each.attribute("Name") for each in project.child("BuildModes").children)
    platform = platform_of(macros)
    run_environment = _run_environment(project)
    return ProjectDescription(
        main_source=main_source,
        members=members,
        search_paths=distinct([*compiler.unit_search_path, *compiler.include_path]),
        code_page=options.code_page(),
        configuration=mode.name or None,
        platform=platform,
        output_type=OutputType.DLL if is_library else OutputType.EXE,
        framework_type="LCL" if "lcl" in map(str.lower, requires) else None,
        project_version=value(project, "Version") or None,
        target=target,
        configurations=distinct(filter(None, modes)) or ("Default",),
        platforms=(platform,) if platform else (),
        compiler=compiler,
        outputs=distinct(filter(None, [compiler.exe_output, compiler.dcu_output])),
        requires=requires,
        unknown_variables=tuple(options.unknown_variables),
        notes=tuple(options.notes),
        run_variables=tuple(
            (variable.attribute("Name"), expanded(variable.attribute("Value"), macros, variable.line))
            for variable in run_environment.child("UserOverrides").children
            if variable.attribute("Name")
        ),
        run_inherits_variables=is_on(run_environment, "IncludeSystemVariables", default=True),
        free_pascal_options=options.command_line(),
    )


def required_packages(root: Element, variables: Mapping[str, str]) -> tuple[Requirement, ...]:
    return requirements(root.child("ProjectOptions", "RequiredPackages"), Macros({**variables, "ProjPath": "."}))


def build_mode(name: str, root: Element, wanted: str | None) -> BuildMode:
    """Returns the mode of that name, or the active one."""
    project = root.child("ProjectOptions")
    mode = _chosen_mode(name, project, wanted)
    mode_name = mode.attribute("Name")
    # The first build mode keeps its options outside the list, where older versions look for them.
    is_first = not mode.child("CompilerOptions").children
    listed = (project if is_first else mode).child("MacroValues").children
    macro_values = [(macro.attribute("Name"), macro.attribute("Value")) for macro in listed]
    additions = []
    for item in project.child("BuildModes", "SharedMatrixOptions").children:
        kind = item.attribute("Type").lower()
        if mode_name.lower() not in item.attribute("Modes").lower().split(","):
            continue
        if kind == "idemacro":
            macro_values.append((item.attribute("MacroName"), item.attribute("Value")))
        elif kind in ("", "custom"):
            additions.append((item.attribute("Targets") or "*", item.attribute("Value")))
    options = (root if is_first else mode).child("CompilerOptions")
    return BuildMode(mode_name, options, tuple(macro_values), tuple(additions))


def _is_among(name: str, targets: str) -> bool:
    """The last pattern that fits decides. One that starts with a minus excludes."""
    patterns = [pattern.strip().lower() for pattern in targets.split(",")]
    fitting = [pattern for pattern in patterns if fnmatchcase(name.lower(), pattern.removeprefix("-"))]
    return bool(fitting) and not fitting[-1].startswith("-")


def _run_environment(project: Element) -> Element:
    """Of the active run mode. Before Lazarus 2.0 there was only one."""
    parameters = project.child("RunParams")
    modes = parameters.child("Modes")
    active = [mode for mode in modes.children if mode.attribute("Name") == modes.attribute("ActiveMode")]
    return [*active, *modes.children, parameters][0].child("environment")


def _expanded(element: Element, macros: Macros) -> str:
    return expanded(value(element), macros, element.line)


def _chosen_mode(name: str, project: Element, wanted: str | None) -> Element:
    listing = project.child("BuildModes")
    modes = {mode.attribute("Name").lower(): mode for mode in listing.children if mode.attribute("Name")}
    if not modes:
        modes = {"default": Element("Item", listing.line, (("Name", "Default"),))}
    if not wanted:
        return modes.get(listing.attribute("Active").lower()) or next(iter(modes.values()))
    if wanted.lower() not in modes:
        known = ", ".join(mode.attribute("Name") for mode in modes.values())
        raise DaiError(Code.INVALID_ARGUMENT, f"{name} has no build mode '{wanted}'. Use one of: {known}.")
    return modes[wanted.lower()]


def _macros(variables: Mapping[str, str], mode: BuildMode, platform: str | None) -> Macros:
    macros = target_macros({**variables, **dict(mode.macro_values)}, mode.options, platform)
    macros.define("ProjPath", ".")
    macros.define("BuildMode", mode.name)
    macros.define("ProjOutDir", _expanded(mode.options.child("SearchPaths", "UnitOutputDirectory"), macros) or ".")
    return macros


def _path(unit: Element, macros: Macros) -> str | None:
    path = _expanded(unit.child("Filename"), macros)
    return path if path and is_resolved(path) else None


def _main_source(project: Element, macros: Macros) -> str | None:
    wanted = value(project, "General", "MainUnit") or "0"
    units = project.child("Units").children
    return next((_path(unit, macros) for index, unit in enumerate(units) if str(index) == wanted), None)


def _members(project: Element, options: Options) -> Iterator[str]:
    # The list also remembers every file that was merely open in the editor.
    for unit in project.child("Units").children:
        if is_on(unit, "IsPartOfProject") and (path := options.path_of(unit)):
            yield path
            if is_on(unit, "HasResources") or value(unit, "ComponentName"):
                yield with_extension(path, ".lfm")


def _target(options: Element, macros: Macros, main_source: str | None, is_library: bool) -> str | None:
    file_name = options.child("Target", "Filename")
    path = _expanded(file_name, macros)
    if not path and main_source:
        path = joined(macros.get("ProjOutDir") or ".", stem(main_source))
    if not path or not is_resolved(path):
        return None
    if file_name.attribute("ApplyConventions").lower() == "false":
        return path
    system = macros.get("TargetOS")
    return _by_convention(path, system.lower(), is_library) if system else None


def _by_convention(path: str, system: str, is_library: bool) -> str:
    if system in WINDOWS:
        ending = ".dll" if is_library else ".exe"
    elif is_library:
        ending = ".dylib" if system == "darwin" else ".so"
        folder, name = split_folder(path)
        path = folder + "lib" + name.lower().removeprefix("lib")
    else:
        return path
    return path if extension(path) == ending else path + ending
