"""What the owner has chosen, for good and for this run, and what the machine provides."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePath
from typing import Any, Protocol

from attrs import field, frozen

from domain.areas import Area
from domain.permissions.levels import Group, Level
from domain.permissions.project_file import Trust
from domain.projects.environment import InstalledDelphi, Pairs, ProjectSettings


@frozen
class WrittenSettings:
    """The keys of `settings.toml`."""

    port: int = 7331
    code_page: int | None = None
    replace_tabs: bool = True
    start_with_ide: bool = True
    allow_start_stop: bool = True
    references: tuple[str, ...] = ()
    references_always_readable: bool = False
    areas: tuple[Area, ...] | None = None
    extensions: tuple[str, ...] = ()
    access_log: bool = False
    pass_environment: tuple[str, ...] = ()
    """Names of environment variables that builds and programs get although they look secret."""
    permissions: Mapping[Group, Level] = field(factory=dict)


@frozen
class Settings(WrittenSettings):
    project_code_pages: Mapping[PurePath, int] = field(factory=dict)
    """By the real path of a project file, or of a folder. Agents may set them, so they have a file of their own."""


class SettingsStore(Protocol):
    """Reads see what another process stored a moment ago. Calls block."""

    def settings(self) -> Settings: ...

    def unchanged_settings(self) -> WrittenSettings | None:
        """Those last read, if the file is surely as it was then. For the event loop: it takes one `stat`."""

    def written(self) -> Mapping[str, Any]:
        """The keys that the file has, as typed: paths still have their variables, which `settings` has replaced."""

    def change(self, values: Mapping[str, object]) -> None:
        """By the names in `WrittenSettings`; None restores a default. Refuses what could not be read again."""

    def set_levels(self, levels: Mapping[Group, Level | None]) -> None: ...

    def trust(self, rules_file: PurePath) -> Trust | None: ...

    def trusted_files(self) -> list[PurePath]:
        """The permission files that the owner has set or trusted."""

    def set_trust(self, rules_file: PurePath, trust: Trust) -> None: ...


class CodePageStore(Protocol):
    """The code pages of projects and folders, by real path. Calls block."""

    def all(self) -> Mapping[PurePath, int]: ...

    def change(self, pages: Mapping[PurePath, int | None]) -> None:
        """None clears an entry."""


class ProjectSettingsStore(Protocol):
    """The Delphi versions and further source folders of projects and folders, by real path. Calls block."""

    def all(self) -> Mapping[PurePath, ProjectSettings]: ...

    def change(self, path: PurePath, revise: Callable[[ProjectSettings], ProjectSettings]) -> None: ...


@frozen
class RunOptions:
    paths: tuple[PurePath, ...] = ()
    allowed: frozenset[Group] = frozenset()
    code_page: int | None = None
    references: tuple[PurePath, ...] = ()


@frozen
class Machine:
    code_page: int
    variables: Mapping[str, str]
    """Where the preferred Delphi is installed, such as BDS, and Lazarus's names for this system."""
    private_folders: tuple[PurePath, ...]
    client_configurations: tuple[PurePath, ...]
    personal_folders: tuple[PurePath, ...]
    """The user's home and the system's folders, which are never taken for a project unasked."""
    console_code_page: int = 850
    """Windows's OEM code page, in which compilers print."""
    lazarus_folders: Callable[[], Mapping[str, str]] = dict
    """Blocks the first time. `LazarusDir` and `FPCSrcDir`, as far as they are installed."""
    package_link_files: Callable[[], Sequence[PurePath]] = list
    """Blocks the first time. Where Lazarus notes the packages that the user has opened."""
    free_pascal_version: Callable[[], str | None] = lambda: None
    """Blocks the first time."""
    delphis: Callable[[], tuple[InstalledDelphi, ...]] = tuple
    """Blocks. The preferred one comes first."""
    environment: Pairs = field(default=(), repr=False)
    """The server's own, with its secrets."""
    started_by_client: bool = False
    """Whether a bridge started the server, so that its environment is one client's."""
