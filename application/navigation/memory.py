"""What navigation keeps from call to call. Whoever takes a unit from here checks that its files are unchanged."""

import threading
from collections.abc import Hashable

from application.navigation.libraries import Libraries
from application.ports.disk import Stamp
from domain.pascal.syntax import Unit
from domain.programs.mentions import Mentions
from domain.recent import remember

_KEPT_CHARACTERS = 8_000_000
_KEPT_MENTIONS = 50_000


class Parsed:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._units: dict[Hashable, Unit] = {}
        self._size = 0
        self._mentions: dict[Hashable, tuple[Stamp, Mentions]] = {}
        self.libraries = Libraries()

    def unit(self, key: Hashable) -> Unit | None:
        with self._lock:
            if key in self._units:
                self._units[key] = self._units.pop(key)
            return self._units.get(key)

    def keep(self, key: Hashable, unit: Unit) -> None:
        with self._lock:
            self._size += _size(unit) - (_size(self._units.pop(key)) if key in self._units else 0)
            self._units[key] = unit
            while self._size > _KEPT_CHARACTERS:
                self._size -= _size(self._units.pop(next(iter(self._units))))

    def mentions(self, key: Hashable, stamp: Stamp) -> Mentions | None:
        known = self._mentions.get(key)
        return known[1] if known and known[0] == stamp else None

    def keep_mentions(self, key: Hashable, stamp: Stamp, mentions: Mentions) -> None:
        with self._lock:
            remember(self._mentions, key, (stamp, mentions), _KEPT_MENTIONS)


def _size(unit: Unit) -> int:
    """Usual code has more than four characters to a token. Denser code counts as if it had."""
    return max(len(unit.expansion.file.text), unit.expansion.edges[-1], 4 * unit.expansion.tokens)
