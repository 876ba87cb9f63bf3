"""`dai permissions`."""

import os
import subprocess

import pytest

from tests.support.calls import read, refused
from tests.support.page import Visitor
from tests.support.programs import DAI, dai
from tests.support.projects import LABELS, dproj, put, unit

END_OF_INPUT = "\x04"


def at_a_terminal(*arguments, answer="y"):
    controller, terminal = pytest.importorskip("pty", reason="needs a POSIX terminal").openpty()
    try:
        os.write(controller, f"{answer}\n".encode())
        command = [*DAI, "permissions", *map(str, arguments)]
        return subprocess.run(command, stdin=terminal, capture_output=True, text=True, timeout=60, check=False)
    finally:
        os.close(controller)
        os.close(terminal)


def test_an_agent_cannot_loosen_anything_but_can_tighten(start, project):
    server = start(project, allow="")
    assert dai("permissions", "set", "project_read", "never", "--project", project).returncode == 0
    for arguments in (
        ["set", "all", "always"],
        ["set", "project_read", "ask", "--project", project],
        ["trust", project],
    ):
        done = dai("permissions", *arguments, input="y\n")
        assert (done.returncode, done.stdout, "in a terminal" in done.stderr) == (1, "", True)
    assert dai("permissions", "reset", "--project", project).returncode == 1
    with refused("permission_denied", "never"):
        read(server, LABELS)


def test_the_owner_sets_and_resets_while_the_server_runs(start, project, home):
    put(home / "settings.toml", "# mine\nport = 0\n")
    server = start(project, allow="")
    with refused("permission_denied"):
        read(server, LABELS)
    visitor = Visitor()
    assert len(visitor.requests()) == 1
    unanswered = at_a_terminal("set", "project_read", "always", answer=END_OF_INPUT)
    assert (unanswered.returncode, "->" in unanswered.stdout, "in a terminal" in unanswered.stderr) == (1, False, True)
    assert at_a_terminal("set", "project_read,compile", "always").returncode == 0
    assert visitor.requests() == []
    assert "Größe" in read(server, LABELS)["content"]
    assert (home / "settings.toml").read_text().startswith("# mine\n")
    assert dai("permissions", "reset").returncode == 0
    assert server.call("ide_status")["permissions"]["compile"] == "ask"


def test_always_for_a_project_covers_the_outside_folders_that_it_showed(start, tmp_path):
    kit, later = (put(tmp_path.resolve() / name / "U.pas", unit()) for name in ("kit", "later"))
    app = dproj(tmp_path / "app/App.dproj", search_path="..\\kit")
    done = at_a_terminal("set", "project_read", "always", "--project", app)
    assert f"project_read would cover {kit.parent}, outside the repository" in done.stdout
    server = start(dproj(app, search_path="..\\kit;..\\later"), allow="")
    assert read(server, kit)
    with refused("permission_denied", f"covers: {later.parent}."):
        read(server, later)


def test_trust_covers_one_content(start, project):
    file = put(project / "Ledger.dai.permissions.json", '{"version": 2, "permissions": {"project_read": "always"}}')
    server = start(project, allow="")
    assert "counts after `dai permissions trust`" in dai("permissions", cwd=project).stdout
    assert at_a_terminal("trust", project, answer="n").returncode == 1
    assert "project_read = always" in at_a_terminal("trust", project).stdout
    assert read(server, LABELS)
    put(file, '{"version": 2, "permissions": {"project_read": "always", "execute": "always"}}')
    with refused("permission_denied"):
        read(server, LABELS)


def test_resetting_sessions_drops_a_chats_grant(start, project):
    server = start(project, ide="fake", allow="")
    server.user.answer("session")
    read(server, LABELS)
    assert dai("permissions", "reset", "--sessions").returncode == 0
    assert server.call("ide_status")["permissions"]["project_read"] == "ask"
