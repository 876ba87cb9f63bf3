"""The user's programs and their windows, and the user's server, as the launcher sees them. Calls block."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from enum import StrEnum, auto
from pathlib import PurePath
from typing import Protocol

from attrs import frozen

from domain.ide_programs import TopWindow


@frozen
class Identity:
    """An id alone may have passed to another process."""

    process_id: int
    creation_time: str


@frozen
class SeenProcess:
    """What the system withholds is None."""

    process_id: int
    creation_time: str | None = None
    executable: PurePath | None = None
    arguments: tuple[str, ...] | None = None

    @property
    def identity(self) -> Identity | None:
        return Identity(self.process_id, self.creation_time) if self.creation_time and self.executable else None


@frozen
class Program:
    architecture: str | None = None
    file_version: str | None = None
    ide_version: str | None = None
    delphi_version: str | None = None


class HeldProcess(Protocol):
    """For as long as this object lives, it means that one process, whoever gets its id."""

    @property
    def identity(self) -> Identity: ...

    def has_ended(self) -> bool:
        """It does not block."""

    def windows(self) -> Sequence[TopWindow]: ...

    def ask_to_close(self, window: TopWindow) -> None:
        """As the window's close button does."""

    def terminate(self) -> None:
        """This process alone."""


@frozen
class Started:
    process: HeldProcess
    lacks_display: bool = False
    withheld_variables: tuple[str, ...] = ()


class Desktop(Protocol):
    def processes(self, is_wanted: Callable[[PurePath], bool]) -> Sequence[SeenProcess]:
        """The user's own. `is_wanted` gets a path, or only a name. Raises `io_error` if they cannot be listed."""

    def program(self, executable: PurePath) -> Program | None:
        """None if there is no such file."""

    def hold(self, identity: Identity) -> HeldProcess | None:
        """None if it has ended."""

    def start(self, executable: PurePath, arguments: Sequence[str]) -> Started: ...

    def exclusive(self) -> AbstractContextManager[object]:
        """Among all of the user's launchers."""


class DaiState(StrEnum):
    ACTIVE = auto()
    INACTIVE = auto()
    """The owner has switched the MCP service off."""
    UNREACHABLE = auto()
    UNAUTHORIZED = auto()
    UNVERIFIED = auto()


@frozen
class ServerSighting:
    state: DaiState
    endpoint: str | None
    version: str | None = None
    process_id: int | None = None
    ides: tuple[int, ...] = ()
    """The process ids of the attached IDEs, the active one first."""

    def has_reached(self, ide: int) -> bool:
        """Then waiting changes nothing more. A profile's own port opens a moment after its IDE has attached."""
        return ide in self.ides and self.state is not DaiState.UNREACHABLE
