"""Carrying out plans: one after the other, until one fails."""

import asyncio
import time
from collections.abc import Sequence
from pathlib import PurePath

from attrs import evolve

from application.building.freshness import outlast
from application.building.headless import HeadlessBuild
from application.building.in_ide import build_in_ide
from application.building.places import Places
from application.building.plans import Plan
from application.building.progress import Progress
from application.building.recipes import Route, code_page_notes
from application.building.records import Build, Outcome
from application.building.saving import save_buffers, unseen_changes
from application.building.targets import targets_of
from application.building.withholding import withheld_variables
from application.calls.call import Call
from application.permissions.further import confirm_still_allowed
from application.ports.ide import Capability


async def build_all(call: Call, plans: Sequence[Plan], progress: Progress) -> list[Build]:
    builds, done = call.services.workshop.builds, list[Build]()
    with builds.claimed([plan.project.file for plan in plans]):
        saved, last_look = await save_buffers(call), 0
        for number, plan in enumerate(plans, 1):
            progress.now(f"Building {plan.project.name}" + (f" ({number} of {len(plans)})" if plans[1:] else ""))
            began = time.time_ns()
            done.append(await _build(call, plan, saved))
            last_look = max(last_look, _last_look(plan, began))
            builds.keep(done[-1])
            if not done[-1].outcome.succeeded:
                break
        await outlast(last_look)
    return done


def _last_look(plan: Plan, began_ns: int) -> int:
    """The latest file time that the next build could take for no change. Delphi's compilers are not known to."""
    if plan.recipe and plan.recipe.route is Route.FREE_PASCAL:
        return began_ns
    # Lazarus compares the sources with a file that it writes last.
    return time.time_ns() if plan.project.is_lazarus else 0


async def _build(call: Call, plan: Plan, saved: tuple[PurePath, ...]) -> Build:
    scope, workshop, began = await call.scope(), call.services.workshop, time.monotonic()
    project, recipe = plan.project, plan.recipe

    async def compile_it(full: bool) -> Outcome:
        await confirm_still_allowed(call)
        if recipe:
            return await HeadlessBuild(workshop, scope, plan, recipe).run(full)
        return await build_in_ide(scope.ide_for(Capability.BUILD), plan, full)

    if recipe:
        compiler = recipe.compiler
    else:
        compiler = f"{scope.ide_for(Capability.BUILD).identity.name or 'The IDE'} (in the IDE)"
    targets = await asyncio.to_thread(targets_of, scope, project, recipe)
    outcome = await workshop.freshness.build(scope, targets, plan.order.full, compile_it)
    own, foreign = await asyncio.to_thread(Places(scope.disk, project).parted, outcome.diagnostics, scope.boundary)
    notes = (
        *outcome.notes,
        *(recipe.notes if recipe else ()),
        *code_page_notes(scope, project, recipe),
        *await unseen_changes(call, saved),
    )
    return Build(
        project=project.file,
        full=plan.order.full,
        compiler=compiler,
        configuration=project.description.configuration,
        platform=recipe.platform if recipe else project.description.platform,
        target=recipe.target if recipe else project.target,
        duration_ms=round(1000 * (time.monotonic() - began)),
        saved_files=saved,
        outcome=evolve(outcome, diagnostics=own + foreign, notes=notes),
        withheld_variables=await withheld_variables(call) if recipe else (),
        foreign_count=len(foreign),
    )
