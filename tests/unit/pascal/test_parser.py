"""Source in, declarations and problems out."""

from pathlib import PurePath

import pytest

from domain.pascal.conditions import delphi_defines
from domain.pascal.parsing.parser import Extent, parse
from domain.pascal.preprocessor import Context
from domain.pascal.source import SourceFile


def parsed(text, extent=Extent.WHOLE, name="U.pas", includes=None, **context):
    files = {key: SourceFile(PurePath(key), value) for key, value in (includes or {}).items()}
    found = Context(delphi_defines("Win32"), lambda name, includer: files.get(name), **context)
    return parse(SourceFile(PurePath(name), text), found, extent)


def listed(declarations):
    """`?` marks what is inactive, and parentheses hold the members."""
    return " ".join(
        "?" * one.inactive + one.key + (f"({listed(one.members)})" if one.members else "") for one in declarations
    )


def problems(unit):
    return [(unit.place(problem.position).line, problem.message) for problem in unit.problems]


INTERFACES = [
    ("const A = 1; B: array[0..3] of Byte = (1, 2,3, $4); C = 'a;b'#13^M;", "a b c"),
    ("const P: TPoint = (X: 1; Y: 2); Q: array[0..1] of TP = ((X: 1; Y: 2), (X: 3; Y: 4)); R = (1 + 2);", "p q r"),
    ("const A = 1 deprecated 'no'; resourcestring B = 'b'; threadvar C: Integer;", "a b c"),
    ("const S = '''\n  it's; {\n  '''; T = '''''\n  '''\n  ''''';", "s t"),
    ("const A = 1_000; B = %1010; C = &17; D = 1.5e-3;", "a b c d"),
    (
        "var A, B: Integer; C: T absolute A; D: string = 'x'; Index, Name: T; E: string[20];",
        "a b c d index name e",
    ),
    ("var A: Integer; cvar; external; B: Integer; public name 'b'; C: procedure; cdecl = nil;", "a b c"),
    ("type A = (X, Y = 3); B = set of A; C = ^A; D = 1..9; E = type Integer; F = file of Byte;", "a(x y) b c d e f"),
    ("type A = Low(Byte)..High(Byte); B = array[0..1,0..2] of Byte; C = type AnsiString(1252);", "a b c"),
    ("type A = procedure(X: Byte) of object; B = reference to function: Byte; C = function: T; cdecl;", "a b c"),
    ("type A = class; B = class of A; A = class(TObject); C = class abstract(A, I) end;", "a b a c"),
    ("type A<T: class, constructor; U> = class(B<T, C<U>>) F: D<T>; function G<V: record>: V; end;", "a(f g)"),
    ("type A<T>=class end; B = A<C<D>>; const X: A<B>=nil;", "a b x"),
    ("type [Table('x', 1,2)] A = class [weak] F: I; [Get][Path('/')] procedure P([Ref] const X: T); end;", "a(f p)"),
    ("type A = class helper for B procedure P; end; C = record helper for string function F: T; end;", "a(p) c(f)"),
    ("type A = class type B = record X: Byte; end; const C = 1; class var D: T; var E: T; end;", "a(b(x) c d e)"),
    ("type A = record class operator Add(X, Y: A): A; class operator In(X: A; Y: B): Boolean; end;", "a(add in)"),
    ("type A = packed record case K: Byte of 0, 1: (X: Byte; Y: Word); 2: (case T of 0: (Z: T)) end;", "a(k x y z)"),
    ("type A = record X: T end align 8; B = object F: T end;", "a(x) b(f)"),
    ("type I = interface ['{00000000-0000-0000-0000-000000000000}'] function F: T; safecall; end;", "i(f)"),
    ("type I = dispinterface property P: T readonly dispid 1; procedure M; dispid -5; end;", "i(p m)"),
    ("type A = class property P[X: T; Y: T]: T read G; default; property Q; class property R: T; end;", "a(p q r)"),
    ("type A = class(B, I) procedure I.P = Q; procedure Q; message WM_X; class constructor C; end;", "a(q c)"),
    ("type A = class strict private F: T; public procedure P; virtual; abstract; Final: T; end;", "a(f p final)"),
    ("type &Type = class &End: T; procedure &Begin; property &In: T read &End; end;", "type(end begin in)"),
    ("procedure A(X: T = (1)); overload; function B (var X; Y: array of const): U.T; inline;", "a b"),
    ("function A(X: T): T; stdcall; external 'a.dll' name 'B' delayed; procedure B(S: string = ')');", "a b"),
    ("function A(X: T): T stdcall; procedure B(X: T { c: } ; (* ) *) Y: T);", "a b"),
    ("type generic A<T> = class end; B = specialize A<T>; operator + (X, Y: B) R: B; property P: T read G;", "a b + p"),
    ("type A = type helper for Integer end; B = bitpacked array[0..1] of Boolean; C = procedure is nested;", "a b c"),
    ("var A: T platform = 1; B: T absolute U.A deprecated 'x'; const C: T platform = 1;", "a b c"),
    ("function A(X: T location 'a0'): T; syscall Base 036; procedure B; syscall Trap;", "a b"),
    ("function A(X: T): T; cdecl; overload; external L name 'B'; const External = 1;", "a external"),
    ("type A = ^B; B = C; cdecl; D = E; Public = objcclass; F = (X, Y); G = (Z = 1);", "a b d public f(x y) g(z)"),
    ("type A = class Private: T; public class procedure P(X: T); virtual; public F: T; static; end;", "a(private p f)"),
    ("type A = class property P: T read F; public property Q[I: T; J: T]: T; default; property R; end;", "a(p q r)"),
    ("uses A, B.C {$IFDEF X}, D {$ENDIF}; var V: procedure(X: T); stdcall; W: T;", "v w"),
    ("var Größe: T; Ωmega: T;", "größe ωmega"),
    ("{$IFDEF MSWINDOWS} const A = 1; {$ELSE} const B = 2; {$ENDIF} const C = 3;", "a ?b c"),
    ("const {$IF CompilerVersion < 30} A = 1; {$ELSEIF Defined(WIN32)} B = 1; {$ELSE} C = 1; {$IFEND}", "?a b ?c"),
    ("{$DEFINE X}{$UNDEF WIN32} var {$IFDEF X} A: T; {$ENDIF} (*$IFDEF WIN32*) B: T; (*$ENDIF*)", "a ?b"),
    ("type A = class {$IFDEF X} procedure P; {$IFDEF Y} F: T; {$ENDIF} {$ENDIF} G: T; end;", "a(?p ?f g)"),
    ("type A = (X {$IFDEF Q}, Y {$ENDIF}, Z);", "a(x ?y z)"),
    ("{$IFDEF X} type A = class F: T; end; {$ENDIF} procedure P; {$IFDEF X} inline; {$ENDIF}", "?a(?f) p"),
    ("{$MODE OBJFPC} { a { b } const A = 1; } const B = 1;", "b"),
    ("{\nimplementation\n} const A = 1; // {$IFDEF X}\n B = '{$ENDIF}';", "a b"),
]


