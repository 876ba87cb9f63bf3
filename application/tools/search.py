"""Searching the sources of projects and reference roots."""

import asyncio
import time
from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from pathlib import PurePath

from attrs import frozen

from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.search import advice
from application.search.files import Candidates
from application.search.omissions import Omissions
from application.search.planning import Place, Plan, SearchScope, plan, projects_in
from application.search.scan import Limit, Match, Scan, Stage
from application.search.texts import Texts
from application.tools.arguments import OFFSET, warning
from application.workspace.scope import Scope
from domain.errors import DaiError
from domain.permissions.levels import Group, Level, Need
from domain.permissions.withholding import Withheld
from domain.projects.model import Project
from domain.search.patterns import MAXIMUM_PATTERN_LENGTH, NameFilter, TextPattern

_PASCAL_PATTERNS = ("*.pas", "*.pp", "*.inc", "*.dpr", "*.dpk", "*.lpr")
_WHOLE_PATTERNS = (*_PASCAL_PATTERNS, "*.dfm", "*.fmx", "*.lfm", "*.sql")
_LISTED_ERRORS = 20
_LONGEST_MS = 30_000
_USUAL_LEARNING_SECONDS = 2.0
PLAIN_SECONDS = 3.0
"""The end of a given `timeout_ms`, in which a search no longer fills the cache."""


@frozen
class SearchArguments:
    query: str = argument("Literal text, or a regex.", min_length=1, max_length=MAXIMUM_PATTERN_LENGTH)
    use_regex: bool = argument("(?m) makes ^ and $ work per line.", False)
    interfaces_only: bool | None = argument("Default: only in reference roots.", None)
    case_sensitive: bool = argument("Also applies to filename_regex.", False)
    whole_word: bool = argument("Only between identifier boundaries.", False)
    scope: SearchScope | None = argument("all: the group, its search paths and the reference roots.", None)
    project: str | None = argument("Search this project instead of the active one or the group.", None)
    directory: str | None = argument("Only below this folder.", None)
    file_patterns: tuple[str, ...] = argument("Wildcards on the file name.", (), max_items=100)
    filename_regex: str | None = argument("The name must match too.", None, max_length=MAXIMUM_PATTERN_LENGTH)
    maximum_results: int = argument("Matches to return.", 200, minimum=1, maximum=1000)
    maximum_files: int = argument("Files to look at.", 100_000, minimum=1, maximum=100_000)
    timeout_ms: int | None = argument("Time for the whole search.", None, minimum=1, maximum=_LONGEST_MS)
    offset: int = argument(OFFSET, 0, minimum=0)

    def __attrs_post_init__(self) -> None:
        _ = self.pattern, self.names(interfaces_only=False)

    @cached_property
    def pattern(self) -> TextPattern:
        return TextPattern(self.query, self.use_regex, self.case_sensitive, self.whole_word)

    def names(self, interfaces_only: bool) -> NameFilter:
        """Forms and `.sql` have no interface, so a search of interfaces takes them only on request."""
        usual = _PASCAL_PATTERNS if interfaces_only else _WHOLE_PATTERNS
        return NameFilter(self.file_patterns or usual, self.filename_regex, self.case_sensitive)

    @property
    def seconds(self) -> float:
        return (self.timeout_ms or _LONGEST_MS) / 1000

    @property
    def learning_seconds(self) -> float:
        if self.timeout_ms is None:
            return _USUAL_LEARNING_SECONDS
        return self.seconds - min(PLAIN_SECONDS, 0.6 * self.seconds)


@frozen
class Skipped:
    file: PurePath
    reason: str


@frozen(kw_only=True)
class SearchResult:
    matches: list[Match]
    truncated: bool
    limit_reason: Limit
    next_offset: int | None
    warning: str | None
    errors: list[Skipped]
    errors_truncated: bool
    files_scanned: int
    files_skipped: int
    snapshot_files_skipped: int
    implementation_files_omitted: int
    interfaces_only: bool
    use_regex: bool
    filename_regex: str
    scope: SearchScope
    directory: PurePath | None
    roots: list[PurePath]
    elapsed_ms: int
    preparation_ms: int
    preparation_truncated: bool = False


async def _projects(call: Call, arguments: SearchArguments) -> tuple[list[Project], list[Need]]:
    """Returns the projects to search, and the permissions that rule the others out.

    A caller that names no scope does not ask for a project that is set to `never`, unless all are.
    """
    scope = await call.scope()
    projects = projects_in(scope, arguments.scope, arguments.project)
    if arguments.scope or arguments.directory:
        return [*projects], []
    needs = [scope.boundary.guarding(Need(Group.PROJECT_READ, project.file)) for project in projects]
    levels = await call.levels(needs)
    refused = [need for need, level in levels.items() if level is Level.NEVER]
    allowed = [project for project, need in zip(projects, needs, strict=True) if need not in refused]
    return (allowed, refused) if allowed else ([*projects], [])


