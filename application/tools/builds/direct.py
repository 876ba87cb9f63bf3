"""MSBuild and dcc32 with the caller's own arguments."""

import asyncio
import time
from pathlib import PurePath

from attrs import evolve, frozen

from application.building.direct import dcc32_command, msbuild_command, run_directly
from application.building.headless import NOTHING_COMPILED, judged
from application.building.places import Places
from application.building.progress import reporting
from application.building.reports import PAGE, RESULT_BYTES, DiagnosticRow, doubt_about, rows_of
from application.building.withholding import withheld_variables
from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.fitting import fitting
from application.ports.processes import Command
from application.tools.arguments import warning
from application.tools.builds.arguments import HALF_AN_HOUR, check_single_lines
from domain.builds.command_lines import reach_of_dcc
from domain.builds.diagnostics import Severity, count
from domain.builds.messages import has_summary
from domain.builds.output import MAXIMUM_OUTPUT_CHARACTERS, ending
from domain.errors import Code, DaiError
from domain.permissions.levels import Group, Need
from domain.projects.model import Project
from domain.text.console import check_console_page


@frozen
class DccArguments:
    arguments: tuple[str, ...] = argument("One argument an item. No shell reads them.", (), max_items=4096)
    working_directory: str | None = argument("Default: the active project's folder.", None)
    timeout_ms: int = argument("Then it is ended, with all it started.", 300_000, minimum=1000, maximum=HALF_AN_HOUR)
    output_codepage: int = argument("0: UTF-8 if it fits, else OEM. A BOM wins.", 0, minimum=0, maximum=65535)
    maximum_characters: int = argument("Of the output's end.", 3000, minimum=1, maximum=MAXIMUM_OUTPUT_CHARACTERS)

    def __attrs_post_init__(self) -> None:
        check_single_lines(self.arguments)
        check_console_page(self.output_codepage)


@frozen
class MsbuildArguments(DccArguments):
    executable: str | None = argument("An MSBuild.exe under %BDS%, %WINDIR% or Program Files.", None, max_length=1000)


@frozen(kw_only=True)
class Execution:
    executable: PurePath
    started: bool = False
    succeeded: bool = False
    timed_out: bool = False
    exit_code: int | None = None
    duration_ms: int = 0
    error_count: int = 0
    warning_count: int = 0
    hint_count: int = 0
    diagnostics: tuple[DiagnosticRow, ...] = ()
    truncated: bool = False
    output: str = ""
    output_truncated: bool = False
    output_codepage: int | None = None
    withheld_variables: tuple[str, ...] = ()
    error: str | None = None
    warning: str | None = None


async def _msbuild(call: Call, arguments: MsbuildArguments) -> Command:
    return await msbuild_command(call, arguments.executable, arguments.arguments, arguments.working_directory)


async def _may_msbuild(call: Call, arguments: MsbuildArguments) -> list[Need]:
    await _msbuild(call, arguments)
    return [Need(Group.COMPILE)]


@tool(Area.BUILD, Effect.CHANGES, _may_msbuild)
async def msbuild_execute(call: Call, arguments: MsbuildArguments) -> Execution:
    """Runs MSBuild in RAD Studio's environment, on the files as they are saved. Prefer project_compile.

    If a list or the output is cut, raise maximum_characters to see all that it printed.
    """
    return await _execute(call, await _msbuild(call, arguments), arguments, must_compile=False)


async def _may_dcc32(call: Call, arguments: DccArguments) -> list[Need]:
    await dcc32_command(call, arguments.arguments, arguments.working_directory)
    return [Need(Group.COMPILE)]


@tool(Area.BUILD, Effect.CHANGES, _may_dcc32)
async def dcc32_execute(call: Call, arguments: DccArguments) -> Execution:
    """Runs the installed Delphi's dcc32.exe on the files as they are saved. Prefer project_compile.

    If a list or the output is cut, raise maximum_characters to see all that it printed.
    """
    command = await dcc32_command(call, arguments.arguments, arguments.working_directory)
    return await _execute(call, command, arguments, must_compile=bool(reach_of_dcc(command.arguments).sources))


async def _execute(call: Call, command: Command, arguments: DccArguments, must_compile: bool) -> Execution:
    scope, began = await call.scope(), time.monotonic()
    command = evolve(command, output_page=scope.machine.console_code_page, forced_output_page=arguments.output_codepage)
    with reporting(call.caller.channel) as progress:
        progress.now(f"Running {command.executable.name}")
        try:
            process, timed_out = await run_directly(call, command, arguments.timeout_ms / 1000)
        except DaiError as error:
            if error.code is not Code.IO_ERROR:
                raise
            return Execution(executable=command.executable, error=error.message)
    duration_ms = round(1000 * (time.monotonic() - began))
    outcome, page = await asyncio.to_thread(judged, process, timed_out)
    if outcome.succeeded and must_compile and not await asyncio.to_thread(has_summary, outcome.log):
        outcome = evolve(outcome, succeeded=False, notes=(NOTHING_COMPILED,))
    here = (project for project in scope.workspace.guarded if project.directory == command.directory)
    project = min(here, key=lambda project: project.is_folder, default=Project(command.directory, is_folder=True))
    places = Places(scope.disk, project)
    diagnostics = await asyncio.to_thread(places.placed, outcome.diagnostics)
    rows = fitting(await rows_of(call, diagnostics[:PAGE]), RESULT_BYTES // 2)
    return Execution(
        executable=command.executable,
        started=True,
        succeeded=outcome.succeeded,
        timed_out=timed_out,
        exit_code=outcome.exit_code,
        duration_ms=duration_ms,
        error_count=count(diagnostics, Severity.ERROR),
        warning_count=count(diagnostics, Severity.WARNING),
        hint_count=count(diagnostics, Severity.HINT),
        diagnostics=tuple(rows),
        truncated=len(rows) < len(diagnostics),
        output=ending(outcome.log, arguments.maximum_characters),
        output_truncated=len(outcome.log) > arguments.maximum_characters,
        output_codepage=page,
        withheld_variables=await withheld_variables(call),
        error=warning("Its time ran out, and it was ended." if timed_out else None, *outcome.notes),
        warning=await doubt_about(call, rows),
    )
