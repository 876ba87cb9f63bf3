"""The IDE's primitives. An adapter carries them out and decides nothing.

A call that the IDE cannot take in time raises `ide_busy` and is then never carried out.
"""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum, auto
from pathlib import PurePath
from typing import Protocol

from attrs import field, frozen

from application.ports.builder import Builder, IdeRunner
from application.ports.debugger import Debugger, DebuggerViews
from application.ports.designer import Designer
from application.ports.dialogs import Dialogs
from application.ports.insight import Insight
from application.ports.projects import OptionDialogs, Packages, ProjectFiles, ProjectModels
from application.ports.windows import Modals, Windows
from domain.errors import Code, DaiError
from domain.ide_button import Button
from domain.text.document import Document
from domain.text.positions import Position


class Backend(StrEnum):
    PIPE = auto()
    HEADLESS = auto()
    FAKE = auto()


class Capability(StrEnum):
    DIALOGS = auto()
    HINTS = auto()
    DEFINITION = auto()
    HOVER = auto()
    DIAGNOSTICS = auto()
    INSIGHT_STATUS = auto()
    AI_STATUS = auto()
    PROJECT_FILES = auto()
    PROJECT_MODELS = auto()
    OPTION_DIALOGS = auto()
    PACKAGES = auto()
    BUILD = auto()
    RUN = auto()
    DESIGNER = auto()
    WINDOWS = auto()
    MODALS = auto()
    DEBUGGER = auto()
    BUTTON = auto()


class LoadedAs(StrEnum):
    TEXT = auto()
    DESIGNER = auto()
    """A form in the designer: its text can be read but not changed."""
    MODEL = auto()
    """Held by the IDE without any text buffer, as a project is."""


@frozen
class LoadedFile:
    path: PurePath
    modified: bool = False
    loaded_as: LoadedAs = LoadedAs.TEXT


@frozen
class BufferContent:
    data: bytes
    in_ide: bool
    """True: UTF-8 as the IDE holds it. False: the bytes that saving would write."""
    modified: bool
    disk_changed: bool = False
    loaded_as: LoadedAs = LoadedAs.TEXT


@frozen
class BufferEdit:
    path: PurePath
    before: Document
    after: Document


class Buffers(Protocol):
    async def loaded(self) -> Sequence[LoadedFile]:
        """By their real paths, which the other methods take too."""

    async def read(self, path: PurePath) -> BufferContent | None:
        """None if the file is not loaded."""

    async def apply(self, edits: Sequence[BufferEdit]) -> Mapping[PurePath, Document]:
        """All edits, or none with `hash_conflict` if any buffer no longer holds its `before`.

        Returns the buffers in which the editor made something other than `after` of the edit.
        """

    async def open(self, path: PurePath, position: Position | None, activate: bool) -> None: ...

    async def save(self, path: PurePath) -> None:
        """Refuses with `disk_changed` if another program wrote the file after it was loaded."""

    async def close(self, path: PurePath, discard: Document | None) -> None:
        """Refuses with `unsaved_changes`, unless the buffer holds exactly `discard`."""


class OwnBuffers(Buffers, Protocol):
    """Those that DAI holds itself."""

    async def create(self, files: Mapping[PurePath, bytes]) -> None:
        """Buffers for files that are not on disk yet."""

    def is_new(self, path: PurePath) -> bool:
        """Whether the file has such a buffer, and has never been saved."""


@frozen
class OpenProject:
    file: PurePath
    active: bool = False
    configuration: str | None = None
    platform: str | None = None
    members: tuple[PurePath, ...] = ()
    """As the IDE knows them, which includes those added since the last save."""
    modified: bool = False


@frozen
class OpenProjects:
    projects: tuple[OpenProject, ...] = ()
    group_file: PurePath | None = None
    variables: Mapping[str, str] = field(factory=dict)
    """Where the IDE and its sources are installed, such as BDS."""


@frozen
class IdeIdentity:
    backend: Backend
    name: str | None = None
    capabilities: frozenset[Capability] = frozenset()
    version: str | None = None
    architecture: str | None = None
    process_id: int | None = None
    executable: str | None = None
    package_file: str | None = None
    language: str | None = None
    """Of its user interface, as a tag such as `de`."""
    registry_key: str | None = None
    """Of a Delphi's profile, below HKEY_CURRENT_USER."""


class Ide(
    Buffers,
    Dialogs,
    Insight,
    ProjectFiles,
    ProjectModels,
    OptionDialogs,
    Packages,
    Builder,
    IdeRunner,
    Designer,
    Debugger,
    DebuggerViews,
    Windows,
    Modals,
    Protocol,
):
    @property
    def identity(self) -> IdeIdentity: ...

    async def projects(self) -> OpenProjects: ...

    def watch(self, listener: "IdeListener") -> None:
        """The one listener that hears this IDE whether or not it is the active one."""

    async def show_button(self, button: Button) -> None:
        """Does not wait for the IDE's main thread. The IDE forgets it when the connection breaks."""


class EventKind(StrEnum):
    PROJECT_OPENED = auto()
    PROJECT_CLOSED = auto()
    GROUP_CLOSED = auto()
    """Also when the IDE itself goes away."""
    BUFFER_CHANGED = auto()
    OPTIONS_CLOSED = auto()
    PROJECT_ACTIVATED = auto()
    BUTTON_CHOSEN = auto()


@frozen
class IdeEvent:
    kind: EventKind
    file: PurePath | None = None
    command: str | None = None


IdeListener = Callable[[IdeEvent], None]


class IdeLink(Protocol):
    """Which IDEs are there at the moment."""

    async def start(self, listener: IdeListener) -> None:
        """The listener hears the active IDE."""

    async def stop(self) -> None: ...

    async def ides(self) -> Sequence[Ide]:
        """The active one first."""

    async def activate(self, process_id: int) -> None: ...

    @property
    def notice(self) -> str | None:
        """A warning about an IDE that runs but cannot be attached."""


def ide_busy() -> DaiError:
    return DaiError(
        Code.IDE_BUSY,
        "The IDE does not respond: it is working, hangs or shows a dialog. Nothing was done, and nothing "
        "will be done later. Ask the user to look at the IDE, then repeat the call.",
    )
