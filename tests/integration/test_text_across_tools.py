"""The text rules where they are easily forgotten: data files, plain folders, prompts, resources and restarts."""

import pytest

from tests.support.calls import edit, read, refused
from tests.support.http import stateless
from tests.support.projects import dproj, put, unit

CHINESE = unit("U", "// 这是主程序的说明文字").encode("gbk")
LONG = unit("U", "const A = 1;", "// more\r\n" * 30)


@pytest.fixture
def project(tmp_path):
    put(tmp_path / "repository/app/U.pas", CHINESE)
    return dproj(tmp_path / "repository/app/App.dproj", ["U.pas"]).parent


@pytest.mark.parametrize("name", ["App.ini", "query.sql", "App.rc"])
def test_a_chinese_word_that_is_valid_utf8_by_chance_is_read_in_the_projects_page(start, project, name):
    put(project / name, b"Name=x\r\n")
    server = start(project)
    server.call("project_configure", code_page=936)
    edit(server, name, "x", "目录")
    assert (project / name).read_bytes() == "Name=目录\r\n".encode("gbk")
    result = read(server, name)
    assert result["content"] == "Name=目录\r\n"
    assert "also valid UTF-8" in result["warning"]


def test_chinese_in_utf8_stays_utf8_beside_gbk_sources(start, project):
    put(project / "query.sql", "-- 目录\r\n".encode())
    server = start(project)
    server.call("project_configure", code_page=936)
    result = read(server, "query.sql")
    assert (result["content"], result["warning"]) == ("-- 目录\r\n", None)


def test_an_edit_is_refused_if_the_next_read_would_take_it_for_utf8(start, project):
    put(project / "notes.txt", "说明文字\r\n".encode("gbk"))
    server = start(project)
    server.call("project_configure", code_page=936)
    with refused("ambiguous_encoding", "also valid UTF-8", '`encoding`: "936"'):
        edit(server, "notes.txt", "说明文字", "目录")
    edit(server, "notes.txt", "说明文字", "目录", encoding="936")
    assert (project / "notes.txt").read_bytes() == "目录\r\n".encode("gbk")


def test_a_projects_page_holds_while_a_folder_above_it_is_served(start, project):
    root = project.parent
    put(root / "A.pas", unit("A", "// Größe").encode("cp1252"))
    start(project).call("project_configure", code_page=936)
    server = start(root)
    assert server.call("project_configure", code_page=0)["project"] == str(root)
    assert read(server, "app/U.pas")["encoding_basis"] == "project_setting"
    assert "Größe" in read(server, "A.pas")["content"]
    for word, name in (("说明", "U.pas"), ("Größe", "A.pas")):
        found = server.call("source_search", query=word)
        assert name in str(found["matches"])
        assert "doubt" not in (found["warning"] or "")


@pytest.mark.parametrize("name", ["explain_unit", "write_tests"])
def test_a_prompt_names_the_doubt_about_its_unit(start, project, name):
    _, response, _ = stateless(
        start(project), "prompts/get", {"Mcp-Name": name}, name=name, arguments={"file": "U.pas"}
    )
    assert "project_configure(code_page: 936)" in response["result"]["messages"][-1]["content"]["text"]


def test_a_buffers_resource_gives_no_garbled_text(start, project):
    server = start(project)
    server.call("file_open", file="U.pas")
    uri = "dai://buffer/U.pas"
    _, response, _ = stateless(server, "resources/read", {"Mcp-Name": uri}, uri=uri)
    assert "project_configure(code_page: 936)" in response["error"]["message"]
    server.call("project_configure", code_page=936)
    _, response, _ = stateless(server, "resources/read", {"Mcp-Name": uri}, uri=uri)
    assert "说明" in response["result"]["contents"][0]["text"]


@pytest.mark.parametrize("is_same_chat", [True, False])
def test_the_hash_of_a_partial_read_replaces_nothing_after_a_restart(start, project, is_same_chat):
    put(project / "U.pas", LONG)
    first = start(project)
    sha256 = first.call("file_read", file="U.pas")["sha256"]
    server = start(project)
    server.chat = first.chat if is_same_chat else "resumed"
    with refused("hash_conflict", "read it whole"):
        server.call("file_write", file="U.pas", content=unit("U"), expected_sha256=sha256)
    read(server, "U.pas")
    assert server.call("file_write", file="U.pas", content=unit("U"), expected_sha256=sha256)["changed"]


def test_the_hash_of_a_read_that_became_whole_outlasts_a_restart(start, project):
    put(project / "U.pas", LONG)
    first = start(project)
    first.call("file_read", file="U.pas")
    sha256 = read(first, "U.pas")["sha256"]
    assert start(project).call("file_write", file="U.pas", content=unit("U"), expected_sha256=sha256)["changed"]


def test_an_include_of_the_main_source_that_cannot_be_read_is_named(start, tmp_path):
    put(tmp_path / "old/Old.dpr", "program Old;\r\nuses {$I units.inc};\r\nbegin\r\nend.\r\n")
    put(tmp_path / "old/units.inc", "U in 'U.pas'".encode("utf-16-le"))
    listing = str(start(tmp_path / "old/Old.dpr").call("projects_list"))
    assert "units.inc, which may list units but cannot be read" in listing
    assert "UTF-16 without a BOM" in listing
