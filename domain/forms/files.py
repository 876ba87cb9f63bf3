"""The text of any source file, a binary form included.

A binary form from before Delphi 2009 holds ANSI strings. They are read by the same rules as a form that is text.
"""

from pathlib import PurePath

from attrs import evolve, frozen

from domain.errors import Code, DaiError
from domain.forms import binary
from domain.forms.text import parse_form
from domain.forms.tree import ValueKind
from domain.text.code_pages import CodePages
from domain.text.decoding import decode, decode_file, reread
from domain.text.document import Document
from domain.text.encoding import Encoding
from domain.text.kinds import FileKind


@frozen
class FileText:
    document: Document
    """The file's bytes."""
    text: str
    """Of a binary form, as the IDE would show it."""
    encoded: Document
    """What a code page applies to: the document, or the ANSI strings of a binary form. Ask it about doubts."""

    @property
    def is_binary_form(self) -> bool:
        return self.encoded is not self.document

    def text_in(self, code_page: int) -> str:
        """Returns the text as it would read in another page."""
        if self.is_binary_form:
            return binary.to_text(self.document.data, Encoding(code_page))
        return Document(self.document.stored.data, Encoding(code_page)).text


def read_file(path: PurePath, data: bytes, pages: CodePages) -> FileText:
    """Reads the bytes of the file at `path`. Raises if they are neither text nor a binary form."""
    is_binary_form = FileKind.of(path) is FileKind.FORM and binary.is_binary(data)
    return text_of(path, reread(data, []) if is_binary_form else decode_file(path, data, pages), pages)


def text_of(path: PurePath, document: Document, pages: CodePages) -> FileText:
    if FileKind.of(path) is not FileKind.FORM or not binary.is_binary(document.data):
        return FileText(document, document.text, document)
    try:
        strings = _ansi_strings(document.data, pages)
        return FileText(document, binary.to_text(document.data, strings.encoding), strings)
    except DaiError as error:
        raise DaiError(error.code, f"{path}: {error.message}") from None


def repacked(form: FileText, text: str) -> Document:
    """Returns the binary form with this text. Raises if that adds non-ASCII text while its code page is in doubt."""
    doubt = form.encoded.shown_doubt
    if doubt and _non_ascii_strings(text) - _non_ascii_strings(form.text):
        raise DaiError(
            Code.AMBIGUOUS_ENCODING, f"No non-ASCII text is added until the code page is settled. {doubt.explained()}"
        )
    return evolve(form.document, data=binary.from_text(text, form.document.data, form.encoded.encoding))


def _ansi_strings(data: bytes, pages: CodePages) -> Document:
    # The first line end keeps a string from being taken for a BOM.
    lines = b"\n".join([b"", *binary.ansi_strings(data)]).replace(b"\0", b" ")
    strings = decode(lines, FileKind.FORM, pages)
    # That a project's sources are UTF-8 says nothing about an old form in it.
    is_misfit = strings.has_undefined_bytes and not strings.encoding.is_ansi
    return decode(lines, FileKind.OTHER, pages) if is_misfit else strings


def _non_ascii_strings(text: str) -> set[str]:
    root = parse_form(text).root
    properties = (assigned for component in (root.walk() if root else ()) for assigned in component.properties)
    values = (value for assigned in properties for value in assigned.value.walk())
    return {value.text for value in values if value.kind is ValueKind.STRING and not value.text.isascii()}
