"""No undo, discard or overtaking call leaves a change half on disk, whatever was saved in between."""

import asyncio
from contextlib import nullcontext

import pytest

from adapters.fake_ide.editor import Editor
from application.navigation import renaming
from application.tools.files import writing
from dai.cli.app import main
from domain.errors import Code, DaiError
from tests.support.calls import edit, read, refused
from tests.support.projects import dproj, put, put_form, unit

FILES = ("Shared.pas", "Report.pas")


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path.resolve() / "shop"
    dproj(folder / "Shop.dproj", [*FILES, "Main.pas"])
    put(folder / "Shop.dpr", "program Shop;\r\nuses Shared, Report, Main;\r\nbegin\r\nend.\r\n")
    put(folder / "Shared.pas", unit("Shared", "procedure Total;", "procedure Total; begin end;"))
    put(folder / "Report.pas", unit("Report", "uses Shared;", "procedure Show; begin Total; end;"))
    put_form(folder, "Main")
    return folder


@pytest.fixture
def ide(start, folder):
    server = start(folder, ide="fake")
    for file in FILES:
        server.user.open(file)
    return server


def on_disk(folder):
    return [(folder / file).read_bytes() for file in FILES]


def rename(server, save=False):
    place = {"file": "Shared.pas", "line": 3, "character": 10}
    return server.call("code_rename", **place, new_name="Sum", apply=True, save=save)["entry_id"]


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("saved", [FILES[:1], FILES])
def test_what_the_user_saved_of_a_rename_goes_back_on_disk(ide, folder, saved, closed):
    before = on_disk(folder)
    rename(ide)
    for file in saved:
        ide.user.save(file)
        if closed:
            ide.call("file_close", file=file)
    undo = ide.call("edit_undo")
    assert on_disk(folder) == before
    assert [read(ide, file)["content"].encode() for file in FILES] == before
    ide.call("edit_undo", entry_id=undo["entry_id"])
    assert all("Sum" in read(ide, file)["content"] for file in FILES)


def test_an_ansi_file_goes_back_to_its_bytes(ide, folder):
    file = put(folder / "Notes.pas", unit("Notes", "const A = 1; // Größe").encode("cp1252"))
    before = file.read_bytes()
    ide.user.open(file)
    for old, new in (("A = 1", "A = 2"), ("Größe", "Size")):
        edit(ide, "Notes.pas", old, new, save=False)
    ide.user.save(file)
    ide.call("file_close", file="Notes.pas")
    ide.call("edit_undo")
    assert file.read_bytes() == before.replace(b"A = 1", b"A = 2")
    ide.call("edit_undo")
    assert file.read_bytes() == before


def test_a_rename_that_is_on_disk_amid_other_changes_is_refused_until_the_buffer_is_saved(ide, folder):
    before = on_disk(folder)
    rename(ide)
    ide.user.type("Report.pas", "interface", "interface {typed}")
    for file in FILES:
        ide.user.save(file)
    ide.user.undo("Report.pas")
    renamed = on_disk(folder)
    with refused("undo_conflict", "Report.pas changed on disk since"):
        ide.call("edit_undo")
    assert (on_disk(folder), "Sum" in ide.user.text("Shared.pas")) == (renamed, True)
    ide.user.save("Report.pas")
    ide.call("edit_undo")
    assert on_disk(folder) == before


def test_an_undo_is_refused_if_the_user_saves_just_before_it_edits(ide, folder, monkeypatch):
    def saved_first(editor, edits):
        monkeypatch.setattr(Editor, "apply", apply)
        editor.save(folder / "Shared.pas")
        apply(editor, edits)

    before, apply = on_disk(folder), Editor.apply
    rename(ide)
    monkeypatch.setattr(Editor, "apply", saved_first)
    with refused("hash_conflict"):
        ide.call("edit_undo")
    assert all("Sum" in ide.user.text(file) for file in FILES)
    ide.call("edit_undo")
    assert on_disk(folder) == before


def test_a_save_that_is_cut_off_between_the_files_of_a_rename_is_completed(ide, folder, monkeypatch):
    def break_after(editor, path):
        monkeypatch.setattr(Editor, "save", save)
        save(editor, path)
        raise DaiError(Code.OUTCOME_UNKNOWN, "The pipe broke.")

    save = Editor.save
    rename(ide)
    monkeypatch.setattr(Editor, "save", break_after)
    with refused("outcome_unknown"):
        ide.call("file_save", file="Report.pas")
    ide.call("ide_status")
    assert [b"Sum" in data for data in on_disk(folder)] == [True, True]


def test_a_read_while_a_write_waits_does_not_let_it_replace_newer_text(start, folder, monkeypatch):
    server, write = start(folder), writing.write
    content = read(server, "Report.pas")["content"]

    async def overtaken(*arguments):
        put(folder / "Report.pas", content + "{theirs}")
        await asyncio.to_thread(read, server, "Report.pas")
        return await write(*arguments)

    monkeypatch.setattr(writing, "write", overtaken)
    with refused("hash_conflict"):
        server.call("file_write", file="Report.pas", content=content.replace("Show", "Print"))
    assert b"{theirs}" in on_disk(folder)[1]


