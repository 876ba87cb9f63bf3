"""Conditions, switches and macros, and the symbols that compilers bring along."""

import random
import re
import subprocess
from pathlib import PurePath

import pytest

from domain.pascal.conditions import delphi_defines, free_pascal_defines
from domain.pascal.parsing.parser import parse
from domain.pascal.preprocessor import Context, sees_the_same
from domain.pascal.source import SourceFile
from domain.pascal.wording import signature
from tests.support.programs import require

DELPHI = delphi_defines("Win32")
FREE_PASCAL = free_pascal_defines("x86_64", "linux", options=["-Mobjfpc"])
EMPTY_LIBRARY = {"system": "", "sysinit": "", "objpas": ""}
ASKED = "{{$IF {}}}const Yes = 1;{{$ELSE}}const No = 1;{{$IFEND}}"


def context_with(defines, units=None, includes=None):
    def source(name, text):
        return SourceFile(PurePath(name), text)

    files = {
        name: source(f"{name}.pas", f"unit {name}; interface {text}\nimplementation const Hidden = 1; end.")
        for name, text in (units or {}).items()
    }
    included = {name: source(name, text) for name, text in (includes or {}).items()}
    context = Context(defines, lambda name, includer: included.get(name))
    context.unit = lambda name, user: (files[name], context) if name in files else None
    return context


def parsed(text, context):
    return parse(SourceFile(PurePath("u.pas"), text), context)


def answer(condition, before="", behind="", defines=DELPHI, units=EMPTY_LIBRARY, includes=None):
    """None if DAI says that it cannot tell."""
    text = f"unit U; interface {before} {ASKED.format(condition)} {behind}"
    unit = parsed(text, context_with(defines, units, includes))
    (yes,) = unit.declared["yes"]
    return None if unit.expansion.undecided_at(yes.position) else not yes.inactive


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("defined(win32) and not defined(fpc)", True),
        ("CompilerVersion >= 36.0", True),
        ("(System.RTLVersion > $24) or false", False),
        ("(SizeOf(Pointer) = 4) and (SizeOf(Char) = 2) and (SizeOf(Extended) = 10)", True),
        ("Level * 2 - 1 = 5", True),
        ("(Twice = 6) and (U.Level in [1, 3..5])", True),
        ("Name = 'Kit'#33", True),
        ("Name = 'kit!'", False),
        ("Ord(Green) = 1", True),
        ("(SizeOf(TCount) = 2) and (High(TCount) = $FFFF) and (SizeOf(TThing) = 4)", True),
        ("Declared(TThing) and Declared(Go) and Declared(Red) and Declared(Second) and Declared(Integer)", True),
        ("Declared(Field) or Declared(Yes) or Declared(Nothing)", False),
        ("not (Nothing > 1)", False),
        ("Typed = 1", None),
        ("SizeOf(TPair) = 8", None),
        ("Defined(Nothing) and (Typed = 1)", False),
        ("(Typed = 1) or Defined(Win32)", True),
        ("1 div 0 = 0", None),
        ("defined Win32 and undefined Linux", True),
        ("defined(", None),
        ("(" * 5000, None),
    ],
    ids=lambda value: str(value)[:40],
)
def test_conditions(condition, expected):
    before = """const Level = 3; Twice = Level + Level; Name = 'Kit' + '!'; Typed: Byte = 1;
        type TColor = (Red, Green); TCount = type Word; TThing = class; TPair = record A, B: Integer end;
        TThing = class(TObject) Field: Byte; class function Make: TThing; end; TEvent = procedure(A, B: Byte) of object;
        var First, Second: Byte; procedure Go(Nothing: Byte); cdecl;"""
    assert answer(condition, before) is expected


