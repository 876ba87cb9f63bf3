"""What builds and runs share across calls."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import PurePath

from attrs import Factory, field, frozen

from application.building.freshness import Freshness
from application.building.programs import Programs
from application.building.records import Builds
from application.ports.compilers import BuildFiles, Compilers
from application.ports.processes import Command, Process, Processes


@frozen
class Workshop:
    compilers: Compilers
    files: BuildFiles
    processes: Processes
    builds: Builds
    programs: Programs = field(default=Factory(lambda self: Programs(self.processes), takes_self=True))
    freshness: Freshness = field(default=Factory(lambda self: Freshness(self.files), takes_self=True))
    proven: set[PurePath] = field(factory=set)
    """The RAD Studio installations whose command line has been seen to compile."""

    @asynccontextmanager
    async def scratch(self) -> AsyncIterator[PurePath]:
        folder = await asyncio.to_thread(self.files.scratch_folder)
        try:
            yield folder
        finally:
            await self.remove(folder)

    async def remove(self, path: PurePath) -> None:
        """Not in a task, which the server's exit could cancel before it has begun."""
        await asyncio.shield(asyncio.get_running_loop().run_in_executor(None, self.files.remove, path))

    async def run(self, command: Command, seconds: float) -> tuple[Process, bool]:
        """The ended process, and whether its time ran out. Cancelling ends it too."""
        process = await self.processes.start(command)
        try:
            return process, not await process.wait(seconds)
        finally:
            await process.stop()
