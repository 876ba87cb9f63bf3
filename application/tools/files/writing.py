"""Changing a file's text, and saving it."""

import asyncio
from pathlib import PurePath

from attrs import evolve, frozen

from application.calls import needs
from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.designer.checking import added_by_edit
from application.editing.reading import Source, current
from application.editing.revisers import reviser_for
from application.editing.writing import WriteRequest, Written
from application.permissions.further import admit_changes
from application.projects.revising import Saving, as_they_are, revise
from application.tools.arguments import TextFileArguments, shortened_diff, warning
from application.workspace.scope import Scope
from domain.buffers import changed_meanwhile, not_open
from domain.designer.findings import Problem
from domain.errors import Code, DaiError
from domain.forms.binary import is_binary
from domain.forms.linking import module_of
from domain.text.diff import unified_diff
from domain.text.document import MAXIMUM_FILE_BYTES, Document
from domain.text.editing import Revision
from domain.text.kinds import FileKind
from domain.text.line_ends import LineEnding
from domain.text.matching import Replacement

_SAVE = "Also write to disk. Required for a file that is not open."
_CONVERT = "Convert the whole file. Ask the user first."
_PROBLEMS = 20


@frozen
class WriteArguments(TextFileArguments):
    content: str = argument("The complete new text.", max_length=MAXIMUM_FILE_BYTES)
    expected_sha256: str | None = argument("From file_read. Leave out only for a new file.", None)
    save: bool = argument(_SAVE, False)
    convert_to_utf8: bool = argument(_CONVERT, False)


@frozen
class Edit:
    old_text: str = argument("Must occur exactly once.", min_length=1)
    new_text: str = argument("Empty to delete.")


@frozen
class EditArguments(TextFileArguments):
    expected_sha256: str = argument("From file_read, or from the last edit's result.", min_length=1)
    edits: tuple[Edit, ...] = argument("All refer to the text as read.", min_items=1, max_items=1000)
    save: bool = argument(_SAVE, False)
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
        if document is None:
            raise scope.missing(path)
        return reviser.edit(document, replacements)

    request = WriteRequest(path, revise, arguments.expected_sha256, arguments.save, arguments.encoding)
    return await _write(call, request, len(replacements))


@tool(Area.FILES, Effect.CHANGES, needs.write_file, core=True)
async def file_write(call: Call, arguments: WriteArguments) -> WriteResult:
    """Creates a file, or replaces its whole text by changing only what differs. Prefer file_edit for changes."""
    scope = await call.scope()
    path = await scope.path(arguments.file)
    reviser = reviser_for(scope, path, arguments.encoding, arguments.convert_to_utf8)

    def revise(document: Document | None) -> Revision:
        if document is None:
            return reviser.create(arguments.content)
        return reviser.rewrite(document, arguments.content)

    request = WriteRequest(
        path, revise, arguments.expected_sha256, arguments.save, arguments.encoding, replaces_all=True
    )
    return await _write(call, request, 1)


@frozen
class SaveArguments(TextFileArguments):
    expected_sha256: str | None = argument("Save only if the buffer still has this hash.", None)


@frozen
class SaveResult:
    file: PurePath
    saved: bool
    changed: bool
    sha256: str
    entry_id: int | None
    warning: str | None


@tool(Area.FILES, Effect.CHANGES, needs.write_file, core=True)
async def file_save(call: Call, arguments: SaveArguments) -> SaveResult:
    """Saves an open file's buffer, including anything the user typed. Refused if the disk changed beneath it."""
    scope = await call.scope()
    path = await scope.path(arguments.file)
    if path not in scope.loaded:
        raise not_open(path)
    if together := await _unsaved_module(call, path, arguments):
        revised = await revise(call, as_they_are(together), Saving.ALWAYS)
        saved = await current(call.services.editors, scope, path, arguments.encoding, raw=True)
        others = ", ".join(one.name for one in together if one != path)
        notice = f"{others} was saved with it, as a form and its unit must agree." if others else None
        return SaveResult(
            path, True, bool(revised.files), saved.document.sha256 if saved.document else "", revised.entry_id, notice
        )
    written = await call.services.writer.save(scope, call.author, path, arguments.expected_sha256, arguments.encoding)
    sha256 = await asyncio.to_thread(lambda: written.revision.document.sha256)
    notice = warning(_reencoding(written), scope.parking_notice(path))
    return SaveResult(path, True, written.entry_id is not None, sha256, written.entry_id, notice)


