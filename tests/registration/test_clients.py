"""Each client's place and entry, and the skill."""

import re
import sys
from pathlib import Path

import pytest
import yaml
from attrs import evolve

from application.calls.declaration import Tool
from application.clients import skill
from application.clients.registrations import LaunchedIde, Standing
from application.launcher.tools import launcher_tools
from application.offerings import built_in
from domain.clients.known import CLIENTS
from tests.registration.samples import files_below, one, servers
from tests.support.projects import put

URL = "http://127.0.0.1:7331/mcp"
OPENCLAW = {"enabled": True, "requestTimeoutMs": 180000}
# What each client has besides the command, and besides the header.
SHAPES = {
    "codex": ({"enabled": True, "startup_timeout_sec": 60}, {"url": URL, "enabled": True}),
    "claude-code": ({"type": "stdio"}, {"type": "http", "url": URL}),
    "claude-desktop": ({}, None),
    "gemini": ({"timeout": 180000}, {"httpUrl": URL, "timeout": 180000}),
    "hermes": ({"timeout": 180}, {"url": URL, "timeout": 180}),
    "lm-studio": ({}, {"url": URL}),
    "openclaw": (OPENCLAW, {"url": URL, "transport": "streamable-http", **OPENCLAW}),
    "cursor": ({"type": "stdio"}, {"url": f"{URL}/core"}),
    "vscode": ({"type": "stdio"}, {"type": "http", "url": URL}),
}


@pytest.mark.parametrize("client", SHAPES)
def test_the_entries_of_each_client(registrations, shared, home, user_home, tmp_path, client):
    stdio, http = SHAPES[client]
    before, how = set(user_home.rglob("*")), registrations.instructions(shared, client)
    path = one(registrations.register(shared, client)).path
    bridge = servers(client, path)["dai"]
    arguments = ["-P", "-m", "dai", "stdio", *(["--core"] if client == "cursor" else [])]
    assert bridge == {"command": bridge["command"], "args": arguments, "env": {"DAI_HOME": str(home)}, **stdio}
    assert Path(bridge["command"]).parent == Path(sys.executable).parent
    assert servers(client, put(tmp_path / "example", how.stdio_example))["dai"] == bridge
    assert not any(shared.token.encode() in data for data in files_below(user_home).values())
    registrations.unregister(shared, client)
    assert set(user_home.rglob("*")) == before

    rows = registrations.register(shared, client, http=True)
    headers = {"http_headers" if client == "codex" else "headers": {"Authorization": f"Bearer {shared.token}"}}
    assert servers(client, path)["dai"] == (http | headers if http else bridge)
    assert shared.token not in repr((rows, registrations.status(shared), how))
    if http:
        assert servers(client, put(tmp_path / "example", how.http_example))["dai"] == http | headers
    assert (how.path, how.http_example is None) == (path, http is None)


def test_all_means_those_that_are_installed(registrations, shared, user_home):
    for name in (".claude", ".eigent"):
        (user_home / name).mkdir()
    put(user_home / ".gemini" / "settings.json", "{")
    rows = {row.id: row.status for row in registrations.register(shared)}
    expected = {"claude-code": "configured", "gemini": "error", "eigent": "manual_configuration"}
    assert rows == {client.id: "not_detected" for client in CLIENTS} | expected


@pytest.mark.parametrize(
    ("client", "usual", "variable", "below"),
    [
        ("codex", ".codex/config.toml", "CODEX_HOME", "config.toml"),
        ("Claude-CLI", ".claude.json", "CLAUDE_CONFIG_DIR", ".claude.json"),
        ("claude-desktop", "Claude/claude_desktop_config.json", "DAI_CLAUDE_DESKTOP_CONFIG", ""),
        ("gemini-cli", ".gemini/settings.json", "GEMINI_CLI_HOME", ".gemini/settings.json"),
        ("hermes", "*hermes/config.yaml", "HERMES_HOME", "config.yaml"),
        ("lmstudio", ".lmstudio/mcp.json", "DAI_LM_STUDIO_CONFIG", ""),
        ("openclaw", ".openclaw/openclaw.json", "OPENCLAW_CONFIG_PATH", ""),
        ("openclaw", ".openclaw/openclaw.json", "OPENCLAW_STATE_DIR", "openclaw.json"),
        ("cursor", ".cursor/mcp.json", "DAI_CURSOR_CONFIG", ""),
        ("vscode", "Code/User/mcp.json", "DAI_VSCODE_CONFIG", ""),
    ],
)
def test_a_variable_moves_the_file(file_of, user_home, tmp_path, monkeypatch, client, usual, variable, below):
    assert file_of(client).relative_to(user_home).match(usual)
    monkeypatch.setenv(variable, str(tmp_path / "moved"))
    assert file_of(client) == tmp_path / "moved" / below


