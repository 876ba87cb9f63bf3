"""Which file a unit's name means in each project, through the tools."""

import pytest

from tests.navigation.cases import unit
from tests.support.calls import refused


def model(name="App", search="", defines="", more="", members=()):
    items = "".join(f'<DCCReference Include="{member}"/>' for member in members)
    return (
        f"<Project><PropertyGroup><MainSource>{name}.dpr</MainSource><DCC_Define>{defines}</DCC_Define>"
        f"<DCC_UnitSearchPath>{search}</DCC_UnitSearchPath>{more}</PropertyGroup><ItemGroup>{items}</ItemGroup></Project>"
    )


def program(uses, body="", name="App"):
    return f"program {name};\nuses {uses};\nbegin {body} end.\n"


def util(mark="", name="Util"):
    return unit(f"const {mark}Rate = 1;", name=name)


VERSIONS = {"lib/v2/Util.pas": util("¹"), "lib/v1/Util.pas": util()}
MAIN = {"app/Main.pas": unit("uses Util; const X = ¹Rate;", name="Main")}
SAYING_V2 = {
    "the search path": {"app/App.dproj": model(search="..\\lib\\v2;..\\lib\\v1"), "app/App.dpr": program("Main")},
    "a member": {"app/App.dproj": model(members=["..\\lib\\v2\\Util.pas"]), "app/App.dpr": program("Main")},
    "an in path": {"app/App.dpr": program("Main, Util in '..\\lib\\v2\\Util.pas'")},
    "the .cfg": {"app/App.cfg": '-U"..\\lib\\v2"\n', "app/App.dpr": program("Main")},
    "the active in path": {
        "app/App.dproj": model(defines="NEW"),
        "app/App.dpr": program(
            "Main, {$IFNDEF NEW} Util in '..\\lib\\v1\\Util.pas' {$ELSE} Util in '..\\lib\\v2\\Util.pas' {$ENDIF}"
        ),
    },
    "an in path in an include": {
        "app/App.dpr": program("{$I units.inc}"),
        "app/units.inc": "Main, Util in '..\\lib\\v2\\Util.pas'",
    },
    "UNITPATH": {"app/App.lpr": "{$UNITPATH ../lib/v2}\n" + program("Util, Main")},
}


def reasons(code, index=0):
    return [
        row["reason"] for row in code.server.call("code_references", **code.at(index))["references"] if row["reason"]
    ]


@pytest.mark.parametrize("project", SAYING_V2.values(), ids=SAYING_V2)
def test_of_two_namesakes_the_project_decides(marked, project):
    code = marked(VERSIONS | MAIN | project)
    assert code.references(0) == code.references(1) == sorted(code.hits)
    stale = code.server.call("code_references", name="Rate", file="lib/v1/Util.pas")
    assert stale["count"] == 1
    code.server.call("code_rename", name="Util.Rate", new_name="Fresh", apply=True)
    assert code.texts() == code.renamed("Fresh")


def test_a_unit_beside_its_user_loses_to_the_search_path(marked):
    project = {"App.dproj": model(search="lib\\v2"), "App.dpr": program("Main in 'app\\Main.pas'")}
    code = marked(VERSIONS | MAIN | project | {"app/Util.pas": util()})
    assert code.references() == sorted(code.hits)


def test_an_include_comes_from_the_projects_paths(marked):
    code = marked(
        {
            "v2/rates.inc": "const ¹Rate = 2;",
            "v1/rates.inc": "const Rate = 1;",
            "app/Main.pas": unit("{$I rates.inc} const X = ¹Rate;", name="Main"),
            "app/App.dproj": model(search="..\\v2;..\\v1"),
            "app/App.dpr": program("Main"),
        }
    )
    assert code.references(0) == code.references(1) == sorted(code.hits)


def test_a_required_package_supplies_its_units(marked):
    packages = {
        "pkg/Core.dpk": "package Core; contains Util in '..\\lib\\v2\\Util.pas'; end.",
        "app/Views.dpk": "package Views; requires rtl, Core; contains Main in 'Main.pas'; end.",
    }
    code = marked(VERSIONS | MAIN | packages)
    assert code.references() == sorted(code.hits)


def test_a_unit_that_no_path_leads_to_is_a_guess(marked):
    code = marked({"lib/Util.pas": util("¹"), "app/App.dpr": program("Util", "Writeln(²Rate)")})
    assert code.references() == sorted(code.hits)
    assert "no path of App.dpr leads to it" in reasons(code)[0]
    at = code.at(1)
    assert "only possible" in code.server.call("code_definition", **at)["message"]
    hover = code.server.call("code_hover", file=at["file"], line=at["line"], column=at["character"] + 1)
    assert "lib/Util.pas" in hover["message"]
    with refused("ambiguous_match"):
        code.rename("Fresh")


