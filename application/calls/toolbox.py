"""Running a call: arguments first, then permission, then the function."""

import asyncio
import hashlib
import json
from functools import partial

from application.calls.call import Call, Services
from application.calls.conversion import parse_arguments
from application.calls.declaration import Offering, Tool
from application.calls.failures import reported
from application.permissions.passing import guarding_needs, pass_gate, withdrawn
from application.ports.client import Caller, Json, MissingCapability
from application.workspace.reach import Reach
from domain.errors import Code, DaiError
from domain.permissions.levels import Group, Need

_ROUNDS = 4
"""How often a call may find that its needs changed while the user was answering."""
_DECISIONS: dict[str, str] = {Code.PERMISSION_DENIED: "denied", Code.PERMISSION_PENDING: "pending"}
_canonical = json.JSONEncoder(sort_keys=True).encode


async def run(services: Services, offering: Offering, given: Json, caller: Caller) -> object:
    call = Call(offering.name, caller, services, partial(fingerprint, offering.key, given))
    accounting, outcome, decision, subject = services.accounting, "cancelled", None, ""
    if isinstance(offering, Tool):
        accounting.count(offering.name)
    try:
        arguments: object = parse_arguments(offering.arguments, given)
        subject = _subject(arguments)
        await _place(call, arguments)
        if not offering.quiet(arguments):
            accounting.note_work()
        await _admit(call, offering, arguments, subject)
        decision = "allowed"
        caller.channel.begin()
        value = await offering.function(call, arguments)
        outcome = "ok"
        return value
    except Exception as error:
        outcome = error.code if isinstance(error, DaiError) else Code.INTERNAL_ERROR
        raise
    except (asyncio.CancelledError, GeneratorExit):
        raise
    except BaseException as error:
        # SystemExit, as from a library's `sys.exit()`, would otherwise end the event loop.
        outcome = Code.INTERNAL_ERROR
        raise reported(error, offering.name) from None
    finally:
        accounting.log(caller, offering.name, subject, call.asked, decision or _DECISIONS.get(outcome, "none"), outcome)


def check_client(tool: Tool, caller: Caller) -> None:
    for capability in tool.requires:
        if not caller.supports(capability):
            raise MissingCapability(capability)


async def is_refused(services: Services, offering: Offering, given: Json, caller: Caller) -> bool:
    """Whether this call would be turned down without a question. It asks nothing, and uses up no answer."""
    call = Call(offering.name, caller, services, partial(fingerprint, offering.key, given))
    arguments: object = parse_arguments(offering.arguments, given)
    await _place(call, arguments)
    levels = await call.levels(await guarding_needs(call, list(await offering.needs(call, arguments))))
    return any(level.refuses for level in levels.values())


async def _place(call: Call, arguments: object) -> None:
    """Settles what the call's scope will depend on: where the caller works, and which project it names."""
    if call.services.has_projects:
        call.caller = await call.services.scopes.placed(call.caller)
    named = getattr(arguments, "project", None)
    call.reach = Reach(named if isinstance(named, str) else None)


async def _admit(call: Call, offering: Offering, arguments: object, subject: str) -> None:
    for _ in range(_ROUNDS):
        try:
            asked = await offering.needs(call, arguments)
        except DaiError as error:
            # A silent IDE may well have that project open.
            if error.code in (Code.NO_PROJECT, Code.OUTSIDE_WORKSPACE) and (scope := await call.scope()).ide:
                scope.survey.raise_fault()
            raise
        needs = _distinct([need for need in asked if need.group is not Group.REFERENCE_READ])
        call.asked = await guarding_needs(call, needs)
        if await pass_gate(call, needs, subject):
            return
        call.look_again()
    raise withdrawn()


def _distinct(needs: list[Need]) -> tuple[Need, ...]:
    return tuple(dict.fromkeys(needs) if len(needs) > 1 else needs)


def _subject(arguments: object) -> str:
    """Shown in a prompt, so it cannot bring lines of its own. Of a long path, the end tells which file it is."""
    named = getattr(arguments, "file", None) or getattr(arguments, "directory", None)
    return "".join(filter(str.isprintable, named[-300:])) if isinstance(named, str) else ""


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(_canonical(parts).encode()).hexdigest()
