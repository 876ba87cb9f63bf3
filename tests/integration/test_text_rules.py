"""The text rules, from a tool call to the bytes on disk."""

import codecs
import hashlib
import os
import sys

import pytest

from tests.support.calls import differing, edit, read, refused
from tests.support.projects import FORM, INVOICES, LABELS, dproj, put, put_form, unit


def test_an_ansi_unit_reads_right_and_one_digit_changes_one_byte(headless, project):
    before = (project / LABELS).read_bytes()
    result = read(headless, LABELS)
    assert "'Größe'" in result["content"]
    assert "'não'" in result["content"]
    assert (result["encoding"], result["line_ending"], result["warning"]) == ("ansi", "crlf", None)

    edited = edit(headless, LABELS, "ColumnWidth = 12;", "ColumnWidth = 14;")
    assert len(differing(before, (project / LABELS).read_bytes())) == 1
    assert "-  ColumnWidth = 12;\n+  ColumnWidth = 14;\n" in edited["diff"]


def test_new_text_in_an_ansi_unit_is_ansi(headless, project):
    before = (project / LABELS).read_bytes()
    assert edit(headless, LABELS, "'Net'", "'Höhe'")["encoding"] == "ansi"
    assert (project / LABELS).read_bytes() == before.replace(b"'Net'", b"'H\xf6he'")


@pytest.mark.parametrize("file", [LABELS, INVOICES, "Ledger.dpr"])
def test_writing_back_what_was_read_touches_nothing(headless, project, file):
    os.utime(project / file, (1_000_000_000, 1_000_000_000))
    before, whole = (project / file).read_bytes(), read(headless, file)
    result = headless.call("file_write", file=file, content=whole["content"], save=True)
    assert (result["sha256"], result["changed"], result["entry_id"]) == (whole["sha256"], False, None)
    assert ((project / file).read_bytes(), (project / file).stat().st_mtime) == (before, 1_000_000_000)


@pytest.mark.parametrize(
    ("file", "content", "expected"),
    [
        ("sub\\Year.pas", unit(interface="const A = 'Año';"), codecs.BOM_UTF8),
        ("Plain.pas", unit(), codecs.BOM_UTF8),
        ("plain.inc", "{$DEFINE A}\n", b""),
        ("year.inc", "const A = 'Año';\n", codecs.BOM_UTF8),
        ("notes.txt", "Año\n", b""),
    ],
)
def test_a_new_file_is_utf8_with_a_bom_where_the_compiler_needs_one(headless, project, file, content, expected):
    headless.call("file_write", file=file, content=content, save=True)
    assert (project / file.replace("\\", "/")).read_bytes() == expected + content.encode()


def test_lf_in_an_edit_matches_and_becomes_crlf(headless, project):
    edit(headless, INVOICES, "const\n  TaxPercent = 19;", "const\n  TaxPercent = 19;\n  Reduced = 7;")
    data = (project / INVOICES).read_bytes()
    assert b"= 19;\r\n  Reduced = 7;\r\n" in data
    assert (data.count(codecs.BOM_UTF8), data.count(b"\n")) == (1, data.count(b"\r\n"))


def test_text_that_occurs_twice_is_refused_with_both_lines(headless, project):
    before = (project / LABELS).read_bytes()
    with refused("ambiguous_match", "lines 19, 23"):
        edit(headless, LABELS, "function Column(", "function Cell(")
    assert (project / LABELS).read_bytes() == before


@pytest.mark.parametrize("arguments", [{}, {"content": None}, {"content": ""}, {"content": 0}])
def test_a_write_without_content_does_not_empty_the_unit(headless, project, arguments):
    before = (project / LABELS).read_bytes()
    with refused("broken_unit" if arguments.get("content") == "" else "invalid_argument"):
        headless.call("file_write", file=LABELS, save=True, **arguments)
    assert (project / LABELS).read_bytes() == before


def test_the_interface_view_cannot_be_written_back(headless):
    view = headless.call("file_read", file=LABELS)
    assert (view["implementation_omitted"], view["content_complete"], view["truncated"]) == (True, False, False)
    with refused("broken_unit", "interfaces_only"):
        headless.call("file_write", file=LABELS, content=view["content"], expected_sha256=view["sha256"], save=True)


