"""The files that a call can find: the workspace's sources, the libraries', and those of any folder. Calls block."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain, filterfalse
from pathlib import PurePath

from application.navigation.libraries import FilesByName, Libraries, by_name
from application.search.files import Candidates
from application.search.omissions import Omissions
from application.workspace.walking import NOT_SOURCE_FOLDERS, Batch
from application.workspace.written import located
from domain.errors import DaiError
from domain.projects.model import Project
from domain.projects.written_paths import MAX_PATH_CHARACTERS
from domain.references import LAZARUS_ALIASES
from domain.text.kinds import FORM_SUFFIXES

SOURCE_PATTERNS = tuple(f"*{suffix}" for suffix in (".pas", ".pp", ".inc", ".dpr", ".dpk", ".lpr", *FORM_SUFFIXES))
UNIT_SUFFIXES = (".pas", ".pp")
_BACKUP = "backup"
"""Lazarus keeps stale copies in a folder of this name."""
_SKIPPED = NOT_SOURCE_FOLDERS | {_BACKUP}
_COMPILED_SUFFIXES = (".ppu", ".dcu")


class SourceFiles:
    def __init__(self, candidates: Candidates, libraries: Libraries, whole_repository: bool) -> None:
        self._whole_repository = whole_repository
        self._candidates = candidates
        self._scope = candidates.scope
        self._libraries = libraries
        self._listed: dict[PurePath, FilesByName] = {}
        self._folders: dict[PurePath, dict[str, PurePath]] = {}
        self._is_library: dict[PurePath, bool] = {}
        self.omissions = candidates.omissions
        self.readable = candidates.readable
        self.is_readable = candidates.is_readable

    @cached_property
    def projects(self) -> Sequence[Project]:
        """Those whose code is looked at."""
        return self._scope.repository_projects() if self._whole_repository else self._scope.workspace.known

    @cached_property
    def own(self) -> list[PurePath]:
        """The workspace's sources and forms: members, what lies in project folders, and in search paths."""
        found, workspace = self._candidates, self._scope.workspace
        readable = (project for project in self.projects if self.is_readable(project.directory / "any.pas"))
        projects = [*workspace.projects, *readable]
        roots = dict.fromkeys(project.directory for project in projects)
        folders = {root: True for root in roots if roots.keys().isdisjoint(root.parents)}
        folders |= {project.directory: True for project in workspace.projects}
        searched = (folder for project in projects for folder in project.search_paths)
        folders = dict.fromkeys(searched, False) | folders
        paths = [*found.among(member for project in projects for member in project.members)]
        for folder, recursive in folders.items():
            if self._scope.disk.info(folder) and (recursive or not self._scope.boundary.is_reference(folder)):
                paths += self._without_backups(found.batches_below(folder, recursive, lambda: True), folder)
        return list(dict.fromkeys([*paths, *found.among(self._loaded)]))

    def withheld_code(self) -> Omissions:
        """Returns what may not be read of the members, the units in search paths and the loaded files."""
        projects = self._scope.workspace.projects
        active = self._scope.workspace.active
        projects += (active,) if active else ()
        paths = [member for project in projects for member in project.members]
        paths += self._loaded
        for folder in dict.fromkeys(folder for project in projects for folder in project.search_paths):
            if not self._scope.boundary.is_reference(folder):
                with suppress(DaiError):
                    paths += (folder / name for name in self._scope.disk.listing(folder).files)
        return self._candidates.omitted_of(paths)

    def is_build_copy(self, form: PurePath) -> bool:
        """Of a form without a unit. Other targets' output folders are known only by the compiled units in them."""
        if any(form.is_relative_to(folder) for folder in self._output_folders):
            return True
        has_original = any(self.beside(one, UNIT_SUFFIXES) for one in self._own.get(form.name.lower(), ()))
        return has_original and self.beside_on_disk(form, _COMPILED_SUFFIXES) is not None

    def in_folder(self, folder: PurePath) -> dict[str, PurePath]:
        """Returns a folder's files by their names in lower case. The compiler sees those that may not be read too."""
        if folder not in self._folders:
            files = {path.name.lower(): path for path in self._scope.loaded if path.parent == folder}
            with suppress(DaiError):
                listing = self._scope.disk.listing(folder)
                files |= {name.lower(): folder / name for name in listing.files}
                files |= {name.lower(): self._scope.disk.resolve(folder / name).path for name in listing.links}
            self._folders[folder] = files
        return self._folders[folder]

    def at(self, folder: PurePath, written: str) -> PurePath | None:
        """Returns the file at a path as a source spells it, if it exists."""
        if len(written) > MAX_PATH_CHARACTERS:
            return None
        if "/" not in written:
            return self.in_folder(folder).get(written.lower())
        paths = located(self._scope.disk, folder, [written])
        return next((path for path in paths if path in self._scope.loaded or self._scope.disk.info(path)), None)

    def own_named(self, file_name: str) -> list[PurePath]:
        return self._own.get(file_name, [])

    def in_references(self, file_names: Sequence[str], for_delphi: bool, installed: bool) -> list[PurePath]:
        """Returns the files of these names in the installation's reference roots, or else in the owner's."""
        # A Lazarus project in the same workspace must not lend a Delphi project its `Forms`.
        without = LAZARUS_ALIASES if for_delphi else ()
        roots = (root for root in self._scope.boundary.references if root.alias not in without)
        listings = [self._listing(root.directory) for root in roots if bool(root.alias) == installed]
        found = (path for listing in listings for name in file_names for path in listing.get(name, ()))
        return list(filter(self.is_readable, dict.fromkeys(found)))

    def is_library(self, path: PurePath) -> bool:
        """Whether it lies in a reference root, or in a library path outside the workspace."""
        if path not in self._is_library:
            boundary = self._scope.boundary
            self._is_library[path] = boundary.is_reference(path) or (
                path.parent in self._library_paths and boundary.owner_of(path) is None
            )
        return self._is_library[path]

    def note_withheld(self, path: PurePath) -> None:
        """Notes among the omissions that the file may not be read."""
        list(self._candidates.among([path]))

    def beside(self, file: PurePath, suffixes: Iterable[str]) -> PurePath | None:
        names = (file.stem.lower() + suffix for suffix in suffixes)
        return next((one for name in names for one in self._own.get(name, ()) if one.parent == file.parent), None)

    def beside_on_disk(self, file: PurePath, suffixes: Iterable[str]) -> PurePath | None:
        found = located(self._scope.disk, file.parent, [file.stem + suffix for suffix in suffixes])
        return next((path for path in found if self.is_readable(path) and self._scope.disk.info(path)), None)

    def library_units(self, word: str, may_hold: Callable[[PurePath], bool]) -> list[PurePath]:
        listings = (self._listing(root.directory) for root in self._scope.boundary.references)
        named = (paths for files in listings for name, paths in files.items() if name.endswith(UNIT_SUFFIXES))
        paths = self._candidates.among(sorted(chain.from_iterable(named), key=lambda path: path.parts))
        return self._libraries.holding(self._scope.disk, word, paths, may_hold)

    def _without_backups(self, batches: Iterable[Batch], root: PurePath) -> Iterator[PurePath]:
        for batch in batches:
            if not self._is_in_backup(batch.folder, root):
                yield from batch.paths()

    def _is_backup(self, path: PurePath) -> bool:
        project = self._scope.boundary.project_for(path)
        root = project.directory if project and project.holds(path) else path.parent.parent
        return self._is_in_backup(path.parent, root)

    def _is_in_backup(self, folder: PurePath, root: PurePath) -> bool:
        names = folder.parts[len(root.parts) :]
        for depth, name in enumerate(map(str.lower, names), 1):
            if name in NOT_SOURCE_FOLDERS or (name == _BACKUP and self._holds_copies(root.joinpath(*names[:depth]))):
                return True
        return False

    def _holds_copies(self, folder: PurePath) -> bool:
        """Tells a folder of backups from one with units that make backups: a file has its original above it."""
        try:
            inside = self._scope.disk.listing(folder).files
            above = self._scope.disk.listing(folder.parent).files
        except DaiError:
            return False
        return not set(map(str.lower, inside)).isdisjoint(map(str.lower, filter(self._candidates.names.accepts, above)))

    @cached_property
    def _loaded(self) -> list[PurePath]:
        """The files with a buffer, but for backups and those of other checkouts."""
        loaded = filterfalse(self._is_backup, self._scope.loaded)
        return list(filterfalse(self._scope.other_checkout_of, loaded))

    @cached_property
    def _output_folders(self) -> list[PurePath]:
        """But not one that a project itself lies in."""
        disk, projects = self._scope.disk, self.projects
        named = {folder for one in projects for folder in located(disk, one.directory, one.description.outputs)}
        return [folder for folder in named if not any(one.directory.is_relative_to(folder) for one in projects)]

    @cached_property
    def _own(self) -> FilesByName:
        return by_name(self.own)

    @cached_property
    def _library_paths(self) -> set[PurePath]:
        return {folder for project in self.projects for folder in project.library_paths}

    def _listing(self, root: PurePath) -> FilesByName:
        if root not in self._listed:
            self._listed[root] = self._libraries.files(self._scope.disk, root, self._candidates.names.accepts, _SKIPPED)
        return self._listed[root]
