"""Rarer scope rules: helpers, imports, qualifiers, nested types and overloaded properties."""

import pytest

from tests.navigation.cases import unit

LAMPS = (
    "type TBase = class procedure {base}Glow; end; TLamp = class(TBase) procedure {lamp}Glow; end;\n"
    "TOne = class helper for TLamp procedure {one}Glow; end;\n"
    "TTwo = class helper(TOne) for TLamp procedure {two}Glow; end;"
)
SHOP = {"shop.pas": unit("const Tax = 1;", name="shop"), "shop.tax.pas": unit("const ¹Rate = 2;", name="shop.tax")}


def lamps(*marked):
    return LAMPS.format(**{name: "¹" * (name in marked) for name in ("base", "lamp", "one", "two")})


RULES = {
    "a variable's pointer type does not look ahead": unit(
        "type ¹T = Byte;", "procedure P; var V: ^¹T; type T = Word; R = record Next: ^U end; U = T; begin end;"
    ),
    "a static method has no Self": unit(
        "var ¹Self: Byte; type T = class class procedure S; static; procedure M; end;",
        "class procedure T.S; begin ¹Self := 1 end; procedure T.M; begin Self.Free end;",
    ),
    "inherited in a helper is the helped class's": unit(
        lamps("lamp"),
        "procedure TOne.Glow; begin inherited ¹Glow end;\nprocedure TTwo.Glow; begin inherited ¹Glow end;",
    ),
    "inherited in a helper, where only its ancestor has the name": unit(
        "type T = class end; TOne = class helper for T procedure ¹Dim; end;\n"
        "TTwo = class helper(TOne) for T procedure Dim; end;",
        "procedure TTwo.Dim; begin inherited ¹Dim end;",
    ),
    "a bare inherited in a helper of Free Pascal": unit(
        "{$mode objfpc}" + lamps("lamp", "two"), "procedure TTwo.¹Glow; begin inherited end;"
    ),
    "a bare inherited in a helper of Delphi": unit(
        lamps("base", "lamp", "two"), "procedure TTwo.¹Glow; begin inherited end;"
    ),
    "a descendant's member comes before its ancestor's helper": unit(
        lamps() + "TSpot = class(TLamp) procedure ¹Glow; end;",
        "procedure P(S: TSpot; L: TLamp); begin S.¹Glow; L.Glow end;",
    ),
    "only the last helper is in force": unit(
        "type T = class procedure ¹Dim; end; TOld = class helper for T procedure Dim; end;",
        "procedure Before(X: T); begin X.Dim end;\ntype TNew = class helper for T end;\n"
        "procedure After(X: T); begin X.¹Dim end;",
    ),
    "but for Free Pascal's switch": unit(
        "{$modeswitch multihelpers} type T = class procedure Dim; end;\n"
        "TOld = class helper for T procedure ¹Dim; end; TNew = class helper for T end;",
        "procedure P(X: T); begin X.¹Dim end;",
    ),
    "a helper's overload leaves the class's in sight": unit(
        "type T = class procedure ¹Dim(By: Byte); end; H = class helper for T procedure Dim; overload; end;",
        "procedure P(X: T); begin X.¹Dim(1); X.Dim end;",
    ),
    "a derived helper is for its own class": unit(
        "type A = class end; B = class(A) ¹Size: Byte; end;\n"
        "HA = class helper for A end; HB = class helper(HA) for B procedure P; end;",
        "procedure HB.P; begin ¹Size := Self.¹Size end;",
    ),
    "every category of an Objective-C class is in force": unit(
        "type T = objcclass end; A = objccategory(T) procedure ¹Dim; end; B = objccategory(T) end;",
        "procedure P(X: T); begin X.¹Dim end;",
    ),
    "a distinct type has its own helper": unit(
        "type TFeet = type Double; TMeters = type Double;\n"
        "HF = record helper for TFeet function ¹Text: string; end;\n"
        "HM = record helper for TMeters function Text: string; end;",
        "procedure P(F: TFeet; M: TMeters); begin F.¹Text; M.Text end;",
    ),
    "a literal's helper": unit(
        "type HS = record helper for string function ¹Loud: string; end;\n"
        "HC = record helper for Char function Loud: string; end; const Word = 'hi';",
        "procedure P; begin 'hi'.¹Loud; 'h'#10.¹Loud; Word.¹Loud; string.¹Loud; 'h'.Loud end;",
    ),
    "an import below its heading": unit(
        "function ¹Ping(N: Integer): Integer; stdcall;",
        "function ¹Ping; external 'n.dll' name 'NetPing';\nprocedure P; begin ¹Ping(1) end;",
    ),
    "the parameters of such an import": unit(
        "function Ping(¹N: Integer): Integer;", "function Ping(¹N: Integer): Integer; external 'n.dll' index 1;"
    ),
    "an automation call's argument name": unit(
        "", "procedure P(Sheet: OleVariant; ¹Target: string); begin Sheet.Export(Target := ¹Target) end;"
    ),
    "comments inside a unit's name": {
        **SHOP,
        "U.pas": unit(
            "uses shop, shop.tax;",
            "const A = shop{a}.tax.¹Rate + shop.tax(* b *).¹Rate + &shop // c\n . &tax" + " " * 50 + ".¹Rate;",
        ),
    },
    "a unit by another of its names": {
        "shop.tax.pas": SHOP["shop.tax.pas"],
        "U.pas": unit("uses shop.tax;", "const A = tax.¹Rate;"),
    },
    "a comment before a type that is declared later": unit(
        "type P = ^ {soon} ¹TNode; C = class {of it} of {soon} ¹TNode; ¹TNode = class end;"
    ),
    "a nested type's method has no outer instance": unit(
        "var ¹Size: Byte;\ntype TOuter = class Size: Byte; type TInner = class procedure P; end; procedure Q; end;",
        "procedure TOuter.TInner.P; begin ¹Size := 1 end;\nprocedure TOuter.Q; begin Size := 1 end;",
    ),
    "but it has the outer class's own": unit(
        "var Size: Byte;\ntype TOuter = class class var ¹Size: Byte; type TInner = class procedure P; end; end;",
        "procedure TOuter.TInner.P; begin ¹Size := 1 end;",
    ),
    "a generic method's constraints hold in its body": unit(
        "type A = class procedure ¹Go; end; B = class procedure Go; end;\n"
        "G<T: B> = class F: T; procedure P<T: A>(X: T); end;",
        "procedure G<T>.P<T>(X: T); begin X.¹Go; F.Go; T.Create.¹Go end;",
    ),
    "an inline variable ends with its branch": unit(
        "var ¹X: Byte;", "procedure P; begin if A then var X := 1; case ¹X of 1: var X := 2; 2: ¹X := 3 end end;"
    ),
    "a strict member hides nothing from outside": unit(
        "type A = class procedure ¹Go; end; B = class(A) strict private procedure Go; end;\n"
        "C = class(A) strict protected procedure Go; end; D = class(C) procedure P(Z: C); end;",
        "procedure P(X: B; Y: C); begin X.¹Go; Y.¹Go; with Y do ¹Go end;\nprocedure D.P(Z: C); begin Z.Go end;",
    ),
    "nor does another unit's protected one": {
        "A.pas": unit("type A = class procedure ¹Go; end; B = class(A) protected procedure Go; end;", name="A"),
        "U.pas": unit("uses A; type TOpen = class(B) end;", "procedure P(X: B); begin X.¹Go; TOpen(X).Go end;"),
    },
    "a nested type hides nothing above itself": unit(
        "type ¹TItem = record end; A = class F: ¹TItem; type P = ^TItem; TItem = record end; var G: TItem; end;"
    ),
    "a field is no bound and no label": unit(
        "const ¹Size = 1; type R = record Size: Byte; A: array[0..¹Size] of Byte; case Byte of ¹Size: () end;"
    ),
    "an object's constructor in New": unit(
        "type PShape = ^TShape; TShape = object constructor ¹Init(N: Byte); end; procedure Init(N: Byte);",
        "procedure P(S: PShape); begin New(S, ¹Init(1)); S := New(PShape, ¹Init(2)); Init(3) end;",
    ),
    "default properties, by the number of indexes": unit(
        "type A = class ¹V: Byte end; B = class V: Byte end;\n"
        "G = class property At[I: Byte]: A read R; default; property At[I, J: Byte]: B read S; default; end;",
        "procedure P(X: G); begin X[1].¹V := X.At[1].¹V + X[1, 2].V + X.At[1, 2].V end;",
    ),
    "a default property may overload its ancestor's": unit(
        "type A = class property ¹At[I: Integer]: Byte read R; default; end;\n"
        "B = class(A) property At[S: string]: Byte read Q; default; end;\n"
        "C = class(A) property At[I: NativeInt]: Word read Q; default; end;",
        "procedure P(X: A; Y: B; Z: C); begin Show(X.¹At[1], Y.²At[1], Z.At[1]) end;",
    ),
}


