"""The permission for files that a change turns out to reach only once it is worked out."""

from collections.abc import Iterable
from pathlib import PurePath

from application.calls import needs
from application.calls.call import Call
from application.ports.disk import Resolved
from domain.errors import Code, DaiError
from domain.permissions.levels import Level, Question

_ROUNDS = 3


async def admit_changes(
    call: Call, files: Iterable[PurePath], closed: Iterable[PurePath] = (), models: bool = False
) -> None:
    """The user may take long over this, so the change has to check that its files still stand."""
    reached = [
        *await needs.changing(call, [Resolved(path) for path in files], models),
        *await needs.closing(call, closed),
    ]
    question = Question(
        call.tool, tuple(dict.fromkeys(one for one in reached if one not in call.granted)), call.caller.name
    )
    for _ in range(_ROUNDS):
        if not question.needs or await call.services.gate.admit(await call.petition(), question):
            # An answer of `once` is used up now, and has to last for the rest of the call.
            call.granted |= frozenset(question.needs)
            return
    raise DaiError(Code.PERMISSION_PENDING, "The question was withdrawn, and nothing was done. Call again.")


async def confirm_still_allowed(call: Call) -> None:
    """Raises `permission_denied` if the owner has taken away a permission that this call passed with. Asks nothing."""
    for need, level in (await call.levels(call.granted)).items():
        if level is Level.NEVER:
            raise DaiError(Code.PERMISSION_DENIED, f"The user took {need.group} away while this call waited.")
