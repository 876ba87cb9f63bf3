"""What the tools that change or save one file check before, and report after."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath

from application.editing.reading import decoded
from application.workspace.scope import Scope
from domain.errors import Code, DaiError
from domain.journal import FileChange
from domain.text.document import Document

_QUOTING = (Code.NO_MATCH, Code.BROKEN_UNIT)


def check_hash(
    scope: Scope, path: PurePath, document: Document | None, expected: str, in_any_reading: bool = True
) -> Document:
    """Blocks. Returns the document if it is the text with that hash.

    With `in_any_reading`, the hash of a read without the `encoding` argument counts too, as it names the same bytes.
    That is not enough for a whole text, which would be written back garbled.
    """
    if document is None:
        missing = scope.missing(path).message
        raise DaiError(Code.HASH_CONFLICT, f"{missing} To create it, call file_write without a hash.")
    expected = expected.strip().lower()
    if expected == document.sha256:
        return document
    has_other_reading = in_any_reading and not document.encoding.in_ide
    if has_other_reading and expected == decoded(scope, path, document.data, None, raw=True).sha256:
        return document
    raise DaiError(
        Code.HASH_CONFLICT,
        f"{path} is no longer the text with that hash: the user or another agent changed it, or its code page was "
        "set. Nothing was written. Call file_read (with the same `encoding`, if any) and redo the change on its text.",
    )


@contextmanager
def naming_the_file(path: PurePath, document: Document | None) -> Iterator[None]:
    """Puts the file's name before a refusal, and its doubt too where a wrong code page can be the cause."""
    try:
        yield
    except DaiError as error:
        doubt = document.shown_doubt if document and error.code in _QUOTING else None
        subject = doubt.explained(path.name) if doubt else f"{path.name}:"
        raise DaiError(error.code, f"{subject} {error.message}") from None


def encoding_notice(change: FileChange | None) -> str | None:
    """Returns a sentence if the file is now in another encoding, by a conversion or by the IDE's own way of saving."""
    if change is None:
        return None
    saved = change.disk.after if change.disk else None
    if saved and saved.encoding.in_ide and saved.data:
        # The file was read back and was not this text, so nothing is known of its encoding.
        return "What is on disk differs from the text that was to be saved. The IDE may have changed it; read it again."
    for shift in (change.buffer, change.disk):
        before, after = (shift.before, shift.after) if shift else (None, None)
        if before is None or after is None or after.encoding.in_ide:
            continue
        had_its_encoding = not before.data.isascii() or after.encoding.bom
        if had_its_encoding and before.encoding.is_ansi and not after.encoding.is_ansi:
            return f"The file was in code page {before.encoding.code_page}, and is now {after.encoding.label}."
    return None
