"""Variables, compiler versions and run variables, without a disk."""

import base64
import random
from pathlib import PurePath

import pytest

from adapters.http.envelope import envelope_of
from adapters.stdio.endpoint import workspace_header
from adapters.stdio.environment import environment_header
from application.environment.configuring import chosen_version
from application.hooks import Refusal
from domain.errors import DaiError
from domain.projects.compiler_choice import attached_delphi, choose_compiler
from domain.projects.environment import InstalledDelphi
from domain.projects.ide_options import read_libraries
from domain.projects.model import Project
from domain.projects.reading import read_project
from domain.projects.unit_scopes import default_unit_scopes
from domain.projects.variables import expanded_in_turn, usable
from tests.support.installed_delphi import properties


def described(variables=None, rest="", **values):
    text = f"<Project><PropertyGroup>{properties(**values)}</PropertyGroup>{rest}</Project>"
    return read_project("App.dproj", text.encode(), variables or {})


@pytest.mark.parametrize(
    ("name", "value", "is_usable"),
    [
        ("KIT", r"C:\Libraries\Kit 2024.1\0123456789abcdef0123456789", True),
        ("KIT", "../kit", True),
        ("FLAVOUR", "TRIAL;WITH_A_RATHER_LONG_SYMBOL_NAME", True),
        ("AUTH_LIB", "/opt/auth", True),
        ("GITHUB_TOKEN", "short", False),
        ("TOKENIZER", "/opt/tokenizer", False),
        ("OPENAI_KEY", "short", False),
        ("GH_PAT", "short", False),
        ("MYSQL_PWD", "short", False),
        ("DATABASE_URL", "postgres://me:hush@db/shop", False),
        ("CONNECTION", "Server=db;Password=hush", False),
        ("ANYTHING", "ghp_4f9XkQ2mZp7LwB1cVd8RtY3n", False),
        ("DAI_HOME", "/home/me/.dai", False),
    ],
)
def test_which_variables_a_project_file_may_use(name, value, is_usable):
    assert usable({name: value}, ()) == ({name: value} if is_usable else {})


def test_a_passed_variable_is_usable_unless_it_is_plainly_a_secret():
    environment = {"TOKENIZER": "/opt/tokenizer", "FEED": "https://example.org", "GITHUB_TOKEN": "hush"}
    assert usable(environment, ["tokenizer", "FEED", "GITHUB_TOKEN"]).keys() == {"TOKENIZER", "FEED"}


def test_the_ides_variables_use_one_another_and_what_they_replace():
    written = (("Kit", r"$(Libs)\kit"), ("Libs", r"$(BDS)\libs"), ("PATH", "bpl;$(Path)"), ("Loop", "$(Loop)x"))
    found = expanded_in_turn(written, {"BDS": "studio", "Path": "system"})
    assert found == {"Kit": r"studio\libs\kit", "Libs": r"studio\libs", "PATH": "bpl;system", "Loop": "$(Loop)x"}


def test_every_variable_that_costs_a_path_a_file_or_a_symbol_is_named():
    found = described(
        {"Known": "here"},
        r'<Import Project="$(Shared)\all.optset"/><Import Project="$(Other)\x.txt"/>'
        r'<Import Project="$(BDS)\Bin\CodeGear.Delphi.Targets"/>'
        r'<ItemGroup><DCCReference Include="$(Units)\U.pas"/></ItemGroup>',
        Between=r"$(KIT)\src",
        DCC_UnitSearchPath=r"$(Between);$(known)\lib;$(DCC_UnitSearchPath)",
        DCC_IncludePath="$(DCC_ResourcePath)",
        DCC_Define="$(Flavour)",
        DCC_ExeOutput="$(Out)",
    )
    assert found.search_paths == (r"here\lib",)
    assert found.unknown_variables == ("KIT", "Flavour", "Out", "Shared", "Units")


@pytest.mark.parametrize(
    ("written", "version"),
    {"12.0": 20, "12.2": 22, "13.4": 23, "16.1": 28, "18.8": 33, "19.2": 34, "19.5": 35, "20.1": 36, "x": None}.items(),
)
def test_the_project_version_tells_the_compiler(written, version):
    assert described(ProjectVersion=written).compiler_version == version


def test_delphi_2007_is_known_by_its_platform():
    assert described(Platform="AnyCPU").compiler_version == 18.5


