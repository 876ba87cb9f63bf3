"""A code page belongs to a project: the tool, the owner's command, the page's actions, and the stored file."""

import json

import pytest

from dai.cli.app import main
from tests.support.calls import read, refused
from tests.support.http import initialize, request, send, stateless
from tests.support.page import Visitor
from tests.support.projects import dproj, groupproj, put, unit

CHINESE = unit("U", "// 你好").encode("gbk")
GERMAN = unit("U", "// Größe").encode("cp1252")


@pytest.fixture
def group(tmp_path):
    for name, data in (("East", CHINESE), ("West", GERMAN)):
        dproj(tmp_path / name / f"{name}.dproj", ["U.pas"])
        put(tmp_path / name / "U.pas", data)
    return groupproj(tmp_path / "All.groupproj", ["East\\East.dproj", "West\\West.dproj"])


@pytest.fixture
def project(tmp_path):
    """Unlike the example, it names no code page."""
    return dproj(tmp_path / "plain" / "Plain.dproj").parent


@pytest.fixture
def command(capsys):
    def run(*arguments):
        exit_code = main(["code-page", *map(str, arguments)])
        return exit_code, "".join(capsys.readouterr())

    return run


def stored(home):
    return json.loads((home / "code_pages.json").read_bytes())["code_pages"]


def test_each_project_has_its_own_page_which_outlasts_the_server(start, group, home):
    settings = (home / "settings.toml").read_bytes()
    start(group).call("project_configure", project="East", code_page=936)
    server = start(group)
    assert "你好" in read(server, group.parent / "East/U.pas")["content"]
    assert "Größe" in read(server, group.parent / "West/U.pas")["content"]
    assert stored(home) == {str(group.parent / "East/East.dproj"): 936}
    assert (home / "settings.toml").read_bytes() == settings


def test_a_plain_folder_takes_a_page_for_all_below_it(start, tmp_path):
    put(tmp_path / "repository/deep/U.pas", CHINESE)
    server = start(tmp_path / "repository")
    assert server.call("project_configure", code_page=936)["project"] == str(tmp_path / "repository")
    assert "你好" in read(server, "deep/U.pas")["content"]


def test_numbers_and_names_are_taken_and_anything_else_is_refused(headless, home):
    pages = {936: 936, 932.0: 932, " 950 ": 950, "GBK": 936, "Shift_JIS": 932, "windows-1251": 1251, "utf-8": 65001}
    for given, page in (pages | dict.fromkeys((0, "0", "", "none"))).items():
        assert headless.call("project_configure", code_page=given)["code_page"] == page
    for given in (4711, -1, 1200, 936.5, True, False, "klingon", [936]):
        with refused("invalid_argument"):
            headless.call("project_configure", code_page=given)
    with refused("invalid_argument", "Give code_page"):
        headless.call("project_configure")
    assert stored(home) == {}


def test_it_takes_project_write(start, project, home):
    with refused("permission_denied", "project_write"):
        start(project, allow="project_read").call("project_configure", code_page=936)
    assert not (home / "code_pages.json").exists()


def test_a_page_that_the_project_file_would_overrule_is_refused(start, tmp_path, home, command):
    file = dproj(tmp_path / "P.dproj", code_page="1251")
    server = start(file)
    with refused("encoding_conflict", "1251", "DCC_CodePage", "project_option_set"):
        server.call("project_configure", code_page=936)
    exit_code, said = command("set", 936, "--project", file)
    assert (exit_code, "DCC_CodePage" in said) == (1, True)
    answer = Visitor().answer("save_code_pages", changes=[{"path": str(file), "code_page": "936"}])
    assert (answer["code"], (home / "code_pages.json").exists()) == ("encoding_conflict", False)
    assert server.call("project_configure", code_page=1251)["decided_by"] == "project_file"


def test_the_fake_ide_keeps_a_page_in_memory(start, project, home):
    server = start(project, ide="fake", on_disk=False)
    server.call("project_configure", code_page=936)
    assert "你好" in read(server, put(project / "U.pas", CHINESE))["content"]
    assert not (home / "code_pages.json").exists()


def test_it_is_listed_wherever_file_read_is(headless, home):
    session = {"Mcp-Session-Id": initialize(headless)[2]["Mcp-Session-Id"]}
    put(home / "settings.toml", "areas = ['files']\n")
    for answer in (send(headless, request("tools/list"), session, path="/mcp/core"), stateless(headless, "tools/list")):
        assert {"file_read", "project_configure"} <= {tool["name"] for tool in answer[1]["result"]["tools"]}


def test_the_owner_sets_shows_and_clears_with_and_without_a_server(start, group, command, home, monkeypatch):
    east = group.parent / "East"
    assert command("set", "gbk", "--project", east / "East.dproj")[0] == 0
    server = start(group)
    assert "你好" in read(server, east / "U.pas")["content"]
    assert command("set", 1251, "--project", group.parent)[0] == 0
    _, shown = command("--project", group)
    assert "East.dproj: Files without a BOM are in code page 936" in shown
    assert "West.dproj: Files without a BOM are in code page 1251" in shown

    monkeypatch.chdir(group.parent)
    assert command("clear")[0] == 0
    assert "Größe" in read(server, group.parent / "West/U.pas")["content"]
    assert command("clear")[0] == 1
    (east / "East.dproj").unlink()
    assert (command("clear", "--project", "East/East.dproj")[0], stored(home)) == (0, {})


def test_a_group_stands_for_its_projects_and_a_link_for_its_target(group, command, home, tmp_path):
    link = tmp_path / "link"
    link.symlink_to(tmp_path / "East", target_is_directory=True)
    for path in (group, link):
        assert command("set", 936, "--project", path)[0] == 0
    assert set(stored(home)) == {str(tmp_path / name) for name in ("East", "East/East.dproj", "West/West.dproj")}
    assert command("set", 936, "--project", tmp_path / "Absent")[0] == 1


def test_the_page_stores_all_changes_or_none_and_only_for_what_it_shows(start, group, home):
    start(group)
    owner = Visitor()
    east, west = (row["path"] for row in owner.ask("code_pages")["rows"])
    for path, page in ((west, "klingon"), (str(home), "936")):
        changes = [{"path": east, "code_page": "936"}, {"path": path, "code_page": page}]
        assert "code" in owner.answer("save_code_pages", changes=changes)
    assert not (home / "code_pages.json").exists()
    owner.ask("save_code_pages", changes=[{"path": east, "code_page": "gbk"}, {"path": west, "code_page": ""}])
    rows = owner.ask("code_pages")["rows"]
    assert [(row["stored"], row["in_force"]["basis"]) for row in rows] == [(936, "project_setting"), (None, "assumed")]


@pytest.mark.parametrize(
    ("text", "code", "cause"),
    [
        ('{"version": 2}', "newer_format", "Upgrade"),
        ('{"version": "1"}', "invalid_settings", "quotes"),
        ('{"version": 1, "code_pages": {"/a": "936"}}', "invalid_settings", "quotes"),
        ('{"version": 1, "code_pages": {"/a": 4711}}', "invalid_settings", "4711"),
        ('{"version": 1,\n,}', "invalid_settings", "line 2"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_and_left_alone(headless, home, text, code, cause):
    file = put(home / "code_pages.json", text)
    with refused(code, "code_pages.json", cause):
        headless.call("project_configure", code_page=936)
    assert file.read_text() == text
