"""Source breakpoints."""

import asyncio
from pathlib import PurePath

from attrs import asdict, frozen

from application.calls.call import Call
from application.calls.declaration import Area, Effect, NoArguments, tool
from application.calls.fields import argument
from application.debugging.binding import debugging, session_of
from application.debugging.debuggers import source_text
from application.ports.debugger import Breakpoint
from application.tools.arguments import FileArguments
from application.tools.builds.arguments import check_single_lines
from application.workspace.scope import Scope
from domain.debugging.cursor import LONGEST_EXPRESSION
from domain.debugging.source_facts import SourceFacts
from domain.errors import Code, DaiError
from domain.permissions.levels import Group, Need
from domain.text.kinds import FileKind

_LARGEST = 2**31 - 1


@frozen
class LineArguments(FileArguments):
    line: int = argument("From 1.", minimum=1, maximum=_LARGEST)


@frozen
class BreakpointArguments(LineArguments):
    enabled: bool = argument("", True)
    condition: str = argument("A Pascal expression, such as `I > 3`.", "", max_length=LONGEST_EXPRESSION)
    pass_count: int = argument("Stop at this pass. 0: at each.", 0, minimum=0, maximum=_LARGEST)

    def __attrs_post_init__(self) -> None:
        check_single_lines([self.condition])


@frozen
class Breakpoints:
    breakpoints: list[Breakpoint]


@frozen(kw_only=True)
class BreakpointSet(Breakpoint):
    created: bool


@frozen
class Removal:
    file: PurePath
    line: int
    removed: int


async def _in_project(call: Call, arguments: LineArguments) -> list[Need]:
    await session_of(call)
    scope = await call.scope()
    file = await scope.path(arguments.file)
    project = scope.boundary.need_to_read(file).project
    if scope.boundary.is_reference(file):
        raise DaiError(Code.READ_ONLY, f"{file} lies in a reference root. Stop in the project's code and step into it.")
    return [Need(Group.EXECUTE, project)]


@tool(Area.DEBUGGER, Effect.READS, debugging)
async def breakpoints_list(call: Call, arguments: NoArguments) -> Breakpoints:
    """Lists the source breakpoints."""
    return Breakpoints(list(await (await session_of(call)).debugger.breakpoints()))


@tool(Area.DEBUGGER, Effect.SHOWS, _in_project)
async def breakpoint_set(call: Call, arguments: BreakpointArguments) -> BreakpointSet:
    """Adds a breakpoint, or changes the one on that line, before or while the program runs."""
    scope, session = await call.scope(), await session_of(call)
    debugger = session.debugger
    file = await scope.path(arguments.file)
    if file not in scope.loaded and await asyncio.to_thread(scope.disk.info, file) is None:
        raise await asyncio.to_thread(scope.missing, file)
    if not FileKind.of(file).is_pascal:
        raise DaiError(Code.INVALID_ARGUMENT, f"{file} is no Pascal source.")
    if session.is_own and arguments.enabled:
        await asyncio.to_thread(_refuse_inline, scope, file, arguments.line)
    count = len(await debugger.breakpoints())
    wanted = Breakpoint(file, arguments.line, arguments.enabled, arguments.condition.strip(), arguments.pass_count)
    made = await debugger.set_breakpoint(wanted)
    return BreakpointSet(**asdict(made, recurse=False), created=len(await debugger.breakpoints()) > count)


def _refuse_inline(scope: Scope, file: PurePath, line: int) -> None:
    """Free Pascal gives inlined code the line of its call, so gdb would run past the breakpoint."""
    if SourceFacts(file, source_text(scope, file)).is_inline_at(line):
        raise DaiError(
            Code.UNSUPPORTED,
            f"Line {line} lies in an inline routine, where gdb would miss the inlined calls. Stop at a call of it, or "
            "add {$INLINE OFF} above its declaration and below any {$MODE}, and set the breakpoint again.",
        )


@tool(Area.DEBUGGER, Effect.CHANGES, _in_project)
async def breakpoint_remove(call: Call, arguments: LineArguments) -> Removal:
    """Removes the breakpoints on a line, and says how many there were."""
    file, debugger = await (await call.scope()).path(arguments.file), (await session_of(call)).debugger
    return Removal(file, arguments.line, await debugger.remove_breakpoint(file, arguments.line))
