"""Answers that live in memory only: `session` for a chat, `once` and `deny` for one call."""

from collections.abc import Callable, Iterable
from pathlib import PurePath
from typing import NamedTuple

from attrs import frozen

from domain.permissions.levels import Level, Need
from domain.recent import remember

ANSWER_LIFETIME = 600.0
"""Seconds for which a late `once` or `deny` waits for the retry of its call."""
_MAXIMUM_GRANTS = 10_000


@frozen
class Occasion:
    chat: str | None
    call: str
    """A fingerprint of the tool and its arguments."""
    now: float


class _Key(NamedTuple):
    need: Need
    chat: str | None
    call: str | None


class Grants:
    def __init__(self) -> None:
        self._held: dict[_Key, tuple[Level, float]] = {}

    def record(self, need: Need, level: Level, occasion: Occasion) -> None:
        if level is Level.SESSION and occasion.chat is not None:
            call, until = None, float("inf")
        else:
            # Without a chat there is nothing to tie a session to.
            call, until = occasion.call, occasion.now + ANSWER_LIFETIME
            level = Level.ONCE if level.allows else Level.DENY
        remember(self._held, _Key(need, occasion.chat, call), (level, until), _MAXIMUM_GRANTS)

    def level(self, need: Need, occasion: Occasion) -> Level | None:
        for call in (occasion.call, None):
            held = self._held.get(_Key(need, occasion.chat, call))
            if held and occasion.now < held[1]:
                return held[0]
        return None

    def use_up(self, needs: Iterable[Need], occasion: Occasion) -> None:
        for need in needs:
            self._held.pop(_Key(need, occasion.chat, occasion.call), None)
            self._held.pop(_Key(Need(need.group), occasion.chat, occasion.call), None)

    def drop_need(self, need: Need) -> None:
        self._drop(lambda key: key.need.plain == need)

    def drop_project(self, project: PurePath) -> None:
        self._drop(lambda key: key.need.project == project)

    def drop_chat(self, chat: str) -> None:
        self._drop(lambda key: key.chat == chat)

    def drop_all(self) -> None:
        self._held.clear()

    def _drop(self, unwanted: Callable[[_Key], bool]) -> None:
        self._held = {key: held for key, held in self._held.items() if not unwanted(key)}
