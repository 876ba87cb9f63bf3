"""Secrets and clients' configuration stay out of searches, and reading one takes its own question each time."""

import asyncio
import hashlib

import pytest
from mcp import MCPError

from tests.support.calls import read, refused
from tests.support.page import Visitor
from tests.support.permissions import all_that_is_said, files_holding, grant_globally, rules, sweeping_answers
from tests.support.programs import require
from tests.support.projects import LABELS, dproj, put, unit
from tests.support.sdk import over_http

SECRET = "const TokenHunter2 = 1;\n"
SHA256 = hashlib.sha256(SECRET.encode()).hexdigest()
NAMES = [".env", "deploy/Prod.ENV", "sign.key", ".mcp.json", ".claude/settings.local.json"]
CHANGE = {"expected_sha256": SHA256, "edits": [{"old_text": "= 1", "new_text": "= 2"}], "save": True}


@pytest.fixture
def project(project):
    for name in NAMES:
        put(project / name, SECRET)
    return project


@pytest.mark.parametrize("ide", ["headless", "fake"])
def test_they_stay_out_of_searches_includes_and_the_index(start, project, ide):
    put(project / "src/Keys.pas", unit("Keys", "{$I ..\\sign.key}\r\n{$I ..\\deploy\\Prod.ENV}"))
    put(project / ".env.example", "Token=fill-in\n")
    server = start(project, ide=ide)
    if ide == "fake":
        server.user.type(".env", "= 1", "= 2")
    said = sweeping_answers(server, "Token", project) + all_that_is_said(server, "code_outline", file="src/Keys.pas")
    assert ("Hunter2" in said, "fill-in" in said) == (False, True)
    assert not [name for name in NAMES if name in files_holding(server, "Hunter2", project)]
    assert server.user.questions == []


def test_a_search_says_that_it_left_them_out(headless):
    assert "Secrets" in headless.call("source_search", query="Hunter2", file_patterns=["*"])["warning"]
    assert "Secrets" in headless.call("project_directory_files_list")["warning"]


@pytest.mark.parametrize("granted_by", ["--allow", "always", "session"])
def test_each_read_asks_whatever_is_granted(start, project, home, granted_by):
    if granted_by == "always":
        grant_globally(home, "project_read")
    server = start(project, ide="fake", allow="all" if granted_by == "--allow" else "")
    if granted_by == "session":
        server.user.answer("session", globally=True)
    read(server, LABELS)
    earlier = len(server.user.questions)
    for name in [*NAMES, ".env"]:
        server.user.answer("once")
        assert read(server, name)["content"] == SECRET
        question = server.user.questions[-1]
        assert f"{project / name}, which may hold passwords" in question.text
        assert (question.buttons, question.checkbox) == (("Deny", "Once"), None)
    assert len(server.user.questions) == earlier + len(NAMES) + 1
    server.user.answer("deny")
    with refused("permission_denied", "The user denied", ".env"):
        read(server, ".env")


def test_an_answer_about_a_secret_grants_nothing_else(start, project):
    server = start(project, ide="fake", allow="")
    server.user.answer("once")
    read(server, ".env")
    assert server.call("ide_status")["permissions"]["project_read"] == "ask"


def test_never_refuses_without_a_question(start, project):
    rules(project / "Ledger.dproj", project_read="never")
    server = start(project, ide="fake")
    with refused("permission_denied", "never"):
        read(server, ".env")
    assert server.user.questions == []


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("file_read", {}),
        ("file_open", {}),
        ("file_edit", CHANGE),
        ("file_edit", CHANGE | {"edits": [{"old_text": "const Token = 1;", "new_text": ""}]}),
        ("file_write", {"content": "", "expected_sha256": SHA256}),
        ("edit_history", {}),
    ],
)
def test_every_tool_that_names_one_asks_and_names_the_way_out(headless, project, tool, arguments):
    (project / "notes.txt").symlink_to(project / ".env")
    with refused("permission_denied", "dai ui", str(project / ".env")):
        headless.call(tool, file=".env", **arguments)
    assert "Hunter2" not in all_that_is_said(headless, tool, file="notes.txt", **arguments)
    assert (project / ".env").read_text() == SECRET


