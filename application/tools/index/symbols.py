"""Asking an index. Each answer says which files have changed since they were indexed."""

import asyncio
from collections.abc import Callable
from typing import Any, Literal

from attrs import evolve, field, frozen

from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.indexing.changes import changes, unreadable
from application.indexing.doubts import doubts_in
from application.indexing.inventory import Buffers, buffers_for
from application.indexing.targets import Target
from application.ports.client import Json
from application.ports.index import Search, Table
from application.tools.arguments import warning
from application.tools.index.arguments import ScopeArguments, chosen, reading
from application.tools.index.reports import IndexRow, index_row
from application.workspace.scope import Scope
from domain.errors import Code, DaiError
from domain.index.naming import IndexScope
from domain.index.states import Freshness, IndexState

_LISTED_CHANGES = 50
_NOTES = {
    Freshness.STALE: "Sources have changed since they were indexed: read changed_files, or call project_index_build.",
    Freshness.UNKNOWN: "Not every source could be compared with the index in time. Read a file before you rely on it.",
}
_NOT_INDEXED = (
    "An index holds only what units declare in their interface; not search paths, links, "
    "or Build and Work folders. source_search finds the rest."
)
_MORE_ROWS = "More rows follow: raise maximum_rows, or page with LIMIT and OFFSET."


@frozen
class SearchArguments(ScopeArguments):
    query: str = argument("Part of a name or signature.", min_length=1, max_length=512)
    visibility: Literal["all", "public", "published", "protected", "private"] = argument("Of members.", "all")
    maximum_results: int = argument("", 100, minimum=1, maximum=1000)
    offset: int = argument("", 0, minimum=0, maximum=10**9)


@frozen
class QueryArguments(ScopeArguments):
    sql: str = argument("One SELECT or WITH statement of SQLite.", min_length=1, max_length=65_536)
    parameters: dict[str, Any] | None = argument("A string, number, boolean or null for each :name.", None)
    maximum_rows: int = argument("At most this many rows.", 100, minimum=1, maximum=1000)

    def __attrs_post_init__(self) -> None:
        for name, value in (self.parameters or {}).items():
            if isinstance(value, list | dict):
                raise DaiError(Code.INVALID_ARGUMENT, f"The parameter {name[:60]!r} must be a single value.")


@frozen(kw_only=True)
class _Answer:
    status: str
    scope: IndexScope
    columns: list[str] = field(factory=list)
    count: int = 0
    truncated: bool = False
    index: IndexRow | None = None
    freshness: Freshness = Freshness.UNKNOWN
    changed_files: list[str] = field(factory=list)
    changed_file_count: int = 0
    next_action: Json | None = None
    warning: str | None = None


@frozen(kw_only=True)
class Matches(_Answer):
    matches: list[Json]
    next_offset: int | None


@frozen(kw_only=True)
class Rows(_Answer):
    rows: list[Json]


@tool(Area.INDEX, Effect.READS, reading, core=True)
async def symbols_search(call: Call, arguments: SearchArguments) -> Matches:
    """Finds declarations and members in the index, exact names first."""
    if "\0" in arguments.query:
        raise DaiError(Code.INVALID_ARGUMENT, "query must not hold a NUL character.")
    everything = ("private", "protected", "public", "published")
    visibilities = everything if arguments.visibility == "all" else (arguments.visibility,)

    def ask(target: Target, hidden: set[str]) -> Table:
        with call.services.indexes.store.reading(target.database) as index:
            return index.search(
                Search(arguments.query, visibilities, arguments.offset, arguments.maximum_results, hidden)
            )

    rows, rest = await _asked(call, arguments, ask, arguments.query)
    if rest["status"] == "ok" and not rows and not arguments.offset:
        rest["warning"] = warning(rest["warning"], _NOT_INDEXED)
    return Matches(**rest, matches=rows, next_offset=arguments.offset + len(rows) if rest.get("truncated") else None)


