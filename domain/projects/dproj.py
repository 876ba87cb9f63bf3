"""Delphi's `.dproj`, from Delphi 2007 on."""

import re
from collections.abc import Iterator, Mapping

from domain.errors import Code, DaiError
from domain.projects import build_settings
from domain.projects.conditions import is_true
from domain.projects.configurations import ANY_CPU, Configurations, known_platform, targeted_platforms
from domain.projects.description import (
    OutputType,
    PackageBuildMode,
    PackageDescription,
    PackageUsage,
    ProjectDescription,
)
from domain.projects.faults import ProjectFault
from domain.projects.imports import Imports, Neighbours
from domain.projects.msbuild import Evaluation
from domain.projects.project_versions import compiler_that_wrote
from domain.projects.run_variables import run_variables
from domain.projects.written_paths import distinct, extension, joined, stem, with_extension
from domain.projects.xml_tree import Element

_SELECTION = ("config", "configuration", "platform")
_SEARCHED = ("DCC_UnitSearchPath", "DCC_IncludePath")
_FILE_ITEMS = ("delphicompile", "dccreference", "rccompile", "rcitem", "resfiles", "none", "content")

# By the start of the platform's name. Mobile builds end in a bundle that the deployment decides.
_FILE_NAMES = {
    "win": {OutputType.EXE: ("", ".exe"), OutputType.DLL: ("", ".dll"), OutputType.PACKAGE: ("", ".bpl")},
    "linux": {OutputType.EXE: ("", ""), OutputType.DLL: ("lib", ".so"), OutputType.PACKAGE: ("bpl", ".so")},
    "osx": {
        OutputType.EXE: ("", ""),
        OutputType.DLL: ("lib", ".dylib"),
        OutputType.PACKAGE: ("bpl", ".dylib"),
    },
}

# Delphi 2007 keeps these properties under <Package_Options Name="...">.
_PACKAGE_OPTIONS_2007 = {
    "DCC_Description": "PackageDescription",
    "RuntimeOnlyPackage": "RuntimeOnly",
    "DesignOnlyPackage": "DesigntimeOnly",
    "DllPrefix": "LibPrefix",
    "DllSuffix": "LibSuffix",
    "DllVersion": "LibVersion",
}


def describe(
    name: str,
    root: Element,
    variables: Mapping[str, str],
    configuration: str | None,
    platform: str | None,
    neighbours: Neighbours | None = None,
) -> ProjectDescription:
    project = evaluate(name, root, variables, configuration, platform, Imports(neighbours))
    extensions = root.child("ProjectExtensions")
    main_source = project.value("MainSource") or next(
        (item.include for item in project.items if item.kind == "delphicompile"), None
    )
    project_type = extensions.child("Borland.ProjectType").text or None
    output_type = _output_type(project, main_source)
    platform = active_platform(project)
    return ProjectDescription(
        main_source=main_source,
        members=distinct([*filter(None, [main_source]), *_members(project)]),
        search_paths=distinct(path for option in _SEARCHED for path in build_settings.paths(project, option)),
        code_page=_code_page(project),
        configuration=active_configuration(project),
        platform=platform,
        output_type=output_type,
        project_type=project_type,
        application_type=project.value("AppType"),
        framework_type=project.value("FrameworkType"),
        project_version=project.value("ProjectVersion"),
        target=_target(project, extensions, stem(main_source), output_type, platform or "Win32")
        if main_source and output_type
        else None,
        package=_package(project, extensions) if output_type is OutputType.PACKAGE else None,
        guid=project.value("ProjectGuid"),
        personality=extensions.child("Borland.Personality").text or None,
        configurations=Configurations(root).buildable,
        platforms=targeted_platforms(root),
        compiler=build_settings.compiler_options(project),
        outputs=build_settings.outputs(project),
        properties=build_settings.properties(project),
        compiler_version=compiler_that_wrote(project.value("ProjectVersion"), _is_any_cpu(project)),
        unknown_variables=build_settings.unknown_variables(project),
        run_variables=run_variables(project.expanded("Debugger_EnvVars")),
        run_inherits_variables=is_true(project.value("Debugger_IncludeSystemVars") or "true"),
    )


def active_configuration(project: Evaluation) -> str | None:
    return project.value("Config") or project.value("Configuration")


def active_platform(project: Evaluation) -> str | None:
    return "Win32" if _is_any_cpu(project) else project.value("Platform")


def evaluate(
    name: str,
    root: Element,
    variables: Mapping[str, str],
    configuration: str | None,
    platform: str | None,
    imports: Imports,
) -> Evaluation:
    # Some PC makers and Visual Studio's prompt set Platform in the environment. The IDE takes no notice.
    variables = {key: value for key, value in variables.items() if key.lower() not in _SELECTION}
    default = Evaluation(name, root, variables, {}, imports)
    overrides = {}
    if configuration:
        overrides["Config"] = overrides["Configuration"] = _known_configuration(name, root, default, configuration)
    if platform and not (platform.lower() == "win32" and _is_any_cpu(default)):
        overrides["Platform"] = known_platform(name, root, platform)
    return Evaluation(name, root, variables, overrides, imports) if overrides else default


