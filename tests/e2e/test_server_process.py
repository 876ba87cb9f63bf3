"""The server as a process: starting, refusing to start, being killed, ending by itself."""

import asyncio
import json
import os
import random
import socket
import sys
import threading
import time
from contextlib import suppress

import pytest

from adapters.home.folder import Home
from application.ports.ide import BufferEdit
from application.ports.settings import RunOptions
from dai import server as lifecycle
from dai.cli import stop as stopping
from dai.container import IdeChoice, assemble
from domain.errors import DaiError
from domain.text.document import Document
from domain.text.encoding import UTF8
from tests.support.calls import edit, read
from tests.support.programs import dai, eventually, served
from tests.support.projects import LABELS, put


def test_serve_call_and_stop(project, home):
    with served(project, "--allow", "project_read") as server:
        assert "Größe" in json.loads(dai("call", "file_read", json.dumps({"file": LABELS})).stdout)["content"]
        failed = dai("call", "file_write", "-", input='{"file": "a.txt", "content": "", "save": true}')
        assert (failed.returncode, failed.stdout, failed.stderr.split(":")[0]) == (1, "", "permission_denied")

        second = dai("serve", project)
        assert (second.returncode, f"port {server.endpoint.port}" in second.stderr) == (3, True)

        assert dai("stop").returncode == 0
        output = server.output()
    assert (server.process.returncode, server.url in output, server.token in output) == (0, True, False)
    assert (home / "token").read_text() == server.token
    assert dai("stop").stdout == "No DAI server is running.\n"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no mode bits")
def test_secrets_are_for_the_user_alone(headless, home):
    assert [(home / name).stat().st_mode & 0o777 for name in ("token", "server.json")] == [0o600, 0o600]


def test_a_taken_port_is_reported_with_its_holder(project):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        done = dai("serve", project, "--port", holder.getsockname()[1])
    assert (done.returncode, done.stderr.split(":")[0]) == (1, "port_taken")
    if "WINEHOMEDIR" in os.environ:
        pytest.skip("Wine does not say who holds a port")
    assert f"process {os.getpid()}" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["nowhere"], "does not exist"), (["--allow", "fly"], "no group"), (["--codepage", "1"], "not supported")],
)
def test_bad_arguments_end_in_one_line(arguments, cause):
    done = dai("serve", *arguments)
    assert (done.returncode, len(done.stderr.splitlines()), cause in done.stderr) == (1, 1, True)


def test_unsaved_buffers_survive_a_kill(project):
    with served(project, "--allow", "all") as server:
        server.call("file_open", file=LABELS)
        edited = edit(server, LABELS, "= 12", "= 13", save=False)
    with served(project, "--allow", "all") as server:
        assert read(server, LABELS)["sha256"] == edited["sha256"]
        assert server.call("ide_status")["unsaved_files"] == [str(project / LABELS)]


def test_a_kill_during_writes_leaves_each_file_wholly_old_or_wholly_new(project):
    versions = [letter * 300_000 for letter in "ab"]
    files = [put(project / "big" / f"{number}.txt", versions[0]) for number in range(3)]
    chance, written = random.Random(1), []

    def keep_writing(server, file):
        with suppress(DaiError):
            server.call("file_read", file=str(file))
            while True:
                other = versions[file.read_bytes().startswith(b"a")]
                written.append(server.call("file_write", file=str(file), content=other, save=True))

    for _ in range(5):
        with served(project, "--allow", "all") as server:
            assert sorted(os.listdir(project / "big")) == [file.name for file in files]
            written.clear()
            writers = [threading.Thread(target=keep_writing, args=(server, file)) for file in files]
            for writer in writers:
                writer.start()
            eventually(lambda: written)
            time.sleep(chance.uniform(0, 0.2))
            server.kill()
            for writer in writers:
                writer.join()
        assert all(file.read_text() in versions for file in files)


def test_undo_works_with_and_without_a_server(project):
    before = (project / LABELS).read_bytes()
    with served(project, "--allow", "all") as server:
        edit(server, LABELS, "= 12", "= 13")
        edit(server, LABELS, "= 13", "= 14")
        assert dai("undo", "1").stderr.startswith("undo_conflict: ")
        assert dai("undo").stdout.startswith("Undid entry 2")
    assert "undone" in dai("undo", "--list").stdout
    assert dai("undo").returncode == 0
    assert (project / LABELS).read_bytes() == before


def test_a_background_server_ends_when_idle_but_not_with_unsaved_text(home, tmp_path):
    file = put(tmp_path / "a.txt", "old")

    async def run():
        container = assemble(Home(home), RunOptions(), IdeChoice.HEADLESS)
        buffers = container.editors().headless
        await buffers.open(file, None, False)
        await buffers.apply([BufferEdit(file, Document(b"old", UTF8), Document(b"new", UTF8))])
        serving = asyncio.create_task(lifecycle.serve(container, 0, asyncio.Event(), print, idle_seconds=0.05))
        await asyncio.wait([serving], timeout=0.5)
        assert not serving.done()
        await buffers.save(file)
        await serving

    asyncio.run(run())
    assert Home(home).record() is None


def test_stop_names_a_server_that_holds_the_lock_but_does_not_answer(headless, home, monkeypatch):
    monkeypatch.setattr(stopping, "_SECONDS", 0)
    Home(home).publish(Home(home).record()._replace(owner_key="another run's"))
    with pytest.raises(DaiError, match=f"end process {os.getpid()}"):
        stopping.stop()
