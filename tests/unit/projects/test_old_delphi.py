"""The project files of Delphi 5 to 2006, and dcc32's options and messages."""

import pytest

from domain.builds import dcc_options, versions
from domain.builds.frameworks import Methods
from domain.builds.messages import has_summary, read_line
from domain.errors import DaiError
from domain.projects import dcc_config, group_edits, old_ide_options
from domain.projects.faults import ProjectFault
from domain.projects.old_project import OptionFiles, describe
from domain.projects.reading import read_group
from domain.projects.templates import new_form_unit
from tests.support.old_delphi import BDSGROUP, BPG, VCL, bdsproj, dof

BY_IDE = "-$M16384,1048576\n-K$00400000\n"


def described(source=VCL, variables=None, cfg=None, dof=None, bdsproj=None, dcc32=None, name="App.dpr"):
    ide = dof and old_ide_options.read_dof("App.dof", dof)
    ide = ide or (bdsproj and old_ide_options.read_bdsproj("App.bdsproj", bdsproj.encode()))
    files = OptionFiles(ide, cfg and dcc_config.read("App.cfg", cfg), dcc32 and dcc_config.read("dcc32.cfg", dcc32))
    return describe(name, source, files, variables or {})


SECTIONS = {
    "Compiler": {"R": 1, "I": 0, "UnitAliases": "WinTypes=Windows;", "UnsafeType": 0},
    "Linker": {"ConsoleApp": 0},
    "Directories": {
        "SearchPath": r"..\my lib;$(DELPHI)\Source",
        "Conditionals": "TRIAL;A",
        "OutputDir": "bin",
        "UnitOutputDir": "obj",
        "Packages": "vcl;rtl",
        "UsePackages": 1,
    },
}
LINES = [r'-U"..\my lib;$(DELPHI)\Source"', "-DTRIAL;A", '-E"bin"', "-Nobj", "-$R+", "-$I-", "-cc", "-LUvcl;rtl"]
LINES += ["-AWinTypes=Windows;", "-w-UNSAFE_TYPE"]
BY_HAND = r"""// the libraries
/u"..\my lib"  "-U$(delphi)\Source"
 -dTRIAL -dA ; comment
-ebin -N0obj -$r+,i- -CC -LUvcl -LUrtl -aWinTypes=Windows -W-unsafe_type -Q -B
"""


@pytest.mark.parametrize(
    "files",
    [
        {"cfg": "\r\n".join(LINES)},
        {"cfg": "\r".join(LINES) + "\r\x1a"},
        {"cfg": BY_HAND},
        {"dcc32": "\n".join(LINES)},
        {"dof": dof(**SECTIONS)},
        {"dof": "; saved\n\n" + dof(**SECTIONS).replace("Path=", "PATH = ").replace("[Directories]", "[directories] ")},
        {"bdsproj": bdsproj(**SECTIONS)},
    ],
)
def test_every_format_gives_the_same_project(files):
    project = described(variables={"DELPHI": r"D:\D7"}, **files)
    compiler, properties = project.compiler, dict(project.properties)
    assert project.search_paths == (r"..\my lib", r"D:\D7\Source")
    assert (compiler.defines, compiler.unit_aliases) == (("TRIAL", "A"), ("WinTypes=Windows",))
    assert (project.target, project.outputs, compiler.runtime_packages) == (
        r"bin\App.exe",
        ("bin", "obj"),
        ("vcl", "rtl"),
    )
    switches = ("DCC_RangeChecking", "DCC_IOChecking", "DCC_ConsoleTarget", "DCC_UNSAFE_TYPE")
    assert [properties[name] for name in switches] == ["true", "false", "true", "false"]
    assert project.notes == ()


def test_the_cfg_wins_option_by_option_and_the_disagreement_is_named():
    parameters = {"RunParams": '-x "a;b"', "HostApplication": "host.exe"}
    directories = {"SearchPath": "v1", "Conditionals": "TRIAL", "Packages": "vcl", "UsePackages": 0}
    project = described(cfg="-Uv2", dof=dof(Directories=directories, Parameters=parameters), dcc32="-Umore -Eout")
    assert (project.compiler.unit_search_path, project.compiler.defines) == (("v2", "more"), ("TRIAL",))
    assert (project.target, project.compiler.runtime_packages) == (r"out\App.exe", ())
    assert {("Debugger_RunParams", '-x "a;b"'), ("Debugger_HostApplication", "host.exe")} <= set(project.properties)
    assert "App.cfg and App.dof disagree on DCC_UnitSearchPath." in project.notes[0]


