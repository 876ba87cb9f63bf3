"""Scope rules, through the tools."""

import pytest

from tests.navigation.cases import CASES, unit
from tests.navigation.corners import CORNERS
from tests.support.calls import edit, refused


@pytest.mark.parametrize("files", (CASES | CORNERS).values(), ids=CASES | CORNERS)
def test_each_marked_place_is_found_from_any_other_and_renamed(marked, files):
    code = marked(files)
    for index, hit in enumerate(code.hits):
        if hit[-1] == "certain":
            assert code.references(index) == sorted(code.hits), f"asked at {hit}"
    code.rename("Fresh", exclude=["*"])
    assert code.texts() == code.renamed("Fresh")


def test_an_attribute_is_found_without_its_suffix(marked):
    code = marked(unit("type ¹TableAttribute = class(TCustomAttribute) end;\n[¹Table('a')] T = class end;"))
    assert code.references() == sorted(code.hits)
    code.rename("EntityAttribute")
    assert "[Entity('a')]" in code.texts()["U.pas"]


def test_an_include_that_means_two_things_is_possible(marked):
    code = marked(
        {
            "A.pas": unit("var ¹Level: Integer;", "{$I set.inc}", name="A"),
            "B.pas": unit("var Level: Integer;", "{$I set.inc}", name="B"),
            "set.inc": "procedure Reset; begin ²Level := 0 end;",
        }
    )
    assert code.references() == sorted(code.hits)


def test_the_projects_defines_decide_which_unit_is_used(marked):
    project = "<Project><PropertyGroup><DCC_Define>FAST</DCC_Define></PropertyGroup></Project>"
    code = marked(
        {
            "Fast.pas": unit("const ¹Speed = 2;", name="Fast"),
            "Slow.pas": unit("const Speed = 1;", name="Slow"),
            "U.pas": unit("uses {$IFDEF FAST} Fast {$ELSE} Slow {$ENDIF}; const X = ¹Speed;"),
            "P.dproj": project,
        }
    )
    assert code.references() == sorted(code.hits)


def test_a_change_counts_at_once_in_a_buffer_and_in_an_include(marked):
    code = marked({"U.pas": unit("var ¹A: Integer;", "{$I b.inc}"), "b.inc": "procedure P; begin end;"})
    assert len(code.references()) == 1
    code.server.call("file_open", file="b.inc")
    edit(code.server, "b.inc", "begin", "begin A := 1", save=False)
    assert len(code.references()) == 2


def test_sources_in_a_reference_root_give_types(marked, tmp_path):
    library = tmp_path.resolve() / "library"
    library.mkdir()
    (library / "Vendor.pas").write_text(unit("type TBox<T> = class Item: T; Count: Integer; end;", name="Vendor"))
    source = unit(
        "uses Vendor; type T = class ¹Count: Integer end;",
        "procedure P(B: TBox<T>); begin B.Item.¹Count := B.Count end;",
    )
    code = marked(source, references=[library])
    assert code.references() == sorted(code.hits)


@pytest.mark.parametrize(
    ("source", "code", "phrase"),
    [
        (unit("{ ¹Note }"), "not_found", "No symbol"),
        (unit("var A: ¹Integer;"), "not_found", "No source in reach"),
        (unit("uses ¹Classes;"), "unsupported", "unit's name"),
    ],
)
def test_a_place_without_a_symbol_says_why(marked, source, code, phrase):
    with refused(code, phrase):
        marked(source).rename("Fresh")


@pytest.mark.parametrize(
    "declarations",
    [
        "type A = class(B) ¹F: A; end; B = class(A) end; C = D; D = C; var X: B; Y: C;",
        "type A = class(A.Inner) ¹F: A; end; P = ^P; var X: A; Y: P;",
        "type G<T> = class(G<G<T>>) ¹F: G<G<T>>; end; var X, Y: G<Byte>;",
    ],
)
def test_circles_and_long_chains_end(marked, declarations):
    code = marked(unit(declarations, f"procedure Q; begin Y.F; X{'.F' * 3000} end;"))
    assert code.server.call("code_references", **code.at())["count"] >= 1
