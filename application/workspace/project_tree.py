"""One walk through a folder for the files that define projects. It opens none of them. Calls block."""

import re
from collections import deque
from collections.abc import Collection, Sequence
from pathlib import PurePath
from typing import NamedTuple

from attrs import define, field

from application.ports.disk import Disk, Listing
from application.workspace.checkouts import is_checkout
from application.workspace.group_files import MODELS_OF_MAIN_SOURCES, newest_formats
from application.workspace.walking import NOT_SOURCE_FOLDERS
from domain.errors import DaiError
from domain.permissions import project_file
from domain.text.kinds import GROUP_SUFFIXES, MAIN_SOURCE_SUFFIXES, MODEL_SUFFIXES

MAXIMUM_FOLDERS = 20_000
MAXIMUM_PROJECTS = 5_000
_NOTED_SUFFIXES = (*GROUP_SUFFIXES, *MODEL_SUFFIXES, *MAIN_SOURCE_SUFFIXES, project_file.SUFFIX)
_BACKUP = re.compile(r"[._]*(backups?|bak)([ ._-]?[\d._-]*)")
_OUTPUT = re.compile(r"bin|obj|dcu|dcus|dist|out|output|(i386|x86_64|arm|aarch64)-\w+")
_PLATFORM = re.compile(r"(win|linux|osx|osxarm|android|iosdevice)(32|64|64x)?")
_CONFIGURATIONS = ("debug", "release")


@define
class Tree:
    projects: list[PurePath] = field(factory=list)
    """Project files, and the main sources that have none."""
    copies: list[PurePath] = field(factory=list)
    """The same, in backups and build output."""
    main_sources: list[PurePath] = field(factory=list)
    groups: list[PurePath] = field(factory=list)
    rules_files: list[PurePath] = field(factory=list)
    checkouts: list[PurePath] = field(factory=list)
    """The nested ones that were not entered."""
    has_units: bool = False
    gap: str | None = None
    folder_count: int = field(default=0, eq=False)


class _Folder(NamedTuple):
    listing: Listing
    is_checkout: bool
    has_units: bool
    projects: list[PurePath]
    main_sources: list[PurePath]
    groups: list[PurePath]
    rules_files: list[PurePath]
    subfolders: list[tuple[PurePath, bool]]
    """Each with whether it holds backups or build output."""


class TreeWalker:
    """Walks the same roots again and again. A folder that has not changed costs one look at its listing."""

    def __init__(self, disk: Disk, roots: Sequence[PurePath]) -> None:
        self._disk = disk
        self._roots = roots
        self._folders: dict[PurePath, _Folder] = {}

    def walk(self, entered: Collection[PurePath]) -> Tree:
        """Goes level by level, so that a bound cuts off the deepest. `entered` are the checkouts to go into."""
        tree = Tree()
        seen: dict[PurePath, _Folder] = {}
        waiting = deque((root, False) for root in self._roots)
        while waiting:
            path, holds_copies = waiting.popleft()
            folder = None if path in seen else self._read(path)
            if folder is None:
                continue
            if len(seen) == MAXIMUM_FOLDERS:
                tree.gap = self._stopped_at(f"{MAXIMUM_FOLDERS:,} folders")
                break
            seen[path] = folder
            if folder.is_checkout and path not in entered and path not in self._roots:
                tree.checkouts.append(path)
                continue
            _take(tree, folder, holds_copies)
            if len(tree.projects) > MAXIMUM_PROJECTS:
                del tree.projects[MAXIMUM_PROJECTS:]
                tree.gap = self._stopped_at(f"{MAXIMUM_PROJECTS:,} project files")
                break
            waiting += ((subfolder, holds_copies or is_copy) for subfolder, is_copy in folder.subfolders)
        del tree.copies[MAXIMUM_PROJECTS:]
        self._folders = seen
        tree.folder_count = len(seen)
        return tree

    def _stopped_at(self, bound: str) -> str:
        return f"The search for projects below {self._roots[0]} stopped at {bound}. Start DAI in a smaller folder."

    def _read(self, path: PurePath) -> _Folder | None:
        try:
            listing = self._disk.listing(path)
        except DaiError:
            return None
        known = self._folders.get(path)
        if known and known.listing == listing:
            return known
        noted = [name for name in listing.files if name.lower().endswith(_NOTED_SUFFIXES) and name[0] != "."]

        def ending_in(*suffixes: str) -> list[PurePath]:
            return [path / name for name in noted if name.lower().endswith(suffixes)]

        models = ending_in(*MODEL_SUFFIXES)
        main_sources = ending_in(*MAIN_SOURCE_SUFFIXES)
        stems = {model.stem.lower() for model in ending_in(*MODELS_OF_MAIN_SOURCES)}
        searched = [name for name in listing.folders if name[0] != "." and name.lower() not in NOT_SOURCE_FOLDERS]
        return _Folder(
            listing=listing,
            is_checkout=is_checkout(self._disk, path, listing),
            has_units=any(name.lower().endswith((".pas", ".pp")) for name in listing.files),
            projects=[*models, *(source for source in main_sources if source.stem.lower() not in stems)],
            main_sources=main_sources,
            groups=newest_formats(ending_in(*GROUP_SUFFIXES)),
            rules_files=ending_in(project_file.SUFFIX),
            subfolders=[(path / name, _holds_copies(path.name.lower(), name.lower())) for name in searched],
        )


def _take(tree: Tree, folder: _Folder, holds_copies: bool) -> None:
    tree.rules_files += folder.rules_files
    tree.main_sources += folder.main_sources
    if not holds_copies:
        tree.projects += folder.projects
        tree.groups += folder.groups
        tree.has_units |= folder.has_units
        return
    for file in folder.projects:
        # `Backup/Backup.dproj` is a program that makes backups.
        is_named_after_folder = file.stem.lower() == file.parent.name.lower() and _BACKUP.fullmatch(file.stem.lower())
        (tree.projects if is_named_after_folder else tree.copies).append(file)


def _holds_copies(parent: str, name: str) -> bool:
    if _BACKUP.fullmatch(name) or _OUTPUT.fullmatch(name):
        return True
    return name in _CONFIGURATIONS and bool(_PLATFORM.fullmatch(parent))
