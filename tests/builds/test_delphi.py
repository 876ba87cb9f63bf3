"""Headless builds with Delphi's command line, played by a stand-in. These also run on Windows Python."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from dai.testing import ToolError
from tests.builds.stand_in import NOTICE, SUMMARY, TARGET, StandIn, has_ended
from tests.support.calls import refused
from tests.support.programs import eventually
from tests.support.projects import LABELS, MONEY, put


def with_option(project, name, value):
    file = project / "Ledger.dproj"
    group = f"<PropertyGroup><{name}>{value}</{name}></PropertyGroup><ItemGroup>"
    put(file, file.read_bytes().replace(b"<ItemGroup>", group.encode(), 1))


def test_msbuild_gets_the_selection_and_the_studios_environment_without_secrets(msbuild, start, project, monkeypatch):
    secrets = {"DAI_MCP_TOKEN": "t" * 40, "ANTHROPIC_API_KEY": "key", "HEADER": f"Bearer {'t' * 40}"}
    for name, value in (secrets | {"PLATFORM": "HPD", "OWN_SETTING": "kept"}).items():
        monkeypatch.setenv(name, value)
    msbuild.does("environment", "write Win64/Release/Ledger.exe")
    server = start(project)
    result = server.call("project_compile", configuration="release", platform="WIN64", full_build=True)
    assert (result["succeeded"], result["mode"], result["platform"]) == (True, "build", "Win64")
    assert result["compiler"] == "Delphi (RAD Studio 23.0) through MSBuild"
    assert result["target"] == str(project / "Win64/Release/Ledger.exe")
    assert {"/target:Build", "/p:Config=Release", "/p:Platform=Win64"} <= set(msbuild.calls[0])
    lines = [
        row["text"] for row in server.call("ide_logs_read", last_count=1000, maximum_characters=200_000)["messages"]
    ]
    assert {"LANGDIR=DE", "OWN_SETTING=kept"} <= set(lines)
    assert not [line for line in lines if line.startswith((*secrets, "DAI_", "PLATFORM="))]


@pytest.mark.parametrize("arguments", [{"configuration": "Debug;Evil=1"}, {"platform": "OSX64"}, {"platform": "a b"}])
def test_only_the_projects_own_configurations_and_platforms_are_built(msbuild, headless, arguments):
    with refused("invalid_argument"):
        headless.call("project_compile", **arguments)
    assert msbuild.calls == []


@pytest.mark.parametrize("notice", [NOTICE, "say Diese Produktversion kann das nicht."])
@pytest.mark.parametrize("built_earlier", [False, True])
def test_the_community_edition_is_no_success(msbuild, headless, project, notice, built_earlier):
    if built_earlier:
        put(project / TARGET, "by the IDE")
    msbuild.does(notice)
    result = headless.call("project_compile")
    assert (result["succeeded"], result["exit_code"]) == (False, 0)
    assert "Build in the IDE" in result["message"]
    assert notice.removeprefix("say ") in result["output"]


def test_nothing_to_do_is_a_success_once_the_compiler_has_been_seen_to_work(msbuild, headless):
    msbuild.does(f"write {TARGET}")
    assert headless.call("project_compile")["succeeded"]
    msbuild.does()
    assert headless.call("project_compile")["succeeded"]
    assert len(msbuild.calls) == 2


def test_output_in_code_page_850_keeps_its_accents_and_the_source_its_own(msbuild, headless, project):
    line = f"src\\Ledger.Labels.pas(15): error E2003: Identificateur non déclaré : 'Größe' [{project}/Ledger.dproj]\r\n"
    msbuild.does(f"{line}\r\n  {line}".encode("cp850"), "exit 1")
    assert headless.call("project_compile")["diagnostics"] == [
        {
            "severity": "error",
            "code": "E2003",
            "file": str(project / LABELS),
            "line": 15,
            "column": None,
            "message": "Identificateur non déclaré : 'Größe'",
            "source_line": "  GermanSizeLabel = 'Größe';",
        }
    ]


def test_400_search_paths_stay_off_the_command_line(msbuild, dcc32, start, project):
    paths = ";".join(f"..\\{'library' * 12}{number}" for number in range(400))
    with_option(project, "DCC_UnitSearchPath", paths)
    msbuild.does(f"write {TARGET}")
    dcc32.does("response", SUMMARY)
    server = start(project)
    assert server.call("project_compile")["succeeded"]
    assert "/p:DCC_ForceExecute=true" in msbuild.calls[0]
    assert server.call("dcc32_execute", arguments=[f"-U{paths}", '-I"a b"', "Ledger.dpr"])["succeeded"]
    assert max(len(" ".join(call)) for call in msbuild.calls + dcc32.calls) < 1000
    assert (dcc32.folder / "response").read_text().splitlines() == [f"-U{paths}", '"-Ia b"', "Ledger.dpr"]


def test_quotes_reach_msbuild_as_they_were_typed(msbuild, headless):
    msbuild.does("response")
    headless.call("msbuild_execute", arguments=['/p:DCC_Define="A;Größe"', "/p:DCC_ExeOutput=my bin\\", "/t:Build"])
    lines = (msbuild.folder / "response").read_text("utf-8-sig").splitlines()
    assert lines == ['/p:DCC_Define="A;Größe"', '"/p:DCC_ExeOutput=my bin\\\\"', "/t:Build"]


def test_an_argument_stays_one_word_in_msbuilds_response_file(msbuild, headless):
    """Else a switch inside it would get past the check of output folders."""
    msbuild.does("response")
    spelled = {
        '/p:A="b c" /p:DCC_ExeOutput=x': r'"/p:A=\"b c\" /p:DCC_ExeOutput=x"',
        r"/p:A=\" /p:B=\"": r'"/p:A=\\\" /p:B=\\\""',
        "/p:A=b\tc": '"/p:A=b\tc"',
        r'/p:A="b c\\"': r'/p:A="b c\\"',
    }
    headless.call("msbuild_execute", arguments=[*spelled])
    assert (msbuild.folder / "response").read_text("utf-8-sig").splitlines() == [*spelled.values()]


def test_delphi_2007_names_the_frameworks_folder_and_version_apart(msbuild, studio, headless):
    put(studio / "bin" / "rsvars.bat", f"@SET FrameworkDir={studio}\r\n@SET FrameworkVersion=net\r\n")
    assert headless.call("msbuild_execute")["executable"] == str(msbuild.path)


def test_one_error_among_5000_hints_comes_first_and_the_rest_is_paged(msbuild, headless):
    hints = "".join(f"Ledger.Money.pas(3): Hint warning H2164: Variable 'V{n}' is never used\n" for n in range(5000))
    msbuild.does(f"{hints}Ledger.Money.pas(22): error E2003: Undeclared identifier: 'X'\n".encode(), "exit 1")
    first = headless.call("project_compile")
    assert (first["diagnostics"][0]["code"], first["error_count"], first["hint_count"]) == ("E2003", 1, 5000)
    assert len(json.dumps(first)) < 8000
    seen, offset = first["diagnostics"], first["next_offset"]
    while offset:
        page = headless.call("build_diagnostics", offset=offset, maximum_results=500)
        seen, offset = seen + page["diagnostics"], page["next_offset"]
    assert [row["message"].split("'")[1] for row in seen] == ["X", *(f"V{n}" for n in range(5000))]
    assert len(headless.call("build_diagnostics", severity="error")["diagnostics"]) == len(msbuild.calls) == 1


def test_a_long_build_becomes_a_job_and_is_not_started_twice(msbuild, start, project):
    msbuild.does("await go", f"write {TARGET}")
    server = start(project, job_after=0.5)
    job = server.call("project_compile")["job_id"]
    eventually(lambda: polled(server, job, "message") == "Building Ledger")
    assert server.call("project_compile")["job_id"] == job
    assert "already_running" in outcome(server, "project_compile", full_build=True)
    waiting = server.call("build_diagnostics")["job_id"]
    msbuild.go_on()
    for job_id in (job, waiting):
        assert eventually(lambda job_id=job_id: polled(server, job_id, "result"))["succeeded"]
    assert len(msbuild.calls) == 1


def polled(server, job, field):
    """None also while a slow machine makes a job of the question itself."""
    return server.call("job_status", job_id=job, wait_ms=0).get(field)


def outcome(server, tool, **arguments):
    """The error's text, also if a slow machine made a job of the call."""
    try:
        job = server.call(tool, **arguments)["job_id"]
    except ToolError as error:
        return str(error)
    return eventually(lambda: polled(server, job, "error"))


