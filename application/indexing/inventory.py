"""The files that an index should hold now. Taking stock opens none of them."""

import asyncio
import hashlib
import marshal
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import compress
from pathlib import PurePath
from typing import NamedTuple

from application.editing.editors import Editors
from application.editing.reading import current
from application.indexing.dialects import Dialects
from application.indexing.sources import Sources, spelled
from application.indexing.targets import Target
from application.ports.disk import Listing, Stamp
from application.ports.ide import LoadedAs
from application.search.files import Answers
from application.workspace.scope import Scope
from application.workspace.walking import Batch, batched, walk_in_batches
from domain.errors import Code, DaiError
from domain.index.naming import MAXIMUM_FILES, SKIPPED_FOLDERS, file_key, is_source, sources_among
from domain.index.records import Entry, Failed
from domain.text.document import MAXIMUM_FILE_BYTES, Document

SEPARATOR = str(PurePath("a", "b"))[1]
Buffers = Mapping[str, Document | str]


class _Shelf(NamedTuple):
    prefix: str
    names: list[str]
    dialects: list[str | None]
    stamps: list[Stamp | None]


async def buffers_for(editors: Editors, scope: Scope, target: Target) -> Buffers:
    """Copies them, as they can be read only from the event loop."""

    def wanted() -> list[PurePath]:
        texts = (path for path, file in scope.loaded.items() if file.loaded_as is not LoadedAs.MODEL)
        return [path for path in texts if is_source(path.name) and scope.boundary.reader_of(path) in readers]

    buffers: dict[str, Document | str] = {}
    readers, silence = target.readers, None
    found: Document | str | None
    for path in await asyncio.to_thread(wanted) if scope.loaded else ():
        try:
            found = silence or (await current(editors, scope, path)).document
        except DaiError as error:
            found = error.message
            silence = found if error.code in (Code.IDE_BUSY, Code.IDE_UNREACHABLE) else None
        if isinstance(found, Document) and len(found.data) > MAXIMUM_FILE_BYTES:
            found = f"The buffer is larger than {MAXIMUM_FILE_BYTES >> 20} MiB."
        if found:
            buffers[str(path)] = found
    return buffers