@pytest.mark.parametrize(
    ("before", "condition", "expected"),
    [
        ("uses A;", "(Level = 4) and (A.Base = 2)", True),
        ("uses A, B;", "Level = 1", True),
        ("uses A; const Level = Level + 1;", "Level = 5", True),
        ("uses A;", "Declared(Hidden) or Declared(Deep)", False),
        ("uses A, Absent;", "Declared(Level)", True),
        ("uses A, Absent;", "Declared(Nothing)", None),
        ("uses Circle;", "Round = 1", None),
        ("{$I level.inc}", "Level = 7", True),
        ("{$I gone.inc}", "Declared(Level)", None),
        ("const T: Byte = 1; {$IF T = 1}const X = 1;{$IFEND}", "Declared(X)", None),
        ("const T: Byte = 1; {$IF T = 1}{$DEFINE X}{$IFEND}", "Defined(X)", None),
        ("const T: Byte = 1; {$IF T = 1}{$DEFINE X}{$IFEND}{$UNDEF X}", "Defined(X)", False),
        ("{$SCOPEDENUMS ON} type T = (Red, Green);", "Declared(Red)", False),
        ("const L = 1; implementation procedure P(A: Byte); const L = 2;", "(L = 2) and Declared(A)", True),
        ("const L = 1; implementation procedure P; const L = 2; begin case 1 of 1: end end;", "L = 1", True),
        ("implementation procedure P(A: Byte); forward; const L = 2; procedure P; begin end;", "L = 2", True),
        ("const L = 1; type T = class const L = 2; end; implementation procedure T.P;", "L = 1", None),
    ],
)
def test_what_is_in_sight(before, condition, expected):
    units = EMPTY_LIBRARY | {
        "a": "uses Low; const Base = 2; Level = Base * Deep;",
        "b": "const Level = 1;",
        "low": "const Deep = 2;",
        "circle": "uses Circle; const Round = Circle.Round;",
    }
    assert answer(condition, before, units=units, includes={"level.inc": "const Level = 7;"}) is expected


def test_without_the_librarys_source_a_name_is_not_taken_as_undeclared():
    assert answer("Declared(TBytes)", units={}) is None
    assert answer("Declared(UnicodeString)", units={}) is True
    assert answer("Declared(UnicodeString)", defines=delphi_defines("Win32", 15), units={}) is False
    assert answer("FPC_FULLVERSION >= 30000", units={}) is False


def test_a_string_that_free_pascal_misreads_leaves_a_condition_undecided():
    assert answer("Title = 'Kit'", "const Title = 'Kit';", defines=FREE_PASCAL) is None


@pytest.mark.parametrize(("options", "expected"), [(["-glh"], True), (["-gl"], False)])
def test_the_option_for_leaks_brings_its_unit_into_a_program(options, expected):
    library = EMPTY_LIBRARY | {"heaptrc": "var UseHeapTrace: Boolean;"}
    context = context_with(free_pascal_defines("x86_64", "linux", options=options), library)
    unit = parsed("program P;" + ASKED.format("Declared(Heaptrc) and Declared(UseHeapTrace)") + "begin end.", context)
    assert unit.declared["yes"][0].inactive is not expected


def test_an_include_at_the_top_is_kept_with_what_it_leaves_undecided():
    context = context_with(DELPHI, {}, {"top.inc": "{$IF Declared(RTLVersion122)}{$DEFINE NEW}{$IFEND}"})
    for _ in range(2):
        unit = parsed("unit U; interface {$I top.inc}" + ASKED.format("Defined(NEW)"), context)
        assert unit.expansion.undecided_at(unit.declared["yes"][0].position)
        assert (len(context.settled), "system" in unit.expansion.consulted) == (1, True)


def test_a_long_chain_of_constants_is_followed():
    chain = "const C0 = 0;" + "".join(f"C{n + 1} = C{n} + 1;" for n in range(3000))
    assert answer("C3000 = 3000", chain) is True


def test_an_include_is_decided_anew_for_each_unit():
    context = context_with(DELPHI, EMPTY_LIBRARY, {"big.inc": "{$IF Level > 1}{$DEFINE BIG}{$IFEND}"})
    text = "unit U; interface const Level = {}; {{$I big.inc}}" + ASKED.format("Defined(BIG)").replace(
        "{", "{{"
    ).replace("}", "}}")
    assert [parsed(text.format(level), context).declared["yes"][0].inactive for level in (1, 2)] == [True, False]


