"""`dai plugin`, with stand-ins for Delphi. It runs in this process, where the registry is a scratch one."""

import json
import subprocess
import sys

import pytest

from adapters.home.folder import Home
from adapters.plugin_setup import compiling
from dai.cli.app import main
from dai.cli.plugin import plugin_status
from tests.support.projects import put
from tests.windows.native.machine import BDS, SHARE_READ, held_open, names, store

STANDARD = r"$(BDSBIN)\dclstd.bpl"


@pytest.fixture
def folder(home, monkeypatch):
    """DAI's folder, under a name that no single ANSI code page holds."""
    folder = home / "Jörg Đurić Ж"
    monkeypatch.setenv("DAI_HOME", str(folder))
    return folder


@pytest.fixture
def plugin(registry, folder, capsys):
    def run(*arguments):
        exit_code = main(["plugin", *arguments])
        return subprocess.CompletedProcess(arguments, exit_code, *capsys.readouterr())

    return run


def known(version, key="Known Packages"):
    return names(rf"{BDS}\{version}\{key}") - {STANDARD}


def package(folder, suffix, architecture="Win32"):
    return folder / "plugin" / "packages" / architecture / f"DaiPlugin{suffix}.bpl"


def states(folder):
    return {str(found.ide): found.state.name for found in plugin_status(Home(folder)).ides}


def test_each_ide_gets_its_own_package_and_loses_it_again(delphi, plugin, folder):
    for version in ("21.0", "22.0"):
        delphi(version)
    delphi("37.0", dcc64="succeed")
    done = plugin("install")
    assert (done.returncode, done.stderr) == (0, "")
    assert known("21.0") == set()
    assert known("22.0") == {str(package(folder, 280))}
    assert known("37.0") == {str(package(folder, 370))}
    assert known("37.0", "Known Packages x64") == {str(package(folder, 370, "Win64"))}
    assert sorted(path.name for path in (folder / "plugin").iterdir()) == ["core", "delphi", "packages"]
    assert json.loads((folder / "plugin.json").read_bytes())["start_command"][0] == sys.executable
    assert f"Delphi 13 (64-bit IDE): installed, {package(folder, 370, 'Win64')}\n" in plugin("status").stdout

    assert plugin("uninstall", "--delphi", "13").returncode == 0
    assert states(folder) == {
        "Delphi 13 (32-bit IDE)": "NOT_INSTALLED",
        "Delphi 13 (64-bit IDE)": "NOT_INSTALLED",
        "Delphi 11 (32-bit IDE)": "INSTALLED",
    }
    assert (folder / "plugin.json").exists()
    assert plugin("uninstall").returncode == 0
    assert (names(rf"{BDS}\22.0\Known Packages"), list(folder.iterdir())) == ({STANDARD}, [])


def test_one_version_can_be_chosen(delphi, plugin, folder):
    for version in ("22.0", "23.0"):
        delphi(version)
    assert plugin("install", "--delphi", "12").returncode == 0
    assert (known("22.0"), known("23.0")) == (set(), {str(package(folder, 290))})
    done = plugin("install", "--delphi", "13")
    assert (done.returncode, "Delphi 13 is not installed" in done.stderr) == (1, True)


def test_without_delphi_nothing_is_written(plugin, folder):
    done = plugin("install")
    assert (done.returncode, "No Delphi 11, 12 or 13" in done.stderr, folder.exists()) == (1, True, False)


def test_only_our_old_entries_go_and_the_original_is_warned_of(delphi, plugin, folder):
    delphi("23.0")
    ours = {r"$(BDSCOMMONDIR)\Bpl\daiplugin290.BPL", r"C:\Old\DaiPlugin.bpl"}
    others = {r"C:\DAI\DAI290.bpl", r"C:\DAI\DAI.bpl", r"C:\MyDaiPlugin290.bpl", r"C:\DaiPlugin290.bpl\Daisy290.bpl"}
    store(rf"{BDS}\23.0\Known Packages", dict.fromkeys(ours | others, ""))
    store(rf"{BDS}\23.0\Disabled Packages", {str(package(folder, 290)): "", r"c:\dai\DAI.bpl": ""})
    done = plugin("install")
    assert done.returncode == 0
    assert known("23.0") == others | {str(package(folder, 290))}
    assert known("23.0", "Disabled Packages") == {r"c:\dai\DAI.bpl"}
    for output in (done.stderr, plugin("status").stderr):
        (warning,) = output.splitlines()
        assert r"C:\DAI\DAI290.bpl. Both use port 7331" in warning


