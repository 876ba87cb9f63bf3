"""Outlines, single symbols, definitions, tooltips and syntax errors."""

import pytest

from tests.navigation.cases import unit
from tests.support.calls import read, refused
from tests.support.projects import INVOICES, MONEY

SOURCE = """unit U;
interface
uses Vcl.Forms;
type
  TBase = class
    { Adds up. }
    function Total: Integer;
  end;
  TSum = class(TBase)
  private
    FCount: Integer;
  end;
{$IFDEF NEVER}
const Hidden = 1;
{$ENDIF}
implementation
// The body.
function TBase.Total: Integer;
  procedure Inner; begin end;
var I: Integer;
begin
end;
end.
"""


def test_the_outline_has_declarations_and_bodies_with_their_lines(marked):
    outline = marked(SOURCE).server.call("code_outline", file="U.pas")
    assert (outline["unit"], outline["uses"], outline["implementation_line"]) == ("U", ["Vcl.Forms"], 16)
    assert [tuple(row.values()) for row in outline["declarations"]] == [
        ("TBase", "class", 5, 8, "interface", "TBase = class", False, False),
        ("TBase.Total", "function", 7, 7, "public", "function Total: Integer;", False, False),
        ("TSum", "class", 9, 12, "interface", "TSum = class(TBase)", False, False),
        ("TSum.FCount", "field", 11, 11, "private", "FCount: Integer;", False, False),
        ("Hidden", "constant", 14, 14, "interface", "Hidden = 1;", False, True),
        ("TBase.Total", "function", 18, 22, "implementation", "function TBase.Total: Integer;", True, False),
        ("TBase.Total.Inner", "procedure", 19, 19, "implementation", "procedure Inner;", True, False),
    ]


@pytest.mark.parametrize("name", ["TBase.Total", "u.tbase.total", "Total", "TSum.Total"])
def test_a_symbol_is_read_with_its_body_and_comments(marked, name):
    server = marked(SOURCE).server
    found = server.call("symbol_read", name=name)
    ((heading,), (body,)) = found["declarations"], found["implementations"]
    assert (found["name"], heading["text"]) == ("U.TBase.Total", "    { Adds up. }\n    function Total: Integer;")
    assert (body["line"], body["end_line"], body["sha256"]) == (17, 22, read(server, "U.pas")["sha256"])


def test_a_name_that_two_units_have_must_be_qualified(marked):
    server = marked({f"{name}.pas": unit("const Limit = 1;", name=name) for name in "AB"}).server
    with refused("ambiguous_match", "A.Limit", "B.Limit"):
        server.call("symbol_read", name="Limit")
    assert server.call("symbol_read", name="B.Limit") == server.call("symbol_read", name="Limit", file="B.pas")
    with refused("not_found"):
        server.call("symbol_read", name="A.Missing")


def test_definition_and_hover_lead_into_another_unit(headless, project):
    lines = read(headless, INVOICES)["content"].splitlines()
    line = next(number for number, text in enumerate(lines, 1) if "TCents" in text)
    character = lines[line - 1].index("TCents")
    found = headless.call("code_definition", file=INVOICES, line=line, character=character)
    assert found["definition_file"] == str(project / MONEY)
    target = read(headless, MONEY)["content"].splitlines()[found["definition_line"] - 1]
    assert target[found["definition_character"] :].startswith("TCents = ")
    assert headless.call("code_hover", file=INVOICES, line=line, column=character + 1)["content"].startswith(
        "TCents = "
    )


def test_characters_count_in_utf16_units(marked):
    server = marked("\ufeff" + unit("const A = '😀'; B = 1; C = B;")).server
    found = server.call("code_definition", file="U.pas", line=3, character=27)
    assert (found["definition_line"], found["definition_character"]) == (3, 16)


@pytest.mark.parametrize(
    ("files", "line", "message"),
    [
        (unit("", "procedure P;\nbegin\n  A := 1\n  B := 2\nend;"), 8, "';' expected, but 'b' found."),
        ({"U.dfm": "object A: TA\n  Left = \nend\n"}, 3, ""),
    ],
)
def test_syntax_errors_have_their_lines(marked, files, line, message):
    code = marked(files)
    first = code.server.call("file_diagnostics", file=next(iter(code.files)))["diagnostics"][0]
    assert (first["severity"], message in first["message"]) == ("error", True)
    assert first["start"]["line"] in (line - 1, line)


def test_a_sound_unit_has_no_errors(headless):
    assert headless.call("file_diagnostics", file=INVOICES)["diagnostics"] == []


def test_type_arguments_in_a_name_are_passed_over(marked):
    code = marked("unit U; interface type TBox<T> = class Inner: T; end; implementation end.")
    assert code.server.call("symbol_read", name="TBox<TList<System.Byte>>.Inner")["name"] == "U.TBox.Inner"


def test_a_brief_outline_has_a_line_for_each_declaration(marked):
    text = "unit U; interface\ntype T = class\nprocedure Go;\nend;\n{$IFDEF X} const A = 1; {$ENDIF}\nimplementation\n"
    outline = marked(text + "procedure T.Go;\nbegin end;\nend.").server.call("code_outline", file="U.pas", brief=True)
    assert outline["brief"] == ["2-4 class T", "3 procedure T.Go", "5 constant A inactive", "7-8 procedure T.Go body"]
    assert (outline["declarations"], outline["count"]) == ([], 4)
