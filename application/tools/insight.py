"""Asking the IDE's Code Insight, or DAI's own parser where there is none."""

import asyncio
from collections.abc import Awaitable
from pathlib import PurePath

from attrs import evolve, frozen

from application.calls import needs
from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.navigation import insight as own_insight
from application.navigation.reading import Reading, reading, require_source
from application.ports.client import Json
from application.ports.ide import Capability
from application.ports.insight import (
    Finding,
    InsightProvider,
    InsightStatus,
)
from application.tools.arguments import FileArguments, warning
from domain.text.kinds import FileKind
from domain.text.positions import Position

_LARGEST = 2**31 - 2


@frozen
class InsightStatusArguments:
    file: str | None = argument("Also say which providers handle this file.", None)


@frozen(kw_only=True)
class InsightStatusResult:
    file: PurePath | None
    available: bool
    transport: str | None
    raw_lsp_connection: bool = False
    current_provider_id: str | None
    manager_count: int
    managers: tuple[InsightProvider, ...]


@tool(Area.INSIGHT, Effect.READS, needs.overview, quiet=True)
async def code_insight_status(call: Call, arguments: InsightStatusArguments) -> InsightStatusResult:
    """Lists the Code Insight providers, whether they are ready, and what they can do."""
    scope = await call.scope()
    path = await scope.path(arguments.file) if arguments.file else None
    if path:
        scope.boundary.need_to_read(path)
    served = scope.offers(Capability.INSIGHT_STATUS)
    own = evolve(own_insight.PROVIDER, handles_file=FileKind.of(path).is_source if path else None)
    status = InsightStatus(own.id, (own,))
    if served:
        status = await scope.ide_for(Capability.INSIGHT_STATUS).insight_status(path)
    return InsightStatusResult(
        file=path,
        available=bool(status.managers),
        transport="ide" if served else "built_in",
        current_provider_id=status.current_provider_id,
        manager_count=len(status.managers),
        managers=status.managers,
    )


@frozen
class QueryArguments(FileArguments):
    line: int = argument("From 1.", minimum=1, maximum=_LARGEST)
    timeout_ms: int = argument("How long to wait for the IDE.", 10_000, minimum=100, maximum=60_000)


@frozen(kw_only=True)
class QueryResult:
    file: PurePath
    success: bool
    found: bool
    timed_out: bool
    message: str | None
    provider_name: str | None
    provider_id: str | None
    request_id: str | None = None
    input_line: int
    warning: str | None


@frozen
class DefinitionArguments(QueryArguments):
    character: int = argument("From 0; a tab counts as one.", minimum=0, maximum=_LARGEST)


@frozen(kw_only=True)
class DefinitionResult(QueryResult):
    input_character: int
    definition_file: PurePath | None
    definition_line: int | None
    definition_character: int | None


@tool(Area.INSIGHT, Effect.READS, needs.read_file, core=True)
async def code_definition(call: Call, arguments: DefinitionArguments) -> DefinitionResult:
    """Finds where the symbol at a position is declared."""
    scope = await call.scope()
    path, position = await scope.path(arguments.file), Position(arguments.line, arguments.character + 1)
    caveats = None
    if scope.offers(Capability.DEFINITION):
        finding, timed_out = await _in_time(scope.ide_for(Capability.DEFINITION).definition(path, position), arguments)
    else:
        finding, caveats = await _own_finding(call, path, position, goes_up=True)
        timed_out = False
    return DefinitionResult(
        **_outcome(path, arguments, finding, timed_out, caveats),
        input_character=arguments.character,
        definition_file=finding.file,
        definition_line=finding.line,
        definition_character=finding.column and finding.column - 1,
    )


@frozen
class HoverArguments(QueryArguments):
    column: int = argument("From 1; a tab counts as one.", minimum=1, maximum=_LARGEST)


@frozen(kw_only=True)
class HoverResult(QueryResult):
    input_column: int
    content: str | None
    content_kind: str = "help_insight"
    may_contain_html: bool = True
    requires_open_editor: bool = True


@tool(Area.INSIGHT, Effect.READS, needs.read_file)
async def code_hover(call: Call, arguments: HoverArguments) -> HoverResult:
    """Gives the declaration of the symbol at a position, as a tooltip. In Delphi the file must be open."""
    scope = await call.scope()
    path, position = await scope.path(arguments.file), Position(arguments.line, arguments.column)
    if not scope.offers(Capability.HOVER):
        own, caveats = await _own_finding(call, path, position)
        return HoverResult(
            **_outcome(path, arguments, evolve(own, found=own.content is not None), False, caveats),
            input_column=arguments.column,
            content=own.content,
            content_kind="declaration",
            may_contain_html=False,
            requires_open_editor=False,
        )
    finding, timed_out = await _in_time(scope.ide_for(Capability.HOVER).hover(path, position), arguments)
    if (finding.content or "").strip() == "HTML":
        finding = evolve(finding, found=False, content=None, message="The IDE gave only a marker, and no text.")
    return HoverResult(
        **_outcome(path, arguments, finding, timed_out), input_column=arguments.column, content=finding.content
    )


async def _own_finding(
    call: Call, path: PurePath, position: Position, goes_up: bool = False
) -> tuple[Finding, str | None]:
    """Returns the parser's answer, and the warning that goes with it."""
    require_source(path)

    def work(code: Reading) -> tuple[Finding, str | None]:
        finding = own_insight.finding(code, path, position.line, position.column - 1, goes_up)
        caveats = code.caveats_of(path, finding.file or path)
        return finding, warning(caveats, code.codebase.scope.blind_spot)

    return await reading(call, work)


async def _in_time(query: Awaitable[Finding], arguments: QueryArguments) -> tuple[Finding, bool]:
    try:
        return await asyncio.wait_for(query, arguments.timeout_ms / 1000), False
    except TimeoutError:
        return Finding(message="Code Insight did not answer in time; it may still be reading the project."), True


def _outcome(
    path: PurePath, arguments: QueryArguments, finding: Finding, timed_out: bool, caveats: str | None = None
) -> Json:
    return {
        "file": path,
        "success": finding.found,
        "found": finding.found,
        "timed_out": timed_out,
        "message": finding.message,
        "provider_name": finding.provider_name,
        "provider_id": finding.provider_id,
        "input_line": arguments.line,
        "warning": caveats,
    }
