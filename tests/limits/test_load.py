"""The bounds on calls under way, on their messages, and on what jobs keep."""

import asyncio
import json
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

import dai
from adapters.stdio.lanes import Lanes
from application.jobs.run import Run
from application.jobs.store import Jobs
from domain.errors import DaiError
from tests.limits.test_mcp import MESSAGE, connected, ping_with, session
from tests.support.http import request, send, stateless
from tests.support.page import Visitor
from tests.support.programs import DAI, eventually

FOR_ONE = 256


@pytest.fixture
def busy(start, project):
    """A server with a tool that never ends, and one that takes every ordinary worker thread."""
    extension, release, under_way = dai.Server("busy"), threading.Event(), set()

    @extension.tool()
    async def block(number: int, text: str = ""):
        under_way.add(number)
        await asyncio.Future()

    @extension.tool()
    async def take_all_threads():
        for _ in range(100):
            asyncio.get_running_loop().run_in_executor(None, release.wait)

    server = start(project, extensions=[extension])
    server.under_way = under_way
    try:
        yield server
    finally:
        release.set()


def blocking(number, text=""):
    return request("tools/call", name="block", arguments={"number": number, "text": text}) | {"id": number}


def begin(stack, server, headers, message):
    body = json.dumps(message).encode()
    return stack.enter_context(connected(server, "POST", headers | {"Content-Length": len(body)}, body))


def refusal(answer):
    return answer[1]["error"]["message"] if "error" in answer[1] else answer[1]["result"]["content"][0]["text"]


def test_a_client_at_its_bound_is_refused_and_starves_neither_the_owner_nor_a_cancellation(busy):
    greedy = session(busy, "2025-03-26")
    with ExitStack() as stack:
        for number in range(FOR_ONE):
            begin(stack, busy, greedy, blocking(number))
        eventually(lambda: len(busy.under_way) == FOR_ONE)
        for message in (blocking(FOR_ONE), request("prompts/list")):
            assert refusal(send(busy, message, greedy)).startswith("too_many_jobs: Too many calls are under way")
        (member,) = send(busy, [blocking(FOR_ONE)], greedy)[1]
        assert member["result"]["isError"]

        assert send(busy, request("ping"), greedy)[1]["result"] == {}
        assert "prompts" in stateless(busy, "prompts/list")[1]["result"]
        busy.call("take_all_threads")
        assert Visitor().ask("overview")["projects"]
        cancelling = request("tools/call", name="job_cancel", arguments={"job_id": "none"})
        assert refusal(send(busy, cancelling, greedy)).startswith("not_found")
        send(busy, {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 0}}, greedy)
        eventually(lambda: "result" in send(busy, request("prompts/list"), greedy)[1])


def test_all_clients_together_have_a_bound_too(busy):
    with ExitStack() as stack:
        for first in range(0, 4 * FOR_ONE, FOR_ONE):
            headers = session(busy, "2025-03-26")
            for start in range(first, first + FOR_ONE, 64):
                begin(stack, busy, headers, [blocking(number) for number in range(start, start + 64)])
        eventually(lambda: len(busy.under_way) == 4 * FOR_ONE)
        result = stateless(busy, "tools/call", name="ide_status")[1]["result"]
        assert (result["isError"], result["resultType"]) == (True, "complete")
        status, _, headers = stateless(busy, "prompts/list")
        assert (status, headers["Retry-After"]) == (503, "60")


def test_messages_hold_their_room_until_their_calls_end(busy):
    """Commas may each stand for a value, so these messages count as the largest do."""
    greedy, heavy, further = session(busy), "," * 600_000, ping_with(b'"' + b"x" * 10_000 + b'"')
    with ExitStack() as stack:
        for number in range(2):
            begin(stack, busy, greedy, blocking(number, heavy))
        eventually(lambda: len(busy.under_way) == 2)
        assert "64 MiB for one client" in refusal(send(busy, further, greedy))
        assert send(busy, further, session(busy))[0] == send(busy, request("ping"), greedy)[0] == 200
        send(busy, {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 0}}, greedy)
        eventually(lambda: send(busy, further, greedy)[0] == 200)