@pytest.mark.parametrize("ending", ["cancel", "time-out", "exit"])
def test_the_whole_process_tree_ends(msbuild, start, project, ending):
    msbuild.does("child")
    server = start(project, job_after=0.3)
    job = server.call("project_compile", timeout_ms=3000 if ending == "time-out" else 100_000)["job_id"]
    child = msbuild.child()
    if ending == "cancel":
        assert not has_ended(child)
        server.call("job_cancel", job_id=job)
        eventually(lambda: polled(server, job, "state") == "cancelled")
    elif ending == "time-out":
        result = eventually(lambda: polled(server, job, "result"))
        assert (result["succeeded"], result["timed_out"], result["exit_code"]) == (False, True, None)
    else:
        start(project)
    eventually(lambda: has_ended(child))


def test_a_compiler_that_reads_its_input_sees_the_end(msbuild, headless):
    msbuild.does("read", "exit 3")
    result = headless.call("project_compile")
    assert (result["output"], result["exit_code"], result["succeeded"]) == ("end of input", 3, False)


def test_endless_output_is_bounded_and_its_end_kept(msbuild, headless):
    msbuild.does(b"x" * 2**20 + b"\n", *["print part0"] * 11, "say Fatal: F1026 File not found: 'A.dpr'", "exit 1")
    assert headless.call("project_compile")["diagnostics"][0]["code"] == "F1026"
    assert headless.call("ide_logs_read")["total_count"] < 12


