"""A call's way to the code: the codebase, a resolver on it, and the symbol at a place."""

import asyncio
import threading
from collections.abc import Callable
from pathlib import PurePath
from typing import TypeVar

from application.calls.call import Call
from application.navigation import caveats
from application.navigation.codebase import View, WorkspaceCodebase
from application.navigation.files import SOURCE_PATTERNS, SourceFiles
from application.navigation.programs import Programs
from application.navigation.sources import Sources
from application.search.files import Candidates
from application.search.texts import Texts
from application.tools.arguments import warning
from domain.errors import Code, DaiError
from domain.navigation import locating
from domain.navigation.locating import Spot
from domain.navigation.resolver import Resolver
from domain.pascal.source import Place
from domain.pascal.syntax import Declaration, Unit
from domain.permissions.levels import Need
from domain.search.patterns import NameFilter
from domain.text.kinds import FileKind

Outcome = TypeVar("Outcome")


class Reading:
    """Every method blocks."""

    def __init__(self, codebase: WorkspaceCodebase) -> None:
        self.codebase = codebase
        self.resolver = Resolver(codebase)

    def unit(self, path: PurePath) -> Unit:
        return self.resolver.admit(self.codebase.unit_around(path))

    def unit_of(self, declaration: Declaration) -> Unit:
        return self.resolver.unit_of(declaration.scope)

    def place_of(self, declaration: Declaration) -> Place | None:
        """None for what DAI knows of the run-time library without its source."""
        unit = self.unit_of(declaration)
        return None if unit is self.resolver.system else unit.place(declaration.position)

    def spot(self, path: PurePath, line: int, character: int) -> Spot | None:
        file = self.codebase.file(path)
        offset = file.offset(line, character)
        if offset is None:
            raise DaiError(Code.INVALID_ARGUMENT, f"line is {line}, but {path} has {len(file.line_starts) - 1} lines.")
        return self.spot_at(path, offset)

    def spot_at(self, path: PurePath, offset: int) -> Spot | None:
        if FileKind.of(path) is FileKind.FORM:
            return locating.in_form(self.codebase.form(path), offset, self.resolver)
        word = locating.word_at(self.codebase.file(path), offset)
        return locating.in_unit(self.unit(path), path, *word, self.resolver) if word else None

    def symbol(self, path: PurePath, line: int, character: int) -> Declaration:
        spot = self.spot(path, line, character)
        if found := spot.declaration(self.resolver) if spot else None:
            return found
        code = Code.UNSUPPORTED if spot and spot.unit_name else Code.NOT_FOUND
        raise caveats.added_to(DaiError(code, self.why_nothing(spot, path, line)), self.caveats_of(path))

    def caveats_of(self, path: PurePath, *also_shown: PurePath) -> str | None:
        """Says why an answer about a place in this file may be incomplete or garbled."""
        units = [] if FileKind.of(path) is FileKind.FORM else [self.unit(path)]
        return warning(
            caveats.of_code_pages(self.codebase, [path, *also_shown]),
            caveats.of_syntax(self.codebase, units),
            caveats.of_reach(self.codebase),
            caveats.of_programs(self.codebase, [unit.expansion.file.path for unit in units]),
        )

    def why_nothing(self, spot: Spot | None, path: PurePath, line: int) -> str:
        if spot is None:
            text = self.codebase.file(path).line_text(line)[:200]
            return f"No symbol is named at that place; `character` counts from 0. The line is: {text}"
        if spot.unit_name:
            return f"{spot.word} is part of a unit's name. code_references finds where a unit is used."
        return (
            f"No source in reach declares {spot.word}: it is the compiler's or a library's, or its type is not known."
        )


def require_source(path: PurePath, forms: bool = True) -> None:
    kind = FileKind.of(path)
    if not (kind.is_source if forms else kind.is_pascal):
        raise DaiError(Code.INVALID_ARGUMENT, f"{path.name} is no Pascal source{' or form' if forms else ''}.")


def _explained(work: Callable[[Reading], Outcome], code: Reading) -> Outcome:
    """Runs the work. A syntax error that stops it may come from a wrong code page, which its refusal then says."""
    try:
        return work(code)
    except DaiError as error:
        if error.code not in (Code.BROKEN_UNIT, Code.INVALID_FORM):
            raise
        raise caveats.added_to(error, caveats.of_code_pages(code.codebase, code.codebase.broken_files)) from None


async def reading(call: Call, work: Callable[[Reading], Outcome], also: Need | None = None) -> Outcome:
    """Runs `work` on a worker thread, on the current text of the files that this call may read.

    `also` is a permission that is yet to be asked for. Nothing that it opens may reach the caller.
    """
    scope, services, abandoned = await call.scope(), call.services, threading.Event()
    readable = await call.readable()
    candidates = Candidates(scope, readable | {also} if also else readable, NameFilter(SOURCE_PATTERNS, None, False))
    texts = await Texts.capture(services.editors, candidates, services.text_cache)
    files = SourceFiles(candidates, services.parsed.libraries, call.reach.whole_repository)
    sources = Sources(texts, files, services.parsed, abandoned)
    async with services.search_slots:
        try:
            codebase = WorkspaceCodebase(sources, Programs(sources), View())
            return await asyncio.to_thread(_explained, work, Reading(codebase))
        finally:
            abandoned.set()
