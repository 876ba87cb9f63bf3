"""The references of a unit's name, and of a library's symbol without source."""

import pytest

from tests.navigation.cases import unit
from tests.navigation.test_programs import model, program
from tests.support.calls import refused

CASES = {
    "Shop.Tax": {
        "v2/Shop.Tax.pas": unit("const Rate = 1;", name="¹Shop.Tax"),
        "v1/Shop.Tax.pas": unit("const Rate = 1;", name="Shop.Tax"),
        "A.pas": unit("uses ¹Shop.Tax; const X = ¹Shop.Tax.Rate; { Shop.Tax }", name="A"),
        "B.pas": unit("uses ¹Tax, ¹Duty; const X = ¹Tax.Rate;", name="B"),
        "App.dpr": program("A, B"),
        "App.dproj": model(
            search="v2", more="<DCC_Namespace>Shop</DCC_Namespace><DCC_UnitAlias>Duty=Shop.Tax</DCC_UnitAlias>"
        ),
    },
    "SysUtils": {
        "A.pas": unit("uses ¹SysUtils; var E: ¹SysUtils.Exception;", name="A"),
        "B.pas": unit("uses ¹System.SysUtils;", name="B"),
    },
    "TTable": {
        "U.pas": unit("uses Forms, DBTables; type TMain = class(TForm) T: ¹TTable; end; var X: DBTables.¹TTable;"),
        "U.dfm": "object Main: TMain\n  object T: ¹TTable\n  end\nend\n",
        "Own.pas": unit("type TTable = class end; var T: TTable;", name="Own"),
    },
    "TTable.Open": {
        "U.pas": unit(
            "uses DBTables; type TOwn = class procedure Open; end; var T: TTable; Q: TQuery; Own: TOwn;",
            "procedure P; begin T.¹Open; Q.²Open; Own.Open end;",
        )
    },
}


@pytest.mark.parametrize(("name", "files"), CASES.items(), ids=CASES)
def test_its_uses_are_found_by_place_and_by_name(marked, name, files):
    code = marked(files)
    for index, hit in enumerate(code.hits):
        if hit[-1] == "certain":
            assert code.references(index) == sorted(code.hits), f"asked at {hit}"
    if name == "TTable":
        (code.folder / "Own.pas").unlink()
    assert code.server.call("code_references", name=name)["count"] == len(code.hits)


def test_a_librarys_symbol_with_source_is_found_by_its_name(marked, tmp_path):
    library = tmp_path.resolve() / "library"
    library.mkdir()
    (library / "Vendor.pas").write_text(unit("type TBox = class end;", name="Vendor"))
    code = marked(unit("uses Vendor; var B: ¹TBox;"), references=[library])
    assert [row["role"] for row in code.server.call("code_references", name="TBox")["references"]] == [
        "use",
        "declaration",
    ]


def test_a_name_that_nothing_uses_is_not_found_and_a_unit_is_not_renamed(marked):
    code = marked(CASES["SysUtils"])
    with refused("not_found", "Nothing"):
        code.server.call("code_references", name="TAbsent")
    with refused("unsupported", "unit's name"):
        code.rename("Fresh")
