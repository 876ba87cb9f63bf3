"""Headless edits: which lines change, in the form, its unit and the forms that depend on it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from domain.forms import binary
from tests.navigation.cases import unit
from tests.support.calls import edit, read, refused
from tests.support.projects import put, put_form

BUTTON = (
    "  object Go: TButton\r\n    Left = 8\r\n    Top = 8\r\n    Caption = 'Go'\r\n    OnClick = GoClick\r\n  end\r\n"
)
FIELDS = "    Go: TButton;\r\n    procedure GoClick(Sender: TObject);\r\n  private\r\n    procedure Hidden;\r\n"
DIAL = """uses Classes;
type
  TMode = (dmSlow, dmFast); TModes = set of TMode; TTurn = procedure(Sender: TObject; var Mode: TMode) of object;
  TDial = class(TComponent)
  published
    property Level: Integer read F write F; property Gain: Double read F write F;
    property Mode: TMode read F write F; property Modes: TModes read F write F;
    property Title: string read F write F; property Next: TDial read F write F; property OnTurn: TTurn read F write F;
  end;"""
CLASSES = "type TPersistent = class end; TComponent = class(TPersistent) published property Name: string; end;"


class Shop:
    def __init__(self, server, folder):
        self.server, self.folder = server, folder

    def __call__(self, tool, file="Main.pas", **arguments):
        return self.server.call(f"form_{tool}", file=file, **arguments)

    def set(self, component, name, value, **arguments):
        return self("component_set_property", component=component, property=name, value=value, **arguments)

    def text(self, name):
        return read(self.server, name)["content"]


@pytest.fixture
def shop(start, tmp_path):
    folder = tmp_path.resolve() / "shop"
    put_form(folder, "Main", fields=FIELDS, body=BUTTON, uses="Classes, Forms, StdCtrls")
    return Shop(start(folder), folder)


@pytest.fixture
def dial(shop):
    put(shop.folder / "Dials.pas", unit(DIAL, name="Dials"))
    put(shop.folder / "Classes.pas", unit(CLASSES, name="Classes"))
    shop("component_create", class_name="tdial", name="Dial")
    return shop


def test_a_new_component_adds_its_own_lines_and_is_one_undo_step(shop):
    form, source = shop.text("Main.dfm"), shop.text("Main.pas")
    shop("component_create", class_name="TPanel", x=1, y=2, width=30, height=40)
    added = "  object Panel1: TPanel\r\n    Left = 1\r\n    Top = 2\r\n    Width = 30\r\n"
    added += "    Height = 40\r\n    Caption = 'Panel1'\r\n  end\r\n"
    assert shop.text("Main.dfm") == form.replace(BUTTON, BUTTON + added)
    expected = source.replace("TButton;\r\n", "TButton;\r\n    Panel1: TPanel;\r\n").replace(
        "StdCtrls", "StdCtrls, ExtCtrls"
    )
    assert shop.text("Main.pas") == expected
    shop.server.call("edit_undo")
    assert (shop.text("Main.dfm"), shop.text("Main.pas")) == (form, source)


def test_creating_and_deleting_restores_the_bytes(shop):
    before = {path: path.read_bytes() for path in shop.folder.iterdir()}
    shop("component_create", class_name="TEdit")
    shop("component_delete", component="Edit1")
    shop.server.call("project_save")
    assert {path: path.read_bytes() for path in before} == before


@pytest.mark.parametrize(
    ("name", "value", "line"),
    [
        ("level", "7", "Level = 7"),
        ("Gain", 0.5, "Gain = 0.500000000000000000"),
        ("Mode", "DMFAST", "Mode = dmFast"),
        ("Modes", "[dmslow,dmFast]", "Modes = [dmSlow, dmFast]"),
        ("Title", 12, "Title = '12'"),
        ("Title", "it's\r\nend", "Title = 'it'#39's'#13#10'end'"),
        ("Next", "dial", "Next = Dial"),
    ],
)
def test_a_value_is_spelled_by_its_type(dial, name, value, line):
    assert dial.set("Dial", name, value)["verified"] is True
    assert f"    {line}\r\n" in dial.text("Main.dfm")


@pytest.mark.parametrize(
    ("name", "value", "code", "phrase"),
    [
        ("Levle", 1, "not_found", "Level"),
        ("Level", "high", "invalid_argument", "integer"),
        ("Level", "1\nend", "invalid_argument", "integer"),
        ("Mode", "dmQuick", "invalid_argument", "dmSlow, dmFast"),
        ("Next", "Nobody", "not_found", "no component"),
        ("OnTurn", "Missing", "not_found", "form_event_handler_create"),
        ("OnTurn", "Hidden", "invalid_argument", "published"),
        ("Level = 1", 1, "invalid_argument", "identifiers"),
    ],
)
def test_what_would_not_load_is_refused(dial, name, value, code, phrase):
    form = dial.text("Main.dfm")
    with refused(code, phrase):
        dial.set("Dial", name, value)
    assert dial.text("Main.dfm") == form


def test_without_sources_an_edit_goes_through_marked_unverified(shop):
    assert shop.set("Go", "Align", "alTop")["verified"] is False
    shop.set("Go", "Hint", "alTop")
    shop.set("Go", "Caption", None)
    assert "Top = 8\r\n    Align = alTop\r\n    Hint = 'alTop'\r\n    OnClick" in shop.text("Main.dfm")


def test_a_handler_has_its_events_parameters(dial):
    dial("event_handler_create", component="Dial", event="onturn")
    heading = "DialTurn(Sender: TObject; var Mode: TMode);"
    assert f"TObject);\r\n    procedure {heading}\r\n  private" in dial.text("Main.pas")
    assert f"{{$R *.dfm}}\r\n\r\nprocedure TMainForm.{heading}\r\nbegin\r\n\r\nend;\r\n" in dial.text("Main.pas")
    assert "Forms, StdCtrls, Dials;" in dial.text("Main.pas")


def test_a_unit_moves_up_from_the_implementations_uses(shop):
    edit(shop.server, "Main.pas", "{$R", "uses ExtCtrls, Math;\n{$R")
    shop("component_create", class_name="TTimer")
    assert all(part in shop.text("Main.pas") for part in ("StdCtrls, ExtCtrls;", "uses Math;"))


def test_an_inherited_form_follows_a_rename_and_a_delete(shop):
    put_form(shop.folder, "Child", ancestor="TMainForm", uses="Main")
    shop.set("Go", "Caption", "Run", file="Child.pas")
    assert "  inherited Go: TButton\r\n    Caption = 'Run'\r\n  end\r\n" in shop.text("Child.dfm")
    with refused("read_only", "ancestor"):
        shop("component_delete", file="Child.pas", component="Go")
    shop.set("Go", "Name", "Start")
    assert "inherited Start: TButton" in shop.text("Child.dfm")
    shop("component_delete", component="Start")
    assert shop.text("Child.dfm") == "inherited ChildForm: TChildForm\r\nend\r\n"


def test_renaming_the_form_renames_its_class_and_variable(shop):
    shop.set("MainForm", "Name", "Window")
    assert shop.text("Main.dfm").startswith("object Window: TWindow\r\n")
    assert "MainForm" not in shop.text("Main.pas")


def test_deleting_says_where_code_still_names_the_component(shop):
    edit(shop.server, "Main.pas", "\nend.", "\nprocedure TMainForm.Hidden; begin Go.Free end;\nend.")
    assert "Main.pas:" in shop("component_delete", component="Go")["source_sync_note"]


def test_a_binary_form_stays_binary_through_a_restart(shop, start):
    form = put(shop.folder / "Main.dfm", binary.from_text(shop.text("Main.dfm"), b""))
    before = form.read_bytes()
    shop.set("Go", "Caption", "Ok")
    server = start(shop.folder)
    found = server.call("form_component_properties", file="Main.pas", component="Go", properties=["Caption"])
    assert found["properties"][0]["value"] == "Ok"
    assert form.read_bytes() == before.replace(b"\x06\x02Go", b"\x06\x02Ok")


def test_fmx_has_its_own_names_for_a_place(shop):
    put_form(shop.folder, "Fire", ".fmx", uses="FMX.Forms")
    shop("component_create", file="Fire.pas", class_name="TButton")
    assert shop("component_move", file="Fire.pas", component="Button1", x=1.5)["x"] == 1.5
    assert "Position.X = 1.500000000000000000" in shop.text("Fire.fmx")
    assert "FMX.StdCtrls" in shop.text("Fire.pas")
    shop.set("FireForm", "Width", 300, file="Fire.pas")
    assert "  Width = 300\r\n" in shop.text("Fire.fmx")


@pytest.mark.parametrize("text", ["object A: TMainForm\r\n  Left = ", "object A: TMainForm\r\n" * 500, ""])
def test_a_damaged_form_is_named_and_left_alone(shop, text):
    put(shop.folder / "Main.dfm", text)
    for tool, arguments in (("designer_inspect", {}), ("component_create", {"class_name": "TEdit"})):
        with refused("invalid_form", "line"):
            shop(tool, **arguments)
    assert shop.server.call("ide_status")["unsaved_files"] == []


def test_a_unit_with_a_syntax_error_is_not_edited_blindly(shop):
    put(shop.folder / "Main.pas", shop.text("Main.pas").replace("Go: TButton;", "Go TButton;"))
    with refused("broken_unit", "line"):
        shop("component_create", class_name="TEdit")


def block(head, *lines):
    return "".join(f"  {line}\r\n" for line in (head, *(f"  {line}" for line in lines), "end"))


@pytest.mark.parametrize(
    ("suffix", "rows"),
    [
        (
            ".dfm",
            [
                ("Color", "red", "Color = clRed"),
                ("Color", "#FF8000", "Color = 33023"),
                ("Color", "$FF00000F", "Color = -16777201"),
                ("ModalResult", "mrCancel", "ModalResult = 2"),
                ("ShortCut", "Ctrl+S", "ShortCut = 16467"),
                ("Anchors", "akLeft", "Anchors = [akLeft]"),
                ("PasswordChar", "", "PasswordChar = #0"),
                ("Lines", "a\nb", "Lines.Strings = (\r\n      'a'\r\n      'b')"),
            ],
        ),
        (
            ".fmx",
            [
                ("Align", "client", "Align = Client"),
                ("Fill.Color", "#102030", "Fill.Color = xFF102030"),
                ("Fill.Color", "claRed", "Fill.Color = claRed"),
            ],
        ),
        (
            ".lfm",
            [
                ("Caption", "Größe it's\n", "Caption = 'Größe it''s'#10"),
                ("Gain", 0.5, "Gain = 0.5"),
                ("Lines", "a", "Lines.Strings = (\r\n      'a'\r\n    )"),
            ],
        ),
    ],
)
def test_a_value_is_spelled_as_its_library_reads_it(shop, suffix, rows):
    form = put_form(shop.folder, "Other", suffix, body=block("object It: TThing"))
    for name, value, line in rows:
        shop.set("It", name, value, file=form.name)
        shop.server.call("file_save", file=form.name)
        assert f"    {line}\r\n".encode() in form.read_bytes()


def test_what_would_not_load_is_refused_without_sources_too(shop):
    for name, value, phrase in (
        ("Width", "wide", "integer"),
        ("Top", 2**40, "32 bits"),
        ("Color", "clRde", "clRed"),
        ("Font", "Arial", "no scalar"),
        ("PasswordChar", "**", "one character"),
        ("PopupMenu.AutoPopup", False, "another component"),
        ("OnKeyDown", "GoClick", "does not fit"),
    ):
        with refused("invalid_argument", phrase):
            shop.set("Go", name, value)


def test_a_list_is_written_before_its_index(shop):
    shop("component_create", class_name="TComboBox")
    shop.set("ComboBox1", "ItemIndex", 0)
    shop.set("ComboBox1", "Items", "a")
    assert "'a')\r\n    ItemIndex = 0" in shop.text("Main.dfm")


def test_items_go_into_their_own_containers(shop):
    for holder, item in (("TPageControl", "TTabSheet"), ("TMainMenu", "TMenuItem"), ("TActionList", "TAction")):
        with refused("invalid_argument", holder):
            shop("component_create", class_name=item, parent_mode="root")
        name = shop("component_create", class_name=holder, parent_mode="root")["component"]["name"]
        assert shop("component_create", class_name=item)["component"]["parent"] == name
        assert shop("component_create", class_name=item, parent=name)["component"]["parent"] == name
    with refused("invalid_argument", "TPageControl"):
        shop("component_move", component="TabSheet1", parent_mode="root")


def test_a_class_that_cannot_be_there_is_refused(shop):
    put_form(shop.folder, "Part", ancestor="TFrame")
    put_form(shop.folder, "Whole", ancestor="TFrame")
    put_form(shop.folder, "Store", ancestor="TDataModule")
    shop("component_create", file="Whole.pas", class_name="TPartForm")
    for file, class_name, phrase in (
        ("Part.pas", "TPartForm", "itself"),
        ("Part.pas", "TWholeForm", "needs this form's unit"),
        ("Part.pas", "TMainForm", "Only a frame"),
        ("Store.pas", "TButton", "no controls"),
    ):
        with refused("invalid_argument", phrase):
            shop("component_create", file=file, class_name=class_name)


def test_a_name_that_a_descendant_has_is_taken(shop):
    put_form(shop.folder, "Child", ancestor="TMainForm", uses="Main")
    shop("component_create", file="Child.pas", class_name="TEdit")
    assert shop("component_create", class_name="TEdit")["component"]["name"] == "Edit2"
    with refused("name_clash", "Child.dfm"):
        shop.set("Go", "Name", "Edit1")


def test_an_inherited_handler_is_called_by_the_new_one(shop):
    put_form(shop.folder, "Child", ancestor="TMainForm", uses="Main")
    edit(shop.server, "Main.pas", "private", "public")
    with refused("invalid_argument", "published"):
        shop.set("Go", "OnExit", "Hidden", file="Child.pas")
    shop("event_handler_create", file="Child.pas", component="Go", event="OnClick")
    assert "TChildForm.GoClick(Sender: TObject);\r\nbegin\r\n  inherited;\r\n" in shop.text("Child.pas")


@pytest.mark.parametrize("fields", ["", "    Client: TLayout;\r\n    Part1: TPartForm;\r\n"])
def test_only_true_references_follow_a_component(shop, fields):
    inner = block("object Client: TLayout") + block("object Near: TLabel")
    put_form(shop.folder, "Part", ".fmx", "    Client: TLayout;\r\n    Near: TLabel;\r\n", inner, "TFrame")
    others = block("inline Part1: TPartForm", "Align = Client", "inherited Near: TLabel", "  Peer = Client", "end")
    body = "  ActiveControl = Client\r\n" + others + block("object Client: TLayout")
    put_form(shop.folder, "Fire", ".fmx", fields, body, uses="FMX.Forms, Part")
    shop.set("Client", "Name", "Middle", file="Fire.pas")
    assert f"ActiveControl = Middle\r\n{others}" in shop.text("Fire.fmx")
    shop.server.call("edit_undo")
    shop("component_delete", file="Fire.pas", component="Client")
    assert shop.text("Fire.fmx") == f"object FireForm: TFireForm\r\n{others}end\r\n"


def test_a_component_without_a_field_is_followed_in_descendants(shop):
    labels = block("object One: TLabel") + block("object Two: TLabel")
    put_form(shop.folder, "Base", fields="    One: TLabel;\r\n", body=labels)
    put_form(shop.folder, "Child", ancestor="TBaseForm", uses="Base", body=block("inherited Two: TLabel", "Top = 1"))
    with refused("invalid_argument", "Two has no field"):
        shop("component_delete", file="Base.pas", component="One")
    shop.set("Two", "Name", "Three", file="Base.pas")
    assert "inherited Three" in shop.text("Child.dfm")
    shop("component_delete", file="Base.pas", component="Three")
    assert "TLabel" not in shop.text("Child.dfm")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[Weak] Go: TButton; // why", "// why"),
        ("A, {$IFDEF NEVER}B,{$ENDIF} Go, C: TButton;", "A, {$IFDEF NEVER}B,{$ENDIF} C: TButton;"),
        ("A {first}, Go: TButton;", "A {first}: TButton;"),
    ],
)
def test_a_field_goes_without_its_neighbours(shop, before, after):
    source = shop.text("Main.pas")
    put(shop.folder / "Main.pas", source.replace("Go: TButton;", before))
    shop("component_delete", component="Go")
    assert shop.text("Main.pas") == source.replace("Go: TButton;", after)


def test_a_new_field_stays_out_of_conditionals(shop):
    fields = "    A: TEdit;\r\n{$IFNDEF LITE}\r\n    B: TEdit;\r\n    procedure C;\r\n{$ENDIF}\r\n"
    put_form(shop.folder, "Other", fields=fields)
    shop("component_create", file="Other.pas", class_name="TEdit")
    assert "A: TEdit;\r\n    Edit1: TEdit;\r\n{$IFNDEF" in shop.text("Other.pas")


def test_a_nested_class_does_not_end_the_published_part(shop):
    edit(shop.server, "Main.pas", "procedure GoClick", "type TPart = class private A: Byte end; procedure GoClick")
    assert shop.set("Go", "OnExit", "GoClick")["property"]["value"] == "GoClick"


def test_a_unit_is_told_from_its_namesake_and_moves_past_comments(shop):
    put_form(shop.folder, "Other", uses="Forms, Shop.ExtCtrls")
    edit(shop.server, "Other.pas", "{$R", "uses ExtCtrls, {$IFDEF NEVER} Extra, {$ENDIF} Math; // sums\n{$R")
    shop("component_create", file="Other.pas", class_name="TTimer")
    assert all(part in shop.text("Other.pas") for part in ("Shop.ExtCtrls, ExtCtrls;", "uses {$IFDEF NEVER} Extra,"))


def test_free_pascal_gets_no_member_and_parameter_of_one_name(shop):
    put_form(shop.folder, "Laz", ".lfm")
    shop("component_create", file="Laz.pas", class_name="TButton", name="Button")
    shop("event_handler_create", file="Laz.pas", component="Button", event="OnMouseDown")
    assert "(Sender: TObject; AButton: TMouseButton;" in shop.text("Laz.pas")
    with refused("already_exists", "parameter"):
        shop("component_create", file="Laz.pas", class_name="TButton", name="Shift")


def test_changes_that_come_at_once_all_arrive(shop):
    with ThreadPoolExecutor(4) as pool:
        created = list(pool.map(lambda _: shop("component_create", class_name="TLabel"), range(4)))
    assert sorted(one["component"]["name"] for one in created) == ["Label1", "Label2", "Label3", "Label4"]
    assert shop("check")["problems"] == []


def test_long_lists_of_properties_are_cut_and_lead_on(shop):
    put_form(shop.folder, "Wide", body="".join(f"  P{number} = 1\r\n" for number in range(1200)))
    first = shop("component_properties", file="Wide.pas", component="WideForm")
    rest = shop("component_properties", file="Wide.pas", component="WideForm", offset=first["next_offset"])
    assert (len(first["properties"]), first["truncated"], rest["truncated"]) == (1000, True, False)
    names = [one["name"] for one in first["properties"] + rest["properties"]]
    assert names[:1201] == ["Name", *(f"P{number}" for number in range(1200))]
    assert len(names) == first["count"]
    inspected = shop("designer_inspect", file="Wide.pas")
    assert len(inspected["components"][0]["properties"]) == 250
    assert "of WideForm. form_component_properties" in inspected["warning"]
