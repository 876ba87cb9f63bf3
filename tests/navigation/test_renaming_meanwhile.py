"""A rename past the designer makes the change that was shown, though the files have another layout."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.binary_forms import ansi_form
from tests.support.calls import refused
from tests.support.programs import eventually
from tests.support.projects import dproj, put, put_form, unit

SKINS = "  object A: TKnob\r\n    Skin = 1\r\n  end\r\n  object B: TKnob\r\n    Skin = 2\r\n  end\r\n"


def test_a_decision_on_a_hit_in_the_designer_holds_in_a_file_of_another_layout(start, tmp_path, monkeypatch):
    put(tmp_path / "Kit.pas", unit("Kit", "type TDial = class published property Skin: Integer; end;"))
    form = put_form(tmp_path, "Main", body=SKINS, uses="Forms, Kit, Absent")
    server = start(tmp_path, ide="fake")
    server.user.open(tmp_path / "Main.pas")
    rename = {"name": "TDial.Skin", "new_name": "Look"}
    first, second = (row["id"] for row in server.call("code_rename", **rename)["undecided"])
    assert (first, second) == ("Main.dfm:MainForm.A.Skin", "Main.dfm:MainForm.B.Skin")

    # Three more lines put A's property on the line that B's has in the designer.
    shifted = form.read_bytes().replace(b"  object A", b"\r\n\r\n\r\n  object A")
    close = type(server.user._ide).close

    async def close_and_show_the_file(ide, *arguments):
        await close(ide, *arguments)
        put(form, shifted)

    monkeypatch.setattr(type(server.user._ide), "close", close_and_show_the_file)
    server.call("code_rename", **rename, apply=True, exclude=[first], include=[second])
    assert form.read_bytes() == shifted.replace(b"Skin = 2", b"Look = 2")


@pytest.mark.parametrize("file", ["Base.pas", "Heir.pas"])
def test_a_unit_of_a_closed_form_that_is_edited_during_the_question_voids_the_rename(start, tmp_path, file):
    put_form(tmp_path, "Base", fields="    Go: TButton;\r\n", body="  object Go: TButton\r\n  end\r\n")
    put_form(tmp_path, "Heir", ancestor="TBaseForm", uses="Base")
    server = start(dproj(tmp_path / "P.dproj"), ide="fake", allow="project_read")
    for name in ("Base.pas", "Heir.pas"):
        server.user.open(tmp_path / name)
    with ThreadPoolExecutor() as pool:
        renaming = pool.submit(server.call, "code_rename", name="TBaseForm.Go", new_name="Run", apply=True)
        eventually(lambda: server.user.questions)
        server.user.type(tmp_path / file, "implementation", "implementation procedure P; begin BaseForm.Go.Hide end;")
        server.user.save(tmp_path / file)
        server.user.answer("session")
        with refused("hash_conflict", file):
            renaming.result()
    assert "Run" not in (tmp_path / "Base.dfm").read_text()


def test_a_binary_forms_ansi_strings_are_read_and_written_in_its_page(start, tmp_path):
    put_form(tmp_path, "Main")
    form = put(tmp_path / "Main.dfm", ansi_form("Список клиентов".encode("cp1251")))
    server = start(dproj(tmp_path / "P.dproj"))
    caption = {"file": "Main.pas", "component": "MainForm", "property": "Caption"}
    with refused("ambiguous_encoding", "code_page: 1251"):
        server.call("form_component_set_property", **caption, value="Größe")
    server.call("project_configure", code_page=1251)
    server.call("code_rename", name="MainForm", new_name="Clients", apply=True)
    assert form.read_bytes() == ansi_form("Список клиентов".encode("cp1251"), b"Clients")
    server.call("form_component_set_property", **caption | {"component": "Clients"}, value="Заказы")
    assert form.read_bytes() == ansi_form("Заказы".encode("cp1251"), b"Clients")
    assert server.call("form_component_set_property", **caption | {"component": "Clients"}, value="Größe")["saved"]
    assert "Größe".encode() in form.read_bytes()
