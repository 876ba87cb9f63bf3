"""Which file a required Lazarus package is. Calls block.

The order is Lazarus's: a file that is marked as preferred, a package that the user has opened, one of Lazarus's own,
the file that is named, and one beside the file that requires it. Last comes the only one of its name in the repository.
"""

import time
from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import PurePath
from typing import cast

from application.ports.disk import Disk, Listing
from application.ports.settings import Machine
from application.workspace.folder_marks import read_marks
from application.workspace.walking import NOT_SOURCE_FOLDERS
from application.workspace.written import Stamps, located
from domain.builds.lazarus_files import package_links
from domain.errors import DaiError
from domain.permissions.names import VERSION_CONTROL_NAMES
from domain.projects.faults import ProjectFault
from domain.projects.lazarus_options import Requirement
from domain.projects.macros import Macros, is_resolved
from domain.text.config_encoding import config_encoding
from domain.text.document import MAXIMUM_FILE_BYTES
from domain.text.kinds import LAZARUS_PACKAGE_SUFFIX

MAXIMUM_SEARCHED_FOLDERS = 5000
_SKIPPED = NOT_SOURCE_FOLDERS | {"backup"}
_SEARCH_SECONDS = 5
"""For so long the projects that are loaded together share one search."""


class PackageFinder:
    """Finds the packages of one project. What it looks at is stamped, so that a change is noticed."""

    def __init__(self, disk: Disk, machine: Machine, folder: PurePath, stamps: Stamps) -> None:
        self._disk = disk
        self._machine = machine
        self._folder = folder
        self._stamps = stamps
        lazarus = machine.lazarus_folders().get("LazarusDir")
        self._lazarus = disk.resolve(type(folder)(lazarus)).path if lazarus else None

    def is_installed(self, file: PurePath) -> bool:
        """Whether the package comes with Lazarus, and the project is not one of Lazarus's own."""
        return self._lazarus is not None and file.is_relative_to(self._lazarus) and not self._is_inside_lazarus

    def known_file(self, needed: Requirement, folder: PurePath) -> PurePath | None:
        """Returns the file that Lazarus would take for a project or package in that folder."""
        for start, written in self._candidates(needed, folder):
            with suppress(DaiError):
                for file in located(self._disk, start, [written]):
                    info = self._stamped(file)
                    if info and file.name.lower() == _file_name(needed):
                        return file
        return None

    def in_repository(self, needed: Requirement) -> list[PurePath]:
        steps = (self._folder, *self._folder.parents)
        top = next((step for step in steps if read_marks(self._disk, step).version_control), self._folder)
        if any(personal.is_relative_to(top) for personal in self._machine.personal_folders):
            return []
        found = self._below(top).get(_file_name(needed), [])
        # A package that is added later most likely gets a folder in one of these.
        for step in steps[: steps.index(top) + 1]:
            self._stamped(step)
        return [file for file in found if self._stamped(file)]

    def _candidates(self, needed: Requirement, folder: PurePath) -> Iterator[tuple[PurePath, str]]:
        named = [(folder, needed.file)] if needed.file and is_resolved(needed.file) else []
        if needed.prefers_file:
            yield from named
        yield from ((self._lazarus or folder, file) for name, file in self._user_links if name == needed.name.lower())
        yield from self._of_lazarus(needed)
        yield from named
        yield folder, _file_name(needed)

    def _of_lazarus(self, needed: Requirement) -> Iterator[tuple[PurePath, str]]:
        """Each has a link such as `lcl-2.2.6.lpl`. Some distributions leave all links out."""
        if self._lazarus is None:
            return
        if not self._global_links:
            yield from ((file.parent, file.name) for file in self._below(self._lazarus).get(_file_name(needed), []))
        for link in self._global_links:
            if link.stem.lower().rpartition("-")[0] == needed.name.lower():
                with suppress(DaiError):
                    written = _text_of(self._disk.read(link, MAXIMUM_FILE_BYTES) or b"")
                    yield self._lazarus, Macros({"LazarusDir": "."}).expand(written, 1)

    @cached_property
    def _global_links(self) -> list[PurePath]:
        if self._lazarus is None:
            return []
        folder = self._lazarus / "packager" / "globallinks"
        return [folder / name for name in reversed(_listing(self._disk, folder).files) if name.endswith(".lpl")]

    @cached_property
    def _user_links(self) -> list[tuple[str, str]]:
        links = []
        for file in self._machine.package_link_files():
            with suppress(DaiError, ProjectFault):
                if self._stamped(file):
                    links += package_links(self._disk.read(file, MAXIMUM_FILE_BYTES) or b"")
        return [(name.lower(), file) for name, file in links if file]

    @cached_property
    def _is_inside_lazarus(self) -> bool:
        return self._lazarus is not None and self._folder.is_relative_to(self._lazarus)

    def _below(self, top: PurePath) -> dict[str, list[PurePath]]:
        moment = (self._disk.info(top), time.monotonic() // _SEARCH_SECONDS)
        return _packages_below(cast(Hashable, self._disk), top, moment)

    def _stamped(self, path: PurePath) -> bool:
        """Returns whether it exists."""
        info = self._disk.info(path)
        self._stamps.append((path, info))
        return info is not None


def _text_of(link: bytes) -> str:
    encoding = config_encoding(link)
    return encoding.decode(link.removeprefix(encoding.bom)).strip()


def _file_name(needed: Requirement) -> str:
    return needed.name.lower() + LAZARUS_PACKAGE_SUFFIX


@lru_cache(maxsize=4)
def _packages_below(disk: Disk, top: PurePath, moment: object) -> dict[str, list[PurePath]]:
    """By file name in lower case, without those in another worktree of the same repository."""
    found: dict[str, list[PurePath]] = {}
    folders = [top]
    for folder in islice(folders, MAXIMUM_SEARCHED_FOLDERS):
        listing = _listing(disk, folder)
        if folder != top and _is_worktree(disk, folder, listing):
            continue
        for name in listing.files:
            if name.lower().endswith(LAZARUS_PACKAGE_SUFFIX):
                found.setdefault(name.lower(), []).append(folder / name)
        folders += [folder / name for name in listing.folders if name.lower() not in _SKIPPED]
    return found


def _is_worktree(disk: Disk, folder: PurePath, listing: Listing) -> bool:
    """A submodule has a file `.git` too, which leads to `modules`."""
    for name in VERSION_CONTROL_NAMES.intersection(listing.files):
        with suppress(DaiError):
            return b"/worktrees/" in (disk.read(folder / name, MAXIMUM_FILE_BYTES) or b"")
    return False


def _listing(disk: Disk, folder: PurePath) -> Listing:
    with suppress(DaiError):
        return disk.listing(folder)
    return Listing((), ())
