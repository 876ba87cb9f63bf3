"""The parts of `dai plugin` that need no Windows."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from tests.support.programs import DAI, dai
from tests.support.projects import put

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="would see this machine's own Delphi")


def test_no_delphi_can_be_installed(home):
    done = dai("plugin", "install")
    assert (done.returncode, "Delphi runs on Windows alone" in done.stderr) == (1, True)
    assert not (home / "plugin.json").exists()


def test_lazarus_gets_the_sources_and_a_command(home, monkeypatch):
    folder = home / "für mich"
    monkeypatch.setenv("DAI_HOME", str(folder))
    stale = put(folder / "plugin" / "core" / "Dai.Gone.pas", "")
    command = shlex.split(dai("plugin", "install", "--lazarus").stdout.splitlines()[-1])
    package = folder / "plugin" / "lazarus" / "dai.lpk"
    assert command == ["lazbuild", "--add-package", str(package), "--build-ide="]
    assert not stale.exists()
    for part in ("core", "lazarus"):
        shipped = {file.name for file in (Path(__file__).parents[2] / "plugin" / part).glob("[!.]*.*")}
        assert {file.name for file in (folder / "plugin" / part).iterdir()} == shipped
    settings = json.loads((folder / "plugin.json").read_bytes())
    assert (settings["version"], settings["start_command"]) == (1, [*DAI, "start", "--for-ide"])

    assert "not built since it was copied: run lazbuild" in dai("plugin", "status").stdout
    put(package.parent / "lib" / "x86_64-linux" / "gtk2" / "dai.ppu", "")
    assert f"Copy for Lazarus: {package}\n" in dai("plugin", "status").stdout

    put(folder / "plugin" / "core" / "Dai.Host.pas", "unit Older;")
    assert f"Copy for Lazarus: {package} (from another version" in dai("plugin", "status").stdout
    assert dai("plugin", "uninstall", "--lazarus").returncode == 0
    assert list(folder.iterdir()) == []
