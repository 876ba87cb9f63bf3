"""The debugger's ports over the fake debuggee, and the script for it."""

from collections.abc import Sequence
from pathlib import PurePath

from attrs import evolve

from adapters.fake_ide.debuggee import FakeDebuggee
from adapters.fake_ide.editor import Editor
from adapters.fake_ide.main_thread import MainThread
from application.ports.debugger import (
    Breakpoint,
    Cause,
    DebuggerState,
    EditorCursor,
    Evaluation,
    Frame,
    Motion,
    NativeAction,
    Query,
    Stack,
    SystemProcess,
    Variable,
)
from application.ports.ide import LoadedAs
from domain.buffers import changed_meanwhile
from domain.debugging.cursor import position_of
from domain.errors import Code, DaiError
from domain.text.line_ends import lines
from domain.text.positions import utf16_prefix

_SYSTEM = (SystemProcess(1200, "explorer.exe"), SystemProcess(1300, "Service.exe"))


class FakeDebugger:
    def __init__(self, main: MainThread, editor: Editor, debuggee: FakeDebuggee) -> None:
        self.main, self.editor, self.debuggee = main, editor, debuggee
        self.native_actions: list[str] = []
        self._breakpoints: dict[tuple[PurePath, int], Breakpoint] = {}

    async def debugger_state(self) -> DebuggerState:
        def state() -> DebuggerState:
            process = self.debuggee.process
            return DebuggerState((process,) if process else (), self.debuggee.last_halt, len(self._breakpoints))

        return await self.main.do(state, even_if_modal=True)

    async def move(self, process_id: int, motion: Motion) -> None:
        await self.main.do(lambda: self.debuggee.move(process_id, motion))

    async def stack(self, process_id: int, thread_id: int, maximum_frames: int) -> Stack:
        frames = await self.main.do(lambda: self.debuggee.frames(process_id, thread_id), even_if_modal=True)
        return Stack(total=len(frames), frames=frames[:maximum_frames])

    async def variables(self, process_id: int, thread_id: int) -> Sequence[Variable] | None:
        """As Delphi, it tells none."""
        return None

    async def breakpoints(self) -> Sequence[Breakpoint]:
        return await self.main.do(lambda: list(self._breakpoints.values()))

    async def set_breakpoint(self, wanted: Breakpoint) -> Breakpoint:
        made = evolve(wanted, current_pass_count=0)
        await self.main.do(lambda: self._breakpoints.update({(made.file, made.line): made}))
        return made

    async def remove_breakpoint(self, file: PurePath, line: int) -> int:
        return int(await self.main.do(lambda: self._breakpoints.pop((file, line), None)) is not None)

    async def evaluate(self, query: Query) -> Evaluation:
        return await self.main.do(lambda: self.debuggee.evaluate(query))

    async def modify(self, query: Query, value: str) -> Evaluation:
        return await self.main.do(lambda: self.debuggee.modify(query, value))

    async def evaluation(self, ticket: int) -> Evaluation:
        return await self.main.do(lambda: self.debuggee.evaluation(ticket))

    async def system_processes(self, remote_host: str) -> Sequence[SystemProcess]:
        return await self.main.do(lambda: _SYSTEM)

    async def load(self, executable: PurePath, arguments: str, remote_host: str) -> None:
        await self.main.do(lambda: self.debuggee.start(str(executable)))

    async def attach(self, process_id: int, pause: bool, detach_on_reset: bool, remote_host: str) -> None:
        def attach() -> None:
            process = next((one for one in _SYSTEM if one.process_id == process_id), None)
            if process is None:
                raise DaiError(Code.NOT_FOUND, f"There is no process {process_id}.")
            self.debuggee.start(process.executable, process_id)
            if pause:
                self.debuggee.stop(Cause.PAUSE)

        await self.main.do(attach)

    async def cursor(self) -> EditorCursor:
        return await self.main.do(self._cursor)

    async def invoke(self, action: NativeAction, expected: EditorCursor) -> None:
        def invoke() -> None:
            if self._cursor() != expected:
                raise changed_meanwhile(expected.file or PurePath())
            self.native_actions.append(action.value)

        await self.main.do(invoke)

    def _cursor(self) -> EditorCursor:
        tab = self.editor.tabs.get(self.editor.front or PurePath())
        if tab is None or tab.loaded_as is not LoadedAs.TEXT:
            return EditorCursor()
        text, (line, column) = tab.document.text, tab.cursor
        line_start = sum(map(len, lines(text)[: line - 1]))
        at = line_start + len(utf16_prefix(text[line_start:], column - 1))
        offset = len(text[:at].encode())
        selection = (offset, offset + tab.selected) if tab.selected else (None, None)
        return EditorCursor(tab.buffer.path, text.encode(), offset, *selection)


class DebuggerScript:
    """The part of `FakeUser` that plays the program under the debugger."""

    def __init__(self, debugger: FakeDebugger, folder: PurePath) -> None:
        self._debugger = debugger
        self._folder = folder

    def program_stops(
        self,
        file: str | PurePath,
        line: int,
        function: str = "Main",
        cause: str = "breakpoint",
        exception: tuple[str, str] | None = None,
        **values: str,
    ) -> None:
        """`exception` is a class and a message. Only the expressions in `values` can then be evaluated or changed."""
        with self._debugger.main.lock:
            self._debugger.debuggee.stop(Cause(cause), Frame(function, function, self._folder / file, line), exception)
            self._debugger.debuggee.values = values

    def program_exits(self, code: int) -> None:
        with self._debugger.main.lock:
            self._debugger.debuggee.end(Cause.EXITED, code)

    def defers_evaluations(self, count: int = 1, skip: int = 0) -> None:
        """After `skip` calls of the evaluator, `count` get their result late. An assignment makes two calls."""
        self._debugger.debuggee.deferrals = [False] * skip + [True] * count

    def evaluation_ends(self) -> None:
        with self._debugger.main.lock:
            self._debugger.debuggee.deliver()

    def value_of(self, expression: str) -> str:
        return self._debugger.debuggee.values[expression]

    def select(self, file: str | PurePath, text: str, caret_only: bool = False) -> None:
        """Brings the file to the front and selects the first `text`, or puts the cursor at its start."""
        with self._debugger.main.lock:
            self._debugger.editor.open(self._folder / file, None, activate=True)
            tab = self._debugger.editor.tab(self._folder / file)
            data = tab.document.text.encode()
            tab.cursor = position_of(data, data.index(text.encode()))
            tab.selected = 0 if caret_only else len(text.encode())

    @property
    def debugger_actions(self) -> list[str]:
        """The IDE's own watch, evaluate and inspect commands that were invoked."""
        return list(self._debugger.native_actions)