@pytest.mark.parametrize(
    ("written", "variables"),
    [
        ("MODE=demo;$(Debugger_EnvVars)", {"MODE": "demo"}),
        (r"PATH=C:\a;C:\b=c;$(PATH);EMPTY=", {"PATH": r"C:\a;C:\b=c;x;y", "EMPTY": ""}),
        (r"A=1;PATH=$(KIT)\bin;$(PATH);B=$(Gone)", {"A": "1", "PATH": "x;y", "B": ""}),
        ("DB=Server=here%3BUser=me;db=inherited", {"DB": "Server=here;User=me"}),
    ],
)
def test_run_variables(written, variables):
    assert dict(described({"Path": "x;y"}, Debugger_EnvVars=written).run_variables) == variables


SEVEN, ELEVEN, TWELVE = (InstalledDelphi(PurePath(f"/{version}"), version) for version in (15.0, 35.0, 36.0))


@pytest.mark.parametrize(
    ("setting", "attached", "installed", "lsp", "own", "expected"),
    [
        (15.0, None, [TWELVE, SEVEN], 35.0, 36.0, (15.0, "setting", SEVEN)),
        (15.0, TWELVE, [TWELVE, SEVEN], None, None, (15.0, "setting", TWELVE)),
        (None, ELEVEN, [TWELVE, ELEVEN], None, 36.0, (35.0, "attached", ELEVEN)),
        (None, None, [TWELVE, SEVEN], None, 15.0, (15.0, "installed", SEVEN)),
        (None, None, [TWELVE, SEVEN], None, 30.0, (36.0, "installed", TWELVE)),
        (None, None, [TWELVE, SEVEN], None, None, (36.0, "installed", TWELVE)),
        (None, None, [], 35.0, 30.0, (35.0, "lsp_file", None)),
        (None, None, [], None, 30.0, (30.0, "project_file", None)),
        (None, None, [], None, None, (None, "assumed", None)),
    ],
)
def test_what_decides_the_compiler(setting, attached, installed, lsp, own, expected):
    choice = choose_compiler(setting, attached, installed, lsp, own)
    assert (choice.version, choice.basis, choice.delphi) == expected


def test_an_attached_delphi_that_is_not_registered_is_known_by_its_folder():
    assert attached_delphi((("BDS", r"C:\Studio\22.0"),), [TWELVE]).compiler_version == 35.0


def test_names_of_versions():
    project = Project(PurePath("/App.dproj"))
    names = {7: 15, "Delphi 2007": 18.5, "xe2": 23, 10: 30, "10.4.2": 34, "11.3 Alexandria": 35, "Athens": 36}
    for name, version in (names | {13: 37, "VER150": 15, 36.0: 36, "D7": 15, 0: 0, "": 0}).items():
        assert chosen_version(name, project) == version
    for name in (8, 23.0, "10.5", True, "XE9"):
        with pytest.raises(DaiError, match="is no Delphi version"):
            chosen_version(name, project)


def test_default_unit_scopes_go_by_version_platform_and_framework():
    assert {"Data.Win", "Bde", "Vcl.Shell"} <= {*default_unit_scopes(None, None, None)}
    assert {"Bde", "Vcl"}.isdisjoint(default_unit_scopes(36.0, "Win64", "FMX"))
    assert "Winapi" not in default_unit_scopes(36.0, "Linux64", None)
    assert default_unit_scopes(22.0, "Win32", "VCL") == ()


def test_the_library_of_delphi_2007_has_no_platform():
    text = (
        f"<Project><PropertyGroup>{properties(Win32LibraryPath='a;b', Win32BrowsingPath='c')}</PropertyGroup></Project>"
    )
    (library,) = read_libraries("EnvOptions.proj", text.encode())
    assert (library.platform, library.search_path, library.browsing_path) == ("Win32", "a;b", "c")


def received(packed):
    headers = {"dai-workspace": workspace_header(["."], False)["Dai-Workspace"], "dai-environment": packed}
    return dict(envelope_of(headers, 1, False).place.environment)


def test_an_environment_too_large_for_a_header_loses_its_longest_values_alone():
    noise = base64.b64encode(random.Random(1).randbytes(30_000)).decode()
    packed = environment_header({"KIT": "/kït", "HUGE": noise, "DAI_MCP_TOKEN": "hush"})["Dai-Environment"]
    assert received(packed) == {"KIT": "/kït", "HUGE": None}
    with pytest.raises(Refusal):
        received(packed[:-12])
