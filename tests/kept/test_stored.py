"""What a release has stored opens whole, and what a newer one has stored is refused and left alone.

A folder in `stored` is what that release wrote, with `@ROOT@` for its place and databases as SQL. It never changes:
a release with a new format adds a folder, which `storing` writes.
"""

import json
import sys

import pytest

from adapters.home.folder import Home
from adapters.ota.records import announced
from dai.cli.app import main
from dai.cli.plugin import plugin_status, tell_ides
from domain.errors import DaiError
from tests.kept.storing import STORED, lay_out, run_sql
from tests.support.calls import read, refused
from tests.support.indexes import found
from tests.support.projects import put

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The stored paths are POSIX paths")
RELEASES = sorted(STORED.iterdir())
on_the_newest = pytest.mark.parametrize("shop", RELEASES[-1:], indirect=True, ids=lambda release: release.name)


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def shop(request, tmp_path, home, user_home):
    """The project's folder. DAI's folder and clients' files are laid out too."""
    lay_out(request.param, tmp_path.resolve(), home, user_home)
    return tmp_path.resolve() / "shop"


@pytest.fixture
def server(shop, start):
    return start(shop / "Shop.dpr", allow="")


def test_settings_permissions_trust_and_token(server, shop):
    assert server.token == "0123456789abcdef" * 4
    assert "Größe" in read(server, "Prices.pas")["content"]
    assert "unit Lib" in read(server, shop.with_name("library") / "Lib.pas")["content"]
    levels = server.call("ide_status")["permissions"]
    assert [levels[group] for group in ("project_read", "project_write", "compile")] == ["always", "always", "never"]


def test_buffers(server, shop):
    assert "Shelves = 4" in read(server, "Stock.pas")["content"]
    assert b"Shelves = 3" in (shop / "Stock.pas").read_bytes()
    server.call("file_save", file="Stock.pas")
    assert b"Shelves = 4" in (shop / "Stock.pas").read_bytes()


def test_the_journal_with_a_change_that_was_cut_off(server, shop):
    entries = server.call("edit_history")["entries"]
    assert [entry["tool"] for entry in entries if entry["state"] == "done"] == ["file_edit", "file_edit"]
    assert b"Drawers" in (shop / "Till.pas").read_bytes()
    assert b"Boxes" not in (shop / "Shop.dpr").read_bytes()
    before = (shop / "Prices.pas").read_bytes()
    server.call("edit_undo", entry_id=1)
    assert (shop / "Prices.pas").read_bytes() == before.replace(b"Tax = 19", b"Tax = 16") != before


def test_the_index(server):
    assert server.call("project_index_status")["indexes"][0]["state"] == "ready"
    assert found(server, "TPrice", scope="project") == ["Prices.TPrice"]
    assert server.call("symbols_query", scope="project", sql="SELECT name FROM members")["rows"] == [{"name": "Net"}]


def test_counts_and_the_access_log_go_on(shop, start, home, capsys):
    before = (home / "access.log").read_text()
    start(shop / "Shop.dpr").call("open_files_list")
    start(shop / "Shop.dpr")
    main(["usage"])
    month = json.loads(before.splitlines()[0])["time"][:7]
    assert {month, "project_index_build", "open_files_list"} <= {*capsys.readouterr().out.split()}
    old, new = (json.loads(line) for line in (home / "access.log").read_text().splitlines()[-2:])
    assert (home / "access.log").read_text().startswith(before)
    assert old.keys() <= new.keys()


def test_connections(shop, capsys):
    assert main(["connection"]) == 0
    assert {"dai_bds37_0_p04dea8afd0f1e951:", "17345"} <= {*capsys.readouterr().out.split()}


def test_a_registration_is_still_ours(shop, user_home):
    assert main(["unregister", "cursor"]) == 0
    assert (user_home / ".cursor/mcp.json").read_text() == (
        '{\n  "mcpServers": {\n    "other": {"command": "other"}\n  }\n}\n'
    )


def test_the_records_of_a_server_an_ide_and_the_plug_in(shop, home):
    version = json.loads((home / "server.json").read_bytes())["dai_version"]
    assert Home(home).record()[:3] == (4711, 7331, version)
    assert [(ide.process_id, ide.name) for ide in announced(home / "ides")] == [(4712, "Delphi 12")]
    assert plugin_status(Home(home)).start_command[0] == "/opt/dai/bin/python"


def newer(file):
    """Returns the function that tells whether the file is still as it is now."""
    if "projectindex" in file.name:
        run_sql(file, "UPDATE metadata SET value = '99' WHERE key = 'schema_version'")
    elif file.suffix == ".sqlite":
        run_sql(file, "PRAGMA user_version = 99")
    else:
        data = file.read_bytes()
        for lead in (b'"version": ', b"version = ", b"ClientRegistration.v"):
            data = data.replace(lead, lead + b"9")
        put(file, data)
    data = file.read_bytes()
    return lambda: file.read_bytes() == data


@pytest.mark.parametrize(
    "name",
    [
        "settings.toml",
        "trust.json",
        "code_pages.json",
        "project_settings.json",
        "connections.json",
        "journal.sqlite",
        "buffers.sqlite",
    ],
)
@on_the_newest
def test_a_newer_file_stops_the_work(shop, start, home, name):
    is_untouched = newer(home / name)
    with pytest.raises(DaiError, match=f"newer_format: .*{name}"):
        read(start(shop / "Shop.dpr", allow=""), "Prices.pas")
    assert is_untouched()


@on_the_newest
def test_a_newer_index(shop, start):
    is_untouched = newer(next(shop.glob(".dai/*.sqlite")))
    server = start(shop / "Shop.dpr")
    assert server.call("project_index_build", wait_ms=30_000)["error"].startswith("newer_format")
    for tool, arguments in {"symbols_search": {"query": "TPrice"}, "project_index_delete": {}}.items():
        with refused("newer_format"):
            server.call(tool, scope="project", **arguments)
    assert is_untouched()


@on_the_newest
def test_a_newer_permission_file_grants_nothing(shop, start):
    is_untouched = newer(shop / "Shop.dai.permissions.json")
    server = start(shop / "Shop.dpr", ide="fake")
    server.user.answer("deny")
    with refused("permission_denied"):
        read(server, "Prices.pas")
    assert main(["permissions", "set", "execute", "never", "--project", str(shop / "Shop.dpr")]) == 1
    assert is_untouched()


@on_the_newest
def test_newer_counts_stop_nothing_but_the_counting(shop, start, home, capsys):
    is_untouched = newer(home / "usage.sqlite")
    assert read(start(shop / "Shop.dpr"), "Prices.pas")
    start(shop / "Shop.dpr")
    assert (main(["usage"]), is_untouched()) == (1, True)
    assert "newer_format" in capsys.readouterr().err


@on_the_newest
def test_a_newer_ownership_record(shop, user_home, capsys):
    config = user_home / ".cursor/mcp.json"
    is_untouched, before = newer(config.with_name("mcp.json.dai-registration.json")), config.read_bytes()
    assert [main([command, "cursor"]) for command in ("register", "unregister")] == [1, 1]
    assert "newer DAI" in "".join(capsys.readouterr())
    assert (is_untouched(), config.read_bytes()) == (True, before)


@on_the_newest
def test_a_newer_plug_ins_file(shop, home):
    is_untouched = newer(home / "plugin.json")
    tell_ides(Home(home), None)
    assert is_untouched()
