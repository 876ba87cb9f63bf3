"""Bringing a program under the debugger that is no project's."""

import asyncio
from collections.abc import Callable
from pathlib import PurePath

from attrs import evolve, frozen

from application.building.withholding import withheld_note, withheld_variables
from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.debugging.binding import debugging, session_of
from application.debugging.debuggers import Session
from application.debugging.targets import live
from application.ports.debugger import Debuggee, SystemProcess
from application.tools.builds.arguments import check_single_lines
from application.tools.debugger.arguments import ProcessRow
from domain.errors import Code, DaiError

_OBSERVING_SECONDS = 2.0
_LONGEST_COMMAND = 32_767


@frozen
class HostArguments:
    remote_host: str = argument("One of Delphi's connection profiles. Default: this machine.", "", max_length=1024)


@frozen
class ListArguments(HostArguments):
    maximum_processes: int = argument("", 200, minimum=1, maximum=1000)
    name: str = argument("Only those whose program has this in its path.", "", max_length=256)


@frozen(kw_only=True)
class OnHost:
    remote_host: str
    scope: str
    """local or remote."""
    action_invoked: bool = True


@frozen(kw_only=True)
class SystemProcesses(OnHost):
    processes: list[SystemProcess]
    enumeration_confirmed: bool
    enumerated_count: int
    returned_count: int
    maximum_processes: int
    truncated: bool


@tool(Area.DEBUGGER, Effect.READS, debugging)
async def debugger_processes_list(call: Call, arguments: ListArguments) -> SystemProcesses:
    """Lists the running processes, for debugger_process_attach."""
    every = await (await session_of(call)).debugger.system_processes(arguments.remote_host)
    found = [process for process in every if arguments.name.casefold() in process.executable.casefold()]
    shown = found[: arguments.maximum_processes]
    return SystemProcesses(
        remote_host=arguments.remote_host,
        scope=_scope(arguments),
        processes=shown,
        enumeration_confirmed=bool(every),
        enumerated_count=len(found),
        returned_count=len(shown),
        maximum_processes=arguments.maximum_processes,
        truncated=len(shown) < len(found),
    )


@frozen(kw_only=True)
class Taken(OnHost):
    action: str
    completion_is_asynchronous: bool = True
    process_observed: bool = False
    process: ProcessRow | None = None
    observation_error: str | None = None
    executable: PurePath | None = None
    process_id: int | None = None
    pause_after_attach: bool | None = None
    detach_on_reset: bool | None = None
    withheld_variables: tuple[str, ...] = ()
    message: str | None = None


@frozen
class LoadArguments(HostArguments):
    executable: str = argument(
        "Absolute, or relative to the active project.", min_length=1, max_length=_LONGEST_COMMAND
    )
    arguments: str = argument("A command line. No shell reads it.", "", max_length=_LONGEST_COMMAND)

    def __attrs_post_init__(self) -> None:
        check_single_lines((self.executable, self.arguments, self.remote_host))


@tool(Area.DEBUGGER, Effect.CHANGES, debugging)
async def debugger_process_load(call: Call, arguments: LoadArguments) -> Taken:
    """Starts a program file under the debugger. For a project, use project_run."""
    session, host = await session_of(call), arguments.remote_host
    executable = PurePath(arguments.executable) if host else await _program(call, arguments.executable)
    before = {process.process_id for process in live(await session.debugger.debugger_state())}
    async with session.resuming():
        await session.debugger.load(executable, arguments.arguments, host)
    taken = Taken(remote_host=host, scope=_scope(arguments), action="load", executable=executable)
    if session.is_own:
        withheld = await withheld_variables(call)
        taken = evolve(taken, withheld_variables=withheld, message=withheld_note(withheld))
    return await _observed(session, taken, lambda process: process.process_id not in before)


@frozen
class AttachArguments(HostArguments):
    process_id: int = argument("From debugger_processes_list.", minimum=1, maximum=2**31 - 1)
    pause_after_attach: bool = argument("", True)
    detach_on_reset: bool = argument("Whether project_stop leaves it running.", True)


@tool(Area.DEBUGGER, Effect.CHANGES, debugging)
async def debugger_process_attach(call: Call, arguments: AttachArguments) -> Taken:
    """Attaches the debugger to a running process."""
    session, host, process_id = await session_of(call), arguments.remote_host, arguments.process_id
    # A stopped IDE or server could not be told to go on, and their memory holds the permission question.
    ides = await call.services.editors.link.ides()
    if not host and process_id in (
        call.services.debuggers.server_process_id,
        *(ide.identity.process_id for ide in ides),
    ):
        raise DaiError(Code.INVALID_ARGUMENT, f"Process {process_id} is DAI or its IDE, which are never debugged.")
    pause, detach = arguments.pause_after_attach, arguments.detach_on_reset
    async with session.resuming():
        await session.debugger.attach(process_id, pause, detach, host)
    taken = Taken(remote_host=host, scope=_scope(arguments), action="attach", process_id=process_id)
    taken = evolve(taken, pause_after_attach=pause, detach_on_reset=detach)
    return await _observed(session, taken, lambda process: process.process_id == process_id)


async def _program(call: Call, named: str) -> PurePath:
    """Delphi would answer a missing file with an error box."""
    scope = await call.scope()
    path = await scope.path(named)
    info = await asyncio.to_thread(scope.disk.info, path)
    if info is None or info.is_folder:
        raise DaiError(Code.NOT_FOUND, f"There is no program {path}.")
    return path


async def _observed(session: Session, taken: Taken, is_meant: Callable[[Debuggee], bool]) -> Taken:
    """It was asked for, so what goes wrong from here on is no failure of the call."""
    try:
        state = await session.state_when(
            lambda state: any(map(is_meant, live(state))) or not session.is_underway(state), _OBSERVING_SECONDS
        )
    except DaiError as error:
        return evolve(taken, observation_error=str(error))
    if process := next(filter(is_meant, live(state)), None):
        return evolve(taken, process_observed=True, process=ProcessRow.of(process), process_id=process.process_id)
    return evolve(taken, observation_error="The debugger does not show it, or no longer. Call debugger_wait.")


def _scope(arguments: HostArguments) -> str:
    return "remote" if arguments.remote_host else "local"