def test_a_message_holds_its_room_while_it_arrives(capped):
    headers, further = session(capped), ping_with(b'"' + b"x" * 10_000 + b'"')
    with ExitStack() as stack:
        for framing, start in (({"Content-Length": MESSAGE}, b""), ({"Transfer-Encoding": "chunked"}, b"2710\r\n")):
            stack.enter_context(connected(capped, "POST", headers | framing, start + b" " * 10_000 + b"\r\n"))
        eventually(lambda: send(capped, further, headers)[0] == 503)
    eventually(lambda: send(capped, further, headers)[0] == 200)


@pytest.mark.parametrize("count", [12, pytest.param(64, marks=pytest.mark.full_size)])
def test_a_flood_of_the_largest_messages_fits_the_memory(capped, count):
    body = ping_with(b'"' + b"x" * (MESSAGE - 100) + b'"')
    with ThreadPoolExecutor(count) as threads:
        statuses = set(threads.map(lambda _: send(capped, body, session(capped))[0], range(count)))
    assert 200 in statuses
    assert statuses <= {200, 503}


def test_the_bridge_lets_a_cancellation_pass_the_requests_that_wait(busy, monkeypatch):
    monkeypatch.setenv("DAI_MCP_TOKEN", busy.token)
    opening = request("initialize", protocolVersion="2025-11-25", capabilities={}) | {"id": "opening"}
    cancelling = request("tools/call", name="job_cancel", arguments={"job_id": "none"}) | {"id": "cancelling"}
    lines = "".join(json.dumps(line) + "\n" for line in (opening, *map(blocking, range(130)), cancelling))
    with subprocess.Popen([*DAI, "stdio", "--url", busy.url], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as bridge:
        try:
            bridge.stdin.write(lines.encode())
            bridge.stdin.flush()
            assert [json.loads(bridge.stdout.readline())["id"] for _ in range(2)] == ["opening", "cancelling"]
        finally:
            bridge.kill()


def test_the_bridge_takes_an_id_again_as_soon_as_it_is_answered(headless, monkeypatch):
    monkeypatch.setenv("DAI_MCP_TOKEN", headless.token)
    opening = request("initialize", protocolVersion="2025-11-25", capabilities={})
    with subprocess.Popen(
        [*DAI, "stdio", "--url", headless.url], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as bridge:
        for message in (opening, *[request("ping")] * 300):
            bridge.stdin.write(json.dumps(message).encode() + b"\n")
            bridge.stdin.flush()
            assert "result" in json.loads(bridge.stdout.readline())


def test_the_bridges_queue_has_a_size():
    lanes, release = Lanes(1, room=10), threading.Event()
    assert [lanes.submit(release.wait, size) for size in (6, 4, 1)] == [True, True, False]
    release.set()
    lanes.wait(30)
    assert lanes.submit(release.wait, 10)


def test_jobs_keep_messages_and_results_within_their_room():
    async def work():
        jobs = Jobs(room=1000)

        def kept(owner, work, weight=0):
            run = Run("tool", is_patient=True, weight=weight)
            run.start(work)
            jobs.keep(run, owner)
            return run

        async def finished(owner, size):
            run = kept(owner, asyncio.sleep(0, {"text": "x" * size}))
            await asyncio.wait([run.task])
            return run

        kept("a", asyncio.sleep(3600), 600)
        with pytest.raises(DaiError, match=r"too_many_jobs: .*messages"):
            kept("a", asyncio.sleep(3600), 600)

        others, own, collected = await finished("b", 300), await finished("a", 300), await finished("a", 300)
        jobs.collected(collected)
        await finished("a", 300)
        assert (jobs.find(own.id, "a"), jobs.find(collected.id, "a")) == (own, None)
        await finished("a", 300)
        assert (jobs.find(others.id, "b"), jobs.find(own.id, "a")) == (others, None)
        huge = await finished("a", 5000)
        assert (jobs.find(others.id, "b"), jobs.find(huge.id, "a")) == (None, huge)
        jobs.close()

    asyncio.run(work())
