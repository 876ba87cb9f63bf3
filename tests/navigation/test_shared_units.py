"""A rename reaches every project of the repository that uses the unit, or is refused."""

import pytest

from tests.navigation.cases import unit
from tests.navigation.test_programs import model, program
from tests.support.calls import refused
from tests.support.permissions import rules
from tests.support.projects import put

SHARED = "Shared in '..\\Common\\Shared.pas'"
FILES = {
    "Common/Shared.pas": unit("type TJob = class procedure Run; virtual; abstract; end;", name="Shared"),
    "Client/Client.dproj": model("Client"),
    "Client/Client.dpr": program(SHARED, "TJob.Create.Run", "Client"),
    "Server/Server.dproj": model("Server", search="..\\Common"),
    "Server/Server.dpr": program("Jobs", name="Server"),
    "Server/Jobs.pas": unit(
        "uses Shared; type IRun = interface procedure Run; end;\n"
        "TNight = class(TJob, IRun) procedure Run; override; end;",
        "procedure TNight.Run; begin end;",
        "Jobs",
    ),
    "Tool/Tool.dproj": model("Tool", search="..\\Common;..\\Server", defines="TOOL"),
    "Tool/Tool.dpr": "program Tool;\nuses Jobs;\nvar Job: IRun;\nbegin Job.Run end.",
}
RENAME = {"name": "TJob.Run", "new_name": "Start", "apply": True}
MERGE_MARKER = "<<<<<<< HEAD\n"


@pytest.fixture
def repository(tmp_path):
    root = tmp_path.resolve() / "repository"
    put(root / ".git" / "HEAD", "ref: refs/heads/main\n")
    for name, text in FILES.items():
        put(root / name, text)
    return root


def texts(root):
    return {name: (root / name).read_text() for name in FILES if not name.endswith(".dproj")}


@pytest.mark.parametrize("started", [".", "Client", "Client/Client.dproj"])
def test_every_user_is_renamed_and_one_undo_takes_it_back(start, repository, started):
    server, before = start(repository / started), texts(repository)
    server.call("code_rename", **RENAME)
    assert texts(repository) == {
        name: text.replace(" Run", " Start").replace(".Run", ".Start") for name, text in before.items()
    }
    server.call("edit_undo")
    assert texts(repository) == before


@pytest.mark.parametrize("group", ["project_read", "project_write"])
def test_a_user_that_says_never_stops_it(start, repository, group):
    rules(repository / "Server" / "Server.dproj", **{group: "never"})
    before = texts(repository)
    with refused("permission_denied", "Server"):
        start(repository / "Client").call("code_rename", **RENAME)
    assert texts(repository) == before


def test_a_clash_in_another_project_stops_it(start, repository):
    put(repository / "Server/Jobs.pas", FILES["Server/Jobs.pas"].replace("override;", "override; procedure Start;"))
    with refused("name_clash", "Jobs.pas"):
        start(repository / "Client").call("code_rename", **RENAME)


@pytest.mark.parametrize("broken", ["Client/Client.dproj", "Server/Server.dproj"])
@pytest.mark.parametrize("started", [".", "Client"])
def test_a_merge_marker_in_a_users_project_file_stops_it(start, repository, started, broken):
    put(repository / broken, MERGE_MARKER + FILES[broken])
    before = texts(repository)
    with refused("invalid_project", broken.partition("/")[2]):
        start(repository / started).call("code_rename", **RENAME)
    assert texts(repository) == before


def test_a_broken_project_that_cannot_use_the_unit_does_not(start, repository):
    put(repository / "Templates/template.dproj", "%%% START %%%\n<MainSource>%NAME%.dpk</MainSource>")
    put(repository / "Templates/template.dpk", "package %NAME%;\ncontains\n%UNITNAME% in '%FILENAME%';\nend.")
    put(repository / "Other/Other.dproj", MERGE_MARKER + model("Other"))
    put(repository / "Other/Other.dpr", program("SysUtils", name="Other"))
    assert start(repository).call("code_rename", **RENAME)["applied"]


def test_another_checkout_is_left_alone_and_no_rename_starts_in_it(start, repository):
    worktree = repository / ".worktrees" / "topic"
    put(worktree / ".git", "gitdir: ../../.git/worktrees/topic\n")
    for name, text in FILES.items():
        put(worktree / name, text)
    server, before = start(repository), texts(worktree)
    server.call("file_open", file=str(worktree / "Server/Jobs.pas"))
    with refused("outside_workspace", "another checkout"):
        server.call("code_rename", file=str(worktree / "Common/Shared.pas"), **RENAME)
    assert len(server.call("code_rename", **RENAME)["files"]) == 4
    assert texts(worktree) == before


def test_by_default_the_user_is_asked_for_each_project_that_uses_it(start, repository):
    server = start(repository / "Client" / "Client.dproj", ide="fake", allow="")
    for _ in range(12):
        server.user.answer("once")
    assert len(server.call("code_rename", **RENAME)["files"]) == 4
    assert "Job.Start" in texts(repository)["Tool/Tool.dpr"]


@pytest.fixture(params=["with git", "without git"])
def with_package(request, tmp_path):
    """An application that finds a package's unit by its search path."""
    root = tmp_path.resolve() / "repository"
    if request.param == "with git":
        put(root / ".git" / "HEAD", "ref: refs/heads/main\n")
    put(root / "Kit/Kit.dpk", "package Kit;\ncontains Shared in 'Shared.pas', Jobs in 'more\\Jobs.pas';\nend.")
    put(root / "Kit/Shared.pas", FILES["Common/Shared.pas"])
    put(root / "Kit/more/Jobs.pas", FILES["Server/Jobs.pas"])
    put(root / "Client/Client.dproj", model("Client", search="..\\Kit"))
    put(root / "Client/Client.dpr", program("Shared", "TJob.Create.Run", "Client"))
    return root


def test_a_used_unit_takes_no_permission_of_the_package_that_lists_it(start, with_package):
    server = start(with_package / "Client" / "Client.dproj", ide="fake", allow="")
    server.user.answer("once")
    found = server.call("code_references", name="TJob.Run")
    assert [hit["certainty"] for hit in found["references"]] == ["certain", "certain"]
    assert "../Kit/Kit.dpk" in found["warning"]


def test_a_rename_asks_for_the_package_that_lists_a_used_unit(start, with_package):
    server = start(with_package / "Client" / "Client.dproj", ide="fake", allow="")
    for _ in range(6):
        server.user.answer("once")
    assert len(server.call("code_rename", **RENAME)["files"]) == 3


def test_the_never_of_that_package_still_holds(start, with_package):
    rules(with_package / "Kit/Kit.dpk", project_read="never")
    server = start(with_package / "Client")
    with refused("not_found", "may not be read"):
        server.call("code_rename", **RENAME)
