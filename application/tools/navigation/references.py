"""Where a symbol is used."""

from collections.abc import Sequence
from itertools import chain
from pathlib import PurePath

from attrs import frozen

from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.calls.reach import cover_repository
from application.navigation import caveats, coverage, other_names
from application.navigation.everywhere import references_of
from application.navigation.naming import is_declared, parts_of, references_by_name
from application.navigation.other_names import Found, UnitName
from application.navigation.reading import Reading, reading, require_source
from application.tools.arguments import OFFSET, warning
from application.workspace.scope import Scope
from domain.errors import Code, DaiError
from domain.navigation.references import Certainty, Hit, References, Role
from domain.occurrences.sourceless import Sourceless
from domain.pascal.syntax import Declaration
from domain.pascal.wording import kind_name, local_name
from domain.permissions.levels import Need
from domain.wording import some_names

_EXCERPT = 160
_NO_SOURCE = "No source in reach declares it. These are the places where its name means nothing of the workspace."
_ONLY_OWN = 'Uses elsewhere in the reference roots are not listed; source_search with scope: "references" finds them.'


@frozen
class TargetArguments:
    name: str | None = argument("Such as TInvoice.Total, in place of a position.", None, min_length=1, max_length=512)
    file: str | None = argument("", None, min_length=1)
    line: int | None = argument("From 1.", None, minimum=1)
    character: int | None = argument("From 0.", None, minimum=0)

    def __attrs_post_init__(self) -> None:
        if self.name is None:
            if lacking := [key for key in ("file", "line", "character") if getattr(self, key) is None]:
                raise DaiError(
                    Code.INVALID_ARGUMENT, f"Pass name, or file, line and character. Missing: {', '.join(lacking)}."
                )
        elif self.line is not None or self.character is not None:
            raise DaiError(Code.INVALID_ARGUMENT, "Pass either name, or line and character. file may go with name.")
        else:
            parts_of(self.name)

    async def path(self, scope: Scope) -> PurePath | None:
        return await scope.path(self.file) if self.file else None

    def references(self, code: Reading, path: PurePath | None) -> References:
        """Blocks."""
        if self.name:
            return references_by_name(code, path, self.name)
        assert path and self.line and self.character is not None
        return references_of(code, code.symbol(path, self.line, self.character))


@frozen
class ReferenceArguments(TargetArguments):
    maximum_results: int = argument("", 200, minimum=1, maximum=2000)
    offset: int = argument(OFFSET, 0, minimum=0)


