import pytest

from domain.errors import DaiError
from domain.pascal.structure import check_unit
from domain.projects.reading import read_main_source, read_project
from domain.projects.templates import (
    check_identifier,
    declared_unit_name,
    new_form_unit,
    new_project,
    new_unit,
)

GUID = "e58b0921-e962-40e4-b207-273e177bb717"


@pytest.mark.parametrize(("kind", "framework"), [("console", "None"), ("vcl", "VCL")])
def test_a_new_project_names_all_its_files(kind, framework):
    files = new_project("My.App", kind, GUID)
    project = read_project("My.App.dproj", files["My.App.dproj"].encode(), {}, "Release", "Win64")
    assert {*project.members, "My.App.dproj"} == set(files)
    assert read_main_source(files["My.App.dpr"]).members == project.members[1:]
    assert (project.guid, project.framework_type) == (f"{{{GUID.upper()}}}", framework)
    assert (project.target, project.compiler.defines) == (r".\Win64\Release\My.App.exe", ("RELEASE",))
    assert not any("\n" in text.replace("\r\n", "") for text in files.values())


@pytest.mark.parametrize(
    ("ancestor", "framework", "in_unit", "form_start"),
    [
        ("TForm", "VCL", "{$R *.dfm}", "object Main: TMain"),
        ("tframe", "FMX", "{$R *.fmx}", "object Main: TMain"),
        ("TDataModule", "FMX", "{$R *.dfm}", "object Main: TMain"),
        ("TBaseForm", "VCL", "  Base.Form;", "inherited Main: TMain"),
    ],
)
def test_forms(ancestor, framework, in_unit, form_start):
    unit, form = new_form_unit("App.Main", "Main", ancestor, framework, "Base.Form")
    check_unit(None, unit)
    assert (in_unit in unit, form.startswith(form_start)) == (True, True)


def test_a_caption_is_ascii():
    assert "Caption = 'Gr'#246#223'e'\r\n" in new_form_unit("U", "Größe", "TForm", "VCL")[1]


@pytest.mark.parametrize(
    ("make", "arguments"),
    [
        *((new_unit, [name]) for name in ("", "1a", "a b", "a..b", "a.", "My.End", "a;", "a\n", "a" * 256, "a²")),
        (check_identifier, ["form name", "a.b"]),
        (new_project, ["Unit1", "vcl", GUID]),
        (new_project, ["A", "service", GUID]),
        (new_project, ["A", "vcl", "<x>"]),
        (new_form_unit, ["Main", "main", "TForm", "VCL"]),
        (new_form_unit, ["U", "Form", "TForm", "VCL"]),
        (new_form_unit, ["U", "F", "TForm", "LCL"]),
        (new_form_unit, ["U", "F", "TBase", "VCL", "u"]),
    ],
)
def test_refusals(make, arguments):
    with pytest.raises(DaiError, match="invalid_argument"):
        make(*arguments)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (new_unit("A.B"), "A.B"),
        ("\ufeff{unit X;} {$I a.inc}\nUNIT A . &End deprecated;", "A.End"),
        ("program A;", None),
        ("unit ;", None),
        ("", None),
    ],
)
def test_declared_unit_name(text, name):
    assert declared_unit_name(text) == name
