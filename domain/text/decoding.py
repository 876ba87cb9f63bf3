"""Which encoding a file is read in. The first rule that applies decides:

1. Its BOM.
2. The call's `encoding` argument.
3. For a source, the page that someone has named: see `CodePages`.
4. UTF-8, if its non-ASCII bytes are valid UTF-8.
5. The ANSI page. Unless someone has named it, it is assumed, and may be in doubt: see `doubts`.
"""

import codecs
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import PurePath

from attrs import evolve

from domain.errors import Code, DaiError
from domain.text.code_pages import CodePages, NamedPage, Toolchain
from domain.text.document import Document
from domain.text.doubts import Cause, Doubt
from domain.text.encoding import IDE_BUFFER, MARKED, UTF8, UTF8_PAGE, Basis, Encoding, code_page_named, is_utf8
from domain.text.kinds import FREE_PASCAL_SUFFIXES, FileKind, follows_sources

_BINARY_FORM = "This is a binary form. The form tools read and change it."
_LATIN_1 = 28591
_DOUBLE_BYTE_PAGES = (932, 936, 949, 950, 54936)
_DIRECTIVE = re.compile(rb"^[ \t]*\{(?:\$codepage|%encoding)[ \t]+'?([\w-]{1,20})'?[ \t]*\}", re.I | re.M)
_DIRECTIVE_REACH = 8192


def decode_file(path: PurePath, data: bytes, pages: CodePages) -> Document:
    """Reads the bytes of the file at `path`. Raises if they are no text."""
    kind = FileKind.of(path)
    try:
        document = decode(data, kind, pages_for_suffix(path, data, pages))
    except DaiError as error:
        raise DaiError(error.code, f"{path}: {error.message}") from None
    if follows_sources(path) and document.basis is Basis.CONTENT and _fits_named_page_too(document, pages):
        return _as_source(data, kind, pages)
    return document


def decode(data: bytes, kind: FileKind, pages: CodePages) -> Document:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        raise DaiError(Code.BINARY_FILE, "The file is UTF-32, which Delphi cannot read. Save it as UTF-8.")
    marked = next((encoding for encoding in MARKED if data.startswith(encoding.bom)), None)
    if marked and marked.is_utf16:
        if len(data) % 2:
            raise DaiError(Code.BINARY_FILE, "The file is marked as UTF-16 but ends in half a character.")
        return Document(data, marked, Basis.BOM, kind)
    _refuse_binary(data, kind)
    if marked:
        return Document(data, marked, Basis.BOM, kind)
    if kind.is_source or pages.requested:
        return _as_source(data, kind, pages)
    # What is named for the compiler says nothing about a README or a JSON file that is valid UTF-8.
    return _document(data, kind, NamedPage(UTF8_PAGE, Basis.CONTENT) if is_utf8(data) else pages.ansi)


def pages_for_suffix(path: PurePath, data: bytes, pages: CodePages) -> CodePages:
    """Returns the pages with what the file's suffix tells about the tool that wrote it."""
    suffix = path.suffix.lower()
    # Lazarus writes its forms as UTF-8, whichever project they lie in, and no compiler's code page applies to them.
    if suffix == ".lfm" and is_utf8(data):
        return CodePages(pages.requested, toolchain=Toolchain.FREE_PASCAL, requested_mark=pages.requested_mark)
    if suffix in FREE_PASCAL_SUFFIXES and pages.toolchain is Toolchain.UNKNOWN and is_utf8(data):
        return evolve(pages, toolchain=Toolchain.FREE_PASCAL)
    return pages


def ide_buffer(path: PurePath, data: bytes, saved: Document | None, system_page: int) -> Document:
    """Reads an IDE's buffer, which comes as UTF-8. `saved` is its file, in whose encoding the IDE will save it."""
    buffer = Document(data, IDE_BUFFER, kind=FileKind.of(path), saved=saved)
    if saved is None or saved.encoding.bom or saved.data.isascii() or buffer.text == saved.text:
        return buffer
    # An ANSI file in a Lazarus project has no right reading in DAI either, so the likely one stands in.
    is_misfit = saved.doubt is not None and saved.doubt.cause is Cause.NOT_UTF8
    right = (saved.likely_reading if is_misfit else None) or saved
    page = None if right.doubt else _page_of_misreading(buffer, right, system_page)
    if page is None:
        return buffer
    return evolve(buffer, inherited_doubt=Doubt(Cause.IDE_DIFFERS, page, right.encoding.code_page))


