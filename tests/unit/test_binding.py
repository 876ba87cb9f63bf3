"""The compilers' rules for finding a unit, and the scan for what a source mentions."""

from pathlib import PurePosixPath as Path

import pytest

from domain.programs.binding import SearchRules, UnitFinder, include_names
from domain.programs.guessing import likeliest
from domain.programs.mentions import mentions_in

DELPHI = {"own_folders": [Path("app")], "search_paths": [Path("a"), Path("b")], "library_paths": [Path("lib")]}
FREE_PASCAL = DELPHI | {"is_free_pascal": True}
IN_X = {"in_paths": {"util": Path("x/util.pas")}}
MEMBER_X = {"members": [Path("x/util.pas")]}

BINDINGS = {
    "the project's folder comes first": (DELPHI, "a/util.pas app/util.pas", "app/util.pas"),
    "search paths go in order": (DELPHI, "b/util.pas a/util.pas", "a/util.pas"),
    "library paths come last": (DELPHI, "lib/util.pas b/util.pas", "b/util.pas"),
    "a library path": (DELPHI, "lib/util.pas x/util.pas", "lib/util.pas"),
    "no other folder counts": (DELPHI, "x/util.pas", None),
    "an in path wins": (DELPHI | IN_X, "app/util.pas x/util.pas", "x/util.pas"),
    "an in path wins over a member": (
        DELPHI | IN_X | {"members": [Path("a/util.pas")]},
        "a/util.pas x/util.pas",
        "x/util.pas",
    ),
    "Delphi stops at a dead in path": (DELPHI | IN_X, "a/util.pas", None),
    "Free Pascal goes on": (FREE_PASCAL | IN_X, "a/util.pas", "a/util.pas"),
    "and prefers .pp to the suffix given": (FREE_PASCAL | IN_X, "x/util.pas x/util.pp", "x/util.pp"),
    "a member": (DELPHI | MEMBER_X, "a/util.pas x/util.pas", "x/util.pas"),
    "Free Pascal knows no members": (FREE_PASCAL | MEMBER_X, "a/util.pas x/util.pas", "a/util.pas"),
    "a required package": (DELPHI | {"package_units": [Path("x/util.pas")]}, "app/util.pas x/util.pas", "x/util.pas"),
    "Delphi reads no .pp": (DELPHI, "a/util.pp b/util.pas", "b/util.pas"),
    "Free Pascal prefers .pp": (FREE_PASCAL, "a/util.pas a/util.pp", "a/util.pp"),
    "but only within a folder": (FREE_PASCAL, "a/util.pas b/util.pp", "a/util.pas"),
    "an alias": (DELPHI | {"aliases": {"util": "kit"}}, "a/util.pas b/kit.pas", "b/kit.pas"),
    "the plain name before any scope": (DELPHI | {"scopes": ["s"]}, "app/s.util.pas lib/util.pas", "lib/util.pas"),
    "scopes go in order": (DELPHI | {"scopes": ["s", "t"]}, "a/t.util.pas b/s.util.pas", "b/s.util.pas"),
    "the user's namespace": (DELPHI | {"namespace": "p"}, "a/p.util.pas b/shop.util.pas", "b/shop.util.pas"),
    "the project's namespace": (
        DELPHI | {"namespace": "p", "scopes": ["s"]},
        "a/s.util.pas b/p.util.pas",
        "b/p.util.pas",
    ),
    "Delphi has no UNITPATH": (DELPHI, "local/util.pas b/util.pas", "b/util.pas"),
    "UNITPATH before search paths": (FREE_PASCAL, "local/util.pas a/util.pas", "local/util.pas"),
    "UNITPATH after the project's folder": (FREE_PASCAL, "local/util.pas app/util.pas", "app/util.pas"),
}


@pytest.mark.parametrize(("rules", "files", "expected"), BINDINGS.values(), ids=BINDINGS)
def test_a_name_means_the_file_that_the_compiler_takes(rules, files, expected):
    paths = [Path(name) for name in files.split()]
    finder = UnitFinder(
        SearchRules(**rules), lambda folder: {path.name: path for path in paths if path.parent == folder}
    )
    assert finder.find("util", "shop.main", [Path("local")]) == (expected and Path(expected))


@pytest.mark.parametrize(("rules", "folders"), [(DELPHI, "src app a b inc lib"), (FREE_PASCAL, "src app local inc")])
def test_an_include_is_looked_for_beside_its_includer_and_then_on_the_paths(rules, folders):
    found = SearchRules(**rules, include_paths=[Path("inc")]).include_folders(Path("src/U.pas"), [Path("local")])
    assert " ".join(map(str, found)) == folders


def test_an_include_may_be_named_after_its_includer():
    assert include_names("..\\*.inc", Path("src/Main.pas")) == ["../Main.inc"]


def test_a_guess_takes_a_neighbour_and_else_the_targets_platform():
    files = [Path("rtl/win/u.pas"), Path("rtl/unix/u.pas"), Path("app/u.pas")]
    assert likeliest(files, Path("app/main.pas"), {"unix"}) == files[2]
    assert likeliest(files[:2], Path("app/main.pas"), {"unix"}) == files[1]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("unit U; interface USES A, Vcl . Forms; implementation uses &B; end.", "A Vcl.Forms B"),
        ("{ uses A; } (* uses B; *) // uses C;\nconst S = 'uses D;'; Causes = X.uses; uses E;", "E"),
        ("const S = '''\n uses A;\n ''';\nuses B;", "B"),
        ("uses A, { B, } C in 'c;.pas' {Form}, // D\n E;", "A C E"),
        ("uses A {$IFDEF X}; {$ELSE}, B; {$ENDIF} type T = C;", "A B"),
        ("{$IFDEF X} uses A, {$ELSE} uses {$ENDIF} B; var C: D;", "A B"),
        ("uses A\ntype T = B;", "A"),
        ("function Contains(A, B: T): Boolean;", ""),
        ("uses A; { never closed", "A"),
    ],
)
def test_the_entries_of_every_branch_are_found(text, names):
    assert " ".join(entry.name for entry in mentions_in(text).entries) == names


def test_directives_are_found_with_what_they_test():
    found = mentions_in(
        "{ c } package P.Q; {$I-} {$IF Defined(A)} {$I 'b c.inc'} {$IFEND} contains {$I list.inc};", True
    )
    assert (found.name, found.tested) == ("p.q", {"defined", "a"})
    assert [(d.text, d.is_conditional, d.in_clause) for d in found.includes] == [
        ("b c.inc", True, False),
        ("list.inc", False, True),
    ]
