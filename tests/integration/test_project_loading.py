import os
import subprocess
import sys
from pathlib import PurePath

import pytest

from adapters.disk.local import LocalDisk
from application.ports.ide import OpenProject, OpenProjects
from application.ports.settings import Machine
from application.workspace.loading import ProjectLoader
from domain.errors import DaiError
from domain.projects.members import Member, add_to_main_source
from domain.projects.options import choose, resolve
from domain.projects.templates import new_project, new_unit
from domain.text.code_pages import PageSettings
from domain.text.document import Document
from domain.text.encoding import UTF8
from tests.support.programs import require
from tests.support.projects import put

FILES = new_project("App", "console", "E58B0921-E962-40E4-B207-273E177BB717")
DEBUG_GROUP = """<PropertyGroup Condition="'$(Cfg_1)'!=''">"""


class WatchedDisk(LocalDisk):
    def __init__(self):
        super().__init__()
        self.asked = []

    def resolve(self, path, any_case=False):
        self.asked.append(str(path))
        return super().resolve(path, any_case)


@pytest.fixture
def disk():
    return WatchedDisk()


@pytest.fixture
def loader(disk, tmp_path):
    return ProjectLoader(disk, Machine(1252, {"BDS": str(tmp_path / "studio")}, (), (), ()), PageSettings)


def opened(loader, *files, group=None):
    return loader.workspace(OpenProjects(tuple(OpenProject(file) for file in files), group))


def importing(path):
    return f"""<Import Condition="Exists('{path}')" Project="{path}"/>"""


def option_set(path, define, more=""):
    return put(
        path, f"<Project>{more}<PropertyGroup><DCC_Define>{define};$(DCC_Define)</DCC_Define></PropertyGroup></Project>"
    )


def app(folder, path):
    line = f"""<Import Condition="'$(Cfg_1)'!='' And Exists('{path}')" Project="{path}"/>"""
    return put(folder / "App.dproj", FILES["App.dproj"].replace(DEBUG_GROUP, line + DEBUG_GROUP))


def defines(loader, file):
    project = opened(loader, file).active
    assert project.problem is None
    return project.description.compiler.defines


def test_option_sets_count_in_their_configuration(loader, tmp_path):
    file = app(tmp_path, r"SETS\Team.optset")
    option_set(
        tmp_path / "sets/team.optset",
        "TEAM",
        importing("inner.optset") + importing("$(MSBuildThisFileDirectory)b.props"),
    )
    option_set(tmp_path / "sets/inner.optset", "INNER")
    option_set(tmp_path / "sets/b.props", "B")
    project = opened(loader, file).active
    assert project.description.compiler.defines == ("DEBUG", "TEAM", "B", "INNER")
    assert loader.configured(project, "release", None).description.compiler.defines == ("RELEASE",)
    table = loader.option_table(project)
    option = resolve(table, choose(table, "Debug", ""), "DCC_Define")
    assert (option.local_value, option.effective_value) == ("DEBUG", "DEBUG;TEAM;B;INNER")
    assert [source.option_set for source in option.sources[:2]] == [None, r"SETS\Team.optset"]


def test_an_option_set_that_comes_changes_and_goes_is_noticed(loader, tmp_path):
    file = app(tmp_path / "app", r"..\sets\a.optset")
    assert defines(loader, file) == ("DEBUG",)
    path = option_set(tmp_path / "sets/A.optset", "ONE")
    assert defines(loader, file) == ("DEBUG", "ONE")
    option_set(path, "ANOTHER")
    assert defines(loader, file) == ("DEBUG", "ANOTHER")
    path.unlink()
    assert defines(loader, file) == ("DEBUG",)


@pytest.mark.parametrize(
    ("written", "file"),
    [(r"$(BDS)\Bin\Delphi.Targets", "studio/Bin/Delphi.Targets"), ("UserTools.proj",) * 2, ("notes.xml",) * 2],
)
def test_what_is_not_the_projects_own_is_not_imported(loader, tmp_path, written, file):
    option_set(tmp_path / file, "FOREIGN")
    assert defines(loader, app(tmp_path, written)) == ("DEBUG",)


def test_a_foreign_share_is_never_looked_at(loader, disk, tmp_path):
    assert defines(loader, app(tmp_path, r"\\server.invalid\share\a.optset")) == ("DEBUG",)
    assert not any("server.invalid" in path for path in disk.asked)