@pytest.mark.parametrize("extent", Extent)
@pytest.mark.parametrize(("interface", "expected"), INTERFACES)
def test_declarations(interface, expected, extent):
    unit = parsed(f"unit U;\ninterface\n{interface}\nimplementation\nend.", extent)
    assert (listed(unit.declarations), problems(unit)) == (expected, [])


@pytest.mark.parametrize(("interface", "expected"), INTERFACES)
def test_an_outline_has_the_same_places_as_a_whole_parse(interface, expected):
    def places(declarations):
        ends = ((one, [one.stream.starts[at] for at in (one.first, one.at, one.last)]) for one in declarations)
        return [(one.kind, one.visibility, starts, places(one.members)) for one, starts in ends]

    text = f"unit U;\ninterface\n{interface}\nimplementation\nend."
    assert places(parsed(text, Extent.OUTLINE).declarations) == places(parsed(text).declarations)


@pytest.mark.parametrize("extent", [Extent.OUTLINE, Extent.WHOLE])
@pytest.mark.parametrize(
    "statements",
    [
        "var X := 1; const Y = 2; for var I: Integer := 1 to 2 do; for var S in L do X := S",
        "Run(procedure(A: T) var B: T; begin B := A end, function: T begin Result := 1 end)",
        "asm mov eax, [ebx].T.F; @end: jmp @end; db 'end' end",
        "case X of 1,2, 3..4: A; 5: begin end else B; C end",
        "try try A except on E: T do raise; else raise T.Create at P end finally B end",
        "with A, B.C do repeat D until E; while not F do goto 1; 1: inherited; inherited G(1)",
        "X := TList<T>.Create; if (A < B) and (C > D) then E else if F is T then G := H as T",
        "X := if A then 1 else 2; Y := A not in [1, 2..3]; Z := @P^.Q[1]^; W.&End; W.End; Write(X:2:1)",
    ],
)
def test_statements(statements, extent):
    unit = parsed(f"program P; procedure A; begin {statements} end; var Last: T; begin end.", extent, "P.dpr")
    assert (listed(unit.declarations), problems(unit)) == ("a last", [])


