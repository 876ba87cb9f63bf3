"""No tool reads version control's own files."""

import pytest

from tests.support.calls import edit, read, refused
from tests.support.permissions import all_that_is_said, files_holding, repository, sweeping_answers
from tests.support.projects import LABELS, copy_example, dproj, put, unit

DECLARATION = "const TokenHunter2 = 1;"
NAMES = [".git/config", ".GIT/a.pas", "src/.svn/entries", "CVS/Root", ".hg/hgrc", "$tf/a.inc", "lib/.git"]


@pytest.mark.parametrize("ide", ["headless", "fake"])
def test_no_tool_reads_or_lists_them(start, project, ide):
    for name in NAMES:
        put(project / name, DECLARATION)
    server = start(project, ide=ide)
    for name in NAMES:
        for tool in ("file_read", "file_open", "edit_history", "code_outline"):
            with refused("outside_workspace", "version control"):
                server.call(tool, file=name)
        with refused("read_only", "version control"):
            server.call("file_write", file=name, content="")
    with refused("outside_workspace", "version control"):
        server.call("directory_files_list", directory=".git")
    assert "Hunter2" not in sweeping_answers(server, "Token", project)
    listed = server.call("project_directory_files_list")["files"]
    assert not {str(project / name) for name in NAMES} & set(listed)


def test_a_file_that_the_user_opened_in_the_ide_is_no_exception(start, project):
    put(project / ".git/config", DECLARATION)
    server = start(project, ide="fake")
    server.user.open(".git/config")
    with refused("outside_workspace"):
        read(server, ".git/config")
    assert "Hunter2" not in sweeping_answers(server, "Token", project)


def test_links_members_search_paths_and_includes_do_not_lead_there(start, tmp_path):
    app = repository(tmp_path / "app")
    put(app / ".git/config", DECLARATION)
    put(app / ".git/Hook.pas", unit("Hook", DECLARATION))
    (app / "linked.inc").symlink_to(app / ".git/config")
    (app / "folder").symlink_to(app / ".git")
    includes = "uses Hook;\r\n{$I ..\\.git\\config}\r\n{$I '..\\.git\\config.'}\r\n{$I ..\\linked.inc}"
    put(app / "src/Main.pas", unit("Main", includes))
    server = start(dproj(app / "App.dproj", ["src\\Main.pas", ".git\\Hook.pas"], search_path=".git"))
    for name in ("linked.inc", "folder/config", ".git/Hook.pas"):
        with refused("outside_workspace"):
            read(server, name)
    assert "Hunter2" not in all_that_is_said(server, "code_outline", file="src/Main.pas")
    assert "Hunter2" not in sweeping_answers(server, "Token", app)
    assert "Hook" not in files_holding(server, "Token", app)
    assert ".git" not in all_that_is_said(server, "file_read", file="src/Hooks.pas")


@pytest.mark.parametrize("parent", ["CVS", ".git/trees", ".claude/worktrees"])
def test_a_project_may_lie_below_such_a_name(start, tmp_path, parent):
    project = copy_example(tmp_path / parent / "ledger")
    put(project / ".git", "gitdir: elsewhere")
    server = start(project)
    edit(server, LABELS, "= 12", "= 13")
    assert server.call("source_search", query="= 13")["matches"]
    with refused("outside_workspace"):
        read(server, ".git")
