"""Navigation answers wholly, or says what it could not see."""

from pathlib import Path

import pytest

from tests.support.calls import refused
from tests.support.projects import dproj, groupproj, put, put_form, unit


def test_a_new_moved_or_deleted_library_unit_is_noticed_at_once(start, tmp_path):
    put(tmp_path / "app/App.pas", unit("App", "uses Lib; const Own = Far;"))
    put(tmp_path / "lib/deep/Other.pas", unit("Other"))
    server = start(tmp_path / "app", references=[tmp_path / "lib"])

    def declared_in():
        return server.call("code_definition", file="App.pas", line=3, character=23)["definition_file"]

    assert declared_in() is None
    first = put(tmp_path / "lib/deep/Lib.pas", unit("Lib", "const Far = 1;"))
    assert declared_in() == str(first)
    second = put(tmp_path / "lib/deep/new/Lib.pas", first.read_bytes())
    first.unlink()
    assert declared_in() == str(second)
    assert 'scope: "references"' in server.call("code_references", file="App.pas", line=3, character=23)["warning"]


def test_the_palette_notices_a_changed_library_unit_at_once(start, tmp_path, monkeypatch):
    monkeypatch.setattr("adapters.disk.stamps.SETTLING_NS", 0)
    put(tmp_path / "app/App.pas", unit("App"))
    library = put(tmp_path / "lib/Lib.pas", unit("Lib"))
    server = start(tmp_path / "app", references=[tmp_path / "lib"])
    assert server.call("form_palette_list", query="TKnob")["count"] == 0
    put(library, unit("Lib", "type TKnob = class end;", "initialization RegisterComponents('Kit', [TKnob]);"))
    assert server.call("form_palette_list", query="TKnob")["count"] == 1


@pytest.mark.parametrize("name", ["Count", "Sum.Count", "TBox.Count", "U.TBox.Sum.Count", "Limit"])
def test_the_name_of_a_local_is_refused_with_its_position(marked, name):
    body = "procedure TBox.Sum(Limit: Integer);\nvar Count: Integer;\nbegin Count := Limit end;"
    server = marked(unit("U", "type TBox = class procedure Sum(Limit: Integer); end;", body)).server
    place = "line 5, character 19" if name == "Limit" else "line 6, character 4"
    for tool, more in (("code_references", {}), ("code_rename", {"new_name": "N"}), ("symbol_read", {})):
        with refused("not_found", "Pass file, line and character", place):
            server.call(tool, name=name, **more)


def test_missing_includes_and_inactive_uses_are_named(marked):
    server = marked(unit("U", "uses A{$IFDEF X}, B{$ENDIF}; const C = 1; {$I gone.inc}")).server
    outline = server.call("code_outline", file="U.pas")["warning"]
    assert ("gone.inc" in outline, "also uses B." in outline) == (True, True)
    assert "gone.inc" in server.call("symbol_read", name="C")["warning"]
    with refused("not_found", "gone.inc"):
        server.call("symbol_read", name="D", file="U.pas")


def test_a_comment_that_swallows_a_use_is_named(marked):
    server = marked({"U.pas": unit("U", "const C = 1;"), "V.pas": unit("V", "uses U; { const D = C;")}).server
    assert "Syntax errors in V.pas" in server.call("code_references", name="C")["warning"]


def test_cut_lists_and_texts_say_how_to_get_the_rest(marked):
    overloads = "".join(f"procedure P(A: T{number}); overload;\n" for number in range(12))
    files = {"U.pas": unit("U", overloads, "initialization P(X)"), "Bad.pas": unit("Bad", "const A = ;\n" * 150)}
    server = marked(files | {f"Bin{number}.pas": "\0x" for number in range(5)}).server
    assert "2 more overloads" in server.call("code_hover", file="U.pas", line=17, column=16)["content"]
    warning = server.call("symbol_read", name="P", maximum_characters=100)["warning"]
    assert f"maximum_characters: {len(overloads) - 12}" in warning
    assert "and 2 more" in warning
    assert "first 100 errors" in server.call("file_diagnostics", file="Bad.pas")["warning"]


def test_an_empty_or_cut_answer_of_the_index_says_what_it_lacks(marked):
    server = marked(unit("U", "const A = 1; B = 2;", "const Inner = 3;")).server
    server.call("project_index_build", wait_ms=30_000)
    assert "source_search" in server.call("symbols_search", query="Inner")["warning"]
    assert "OFFSET" in server.call("symbols_query", sql="SELECT name FROM symbols", maximum_rows=1)["warning"]


def test_an_empty_answer_of_the_index_names_a_code_page_in_doubt(start, tmp_path):
    put(tmp_path / "Main.pas", unit("Main", "type { マスタ } TMaster = class end;").encode("cp932"))
    server = start(tmp_path)
    server.call("project_index_build", wait_ms=30_000)
    result = server.call("symbols_search", query="TMaster")
    assert (result["count"], "932" in result["warning"]) == (0, True)


