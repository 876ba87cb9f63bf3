"""Changing a file's text."""

import asyncio
from collections.abc import Callable
from pathlib import PurePath

from attrs import evolve, frozen

from application.calls import needs
from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.designer.checking import added_by_edit
from application.editing.checks import check_hash, encoding_notice, naming_the_file
from application.editing.reading import Source
from application.editing.revisers import reviser_for
from application.editing.writing import Change, Written, saved_along_notice, write
from application.tools.arguments import TextFileArguments, shortened_diff, warning
from application.workspace.scope import Scope
from domain.designer.findings import Problem
from domain.errors import Code, DaiError
from domain.forms.binary import is_binary
from domain.journal import FileChange, Shift
from domain.text.decoding import binary_form
from domain.text.document import MAXIMUM_FILE_BYTES, Document
from domain.text.editing import Revision
from domain.text.kinds import FileKind
from domain.text.line_ends import LineEnding
from domain.text.matching import Replacement

_SAVE = "Default: on disk, unless the IDE has the file open."
_CONVERT = "Convert the whole file. Ask the user first."
_PROBLEMS = 20
_ALTERED = "The IDE's editor changed the text further; diff and sha256 show what it holds now."
_REST_OF_DIFF = "The diff is cut; edit_history with this entry_id has all of it."


@frozen
class WriteArguments(TextFileArguments):
    content: str = argument("The complete new text.", max_length=MAXIMUM_FILE_BYTES)
    expected_sha256: str | None = argument("From a file_read of the whole text.", None)
    save: bool | None = argument(_SAVE, None)
    convert_to_utf8: bool = argument(_CONVERT, False)


@frozen
class Edit:
    old_text: str = argument("Must occur exactly once.", min_length=1)
    new_text: str = argument("Empty to delete.")


@frozen
class EditArguments(TextFileArguments):
    expected_sha256: str = argument("From file_read, or from the last edit's result.", min_length=1)
    edits: tuple[Edit, ...] = argument("All refer to the text as read.", min_items=1, max_items=1000)
    save: bool | None = argument(_SAVE, None)
    convert_to_utf8: bool = argument(_CONVERT, False)

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if not self.expected_sha256.strip():
            raise DaiError(Code.INVALID_ARGUMENT, "expected_sha256 must not be empty. Take it from file_read.")


@frozen(kw_only=True)
class WriteResult:
    file: PurePath
    target: Source
    changed: bool
    saved: bool
    sha256: str
    encoding: str
    original_encoding: str | None
    line_ending: LineEnding
    original_line_ending: LineEnding | None
    indentation_normalized: bool
    edit_count: int
    diff: str
    diff_truncated: bool
    entry_id: int | None
    form_problems: list[Problem] | None = None
    """Of a form: those that this change added."""
    warning: str | None


@tool(Area.FILES, Effect.CHANGES, needs.write_file, core=True)
async def file_edit(call: Call, arguments: EditArguments) -> WriteResult:
    """Replaces exact pieces of text in a file, all or none, and returns the diff and the new sha256.

    Every other byte stays as it is. LF in old_text matches CRLF.
    """
    scope = await call.scope()
    path = await scope.path(arguments.file)
    reviser = reviser_for(scope, path, arguments.encoding, arguments.convert_to_utf8)
    replacements = [Replacement(edit.old_text, edit.new_text) for edit in arguments.edits]

    def revise(document: Document | None) -> Revision:
        document = check_hash(scope, path, document, arguments.expected_sha256)
        with naming_the_file(path, document):
            return reviser.edit(document, replacements)

    return await _write(call, path, arguments, revise)


@tool(Area.FILES, Effect.CHANGES, needs.write_file, core=True)
async def file_write(call: Call, arguments: WriteArguments) -> WriteResult:
    """Creates a file, or replaces a text that you have read whole. Prefer file_edit for changes."""
    scope = await call.scope()
    path = await scope.path(arguments.file)
    reviser = reviser_for(scope, path, arguments.encoding, arguments.convert_to_utf8)

    expected = (arguments.expected_sha256 or "").strip()

    def revise(document: Document | None) -> Revision:
        if expected:
            check_hash(scope, path, document, expected, in_any_reading=False)
        with naming_the_file(path, document):
            if document is None:
                return reviser.create(arguments.content)
            revision = reviser.rewrite(document, arguments.content)
        if document.text and revision.document.text != document.text:
            caller = call.author.identity
            call.services.seen.check_may_replace(caller, path, document.sha256, bool(expected), call.seen_at_arrival)
        return revision

    return await _write(call, path, arguments, revise)


async def _write(
    call: Call,
    path: PurePath,
    arguments: EditArguments | WriteArguments,
    revise: Callable[[Document | None], Revision],
) -> WriteResult:
    scope = await call.scope()
    revisions: list[Revision] = []

    def revised(document: Document | None) -> Document:
        if document and FileKind.of(path) is FileKind.FORM and is_binary(document.data):
            raise binary_form(path)
        revisions.append(revise(document))
        return revisions[-1].document

    written = await write(call, Change({path: revised}, arguments.save, arguments.encoding))
    edit_count = len(arguments.edits) if isinstance(arguments, EditArguments) else 1
    result = await asyncio.to_thread(_result, scope, path, written, revisions[-1], edit_count)
    before = written.found[path].document
    seen, caller = call.services.seen, call.author.identity
    if isinstance(arguments, WriteArguments) or (before and seen.has_seen_whole(caller, path, before.sha256)):
        seen.note_whole(caller, path, result.sha256)
    else:
        seen.note_hash(caller, path, result.sha256)
    return await _checked(call, result, before) if FileKind.of(path) is FileKind.FORM else result


async def _checked(call: Call, result: WriteResult, before: Document | None) -> WriteResult:
    """The change is made by now, so a check that cannot be done must not look like a write that failed."""
    try:
        old_text = before.text if before else None
        problems = await added_by_edit(call, result.file, old_text) if result.changed else []
    except DaiError as error:
        return evolve(result, warning=warning(result.warning, f"The form was not checked: {error.message}"))
    rest = f"The change adds {len(problems)} problems; form_check lists all." if problems[_PROBLEMS:] else None
    return evolve(result, form_problems=problems[:_PROBLEMS], warning=warning(result.warning, rest))


def _result(scope: Scope, path: PurePath, written: Written, revision: Revision, edit_count: int) -> WriteResult:
    found = written.found[path]
    change = written.change_of(path)
    before = found.document
    after = change.buffer.after if change and change.buffer else revision.document
    is_changed = before is None or before.data != after.data
    diff, is_cut = "", False
    if before and is_changed:
        diff, is_cut = shortened_diff(FileChange(path, Shift(before, after)).diff(scope.short_name(path)))
    doubt = before.shown_doubt if before else None
    return WriteResult(
        file=path,
        target=Source.EDITOR_BUFFER if path in written.unsaved else found.source,
        changed=is_changed,
        saved=path not in written.unsaved,
        sha256=after.sha256,
        encoding=after.encoding.label,
        original_encoding=before.encoding.label if before else None,
        line_ending=LineEnding.of(after.text),
        original_line_ending=LineEnding.of(before.text) if before else None,
        indentation_normalized=revision.tabs_replaced,
        edit_count=edit_count,
        diff=diff,
        diff_truncated=is_cut,
        entry_id=written.entry_id,
        warning=warning(
            doubt.explained() if doubt else None,
            encoding_notice(change),
            saved_along_notice(scope, written),
            scope.parking_notice(path),
            scope.blind_spot,
            _ALTERED if after.data != revision.document.data else None,
            _REST_OF_DIFF if is_cut else None,
        ),
    )
