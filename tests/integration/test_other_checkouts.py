"""Worktrees, nested clones and submodules: another checkout is no part of this one, unless a project uses it."""

from pathlib import Path

import pytest

from tests.support.permissions import all_that_is_said, repository
from tests.support.projects import dproj, put, unit

POINTER = "gitdir: /somewhere/.git/worktrees/topic\n"


def checkout(folder, name="App", search_path=""):
    put(folder / "src/Util.pas", unit("Util", "procedure Needle;", "procedure Needle; begin end;"))
    return dproj(folder / f"src/{name}.dproj", ["Util.pas"], search_path)


def found(server, root, **arguments):
    matches = server.call("source_search", query="Needle", **arguments)["matches"]
    return sorted({Path(match["file"]).relative_to(root).as_posix() for match in matches})


@pytest.mark.parametrize(
    ("folder", "marker"),
    [
        (".worktrees/topic", ".git"),
        (".claude/worktrees/topic", ".git"),
        ("topic", ".git"),
        ("vendor/clone", ".git/config"),
        ("old", ".svn/wc.db"),
    ],
)
def test_another_checkout_is_left_out_and_named(start, tmp_path, folder, marker):
    root = repository(tmp_path / "repo")
    checkout(root)
    checkout(root / folder)
    put(root / folder / marker, POINTER)
    server = start(root)
    assert found(server, root) == ["src/Util.pas"]
    assert folder in server.call("source_search", query="Needle")["warning"]
    assert server.call("projects_list")["other_projects"] == []
    listed = server.call("directory_files_list", directory=".", search_pattern="*.pas")
    assert listed["files"] == [str(root / "src/Util.pas")]
    assert found(server, root, directory=folder) == [f"{folder}/src/Util.pas"]


def test_the_index_holds_no_other_checkout(start, tmp_path):
    root = repository(tmp_path / "repo")
    checkout(root)
    checkout(root / "topic")
    put(root / "topic/.git", POINTER)
    server = start(root)
    server.call("project_index_build", wait_ms=30_000)
    said = all_that_is_said(server, "symbols_search", query="Needle")
    assert "Util.pas" in said
    assert "topic" not in said


def test_a_submodule_counts_for_as_long_as_a_project_uses_it(start, tmp_path):
    root = repository(tmp_path / "repo")
    checkout(root, search_path="..\\libs\\kit\\src")
    checkout(root / "libs/kit", "Kit")
    put(root / "libs/kit/.git", "gitdir: ../../.git/modules/kit\n")
    server = start(root)
    assert found(server, root) == ["libs/kit/src/Util.pas", "src/Util.pas"]
    assert server.call("ide_status")["project_choice"]["other_projects"] == ["libs/kit/src/Kit.dproj"]
    checkout(root)
    assert found(server, root) == ["src/Util.pas"]
    assert server.call("ide_status")["project_choice"]["other_checkouts"] == ["libs/kit"]


def test_a_submodules_application_is_not_chosen_before_the_repositorys_own_project(start, tmp_path):
    root = repository(tmp_path / "repo")
    own = checkout(root, "AppTests", search_path="..\\libs\\kit\\src")
    checkout(repository(root / "libs/kit"), "Kit")
    assert start(root).call("ide_status")["active_project"] == str(own)


def test_a_folder_of_clones_has_their_projects_but_not_their_worktrees(start, tmp_path):
    root = tmp_path.resolve()
    for name in ("one", "two"):
        checkout(repository(root / name))
    checkout(root / "one-topic")
    put(root / "one-topic/.git", POINTER)
    assert found(start(root), root) == ["one/src/Util.pas", "two/src/Util.pas"]


def test_old_subversions_folders_make_no_checkout(start, tmp_path):
    root = tmp_path.resolve()
    checkout(root)
    put(root / "other/Other.pas", "Needle")
    for folder in (root, root / "src", root / "other"):
        put(folder / ".svn/entries", "")
    assert found(start(root), root) == ["other/Other.pas", "src/Util.pas"]


def test_started_in_a_worktree_that_is_the_checkout(start, tmp_path):
    checkout(repository(tmp_path / "repo"))
    topic = (tmp_path / "repo/.claude/worktrees/topic").resolve()
    project = checkout(topic)
    put(topic / ".git", POINTER)
    server = start(topic)
    assert (server.call("ide_status")["active_project"], found(server, topic)) == (str(project), ["src/Util.pas"])
