"""Where the file of a unit or include is: as the compiler would look, and then nearby. Calls block."""

from collections.abc import Callable, Iterable, Iterator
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
from domain.pascal.conditions import Defines
from domain.projects.model import Project
from domain.projects.written_paths import MAX_PATH_CHARACTERS
from domain.references import LAZARUS_ALIASES
from domain.text.kinds import FORM_SUFFIXES

SOURCE_PATTERNS = tuple(f"*{suffix}" for suffix in (".pas", ".pp", ".inc", ".dpr", ".dpk", ".lpr", *FORM_SUFFIXES))
UNIT_SUFFIXES = (".pas", ".pp")
_USUAL_NAMESPACES = ("system", "winapi", "vcl", "system.win", "data", "xml")
_BACKUP = "backup"
"""Lazarus keeps stale copies in a folder of this name."""
_SKIPPED = NOT_SOURCE_FOLDERS | {_BACKUP}
_COMPILED_SUFFIXES = (".ppu", ".dcu")
_PLATFORM_FOLDERS = """
    aarch64 aix amicommon amiga android arm aros atari avr beos bsd carbon cocoa darwin dragonfly embedded emx freebsd
    gba go32v2 haiku i386 i8086 ios java jvm linux m68k macos mips mipsel morphos msdos nativent nds netbsd netware
    netwlibc openbsd os2 osx palmos posix powerpc powerpc64 solaris sparc sparc64 symbian unix watcom wii win win16
    win32 win64 wince x86_64
"""
_PLATFORMS = frozenset(_PLATFORM_FOLDERS.split())


class Whereabouts:
    def __init__(self, candidates: Candidates, libraries: Libraries) -> None:
        self._candidates = candidates
        self._scope = candidates.scope
        self._libraries = libraries
        self._listed: dict[PurePath, FilesByName] = {}
        self.omissions = candidates.omissions
        self.is_readable = candidates.is_readable

    @cached_property
    def files(self) -> list[PurePath]:
        """The workspace's sources and forms: members, what lies in project folders, and in search paths."""
        found, projects = self._candidates, self._scope.workspace.projects
        folders = {project.directory: True for project in projects}
        searched = (folder for project in projects for folder in project.search_paths)
        folders = dict.fromkeys(searched, False) | folders
        paths = [*found.among(member for project in projects for member in project.members)]
        for folder, recursive in folders.items():
            if self._scope.disk.info(folder) and (recursive or not self._scope.boundary.is_reference(folder)):
                paths += self._without_backups(found.batches_below(folder, recursive, lambda: True), folder)
        return list(dict.fromkeys([*paths, *found.among(filterfalse(self._is_backup, self._scope.loaded))]))

    def withheld_code(self) -> Omissions:
        """Returns what may not be read of the members, the units in search paths and the loaded files."""
        projects = self._scope.workspace.projects
        paths = [member for project in projects for member in project.members]
        paths += filterfalse(self._is_backup, self._scope.loaded)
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

    def unit(self, name: str, user: PurePath, defines: Defines) -> PurePath | None:
        project = self._scope.boundary.project_for(user)
        options = project.description.compiler if project else None
        aliases = dict(alias.lower().partition("=")[::2] for alias in (options.unit_aliases if options else ()))
        namespaces = (
            [one.lower() for one in options.namespaces] if options and options.namespaces else _USUAL_NAMESPACES
        )
        name, own = aliases.get(name, name), user.stem.lower().rpartition(".")[0]
        for full in (name, *(f"{namespace}.{name}" for namespace in (own, *namespaces) if namespace)):
            if found := self._best([full + suffix for suffix in UNIT_SUFFIXES], user, project, defines):
                return found
        return None

    def include(self, name: str, includer: PurePath, defines: Defines) -> PurePath | None:
        name = name.replace("*", includer.stem.lower())
        names = [name] if PurePath(name).suffix else [f"{name}.inc", f"{name}.pas", f"{name}.pp"]
        names = [one for one in names if len(one) <= MAX_PATH_CHARACTERS]
        for path in located(self._scope.disk, includer.parent, names):
            if self._candidates.is_readable(path) and (path in self._scope.loaded or self._scope.disk.info(path)):
                return path
        bare = [one.replace("\\", "/").rpartition("/")[2] for one in names]
        return self._best(bare, includer, self._scope.boundary.project_for(includer), defines)

    def beside(self, file: PurePath, suffixes: Iterable[str]) -> PurePath | None:
        names = (file.stem.lower() + suffix for suffix in suffixes)
        return next((one for name in names for one in self._own.get(name, ()) if one.parent == file.parent), None)

    def beside_on_disk(self, file: PurePath, suffixes: Iterable[str]) -> PurePath | None:
        found = located(self._scope.disk, file.parent, [file.stem + suffix for suffix in suffixes])
        return next((path for path in found if self.is_readable(path) and self._scope.disk.info(path)), None)

    def library_units(self, word: str, may_hold: Callable[[PurePath], bool]) -> list[PurePath]:
        named = (paths for files in self._references() for name, paths in files.items() if name.endswith(UNIT_SUFFIXES))
        paths = self._candidates.among(sorted(chain.from_iterable(named), key=lambda path: path.parts))
        return self._libraries.holding(self._scope.disk, word, paths, may_hold)

    def _best(self, names: list[str], user: PurePath, project: Project | None, defines: Defines) -> PurePath | None:
        def rank(path: PurePath) -> tuple[object, ...]:
            folders = {part.lower() for part in path.parts[-4:-1]} & _PLATFORMS
            foreign = {one for one in folders if not defines.keys() & {one, f"cpu{one}", f"ms{one}dows"}}
            paths = (project.directory, *project.search_paths) if project else ()
            return (
                project is not None and path in project.members,
                path.parent == user.parent,
                -paths.index(path.parent) if path.parent in paths else -len(paths),
                not foreign,
                sum(1 for _ in _shared(path, user)),
                -len(path.parts),
            )

        is_library = self._scope.boundary.is_reference(user)
        # A Lazarus project in the same workspace must not lend a Delphi project its `Forms`.
        without = () if is_library or project is None or project.is_lazarus else LAZARUS_ALIASES
        for group in (self._references() if is_library else iter([self._own]), self._references(without)):
            found = [path for listing in group for name in names for path in listing.get(name, ())]
            if readable := [path for path in found if self._candidates.is_readable(path)]:
                return max(readable, key=rank)
        return None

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
    def _output_folders(self) -> list[PurePath]:
        """But not one that a project itself lies in."""
        disk, projects = self._scope.disk, self._scope.workspace.projects
        named = {folder for one in projects for folder in located(disk, one.directory, one.description.outputs)}
        return [folder for folder in named if not any(one.directory.is_relative_to(folder) for one in projects)]

    @cached_property
    def _own(self) -> FilesByName:
        return by_name(self.files)

    def _references(self, without: tuple[str, ...] = ()) -> Iterator[FilesByName]:
        disk, accepts = self._scope.disk, self._candidates.names.accepts
        for root in (root.directory for root in self._scope.boundary.references if root.alias not in without):
            if root not in self._listed:
                self._listed[root] = self._libraries.files(disk, root, accepts, _SKIPPED)
            yield self._listed[root]


def _shared(one: PurePath, other: PurePath) -> Iterator[str]:
    for first, second in zip(one.parts, other.parts, strict=False):
        if first != second:
            return
        yield first
