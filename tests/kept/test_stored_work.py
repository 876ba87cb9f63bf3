"""Work that a release left unsaved, or journalled, can be read, saved and undone. `storing` made it."""

import hashlib
import sys

import pytest

from dai.cli.app import main
from tests.kept.recordings import RECORDED
from tests.kept.storing import STORED, lay_out
from tests.support.calls import opened, read, refused
from tests.support.indexes import found
from tests.support.projects import unit

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The stored paths are POSIX paths")
RELEASES = sorted(folder.parent for folder in STORED.glob("*/office"))
after_the_first = pytest.mark.parametrize("release", RELEASES[1:], indirect=True, ids=lambda release: release.name)
AT_FIRST = RECORDED / "workspace" / "shop"
CHANGED = {
    "src/Prices.pas": "{ € 😀 } TaxPercent = 7;",
    "src/Labels.pas": "SizeLabel = 'Größe €';\r\n  NetLabel = 'Maß €';",
    "Main.pas": "Extra: TButton;",
    "Main.dfm": "object Extra: TButton",
    "Shop.dproj": "<DCC_Define>TRIAL;$(DCC_Define)</DCC_Define>",
}
LAST_CHANGES = {
    "0.1.0": [("file_edit", False)] * 2 + [("form_component_create", False), ("project_option_set", False)],
    "0.2.0": [("project_option_set", True)] + [("file_edit", False)] * 4,
}
"""Each one's tool, and whether it was saved. Only 0.1.0 left options and the designer's changes unsaved."""


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def release(request):
    return request.param.name


@pytest.fixture
def unsaved(release):
    return [file for file in CHANGED if file != "Shop.dproj" or ("project_option_set", False) in LAST_CHANGES[release]]


@pytest.fixture
def office(release, tmp_path, home, user_home):
    lay_out(STORED / release, tmp_path.resolve(), home, user_home)
    return tmp_path.resolve() / "office"


@pytest.fixture
def server(office, start):
    return start(office)


def files_in(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def is_saved(office, file):
    encoding = "cp1252" if file == "src/Labels.pas" else "utf-8"
    return CHANGED[file].encode(encoding) in (office / file).read_bytes()


def test_unsaved_text_is_shown_and_stays_off_the_disk(server, office, unsaved):
    assert {str(office / file) for file in unsaved} <= {*server.call("ide_status")["unsaved_files"]}
    for file, text in CHANGED.items():
        assert text in read(server, file)["content"]
        assert is_saved(office, file) == (file not in unsaved)
    assert server.call("project_context")["compiler_options"]["defines"] == ["TRIAL"]
    assert server.call("form_check", file="Main.pas")["problems"] == []


def test_each_unsaved_file_can_be_saved_and_a_unit_takes_its_form_along(server, office):
    server.call("file_save", file="src/Labels.pas")
    labels = (AT_FIRST / "src/Labels.pas").read_bytes()
    assert (office / "src/Labels.pas").read_bytes() == labels.replace(b"'Net'", b"'Ma\xdf \x80'")
    server.call("file_save", file="Main.pas")
    assert [is_saved(office, file) for file in ("Main.pas", "Main.dfm", "src/Prices.pas")] == [True, True, False]


def test_the_project_can_be_saved_whole(server, office):
    server.call("project_save")
    assert [file for file in CHANGED if not is_saved(office, file)] == []


def test_a_project_that_was_never_saved_can_be_opened_and_saved(server, office):
    draft = office.with_name("draft")
    assert opened(server, draft / "Draft.dproj")["opened"]
    assert read(server, "Draft.dpr")["content"].startswith("program Draft;")
    assert not draft.exists()
    server.call("project_save")
    assert files_in(draft).keys() == {"Draft.dpr", "Draft.dproj"}


def test_the_history_is_whole_and_every_change_can_be_undone(server, office, release):
    entries = server.call("edit_history")["entries"]
    assert [(entry["tool"], entry["state"], entry["saved"]) for entry in reversed(entries)] == [
        ("file_edit", "done", True),
        ("file_edit", "undone", True),
        ("edit_undo", "done", True),
        ("file_write", "done", True),
        ("code_rename", "done", True),
        *((tool, "done", saved) for tool, saved in LAST_CHANGES[release]),
    ]
    (in_ansi,) = server.call("edit_history", file="src/Labels.pas")["entries"]
    assert "+  NetLabel = 'Maß €';" in server.call("edit_history", entry_id=in_ansi["entry_id"])["diff"]
    for entry in entries:
        if entry["state"] == "done" and entry["tool"] != "edit_undo":
            server.call("edit_undo", entry_id=entry["entry_id"])
    assert files_in(office) == files_in(AT_FIRST)
    assert not (office / "new").exists()
    assert [file for file in server.call("ide_status")["unsaved_files"] if file.startswith(str(office))] == []


def test_an_undone_change_can_be_made_again(server, office):
    (undo,) = [entry for entry in server.call("edit_history")["entries"] if entry["tool"] == "edit_undo"]
    server.call("edit_undo", entry_id=undo["entry_id"])
    assert (office / "data/notes.txt").read_bytes().endswith(b"four")


def test_a_chat_still_knows_its_newest_change(server, office):
    newest = server.call("edit_history")["entries"][0]
    server.chat = "another"
    with refused("not_found"):
        server.call("edit_undo")
    server.chat = "test"
    assert server.call("edit_undo")["undone"] == newest["entry_id"]


@after_the_first
def test_a_folder_outside_the_project_that_the_owner_granted(office, start):
    server = start(office.with_name("annex"), allow="")
    assert read(server, office.with_name("common") / "Shared.pas")["content"].startswith("unit Shared;")


@after_the_first
def test_a_text_that_was_read_in_part_is_still_not_replaced(server, office):
    sha256 = hashlib.sha256((office / "src/Shapes.pas").read_bytes()).hexdigest()
    write = {"file": "src/Shapes.pas", "expected_sha256": sha256, "content": unit("Shapes")}
    with refused("hash_conflict"):
        server.call("file_write", **write)
    read(server, "src/Shapes.pas")
    assert server.call("file_write", **write)["saved"]


@after_the_first
def test_a_code_page_that_the_owner_set(office, start):
    assert "Привет" in read(start(office.with_name("russian")), "Hello.pas")["content"]


@after_the_first
def test_a_delphi_version_that_the_owner_set(office, start):
    assert start(office.with_name("russian")).call("project_context")["environment"]["compiler_version"] == 15


@after_the_first
def test_the_project_that_was_activated(office, start):
    assert start(office.with_name("twins")).call("project_context")["name"] == "Second"


def test_the_index_of_delphis_sources(office, start, monkeypatch):
    monkeypatch.setenv("BDS", str(office.with_name("studio")))
    assert found(start(office), "TRtl", scope="delphi") == ["Rtl.TRtl"]


def test_a_port_reservation(office, capsys):
    assert main(["ports"]) == 0
    assert "17346" in capsys.readouterr().out
    assert main(["ports", "release", "17346"]) == 0
    capsys.readouterr()
    main(["ports"])
    assert "17346" not in capsys.readouterr().out


def test_registrations_in_toml_and_yaml_are_still_ours(office, user_home):
    assert main(["unregister", "codex", "hermes"]) == 0
    assert (user_home / ".codex/config.toml").read_text() == '# Mine\nmodel = "mine"\n'
    assert (user_home / ".hermes/config.yaml").read_text() == "# Mine\nmodel: mine\n"
    assert list(user_home.rglob("SKILL.md")) == []
