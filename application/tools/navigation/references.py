"""Where a symbol is used."""

from collections.abc import Sequence
from itertools import chain
from pathlib import PurePath

from attrs import frozen

from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.navigation import caveats
from application.navigation.naming import parts_of, references_by_name
from application.navigation.reading import Reading, reading, require_source
from application.tools.arguments import OFFSET, warning
from application.workspace.scope import Scope
from domain.errors import Code, DaiError
from domain.navigation.references import Certainty, Hit, References, Role, references
from domain.pascal.wording import kind_name, local_name
from domain.permissions.levels import Need

_EXCERPT = 160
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
        return references(code.symbol(path, self.line, self.character), code.codebase, code.resolver)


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
    scope = await call.scope()
    path, end = await arguments.path(scope), arguments.offset + arguments.maximum_results

    def work(code: Reading) -> ReferenceList:
        found = arguments.references(code, path)
        target = found.family.target
        return ReferenceList(
            symbol=local_name(code.unit_of(target), target),
            kind=kind_name(target),
            references=[HitRow.of(hit) for hit in found.hits[arguments.offset : end]],
            count=len(found.hits),
            possible_count=sum(hit.doubt is not None for hit in found.hits),
            truncated=len(found.hits) > end,
            next_offset=end if len(found.hits) > end else None,
            warning=warning(gaps(code, found, found.hits[arguments.offset : end]), scope.blind_spot),
        )

    return await reading(call, work)


def gaps(code: Reading, found: References, shown: Sequence[Hit] | None = None) -> str | None:
    """Says what could not be looked at, or may be garbled. `shown` are the hits that the result has, else all."""
    codebase = code.codebase
    quoted = (hit.place.file.path for hit in (found.hits if shown is None else shown))
    broken = (unit.expansion.file.path for unit in found.units if unit.problems)
    is_library = codebase.scope.boundary.is_reference(code.unit_of(found.family.target).expansion.file.path)
    return warning(
        caveats.of_code_pages(codebase, chain(quoted, broken)),
        caveats.of_reach(codebase),
        caveats.of_syntax(codebase, found.units),
        _ONLY_OWN if is_library else None,
    )
