"""Telling a checkout that lies inside another: a git worktree, a nested clone or a submodule. Calls block."""

from pathlib import PurePath

from application.ports.disk import Disk, Listing
from domain.errors import DaiError

_FOLDERS_AT_TOP = frozenset({".git", ".hg", ".bzr", ".jj"})
_FILES_AT_TOP = frozenset({".git", ".fslckout", "_FOSSIL_"})
_LONGEST_POINTER = 8192


def is_checkout(disk: Disk, folder: PurePath, listing: Listing) -> bool:
    """Whether the folder is the top of one."""
    if not (_FOLDERS_AT_TOP.isdisjoint(listing.folders) and _FILES_AT_TOP.isdisjoint(listing.files)):
        return True
    # Before version 1.7, Subversion kept a `.svn` in every folder, and no `wc.db`.
    return ".svn" in listing.folders and disk.info(folder / ".svn" / "wc.db") is not None


def is_worktree(disk: Disk, folder: PurePath) -> bool:
    """Whether `git worktree add` made the checkout."""
    try:
        pointer = disk.read(folder / ".git", _LONGEST_POINTER) or b""
    except DaiError:
        return False
    return pointer.replace(b"\\", b"/").split(b"/")[-2:-1] == [b"worktrees"]
