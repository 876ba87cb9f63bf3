"""Starting a project's program: under the IDE's debugger, under DAI's own, or under none."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import PurePath

from application.building.programs import Program
from application.calls.call import Call
from application.debugging.debuggers import halt_number
from application.debugging.targets import halted
from application.permissions.further import confirm_still_allowed
from application.ports.debugger import Breakpoint
from application.ports.ide import Ide
from application.ports.processes import Command
from domain.errors import Code, DaiError

_STOPPED = "It has stopped in the debugger. debugger_wait tells where and why."
_MOST_NAMED = 5


async def run_in_ide(call: Call, ide: Ide, project: PurePath) -> None:
    await confirm_still_allowed(call)
    session = call.services.debuggers.in_ide(await call.scope())
    async with session.resuming() if session else nullcontext():
        await ide.run_project(project)


async def start_program(
    call: Call, project: PurePath, command: Command, debugged: bool | None, seconds: float
) -> tuple[Program, str | None]:
    """Waits for its end or a stop, and says what the caller should know.

    A caller that names no choice and has set no breakpoint wants the program's outcome, which a stop would withhold.
    """
    programs = call.services.workshop.programs
    debugger, session = call.services.debuggers.own(await call.scope())
    is_wanted = any(one.enabled for one in await debugger.breakpoints()) if debugged is None else debugged
    if is_wanted:
        if obstacle := await debugger.obstacle(command.executable):
            raise DaiError(
                Code.UNSUPPORTED,
                f"It was not started, as it would stop at no breakpoint. {obstacle} debugger: false runs it without.",
            )
        async with session.resuming():
            program = await programs.start(project, command, debugger.launch)
    else:
        program = await programs.start(project, command)
        session.outdated = halt_number(await debugger.debugger_state())
    deadline = time.monotonic() + seconds
    try:
        has_stopped = program.is_debugged and halted(await session.settled(seconds))
        if not has_stopped:
            await program.process.wait(max(0.0, deadline - time.monotonic()))
    except asyncio.CancelledError:
        await program.stop()
        raise
    if not program.is_debugged:
        return program, None
    notes = (_STOPPED if has_stopped else None, _missed(await debugger.without_code()))
    return program, " ".join(filter(None, notes)) or None


def _missed(breakpoints: Sequence[Breakpoint]) -> str | None:
    if not breakpoints:
        return None
    places = [f"{one.file.name}:{one.line}" for one in breakpoints]
    named = ", ".join(places[:_MOST_NAMED] + ["..."] * (len(places) > _MOST_NAMED))
    return (
        f"No code was found for the breakpoints at {named}. They lie past a file's last statement, "
        "in a unit that is not used or has no debug information, or in a library that was yet to load."
    )
