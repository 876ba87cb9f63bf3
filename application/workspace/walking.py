"""Walking folders in a stable order, without following links."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice, takewhile
from pathlib import PurePath
from typing import NamedTuple

from application.ports.disk import Disk, Listing
from domain.errors import DaiError
from domain.permissions.names import DAI_FOLDER_NAME, VERSION_CONTROL_NAMES

INTERNAL_FOLDERS = VERSION_CONTROL_NAMES | {DAI_FOLDER_NAME}
NOT_SOURCE_FOLDERS = INTERNAL_FOLDERS | {"__history", "__recovery", "node_modules"}
"""Also the IDE's backups, whose stale copies would pass for live code."""
_BATCH_SIZE = 256
_REMEMBERED_FOLDERS = 20_000


class Batch(NamedTuple):
    """Some files of one folder."""

    folder: PurePath
    names: Sequence[str]

    def paths(self) -> Iterator[PurePath]:
        return (self.folder / name for name in self.names)


def batched(paths: Iterable[PurePath]) -> Iterator[Batch]:
    """In the same order."""
    for folder, neighbours in groupby(paths, lambda path: path.parent):
        while names := [path.name for path in islice(neighbours, _BATCH_SIZE)]:
            yield Batch(folder, names)


def walk(
    disk: Disk,
    root: PurePath,
    accepts: Callable[[str], bool],
    *,
    skipped: frozenset[str] = NOT_SOURCE_FOLDERS,
    recursive: bool = True,
    proceed: Callable[[], bool] = lambda: True,
    passed_over: Callable[[PurePath, str], None] = lambda path, reason: None,
) -> Iterator[PurePath]:
    """The accepted files of each folder, then those of its subfolders. `proceed` is asked at every name."""

    def select(names: Iterable[str]) -> Iterator[str]:
        return filter(accepts, takewhile(lambda _: proceed(), names))

    for batch in walk_in_batches(disk, root, select, skipped, recursive, proceed, passed_over):
        yield from batch.paths()


def walk_in_batches(
    disk: Disk,
    root: PurePath,
    select: Callable[[Iterable[str]], Iterator[str]],
    skipped: frozenset[str],
    recursive: bool,
    proceed: Callable[[], bool],
    passed_over: Callable[[PurePath, str], None],
    visited: Callable[[PurePath, Listing], None] = lambda folder, listing: None,
    leaves_out: Callable[[PurePath, Listing], bool] = lambda folder, listing: False,
) -> Iterator[Batch]:
    """Yields the selected files. `proceed` is asked before every folder, and `visited` sees all that it holds.

    `leaves_out` may rule out a folder below the root by what it holds.
    """
    folders = [root]
    while folders and proceed():
        folder = folders.pop()
        try:
            listing = disk.listing(folder)
        except DaiError as error:
            passed_over(folder, error.message)
            continue
        if folder is not root and leaves_out(folder, listing):
            continue
        visited(folder, listing)
        for name in select(listing.links):
            passed_over(folder / name, "It is a link, and links are not followed.")
        accepted = select(listing.files)
        while names := list(islice(accepted, _BATCH_SIZE)):
            yield Batch(folder, names)
        if recursive and listing.folders:
            place = type(folder), str(folder)
            folders += [_child(*place, name) for name in reversed(listing.folders) if name.lower() not in skipped]


@lru_cache(maxsize=_REMEMBERED_FOLDERS)
def _child(kind: type[PurePath], folder: str, name: str) -> PurePath:
    """A path keeps its text and its hash, which cost more to make than the folder does to check."""
    return kind(folder, name)
