"""A source's errors without a build: those that the IDE shows, else those that DAI's parser finds."""

from pathlib import PurePath

from attrs import frozen

from application.calls import needs
from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.navigation import caveats
from application.navigation import insight as own_insight
from application.navigation.reading import Reading, reading, require_source
from application.ports.ide import Capability
from application.ports.insight import (
    Diagnostic,
    Diagnostics,
)
from application.tools.arguments import FileArguments, warning
from domain.pascal.parsing.cursor import MAXIMUM_PROBLEMS
from domain.text.kinds import FileKind
from domain.wording import some_names

_SEVERITIES = {1: "error", 2: "warning", 3: "hint"}


@frozen
class Place:
    line: int | None
    character: int | None


@frozen
class DiagnosticRow:
    severity: str | None
    severity_code: int
    message: str
    start: Place
    end: Place


@frozen(kw_only=True)
class DiagnosticsResult:
    file: PurePath
    file_loaded_in_ide: bool
    provider_available: bool
    source: str = "ide"
    diagnostics_api: str | None
    diagnostics_freshness: str
    message: str
    count: int
    diagnostics: list[DiagnosticRow]
    warning: str | None = None


@tool(Area.INSIGHT, Effect.READS, needs.read_file, core=True)
async def file_diagnostics(call: Call, arguments: FileArguments) -> DiagnosticsResult:
    """Lists a source's syntax errors; for a file open in Delphi, what the IDE shows, which may lag."""
    scope = await call.scope()
    path, found = await scope.path(arguments.file), Diagnostics()
    if scope.offers(Capability.DIAGNOSTICS):
        found = await scope.ide_for(Capability.DIAGNOSTICS).diagnostics(path)
    if not found.available:
        return await _syntax_errors(call, path, found.loaded or bool(scope.ide and path in scope.loaded))
    return DiagnosticsResult(
        file=path,
        file_loaded_in_ide=found.loaded,
        provider_available=True,
        diagnostics_api=found.api,
        diagnostics_freshness="unknown",
        message="The IDE does not say which text these are for, so an empty list proves nothing.",
        count=len(found.diagnostics),
        diagnostics=[_row(diagnostic) for diagnostic in found.diagnostics],
    )


async def _syntax_errors(call: Call, path: PurePath, is_loaded: bool) -> DiagnosticsResult:
    require_source(path)

    def work(code: Reading) -> tuple[list[Diagnostic], list[str], str | None]:
        errors, missing = own_insight.syntax_errors(code, path)
        return errors, missing, _caveats(code, path)

    errors, missing, caveat = await reading(call, work)
    lacking = f" Includes that were not found may make these wrong: {some_names(missing, 10)}." if missing else ""
    return DiagnosticsResult(
        file=path,
        file_loaded_in_ide=is_loaded,
        provider_available=True,
        source="parser",
        diagnostics_api="syntax",
        diagnostics_freshness="current",
        message=f"Syntax only; project_compile finds the rest.{lacking}",
        count=len(errors),
        diagnostics=[_row(error) for error in errors],
        warning=caveat,
    )


def _caveats(code: Reading, path: PurePath) -> str | None:
    codebase = code.codebase
    is_pascal = FileKind.of(path).is_pascal
    is_cut = is_pascal and len(code.unit(path).problems) >= MAXIMUM_PROBLEMS
    return warning(
        caveats.of_code_pages(codebase, [path, *codebase.broken_files]),
        f"Only the first {MAXIMUM_PROBLEMS} errors are listed. Mend them and ask again." if is_cut else None,
        caveats.of_no_break_spaces(code.unit(path).expansion.file.text) if is_pascal else None,
        codebase.omissions.of_unread(codebase.scope),
        codebase.scope.blind_spot,
    )


def _row(found: Diagnostic) -> DiagnosticRow:
    start = Place(found.line, found.column and found.column - 1)
    end = Place(found.end_line, found.end_column and found.end_column - 1)
    return DiagnosticRow(_SEVERITIES.get(found.severity), found.severity, found.message, start, end)
