"""Opening, saving and building as an agent does."""

import shutil

import pytest

from tests.builds.test_free_pascal import LPI
from tests.support.calls import edit, finished, opened, project_names, read, refused
from tests.support.programs import eventually
from tests.support.projects import MONEY, put, unit

pytestmark = pytest.mark.lazarus


@pytest.fixture
def other(server, project):
    folder = shutil.copytree(project, project.parent / "other")
    return (folder / "Ledger.lpi").rename(folder / "Other.lpi")


def test_break_a_unit_read_the_error_fix_it_and_build(server, user, project):
    original = (project / MONEY).read_bytes()
    user.open(MONEY)
    edit(server, MONEY, "Result := -Result;", "Result := -Rest;", save=False)
    build = server.call("project_compile")
    assert not build["succeeded"]
    error = build["diagnostics"][0]
    assert (error["severity"], error["code"]) == ("error", "5000")
    assert (error["file"], error["line"]) == (str(project / MONEY), 24)
    assert error["source_line"].strip() == "Result := -Rest;"
    assert any('Identifier not found "Rest"' in line["text"] for line in server.call("ide_logs_read")["messages"])

    edit(server, MONEY, "-Rest;", "-Result;", save=False)
    build = server.call("project_compile", full_build=True)
    assert (build["succeeded"], build["error_count"]) == (True, 0)
    assert (project / "Ledger").exists()
    assert (project / MONEY).read_bytes() == original


def test_a_build_does_not_overwrite_what_another_program_wrote(server, user, project):
    user.type(MONEY, "+ 50", "+ 49")
    put(project / MONEY, theirs := (project / MONEY).read_bytes() + b"// theirs")
    with refused("disk_changed", "Ledger.Money.pas"):
        server.call("project_compile")
    assert (project / MONEY).read_bytes() == theirs


def test_the_event_log_says_why_it_is_missing(server):
    log = server.call("ide_logs_read", source="events")
    assert not log["available"]
    assert "event log" in log["message"]


def test_saving_writes_the_project_and_its_unsaved_files(server, user, project):
    user.type(MONEY, "+ 50", "+ 49")
    user.ide.do("retitle_project", text="Books")
    assert server.call("project_save")["saved"]
    assert b"+ 49" in (project / MONEY).read_bytes()
    assert b'"Books"' in (project / "Ledger.lpi").read_bytes()


@pytest.mark.parametrize("close_others", [False, True])
def test_a_project_replaces_the_open_one(server, other, close_others):
    opening = opened(server, other, close_others=close_others)
    assert (opening["status"], opening["replaced_group"]) == ("completed", True)
    assert project_names(server) == ["Other"]


@pytest.mark.parametrize("close_others", [False, True])
def test_cancelling_the_save_prompt_opens_nothing(server, user, desk, project, other, close_others):
    user.type(MONEY, "+ 50", "+ 49")
    opening = server.call("project_open", file=str(other), close_others=close_others)
    eventually(lambda: desk.active_title() == "Project changed")
    assert not server.call("project_open", request_id=opening["request_id"])["finished"]
    desk.photograph("save-prompt")
    desk.press("Escape")
    assert finished(server, opening)["status"] == "cancelled"
    assert project_names(server) == ["Ledger"]
    assert "+ 49" in read(server, MONEY)["content"]
    assert b"+ 50" in (project / MONEY).read_bytes()


def test_a_packages_changed_form_and_a_deleted_unit_reach_the_build(server, project):
    listed = '<Files Count="1"><Item1><Filename Value="u.pas"/><UnitName Value="u"/></Item1></Files>'
    options = '<CompilerOptions><SearchPaths><UnitOutputDirectory Value="lib"/></SearchPaths></CompilerOptions>'
    usage = '<UsageOptions><UnitPath Value="$(PkgOutDir)"/></UsageOptions>'
    folder = project.parent / "demo"
    put(
        folder / "k/k.lpk", f'<CONFIG><Package Version="4"><Name Value="k"/>{options}{listed}{usage}</Package></CONFIG>'
    )
    put(folder / "k/u.pas", unit("u", "{$R *.lfm}"))
    own = put(folder / "own.pas", unit("own"))
    put(folder / "demo.lpr", "program demo; uses u, own; begin end.")
    needs = '<Item><PackageName Value="k"/><DefaultFilename Value="k/k.lpk" Prefer="True"/></Item>'
    opened(
        server, put(folder / "demo.lpi", LPI.replace("<Units>", f"<RequiredPackages>{needs}</RequiredPackages><Units>"))
    )
    for caption in ("FirstTry", "OtherTry"):
        put(folder / "k/u.lfm", f"object F: TF\n  Caption = '{caption}'\nend\n")
        assert server.call("project_compile")["succeeded"]
        assert caption.encode() in (folder / "demo").read_bytes()
    own.unlink()
    assert not server.call("project_compile")["succeeded"]
