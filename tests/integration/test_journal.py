"""History, undo, and headless buffers across restarts."""

import os
import shutil
from contextlib import closing

import pytest

from adapters.sqlite.journal import SqliteJournal
from dai.cli.app import main
from domain.journal import Author, FileChange, Shift
from domain.text.document import Document
from domain.text.encoding import UTF8
from tests.support.calls import edit, read, refused
from tests.support.projects import LABELS, MONEY, copy_example, put, unit


def test_undo_walks_back_and_an_undo_can_be_undone(headless, project):
    states = [(project / LABELS).read_bytes()]
    for old, new in (("= 12", "= 13"), ("= 13", "= 14")):
        edit(headless, LABELS, old, new)
        states.append((project / LABELS).read_bytes())
    for state in states[1::-1]:
        undo = headless.call("edit_undo")
        assert (project / LABELS).read_bytes() == state
    with refused("not_found", "nothing to undo"):
        headless.call("edit_undo")

    headless.call("edit_undo", entry_id=undo["entry_id"])
    assert (project / LABELS).read_bytes() == states[1]
    entries = headless.call("edit_history")["entries"]
    assert [(row["entry_id"], row["state"], row["undoes"]) for row in entries] == [
        (5, "done", 4),
        (4, "undone", 1),
        (3, "done", 2),
        (2, "undone", None),
        (1, "done", None),
    ]


def test_undo_never_overwrites_a_later_change(headless, project):
    first = edit(headless, LABELS, "= 12", "= 13")
    theirs = put(project / LABELS, (project / LABELS).read_bytes() + b"// theirs").read_bytes()
    with refused("undo_conflict", "changed on disk"):
        headless.call("edit_undo", entry_id=first["entry_id"])
    assert (project / LABELS).read_bytes() == theirs


def test_undoing_a_creation_removes_the_file_once_it_is_closed(headless, project):
    headless.call("file_write", file="New.pas", content=unit(), save=True)
    headless.call("file_open", file="New.pas")
    with refused("undo_conflict", "close it first"):
        headless.call("edit_undo")
    headless.call("file_close", file="New.pas")
    headless.call("edit_undo")
    assert not (project / "New.pas").exists()


def test_history_filters_and_shows_a_diff(headless, project):
    entry = edit(headless, LABELS, "'Net'", "'Höhe'")["entry_id"]
    edit(headless, MONEY, "interface", "interface // x")
    assert [row["entry_id"] for row in headless.call("edit_history", file=LABELS)["entries"]] == [entry]
    assert headless.call("edit_history", maximum_entries=1)["next_offset"] == 1
    assert "+  NetLabel = 'Höhe';" in headless.call("edit_history", entry_id=entry)["diff"]


def test_another_workspace_sees_and_undoes_nothing(start, project, tmp_path):
    edit(start(project), LABELS, "= 12", "= 13")
    other = start(copy_example(tmp_path / "other"))
    assert other.call("edit_history")["entries"] == []
    with refused("not_found"):
        other.call("edit_undo", entry_id=1)


def test_an_unchanged_buffer_follows_the_disk(headless, project):
    headless.call("file_open", file=MONEY)
    put(project / MONEY, unit("Pulled"))
    assert read(headless, MONEY)["content"] == unit("Pulled")


def test_the_fake_ide_changes_no_real_file(start, project):
    before = (project / LABELS).read_bytes()
    server = start(project, ide="fake", on_disk=False)
    edit(server, LABELS, "= 12", "= 13")
    server.call("file_write", file="sub/New.pas", content=unit(interface="// fresh"), save=True)
    assert server.saved(LABELS) == before.replace(b"= 12", b"= 13")
    assert len(server.call("source_search", query="fresh")["matches"]) == 1
    assert ((project / LABELS).read_bytes(), (project / "sub").exists()) == (before, False)


def test_undo_walks_back_through_an_edit_a_save_and_a_close(headless, project):
    before = read(headless, LABELS)["sha256"]
    headless.call("file_open", file=LABELS)
    edited = edit(headless, LABELS, "= 12", "= 13", save=False)["sha256"]
    for tool in ("file_save", "file_close"):
        headless.call(tool, file=LABELS)
    for expected in (edited, before):
        headless.call("edit_undo")
        assert (read(headless, LABELS)["sha256"], b"= 12" in (project / LABELS).read_bytes()) == (expected, True)


def test_a_chat_undoes_its_own_change(headless, project):
    edit(headless, LABELS, "= 12", "= 13")
    headless.chat = "another"
    edit(headless, MONEY, "interface", "interface // x")
    headless.chat = "test"
    assert headless.call("edit_undo")["files"] == [str(project / LABELS)]
    with refused("not_found"):
        headless.call("edit_undo")


@pytest.mark.parametrize("theirs", [unit("Theirs").encode(), b"\0binary"])
def test_discarded_text_is_kept_but_never_comes_back_over_a_changed_file(headless, project, theirs):
    headless.call("file_open", file=MONEY)
    edit(headless, MONEY, "interface", "interface // mine", save=False)
    put(project / MONEY, theirs)
    entry = headless.call("file_close", file=MONEY, discard=True)["entry_id"]
    with refused("undo_conflict"):
        headless.call("edit_undo")
    assert "// mine" in headless.call("edit_history", entry_id=entry)["diff"]
    assert headless.call("open_files_list")["files"] == []