@pytest.mark.parametrize("files", RULES.values(), ids=RULES)
def test_the_marked_places_are_found_and_renamed(marked, files):
    code = marked(files)
    last_certain = max(index for index, hit in enumerate(code.hits) if hit[-1] == "certain")
    assert code.references() == code.references(last_certain) == sorted(code.hits)
    code.rename("Fresh", exclude=["*"])
    assert code.texts() == code.renamed("Fresh")


def test_a_bare_inherited_leads_to_the_overload_that_it_calls(marked):
    code = marked(
        unit(
            "type A = class procedure Go(S: string); overload;\nprocedure Go(N: Byte); overload; end;\n"
            "B = class(A) procedure Go(N: Byte); end;",
            "procedure B.Go(N: Byte); begin ¹inherited end;",
        )
    )
    result = code.server.call("code_definition", **code.at())
    assert result["definition_line"] == 4


def test_each_part_of_a_qualifier_leads_to_the_whole_unit(marked):
    files = {name: text.replace("¹", "") for name, text in SHOP.items()}
    code = marked({**files, "U.pas": unit("uses shop, shop.tax;", "const A = ¹shop.¹tax.Rate;")})
    for index in (0, 1):
        assert code.server.call("code_definition", **code.at(index))["definition_file"].endswith("shop.tax.pas")
