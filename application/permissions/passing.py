"""Taking a call's needs to the gate."""

from application.calls.call import Call
from domain.errors import Code, DaiError
from domain.permissions.levels import Need, Question


async def pass_gate(call: Call, needs: tuple[Need, ...], subject: str = "") -> bool:
    """Returns whether the call has them now. If not, the user was asked meanwhile, and the caller tries again."""
    if not needs:
        return True
    related: list[Need] = []
    if any(need.project for need in needs):
        outside_needs = (await call.scope()).boundary.outside_needs
        for plain in dict.fromkeys(need.plain for need in needs):
            related += outside_needs.get(plain, ())
    question = Question(call.tool, needs, call.caller.name, subject)
    admission = await call.services.gate.admit(await call.petition(), question, related)
    if admission is None:
        return False
    # An answer of `once` is used up now, and has to last for the rest of the call.
    call.granted |= frozenset(admission.levels)
    call.admissions.append(admission)
    return True


def withdrawn() -> DaiError:
    return DaiError(Code.PERMISSION_PENDING, "The question was withdrawn, and nothing was done. Call again.")
