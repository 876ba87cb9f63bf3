"""Which process a call means, and when it is refused. The IDE is a stand-in without windows."""

import asyncio
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from adapters.desktop import posix
from adapters.desktop.local import LocalDesktop
from application.ports.desktop import SeenProcess
from domain.errors import Code, DaiError
from tests.support.launcher import StandIn, identity, own
from tests.support.projects import put


def refusal(launcher, tool, **arguments):
    with pytest.raises(DaiError) as raised:
        launcher.call(tool, **arguments)
    return raised.value.code


def test_it_starts_once_and_reports_the_same_identity(launcher, ide):
    assert not launcher.call("delphi_status")["registered_ide_running"]
    first, second = (launcher.call("delphi_start", timeout_ms=0) for _ in range(2))
    assert (first["outcome"], first["started"], first["dai_ready"]) == ("ide_running", True, False)
    assert (second["started"], identity(second)) == (False, identity(first))
    (running,) = own(second["status"])
    assert (identity(running), running["executable"], running["verified"]) == (
        identity(first),
        str(ide.executable),
        True,
    )
    assert int(first["creation_time"]) / 1e7 - 11_644_473_600 == pytest.approx(time.time(), abs=120)


def test_a_start_names_the_variables_that_the_ide_did_not_get(launcher, ide, monkeypatch):
    monkeypatch.setenv("TEST_DB_PASSWORD", "hush-hush")
    first, second = (launcher.call("delphi_start", timeout_ms=0)["message"] for _ in range(2))
    assert ("TEST_DB_PASSWORD" in first, "pass-environment" in first, "hush" in first) == (True, True, False)
    assert "TEST_DB_PASSWORD" not in second


def test_launchers_that_race_start_one_ide(launch, runner):
    async def race():
        return await asyncio.gather(*(launch().ask("delphi_start", timeout_ms=0) for _ in range(3)))

    results = runner.run(race())
    assert sorted(result["started"] for result in results) == [False, False, True]
    assert len({result["process_id"] for result in results}) == 1


def test_an_ide_that_ends_at_once_is_reported(launcher, ide):
    ide.quit()
    result = launcher.call("delphi_start")
    assert (result["outcome"], result["started"], own(result["status"])) == ("exited", True, [])


def test_close_never_becomes_terminate(launcher, ide):
    process = ide.start_by_hand()
    result = launcher.call("delphi_stop", timeout_ms=50)
    assert (result["outcome"], result["close_requested"], result["exited"]) == ("no_main_window", False, False)
    assert (result["process_id"], result["termination_requested"], process.poll()) == (process.pid, False, None)


@pytest.mark.parametrize("has_pidfd", [True, False])
def test_terminate_ends_the_named_instance_alone(launcher, ide, monkeypatch, has_pidfd):
    if not has_pidfd:
        monkeypatch.delattr(os, "pidfd_open", raising=False)
    spared, doomed = ide.start_by_hand(), ide.start_by_hand()
    assert refusal(launcher, "delphi_stop", mode="terminate") == Code.AMBIGUOUS_MATCH
    (named,) = (identity(one) for one in own(launcher.call("delphi_status")) if one["process_id"] == doomed.pid)
    result = launcher.call("delphi_stop", mode="terminate", **named)
    assert (result["outcome"], result["terminated"], identity(result)) == ("exited", True, named)
    again = launcher.call("delphi_stop", mode="terminate", **named)
    assert (again["outcome"], again["exited"], again["terminated"]) == ("not_running", True, False)
    assert (doomed.wait(), spared.poll()) == (-9, None)


def test_another_creation_time_neither_acts_nor_confirms_an_end(launcher, ide):
    process = ide.start_by_hand()
    (running,) = own(launcher.call("delphi_status"))
    other = {"process_id": process.pid, "creation_time": str(int(running["creation_time"]) + 1)}
    assert refusal(launcher, "delphi_stop", mode="terminate", **other) == Code.STALE_SNAPSHOT
    assert process.poll() is None


def test_the_identity_stays_when_the_clock_is_set(launcher, ide, monkeypatch):
    ide.start_by_hand()
    before, booted = own(launcher.call("delphi_status")), psutil.boot_time()
    monkeypatch.setattr("psutil._pslinux.boot_time", lambda: booted + 3600)
    assert own(launcher.call("delphi_status")) == before != []


def test_a_process_that_is_no_ide_is_left_alone(launcher):
    with subprocess.Popen([sys.executable, "-I", "-S", "-c", "open(0).read()"], stdin=subprocess.PIPE) as process:
        named = {"process_id": process.pid, "creation_time": posix.hold(process.pid).identity.creation_time}
        assert refusal(launcher, "delphi_stop", mode="terminate", **named) == Code.NOT_FOUND
        assert process.poll() is None


def test_another_program_of_the_same_name_is_not_the_registered_ide(launcher, stand_in_program, tmp_path):
    other = StandIn(stand_in_program, tmp_path / "other")
    process = other.start_by_hand()
    try:
        assert launcher.call("delphi_stop", mode="terminate")["outcome"] == "not_running"
        assert launcher.call("delphi_start", timeout_ms=0)["started"]
        assert process.poll() is None
    finally:
        other.quit()


