"""Taking a call's needs to the gate."""

from collections.abc import Collection

from application.calls.call import Call
from domain.errors import Code, DaiError
from domain.permissions.levels import Need, Question


async def pass_gate(call: Call, needs: tuple[Need, ...], subject: str = "") -> bool:
    """Returns whether the call has them now. If not, the user was asked meanwhile, and the caller tries again."""
    if not needs:
        return True
    related: list[Need] = []
    guarding = await guarding_needs(call, needs)
    if any(need.project for need in needs):
        plain = {need.plain for need in guarding}
        outside_needs = (await call.scope()).boundary.outside_needs
        related = list(dict.fromkeys(need for some in outside_needs.values() for need in some if need.plain in plain))
    question = Question(call.tool, guarding, call.caller.name, subject)
    admission = await call.services.gate.admit(await call.petition(), question, related)
    if admission is None:
        return False
    # An answer of `once` is used up now, and has to last for the rest of the call.
    call.granted |= frozenset((*needs, *admission.levels))
    call.admissions.append(admission)
    return True


async def guarding_needs(call: Call, needs: Collection[Need]) -> tuple[Need, ...]:
    """Returns the needs that the gate has to meet for these. See `Boundary.guarding`."""
    if not any(need.project for need in needs):
        return tuple(needs)
    boundary = (await call.scope()).boundary
    return tuple(dict.fromkeys(map(boundary.guarding, needs)))


def withdrawn() -> DaiError:
    return DaiError(Code.PERMISSION_PENDING, "The question was withdrawn, and nothing was done. Call again.")
