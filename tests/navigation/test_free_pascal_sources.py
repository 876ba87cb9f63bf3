"""Macros, conditions on declarations, and the System unit, as the tools show them."""

from pathlib import Path

import pytest

from tests.support.calls import refused
from tests.support.programs import require
from tests.support.projects import put

MACROS = "{$MODE OBJFPC}{$MACRO ON}"
TYPED = "const Typed: Byte = 1;"


def unit(name, interface, implementation=""):
    return f"unit {name};\ninterface\n{interface}\nimplementation\n{implementation}\nend."


def lazarus_project(options=""):
    units = '<Units><Unit><Filename Value="app.lpr"/><IsPartOfProject Value="True"/></Unit></Units>'
    other = f'<CompilerOptions><Other><CustomOptions Value="{options}"/></Other></CompilerOptions>'
    return f"<CONFIG><ProjectOptions>{units}</ProjectOptions>{other}</CONFIG>"


def defined_in(code, index=0):
    found = code.server.call("code_definition", **code.at(index))
    return Path(found["definition_file"]).name, found["message"]


def test_a_name_in_a_macro_is_certain_where_that_is_expanded(marked):
    code = marked(
        {
            "U.pas": unit("U", "procedure ¹Log;", "procedure ¹Log; begin end;"),
            "V.pas": unit("V", MACROS + "{$DEFINE Trace := ¹Log; Write('Log')} uses U;", "initialization Trace; ¹Log"),
            "W.pas": unit("W", MACROS + "{$I w.inc} uses U;", "initialization Trace"),
            "w.inc": "(*$define Trace:=U.¹log*) {$define Unused := ²Log}",
        }
    )
    assert code.references() == sorted(code.hits)
    code.rename("Note", include=["*"])
    assert code.texts() == code.renamed("Note", marks="¹²")


def test_a_macro_that_means_two_things_is_not_certain(marked):
    body = "{$DEFINE Clear := ²N := 0} procedure P; var N: Byte; begin Clear end; initialization Clear"
    code = marked(unit("U", MACROS + "var ¹N: Byte;", body))
    assert code.references() == sorted(code.hits)


def test_a_word_that_a_macro_replaces_names_the_macro(marked):
    other = unit("V", "uses U;\n" + MACROS + "{$DEFINE TItem := Word}\nvar X: TItem;")
    code = marked({"U.pas": unit("U", "type ¹TItem = Byte;"), "V.pas": other})
    assert code.references() == code.hits
    found = code.server.call("code_definition", file="V.pas", line=5, character=8)
    assert (found["definition_line"], "stands for: Word" in found["message"]) == (4, True)


def test_a_new_name_that_a_macro_would_replace_is_refused(marked):
    code = marked(unit("U", MACROS + "var ¹A: Byte; {$DEFINE B := 1}", "initialization ¹A := 2"))
    with refused("name_clash"):
        code.rename("B")


def test_what_a_macro_declares_is_known(marked):
    server = marked(unit("U", MACROS + "{$DEFINE Name := TReal}{$DEFINE Section := type}\nSection Name = Byte;")).server
    assert server.call("file_diagnostics", file="U.pas")["diagnostics"] == []
    assert server.call("symbol_read", name="TReal")["name"] == "U.TReal"


def test_a_macro_of_the_options_is_expanded_and_stops_a_rename(marked):
    source = "program app; type ¹TWide = record Size: Byte end;\nvar X: ¹TAny; begin X.Size := 1 end."
    code = marked({"app.lpi": lazarus_project("-Sm -dTAny:=TWide"), "app.lpr": source})
    assert code.references() == sorted(code.hits)
    assert code.server.call("code_definition", file="app.lpr", line=2, character=22)["definition_line"] == 1
    with refused("read_only", "macro"):
        code.rename("TLong")


def test_a_constant_of_a_used_unit_decides_and_a_change_of_it_shows(marked):
    uses = "uses Config, {$IFDEF NEVER}Other,{$ENDIF} Old, New;"
    body = "{$IF Level > 1}var X: New.TThing;{$ELSE}var X: Old.TThing;{$IFEND} initialization X.¹Size := 1"
    thing = "type TThing = record Size: Byte end;"
    files = {"U.pas": unit("U", uses, body), "Config.pas": unit("Config", "const Level = 2;")}
    code = marked(files | {"Old.pas": unit("Old", thing), "New.pas": unit("New", thing)})
    assert defined_in(code) == ("New.pas", None)
    put(code.folder / "Config.pas", unit("Config", "const Level = 2 - 1;"))
    assert defined_in(code) == ("Old.pas", None)


@pytest.mark.parametrize(
    "source",
    [
        unit("U", TYPED + "var ¹N: Byte;", "initialization {$IF Typed = 1}²N := 1{$ELSE}²N := 2{$IFEND}; ¹N := 3"),
        unit("U", "uses Absent; {$IF not Declared(TBytes)}type ²TBytes2 = Byte;{$IFEND} var B: ²TBytes2;"),
        unit("U", TYPED + "var ¹N: Byte;", "procedure P; {$IF Typed = 0}var N: Byte;{$IFEND} begin ²N := 1 end;"),
        unit(
            "U", TYPED + "var ¹N: Byte; {$IF Typed = 1}{$DEFINE X}{$IFEND}", "initialization {$IFNDEF X}²N := 1{$ENDIF}"
        ),
    ],
    ids=["inside", "declared inside", "hidden from inside", "defined inside"],
)
def test_names_that_hang_on_an_undecided_condition_are_possible(marked, source):
    code = marked(source)
    assert code.references() == sorted(code.hits)


def test_a_definition_names_the_condition_that_it_hangs_on(marked):
    code = marked(unit("U", TYPED + "{$IF Typed = 0}type T = Byte;{$IFEND} var B: ¹T;"))
    assert "{$IF Typed = 0}" in defined_in(code)[1]


def test_the_source_of_free_pascals_system_is_used(marked):
    require("lazbuild")
    source = """program app; type TThing = class(TInterfacedObject) destructor ¹Destroy; override; end;
        destructor TThing.Destroy; begin end; var Thing: TThing; N: ¹Integer; Face: IInterface;
        {$IF Declared(TVarRec) and not Declared(Nothing)}type TYes = Byte;{$ENDIF} var Yes: ¹TYes;
        begin Thing.¹ClassName; N := Thing.¹RefCount; Face.¹_AddRef; ¹Halt end."""
    code = marked({"app.lpi": lazarus_project(), "app.lpr": source})
    files = ["objpash.inc", "objpas.pp", "app.lpr", "objpash.inc", "objpash.inc", "objpash.inc", "systemh.inc"]
    assert [defined_in(code, index) for index in range(7)] == [(file, None) for file in files]
    with refused("read_only"):
        code.rename("Finish")


def test_the_source_of_delphis_system_is_used_and_the_outline_fills_its_gaps(marked, tmp_path):
    system = unit("System", "type TObject = class class function ClassName: string; end;")
    put(tmp_path / "rtl" / "System.pas", system)
    source = "uses Generics.Collections; type TThing = class Size: Byte; end; var L: TList<TThing>;"
    code = marked(unit("U", source, "initialization L[0].¹ClassName; L[0].¹Size := 1"), references=[tmp_path / "rtl"])
    assert [defined_in(code, index)[0] for index in (0, 1)] == ["System.pas", "U.pas"]
