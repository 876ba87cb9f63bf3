"""`form_check`, and the problems that a direct edit reports."""

import pytest

from domain.forms import binary
from tests.designer.library import put_library
from tests.support.calls import refused
from tests.support.projects import put, put_form

FIELDS = "    Ok: TButton;\n    Menu: TPopupMenu;\n    procedure OkClick(Sender: TObject);\n"
BODY = """  object Ok: TButton
    Align = alTop
    Font.Style = [fsBold]
    PopupMenu = Menu
    OnClick = OkClick
    Columns = <
      item
        Width = 5
        OnClick = OKCLICK
      end>
  end
  object Menu: TPopupMenu
    Left = 8
  end
"""
FAULTS = [
    ("Main.dfm", "Align =", "Align", "syntax", 3, None),
    ("Main.dfm", ": TMainForm", ": TMianForm", "root_mismatch", 1, "TMainForm"),
    ("Main.pas", "{$R *.dfm}", "", "root_mismatch", 1, None),
    ("Main.dfm", "= OkClick", "= OkClik", "missing_handler", 6, "OkClick"),
    ("Main.dfm", "= OKCLICK", "= Gone", "missing_handler", 10, None),
    ("Main.pas", "    Ok: TButton;\n", "", "missing_field", 2, None),
    ("Main.pas", "Ok: TButton;", "public Ok: TButton; published", "missing_field", 2, None),
    ("Main.pas", "Ok: TButton", "Ok: TPanel", "class_mismatch", 2, None),
    ("Main.dfm", "  object Menu:", "  object OK: TButton end object Menu:", "duplicate_name", 13, None),
    ("Main.dfm", "= Menu", "= Mneu", "dangling_reference", 5, "Menu"),
    ("Main.dfm", "= Menu", "= Nowhere.Menu", "dangling_reference", 5, None),
]
FAULTS_BY_SOURCES = [
    ("Main.dfm", "Align =", "Aling =", "unknown_property", 3, "Align"),
    ("Main.dfm", "Width =", "Widht =", "unknown_property", 9, "Width"),
    ("Main.dfm", "alTop", "alTpo", "invalid_value", 3, "alTop"),
    ("Main.dfm", "fsBold", "fsBolt", "invalid_value", 4, "fsBold"),
    ("Main.dfm", "= 5", "= 'five'", "invalid_value", 9, None),
]


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path.resolve() / "code"
    put_form(folder, "Main", fields=FIELDS, body=BODY)
    return folder


@pytest.fixture
def server(start, folder):
    return start(folder, references=[put_library(folder.with_name("library"))])


def change(path, old, new):
    text = path.read_bytes().decode()
    assert old in text
    put(path, text.replace(old, new))
    return text


def found(server, file="Main.dfm"):
    return [(one["code"], one["line"]) for one in server.call("form_check", file=file)["problems"]]


@pytest.mark.parametrize("has_sources", [True, False])
def test_each_fault_is_reported_once_with_its_line(start, folder, has_sources):
    server = start(folder, references=[put_library(folder.with_name("library"))] if has_sources else [])
    result = server.call("form_check", file="Main.pas")
    assert (result["problems"], result["file"]) == ([], str(folder / "Main.dfm"))
    assert ("TButton" in "".join(result["unverified"])) != has_sources
    for name, old, new, code, line, near in FAULTS + FAULTS_BY_SOURCES:
        original = change(folder / name, old, new)
        problems = server.call("form_check", file="Main.dfm")["problems"]
        put(folder / name, original)
        is_provable = has_sources or code not in ("unknown_property", "invalid_value")
        assert [(one["code"], one["line"]) for one in problems] == [(code, line)] * is_provable, new
        assert not (near and problems) or problems[0]["near"][0] == near


def test_a_handler_must_be_published(server, folder):
    change(folder / "Main.pas", "procedure OkClick", "public procedure OkClick")
    assert found(server) == [("unpublished_handler", 6), ("unpublished_handler", 10)]


def test_a_field_without_a_component_is_reported_in_the_unit_unless_code_fills_it(server, folder):
    change(folder / "Main.pas", "Ok: TButton;", "Ok, Spare: TButton;")
    [problem] = server.call("form_check", file="Main.dfm")["problems"]
    assert (problem["code"], problem["file"]) == ("missing_component", str(folder / "Main.pas"))
    assert "Spare" in (folder / "Main.pas").read_text().split("\n")[problem["line"] - 1]
    change(folder / "Main.pas", "{$R *.dfm}", "{$R *.dfm} procedure Make; begin MainForm.Spare := nil end;")
    assert found(server) == []


def test_an_inherited_form_has_its_ancestors_components_and_handlers(server, folder):
    body = "  inherited Ok: TButton\n    OnClick = OkClick\n    PopupMenu = Menu\n  end\n"
    form = put_form(folder, "Child", body=body, ancestor="TMainForm", uses="Main")
    assert found(server, "Child.dfm") == []
    change(form, "inherited Ok", "inherited Gone")
    assert found(server, "Child.dfm") == [("missing_component", 2)]
    change(form, "inherited Gone", "object Ok")
    assert found(server, "Child.dfm") == [("duplicate_name", 2)]


def test_an_ancestor_without_source_proves_nothing(server, folder):
    body = "  inherited Ok: TButton\n    OnClick = OkClick\n    PopupMenu = Menu\n  end\n"
    put_form(folder, "Child", body=body, ancestor="TVendorForm", uses="Vendor, Controls")
    result = server.call("form_check", file="Child.dfm")
    assert result["problems"] == []
    assert "ChildForm" in "".join(result["unverified"])


