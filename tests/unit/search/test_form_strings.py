"""A form's strings are found as the user sees them, at the place where the form spells them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domain.forms.spelling import spell_string
from domain.search.form_strings import PlainForm
from domain.search.hits import hits, summary_of
from domain.search.patterns import TextPattern
from domain.text.kinds import FileKind


def found(text, query, **options):
    pattern = TextPattern(query, options.get("regex", False), False, options.get("whole_word", False))
    return [(hit.line, hit.column, hit.form_string) for hit in hits(text, FileKind.FORM, pattern)]


@pytest.mark.parametrize(
    ("text", "query", "expected"),
    [
        ("C = 'Gr'#246#223'e'", "größe", [(1, 6, "Größe")]),
        ("C = 'Gr'#246#223'e'", "ße", [(1, 13, "Größe")]),
        ("C = 'Gr'#246#223'e'", "Gr", [(1, 6, "Größe")]),
        ("C = 'Gr'#246#223'e'", "#246", [(1, 9, "Größe")]),
        ("C = #20320#$597D", "C = '你好'", [(1, 1, None)]),
        ("C = #55357#56832'!'", "😀!", [(1, 5, "😀!")]),
        ("C = #55357'!'#9999999", "!", [(1, 12, "\ufffd!\ufffd")]),
        ("C = 'It'#39's'\nD = 'It''s'", "it's", [(1, 6, "It's"), (2, 6, "It's")]),
        ("C = \n  'one tw' +\n  'o three'\nD = 'two'", "two", [(2, 8, "one two three"), (4, 6, None)]),
        ("C = 'a'#13#10'b'", "a\r\nb", [(1, 6, "a\nb")]),
        ("L = (\n'one'\n'two')", "onetwo", []),
    ],
)
def test_places(text, query, expected):
    assert found(text, query) == expected


def test_only_forms_are_read_so():
    assert list(hits("'a'#98", FileKind.UNIT, TextPattern("ab", False, False))) == []


@given(st.text("ab '+#ö你😀", min_size=1, max_size=150), st.data())
def test_every_part_of_a_string_that_delphi_wrote_is_found(value, data):
    text = "Caption = " + spell_string(value, "\n  ") + "\nend"
    start = data.draw(st.integers(0, len(value) - 1))
    part = value[start : start + data.draw(st.integers(1, 20))]
    assert f"'{value}'" in PlainForm(text).text
    assert TextPattern(part, False, False).prefilter.admits(summary_of(text, FileKind.FORM))
    assert found(text, part)


def test_a_long_string_is_shown_around_the_match():
    ((_, _, shown),) = found("C = " + spell_string("ä" * 1000 + "needle" + "ö" * 1000, "\n"), "needle")
    assert shown == "…" + "ä" * 80 + "needle" + "ö" * 154 + "…"
