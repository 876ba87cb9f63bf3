"""The encoding of a file whose bytes do not tell: a new one, a pure-ASCII one, and one that is converted."""

from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import PurePath

from attrs import evolve

from domain.errors import Code, DaiError
from domain.text.code_pages import CodePages, Toolchain
from domain.text.decoding import decode_file, pages_for_suffix
from domain.text.document import Document
from domain.text.encoding import UTF8, UTF8_BOM, UTF8_PAGE, Basis, Encoding
from domain.text.kinds import FileKind

Neighbours = Callable[[], Iterable[Document]]
"""Reads some of the sources around a file. It is called only where nothing else decides."""


def blank(path: PurePath, content: str, pages: CodePages, neighbours: Neighbours) -> Document:
    """Returns the empty document in which a new file with this content starts."""
    kind = FileKind.of(path)
    if pages.requested_mark:
        return Document(pages.requested_mark.bom, pages.requested_mark, Basis.BOM, kind)
    pages = pages_for_suffix(path, b"", pages)
    needs_bom = kind is FileKind.UNIT or (kind.is_pascal and not content.isascii())
    if needs_bom and _new_sources_have_bom(pages, neighbours):
        return Document(UTF8_BOM.bom, UTF8_BOM, Basis.BOM, kind)
    return decode_file(path, b"", pages)


def following(document: Document, pages: CodePages, neighbours: Neighbours) -> Document:
    """Returns a pure-ASCII document in the encoding of the sources around it, before it gains other characters."""
    if document.saved:
        return evolve(document, saved=following(document.saved, pages, neighbours))
    if document.basis is not Basis.ASSUMED or not document.data.isascii():
        return document
    around = list(neighbours())
    ansi = _ansi_among(around)
    if document.kind.is_source:
        is_utf8 = sum(other.basis is Basis.CONTENT for other in around) > len(ansi)
    elif pages.toolchain is Toolchain.UNKNOWN:
        is_utf8 = not ansi
    else:
        is_utf8 = not ansi and any(not other.encoding.is_ansi for other in around)
    if is_utf8:
        return evolve(document, encoding=UTF8, basis=Basis.CONTENT)
    usual_doubts = Counter(other.doubt for other in ansi).most_common(1)
    return evolve(document, inherited_doubt=usual_doubts[0][0]) if usual_doubts else document


def converted(path: PurePath, document: Document, pages: CodePages) -> Document:
    """Returns the same text in UTF-8, with a BOM where the compiler needs one to read it so."""
    stored = document.stored
    target = _utf8_for(path, pages)
    if stored.encoding in (target, UTF8_BOM):
        return document
    if document.encoding.in_ide:
        raise DaiError(
            Code.ENCODING_CONFLICT,
            "The IDE holds this file, and decides how it is saved. To convert it, close it with file_close and "
            "repeat the call.",
        )
    if target.bom and pages.toolchain is Toolchain.EARLY_DELPHI:
        raise DaiError(
            Code.ENCODING_CONFLICT,
            "Nothing was converted: the project is for Delphi 7 or earlier, which cannot compile UTF-8. In a string, "
            "write a character as its code, such as #$2192. If a later Delphi builds it, tell project_configure.",
        )
    _check_known(document)
    return Document(target.bom + target.encode(document.text), target, Basis.BOM, document.kind)


def _new_sources_have_bom(pages: CodePages, neighbours: Neighbours) -> bool:
    if pages.requested:
        return pages.requested == UTF8_PAGE and pages.toolchain not in (Toolchain.FREE_PASCAL, Toolchain.EARLY_DELPHI)
    if pages.toolchain is not Toolchain.UNKNOWN:
        return pages.toolchain is Toolchain.DELPHI
    if pages.named:
        return False
    # ANSI sources may be meant for Delphi 7, and UTF-8 without a BOM for Lazarus.
    telling = [other for other in neighbours() if other.encoding.bom or not other.data.isascii()]
    return 2 * sum(bool(other.encoding.bom) for other in telling) >= len(telling)


def _ansi_among(documents: Iterable[Document]) -> list[Document]:
    return [document for document in documents if document.encoding.is_ansi and not document.data.isascii()]


def _utf8_for(path: PurePath, pages: CodePages) -> Encoding:
    if not FileKind.of(path).is_source:
        return UTF8
    # In Free Pascal a BOM changes what a literal compiles to, so it is left out where UTF-8 is read without it.
    usual = pages_for_suffix(path, b"", evolve(pages, requested=None)).named
    return UTF8 if usual and usual.basis is Basis.LAZARUS else UTF8_BOM


def _check_known(document: Document) -> None:
    """A conversion from the wrong page garbles the file for good."""
    page = document.encoding.code_page
    if document.shown_doubt:
        raise DaiError(Code.AMBIGUOUS_ENCODING, f"Nothing was converted. {document.shown_doubt.explained()}")
    if document.basis is Basis.ASSUMED and not document.data.isascii():
        raise DaiError(
            Code.AMBIGUOUS_ENCODING,
            f"Code page {page} is only assumed, and converting from the wrong one garbles the file. If its text "
            f'reads right, repeat the call with `encoding`: "{page}", or call project_configure(code_page: {page}).',
        )
    if document.has_undefined_bytes:
        raise DaiError(
            Code.ENCODING_CONFLICT,
            f"The file cannot become UTF-8, as some of its bytes are undefined in code page {page}. "
            "Pass its real `encoding`.",
        )
