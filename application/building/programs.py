"""The program that DAI last started for each project. It outlives the call that started it."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import PurePath

from attrs import define

from application.ports.processes import Command, Process, Processes
from domain.errors import Code, DaiError

_KEPT_AFTER_END = 8


@define
class Program:
    executable: PurePath
    process: Process
    is_debugged: bool = False
    stopped: bool = False

    @property
    def is_running(self) -> bool:
        return self.process.exit_code is None

    async def stop(self) -> bool:
        """False if it had ended by itself."""
        if not self.is_running:
            return False
        self.stopped = True
        await self.process.stop()
        return True


class Programs:
    def __init__(self, processes: Processes) -> None:
        self._processes = processes
        self._last: dict[PurePath, Program] = {}
        self._starting = asyncio.Lock()

    def of(self, project: PurePath) -> Program | None:
        return self._last.get(project)

    def running(self) -> list[PurePath]:
        return [project for project, program in self._last.items() if program.is_running]

    def check_idle(self, project: PurePath) -> None:
        if (program := self.of(project)) and program.is_running:
            raise DaiError(
                Code.ALREADY_RUNNING,
                f"{program.executable} still runs. project_output shows what it prints, and project_stop ends it.",
            )

    async def start(
        self, project: PurePath, command: Command, debugger: Callable[[Command], Awaitable[Process]] | None = None
    ) -> Program:
        async with self._starting:
            self.check_idle(project)
            program = Program(command.executable, await (debugger or self._processes.start)(command), bool(debugger))
        self._last.pop(project, None)
        for old in [file for file, one in self._last.items() if not one.is_running][:-_KEPT_AFTER_END]:
            del self._last[old]
        self._last[project] = program
        return program