def test_a_redo_does_not_put_half_a_rename_on_disk(ide, folder):
    for file in FILES:
        ide.user.type(file, "interface\r\n", "interface {typed}\r\n")
    rename(ide)
    undo = ide.call("edit_undo")["entry_id"]
    ide.user.save("Shared.pas")
    with refused("undo_conflict", "Report.pas was not"):
        ide.call("edit_undo", entry_id=undo)
    assert [b"Sum" in data for data in on_disk(folder)] == [False, False]
    ide.call("file_save", file="Report.pas")
    ide.call("edit_undo", entry_id=undo)
    assert [b"Sum" in data for data in on_disk(folder)] == [True, True]


def test_undoing_a_save_does_not_take_half_a_rename_off_the_disk(ide, folder):
    before = on_disk(folder)
    rename(ide)
    ide.user.save("Shared.pas")
    edit(ide, "Report.pas", "Show", "Print")
    assert "stay on disk" in ide.call("edit_undo")["warning"]
    assert on_disk(folder) == [data.replace(b"Total", b"Sum") for data in before]
    ide.call("edit_undo")
    assert on_disk(folder) == before


def test_undoing_a_units_save_keeps_the_field_whose_component_the_ide_saved_along(ide, folder):
    ide.user.type("Main.pas", "class(TForm)", "class(TForm)\r\n    Button1: TButton;")
    edit(ide, "Main.pas", "implementation", "implementation // note")
    ide.call("edit_undo")
    saved = (folder / "Main.pas").read_text()
    assert ("Button1" in saved, "// note" in saved) == (True, False)


@pytest.mark.parametrize("back_to_the_saved_text", [False, True])
def test_undoing_another_chats_unsaved_edit_saves_nothing(start, folder, back_to_the_saved_text):
    before, server = on_disk(folder), start(folder)
    server.call("file_open", file="Report.pas")
    edit(server, "Report.pas", "Show", "Print", save=False)
    entry = edit(server, "Report.pas", "Print", "Show" if back_to_the_saved_text else "Draw", save=False)["entry_id"]
    server.chat = "another"
    server.call("edit_undo", entry_id=entry)
    assert (on_disk(folder), "Print" in read(server, "Report.pas")["content"]) == (before, True)
    with refused("unsaved_changes", "another chat"):
        server.call("file_save", file="Report.pas")
    server.chat = "test"
    server.call("file_save", file="Report.pas")
    assert b"Print" in on_disk(folder)[1]


def test_a_save_that_the_owner_undoes_gives_the_chat_its_unsaved_rename_back(start, folder):
    before, server = on_disk(folder), start(folder)
    rename(server)
    server.call("file_save", file="Report.pas")
    assert (main(["undo"]), on_disk(folder)) == (0, before)
    server.call("file_save", file="Shared.pas")
    assert on_disk(folder) == [data.replace(b"Total", b"Sum") for data in before]


def test_discarding_one_file_of_an_unsaved_rename_in_the_ide_drops_the_rest(ide, folder):
    before = on_disk(folder)
    rename(ide)
    assert "Report.pas" in ide.call("file_close", file="Shared.pas", discard=True)["warning"]
    assert [read(ide, file)["content"].encode() for file in FILES] == before
    ide.call("edit_undo")
    assert all("Sum" in ide.user.text(file) for file in FILES)


def test_the_users_typing_is_never_discarded_along(ide):
    rename(ide)
    ide.user.type("Report.pas", "interface", "interface {typed}")
    with refused("unsaved_changes", "user's typing"):
        ide.call("file_close", file="Shared.pas", discard=True)
    assert ("Sum" in ide.user.text("Shared.pas"), "{typed}" in ide.user.text("Report.pas")) == (True, True)


@pytest.mark.parametrize(("added", "is_refused"), [("uses Shared; procedure Go; begin Total; end;", True), ("", False)])
def test_a_rename_is_refused_if_a_use_was_added_after_it_was_worked_out(start, folder, monkeypatch, added, is_refused):
    before, server, commit = on_disk(folder), start(folder), renaming.commit

    async def overtaken(*arguments):
        await asyncio.to_thread(edit, server, "Main.pas", "implementation", f"implementation {added}")
        return await commit(*arguments)

    monkeypatch.setattr(renaming, "commit", overtaken)
    with refused("hash_conflict", "Main.pas") if is_refused else nullcontext():
        rename(server, save=True)
    assert (on_disk(folder) == before) == is_refused


def test_a_rename_is_not_saved_in_one_file_while_another_program_has_changed_the_other(ide, folder):
    rename(ide)
    put(folder / "Report.pas", on_disk(folder)[1] + b"{theirs}")
    before = on_disk(folder)
    with refused("disk_changed", "Report.pas"):
        ide.call("file_save", file="Shared.pas")
    assert on_disk(folder) == before
