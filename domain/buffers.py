"""A file as an editor holds it. The headless and the fake IDE share this model."""

from pathlib import PurePath

from attrs import evolve, frozen

from domain.errors import Code, DaiError


@frozen
class Buffer:
    path: PurePath
    data: bytes
    """What saving would write."""
    base: bytes | None
    """What the disk held when the buffer was loaded or last saved."""

    @property
    def modified(self) -> bool:
        return self.data != self.base

    def following(self, disk: bytes | None) -> "Buffer":
        """A buffer with nothing to lose takes on what another program wrote."""
        if disk is not None and (not self.modified or disk == self.data):
            return Buffer(self.path, disk, disk)
        return self

    def saved(self) -> "Buffer":
        return evolve(self, base=self.data)


@frozen
class UnsavedChange:
    """Says who left a buffer unsaved."""

    path: PurePath
    in_ide: bool
    owner: str
    """The caller's identity."""
    group: str
    """Buffers of one group hold parts of one change, and reach the disk together."""
    text_digest: str | None = None
    """Of the buffer as DAI left it. None if it also held the user's typing."""
    disk_digest: str | None = None
    """Of the file at that time. It tells when the user has saved an IDE's buffer since."""


def changed_meanwhile(path: PurePath) -> DaiError:
    return DaiError(Code.HASH_CONFLICT, f"{path} changed a moment ago. Read it again, then repeat the change.")


def disk_changed(path: PurePath) -> DaiError:
    return DaiError(
        Code.DISK_CHANGED,
        f"{path} changed on disk after it was loaded, and saving would overwrite that. Ask the user; or keep "
        "the buffer's text from file_read, call file_close with discard: true, and redo the edits.",
    )


def unsaved_changes(path: PurePath) -> DaiError:
    return DaiError(
        Code.UNSAVED_CHANGES,
        f"{path} has unsaved changes. Call file_save first, or, if the user agrees to drop them, "
        "file_close with discard: true.",
    )


def not_open(path: PurePath) -> DaiError:
    return DaiError(Code.FILE_NOT_OPEN, f"{path} is not open. Call file_open first.")


def marked_read_only(path: PurePath) -> DaiError:
    return DaiError(Code.READ_ONLY, f"{path} is marked read-only. Ask the user to check it out or clear the flag.")
