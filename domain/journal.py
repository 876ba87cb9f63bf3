"""What DAI changed, and how to take it back without overwriting anyone's later work."""

from contextlib import suppress
from enum import StrEnum, auto
from pathlib import PurePath
from typing import Generic, TypeVar

from attrs import evolve, frozen

from domain.errors import Code, DaiError
from domain.forms import binary
from domain.text.diff import distance, merged, unified_diff
from domain.text.document import Document
from domain.text.editing import with_text
from domain.text.encoding import Encoding
from domain.text.line_ends import flatten

Content = TypeVar("Content")


@frozen
class Shift(Generic[Content]):
    before: Content
    after: Content


@frozen
class FileChange:
    """Only `disk`: a closed file. Only `buffer`: an unsaved edit. Both: a loaded file that is saved."""

    path: PurePath
    disk: Shift[Document | None] | None = None
    buffer: Shift[Document] | None = None
    own_folders: int = 0
    """How many of the file's parents were made for it. They go when it does, if they are empty."""
    beneath: Document | None = None
    """For an unsaved edit, what the disk held then, if that is known. It tells later whether the edit was saved."""

    @property
    def creates(self) -> bool:
        return bool(self.disk and self.disk.after and self.disk.before is None)

    @property
    def staged(self) -> Document:
        """What the buffer holds while it is saved. It differs from the end state when a save is undone."""
        assert self.buffer is not None
        if self.disk is None or self.disk.after is None or alike(self.disk.after, self.buffer.after):
            return self.buffer.after
        return _retargeted(self.buffer.before, self.disk.after)

    @property
    def is_void(self) -> bool:
        return all(shift is None or alike(shift.before, shift.after) for shift in (self.disk, self.buffer))

    @property
    def began_unsaved(self) -> bool:
        """Whether taking this back needs a buffer, to hold text that the disk did not."""
        return self.buffer is not None and not (self.disk and alike(self.disk.before, self.buffer.before))

    def without_hiding(self) -> "FileChange":
        """Saves an IDE's buffer as it is to end. For a rollback, which nothing mends if it is cut off while staged."""
        if self.disk and self.buffer and self.buffer.after.encoding.in_ide and self.staged != self.buffer.after:
            return evolve(self, disk=Shift(self.disk.before, self.buffer.after))
        return self

    def diff(self, name: str) -> str:
        """Of the buffer if that changed, else of the disk file. A line before it names a change of encoding."""
        edited = self.buffer and self.buffer.before.data != self.buffer.after.data
        shift = self.buffer if edited or self.disk is None else self.disk
        if shift is None:
            return ""
        sides = (_shown(side) if side else None for side in (shift.before, shift.after))
        return self._encoding_line(name) + unified_diff(name, *sides)

    def _encoding_line(self, name: str) -> str:
        shift = self.disk or self.buffer
        if shift is None or shift.before is None or shift.after is None:
            return ""
        if not _is_encoded_anew(shift.before, shift.after):
            return ""
        old = _encoding_name(shift.before.encoding)
        new = _encoding_name(shift.after.encoding)
        return f"The encoding of {name} changes from {old} to {new}.\n"


def _is_encoded_anew(before: Document, after: Document) -> bool:
    if before.encoding.in_ide or after.encoding.in_ide or before.data == after.data:
        return False
    if before.encoding.bom != after.encoding.bom:
        return True
    # ASCII is the same in every code page.
    return before.encoding != after.encoding and not before.data.isascii() and not after.data.isascii()


def _encoding_name(encoding: Encoding) -> str:
    if encoding.is_ansi:
        return f"code page {encoding.code_page}"
    name = "UTF-16" if encoding.is_utf16 else "UTF-8"
    return f"{name} with a BOM" if encoding.bom else name


def _shown(document: Document) -> str:
    with suppress(DaiError):
        return binary.to_text(document.data) if binary.is_binary(document.data) else document.text
    return document.text


class EntryState(StrEnum):
    PENDING = auto()
    """Being applied, or cut off and not yet settled."""
    DONE = auto()
    UNDONE = auto()
    INTERRUPTED = auto()
    """Cut off, and a file changed again before it could be rolled back."""


@frozen
class Author:
    tool: str
    client: str
    chat: str | None = None
    """The client's thread, else its bridge, else its MCP session. The first two outlive a restart of the server."""
    project: PurePath | None = None
    """The project whose share of the journal holds the change."""

    @property
    def identity(self) -> str:
        """Names the caller: its chat, or with no chat its client."""
        return self.chat or f"client:{self.client}"


@frozen
class Entry:
    id: int
    time: float
    author: Author
    state: EntryState
    files: tuple[PurePath, ...]
    wrote_disk: bool
    undoes: int | None = None