def test_a_syntax_error_elsewhere_in_the_unit_hides_nothing(server, folder):
    change(folder / "Main.pas", "{$R *.dfm}", "{$R *.dfm} const Broken = ;")
    change(folder / "Main.dfm", "= OkClick", "= Gone")
    assert found(server) == [("missing_handler", 6)]
    change(folder / "Main.dfm", ": TMainForm", ": TOther")
    assert found(server) == [("root_mismatch", 1)]


def test_frames_and_other_forms(server, folder):
    put_form(folder, "Part", fields=FIELDS, body=BODY, ancestor="TFrame")
    frame = "  inline {}: TPartForm\n    inherited Ok: TButton\n      PopupMenu = {}\n    end\n  end\n"
    body = frame.format("One", "Two.Menu") + frame.format("Two", "MainForm.Menu")
    form = put_form(folder, "Host", fields="    One, Two: TPartForm;\n", body=body, uses="Controls, Part")
    assert found(server, "Host.dfm") == []
    change(form, ".Menu", ".Gone")
    assert found(server, "Host.dfm") == [("dangling_reference", 4), ("dangling_reference", 9)]


def test_parts_that_a_component_makes_need_no_fields(server, folder):
    parts = "    inline Parts: TPopupMenu\n      object Part: TPopupMenu\n      end\n    end\n"
    change(folder / "Main.dfm", "    Left = 8\n", parts)
    assert found(server) == []


def test_a_named_sub_component_may_have_a_field(start, folder):
    body = "  object Bar: TButtonPanel\n    OKButton.Name = 'Ok'\n  end\n"
    put_form(folder, "Main", fields="    Bar: TButtonPanel;\n    Ok: TPanelBitBtn;\n", body=body)
    assert found(start(folder)) == []


def test_a_namesake_of_a_class_without_source_is_not_taken_for_it(server, folder):
    put(folder / "Own.pas", "unit Own; interface type TClient = class end; implementation end.")
    body = "  object Client: TClient\n    BaseURL = ''\n  end\n"
    put_form(folder, "Rest", fields="    Client: TClient;\n", body=body, uses="Controls, Own, REST.Client")
    assert found(server, "Rest.dfm") == []


def test_a_binary_form(server, folder):
    text = "object MainForm: TMainForm\r\n  OnClick = Gone\r\nend\r\n"
    put(put_form(folder, "Main"), binary.from_text(text, b"TPF0\x01T\x00\x00\x00"))
    result = server.call("form_check", file="Main.pas")
    assert [(one["code"], one["line"]) for one in result["problems"]] == [("missing_handler", 2)]
    assert "binary" in result["warning"]


def test_problems_come_in_pages(server, folder):
    put_form(folder, "Main", body="".join(f"  Nope{number} = 1\n" for number in range(5)))
    first = server.call("form_check", file="Main.dfm", maximum_results=3)
    rest = server.call("form_check", file="Main.dfm", offset=first["next_offset"])
    assert (first["count"], first["truncated"], rest["truncated"]) == (5, True, False)
    assert [one["line"] for one in first["problems"] + rest["problems"]] == [2, 3, 4, 5, 6]


def test_files_that_are_no_pair(server, folder):
    put(folder / "Plain.pas", "unit Plain; interface implementation end.")
    with refused("not_found", "no form"):
        server.call("form_check", file="Plain.pas")
    with refused("not_found"):
        server.call("form_check", file="Absent.dfm")
    put(folder / "Empty.dfm", "")
    assert found(server, "Empty.dfm") == [("syntax", 1)]
    put(folder / "Alone.dfm", "object Alone: TAlone\n  OnClick = Anything\nend\n")
    result = server.call("form_check", file="Alone.dfm")
    assert result["problems"] == []
    assert "no readable unit" in result["unverified"][0]


def test_an_edit_reports_only_what_it_adds_before_anything_is_saved(server, folder):
    change(folder / "Main.dfm", "alTop", "alWrong")
    saved = (folder / "Main.dfm").read_bytes()
    server.call("file_open", file="Main.dfm")
    edits = [
        {"old_text": "  object Ok:", "new_text": "  object New: TButton\n  end\n  object Ok:"},
        {"old_text": "= OkClick", "new_text": "= Gone"},
    ]
    sha256 = server.call("file_read", file="Main.dfm")["sha256"]
    result = server.call("file_edit", file="Main.dfm", expected_sha256=sha256, edits=edits, save=False)
    added = [("missing_field", 2), ("missing_handler", 8)]
    assert [(one["code"], one["line"]) for one in result["form_problems"]] == added
    assert found(server) == [added[0], ("invalid_value", 5), added[1]]
    assert (folder / "Main.dfm").read_bytes() == saved
    mended = server.call("file_write", file="Main.dfm", expected_sha256=result["sha256"], content=saved.decode())
    assert mended["form_problems"] == []


def test_a_new_form_is_checked_and_other_files_are_not(server, folder):
    form = put_form(folder, "Fresh")
    form.unlink()
    result = server.call("file_write", file="Fresh.dfm", content="object F: TOther\nend\n", save=True)
    assert [one["code"] for one in result["form_problems"]] == ["root_mismatch"]
    assert server.call("file_write", file="notes.txt", content="x", save=True)["form_problems"] is None
