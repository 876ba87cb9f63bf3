from pathlib import PurePath

import pytest

from domain.errors import Code, DaiError
from domain.text.diff import minimal_splices, unified_diff
from domain.text.document import Document, Splice, spliced_text
from domain.text.editing import Reviser
from domain.text.encoding import UTF8
from domain.text.matching import Replacement
from domain.text.positions import utf16_length, utf16_prefix


def edited(text, *pairs, name="a.inc"):
    return (
        Reviser(PurePath(name))
        .edit(Document(text.encode(), UTF8), [Replacement(*pair) for pair in pairs])
        .document.text
    )


def refusal(text, *pairs):
    with pytest.raises(DaiError) as caught:
        edited(text, *pairs)
    return caught.value


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("a\r\nb\nc\rd", "b", "b1\nb2", "a\r\nb1\nb2\nc\rd"),
        ("a\r\nb\nc\rd", "a\nb\r\nc", "a1\r\na2\nb\nc", "a1\r\na2\r\nb\nc\rd"),
        ("a\nb", "b", "b\r\nc", "a\nb\nc"),
        ("a", "a", "a\nb", "a\nb"),
        ("a\rX\nb", "X", "", "a\r\n\nb"),
        ("\tA;\n", "\tA;", "\tB;", "\tB;\n"),
        ("\tA;\n", "\tA;\n", "\tB;\n\tA;\n", "\tB;\n\tA;\n"),
        ("\tA := 1;\n", "\tA := 1;", "\tA := 2;\n\tB;", "\tA := 2;\n\tB;\n"),
        ("  A;\n", "  A;\n", "\tB;\n  A;\n", "  B;\n  A;\n"),
        ("  A;\nend;\n\tB;\nend;", "B;", "B;\n\tC;", "  A;\nend;\n\tB;\n\tC;\nend;"),
        ("\tA;\nend;\n  B;\n  C;", "B;", "B;\n\tD;", "\tA;\nend;\n  B;\n  D;\n  C;"),
        ("begin\nend;", "begin", "begin\n\tA;", "begin\n\tA;\nend;"),
        ("a\tb", "a\tb", "x\ty", "x\ty"),
        ("  S := '';", "''", "'\t' +\tT", "  S := '\t' +  T;"),
        ("  S := 'ab';", "b", "\tb", "  S := 'a\tb';"),
        ("  // it's\nA;", "A;", "\tA;", "  // it's\n  A;"),
    ],
)
def test_line_ends_and_tabs(text, old, new, expected):
    assert edited(text, (old, new)) == expected


def test_tabs_outside_pascal_are_left_as_given():
    assert edited("all:", ("all:", "all:\n\tmake"), name="Makefile") == "all:\n\tmake"


@pytest.mark.parametrize(
    ("new", "expected"),
    [("'ä'", "#228"), ("'a😀'", "'a'#55357#56832"), ("'it''s ä'#13'x'", "'it''s '#228#13'x'"), ("'b'", "'b'")],
)
def test_form_strings_that_gain_a_non_ascii_character_are_escaped(new, expected):
    assert edited("A = 'ö'\nB = 'x'\n", ("'x'", new), name="a.dfm") == f"A = 'ö'\nB = {expected}\n"


@pytest.mark.parametrize(
    ("old", "content", "expected"),
    [("a\r\n\r\n", "b", "b\r\n\r\n"), ("a", "b\n", "b"), ("a\r\n", "a", "a"), ("a\r\n", "a\n\n", "a\r\n\r\n")],
)
def test_final_line_ends_of_a_source_change_only_when_nothing_else_does(old, content, expected):
    assert Reviser(PurePath("a.inc")).rewrite(Document(old.encode(), UTF8), content).document.text == expected


@pytest.mark.parametrize(
    ("content", "expected"), [("a\nb\n", "a\nb\n"), ("a\r\nb\n", "a\r\nb\r\n"), ("a\rb", "a\r\nb"), ("\ufeffa", "a")]
)
def test_a_new_file_keeps_uniform_lf_and_is_crlf_otherwise(content, expected):
    assert Reviser(PurePath("a.txt")).create(content).document.data == expected.encode()


def test_all_edits_refer_to_the_original_text():
    assert edited("a b", ("b", "a"), ("a", "b")) == "b a"
    assert edited("ab", ("a", "1"), ("b", "2")) == "12"


def test_overlaps_are_refused():
    assert refusal("abc", ("ab", ""), ("bc", "")).code is Code.OVERLAPPING_EDITS
    assert refusal("aaa", ("aa", "")).code is Code.AMBIGUOUS_MATCH


def test_a_failed_match_shows_the_nearest_text_and_the_cause():
    text = "begin\n  Total := 1;\nend;\nbegin\n\tCount := Count + 1;\nend;\n"
    error = refusal(text, ("begin\n  count := count + 1;\nend;", ""))
    assert "line 4. It differs only in spacing or letter case.\nbegin\n\tCount := Count + 1;\nend;" in error.message
    assert "line 2.\n  Total := 1;" in refusal(text, ("Total := 2;", "")).message
    assert "Nothing similar" in refusal(text, ("zzzz", "")).message


def test_splices_are_as_small_as_the_change():
    assert minimal_splices("one two\nthree four\n", "one too\nthree\n") == [Splice(5, 6, "o"), Splice(13, 18, "")]


def test_a_large_file_without_a_unique_line_keeps_what_stayed():
    old = "".join(f"  {number % 7},\n" for number in range(60_000))
    new = "x" + old[:150_000] + "  9,\n" + old[150_000:] + "y"
    splices = minimal_splices(old, new)
    assert spliced_text(old, splices) == new
    assert sum(len(splice.text) for splice in splices) < 100


def test_unified_diff():
    old = "".join(f"{number}\r\n" for number in range(1, 13))
    assert unified_diff("a.pas", old, old.replace("2\r\n3", "two\r\n3").removesuffix("\r\n")) == (
        "--- a/a.pas\n+++ b/a.pas\n@@ -1,5 +1,5 @@\n 1\n-2\n+two\n 3\n 4\n 5\n"
        "@@ -9,4 +9,4 @@\n 9\n 10\n 11\n-12\n+12\n\\ No newline at end of file\n"
    )
    assert unified_diff("a", None, "x\n") == "--- /dev/null\n+++ b/a\n@@ -0,0 +1,1 @@\n+x\n"


def test_characters_count_as_delphi_counts_them():
    assert utf16_length("a😀") == 3
    assert [utf16_prefix("a😀b", units) for units in (1, 2, 3, 4)] == ["a", "a", "a😀", "a😀b"]