@tool(Area.INDEX, Effect.READS, reading)
async def symbols_query(call: Call, arguments: QueryArguments) -> Rows:
    """Runs read-only SQL on an index, for at most 2 s. Tables: files(file_key, path, sha256, source_kind, indexed_at);
    symbols(id, file_key, name, qualified_name, kind, signature, start_line, end_line, ancestor, members_private,
    members_protected, members_public, members_published, inactive); members(symbol_id, position, name, kind,
    visibility, signature, start_line, end_line, inactive); index_errors(path, error); metadata(key, value).
    inactive marks what a conditional leaves out. Page with LIMIT and OFFSET."""

    def ask(target: Target, hidden: set[str]) -> Table:
        if hidden:
            raise DaiError(
                Code.INDEX_OUTDATED,
                "The index holds files that this call may not read. Call project_index_build, or use symbols_search.",
            )
        store = call.services.indexes.store
        return store.query(target.database, arguments.sql, arguments.parameters or {}, arguments.maximum_rows)

    rows, rest = await _asked(call, arguments, ask, f"{arguments.sql}{arguments.parameters}")
    if rest.get("truncated"):
        rest["warning"] = warning(_MORE_ROWS, rest["warning"])
    return Rows(**rest, rows=rows)


async def _asked(
    call: Call, arguments: ScopeArguments, ask: Callable[[Target, set[str]], Table], question: str
) -> tuple[list[Json], dict[str, Any]]:
    """Returns the rows, and the fields of `_Answer`. `question` is the text that the caller looks for."""
    indexes, scope, target = call.services.indexes, await call.scope(), await chosen(call, arguments)
    standing = await asyncio.to_thread(indexes.standing, target)
    row, build = index_row(indexes, target, standing), _building(target)
    if standing.state is IndexState.MISSING or (standing.state is IndexState.BUILDING and not standing.metadata):
        note = warning("There is no index yet.", row.warning, "source_search needs none.")
        return [], {"status": "index_missing", "scope": target.scope, "next_action": build, "warning": note}
    if standing.fault:
        raise standing.fault
    if standing.state is IndexState.OUTDATED:
        raise DaiError(Code.INDEX_OUTDATED, row.warning or "")
    readable, buffers = await call.readable(), await buffers_for(call.services.editors, scope, target)

    def answer() -> tuple[list[Json], dict[str, Any]]:
        with indexes.store.reading(target.database) as index:
            paths = index.paths()
        hidden = unreadable(scope, readable, paths)
        # With no lock held: a build that waited for it would keep out the query's process, which this waits for.
        table = ask(target, hidden)
        quoted = {path for one in table.rows if isinstance(path := one.get("file"), str)} & {*paths}
        with indexes.store.reading(target.database) as index:
            freshness, changed = changes(index, scope, target, buffers, hidden, quoted - hidden)
        visible = [path for path in paths if path not in hidden]
        return table.rows, {
            "status": "ok",
            "scope": target.scope,
            "columns": table.columns,
            "count": len(table.rows),
            "truncated": table.truncated,
            "index": evolve(row, freshness=freshness),
            "freshness": freshness,
            "changed_files": changed[:_LISTED_CHANGES],
            "changed_file_count": len(changed),
            "next_action": build if changed else None,
            "warning": warning(
                _doubts(scope, buffers, table.rows, visible, question, target.scope),
                row.warning,
                _NOTES.get(freshness),
                f"{len(hidden)} indexed files are left out, as this call may not read them." if hidden else None,
                scope.blind_spot,
            ),
        }

    async with indexes.reading_slots:
        return await asyncio.to_thread(answer)


def _doubts(
    scope: Scope, buffers: Buffers, rows: list[Json], indexed: list[str], question: str, of: IndexScope
) -> str | None:
    """Returns the warning about code pages. Blocks.

    It asks about the files that the rows name. Any file counts if non-ASCII text is looked for, or is in a row that
    names none. So it does if the user's own code gave no row: a misread comment can swallow a declaration.
    """
    known = set(indexed)
    shown: dict[str, None] = {}
    may_be_any = not question.isascii() or not (rows or of.is_shared)
    for row in rows:
        texts = [cell for cell in row.values() if isinstance(cell, str)]
        files = known.intersection(texts)
        shown |= dict.fromkeys(files)
        may_be_any = may_be_any or not (files or "".join(texts).isascii())
    return doubts_in(scope, buffers, shown, indexed if may_be_any else ())


def _building(target: Target) -> Json:
    return {"tool": "project_index_build", "arguments": {"scope": target.scope.value}}
