"""When Delphi is asked for a full build, and which compiled units it finds, with a stand-in for MSBuild."""

import os
import time

import pytest

from tests.builds.stand_in import SUMMARY
from tests.builds.test_delphi import with_option
from tests.support.projects import MONEY, put, unit

OUTPUT = "Win32/Debug"


def is_full(server, msbuild, **arguments):
    assert server.call("project_compile", **arguments)["succeeded"]
    return "/target:Build" in msbuild.calls[-1]


def change(path, seconds):
    put(path, path.read_bytes() + b" ")
    os.utime(path, (0, time.time() + seconds))


def test_only_a_clearly_later_unit_is_left_to_make(msbuild, headless, project):
    msbuild.does(SUMMARY)
    assert [is_full(headless, msbuild) for _ in range(2)] == [True, False]
    for seconds, expected in ((60, False), (-60, True)):
        change(project / MONEY, seconds)
        assert is_full(headless, msbuild) == expected
    with_option(project, "DCC_Define", "TRIAL")
    assert is_full(headless, msbuild)


def test_a_file_that_a_script_names_asks_for_a_full_build(msbuild, headless, project):
    put(project / "src" / "Art.pas", unit("Art", "{$R art.res ..\\res\\art.rc}"))
    put(project / "res" / "art.rc", '#include "more.rh"')
    put(project / "res" / "more.rh", "LOGO BITMAP ..\\..\\far\\logo.bmp // Ours\r\n")
    logo = put(project.parent / "far" / "logo.bmp", "BM")
    msbuild.does(SUMMARY)
    is_full(headless, msbuild)
    change(logo, 60)
    assert [is_full(headless, msbuild) for _ in range(2)] == [True, False]


def test_units_that_another_build_wrote_are_compiled_anew(msbuild, headless, project):
    msbuild.does(f"write {OUTPUT}/Ledger.Money.dcu", SUMMARY)
    assert [is_full(headless, msbuild) for _ in range(2)] == [True, False]
    change(project / OUTPUT / "Ledger.Money.dcu", 60)
    assert is_full(headless, msbuild)


@pytest.mark.parametrize("folder", [OUTPUT, "src"])
def test_the_compiler_does_not_find_the_dcu_of_a_deleted_unit(msbuild, headless, project, folder):
    compiled = put(project / folder / "Ledger.Money.dcu", "old")
    (project / MONEY).unlink()
    msbuild.does(f"need {folder}/Ledger.Money.dcu", SUMMARY)
    for full in (False, True):
        result = headless.call("project_compile", full_build=full)
        assert (result["succeeded"], str(compiled) in result["message"]) == (False, True)
    assert compiled.read_text() == "old"


def test_a_librarys_dcu_is_found_even_beside_its_few_sources(msbuild, start, project):
    with_option(project, "DCC_UnitSearchPath", "vendor")
    put(project / "vendor" / "Reg.pas", unit("Reg", "uses Core, Draw;"))
    for name in ("Reg", "Core", "Draw"):
        put(project / "vendor" / f"{name}.dcu", "sold")
    msbuild.does("need vendor/Core.dcu", SUMMARY)
    result = start(project).call("project_compile", full_build=True)
    assert (result["succeeded"], "taken as a library's" in result["message"]) == (True, True)


def test_a_unit_from_the_ides_library_path_is_compiled_once(msbuild, headless, project):
    put(project / "src" / "User.pas", unit("User", "uses Far;"))
    compiled = put(project / OUTPUT / "Far.dcu", "old")
    msbuild.does(f"write {OUTPUT}/Far.dcu", SUMMARY)
    is_full(headless, msbuild)
    msbuild.does(f"need {OUTPUT}/Far.dcu", SUMMARY)
    assert (is_full(headless, msbuild), compiled.read_text(), os.listdir(compiled.parent)) == (
        False,
        "built",
        ["Far.dcu"],
    )


def test_what_a_killed_server_had_set_aside_comes_back(msbuild, headless, project):
    put(project / OUTPUT / "Other.dcu.dai-aside", "kept")
    msbuild.does(SUMMARY)
    is_full(headless, msbuild)
    assert os.listdir(project / OUTPUT) == ["Other.dcu"]


def test_the_owners_code_page_reaches_delphi(msbuild, dcc32, start, project, home):
    put(home / "settings.toml", "port = 0\ncode_page = 936\n")
    with_option(project, "DCC_CodePage", "")
    msbuild.does(SUMMARY)
    start(project).call("project_compile")
    assert "/p:DCC_CodePage=936" in msbuild.calls[0]
    assert "Set DCC_CodePage" in start(project, ide="fake").call("project_compile")["message"]
    (project / "Ledger.dproj").unlink()
    start(project).call("project_compile")
    assert "--codepage:936" in dcc32.calls[0]


def test_without_an_output_folder_a_leftover_in_a_shared_folder_is_not_found(msbuild, start, project):
    with_option(project, "DCC_DcuOutput", "")
    with_option(project, "DCC_UnitSearchPath", "..\\common")
    put(project.parent / "common" / "Kept.pas", unit("Kept", "uses Gone;"))
    for name in ("Kept", "Gone"):
        put(project.parent / "common" / f"{name}.dcu", "old")
    msbuild.does("need ../common/Gone.dcu", SUMMARY)
    assert not start(project).call("project_compile")["succeeded"]
