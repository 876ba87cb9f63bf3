"""What a project takes from outside its own files: the caller's variables, a Delphi, and DAI's settings for it."""

from collections.abc import Mapping
from enum import StrEnum, auto
from pathlib import PurePath

from attrs import field, frozen

Pairs = tuple[tuple[str, str], ...]
"""Names with their values, in a form that can be part of a key."""
ClientVariables = tuple[tuple[str, str | None], ...]
"""A client's environment. None stands for a value that was too long to be sent."""


@frozen
class ProjectSettings:
    """What `project_configure` or the owner has set for a project, or for the projects in a folder."""

    compiler_version: float | None = None
    source_folders: tuple[PurePath, ...] = ()


@frozen
class Library:
    """An IDE's library options for one platform. The lists are as written, with their macros."""

    platform: str
    search_path: str = ""
    browsing_path: str = ""
    unit_scopes: str = ""


@frozen(cache_hash=True)
class InstalledDelphi:
    root: PurePath
    compiler_version: float | None
    variables: Pairs = ()
    """Where it is installed, such as BDS."""
    own_variables: Pairs = field(default=(), repr=False)
    """Those that the user has defined in its options, as written."""
    libraries: tuple[Library, ...] = ()
    is_named: bool = False
    """Whether the environment names it, which puts it before the others."""
    problems: tuple[str, ...] = ()


@frozen(cache_hash=True)
class Outside:
    """What surrounds a project for one caller. It holds secrets, so no result shows it."""

    environment: Pairs = field(default=(), repr=False)
    foreign_names: tuple[str, ...] = ()
    """The server's variables that came from another client, and that this caller's programs must not get."""
    attached: Pairs = ()
    """The variables of the IDE that has the project open."""


class CompilerBasis(StrEnum):
    """What decides a project's compiler version. The first that applies wins."""

    SETTING = auto()
    ATTACHED = auto()
    INSTALLED = auto()
    LSP_FILE = auto()
    PROJECT_FILE = auto()
    ASSUMED = auto()


@frozen
class ProjectEnvironment:
    compiler_basis: CompilerBasis | None = None
    """None for Free Pascal."""
    delphi_root: PurePath | None = None
    """The installation that builds the project."""
    library_search_paths: tuple[PurePath, ...] = ()
    """Those of the project's library paths that the compiler searches. The others are for browsing."""
    source_folders: tuple[PurePath, ...] = ()
    """Those of its search paths that a setting adds."""
    notes: tuple[str, ...] = ()
    outside: Outside = field(factory=Outside, eq=False)
    variables: Mapping[str, str] = field(factory=dict, eq=False, repr=False)
    """Those that the project's files may use. None of them looks secret."""
    for_programs: Mapping[str, str] = field(factory=dict, eq=False, repr=False)
    """The `Command.environment` of its builds and runs."""
