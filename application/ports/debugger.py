"""A debugger's primitives: Delphi's through the plug-in, gdb's without an IDE. Ids are the operating system's.

A process or thread that is not there gets `not_found`, and one that has to be stopped and is not, `not_stopped`.
"""

from collections.abc import Callable, Sequence
from enum import StrEnum, auto
from pathlib import PurePath
from typing import Protocol

from attrs import frozen

from application.ports.processes import Command, Process


class ProcessState(StrEnum):
    NOTHING = auto()
    RUNNING = auto()
    STOPPING = auto()
    STOPPED = auto()
    FAULT = auto()
    RESOURCE_FAULT = auto()
    TERMINATED = auto()
    EXCEPTION = auto()
    NO_PROCESS = auto()
    UNKNOWN = auto()

    @property
    def is_stopped(self) -> bool:
        return self in (ProcessState.STOPPED, ProcessState.FAULT, ProcessState.RESOURCE_FAULT, ProcessState.EXCEPTION)

    @property
    def is_over(self) -> bool:
        return self in (ProcessState.TERMINATED, ProcessState.NO_PROCESS)


class Cause(StrEnum):
    BREAKPOINT = auto()
    STEP = auto()
    PAUSE = auto()
    EXCEPTION = auto()
    FAULT = auto()
    """A signal, or what the processor raises."""
    EXITED = auto()
    DETACHED = auto()
    UNKNOWN = auto()


@frozen
class Halt:
    """A stop that a user would see, or a process's end."""

    number: int
    """Counts from 1 for as long as the debugger lives."""
    process_id: int
    cause: Cause = Cause.UNKNOWN
    thread_id: int | None = None
    exception_class: str | None = None
    message: str | None = None
    exit_code: int | None = None


@frozen
class Thread:
    thread_id: int
    state: str = "unknown"
    """stopped, runnable, blocked, none, other or unknown."""
    current: bool = False
    name: str | None = None
    file: PurePath | None = None
    line: int | None = None


@frozen
class Debuggee:
    process_id: int
    state: ProcessState
    current: bool = False
    debugger_process_id: int | None = None
    """The debugger's own number for it."""
    executable: str | None = None
    threads: tuple[Thread, ...] = ()
    """Known while it is stopped, at least."""


@frozen
class DebuggerState:
    processes: tuple[Debuggee, ...] = ()
    last_halt: Halt | None = None
    source_breakpoint_count: int = 0
    address_breakpoint_count: int = 0


class Motion(StrEnum):
    PAUSE = auto()
    CONTINUE = auto()
    STEP_INTO = auto()
    STEP_OVER = auto()
    STEP_OUT = auto()
    DETACH = auto()


@frozen
class Frame:
    header: str
    """The routine with its arguments, as a call stack shows it."""
    function: str | None = None
    file: PurePath | None = None
    line: int | None = None
    module: str | None = None
    address: str | None = None


@frozen
class Variable:
    name: str
    value: str
    type_name: str | None = None


@frozen
class Stack:
    access: str = "accessible"
    """Else `wait`, if asking again may help, or `inaccessible`."""
    total: int = 0
    frames: tuple[Frame, ...] = ()
    """Innermost first."""


@frozen
class Breakpoint:
    file: PurePath
    line: int
    enabled: bool = True
    condition: str = ""
    pass_count: int = 0
    """It stops at this pass."""
    current_pass_count: int | None = None
    group: str | None = None
    valid_in_current_process: bool | None = None


class SideEffects(StrEnum):
    NONE = auto()
    PROPERTIES = auto()
    ALL = auto()


@frozen
class Query:
    process_id: int
    thread_id: int
    expression: str
    side_effects: SideEffects = SideEffects.NONE
    format_specifiers: str = ""
    file: PurePath | None = None
    line: int | None = None
    """With `file`, where names are looked up. It chooses no frame."""
    maximum_characters: int = 4096


