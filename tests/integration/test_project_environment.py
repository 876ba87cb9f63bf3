"""A project's compiler, the IDE's library and variables, and the server's own environment."""

import json

import pytest

from tests.support.calls import edit, read, refused
from tests.support.installed_delphi import application, environment_of, install_delphi
from tests.support.permissions import grant_globally, repository
from tests.support.projects import put, unit


@pytest.fixture
def shop(tmp_path):
    put(tmp_path / "kit/src/Kit.pas", unit("Kit", "const Size = 1;"))
    (tmp_path / "shop").mkdir()
    repository(tmp_path / "shop")
    return tmp_path / "shop"


def definition(server, word, line):
    text = read(server, "App.dpr")["content"].splitlines()[line - 1]
    return json.dumps(server.call("code_definition", file="App.dpr", line=line, character=text.index(word) + 1))


def test_the_library_is_read_without_a_question_and_never_changed(shop, tmp_path, start, home, monkeypatch):
    libraries = {
        "Win32": {"DelphiLibraryPath": r"$(Kits)\src;$(Gone)\src", "DelphiBrowsingPath": r"$(BDS)\$(Platform)"},
        "Win64": {"DelphiLibraryPath": r"$(Kits)\wide"},
    }
    install_delphi(monkeypatch, tmp_path, libraries, Kits=tmp_path / "kit")
    put(tmp_path / "kit/src/notes.txt", "private")
    grant_globally(home, "project_read", "project_write")
    server = start(application(shop, "Kit", "Writeln(Size);"), allow="")
    found = environment_of(server)
    assert found["library_paths"] == [str(tmp_path / "kit/src"), str(tmp_path / "23.0/Win32")]
    assert found["unknown_variables"] == ["Gone"]
    assert "Kit.pas" in definition(server, "Size", 4)
    with refused("read_only"):
        edit(server, tmp_path / "kit/src/Kit.pas", "1", "2")
    with refused("outside_workspace"):
        read(server, tmp_path / "kit/src/notes.txt")


def test_a_project_whose_folder_is_in_the_library_stays_writable(shop, tmp_path, start, monkeypatch):
    install_delphi(monkeypatch, tmp_path, {"Win32": {"DelphiLibraryPath": shop}})
    put(shop / "U.pas", unit("U", "const One = 1;"))
    edit(start(application(shop)), "U.pas", "= 1", "= 2")
    assert b"= 2" in (shop / "U.pas").read_bytes()


def test_a_project_file_cannot_steer_the_library(shop, tmp_path, start, monkeypatch):
    install_delphi(monkeypatch, tmp_path, {"Win32": {"DelphiLibraryPath": r"$(BDS)\$(Config);$(Mine)"}})
    file = application(shop, Config=r"..\kit\src", Mine=tmp_path / "kit/src", DelphiLibraryPath=tmp_path / "kit/src")
    assert environment_of(start(file))["library_paths"] == []


def test_broken_options_of_the_ide_are_named_and_spoil_no_project(shop, tmp_path, start, monkeypatch):
    put(install_delphi(monkeypatch, tmp_path) / "EnvOptions.proj", "<Project>\n<")
    assert "EnvOptions.proj was left out" in " ".join(environment_of(start(application(shop)))["notes"])


def test_a_folder_that_a_variable_names_takes_the_outside_question(shop, tmp_path, start, home, monkeypatch):
    monkeypatch.setenv("KIT", str(tmp_path / "kit"))
    grant_globally(home, "project_read")
    server = start(application(shop, DCC_UnitSearchPath=r"$(KIT)\src"), allow="")
    assert environment_of(server)["search_paths"] == [str(tmp_path / "kit/src")]
    with refused("permission_denied", "outside"):
        read(server, tmp_path / "kit/src/Kit.pas")


def test_a_secret_reaches_no_result_and_is_named(shop, tmp_path, start, monkeypatch):
    monkeypatch.setenv("SHOP_TOKEN", "hush")
    install_delphi(monkeypatch, tmp_path, Alias="$(SHOP_TOKEN)", SIGNING_PASSWORD="hush")
    server = start(application(shop, DCC_Define="$(SHOP_TOKEN);$(Alias);$(SIGNING_PASSWORD)"))
    context = server.call("project_context")
    option = server.call("project_options_read", names=["DCC_Define"])
    assert "hush" not in json.dumps([context, option])
    assert "$(SHOP_TOKEN)" in context["warning"]
    assert "dai pass-environment add SIGNING_PASSWORD" in " ".join(context["environment"]["notes"])


def test_the_compilers_version_decides_which_branch_is_read(shop, tmp_path, start, monkeypatch):
    branches = "{$IFDEF VER330}uses Rio;{$ENDIF}{$IF CompilerVersion >= 35}uses Late;{$IFEND}"
    for name in ("Rio", "Late"):
        put(shop / f"{name}.pas", unit(name, "const Size = 1;"))
    file = application(shop, ProjectVersion="18.8")
    put(shop / "App.dpr", f"program App;\r\n{branches}\r\nbegin\r\nWriteln(Size);\r\nend.\r\n")

    def chosen(server):
        found = environment_of(server)
        first = json.loads(definition(server, "Size", 4))["definition_file"]
        return found["compiler_version"], found["compiler_decided_by"], first

    assert chosen(start(file)) == (33, "project_file", str(shop / "Rio.pas"))
    install_delphi(monkeypatch, tmp_path, version="22.0")
    server = start(file)
    assert chosen(server) == (35, "installed", str(shop / "Late.pas"))
    server.call("project_configure", delphi_version="10.3")
    assert chosen(server) == (33, "setting", str(shop / "Rio.pas"))


def test_only_a_project_without_unit_scopes_gets_the_default_ones(shop, start):
    server = start(application(shop))
    assert "Data.Win" in server.call("project_context")["compiler_options"]["namespaces"]
    application(shop, DCC_Namespace="System")
    assert server.call("project_context")["compiler_options"]["namespaces"] == ["System"]
