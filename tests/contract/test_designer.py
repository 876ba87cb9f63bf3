"""A form and its unit change together, whichever designer does it."""

import pytest

from tests.support.calls import read, refused
from tests.support.projects import put_form

pytestmark = pytest.mark.serving("form_unit_create")


@pytest.fixture
def design(server, project):
    put_form(project, "Stock", body="  Caption = 'Stock'\r\n")
    return lambda tool, **arguments: server.call(f"form_{tool}", file="Stock.pas", **arguments)


def parents(design):
    return {row["name"]: row["parent"] for row in design("components_search")["components"]}


def test_a_form_is_built_up_and_waits_for_saving_only_in_an_ide(server, backend, design, project):
    before = {name: (project / name).read_bytes() for name in ("Stock.pas", "Stock.dfm")}
    design("component_create", class_name="TPanel", name="Bar")
    created = design("component_create", class_name="TButton", x=10, y=12)
    assert (created["component"]["name"], created["selection"]) == ("Button1", ["Button1"])
    assert created["saved"] is not backend.has_ide
    assert parents(design) == {"StockForm": None, "Bar": "StockForm", "Button1": "Bar"}
    assert (
        design("component_set_property", component="button1", property="Caption", value="Größe")["property"]["value"]
        == "Größe"
    )
    handler = design("event_handler_create", component="Button1", event="OnClick")
    source = read(server, "Stock.pas")
    assert source["content"].splitlines()[handler["line"] - 1] == "procedure TStockForm.Button1Click(Sender: TObject);"
    assert (handler["created"], handler["sha256"]) == (True, source["sha256"])
    assert design("event_handler_create", component="Button1", event="OnClick")["created"] is False
    assert design("check")["problems"] == []
    if backend.has_ide:
        assert {name: (project / name).read_bytes() for name in before} == before
    assert server.call("file_save", file="Stock.pas")["changed"] is backend.has_ide
    assert b"Button1: TButton;" in (project / "Stock.pas").read_bytes()
    assert all(part in (project / "Stock.dfm").read_bytes() for part in (b"'Gr'#246#223'e'", b"OnClick = Button1Click"))


def test_a_rename_takes_the_field_and_references_along(server, design):
    design("component_create", class_name="TEdit")
    design("component_set_property", component="StockForm", property="ActiveControl", value="Edit1")
    assert (
        design("component_set_property", component="Edit1", property="Name", value="Amount")["component"]["name"]
        == "Amount"
    )
    assert "Amount: TEdit;" in read(server, "Stock.pas")["content"]
    assert (
        design("component_properties", component="StockForm", properties=["ActiveControl"])["properties"][0]["value"]
        == "Amount"
    )


def test_deleting_takes_children_fields_and_references_but_not_the_selection(server, design):
    design("component_create", class_name="TPanel")
    design("component_create", class_name="TEdit")
    design("component_create", class_name="TLabel", parent_mode="root")
    design("component_set_property", component="StockForm", property="ActiveControl", value="Edit1")
    assert design("component_delete", component="Panel1")["deleted"] is True
    assert parents(design) == {"StockForm": None, "Label1": "StockForm"}
    assert all("Edit1" not in read(server, name)["content"] for name in ("Stock.pas", "Stock.dfm"))


def test_a_move_keeps_what_is_left_out_and_never_makes_a_circle(design):
    design("component_create", class_name="TPanel", name="Outer")
    design("component_create", class_name="TPanel", name="Inner", x=5, y=6)
    with refused("invalid_argument", "own child"):
        design("component_move", component="Outer", parent="Inner")
    moved = design("component_move", component="Inner", x=40, parent_mode="root")
    assert (moved["x"], moved["y"], moved["parent_changed"], parents(design)["Inner"]) == (40, 6, True, "StockForm")


def test_what_cannot_be_is_refused(design):
    design("component_create", class_name="TButton")
    for code, tool, arguments in (
        ("already_exists", "component_create", {"class_name": "TEdit", "name": "button1"}),
        ("invalid_argument", "component_create", {"class_name": "TEdit", "parent": "Button1"}),
        ("read_only", "component_delete", {"component": "StockForm"}),
        ("not_found", "component_move", {"component": "Buton1", "x": 1}),
        ("invalid_argument", "component_set_property", {"component": "Button1", "property": "Caption"}),
    ):
        with refused(code):
            design(tool, **arguments)
    assert list(parents(design)) == ["StockForm", "Button1"]


def test_the_text_view_never_drops_the_units_changes(server, user, design):
    design("show_designer")
    user.type("Stock.pas", "{$R", "{ mine } {$R")
    with refused("unsaved_changes"):
        design("show_as_text")
    assert "mine" in user.text("Stock.pas")
