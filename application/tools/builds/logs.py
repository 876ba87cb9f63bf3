"""The IDE's build and event logs; without an IDE, what the last compiler printed."""

import asyncio
from enum import StrEnum, auto

from attrs import frozen

from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.ports.builder import IdeLog
from application.ports.ide import Backend, Capability
from domain.permissions.levels import Group, Need
from domain.text.positions import utf16_length, utf16_prefix


class LogSource(StrEnum):
    BUILD = auto()
    EVENTS = auto()


@frozen
class LogArguments:
    source: LogSource = argument("The compiler's lines, or the debugger's event log.", LogSource.BUILD)
    last_count: int = argument("How many of the newest lines.", 50, minimum=1, maximum=1000)
    index: int | None = argument("Just this line, counted from 0.", None, minimum=0)
    maximum_characters: int = argument("For all lines together.", 20_000, minimum=1, maximum=200_000)


@frozen
class LogLine:
    index: int
    text: str
    text_length: int
    text_truncated: bool


@frozen(kw_only=True)
class LogPage:
    source: LogSource
    backend: Backend
    available: bool
    success: bool
    messages: list[LogLine]
    total_count: int | None
    returned_count: int
    truncated: bool
    text_truncated: bool
    timed_out: bool = False
    order: str = "chronological"
    index_base: int = 0
    last_count: int
    requested_index: int | None
    maximum_characters: int
    message: str | None


async def _read(call: Call, arguments: LogArguments) -> list[Need]:
    scope = await call.scope()
    if scope.ide:
        scope.ide_for(Capability.BUILD)
        return [Need(Group.PROJECT_READ)]
    build = call.services.workshop.builds.last_in(scope.workspace)
    return [Need(Group.PROJECT_READ), *([Need(Group.PROJECT_READ, build.project)] if build else [])]


@tool(Area.BUILD, Effect.READS, _read)
async def ide_logs_read(call: Call, arguments: LogArguments) -> LogPage:
    """Reads the newest lines of the IDE's build log or debugger event log, oldest first.

    Without an IDE, the build log is what the last build printed. build_diagnostics has the same, parsed.
    """
    log = await _log(call, arguments.source)
    total, wanted, message = log.skipped + len(log.lines), arguments.index, log.message
    chosen = range(max(log.skipped, total - arguments.last_count), total)
    if wanted is not None:
        chosen = range(max(wanted, log.skipped), min(wanted + 1, total))
        if log.available and not chosen:
            message = f"There is no line {wanted}. The log has {len(log.lines)}, from index {log.skipped} on."
    rows = _newest(log, chosen, arguments.maximum_characters)
    return LogPage(
        source=arguments.source,
        backend=(await call.scope()).backend,
        available=log.available,
        success=log.available and (wanted is None or bool(rows)),
        messages=rows,
        total_count=total if log.available else None,
        returned_count=len(rows),
        truncated=wanted is None and len(rows) < total,
        text_truncated=any(row.text_truncated for row in rows),
        last_count=arguments.last_count,
        requested_index=wanted,
        maximum_characters=arguments.maximum_characters,
        message=message,
    )


async def _log(call: Call, source: LogSource) -> IdeLog:
    scope = await call.scope()
    if scope.ide:
        return await scope.ide_for(Capability.BUILD).log(source.value)
    if source is LogSource.EVENTS:
        return IdeLog(message="Only an IDE has an event log. project_output has what a program printed.")
    build = call.services.workshop.builds.last([need.project for need in call.granted if need.project])
    if build is None:
        return IdeLog(message="Nothing was built in this workspace yet.")
    return IdeLog(True, tuple(await asyncio.to_thread(build.outcome.log.splitlines)))


def _newest(log: IdeLog, chosen: range, room: int) -> list[LogLine]:
    """The room goes to the newest lines, where the error is."""
    rows = []
    for index in reversed(chosen):
        if room <= 0:
            break
        text = log.lines[index - log.skipped]
        rows.append(LogLine(index, utf16_prefix(text, room), utf16_length(text), utf16_length(text) > room))
        room -= rows[-1].text_length
    return rows[::-1]
