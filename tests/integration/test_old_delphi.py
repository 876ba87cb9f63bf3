"""The tools on projects of Delphi 5 to 2006, and forms that inherit."""

import codecs

import pytest

from tests.support.calls import edit, refused
from tests.support.old_delphi import BDSGROUP, BPG, VCL, bdsproj, dof, old_project
from tests.support.projects import dproj, put, put_form, unit


def options(server):
    return server.call("project_context", include_compiler_options=True)["compiler_options"]


def test_option_files_are_read_in_any_letter_case_and_again_when_they_change(start, tmp_path):
    server = start(old_project(tmp_path / "app"))
    config = put(tmp_path / "app" / "APP.CFG", "-DTRIAL")
    assert options(server)["defines"] == ["TRIAL"]
    put(config, "-DTRIAL\r\n<<<<<<< HEAD\r\n")
    with refused("invalid_project", "APP.CFG, line 2"):
        server.call("unit_create", file="More.pas")
    edit(server, "APP.CFG", "<<<<<<< HEAD", "-DFULL")
    assert options(server)["defines"] == ["TRIAL", "FULL"]


@pytest.mark.parametrize("encoding", ["gbk", "utf-8-sig", "utf-16"])
def test_a_cfg_is_read_in_the_projects_code_page(start, tmp_path, encoding):
    ide_file = bdsproj(Compiler={"CodePage": 936})
    main = old_project(tmp_path, cfg='-U"公共"'.encode(encoding), bdsproj=ide_file)
    assert options(start(main))["unit_search_path"] == ["公共"]


def test_paths_in_a_doubtful_code_page_and_files_that_disagree_are_named(start, tmp_path):
    config = '-U"..\\公共单元目录;..\\第三方控件的源代码"'.encode("gbk")
    main = old_project(tmp_path, cfg=config, dof=dof(Directories={"SearchPath": "lib"}))
    context = str(start(main).call("project_context"))
    assert ("936" in context, "App.cfg and App.dof disagree" in context) == (True, True)


@pytest.mark.parametrize("files", [{"dof": dof()}, {"bdsproj": bdsproj()}, {"cfg": "-DTRIAL"}, {}])
def test_a_new_form_in_an_old_project(start, tmp_path, files):
    main = old_project(tmp_path, **files)
    server = start(tmp_path)
    server.call("form_unit_create", file="Stock.pas", form_name="StockForm")
    source = (tmp_path / "Stock.pas").read_bytes()
    assert (source[:11], b" Forms," in source, b"Vcl." in source) == (b"unit Stock;", True, False)
    assert b"  Forms,\r\n  Stock in 'Stock.pas' {StockForm};" in main.read_bytes()
    assert server.call("form_check", file="Stock.dfm")["problems"] == []
    server.call("project_file_remove", file="Stock.pas")
    assert main.read_bytes() == VCL.encode()


def test_a_newer_installed_delphi_does_not_change_how_an_old_project_is_written(start, tmp_path, monkeypatch):
    monkeypatch.setenv("BDS", str(put(tmp_path / "23.0" / "bin" / "rsvars.bat", "").parents[1]))
    start(old_project(tmp_path / "app", dof=dof())).call("form_unit_create", file="Stock.pas")
    source = (tmp_path / "app" / "Stock.pas").read_bytes()
    assert (source[:4], b"Vcl." in source) == (b"unit", False)


def test_delphi_2010_gets_a_bom_and_no_unit_scopes(start, tmp_path):
    old_project(tmp_path)
    settings = "<ProjectVersion>12.0</ProjectVersion><MainSource>App.dpr</MainSource>"
    model = put(tmp_path / "App.dproj", f"<Project><PropertyGroup>{settings}</PropertyGroup></Project>")
    start(model).call("form_unit_create", file="Stock.pas")
    source = (tmp_path / "Stock.pas").read_bytes()
    assert (source[:3], b"Vcl." in source) == (codecs.BOM_UTF8, False)


def test_what_an_early_delphi_cannot_compile_is_refused(start, tmp_path):
    server = start(old_project(tmp_path, dof=dof("6.0")))
    with refused("invalid_argument", "Delphi 6", "a dot"):
        server.call("unit_create", file="My.Stock.pas")
    with refused("invalid_argument", "outside ASCII"):
        server.call("form_unit_create", file="Stock.pas", form_name="Größe")
    with refused("encoding_conflict", "#$2192"):
        edit(server, "App.dpr", "Run;", "Run; //→", convert_to_utf8=True)