async def _unsaved_module(call: Call, path: PurePath, arguments: SaveArguments) -> list[PurePath]:
    """As in an IDE, a unit and its form are saved together. Empty where the writer can do it alone."""
    scope, kinds = await call.scope(), (FileKind.UNIT, FileKind.FORM)
    if scope.ide or FileKind.of(path) not in kinds:
        return []
    unsaved = (one.path for one in scope.survey.headless if one.modified and FileKind.of(one.path) in kinds)
    others = [one for one in unsaved if module_of(one) == module_of(path) and FileKind.of(one) != FileKind.of(path)]
    document = (await current(call.services.editors, scope, path, arguments.encoding, raw=True)).document
    if document is None or not (others or is_binary(document.data)):
        return []
    if arguments.expected_sha256 and arguments.expected_sha256.strip().lower() != document.sha256:
        raise changed_meanwhile(path)
    await admit_changes(call, others)
    return [path, *others]


async def _write(call: Call, request: WriteRequest, edit_count: int) -> WriteResult:
    scope = await call.scope()
    written = await call.services.writer.write(scope, call.author, request)
    result = await asyncio.to_thread(_result, scope, request, written, edit_count)
    return await _checked(call, result, written) if FileKind.of(request.path) is FileKind.FORM else result


async def _checked(call: Call, result: WriteResult, written: Written) -> WriteResult:
    """The change is made by now, so a check that cannot be done must not look like a write that failed."""
    try:
        before = written.before.text if written.before else None
        problems = await added_by_edit(call, result.file, before) if result.changed else []
    except DaiError as error:
        return evolve(result, warning=warning(result.warning, f"The form was not checked: {error.message}"))
    rest = f"The change adds {len(problems)} problems; form_check lists all." if problems[_PROBLEMS:] else None
    return evolve(result, form_problems=problems[:_PROBLEMS], warning=warning(result.warning, rest))


def _result(scope: Scope, request: WriteRequest, written: Written, edit_count: int) -> WriteResult:
    before, after, name = written.before, written.revision.document, scope.short_name(request.path)
    diff, cut = shortened_diff(unified_diff(name, before.text, after.text)) if before else ("", False)
    return WriteResult(
        file=request.path,
        target=written.target,
        changed=before is None or before.data != after.data,
        saved=request.save,
        sha256=after.sha256,
        encoding=after.encoding.label,
        original_encoding=before.encoding.label if before else None,
        line_ending=LineEnding.of(after.text),
        original_line_ending=LineEnding.of(before.text) if before else None,
        indentation_normalized=written.revision.tabs_replaced,
        edit_count=edit_count,
        diff=diff,
        diff_truncated=cut,
        entry_id=written.entry_id,
        warning=warning(
            _reencoding(written),
            scope.parking_notice(request.path),
            scope.blind_spot,
            _ALTERED if written.altered else None,
            _REST_OF_DIFF if cut else None,
        ),
    )


_ALTERED = "The IDE's editor changed the text further; diff and sha256 show what it holds now."
_SAVED_OTHERWISE = (
    "What is on disk differs from the text that was to be saved. The IDE may have changed it; read it again."
)
_REST_OF_DIFF = "The diff is cut; edit_history with this entry_id has all of it."


def _reencoding(written: Written) -> str | None:
    sides: list[tuple[Document | None, Document | None]] = [(written.before, written.revision.document)]
    sides += [(written.on_disk.before, written.on_disk.after)] if written.on_disk else []
    if written.on_disk and written.on_disk.after and written.on_disk.after.encoding.in_ide:
        # The saved file was read back and was empty or not this text, so nothing is known of its encoding.
        return _SAVED_OTHERWISE if written.on_disk.after.data else None
    for before, after in sides:
        if before and after and before.encoding.is_ansi and not after.encoding.is_ansi:
            page, label = before.encoding.code_page, after.encoding.label
            if before.encoding.spelled(after.text) is None:
                return f"Code page {page} cannot hold the new text, so the file is now {label}."
            return f"The file was in code page {page}, and is now {label}."
    return None
