"""A permission that is taken away stops the calls that still wait to use it. A dismissed question is no denial."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from mcp.types import ElicitResult

from application.editing import writing
from tests.support.calls import edit, project_names, refused
from tests.support.page import Visitor
from tests.support.permissions import grant_globally, rules
from tests.support.programs import eventually
from tests.support.projects import LABELS, dproj, groupproj, put, unit
from tests.support.sdk import ERAS, call, over_http


@pytest.fixture
def waiting_edit(monkeypatch):
    """Runs a block while an edit has passed the gate, and has not written yet. Then it lets the edit end."""
    planning, go_on, destinations = threading.Event(), threading.Event(), writing.destinations

    def slowly(*arguments):
        planning.set()
        assert go_on.wait(30)
        return destinations(*arguments)

    monkeypatch.setattr(writing, "destinations", slowly)

    @contextmanager
    def waiting(server, file=LABELS):
        with ThreadPoolExecutor() as pool:
            editing = pool.submit(edit, server, file, "= 12", "= 13")
            assert planning.wait(30)
            try:
                yield
            finally:
                go_on.set()
            editing.result()

    return waiting


@pytest.mark.parametrize("level", ["never", "ask"])
def test_a_lowered_level_stops_a_waiting_edit(start, project, home, waiting_edit, level):
    grant_globally(home, "project_read", "project_write")
    server, before = start(project, allow=""), (project / LABELS).read_bytes()
    with refused("permission_denied", "took project_write", "while this call waited"), waiting_edit(server):
        rules(project / "Ledger.dproj", project_write=level)
    assert (project / LABELS).read_bytes() == before


def test_resetting_the_chats_grants_stops_a_waiting_edit(start, project, home, waiting_edit):
    grant_globally(home, "project_read")
    server, before = start(project, ide="fake", allow=""), (project / LABELS).read_bytes()
    server.user.answer("session")
    with refused("permission_denied", "took project_write"), waiting_edit(server):
        Visitor().ask("reset_sessions")
    assert (project / LABELS).read_bytes() == before
    assert len(server.user.questions) == 1


def test_once_lasts_for_its_call(start, project, home, waiting_edit):
    grant_globally(home, "project_read")
    server = start(project, ide="fake", allow="")
    server.user.answer("once")
    with waiting_edit(server):
        Visitor().ask("reset_sessions")
    assert b"= 13" in (project / LABELS).read_bytes()


@pytest.mark.parametrize("group", ["project_read", "project_write"])
def test_a_neighbours_new_never_stops_a_waiting_edit(start, tmp_path, waiting_edit, group):
    licence = put(tmp_path / "Private/Lic.pas", unit("Lic", "const Days = 12;"))
    private = dproj(tmp_path / "Private/Private.dproj")
    server = start(dproj(tmp_path / "Clone/Clone.dproj", ["..\\Private\\Lic.pas"]))
    with refused("permission_denied", f"{group} is set to never"), waiting_edit(server, licence):
        rules(private, **{group: "never"})
    assert b"= 12" in licence.read_bytes()


def test_a_level_lowered_during_a_later_question_stops_the_call(start, project):
    server = start(
        groupproj(project / "All.groupproj", ["Ledger.dproj", "tests\\LedgerTests.dproj"]), ide="fake", patience=30
    )
    before = project_names(server)
    with ThreadPoolExecutor() as pool:
        removing = pool.submit(server.call, "project_remove", project="Ledger")
        eventually(lambda: server.user.questions)
        rules(project / "Ledger.dproj", project_write="never")
        server.user.press("Remove")
        with refused("permission_denied", "took project_write"):
            removing.result()
    assert project_names(server) == before


@pytest.mark.parametrize("era", ERAS)
def test_a_client_that_cancels_the_question_did_not_deny(start, project, era):
    server, asked = start(project, allow=""), []

    async def cancel(context, params):
        asked.append(params.message)
        return ElicitResult(action="cancel")

    async def work():
        async with over_http(server, era, elicitation_callback=cancel) as client:
            refusal = await call(client, "file_read", file=LABELS)
            assert "dai permissions set project_read always" in refusal
            assert "user denied" not in refusal
            visitor = Visitor()
            (request,) = visitor.requests()
            visitor.ask("answer", id=request["id"], level="once")
            assert "Größe" in (await call(client, "file_read", file=LABELS))["content"]

    asyncio.run(work())
    assert len(asked) == 1


def test_a_client_that_cancels_a_confirmation_did_not_decline(start, project):
    server = start(groupproj(project / "All.groupproj", ["Ledger.dproj", "tests\\LedgerTests.dproj"]))

    async def cancel(context, params):
        return ElicitResult(action="cancel")

    async def work():
        async with over_http(server, "legacy", elicitation_callback=cancel) as client:
            return await call(client, "project_remove", project="LedgerTests")

    assert "cannot ask for it. Ask the user to do it." in asyncio.run(work())
    assert project_names(server) == ["Ledger", "LedgerTests"]
