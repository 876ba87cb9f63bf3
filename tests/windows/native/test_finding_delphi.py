"""Finding Delphi through the registry."""

import os
import winreg

from adapters.machine.delphi import installations
from adapters.plugin_setup.ides import supported_ides
from tests.builds.stand_in import SUMMARY, StandIn
from tests.support.old_delphi import dof, old_project
from tests.support.programs import missing
from tests.support.projects import put, unit
from tests.windows.native.machine import BDS, store


def test_the_newest_delphis_sources_are_reference_roots(delphi, start, project):
    for version in ("22.0", "37.0", "23.0"):
        put(delphi(version) / "source" / "System.pas", unit("System", f"// {version}"))
    assert "// 37.0" in start(project).call("reference_file_read", file="%BDS%\\source\\System.pas")["content"]


def test_what_an_uninstalled_delphi_left_behind_is_ignored(registry, tmp_path):
    store(rf"{BDS}\22.0", {"RootDir": tmp_path / "gone"})
    store(rf"{BDS}\23.0", {"RootDir": ""})
    store(rf"{BDS}\37.0\Known Packages", {})
    store(rf"{BDS}\backup", {"RootDir": tmp_path})
    assert installations() == []


def test_the_machines_values_complete_the_users(delphi):
    root = delphi("23.0")
    added = put(root / "bin64" / "bds.exe", "")
    store(rf"{BDS}\23.0", {"App x64": added}, winreg.HKEY_LOCAL_MACHINE)
    store(rf"{BDS}\22.0", {"RootDir": root, "App x64": root / "gone.exe"}, winreg.HKEY_LOCAL_MACHINE)
    assert [(found.version, found.executables) for found in installations()] == [
        ("23.0", {"Win32": root / "bin" / "bds.exe", "Win64": added}),
        ("22.0", {}),
    ]


def test_old_versions_are_found_under_their_makers_keys_and_take_no_plugin(delphi, tmp_path):
    delphi("23.0")
    for key in (
        r"Borland\Delphi\7.0",
        r"CodeGear\BDS\7.0",
        r"Borland\BDS\2.0",
        r"Borland\BDS\5.0",
        r"Borland\Delphi\5.0",
    ):
        program = put(tmp_path / key / "Bin" / "delphi32.exe", "")
        store(rf"Software\{key}", {"RootDir": tmp_path / key, "App": program}, winreg.HKEY_LOCAL_MACHINE)
    assert [found.compiler_version for found in installations()] == [36, 21, 18.5, 15, 13]
    assert [ide.release.number for ide in supported_ides(installations())] == [12]


def test_a_project_gets_the_delphi_of_its_version_with_its_library_path(delphi, start, tmp_path):
    program = os.environ.get("DAI_TEST_COMPILER") or missing("DAI_TEST_COMPILER does not name a built compiler.pas")
    delphi("23.0")
    root, kit = tmp_path / "Delphi7", put(tmp_path / "kit" / "Kit.pas", unit("Kit")).parent
    dcc32 = StandIn(program, root / "Bin" / "dcc32.exe")
    dcc32.does(SUMMARY)
    store(r"Software\Borland\Delphi\7.0", {"RootDir": root})
    store(r"Software\Borland\Delphi\7.0\Library", {"Search Path": r"$(DELPHI)\..\kit;$(DELPHI)\gone"})
    result = start(old_project(tmp_path / "app", dof=dof())).call("project_compile")
    assert (result["succeeded"], result["compiler"]) == (True, "Delphi 7 through dcc32")
    assert f"-U{kit}" in dcc32.calls[0]
