"""The packages that a Lazarus project requires."""

import subprocess
from pathlib import Path

import pytest

from domain.projects import lazarus_script
from tests.support.programs import require
from tests.support.projects import put


def needs(name, file=None, prefer=False):
    default = f'<DefaultFilename Value="{file}" Prefer="{prefer}"/>' if file else ""
    return f'<Item><PackageName Value="{name}"/>{default}</Item>'


def package(file, required="", options="", usage=""):
    output = '<UnitOutputDirectory Value="lib"/></SearchPaths>'
    options = (
        options.replace("</SearchPaths>", output) if "<SearchPaths>" in options else f"{options}<SearchPaths>{output}"
    )
    return put(
        file,
        f'<CONFIG><Package Version="5"><Name Value="{file.stem}"/><CompilerOptions><Version Value="11"/>{options}'
        f"</CompilerOptions><RequiredPkgs>{required}</RequiredPkgs>"
        f'<UsageOptions><UnitPath Value="$(PkgOutDir)"/>{usage}</UsageOptions></Package></CONFIG>',
    )


def application(folder, required, source="uses KitUnit; begin\nGo;\nend.", modes=""):
    put(folder / "app.lpr", f"program app; {source}")
    units = '<Units><Unit><Filename Value="app.lpr"/><IsPartOfProject Value="True"/></Unit></Units>'
    return put(
        folder / "app.lpi",
        f'<CONFIG><ProjectOptions><Version Value="12"/>{modes}<RequiredPackages>{required}</RequiredPackages>{units}'
        "</ProjectOptions></CONFIG>",
    )


def kit_unit(file, interface="procedure Go;"):
    return put(file, f"unit {file.stem}; interface {interface} implementation procedure Go; begin end; end.")


def definition(server, file="app.lpr", line=2):
    found = server.call("code_definition", file=str(file), line=line, character=0)
    return Path(found["definition_file"]) if found["found"] else None


@pytest.fixture
def root(tmp_path):
    (tmp_path / ".git").mkdir()
    return tmp_path.resolve()


def test_the_units_of_a_required_package_are_found(start, root):
    package(root / "kit" / "kit.lpk", options='<SearchPaths><OtherUnitFiles Value="src"/></SearchPaths>')
    source = kit_unit(root / "kit" / "src" / "kitunit.pas")
    application(root / "app", needs("kit", r"..\kit\kit.lpk"))
    assert definition(start(root / "app")) == source


def test_packages_are_followed_through_others_and_round_a_circle(start, root):
    package(root / "outer" / "outer.lpk", needs("kit", "../kit/kit.lpk"))
    package(root / "kit" / "kit.lpk", needs("outer", "../outer/outer.lpk"))
    source = kit_unit(root / "kit" / "kitunit.pas")
    application(root / "app", needs("outer", "../outer/outer.lpk"))
    assert definition(start(root / "app")) == source


def test_a_package_is_read_with_its_own_includes_symbols_and_mode(start, root):
    options = (
        '<SearchPaths><IncludeFiles Value="inc"/></SearchPaths><Other><CustomOptions Value="-dOWN"/></Other>'
        '<Parsing><SyntaxOptions><SyntaxMode Value="Delphi"/></SyntaxOptions></Parsing>'
    )
    package(root / "kit" / "kit.lpk", options=options)
    branches = "{$IF Defined(OWN) and Defined(FPC_DELPHI)}{$I go.inc}{$ELSE}procedure Go;{$ENDIF}"
    kit_unit(root / "kit" / "kitunit.pas", "{ a { b }" + branches)
    include = put(root / "kit" / "inc" / "go.inc", "procedure Go;")
    put(root / "app" / "go.inc", "procedure Go;")
    application(root / "app", needs("kit", "../kit/kit.lpk"))
    assert definition(start(root / "app")) == include


def test_a_package_passes_its_usage_options_on(start, root):
    package(root / "kit" / "kit.lpk", usage='<CustomOptions Value="-dHAS_KIT"/><IncludePath Value="inc"/>')
    include = put(root / "kit" / "inc" / "go.inc", "procedure Go; begin end;")
    source = "{$IFDEF HAS_KIT}{$I go.inc}{$ELSE}procedure Go; begin end;{$ENDIF} begin\nGo;\nend."
    application(root / "app", needs("kit", "../kit/kit.lpk"), source)
    assert definition(start(root / "app")) == include


def test_a_build_modes_macros_steer_a_packages_script(start, root):
    script = "if Flavour = 'sweet' then UnitPath := 'sweet' else UnitPath := 'plain';"
    package(root / "kit" / "kit.lpk", options=f'<Conditionals Value="{script}"/>')
    kit_unit(root / "kit" / "plain" / "kitunit.pas")
    source = kit_unit(root / "kit" / "sweet" / "kitunit.pas")
    modes = (
        '<BuildModes><Item Name="Default" Default="True"/><SharedMatrixOptions>'
        '<Item1 Modes="Default" Type="IDEMacro" MacroName="Flavour" Value="sweet"/></SharedMatrixOptions></BuildModes>'
    )
    application(root / "app", needs("kit", "../kit/kit.lpk"), modes=modes)
    assert definition(start(root / "app")) == source


