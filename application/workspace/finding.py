"""Finding the projects below a folder, and noticing when they change. Calls block."""

import re
import threading
import time
from collections.abc import Callable, Sequence
from itertools import filterfalse
from pathlib import PurePath
from typing import NamedTuple

from application.ports.disk import Disk, FileInfo
from application.workspace.checkouts import is_worktree
from application.workspace.group_files import members_of
from application.workspace.project_tree import MAXIMUM_PROJECTS, Tree, TreeWalker
from domain.errors import DaiError
from domain.projects.families import Family, families_of, is_for_lazarus
from domain.projects.found import Found
from domain.projects.model import Project, used_folders
from domain.projects.roles import role_of
from domain.recent import remember
from domain.text.code_pages import PageSettings
from domain.text.document import MAXIMUM_FILE_BYTES
from domain.text.kinds import defines_project

_FOLDERS_FOR_EVERY_CALL = 100
"""A tree up to this size is walked again for every call."""
_FOLDERS_PER_SECOND = 1000
"""A larger one rests for a second, and for longer if it has more folders than this."""
_GAP = re.compile(rb"%\w*NAME\w*%|<%%%")
_REMEMBERED_PLACES = 32
_NESTING = 4
"""How deep submodules in submodules are followed."""


class Place(NamedTuple):
    """Where to look, and what decides between versions."""

    roots: tuple[PurePath, ...]
    top: PurePath
    """A group file may add projects from anywhere below this folder."""
    installed: tuple[float, ...]


class ProjectFinder:
    def __init__(
        self, disk: Disk, page_settings: Callable[[], PageSettings], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._disk = disk
        self._page_settings = page_settings
        self._clock = clock
        self._lock = threading.Lock()
        self._searches: dict[Place, _Search] = {}

    def find(self, place: Place, load: Callable[[PurePath], Project], fresh: bool = False) -> Found:
        """Without `fresh`, the answer for a large tree may be a moment old."""
        with self._lock:
            search = self._searches.get(place) or _Search(self._disk, self._page_settings, place)
            remember(self._searches, place, search, _REMEMBERED_PLACES)
        with search.lock:
            if fresh or self._clock() >= search.due:
                folders = search.update(load)
                rest = 0 if folders <= _FOLDERS_FOR_EVERY_CALL else max(1, folders / _FOLDERS_PER_SECOND)
                search.due = self._clock() + rest
            return search.found


class _Inputs(NamedTuple):
    tree: Tree
    group_stamps: list[FileInfo | None]


class _Search:
    def __init__(self, disk: Disk, page_settings: Callable[[], PageSettings], place: Place) -> None:
        self._page_settings = page_settings
        self.lock = threading.Lock()
        self.due = float("-inf")
        self.found = Found()
        self._disk = disk
        self._place = place
        self._walker = TreeWalker(disk, place.roots)
        self._results: dict[frozenset[PurePath], tuple[_Inputs, Found]] = {}
        """By the checkouts that were entered."""

    def update(self, load: Callable[[PurePath], Project]) -> int:
        """Walks, then walks again with the checkouts that turn out to count. Returns the number of folders."""
        entered: frozenset[PurePath] = frozenset()
        results = {}
        for _ in range(_NESTING):
            tree = self._walker.walk(entered)
            inputs = _Inputs(tree, [self._disk.info(group) for group in tree.groups])
            known = self._results.get(entered)
            found = known[1] if known and known[0] == inputs else self._found_in(tree, entered)
            results[entered] = (inputs, found)
            further = self._counting_checkouts(tree, found, load)
            if not further:
                break
            entered = entered.union(further)
        self._results, self.found = results, found
        return tree.folder_count

    def _counting_checkouts(self, tree: Tree, found: Found, load: Callable[[PurePath], Project]) -> list[PurePath]:
        if not tree.checkouts:
            return []
        if not (found.families or tree.has_units):
            # The folder only holds checkouts, so they are what the user came for.
            return [top for top in tree.checkouts if not is_worktree(self._disk, top)] or tree.checkouts
        used = used_folders(load(family.file) for family in found.families)
        return [top for top in tree.checkouts if top in used]

    def _found_in(self, tree: Tree, entered: frozenset[PurePath]) -> Found:
        files = dict.fromkeys(filterfalse(self._is_template, tree.projects or tree.copies))
        gaps = [tree.gap] if tree.gap else []
        settings = self._page_settings()
        for group in tree.groups:
            try:
                members = [member for member in members_of(self._disk, group, settings) if member not in files]
            except DaiError as error:
                gaps.append(error.message)
                continue
            files |= dict.fromkeys(filter(self._is_project, members[: MAXIMUM_PROJECTS - len(files)]))
        families = families_of(files, self._place.roots[0], self._place.installed)
        return Found(
            families=tuple(sorted(families, key=self._rank)),
            groups=tuple(tree.groups),
            main_sources=tuple(tree.main_sources),
            rules_files=tuple(tree.rules_files),
            own_checkouts=entered,
            other_checkouts=tuple(tree.checkouts),
            gaps=tuple(gaps),
        )

    def _is_template(self, file: PurePath) -> bool:
        """Whether a generator makes project files from this one, by filling in gaps such as `%NAME%`."""
        if "template" not in file.stem.lower():
            return False
        try:
            return bool(_GAP.search(self._disk.read(file, MAXIMUM_FILE_BYTES) or b""))
        except DaiError:
            return False

    def _is_project(self, member: PurePath) -> bool:
        is_inside = any(member.is_relative_to(folder) for folder in (self._place.top, *self._place.roots))
        return is_inside and defines_project(member) and self._disk.info(member) is not None

    def _rank(self, family: Family) -> tuple[object, ...]:
        file = family.file
        role = role_of(file, root_of(file, self._place.roots))
        return (role, is_for_lazarus(file), len(file.parts), str(file).casefold())


def root_of(file: PurePath, roots: Sequence[PurePath]) -> PurePath:
    return next((root for root in roots if file.is_relative_to(root)), roots[0])