def test_a_path_that_the_ide_expanded_elsewhere_is_this_machines():
    project = described(
        variables={"DELPHI": "/d7"},
        cfg='-U"c:\\borland\\delphi7\\Source\\Toolsapi;source\\toolsapi"\n-LE"c:\\borland\\delphi7\\Projects\\Bpl"',
        dof=dof(Directories={"SearchPath": r"$(DELPHI)\Source\ToolsAPI;Source\ToolsAPI"}),
    )
    assert project.compiler.unit_search_path == (r"/d7\Source\ToolsAPI", r"source\toolsapi")
    assert (project.notes, project.outputs) == ((), ())


def test_an_unknown_variable_is_named_and_leaves_no_target():
    project = described(cfg=r"-U$(KIT)\src;lib -E$(OUT)")
    assert (project.search_paths, project.target, project.unknown_variables) == (("lib",), None, ("OUT", "KIT"))


@pytest.mark.parametrize(
    ("files", "version"),
    [
        ({"cfg": "-Ulib"}, None),
        ({"cfg": BY_IDE + "-$A+"}, 13),
        ({"cfg": BY_IDE + r'-$A8 -LE"c:\borland\delphi6\Projects\Bpl"'}, 14),
        ({"cfg": BY_IDE + "-$A8 -w-UNSAFE_TYPE"}, 15),
        ({"cfg": BY_IDE + r'-$A8 -LE"c:\Borland Studio Projects\Bpl"'}, 17),
        ({"cfg": BY_IDE + "-$A8 -N0dcu"}, 18),
        ({"dof": dof(None, Compiler={"A": 1})}, 13),
        ({"dof": dof("6.0", Compiler={"A": 1})}, 14),
        ({"dof": dof("7.0")}, 15),
        ({"dof": "[Directories]"}, 15),
        ({"dof": "[Directories]", "source": "package App; {$LIBSUFFIX 'D60'} end."}, 14),
        ({"dof": dof("7.0"), "source": "program App; uses Vcl.Forms; begin end."}, None),
        ({"bdsproj": bdsproj()}, 17),
        ({"bdsproj": bdsproj(Compiler={"CodePage": ""})}, 18),
    ],
)
def test_the_version_that_the_files_betray(files, version):
    assert described(**files).compiler_version == version


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("program App; // {$E no}\n{$E scr} {$E+} begin end.", r"bin\App.scr"),
        ("{ program } library App; {$LIBPREFIX 'x'} {$LIBVERSION '2'} end.", r"bin\xApp.2.dll"),
        ("package App; {$LIBSUFFIX '70'} end.", r"bpl\App70.bpl"),
        ("package App; {$IFDEF VER150} {$LIBSUFFIX '70'} {$ELSE} {$LIBSUFFIX '60'} {$ENDIF} end.", None),
    ],
)
def test_the_target(source, target):
    assert described(source, cfg="-Ebin -LEbpl").target == target


@pytest.mark.parametrize(
    ("files", "line", "cause"),
    [
        ({"cfg": "-DA\n<<<<<<< HEAD\n-DB"}, 2, "merge conflict"),
        ({"cfg": '-DA\r\n\r\n-U"lib'}, 3, "quote"),
        ({"cfg": "-DA\n-Umy lib"}, 2, "in quotes"),
        ({"cfg": "--codepage:utf8"}, 1, "code page"),
        ({"dof": "[Directories]\nA=1\n=======\n"}, 3, "merge conflict"),
        ({"dof": "[Compiler]\n[Directories\n"}, 2, "closing ]"),
        ({"dof": "\nSearchPath=lib"}, 2, "before any section"),
        ({"bdsproj": bdsproj(Directories={"SearchPath": "R&D"})}, 7, "broken XML"),
        ({"bdsproj": "<BorlandProject><CSharp.Personality/></BorlandProject>"}, 1, "no project of Delphi"),
    ],
)
def test_a_broken_file_names_its_line(files, line, cause):
    with pytest.raises(ProjectFault) as caught:
        described(**files)
    assert (caught.value.line, cause in caught.value.cause) == (line, True)


def test_what_the_ide_passes_over_is_noted_and_spoils_nothing():
    project = described(
        cfg="[Server]\nport=80", dof=dof(Linker={"ImageBase": "%BASE%"}, Directories={"OutputDir": "b"})
    )
    assert project.target == r"b\App.exe"
    assert ("App.cfg holds no option" in project.notes[0], "line 4: ImageBase" in project.notes[1]) == (True, True)


@pytest.mark.parametrize(
    ("name", "text", "suffixes"), [("A.bpg", BPG, ".dpk .dpr"), ("A.bdsgroup", BDSGROUP, ".bdsproj .bdsproj")]
)
def test_a_group_lists_its_projects_in_the_order_of_the_build_and_can_be_changed(name, text, suffixes):
    of_package, of_program = suffixes.split()
    data, listed = text.encode(), (rf"my kit\Kit{of_package}", rf"app\App{of_program}")
    assert read_group(name, data) == listed
    added = group_edits.add_project(name, data, "new/New.dpr")
    assert read_group(name, added) == (*listed, rf"new\New{of_program}")
    assert group_edits.remove_project(name, added, r"new\New.dpr") == data
    assert read_group(name, group_edits.remove_project(name, data, r"my kit\Kit.dpk")) == listed[1:]
    with pytest.raises(DaiError, match="already has"):
        group_edits.add_project(name, data, r"other\App.dpr")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "line 1: it has no line"),
        (BPG.replace("App.exe:", "App.exe"), "line 7: app.exe"),
        (BPG + ">>>>>>> b", "line 17"),
    ],
)
def test_a_broken_bpg_names_its_line(text, said):
    with pytest.raises(DaiError, match=said):
        read_group("All.bpg", text.encode())


