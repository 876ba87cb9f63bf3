"""Sets up the text rules for one file of a workspace."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, count, islice
from pathlib import PurePath

from application.editing.reading import on_disk
from application.workspace.scope import Scope
from application.workspace.walking import walk
from domain.errors import DaiError
from domain.text.document import Document
from domain.text.editing import Reviser
from domain.text.kinds import FileKind

_READ_FILES = 200
_TELLING_FILES = 20
_LISTED_NAMES = 5000
_NEIGHBOUR_BYTES = 2**20


def reviser_for(scope: Scope, path: PurePath, encoding: str | None = None, convert_to_utf8: bool = False) -> Reviser:
    """The reviser's methods block, as they may read the sources around the file."""
    pages = scope.code_pages(path, encoding)
    return Reviser(path, pages, lambda: _neighbours(scope, path), scope.settings.replace_tabs, convert_to_utf8)


def _neighbours(scope: Scope, path: PurePath) -> list[Document]:
    """Returns the nearest sources of the file's project that are not plain ASCII."""
    telling = []
    for source in islice(_sources_around(scope, path), _READ_FILES):
        with suppress(DaiError):
            document = on_disk(scope, source, limit=_NEIGHBOUR_BYTES)
            if document and not document.data.isascii():
                telling.append(document)
        if len(telling) == _TELLING_FILES:
            break
    return telling


def _sources_around(scope: Scope, path: PurePath) -> Iterator[PurePath]:
    """Those in its folder, then the project's members, then those below each folder above it in the project."""
    project = scope.boundary.owner_of(path)
    if project is None:
        return
    listed = count()

    def sources_in(folder: PurePath, recursive: bool) -> Iterator[PurePath]:
        return walk(scope.disk, folder, _is_pascal, recursive=recursive, proceed=lambda: next(listed) < _LISTED_NAMES)

    above = (sources_in(folder, recursive=True) for folder in path.parents if project.holds(folder))
    seen = {path}
    for source in chain(sources_in(path.parent, recursive=False), project.members, chain.from_iterable(above)):
        if source not in seen and _is_pascal(source.name) and scope.boundary.owner_of(source) is project:
            seen.add(source)
            yield source


def _is_pascal(name: str) -> bool:
    return FileKind.of(PurePath(name)).is_pascal
