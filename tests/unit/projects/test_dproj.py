from pathlib import Path

import pytest
from attrs import evolve

from domain.errors import Code, DaiError
from domain.projects.description import CompilerOptions, PackageDescription, ProjectDescription
from domain.projects.reading import read_project

LEDGER = (Path(__file__).parents[3] / "examples/ledger/Ledger.dproj").read_bytes()

DELPHI_2007 = r"""<Project>
  <PropertyGroup>
    <MainSource>Old.dpk</MainSource>
    <Configuration Condition=" '$(Configuration)' == '' ">Debug</Configuration>
    <Platform Condition=" '$(Platform)' == '' ">AnyCPU</Platform>
    <DCC_BplOutput>bpl</DCC_BplOutput>
  </PropertyGroup>
  <PropertyGroup Condition=" '$(Configuration)|$(Platform)' == 'Debug|AnyCPU' ">
    <DCC_UnitSearchPath>debug</DCC_UnitSearchPath>
  </PropertyGroup>
  <PropertyGroup Condition=" '$(Configuration)|$(Platform)' == 'Release|AnyCPU' ">
    <DCC_UnitSearchPath>release</DCC_UnitSearchPath>
  </PropertyGroup>
  <ProjectExtensions><BorlandProject><Package_Options>
    <Package_Options Name="LibSuffix">110</Package_Options>
    <Package_Options Name="RuntimeOnly">True</Package_Options>
  </Package_Options></BorlandProject></ProjectExtensions>
</Project>"""


def read(properties=None, body="", variables=None, **selection):
    group = "".join(f"<{name}>{value}</{name}>" for name, value in (properties or {}).items())
    text = f"<Project><PropertyGroup>{group}</PropertyGroup>{body}</Project>"
    return read_project("App.dproj", text.encode(), variables or {}, **selection)


def test_the_example():
    project = read_project("Ledger.dproj", LEDGER, {})
    assert {("DCC_RangeChecking", "true"), ("DCC_RemoteDebug", "false")} <= set(project.properties)
    assert project.compiler.namespaces[:2] == ("Winapi", "System.Win")
    assert evolve(project, properties=(), compiler=evolve(project.compiler, namespaces=())) == ProjectDescription(
        main_source="Ledger.dpr",
        members=("Ledger.dpr", r"src\Ledger.Money.pas", r"src\Ledger.Labels.pas", r"src\Ledger.Invoices.pas"),
        search_paths=("src",),
        code_page=1252,
        compiler_version=36.0,
        configuration="Debug",
        platform="Win32",
        output_type="EXE",
        project_type="Application",
        application_type="Console",
        framework_type="None",
        project_version="20.1",
        target=r".\Win32\Debug\Ledger.exe",
        guid="{E58B0921-E962-40E4-B207-273E177BB717}",
        personality="Delphi.Personality.12",
        configurations=("Debug", "Release"),
        platforms=("Win32", "Win64"),
        compiler=CompilerOptions(("DEBUG",), ("src",), exe_output=r".\Win32\Debug", dcu_output=r".\Win32\Debug"),
        outputs=(r".\Win32\Debug",),
    )


def test_outputs_are_all_the_folders_that_a_build_writes_to():
    folders = {"DCC_ExeOutput": '"my bin"', "DCC_HppOutput": "h", "BRCC_OutputDir": "r", "DCC_DcuOutput": "$(Foo)"}
    assert read(folders).outputs == ("my bin", "h", "r")


def test_unknown_platform_names_the_targeted_ones():
    with pytest.raises(DaiError, match=r"invalid_argument: .*'Amiga'. Use one of: Win32, Win64\."):
        read_project("Ledger.dproj", LEDGER, {}, None, "Amiga")


