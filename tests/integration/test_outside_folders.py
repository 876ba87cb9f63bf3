"""A project file cannot widen an earlier grant by naming folders outside its repository."""

import json

import pytest

from tests.support.calls import edit, read, refused
from tests.support.permissions import all_that_is_said, grant_globally, repository, rules, sweeping_answers
from tests.support.projects import dproj, groupproj, put, unit

PROJECT = "clones/app/src/App.dproj"


@pytest.fixture
def work(tmp_path):
    work = tmp_path.resolve() / "work"
    repository(work / "clones/app")
    put(work / "clones/app/src/Main.pas", unit("Main"))
    put(work / "Top.pas", unit("Top", "const TokenHunter2 = 1;"))
    put(work / "kit/Kit.pas", unit("Kit", "const Size = 1;"))
    put(work / "bank/dump.sql", "TokenBelow")
    put(work / "bank/keys.inc", "const TokenBelow = 1;")
    dproj(work / PROJECT, ["Main.pas"])
    return work


def test_a_search_path_opens_that_folder_alone(start, work):
    server = start(dproj(work / PROJECT, search_path="..\\..\\.."))
    assert read(server, work / "Top.pas")
    for name in ("bank/dump.sql", "bank/keys.inc", "kit/Kit.pas"):
        with refused("outside_workspace"):
            read(server, work / name)
    with refused("outside_workspace"):
        server.call("directory_files_list", directory=str(work / "bank"))
    said = sweeping_answers(server, "Token", work)
    assert ("Hunter2" in said, "TokenBelow" in said) == (True, False)


@pytest.mark.parametrize("level", ["once", "session", "always"])
def test_the_one_question_names_the_outside_folders_and_settles_them(start, work, level):
    server = start(dproj(work / PROJECT, ["..\\..\\..\\kit\\Kit.pas"], "..\\..\\..;..\\lib"), ide="fake", allow="")
    server.user.answer(level)
    assert server.call("source_search", query="TokenHunter2")["matches"]
    if level != "once":
        assert read(server, work / "kit/Kit.pas")
    (question,) = server.user.questions
    assert question.text.endswith(f"outside the repository: {work / 'kit'}, {work}.")


@pytest.mark.parametrize("widening", [{"search_path": "..\\..\\.."}, {"members": ["..\\..\\..\\Top.pas"]}])
@pytest.mark.parametrize(
    ("level", "globally"), [("session", False), ("session", True), ("always", False), ("always", True)]
)
def test_an_earlier_grant_does_not_cover_new_ones(start, work, widening, level, globally):
    server = start(work / PROJECT, ide="fake", allow="", patience=0.2)
    server.user.answer(level, globally)
    read(server, "Main.pas")
    dproj(work / PROJECT, **widening)
    assert read(server, "Main.pas")
    assert "Hunter2" not in all_that_is_said(server, "source_search", query="Token")
    assert len(server.user.questions) == 1
    server.user.answer("deny")
    with refused("permission_denied", f"denied project_read in {work}"):
        read(server, work / "Top.pas")
    assert server.user.questions[-1].buttons == ("Deny", "Once", "This chat", "Always")
    server.user.answer(level)
    assert read(server, work / "Top.pas")
    assert "Hunter2" in all_that_is_said(server, "source_search", query="Token")
    assert len(server.user.questions) == 3


def test_a_global_always_does_not_cover_a_fresh_clones(start, work, home):
    grant_globally(home, "project_read", "project_write")
    server = start(dproj(work / PROJECT, ["Main.pas", "..\\..\\..\\Top.pas"]), allow="")
    with refused("permission_denied", f'project_read always --project "{work / PROJECT}"', f"covers: {work}."):
        read(server, work / "Top.pas")
    with refused("permission_denied", "outside the repository"):
        server.call("file_write", file=str(work / "Top.pas"), content="")
    assert "Hunter2" not in sweeping_answers(server, "Token", work)


