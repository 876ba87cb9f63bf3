"""Open files: edited in their buffer, saved only when asked."""

import stat
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from dai.testing import ToolError
from tests.support.calls import differing, edit, read, refused
from tests.support.projects import INVOICES, LABELS, MONEY


def test_status_names_the_back_end_and_the_project(server, backend, project):
    status = server.call("ide_status")
    assert status["backend"] == backend.reported_as
    assert Path(status["active_project"]).parent == project
    assert [(row["name"], row["active"]) for row in server.call("projects_list")["projects"]] == [("Ledger", True)]
    assert str(project / LABELS) in server.call("project_files_list")["files"]


def test_a_closed_file_changes_on_disk(server, project):
    before = (project / LABELS).read_bytes()
    result = edit(server, LABELS, "= 12", "= 13", save=None)
    assert (result["target"], result["saved"]) == ("disk", True)
    assert len(differing(before, (project / LABELS).read_bytes())) == 1


def test_a_file_has_the_same_hash_on_disk_and_in_its_buffer(server):
    closed = read(server, INVOICES)
    assert server.call("file_open", file=INVOICES)["source_editor_available"]
    opened = read(server, INVOICES)
    assert (closed["source"], opened["source"]) == ("disk", "editor_buffer")
    assert (opened["sha256"], opened["content"]) == (closed["sha256"], closed["content"])


def test_an_open_file_is_edited_in_its_buffer_until_saved(server, project):
    before = (project / LABELS).read_bytes()
    server.call("file_open", file=LABELS)

    result = edit(server, LABELS, "= 12", "= 13", save=False)
    assert (result["target"], result["saved"]) == ("editor_buffer", False)
    assert read(server, LABELS)["sha256"] == result["sha256"]
    assert (project / LABELS).read_bytes() == before
    assert str(project / LABELS) in server.call("open_files_list")["unsaved_files"]

    assert server.call("file_save", file=LABELS)["changed"]
    assert (project / LABELS).read_bytes() == before.replace(b"= 12", b"= 13")
    assert str(project / LABELS) not in server.call("open_files_list")["unsaved_files"]


def test_edits_land_correctly_after_multi_byte_characters(server, project):
    before = (project / INVOICES).read_bytes()
    server.call("file_open", file=INVOICES)
    edits = [
        {"old_text": "1 €.", "new_text": "1 € (Größe 😀)."},
        {"old_text": "TaxPercent = 19;", "new_text": "TaxPercent = 7;\n  Đ = 1;"},
        {"old_text": "  inherited Create;\n", "new_text": ""},
    ]
    server.call("file_edit", file=INVOICES, expected_sha256=read(server, INVOICES)["sha256"], edits=edits, save=True)
    expected = before.decode()
    for change in edits:
        expected = expected.replace(*(change[key].replace("\n", "\r\n") for key in ("old_text", "new_text")))
    assert (project / INVOICES).read_bytes() == expected.encode()


def test_saving_keeps_an_ansi_file_ansi(server, project):
    before = (project / LABELS).read_bytes()
    server.call("file_open", file=LABELS)
    edit(server, LABELS, "'Größe'", "'Größe' + 'Höhe'")
    assert (project / LABELS).read_bytes() == before.replace(b"\xdfe'", b"\xdfe' + 'H\xf6he'")


def test_search_sees_the_buffer_rather_than_the_disk(server):
    server.call("file_open", file=LABELS)
    edit(server, LABELS, "NetLabel", "Subtotal", save=False)
    (match,) = server.call("source_search", query="Subtotal", scope="project")["matches"]
    assert (match["line"], match["column"], match["source"]) == (11, 3, "editor_buffer")
    listed = server.call("project_directory_files_list", search_pattern="*.pas", content_query="Subtotal")
    assert listed["files"] == [match["file"]]


def test_saving_is_refused_when_the_disk_changed_beneath_the_buffer(server, project):
    server.call("file_open", file=MONEY)
    edit(server, MONEY, "interface", "interface // mine", save=False)
    theirs = (project / MONEY).read_bytes() + b"// theirs\r\n"
    (project / MONEY).write_bytes(theirs)

    with refused("disk_changed"):
        server.call("file_save", file=MONEY)
    with refused("disk_changed"):
        edit(server, MONEY, "// mine", "// mine again")
    assert (project / MONEY).read_bytes() == theirs
    assert "// mine\r\n" in read(server, MONEY)["content"]


def test_closing_never_loses_unsaved_text(server, project):
    server.call("file_open", file=LABELS)
    edited = edit(server, LABELS, "= 12", "= 13", save=False)
    with refused("unsaved_changes"):
        server.call("file_close", file=LABELS)

    assert server.call("file_close", file=LABELS, discard=True)["closed"]
    assert read(server, LABELS)["source"] == "disk"
    assert str(project / LABELS) not in server.call("open_files_list")["files"]

    server.call("edit_undo")
    restored = read(server, LABELS)
    assert (restored["sha256"], restored["modified"]) == (edited["sha256"], True)
    assert b"= 12" in (project / LABELS).read_bytes()


def test_closing_a_closed_file_says_so(server):
    assert not server.call("file_close", file=LABELS)["closed"]
    with refused("file_not_open"):
        server.call("file_save", file=LABELS)


def test_undoing_a_save_restores_the_disk_and_keeps_earlier_unsaved_text(server, project):
    before = (project / LABELS).read_bytes()
    server.call("file_open", file=LABELS)
    unsaved = edit(server, LABELS, "= 12", "= 13", save=False)
    edit(server, LABELS, "'Net'", "'Netto'", save=True)

    server.call("edit_undo")
    assert (project / LABELS).read_bytes() == before
    assert read(server, LABELS)["sha256"] == unsaved["sha256"]


def test_a_disk_edit_is_undone_through_the_buffer_once_the_file_is_open(server, project):
    before = (project / LABELS).read_bytes()
    edit(server, LABELS, "= 12", "= 13")
    server.call("file_open", file=LABELS)
    server.call("edit_undo")
    assert (project / LABELS).read_bytes() == before
    assert "= 12" in read(server, LABELS)["content"]


def test_an_open_project_model_is_never_written_as_text(server):
    model = server.call("ide_status")["active_project"]
    assert read(server, model)["content"].lstrip().startswith("<")
    with refused("read_only", "model"):
        server.call("file_write", file=model, content="<Project/>", save=True)


def test_a_read_only_file_is_left_alone(server, project):
    before = (project / MONEY).read_bytes()
    (project / MONEY).chmod(stat.S_IREAD)
    with refused("read_only", "marked read-only"):
        edit(server, MONEY, "interface", "interface // x")
    assert (project / MONEY).read_bytes() == before
    (project / MONEY).chmod(stat.S_IREAD | stat.S_IWRITE)


def test_of_twenty_concurrent_edits_with_one_hash_exactly_one_wins(server):
    server.call("file_open", file=INVOICES)
    for file, old in ((LABELS, "ColumnWidth = 12"), (INVOICES, "TaxPercent = 19")):
        sha256 = read(server, file)["sha256"]

        def attempt(number, file=file, old=old, sha256=sha256):
            try:
                return edit(server, file, old, f"{old}{number:02}", sha256=sha256)["sha256"]
            except ToolError as error:
                return error.code

        with ThreadPoolExecutor(20) as pool:
            outcomes = list(pool.map(attempt, range(20)))
        assert outcomes.count("hash_conflict") == 19
        assert read(server, file)["sha256"] in outcomes
