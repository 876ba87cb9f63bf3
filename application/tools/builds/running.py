"""Starting and stopping a project's program, and reading what it printed."""

import asyncio
from pathlib import PurePath

from attrs import evolve, frozen

from application.building.building import build_all
from application.building.launching import check_arguments, command_for, require_program
from application.building.plans import Order, Plan, configured, needs_of, plan
from application.building.programs import Program
from application.building.progress import reporting
from application.building.reports import BuildReport, report
from application.building.withholding import withheld_note, withheld_variables
from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.debugging.starting import run_in_ide, start_program
from application.environment.report import environment_warning
from application.ports.ide import Capability, Ide
from application.tools.arguments import warning
from application.tools.builds.arguments import PROJECT, Selection, check_single_lines
from domain.builds.output import Output
from domain.errors import Code, DaiError
from domain.permissions.levels import Group, Need
from domain.projects.model import Project

_SHOWN_CHARACTERS = 4000
_LONGEST_WAIT_MS = 35_000


@frozen
class RunArguments(Selection):
    project: str | None = argument(PROJECT, None)
    debugger: bool | None = argument(
        "Default: under Delphi's if attached, which captures no output; else under gdb once a breakpoint is set.", None
    )
    build_first: bool = argument("", True)
    arguments: tuple[str, ...] | None = argument("Default: the project's run parameters.", None, max_items=256)
    wait_ms: int = argument("For its end, or a stop.", 2000, minimum=0, maximum=_LONGEST_WAIT_MS)

    def __attrs_post_init__(self) -> None:
        check_single_lines(self.arguments or ())


@frozen(kw_only=True)
class Started:
    project: PurePath
    debugger: bool
    started: bool
    executable: PurePath | None = None
    process_id: int | None = None
    running: bool | None = None
    exit_code: int | None = None
    output: str | None = None
    output_truncated: bool = False
    saved_files: tuple[PurePath, ...] = ()
    withheld_variables: tuple[str, ...] = ()
    build: BuildReport | None = None
    """Only a failed one."""
    message: str | None = None


async def _prepared(call: Call, arguments: RunArguments) -> tuple[Project, Plan | None, Ide | None]:
    """The project, its build if one comes first, and the IDE if that starts it."""
    scope, order = await call.scope(), Order(arguments.configuration, arguments.platform)
    active = scope.workspace.project(arguments.project)
    call.services.workshop.programs.check_idle(active.file)
    if scope.ide and arguments.debugger is not False:
        scope.survey.raise_fault()
    ide = scope.ide if arguments.debugger is not False and scope.offers(Capability.RUN) else None
    # The IDE builds before it runs if it sees a need, so the plan's refusals apply either way.
    planned = await plan(call, active, order) if arguments.build_first or ide else None
    project = planned.project if planned else await configured(call, active, order)
    if ide is None:
        require_program(project)
        await check_arguments(call, project, arguments.arguments or ())
    elif arguments.arguments is not None or (planned and planned.selects):
        raise DaiError(
            Code.INVALID_ARGUMENT,
            "The IDE's debugger starts what is selected, with the project's run parameters. Pass debugger: false.",
        )
    return project, planned if arguments.build_first else None, ide


async def _run(call: Call, arguments: RunArguments) -> list[Need]:
    project, planned, _ = await _prepared(call, arguments)
    return [Need(Group.EXECUTE, project.file), *(await needs_of(call, [planned]) if planned else ())]


@tool(Area.BUILD, Effect.CHANGES, _run, core=True)
async def project_run(call: Call, arguments: RunArguments) -> Started:
    """Builds and starts a project's program. project_output has its later output and exit code."""
    project, planned, ide = await _prepared(call, arguments)
    result = Started(project=project.file, debugger=ide is not None, started=False)
    if planned:
        with reporting(call.caller.channel) as progress:
            (build,) = await build_all(call, [planned], progress)
        if not build.outcome.succeeded:
            return evolve(result, build=await report(call, build), message="The build failed.")
        result = evolve(result, saved_files=build.saved_files, message=warning(*build.outcome.notes))
    if ide:
        await run_in_ide(call, ide, project.file)
        return evolve(result, started=True, executable=project.target)
    command = await command_for(call, project, arguments.arguments)
    program, note = await start_program(call, project.file, command, arguments.debugger, arguments.wait_ms / 1000)
    exit_code, output = await _state(program)
    offset, shown = output.end(_SHOWN_CHARACTERS)
    withheld = await withheld_variables(call)
    return evolve(
        result,
        debugger=program.is_debugged,
        started=True,
        message=warning(result.message, note, withheld_note(withheld), environment_warning(project)),
        withheld_variables=withheld,
        executable=program.executable,
        process_id=program.process.process_id,
        running=exit_code is None,
        exit_code=exit_code,
        output=shown,
        output_truncated=offset > 0,
    )


