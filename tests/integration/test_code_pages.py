"""Files in code pages that nobody has named, text that a page lacks, and the encodings of new files."""

import codecs
import subprocess
import sys

import pytest

from tests.support.calls import edit, read, refused
from tests.support.projects import dproj, put, unit

LPI = "<CONFIG><ProjectOptions><Units/></ProjectOptions></CONFIG>"
SCRIPTS = {
    936: ("这是中文注释", "你好", "再见"),
    950: ("這是繁體中文的註解", "你好", "再見"),
    932: ("マスタを読み込む", "表示", "終了"),
    949: ("주석입니다", "안녕", "종료"),
    1251: ("Это комментарий", "Привет", "Пока"),
    1253: ("Αυτό είναι σχόλιο", "Γεια", "Αντίο"),
    1255: ("זוהי הערה", "שלום", "להתראות"),
    1256: ("هذا تعليق", "مرحبا", "وداعا"),
    874: ("นี่คือความคิดเห็น", "สวัสดี", "ลาก่อน"),
}
WESTERN = unit(interface="const S = 'Größe €'; // size")
GBK = unit(interface="const Old = '你好'; // 这是中文注释")


@pytest.fixture
def folder(tmp_path):
    return dproj(tmp_path.resolve() / "app" / "App.dproj").parent


@pytest.mark.parametrize("name", ["U.pas", "u.inc", "u.ini", "u.sql", "u.txt"])
@pytest.mark.parametrize("ide", ["headless", "fake"])
def test_a_character_that_the_page_lacks_is_refused(start, folder, name, ide):
    file = put(folder / name, WESTERN.encode("cp1252"))
    server = start(folder, ide=ide)
    server.call("file_open", file=name)
    whole = read(server, name)
    assert (whole["content"], whole["encoding_basis"], whole["warning"]) == (WESTERN, "assumed", None)
    with refused("encoding_conflict", "→ (U+2192)", "convert_to_utf8: true"):
        edit(server, name, "// size", "// size →")
    with refused("encoding_conflict", "U+2192"):
        server.call("file_write", file=name, content=WESTERN.replace("size", "→"))
    assert (file.read_bytes(), read(server, name)["content"]) == (WESTERN.encode("cp1252"), WESTERN)


def test_a_rename_to_a_name_that_the_page_lacks_is_refused(start, folder):
    file = put(folder / "U.pas", WESTERN.encode("cp1252"))
    with refused("encoding_conflict", "U+0420"):
        start(folder).call("code_rename", name="S", new_name="Размер", apply=True)
    assert file.read_bytes() == WESTERN.encode("cp1252")


def test_converting_needs_a_page_that_someone_has_named_and_shows_in_the_diff(start, folder):
    file = put(folder / "U.pas", WESTERN.encode("cp1252"))
    server = start(folder)
    with refused("ambiguous_encoding", "only assumed"):
        edit(server, file, "size", "→", convert_to_utf8=True)
    result = edit(server, file, "size", "→", convert_to_utf8=True, encoding="1252")
    assert file.read_bytes() == WESTERN.replace("size", "→").encode("utf-8-sig")
    assert "from code page 1252 to UTF-8" in result["diff"]
    assert "from code page 1252 to UTF-8" in server.call("edit_history", entry_id=result["entry_id"])["diff"]


def test_a_file_is_converted_without_another_change_but_not_while_the_ide_holds_it(start, folder):
    file = put(folder / "U.pas", WESTERN.encode("cp1252"))
    server = start(folder, ide="fake")
    conversion = {"file": "U.pas", "content": WESTERN, "encoding": "1252", "convert_to_utf8": True}
    server.user.open("U.pas")
    with refused("encoding_conflict", "file_close"):
        server.call("file_write", **conversion)
    server.call("file_close", file="U.pas")
    assert server.call("file_write", **conversion)["changed"]
    assert file.read_bytes() == WESTERN.encode("utf-8-sig")


@pytest.mark.parametrize("page", SCRIPTS)
def test_a_file_in_another_script_names_its_page_and_waits_for_it(start, folder, page):
    comment, old, new = SCRIPTS[page]
    text = unit(interface=f"const Old = '{old}'; // {comment}\r\n  Count = 1;")
    file = put(folder / "U.pas", text.encode(f"cp{page}"))
    server, advice = start(folder), f"project_configure(code_page: {page})"
    assert advice in read(server, file)["warning"]
    for added in (new, "é"):
        with refused("ambiguous_encoding", advice):
            edit(server, file, "= 1", f"= '{added}'")
    with refused("ambiguous_encoding", advice):
        edit(server, file, "= 1", "= 2", convert_to_utf8=True)
    with refused("no_match", advice):
        edit(server, file, old, "x")
    assert advice in edit(server, file, "= 1", "= 2")["warning"]
    assert advice in server.call("code_rename", name="Count", new_name="Total")["warning"]

    server.call("project_configure", code_page=page)
    assert (read(server, file)["warning"], read(server, file)["encoding_basis"]) == (None, "project_setting")
    edit(server, file, "= 2", f"= '{new}'")
    assert file.read_bytes() == text.replace("= 1", f"= '{new}'").encode(f"cp{page}")