def test_resources_and_prompts_ask_too(headless, project):
    async def work():
        async with over_http(headless, "legacy") as client:
            with pytest.raises(MCPError, match="may hold passwords"):
                await client.read_resource(f"dai://buffer/{project.as_posix()}/.env")
            with pytest.raises(MCPError, match="may hold passwords"):
                await client.get_prompt("explain_unit", {"file": ".env"})

    asyncio.run(work())


@pytest.mark.parametrize("level", ["once", "session", "always"])
def test_the_owners_answer_on_the_page_counts_for_one_retry(headless, project, level):
    with refused("permission_denied"):
        read(headless, ".env")
    visitor = Visitor()
    (request,) = visitor.requests()
    visitor.ask("answer", id=request["id"], level=level)
    with refused("permission_denied"):
        read(headless, "sign.key")
    assert read(headless, ".env")["content"] == SECRET
    with refused("permission_denied"):
        read(headless, ".env")
    assert not (project / "Ledger.dai.permissions.json").exists()


def test_the_journal_keeps_an_edit_of_one_to_itself(start, project):
    server = start(project, ide="fake")
    server.user.answer("once")
    entry_id = server.call("file_edit", file=".env", **CHANGE)["entry_id"]
    assert len(server.user.questions) == 1
    assert "Hunter2" not in all_that_is_said(server, "edit_history", entry_id=entry_id)
    server.user.answer("once")
    assert "Hunter2" in server.call("edit_history", entry_id=entry_id, file=".env")["diff"]
    server.user.answer("deny")
    with refused("permission_denied"):
        server.call("edit_undo")
    server.user.answer("once")
    server.call("edit_undo")
    assert (project / ".env").read_text() == SECRET


def test_creating_one_reads_nothing_and_asks_nothing(headless, project):
    headless.call("file_write", file="test.env", content="A=1\n", save=True)
    assert (project / "test.env").read_text() == "A=1\n"


def test_a_reference_root_that_is_always_readable_is_no_exception(start, project, home, tmp_path):
    put(home / "settings.toml", "port = 0\nreferences_always_readable = true\n")
    key = put(tmp_path / "library" / "server.pem", SECRET)
    server = start(project, references=[key.parent])
    with refused("permission_denied", "may hold passwords"):
        read(server, key)
    assert "Hunter2" not in sweeping_answers(server, "Token", key.parent)


@pytest.mark.parametrize("name", [".env", ".git/config", "private/options.rsp"])
def test_a_response_file_is_no_way_to_have_one_quoted(start, project, tmp_path, monkeypatch, name):
    studio = tmp_path.resolve() / "studio"
    put(studio / "bin/rsvars.bat", f"@SET FrameworkDir={studio}")
    put(studio / "bin/dcc32.exe", "MZ").chmod(0o755)
    monkeypatch.setenv("BDS", str(studio))
    rules(dproj(project / "private/Private.dproj"), project_read="never")
    put(project / name, f"-E{studio / 'source/Hunter2'}")
    said = all_that_is_said(start(project), "dcc32_execute", arguments=[f"@{name}"])
    assert (str(project / name) in said, "Hunter2" in said) == (True, False), said


@pytest.mark.parametrize("name", ["sign.key", ".git/a.inc"])
def test_a_builds_diagnostics_quote_no_line_of_one(start, tmp_path, name):
    require("fpc")
    put(tmp_path / "app" / name, "const Token = = 1; // Hunter2\n")
    server = start(put(tmp_path / "app/App.lpr", f"program App;\n{{$I {name}}}\nbegin\nend.\n"))
    said = all_that_is_said(server, "project_compile") + all_that_is_said(server, "build_diagnostics")
    assert ("Illegal expression" in said, "Hunter2" in said) == (True, False), said
