"""Which versions of which files each caller has been given, whole or in part."""

from pathlib import PurePath

from attrs import frozen

from domain.errors import Code, DaiError
from domain.recent import remember

_REMEMBERED_VERSIONS = 50_000


@frozen
class _Given:
    is_whole: bool = False
    ranges: tuple[range, ...] = ()
    """Of line numbers, in order and apart."""


class SeenTexts:
    """A caller is named by its identity, and a version by its sha256."""

    def __init__(self) -> None:
        self._given: dict[tuple[str, PurePath, str], _Given] = {}

    def note_whole(self, caller: str, path: PurePath, sha256: str) -> None:
        remember(self._given, (caller, path, sha256), _Given(is_whole=True), _REMEMBERED_VERSIONS)

    def note_hash(self, caller: str, path: PurePath, sha256: str) -> None:
        """Notes that a result gave the hash, with no more than a piece of the text."""
        key = (caller, path, sha256)
        remember(self._given, key, self._given.get(key, _Given()), _REMEMBERED_VERSIONS)

    def note_lines(self, caller: str, path: PurePath, sha256: str, lines: range, total_lines: int) -> None:
        """Notes one page of a read. Pages add up to the whole."""
        key = (caller, path, sha256)
        earlier = self._given.get(key, _Given())
        ranges = _merged([*earlier.ranges, lines])
        is_whole = earlier.is_whole or ranges == (range(1, total_lines + 1),)
        remember(self._given, key, _Given(is_whole, () if is_whole else ranges), _REMEMBERED_VERSIONS)

    def has_seen_whole(self, caller: str, path: PurePath, sha256: str) -> bool:
        return self._given.get((caller, path, sha256), _Given()).is_whole

    def check_may_replace(self, caller: str, path: PurePath, sha256: str, gave_hash: bool) -> None:
        """Refuses to replace a whole text of which the caller has seen a part, or nothing."""
        given = self._given.get((caller, path, sha256))
        # A hash that DAI did not give to this caller was worked out from the whole text.
        if (given is None and gave_hash) or (given and given.is_whole):
            return
        seen = "only a part of it" if given else "none of its present text"
        raise DaiError(
            Code.HASH_CONFLICT,
            f"file_write would replace all of {path}, and you have read {seen}. Nothing was written. Change a part "
            "with file_edit, or first read it whole: file_read with interfaces_only: false and no line range.",
        )


def _merged(ranges: list[range]) -> tuple[range, ...]:
    merged: list[range] = []
    for lines in sorted(filter(None, ranges), key=lambda lines: lines.start):
        if merged and lines.start <= merged[-1].stop:
            merged[-1] = range(merged[-1].start, max(merged[-1].stop, lines.stop))
        else:
            merged.append(lines)
    return tuple(merged)
