"""Putting new text into a document's own bytes, or refusing. No byte that a splice does not address ever changes."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence

from attrs import evolve

from domain.errors import Code, DaiError
from domain.pascal.structure import comment_spans
from domain.text.document import Document, Splice, non_ascii_additions, spliced_bytes, spliced_text
from domain.text.doubts import Cause
from domain.text.encoding import REPLACEMENT, Basis, character_codes
from domain.wording import some_names

_NAMED_CHARACTERS = 5


def spliced(document: Document, splices: Sequence[Splice]) -> Document:
    """Returns the document with the splices made. Raises if its encoding could garble the new or the old text."""
    added = "".join(splice.text for splice in splices)
    text = spliced_text(document.text, splices)
    if not added.isascii():
        _check_no_doubt(document)
        _check_no_replacement_character(document, added)
        _check_page_has(document, added)
        _check_compiler_reads(document, splices, text)
    byte_splices = document.byte_splices(splices)
    if byte_splices is None:
        raise DaiError(Code.ENCODING_CONFLICT, "The new text holds characters that this encoding cannot store.")
    result = evolve(document, data=spliced_bytes(document.data, byte_splices))
    if result.text != text:
        raise DaiError(
            Code.ENCODING_CONFLICT,
            "The new text would fuse with an undefined byte beside it into another character. "
            "Replace that byte too, or check the `encoding` argument.",
        )
    _check_no_character_is_cut(document, result)
    return result


def _check_no_doubt(document: Document) -> None:
    if document.doubt:
        raise DaiError(
            Code.AMBIGUOUS_ENCODING,
            f"No non-ASCII text is added until the code page is settled. {document.doubt.explained()}",
        )


def _check_no_replacement_character(document: Document, added: str) -> None:
    if REPLACEMENT in added and document.has_undefined_bytes:
        raise DaiError(
            Code.ENCODING_CONFLICT,
            "The new text copies U+FFFD, which stands for bytes that this encoding does not define. "
            "Leave those characters where they are, or pass the right `encoding`.",
        )


def _check_page_has(document: Document, added: str) -> None:
    """An IDE would take the text, and then convert the file or drop the characters when it saves."""
    stored = document.stored
    lacking = [character for character in dict.fromkeys(added) if stored.encoding.spelled(character) is None]
    if not lacking:
        return
    page = stored.encoding.code_page
    names = some_names([f"{character} (U+{ord(character):04X})" for character in lacking], _NAMED_CHARACTERS)
    instead = "Use other characters"
    if document.kind.is_pascal:
        instead = f"In a string, write {character_codes(lacking[0], hexadecimal=True)} outside the quotes"
    advice = f"{instead}, or pass convert_to_utf8: true to file_edit or file_write, which converts the whole file."
    if stored.basis is Basis.ASSUMED:
        advice += f" Page {page} is only assumed; project_configure names the project's real one."
        if not stored.data.isascii():
            advice += " Converting needs that, or the `encoding` argument."
    raise DaiError(Code.ENCODING_CONFLICT, f"Code page {page} lacks {names}. Nothing was changed. {advice}")


def _check_compiler_reads(document: Document, splices: Sequence[Splice], text: str) -> None:
    """Delphi takes a source without a BOM for ANSI, unless its project says otherwise. Only comments do not care."""
    if not (document.kind.is_pascal and document.stored.basis is Basis.CONTENT):
        return
    edges = [edge for span in comment_spans(text) for edge in span]
    for offset in non_ascii_additions(splices):
        if bisect_right(edges, offset) % 2 == 0:
            codes = character_codes(text[offset], hexadecimal=True)
            raise DaiError(
                Code.AMBIGUOUS_ENCODING,
                f"This source is UTF-8 without a BOM, so Delphi would compile {text[offset]} as ANSI text, and garble "
                f"it. Nothing was changed. In a string, write {codes} outside the quotes; or pass "
                "convert_to_utf8: true, which adds a BOM. If the compiler does read it as UTF-8, pass `encoding`: "
                '"utf-8", or say so for good with DCC_CodePage 65001 or project_configure(code_page: 65001).',
            )


def _check_no_character_is_cut(before: Document, after: Document) -> None:
    """In Chinese or Japanese, what shows as an ASCII letter may be the second byte of a character."""
    doubt = before.doubt if before.basis is Basis.ASSUMED else None
    likely = before.likely_reading if doubt and doubt.cause is Cause.OTHER_SCRIPT else None
    if doubt is None or likely is None:
        return
    appeared = Counter(evolve(likely, data=after.data).text) - Counter(likely.text)
    if not "".join(appeared).isascii():
        raise DaiError(
            Code.AMBIGUOUS_ENCODING,
            f"The edit would cut a character of several bytes in two. Nothing was changed. {doubt.explained()}",
        )
