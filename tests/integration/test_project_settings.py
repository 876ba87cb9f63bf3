"""A project's Delphi version and further source folders: the tool, the owner's command and the stored file."""

import io
import json

import pytest

from dai.cli.app import main
from tests.support.calls import read, refused
from tests.support.installed_delphi import application, environment_of
from tests.support.permissions import grant_globally, repository
from tests.support.projects import put, unit


@pytest.fixture
def file(tmp_path):
    put(tmp_path / "shop/lib/Near.pas", unit("Near"))
    put(tmp_path / "kit/Far.pas", unit("Far"))
    repository(tmp_path / "shop")
    return application(tmp_path / "shop/app")


def test_settings_outlast_the_server_and_what_is_left_out_stays(file, start, home):
    server = start(file)
    server.call("project_configure", code_page=936, delphi_version="XE2", source_folders=[r"..\lib"])
    kept = server.call("project_configure", delphi_version=7, code_page=None)
    library = [str(file.parent.with_name("lib"))]
    assert (kept["code_page"], kept["compiler_version"], kept["source_folders"]) == (936, 15, library)
    server = start(file)
    assert (environment_of(server)["compiler_version"], environment_of(server)["search_paths"]) == (15, library)
    assert "unit Near" in read(server, "../lib/Near.pas")["content"]
    cleared = server.call("project_configure", delphi_version=0, source_folders=[])
    assert (cleared["code_page"], cleared["compiler_version"], cleared["source_folders"]) == (936, 36, [])
    assert json.loads((home / "project_settings.json").read_bytes()) == {"version": 1, "projects": {}}


def test_at_a_repositorys_root_the_settings_go_to_a_project_that_was_only_found(file, tmp_path, start, home):
    grant_globally(home, "project_read", "project_write")
    server = start(tmp_path / "shop", allow="")
    near = str(tmp_path / "shop/lib")
    assert server.call("project_configure", delphi_version=7, source_folders=["lib"])["project"] == str(file)
    assert (environment_of(server)["compiler_version"], environment_of(server)["search_paths"]) == (15, [near])
    with refused("permission_denied", "outside the repository"):
        server.call("project_configure", source_folders=[str(tmp_path / "kit")])


def test_one_bad_argument_stores_nothing(file, start, home):
    server = start(file)
    with refused("not_found", "does not exist"):
        server.call("project_configure", code_page=936, delphi_version=7, source_folders=["absent"])
    with refused("invalid_argument", "XE2"):
        server.call("project_configure", code_page=936, delphi_version="8")
    assert not {"project_settings.json", "code_pages.json"} & {path.name for path in home.iterdir()}


@pytest.mark.parametrize(("answer", "lasts"), [("session", False), ("always", True)])
def test_an_outside_folder_takes_the_owners_answer(file, tmp_path, start, home, answer, lasts):
    grant_globally(home, "project_read", "project_write")
    far = tmp_path / "kit/Far.pas"
    server = start(file, allow="")
    server.call("project_configure", source_folders=["../lib"])
    with refused("permission_denied", str(far.parent)):
        server.call("project_configure", source_folders=[str(far.parent)])
    server = start(file, ide="fake", allow="")
    server.user.answer(answer)
    server.call("project_configure", source_folders=[str(far.parent)])
    assert "unit Far" in read(server, far)["content"]
    server = start(file, allow="")
    if lasts:
        assert "unit Far" in read(server, far)["content"]
    else:
        with refused("permission_denied"):
            read(server, far)


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_the_owners_command_needs_a_terminal_for_an_outside_folder(file, tmp_path, start, home, monkeypatch, capsys):
    grant_globally(home, "project_read")
    command = ["configure", "--project", str(file)]
    outside = [*command, "--source-folders", str(tmp_path / "shop/lib"), str(tmp_path / "kit")]
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    assert (main([*command, "--delphi-version", "2010"]), main(outside)) == (0, 1)
    assert "Delphi 2010" in capsys.readouterr().out
    monkeypatch.setattr("sys.stdin", Terminal("y\n"))
    assert main(outside) == 0
    server = start(file, allow="")
    assert "unit Far" in read(server, tmp_path / "kit/Far.pas")["content"]
    assert main([*command, "--no-source-folders"]) == 0
    assert (environment_of(server)["search_paths"], environment_of(server)["compiler_version"]) == ([], 21)


@pytest.mark.parametrize("entry", [[], {"compiler_version": "12"}, {"source_folders": ["relative"]}])
def test_a_damaged_file_is_named_and_left_alone(file, start, home, entry):
    server = start(file)
    text = json.dumps({"version": 1, "projects": {str(file): entry}})
    stored = put(home / "project_settings.json", text)
    with refused("invalid_settings", "project_settings.json"):
        server.call("project_configure", delphi_version=7)
    assert stored.read_text() == text