def test_always_lasts_for_the_group_and_folders_that_were_shown(start, work, home):
    grant_globally(home, "project_read", "project_write")
    server = start(dproj(work / PROJECT, ["..\\..\\..\\kit\\Kit.pas"]), ide="fake", allow="")
    server.user.answer("always")
    read(server, work / "kit/Kit.pas")
    assert not list(work.rglob("*.dai.permissions.json"))
    server = start(dproj(work / PROJECT, ["..\\..\\..\\kit\\Kit.pas", "..\\..\\..\\Top.pas"]), allow="")
    assert read(server, work / "kit/Kit.pas")
    with refused("permission_denied", "project_write always"):
        edit(server, work / "kit/Kit.pas", "= 1", "= 2")
    with refused("permission_denied", f"covers: {work}."):
        read(server, work / "Top.pas")
    rules(work / PROJECT, project_read="never")
    with refused("permission_denied", "never"):
        read(server, work / "kit/Kit.pas")


def test_a_folder_that_does_not_exist_takes_no_question_until_it_does(start, work, home):
    grant_globally(home, "project_read", "project_write")
    server = start(dproj(work / PROJECT, ["Main.pas"], "..\\..\\..\\later"), allow="")
    assert server.call("project_index_build", wait_ms=30_000)["updated_files"] == 1
    with refused("permission_denied", "outside the repository"):
        read(server, put(work / "later/Late.pas", unit("Late")))


def test_naming_a_file_of_another_open_project_does_not_take_it_over(start, work):
    other = dproj(work / "kit/Kit.dproj")
    server = start(dproj(work / PROJECT, ["Main.pas", "..\\..\\..\\kit\\Kit.pas"]), other, ide="fake", allow="")
    server.user.answer("session")
    read(server, "Main.pas")
    server.user.answer("deny")
    with refused("permission_denied", f"in {other}"):
        read(server, work / "kit/Kit.pas")


@pytest.mark.parametrize("kept_by", [".git/HEAD", ".git", ".svn/wc.db", ".hg/hgrc", "a group"])
def test_an_ordinary_repository_takes_no_further_question(start, tmp_path, home, kept_by):
    grant_globally(home, "project_read", "project_write")
    top = tmp_path.resolve() / "library"
    put(top / "source/Core.pas", unit("Core", "const Size = 1;"))
    put(top / "include/vendor/options.inc", "{$DEFINE A}")
    opened = dproj(top / "packages/D12/Lib.dproj", ["..\\..\\source\\Core.pas"], "..\\..\\include")
    if kept_by == "a group":
        opened = groupproj(top / "All.groupproj", ["packages\\D12\\Lib.dproj"])
    else:
        put(top / kept_by, "")
    server = start(opened, allow="")
    edit(server, top / "source/Core.pas", "= 1", "= 2")
    assert read(server, top / "include/vendor/options.inc")


def test_a_checkout_with_a_mark_in_each_folder_is_one_repository(start, tmp_path, home):
    grant_globally(home, "project_read")
    top = tmp_path.resolve() / "library"
    for folder in ("", "packages", "source"):
        put(top / folder / "CVS/Entries", "")
    put(top / "source/Core.pas", unit("Core"))
    assert read(start(dproj(top / "packages/Lib.dproj", search_path="..\\source"), allow=""), "../source/Core.pas")


def test_a_home_folder_under_version_control_is_no_repository(start, user_home, home):
    grant_globally(home, "project_read")
    top = repository(user_home)
    put(top / "Documents/dump.sql", "")
    server = start(dproj(top / "Downloads/app/App.dproj", search_path="..\\..\\Documents"), allow="")
    with refused("permission_denied", "outside the repository"):
        read(server, top / "Documents/dump.sql")


def test_trust_of_version_1_opens_and_is_kept_when_a_folder_is_granted(start, work, home):
    earlier = {"digest": "0" * 64, "groups": ["execute"]}
    put(home / "trust.json", json.dumps({"version": 1, "files": {"other": earlier}}))
    server = start(dproj(work / PROJECT, search_path="..\\..\\.."), ide="fake", allow="")
    server.user.answer("always")
    read(server, work / "Top.pas")
    stored = json.loads((home / "trust.json").read_text())
    assert (stored["version"], stored["files"].pop("other")) == (2, earlier | {"folders": []})
    assert [held["folders"] for held in stored["files"].values()] == [[["project_read", str(work)]]]
