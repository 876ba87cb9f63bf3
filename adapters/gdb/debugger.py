"""The `OwnDebugger` port. gdb runs only while it has a program."""

import asyncio
from collections.abc import Callable, Sequence
from pathlib import PurePath
from typing import TypeVar

from attrs import evolve, frozen

from adapters.gdb import inspection, system
from adapters.gdb.breakpoints import Line
from adapters.gdb.channel import Channel
from adapters.gdb.frames import Image
from adapters.gdb.session import Session, Subject
from adapters.gdb.starting import gdb_command, take_hold
from application.ports.debugger import (
    Breakpoint,
    Debuggee,
    DebuggerState,
    Evaluation,
    Halt,
    Motion,
    Query,
    SideEffects,
    SourceReader,
    Stack,
    SystemProcess,
    Variable,
)
from application.ports.processes import Command, HeldProcess, Process, Processes
from domain.builds.command_lines import words
from domain.builds.output import Output
from domain.debugging.expressions import EvaluationError, parse
from domain.errors import Code, DaiError

_Result = TypeVar("_Result")
MOST_BREAKPOINTS = 1000


@frozen
class _Program:
    _process: HeldProcess
    _session: Session

    @property
    def process_id(self) -> int:
        return self._process.process_id

    @property
    def exit_code(self) -> int | None:
        return self._process.exit_code

    def output(self) -> Output:
        return self._process.output()

    async def wait(self, seconds: float) -> bool:
        return await self._process.wait(seconds)

    async def stop(self) -> None:
        await asyncio.shield(asyncio.to_thread(self._session.terminate))
        await self._process.stop()


