"""Where a pattern occurs in a text, as lines, columns and excerpts."""

import heapq
import re
from collections.abc import Iterator
from itertools import groupby

from attrs import frozen

from domain.search.form_strings import PlainForm
from domain.search.patterns import TextPattern
from domain.search.prefilter import Summary
from domain.text.kinds import FileKind
from domain.text.line_ends import flatten
from domain.text.positions import line_span, utf16_length

_EXCERPT_LENGTH = 240
_EXCERPT_LEAD = 80


@frozen
class Hit:
    line: int
    column: int
    excerpt: str
    excerpt_column: int
    """The column of the line at which the excerpt starts."""
    excerpt_truncated: bool
    form_string: str | None
    """What the string at this place says, if the form spells it with codes or over several lines."""


def searchable(text: str, pattern: TextPattern) -> str:
    return text if pattern.sees_carriage_returns else flatten(text)


def summary_of(text: str, kind: FileKind) -> Summary:
    """Returns a summary of all that `hits` can find in the text."""
    form = _plain_form(text, kind)
    return Summary.of(f"{text}\n{form.text}" if form else text)


def has_hit(text: str, kind: FileKind, pattern: TextPattern) -> bool:
    if pattern.occurs_in(text):
        return True
    form = _plain_form(text, kind)
    return form is not None and pattern.occurs_in(form.text)


def hits(text: str, kind: FileKind, pattern: TextPattern, seconds: float | None = None) -> Iterator[Hit]:
    """Finds the pattern in a text that is `searchable` already."""
    form = _plain_form(text, kind)
    # The same length as `text`, with one LF for each line end.
    ruled = re.sub(r"\r(?!\n)", "\n", text) if pattern.sees_carriage_returns else text
    line, counted = 1, 0
    for start in _starts(text, form, pattern, seconds):
        line += ruled.count("\n", counted, start)
        counted = start
        line_start, line_end = line_span(ruled, start)
        first = line_start if line_end - line_start <= _EXCERPT_LENGTH else max(line_start, start - _EXCERPT_LEAD)
        last = min(line_end, first + _EXCERPT_LENGTH)
        yield Hit(
            line=line,
            column=utf16_length(text[line_start:start]) + 1,
            excerpt=text[first:last].rstrip("\r"),
            excerpt_column=utf16_length(text[line_start:first]) + 1,
            excerpt_truncated=(first, last) != (line_start, line_end),
            form_string=form.string_at(start, _EXCERPT_LENGTH) if form else None,
        )


def _plain_form(text: str, kind: FileKind) -> PlainForm | None:
    if kind is not FileKind.FORM:
        return None
    form = PlainForm(text)
    return form if form.differs else None


def _starts(text: str, form: PlainForm | None, pattern: TextPattern, seconds: float | None) -> Iterator[int]:
    as_written = (start for start, _ in pattern.spans(text, seconds))
    if form is None:
        return as_written
    as_shown = (form.source_offset(start) for start, _ in pattern.spans(form.text, seconds))
    return (start for start, _ in groupby(heapq.merge(as_written, as_shown)))
