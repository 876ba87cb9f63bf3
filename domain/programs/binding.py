"""The file that a compiler takes for a unit's name or an include.

| Step | Delphi | Free Pascal |
|---|---|---|
| The name | An alias replaces it | As written |
| 1 | The required packages' units | The `in` path |
| 2 | The `in` path, then the project's members | The project's folder, then the main source's |
| 3 | The project's folder | The `{$UNITPATH}` of the first unit that loads it |
| 4 | The search paths, then the library paths | The same |
| Suffixes in each folder | `.pas` | `.pp`, then `.pas` |
| Then all again with | The user's namespace, the project's, each unit scope | Each namespace |

Neither looks beside the unit that has the `uses` clause. Names are in lower case throughout.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import PurePath

from attrs import field, frozen

FilesIn = Callable[[PurePath], Mapping[str, PurePath]]
"""Gives a folder's files by their names in lower case."""
_COMPILED_SUFFIXES = (".dcu", ".ppu")


@frozen
class SearchRules:
    """Where one project tells its compiler to look."""

    is_free_pascal: bool = False
    in_paths: Mapping[str, PurePath] = field(factory=dict)
    """By unit name. The file need not exist."""
    members: Sequence[PurePath] = ()
    package_units: Sequence[PurePath] = ()
    own_folders: Sequence[PurePath] = ()
    """The project's folder, and its main source's."""
    search_paths: Sequence[PurePath] = ()
    include_paths: Sequence[PurePath] = ()
    library_paths: Sequence[PurePath] = ()
    aliases: Mapping[str, str] = field(factory=dict)
    namespace: str = ""
    """The project's own: `shop` for Shop.Client.dpr."""
    scopes: Sequence[str] = ()

    def full_names(self, name: str, user: str) -> list[str]:
        """Returns the names to try, in order. `user` is the name of the unit that has the clause."""
        prefixes = list(self.scopes)
        if not self.is_free_pascal:
            name = self.aliases.get(name, name)
            prefixes = [namespace_of(user), self.namespace, *prefixes]
        return [name, *(f"{prefix}.{name}" for prefix in prefixes if prefix)]

    def include_folders(self, includer: PurePath, local_paths: Sequence[PurePath] = ()) -> list[PurePath]:
        """Returns where an include is looked for, in order. `local_paths` are those of `{$INCLUDEPATH}`."""
        if self.is_free_pascal:
            return [includer.parent, *self.own_folders, *local_paths, *self.include_paths]
        return [includer.parent, *self.own_folders, *self.search_paths, *self.include_paths, *self.library_paths]

    def names_folder_of(self, file: PurePath) -> bool:
        """Whether these rules list the file, or a folder that has it."""
        folders = (*self.own_folders, *self.search_paths, *self.include_paths, *self.library_paths)
        return file.parent in folders or file in (*self.in_paths.values(), *self.members, *self.package_units)


class UnitFinder:
    """Applies one project's rules to the folders as they are."""

    def __init__(self, rules: SearchRules, files_in: FilesIn) -> None:
        self._rules = rules
        self._files_in = files_in
        self._suffixes = (".pp", ".pas") if rules.is_free_pascal else (".pas",)

    def find(self, name: str, user: str, local_paths: Sequence[PurePath] = ()) -> PurePath | None:
        """Returns the unit's source, or None if the compiler finds none. `local_paths` are those of `{$UNITPATH}`."""
        rules = self._rules
        local_paths = local_paths if rules.is_free_pascal else ()
        if not local_paths and not self._may_have(name):
            return None
        folders = (*rules.own_folders, *local_paths, *rules.search_paths, *rules.library_paths)
        for full_name in rules.full_names(name, user):
            if listed := self._listed(full_name):
                return listed
            if full_name in rules.in_paths and not rules.is_free_pascal:
                # Delphi stops at an `in` path that leads nowhere.
                return None
            if found := next(self._in_folders(full_name, folders, self._suffixes), None):
                return found
        return None

    def at_in_path(self, path: PurePath) -> PurePath | None:
        """Returns the file that an `in` path leads to. Free Pascal tries its own suffixes in place of the given one."""
        by_suffix = self._in_folders(path.stem.lower(), [path.parent], self._suffixes)
        return next(by_suffix, None) if self._rules.is_free_pascal else self._existing(path)

    def is_compiled(self, name: str, user: str) -> bool:
        """Whether a folder has the unit in compiled form."""
        rules = self._rules
        if not self._may_have(name):
            return False
        folders = (*rules.search_paths, *rules.library_paths)
        found = (self._in_folders(full_name, folders, _COMPILED_SUFFIXES) for full_name in rules.full_names(name, user))
        return any(any(paths) for paths in found)

    def _may_have(self, name: str) -> bool:
        """A quick test. Most names are a library's, and would be tried with each scope in each folder."""
        return name in self._rules.aliases or name.rpartition(".")[2] in self._last_parts

    @cached_property
    def _last_parts(self) -> set[str]:
        rules = self._rules
        folders = (*rules.own_folders, *rules.search_paths, *rules.library_paths)
        stems = [name.rpartition(".")[0] for folder in folders for name in self._files_in(folder)]
        return {name.rpartition(".")[2] for name in (*stems, *rules.in_paths, *self._members, *self._package_units)}

    def _listed(self, name: str) -> PurePath | None:
        in_path = self._rules.in_paths.get(name)
        if self._rules.is_free_pascal:
            return self.at_in_path(in_path) if in_path else None
        return self._existing(self._package_units.get(name) or in_path or self._members.get(name))

    def _existing(self, path: PurePath | None) -> PurePath | None:
        return self._files_in(path.parent).get(path.name.lower()) if path else None

    def _in_folders(self, name: str, folders: Sequence[PurePath], suffixes: Sequence[str]) -> Iterator[PurePath]:
        file_names = [name + suffix for suffix in suffixes]
        for files in map(self._files_in, folders):
            for file_name in file_names:
                if file_name in files:
                    yield files[file_name]

    @cached_property
    def _members(self) -> dict[str, PurePath]:
        return _by_unit_name(self._rules.members)

    @cached_property
    def _package_units(self) -> dict[str, PurePath]:
        return _by_unit_name(self._rules.package_units)


def namespace_of(unit_name: str) -> str:
    return unit_name.lower().rpartition(".")[0]


def include_names(written: str, includer: PurePath) -> list[str]:
    """Returns the relative paths that an include's name stands for, in order."""
    name = written.replace("*", includer.stem).replace("\\", "/")
    return [name] if PurePath(name).suffix else [f"{name}.inc", f"{name}.pp", f"{name}.pas"]


def _by_unit_name(paths: Sequence[PurePath]) -> dict[str, PurePath]:
    return {path.stem.lower(): path for path in reversed(paths) if path.suffix.lower() in (".pas", ".pp")}
