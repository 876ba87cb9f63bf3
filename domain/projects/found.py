"""The project files that lie below a folder. None of them has been read."""

from functools import cached_property
from pathlib import PurePath

from attrs import frozen

from domain.projects.families import Family


@frozen
class Found:
    families: tuple[Family, ...] = ()
    """Products first, then tests, demos and tools; Delphi's before Lazarus's."""
    groups: tuple[PurePath, ...] = ()
    main_sources: tuple[PurePath, ...] = ()
    rules_files: tuple[PurePath, ...] = ()
    """The permission files among them."""
    own_checkouts: frozenset[PurePath] = frozenset()
    """The nested checkouts that count as a part of this one."""
    other_checkouts: tuple[PurePath, ...] = ()
    gaps: tuple[str, ...] = ()
    """Why there may be more projects: a bound was hit, or a group file is broken."""

    @cached_property
    def family_of(self) -> dict[PurePath, Family]:
        """For every version's file."""
        return {file: family for family in self.families for file in family.files}

    @cached_property
    def by_folder(self) -> dict[PurePath, list[PurePath]]:
        """The files of every version, those that were taken first."""
        folders: dict[PurePath, list[PurePath]] = {}
        for file in dict.fromkeys((*(family.file for family in self.families), *self.family_of)):
            folders.setdefault(file.parent, []).append(file)
        return folders

    def nearest(self, path: PurePath) -> list[PurePath]:
        """Returns the project files of the closest folder at or above `path` that has any."""
        if not self.families:
            return []
        return next((self.by_folder[step] for step in (path, *path.parents) if step in self.by_folder), [])
