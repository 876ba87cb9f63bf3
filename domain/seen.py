"""Which versions of which files each caller has been given, whole or in part."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple, Protocol

from attrs import evolve, frozen

from domain.buffers import changed_meanwhile
from domain.errors import Code, DaiError
from domain.recent import remember

REMEMBERED_VERSIONS = 50_000


class Reading(NamedTuple):
    """One caller's knowledge of one version of a file."""

    caller: str
    path: PurePath
    sha256: str


class PartialReadStore(Protocol):
    """Keeps the readings that are not whole, as their hashes outlive the server in the callers' hands."""

    def partial_reads(self) -> Sequence[Reading]: ...

    def note_reading(self, reading: Reading, is_whole: bool) -> None:
        """Stores a partial reading, or forgets one that is now whole. It neither blocks nor raises."""


@frozen
class _Given:
    is_whole: bool = False
    ranges: tuple[range, ...] = ()
    """Of line numbers, in order and apart."""
    whole_since: int = 0
    """The moment at which it became whole."""


class SeenTexts:
    """A caller is named by its identity, and a version by its sha256."""

    def __init__(self, store: PartialReadStore) -> None:
        self._store = store
        self.moment = 0
        """Grows with each reading that is noted."""
        earlier = store.partial_reads()
        self._given = dict.fromkeys(earlier, _Given())
        # A chat that is resumed after a restart has a new identity, so these count for every caller.
        self._partial_before_start = {(reading.path, reading.sha256) for reading in earlier}

    def note_whole(self, caller: str, path: PurePath, sha256: str) -> None:
        self._note(Reading(caller, path, sha256), _Given(is_whole=True))

    def note_hash(self, caller: str, path: PurePath, sha256: str) -> None:
        """Notes that a result gave the hash, with no more than a piece of the text."""
        reading = Reading(caller, path, sha256)
        self._note(reading, self._given.get(reading, _Given()))

    def note_lines(self, caller: str, path: PurePath, sha256: str, lines: range, total_lines: int) -> None:
        """Notes one page of a read. Pages add up to the whole."""
        reading = Reading(caller, path, sha256)
        earlier = self._given.get(reading, _Given())
        ranges = _merged([*earlier.ranges, lines])
        is_whole = earlier.is_whole or ranges == (range(1, total_lines + 1),)
        self._note(reading, _Given(is_whole, () if is_whole else ranges))

    def has_seen_whole(self, caller: str, path: PurePath, sha256: str) -> bool:
        return self._given.get(Reading(caller, path, sha256), _Given()).is_whole

    def check_may_replace(self, caller: str, path: PurePath, sha256: str, gave_hash: bool, sent: int) -> None:
        """Refuses to replace a whole text of which the caller had seen a part, or nothing, at the moment `sent`."""
        given = self._given.get(Reading(caller, path, sha256))
        if given and given.is_whole:
            if gave_hash or given.whole_since <= sent:
                return
            raise changed_meanwhile(path)
        # A hash that DAI did not give to this caller was worked out from the whole text.
        if given is None and gave_hash and (path, sha256) not in self._partial_before_start:
            return
        seen = "only a part of it" if given else "none of its present text since DAI started"
        raise DaiError(
            Code.HASH_CONFLICT,
            f"file_write would replace all of {path}, and you have read {seen}. Nothing was written. Change a part "
            "with file_edit, or first read it whole: file_read with interfaces_only: false and no line range.",
        )

    def _note(self, reading: Reading, given: _Given) -> None:
        earlier = self._given.get(reading)
        self.moment += 1
        given = evolve(given, whole_since=earlier.whole_since if earlier and earlier.is_whole else self.moment)
        was_partial = earlier is not None and not earlier.is_whole
        is_partial = not given.is_whole
        if is_partial != was_partial:
            self._store.note_reading(reading, given.is_whole)
        remember(self._given, reading, given, REMEMBERED_VERSIONS)


def _merged(ranges: list[range]) -> tuple[range, ...]:
    merged: list[range] = []
    for lines in sorted(filter(None, ranges), key=lambda lines: lines.start):
        if merged and lines.start <= merged[-1].stop:
            merged[-1] = range(merged[-1].start, max(merged[-1].stop, lines.stop))
        else:
            merged.append(lines)
    return tuple(merged)