@pytest.mark.parametrize("text", ["'è'", "// © 2003", "['ä','ö','ü','ß']", "'Bob äöüß'", "// °F = °C × 1.8", "'§ µs'"])
def test_a_few_western_characters_raise_no_doubt(start, folder, text):
    assert read(start(folder), put(folder / "u.inc", text.encode("cp1252")))["warning"] is None


def test_an_ascii_edit_does_not_cut_a_japanese_character(start, folder):
    file = put(folder / "u.inc", "// マスタ\r\n".encode("cp932"))
    with refused("ambiguous_encoding", "932", "cut a character"):
        edit(start(folder), file, "X", "Y")


def test_each_project_has_its_own_page(start, folder):
    other = dproj(folder.with_name("china") / "China.dproj", members=["单元.pas"]).parent
    western, chinese = put(folder / "U.pas", WESTERN.encode("cp1252")), put(other / "U.pas", GBK.encode("gbk"))
    server = start(folder, other)
    server.call("project_configure", project="China", code_page=936)
    assert (read(server, western)["content"], read(server, chinese)["content"]) == (WESTERN, GBK)


def test_a_main_source_is_read_in_its_projects_page(start, tmp_path):
    put(tmp_path / "App.dpr", "program App; uses U in '单元\\U.pas'; begin end.".encode("gbk"))
    member = put(tmp_path / "单元" / "U.pas", unit())
    server = start(tmp_path)
    server.call("project_configure", code_page=936)
    assert str(member) in server.call("project_files_list")["files"]


def test_the_global_page_leaves_a_lazarus_project_in_utf8(start, tmp_path, home):
    put(home / "settings.toml", "port = 0\ncode_page = 936\n")
    put(tmp_path / "demo.lpi", LPI)
    assert read(start(tmp_path), put(tmp_path / "U.pas", WESTERN))["content"] == WESTERN


@pytest.mark.parametrize("directive", ["{$CODEPAGE cp1252}", "{%encoding cp1252}"])
def test_a_lazarus_unit_may_declare_its_page(start, tmp_path, directive):
    put(tmp_path / "demo.lpi", LPI)
    file = put(tmp_path / "u.inc", f"{directive}\nS = 'x';")
    edit(start(tmp_path), file, "x", "ö€")
    assert file.read_bytes() == f"{directive}\nS = 'ö€';".encode("cp1252")


def test_an_ansi_unit_in_a_lazarus_project_names_the_page_that_it_looks_like(start, tmp_path):
    put(tmp_path / "demo.lpi", LPI)
    assert '`encoding`: "936"' in read(start(tmp_path), put(tmp_path / "U.pas", GBK.encode("gbk")))["warning"]


def test_a_buffer_that_the_ide_read_in_another_page_says_so(start, folder):
    put(folder / "U.pas", GBK.encode("gbk"))
    server = start(folder, ide="fake")
    server.call("project_configure", code_page=936)
    server.user.open("U.pas")
    assert "loaded it in code page 1252, but the file is in 936" in read(server, "U.pas")["warning"]
    with refused("ambiguous_encoding", "file_close"):
        edit(server, "U.pas", "const", "{再见} const")


def test_utf8_without_a_bom_is_utf8_and_takes_new_characters_in_comments_alone(start, folder):
    file = put(folder / "U.pas", WESTERN)
    server = start(folder)
    whole = read(server, file)
    assert (whole["content"], whole["encoding"], whole["warning"]) == (WESTERN, "utf-8", None)
    edit(server, file, "size", "size →")
    for old, new in (("€", "€ ä"), ("const S", "const Ä")):
        with refused("ambiguous_encoding", "ANSI", "#$00", "convert_to_utf8"):
            edit(server, file, old, new)
    edit(server, file, "€", "€ ä", convert_to_utf8=True)
    assert file.read_bytes() == WESTERN.replace("size", "size →").replace("€", "€ ä").encode("utf-8-sig")


def test_ansi_text_that_would_read_back_as_utf8_is_refused(start, folder):
    with refused("ambiguous_encoding", "also valid UTF-8"):
        edit(start(folder), put(folder / "u.inc", "S = 'x';"), "x", "Ã¤")