def test_an_ide_that_changes_the_encoding_is_reported_on_saving_and_on_undoing(start, project):
    server = start(project, ide="fake")
    server.user.type(LABELS, "'Net'", "'Нетто'")
    saving = edit(server, LABELS, "= 12", "= 13")
    assert "now utf-8-bom" in saving["warning"]
    assert "to UTF-8 with a BOM" in server.call("edit_history", entry_id=saving["entry_id"])["diff"]
    assert "other bytes" in server.call("edit_undo")["warning"]


def test_headless_edits_wait_behind_the_ides_buffer_until_they_are_moved_over(start, project):
    headless = start(project)
    headless.call("file_open", file=LABELS)
    edit(headless, LABELS, "= 12", "= 13", save=False)
    server = start(project, ide="fake")
    assert "= 13" in read(server, LABELS)["content"]

    server.user.open(LABELS)
    assert ("= 12" in server.user.text(LABELS), "headless edits" in read(server, LABELS)["warning"]) == (True, True)
    assert server.call("ide_status")["parked_files"] == [str(project / LABELS)]
    with refused("undo_conflict", "parked"):
        server.call("edit_undo")
    server.call("file_close", file=LABELS, discard=True)
    server.call("edit_undo")
    assert ("= 13" in server.user.text(LABELS), server.call("ide_status")["parked_files"]) == (True, [])


def test_undo_removes_the_folders_that_the_change_made_unless_they_hold_something(headless, project):
    (project / "empty").mkdir()
    headless.call("file_write", file="empty/kept/made/New.pas", content=unit(), save=True)
    put(project / "empty/kept/theirs.txt", "theirs")
    undo = headless.call("edit_undo")
    assert [path.name for path in (project / "empty").rglob("*")] == ["kept", "theirs.txt"]

    shutil.rmtree(project / "empty/kept")
    redo = headless.call("edit_undo", entry_id=undo["entry_id"])
    headless.call("edit_undo", entry_id=redo["entry_id"])
    assert os.listdir(project / "empty") == []


def test_a_chat_without_changes_undoes_nobody_elses(headless, project):
    entry = edit(headless, LABELS, "= 12", "= 13")["entry_id"]
    for headless.chat in ("another", None):
        with refused("not_found", "entry_id"):
            headless.call("edit_undo")
    assert b"= 13" in (project / LABELS).read_bytes()
    assert headless.call("edit_undo", entry_id=entry)["undone"] == entry


def test_with_no_chat_the_client_owns_a_change(headless, project):
    headless.chat = None
    own = edit(headless, LABELS, "= 12", "= 13")["entry_id"]
    headless.chat = "another"
    edit(headless, MONEY, "interface", "interface // x")
    headless.chat = None
    assert headless.call("edit_undo")["undone"] == own


def test_undo_does_not_make_a_moved_folder_anew(headless, project):
    made = headless.call("file_write", file="src/new/New.pas", content=unit(), save=True)["entry_id"]
    other = headless.call("file_write", file="src/Other.pas", content=unit("Other"), save=True)["entry_id"]
    removed = headless.call("edit_undo", entry_id=made)["entry_id"]
    (project / "src").rename(project / "moved")
    for entry in (removed, other):
        with refused("undo_conflict", "was moved or deleted"):
            headless.call("edit_undo", entry_id=entry)
    assert not (project / "src").exists()


def test_unsaved_text_stays_in_reach_when_its_file_cannot_be_read(headless, project):
    headless.call("file_open", file=MONEY)
    edit(headless, MONEY, "interface", "interface // mine", save=False)
    os.truncate(project / MONEY, 2**25)
    assert "// mine" in read(headless, MONEY)["content"]
    with refused("disk_changed"):
        headless.call("file_save", file=MONEY)
    assert headless.call("file_close", file=MONEY, discard=True)["closed"]


def test_each_project_has_its_own_share_of_the_journal(start, project, tmp_path, home):
    other = copy_example(tmp_path / "other")
    for folder in (project, other):
        server = start(folder / "Ledger.dproj")
        edit(server, LABELS, "= 12", "= 13")
        server.call("edit_undo")
    with closing(SqliteJournal(home / "journal.sqlite")) as journal:
        assert [entry.author.project.parent for entry in journal.entries()] == [other, other, project, project]


def test_the_owner_lists_and_undoes_any_chats_change(headless, project, capsys):
    for old, new in (("= 12", "= 13"), ("= 13", "= 14")):
        edit(headless, LABELS, old, new)
    assert main(["undo", "--list", "--count", "1"]) == 0
    assert "Older entries: 1." in capsys.readouterr().out
    assert main(["undo"]) == 0
    assert b"= 13" in (project / LABELS).read_bytes()


def test_ide_status_names_a_change_that_was_cut_off_and_then_built_on(start, project, tmp_path, home):
    files = [project / LABELS, project / MONEY]
    texts = [Document(file.read_bytes(), UTF8) for file in files]
    changes = [FileChange(file, Shift(text, Document(b"new", UTF8))) for file, text in zip(files, texts, strict=True)]
    with closing(SqliteJournal(home / "journal.sqlite")) as journal:
        journal.begin(Author("code_rename", "client"), changes, None)
    put(project / LABELS, "new, and the user's")
    assert "entry 1 (code_rename) was interrupted" in start(project).call("ide_status")["warning"]
    assert "interrupted" not in str(start(copy_example(tmp_path / "other")).call("ide_status"))