@frozen
class HitRow:
    file: PurePath
    line: int
    character: int
    certainty: Certainty
    role: Role
    text: str
    inactive: bool
    reason: str | None

    @classmethod
    def of(cls, hit: Hit) -> "HitRow":
        file, line, character = hit.place.file, hit.place.line, hit.place.character
        start = max(0, character - _EXCERPT // 2)
        text = file.line_text(line)[start : start + _EXCERPT].strip()
        return cls(file.path, line, character, hit.certainty, hit.role, text, hit.inactive, hit.doubt)


@frozen(kw_only=True)
class ReferenceList:
    symbol: str
    kind: str
    references: list[HitRow]
    count: int
    possible_count: int
    truncated: bool
    next_offset: int | None
    warning: str | None


def read_all_projects(scope: Scope) -> list[Need]:
    return [need for project in scope.workspace.projects for need in scope.boundary.needs_to_read_all(project)]


async def read_everywhere(call: Call, arguments: TargetArguments) -> list[Need]:
    scope, own = await call.scope(), []
    if path := await arguments.path(scope):
        own.append(scope.boundary.need_to_read(path))
        require_source(path, forms=arguments.name is None)
    return [*own, *read_all_projects(scope)]


@tool(Area.INSIGHT, Effect.READS, read_everywhere, core=True)
async def code_references(call: Call, arguments: ReferenceArguments) -> ReferenceList:
    """Lists every use of a symbol in code and forms, by Pascal's scope rules."""
    await cover_repository(call)
    scope = await call.scope()
    path, end = await arguments.path(scope), arguments.offset + arguments.maximum_results

    def listed(symbol: str, kind: str, hits: Sequence[Hit], caveat: str | None) -> ReferenceList:
        return ReferenceList(
            symbol=symbol,
            kind=kind,
            references=[HitRow.of(hit) for hit in hits[arguments.offset : end]],
            count=len(hits),
            possible_count=sum(hit.doubt is not None for hit in hits),
            truncated=len(hits) > end,
            next_offset=end if len(hits) > end else None,
            warning=warning(caveat, scope.blind_spot),
        )

    def work(code: Reading) -> ReferenceList:
        other = _undeclared(code, path, arguments)
        if isinstance(other, UnitName | Sourceless):
            is_unit = isinstance(other, UnitName)
            uses = (
                other_names.of_unit(code, other)
                if isinstance(other, UnitName)
                else other_names.of_sourceless(code, other)
            )
            if uses.hits:
                caveat = warning(
                    None if is_unit else _NO_SOURCE, _unread(code, uses, uses.hits[arguments.offset : end])
                )
                return listed(_spelling(uses.hits), "unit" if is_unit else "undeclared", uses.hits, caveat)
        found = references_of(code, other) if isinstance(other, Declaration) else arguments.references(code, path)
        target = found.family.target
        caveat = gaps(code, found, found.hits[arguments.offset : end])
        return listed(local_name(code.unit_of(target), target), kind_name(target), found.hits, caveat)

    return await reading(call, work)


def _undeclared(
    code: Reading, path: PurePath | None, arguments: TargetArguments
) -> UnitName | Sourceless | Declaration | None:
    """Returns what the arguments mean, if that is no symbol of the workspace."""
    if arguments.name is None:
        assert path and arguments.line and arguments.character is not None
        return other_names.at_place(code, path, arguments.line, arguments.character)
    if is_declared(code, path, arguments.name):
        return None
    return other_names.by_name(code, path, parts_of(arguments.name))


def _spelling(hits: Sequence[Hit]) -> str:
    hit = next((hit for hit in hits if hit.role is Role.DECLARATION), hits[0])
    return hit.place.file.text[hit.place.offset : hit.place.offset + hit.length]


def gaps(code: Reading, found: References, shown: Sequence[Hit] | None = None) -> str | None:
    """Says what could not be looked at, or may be garbled. `shown` are the hits that the result has, else all."""
    codebase = code.codebase
    is_library = codebase.sources.files.is_library(code.unit_of(found.family.target).expansion.file.path)
    broken = [codebase.short_name(project.file) for project in coverage.broken_users(code, found)]
    return warning(
        _unread(code, Found(list(found.hits), list(found.units)), found.hits if shown is None else shown),
        f"These projects may use it, but cannot be read: {some_names(broken)}; see project_context."
        if broken
        else None,
        _ONLY_OWN if is_library else None,
    )


def _unread(code: Reading, found: Found, shown: Sequence[Hit]) -> str | None:
    codebase = code.codebase
    quoted = (hit.place.file.path for hit in shown)
    broken = (unit.expansion.file.path for unit in found.units if unit.problems)
    files = {hit.place.file.path for hit in found.hits}
    with_hits = (unit for unit in found.units if any(file.path in files for file in unit.expansion.files))
    projects = [codebase.short_name(project.file) for project in coverage.unread_projects(code)]
    return warning(
        caveats.of_code_pages(codebase, chain(quoted, broken)),
        caveats.of_reach(codebase),
        f"Projects that were not read, as that takes project_read: {some_names(projects)}." if projects else None,
        caveats.of_syntax(codebase, found.units),
        caveats.of_programs(codebase, (unit.expansion.file.path for unit in with_hits)),
    )
