"""Reading a file's current text."""

import asyncio
from pathlib import PurePath

from attrs import frozen

from application.calls import needs
from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.editing.reading import Current, Source, existing
from application.ports.ide import LoadedAs
from application.tools.arguments import TextFileArguments, warning
from application.workspace.scope import Scope
from domain.errors import Code, DaiError
from domain.text.document import Document
from domain.text.encoding import Basis
from domain.text.kinds import FileKind
from domain.text.line_ends import LineEnding
from domain.text.positions import utf16_length
from domain.text.view import view

_STUCK = "This line alone is longer than maximum_characters; raise the limit to read past it."


@frozen
class ReadArguments(TextFileArguments):
    interfaces_only: bool = argument("For a unit, stop before `implementation`. A line range overrides it.", True)
    start_line: int | None = argument("First line to return, from 1.", None, minimum=1)
    end_line: int | None = argument("Last line to return.", None, minimum=1)
    maximum_characters: int = argument("0 means no limit.", 0, minimum=0)

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if self.end_line is not None and self.end_line < (self.start_line or 1):
            raise DaiError(Code.INVALID_ARGUMENT, "end_line lies before start_line.")


@frozen(kw_only=True)
class ReadResult:
    file: PurePath
    content: str
    source: Source
    modified: bool
    encoding: str
    code_page: int | None
    encoding_basis: Basis
    """`assumed` means that nobody has named the code page."""
    line_ending: LineEnding
    sha256: str
    sha256_scope: str = "complete_content"
    interfaces_only: bool
    implementation_omitted: bool
    content_complete: bool
    truncated: bool
    view_characters: int
    original_characters: int
    start_line: int
    end_line: int
    total_lines: int
    next_line: int | None
    read_only_reference: bool
    warning: str | None


@tool(Area.FILES, Effect.READS, needs.read_file, core=True)
async def file_read(call: Call, arguments: ReadArguments) -> ReadResult:
    """Reads a text file, with any unsaved changes, and gives the sha256 that file_edit needs.

    A unit is cut before `implementation` unless you pass interfaces_only: false or a line range.
    To read on, pass next_line as start_line.
    """
    return await _read(call, arguments)


@tool(Area.FILES, Effect.READS, needs.read_file)
async def reference_file_read(call: Call, arguments: ReadArguments) -> ReadResult:
    """The same as file_read. Takes aliases of reference roots, as in %BDS%\\source\\rtl\\sys\\System.pas."""
    return await _read(call, arguments)


async def _read(call: Call, arguments: ReadArguments) -> ReadResult:
    scope = await call.scope()
    path = await scope.path(arguments.file)
    found, document = await existing(call.services.editors, scope, path, arguments.encoding)
    result = await asyncio.to_thread(_result, scope, found, document, arguments)
    given_lines = range(result.start_line, result.next_line or result.total_lines + 1)
    call.services.seen.note_lines(call.author.identity, path, result.sha256, given_lines, result.total_lines)
    return result


def _result(scope: Scope, found: Current, document: Document, arguments: ReadArguments) -> ReadResult:
    text, encoding = document.text, document.encoding
    first, last = arguments.start_line, arguments.end_line
    interface_only = arguments.interfaces_only and first is None and last is None
    part = view(text, FileKind.of(found.path), interface_only, first, last, arguments.maximum_characters)
    return ReadResult(
        file=found.path,
        content=part.content,
        source=found.source,
        modified=found.is_unsaved,
        encoding=encoding.label,
        code_page=None if encoding.in_ide else encoding.code_page,
        encoding_basis=document.stored.basis,
        line_ending=LineEnding.of(text),
        sha256=document.sha256,
        interfaces_only=interface_only,
        implementation_omitted=part.implementation_omitted,
        content_complete=len(part.content) == len(text),
        truncated=part.truncated,
        view_characters=part.characters,
        original_characters=utf16_length(text),
        start_line=part.first_line,
        end_line=part.last_line,
        total_lines=part.total_lines,
        next_line=part.next_line,
        read_only_reference=scope.boundary.is_reference(found.path),
        warning=warning(
            scope.blind_spot,
            _encoding_warning(document),
            _buffer_warning(found),
            scope.parking_notice(found.path),
            _STUCK if part.truncated and part.next_line == part.first_line else None,
        ),
    )


def _encoding_warning(document: Document) -> str | None:
    if document.shown_doubt:
        return document.shown_doubt.explained()
    if document.has_undefined_bytes:
        return "Some bytes are undefined in this encoding. Edits keep them; if the text looks wrong, pass `encoding`."
    return None


def _buffer_warning(found: Current) -> str | None:
    content = found.held.content if found.held else None
    if content and content.loaded_as is LoadedAs.MODEL and content.modified:
        return "This is the saved file; the IDE holds unsaved changes to it."
    if content and content.disk_changed:
        return "The file changed on disk after this buffer was loaded, so the buffer cannot be saved."
    return None
