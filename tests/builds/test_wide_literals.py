"""Free Pascal never makes a program whose Unicode strings hold the single bytes of a double-byte page."""

import pytest

from tests.builds.test_free_pascal import program, ran
from tests.builds.test_staleness import lazarus_project
from tests.support.projects import put, unit

pytestmark = pytest.mark.usefixtures("fpc")


@pytest.mark.parametrize(("page", "word"), [("gbk", "你好"), ("cp932", "漢字")])
def test_such_a_literal_fails_the_build_until_its_file_is_converted(start, tmp_path, page, word):
    put(tmp_path / "u.pas", unit("u", f"const W = '{word}'; // old").encode(page))
    server = start(program(tmp_path, "Write(Length(UnicodeString(W)));", "u"))
    server.call("project_configure", code_page=page)
    result = server.call("project_compile")
    assert (result["succeeded"], "convert_to_utf8" in result["message"]) == (False, True)
    seen = server.call("file_read", file="u.pas")["sha256"]
    edits = [{"old_text": "// old", "new_text": "// new"}]
    server.call("file_edit", file="u.pas", expected_sha256=seen, edits=edits, convert_to_utf8=True)
    assert ran(server)["output"] == "2"


@pytest.mark.parametrize(
    ("declared", "length"), [("const W: AnsiString = '你好';", "4"), ("const W: WideString = 'a'; // 你好", "1")]
)
def test_bytes_in_an_ansi_string_and_comments_and_unused_units_build(start, tmp_path, declared, length):
    put(tmp_path / "u.pas", unit("u", declared).encode("gbk"))
    put(tmp_path / "unused.pas", unit("unused", "const W: WideString = '你好';").encode("gbk"))
    server = start(program(tmp_path, "Write(Length(W));", "u"))
    server.call("project_configure", code_page="gbk")
    assert ran(server)["output"] == length


def test_lazarus_is_not_advised_to_take_a_page_that_free_pascal_lacks(start, tmp_path):
    server = start(lazarus_project(tmp_path, "", "SysUtils"))
    server.call("project_configure", code_page="gbk")
    result = server.call("project_compile")
    assert (result["succeeded"], "lacks code page 936" in result["message"]) == (True, True)
    assert "-Fc" not in result["message"]