def _known_configuration(name: str, root: Element, project: Evaluation, wanted: str) -> str:
    configurations = Configurations(root)
    known = {each.name.lower(): each.name for each in configurations.all}
    if configurations.buildable and wanted.lower() not in (*known, (active_configuration(project) or "").lower()):
        raise DaiError(
            Code.INVALID_ARGUMENT,
            f"{name} has no configuration '{wanted}'. Use one of: {', '.join(known.values())}.",
        )
    return known.get(wanted.lower(), wanted)


def _is_any_cpu(project: Evaluation) -> bool:
    return (project.value("Platform") or "").lower() == ANY_CPU


def _members(project: Evaluation) -> Iterator[str]:
    for item in project.items:
        path = item.include
        if item.kind not in _FILE_ITEMS or extension(path) == ".dcp" or "*" in path or "?" in path:
            continue
        yield path
        # <Form> also holds the output of an .rc file, and any comment that follows the unit in the .dpr.
        has_form = item.kind == "dccreference" and item.element.child("Form").text.isidentifier()
        if has_form and item.element.child("DesignClass").text.lower() != "coclass":
            is_fmx = item.element.child("FormType").text.lower() == "fmx"
            yield with_extension(path, ".fmx" if is_fmx else ".dfm")


def _code_page(project: Evaluation) -> int | None:
    value = project.value("DCC_CodePage") or "0"
    if not re.fullmatch(r"[0-9]{1,5}", value):
        raise ProjectFault(
            f"DCC_CodePage is '{value[:40]}'. Write a number, such as 1252, or 65001 for UTF-8.",
            project.line("DCC_CodePage"),
        )
    return int(value) or None


def _output_type(project: Evaluation, main_source: str | None) -> OutputType | None:
    # Packages set GenDll too, and some generated libraries give their AppType as Package.
    if extension(main_source or "") == ".dpk":
        return OutputType.PACKAGE
    if is_true(project.value("GenDll")) or (project.value("AppType") or "").lower() == "library":
        return OutputType.DLL
    # Before Delphi 2009 only the name of the output tells a library from a program.
    if extension(project.value("DCC_DependencyCheckOutputName") or "") == ".dll":
        return OutputType.DLL
    return OutputType.EXE if main_source else None


def _target(project: Evaluation, extensions: Element, name: str, output_type: OutputType, platform: str) -> str | None:
    names = next((names for start, names in _FILE_NAMES.items() if platform.lower().startswith(start)), None)
    folder = _output_folder(project, output_type, platform)
    if names is None or folder is None:
        return None
    prefix, ending = names[output_type]
    if own_ending := project.value("OutputExt"):
        ending = "." + own_ending.lstrip(".")
    if output_type is OutputType.EXE:
        return joined(folder, name + ending)
    parts = ("DllPrefix", "DllSuffix", "DllVersion")
    if any(project.is_set(part) and project.value(part) is None for part in parts):
        return None
    own_prefix, suffix, version = (_package_option(project, extensions, part) for part in parts)
    name = (own_prefix or prefix) + name + (suffix or "")
    if version:
        ending = f".{version}{ending}" if platform.lower().startswith("win") else f"{ending}.{version}"
    return joined(folder, name + ending)


def _output_folder(project: Evaluation, output_type: OutputType, platform: str) -> str | None:
    option = "DCC_BplOutput" if output_type is OutputType.PACKAGE else "DCC_ExeOutput"
    if project.is_set(option):
        return build_settings.folder(project, option)
    if output_type is not OutputType.PACKAGE:
        return ""
    # Such a package goes to the IDE's package folder. This is where a fresh installation has it.
    common = project.value("BDSCOMMONDIR")
    if common is None:
        return None
    folder = joined(common, "Bpl")
    return folder if platform.lower() == "win32" else joined(folder, platform)


def _package(project: Evaluation, extensions: Element) -> PackageDescription:
    # Generated .dproj files often leave these options to the .dpk, so silence is not taken for the default.
    usage = build_mode = None
    if is_true(_package_option(project, extensions, "RuntimeOnlyPackage")):
        usage = PackageUsage.RUNTIME
    elif is_true(_package_option(project, extensions, "DesignOnlyPackage")):
        usage = PackageUsage.DESIGN_TIME
    if never_build := project.value("DCC_OutputNeverBuildDcps"):
        build_mode = PackageBuildMode.MANUAL if is_true(never_build) else PackageBuildMode.AUTOMATIC
    return PackageDescription(_package_option(project, extensions, "DCC_Description"), usage, build_mode)


def _package_option(project: Evaluation, extensions: Element, name: str) -> str | None:
    old_options = extensions.descendants("Package_Options")
    old_values = (old.text for old in old_options if old.attribute("Name") == _PACKAGE_OPTIONS_2007[name])
    return project.value(name) or next(old_values, None) or None
