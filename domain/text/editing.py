"""From what an agent asks for to the document that results. Every write goes through here."""

from collections.abc import Sequence
from pathlib import PurePath

from attrs import evolve, field, frozen

from domain.errors import Code, DaiError
from domain.pascal.structure import check_unit
from domain.text.choosing import Neighbours, blank, converted, following
from domain.text.code_pages import CodePages
from domain.text.decoding import decode_file
from domain.text.diff import minimal_splices
from domain.text.document import MAXIMUM_FILE_BYTES, ByteSplice, Document, Splice, spliced_bytes
from domain.text.encoding import UTF8_BOM, Basis
from domain.text.house_style import in_local_indentation, with_escaped_strings
from domain.text.kinds import FileKind
from domain.text.line_ends import LineEnding, check_line_count, flatten, unflatten
from domain.text.matching import Replacement, locate
from domain.text.splicing import spliced


@frozen
class Revision:
    document: Document
    tabs_replaced: bool = False


@frozen
class Reviser:
    """Works out the new bytes of the file at `path`."""

    path: PurePath
    pages: CodePages = field(factory=CodePages)
    neighbours: Neighbours = list
    replace_tabs: bool = True
    convert_to_utf8: bool = False

    @property
    def kind(self) -> FileKind:
        return FileKind.of(self.path)

    def create(self, content: str) -> Revision:
        content = content.removeprefix("\ufeff")
        document = blank(self.path, content, self.pages, self.neighbours)
        return self._apply(document, [Splice(0, 0, flatten(content))], content, exists=False)

    def rewrite(self, document: Document, content: str) -> Revision:
        """Gives the document this whole text, by changing only what differs."""
        if not document.text.startswith("\ufeff"):
            content = content.removeprefix("\ufeff")
        old, new = flatten(document.text), flatten(content)
        check_line_count(old)
        check_line_count(new)
        old_body, new_body = old.rstrip("\n"), new.rstrip("\n")
        # Agents drop or add a final line end without meaning to. Changing nothing else means it.
        if self.kind.is_pascal and old_body and new_body and old_body != new_body:
            new = new_body + old[len(old_body) :]
        return self._apply(document, minimal_splices(old, new), content)

    def edit(self, document: Document, replacements: Sequence[Replacement]) -> Revision:
        flat, given = flatten(document.text), "".join(new for _, new in replacements)
        check_line_count(flat)
        check_line_count(given)
        splices = [
            splice
            for start, end, new in locate(flat, replacements)
            for splice in minimal_splices(flat[start:end], new, start)
        ]
        return self._apply(document, splices, given)

    def _apply(self, document: Document, asked: list[Splice], given: str, exists: bool = True) -> Revision:
        if self.convert_to_utf8:
            document = converted(self.path, document, self.pages)
        if any("\0" in splice.text for splice in asked):
            raise DaiError(Code.INVALID_ARGUMENT, "The new text holds a NUL character; write it as #0.")
        revision = self._spliced(document, asked, given) if asked else Revision(document)
        revised = revision.document
        if len(revised.data) > MAXIMUM_FILE_BYTES:
            raise DaiError(Code.TOO_LARGE, f"The result would exceed {MAXIMUM_FILE_BYTES >> 20} MiB.")
        check_line_count(revised.text)
        if self.kind is FileKind.UNIT and asked:
            check_unit(document.text if exists else None, revised.text)
        return revision

    def _spliced(self, document: Document, asked: list[Splice], given: str) -> Revision:
        flat = flatten(document.text)
        splices = self._in_house_style(flat, asked)
        if not all(splice.text.isascii() for splice in splices):
            document = following(document, self.pages, self.neighbours)
        first_line_end = "\n" if LineEnding.of(given) is LineEnding.LF else "\r\n"
        revised = spliced(document, unflatten(document.text, splices, first_line_end))
        self._check_reads_back(revised)
        return Revision(revised, tabs_replaced=self.kind.is_pascal and splices != asked)

    def _in_house_style(self, flat: str, asked: list[Splice]) -> list[Splice]:
        if self.kind.is_pascal and self.replace_tabs:
            return in_local_indentation(flat, asked)
        if self.kind is FileKind.FORM and not all(splice.text.isascii() for splice in asked):
            return minimal_splices(flat, with_escaped_strings(flat, asked))
        return asked

    def _check_reads_back(self, revised: Document) -> None:
        """ANSI bytes can happen to be valid UTF-8, and the next read would then show another text."""
        if not revised.encoding.is_ansi or revised.basis is Basis.ARGUMENT:
            return
        next_read = decode_file(self.path, revised.data, self.pages)
        if next_read.basis not in (Basis.CONTENT, Basis.BOM) or next_read.text == revised.text:
            return
        page = revised.encoding.code_page
        advice = f'Pass `encoding`: "{page}" to this call and to later reads.'
        if revised.basis is Basis.ASSUMED:
            advice = "That page is only assumed: name it with the `encoding` argument or project_configure."
        raise DaiError(
            Code.AMBIGUOUS_ENCODING,
            f"In code page {page} the result is also valid UTF-8, and would be read as that. {advice}",
        )


def with_text(document: Document, text: str) -> Document:
    """Returns the document holding exactly this text, with no rule applied. For text that a user's editor held.

    It never refuses, as that text would be lost: where the encoding cannot hold it, the result is UTF-8.
    """
    byte_splices = document.byte_splices(minimal_splices(document.text, text))
    if byte_splices is not None:
        result = evolve(document, data=spliced_bytes(document.data, byte_splices))
        if result.text == text:
            return result
    return Document(UTF8_BOM.bom + UTF8_BOM.encode(text), UTF8_BOM)


def byte_changes(before: Document, after: Document) -> list[ByteSplice]:
    """The smallest byte ranges that turn one state of a buffer into another."""
    splices = before.byte_splices(minimal_splices(before.text, after.text))
    return [ByteSplice(0, len(before.data), after.data)] if splices is None else splices