def test_a_guess_leaves_certain_what_does_not_depend_on_it(marked):
    main = "program App;\nuses Util;\nvar ¹Count: Integer;\nbegin ¹Count := Rate end."
    code = marked({"app/App.dpr": main, "lib/Util.pas": util()})
    assert code.references() == sorted(code.hits)
    assert code.server.call("code_definition", **code.at(1))["message"] is None


def test_a_guess_on_the_way_to_a_member_counts(marked):
    code = marked(
        {
            "app/Items.pas": unit("type TItem = class ¹Size: Integer; end;", name="Items"),
            "lib/Holder.pas": unit("uses Items; var Item: TItem;", name="Holder"),
            "app/App.dpr": program("Items, Holder", "Item.²Size := 1"),
        }
    )
    assert code.references() == sorted(code.hits)


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_in_a_plain_folder_namesakes_are_possible(marked, version):
    files = {f"lib/{version}/Util.pas": util("¹"), "Main.pas": unit("uses Util; const X = ²Rate;", name="Main")}
    code = marked({"lib/v1/Util.pas": util(), "lib/v2/Util.pas": util()} | files)
    assert code.references() == sorted(code.hits)
    assert "lib/v1/Util.pas" in reasons(code)[0]


def test_in_a_plain_folder_the_only_file_of_a_name_is_certain(marked):
    code = marked({"lib/Util.pas": util("¹")} | MAIN)
    assert code.references() == sorted(code.hits)
    assert code.server.call("code_references", **code.at())["warning"] is None


def test_a_shared_file_is_read_under_each_projects_defines(marked):
    shared = unit(
        "uses {$IFDEF FAST} Fast {$ELSE} Slow {$ENDIF}; {$IFDEF FAST} const X = ¹Rate; {$ENDIF}", name="Shared"
    )
    code = marked(
        {
            "Fast.pas": util("¹", "Fast"),
            "Slow.pas": util(name="Slow"),
            "Shared.pas": shared,
            "App.dproj": model(),
            "App.dpr": program("Shared"),
            "Turbo.dproj": model("Turbo", defines="FAST"),
            "Turbo.dpr": program("Shared", name="Turbo"),
        }
    )
    assert code.references() == sorted(code.hits)
    assert not any(row["inactive"] for row in code.server.call("code_references", **code.at())["references"])


def test_a_place_that_means_two_things_in_two_projects_is_possible(marked):
    code = marked(
        VERSIONS
        | {
            "Shared.pas": unit("uses Util; const X = ²Rate;", name="Shared"),
            "App.dproj": model(search="lib\\v2"),
            "App.dpr": program("Shared"),
            "Old.dproj": model("Old", search="lib\\v1"),
            "Old.dpr": program("Shared", name="Old"),
        }
    )
    assert code.references() == sorted(code.hits)
    assert "Another project" in reasons(code)[0]
    assert "compiles this file too" in code.server.call("code_definition", **code.at(1))["message"]


def test_a_project_that_cannot_use_the_symbol_has_no_possible_hits(marked):
    code = marked(
        {
            "a/App.dpr": "program App;\ntype T = class ¹Size: Integer; end;\nbegin end.",
            "b/Other.dpr": "program Other;\nvar V: Variant;\nbegin V.Size := 1 end.",
        }
    )
    assert code.references() == sorted(code.hits)


def test_an_unused_file_a_missing_unit_and_an_unknown_variable_are_named(marked):
    code = marked(
        {
            "Util.pas": util("¹"),
            "Stray.pas": unit("uses Util; const X = ¹Rate;", name="Stray"),
            "App.dproj": model(search="$(NO_SUCH_KIT)\\src"),
            "App.dpr": program("SysUtils, Util, KitCore {$IFDEF NEVER}, Unneeded {$ENDIF}", "Writeln(¹Rate)"),
        }
    )
    assert code.references() == sorted(code.hits)
    warning = code.server.call("code_references", **code.at())["warning"]
    assert "No project uses Stray.pas" in warning
    assert "not found: KitCore." in warning
    assert "NO_SUCH_KIT" in warning


def test_a_changed_search_path_counts_at_once(marked):
    code = marked(VERSIONS | MAIN | SAYING_V2["the search path"])
    assert len(code.references()) == 2
    (code.folder / "app/App.dproj").write_text(model(search="..\\lib\\v1"))
    assert len(code.references()) == 1


def test_project_context_names_what_the_project_lacks(marked):
    uses = "SysUtils, Util, KitCore {$IFDEF NEVER}, Unneeded {$I never.inc} {$ENDIF}"
    code = marked({"lib/Util.pas": util(), "app/App.dpr": program(uses, "{$I gone.inc}")})
    context = code.server.call("project_context")
    lacking = [context[key] for key in ("missing_units", "guessed_units", "missing_includes")]
    assert lacking == [["KitCore"], ["Util"], ["gone.inc"]]
