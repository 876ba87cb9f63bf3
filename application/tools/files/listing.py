"""Listing a project's members, the files in a folder, and the reference roots."""

import asyncio
import time
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from pathlib import PurePath

from attrs import evolve, frozen

from application.calls import needs
from application.calls.call import Call
from application.calls.declaration import Area, Effect, NoArguments, tool
from application.calls.fields import argument
from application.navigation.files import SOURCE_PATTERNS
from application.search.files import Candidates
from application.search.omissions import Omissions
from application.search.sifting import Sifted, Sifter
from application.search.texts import Texts
from application.tools.arguments import OFFSET, PROJECT, warning
from application.workspace.scope import Scope
from application.workspace.walking import INTERNAL_FOLDERS
from domain.errors import Code, DaiError
from domain.permissions.levels import Need
from domain.search.hits import has_hit
from domain.search.patterns import MAXIMUM_PATTERN_LENGTH, NameFilter, TextPattern
from domain.text.kinds import FileKind

_SECONDS = 30


@frozen
class PageArguments:
    maximum_count: int = argument("Files to return.", 5000, minimum=1, maximum=50_000)
    offset: int = argument(OFFSET, 0, minimum=0, maximum=2**31 - 1)


@frozen
class FileList:
    files: list[PurePath]
    truncated: bool
    next_offset: int | None
    warning: str | None = None

    @classmethod
    def page(cls, files: Iterable[PurePath], arguments: PageArguments) -> "FileList":
        end = arguments.offset + arguments.maximum_count
        found = list(islice(files, arguments.offset, end + 1))
        is_cut = len(found) > arguments.maximum_count
        return cls(found[: arguments.maximum_count], is_cut, end if is_cut else None)


@frozen
class MembersArguments(PageArguments):
    project: str | None = argument(PROJECT, None)


@tool(Area.FILES, Effect.READS, needs.read_project, core=True, quiet=True)
async def project_files_list(call: Call, arguments: MembersArguments) -> FileList:
    """Lists the files that a project names as its members. For a plain folder, its Pascal and form files."""
    scope = await call.scope()
    project = scope.workspace.project(arguments.project)
    if project.problem and not project.members:
        raise DaiError(Code.INVALID_PROJECT, project.problem)
    if not project.is_folder:
        lacking = project.problem and f"Members may be missing: {project.problem}"
        return evolve(FileList.page(project.members, arguments), warning=warning(lacking, scope.blind_spot))
    candidates = Candidates(scope, await call.readable(), NameFilter(SOURCE_PATTERNS, None, False))
    page = await asyncio.to_thread(FileList.page, candidates.below(project.directory, True, lambda: True), arguments)
    return evolve(page, warning=_left_out(scope, candidates.omissions))


def _left_out(scope: Scope, omissions: Omissions) -> str | None:
    return warning(
        omissions.of_doubts(scope),
        omissions.of_unread(scope),
        omissions.of_permissions(),
        omissions.of_links(scope),
        omissions.of_checkouts(scope),
        scope.blind_spot,
    )


@frozen
class FilterArguments(PageArguments):
    search_pattern: str = argument("Wildcard on the file name, such as *.pas.", "*")
    filename_regex: str | None = argument("The name must match too.", None, max_length=MAXIMUM_PATTERN_LENGTH)
    content_query: str | None = argument("Only files that hold this.", None, max_length=MAXIMUM_PATTERN_LENGTH)
    content_use_regex: bool = argument("content_query is a regex.", False)
    case_sensitive: bool = argument("For filename_regex and content_query.", False)
    whole_word: bool = argument("For content_query.", False)
    recursive: bool = argument("Include subfolders.", True)

    def __attrs_post_init__(self) -> None:
        if self.content_use_regex and not self.content_query:
            raise DaiError(Code.INVALID_ARGUMENT, "content_use_regex needs a content_query.")
        _ = self.names, self.content

    @cached_property
    def names(self) -> NameFilter:
        return NameFilter([self.search_pattern or "*"], self.filename_regex, self.case_sensitive)

    @cached_property
    def content(self) -> TextPattern | None:
        if not self.content_query:
            return None
        return TextPattern(self.content_query, self.content_use_regex, self.case_sensitive, self.whole_word)


