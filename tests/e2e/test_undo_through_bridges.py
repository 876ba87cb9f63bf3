"""Whose changes `edit_undo` takes back when agents come through `dai stdio`."""

import asyncio

from tests.support.programs import dai
from tests.support.projects import LABELS, put
from tests.support.sdk import call, through_bridge


def test_a_bridge_keeps_its_changes_over_a_restart_and_another_does_not_get_them(project, home):
    put(home / "settings.toml", "port = 0\n[permissions]\nproject_read = 'always'\nproject_write = 'always'\n")
    before = (project / LABELS).read_bytes()

    async def work():
        async with through_bridge(project, era="legacy") as own, through_bridge(project, era="legacy") as other:
            sha256 = (await call(own, "file_read", file=LABELS))["sha256"]
            edits = [{"old_text": "= 12", "new_text": "= 13"}]
            made = await call(own, "file_edit", file=LABELS, edits=edits, expected_sha256=sha256, save=True)
            assert (await call(other, "edit_undo")).startswith("not_found: ")
            await asyncio.to_thread(dai, "stop")
            assert (await call(own, "edit_undo"))["undone"] == made["entry_id"]

    asyncio.run(work())
    assert (project / LABELS).read_bytes() == before