def alike(one: Document | None, other: Document | None) -> bool:
    """Bytes decide, except against an IDE's buffer, which has only the text in common with its file."""
    if one is None or other is None:
        return one is other
    if one.encoding.in_ide != other.encoding.in_ide:
        return flatten(one.text) == flatten(other.text)
    return one.data == other.data


def is_complete(change: FileChange, disk: Document | None, buffer: Document | None) -> bool:
    if change.disk and not alike(disk, change.disk.after):
        return False
    if change.buffer and buffer is None:
        # It was closed since. If that was while it was staged, its unsaved text is nowhere.
        return change.disk is not None and alike(change.staged, change.buffer.after)
    return change.buffer is None or alike(buffer, change.buffer.after)


def with_later_save(change: FileChange, disk: Document | None) -> FileChange:
    """Returns an unsaved edit as if it had been saved at once, if it has reached the disk since.

    Its reversal then takes it off the disk too. Refuses if the disk may hold the edit amid other changes.
    """
    edit = change.buffer
    if change.disk or edit is None or disk is None:
        return change
    if alike(disk, change.beneath) or alike(disk, edit.before):
        return change
    if alike(disk, edit.after):
        is_first_edit = alike(change.beneath, edit.before)
        earlier = change.beneath if is_first_edit else _retargeted(disk, edit.before)
        return evolve(change, disk=Shift(earlier, disk))
    if change.beneath is None:
        return change
    raise DaiError(
        Code.UNDO_CONFLICT,
        f"{change.path} changed on disk since, and may hold this change amid others. Nothing was undone. Undo later "
        "entries first. If the file is open with unsaved changes, save or discard them. Or edit it by hand.",
    )


def left_saved(change: FileChange) -> FileChange:
    """Returns the change as if the unsaved text that it saved along had been on disk before, to stay there."""
    if not (change.disk and change.disk.after and change.buffer and change.began_unsaved):
        return change
    if change.buffer.before.data == change.buffer.after.data:
        return evolve(change, disk=Shift(change.disk.after, change.disk.after))
    return evolve(change, disk=Shift(_retargeted(change.disk.after, change.buffer.before), change.disk.after))


def reversal(change: FileChange, disk: Document | None, buffer: Document | None) -> FileChange:
    """The change that leads from the file's present state back to the one before `change`.

    The present state may be any that `change` passes through. Any other is someone's later work.
    """
    disk_shift = None
    if change.disk and not alike(disk, change.disk.before):
        if not alike(disk, change.disk.after):
            raise _conflict(change, "changed on disk since")
        disk_shift = Shift(disk, change.disk.before)
    if buffer is None or (change.buffer is None and disk_shift is None):
        return FileChange(change.path, disk_shift, own_folders=change.own_folders)
    shift = change.buffer or change.disk
    assert shift is not None
    known = [shift.after, shift.before, *([change.staged] if change.buffer else [])]
    if not any(alike(buffer, state) for state in known):
        raise _conflict(change, "was edited since")
    if shift.before is None or (disk_shift and disk_shift.after is None):
        raise _conflict(change, "would be deleted but is open; close it first")
    return FileChange(change.path, disk_shift, Shift(buffer, _retargeted(buffer, shift.before)))


def rollback(change: FileChange, disk: Document | None, buffer: Document | None) -> FileChange:
    """The reversal of a change that was cut off. It drops none of the unsaved text that the change has saved."""
    back = reversal(change, disk, buffer).without_hiding()
    if buffer is None and back.disk and disk and change.buffer and change.began_unsaved:
        # The file was closed since, so the disk is the only place left for that text.
        return evolve(back, disk=Shift(disk, _retargeted(disk, change.buffer.before)))
    return back


def return_of_hidden_text(change: FileChange, disk: Document | None, buffer: Document | None) -> FileChange | None:
    """Gives a file its unsaved text back, if someone changed it while its buffer held `change.staged`."""
    if change.buffer is None or (now := buffer or disk) is None:
        return None
    states = (change.staged, change.buffer.before, change.buffer.after)
    staged, *others = (distance(flatten(state.text), flatten(now.text)) for state in states)
    if staged >= min(others):
        return None
    whole = with_text(now, merged(change.staged.text, change.buffer.after.text, now.text))
    return FileChange(change.path, buffer=Shift(now, whole)) if buffer else FileChange(change.path, Shift(now, whole))


def _retargeted(buffer: Document, wanted: Document) -> Document:
    return wanted if buffer.encoding.in_ide == wanted.encoding.in_ide else with_text(buffer, wanted.text)


def _conflict(change: FileChange, what: str) -> DaiError:
    return DaiError(
        Code.UNDO_CONFLICT,
        f"{change.path} {what}. Nothing was undone. Undo later entries first, or edit the file by hand.",
    )