class Inventory:
    def __init__(self, scope: Scope, target: Target, buffers: Buffers, proceed: Callable[[], bool]) -> None:
        """Blocks. `proceed` is asked between folders; once it says no, it has to stay so."""
        self.count = 0
        self.failures: list[Failed] = []
        self._scope, self._target, self._buffers = scope, target, buffers
        self._dialects = Dialects(scope, target)
        self._answers = Answers(scope.boundary, self._dialects.of, scope.page_settings.by_folder, by_project=True)
        self._shelves: list[_Shelf] = []
        self._seen: dict[PurePath, set[str]] = {}
        self.is_whole = self._walk(proceed)
        self.add(filter(self._exists, self._named()))

    def add(self, paths: Iterable[PurePath]) -> None:
        """Real paths, which the walk may not have come to."""
        for batch in batched(sorted(filter(self._is_new, set(paths)))):
            self._shelve(batch)

    def fingerprint(self) -> str:
        """Equal for as long as no file comes, goes or changes. Empty if that cannot be promised."""
        is_sure = self.is_whole and not self.failures and not any(None in shelf.stamps for shelf in self._shelves)
        if not is_sure or any(isinstance(buffer, str) for buffer in self._buffers.values()):
            return ""
        buffers = sorted((path, buffer.sha256) for path, buffer in self._buffers.items() if not isinstance(buffer, str))
        summed = hashlib.sha256(repr(buffers).encode(errors="surrogatepass"))
        for shelf in self._shelves:
            # Later versions mark strings that are shared, which would make equal shelves differ.
            summed.update(marshal.dumps((*shelf,), 2))
        return summed.hexdigest()

    def entries(self) -> Iterator[Entry]:
        keys: set[str] = set()
        for prefix, *columns in self._shelves:
            for name, dialect, stamp in zip(*columns, strict=True):
                path = prefix + name
                key = file_key(path)
                # Where the file system tells letter case apart, two files can want one key.
                key = f"{key}|{path}" if key in keys else key
                keys.add(key)
                yield Entry(key, path, dialect, "" if path in self._buffers else spelled(stamp))

    def sources(self) -> Sources:
        includes: dict[str, list[str]] = {}
        for shelf in self._shelves:
            for name in [name for name in shelf.names if name[-1] in "cC"]:
                if (lower := name.lower()).endswith(".inc"):
                    includes.setdefault(lower, []).append(shelf.prefix + name)
        return Sources(self._scope.boundary, self._target.readers, self._dialects.known, self._buffers, includes)

    def _walk(self, proceed: Callable[[], bool]) -> bool:
        disk, roots = self._scope.disk, sorted(set(self._target.roots))
        for root in roots:
            if any(_reaches(other, root) for other in roots if other != root):
                continue
            batches = walk_in_batches(
                disk, root, sources_among, SKIPPED_FOLDERS, True, proceed, self._passed, leaves_out=self._is_elsewhere
            )
            for batch in batches:
                self._shelve(batch)
        return proceed()

    def _is_elsewhere(self, folder: PurePath, listing: Listing) -> bool:
        return self._scope.is_other_checkout(folder, listing)

    def _passed(self, path: PurePath, reason: str) -> None:
        if not is_source(path.name) and self._dialects.of(path / "any.pas"):
            self._fail(str(path), reason)

    def _fail(self, path: str, reason: str) -> None:
        shown = path.encode(errors="replace").decode()
        error = f"{Code.IO_ERROR}: {reason.encode(errors='replace').decode()}"
        self.failures.append(Failed(Entry(file_key(shown), shown, "", ""), error))

    def _named(self) -> Iterator[PurePath]:
        """Members outside the roots, and files that so far are only a buffer."""
        members = (member for project in self._target.projects for member in project.members if is_source(member.name))
        unsaved = (path for path in map(PurePath, self._buffers) if self._is_below_a_root(path))
        return filter(self._is_new, (*members, *unsaved))

    def _is_below_a_root(self, path: PurePath) -> bool:
        is_below = any(_reaches(root, path.parent) for root in self._target.roots)
        return is_below and self._scope.other_checkout_of(path) is None

    def _is_new(self, path: PurePath) -> bool:
        return path.name not in self._seen.get(path.parent, ())

    def _exists(self, path: PurePath) -> bool:
        return str(path) in self._buffers or self._scope.disk.info(path) is not None

    def _shelve(self, batch: Batch) -> None:
        folder, names = batch
        self._seen.setdefault(folder, set()).update(names)
        prefix, dialects = str(folder).removesuffix(SEPARATOR) + SEPARATOR, self._answers.of(batch)
        if not (prefix + "".join(names)).isascii():
            dialects = [self._if_text(prefix + name, dialect) for name, dialect in zip(names, dialects, strict=True)]
        if None in dialects:
            names, dialects = list(compress(names, dialects)), [dialect for dialect in dialects if dialect]
        self.count += len(names)
        if self.count > MAXIMUM_FILES:
            raise DaiError(Code.TOO_LARGE, f"An index holds at most {MAXIMUM_FILES:,} files. Index single projects.")
        self._shelves.append(_Shelf(prefix, list(names), dialects, self._scope.disk.stamps(folder, names)))

    def _if_text(self, path: str, dialect: str | None) -> str | None:
        if dialect and path.encode(errors="replace").decode() != path:
            self._fail(path, "The path is not valid Unicode. Rename the file.")
            return None
        return dialect


def _reaches(root: PurePath, folder: PurePath) -> bool:
    return folder.is_relative_to(root) and SKIPPED_FOLDERS.isdisjoint(map(str.lower, folder.parts[len(root.parts) :]))