def test_one_bad_edit_stops_all(headless, project):
    before = (project / LABELS).read_bytes()
    edits = [{"old_text": "= 12", "new_text": "= 13"}, {"old_text": "TaxLable = 'Tax';", "new_text": ""}]
    with refused("no_match", "edit 2", "line 12", "TaxLabel = 'Tax';"):
        headless.call(
            "file_edit", file=LABELS, expected_sha256=read(headless, LABELS)["sha256"], edits=edits, save=True
        )
    assert (project / LABELS).read_bytes() == before


def test_the_hash_is_of_the_text_as_utf8_in_any_case(headless, project):
    put(project / "a.inc", b"\xe4\r\n")
    sha256 = read(headless, "a.inc")["sha256"]
    assert sha256 == hashlib.sha256(b"\xc3\xa4\r\n").hexdigest()
    assert edit(headless, "a.inc", "ä", "ö", sha256=f" {sha256.upper()} ")["changed"]
    with refused("hash_conflict", "does not exist"):
        headless.call("file_write", file="b.inc", content="", expected_sha256=sha256, save=True)


def test_a_file_is_converted_only_on_request_and_undo_brings_it_back(headless, project):
    before = (project / LABELS).read_bytes()
    with refused("encoding_conflict", "Н (U+041D)", "#$041D", "convert_to_utf8"):
        edit(headless, LABELS, "'Net'", "'Нетто'")
    assert (project / LABELS).read_bytes() == before
    result = edit(headless, LABELS, "'Net'", "'Нетто'", convert_to_utf8=True)
    assert (result["original_encoding"], result["encoding"]) == ("ansi", "utf-8-bom")
    assert (project / LABELS).read_bytes() == before.decode("cp1252").replace("'Net'", "'Нетто'").encode("utf-8-sig")
    headless.call("edit_undo")
    assert (project / LABELS).read_bytes() == before


def test_utf8_without_a_bom_is_ambiguous_until_the_encoding_is_named(headless, project):
    file = put(project / "Mixed.pas", unit(interface="const A = 'Größe'; B = 1;"))
    first = read(headless, file)
    assert "`encoding`" in first["warning"]
    with refused("ambiguous_encoding", "`encoding`"):
        edit(headless, file, "B = 1", "B = 'ä'")
    edit(headless, file, "B = 1", "B = 'ä'", sha256=first["sha256"], encoding="utf-8")
    edit(headless, file, "A =", "C =")
    assert file.read_bytes() == unit(interface="const C = 'Größe'; B = 'ä';").encode()
    assert read(headless, file, encoding="UTF8")["warning"] is None


def test_the_code_page_comes_from_the_call_then_the_project_then_the_setting(start, tmp_path, home):
    put(home / "settings.toml", "code_page = 1250\n")
    for folder, page in (("own", "1251"), ("none", "")):
        dproj(tmp_path / folder / "P.dproj", code_page=page)
        put(tmp_path / folder / "a.inc", b"\xe8")
    server = start(tmp_path / "own", tmp_path / "none")
    assert read(server, "a.inc")["content"] == "и"
    assert read(server, tmp_path / "none" / "a.inc")["content"] == "č"
    assert read(server, "a.inc", encoding="windows-1252")["content"] == "è"


def test_a_lazarus_project_is_utf8(start, tmp_path):
    put(tmp_path / "demo.lpi", "<CONFIG><ProjectOptions><Units/></ProjectOptions></CONFIG>")
    put(tmp_path / "a.inc", "ä")
    result = read(start(tmp_path), "a.inc")
    assert (result["content"], result["encoding"], result["warning"]) == ("ä", "utf-8", None)


def test_no_text_is_added_in_a_guessed_code_page_while_the_project_file_is_broken(headless, project):
    put(project / "Ledger.dproj", "<<<<<<< HEAD")
    assert "Ledger.dproj" in headless.call("ide_status")["warning"]
    with refused("ambiguous_encoding", "project file"):
        edit(headless, LABELS, "'Net'", "'Höhe'")


def test_added_tabs_become_spaces_unless_the_setting_is_off(headless, project, home):
    assert edit(headless, LABELS, "  NetLabel", "\tA = 1;\n  NetLabel")["indentation_normalized"]
    put(home / "settings.toml", "replace_tabs = false\n")
    assert not edit(headless, LABELS, "  NetLabel", "\tB = 2;\n  NetLabel")["indentation_normalized"]
    assert b"  A = 1;\r\n\tB = 2;\r\n" in (project / LABELS).read_bytes()


def test_a_form_is_edited_headless_with_its_strings_escaped(headless, project):
    form = put(project / "Stock.dfm", FORM)
    edit(headless, form, "'Stock'", "'Größe'")
    assert form.read_bytes() == FORM.replace("'Stock'", "'Gr'#246#223'e'").encode()