def test_option_tools_name_the_way_out(start, tmp_path):
    server = start(old_project(tmp_path, bdsproj=bdsproj(Directories={"Conditionals": "TRIAL"})))
    with refused("unsupported", ".bdsproj", "file_edit"):
        server.call("project_option_set", name="DCC_Define", value="FULL", configuration="Base", platform="")
    edit(server, "App.bdsproj", "TRIAL", "FULL")
    assert options(server)["defines"] == ["FULL"]


def test_a_bdsproj_may_name_a_main_source_of_another_name(start, tmp_path):
    main = old_project(tmp_path, cfg="-DTRIAL")
    server = start(put(tmp_path / "App2006.bdsproj", bdsproj()))
    server.call("unit_create", file="More.pas")
    assert (options(server)["defines"], b"More in 'More.pas'" in main.read_bytes()) == (["TRIAL"], True)


@pytest.mark.parametrize(("name", "text", "suffix"), [("All.bpg", BPG, "dof"), ("All.bdsgroup", BDSGROUP, "bdsproj")])
def test_a_project_is_created_in_an_old_group(start, tmp_path, name, text, suffix):
    old_project(tmp_path / "app", **{suffix: dof() if suffix == "dof" else bdsproj()})
    put(tmp_path / "my kit" / "Kit.dpk", "package Kit; end.")
    group = put(tmp_path / name, text)
    server = start(group)
    server.call("project_create", name="Tool", directory=str(tmp_path / "tool"), project_kind="vcl")
    assert [row["name"] for row in server.call("projects_list")["projects"]] == ["Kit", "App", "Tool"]
    made = {file.name: file.read_bytes() for file in (tmp_path / "tool").iterdir()}
    assert set(made) == {"Tool.dpr", f"Tool.{suffix}", "Unit1.pas", "Unit1.dfm"}
    assert not [word for word in (codecs.BOM_UTF8, b"Vcl.", b"Taskbar") if word in b"".join(made.values())]
    assert b"Tool.exe" in group.read_bytes()


@pytest.mark.parametrize(("delphi", "compiler_version"), [("2007", 18.5), ("2009", 20.0), ("XE", 22.0)])
def test_a_new_dproj_is_that_of_the_old_delphi(start, tmp_path, delphi, compiler_version):
    server = start(old_project(tmp_path / "app"))
    server.call("project_configure", delphi_version=delphi)
    server.call("project_create", name="Tool", directory=str(tmp_path / "tool"), project_kind="vcl")
    context = server.call("project_context")
    assert context["environment"]["compiler_version"] == compiler_version
    assert sorted(context["configurations"]) == ["Debug", "Release"]
    assert (context["compiler_options"]["defines"], context["compiler_options"]["namespaces"]) == (["DEBUG"], [])
    server.call("form_unit_create", file="Second.pas", form_name="SecondForm")
    assert b"Vcl." not in (tmp_path / "tool/Second.pas").read_bytes()
    assert b'Include="Second.pas"' in (tmp_path / "tool/Tool.dproj").read_bytes()


@pytest.mark.parametrize(
    ("ancestor", "note", "design_class"),
    [
        ("TFrame", "", "TFrame"),
        ("Data.TDataModule", "", "TDataModule"),
        ("TPlainFrame", "", "TFrame"),
        ("TWebModule", ": TWebModule", "TWebModule"),
        ("TForm", "", None),
    ],
)
def test_a_descendant_gets_its_ancestors_design_class(start, tmp_path, ancestor, note, design_class):
    put_form(tmp_path, "Base", ancestor=ancestor)
    put(tmp_path / "Plain.pas", unit("Plain", "type { TPlainFrame = class(TForm) } TPlainFrame = class(TFrame) end;"))
    main = put(
        tmp_path / "App.dpr", VCL.replace("Forms", f"Plain in 'Plain.pas', Base in 'Base.pas' {{BaseForm{note}}}")
    )
    model = dproj(tmp_path / "App.dproj")
    put(model, model.read_text().replace("<ProjectVersion>", "<MainSource>App.dpr</MainSource><ProjectVersion>"))
    server = start(model)
    server.call("form_unit_create", file="Child.pas", form_name="ChildFrame", ancestor_name="TBaseForm")
    server.call("form_unit_create", file="Last.pas", form_name="LastFrame", ancestor_name="TChildFrame")
    noted = f": {design_class}" if design_class else ""
    assert f"{{ChildFrame{noted}}}" in main.read_text()
    assert f"{{LastFrame{noted}}}" in main.read_text()
    assert model.read_text().count(f"<DesignClass>{design_class or ''}") == (2 if design_class else 0)
    assert (tmp_path / "Last.dfm").read_text().startswith("inherited LastFrame")
