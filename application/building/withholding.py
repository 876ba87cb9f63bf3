"""Telling the caller which environment variables a process did not get."""

import asyncio
from collections.abc import Sequence

from application.calls.call import Call
from domain.wording import some_names

_MOST_NAMES = 40


async def withheld_variables(call: Call) -> tuple[str, ...]:
    """The names of the caller's variables that look secret and that the owner has not passed."""
    active = (await call.scope()).workspace.active
    changes = active.environment.for_programs if active else None
    return await asyncio.to_thread(call.services.workshop.processes.withheld, changes)


def withheld_note(names: Sequence[str]) -> str | None:
    if not names:
        return None
    listed = some_names(names, _MOST_NAMES)
    return (
        f"Withheld from its environment, as they look secret: {listed}. "
        "If it needs one, ask the user to run `dai pass-environment add NAME`."
    )
