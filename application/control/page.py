"""Who gets into the control page, and what they can ask for there.

Browsers and process lists keep links, so a link's ticket works once and briefly. The page trades it for a key.
"""

import asyncio
import secrets
import time
from collections.abc import Callable, Sequence
from typing import Any
from urllib.parse import urlencode

from attrs import evolve

from application.control import (
    activity,
    clients,
    code_pages,
    connection,
    indexes,
    overview,
    permissions,
    preferences,
    usage,
)
from application.control.actions import Action, Panel, name_of
from application.ports.client import BridgePlace, Caller, Json
from domain.errors import Code, DaiError

_TICKET_SECONDS = 120.0
_KEPT = 64
_ACTIONS = {
    name: one
    for module in (activity, clients, code_pages, connection, indexes, overview, permissions, preferences, usage)
    for name, one in vars(module).items()
    if isinstance(one, Action)
}


class Page:
    def __init__(self, panel: Panel, browse: Callable[[str], bool]) -> None:
        """`browse` shows an address in the owner's browser, tells whether it found one, and may block."""
        self._panel = panel
        self._browse = browse
        self._tickets: dict[str, float] = {}
        self._keys: list[str] = []

    async def link(self, section: str = "", place: BridgePlace | None = None) -> str:
        ticket = secrets.token_urlsafe(32)
        self._tickets = dict([*self._tickets.items(), (ticket, time.monotonic() + _TICKET_SECONDS)][-_KEPT:])
        wanted = {"ticket": ticket, "section": section, "workspace": await self._workspace(place)}
        return f"http://127.0.0.1:{self._panel.services.service.port}/ui/#{urlencode(wanted)}"

    async def open(self, section: str = "") -> None:
        if not await asyncio.to_thread(self._browse, await self.link(section)):
            raise DaiError(Code.UNSUPPORTED, "The server could open no browser. Run `dai ui` in a terminal.")

    def key_for(self, ticket: str) -> str | None:
        if self._tickets.pop(ticket, 0.0) < time.monotonic():
            return None
        self._keys = [*self._keys, secrets.token_urlsafe(32)][-_KEPT:]
        return self._keys[-1]

    def admits(self, key: str) -> bool:
        return any(secrets.compare_digest(key.encode(errors="replace"), own.encode()) for own in self._keys)

    async def texts(self, languages: Sequence[str]) -> Json:
        """For anyone, as a page that is locked says so in the owner's language."""
        wording = await self._panel.services.languages.wording(*languages)
        return {"language": wording.language, "messages": dict(wording.messages)}

    async def run(self, name: str, given: Json) -> Any:
        if name not in _ACTIONS:
            raise DaiError(Code.NOT_FOUND, "There is no such action.")
        port = self._panel.services.service.port
        result = await _ACTIONS[name].run(self._panel, given)
        has_moved = port != self._panel.services.service.port
        return {"result": result, "moved_to": await self.link("connection") if has_moved else None}

    async def _workspace(self, place: BridgePlace | None) -> str:
        """The page also shows what is wrong with the settings, so that must not keep the owner from it."""
        try:
            caller = Caller(place=place and evolve(place, bridge_id=None))
            is_own = place and (await self._panel.services.scopes.of(caller, hasty=True)).is_own
        except DaiError:
            return ""
        return name_of(place.paths) if place and is_own else ""