@pytest.mark.parametrize("option", ["DCC_ExeOutput", "DCC_DcuOutput", "DCC_BplOutput"])
def test_output_in_a_reference_root_is_refused(msbuild, start, project, tmp_path, option):
    with_option(project, option, "..\\LIBRARY\\out")
    server = start(project, references=[put(tmp_path / "library" / "A.pas", "").parent])
    for tool in ("project_compile", "project_group_compile", "project_run", "msbuild_execute"):
        with refused("read_only", "reference root"):
            server.call(tool)
    assert msbuild.calls == []


def test_units_are_not_compiled_into_a_reference_root_for_want_of_an_output_folder(msbuild, start, project, tmp_path):
    with_option(project, "DCC_DcuOutput", "")
    with_option(project, "DCC_UnitSearchPath", "..\\library")
    with refused("read_only", "DCC_DcuOutput"):
        start(project, references=[put(tmp_path / "library" / "A.pas", "").parent]).call("project_compile")


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("dcc32_execute", {"arguments": ["-E..\\library", "Ledger.dpr"]}),
        ("dcc32_execute", {"arguments": ['/nu"..\\library\\a b"', "Ledger.dpr"]}),
        ("dcc32_execute", {"arguments": ["..\\library\\A.pas"]}),
        ("dcc32_execute", {"arguments": ["@more.txt"]}),
        ("dcc32_execute", {"working_directory": "../library"}),
        ("msbuild_execute", {"arguments": ["/p:Config=Debug;DCC_ExeOutput=..%5Clibrary"]}),
        ("msbuild_execute", {"arguments": ["..\\library\\A.dproj"]}),
        ("msbuild_execute", {"arguments": ["/flp:logfile=..\\library\\log"]}),
    ],
)
def test_direct_calls_do_not_write_to_a_reference_root(msbuild, dcc32, start, project, tmp_path, tool, arguments):
    put(project / "more.txt", "-Q -LE..\\library")
    with refused("read_only", "reference root"):
        start(project, references=[put(tmp_path / "library" / "A.pas", "").parent]).call(tool, **arguments)
    assert msbuild.calls == dcc32.calls == []


def test_only_an_installed_msbuild_is_run(msbuild, dcc32, headless, project, stand_in_program, studio):
    own = StandIn(stand_in_program, project / "MSBuild.exe")
    for executable in (own.path, dcc32.path, "MSBuild.exe", studio / ".." / ".." / "ledger" / "MSBuild.exe"):
        with refused("invalid_argument", "%BDS%"):
            headless.call("msbuild_execute", executable=str(executable))
    assert headless.call("msbuild_execute", executable="%BDS%/net/MSBuild.exe", arguments=["a & b", "%PATH%"])[
        "started"
    ]
    assert (msbuild.calls, own.calls) == ([["a & b", "%PATH%"]], [])


@pytest.mark.parametrize(
    ("encoding", "requested", "used"),
    [("cp1252", 1252, 1252), ("utf-8", 0, 65001), ("utf-16", 1252, 1200), ("utf-8-sig", 850, 65001)],
)
def test_the_code_page_of_direct_output(dcc32, headless, project, encoding, requested, used):
    dcc32.does("Ledger.Money.pas(1) Fehler: E2003 Größe\r\n".encode(encoding), "exit 1")
    result = headless.call("dcc32_execute", arguments=["Ledger.dpr"], output_codepage=requested)
    assert (result["output"], result["output_codepage"]) == ("Ledger.Money.pas(1) Fehler: E2003 Größe\n", used)
    assert (result["succeeded"], result["diagnostics"][0]["file"]) == (False, str(project / MONEY))


def test_direct_calls_see_through_the_community_edition(msbuild, dcc32, headless):
    msbuild.does(NOTICE)
    dcc32.does("say Une notice.")
    for tool, file in (("msbuild_execute", "Ledger.dproj"), ("dcc32_execute", "Ledger.dpr")):
        result = headless.call(tool, arguments=[file])
        assert (result["succeeded"], result["exit_code"], "in the IDE" in result["error"]) == (False, 0, True)
    assert headless.call("dcc32_execute", arguments=["--version"])["succeeded"]


