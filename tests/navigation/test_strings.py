"""Names in strings, by which a running program finds a symbol."""

import pytest

from tests.navigation.cases import unit
from tests.support.calls import refused

PERSON = "type TPerson = class(TPersistent) F: string; {} property ¹City: string read F; end;"
FORM = "uses Forms, StdCtrls; type TMain = class(TForm) {} end;"


def calling(statement):
    return unit("", f"procedure P; begin {statement} end;", "Other")


CASES = {
    "a published property": {
        "U.pas": unit(PERSON.format("published")),
        "Other.pas": calling(
            "SetStrProp(O, '²City', 'City hall'); GetPropInfo(O, 'Home.²city'); Key := '²City';\n"
            "ShowMessage('City'); Title.Caption := 'City'; Q.FieldByName('City'); { 'City' } Key := 'Cityscape'"
        ),
    },
    "a public one, only in lookups": {
        "U.pas": unit(PERSON.format("public")),
        "Other.pas": calling("T.GetProperty('²City'); Key := 'City'; B.SourceExpression := 'UpperCase(²City)'"),
    },
    "a component": {
        "U.pas": unit(FORM.format("¹Edit1: TEdit;")),
        "U.dfm": "object Main: TMain\n  object ¹Edit1: TEdit\n    Text = 'Edit1'\n  end\nend\n",
        "Other.pas": calling("F.FindComponent('²Edit1'); F.FieldAddress('²Edit1')"),
    },
    "a method before the first section": {
        "U.pas": unit(FORM.format("procedure ¹Go;")),
        "Other.pas": calling("F.MethodAddress('²Go'); Handler := '²Go'"),
    },
    "a class": {
        "U.pas": unit("type ¹TShape = class(TPersistent) end;"),
        "Other.pas": calling("FindClass('²TShape'); GetClass('²TShape'); C.FindType('U.²TShape')"),
    },
    "LiveBindings": {
        "U.pas": unit(PERSON.format("public")),
        "Other.pas": unit(FORM.format(""), name="Other"),
        "Other.fmx": "object Main: TMain\n  Caption = 'City'\n  object Link: TBindLink\n    FormatExpressions = <\n"
        "      item\n        SourceExpression = '\"In \" + Self.²City'\n      end>\n  end\nend\n",
    },
    "a global is not found by its name": {
        "U.pas": unit("var ¹Count: Integer;"),
        "Other.pas": calling("FindClass('Count')"),
    },
}


@pytest.mark.parametrize("files", CASES.values(), ids=CASES)
def test_a_string_is_a_possible_hit_and_is_renamed_if_included(marked, files):
    code = marked(files)
    assert code.references() == sorted(code.hits)
    code.rename("Fresh", include=["*"])
    assert code.texts() == code.renamed("Fresh", "¹²")


def test_a_rename_waits_for_a_decision_and_leaves_an_excluded_string(marked):
    code = marked(CASES["a component"])
    with refused("ambiguous_match", "FindComponent"):
        code.rename("Fresh")
    code.rename("Fresh", exclude=["*"])
    assert code.texts() == code.renamed("Fresh")


def test_a_name_that_a_form_has_cut_in_two_is_found(marked):
    expression = "    SourceExpression =\n      'Self.Ci' +\n      'ty'\n"
    form = f"object Main: TMain\n  object List: TBindingsList\n{expression}  end\nend\n"
    code = marked({"U.pas": unit(PERSON.format("published")), "Main.dfm": form})
    code.rename("Town", include=["*"])
    assert "'Self.Town'" in code.texts()["Main.dfm"]