@pytest.mark.parametrize(
    ("installed", "wanted", "chosen"),
    [((15, 21, 36), 15, 15), ((13, 21, 36), 15, 21), ((13, 15), 36, 15), ((), 15, None)],
)
def test_the_installation_for_a_project(installed, wanted, chosen):
    assert versions.choose(installed, wanted) == chosen


@pytest.mark.parametrize(
    ("version", "options"),
    [
        (13, "-$A+ -Ndcu"),
        (14, "-$A4 -Ndcu"),
        (15, "-$A4 -W-UNSAFE_TYPE -Ndcu"),
        (17, "-$A4 -W-UNSAFE_TYPE -NSKit -Ndcu"),
        (18, "-$A4 -W-UNSAFE_TYPE -NSKit --codepage:936 -N0dcu"),
    ],
)
def test_each_dcc32_gets_only_the_options_that_it_knows(version, options):
    project = described(cfg="-$A4 -w-UNSAFE_TYPE -NSKit")
    assert dcc_options.for_version(project, dcc_options.Folders(units="dcu"), 936, version) == tuple(options.split())


def test_a_quote_in_a_value_starts_no_other_option():
    project = described(dof=dof(Directories={"Conditionals": 'A" -E"elsewhere'}))
    assert dcc_options.for_version(project, dcc_options.Folders(), None, 15) == ("-DA -Eelsewhere",)


@pytest.mark.parametrize(
    ("line", "severity", "place", "message"),
    [
        ("Unit1.pas(12) Error: Undeclared identifier: 'X'", "error", ("Unit1.pas", 12), "Undeclared identifier: 'X'"),
        (r"C:\a (b)\U.pas(3) Hint: Variable 'I' is unused", "hint", (r"C:\a (b)\U.pas", 3), "Variable 'I' is unused"),
        ("App.dpr(5) Fatal: File not found: 'U.dcu'", "error", ("App.dpr", 5), "File not found: 'U.dcu'"),
        ("Fatal: Could not create output file 'A.exe'", "error", (None, None), "Could not create output file 'A.exe'"),
        ("U.pas(7) Warnung: Unsicherer Typ 'PChar'", "warning", ("U.pas", 7), "Unsicherer Typ 'PChar'"),
        ("U.pas(7) Erreur : Identificateur non déclaré", "error", ("U.pas", 7), "Identificateur non déclaré"),
    ],
)
def test_messages_without_a_code(line, severity, place, message):
    found = read_line(line)
    assert (found.severity, (found.file, found.line), found.message) == (severity, place, message)


def test_progress_is_no_message_and_the_closing_line_is_known():
    assert read_line(r"C:\App\Unit1.pas(40)   ") is None
    assert has_summary("Borland Delphi Version 15.0\n41 lines, 0.05 seconds, 9216 bytes code, 1805 bytes data.")


@pytest.mark.parametrize(
    ("version", "ancestor", "framework", "present", "absent"),
    [
        (13, "TForm", "VCL", ["Controls, Forms", "OldCreateOrder = False"], ["Vcl.", "Variants"]),
        (13, "TDataModule", "VCL", ["Classes, Forms;"], ["System.", "CLASSGROUP"]),
        (22, "TDataModule", "VCL", ["SysUtils, Classes;", "OldCreateOrder"], ["System.", "CLASSGROUP"]),
        (23, "TForm", "VCL", ["Vcl.Forms", "OldCreateOrder"], []),
        (36, "TForm", "VCL", ["Vcl.Forms"], ["OldCreateOrder"]),
        (25, "TFrame", "FMX", ["  Width = 640.0"], ["FMX.Graphics", "Size."]),
    ],
)
def test_a_new_form_has_what_its_version_knows(version, ancestor, framework, present, absent):
    text = "".join(new_form_unit("U", "Main", ancestor, framework, version=version))
    assert [part for part in (*present, *absent) if part in text] == present


def test_a_test_is_found_wherever_its_head_starts_and_never_in_a_comment():
    source = "{\nprocedure TA.Fails;\n}\nconst S = 'procedure TA.Fails'; procedure TOuter.TA.Fails; begin end;"
    assert Methods({"all.lpr": source}).place_of("TA.Fails") == ("all.lpr", 4)
