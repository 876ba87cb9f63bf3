"""Search, navigation, the index and forms read each project in its own code page, and say when that is in doubt."""

import json
from pathlib import Path

import pytest

from adapters.disk import stamps
from dai.cli.app import main
from domain.text import doubts
from tests.support.binary_forms import ansi_form
from tests.support.calls import refused
from tests.support.projects import dproj, groupproj, put, unit

SCRIPTS = {
    936: "你好，这是一个用于测试的中文窗体",
    932: "これは顧客の一覧を表示する画面です",
    1251: "Привет, это список клиентов",
}
SHOWING = [
    ("source_search", {"query": "Greeting"}),
    ("source_search", {"query": "Caption"}),
    ("symbol_read", {"name": "Greeting"}),
    ("code_outline", {"file": "Main.pas"}),
    ("code_references", {"name": "Greeting"}),
    ("code_hover", {"file": "User.pas", "line": 3, "column": 24}),
    ("code_definition", {"file": "User.pas", "line": 3, "character": 23}),
    ("symbols_search", {"query": "Greeting"}),
    ("symbols_query", {"sql": "SELECT signature FROM symbols"}),
    ("form_designer_inspect", {"file": "Main.pas"}),
    ("form_component_properties", {"file": "Main.pas", "component": "MainForm"}),
    ("form_components_search", {"file": "Main.pas"}),
    ("form_check", {"file": "Main.pas"}),
    ("form_sketch", {"file": "Main.pas"}),
]


@pytest.fixture(autouse=True)
def cached(monkeypatch):
    monkeypatch.setattr(stamps, "SETTLING_NS", 0)


def write_project(folder, text, page, is_binary=False):
    codec = f"cp{page}"
    declarations = f"uses Forms; const Greeting = '{text}'; type TMainForm = class(TForm) end;"
    put(folder / "Main.pas", unit("Main", declarations, "{$R *.dfm}").encode(codec))
    put(folder / "User.pas", unit("User", "uses Main; const Own = Greeting;"))
    as_text = f"object MainForm: TMainForm\r\n  Caption = '{text}'\r\nend\r\n"
    put(folder / "Main.dfm", ansi_form(text.encode(codec)) if is_binary else as_text.encode(codec))
    return dproj(folder / f"{folder.name}.dproj", ["Main.pas", "Main.dfm", "User.pas"])


def indexed(server):
    assert server.call("project_index_build", wait_ms=30_000)["state"] == "completed"
    return server


def files(result):
    return [Path(match["file"]).name for match in result["matches"]]


@pytest.mark.parametrize(("page", "is_binary"), [(936, False), (932, False), (1251, True)])
def test_every_answer_names_the_likely_page_until_it_is_set(start, tmp_path, page, is_binary):
    text = SCRIPTS[page]
    server = indexed(start(write_project(tmp_path / "P", text, page, is_binary)))
    advice = f"project_configure(code_page: {page})"
    for tool, arguments in [*SHOWING, ("symbols_search", {"query": text[:2]})]:
        assert advice in (server.call(tool, **arguments)["warning"] or ""), tool

    server.call("project_configure", code_page=page)
    assert server.call("symbols_search", query="Greeting")["freshness"] == "stale"
    indexed(server)
    without_text = {"code_definition", "form_components_search", "form_check", "form_sketch"}
    for tool, arguments in SHOWING:
        result = server.call(tool, **arguments)
        assert "in doubt" not in (result["warning"] or ""), tool
        if tool not in without_text and arguments != {"query": "Caption"}:
            assert text in json.dumps(result, ensure_ascii=False), tool
    assert files(server.call("source_search", query=text[:2])) == ["Main.dfm", "Main.pas"]


def test_western_text_raises_no_doubt(start, tmp_path):
    server = indexed(start(write_project(tmp_path / "P", "Größe in € für Kunden", 1252, is_binary=True)))
    for tool, arguments in SHOWING:
        assert "in doubt" not in (server.call(tool, **arguments)["warning"] or ""), tool
    assert files(server.call("source_search", query="in €")) == ["Main.dfm", "Main.pas"]


def test_a_search_for_a_foreign_word_tries_the_likely_page_and_says_so(start, tmp_path):
    server = start(write_project(tmp_path / "P", SCRIPTS[936], 936))
    for arguments in ({"query": "你好"}, {"query": r"\p{Han}+，", "use_regex": True}, {"query": "你好"}):
        result = server.call("source_search", **arguments)
        assert files(result) == ["Main.dfm", "Main.pas"]
        assert "code_page: 936" in result["warning"]
        assert "are in the likely page" in result["warning"]
    assert "code_page: 936" in server.call("source_search", query="再见")["warning"]
    assert "code_page: 936" in server.call("project_directory_files_list", content_query="再见")["warning"]
    with refused("not_found", "code_page: 936"):
        server.call("symbol_read", name="再见")