@pytest.mark.parametrize("name", ["OPENCLAW_CONFIG_READONLY", "OPENCLAW_NIX_MODE", "OPENCLAW_PROFILE", "OPENCLAW_HOME"])
def test_openclaw_is_left_out_where_its_file_is_locked_or_unsure(registrations, shared, user_home, monkeypatch, name):
    monkeypatch.setenv(name, "1")
    row = one(registrations.register(shared, "openclaw"))
    assert (row.status, name in row.message, files_below(user_home)) == ("conflict", True, {})


@pytest.mark.parametrize(
    ("client", "other"),
    [
        ("claude-desktop", "local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude/claude_desktop_config.json"),
        ("lm-studio", ".cache/lm-studio/mcp.json"),
    ],
)
def test_a_client_that_reads_another_file_than_it_documents(file_of, user_home, monkeypatch, client, other):
    monkeypatch.setenv("LOCALAPPDATA", str(user_home / "local"))
    documented, other = file_of(client), user_home / other
    other.parent.mkdir(parents=True)
    assert file_of(client) == other != documented
    assert put(documented, "{}") == file_of(client)
    assert put(other, "{}") == file_of(client)


def test_hermes_needs_its_variable_if_it_has_two_folders(registrations, shared, user_home, tmp_path, monkeypatch):
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path))
    (user_home / ".hermes").mkdir()
    assert one(registrations.status(shared, "hermes")).path.parent == user_home / ".hermes"
    (tmp_path / "hermes").mkdir()
    assert one(registrations.register(shared, "hermes")).status == "conflict"


def test_the_launcher_starts_the_given_ide_else_its_own_else_the_installed(container, shared, own, tmp_path):
    container.installation.set_args(*container.installation.args[:-1], lambda: {"99.0": "new", "37.0": "thirteen"})
    registrations = container.registrations()

    def launched(connection, ide=None):
        path = one(registrations.register(connection, "cursor", ide=ide)).path
        return servers("cursor", path)[connection.launcher_name]["args"][3:]

    assert launched(shared) == ["launcher", "--ide", "new"]
    assert launched(own) == ["launcher", "--ide", "thirteen", "--connection", "dai_bds37_0"]
    given = put(tmp_path / "bds.exe", "")
    attached = LaunchedIde.of(given, r"\Software\Embarcadero\Work\37.0")
    assert launched(shared, attached) == launched(shared) == ["launcher", "--ide", str(given), "--ide-profile", "Work"]
    given.unlink()
    assert one(registrations.status(shared, "cursor")).status == "needs_update"
    assert launched(shared) == ["launcher", "--ide", "new", "--ide-profile", "Work"]


def test_standing(registrations, shared):
    moved = evolve(shared, port=2000)
    assert registrations.standing(shared) is Standing.NONE
    assert registrations.standing(evolve(shared, manually_registered=True)) is Standing.CURRENT
    registrations.register(shared, "cursor")
    assert registrations.standing(moved) is Standing.CURRENT
    registrations.register(shared, "gemini", http=True)
    assert registrations.standing(shared) is Standing.CURRENT
    assert registrations.standing(moved) is Standing.NEEDS_ATTENTION


def test_the_skill_is_valid_and_names_only_what_exists():
    tools = [one for one in built_in() if isinstance(one, Tool)] + [*launcher_tools(launcher=None)]
    known = {tool.name for tool in tools} | {
        name for tool in tools for name in tool.listing["inputSchema"]["properties"]
    }
    others = {"dai_bds", "hash_conflict", "ide_busy", "permission_denied", "permission_pending"}
    assert set(re.findall(r"\b[a-z]+(?:_[a-z0-9]+)+", skill.TEXT)) - known == others
    metadata = yaml.safe_load(skill.TEXT.split("---\n")[1])
    assert metadata["name"] == "dai-delphi-ide"
    assert 0 < len(metadata["description"]) <= 1024


def test_the_skill_is_renewed_but_a_foreign_one_blocks_codex(registrations, shared, user_home):
    state = one(registrations.register(shared, "codex")).codex
    assert state.skill_registered and state.skill_current
    put(state.skill_file, skill.TEXT + "older")
    assert one(registrations.status(shared, "codex")).status == "needs_update"
    assert one(registrations.register(shared, "codex")).status == "configured"
    assert state.skill_file.read_bytes() == skill.TEXT.encode()

    put(state.skill_file, "mine")
    assert one(registrations.unregister(shared, "codex")).status == "removed"
    assert one(registrations.register(shared, "codex")).status == "conflict"
    assert files_below(user_home) == {state.skill_file: b"mine"}
