"""What an index and the files in it are called. The spellings are those of the original DAI."""

import hashlib
from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from pathlib import PurePath

from domain.dai_folder import FOLDER

SOURCE_SUFFIXES = (".pas", ".inc", ".dpr", ".dpk", ".pp", ".lpr")
SKIPPED_FOLDERS = frozenset({".git", ".svn", ".hg", FOLDER, "build", "work", "__history", "__recovery", "node_modules"})
MAXIMUM_FILES = 250_000
_ASCII_LOWER = {letter: letter + 32 for letter in range(ord("A"), ord("Z") + 1)}


class IndexScope(StrEnum):
    PROJECT = auto()
    GROUP = auto()
    DELPHI = auto()
    GETIT = auto()

    @property
    def is_shared(self) -> bool:
        """Of sources that come with the IDE, and so kept once for the user."""
        return self in (IndexScope.DELPHI, IndexScope.GETIT)


def is_source(name: str) -> bool:
    return name.lower().endswith(SOURCE_SUFFIXES)


def sources_among(names: Iterable[str]) -> Iterator[str]:
    return iter([name for name in names if name.lower().endswith(SOURCE_SUFFIXES)])


def file_key(path: str) -> str:
    return path.lower() if path.isascii() else path.translate(_ASCII_LOWER)


def digest(text: str, digits: int = 24) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:digits]


def own_database(scope: IndexScope, owner: PurePath, is_folder: bool = False) -> PurePath:
    """Beside the project or group file, or inside a folder that stands for a project."""
    folder, name = (owner, owner.name) if is_folder else (owner.parent, owner.stem)
    return folder / FOLDER / f"{name}.{scope}index.{digest(file_key(str(owner)), 16)}.sqlite"


def shared_database(scope: IndexScope, folder: PurePath, roots: Iterable[PurePath | None]) -> PurePath:
    return folder / f"{scope}-{identity(roots)}.sqlite"


def identity(paths: Iterable[PurePath | None]) -> str:
    return digest("".join(f"{file_key(str(path or ''))}|" for path in paths))
