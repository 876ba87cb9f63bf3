"""Generated files in every encoding and line end: only what an edit addresses changes."""

import codecs
from pathlib import PurePath

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.errors import Code, DaiError
from domain.text.code_pages import CodePages
from domain.text.decoding import decode
from domain.text.document import spliced_bytes
from domain.text.editing import Reviser, byte_changes, with_text
from domain.text.kinds import FileKind
from domain.text.line_ends import flatten
from domain.text.matching import Replacement

# Name: code page, BOM, codec, its own characters, and awkward bytes that re-encoding would damage.
ENCODINGS = {
    "utf-8": (65001, b"", "utf-8", "äЖ表😀\u2028", []),
    "utf-8-bom": (1252, codecs.BOM_UTF8, "utf-8", "äЖ表😀\ufeff", [b"\xff", b"\xe2\x82 "]),
    "utf-16le": (1252, codecs.BOM_UTF16_LE, "utf-16-le", "äЖ表😀\u0a0d", [b"\x00\xd8 \x00"]),
    "utf-16be": (1252, codecs.BOM_UTF16_BE, "utf-16-be", "äЖ表😀\u0a0d", [b"\xd8\x00\x00 "]),
    "1250": (1250, b"", "cp1250", "čřłő", [b"\x81", b"\x98"]),
    "1251": (1251, b"", "cp1251", "ЖяЁ№", [b"\x98"]),
    "1252": (1252, b"", "cp1252", "äß€…", [b"\x81", b"\x8d", b"\x9d"]),
    "932": (932, b"", "cp932", "表ソｱ能", [b"\x87\x90", b"\xfa\x4a", b"\xee\xf9", b"\x81 "]),
    "936": (936, b"", "gbk", "中文乗俓", [b"\x80", b"\xff", b"\x81 "]),
}
LINE_ENDS = {"crlf": ["\r\n"], "lf": ["\n"], "cr": ["\r"], "mixed": ["\r\n", "\n", "\r"]}
REVISER = Reviser(PurePath("a.inc"))
each_encoding = pytest.mark.parametrize("name", ENCODINGS)
each_line_end = pytest.mark.parametrize("line_end", LINE_ENDS)


def stretches(name, line_end):
    _, _, codec, characters, awkward = ENCODINGS[name]
    pieces = [*characters, "a", "begin", " ", "\t", "'", "\x0c", "\x1a", *LINE_ENDS[line_end] * 3]
    return st.lists(st.sampled_from([*(piece.encode(codec) for piece in pieces), *awkward]), max_size=30).map(b"".join)


def opened(name, *parts):
    page, bom, codec, _, _ = ENCODINGS[name]
    body = b"".join(part if isinstance(part, bytes) else part.encode(codec) for part in ("x", *parts))
    return decode(bom + body, FileKind.PASCAL, CodePages(requested=page))


@each_encoding
@each_line_end
@settings(max_examples=25)
@given(data=st.data())
def test_writing_back_changes_nothing_and_an_edit_changes_one_character(name, line_end, data):
    head, tail = (data.draw(stretches(name, line_end)) for _ in range(2))
    new = data.draw(st.sampled_from(["8", ENCODINGS[name][3][0]]))
    document, expected = opened(name, head, "7", tail), opened(name, head, new, tail).data

    assert REVISER.rewrite(document, document.text).document.data == document.data
    assert REVISER.rewrite(document, flatten(document.text)).document.data == document.data
    assert REVISER.edit(document, [Replacement("7", new)]).document.data == expected
    assert (
        REVISER.edit(document, [Replacement(document.text, document.text.replace("7", new))]).document.data == expected
    )
    assert REVISER.rewrite(document, flatten(document.text).replace("7", new)).document.data == expected


@each_encoding
@settings(max_examples=40)
@given(data=st.data())
def test_what_lies_between_two_changes_keeps_its_bytes(name, data):
    middle = data.draw(stretches(name, "mixed"))
    document = opened(name, "7 ", middle, " 9")
    result = REVISER.rewrite(document, document.text.replace("7", "6").replace("9", "8"))
    assert result.document.data == opened(name, "6 ", middle, " 8").data


TEXTS = st.lists(st.sampled_from(["a", "b", "ab", " ", "ä", "😀", "\r", "\n", "\r\n"]), max_size=25).map("".join)


@settings(max_examples=600)
@given(old=TEXTS, new=TEXTS)
def test_any_rewrite_yields_the_lines_that_were_asked_for(old, new):
    document = opened("utf-8", old)
    assert flatten(Reviser(PurePath("a.txt")).rewrite(document, "x" + new).document.text) == flatten("x" + new)
    exact = with_text(document, new)
    assert exact.text == new
    assert spliced_bytes(document.data, byte_changes(document, exact)) == exact.data


@pytest.mark.parametrize(
    ("name", "body", "old", "new"),
    [
        ("1252", b"\x81 a", "a", "Ж"),
        ("932", b"\x81 a", " a", "a"),
        ("utf-8-bom", b"\xff a", "a", "\ufffd"),
    ],
)
def test_an_edit_that_would_damage_undefined_bytes_is_refused(name, body, old, new):
    with pytest.raises(DaiError) as caught:
        REVISER.edit(opened(name, body), [Replacement(old, new)])
    assert caught.value.code is Code.ENCODING_CONFLICT


def test_a_look_alike_is_never_stored_for_a_character_that_the_code_page_lacks():
    with pytest.raises(DaiError, match="U\\+2212"):
        REVISER.edit(opened("932", "a"), [Replacement("a", "−")])