@frozen
class ProjectFolderArguments(FilterArguments):
    project: str | None = argument(PROJECT, None)


@frozen
class FolderArguments(FilterArguments):
    directory: str = argument("Absolute, relative, or a reference alias.", min_length=1)


def _names_only(arguments: FilterArguments) -> bool:
    return not arguments.content_query


async def _needs_to_list(call: Call, arguments: FolderArguments) -> list[Need]:
    scope = await call.scope()
    return [scope.boundary.need_to_list(await scope.path(arguments.directory))]


@tool(Area.FILES, Effect.READS, needs.read_project, quiet=_names_only)
async def project_directory_files_list(call: Call, arguments: ProjectFolderArguments) -> FileList:
    """Lists the files in a project's folder, members or not, filtered by name and content."""
    workspace = (await call.scope()).workspace
    project = workspace.project(arguments.project) if arguments.project else workspace.base
    return await _list(call, project.directory, arguments)


@tool(Area.FILES, Effect.READS, _needs_to_list, core=True, quiet=_names_only)
async def directory_files_list(call: Call, arguments: FolderArguments) -> FileList:
    """Lists the files in a folder of a project, search path or reference root, filtered by name and content."""
    return await _list(call, await (await call.scope()).path(arguments.directory), arguments)


@tool(Area.FILES, Effect.READS, _needs_to_list, quiet=_names_only)
async def reference_files_list(call: Call, arguments: FolderArguments) -> FileList:
    """The same as directory_files_list. Takes aliases of reference roots, such as %BDS%\\source."""
    return await _list(call, await (await call.scope()).path(arguments.directory), arguments)


async def _list(call: Call, folder: PurePath, arguments: FilterArguments) -> FileList:
    scope, pattern = await call.scope(), arguments.content
    await asyncio.to_thread(scope.require_folder, folder)
    candidates = Candidates(scope, await call.readable(), arguments.names)
    texts = await Texts.capture(call.services.editors, candidates, call.services.text_cache) if pattern else None

    def matching() -> Iterator[PurePath]:
        deadline = time.monotonic() + _SECONDS

        def in_time() -> bool:
            if time.monotonic() > deadline:
                raise DaiError(Code.TOO_LARGE, f"Listing {folder} took over {_SECONDS} s. Choose a subfolder.")
            return True

        if texts is None or pattern is None:
            return candidates.below(folder, arguments.recursive, in_time, skipped=INTERNAL_FOLDERS)
        sifter = Sifter(texts, pattern.prefilter, pattern, candidates.omissions)
        return (
            batch.folder / name
            for batch in candidates.batches_below(folder, arguments.recursive, in_time, skipped=INTERNAL_FOLDERS)
            for name, found in sifter.sift(batch)
            if in_time() and _holds(batch.folder, name, found, pattern)
        )

    async with call.services.search_slots:
        page = await asyncio.to_thread(lambda: FileList.page(matching(), arguments))
    return evolve(page, warning=_left_out(scope, candidates.omissions))


def _holds(folder: PurePath, name: str, found: Sifted | DaiError, pattern: TextPattern) -> bool:
    if isinstance(found, DaiError):
        advice = "content_query must read every listed file: narrow search_pattern, or use source_search."
        raise DaiError(found.code, f"{found.message} {advice}")
    return found.text is not None and has_hit(found.text, FileKind.of(folder / name), pattern)


@frozen
class Root:
    directory: PurePath
    alias: str | None
    exists: bool
    always_readable: bool
    read_only: bool = True


@frozen
class RootList:
    roots: list[Root]


@tool(Area.FILES, Effect.READS, needs.overview, quiet=True)
async def reference_roots_list(call: Call, arguments: NoArguments) -> RootList:
    """Lists the read-only reference roots (Delphi's and GetIt's sources, and the owner's) with their aliases."""
    scope = await call.scope()

    def rows() -> list[Root]:
        return [
            Root(root.directory, root.alias, scope.disk.info(root.directory) is not None, root.always_readable)
            for root in scope.boundary.references
        ]

    return RootList(await asyncio.to_thread(rows))
