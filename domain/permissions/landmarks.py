"""The places at which a boundary's answers can change, so that a search asks once for all files between them."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from pathlib import PurePath, PureWindowsPath

from domain.permissions.names import special_names


class Landmarks:
    def __init__(
        self,
        folders: Iterable[PurePath],
        search_paths: Iterable[PurePath],
        listers: Mapping[PurePath, Hashable],
        single_files: Iterable[PurePath],
    ) -> None:
        """`listers` tells for each member which project lists it. Each of `single_files` is like no other file."""
        searched = {spelling(path) for path in search_paths}
        prefixes = tuple(f"{path}/" for path in searched)
        self._is_searched = {path: path.startswith(prefixes) for path in map(spelling, folders)}
        """For each landmark, whether it lies in a search path."""
        self._is_searched |= dict.fromkeys(searched, True)
        self._marks: dict[str, dict[str, Hashable]] = {}
        """By folder and name, what sets a file apart from its neighbours."""
        for member, lister in listers.items():
            folder, _, name = spelling(member).rpartition("/")
            self._marks.setdefault(folder, {})[name] = (lister, folder)
        # A landmark can be a file too.
        for path in (*self._is_searched, *map(spelling, single_files)):
            folder, _, name = path.rpartition("/")
            self._marks.setdefault(folder, {})[name] = path

    def likenesses(self, folder: PurePath, names: Sequence[str]) -> list[Hashable]:
        """Returns a value for each file, equal for those that are alike.

        They lie below the same landmarks, and are listed in one folder by the same project or by none. In and below
        a search path they also have the same suffix. A secret is like no other file.
        """
        zone = place = spelling(folder)
        while zone and zone not in self._is_searched:
            zone = zone.rpartition("/")[0]
        marks, special = self._marks.get(place, {}), special_names(names)
        if not marks and not special and not self._is_searched.get(zone):
            return [zone] * len(names)
        spelled = map(str.lower, names) if isinstance(folder, PureWindowsPath) else names
        return [
            (place, given) if given in special else (zone, zone == place, _suffix(name), marks.get(name))
            for given, name in zip(names, spelled, strict=True)
        ]


def spelling(path: PurePath) -> str:
    """Returns a text that is equal where the paths are, and far cheaper to take apart."""
    return (path.as_posix().lower() if isinstance(path, PureWindowsPath) else str(path)).rstrip("/")


def _suffix(name: str) -> Hashable:
    """A name such as `.pas` has none."""
    return (name,) if name[0] == "." else name[name.rfind(".") :]
