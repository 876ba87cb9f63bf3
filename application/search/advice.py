"""The warning of a search: what it left out, and the argument that gets it."""

from collections.abc import Iterator, Sequence

from application.search.omissions import Omissions
from application.search.scan import Limit, Scan, Stage
from domain.projects.model import Project
from domain.wording import some_names

_AT_LIMIT = {
    Limit.MAXIMUM_RESULTS: "More matches follow: repeat with next_offset as offset, or narrow the search.",
    Limit.MAXIMUM_FILES: "Not all files were searched: raise maximum_files up to 100000, or narrow scope or directory.",
    Limit.TIMEOUT: "Not all files were searched in time: raise timeout_ms up to 30000, or narrow scope or directory.",
}


def after_search(scan: Scan, references: Stage, projects: Sequence[Project]) -> list[str | None]:
    """Returns the sentences of the warning, the weightiest first. Blocks."""
    scope = scan.texts.scope
    omissions = scan.omissions
    return [
        _AT_LIMIT.get(scan.limit),
        _why_nothing(scan),
        *_of_code_pages(scan),
        _of_binary_forms(scan),
        _of_unread(omissions),
        omissions.of_permissions(),
        _of_broken(projects),
        *_of_references(scan, references),
        omissions.of_other_kinds(),
        omissions.of_checkouts(scope),
        omissions.of_folders(scope),
        omissions.of_links(scope),
    ]


def _why_nothing(scan: Scan) -> str | None:
    if scan.matches or scan.limit:
        return None
    if scan.found:
        return f"There are only {scan.found} matches, and offset lies beyond them."
    if not scan.scanned:
        return "No file was searched: check scope, directory and file_patterns (such as *.dfm)."
    query = scan.pattern.query
    if scan.pattern.is_regex and (query.startswith("^") or query.endswith("$")):
        return "^ and $ mean the ends of the file; begin the pattern with (?m) for lines."
    return None


def _of_code_pages(scan: Scan) -> Iterator[str | None]:
    yield scan.omissions.of_doubts(scan.texts.scope)
    if scan.in_likely_page:
        yield f"The excerpts of {some_names([path.name for path in scan.in_likely_page])} are in the likely page."
    if scan.omissions.doubts and scan.pattern.seeks_non_ascii:
        yield "Until the page is settled, matches in such files may be missing."


def _of_binary_forms(scan: Scan) -> str | None:
    if not scan.binary_forms:
        return None
    names = some_names([path.name for path in scan.binary_forms])
    return f"Lines of binary forms count in their text: {names}. The form tools read and change them."


def _of_unread(omissions: Omissions) -> str | None:
    if not omissions.unread:
        return None
    return f"Not read: {some_names([path.name for path in omissions.unread])}. errors says why."


def _of_broken(projects: Sequence[Project]) -> str | None:
    broken = [project.file.name for project in projects if project.problem]
    if not broken:
        return None
    return f"{some_names(broken)} cannot be read, so files outside its folder may be missing. projects_list says why."


def _of_references(scan: Scan, references: Stage) -> Iterator[str]:
    were_searched = references in scan.stages_run
    if references.places and references.only_if_nothing_found and not were_searched:
        yield 'The reference roots were not searched: pass scope: "all".'
    if were_searched and references.only_if_nothing_found and len(scan.stages_run) > 1:
        yield "The projects have no match, so the reference roots were searched too."
    if scan.cut_to_interface:
        is_everywhere = all(stage.interfaces_only for stage in scan.stages_run)
        where = "Only unit interfaces were" if is_everywhere else "In the reference roots, only unit interfaces were"
        yield f"{where} searched: pass interfaces_only: false for implementations."
