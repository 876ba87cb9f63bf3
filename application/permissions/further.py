"""Permissions after a call has begun: for files that a change turns out to reach, and for what was taken away."""

import asyncio
from collections.abc import Collection, Iterable
from pathlib import PurePath

from attrs import evolve

from application.calls import needs
from application.calls.call import Call
from application.permissions.passing import pass_gate, withdrawn
from application.permissions.refusals import refusal
from application.ports.disk import Resolved
from application.workspace.scope import Scope
from application.workspace.scopes import Scopes
from domain.permissions.levels import Level, Need

_ROUNDS = 3


async def admit_changes(
    call: Call, files: Iterable[PurePath], closed: Iterable[PurePath] = (), models: bool = False
) -> None:
    """The user may take long over this, so the change has to check that its files still stand."""
    reached = await needs.changing(call, [Resolved(path) for path in files], models)
    reached += await needs.closing(call, closed)
    further = tuple(dict.fromkeys(need for need in reached if need not in call.granted))
    for _ in range(_ROUNDS):
        if await pass_gate(call, further):
            await confirm_still_allowed(call)
            return
    raise withdrawn()


async def confirm_still_allowed(call: Call, files: Collection[PurePath] = ()) -> None:
    """Raises `permission_denied` if the owner has taken away a permission that this call passed with. Asks nothing.

    `files` are those that it is about to change, for which another project may have said `never` meanwhile.
    """
    if call.admissions:
        await call.services.gate.confirm(await call.petition(), call.admissions)
    if files:
        restricted = await asyncio.to_thread(_restricted_now, call.services.scopes, await call.scope(), files)
        for need, level in (await call.levels(restricted)).items():
            if level is Level.NEVER:
                raise refusal(need, level, None)


def _restricted_now(scopes: Scopes, scope: Scope, files: Iterable[PurePath]) -> list[Need]:
    boundary = evolve(scope.boundary, restrictions=scopes.neighbourhood_of(scope.workspace))
    return [need for path in files for need in boundary.restricting_needs(path)]
