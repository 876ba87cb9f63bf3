import re

import pytest

from domain.errors import DaiError
from domain.projects.description import CompilerOptions, ProjectDescription
from domain.projects.reading import read_project

NUMBERED = r"""<CONFIG>
  <ProjectOptions>
    <Version Value="11"/>
    <General><MainUnit Value="1"/></General>
    <BuildModes>
      <Item1 Name="Debug" Default="True"/>
      <Item2 Name="Plug-in">
        <CompilerOptions>
          <SearchPaths>
            <OtherUnitFiles Value="$(BuildMode)"/><UnitOutputDirectory Value="out/$(TargetOS)"/>
          </SearchPaths>
          <CodeGeneration><TargetCPU Value="x86_64"/><TargetOS Value="Linux"/></CodeGeneration>
          <Linking><Options><ExecutableType Value="Library"/></Options></Linking>
        </CompilerOptions>
      </Item2>
    </BuildModes>
    <RequiredPackages><Item1><PackageName Value="LCL"/></Item1></RequiredPackages>
    <Units>
      <Unit0><Filename Value="..\once_open.pas"/></Unit0>
      <Unit1><Filename Value="Shop.lpr"/><IsPartOfProject Value="True"/></Unit1>
      <Unit2>
        <Filename Value="ui\main.pas"/><IsPartOfProject Value="True"/><ComponentName Value="Form1"/>
      </Unit2>
    </Units>
  </ProjectOptions>
  <CompilerOptions>
    <Target><Filename Value="bin\shop"/></Target>
    <SearchPaths>
      <IncludeFiles Value="$(ProjOutDir);inc"/>
      <OtherUnitFiles Value="ui;$(Foo)\src;$PkgDir(LCL)\src;$Env(LIBS)\src"/>
      <UnitOutputDirectory Value="lib\$(TargetCPU)-$(TargetOS)"/>
    </SearchPaths>
    <Other><CustomOptions Value="-dDEBUG -FcUTF8"/></Other>
  </CompilerOptions>
</CONFIG>"""


def read(text=NUMBERED, variables=None, **selection):
    return read_project("Shop.lpi", text.encode(), variables or {}, **selection)


@pytest.mark.parametrize("text", [NUMBERED, re.sub(r"(Unit|Item)\d", r"\1", NUMBERED)], ids=["old", "new"])
def test_both_layouts(text):
    assert read(text) == ProjectDescription(
        unknown_variables=("Foo", "PkgDir(LCL)", "LIBS", "TargetCPU", "TargetOS"),
        free_pascal_options=("-MObjFPC", "-Sh", "-g", "-dDEBUG", "-FcUTF8"),
        main_source="Shop.lpr",
        members=("Shop.lpr", r"ui\main.pas", r"ui\main.lfm"),
        search_paths=("ui", "inc"),
        code_page=65001,
        configuration="Debug",
        output_type="EXE",
        framework_type="LCL",
        project_version="11",
        configurations=("Debug", "Plug-in"),
        compiler=CompilerOptions(defines=("DEBUG",), unit_search_path=("ui",), include_path=("inc",), exe_output="bin"),
        outputs=("bin",),
        requires=("LCL",),
    )


@pytest.mark.parametrize(
    ("arguments", "search_paths", "target"),
    [
        ({"platform": "i386-win32"}, ("ui", r"lib\i386-win32", "inc"), r"bin\shop.exe"),
        ({"variables": {"TargetOS": "linux", "LIBS": "C:"}}, ("ui", r"C:\src", "inc"), r"bin\shop"),
        ({"configuration": "plug-in"}, ("Plug-in",), "out/linux/libshop.so"),
        ({"configuration": "Plug-in", "platform": "win64"}, ("Plug-in",), "out/win64/Shop.dll"),
    ],
)
def test_selection(arguments, search_paths, target):
    project = read(**arguments)
    assert (project.search_paths, project.target) == (search_paths, target)


@pytest.mark.parametrize(
    ("old", "new", "field", "expected"),
    [
        ("<BuildModes>", '<BuildModes Active="Plug-in">', "platform", "x86_64-linux"),
        (r'"bin\shop"', '"shop.cgi" ApplyConventions="False"', "target", "shop.cgi"),
        ("-FcUTF8", "-Fccp1251", "code_page", 1251),
        ("-FcUTF8", "", "code_page", None),
        ('<MainUnit Value="1"/>', '<MainUnit Value="-1"/>', "main_source", None),
    ],
)
def test_options(old, new, field, expected):
    assert getattr(read(NUMBERED.replace(old, new)), field) == expected


def test_unknown_build_mode_names_the_known_ones():
    with pytest.raises(DaiError, match=r"invalid_argument: .*Debug, Plug-in"):
        read(configuration="Fast")
