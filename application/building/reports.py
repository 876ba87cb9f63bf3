"""A build as a client sees it: small enough to read, with the way to the rest."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum, auto
from pathlib import PurePath

from attrs import evolve, frozen

from application.building.places import readable_texts
from application.building.records import Build
from application.building.withholding import withheld_note
from application.calls.call import Call
from application.editing.reading import doubt_warning
from application.fitting import fitting, size_of
from domain.builds.diagnostics import Diagnostic, Severity, clipped, count
from domain.builds.output import ending
from domain.text.kinds import FileKind
from domain.text.line_ends import lines

PAGE = 20
RESULT_BYTES = 7000
"""Leaves room for what a job, a group or a test run adds, within 8 KB."""
_LONGEST_MESSAGE, _LONGEST_SOURCE_LINE, _OUTPUT_END = 500, 200, 800
_LISTED_FILES = 20


class Mode(StrEnum):
    MAKE = auto()
    BUILD = auto()

    @classmethod
    def of(cls, full: bool) -> "Mode":
        return cls.BUILD if full else cls.MAKE


@frozen
class DiagnosticRow:
    severity: Severity
    code: str | None
    file: str | None
    line: int | None
    column: int | None
    message: str
    source_line: str | None


@frozen(kw_only=True)
class BuildReport:
    project: PurePath
    mode: Mode
    succeeded: bool
    compiler: str
    configuration: str | None
    platform: str | None
    target: PurePath | None
    exit_code: int | None
    timed_out: bool
    duration_ms: int
    saved_files: list[PurePath]
    error_count: int
    warning_count: int
    hint_count: int
    diagnostics: list[DiagnosticRow]
    truncated: bool
    next_offset: int | None
    withheld_variables: tuple[str, ...]
    message: str | None
    output: str | None
    """The end of what the compiler printed, if it failed and no error names a file."""


async def first_report(call: Call, build: Build) -> BuildReport:
    """For the call that built. After a success, others' warnings and hints are only counted."""
    own = len(build.outcome.diagnostics) - build.foreign_count
    return await report(call, build, limit=min(own, PAGE) if build.outcome.succeeded else PAGE)


async def report(
    call: Call, build: Build, offset: int = 0, limit: int = PAGE, severity: Severity | None = None
) -> BuildReport:
    outcome = build.outcome
    listed = [one for one in outcome.diagnostics if severity in (None, one.severity)]
    errors, warnings, hints = (count(outcome.diagnostics, kind) for kind in Severity)
    notes = list(outcome.notes)
    error_files = [PurePath(error.file) for error in outcome.diagnostics[:errors] if error.file]
    is_in_source = any(FileKind.of(file).is_source for file in error_files)
    # An error in a source is not for want of a variable; that of a build event may be.
    if not (outcome.succeeded or is_in_source) and (withheld := withheld_note(build.withheld_variables)):
        notes.append(withheld)
    if (unlisted := len(build.saved_files) - _LISTED_FILES) > 0:
        notes.append(f"{unlisted} more files were saved; edit_history lists them.")
    bare = BuildReport(
        project=build.project,
        mode=Mode.of(build.full),
        succeeded=outcome.succeeded,
        compiler=build.compiler,
        configuration=build.configuration,
        platform=build.platform,
        target=build.target,
        exit_code=outcome.exit_code,
        timed_out=outcome.timed_out,
        duration_ms=build.duration_ms,
        saved_files=list(build.saved_files[:_LISTED_FILES]),
        error_count=errors,
        warning_count=warnings,
        hint_count=hints,
        diagnostics=[],
        truncated=False,
        next_offset=None,
        withheld_variables=build.withheld_variables,
        message=" ".join(notes) or None,
        output=None if outcome.succeeded or error_files else ending(outcome.log.strip(), _OUTPUT_END),
    )
    room = RESULT_BYTES * max(limit, PAGE) // PAGE - size_of(bare)
    rows = fitting(await rows_of(call, listed[offset : offset + limit]), room)
    end = offset + len(rows)
    if doubt := await doubt_about(call, rows):
        notes.append(doubt)
        bare = evolve(bare, message=" ".join(notes))
    if end >= len(listed):
        return evolve(bare, diagnostics=rows)
    foreign = min(build.foreign_count, len(listed) - end) if severity is None else 0
    whose = f", of which {foreign} are about sources outside the project" if foreign else ""
    notes.append(f"build_diagnostics with offset {end} gives the other {len(listed) - end}{whose}.")
    return evolve(bare, diagnostics=rows, truncated=True, next_offset=end, message=" ".join(notes))


async def doubt_about(call: Call, rows: Iterable[DiagnosticRow]) -> str | None:
    """Warns if a row's source line comes from a file whose code page is in doubt."""
    shown = [PurePath(row.file) for row in rows if row.file and row.source_line is not None]
    return await asyncio.to_thread(doubt_warning, await call.scope(), shown)


async def rows_of(call: Call, diagnostics: Sequence[Diagnostic]) -> list[DiagnosticRow]:
    texts = await readable_texts(call, (PurePath(one.file) for one in diagnostics if one.file and one.line))
    return await asyncio.to_thread(_rows, diagnostics, texts)


def _rows(diagnostics: Iterable[Diagnostic], texts: Mapping[PurePath, str]) -> list[DiagnosticRow]:
    sources = {str(file): lines(text) for file, text in texts.items()}

    def source_line(one: Diagnostic) -> str | None:
        source = sources.get(one.file or "", ())
        if one.line is None or not 0 < one.line <= len(source):
            return None
        return clipped(source[one.line - 1].rstrip(), _LONGEST_SOURCE_LINE)

    return [
        DiagnosticRow(
            d.severity, d.code, d.file, d.line, d.column, clipped(d.message, _LONGEST_MESSAGE), source_line(d)
        )
        for d in diagnostics
    ]
