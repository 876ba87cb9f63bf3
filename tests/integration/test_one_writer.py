"""When a headless change reaches the disk, whose buffer is whose, and what file_write may replace."""

import pytest

from tests.support.calls import edit, read, refused
from tests.support.projects import LABELS, MONEY, put, put_form, unit

LONG = unit("Long", "const A = 1;", "".join(f"// line {number}\r\n" for number in range(60)))
SHORT = unit("Long", "const A = 2;")


def test_an_edit_after_file_open_is_on_disk_at_once(headless, project):
    headless.call("file_open", file=LABELS)
    result = edit(headless, LABELS, "= 12", "= 13", save=None)
    assert (result["saved"], headless.call("ide_status")["unsaved_files"]) == (True, [])
    assert b"= 13" in (project / LABELS).read_bytes()


def test_only_save_false_makes_an_unsaved_buffer(headless, project):
    before = (project / LABELS).read_bytes()
    result = edit(headless, LABELS, "= 12", "= 13", save=False)
    assert (result["saved"], result["target"], (project / LABELS).read_bytes()) == (False, "editor_buffer", before)
    assert "= 13" in read(headless, LABELS)["content"]


def test_only_its_own_chat_changes_or_saves_a_buffer(headless, project):
    before = (project / LABELS).read_bytes()
    edit(headless, LABELS, "= 12", "= 13", save=False)
    headless.chat = "another"
    for save in (None, True, False):
        with refused("unsaved_changes", "another chat"):
            edit(headless, LABELS, "'Net'", "'Netto'", save=save)
    for tool, arguments in (("file_save", {"file": LABELS}), ("project_save", {})):
        with refused("unsaved_changes", "another chat"):
            headless.call(tool, **arguments)
    assert (project / LABELS).read_bytes() == before
    assert "another chat" in headless.call("ide_status")["warning"]


def test_the_buffer_of_a_chat_that_has_ended_is_taken_over_as_the_refusal_says(headless, project):
    edit(headless, LABELS, "= 12", "= 13", save=False)
    headless.chat = "another"
    headless.call("file_close", file=LABELS, discard=True)
    headless.call("edit_undo")
    headless.call("file_save", file=LABELS)
    assert b"= 13" in (project / LABELS).read_bytes()


def test_after_a_restart_another_chat_saves_a_buffer_only_by_saying_so(start, project):
    edit(start(project), LABELS, "= 12", "= 13", save=False)
    server = start(project)
    server.chat = "another"
    with refused("unsaved_changes", "before DAI last started", "file_save"):
        edit(server, LABELS, "'Net'", "'Netto'", save=None)
    server.call("file_save", file=LABELS)
    assert b"= 13" in (project / LABELS).read_bytes()


def test_a_new_component_and_its_field_are_on_disk_together(headless, project):
    form = put_form(project, "Stock")
    assert headless.call("form_component_create", file="Stock.pas", class_name="TButton", name="Go")["saved"]
    assert b"Go: TButton" in form.read_bytes()
    assert b"Go: TButton" in (project / "Stock.pas").read_bytes()


@pytest.mark.parametrize("save", [None, True])
def test_a_unit_that_reaches_the_disk_takes_its_unsaved_form_along(headless, project, save):
    form = put_form(project, "Stock")
    edit(headless, form, "end", "  object Go: TButton\n  end\nend", save=False)
    assert "Stock.dfm" in edit(headless, "Stock.pas", "  end;", "    Go: TButton;\n  end;", save=save)["warning"]
    assert b"Go: TButton" in form.read_bytes()


def test_a_project_that_was_created_unsaved_stays_in_memory(headless, project):
    headless.call("project_create", name="Tool", directory="tool", save=False)
    changed = headless.call("project_option_set", configuration="Base", platform="", name="DCC_Define", value="A")
    assert (changed["saved"], (project / "tool").exists()) == (False, False)
    headless.call("project_save")
    assert b"<DCC_Define>A" in (project / "tool" / "Tool.dproj").read_bytes()


@pytest.mark.parametrize("served", ["Ledger.dproj", "."])
def test_a_folder_that_was_moved_is_not_made_anew(start, project, served):
    server = start(project / served)
    edit(server, LABELS, "= 12", "= 13", save=False)
    project.rename(project.with_name("moved"))
    with refused("disk_changed", "is gone"):
        server.call("file_save", file=str(project / LABELS))
    status = server.call("ide_status")
    assert f"Moved or deleted under unsaved buffers: {project}." in status["warning"]
    assert status["stale_files"] == [str(project / LABELS)]
    assert "= 13" in read(server, project / LABELS)["content"]
    assert not project.exists()


def test_the_status_names_a_buffer_whose_file_changed(headless, project):
    edit(headless, MONEY, "interface", "interface // mine", save=False)
    put(project / MONEY, unit("Ledger.Money"))
    status = headless.call("ide_status")
    assert (status["stale_files"], "Stale" in status["warning"]) == ([str(project / MONEY)], True)


@pytest.fixture
def long(project):
    return put(project / "Long.pas", LONG)


@pytest.mark.parametrize("name", ["Long.pas", "long.inc", "long.sql"])
def test_a_text_that_was_never_read_is_not_replaced(headless, project, name):
    file = put(project / name, LONG)
    with refused("hash_conflict", "none of its present text"):
        headless.call("file_write", file=name, content=SHORT)
    assert file.read_bytes() == LONG.encode()


@pytest.mark.parametrize("part", [{}, {"end_line": 20}, {"start_line": 2}, {"maximum_characters": 9}])
@pytest.mark.parametrize("with_hash", [True, False])
def test_a_text_that_was_read_in_part_is_not_replaced(headless, long, part, with_hash):
    sha256 = headless.call("file_read", file="Long.pas", **part)["sha256"]
    with refused("hash_conflict", "only a part"):
        headless.call("file_write", file="Long.pas", content=SHORT, expected_sha256=sha256 if with_hash else None)
    assert long.read_bytes() == LONG.encode()


def test_the_hash_of_an_edit_or_a_symbol_is_no_licence_to_replace_all(headless, long):
    def check_refused(sha256):
        with refused("hash_conflict", "only a part"):
            headless.call("file_write", file="Long.pas", content=SHORT, expected_sha256=sha256)

    sha256 = headless.call("symbol_read", file="Long.pas", name="A")["declarations"][0]["sha256"]
    check_refused(sha256)
    check_refused(edit(headless, long, "A = 1", "A = 3", sha256=sha256)["sha256"])


def test_pages_add_up_and_an_edit_keeps_a_text_known(headless, long):
    line = 1
    while line:
        page = headless.call("file_read", file="Long.pas", start_line=line, maximum_characters=100)
        line = page["next_line"]
    edit(headless, long, "A = 1", "A = 3", sha256=page["sha256"])
    headless.call("file_write", file="Long.pas", content=SHORT)
    assert long.read_bytes() == SHORT.encode()


def test_a_whole_read_counts_for_that_chat_and_that_version_alone(headless, long):
    read(headless, long)
    own_chat, headless.chat = headless.chat, "another"
    with refused("hash_conflict"):
        headless.call("file_write", file="Long.pas", content=SHORT)
    headless.chat = own_chat
    put(long, LONG.replace("line 7", "their line"))
    with refused("hash_conflict"):
        headless.call("file_write", file="Long.pas", content=SHORT)
