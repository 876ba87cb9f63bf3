"""Building projects of Delphi 5 to 2006: with a stand-in for their dcc32, and with Free Pascal."""

import pytest

from tests.builds.stand_in import SUMMARY, StandIn
from tests.support.calls import refused
from tests.support.old_delphi import BPG, CONSOLE, bdsproj, dof, old_project
from tests.support.projects import put, unit

DIRECTORIES = {"SearchPath": r"..\lib", "Conditionals": "TRIAL", "OutputDir": "bin", "UnitOutputDir": "dcu"}
CFG = '-U"..\\lib"\r\n-DTRIAL\r\n-E"bin"\r\n'
TESTS = """program all; {$IFDEF FPC}{$MODE DELPHI}{$ENDIF}
uses consoletestrunner, fpcunit, testregistry;
type TCases = class(TTestCase) published procedure Fails; procedure Differs; end;
{
procedure TCases.Differs; begin end;
}
procedure TCases.Fails; begin
  Randomize; raise EAssertionFailedError.Create('no');
end; procedure TCases.Differs; begin AssertEquals(1, 2) end;
begin RegisterTest(TCases); with TTestRunner.Create(nil) do begin Initialize; Run end end.
"""


@pytest.fixture
def delphi7(tmp_path, monkeypatch, stand_in_program):
    root = tmp_path.resolve() / "Borland" / "Delphi7"
    monkeypatch.delenv("BDS", raising=False)
    monkeypatch.setenv("DELPHI", str(root))
    return StandIn(stand_in_program, root / "Bin" / "dcc32.exe")


@pytest.mark.parametrize(
    "files", [{"cfg": CFG}, {"dof": dof(Directories=DIRECTORIES)}, {"bdsproj": bdsproj(Directories=DIRECTORIES)}]
)
def test_free_pascal_obeys_the_option_files_and_the_new_program_runs(fpc, start, tmp_path, stand_in_program, files):
    put(tmp_path / ".git" / "HEAD", "")
    put(tmp_path / "lib" / "Util.pas", unit("Util", "const Name = {$IFDEF TRIAL}'trial'{$ELSE}'full'{$ENDIF};"))
    main = old_project(tmp_path / "app", CONSOLE, **files)
    for name in ("App", "App.exe"):
        StandIn(stand_in_program, main.with_name(name)).does("say old")
    server = start(main.parent)
    assert server.call("project_run")["output"].strip() == "trial"
    assert server.call("project_run", build_first=False)["output"].strip() == "trial"


def test_delphi_7_gets_the_options_of_a_dof(delphi7, start, tmp_path, stand_in_program):
    directories = DIRECTORIES | {"SearchPath": r"..\lib;$(DELPHI)\Source"}
    options = dof(Compiler={"R": 1}, Directories=directories, Parameters={"RunParams": '"a b" c'})
    main = old_project(tmp_path / "app", CONSOLE, dof=options)
    StandIn(stand_in_program, main.with_suffix(".exe")).does("say old")
    delphi7.does("write bin/App.exe", SUMMARY)
    server = start(main)
    result = server.call("project_compile", platform="Win32")
    folder, paths = main.parent, rf"..\lib;{delphi7.folder.parent}\Source"
    assert (result["succeeded"], result["compiler"]) == (True, "Delphi 7 through dcc32")
    assert (result["target"], (folder / "dcu").is_dir()) == (str(folder / "bin" / "App.exe"), True)
    lists = [option + paths for option in ("-U", "-I", "-R", "-O")]
    assert delphi7.calls == [
        ["-Q", "-B", "-$R+", "-DTRIAL", *lists, f"-E{folder / 'bin'}", f"-N{folder / 'dcu'}", str(main)]
    ]
    program = StandIn(stand_in_program, folder / "bin" / "App.exe")
    server.call("project_run", build_first=False)
    assert program.calls == [["a b", "c"]]


