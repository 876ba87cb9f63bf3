"""Agents, a user and mishaps at random, on the fake IDE and headless.

No user text is lost, nothing happens without permission, no change stands half on disk, and chats stay apart.

`DAI_SIMULATION=0-99 pytest -n0 -s tests/simulation` runs those seeds with 1,000 steps each, and prints the counts.
"""

import asyncio
import os
import time
from collections import Counter
from contextlib import AsyncExitStack

import pytest

from adapters.ota import records
from tests.simulation.loop import SteppedLoop
from tests.simulation.simulation import Simulation

_FIRST, _, _LAST = os.environ.get("DAI_SIMULATION", "").partition("-")
SEEDS, STEPS = (range(int(_FIRST), int(_LAST or _FIRST) + 1), 1000) if _FIRST else ((0, 3, 4, 6, 10), 250)
_EPOCH = 1_600_000_000
"""Before any file's time, so that no cache depends on how fast the run is."""


def simulate(seed, steps, folder):
    loop, stack = SteppedLoop(), AsyncExitStack()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(time, "monotonic", loop.time)
        patch.setattr(time, "time", lambda: _EPOCH + loop.now)
        patch.setattr(time, "time_ns", lambda: int((_EPOCH + loop.now) * 10**9))
        patch.setattr(records, "running_delphis", list)
        simulation = Simulation(seed, folder.resolve(), loop)
        loop.complete(stack.enter_async_context(simulation.world.running()))
        try:
            simulation.run(steps)
        except Exception as error:
            error.add_note("\n".join([f"DAI_SIMULATION={seed} repeats this. The last steps:", *simulation.log[-40:]]))
            raise
        finally:
            simulation.world.ide.main.hanging = False
            loop.complete(stack.aclose())
            loop.complete(_end_all_tasks())
            loop.close()
    return simulation


async def _end_all_tasks():
    while tasks := asyncio.all_tasks() - {asyncio.current_task()}:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


@pytest.fixture(scope="module")
def tally():
    counts = Counter()
    yield counts
    print("", *(f"{number:7} {kind}" for kind, number in sorted(counts.items())), sep="\n")


@pytest.mark.timeout(600)
@pytest.mark.parametrize("seed", SEEDS)
def test_no_text_is_lost_and_nothing_happens_without_permission(seed, tmp_path, tally):
    counts = simulate(seed, STEPS, tmp_path).tally
    tally.update(counts)
    assert counts["outcome file_read ok"], "A run in which nothing is allowed shows nothing"


def test_a_seed_gives_the_same_run(tmp_path):
    first, second = (simulate(1, 100, tmp_path / name).log for name in ("one", "other"))
    assert first == second