class Gdb:
    def __init__(self, processes: Processes, code_page: int = 1252) -> None:
        """`code_page` is the system's ANSI one."""
        self.read_source: SourceReader = lambda file: ""
        self._processes = processes
        self._code_page = code_page
        # Replaced, never changed, as the session's thread reads it.
        self._wanted: dict[Line, Breakpoint] = {}
        self._session: Session | None = None
        self._state = DebuggerState()
        # Calls queue here, and not in the pool of threads.
        self._turn = asyncio.Lock()

    async def obstacle(self, executable: PurePath | None) -> str | None:
        return await asyncio.to_thread(system.obstacle, executable)

    async def launch(self, command: Command) -> Process:
        async with self._turn:
            gdb = await self._prepared(command.executable)
            held = await self._processes.hold(command)
            try:
                subject = Subject(system.Target(held.process_id), command.executable, held)
                return _Program(held, await self._open(gdb, subject, pause=False))
            except BaseException:
                await held.stop()
                raise

    async def load(self, executable: PurePath, arguments: str, remote_host: str) -> None:
        _require_local(remote_host)
        command = Command(
            executable, words(arguments), executable.parent, output_page=self._code_page, parameter_line=arguments
        )
        await self.launch(command)

    async def attach(self, process_id: int, pause: bool, detach_on_reset: bool, remote_host: str) -> None:
        _require_local(remote_host)
        async with self._turn:
            executable = await asyncio.to_thread(system.executable_of, process_id)
            # Only what Free Pascal built passes, and so neither a gdb nor another process of DAI.
            gdb = await self._prepared(executable)
            await self._open(gdb, Subject(system.Target(process_id), executable, survives=detach_on_reset), pause)

    async def terminate(self) -> bool:
        if session := self._live():
            await asyncio.shield(asyncio.to_thread(session.terminate))
        return session is not None

    async def debugger_state(self) -> DebuggerState:
        return evolve(self._state, source_breakpoint_count=len(self._wanted))

    async def move(self, process_id: int, motion: Motion) -> None:
        await self._in_turn(lambda: self._of(process_id).move(motion))

    async def stack(self, process_id: int, thread_id: int, maximum_frames: int) -> Stack:
        def look() -> Stack:
            with self._of(process_id).looking(thread_id) as (image, thread, has_failed):
                return inspection.stack(image, thread, maximum_frames, from_source=has_failed)

        return await self._in_turn(look)

    async def variables(self, process_id: int, thread_id: int) -> Sequence[Variable]:
        def look() -> list[Variable]:
            with self._of(process_id).looking(thread_id) as (image, thread, _):
                return inspection.variables(image, thread)

        return await self._in_turn(look)

    async def breakpoints(self) -> Sequence[Breakpoint]:
        return [self._described(wanted) for wanted in self._wanted.values()]

    async def without_code(self) -> Sequence[Breakpoint]:
        return self._session.control.placements.without_code() if self._session else ()

    async def set_breakpoint(self, wanted: Breakpoint) -> Breakpoint:
        try:
            if wanted.condition.strip():
                parse(wanted.condition)
        except EvaluationError as error:
            raise DaiError(Code.INVALID_ARGUMENT, f"The condition cannot be used. {error}") from None
        if len(self._wanted) >= MOST_BREAKPOINTS and (wanted.file, wanted.line) not in self._wanted:
            raise DaiError(Code.TOO_LARGE, f"gdb takes {MOST_BREAKPOINTS:,} breakpoints at most. Remove one first.")
        wanted = evolve(wanted, current_pass_count=None, valid_in_current_process=None)
        await self._want(self._wanted | {(wanted.file, wanted.line): wanted})
        return self._described(wanted)

    async def remove_breakpoint(self, file: PurePath, line: int) -> int:
        if (file, line) not in self._wanted:
            return 0
        await self._want({key: one for key, one in self._wanted.items() if key != (file, line)})
        return 1

    async def evaluate(self, query: Query) -> Evaluation:
        if query.side_effects is not SideEffects.NONE:
            raise DaiError(
                Code.UNSUPPORTED, "The headless debugger never calls into the program. Use side_effects `none`."
            )
        return await self._evaluated(query, None)

    async def modify(self, query: Query, value: str) -> Evaluation:
        return await self._evaluated(query, value)

    async def evaluation(self, ticket: int) -> Evaluation:
        raise DaiError(Code.NOT_FOUND, f"There is no evaluation {ticket}: gdb defers none.")

    async def system_processes(self, remote_host: str) -> Sequence[SystemProcess]:
        _require_local(remote_host)
        return await asyncio.to_thread(system.processes)

    async def _evaluated(self, query: Query, value: str | None) -> Evaluation:
        def look() -> Evaluation:
            with self._of(query.process_id).looking(query.thread_id) as (image, thread, _):
                return inspection.evaluate(image, thread, query, value)

        return await self._in_turn(look)

    async def _prepared(self, executable: PurePath) -> PurePath:
        if session := self._live():
            raise DaiError(
                Code.ALREADY_RUNNING, f"gdb debugs one program at a time, and has {session.subject.executable}."
            )
        obstacle, gdb = await self.obstacle(executable), await asyncio.to_thread(system.find_gdb)
        if obstacle or not gdb:
            raise DaiError(Code.UNSUPPORTED, obstacle or system.NO_GDB)
        return gdb

    async def _open(self, gdb: PurePath, subject: Subject, pause: bool) -> Session:
        process_id = subject.target.process_id
        dependant = None if subject.held or subject.survives else process_id
        channel = Channel(await self._processes.converse(gdb_command(gdb), dependant))

        def opened() -> Session:
            take_hold(channel, process_id, subject.executable, subject.held)
            session = Session(
                Image(channel, self._code_page, self.read_source), subject, lambda: self._wanted, self._report
            )
            session.begin(pause)
            return session

        try:
            self._session = await asyncio.to_thread(opened)
        except BaseException:
            await asyncio.to_thread(channel.end)
            raise
        return self._session

    async def _want(self, wanted: dict[Line, Breakpoint]) -> None:
        self._wanted = wanted
        await self._in_turn(lambda: session.follow_breakpoints() if (session := self._live()) else None)

    async def _in_turn(self, work: Callable[[], _Result]) -> _Result:
        async with self._turn:
            return await asyncio.to_thread(work)

    def _report(self, debuggee: Debuggee | None, halt: Halt | None) -> None:
        last = self._state.last_halt
        numbered = evolve(halt, number=last.number + 1 if last else 1) if halt else last
        self._state = DebuggerState((debuggee,) if debuggee else (), numbered)

    def _described(self, wanted: Breakpoint) -> Breakpoint:
        return session.control.placements.described(wanted) if (session := self._live()) else wanted

    def _live(self) -> Session | None:
        return self._session if self._session and self._session.debuggee else None

    def _of(self, process_id: int) -> Session:
        if (session := self._live()) and session.process_id == process_id:
            return session
        raise DaiError(Code.NOT_FOUND, f"Process {process_id} is not being debugged.")


def _require_local(remote_host: str) -> None:
    if remote_host:
        raise DaiError(Code.UNSUPPORTED, "The headless debugger works on this machine only. Leave remote_host out.")
