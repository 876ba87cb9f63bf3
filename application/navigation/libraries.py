"""What is remembered of the reference roots' files. Each use first checks that it still holds. Calls block."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePath
from typing import NamedTuple

from application.ports.disk import Disk, Listing, Stamp
from application.workspace.walking import batched, walk_in_batches
from domain.recent import remember

FilesByName = dict[str, list[PurePath]]
"""The names are in lower case."""
_LISTING_SECONDS = 120.0
"""Some file systems leave a folder's times alone when its files change, so no listing is trusted for longer."""
_REMEMBERED_ROOTS = 64
_REMEMBERED_WORDS = 16


class _Root(NamedTuple):
    files: FilesByName
    folders: dict[PurePath, Stamp | None]
    listed_at: float


class Libraries:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._roots: dict[PurePath, _Root] = {}
        self._words: dict[str, dict[PurePath, tuple[Stamp, bool]]] = {}

    def files(self, disk: Disk, root: PurePath, accepts: Callable[[str], bool], skipped: frozenset[str]) -> FilesByName:
        """Returns the files below a root. It is walked again when one of its folders has changed."""
        known = self._roots.get(root)
        if known is None or not _is_current(disk, known):
            known = _walked(disk, root, accepts, skipped)
            with self._lock:
                remember(self._roots, root, known, _REMEMBERED_ROOTS)
        return known.files

    def holding(
        self, disk: Disk, word: str, paths: Iterable[PurePath], may_hold: Callable[[PurePath], bool]
    ) -> list[PurePath]:
        """Returns the files that may hold the word. Only those that have changed are read again."""
        before = self._words.get(word, {})
        now: dict[PurePath, tuple[Stamp, bool]] = {}
        found = []
        for batch in batched(paths):
            for path, stamp in zip(batch.paths(), disk.stamps(*batch), strict=True):
                known = before.get(path)
                holds = known[1] if known and known[0] == stamp else may_hold(path)
                if stamp:
                    now[path] = (stamp, holds)
                if holds:
                    found.append(path)
        with self._lock:
            remember(self._words, word, now, _REMEMBERED_WORDS)
        return found


def by_name(paths: Iterable[PurePath]) -> FilesByName:
    files: FilesByName = {}
    for path in paths:
        files.setdefault(path.name.lower(), []).append(path)
    return files


def _stamp(disk: Disk, folder: PurePath) -> Stamp | None:
    info = disk.info(folder)
    return info.stamp if info else None


def _is_current(disk: Disk, known: _Root) -> bool:
    if time.monotonic() - known.listed_at > _LISTING_SECONDS:
        return False
    return all(_stamp(disk, folder) == stamp for folder, stamp in known.folders.items())


def _walked(disk: Disk, root: PurePath, accepts: Callable[[str], bool], skipped: frozenset[str]) -> _Root:
    listed_at = time.monotonic()
    folders = {root: _stamp(disk, root)}

    def stamp_subfolders(folder: PurePath, listing: Listing) -> None:
        """Before they are listed, so that a change in between shows."""
        below = (folder / name for name in listing.folders if name.lower() not in skipped)
        folders.update((subfolder, _stamp(disk, subfolder)) for subfolder in below)

    def select(names: Iterable[str]) -> Iterator[str]:
        return filter(accepts, names)

    batches = walk_in_batches(disk, root, select, skipped, True, lambda: True, lambda *_: None, stamp_subfolders)
    files = by_name(path for batch in batches for path in batch.paths())
    return _Root(files, folders, listed_at)
