"""The files that a search or listing may look at: accepted by name, and readable by this call."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from functools import partial
from itertools import compress
from pathlib import PurePath
from typing import Generic, TypeVar

from attrs import evolve, field, frozen

from application.ports.disk import Listing
from application.search.omissions import Omissions, may_hold_text
from application.workspace.scope import Scope
from application.workspace.walking import INTERNAL_FOLDERS, NOT_SOURCE_FOLDERS, Batch, batched, walk_in_batches
from domain.permissions.boundary import Boundary
from domain.permissions.levels import Need
from domain.search.patterns import NameFilter

Answer = TypeVar("Answer")


@frozen
class Answers(Generic[Answer]):
    """A question about a file's place in the boundary, asked once for all files that are alike there."""

    boundary: Boundary
    ask: Callable[[PurePath], Answer]
    folders: Collection[PurePath] = ()
    """Further folders below which the answer may differ."""
    by_project: bool = False
    """Whether it depends on the project that compiles the file."""
    _known: dict[Hashable, dict[Hashable, Answer]] = field(factory=dict, init=False)

    def of(self, batch: Batch) -> list[Answer]:
        above = (batch.folder, *batch.folder.parents) if self.folders else ()
        known = self._known.setdefault(next((folder for folder in above if folder in self.folders), None), {})
        likenesses = self.boundary.likenesses(*batch, by_project=self.by_project)
        for likeness in set(likenesses).difference(known):
            known[likeness] = self.ask(batch.folder / batch.names[likenesses.index(likeness)])
        return list(map(known.__getitem__, likenesses))


@frozen
class Candidates:
    """Finds files. What it passes over on the way goes into `omissions`."""

    scope: Scope
    readable: frozenset[Need]
    names: NameFilter
    omissions: Omissions = field(factory=Omissions)
    counts_other_kinds: bool = False

    def is_readable(self, path: PurePath) -> bool:
        return self.scope.boundary.reader_of(path) in self.readable

    def allowed(self, paths: Iterable[PurePath]) -> Iterator[PurePath]:
        """Like `among`, for files whose absence from a result would be no omission."""
        return evolve(self, omissions=Omissions()).among(paths)

    def omitted_of(self, paths: Iterable[PurePath]) -> Omissions:
        """Returns what `among` would leave out of these files alone."""
        apart = evolve(self, omissions=Omissions())
        list(apart.batches_among(paths))
        return apart.omissions

    def among(self, paths: Iterable[PurePath]) -> Iterator[PurePath]:
        return (path for batch in self.batches_among(paths) for path in batch.paths())

    def batches_among(self, paths: Iterable[PurePath]) -> Iterator[Batch]:
        return self._readable(batched(path for path in paths if self.names.accepts(path.name)))

    def below(
        self,
        folder: PurePath,
        recursive: bool,
        proceed: Callable[[], bool],
        skipped: frozenset[str] = NOT_SOURCE_FOLDERS,
    ) -> Iterator[PurePath]:
        batches = self.batches_below(folder, recursive, proceed, skipped)
        return (path for batch in batches for path in batch.paths() if proceed())

    def batches_below(
        self,
        folder: PurePath,
        recursive: bool,
        proceed: Callable[[], bool],
        skipped: frozenset[str] = NOT_SOURCE_FOLDERS,
    ) -> Iterator[Batch]:
        """Yields the files on disk, then those that so far exist only as a buffer."""
        disk = self.scope.disk
        select = partial(self.names.among, proceed=proceed)
        visible = Answers(self.scope.boundary, self.is_readable)
        visited = partial(self._note_the_rest, visible, recursive, skipped - INTERNAL_FOLDERS)
        on_disk = walk_in_batches(
            disk, folder, select, skipped, recursive, proceed, self.note_unread, visited, self._is_other_checkout
        )
        yield from self._readable(on_disk)
        inside = (path for path in self.scope.loaded if folder in (path.parents if recursive else [path.parent]))
        yield from self.batches_among(path for path in inside if proceed() and disk.info(path) is None)

    def note_unread(self, path: PurePath, reason: str) -> None:
        """Notes a file or folder, unless this call may not even know of it."""
        if self.is_readable(path) or self.is_readable(path / "any.pas"):
            self.omissions.add_unread(path, reason)

    def _is_other_checkout(self, folder: PurePath, listing: Listing) -> bool:
        is_other = self.scope.is_other_checkout(folder, listing)
        if is_other and self.is_readable(folder / "any.pas"):
            self.omissions.checkouts[folder] = None
        return is_other

    def _note_the_rest(
        self, visible: Answers[bool], recursive: bool, skipped: frozenset[str], folder: PurePath, listing: Listing
    ) -> None:
        """Notes what a folder holds besides the accepted files."""

        def visible_paths(names: list[str]) -> dict[PurePath, None]:
            return dict.fromkeys(folder / name for name in compress(names, visible.of(Batch(folder, names))))

        if recursive and listing.links:
            self.omissions.links |= visible_paths([name for name in listing.links if may_hold_text(name)])
        if recursive and (folders := [name for name in listing.folders if name.lower() in skipped]):
            self.omissions.folders |= visible_paths(folders)
        others = self.names.unlike_wildcards(listing.files) if self.counts_other_kinds else []
        if others and visible.of(Batch(folder, ["any.txt"]))[0]:
            self.omissions.count_suffixes(others)

    def _readable(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        readable = Answers(self.scope.boundary, self._admit)
        for batch in batches:
            if names := list(compress(batch.names, readable.of(batch))):
                yield Batch(batch.folder, names)

    def _admit(self, path: PurePath) -> bool:
        need = self.scope.boundary.reader_of(path)
        if need and need not in self.readable and (reason := self.scope.boundary.why_withheld(path)):
            self.omissions.withheld[need] = reason
        return need in self.readable