def test_a_main_source_without_a_project_file_goes_to_dcc32(dcc32, start, project):
    (project / "Ledger.dproj").unlink()
    dcc32.does("write Ledger.exe")
    result = start(project).call("project_compile")
    assert (result["succeeded"], result["target"]) == (True, str(project / "Ledger.exe"))


def test_a_program_runs_on_until_it_is_stopped(msbuild, headless, project, stand_in_program):
    program = StandIn(stand_in_program, project / TARGET)
    program.does("say Started", "child")
    started = headless.call("project_run", build_first=False, arguments=["a b", "$HOME"], wait_ms=0)
    assert (started["started"], started["debugger"], started["running"]) == (True, False, True)
    child = program.child()
    with refused("already_running", "project_stop"):
        headless.call("project_run")
    assert headless.call("project_output")["output"] == "Started\n"
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(headless.call, "project_output", wait_ms=35_000)
        assert headless.call("project_stop") == {"debugger": False, "stopped": True}
        assert (waiting.result()["running"], waiting.result()["stopped"]) == (False, True)
    eventually(lambda: has_ended(child))
    assert (program.calls, headless.call("project_stop")["stopped"]) == ([["a b", "$HOME"]], False)


def test_a_programs_output_and_exit_code_stay_readable(msbuild, start, project, stand_in_program):
    with_option(project, "Debugger_RunParams", '-x "C:\\a b\\"')
    program = StandIn(stand_in_program, project / TARGET)
    text = "".join(f"Größe {number}\n" for number in range(1000))
    program.does(text.encode("cp1252"), "exit 7")
    server = start(project)
    started = server.call("project_run", build_first=False, wait_ms=35_000)
    assert (started["exit_code"], started["output_truncated"], text.endswith(started["output"])) == (7, True, True)
    first = server.call("project_output", offset=0)
    rest = server.call("project_output", offset=first["next_offset"], maximum_characters=50_000)
    assert (first["output"] + rest["output"], rest["exit_code"]) == (text, 7)
    assert program.calls == [["-x", "C:\\a b\\"]]


def test_a_batch_file_is_never_started(msbuild, start, project):
    with_option(project, "OutputExt", "bat")
    put(project / "Win32/Debug/Ledger.bat", "")
    with refused("unsupported", "no shell"):
        start(project).call("project_run", build_first=False)


def test_dunit_failures_are_placed_by_their_method(msbuild, start, project, stand_in_program):
    runner = StandIn(stand_in_program, project / "tests/Win32/Debug/LedgerTests.exe")
    report = "FAILURES!!!\nRun: 4\nFailures: 1\nErrors: 0\nThere was 1 failure:\n  1) AddsTax: ETestFailure\n     at \n"
    runner.does(f'{report}      "expected: <11.90> but was: <10.00>"\n\n'.encode(), "exit 1")
    msbuild.does(SUMMARY)
    server = start(project / "tests")
    with refused("unsupported", "Leave filter out"):
        server.call("project_test", filter="TInvoiceTests")
    assert msbuild.calls == []
    result = server.call("project_test")
    assert (result["framework"], result["succeeded"], result["passed"], result["failed"]) == ("DUnit", False, 3, 1)
    (failure,) = result["failures"]
    source = (project / "tests/Ledger.Tests.pas").read_text().splitlines()
    assert source[failure["line"] - 1] == "procedure TInvoiceTests.AddsTax;"


def test_dunitx_is_given_the_filter_and_its_report_is_read(msbuild, start, project, stand_in_program):
    put(project / "tests/LedgerTests.dpr", "program LedgerTests; uses DUnitX.TestFramework; begin end.")
    runner = StandIn(stand_in_program, project / "tests/Win32/Debug/LedgerTests.exe")
    put(
        runner.folder / "xml",
        '<test-results><test-suite type="Fixture" name="TInvoiceTests"><results><test-case name="AddsTax" '
        'result="Error"><failure><message> Größe </message></failure></test-case>'
        "</results></test-suite></test-results>",
    )
    runner.does("report xml", "exit 1")
    msbuild.does(SUMMARY)
    result = start(project / "tests").call("project_test", filter="TInvoiceTests.AddsTax, Other.TFixture")
    assert runner.calls[0][-1] == "--run:Ledger.Tests.TInvoiceTests.AddsTax,Other.TFixture"
    (failure,) = result["failures"]
    assert (result["errors"], failure["message"], failure["file"]) == (
        1,
        "Größe",
        str(project / "tests/Ledger.Tests.pas"),
    )
