"""What navigation keeps from call to call. Whoever takes a unit from here checks that its files are unchanged."""

import threading
from collections import Counter
from collections.abc import Container, Hashable

from application.navigation.libraries import Libraries
from application.ports.disk import Stamp
from domain.pascal.source import SourceFile
from domain.pascal.syntax import Unit
from domain.programs.mentions import Mentions
from domain.recent import remember

_KEPT_CHARACTERS = 8_000_000
_KEPT_TOKENS = 2_000_000
_KEPT_MENTIONS = 50_000


class Parsed:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._units: dict[Hashable, Unit] = {}
        self._holders: Counter[SourceFile] = Counter()
        """How many units hold each text. A unit is kept for each way in which projects read it."""
        self._characters = 0
        self._tokens = 0
        self._mentions: dict[Hashable, tuple[Stamp, Mentions]] = {}
        self.libraries = Libraries()

    def unit(self, key: Hashable) -> Unit | None:
        with self._lock:
            if key in self._units:
                self._units[key] = self._units.pop(key)
            return self._units.get(key)

    def keep(self, key: Hashable, unit: Unit, in_use: Container[Hashable]) -> None:
        """Keeps the unit in place of the oldest, unless those are `in_use` by the same call.

        A call that needs more than fits would else drop each unit just before the next such call needs it.
        """
        with self._lock:
            if key in self._units:
                self._drop(key)
            self._units[key] = unit
            self._tokens += unit.expansion.tokens
            for file in unit.expansion.files:
                self._characters += 0 if file in self._holders else len(file.text)
                self._holders[file] += 1
            while self._characters > _KEPT_CHARACTERS or self._tokens > _KEPT_TOKENS:
                oldest = next(iter(self._units))
                self._drop(key if oldest in in_use and key in self._units else oldest)

    def mentions(self, key: Hashable, stamp: Stamp) -> Mentions | None:
        known = self._mentions.get(key)
        return known[1] if known and known[0] == stamp else None

    def keep_mentions(self, key: Hashable, stamp: Stamp, mentions: Mentions) -> None:
        with self._lock:
            remember(self._mentions, key, (stamp, mentions), _KEPT_MENTIONS)

    def _drop(self, key: Hashable) -> None:
        expansion = self._units.pop(key).expansion
        self._tokens -= expansion.tokens
        for file in expansion.files:
            self._holders[file] -= 1
            if not self._holders[file]:
                del self._holders[file]
                self._characters -= len(file.text)