def test_files_that_are_not_shown_are_not_examined(start, tmp_path, monkeypatch):
    server = start(write_project(tmp_path / "P", SCRIPTS[936], 936))
    examined = []
    monkeypatch.setattr(doubts, "likely_page", lambda data: examined.append(data) or 936)
    assert files(server.call("source_search", query="Own")) == ["User.pas"]
    assert server.call("symbol_read", name="Own")["warning"] is None
    assert examined == []


def test_two_projects_each_have_their_own_page(start, tmp_path):
    write_project(tmp_path / "East", SCRIPTS[936], 936, is_binary=True)
    write_project(tmp_path / "West", "Größe", 1252, is_binary=True)
    server = start(groupproj(tmp_path / "G.groupproj", ["West\\West.dproj", "East\\East.dproj"]))
    server.call("project_configure", project="East", code_page=936)
    indexed(server)
    for folder, text in (("East", SCRIPTS[936]), ("West", "Größe")):
        unit_file = str(tmp_path / folder / "Main.pas")
        assert [match["file"] for match in server.call("source_search", query=text)["matches"]][1:] == [unit_file]
        assert [match["file"] for match in server.call("symbols_search", query=text)["matches"]] == [unit_file]
        assert text in server.call("symbol_read", name="Greeting", file=unit_file)["declarations"][0]["text"]
        assert server.call("form_designer_inspect", file=unit_file)["components"][0]["properties"]["Caption"] == text


def test_a_syntax_error_that_a_wrong_page_makes_names_the_page(start, tmp_path):
    folder = write_project(tmp_path / "P", "x", 932).parent
    declarations = "uses Forms; { マスタ } type TMainForm = class(TForm) end;"
    put(folder / "Main.pas", unit("Main", declarations, "{$R *.dfm}").encode("cp932"))
    server = start(folder)
    result = server.call("file_diagnostics", file="Main.pas")
    assert (result["count"] > 0, "code_page: 932" in result["warning"]) == (True, True)
    with refused("broken_unit", "code_page: 932"):
        server.call("form_component_create", file="Main.pas", class_name="TButton")
    server.call("project_configure", code_page=932)
    result = server.call("file_diagnostics", file="Main.pas")
    assert (result["count"], result["warning"]) == (0, None)


@pytest.mark.parametrize("is_binary", [False, True])
def test_a_form_of_a_class_with_umlauts_can_be_inherited_from(start, tmp_path, is_binary):
    name, class_name = "FormGröße".encode("cp1252"), "TFormGröße".encode("cp1252")
    as_text = b"object " + name + b": " + class_name + b"\r\nend\r\n"
    put(tmp_path / "Base.dfm", ansi_form(b"", name, class_name) if is_binary else as_text)
    put(tmp_path / "Base.pas", unit("Base", "type TFormGröße = class(TForm) end;").encode("cp1252"))
    main = put(tmp_path / "P.dpr", "program P;\r\nuses\r\n  Base in 'Base.pas' {Form};\r\nbegin\r\nend.\r\n")
    server = start(main)
    made = server.call("form_unit_create", file="Heir.pas", form_name="HeirForm", ancestor_name="TFormGröße")
    assert "class(TFormGröße)" in server.call("file_read", file=made["file"])["content"]
    assert "inherited HeirForm" in server.call("file_read", file=made["form_file"])["content"]


def test_a_utf8_file_in_an_ansi_project_is_searched_both_ways(start, tmp_path):
    put(tmp_path / "A.inc", "// Größe")
    server = start(dproj(tmp_path / "P.dproj", code_page="1252"))
    result = server.call("source_search", query="Größe")
    assert (files(result), "also valid UTF-8" in result["warning"]) == (["A.inc"], True)
    assert "in doubt" not in server.call("source_search", query="Höhe")["warning"]


def test_a_page_that_is_set_for_a_subfolder_holds_there_alone(start, tmp_path, home):
    put(tmp_path / "a/West.inc", "const West = 'Größe';".encode("cp1252"))
    put(tmp_path / "b/East.inc", "const East = 'Привет';".encode("cp1251"))
    assert main(["code-page", "set", "1251", "--project", str(tmp_path / "b")]) == 0
    server = indexed(start(tmp_path))
    for word, file in (("Größe", "West.inc"), ("Привет", "East.inc")):
        for tool in ("source_search", "symbols_search"):
            result = server.call(tool, query=word)
            assert (files(result), result["warning"]) == ([file], None)
