"""`.delphilsp.json`: used as far as it still describes the project."""

import json
import os

import pytest

from tests.support.calls import read, refused
from tests.support.installed_delphi import application
from tests.support.permissions import grant_globally, repository
from tests.support.projects import put, unit


@pytest.fixture
def shop(tmp_path):
    for folder in ("my kit", "browsed", "shop/old"):
        put(tmp_path / folder / "Kit.pas", unit("Kit"))
    application(tmp_path / "shop", DCC_Define="DEBUG")
    repository(tmp_path / "shop")
    return tmp_path / "shop"


def write_lsp_file(shop, defines="DEBUG;EXTRA", **changes):
    settings = {
        "project": (shop / "App.dpr").as_uri(),
        "dllname": "dcc32280.dll",
        "dccOptions": f'-$O- --no-config -D{defines} -NSMine; -U"{shop.parent / "my kit"}";.\\old;D:\\gone -LU',
        "browsingPaths": [(shop.parent / "browsed").as_uri()],
    }
    return put(shop / "App.delphilsp.json", "\ufeff" + json.dumps({"settings": settings | changes}))


def facts(server):
    context = server.call("project_context")
    found = context["environment"]
    folders = [os.path.basename(folder) for folder in found["search_paths"]]
    return found["compiler_version"], context["compiler_options"]["defines"], folders, found["notes"][-1]


def test_a_current_file_adds_to_the_project_but_opens_no_folder_unasked(shop, start, home):
    grant_globally(home, "project_read")
    server = start(shop / "App.dproj", allow="")
    assert facts(server)[:3] == (36, ["DEBUG"], [])
    write_lsp_file(shop)
    assert facts(server)[:3] == (35, ["DEBUG", "EXTRA"], ["my kit", "old", "browsed"])
    with refused("permission_denied", "outside"):
        read(server, shop.parent / "browsed/Kit.pas")


def test_a_file_that_does_not_fit_says_why_and_gives_only_what_still_holds(shop, start):
    server = start(shop / "App.dproj")

    def check(version, folders, cause):
        *found, note = facts(server)
        assert found == [version, ["DEBUG"], folders]
        assert cause in note

    os.utime(write_lsp_file(shop), (1, 1))
    check(35, ["my kit", "browsed"], "older than the project file")
    write_lsp_file(shop, defines="RELEASE")
    check(35, ["my kit", "browsed"], "another configuration")
    write_lsp_file(shop, dllname="dcc64370.dll")
    check(37, [], "written for Win64")
    write_lsp_file(shop, project="file:///c%3A/Users/Other/App.dpr")
    check(36, [], "another place")
    put(shop / "App.delphilsp.json", "{\n<<<<<<< HEAD")
    check(36, [], "line 2")