@pytest.mark.parametrize(
    ("name", "data", "code", "cause"),
    [
        ("a.pas", unit().encode("utf-32"), "binary_file", "UTF-32"),
        ("a.pas", unit().encode("utf-16-le"), "binary_file", "UTF-16 without a BOM"),
        ("a.dfm", b"\xff\x0a\x00TFORM1\x00", "binary_file", "binary form"),
        ("a.res", b"\x00\x00\x00\x00\x20", "binary_file", "NUL"),
        ("a.txt", b"x" * (16 * 2**20 + 1), "too_large", "16 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_text_is_neither_read_nor_overwritten(headless, project, name, data, code, cause):
    file = put(project / name, data)
    with refused(code, cause, name):
        read(headless, name)
    with refused(code):
        headless.call("file_write", file=name, content=unit(), save=True)
    assert file.read_bytes() == data


def test_line_ranges_count_in_the_whole_file_and_say_how_to_go_on(headless):
    whole = read(headless, LABELS)
    part = headless.call("file_read", file=LABELS, start_line=23, end_line=24)
    assert part["content"] == "function Column(const Caption: string): string;\r\nbegin\r\n"
    assert (part["next_line"], part["total_lines"], part["sha256"]) == (25, 28, whole["sha256"])
    cut = read(headless, LABELS, maximum_characters=25)
    assert (cut["content"], cut["truncated"], cut["next_line"]) == (whole["content"][:25], True, 3)
    with refused("invalid_argument", "28 lines"):
        headless.call("file_read", file=LABELS, start_line=29)


def test_a_misspelt_name_gets_the_near_one(headless):
    with refused("not_found", "Ledger.Labels.pas?"):
        read(headless, "Ledger.Labels.pas")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no mode bits")
def test_a_write_keeps_the_mode_and_leaves_no_other_file(headless, project):
    (project / LABELS).chmod(0o750)
    names = sorted(os.listdir(project / "src"))
    edit(headless, LABELS, "= 12", "= 13")
    assert ((project / LABELS).stat().st_mode & 0o777, sorted(os.listdir(project / "src"))) == (0o750, names)


def test_a_whole_text_read_in_one_encoding_is_not_written_in_another(headless, project):
    file = put(project / "Mixed.pas", unit(interface="const A = 'Größe';"))
    garbled = read(headless, file)
    arguments = {"content": garbled["content"], "expected_sha256": garbled["sha256"], "encoding": "utf-8"}
    with refused("hash_conflict", "`encoding`"):
        headless.call("file_write", file=str(file), save=True, **arguments)


def test_naming_utf8_does_not_mix_it_into_an_ansi_file(headless):
    with refused("ambiguous_encoding", "not valid UTF-8"):
        edit(headless, LABELS, "'Net'", "'Höhe'", encoding="utf-8")


def test_a_buffer_is_saved_with_the_hash_that_its_edit_gave(headless, project):
    file = put(project / "Mixed.pas", unit(interface="const A = 'Größe';"))
    headless.call("file_open", file=str(file))
    sha256 = edit(headless, file, "Größe", "Höhe", save=False, encoding="utf-8")["sha256"]
    headless.call("file_save", file=str(file), expected_sha256=sha256, encoding="utf-8")
    assert "'Höhe'".encode() in file.read_bytes()


def test_a_new_file_gets_the_bom_that_was_asked_for(headless, project):
    headless.call("file_write", file="a.rc", content="ä", encoding="utf-16le-bom", save=True)
    assert (project / "a.rc").read_bytes() == b"\xff\xfe\xe4\x00"


def test_a_limit_that_cannot_pass_a_line_says_so(headless):
    assert "raise the limit" in read(headless, LABELS, maximum_characters=5)["warning"]


def test_a_lazarus_form_is_utf8_in_any_project(headless, project):
    form = put_form(project, "Stock", ".lfm", body="  Caption = 'Stock'\r\n")
    for caption in ("Größe", "Höhe"):
        headless.call(
            "form_component_set_property", file=str(form), component="StockForm", property="Caption", value=caption
        )
        assert f"Caption = '{caption}'" in read(headless, form)["content"]
    assert (read(headless, form)["encoding"], read(headless, form)["warning"]) == ("utf-8", None)
    old = put(project / "Converted.lfm", "object A: TA\r\n  Caption = 'Größe'\r\nend\r\n".encode("cp1252"))
    assert "'Größe'" in read(headless, old)["content"]
