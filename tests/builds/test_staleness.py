"""No build succeeds on a stale unit, form or resource: with the real Free Pascal and lazbuild."""

import os
import subprocess

import pytest

from adapters.compilers.installed import InstalledCompilers
from adapters.compilers.lazarus import package_link_files
from domain.builds.compiled_resources import EMPTY, entries
from domain.projects.resources import Resource
from tests.builds.test_free_pascal import LPI, files, program, ran
from tests.support.programs import require
from tests.support.projects import put, unit

pytestmark = pytest.mark.usefixtures("fpc")
LONG_AGO = 10**18


@pytest.fixture(params=["fpc", "lazbuild"])
def demo(request, tmp_path):
    """Writes a program with `src` on its unit path, and gives its project file."""

    def write(body, uses):
        folder = tmp_path / "demo"
        if request.param == "fpc":
            return program(folder, body, uses, UnitSearchPath="src") / "P.dproj"
        return lazarus_project(folder, body, uses)

    return write


def lazarus_project(folder, body, uses, needs=""):
    require("lazbuild")
    put(folder / "demo.lpr", f"program demo; uses {uses}; begin {body} end.")
    text = LPI.replace("<SearchPaths>", '<SearchPaths><OtherUnitFiles Value="src"/>')
    return put(folder / "demo.lpi", text.replace("<Units>", f"<RequiredPackages>{needs}</RequiredPackages><Units>"))


def constant(path, value):
    return put(path, unit(path.stem, f"const W = '{value}';"))


def form(path, caption):
    os.utime(put(path, f"object F: TF\n  Caption = '{caption}'\nend\n"), ns=(0, LONG_AGO))


def built(server, **arguments):
    result = server.call("project_compile", **arguments)
    assert result["succeeded"], (result["diagnostics"], result["message"], result["output"])
    with open(result["target"], "rb") as opened:
        return opened.read()


def compile_by_hand(source):
    subprocess.run([require("fpc"), source.name], cwd=source.parent, check=True, capture_output=True)


def test_a_used_unit_that_is_gone_fails_every_build_until_it_is_back(start, demo):
    project = demo("Write(W);", "u")
    source = constant(project.parent / "src" / "u.pas", "a")
    server = start(project)
    built(server)
    moved = source.rename(source.with_name("renamed.txt"))
    result = server.call("project_compile")
    assert (result["succeeded"], result["diagnostics"][0]["code"]) == (False, "10022")
    assert "No source was found for" in result["message"]
    server = start(project)
    assert not server.call("project_compile", full_build=True)["succeeded"]
    moved.rename(source)
    assert ran(server)["output"] == "a"


def test_an_include_that_is_gone_fails(start, demo):
    project = demo("Write(W);", "u")
    put(project.parent / "src" / "u.pas", unit("u", "{$I ../../far/word}"))
    include = put(project.parent.parent / "far" / "word.inc", "const W = 'a';")
    server = start(project)
    built(server)
    include.unlink()
    assert not server.call("project_compile")["succeeded"]


def test_a_library_of_compiled_units_builds_and_stays(start, demo):
    project = demo("Write(W);", "u")
    source = constant(project.parent / "src" / "u.pas", "sold")
    compile_by_hand(source)
    source.unlink()
    server = start(project)
    built(server, full_build=True)
    assert (ran(server)["output"], files(source.parent)) == ("sold", {"u.ppu"})


def test_units_that_were_compiled_by_hand_are_not_used_and_not_lost(start, tmp_path):
    source = put(tmp_path / "u.pas", unit("u", "const W = {$IFDEF A}'a'{$ELSE}'by hand'{$ENDIF};"))
    compile_by_hand(put(tmp_path / "P.dpr", "uses u; begin end."))
    by_hand = (tmp_path / "u.ppu").read_bytes()
    assert ran(start(program(tmp_path, "Write(W);", "u", Define="A")))["output"] == "a"
    source.unlink()
    assert not start(tmp_path).call("project_compile")["succeeded"]
    assert (tmp_path / "u.ppu").read_bytes() == by_hand


