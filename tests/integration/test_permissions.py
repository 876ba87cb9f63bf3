"""Stored permissions and the checks before a tool runs."""

import pytest

from tests.support.calls import edit, read, refused
from tests.support.permissions import rules
from tests.support.programs import eventually
from tests.support.projects import LABELS, dproj, groupproj, put, unit


def test_a_client_that_cannot_be_asked_is_told_the_command(start, project):
    with refused(
        "permission_denied", f'dai permissions set project_read always --project "{project / "Ledger.dproj"}"'
    ):
        read(start(project, allow=""), LABELS)


def test_one_command_grants_all_that_a_call_lacks(start, project):
    with refused("permission_denied", "dai permissions set project_read,project_write always --project"):
        start(project, allow="").call("project_index_build")


def test_a_cloned_permission_file_cannot_grant_but_can_forbid(start, project):
    rules(project / "Ledger.dproj", project_read="always", project_write="never")
    with refused("permission_denied", "cannot ask"):
        read(start(project, allow=""), LABELS)
    with refused("permission_denied", "never"):
        edit(start(project, allow="all"), LABELS, "= 12", "= 13")


def test_answering_always_does_not_trust_the_rest_of_a_cloned_file(start, project):
    rules(project / "Ledger.dproj", execute="always")
    server = start(project, ide="fake", allow="")
    server.user.answer("always")
    read(server, LABELS)
    levels = server.call("ide_status")["permissions"]
    assert (levels["project_read"], levels["execute"]) == ("always", "ask")

    rules(project / "Ledger.dproj", project_read="always", compile="always")
    assert server.call("ide_status")["permissions"]["project_read"] == "ask"


def test_an_edit_cannot_be_used_to_read_where_reading_is_never(headless, project):
    rules(project / "Ledger.dproj", project_read="never")
    with refused("permission_denied", "project_read"):
        headless.call("file_write", file=LABELS, content=unit(), save=True)


@pytest.mark.parametrize(
    ("tool", "arguments", "code"),
    [
        ("file_read", {"file": LABELS, "colour": 1}, "invalid_argument"),
        ("file_read", {"file": LABELS, "maximum_characters": -1}, "invalid_argument"),
        ("file_read", {"file": LABELS, "interfaces_only": "false"}, "invalid_argument"),
        ("file_read", {"file": LABELS, "start_line": True}, "invalid_argument"),
        ("file_read", {"file": LABELS, "encoding": "rot13"}, "invalid_argument"),
        ("file_read", {"file": "../x.pas"}, "outside_workspace"),
        ("file_open", {"file": LABELS, "column": 4}, "invalid_argument"),
        ("file_write", {"file": "a.txt", "content": "\ud800"}, "invalid_argument"),
        ("file_write", {"file": ".git/config", "content": ""}, "read_only"),
        ("file_edit", {"file": LABELS, "expected_sha256": "0", "edits": []}, "invalid_argument"),
        ("file_edit", {"file": LABELS, "expected_sha256": "0", "edits": "abc"}, "invalid_argument"),
        ("file_edit", {"file": LABELS, "expected_sha256": "0", "edits": [{"old_text": "a"}]}, "invalid_argument"),
        ("source_search", {"query": "(", "use_regex": True}, "invalid_regex"),
        ("source_search", {"query": "a", "file_patterns": ["[a].pas"]}, "invalid_argument"),
        ("source_search", {"query": "a", "scope": "world"}, "invalid_argument"),
        ("project_files_list", {"project": "Other"}, "no_project"),
        ("directory_files_list", {"directory": ".", "content_use_regex": True}, "invalid_argument"),
        ("file_raed", {}, "unknown_tool"),
    ],
)
def test_argument_errors_come_before_any_prompt(start, project, tool, arguments, code):
    server = start(project, ide="fake", allow="")
    with refused(code):
        server.call(tool, **arguments)
    assert server.user.questions == []


def test_a_session_grant_ends_with_its_project(start, project):
    server = start(project, ide="fake", allow="")
    server.user.answer("session")
    read(server, LABELS)
    with server.user.project_closed("Ledger.dproj"), refused("no_project"):
        read(server, LABELS)
    assert server.call("ide_status")["permissions"]["project_read"] == "ask"


def test_a_session_for_all_projects_lifts_no_stored_ask_for_other_chats(start, project, home):
    put(home / "settings.toml", 'port = 0\n[permissions]\nproject_read = "always"\n')
    rules(project / "Ledger.dproj", project_read="ask")
    server = start(project, ide="fake", allow="")
    server.user.answer("session", globally=True)
    read(server, LABELS)
    assert server.call("ide_status")["permissions"]["project_read"] == "session"
    server.chat = "another"
    assert server.call("ide_status")["permissions"]["project_read"] == "ask"


