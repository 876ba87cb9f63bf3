"""One handler, both eras, over HTTP and through the bridge, with the official SDK as the client."""

import asyncio
import json

import pytest
from mcp import types

import dai
from tests.support.programs import dai as run_dai
from tests.support.projects import LABELS
from tests.support.sdk import ERAS, call, over_http, over_stdio, through_bridge

pytestmark = [pytest.mark.parametrize("era", ERAS), pytest.mark.filterwarnings("ignore:.*(deprecated|removed) as of")]
each_way = pytest.mark.parametrize("connect", [over_http, over_stdio])
NAME = {"type": "object", "properties": {"name": {"type": "string"}}}


@pytest.fixture
def extension():
    return dai.Server("features")


@pytest.fixture
def server(start, project, extension):
    return start(project, ide="fake", extensions=[extension])


async def elicit(context, params):
    return types.ElicitResult(action="accept", content=None if params.mode == "url" else {"name": "Größe"})


async def sample(context, params):
    text = types.TextContent(type="text", text=params.messages[0].content.text.upper())
    return types.CreateMessageResult(role="assistant", content=text, model="test")


async def roots(context):
    return types.ListRootsResult(roots=[types.Root(uri="file:///work")])


async def until(probe):
    async with asyncio.timeout(30):
        while not probe():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


@each_way
def test_a_handler_asks_reports_and_runs_once(server, extension, connect, era):
    runs, progress, logs = [], [], []

    @extension.tool()
    async def interview(context: dai.Context):
        runs.append(context.client)
        name = (await context.elicit("Who?", NAME)).content["name"]
        visited = await context.elicit_url("Sign in", "https://example.com/")
        loud, folders = await asyncio.gather(context.sample("quiet"), context.roots())
        context.log("hidden", "debug")
        context.log("shown", "warning")
        context.progress(1, 2, "half")
        await asyncio.sleep(0.05)
        return {"answers": [name, bool(visited), loud, folders]}

    async def on_progress(*report):
        progress.append(report)

    async def on_log(params):
        logs.append(params.data)

    async def work():
        callbacks = {"elicitation_callback": elicit, "sampling_callback": sample, "list_roots_callback": roots}
        async with connect(server, era, logging_callback=on_log, log_level="info", **callbacks) as client:
            return (await client.call_tool("interview", {}, progress_callback=on_progress)).structured_content

    assert asyncio.run(work()) == {"answers": ["Größe", True, "QUIET", ["file:///work"]]}
    assert (len(runs), progress, logs) == (1, [(1, 2, "half")], ["shown"])


@each_way
def test_an_answer_that_does_not_fit_the_form_never_reaches_the_handler(server, extension, connect, era):
    @extension.tool()
    async def count(context: dai.Context):
        schema = {"type": "object", "properties": {"name": {"type": "integer"}}}
        return dict((await context.elicit("How many?", schema)).content)

    async def work():
        async with connect(server, era, elicitation_callback=elicit) as client:
            return await call(client, "count")

    assert "does not fit the form: name must be a whole number" in asyncio.run(work())


@each_way
def test_cancelling_reaches_the_handler(server, extension, connect, era):
    events = []

    @extension.tool()
    async def forever():
        events.append("started")
        try:
            await asyncio.Future()
        finally:
            events.append("ended")

    async def work():
        async with connect(server, era) as client:
            waiting = asyncio.create_task(client.call_tool("forever", {}))
            await until(lambda: events)
            waiting.cancel()
            await until(lambda: len(events) == 2)
            assert (await call(client, "ide_status"))["name"] == "DAI"

    asyncio.run(work())


@each_way
def test_a_call_that_takes_long_is_a_job_whose_question_still_arrives(start, project, extension, connect, era):
    @extension.tool()
    async def slow(context: dai.Context):
        await asyncio.sleep(0.4)
        return dict((await context.elicit("Who?", NAME)).content)

    async def work():
        async with connect(
            start(project, extensions=[extension], job_after=0.2), era, elicitation_callback=elicit
        ) as client:
            status = await call(client, "slow")
            while status["state"] in ("working", "input_required"):
                status = await call(client, "job_status", job_id=status["job_id"])
            return status["result"]

    assert asyncio.run(work()) == {"name": "Größe"}


@each_way
def test_dais_own_prompts_resources_and_completion(server, project, connect, era):
    server.user.type(LABELS, "'Net'", "'Netto'")

    async def work():
        async with connect(server, era) as client:
            assert [one.name for one in (await client.list_prompts()).prompts] == [
                "explain_unit",
                "fix_build",
                "write_tests",
            ]
            reference = types.PromptReference(type="ref/prompt", name="explain_unit")
            assert (await client.complete(reference, {"name": "file", "value": "labels"})).completion.values == [LABELS]
            unit, task = (await client.get_prompt("write_tests", {"file": LABELS, "framework": "DUnit"})).messages
            assert ("'Netto'" in unit.content.resource.text, "with DUnit." in task.content.text) == (True, True)

            assert "Ledger.dproj" in (await client.read_resource("dai://projects")).contents[0].text
            rows = json.loads((await client.read_resource("dai://buffers")).contents[0].text)["buffers"]
            (uri,) = [row["uri"] for row in rows if row["modified"]]
            assert (await client.read_resource(uri)).contents[0].text == server.user.text(LABELS)

    asyncio.run(work())


@each_way
def test_subscribers_hear_of_typing_and_of_a_new_tool(server, extension, project, connect, era):
    uri, heard = f"dai://buffer/{(project / LABELS).as_posix()}", set()
    server.user.open(LABELS)

    async def on_message(message):
        heard.add(getattr(message, "method", None))

    async def provoke():
        async with asyncio.timeout(30):
            while not {"notifications/resources/updated", "notifications/tools/list_changed"} <= heard:
                server.user.type(LABELS, "unit", "unit ")
                extension.tool("late")(lambda: "here")
                await asyncio.sleep(0.1)

    async def work():
        async with connect(server, era, message_handler=on_message) as client:
            if era == "legacy":
                await client.subscribe_resource(uri)
                await provoke()
            else:
                async with client.listen(tools_list_changed=True, resource_subscriptions=[uri]):
                    await provoke()
            assert (await client.call_tool("late", {})).content[0].text == "here"

    asyncio.run(work())


def test_the_bridge_lists_the_core_tools_and_survives_a_restart(project, era):
    async def work():
        async with through_bridge("--core", project, era=era) as client:
            names = [tool.name for tool in (await client.list_tools()).tools]
            assert ("file_edit" in names, "ui_input_box" in names) == (True, False)
            await asyncio.to_thread(run_dai, "stop")
            assert (await call(client, "ui_balloon_hint", message="x")).startswith("unknown_tool: ")

    asyncio.run(work())
