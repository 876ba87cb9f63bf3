"""What a folder's names say about it: whether it is a checkout, and which projects have a permission file there."""

import time
from collections.abc import Callable
from pathlib import PurePath
from typing import NamedTuple

from application.ports.disk import Disk, FileInfo
from domain.errors import DaiError
from domain.permissions.names import VERSION_CONTROL_NAMES
from domain.permissions.project_file import SUFFIX
from domain.text.kinds import MAIN_SOURCE_SUFFIXES, MODEL_SUFFIXES

_PROJECT_SUFFIXES = (*MODEL_SUFFIXES, *MAIN_SOURCE_SUFFIXES, ".pp", ".pas")
_SETTLING_SECONDS = 3.0
"""File times tick as slowly as every 2 s, so a folder that has just changed can change again under the same stamp."""
_LIFETIME_SECONDS = 30.0
"""FAT and some shares leave a folder's times alone."""
_REMEMBERED_FOLDERS = 50_000


class RuledProject(NamedTuple):
    project: PurePath
    rules_file: PurePath


class Marks(NamedTuple):
    version_control: frozenset[str] = frozenset()
    """The names of version control's entries, in lower case."""
    ruled_projects: tuple[RuledProject, ...] = ()


class _Remembered(NamedTuple):
    info: FileInfo
    first_seen: float
    listed: float
    marks: Marks


class FolderMarks:
    """Remembers them, so that a folder which has not changed costs one `stat`. Calls block."""

    def __init__(self, disk: Disk, clock: Callable[[], float] = time.monotonic) -> None:
        self._disk = disk
        self._clock = clock
        self._remembered: dict[PurePath, _Remembered] = {}

    def of(self, folder: PurePath) -> Marks:
        info = self._disk.info(folder)
        if info is None or not info.is_folder:
            return Marks()
        now = first_seen = self._clock()
        known = self._remembered.get(folder)
        if known and known.info == info:
            first_seen = known.first_seen
            if known.listed - first_seen > _SETTLING_SECONDS and now - known.listed < _LIFETIME_SECONDS:
                return known.marks
        marks = read_marks(self._disk, folder)
        if len(self._remembered) >= _REMEMBERED_FOLDERS:
            self._remembered.clear()
        self._remembered[folder] = _Remembered(info, first_seen, now, marks)
        return marks


def read_marks(disk: Disk, folder: PurePath) -> Marks:
    """Blocks. A folder that cannot be listed has none."""
    try:
        listing = disk.listing(folder)
    except DaiError:
        return Marks()
    files = {name.lower(): name for name in (*listing.files, *listing.links)}
    ruled = []
    for lower_name in [name for name in files if name.endswith(SUFFIX)]:
        stem = lower_name.removesuffix(SUFFIX)
        projects = [folder / files[stem + suffix] for suffix in _PROJECT_SUFFIXES if stem + suffix in files]
        is_folders_own = stem == folder.name.lower()
        if is_folders_own and (not projects or projects[0].suffix.lower() in (".pp", ".pas")):
            projects = [folder]
        ruled += [RuledProject(project, folder / files[lower_name]) for project in projects[:1]]
    version_control = VERSION_CONTROL_NAMES.intersection((*files, *map(str.lower, listing.folders)))
    # A folder called CVS may as well be where somebody keeps checkouts.
    if not any(name.lower() == "cvs" and disk.info(folder / name / "Entries") for name in listing.folders):
        version_control -= {"cvs"}
    return Marks(version_control, tuple(ruled))