def test_a_late_once_is_for_the_retry_alone(start, project):
    server = start(project, ide="fake", allow="", patience=0.2)
    with refused("permission_pending"):
        read(server, LABELS)
    server.user.answer("once")
    assert eventually(lambda: read(server, LABELS))
    with refused("permission_pending"):
        read(server, LABELS)


def test_a_forbidden_project_inside_another_leaks_through_no_tool(start, tmp_path):
    dproj(tmp_path / "Outer.dproj")
    inner = dproj(tmp_path / "inner" / "Inner.dproj")
    secret = put(tmp_path / "inner" / "Secret.pas", unit(interface="const Password = 1;"))
    server = start(groupproj(tmp_path / "All.groupproj", ["Outer.dproj", "INNER\\inner.dproj"]))
    entry = edit(server, secret, "= 1", "= 2")["entry_id"]
    rules(inner, project_read="never")

    assert server.call("source_search", query="Password", scope="project")["matches"] == []
    assert server.call("project_directory_files_list", search_pattern="*.pas")["files"] == []
    assert server.call("edit_history")["entries"] == []
    with refused("not_found"):
        server.call("edit_history", entry_id=entry)
    for tool, arguments in (("source_search", {"query": "a", "scope": "group"}), ("edit_undo", {})):
        with refused("permission_denied"):
            server.call(tool, **arguments)


@pytest.mark.parametrize("group", ["project_read", "project_write"])
def test_a_file_that_stays_loaded_keeps_the_never_of_its_closed_project(start, tmp_path, group):
    folder = tmp_path.resolve()
    dproj(folder / "A" / "A.dproj")
    rules(dproj(folder / "B" / "Another.dproj"))
    rules(dproj(folder / "B" / "B.dproj", ["src\\Secret.pas"]), **{group: "never"})
    secret = put(folder / "B" / "src" / "Secret.pas", unit("Secret", "const Password = 1;"))
    server = start(groupproj(folder / "All.groupproj", ["A\\A.dproj", "B\\B.dproj"]), ide="fake")
    server.user.open(secret)
    with server.user.project_closed(folder / "B" / "B.dproj"):
        for tool, arguments in (("file_write", {"content": unit("Secret")}), ("file_save", {})):
            with refused("permission_denied", group, "B.dproj"):
                server.call(tool, file=str(secret), **arguments)
        if group == "project_read":
            with refused("permission_denied", "B.dproj"):
                read(server, secret)
            with refused("not_found"):
                server.call("code_references", name="Password")
        else:
            assert server.call("code_references", name="Password")["count"] == 1


def test_one_question_covers_every_project_of_a_search(start, tmp_path):
    for name in "AB":
        dproj(tmp_path / name / f"{name}.dproj")
    server = start(groupproj(tmp_path / "All.groupproj", ["A\\A.dproj", "B\\B.dproj"]), ide="fake", allow="")
    server.user.answer("once")
    server.call("source_search", query="a", scope="group")
    (question,) = server.user.questions
    assert ("A.dproj" in question.text, "B.dproj" in question.text) == (True, True)


@pytest.mark.parametrize(
    ("text", "code", "cause"),
    [
        ("port = ", "invalid_settings", "cannot be read"),
        ("prot = 1", "invalid_settings", "prot"),
        ("[permissions]\nproject_read = 'yes'", "invalid_settings", "project_read"),
        ("code_page = 4711", "invalid_settings", "4711"),
        ("references = ['lib']", "invalid_settings", "full path"),
        ("version = 2", "newer_format", "Upgrade"),
    ],
)
def test_broken_settings_allow_nothing_and_name_the_cause(headless, home, text, code, cause):
    put(home / "settings.toml", text)
    with refused(code, cause, "settings.toml"):
        read(headless, LABELS)


@pytest.mark.parametrize("entries", ['{"project_write": "never",}', '{"project_write": "nevr"}', '"never"'])
def test_a_typo_in_a_permission_file_does_not_lift_its_never(headless, project, entries):
    put(project / "Ledger.dai.permissions.json", f'{{"version": 2, "permissions": {entries}}}')
    with refused("permission_denied", "needs mending"):
        headless.call("file_write", file="a.txt", content="", save=True)
    assert "needs mending" in headless.call("ide_status")["warning"]