def reread(data: bytes, earlier: Iterable[Encoding]) -> Document:
    """Reads another state of a file that was read in these encodings before. It never fails."""
    fitting = (e for e in (*MARKED, *earlier) if data.startswith(e.bom) and not e.in_ide)
    return Document(data, next((e for e in fitting if not (e.is_utf16 and len(data) % 2)), UTF8))


def binary_form(path: PurePath) -> DaiError:
    return DaiError(Code.BINARY_FILE, f"{path}: {_BINARY_FORM}")


def _fits_named_page_too(utf8: Document, pages: CodePages) -> bool:
    """A short Chinese or Korean word is often valid UTF-8 by chance: `目录` in page 936 would read as `Ŀ¼`."""
    if utf8.data.isascii():
        return True
    if pages.named is None or pages.named.number not in _DOUBLE_BYTE_PAGES:
        return False
    in_named_page = Document(utf8.data, Encoding(pages.named.number))
    return not in_named_page.has_undefined_bytes and len(in_named_page.text) == len(utf8.text)


def _as_source(data: bytes, kind: FileKind, pages: CodePages) -> Document:
    if pages.toolchain is Toolchain.FREE_PASCAL and not pages.requested and (page := _declared_page(data)):
        return _document(data, kind, NamedPage(page, Basis.DIRECTIVE))
    page_used = pages.named
    if page_used is None:
        is_plainly_utf8 = not data.isascii() and is_utf8(data)
        page_used = NamedPage(UTF8_PAGE, Basis.CONTENT) if is_plainly_utf8 else pages.ansi
    if pages.project_unreadable and not pages.requested:
        page_used = NamedPage(page_used.number, Basis.PROJECT_UNREADABLE)
    return _document(data, kind, page_used)


def _document(data: bytes, kind: FileKind, page: NamedPage) -> Document:
    return Document(data, Encoding(page.number), page.basis, kind)


def _declared_page(data: bytes) -> int | None:
    """Free Pascal obeys `{$CODEPAGE cp1252}`, and Lazarus's editor `{%encoding cp1252}`."""
    if directive := _DIRECTIVE.search(data, 0, _DIRECTIVE_REACH):
        with suppress(DaiError):
            return code_page_named(directive[1].decode())
    return None


def _page_of_misreading(buffer: Document, saved: Document, system_page: int) -> int | None:
    """Returns the page that the IDE took instead of the file's, if a line of the buffer shows that it did."""
    shown = {line.strip() for line in buffer.data.splitlines() if not line.isascii()}

    def is_shown(line: bytes, encoding: Encoding) -> bool:
        return encoding.shown(encoding.decode(line)).encode().strip() in shown

    missing = [line for line in saved.data.splitlines() if not line.isascii() and not is_shown(line, saved.encoding)]
    for page in (system_page, _LATIN_1, UTF8_PAGE):
        if any(is_shown(line, Encoding(page)) for line in missing):
            return page
    return None


def _refuse_binary(data: bytes, kind: FileKind) -> None:
    if kind is FileKind.FORM and data.startswith((b"\xff\x0a\x00", b"TPF0")):
        raise DaiError(Code.BINARY_FILE, _BINARY_FORM)
    # Old editors left padding after the end of a source, and a compiler takes a stray NUL for a blank.
    head = data[:1024].rstrip(b"\0")
    is_binary = head.count(0) > len(head) // 100 if kind.is_source else b"\0" in data
    if is_binary:
        raise DaiError(Code.BINARY_FILE, "The file holds NUL bytes: it is binary, or UTF-16 without a BOM.")
