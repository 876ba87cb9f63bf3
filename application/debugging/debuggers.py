"""Which debugger a workspace has, and waiting for its debuggee."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import PurePath

from attrs import define

from application.debugging.evaluations import Evaluations
from application.debugging.targets import halted, live
from application.editing.reading import on_disk
from application.polling import polls
from application.ports.debugger import Debugger, DebuggerState, OwnDebugger
from application.ports.ide import Capability
from application.workspace.discovery import Origin
from application.workspace.scope import Scope
from domain.errors import Code, DaiError


@define(eq=False)
class Session:
    debugger: Debugger
    is_own: bool
    _resumed_after: int | None = None
    """The last halt before DAI set a program going. An IDE goes on showing that halt for a moment."""
    outdated: int = 0
    """The last halt before a program ran without this debugger. It says nothing about that run."""

    @asynccontextmanager
    async def resuming(self) -> AsyncIterator[None]:
        number = halt_number(await self.debugger.debugger_state())
        yield
        self._resumed_after = number

    def is_underway(self, state: DebuggerState) -> bool:
        """Whether a stop or an end is still to come."""
        return halt_number(state) == self._resumed_after or (bool(live(state)) and halted(state) is None)

    async def settled(self, seconds: float) -> DebuggerState:
        return await self.state_when(lambda state: not self.is_underway(state), seconds)

    async def state_when(self, condition: Callable[[DebuggerState], bool], seconds: float) -> DebuggerState:
        """Or when the time is up. An IDE that builds or starts the program is too busy to tell meanwhile."""
        deadline = time.monotonic() + seconds
        pauses = polls(deadline)
        while True:
            try:
                state = await self.debugger.debugger_state()
                if condition(state) or time.monotonic() >= deadline:
                    return state
            except DaiError as error:
                if error.code is not Code.IDE_BUSY or time.monotonic() >= deadline:
                    raise
            await asyncio.sleep(next(pauses, 0))


class Debuggers:
    def __init__(self, make_own: Callable[[], OwnDebugger], server_process_id: int) -> None:
        self.server_process_id = server_process_id
        self.evaluations = Evaluations()
        self._make_own = make_own
        self._own: dict[Origin, tuple[OwnDebugger, Session]] = {}
        self._in_ide: Session | None = None

    def own(self, scope: Scope) -> tuple[OwnDebugger, Session]:
        """One for each workspace, so that two agents never stop each other's program."""
        if scope.origin not in self._own:
            debugger = self._make_own()
            self._own[scope.origin] = debugger, Session(debugger, is_own=True)
        self._own[scope.origin][0].read_source = partial(source_text, scope)
        return self._own[scope.origin]

    async def close(self) -> None:
        """Before their processes are ended, so that an attached program is left without its breakpoints."""
        await asyncio.gather(*(debugger.terminate() for debugger, _ in self._own.values()), return_exceptions=True)

    def in_ide(self, scope: Scope) -> Session | None:
        """Even if the IDE did not answer the survey: behind a modal dialog its debugger still does."""
        ide = scope.ide
        if ide is None or Capability.DEBUGGER not in ide.identity.capabilities:
            return None
        if self._in_ide is None or self._in_ide.debugger is not ide:
            self._in_ide = Session(ide, is_own=False)
        return self._in_ide

    async def of(self, scope: Scope) -> Session:
        """The IDE's, unless it has none, or DAI's own was already at work when the IDE came."""
        _, own = self.own(scope)
        if live(await own.debugger.debugger_state()):
            return own
        if session := self.in_ide(scope):
            return session
        if scope.ide and not scope.ide.identity.capabilities:
            scope.survey.raise_fault()
        if scope.ide and Capability.RUN in scope.ide.identity.capabilities:
            raise DaiError(
                Code.UNSUPPORTED,
                "This plug-in is older than the debugger tools. Ask the user to run `dai plugin install`.",
            )
        return own


def source_text(scope: Scope, file: PurePath) -> str:
    """Blocks. The text that the compiler read, or none."""
    with suppress(DaiError):
        if document := on_disk(scope, file):
            return document.text
    return ""


def halt_number(state: DebuggerState) -> int:
    return state.last_halt.number if state.last_halt else 0
