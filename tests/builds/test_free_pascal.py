"""Headless builds, runs and tests with the real Free Pascal and lazbuild."""

import os
import struct
import subprocess

import pytest

from domain.builds.compiled_resources import EMPTY
from tests.support.calls import edit, opened, refused
from tests.support.programs import require
from tests.support.projects import INVOICES, LABELS, MONEY, put, unit

pytestmark = pytest.mark.usefixtures("fpc")

RESOURCES = ("'Text', PChar(10)", "'Logo', PChar(14)", "'Hand', PChar(12)")
LPI = """<?xml version="1.0" encoding="UTF-8"?>
<CONFIG><ProjectOptions><Version Value="12"/><General><MainUnit Value="0"/></General>
<BuildModes><Item Name="Default" Default="True"/><Item Name="Loud"><CompilerOptions><Version Value="11"/>
<Target><Filename Value="loud"/></Target><SearchPaths><UnitOutputDirectory Value="lib/loud"/></SearchPaths>
<Other><CustomOptions Value="-dLOUD"/></Other></CompilerOptions></Item></BuildModes>
<Units><Unit><Filename Value="demo.lpr"/><IsPartOfProject Value="True"/></Unit></Units></ProjectOptions>
<CompilerOptions><Version Value="11"/><Target><Filename Value="demo"/></Target>
<SearchPaths><UnitOutputDirectory Value="lib/$(TargetCPU)-$(TargetOS)"/></SearchPaths></CompilerOptions></CONFIG>
"""


def program(folder, body, uses="SysUtils", **options):
    put(folder / "P.dpr", f"program P;\n{{$R *.res}}\nuses {uses};\nbegin\n{body}\nend.\n")
    written = "".join(f"<DCC_{name}>{value}</DCC_{name}>" for name, value in options.items())
    put(
        folder / "P.dproj", f"<Project><PropertyGroup><MainSource>P.dpr</MainSource>{written}</PropertyGroup></Project>"
    )
    return folder.resolve()


