"""What a project file says about its project."""

from enum import StrEnum, auto

from attrs import field, frozen


class OutputType(StrEnum):
    EXE = "EXE"
    DLL = "DLL"
    PACKAGE = "Package"


class PackageUsage(StrEnum):
    RUNTIME = auto()
    DESIGN_TIME = auto()
    RUNTIME_AND_DESIGN = auto()


class PackageBuildMode(StrEnum):
    AUTOMATIC = auto()
    MANUAL = auto()


@frozen
class PackageDescription:
    """None means that the file does not say. The compiler obeys the `.dpk`, so that one has the last word."""

    description: str | None = None
    usage: str | None = None
    build_mode: str | None = None


@frozen
class CompilerOptions:
    defines: tuple[str, ...] = ()
    unit_search_path: tuple[str, ...] = ()
    namespaces: tuple[str, ...] = ()
    include_path: tuple[str, ...] = ()
    library_path: tuple[str, ...] = ()
    unit_aliases: tuple[str, ...] = ()
    runtime_packages: tuple[str, ...] = ()
    exe_output: str | None = None
    dcu_output: str | None = None
    bpl_output: str | None = None
    dcp_output: str | None = None


@frozen
class ProjectDescription:
    """One project in one configuration and for one platform.

    Paths are as written, with macros expanded: either separator, any letter case, absolute or relative to
    the file's folder. A path that depends on an unknown macro is left out, and `unknown_variables` names the
    macro. No path is known to exist.
    """

    main_source: str | None = None
    members: tuple[str, ...] = ()
    members_in_includes: tuple[str, ...] = ()
    """Those of `members` that an include of the main source lists."""
    search_paths: tuple[str, ...] = ()
    code_page: int | None = None
    configuration: str | None = None
    platform: str | None = None
    output_type: str | None = None
    project_type: str | None = None
    application_type: str | None = None
    framework_type: str | None = None
    project_version: str | None = None
    target: str | None = None
    package: PackageDescription | None = None
    guid: str | None = None
    personality: str | None = None
    configurations: tuple[str, ...] = ()
    """Those that can be built; for Lazarus, the build modes."""
    platforms: tuple[str, ...] = ()
    compiler: CompilerOptions = field(factory=CompilerOptions)
    outputs: tuple[str, ...] = ()
    """Every folder that the project names for something a build writes."""
    properties: tuple[tuple[str, str], ...] = ()
    """Every DCC_ and Debugger_ property that has a known value, such as DCC_RangeChecking."""
    requires: tuple[str, ...] = ()
    """The names of the packages that a package or a Lazarus project needs."""
    compiler_version: float | None = None
    """The CompilerVersion of the Delphi that wrote the file, such as 15.0 for Delphi 7."""
    unknown_variables: tuple[str, ...] = ()
    """The macros for whose sake a path, a file or a symbol was left out."""
    notes: tuple[str, ...] = ()
    """What a user should know of how the files were read."""
    free_pascal_options: tuple[str, ...] = ()
    """As on Free Pascal's command line: the mode, symbols, macros and switches."""
    run_variables: tuple[tuple[str, str], ...] = ()
    """The environment variables that the project sets for its program."""
    run_inherits_variables: bool = True
    """Whether its program also gets those of the system."""