@frozen
class StopArguments:
    project: str | None = argument(PROJECT, None)
    debugger: bool = argument("Also one that the debugger loaded or attached, or that Delphi runs.", True)


@frozen
class Stopped:
    debugger: bool
    stopped: bool


async def _stop(call: Call, arguments: StopArguments) -> list[Need]:
    return [Need(Group.EXECUTE)]


@tool(Area.BUILD, Effect.CHANGES, _stop, core=True)
async def project_stop(call: Call, arguments: StopArguments) -> Stopped:
    """Ends a project's program, with all that it started."""
    scope = await call.scope()
    programs = call.services.workshop.programs
    # A program outlives the closing of its project, whose path then still finds it.
    named = next((file for file in programs.running() if file == PurePath(arguments.project or "")), None)
    program = programs.of(named or scope.workspace.project(arguments.project).file)
    if program and await program.stop():
        return Stopped(debugger=program.is_debugged, stopped=True)
    if arguments.debugger and await call.services.debuggers.own(scope)[0].terminate():
        return Stopped(debugger=True, stopped=True)
    if arguments.debugger and scope.ide and Capability.RUN in scope.ide.identity.capabilities:
        return Stopped(debugger=True, stopped=await scope.ide_for(Capability.RUN).stop_program())
    return Stopped(debugger=False, stopped=False)


@frozen
class OutputArguments:
    project: str | None = argument(PROJECT, None)
    offset: int | None = argument("In characters. Default: the end is shown.", None, minimum=0)
    maximum_characters: int = argument("", _SHOWN_CHARACTERS, minimum=1, maximum=200_000)
    wait_ms: int = argument("For its end.", 0, minimum=0, maximum=_LONGEST_WAIT_MS)


@frozen(kw_only=True)
class ProgramOutput:
    project: PurePath
    executable: PurePath
    process_id: int
    running: bool
    stopped: bool
    exit_code: int | None
    output: str
    offset: int
    next_offset: int
    total_characters: int
    truncated: bool
    message: str | None


async def _execute(call: Call, arguments: OutputArguments) -> list[Need]:
    return [Need(Group.EXECUTE, (await call.scope()).workspace.project(arguments.project).file)]


@tool(Area.BUILD, Effect.READS, _execute, core=True)
async def project_output(call: Call, arguments: OutputArguments) -> ProgramOutput:
    """The output and exit code of the last project_run or project_test."""
    project = (await call.scope()).workspace.project(arguments.project)
    program = call.services.workshop.programs.of(project.file)
    if program is None:
        raise DaiError(Code.NOT_FOUND, f"DAI has not run {project.name}. Call project_run with debugger: false.")
    await program.process.wait(arguments.wait_ms / 1000)
    exit_code, output = await _state(program)
    limit = arguments.maximum_characters
    offset, shown = output.end(limit) if arguments.offset is None else output.part(arguments.offset, limit)
    return ProgramOutput(
        project=project.file,
        executable=program.executable,
        process_id=program.process.process_id,
        running=exit_code is None,
        stopped=program.stopped,
        exit_code=exit_code,
        output=shown,
        offset=offset,
        next_offset=offset + len(shown),
        total_characters=output.length,
        truncated=len(shown) < output.length,
        message=_gap_note(output),
    )


def _gap_note(output: Output) -> str | None:
    if not output.dropped:
        return None
    return (
        f"The {output.dropped:,} characters from offset {len(output.head)} on are no longer kept, and an offset among "
        "them gives what follows. To see all, read while it runs, or have it write to a file."
    )


async def _state(program: Program) -> tuple[int | None, Output]:
    """The exit code is taken first, so that the output of an ended program is complete."""
    exit_code = program.process.exit_code
    return exit_code, await asyncio.to_thread(program.process.output)