@pytest.mark.parametrize(("prefer", "taken"), [(False, "linked"), (True, "named")])
def test_a_link_outranks_the_named_file_unless_that_is_preferred(start, root, prefer, taken):
    for name in ("linked", "named"):
        package(root / name / "kit.lpk")
        put(root / name / "kitunit.pas", f"unit kitunit; interface const Go = '{name}'; implementation end.")
    project = application(
        root / "app", needs("kit", "../named/kit.lpk", prefer), "uses KitUnit; begin Write(\nGo) end."
    )
    subprocess.run(
        [require("lazbuild"), "--add-package-link", root / "linked/kit.lpk"], check=True, capture_output=True
    )
    assert definition(start(project)) == root / taken / "kitunit.pas"


def test_the_only_package_of_its_name_in_the_repository_is_taken(start, root):
    package(root / "libs" / "kit" / "kit.lpk")
    source = kit_unit(root / "libs" / "kit" / "kitunit.pas")
    package(root / "topic" / "libs" / "kit" / "kit.lpk")
    put(root / "topic" / ".git", f"gitdir: {root}/.git/worktrees/topic\n")
    assert definition(start(application(root / "app", needs("kit")))) == source


def test_a_missing_package_is_named_until_it_appears(start, root):
    server = start(application(root / "app", needs("GoneKit", "../kit/gonekit.lpk")))
    assert "not found: GoneKit" in str(server.call("project_context"))
    package(root / "kit" / "gonekit.lpk")
    source = kit_unit(root / "kit" / "kitunit.pas")
    assert definition(server) == source
    assert "not found" not in str(server.call("project_context"))


def test_a_package_of_free_pascals_own_is_not_missed(start, root):
    required = '<Item><PackageName Value="fcl-image"/><DependencyType Value="FPMake"/></Item>'
    assert "fcl-image" not in str(start(application(root / "app", required)).call("project_context"))


def test_a_started_folder_lists_its_packages(start, root):
    package(root / "kit" / "kit.lpk")
    application(root / "app", needs("kit", "../kit/kit.lpk"))
    assert [row["file"] for row in start(root).call("projects_list")["other_projects"]] == ["kit/kit.lpk"]


def test_a_rename_in_a_package_reaches_the_program_that_requires_it(start, root):
    package(root / "kit" / "kit.lpk")
    source = kit_unit(root / "kit" / "kitunit.pas")
    application(root / "app", needs("kit", "../kit/kit.lpk"))
    start(root).call("code_rename", name="kitunit.Go", new_name="Start", apply=True)
    assert (source.read_text().count("Start"), "Start;" in (root / "app" / "app.lpr").read_text()) == (2, True)


def test_a_broken_package_names_its_line_and_spoils_no_other(start, root):
    put(root / "bad" / "bad.lpk", "<CONFIG>\n<<<<<<< HEAD\n</CONFIG>")
    package(root / "kit" / "kit.lpk")
    source = kit_unit(root / "kit" / "kitunit.pas")
    server = start(application(root / "app", needs("bad", "../bad/bad.lpk") + needs("kit", "../kit/kit.lpk")))
    assert definition(server) == source
    assert "bad.lpk, line 2" in str(server.call("project_context"))


def test_lazarus_own_packages_give_their_symbols(start, root):
    require("lazbuild")
    source = "uses {$IFDEF LCL}Forms{$ELSE}Own{$ENDIF}; begin\nApplication.Run;\nend."
    put(root / "app" / "own.pas", "unit own; interface var Application: Byte; implementation end.")
    assert definition(start(application(root / "app", needs("LCL"), source))).name == "forms.pp"


def test_a_package_is_a_project_that_builds_and_is_edited_as_text(start, root):
    require("lazbuild")
    file = package(root / "kit" / "kit.lpk")
    server = start(file)
    listed = '<Files><Item><Filename Value="kitunit.pas"/><UnitName Value="kitunit"/></Item></Files><RequiredPkgs>'
    kit_unit(root / "kit" / "kitunit.pas")
    seen = server.call("file_read", file="kit.lpk")["sha256"]
    server.call(
        "file_edit", file="kit.lpk", expected_sha256=seen, edits=[{"old_text": "<RequiredPkgs>", "new_text": listed}]
    )
    assert server.call("project_compile")["succeeded"]
    assert (root / "kit" / "lib" / "kitunit.ppu").exists()


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("if TargetOS = 'linux' then A := 'x' else A := 'y'", {"a": "x"}),
        ("if TargetOS <> 'linux' then begin A := 'x'; end else if undefined(B) then A := 'z';", {"a": "z"}),
        ("// set\nA := 'it''s'; A += ';' + TargetOS; { done }", {"a": "it's;linux"}),
        ("if (10 > 9) and not defined(B) then A := GetProjValue('TargetOS')", {"a": "linux"}),
        ("A := 1; undefine(A); if false then ;", {}),
    ],
)
def test_scripts(script, expected):
    assert lazarus_script.run(script, lambda name: {"targetos": "linux"}.get(name.lower())) == expected


@pytest.mark.parametrize("script", ["if A then", "end", "A := " + "(" * 500, "A := 'ab';" + "A += A;" * 40, "A B"])
def test_a_script_that_is_broken_or_boundless_is_refused(script):
    with pytest.raises(lazarus_script.UnreadableScriptError):
        lazarus_script.run(script, lambda name: None)