@pytest.mark.parametrize(
    ("body", "line", "message"),
    [
        ("begin\nA := 1\nB := 2;\nend;", 4, "';' expected, but 'b' found."),
        ("begin\nif A then B;\nelse C;\nend;", 4, "';' is not allowed before 'else'."),
        ("begin\nA = 1;\nend;", 3, "':=' expected, but '=' found."),
        ("begin\nA := 'open;\nend;", 3, "This string is never closed."),
        ("begin\nA(1;\nend;", 3, "')' expected, but ';' found."),
        ("var\nA Integer;\nbegin end;", 3, "':' expected, but 'integer' found."),
        ("begin\nif A B;\nend;", 3, "'then' expected, but 'b' found."),
        ("begin\nA;\n", 5, "'end' expected, but 'procedure' found."),
        ("begin\n{$ENDIF}\nend;", 3, "This {$ENDIF} has no {$IF}."),
        ("begin\n{$IFNDEF X}\nend;", 3, "This conditional has no {$ENDIF}."),
    ],
)
def test_a_mistake_is_reported_at_its_line_and_reading_goes_on(body, line, message):
    unit = parsed(f"unit U; interface implementation procedure P;\n{body}\nprocedure Next; begin end; end.")
    assert problems(unit)[0] == (line, message)
    assert "next" in unit.declared


def test_a_comment_that_is_never_closed():
    assert (2, "This comment is never closed.") in problems(parsed("unit U; interface\n{ implementation end."))


@pytest.mark.parametrize("extent", Extent)
def test_includes_bring_symbols_and_declarations(extent):
    includes = {"a.inc": "{$DEFINE X}{$I b.inc}", "b.inc": "\n\nconst B = 1;", "self.inc": "{$I self.inc}"}
    text = "unit U; interface {$I a.inc}{$I self.inc}{$I gone.inc}{$I+} {$IFDEF X} C = 1; {$ENDIF} implementation end."
    unit = parsed(text, extent, includes=includes)
    place = unit.place(unit.declarations[0].position)
    assert (listed(unit.declarations), place.file.path.name, place.line) == ("b c", "b.inc", 3)
    assert "gone.inc" in unit.expansion.missing


@pytest.mark.parametrize(
    ("text", "kinds"),
    [("A = 1; B = 2;", "constant constant"), ("TA = class end;", "type"), ("A: T; procedure P;", "variable procedure")],
)
def test_an_include_that_goes_on_with_a_section(text, kinds):
    assert [one.kind for one in parsed(text, Extent.OUTLINE, "a.inc").declarations] == kinds.split()


@pytest.mark.parametrize(("mode", "expected"), [("", "b"), ("{$mode delphi}", "a b")])
def test_a_mode_in_the_source_overrules_the_default(mode, expected):
    text = f"unit U; {mode} interface {{ {{ }} const A = 1; // }}\nconst B = 1; implementation end."
    assert listed(parsed(text, nested_comments=True).declarations) == expected


def test_comments_do_not_nest_by_default_where_that_would_leave_one_open():
    unit = parsed("unit U; interface { a {b} const A = 1; implementation end.", nested_comments=True)
    assert (listed(unit.declarations), problems(unit)) == ("a", [])