def test_a_no_break_space_is_no_part_of_a_name_and_diagnostics_name_it(start, tmp_path):
    put(tmp_path / "Pasted.pas", unit("Pasted", "type\r\n\xa0\xa0TBox = class end;").encode())
    put(tmp_path / "Fine.pas", unit("Fine", "const A = '1\xa0000'; // a\xa0b").encode())
    server = start(tmp_path)
    assert len(server.call("symbol_read", name="TBox")["declarations"]) == 1
    assert "Line 4 is the first with a no-break space" in server.call("file_diagnostics", file="Pasted.pas")["warning"]
    assert server.call("file_diagnostics", file="Fine.pas")["warning"] is None


@pytest.fixture
def listed(tmp_path):
    """A program whose include names a unit outside its folder."""
    put(tmp_path / ".git/HEAD", "")
    put(tmp_path / "shared/Far.pas", unit("Far", "const Reach = 1;"))
    put(tmp_path / "app/P.dpr", "program P;\r\nuses {$I Units};\r\nbegin WriteLn(Reach) end.\r\n")
    put(tmp_path / "app/inc/units.inc", "SysUtils, {$INCLUDE 'more.inc'} // last")
    put(tmp_path / "app/inc/more.inc", "{$I units.inc} Far in '..\\shared\\Far.pas'")
    project = dproj(tmp_path / "app/P.dproj", search_path="inc")
    return put(project, project.read_text().replace("<PropertyGroup>", "<PropertyGroup><MainSource>P.dpr</MainSource>"))


def test_units_that_an_include_of_the_main_source_lists_are_members(start, listed, tmp_path):
    server = start(listed)

    def members():
        return [Path(file).name for file in server.call("project_files_list")["files"]]

    assert members() == ["P.dpr", "Far.pas"]
    assert server.call("code_references", name="Reach")["count"] == 2
    assert len(server.call("source_search", query="Reach")["matches"]) == 2
    with refused("unsupported", "include", "file_edit"):
        server.call("project_file_remove", file="../shared/Far.pas")
    put(tmp_path / "app/inc/more.inc", "Near in 'Near.pas' {Form1}")
    assert members() == ["P.dpr", "Near.pas", "Near.dfm"]


def test_a_loaded_file_that_may_not_be_read_is_named_and_stops_a_rename(start, tmp_path):
    dproj(tmp_path / "A/A.dproj")
    put(tmp_path / "A/Own.pas", unit("Own", "const Shared = 1;", "const Inner = 2;"))
    closed = dproj(tmp_path / "B/B.dproj")
    put(closed.with_suffix(".dai.permissions.json"), '{"version": 2, "permissions": {"project_read": "never"}}')
    server = start(groupproj(tmp_path / "All.groupproj", ["A\\A.dproj", "B\\B.dproj"]), ide="fake")
    server.user.open(put(tmp_path / "B/User.pas", unit("User", "uses Own; const Copy = Shared;")))
    with server.user.project_closed(closed):
        assert "B.dproj" in server.call("code_references", name="Shared")["warning"]
        with refused("permission_denied", "B.dproj", "Nothing was changed"):
            server.call("code_rename", name="Shared", new_name="Common", apply=True)
        assert server.call("code_rename", name="Inner", new_name="Kept", apply=True)["applied"]


def test_a_member_that_may_not_be_read_stops_a_components_new_name(start, tmp_path):
    put_form(tmp_path / "A", "Main", fields="    Go: TButton;\r\n", body="  object Go: TButton\r\n  end\r\n")
    put(tmp_path / "B/User.pas", unit("User", "uses Main;", "initialization MainForm.Go.Hide"))
    closed = dproj(tmp_path / "B/B.dproj")
    put(closed.with_suffix(".dai.permissions.json"), '{"version": 2, "permissions": {"project_read": "never"}}')
    put(tmp_path / ".git/HEAD", "")
    server = start(dproj(tmp_path / "A/A.dproj", ["..\\B\\User.pas"]))
    with refused("permission_denied", "B.dproj"):
        server.call("form_component_set_property", file="Main.pas", component="Go", property="Name", value="Run")


def test_a_folder_called_backup_that_holds_no_copies_is_code(marked):
    code = marked({"U.pas": unit("U", "const ¹C = 1;"), "Backup/Saver.pas": unit("Saver", "uses U; const D = ¹C;")})
    assert code.references() == sorted(code.hits)


def test_a_main_source_with_too_many_includes_is_a_problem(start, tmp_path):
    main = put(tmp_path / "P.dpr", "program P; uses " + "{$I more.inc}" * 1001 + " A; begin end.")
    assert "more than 1000 includes" in start(main).call("projects_list")["projects"][0]["problem"]
