"""What programs and test runners get, and what is said of it. These also run on Windows Python."""

import sys

import pytest

from tests.builds.stand_in import SUMMARY, TARGET, StandIn
from tests.support.calls import refused
from tests.support.projects import put

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only on Windows does a program split its own line")
CONSOLE = b"Tests Found   : 4\nTests Passed  : 2\nTests Failed  : 0\n"


@pytest.fixture
def program(msbuild, project, stand_in_program):
    return StandIn(stand_in_program, project / TARGET)


@pytest.fixture
def dunitx(msbuild, project, stand_in_program):
    put(project / "tests/LedgerTests.dpr", "program LedgerTests; uses DUnitX.TestFramework; begin end.")
    msbuild.does(SUMMARY)
    return StandIn(stand_in_program, project / "tests/Win32/Debug/LedgerTests.exe")


def ran(server, **arguments):
    return server.call("project_run", build_first=False, wait_ms=35_000, **arguments)


def report(runner, result="Success", **fixtures):
    suites = "".join(
        f'<test-suite type="Fixture" name="{name}"><test-case name="{test}" result="{result}"/></test-suite>'
        for name, test in fixtures.items()
    )
    put(runner.folder / "xml", f"<test-results>{suites}</test-results>")
    runner.does("report xml")


def test_a_withheld_variable_is_named_and_the_owner_can_pass_it(program, msbuild, headless, home, monkeypatch):
    monkeypatch.setenv("TEST_DB_PASSWORD", "hush-hush")
    program.does("environment")
    msbuild.does("exit 1")
    for result in (ran(headless), headless.call("project_compile")):
        assert "TEST_DB_PASSWORD" in result["withheld_variables"]
        assert "dai pass-environment add" in result["message"]
        assert "hush-hush" not in str(result)
    for tool in ("project_group_compile", "msbuild_execute"):
        assert "TEST_DB_PASSWORD" in headless.call(tool)["withheld_variables"]

    put(home / "settings.toml", 'port = 0\npass_environment = ["test_db_password"]\n')
    assert "TEST_DB_PASSWORD" not in ran(headless)["withheld_variables"]
    assert "TEST_DB_PASSWORD=hush-hush" in headless.call("project_output", maximum_characters=200_000)["output"]


def test_blanks_and_backslashes_reach_paramstr(program, headless):
    arguments = ["C:\\a b\\", "two\\\\", "\\\\ \\\\", "x y"]
    ran(headless, arguments=arguments)
    assert program.calls == [arguments]


@on_windows
def test_what_delphi_would_misread_is_refused_before_the_build(program, msbuild, headless):
    for argument, cause in (('say "hi"', "quote"), ("", "empty")):
        with refused("invalid_argument", cause):
            headless.call("project_run", arguments=[argument])
    assert msbuild.calls == program.calls == []


@on_windows
def test_free_pascal_gets_an_empty_argument(start, tmp_path, stand_in_program):
    units = '<Units><Unit><Filename Value="p.lpr"/><IsPartOfProject Value="True"/></Unit></Units>'
    target = '<CompilerOptions><Target><Filename Value="p.exe" ApplyConventions="False"/></Target></CompilerOptions>'
    put(tmp_path / "p.lpr", "program p; begin end.")
    program = StandIn(stand_in_program, tmp_path / "p.exe")
    server = start(put(tmp_path / "p.lpi", f"<CONFIG><ProjectOptions>{units}</ProjectOptions>{target}</CONFIG>"))
    ran(server, arguments=["a", "", "b c\\", ""])
    assert program.calls == [["a", "", "b c\\", ""]]


def test_offsets_count_all_that_was_printed(program, headless):
    block = "ö" * 2**20
    program.does(block.encode(), *["print part0"] * 8, "say End")
    ran(headless)
    end = headless.call("project_output", offset=9 * len(block) - 1)
    assert (end["output"], end["total_characters"]) == ("öEnd\n", 9 * len(block) + 4)
    behind_gap = headless.call("project_output", offset=4 * len(block))
    assert (behind_gap["offset"], "no longer kept" in behind_gap["message"]) == (5 * len(block) + 4, True)


def test_a_misspelt_name_fails_though_dunitx_takes_it_for_a_prefix(dunitx, start, project, monkeypatch):
    monkeypatch.setenv("TEST_DB_PASSWORD", "hush-hush")
    report(dunitx, TMoneyTests="Rounds", TInvoiceTests="AddsTax")
    server = start(project / "tests")
    assert server.call("project_test", filter="TMoneyTests,TInvoiceTests.AddsTax")["succeeded"]
    result = server.call("project_test", filter="TMoneyTests,TInvoiceTest")
    assert (result["succeeded"], result["unmatched_names"]) == (False, ["TInvoiceTest"])
    assert "is it TInvoiceTests?" in result["message"]
    assert "TEST_DB_PASSWORD" in result["withheld_variables"]


def test_without_dunitxs_report_only_a_single_name_can_be_checked(dunitx, start, project):
    dunitx.does(CONSOLE)
    server = start(project / "tests")
    assert server.call("project_test", filter="TMoneyTests")["succeeded"]
    assert server.call("project_test", filter="TMoney")["unmatched_names"] == ["TMoney"]
    several = server.call("project_test", filter="TMoneyTests,TInvoiceTests")
    assert (several["succeeded"], "one name at a time" in several["message"]) == (False, True)


def test_a_run_in_which_no_test_ran_is_no_success(dunitx, start, project):
    server = start(project / "tests")
    for fixtures in ({}, {"TMoneyTests": "Rounds"}):
        report(dunitx, "Ignored", **fixtures)
        result = server.call("project_test")
        assert (result["succeeded"], "No test ran" in result["message"]) == (False, True)
    with refused("invalid_argument", "names no test"):
        server.call("project_test", filter=" , ")
