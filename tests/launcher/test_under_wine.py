"""The launcher on Windows Python, through a real client, with a stand-in that has Delphi's main window."""

import asyncio
import time
from pathlib import Path

import pytest

from tests.support import screens, wine
from tests.support.launcher import SOURCE, StandIn, client, identity, own
from tests.support.programs import eventually
from tests.support.projects import put
from tests.support.sdk import call

pytestmark = [pytest.mark.wine, pytest.mark.timeout(300)]
# As under a client whose job object lets no process leave.
IN_A_JOB = (
    "from ctypes import windll, c_void_p as handle; from dai.__main__ import main; kernel = windll.kernel32; "
    "kernel.AssignProcessToJobObject(handle(kernel.CreateJobObjectW(None, None)), handle(-1)); main()"
)


@pytest.fixture
def screen(tmp_path):
    with screens.wine_on_a_display(tmp_path) as variables:
        yield variables


@pytest.fixture
def delphi(screen, tmp_path):
    """Installed as Delphi 13, in a prefix that is this test's own and has not started yet."""
    stand_in = StandIn(wine.compile_program(SOURCE, tmp_path / "built"), tmp_path / "Studio 37")
    root, app = (wine.to_windows(path).replace("\\", "\\\\") for path in (stand_in.folder, stand_in.executable))
    with Path(screen["WINEPREFIX"], "user.reg").open("a") as registry:
        registry.write(f'\n[Software\\\\Embarcadero\\\\BDS\\\\37.0]\n"RootDir"="{root}"\n"App x64"="{app}"\n')
        registry.write('\n[Environment]\n"FROM_LOGON"="yes"\n')
    yield stand_in
    stand_in.quit()


def test_start_report_close_and_terminate(delphi, screen):
    variables = wine.environment(**screen, DAI_MCP_TOKEN="t" * 40)
    folder = delphi.folder

    def launcher(era, *program):
        # Windows Python does not start with a file as its standard error.
        command = ["bash", "-c", 'exec "$@" 2> >(cat >&2)', "client", *wine.command(wine.python(), "-P", *program)]
        return client("--ide-profile", "My Profile", era=era, command=command, **variables)

    async def start():
        async with launcher("2026-07-28", "-m", "dai") as session:
            return await call(session, "delphi_start", timeout_ms=0)

    started = asyncio.run(start())
    assert (started["outcome"], started["started"]) == ("ide_running", True), started
    assert int(started["creation_time"]) / 1e7 - 11_644_473_600 == pytest.approx(time.time(), abs=300)
    arguments, environment = delphi.report()
    assert (arguments, environment["FROM_LOGON"], "t" * 40 in str(environment)) == (["-rMy Profile"], "yes", False)
    eventually((folder / "enabled").exists)

    async def stop():
        async with launcher("legacy", "-c", IN_A_JOB) as session:

            async def stopped(target, **arguments):
                result = await call(session, "delphi_stop", **identity(target), **arguments)
                return result["outcome"], result["close_requested"], result["terminated"]

            status = await call(session, "delphi_status")
            (running,) = own(status)
            assert (identity(running), running["profile"]) == (identity(started), "My Profile")
            assert running["executable"] == wine.to_windows(delphi.executable)
            assert (running["architecture"], running["ide_version"], running["delphi_version"]) == (
                "Win64",
                "37.0",
                "13",
            )
            assert status["enumeration_complete"] and status["registered_ide"]["running_profile_verified"]
            assert not (await call(session, "delphi_start", timeout_ms=0))["started"]

            put(folder / "modal", "")
            eventually((folder / "disabled").exists)
            assert await stopped(started, timeout_ms=100) == ("still_running", False, False)
            for name in ("enabled", "modal"):
                (folder / name).unlink()
            eventually((folder / "enabled").exists)

            put(folder / "refuse", "")
            assert await stopped(started, timeout_ms=300) == ("still_running", True, False)
            eventually((folder / "closes").exists)
            (folder / "refuse").unlink()
            assert await stopped(started, timeout_ms=30000) == ("exited", True, False)
            assert (folder / "closes").read_text() == "main main "
            assert await stopped(started) == ("not_running", False, False)

            refusal = await call(session, "delphi_start", timeout_ms=0)
            assert "job object" in refusal and "Ask the user to start the IDE" in refusal
            assert own(await call(session, "delphi_status")) == []

            second = await start()
            assert await stopped(second, mode="terminate", timeout_ms=30000) == ("exited", False, True)
            assert own(await call(session, "delphi_status")) == []

    asyncio.run(stop())
