"""Valid code that few people write. None of it is a syntax error."""

import pytest

from domain.pascal.parsing.parser import Extent
from tests.unit.pascal.test_parser import listed, parsed, problems

DECLARATIONS = [
    ("[assembly: A] type [assembly: B(1), C] T = class [Result: D] function F: Byte; end;", "t(f)"),
    ("type T = type of Byte; U = type Byte;", "t u"),
    ("const A = %_1100; B = $_FF; C = $; D = %; E = #$_41 + #%_1 + #_65;", "a b c d e"),
    ("const A = &19; B = &&&12; C = &1.5e3;", "a b c"),
    ("const A: array(.0..1.) of Byte = (1, 2); B = (.1, 2]; var C: string(.9.);", "a b c"),
    ("const A = '''''''''\n  ''' ''''''' {\n  '''''''''; B = 1;", "a b"),
    ("var Operator: Byte; type T = record Operator, Other: Byte end;", "operator t(operator other)"),
    ("const Operator = (1 + 2); Next = 3;", "operator next"),
    ("type Operator = (Plus, Minus); operator = (A, B: T): Boolean;", "operator(plus minus) ="),
    ("type T = class A: Byte private B: Byte strict protected C: Byte end;", "t(a b c)"),
    ("type T = array[Boolean, (X, Y), (A)..B] of Byte; U = (A)..B; V<[A] X> = class end;", "t u v"),
    ("type T = object procedure P; virtual 100; end; procedure Q; external object 'q.o' name 'q';", "t(p) q"),
]
STATEMENTS = [
    "X := F<T> * G<T>[0] + H<T>^; for I := F<T> downto 0 do P(A < B, C > -1)",
    "const A: array[0..1] of Byte = (1, 2); const R: TPoint = (X: 1; Y: 2)",
    "for var S: string in List do Show(S)",
    "for var Pair: TPair<string, TList<Byte>> in Map do",
    "for var [weak] Item: Lib.IItem in List do",
    "var [weak] X := Y; var [A] B, [C] D: Byte; const [A] E = 1",
    "Sheet.Paste(Type := 2); Sheet.Add(1, , End := A + 1, &To := F(In := 3))",
    "Rows(.1.) := Rows[2.)",
    "goto $10; $10: goto %11; %11:",
]
MISTAKES = ["Sheet.Paste(Type)", "Sheet.Paste(A.B := 2)", "for var S: in List do", "var [weak X := Y", "X := &"]


@pytest.mark.parametrize("extent", Extent)
@pytest.mark.parametrize(("text", "names"), DECLARATIONS)
def test_declarations(text, names, extent):
    unit = parsed(f"unit U; interface {text} implementation end.", extent)
    assert (problems(unit), listed(unit.declarations)) == ([], names)


@pytest.mark.parametrize("text", STATEMENTS)
def test_statements(text):
    assert problems(parsed(f"program P; label $10, %11; begin {text} end.")) == []


@pytest.mark.parametrize("text", MISTAKES)
def test_near_misses_are_still_errors(text):
    assert problems(parsed(f"program P; begin {text} end."))