def test_a_form_in_any_folder_is_built_though_its_time_and_size_stay(start, demo):
    project = demo("", "u")
    put(project.parent / "src" / "u.pas", unit("u", "{$I ../../far/forms.inc}"))
    put(project.parent.parent / "far" / "forms.inc", "{$R ../../forms/main.lfm}")
    server = start(project)
    for caption in ("FirstTry", "OtherTry"):
        form(project.parent.parent / "forms" / "main.lfm", caption)
        assert caption.encode() in built(server)


@pytest.mark.parametrize(
    ("declared", "body", "call"),
    [
        ("function F: Integer; inline;", "function F", "F"),
        ("type TG<T> = class class function F: Integer; end;", "class function TG<T>.F", "TG<Byte>.F"),
    ],
    ids=["inline", "generic"],
)
def test_a_changed_body_that_other_units_have_copied_is_built(start, tmp_path, declared, body, call):
    put(
        tmp_path / "v.pas",
        f"unit v; interface procedure Go; implementation uses u; procedure Go; begin Write({call}) end; end.",
    )
    server = start(program(tmp_path, "Go;", "v"))
    for value in "12":
        put(
            tmp_path / "u.pas",
            f"unit u; interface {declared} implementation {body}: Integer; begin Result := {value} end; end.",
        )
        assert ran(server)["output"] == value


def test_a_unit_that_comes_to_hide_another_is_built(start, demo):
    project = demo("Write(W);", "u")
    constant(project.parent / "src" / "u.pas", "far")
    server = start(project)
    built(server)
    os.utime(constant(project.parent / "u.pas", "near"), ns=(0, LONG_AGO))
    assert ran(server)["output"] == "near"


def test_a_plain_edit_compiles_only_its_unit(start, demo):
    project = demo("Write(W);", "u, other")
    put(project.parent / "src" / "other.pas", unit("other"))
    server = start(project)
    times = []
    for value in "ab":
        constant(project.parent / "src" / "u.pas", value)
        assert ran(server)["output"] == value
        times += [file.stat().st_mtime_ns for file in project.parent.rglob("other.ppu")]
    assert times[0] == times[1]


def test_a_packages_form_is_built_with_another_change_and_for_each_program(start, tmp_path):
    package = tmp_path / "k"
    listed = '<Files Count="1"><Item1><Filename Value="u.pas"/><UnitName Value="u"/></Item1></Files>'
    usage = '<UsageOptions><UnitPath Value="$(PkgOutDir)"/></UsageOptions>'
    output = '<SearchPaths><UnitOutputDirectory Value="lib/$(TargetOS)/$(FPCVer)"/></SearchPaths>'
    options = f"<CompilerOptions>{output}</CompilerOptions>"
    put(package / "k.lpk", f'<CONFIG><Package Version="4"><Name Value="k"/>{options}{listed}{usage}</Package></CONFIG>')
    source = put(package / "u.pas", unit("u", "uses other; {$R *.lfm}"))
    # The second finds the package only by the link that Lazarus keeps.
    first = lazarus_project(
        tmp_path / "a", "", "u", '<Item><PackageName Value="k"/><DefaultFilename Value="../k/k.lpk"/></Item>'
    )
    second = lazarus_project(tmp_path / "b", "", "u", '<Item><PackageName Value="k"/></Item>')
    constant(package / "other.pas", "a")
    form(package / "u.lfm", "FirstTry")
    subprocess.run([require("lazbuild"), "--add-package-link", package / "k.lpk"], check=True, capture_output=True)
    server = start(second, first)
    assert b"FirstTry" in built(server, project=str(second))

    constant(package / "other.pas", "b")
    form(package / "u.lfm", "OtherTry")
    for project in (first, second):
        assert b"OtherTry" in built(server, project=str(project))
    (compiled,) = package.rglob("u.ppu")
    written = compiled.stat().st_mtime_ns
    built(server, project=str(first))
    assert compiled.stat().st_mtime_ns == written
    source.unlink()
    assert not server.call("project_compile", project=str(second))["succeeded"]