@pytest.mark.parametrize(
    ("does", "cause"),
    [
        ("fail", "exit code 1.\n  | Fatal: E2003"),
        *((does, "wrote no DaiPlugin370.bpl for Win32") for does in ("other-machine", "program", "empty")),
        ("community", "Community"),
    ],
)
def test_a_bad_build_keeps_the_earlier_package_and_the_next_ide_goes_on(delphi, plugin, folder, does, cause):
    root = delphi("37.0")
    plugin("install")
    earlier = package(folder, 370).read_bytes()
    put(root / "bin" / "dcc32.exe.does", does)
    delphi("22.0")
    done = plugin("install")
    assert (done.returncode, cause in done.stderr) == (1, True), done.stderr
    assert package(folder, 370).read_bytes() == earlier
    assert set(states(folder).values()) == {"INSTALLED"}


def test_after_an_upgrade_only_a_package_that_was_built_anew_is_current(delphi, plugin, folder, capsys):
    root = delphi("37.0")
    delphi("22.0")
    plugin("install")
    put(folder / "plugin" / "core" / "Dai.Host.pas", "{ As an earlier version of DAI had it. }")
    assert set(states(folder).values()) == {"OUTDATED"}
    put(root / "bin" / "dcc32.exe.does", "fail")
    assert plugin("install").returncode == 1
    assert states(folder) == {"Delphi 13 (32-bit IDE)": "OUTDATED", "Delphi 11 (32-bit IDE)": "INSTALLED"}
    main(["doctor"])
    (line,) = (line for line in capsys.readouterr().out.splitlines() if "Delphi 13 (32-bit IDE)" in line)
    assert "plug-in outdated" in line


def test_a_compiler_that_hangs_is_ended(delphi, plugin, monkeypatch):
    delphi("23.0", "hang")
    monkeypatch.setattr(compiling, "SECONDS", 0.5)
    done = plugin("install")
    assert (done.returncode, "did not finish" in done.stderr, known("23.0")) == (1, True, set())


@pytest.mark.parametrize("has_compiler", [True, False])
def test_community_edition_gets_the_steps_inside_the_ide(delphi, plugin, folder, has_compiler):
    compiler = delphi("23.0", "community") / "bin" / "dcc32.exe"
    if not has_compiler:
        compiler.unlink()
    done = plugin("install")
    project = folder / "plugin" / "delphi" / "DaiPlugin.dpk"
    assert (done.returncode, f"Open Project: {project}\n" in done.stderr, known("23.0")) == (1, True, set())
    assert project.exists() and (folder / "plugin.json").exists()

    store(rf"{BDS}\23.0\Known Packages", {r"$(BDSCOMMONDIR)\Bpl\DaiPlugin290.bpl": "Built in the IDE"})
    assert set(states(folder).values()) == {"OF_UNKNOWN_VERSION"}
    assert (plugin("uninstall").returncode, known("23.0")) == (0, set())


@pytest.mark.parametrize("command", ["install", "uninstall"])
def test_a_locked_package_stays_registered(delphi, plugin, folder, command):
    delphi("23.0")
    plugin("install")
    with held_open(package(folder, 290), SHARE_READ):
        done = plugin(command)
    assert (done.returncode, "is in use. Close the IDE" in done.stderr) == (1, True)
    assert set(states(folder).values()) == {"INSTALLED"}
    assert list(package(folder, 290).parent.iterdir()) == [package(folder, 290)]


def test_a_running_ide_has_to_be_closed_first(delphi, plugin, folder):
    root = delphi("37.0", dcc64="succeed")
    with subprocess.Popen([root / "bin64" / "bds.exe"], stdin=subprocess.PIPE):
        done = plugin("install")
    assert (done.returncode, done.stderr.startswith("Delphi 13 (64-bit IDE): Close this IDE first")) == (1, True)
    assert list(states(folder).values()) == ["INSTALLED", "NOT_INSTALLED"]


def test_an_ide_that_never_ran_gets_no_list_of_packages_from_us(delphi, plugin):
    delphi("23.0", started=False)
    done = plugin("install")
    assert (done.returncode, "Start this IDE once" in done.stderr) == (1, True)
    with pytest.raises(FileNotFoundError):
        known("23.0")


def test_status_tells_a_disabled_and_a_missing_package(delphi, plugin, folder):
    delphi("23.0")
    plugin("install")
    store(rf"{BDS}\23.0\Disabled Packages", {str(package(folder, 290)): ""})
    assert "disabled in the IDE" in plugin("status").stdout
    package(folder, 290).unlink()
    assert "its package is missing" in plugin("status").stdout