class Verdict(StrEnum):
    OK = auto()
    ERROR = auto()
    DEFERRED = auto()
    BUSY = auto()
    CANCELLED = auto()
    """The thread ended while the result was due."""


@frozen
class Evaluation:
    verdict: Verdict
    text: str = ""
    """The value, or the error. Longer than `maximum_characters` if there was more."""
    ticket: int | None = None
    """Of a deferred one."""
    can_modify: bool | None = None
    address: str | None = None
    size: int | None = None
    value: int | None = None
    return_code: int | None = None
    modify_attempted: bool = False
    """Whether the assignment was begun. The verdict is then the assignment's."""


@frozen
class SystemProcess:
    process_id: int
    executable: str


MOST_VARIABLES = 50


class Debugger(Protocol):
    """`Capability.DEBUGGER`. No method waits for the debuggee to stop."""

    async def debugger_state(self) -> DebuggerState: ...

    async def move(self, process_id: int, motion: Motion) -> None: ...

    async def stack(self, process_id: int, thread_id: int, maximum_frames: int) -> Stack: ...

    async def variables(self, process_id: int, thread_id: int) -> Sequence[Variable] | None:
        """The arguments and locals of the innermost frame. None if this debugger does not tell them.

        Of those past `MOST_VARIABLES`, one is enough to show that there are more.
        """

    async def breakpoints(self) -> Sequence[Breakpoint]: ...

    async def set_breakpoint(self, wanted: Breakpoint) -> Breakpoint:
        """Changes the one on that line, else adds one. It needs no process."""

    async def remove_breakpoint(self, file: PurePath, line: int) -> int:
        """How many were on that line."""

    async def evaluate(self, query: Query) -> Evaluation: ...

    async def modify(self, query: Query, value: str) -> Evaluation:
        """Evaluates without side effects, and assigns in the same step if that gave a result at once that can be
        modified. A deferred evaluation is returned as such, and nothing is assigned when its result comes."""

    async def evaluation(self, ticket: int) -> Evaluation:
        """A deferred one as it stands now. Once it was answered as settled, its ticket may be forgotten."""

    async def system_processes(self, remote_host: str) -> Sequence[SystemProcess]: ...

    async def load(self, executable: PurePath, arguments: str, remote_host: str) -> None: ...

    async def attach(self, process_id: int, pause: bool, detach_on_reset: bool, remote_host: str) -> None: ...


SourceReader = Callable[[PurePath], str]
"""Blocks. A source's text on disk, in its project's code page. Empty if it cannot be read."""


class OwnDebugger(Debugger, Protocol):
    """One that DAI runs itself, for one program at a time. It costs nothing until it has one."""

    read_source: SourceReader

    async def obstacle(self, executable: PurePath | None) -> str | None:
        """Why it cannot debug this program, or any, with what would help."""

    async def launch(self, command: Command) -> Process:
        """The program, running. Stopping it ends the debugger's own process too. Refuses with `already_running`."""

    async def without_code(self) -> Sequence[Breakpoint]:
        """The enabled breakpoints for which its last program has, or had, no code."""

    async def terminate(self) -> bool:
        """Ends its program, or leaves one that was attached with `detach_on_reset`. False if it has none."""


@frozen
class EditorCursor:
    """Offsets count the bytes of `data`, which is the buffer's UTF-8."""

    file: PurePath | None = None
    """None unless a source editor is in front."""
    data: bytes = b""
    offset: int = 0
    selection_start: int | None = None
    selection_end: int | None = None
    rectangular: bool = False


class NativeAction(StrEnum):
    ADD_WATCH = auto()
    WATCH_AT_CURSOR = auto()
    EVALUATE_MODIFY = auto()
    INSPECT_AT_CURSOR = auto()


class DebuggerViews(Protocol):
    """The part of `Capability.DEBUGGER` that only an IDE has."""

    async def cursor(self) -> EditorCursor: ...

    async def invoke(self, action: NativeAction, expected: EditorCursor) -> None:
        """Returns when the IDE's command does. Refuses with `hash_conflict` if the editor is no longer as expected."""