def test_a_change_in_a_unit_that_a_condition_has_looked_into_shows():
    units = {"a": "uses B; const Level = Deep;", "b": "const Deep = 1;"}
    context = context_with(DELPHI, units)
    expansion = parsed("unit U; interface uses A;" + ASKED.format("Level = 1"), context).expansion
    assert sees_the_same(expansion, context, lambda file: True)
    assert not sees_the_same(expansion, context, lambda file: file.path.name != "b.pas")
    assert not sees_the_same(expansion, context_with(DELPHI, {"a": units["a"]}), lambda file: True)


@pytest.mark.parametrize(
    ("defines", "before", "option", "expected"),
    [
        (DELPHI, "", "R+", False),
        (DELPHI, "", "I+", True),
        (DELPHI, "{$I-,R+}", "I-", True),
        (DELPHI, "{$RANGECHECKS ON}{$R *.res}", "R+", True),
        (delphi_defines("Win32", None, [("DCC_RangeChecking", "true")]), "", "R+", True),
        (free_pascal_defines("x86_64", "linux", options=["-Cro"]), "{$PUSH}{$Q-}{$POP}", "Q+", True),
    ],
)
def test_switches(defines, before, option, expected):
    unit = parsed(f"unit U; interface {before}{{$IFOPT {option}}}const Yes = 1;{{$ENDIF}}", Context(defines))
    assert unit.declared["yes"][0].inactive is not expected


@pytest.mark.parametrize(
    ("version", "present", "absent"),
    [
        (13, "ver130 win32 cpu386", "conditionalexpressions mswindows compilerversion"),
        (14, "ver140 conditionalexpressions mswindows", "unicode"),
        (18.5, "ver180 ver185", "unicode"),
        (20, "ver200 unicode", "cpux86 dcc"),
        (23, "ver230 cpux86 dcc", "cpu32bits"),
        (37, "ver370 cpu32bits", "ver360"),
    ],
)
def test_each_delphi_has_its_symbols(version, present, absent):
    defines = delphi_defines("Win32", version)
    assert {*present.split(), *absent.split()} & defines.keys() == set(present.split())


def declarations(text, options=()):
    defines = free_pascal_defines("x86_64", "linux", options=options)
    unit = parsed(
        f"unit U; interface {text} implementation end.", context_with(defines, {}, {"m.inc": "{$DEFINE T := Word}"})
    )
    assert not unit.problems
    return [signature(unit, declaration) for declaration in unit.declarations if not declaration.inactive]


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("{$MACRO ON}{$DEFINE T := Word} var A: T;", [], ["A: Word;"]),
        ("{$DEFINE T := Word}{$MACRO ON} var A: T;", [], ["A: T;"]),
        ("{$I m.inc} var A: T; {$UNDEF T} B: T; {$I m.inc}{$MACRO OFF} C: T;", ["-Sm"], ["A: Word;", "B: T;", "C: T;"]),
        ("{$DEFINE Both := A: T; B: T}{$DEFINE T := Byte} var Both;", ["-Sm"], ["A: Byte;", "B: Byte;"]),
        ("{$DEFINE None := }{$DEFINE T := array of T} var None A: T;", ["-Sm"], ["A: array of T;"]),
        ("var A: T;", ["-Sm", "-dT:=Extended"], ["A: Extended;"]),
        ("{$IF N = 2}var A: N;{$ENDIF}", ["-dN:=2"], ["A: N;"]),
        ("{$DEFINE N := M}{$DEFINE M := $10}{$IF N = 16}const A = N;{$ENDIF}", ["-Sm"], ["A = $10;"]),
    ],
)
def test_macros(text, options, expected):
    assert declarations(text, options) == expected


def test_macros_that_multiply_are_stopped(monkeypatch):
    monkeypatch.setattr("domain.pascal.preprocessor.MAXIMUM_MACRO_TOKENS", 1000)
    macros = "".join(f"{{$DEFINE M{n} := {f'M{n + 1} + ' * 9} 1}}" for n in range(12))
    unit = parsed(f"unit U; interface {{$MACRO ON}}{macros} const A = M0; implementation end.", Context(FREE_PASCAL))
    assert ["1,000 tokens" in problem.message for problem in unit.problems] == [True]