def test_a_res_that_is_older_than_a_file_of_its_script_fails(start, tmp_path):
    put(tmp_path / "res" / "data.rc", r'TEXT RCDATA "..\\far\\text.txt"')
    text = put(tmp_path / "far" / "text.txt", "old")
    resource = put(tmp_path / "res" / "data.res", EMPTY)
    server = start(program(tmp_path, "{$R 'res/data.res' 'res/data.rc'}"))
    built(server)
    put(text, "new")
    for _ in range(2):
        result = server.call("project_compile")
        assert (result["succeeded"], "Compile the .rc" in result["message"]) == (False, True)
    put(resource, resource.read_bytes())
    built(server)


def test_the_owners_code_page_reaches_the_compiler_and_a_change_of_it_is_built(start, tmp_path, home):
    put(tmp_path / "u.pas", unit("u", "const W: UnicodeString = 'æ';").encode("cp1252"))
    server = start(program(tmp_path, "Write(Ord(W[1]));", "u"))
    for page, letter in ((1251, "ж"), (1253, "ζ")):
        put(home / "settings.toml", f"port = 0\ncode_page = {page}\n")
        assert ran(server)["output"] == str(ord(letter))


def test_a_source_line_of_a_file_in_doubt_says_so(start, tmp_path):
    comments = "// 这个单元用于保存客户的订单信息，并且计算每个订单的总金额。\r\n" * 4
    put(tmp_path / "u.pas", unit("u", f"{comments}const W = Missing; // 你好").encode("gbk"))
    result = start(program(tmp_path, "", "u")).call("project_compile")
    assert (result["succeeded"], "936" in result["message"]) == (False, True)


def test_git_shows_nothing_of_dais_folder(start, tmp_path):
    constant(tmp_path / "u.pas", "a")
    built(start(program(tmp_path, "", "u")))
    subprocess.run([require("git"), "init", "-q", tmp_path], check=True)
    shown = subprocess.check_output([require("git"), "status", "--porcelain"], cwd=tmp_path, text=True)
    assert ("u.pas" in shown, ".dai" in shown, (tmp_path / ".dai").is_dir()) == (True, False, True)


def test_a_changed_file_of_a_script_has_that_compiled_again(start, tmp_path, monkeypatch):
    """The stand-in for windres copies a ready resource, which the script names."""
    script = f'#!/bin/sh\nwhile [ "$1" != -o ]; do shift; done\ncp "{tmp_path}/far/text.bin" "$2"\n'
    put(tmp_path / "bin" / "windres", script).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    put(tmp_path / "p" / "data.rc", 'TEXT RCDATA "../far/text.bin"\n')
    put(tmp_path / "p" / "u.pas", unit("u", "{$R data.rc}"))
    server = start(program(tmp_path / "p", "", "u"))
    for text in (b"FirstTry", b"OtherTry"):
        put(tmp_path / "far" / "text.bin", EMPTY + entries([(Resource("", "RCDATA", "TEXT"), text)]))
        assert text in built(server)


def test_package_links_are_read_from_the_folder_that_lazarus_cfg_names(tmp_path, monkeypatch):
    put(tmp_path / "lazarus" / "lazbuild", "").chmod(0o755)
    put(tmp_path / "lazarus" / "lazarus.cfg", '#--pcp=old\r\n--primary-config-path="../my config"\r\n')
    monkeypatch.setenv("PATH", str(tmp_path / "lazarus"))
    assert package_link_files(InstalledCompilers())[0].resolve() == tmp_path / "my config" / "packagefiles.xml"
