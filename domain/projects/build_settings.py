"""What an evaluated `.dproj` tells the compiler."""

from domain.projects.description import CompilerOptions
from domain.projects.msbuild import Evaluation
from domain.projects.option_rules import is_list
from domain.projects.written_paths import distinct

_OUTPUTS = (
    "DCC_ExeOutput",
    "DCC_DcuOutput",
    "DCC_BplOutput",
    "DCC_DcpOutput",
    "DCC_ObjOutput",
    "DCC_HppOutput",
    "DCC_BpiOutput",
    "DCC_ResourceOutput",
    "DCC_XmlOutput",
    "BRCC_OutputDir",
)
_INPUTS = ("DCC_UnitSearchPath", "DCC_IncludePath", "DCC_Define", "DCC_Namespace", "DCC_UnitAlias", "MainSource")
_OF_RUNS = ("Debugger_EnvVars", "Debugger_RunParams", "Debugger_CWD")


def unknown_variables(project: Evaluation) -> tuple[str, ...]:
    """An option that another refers to is merely empty."""
    names = project.unknown_variables((*_INPUTS, *_OUTPUTS, *_OF_RUNS))
    return distinct(name for name in names if not name.lower().startswith(("dcc_", "brcc_", "debugger_")))


def compiler_options(project: Evaluation) -> CompilerOptions:
    return CompilerOptions(
        defines=distinct(project.entries("DCC_Define")),
        unit_search_path=paths(project, "DCC_UnitSearchPath"),
        namespaces=distinct(project.entries("DCC_Namespace")),
        include_path=paths(project, "DCC_IncludePath"),
        library_path=paths(project, "DCC_LibraryPath"),
        unit_aliases=distinct(project.entries("DCC_UnitAlias")),
        runtime_packages=distinct(project.entries("DCC_UsePackage")),
        exe_output=folder(project, "DCC_ExeOutput"),
        dcu_output=folder(project, "DCC_DcuOutput"),
        bpl_output=folder(project, "DCC_BplOutput"),
        dcp_output=folder(project, "DCC_DcpOutput"),
    )


def outputs(project: Evaluation) -> tuple[str, ...]:
    return distinct(filter(None, (folder(project, option) for option in _OUTPUTS)))


def properties(project: Evaluation) -> tuple[tuple[str, str], ...]:
    names = (name for name in project.names if name.lower().startswith(("dcc_", "debugger_")))
    # One entry with an unknown macro must not hide the rest of its list.
    values = ((name, ";".join(project.entries(name)) if is_list(name) else project.value(name)) for name in names)
    return tuple((name, value) for name, value in values if value)


def paths(project: Evaluation, option: str) -> tuple[str, ...]:
    # The compiler's command line takes a path with spaces in quotes, so people type them here too.
    return distinct(filter(None, (entry.strip('"') for entry in project.entries(option))))


def folder(project: Evaluation, option: str) -> str | None:
    return (project.value(option) or "").strip('"') or None
