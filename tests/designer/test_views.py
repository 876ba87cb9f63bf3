"""FireMonkey's views, forms that their unit does not link, and children of components without source."""

import pytest

from tests.designer.test_check import change, found
from tests.support.calls import refused
from tests.support.projects import put, put_form

FIELDS = "    Ok: TButton;\n    procedure OkClick(Sender: TObject);\n"
VIEW = "inherited MainForm_{0}: TMainForm_{0}\n  inherited Ok: TButton\n    OnClick = OkClick\n  end\nend\n"


def put_view(folder, unit="Main", device="iPhone"):
    put_form(folder, "Main", ".fmx", FIELDS, "  object Ok: TButton\n    Text = 'Fine'\n  end\n", uses="FMX.Forms")
    change(folder / "Main.pas", "{$R *.fmx}", f"{{$R *.fmx}} {{$R *.{device}.fmx IOS}}")
    for suffix in (".pas", ".fmx"):
        (folder / f"Main{suffix}").rename(folder / f"{unit}{suffix}")
    return put(folder / f"{unit}.{device}.fmx", VIEW.format(device))


@pytest.mark.parametrize(("unit", "device"), [("Main", "iPhone"), ("Forms.Main", "Big_Screen")])
def test_a_view_is_checked_against_its_master(start, tmp_path, unit, device):
    view = put_view(tmp_path, unit, device)
    server = start(tmp_path)
    assert found(server, view.name) == found(server, f"{unit}.pas") == []
    for old, new, problem in [
        ("= OkClick", "= Gone", ("missing_handler", 3)),
        ("inherited Ok", "inherited Gone", ("missing_component", 2)),
        ("inherited Ok", "object Ok", ("duplicate_name", 2)),
        (": TMainForm_", ": TOther_", ("root_mismatch", 1)),
    ]:
        original = change(view, old, new)
        assert found(server, view.name) == [problem]
        put(view, original)
    change(tmp_path / f"{unit}.pas", f"{{$R *.{device}.fmx IOS}}", "")
    [problem] = server.call("form_check", file=view.name)["problems"]
    assert f"may be a leftover. If it is not, add {{$R *.{device}.fmx PLATFORM}}" in problem["message"]


def test_a_view_shows_its_masters_values_and_takes_no_new_component(start, tmp_path):
    view = put_view(tmp_path)
    server = start(tmp_path)
    assert "Fine" in str(server.call("form_component_properties", file=view.name, component="Ok"))
    server.call("form_component_set_property", file=view.name, component="Ok", property="Text", value="Small")
    assert "Text = 'Small'" in view.read_text()
    assert "Small" not in (tmp_path / "Main.fmx").read_text()
    with refused("invalid_argument", "master"):
        server.call("form_component_create", file=view.name, class_name="TButton")


def test_a_view_follows_its_masters_renames(start, tmp_path):
    view = put_view(tmp_path)
    server = start(tmp_path)
    server.call("form_component_set_property", file="Main.fmx", component="Ok", property="Name", value="Go")
    server.call("form_component_set_property", file="Main.fmx", component="MainForm", property="Name", value="Home")
    assert view.read_text().startswith("inherited Home_iPhone: THome_iPhone\n  inherited Go: TButton\n")
    assert found(server, view.name) == []


def test_a_form_that_is_not_linked_may_be_a_leftover(start, tmp_path):
    put_form(tmp_path, "Main", ".fmx", FIELDS, "  object Ok: TButton\n  end\n")
    put(tmp_path / "Main.dfm", "object Old: TOld\n  object Gone: TEdit\n  end\nend\n")
    server = start(tmp_path)
    result = server.call("form_check", file="Main.dfm")
    [problem] = result["problems"]
    assert problem["message"] == "Main.pas links Main.fmx, not Main.dfm. This form may be a leftover."
    assert "Main.dfm" in result["unverified"][0]
    for link in ("{$R*.fmx}", "(*$R *.FMX*)", "{$RESOURCE 'forms\\Main.fmx'}", "{$IFDEF X}{$R Main.fmx}{$ENDIF}"):
        original = change(tmp_path / "Main.pas", "{$R *.fmx}", link)
        assert found(server, "Main.fmx") == [], link
        put(tmp_path / "Main.pas", original)
    change(tmp_path / "Main.pas", "{$R *.fmx}", "// {$R *.fmx}")
    [problem] = server.call("form_check", file="Main.fmx")["problems"]
    assert "may be a leftover" in problem["message"]


def test_a_component_without_source_may_own_its_children(start, tmp_path):
    report = "  object {}: TReport\n    object Page: TPage\n      object Title: TLabel\n      end\n    end\n  end\n"
    body = report.format("One") + report.format("Two")
    form = put_form(tmp_path, "Main", fields="    One, Two: TReport;\n", body=body, uses="Forms, Vendor")
    server = start(tmp_path)
    result = server.call("form_check", file="Main.dfm")
    assert result["problems"] == []
    assert any("Page, Title" in line or "Page and Title" in line for line in result["unverified"])
    # A panel with a field is the form's, and so is what stands on it.
    put(form, f"object MainForm: TMainForm\n{report.format('One').replace('TPage', 'TPanel')}end\n")
    change(tmp_path / "Main.pas", "One, Two: TReport;", "One: TReport; Page: TPanel;")
    assert found(server) == [("missing_field", 4)]


def test_a_missing_field_says_whether_the_form_still_loads(start, tmp_path):
    body = "  object Ok: TButton\n  end\n  object No: TButton\n  end\n  object Note: TLabel\n  end\n"
    put_form(tmp_path, "Main", fields=FIELDS, body=body)
    problems = start(tmp_path).call("form_check", file="Main.dfm")["problems"]
    assert ["The form loads" in problem["message"] for problem in problems] == [True, False]
