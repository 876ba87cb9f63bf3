"""Completing an argument. It asks for no permission, and offers nothing to a client that lacks one."""

import asyncio
import logging
from types import SimpleNamespace

import attrs

from application.calls.call import Call
from application.calls.declaration import Offering
from application.calls.failures import reported
from application.ports.client import Json
from domain.errors import DaiError
from domain.permissions.levels import Group, Need

COMPLETER_SECONDS = 5.0
_log = logging.getLogger(__name__)


async def completions(call: Call, offering: Offering, name: str, typed: str, others: Json) -> list[str]:
    complete = offering.completers.get(name)
    if complete is None:
        return []
    try:
        async with asyncio.timeout(COMPLETER_SECONDS):
            levels = await call.levels(await _needs(call, offering, others | {name: ""}))
            if not all(level.allows for level in levels.values()):
                return []
            return _ranked(list(await complete(call, typed, others)), typed.casefold())
    except TimeoutError:
        _log.warning("Completing %s of %s took too long", name, offering.name)
        return []
    except (Exception, asyncio.CancelledError, GeneratorExit):
        raise
    except BaseException as error:
        raise reported(error, offering.name) from None


async def _needs(call: Call, offering: Offering, given: Json) -> list[Need]:
    """The arguments are not all there yet. If they name nothing so far, the choices are the active project's."""
    defaults = {
        one.name: "" if one.default is attrs.NOTHING else one.default for one in attrs.fields(offering.arguments)
    }
    texts = {name: value for name, value in given.items() if value and isinstance(value, str)}
    try:
        return list(await offering.needs(call, SimpleNamespace(**(defaults | texts))))
    except DaiError:
        scope = await call.scope()
        if scope.ide:
            scope.survey.raise_fault()
        active = scope.workspace.active
        return [scope.boundary.guarding(Need(Group.PROJECT_READ, active.file if active else None))]


def _ranked(values: list[str], typed: str) -> list[str]:
    fitting = [value for value in dict.fromkeys(values) if typed in value.casefold()]
    return sorted(fitting, key=lambda value: not value.casefold().startswith(typed))