def test_a_profile_is_passed_on_and_never_mixed_up(launch, ide):
    usual = ide.start_by_hand()
    ide.report()
    (ide.folder / "report").unlink()
    launcher = launch(profile="My Profile", arguments=["-ns", "a b; $c"])
    assert not launcher.call("delphi_status")["registered_ide"]["running_profile_verified"]
    result = launcher.call("delphi_start", timeout_ms=0)
    assert (result["started"], ide.report()[0]) == (True, ["-rMy Profile", "-ns", "a b; $c"])
    registered = result["status"]["registered_ide"]
    assert (registered["profile"], registered["running_profile_verified"]) == ("My Profile", True)
    assert identity(launch(profile="my profile").call("delphi_start", timeout_ms=0)) == identity(result)
    assert launch().call("delphi_start", timeout_ms=0)["process_id"] == usual.pid
    assert refusal(launcher, "delphi_stop", mode="terminate") == Code.INVALID_ARGUMENT
    assert launcher.call("delphi_stop", mode="terminate", **identity(result))["outcome"] == "exited"
    assert usual.poll() is None


def _unlistable(executable):
    raise DaiError(Code.IO_ERROR, "The processes could not be listed.")


@pytest.mark.parametrize(
    ("seen", "is_complete"),
    [
        (lambda executable: [SeenProcess(2**31 - 1)], False),
        (_unlistable, False),
        (lambda executable: [SeenProcess(2**31 - 1, "1", executable, arguments=None)], True),
    ],
    ids=["program withheld", "no list", "profile withheld"],
)
def test_nothing_is_started_blindly(launch, ide, monkeypatch, seen, is_complete):
    monkeypatch.setattr(LocalDesktop, "processes", lambda self, is_wanted: seen(ide.executable))
    launcher = launch(profile="Other")
    assert launcher.call("delphi_status")["enumeration_complete"] is is_complete
    assert refusal(launcher, "delphi_start", timeout_ms=0) == Code.ALREADY_RUNNING
    if not is_complete:
        assert refusal(launch(), "delphi_stop") == Code.AMBIGUOUS_MATCH


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("allow_start_stop = false", "disabled_in_dai_options"),
        ('allow_start_stop = "yes"', "settings_unreadable"),
        ("allow_start_stop = ", "settings_unreadable"),
        ("version = 99", "settings_unreadable"),
    ],
)
def test_the_switch_is_read_anew_each_time(launcher, ide, home, line, reason):
    process = ide.start_by_hand()
    assert launcher.call("delphi_status")["lifecycle_control"]["allowed"]
    put(home / "settings.toml", f"port = 0\n{line}\n")
    control = launcher.call("delphi_status")["lifecycle_control"]
    assert control == {"allowed": False, "reason": reason, "scope": "windows_user"}
    calls = [("delphi_start", {}), ("delphi_stop", {}), ("delphi_stop", {"mode": "terminate"})]
    assert {refusal(launcher, tool, **arguments) for tool, arguments in calls} == {Code.PERMISSION_DENIED}
    assert process.poll() is None
    put(home / "settings.toml", 'port = 0\nareas = ["files"]\n')
    assert launcher.call("delphi_stop", mode="terminate")["outcome"] == "exited"


def test_bad_arguments_are_refused(launcher, ide):
    process = ide.start_by_hand()
    times = ("", "1e5", "-1", "١٢", "1" * 21, 134000000000000000)
    stops = [{"process_id": process.pid, "creation_time": text} for text in times]
    stops += [{"process_id": process.pid}, {"creation_time": "1"}, {"process_id": 0, "creation_time": "1"}]
    starts = [{"timeout_ms": 30001}, {"timeout_ms": -1}, {"executable": "other"}, {"arguments": ["-x"]}]
    codes = {refusal(launcher, "delphi_stop", mode="terminate", **arguments) for arguments in stops}
    codes |= {refusal(launcher, "delphi_start", **arguments) for arguments in starts}
    assert (codes, process.poll()) == ({Code.INVALID_ARGUMENT}, None)
    assert launcher.call("delphi_stop", process_id=2**32 - 1, creation_time="1")["outcome"] == "not_running"


def test_a_program_that_cannot_be_started_says_why(launch, ide, tmp_path, monkeypatch):
    monkeypatch.chdir(ide.folder)
    assert refusal(launch(ide=Path(ide.executable.name)), "delphi_start") == Code.NOT_FOUND
    missing = launch(ide=tmp_path / "gone")
    assert missing.call("delphi_status")["registered_ide"]["exists"] is False
    assert refusal(missing, "delphi_start") == Code.NOT_FOUND
    assert refusal(launch(ide=put(tmp_path / "script", "#!/bin/sh\n")), "delphi_start") == Code.UNSUPPORTED
    with pytest.raises(DaiError, match=r"io_error: Could not start .*Permission denied"):
        launch(ide=put(tmp_path / "text", "text")).call("delphi_start")


def test_without_an_option_it_takes_the_lazarus_that_its_starter_would(launch, tmp_path, monkeypatch):
    def registered(**options):
        return launch(**{"ide": None} | options).call("delphi_status")["registered_ide"]

    folder = tmp_path.resolve()
    monkeypatch.setenv("PATH", str(folder / "bin"))
    monkeypatch.setenv("HOME", str(folder))
    assert (registered()["executable"], refusal(launch(ide=None), "delphi_start")) == (None, Code.NOT_FOUND)
    installed = put(folder / "lib" / "lazarus", "")
    os.utime(installed, (1, 1))
    put(folder / "lib" / "ide" / "version.inc", "'3.4+dfsg-1'\n")
    put(folder / "lib" / "lazbuild", "").chmod(0o755)
    (folder / "bin").mkdir()
    (folder / "bin" / "lazbuild").symlink_to(folder / "lib" / "lazbuild")
    assert (Path(registered()["executable"]), registered()["ide_version"]) == (installed, "3.4+dfsg-1")
    rebuilt, other = (put(folder / name / "bin" / "lazarus", "") for name in (".lazarus", "other"))
    assert Path(registered()["executable"]) == rebuilt
    chosen = registered(ide=folder / "lib" / "startlazarus", arguments=[f"--pcp={folder / 'other'}"])
    assert Path(chosen["executable"]) == other
