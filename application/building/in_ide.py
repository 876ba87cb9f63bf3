"""A build by the IDE's own builder."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from application.building.plans import Plan
from application.building.records import Outcome
from application.ports.builder import IdeBuild
from application.ports.ide import Ide
from domain.builds.messages import from_ide
from domain.errors import Code, DaiError
from domain.projects.model import Project

_RESTORING_TRIES = 5


async def build_in_ide(ide: Ide, plan: Plan, full: bool) -> Outcome:
    notes: list[str] = []
    async with _selected(ide, plan, notes):
        try:
            async with asyncio.timeout(plan.order.seconds):
                built = await ide.build(plan.project.file, full, plan.order.clear_messages)
        except TimeoutError:
            built = None
    if built is None:
        return Outcome(succeeded=False, timed_out=True, notes=("The IDE was asked to stop the build.", *notes))
    return await asyncio.to_thread(_outcome, built, notes)


@asynccontextmanager
async def _selected(ide: Ide, plan: Plan, notes: list[str]) -> AsyncIterator[None]:
    """An IDE builds what is selected in it. The user's choice is put back afterwards."""
    if not plan.selects:
        yield
        return
    wanted = plan.project.description
    await ide.select(plan.project.file, wanted.configuration, wanted.platform)
    try:
        yield
    finally:
        notes.append(f"The IDE still has {wanted.configuration}, {wanted.platform} selected.")
        with suppress(DaiError):
            await asyncio.shield(_restore(ide, plan.active))
            notes.pop()


async def _restore(ide: Ide, project: Project) -> None:
    """An IDE that was told to stop a build stays busy until it has done so."""
    for tries_left in reversed(range(_RESTORING_TRIES)):
        try:
            return await ide.select(project.file, project.description.configuration, project.description.platform)
        except DaiError as error:
            if error.code is not Code.IDE_BUSY or not tries_left:
                raise
    return None


def _outcome(built: IdeBuild, notes: list[str]) -> Outcome:
    read = (
        from_ide(one.text, one.severity, one.code, str(one.file) if one.file else None, one.line, one.column)
        for one in built.messages
    )
    return Outcome(
        succeeded=built.succeeded,
        diagnostics=tuple(filter(None, read)),
        log="\n".join(message.text for message in built.messages),
        notes=(*filter(None, [built.message]), *notes),
    )
