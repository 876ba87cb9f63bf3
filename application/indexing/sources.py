"""The text of sources and their includes, in the server or in a worker, which loads no more than this needs."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

from application.ports.disk import Disk, Stamp
from domain.errors import Code, DaiError
from domain.index.records import Lookup
from domain.pascal.conditions import Defines
from domain.permissions.boundary import Boundary
from domain.permissions.levels import Need
from domain.permissions.spelling import plain_spelling
from domain.text.code_pages import CodePages
from domain.text.decoding import decode_file
from domain.text.document import MAXIMUM_FILE_BYTES, Document


class Dialect(NamedTuple):
    """Everything besides its bytes that decides how a file is read."""

    pages: CodePages
    delphi: Defines | None
    free_pascal: Defines | None
    """With both, each file tells which it is."""
    search_paths: tuple[PurePath, ...]


class Sources(NamedTuple):
    boundary: Boundary
    readers: frozenset[Need]
    dialects: Mapping[str, Dialect]
    buffers: Mapping[str, Document | str]
    """By path. A text says why the buffer could not be read."""
    includes: Mapping[str, list[str]]
    """The indexed includes, by their name in lower case."""


def spelled(stamp: Stamp | None) -> str:
    return " ".join(map(str, stamp)) if stamp else ""


class Texts:
    def __init__(self, disk: Disk, sources: Sources) -> None:
        self.touched: dict[tuple[str, str], str] = {}
        """The new stamps of includes that `still_holds` found to have their old text, by path and hash."""
        self._disk, self._sources = disk, sources
        self._listed: dict[PurePath, frozenset[str]] = {}
        self._located: dict[tuple[PurePath, str], PurePath | None] = {}

    def document(self, path: PurePath, dialect: str) -> Document:
        """A file whose buffer could not be read is an error, never its copy on disk."""
        buffer = self._sources.buffers.get(str(path))
        if isinstance(buffer, str):
            raise DaiError(Code.IO_ERROR, buffer)
        if buffer:
            return buffer
        data = self._disk.read(path, MAXIMUM_FILE_BYTES)
        if data is None:
            raise DaiError(Code.NOT_FOUND, f"{path} does not exist.")
        return decode_file(path, data, self._sources.dialects[dialect].pages)

    def look_up(self, dialect: str, folder: str, name: str) -> tuple[Lookup, Document | None]:
        path, document, stamp = self._include(dialect, folder, name), None, ""
        if path:
            stamp = self._stamp(path)
            with suppress(DaiError):
                document = self.document(path, dialect)
        sha256, is_watched = document.sha256 if document else "", not self._is_settled(dialect, folder, name, path)
        return Lookup(dialect, folder, name, str(path or ""), sha256, stamp, is_watched), document

    def is_untouched(self, lookup: Lookup) -> bool:
        """A quick yes, for an include that lies where it is first looked for. The lookup has to be DAI's own."""
        steps = lookup.name.replace("\\", "/").split("/")
        folder = lookup.folder.replace("\\", "/").lower().split("/")
        while steps[:1] == [".."]:
            steps, folder = steps[1:], folder[:-1]
        is_first = lookup.path.replace("\\", "/").lower().split("/") == folder + steps
        return is_first and bool(lookup.stamp) and lookup.stamp == self._stamp(PurePath(lookup.path))

    def still_holds(self, lookup: Lookup) -> bool:
        if lookup.dialect not in self._sources.dialects:
            return False
        path = self._include(*lookup[:3])
        if path is None or str(path) != lookup.path:
            return str(path or "") == lookup.path
        if lookup.stamp and lookup.stamp == self._stamp(path):
            return True
        if (lookup.path, lookup.sha256) in self.touched:
            return True
        now = self.look_up(*lookup[:3])[0]
        if now.stamp and now.sha256 == lookup.sha256:
            self.touched[now.path, now.sha256] = now.stamp
        return now.sha256 == lookup.sha256

    def _is_settled(self, dialect: str, folder: str, name: str, path: PurePath | None) -> bool:
        """Whether only a change among the indexed files can change what this name leads to."""
        if path and str(path) not in self._sources.includes.get(path.name.lower(), ()):
            return False
        spelling = name.replace("\\", "/")
        if path and self._located.get((PurePath(folder), spelling)) == path:
            return True
        return name.endswith(".inc") and "/" not in spelling and not self._sources.dialects[dialect].search_paths

    def _stamp(self, path: PurePath) -> str:
        return "" if str(path) in self._sources.buffers else spelled(self._disk.stamps(path.parent, [path.name])[0])

    def _include(self, dialect: str, folder: str, written: str) -> PurePath | None:
        """Beside the file, else in the search paths, else the nearest indexed include of that name."""
        try:
            name = plain_spelling(written)
        except DaiError:
            return None
        names = [name] if "." in name.rpartition("/")[2] else [f"{name}.inc", f"{name}.pas", f"{name}.pp", name]
        folders = (PurePath(folder), *self._sources.dialects[dialect].search_paths)
        found = (path for one in names for path in self._candidates(folders, one))
        return next((path for path in found if path), None)

    def _candidates(self, folders: tuple[PurePath, ...], name: str) -> Iterator[PurePath | None]:
        # Even looking at a foreign share would send it the user's Windows credentials.
        for folder in () if name.startswith("//") else folders:
            if (folder, name) not in self._located:
                self._located[folder, name] = self._locate(folder, name)
            yield self._located[folder, name]
        namesakes = map(PurePath, self._sources.includes.get(name.rpartition("/")[2], ()))
        yield max(namesakes, key=lambda path: _nearness(path, folders[0]), default=None)

    def _locate(self, folder: PurePath, name: str) -> PurePath | None:
        boundary, readers = self._sources.boundary, self._sources.readers
        # A stored lookup can come from a cloned repository, and so name any folder.
        if boundary.reader_of(folder / "any.inc") is None:
            return None
        with suppress(DaiError):
            if "/" not in name and name not in self._names_in(folder):
                return None
            path = self._disk.resolve(folder / name, any_case=True).path
            if boundary.reader_of(path) in readers:
                info = self._disk.info(path)
                return path if (info and not info.is_folder) or str(path) in self._sources.buffers else None
        return None

    def _names_in(self, folder: PurePath) -> frozenset[str]:
        if folder not in self._listed:
            self._listed[folder] = frozenset()
            listing = self._disk.listing(folder)
            unsaved = (path.name for path in map(PurePath, self._sources.buffers) if path.parent == folder)
            self._listed[folder] = frozenset(map(str.lower, (*listing.files, *listing.links, *unsaved)))
        return self._listed[folder]


def _nearness(path: PurePath, folder: PurePath) -> tuple[int, int]:
    pairs = enumerate(zip(path.parts, folder.parts, strict=False))
    return next((at for at, (one, other) in pairs if one != other), len(folder.parts)), -len(path.parts)
