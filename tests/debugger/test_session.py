"""Debugging the example without an IDE: Free Pascal, gdb, and the official SDK as the client."""

import asyncio
import shutil

import psutil
import pytest

from tests.support.calls import edit, refused
from tests.support.programs import eventually, require, served
from tests.support.projects import INVOICES, copy_example, put
from tests.support.sdk import call, over_http, through_bridge


@pytest.fixture(autouse=True)
def _tools():
    require("fpc")
    require("gdb")


def program(project, body, declarations=""):
    put(project / "Ledger.dpr", f"program Ledger;\n{{$APPTYPE CONSOLE}}\n{declarations}\nbegin\n{body}\nend.\n")


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_an_agent_stops_the_example_changes_a_value_and_sees_the_new_total(headless, project):
    async def work():
        async with over_http(headless, "2026-07-28") as client:
            await call(client, "breakpoint_set", file=INVOICES, line=63, condition="Quantity = 2")
            assert (await call(client, "project_run"))["debugger"] is True
            stop = await call(client, "debugger_wait")
            assert (stop["state"], stop["reason"], stop["line"]) == ("stopped", "breakpoint", 63)
            assert stop["file"] == str(project / INVOICES)
            assert {"Article": "'Ink'", "Quantity": "2"}.items() <= {
                one["name"]: one["value"] for one in stop["locals"]
            }.items()
            frames = (await call(client, "debugger_stacktrace"))["frames"]
            assert (frames[0]["function"], frames[1]["filename"]) == ("TInvoice.Add", str(project / "Ledger.dpr"))

            for expression, value in (("Self.FNumber", "1001"), ("FCustomer", "'Example Shop'")):
                assert (await call(client, "debugger_evaluate", expression=expression))["result_text"] == value
            assert (await call(client, "debugger_modify", expression="Quantity", value="10"))["modified"] is True
            await call(client, "debugger_control", action="step_over")
            assert (await call(client, "debugger_wait"))["line"] == 64
            assert (await call(client, "debugger_evaluate", expression="Line.Quantity"))["result_text"] == "10"

            await call(client, "debugger_control", action="continue")
            end = await call(client, "debugger_wait")
            assert (end["state"], end["exit_code"]) == ("exited", 0)
            assert "129.90" in (await call(client, "project_output", wait_ms=5000))["output"]

    asyncio.run(work())


def test_an_unhandled_exception_stops_at_its_line_only_for_who_asks_for_the_debugger(headless, project):
    edit(headless, INVOICES, "uses\r\n  Ledger.Money;", "uses\r\n  SysUtils, Ledger.Money;")
    edit(headless, INVOICES, "Result := Net + Tax;", "raise EConvertError.Create('No total');")
    plain = headless.call("project_run", wait_ms=10_000)
    assert (plain["debugger"], plain["exit_code"]) == (False, 217)

    assert "debugger_wait" in headless.call("project_run", debugger=True, wait_ms=20_000)["message"]
    stop = headless.call("debugger_wait")
    assert (stop["reason"], stop["exception_class"], stop["message"]) == ("exception", "EConvertError", "No total")
    assert (stop["file"], stop["line"]) == (str(project / INVOICES), 95)
    assert headless.call("project_stop") == {"debugger": True, "stopped": True}
    assert headless.call("debugger_wait")["reason"] == "exited"
    headless.call("project_run", debugger=False, build_first=False)
    assert headless.call("debugger_wait")["reason"] == "no_process"


@pytest.mark.parametrize(
    ("body", "state"),
    [
        ("PInteger(nil)^ := 1;", "stopped"),
        ("while True do Writeln('*stopped,reason=\"exited-normally\"');", "running"),
        ("Readln;", "exited"),
        ("while True do;", "running"),
    ],
    ids=["crashes", "floods", "reads input", "never stops"],
)
def test_the_server_goes_on_answering(headless, project, body, state):
    program(project, body)
    headless.call("project_run", debugger=True, wait_ms=0)
    assert headless.call("debugger_wait", timeout_ms=500 if state == "running" else 20_000)["state"] == state
    assert headless.call("ide_status")["backend"] == "headless"
    if state == "running":
        headless.call("debugger_control", action="pause")
        assert headless.call("debugger_wait")["reason"] == "pause"
    assert headless.call("project_stop")["stopped"] is (state != "exited")


def test_nothing_outlives_a_killed_server(project):
    program(project, "while True do;")
    with served(project, "--ide", "headless", "--allow", "all") as server:
        process_id = server.call("project_run", debugger=True, wait_ms=0)["process_id"]
        left = [psutil.Process(process_id), *psutil.Process(server.process.pid).children(recursive=True)]
        server.kill()
    eventually(lambda: all(map(is_gone, left)))


def test_a_program_that_gdb_cannot_read_is_run_only_when_asked_to_run_without_it(headless, project):
    target = headless.call("project_run", debugger=False)["executable"]
    shutil.copy(require("true"), target)
    headless.call("breakpoint_set", file=INVOICES, line=63)
    for choice in ({"debugger": True}, {}):
        with refused("unsupported", "debugger: false"):
            headless.call("project_run", build_first=False, **choice)
    assert headless.call("project_run", debugger=False, build_first=False)["exit_code"] == 0
    with refused("unsupported"):
        headless.call("debugger_process_load", executable=target)


def test_each_workspace_has_its_own_breakpoints(start, project, home, tmp_path):
    server, other = start(project), copy_example(tmp_path / "other")
    put(home / "settings.toml", 'port = 0\n[permissions]\nexecute = "always"\n')
    server.call("breakpoint_set", file=INVOICES, line=63)

    async def listed():
        async with through_bridge(other) as client:
            return await call(client, "breakpoints_list")

    assert asyncio.run(listed()) == {"breakpoints": []}