def test_the_symbols_are_those_of_the_installed_free_pascal(tmp_path):
    fpc = require("fpc")
    (tmp_path / "e.pas").write_text("begin end.")
    version, processor, system = subprocess.check_output([fpc, "-iV", "-iTP", "-iTO"], text=True).split()
    output = subprocess.run(
        [fpc, "-va", "-s", "e.pas"], cwd=tmp_path, capture_output=True, text=True, check=True
    ).stdout
    real = {
        name.lower()
        for found in re.findall(r"Macro defined: (\w+)|Macro (\w+) set to", output)
        for name in found
        if name
    }
    assert {name for name in free_pascal_defines(processor, system, version) if name[0] != "$"} == real


def random_integer(rng, depth):
    if depth == 0:
        sizes = [f"SizeOf({name})" for name in ("Pointer", "Integer", "Char", "Extended", "TOwn", "TFar", "TThing")]
        return rng.choice(
            ["0", "7", "$1F", "%101", "Own", "Far", "Shadowed", "Macro", "Ord(Green)", "High(Byte)", *sizes]
        )
    sign = rng.choice(["+", "-", "*", "div", "mod", "shl"])
    right = str(rng.randint(1, 5)) if sign.isalpha() else random_integer(rng, depth - 1)
    return f"({random_integer(rng, 0 if sign == 'shl' else depth - 1)} {sign} {right})"


def random_condition(rng, depth):
    if depth:
        first, second = random_condition(rng, depth - 1), random_condition(rng, rng.randrange(depth))
        return rng.choice(
            [f"not ({first})", f"({first}) and ({second})", f"({first}) or ({second})", f"({first}) xor ({second})"]
        )
    sign = rng.choice(["=", "<>", "<", "<=", ">", ">="])
    names = "Own Far Hidden Red TThing Field Go Param Nothing Kit Writeln Byte TList TList<> Flag"
    return rng.choice(
        [
            f"{random_integer(rng, rng.randrange(3))} {sign} {random_integer(rng, rng.randrange(3))}",
            f"Declared({rng.choice(names.split())})",
            f"Defined({rng.choice(['Macro', 'Own', 'FPC_OBJFPC', 'FPC_DELPHI', 'UNIX'])})",
            f"Title {sign} {rng.choice(['Title', 'Lower', 'Longer'])}",
            f"Own in [{rng.randrange(9)}, {rng.randrange(9)}]",
            f"FPC_FULLVERSION {sign} 30202",
            "Flag",
        ]
    )


def test_generated_conditions_come_out_as_in_free_pascal(tmp_path):
    fpc, rng = require("fpc"), random.Random(15)
    version, processor, system = subprocess.check_output([fpc, "-iV", "-iTP", "-iTO"], text=True).split()
    conditions = [random_condition(rng, rng.randrange(4)) for _ in range(1000)]
    kit = (
        "const Far = 3 * 4; Shadowed = 1; Title = 'Kit'; type TFar = Word; procedure Go(Param: Byte); cdecl; external;"
    )
    text = """unit U; {$MODE OBJFPC}{$MACRO ON}{$DEFINE Macro := 21} interface uses Kit;
        const Own = Far - 7; Shadowed = Kit.Shadowed + 1; Flag = Own > 2; Lower = 'kit'; Longer = Title + 's';
        type TOwn = ^Byte; TColor = (Red, Green); TThing = class Field: Byte; end; generic TList<T> = class end; const
    """
    text += "".join(
        f"{{$IF {condition}}} C{n} = 1; {{$INFO C{n}}}{{$ENDIF}}\n" for n, condition in enumerate(conditions)
    )
    text += "Last = 1; implementation end."
    (tmp_path / "kit.pas").write_text(f"unit Kit; interface {kit} implementation const Hidden = 1; end.")
    (tmp_path / "u.pas").write_text(text)
    compiled = subprocess.run([fpc, "-vi", "-s", "u.pas"], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert compiled.returncode == 0, [line for line in compiled.stdout.splitlines() if "Error" in line]
    taken = set(map(int, re.findall(r"User defined: C(\d+)", compiled.stdout)))
    unit = parsed(text, context_with(free_pascal_defines(processor, system, version), EMPTY_LIBRARY | {"kit": kit}))
    differing = [text for n, text in enumerate(conditions) if unit.declared[f"c{n}"][0].inactive == (n in taken)]
    assert (differing, unit.expansion.undecided) == ([], [])
    assert 300 < len(taken) < 700
