"""The form tools answer wholly, or say what they left out."""

from pathlib import Path

import pytest

from domain.forms.spelling import spell_string
from tests.support.projects import dproj, put, put_form, unit


def test_the_form_that_an_include_links_is_the_units_own(start, tmp_path):
    put(tmp_path / "Main.pas", unit("Main", "type TMain = class(TForm) Go: TButton; end;", "{$I link.inc}"))
    put(tmp_path / "inc/link.inc", "{$R *.fmx}")
    for suffix in (".dfm", ".fmx"):
        put(tmp_path / f"Main{suffix}", "object Main: TMain\n  object Go: TButton\n  end\nend\n")
    server = start(dproj(tmp_path / "P.dproj", search_path="inc"))
    assert Path(server.call("form_designer_inspect", file="Main.pas")["file"]).name == "Main.fmx"
    hits = server.call("code_references", name="TMain.Go")["references"]
    assert [Path(hit["file"]).name for hit in hits] == ["Main.fmx", "Main.pas"]


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("form_designer_inspect", {}),
        ("form_components_search", {}),
        ("form_component_properties", {"component": "HeirForm"}),
        ("form_sketch", {}),
    ],
)
def test_an_ancestors_form_that_is_absent_is_named(start, tmp_path, tool, arguments):
    put_form(tmp_path, "Heir", ancestor="TBaseForm", uses="Base")
    server = start(tmp_path)
    assert "HeirForm comes from was not found" in server.call(tool, file="Heir.pas", **arguments)["warning"]
    put_form(tmp_path, "Base")
    assert "was not found" not in (server.call(tool, file="Heir.pas", **arguments)["warning"] or "")


def test_a_long_value_is_said_to_be_cut_and_comes_whole_by_its_name(start, tmp_path):
    hint = "word " * 2000
    spelled = spell_string(hint, "\r\n    ")
    put_form(tmp_path, "Main", body=f"  Hint = {spelled}\r\n  Icon.Data = {{00FF}}\r\n")
    server = start(tmp_path)
    assert (
        "cut, so do not write them back: MainForm.Hint"
        in server.call("form_designer_inspect", file="Main.pas")["warning"]
    )
    listed = server.call("form_component_properties", file="Main.pas", component="MainForm")
    assert ("back: Hint" in listed["warning"], "sets Icon.Data" in listed["warning"]) == (True, True)
    assert max(len(row["value"] or "") for row in listed["properties"]) == 4096
    named = server.call("form_component_properties", file="Main.pas", component="MainForm", properties=["Hint"])
    assert (named["properties"][0]["value"], named["warning"]) == (hint, None)


def test_cut_lists_name_the_argument_that_gets_the_rest(start, tmp_path):
    put_form(tmp_path, "Main", body="  object Go: TButton\r\n  end\r\n")
    server = start(tmp_path)
    assert "maximum_results" in server.call("form_components_search", file="Main.pas", maximum_results=1)["warning"]
    assert "maximum_results" in server.call("form_palette_list", maximum_results=1)["warning"]


def test_the_palette_says_when_it_may_not_read_a_project(start, project):
    assert "project_read" in start(project, allow="").call("form_palette_list")["warning"]


def test_properties_of_a_class_without_source_are_said_to_be_only_those_of_the_form(start, tmp_path):
    put(tmp_path / "Kit.pas", unit("Kit", "type TKnob = class(TObject) published property Turn: Integer; end;"))
    body = "  object Own: TKnob\r\n  end\r\n  object Far: TDial\r\n  end\r\n"
    put_form(tmp_path, "Main", body=body, uses="Kit")
    server = start(tmp_path)
    assert "source of TDial" in server.call("form_component_properties", file="Main.pas", component="Far")["warning"]
    assert server.call("form_component_properties", file="Main.pas", component="Own")["warning"] is None