@pytest.mark.parametrize(
    ("variables", "configuration", "platform", "target"),
    [
        ({}, "release", None, r".\Win32\Release\Ledger.exe"),
        ({}, None, "Win64", r".\Win64\Debug\Ledger.exe"),
        ({"PLATFORM": "x64", "Config": "Other"}, None, None, r".\Win32\Debug\Ledger.exe"),
    ],
)
def test_selection(variables, configuration, platform, target):
    assert read_project("Ledger.dproj", LEDGER, variables, configuration, platform).target == target


def test_selection_beats_an_unconditional_property():
    assert read({"Platform": "Win32"}, platform="Win64").platform == "Win64"


def test_unknown_configuration_names_the_known_ones():
    with pytest.raises(DaiError, match="Base, Debug, Release") as raised:
        read_project("Ledger.dproj", LEDGER, {}, "Fast")
    assert raised.value.code is Code.INVALID_ARGUMENT


@pytest.mark.parametrize(
    ("configuration", "platform", "path"),
    [(None, None, "debug"), ("Release", None, "release"), ("Release", "Win32", "release")],
)
def test_delphi_2007(configuration, platform, path):
    project = read_project("Old.dproj", DELPHI_2007.encode(), {}, configuration, platform)
    assert (project.search_paths, project.platform) == ((path,), "Win32")
    assert (project.target, project.package.usage) == (r"bpl\Old110.bpl", "runtime")


@pytest.mark.parametrize(
    ("properties", "expected"),
    [
        ({"DCC_UnitSearchPath": " a ;;\n b;a;$(DCC_UnitSearchPath)"}, ("a", "b")),
        ({"DCC_UnitSearchPath": "a", "dcc_unitsearchpath": "b;$(DCC_UNITSEARCHPATH)"}, ("b", "a")),
        ({"DCC_UnitSearchPath": "a", "DCC_IncludePath": "inc;a"}, ("a", "inc")),
        ({"DCC_UnitSearchPath": r"$(bds)\lib"}, (r"C:\Studio (x86)\100%25\lib",)),
        ({"DCC_UnitSearchPath": r"$(Foo)\src;a"}, ("a",)),
        ({"DCC_UnitSearchPath": r"$(Blank)\src;a"}, ("a",)),
        ({"Root": "$(Foo)", "DCC_UnitSearchPath": r"$(Root)\src;a"}, ("a",)),
        ({"Root": "$(Root)", "DCC_UnitSearchPath": r"$(Root)\src;a"}, ("a",)),
        ({"DCC_UnitSearchPath": r"$(DCC_UnitSearchPath)\src;a"}, ("a",)),
        ({"DCC_UnitSearchPath": r"$(Later)\src", "Later": "x"}, ()),
        ({"DCC_UnitSearchPath": r"$(BDS.Replace(';', 'x'))\src;a"}, ("a",)),
        ({"Suffix": "", "DCC_UnitSearchPath": "lib$(Suffix)"}, ("lib",)),
        ({"BDS": "own", "DCC_UnitSearchPath": "$(BDS)"}, ("own",)),
        ({"DCC_UnitSearchPath": "a%3Bb;c%20%28d%29"}, ("a;b", "c (d)")),
        ({"DCC_UnitSearchPath": '"My Units"'}, ("My Units",)),
        ({"DCC_UnitSearchPath": r"$(MSBuildProjectDirectory)\$(MSBuildProjectName)"}, (r".\App",)),
    ],
)
def test_search_paths(properties, expected):
    variables = {"BDS": r"C:\Studio (x86)\100%25", "Blank": ""}
    assert read(properties, variables=variables).search_paths == expected