@pytest.mark.parametrize(
    "content", ["<hidden/>", "hidden=1", '<?xml version="1.0" encoding="hidden"?><a/>', "<!DOCTYPE hidden><Project/>"]
)
def test_a_broken_import_is_named_but_not_quoted(loader, tmp_path, content):
    put(tmp_path / "a.optset", content)
    problem = opened(loader, app(tmp_path, "a.optset")).active.problem
    assert "a.optset cannot be read at its line 1" in problem
    assert "hidden" not in problem


@pytest.mark.parametrize(
    ("imports", "message"),
    [
        ({0: [1], 1: [0]}, "cycle: 0.optset -> 1.optset -> 0.optset"),
        ({number: [number + 1] for number in range(20)}, "nested more than 16"),
        ({0: range(1, 70), **dict.fromkeys(range(1, 70), ())}, "more than 64 files"),
        ({0: range(1, 600)}, "more than 512 paths"),
    ],
)
def test_limits_of_imports(loader, tmp_path, imports, message):
    for number, others in imports.items():
        option_set(tmp_path / f"{number}.optset", "A", "".join(importing(f"{other}.optset") for other in others))
    project = opened(loader, app(tmp_path, "0.optset")).active
    assert message in project.problem
    with pytest.raises(DaiError, match=message):
        loader.option_table(project)


@pytest.mark.parametrize(
    ("configuration", "platform", "choices"),
    [("Fast", None, "Debug, Release"), (None, "Amiga", "Win32, Win64"), (None, "Linux64", "Win32, Win64")],
)
def test_an_unknown_selection_names_the_choices(loader, tmp_path, configuration, platform, choices):
    project = opened(loader, app(tmp_path, "a.optset")).active
    assert choices in loader.configured(project, configuration, platform).problem


def order(loader, folder, requires, dependencies=None):
    files = [put(folder / f"{name}.dpk", f"package P; requires rtl{text}; end.") for name, text in requires.items()]
    items = (
        f'<Projects Include="{name}.dpk"><Dependencies>{text}</Dependencies></Projects>'
        for name, text in (dependencies or {}).items()
    )
    group = put(folder / "All.groupproj", f"<Project><ItemGroup>{''.join(items)}</ItemGroup></Project>")
    built = loader.build_order(opened(loader, *files, group=group))
    return [PurePath(project.file).relative_to(folder.resolve()).with_suffix("").as_posix() for project in built]


@pytest.mark.parametrize(
    ("requires", "dependencies", "expected"),
    [
        ({"C": "", "A": "", "B": ""}, None, ["C", "A", "B"]),
        ({"A": ", my.c {, B}", "B": "", "My.C": ""}, None, ["My.C", "A", "B"]),
        ({"A": "", "B": "", "C": ", B"}, {"A": r".\c.DPK;Gone.dproj"}, ["B", "C", "A"]),
        ({"x/A": ", B", "y/B": "", "x/B": ""}, None, ["x/B", "x/A", "y/B"]),
    ],
)
def test_build_order(loader, tmp_path, requires, dependencies, expected):
    assert order(loader, tmp_path, requires, dependencies) == expected


def test_projects_in_a_cycle(loader, tmp_path):
    with pytest.raises(DaiError, match=r"invalid_project: .*cycle: B.dpk -> C.dpk -> B.dpk"):
        order(loader, tmp_path, {"A": ", B", "B": ", C", "C": ""}, {"C": "B.dpk"})


def test_a_new_console_project_with_a_new_unit_compiles(tmp_path):
    main = add_to_main_source(Document(FILES["App.dpr"].encode(), UTF8), Member("My.Extra", r"sub\My.Extra.pas"))
    put(tmp_path / "App.dpr", main.data)
    put(tmp_path / "sub/My.Extra.pas", new_unit("My.Extra"))
    done = subprocess.run([require("fpc"), "-Mdelphi", "App.dpr"], cwd=tmp_path, capture_output=True, check=False)
    assert done.returncode == 0, done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="Windows finds a name in any letter case itself")
def test_a_folder_is_not_listed_for_each_numeric_or_missing_name(disk, tmp_path, monkeypatch):
    listed, listdir = [], os.listdir
    put(tmp_path / "17" / "Found.pas", "")
    folder = disk.resolve(tmp_path).path
    monkeypatch.setattr(os, "listdir", lambda path: listed.append(path) or listdir(path))
    monkeypatch.setattr("adapters.disk.stamps.of_folder", lambda path: (len(listdir(path)),))
    for name in ("17/a.pas", "17/b.pas", "18"):
        assert disk.resolve(folder / name, any_case=True).path == folder / name
    put(folder / "17" / "A.pas", "")
    assert disk.resolve(folder / "17" / "a.pas", any_case=True).path.name == "A.pas"
    assert [path for path in listed if path.startswith(str(folder))] == [str(folder / "17")] * 2
