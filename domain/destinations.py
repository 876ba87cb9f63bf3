"""Where each file of a change lands: in its buffer, on disk, or both. The one place that decides it.

The rules:

1. With `save` left out, a change lands where the user will see it: in the IDE's buffers if the IDE holds all its
   files, else on disk. `save: true` always means the disk, and `save: false` never does.
2. A change reaches the disk whole or not at all, and takes along the unsaved files that belong with it.
3. Nobody's unsaved work is saved unasked, and one chat's headless buffer is closed to the others.
"""

from collections.abc import Sequence
from enum import Enum, auto
from pathlib import PurePath

from attrs import frozen

from domain.buffers import disk_changed
from domain.errors import Code, DaiError


class Holder(Enum):
    NOBODY = auto()
    HEADLESS = auto()
    IDE = auto()


class Unsaved(Enum):
    """Whose unsaved work a buffer holds."""

    NONE = auto()
    OWN = auto()
    """The caller's; in an IDE, only what DAI put there."""
    OTHER_CHAT = auto()
    LEFT_OVER = auto()
    """A headless buffer from before the server started, and not the caller's."""
    USER = auto()


class OnDisk(Enum):
    """How the file on disk stands to its buffer."""

    AS_LOADED = auto()
    CHANGED = auto()
    FOLDER_GONE = auto()
    NOT_YET = auto()
    """The file has never been on disk."""


class Role(Enum):
    NAMED = auto()
    """The change is about this file."""
    MODULE = auto()
    """The unsaved form of a named unit, or the other way round."""
    RELATED = auto()
    """An unsaved file without which the disk would be inconsistent, such as the rest of a rename."""


class Destination(Enum):
    BUFFER = auto()
    DISK = auto()
    BOTH = auto()


@frozen
class FileState:
    path: PurePath
    holder: Holder = Holder.NOBODY
    unsaved: Unsaved = Unsaved.NONE
    on_disk: OnDisk = OnDisk.AS_LOADED
    role: Role = Role.NAMED
    is_edited: bool = True


def destinations(files: Sequence[FileState], save: bool | None, has_ide: bool) -> dict[PurePath, Destination]:
    """Returns where each file goes, and leaves out those to which nothing happens. Raises before anything is written.

    `has_ide` says that the workspace is an IDE's, where DAI opens no buffer of its own.
    """
    # As in an IDE, saving a unit saves its form, even if the unit itself has nothing to save.
    own_roles = (Role.NAMED, Role.MODULE) if save else (Role.NAMED,)
    to_save = [file for file in files if file.is_edited or file.unsaved is not Unsaved.NONE]
    if not _reaches_disk([file for file in to_save if file.role in own_roles], save):
        return _in_buffers([file for file in files if file.is_edited], save, has_ide)
    for file in to_save:
        _check_open_to_caller(file, save)
        _check_may_be_saved(file, save)
    return {file.path: Destination.DISK if file.holder is Holder.NOBODY else Destination.BOTH for file in to_save}


def _reaches_disk(affected: Sequence[FileState], save: bool | None) -> bool:
    if not affected:
        return False
    if save is not None:
        return save
    # A project that was created with `save: false` stays in memory until it is saved.
    if any(file.holder is Holder.HEADLESS and file.on_disk is OnDisk.NOT_YET for file in affected):
        return False
    return any(file.holder is not Holder.IDE for file in affected)


def _in_buffers(edited: Sequence[FileState], save: bool | None, has_ide: bool) -> dict[PurePath, Destination]:
    found = {}
    for file in edited:
        _check_open_to_caller(file, save)
        is_new = file.holder is Holder.NOBODY and file.on_disk is OnDisk.NOT_YET
        if is_new and save is False:
            raise DaiError(Code.FILE_NOT_OPEN, f"{file.path} is new, so it has no buffer. Leave `save` out.")
        if file.holder is Holder.NOBODY and has_ide and not is_new:
            raise DaiError(
                Code.FILE_NOT_OPEN,
                f"{file.path} has no buffer. Leave `save` out to write it to disk, or call file_open first.",
            )
        found[file.path] = Destination.DISK if is_new else Destination.BUFFER
    return found


def _check_open_to_caller(file: FileState, save: bool | None) -> None:
    if file.unsaved is Unsaved.OTHER_CHAT:
        raise DaiError(
            Code.UNSAVED_CHANGES,
            f"{_subject(file)} holds unsaved changes of another chat, which alone may change or save it. Nothing was "
            "changed. If the user says that chat has ended, call file_close with discard: true to drop them; an "
            "edit_undo of that then makes them yours.",
        )
    if file.unsaved is Unsaved.LEFT_OVER and save is None:
        raise DaiError(
            Code.UNSAVED_CHANGES,
            f"{_subject(file)} holds unsaved changes from before DAI last started. Nothing was changed. Read it, then "
            "keep them with file_save, or drop them with file_close and discard: true.",
        )


def _check_may_be_saved(file: FileState, save: bool | None) -> None:
    if file.on_disk is OnDisk.FOLDER_GONE:
        raise DaiError(
            Code.DISK_CHANGED,
            f"{file.path.parent} is gone: it was moved or deleted, and writing {file.path.name} would make it anew. "
            "Nothing was written. Ask the user to put the folder back; file_read still gives any unsaved text.",
        )
    if file.on_disk is OnDisk.CHANGED:
        raise disk_changed(file.path)
    if file.holder is not Holder.IDE or file.unsaved is Unsaved.NONE:
        return
    if save is None:
        raise DaiError(
            Code.UNSAVED_CHANGES,
            f"{_subject(file)} has unsaved changes in the IDE, and the rest of the change goes to disk, which would "
            "then be inconsistent. Nothing was changed. If the user agrees, save it with file_save and repeat the "
            "call, or pass save: true where the tool has it. Else open the change's other files with file_open, so "
            "that all of it stays unsaved.",
        )
    if file.role is Role.RELATED and file.unsaved is Unsaved.USER:
        raise DaiError(
            Code.UNSAVED_CHANGES,
            f"{_subject(file)} also holds the user's unsaved typing. Nothing was saved. If the user agrees, save that "
            "file with file_save, or all with project_save.",
        )


def _subject(file: FileState) -> str:
    return str(file.path) if file.role is Role.NAMED else f"{file.path}, which has to be saved with it,"
