"""A rename leaves the disk whole, or is refused before any write."""

import pytest

from tests.navigation.cases import unit
from tests.support.calls import edit, read, refused
from tests.support.projects import put

THREE = {name + ".pas": unit("uses A; const P = @¹Old;", name=name) for name in "BC"} | {
    "A.pas": unit("var ¹Old: Integer;", name="A")
}


@pytest.mark.parametrize("ide", ["headless", "fake"])
def test_clean_buffers_are_saved_with_closed_files(marked, ide):
    code = marked(THREE, ide=ide)
    for name in ("B.pas", "C.pas"):
        code.server.call("file_open", file=name)
    result = code.rename("Fresh")
    assert (result["unsaved_files"], result["warning"], code.texts()) == ([], None, code.renamed("Fresh"))
    code.server.call("edit_undo")
    assert code.texts() == code.unmarked()


def opened(code, *names):
    for name in names or code.files:
        code.server.call("file_open", file=name)
    return code


def test_the_chats_own_unsaved_edit_is_saved_with_the_rename_and_comes_back_unsaved(marked):
    code = marked(THREE)
    edit(code.server, "C.pas", "const P", "const Mine", save=False)
    assert code.rename("Fresh")["unsaved_files"] == []
    assert code.texts() == {**code.renamed("Fresh"), "C.pas": code.renamed("Fresh")["C.pas"].replace("P =", "Mine =")}
    code.server.call("edit_undo")
    assert code.texts() == code.unmarked()
    assert "Mine = @Old" in read(code.server, "C.pas")["content"]


@pytest.mark.parametrize("save", [None, True, False])
def test_another_chats_unsaved_edit_stops_the_rename(marked, save):
    code = marked(THREE)
    edit(code.server, "C.pas", "const P", "const Mine", save=False)
    code.server.chat = "another"
    with refused("unsaved_changes", "C.pas", "another chat"):
        code.rename("Fresh", save=save)
    assert code.texts() == code.unmarked()
    assert "Fresh" not in read(code.server, "A.pas")["content"]


def test_a_buffer_whose_file_a_checkout_changed_stops_the_rename(marked):
    code = marked(THREE)
    edit(code.server, "C.pas", "const P", "const Mine", save=False)
    put(code.folder / "C.pas", code.unmarked()["C.pas"].replace("P =", "Theirs ="))
    before = code.texts()
    with refused("disk_changed", "C.pas"):
        code.rename("Fresh")
    assert code.texts() == before


@pytest.mark.parametrize(("ide", "save"), [("headless", False), ("fake", None)])
@pytest.mark.parametrize("saving", ["file_save", "file_edit"])
def test_saving_one_file_of_an_unsaved_rename_saves_all(marked, ide, save, saving):
    code = opened(marked(THREE, ide=ide))
    assert len(code.rename("Fresh", save=save)["unsaved_files"]) == 3
    assert code.texts() == code.unmarked()
    if saving == "file_save":
        result = code.server.call("file_save", file="B.pas")
    else:
        result = edit(code.server, "B.pas", "const P", "const P")
    assert "A.pas, C.pas" in result["warning"]
    assert code.texts() == code.renamed("Fresh")


def test_the_rest_of_a_rename_is_still_known_after_a_restart(marked, start):
    code = marked(THREE)
    code.rename("Fresh", save=False)
    start(code.folder).call("file_save", file="C.pas")
    assert code.texts() == code.renamed("Fresh")


def test_the_users_typing_is_not_saved_with_the_rest_of_a_rename(marked):
    code = opened(marked(THREE, ide="fake"))
    code.rename("Fresh")
    code.server.user.type("C.pas", "const P", "const Typed")
    with refused("unsaved_changes", "C.pas", "typing"):
        code.server.call("file_save", file="B.pas")
    assert code.texts() == code.unmarked()

    code.server.user.save("C.pas")
    code.server.user.type("C.pas", "Typed", "Again")
    code.server.call("file_save", file="B.pas")
    assert [name for name, text in code.texts().items() if "Old" in text or "Again" in text] == []


def test_dropping_one_file_of_an_unsaved_rename_drops_all_and_undo_brings_all_back(marked):
    code = marked(THREE)
    code.rename("Fresh", save=False)
    assert "A.pas, C.pas" in code.server.call("file_close", file="B.pas", discard=True)["warning"]
    assert code.server.call("ide_status")["unsaved_files"] == []
    code.server.call("edit_undo")
    code.server.call("file_save", file="A.pas")
    assert code.texts() == code.renamed("Fresh")


def test_an_unsaved_file_that_has_the_name_on_disk_alone_is_saved_along(marked):
    code = marked(THREE)
    edit(code.server, "C.pas", "@Old", "nil", save=False)
    assert "C.pas" in code.rename("Fresh")["warning"]
    assert [name for name, text in code.texts().items() if "Old" in text] == []


def test_an_unsaved_rename_is_not_saved_without_the_typing_that_took_the_name_out(marked):
    code = opened(marked(THREE, ide="fake"))
    code.server.user.type("C.pas", "@Old", "nil")
    code.rename("Fresh")
    with refused("unsaved_changes", "C.pas"):
        code.server.call("file_save", file="A.pas")
    code.server.call("file_save", file="C.pas")
    assert [name for name, text in code.texts().items() if "Old" in text] == []


def test_an_unsaved_rename_takes_along_the_unsaved_edit_that_took_the_name_out(marked):
    code = marked(THREE)
    edit(code.server, "C.pas", "@Old", "nil", save=False)
    code.rename("Fresh", save=False)
    code.server.call("file_save", file="A.pas")
    assert [name for name, text in code.texts().items() if "Old" in text] == []


def test_a_clean_unit_is_not_saved_if_the_ide_would_save_its_unsaved_form_along(marked):
    code = marked({**THREE, "B.dfm": "object B: TB\nend\n"}, ide="fake")
    code.server.call("form_component_set_property", file="B.pas", component="B", property="Tag", value=7)
    with refused("unsaved_changes", "B.dfm"):
        code.rename("Fresh")
    assert code.texts() == code.unmarked()
    code.server.call("file_save", file="B.pas")
    assert "saves a form with its unit, in its own layout: B.dfm." in code.rename("Newer")["warning"]


def test_a_form_edit_saves_and_names_the_other_files_that_it_changes(marked):
    code = marked(
        {
            "U.pas": unit("uses Forms; type TMain = class(TForm) ¹Go: TButton; end;"),
            "U.dfm": "object Main: TMain\n  object ¹Go: TButton\n  end\nend\n",
            "more/V.pas": unit("uses U;", "procedure P(M: TMain); begin M.¹Go.Hide end;", name="V"),
        }
    )
    result = code.server.call("form_component_set_property", file="U.pas", component="Go", property="Name", value="Run")
    assert "It also changed more/V.pas." in result["source_sync_note"]
    assert code.texts() == code.renamed("Run")