@pytest.mark.parametrize(("platform", "expected"), [("Win64", ("wide",)), ("Win32", ("narrow",))])
def test_choose(platform, expected):
    body = """<Choose>
      <When Condition="'$(Platform)'=='Win64'">
        <PropertyGroup><DCC_UnitSearchPath>wide</DCC_UnitSearchPath></PropertyGroup>
      </When>
      <Otherwise><PropertyGroup><DCC_UnitSearchPath>narrow</DCC_UnitSearchPath></PropertyGroup></Otherwise>
    </Choose>"""
    assert read(body=body, platform=platform).search_paths == expected


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ('<DCCReference Include="a.b.pas"><Form>F</Form></DCCReference>', ("a.b.pas", "a.b.dfm")),
        (
            '<DCCReference Include="a.pas"><Form>F</Form><FormType>FMX</FormType></DCCReference>',
            ("a.pas", "a.fmx"),
        ),
        ('<DCCReference Include="a.pas"><Form>$R *.res</Form></DCCReference>', ("a.pas",)),
        (
            '<DCCReference Include="a.pas"><Form>F</Form><DesignClass>CoClass</DesignClass></DCCReference>',
            ("a.pas",),
        ),
        ('<RcCompile Include="a.rc"><Form>a.res</Form></RcCompile>', ("a.rc",)),
        ('<None Include="a.inc;b.txt"/><RcItem Include="c.ico"/>', ("a.inc", "b.txt", "c.ico")),
        ('<DCCReference Include="rtl.DCP"/><BuildConfiguration Include="Debug"/>', ()),
        (r'<DCCReference Include="$(Foo)\a.pas"/><None Include="*.txt"/>', ()),
        ('<DCCReference Include="a.pas" Condition="false"/>', ()),
        ('<DelphiCompile Include="App.dpr"/>', ("App.dpr",)),
    ],
)
def test_members(items, expected):
    assert read(body=f"<ItemGroup>{items}</ItemGroup>").members == expected


@pytest.mark.parametrize(("written", "expected"), [("", None), ("0", None), (" 65001 ", 65001)])
def test_code_page(written, expected):
    assert read({"DCC_CodePage": written}).code_page == expected


@pytest.mark.parametrize(
    ("properties", "output_type", "target"),
    [
        ({}, "EXE", "A.exe"),
        ({"DCC_ExeOutput": "..\\bin\\"}, "EXE", r"..\bin\A.exe"),
        ({"DCC_ExeOutput": r"$(Foo)\bin"}, "EXE", None),
        ({"OutputExt": "scr"}, "EXE", "A.scr"),
        ({"Platform": "Linux64"}, "EXE", "A"),
        ({"Platform": "Android64"}, "EXE", None),
        ({"GenDll": "true"}, "DLL", "A.dll"),
        ({"GenDll": "true", "AppType": "Package"}, "DLL", "A.dll"),
        ({"DCC_DependencyCheckOutputName": "A.dll"}, "DLL", "A.dll"),
        ({"AppType": "Library", "Platform": "Linux64"}, "DLL", "libA.so"),
        ({"MainSource": "A.dpk", "GenDll": "true"}, "Package", None),
        (
            {"MainSource": "A.dpk", "BDSCOMMONDIR": "C:", "Platform": "Win64"},
            "Package",
            r"C:\Bpl\Win64\A.bpl",
        ),
        ({"MainSource": "A.dpk", "DCC_BplOutput": "b", "DllSuffix": "290"}, "Package", r"b\A290.bpl"),
        ({"MainSource": "A.dpk", "DCC_BplOutput": "b", "DllSuffix": "$(Auto)"}, "Package", None),
    ],
)
def test_output(properties, output_type, target):
    project = read({"MainSource": "A.dpr"} | properties)
    assert (project.output_type, project.target) == (output_type, target)


@pytest.mark.parametrize(
    ("properties", "expected"),
    [
        ({}, PackageDescription()),
        (
            {"DCC_Description": "Grids", "DesignOnlyPackage": "true", "DCC_OutputNeverBuildDcps": "true"},
            PackageDescription("Grids", "design_time", "manual"),
        ),
        (
            {"RuntimeOnlyPackage": "True", "DCC_OutputNeverBuildDcps": "false"},
            PackageDescription(None, "runtime", "automatic"),
        ),
    ],
)
def test_package(properties, expected):
    assert read({"MainSource": "A.dpk"} | properties).package == expected