def files(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def ran(server, **arguments):
    result = server.call("project_run", wait_ms=35_000, **arguments)
    assert result["started"], result
    return result


def test_the_example_builds_for_this_machine_and_says_so(headless, project):
    before = files(project)
    result = headless.call("project_compile")
    assert (result["succeeded"], result["compiler"][:12], result["configuration"]) == (True, "Free Pascal ", "Debug")
    assert f"({result['platform']}), not for Win32" in result["message"]
    assert all(name.startswith("Win32/Debug/") for name in files(project) - before)
    assert b".debug_info" in (project / "Win32/Debug/Ledger").read_bytes()
    assert ran(headless, configuration="Release")["output"].split()[-2:] == ["Total", "57.39"]
    assert b".debug_info" not in (project / "Win32/Release/Ledger").read_bytes()


def test_unsaved_buffers_are_saved_first_listed_and_journalled(headless, project):
    before = (project / MONEY).read_bytes()
    headless.call("file_open", file=MONEY)
    edit(headless, MONEY, "div 100;", "div Hundred;", save=False)
    result = headless.call("project_compile")
    assert (result["saved_files"], result["error_count"]) == ([str(project / MONEY)], 1)
    assert result["diagnostics"][0] == {
        "severity": "error",
        "code": "5000",
        "file": str(project / MONEY),
        "line": 22,
        "column": 46,
        "message": 'Identifier not found "Hundred"',
        "source_line": "  Result := (Abs(Amount) * Percent + 50) div Hundred;",
    }
    headless.call("edit_undo")
    assert (project / MONEY).read_bytes() == before


def test_saving_takes_the_write_permission_and_spares_other_workspaces(start, project, tmp_path):
    server = start(project)
    server.call("file_open", file=LABELS)
    edit(server, LABELS, "'Net'", "'Netto'", save=False)
    with refused("permission_denied", "project_write"):
        start(project, allow="compile").call("project_compile")
    assert start(program(tmp_path / "other", "")).call("project_compile")["saved_files"] == []
    assert b"Netto" not in (project / LABELS).read_bytes()


def test_the_source_line_takes_the_read_permission(start, project):
    put(project / MONEY, "unit Ledger.Money; secret;\nend.")
    first = start(project, allow="compile").call("project_compile")["diagnostics"][0]
    assert (first["line"], first["source_line"]) == (1, None)


def test_changed_defines_and_a_change_within_the_same_second_are_built(start, tmp_path):
    def word(text):
        source = put(tmp_path / "lib" / "U.pas", unit("U", f"const W = {{$IFDEF A}}'a'{{$ELSE}}'{text}'{{$ENDIF}};"))
        os.utime(source, ns=(0, 10**18 + ord(text)))

    word("b")
    server = start(program(tmp_path, "Write(W);", "U", UnitSearchPath="LIB", Define="A"))
    assert ran(server)["output"] == "a"
    program(tmp_path, "Write(W);", "U", UnitSearchPath="LIB", Define="Other")
    assert ran(server)["output"] == "b"
    word("c")
    assert ran(server)["output"] == "c"
    assert {name for name in files(tmp_path) if not name.startswith(".dai/")} == {"P", "P.dpr", "P.dproj", "lib/U.pas"}
    server.call("project_compile")
    assert "U.pas" not in str(server.call("ide_logs_read")["messages"])


def test_paths_namespaces_code_page_and_checks_are_passed_on(start, tmp_path):
    folder = tmp_path / "größe #1"
    put(folder / "lib" / "Shop.Tools.pas", unit("Shop.Tools", "var B: Byte = 255; {$I word.inc}"))
    put(folder / "inc" / "word.inc", "const W: UnicodeString = 'ж';".encode("cp1251"))
    paths = ";".join([*(f"{'missing' * 12}{number}" for number in range(400)), "lib"])
    options = {"UnitSearchPath": paths, "IncludePath": "inc", "Namespace": "Shop", "CodePage": 1251}
    body = "Write(Ord(W[1])); B := B + 1;"
    server = start(program(folder, body, "Tools", **options))
    assert ran(server)["output"] == str(ord("ж"))
    program(folder, body, "Tools", RangeChecking="true", **options)
    assert ran(server)["exit_code"] == 201


def test_no_project_text_becomes_an_option(start, tmp_path):
    planted = f"-Fe{tmp_path}/planted"
    put(tmp_path / "fpc.cfg", planted)
    texts = {"Define": f"A&#10;{planted};B {planted}", "Namespace": planted, "UnitSearchPath": f"x&#10;{planted}"}
    server = start(program(tmp_path, "", **texts))
    result = server.call("project_compile")
    assert (result["succeeded"], "left out" in result["message"], (tmp_path / "planted").exists()) == (
        True,
        True,
        False,
    )
    program(tmp_path, "", ExeOutput=f"x&#10;{planted}")
    with refused("invalid_project"):
        server.call("project_compile")


def test_what_free_pascal_cannot_build_is_explained(start, tmp_path, monkeypatch):
    server = start(program(tmp_path / "a", "", "System.SysUtils"))
    assert "may need Delphi" in server.call("project_compile")["message"]
    with refused("no_compiler", "package"):
        start(put(tmp_path / "b" / "K.dpk", "package K; end.")).call("project_compile")
    with refused("unsupported", "in memory"):
        start(tmp_path / "a", on_disk=False).call("project_compile")
    monkeypatch.setenv("PATH", "")
    with refused("no_compiler", "Free Pascal"):
        start(tmp_path / "a").call("project_compile")


def test_a_library_is_built_but_not_run(start, tmp_path):
    server = start(put(tmp_path / "L.dpr", "library L; begin end."))
    assert server.call("project_compile")["target"] == str(tmp_path.resolve() / "libL.so")
    with refused("invalid_project", "no program"):
        server.call("project_run")


def test_fpcunit_filters_errors_and_crashes(start, project):
    server = start(project / "tests")
    assert server.call("project_test", filter="TMoneyTests")["total"] == 2
    nothing = server.call("project_test", filter="TNothing")
    assert (nothing["succeeded"], nothing["total"], "No test ran" in nothing["message"]) == (False, 0, True)

    edit(server, f"../{INVOICES}", "Result := Net + Tax;", "Result := GetLine(9).Amount;")
    result = server.call("project_test", filter="TInvoiceTests.AddsTax")
    (failure,) = result["failures"]
    assert (result["errors"], failure["kind"], failure["file"]) == (1, "error", str(project / INVOICES))
    assert failure["message"].startswith("ERangeError: ")

    edit(server, f"../{INVOICES}", "Result := GetLine(9).Amount;", "Halt(0);")
    crashed = server.call("project_test")
    assert (crashed["succeeded"], crashed["total"], crashed["exit_code"]) == (False, None, 0)


def test_testing_takes_both_permissions_and_a_test_project(start, project):
    for allowed, lacking in (("compile", "execute"), ("execute", "compile")):
        with refused("permission_denied", lacking):
            start(project / "tests", allow=allowed).call("project_test")
    with refused("invalid_project", "LedgerTests"):
        start(project, project / "tests").call("project_test")


def test_lazbuild_builds_a_lazarus_project_in_its_modes(start, tmp_path, monkeypatch):
    require("lazbuild")
    monkeypatch.setenv("HOME", str(tmp_path))
    source = put(
        tmp_path / "demo" / "demo.lpr", "program demo;\nbegin\n  Writ({$IFDEF LOUD}'A'{$ELSE}'a'{$ENDIF});\nend."
    )
    lpi = put(source.with_suffix(".lpi"), LPI)
    server = start(lpi)
    result = server.call("project_compile")
    assert (result["compiler"], result["succeeded"]) == ("lazbuild", False)
    assert [(row["file"], row["line"]) for row in result["diagnostics"]] == [(str(source.resolve()), 3)]
    edit(server, "demo.lpr", "Writ(", "Write(")
    assert [ran(server, **mode)["output"] for mode in ({}, {"configuration": "loud"})] == ["a", "A"]
    assert (lpi.read_text(), subprocess.check_output(lpi.with_suffix(""))) == (LPI, b"a")


def test_an_include_file_in_any_folder_is_built_anew_after_a_quick_edit(start, tmp_path):
    put(tmp_path / "U.pas", unit("U", "{$I inc/word.inc}"))
    server = start(program(tmp_path, "Write(W);", "U"))
    for word in "abc":
        put(tmp_path / "inc" / "word.inc", f"const W = '{word}';")
        assert ran(server)["output"] == word


def test_lazbuild_sees_a_change_in_each_mode_whatever_its_file_time(start, tmp_path, monkeypatch):
    def word(text):
        os.utime(put(tmp_path / "demo" / "u.pas", unit("U", f"const W = '{text}';")), ns=(0, 10**18))

    require("lazbuild")
    monkeypatch.setenv("HOME", str(tmp_path))
    put(tmp_path / "demo" / "demo.lpr", "program demo; uses U; begin Write(W) end.")
    word("a")
    server = start(put(tmp_path / "demo" / "demo.lpi", LPI))
    assert ran(server)["output"] == "a"
    word("b")
    assert ran(server)["output"] == "b"
    word("c")
    assert [ran(server, **mode)["output"] for mode in ({"configuration": "Loud"}, {})] == ["c", "c"]


def test_a_projects_resources_are_linked_in_as_they_are_now(start, tmp_path):
    sizes = (f"Write(TResourceStream.Create(HInstance, {what}).Size, ' ');" for what in RESOURCES)
    server = start(program(tmp_path, "".join(sizes), "Classes"))
    image = struct.pack("<HHHBBBBHHII", 0, 1, 1, 16, 16, 0, 0, 1, 32, 40, 22) + bytes(40)
    for kind, name, data in (("RCDATA", "Text", "12345"), ("ICON", "Logo", image), ("CURSOR", "Hand", image)):
        file = put(tmp_path / "data" / name, data)
        server.call("project_resource_add", file=str(file), resource_type=kind, resource_id=name)
    assert ran(server)["output"] == "5 20 20 "
    assert {name for name in files(tmp_path) if name.startswith("P.")} == {"P.dpr", "P.dproj"}

    left_by_delphi = put(tmp_path / "P.dres", EMPTY)
    put(tmp_path / "data" / "Text", "123")
    assert (ran(server)["output"], left_by_delphi.read_bytes()) == ("3 20 20 ", EMPTY)
    put(tmp_path / "data" / "Hand", "no cursor")
    with refused("invalid_project", "no cursor file"):
        server.call("project_compile")
    (tmp_path / "data" / "Text").unlink()
    with refused("not_found", "project_resource_remove"):
        server.call("project_compile")


def test_a_build_saves_all_buffers_or_none(headless, project):
    for file, old, new in ((LABELS, "'Net'", "'Netto'"), (MONEY, "+ 50", "+ 49")):
        headless.call("file_open", file=file)
        edit(headless, file, old, new, save=False)
    put(project / MONEY, "theirs")
    with refused("disk_changed"):
        headless.call("project_compile")
    assert b"Netto" not in (project / LABELS).read_bytes()


def test_a_program_can_be_stopped_after_its_project_was_closed(start, project, tmp_path):
    server = start(program(tmp_path / "p", "Sleep(600000);"))
    file = server.call("project_run", wait_ms=0)["project"]
    opened(server, project / "Ledger.dproj", close_others=True)
    assert server.call("project_stop", project=file)["stopped"]


def test_a_librarys_diagnostics_come_last_and_name_no_file_that_does_not_exist(start, tmp_path):
    server = start(program(tmp_path, "TDictionary<Integer, Integer>.Create; {$HINT mine}", "Generics.Collections"))
    result = server.call("project_compile")
    own = result["diagnostics"]
    assert ({row["file"] for row in own}, result["warning_count"] > 0) == ({str(tmp_path.resolve() / "P.dpr")}, True)
    rows = server.call("build_diagnostics")["diagnostics"]
    assert (rows[: len(own)], result["next_offset"]) == (own, len(own))
    assert any(".ppu:" in row["message"] for row in rows)
    assert all(os.path.exists(row["file"]) for row in rows if row["file"])


@pytest.mark.parametrize("opened_as", ["demo.lpr", "demo.lpi"])
def test_a_new_unit_is_built_and_so_is_a_change_to_its_form_alone(start, tmp_path, opened_as):
    def form(caption, age):
        written = put(tmp_path / "forms" / "u.lfm", f"object F: TF\n  Caption = '{caption}'\nend\n")
        os.utime(written, (0, 10**9 - age))

    if opened_as == "demo.lpi":
        require("lazbuild")
        put(tmp_path / opened_as, LPI)
    put(tmp_path / "demo.lpr", "program demo;\nbegin\nend.")
    server = start(tmp_path / opened_as)
    server.call("unit_create", file="forms/u.pas", source=unit("u", "{$R *.lfm}"))
    for caption, age in (("FirstTry", 60), ("SecondTry", 0)):
        form(caption, age)
        assert server.call("project_compile")["succeeded"]
        assert caption.encode() in (tmp_path / "demo").read_bytes()


def test_a_change_to_a_form_of_a_lazarus_package_is_built(start, tmp_path):
    require("lazbuild")
    files = '<Files Count="1"><Item1><Filename Value="u.pas"/><UnitName Value="u"/></Item1></Files>'
    usage = '<UsageOptions><UnitPath Value="$(PkgOutDir)"/></UsageOptions>'
    output = '<CompilerOptions><SearchPaths><UnitOutputDirectory Value="lib"/></SearchPaths></CompilerOptions>'
    package = f'<Package Version="4"><Name Value="k"/>{output}{files}{usage}</Package>'
    put(tmp_path / "k" / "k.lpk", f"<CONFIG>{package}</CONFIG>")
    put(tmp_path / "k" / "u.pas", unit("u", "{$R *.lfm}"))
    put(tmp_path / "demo.lpr", "program demo; uses u; begin end.")
    needs = '<Item><PackageName Value="k"/><DefaultFilename Value="k/k.lpk" Prefer="True"/></Item>'
    server = start(
        put(tmp_path / "demo.lpi", LPI.replace("<Units>", f"<RequiredPackages>{needs}</RequiredPackages><Units>"))
    )
    for caption in ("FirstTry", "SecondTry"):
        put(tmp_path / "k" / "u.lfm", f"object F: TF\n  Caption = '{caption}'\nend\n")
        assert server.call("project_compile")["succeeded"]
        assert caption.encode() in (tmp_path / "demo").read_bytes()


def test_a_bare_program_is_tested_and_a_failure_placed_in_a_unit_that_nothing_lists(start, tmp_path):
    cases = put(
        tmp_path / "cases.pp",
        "unit cases; interface uses fpcunit, testregistry;\ntype TCases = class(TTestCase) published procedure Fails;"
        " end; implementation {$D-}\nprocedure TCases.Fails; begin\nFail('no') end;\nbegin RegisterTest(TCases) end.",
    )
    main = "{ All } uses consoletestrunner, cases; begin with TTestRunner.Create(nil) do begin Initialize; Run end end."
    server = start(put(tmp_path / "all.pp", main))
    assert "is no program" in opened(server, cases)["error"]
    (failure,) = server.call("project_test")["failures"]
    assert (failure["name"], failure["file"], failure["line"]) == ("TCases.Fails", str(cases.resolve()), 3)


def test_one_misspelt_name_among_several_fails_and_no_test_runs_twice(start, project):
    server = start(project / "tests")
    result = server.call("project_test", filter="TMoneyTests,TInvoiceTest")
    assert (result["succeeded"], result["total"], result["unmatched_names"]) == (False, 0, ["TInvoiceTest"])
    assert "is it TInvoiceTests?" in result["message"]
    result = server.call("project_test", filter="tinvoicetests, AddsTax")
    assert (result["succeeded"], result["total"]) == (True, 2)


def test_a_filter_fails_if_the_program_takes_no_arguments(start, tmp_path):
    server = start(program(tmp_path, "WriteLn('Number of run tests: 3');", "fpcunit"))
    result = server.call("project_test", filter="TAny")
    assert (result["succeeded"], "leave filter out" in result["message"]) == (False, True)