ANSI_UNIT = {"src/Old.pas": WESTERN.encode("cp1252")}
MARKED_UNIT = {"src/Old.pas": WESTERN.encode("utf-8-sig")}
DELPHI = {"App.dproj": "<Project><PropertyGroup><ProjectVersion>20.1</ProjectVersion></PropertyGroup></Project>"}
DELPHI_2007 = {"App.dproj": "<Project/>"}
DELPHI_7 = {"App.dpr": "program App; begin end."}


@pytest.mark.parametrize(
    ("files", "name", "codec"),
    [
        (DELPHI | ANSI_UNIT, "U.pas", "utf-8-sig"),
        (DELPHI_2007, "U.pas", "cp1252"),
        (DELPHI_7, "U.pas", "cp1252"),
        ({"demo.lpi": LPI}, "U.pas", "utf-8"),
        ({"demo.lpi": LPI}, "u.inc", "utf-8"),
        ({"demo.lpi": LPI}, "u.ini", "utf-8"),
        (ANSI_UNIT, "U.pas", "cp1252"),
        (MARKED_UNIT, "U.pas", "utf-8-sig"),
        (MARKED_UNIT, "U.pp", "utf-8"),
        (DELPHI | ANSI_UNIT, "u.ini", "cp1252"),
        (DELPHI | ANSI_UNIT, "db/U.SQL", "cp1252"),
        (DELPHI | MARKED_UNIT, "u.sql", "utf-8"),
        (DELPHI | ANSI_UNIT, "u.json", "utf-8"),
    ],
)
def test_a_new_file_follows_its_project(start, tmp_path, files, name, codec):
    for other, content in files.items():
        put(tmp_path / other, content)
    server = start(tmp_path)
    server.call("file_write", file=name, content=WESTERN)
    assert (tmp_path / name).read_bytes() == WESTERN.encode(codec)
    assert read(server, name)["content"] == WESTERN


def test_a_new_unit_of_a_lazarus_project_has_no_bom(start, tmp_path):
    put(tmp_path / "demo.lpi", LPI)
    start(tmp_path).call("unit_create", file="U.pas", source=WESTERN)
    assert (tmp_path / "U.pas").read_bytes() == WESTERN.encode()


@pytest.mark.parametrize("name", ["plain.inc", "plain.ini"])
def test_a_pure_ascii_file_shares_the_doubt_of_the_sources_around_it(start, folder, name):
    put(folder / "U.pas", GBK.encode("gbk"))
    file = put(folder / name, "S = 'x';")
    with refused("ambiguous_encoding", "project_configure(code_page: 936)"):
        edit(start(folder), file, "x", "·")


def test_a_pure_ascii_source_among_utf8_ones_gains_utf8(start, folder):
    put(folder / "U.pas", WESTERN)
    file = put(folder / "plain.inc", "// x")
    edit(start(folder), file, "x", "→")
    assert file.read_bytes() == "// →".encode()


def test_a_new_file_that_its_page_cannot_hold_is_utf8_on_request(start, tmp_path):
    put(tmp_path / "App.dpr", DELPHI_7["App.dpr"])
    server = start(tmp_path)
    with refused("encoding_conflict"):
        server.call("file_write", file="U.pas", content=GBK)
    server.call("file_write", file="U.pas", content=GBK, convert_to_utf8=True)
    assert (tmp_path / "U.pas").read_bytes() == codecs.BOM_UTF8 + GBK.encode()


def test_a_unit_that_is_indented_with_tabs_gains_tabs(start, folder):
    file = put(folder / "U.pas", unit(interface="const\r\n\tA = 1;"))
    server = start(folder)
    assert not edit(server, file, "\tA = 1;", "\tA = 1;\n\tB = 2;")["indentation_normalized"]
    edit(server, file, "\tB = 2;", "\tB = 3;")
    assert b"\tA = 1;\r\n\tB = 3;" in file.read_bytes()


def test_chardet_is_loaded_only_for_a_file_that_needs_it(folder):
    put(folder / "Plain.pas", unit("Plain"))
    put(folder / "Wide.pas", WESTERN)
    put(folder / "Narrow.pas", WESTERN.encode("cp1252"))
    script = """
import sys, dai.testing
with dai.testing.serve(sys.argv[1], ide="headless") as server:
    for name in ("Plain.pas", "Wide.pas", "Narrow.pas"):
        server.call("source_search", query="Plain")
        server.call("file_read", file=name)
        print("chardet" in sys.modules)
"""
    printed = subprocess.run([sys.executable, "-c", script, folder], capture_output=True, text=True, check=True)
    assert printed.stdout.split() == ["False", "False", "True"]


def test_a_stray_nul_in_a_source_is_a_blank(start, folder):
    text = unit(interface="const\0A = 1; // " + "x" * 100)
    file = put(folder / "U.pas", text)
    edit(start(folder), file, "= 1", "= 2")
    assert file.read_bytes() == text.replace("= 1", "= 2").encode()