def test_an_old_program_beside_the_source_is_never_run(delphi7, start, tmp_path, stand_in_program):
    main = old_project(tmp_path / "app", CONSOLE, cfg=CFG)
    old = StandIn(stand_in_program, main.with_suffix(".exe"))
    server = start(main)
    with refused("not_found", "bin"):
        server.call("project_run", build_first=False)
    put(main.with_suffix(".cfg"), "-E$(NOWHERE_SET)")
    with refused("invalid_project", "NOWHERE_SET"):
        server.call("project_run")
    with refused("not_found"):
        server.call("project_run", build_first=False)
    assert old.calls == []


def test_an_old_error_is_placed_among_the_lines_of_progress(delphi7, start, tmp_path):
    main = old_project(tmp_path / "app", CONSOLE, dof=dof())
    delphi7.does(b"App.dpr(1)   \rApp.dpr(5) Error: Undeclared identifier: 'Name'\r\nApp.dpr(7)   \r\n", "exit 1")
    (found,) = start(main).call("project_compile")["diagnostics"]
    assert (found["file"], found["line"], found["source_line"]) == (str(main), 5, "  Writeln(Name);")


def test_a_newer_delphi_gets_unit_scopes_and_says_that_it_is_another(dcc32, start, tmp_path):
    dcc32.does(SUMMARY)
    result = start(old_project(tmp_path / "app", dof=dof())).call("project_compile")
    assert "for Delphi 7, and was built with Delphi 12" in result["message"]
    (scopes,) = [option for option in dcc32.calls[0] if option.startswith("-NS")]
    assert {"Vcl", "Data.Win"} <= set(scopes[3:].split(";"))


def test_delphi_7_is_not_given_a_modern_project(delphi7, start, project, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("SYSTEMDRIVE", raising=False)
    with refused("no_compiler", "too old", "project_configure"):
        start(project).call("project_compile")


def test_a_cfg_does_not_send_output_to_a_reference_root(delphi7, start, tmp_path):
    main = old_project(tmp_path / "app", cfg=r"-E..\library")
    server = start(main, references=[put(tmp_path / "library" / "A.pas", "").parent])
    for tool, arguments in (("project_compile", {}), ("dcc32_execute", {"arguments": ["App.dpr"]})):
        with refused("read_only", "reference root"):
            server.call(tool, **arguments)
    assert delphi7.calls == []


@pytest.mark.parametrize("suffix", [".lpr", ".dpr"])
def test_a_failing_test_in_the_main_source_gets_its_line(fpc, start, tmp_path, suffix):
    main = put(tmp_path / f"all{suffix}", TESTS).resolve()
    failures = start(main).call("project_test")["failures"]
    places = {failure["name"]: (failure["file"], failure["line"]) for failure in failures}
    assert places == {"TCases.Fails": (str(main), 8), "TCases.Differs": (str(main), 9)}


def test_a_group_is_built_in_its_order(delphi7, start, tmp_path):
    root = tmp_path / "all"
    sources = [put(root / "my kit" / "Kit.dpk", "package Kit; end.").resolve(), old_project(root / "app", dof=dof())]
    put(root / "All.bpg", BPG)
    delphi7.does(SUMMARY)
    assert start(root).call("project_group_compile")["succeeded"]
    assert [call[-1] for call in delphi7.calls] == list(map(str, sources))


def test_a_project_below_the_root_is_built_and_its_log_read(delphi7, start, tmp_path):
    old_project(tmp_path / "all" / "app", dof=dof())
    delphi7.does(SUMMARY)
    server = start(tmp_path / "all")
    with refused("invalid_project", "project_compile"):
        server.call("project_group_compile")
    assert server.call("project_compile")["succeeded"]
    assert "212 lines" in server.call("ide_logs_read")["messages"][-1]["text"]


def test_free_pascal_says_that_a_vcl_program_needs_delphi(fpc, start, tmp_path):
    assert "may need Delphi" in start(old_project(tmp_path, dof=dof())).call("project_compile")["message"]
