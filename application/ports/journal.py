"""Durable storage of changes and of headless buffers. Calls block and return once stored."""

from collections.abc import Callable, Sequence
from pathlib import PurePath
from typing import Protocol

from domain.buffers import Buffer, UnsavedChange
from domain.journal import Author, Entry, EntryState, FileChange

FilesFilter = Callable[[Sequence[PurePath]], bool]
"""Chooses entries by their files."""


def any_files(files: Sequence[PurePath]) -> bool:
    return True


class Journal(Protocol):
    """Lists come newest first. No call reads all entries, unless it asks for all."""

    def begin(self, author: Author, changes: Sequence[FileChange], undoes: int | None) -> int:
        """Stores a pending entry and returns its id."""

    def finish(self, entry_id: int, state: EntryState, changes: Sequence[FileChange] | None = None) -> None:
        """Finishing an undo as done also marks the entry that it undoes. An undo evicts nothing."""

    def forget(self, entry_id: int) -> None: ...

    def count(self) -> int: ...

    def entry(self, entry_id: int) -> Entry | None: ...

    def entries(self, wanted: FilesFilter = any_files, limit: int | None = None) -> list[Entry]: ...

    def in_state(self, state: EntryState) -> list[Entry]: ...

    def newest_standing(self, wanted: FilesFilter, identity: str | None) -> Entry | None:
        """The newest entry that is done and is no undo: of the author with this identity, or of anyone."""

    def newest_of_tool(self, tool: str) -> Entry | None: ...

    def changes(self, entry_id: int) -> list[FileChange]: ...


class BufferStore(Protocol):
    def load(self) -> list[Buffer]: ...

    def put(self, buffers: Sequence[Buffer]) -> None:
        """All or none."""

    def remove(self, path: PurePath) -> None: ...

    def unsaved_changes(self) -> list[UnsavedChange]: ...

    def update_unsaved_changes(self, records: Sequence[UnsavedChange], dropped: Sequence[UnsavedChange]) -> None:
        """Stores `records`, then removes `dropped`."""
