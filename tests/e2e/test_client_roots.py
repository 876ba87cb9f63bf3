"""The client's `roots/list` stands in for a working folder that says nothing."""

import asyncio
import warnings

import pytest
from mcp import types

from tests.support.projects import copy_example, dproj, put
from tests.support.sdk import ERAS, call, over_http, through_bridge


class Roots:
    """A client's roots, and how often it was asked for them."""

    def __init__(self, *uris):
        self.uris = list(uris)
        self.asked = 0

    async def answer(self, context):
        self.asked += 1
        return types.ListRootsResult(roots=[types.Root(uri=uri) for uri in self.uris])


async def active(client):
    return (await call(client, "ide_status"))["active_project"]


@pytest.mark.parametrize("era", ERAS)
def test_a_bridge_in_the_home_folder_works_in_the_clients_root(start, tmp_path, user_home, era):
    start()
    project = dproj(tmp_path / "mein Ordner ä/src/App.dproj").resolve()
    notes = put(tmp_path / "notes/todo.txt", "").parent
    roots = Roots(notes.as_uri(), (tmp_path / "gone").as_uri(), user_home.as_uri(), project.parents[1].as_uri())

    async def agent():
        async with through_bridge(cwd=user_home, era=era, list_roots_callback=roots.answer) as client:
            return [await active(client), await active(client)]

    assert (asyncio.run(agent()), roots.asked) == ([str(project)] * 2, 1)


def test_changed_roots_are_asked_for_again(start, tmp_path, user_home):
    start()
    first, second = (dproj(tmp_path / name / "App.dproj").resolve() for name in ("one", "two"))
    roots = Roots(first.parent.as_uri())

    async def agent():
        async with through_bridge(cwd=user_home, era="legacy", list_roots_callback=roots.answer) as client:
            before = await active(client)
            roots.uris = [second.parent.as_uri()]
            with warnings.catch_warnings(action="ignore"):
                await client.send_roots_list_changed()
            return [before, await active(client)]

    assert asyncio.run(agent()) == [str(first), str(second)]


def test_a_working_folder_with_pascal_goes_before_the_roots(start, project, tmp_path):
    start()
    roots = Roots(copy_example(tmp_path / "other").as_uri())

    async def agent():
        async with through_bridge(cwd=project, list_roots_callback=roots.answer) as client:
            return await active(client)

    assert (asyncio.run(agent()), roots.asked) == (str(project / "Ledger.dproj"), 0)


@pytest.mark.parametrize("era", ERAS)
def test_an_http_client_gets_its_root_only_from_a_server_without_a_project(start, project, tmp_path, era):
    other = copy_example(tmp_path / "other")

    async def agent(server):
        async with over_http(server, era, list_roots_callback=Roots(other.as_uri()).answer) as client:
            return await active(client)

    assert asyncio.run(agent(start())) == str(other / "Ledger.dproj")
    assert asyncio.run(agent(start(project))) == str(project / "Ledger.dproj")
