"""From a call's arguments to a build that may begin. Every refusal is made here, before any question or change."""

import asyncio
import re
from collections.abc import Iterable, Sequence

from attrs import evolve, frozen

from application.building.outputs import check_buffers, check_project
from application.building.recipes import Recipe, recipe_for
from application.building.saving import to_save
from application.calls.call import Call
from application.ports.ide import Capability
from application.projects.current import as_held
from domain.errors import Code, DaiError
from domain.permissions.levels import Group, Need
from domain.projects.build_order import built_along
from domain.projects.model import Project

_PLATFORM = re.compile(r"\w+(?:-\w+)?", re.ASCII)


@frozen
class Order:
    configuration: str | None = None
    platform: str | None = None
    full: bool = False
    clear_messages: bool = True
    seconds: float = 1800.0


@frozen
class Plan:
    project: Project
    """In the configuration and for the platform to build."""
    active: Project
    """The same, as the workspace has it."""
    order: Order
    recipe: Recipe | None
    """None in the IDE."""

    @property
    def selects(self) -> bool:
        wanted, active = self.project.description, self.active.description
        return (wanted.configuration, wanted.platform) != (active.configuration, active.platform)


async def plan(call: Call, project: Project, order: Order) -> Plan:
    scope, workshop = await call.scope(), call.services.workshop
    workshop.builds.check_idle(project.file)
    if scope.ide:
        scope.ide_for(Capability.BUILD)
        check_buffers(scope)
        await _check_dependencies(call, project)
    chosen = await configured(call, project, order)
    recipe = None if scope.ide else await asyncio.to_thread(recipe_for, workshop.compilers, scope, chosen)
    await asyncio.to_thread(check_project, scope, chosen, recipe)
    active = await as_held(call, project) if order.configuration or order.platform else chosen
    planned = Plan(chosen, active, order, recipe)
    if scope.ide and planned.selects and not scope.offers(Capability.PROJECT_MODELS):
        raise DaiError(Code.UNSUPPORTED, "This IDE builds only what is selected in it. Ask the user to select that.")
    return planned


async def configured(call: Call, project: Project, order: Order) -> Project:
    if (order.configuration or order.platform) and not project.problem:
        facts = project.description
        if order.platform and not _PLATFORM.fullmatch(order.platform):
            raise DaiError(Code.INVALID_ARGUMENT, "platform is a name such as Win64, or x86_64-linux for Lazarus.")
        configuration = _known(project, "configuration", order.configuration, facts.configurations)
        platform = _known(project, "platform", order.platform, () if project.is_lazarus else facts.platforms)
        chosen = await asyncio.to_thread(call.services.loader.configured, project, configuration, platform)
        # One that the IDE has never saved has no file to read.
        wanted = evolve(facts, configuration=configuration or facts.configuration, platform=platform or facts.platform)
        project = evolve(project, description=wanted) if chosen.is_missing else chosen
    return await as_held(call, project)


async def needs_of(call: Call, plans: Iterable[Plan]) -> list[Need]:
    return [*(Need(Group.COMPILE, one.project.file) for one in plans), *(await to_save(call)).values()]


async def _check_dependencies(call: Call, project: Project) -> None:
    """An IDE builds them first."""
    scope = await call.scope()
    needed = built_along(project.file, await asyncio.to_thread(call.services.loader.dependencies, scope.workspace))
    for other in scope.workspace.guarded:
        if other.file in needed:
            await asyncio.to_thread(check_project, scope, await as_held(call, other))


def _known(project: Project, what: str, wanted: str | None, known: Sequence[str]) -> str | None:
    if not wanted:
        return None
    if project.file.suffix.lower() not in (".dproj", ".lpi"):
        if what == "platform" and wanted.lower() == (project.description.platform or "").lower():
            return None
        raise DaiError(Code.INVALID_ARGUMENT, f"{project.file} has no .dproj or .lpi, and so no {what} to choose.")
    found = next((name for name in known if name.lower() == wanted.lower()), None)
    if known and found is None:
        raise DaiError(Code.INVALID_ARGUMENT, f"{project.name} has no {what} {wanted!r}. It has: {', '.join(known)}.")
    return found or wanted
