"""The file system. Calls block, so they run off the event loop. Failures are `DaiError`s."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple, Protocol

Stamp = tuple[int, ...]


class Resolved(NamedTuple):
    path: PurePath
    """With links followed and each existing name spelled as the file system spells it."""
    links: tuple[PurePath, ...] = ()


class FileInfo(NamedTuple):
    is_folder: bool
    size: int
    read_only: bool
    stamp: tuple[int, ...]
    """Differs after any change."""
    written: int = 0
    """When it was last written, in nanoseconds. 0 for what is not on a real disk."""


class Listing(NamedTuple):
    """Names in one folder, sorted without regard to case."""

    files: Sequence[str]
    folders: Sequence[str]
    links: Sequence[str] = ()


class Disk(Protocol):
    def resolve(self, path: PurePath, any_case: bool = False) -> Resolved:
        """`any_case` finds a name in another letter case even where the file system would not."""

    def info(self, path: PurePath) -> FileInfo | None: ...

    def stamps(self, folder: PurePath, names: Sequence[str]) -> list[Stamp | None]:
        """While a file has the same stamp, it holds the same bytes. None where that cannot be promised."""

    def read(self, path: PurePath, limit: int) -> bytes | None:
        """None if there is no such file; `too_large` past `limit` bytes."""

    def listing(self, folder: PurePath) -> Listing: ...

    def replace(self, path: PurePath, expected: bytes | None, data: bytes | None) -> None:
        """Atomically, and only if the file still holds `expected`. None stands for no file."""

    def sweep(self, path: PurePath) -> None:
        """Removes what a killed `replace` left behind and puts back a file that it moved aside."""

    def remove_empty(self, folders: Sequence[PurePath]) -> None:
        """In this order. It never fails."""