async def _plan(scope: Scope, arguments: SearchArguments, projects: Sequence[Project]) -> Plan:
    directory = await scope.path(arguments.directory) if arguments.directory else None
    return plan(scope, arguments.scope, projects, directory, is_named=bool(arguments.project))


async def _needs(call: Call, arguments: SearchArguments) -> list[Need]:
    projects, refused = await _projects(call, arguments)
    planned = await _plan(await call.scope(), arguments, projects)
    return [need for need in planned.needs if need not in refused]


@tool(Area.SEARCH, Effect.READS, _needs, core=True)
async def source_search(call: Call, arguments: SearchArguments) -> SearchResult:
    """Finds text or a regex in the projects' whole sources, forms and .sql, unsaved buffers included.

    If that finds nothing, in the reference roots. warning names what was left out.
    """
    started = time.monotonic()
    scope = await call.scope()
    projects, refused = await _projects(call, arguments)
    planned = await _plan(scope, arguments, projects)
    directory = await scope.path(arguments.directory) if arguments.directory else None
    if directory:
        await asyncio.to_thread(scope.require_folder, directory)
    omissions = Omissions(withheld=dict.fromkeys(refused, Withheld.NOT_PERMITTED))
    own, references = await asyncio.to_thread(_stages, scope, await call.readable(), planned, arguments, omissions)
    scan = Scan(
        texts=await Texts.capture(call.services.editors, own.candidates, call.services.text_cache),
        pattern=arguments.pattern,
        omissions=omissions,
        offset=arguments.offset,
        maximum_results=arguments.maximum_results,
        maximum_files=arguments.maximum_files,
        seconds=arguments.seconds,
        learning_seconds=arguments.learning_seconds,
    )
    async with call.services.search_slots:
        prepared = time.monotonic()
        try:
            await asyncio.to_thread(scan.run, [stage for stage in (own, references) if stage.places])
        finally:
            scan.abandoned.set()
        notes = await asyncio.to_thread(advice.after_search, scan, references, projects)
    searched = (place.root for stage in scan.stages_run for place in stage.places)
    return SearchResult(
        matches=scan.matches,
        truncated=bool(scan.limit),
        limit_reason=scan.limit,
        next_offset=arguments.offset + len(scan.matches) if scan.limit is Limit.MAXIMUM_RESULTS else None,
        warning=warning(*notes, scope.blind_spot),
        errors=[Skipped(path, reason) for path, reason in islice(omissions.unread.items(), _LISTED_ERRORS)],
        errors_truncated=len(omissions.unread) > _LISTED_ERRORS,
        files_scanned=scan.scanned,
        files_skipped=len(omissions.unread),
        snapshot_files_skipped=sum(isinstance(buffer, DaiError) for buffer in scan.texts.buffers.values()),
        implementation_files_omitted=scan.cut_to_interface,
        interfaces_only=bool(arguments.interfaces_only or scan.cut_to_interface),
        use_regex=arguments.use_regex,
        filename_regex=arguments.filename_regex or "",
        scope=_searched_scope(arguments, references in scan.stages_run),
        directory=directory,
        roots=list(dict.fromkeys(searched)),
        elapsed_ms=round((time.monotonic() - prepared) * 1000),
        preparation_ms=round((prepared - started) * 1000),
    )


def _stages(
    scope: Scope, readable: frozenset[Need], planned: Plan, arguments: SearchArguments, omissions: Omissions
) -> tuple[Stage, Stage]:
    """Returns how the projects are searched, and how the reference roots. Blocks."""

    def stage(places: list[Place], interfaces_only: bool, only_if_nothing_found: bool) -> Stage:
        names = arguments.names(interfaces_only)
        candidates = Candidates(scope, readable, names, omissions, counts_other_kinds=not arguments.file_patterns)
        existing = [place for place in places if scope.disk.info(place.root)]
        return Stage(existing, candidates, interfaces_only, only_if_nothing_found)

    own = stage(planned.own, arguments.interfaces_only is True, only_if_nothing_found=False)
    references = stage(planned.references, arguments.interfaces_only is not False, arguments.scope is None)
    return own, references


def _searched_scope(arguments: SearchArguments, with_references: bool) -> SearchScope:
    if arguments.scope:
        return arguments.scope
    if with_references:
        return SearchScope.ALL
    return SearchScope.PROJECT if arguments.project else SearchScope.GROUP
