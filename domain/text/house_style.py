"""How added text is spelled: tabs in Pascal code, and non-ASCII strings in forms."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from domain.pascal.structure import string_spans
from domain.text.document import Splice, non_ascii_additions, spliced_text
from domain.text.encoding import character_codes

_INDENT = re.compile(r"^[ \t]++(?=[^\n])", re.MULTILINE)
_FORM_STRING = re.compile(r"(?:'[^'\n]*'|#[0-9]+)+")
_FORM_PIECE = re.compile(r"'((?:[^'\n]|'')*)'|#[0-9]+")


def in_local_indentation(flat: str, splices: Sequence[Splice]) -> list[Splice]:
    """Turns each added tab into two spaces where the lines around are indented with spaces, except in a string."""
    if not any("\t" in splice.text for splice in splices):
        return list(splices)
    string_edges = [edge for span in string_spans(spliced_text(flat, splices)) for edge in span]
    indents = list(_INDENT.finditer(flat))
    indent_starts = [indent.start() for indent in indents]

    def is_among_spaces(splice: Splice) -> bool:
        """Looks at the indented lines that the splice touches, and at the nearest one above and below."""
        first = max(0, bisect_left(indent_starts, splice.start) - 1)
        around = indents[first : bisect_left(indent_starts, splice.end) + 1]
        return bool(around) and not any("\t" in indent[0] for indent in around)

    def without_tabs(text: str, start: int) -> str:
        return re.sub("\t", lambda tab: "\t" if bisect_right(string_edges, start + tab.start()) % 2 else "  ", text)

    return [
        splice._replace(text=without_tabs(splice.text, start)) if is_among_spaces(splice) else splice
        for splice, start in _landings(splices)
    ]


def with_escaped_strings(flat: str, splices: Sequence[Splice]) -> str:
    """The new form text, with non-ASCII characters as `#nnn` in each string that gains one.

    The form reader takes raw bytes for ANSI; `#nnn` means the same under every code page.
    """
    new = spliced_text(flat, splices)
    added = non_ascii_additions(splices)

    def respelled(string: re.Match[str]) -> str:
        gained = bisect_right(added, string.end() - 1) > bisect_right(added, string.start())
        return _FORM_PIECE.sub(_escaped, string[0]) if gained else string[0]

    return _FORM_STRING.sub(respelled, new) if added else new


def _escaped(piece: re.Match[str]) -> str:
    if piece[0].isascii():
        return piece[0]
    runs = re.findall(r"[\x00-\x7f]+|[^\x00-\x7f]", piece[1])
    return "".join(f"'{run}'" if run.isascii() else character_codes(run) for run in runs)


def _landings(splices: Sequence[Splice]) -> Iterator[tuple[Splice, int]]:
    """Each splice with the offset at which its text stands afterwards."""
    shift = 0
    for splice in splices:
        yield splice, splice.start + shift
        shift += len(splice.text) - (splice.end - splice.start)
