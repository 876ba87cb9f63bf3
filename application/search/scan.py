"""Scanning files for a pattern within limits of results, files and time. Runs on a worker thread."""

import threading
import time
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from pathlib import PurePath, PureWindowsPath

from attrs import define, field, frozen

from application.editing.reading import Source
from application.search.files import Candidates
from application.search.omissions import Omissions
from application.search.planning import Place
from application.search.sifting import Sifted, Sifter
from application.search.texts import Texts
from application.workspace.walking import Batch
from domain.errors import Code, DaiError
from domain.search.hits import Hit, hits
from domain.search.patterns import TextPattern, budget
from domain.text.kinds import FileKind


class Limit(StrEnum):
    NONE = ""
    MAXIMUM_RESULTS = auto()
    MAXIMUM_FILES = auto()
    TIMEOUT = auto()


@frozen
class Stage:
    """Places that are searched in the same way."""

    places: Sequence[Place]
    candidates: Candidates
    interfaces_only: bool
    only_if_nothing_found: bool = False


@frozen(kw_only=True)
class Match:
    file: PurePath
    line: int
    column: int
    excerpt: str
    excerpt_column: int
    excerpt_truncated: bool
    form_string: str | None
    """What the string at this place says, if the form spells it with codes or over several lines."""
    source: Source
    root: PurePath
    read_only_reference: bool


@define(kw_only=True)
class Scan:
    texts: Texts
    pattern: TextPattern
    omissions: Omissions
    offset: int
    maximum_results: int
    maximum_files: int
    seconds: float
    learning_seconds: float
    """For so long, new files are summarised for the cache. That takes several times as long as searching them."""
    abandoned: threading.Event = field(factory=threading.Event)

    matches: list[Match] = field(factory=list, init=False)
    stages_run: list[Stage] = field(factory=list, init=False)
    found: int = field(default=0, init=False)
    """With the matches before `offset`."""
    scanned: int = field(default=0, init=False)
    cut_to_interface: int = field(default=0, init=False)
    binary_forms: list[PurePath] = field(factory=list, init=False)
    """Among the files of `matches`."""
    in_likely_page: list[PurePath] = field(factory=list, init=False)
    """Likewise."""
    limit: Limit = field(default=Limit.NONE, init=False)
    _seen: dict[PurePath, set[str]] = field(factory=dict, init=False)
    _looked_at: int = field(default=0, init=False)
    _deadline: float = field(default=0.0, init=False)

    def run(self, stages: Sequence[Stage]) -> None:
        started = time.monotonic()
        self._deadline = started + self.seconds
        for stage in stages:
            if self.limit or (stage.only_if_nothing_found and self.found):
                return
            self.stages_run.append(stage)
            self._run_stage(stage, learn_until=started + self.learning_seconds)

    def _run_stage(self, stage: Stage, learn_until: float) -> None:
        sifter = Sifter(
            self.texts, self.pattern.prefilter, self.pattern, self.omissions, stage.interfaces_only, learn_until
        )
        for place in stage.places:
            for folder, names in map(self._unseen, self._batches(stage.candidates, place)):
                allowed = names[: self.maximum_files - self._looked_at]
                self._looked_at += len(allowed)
                for name, found in sifter.sift(Batch(folder, allowed)):
                    self._take(stage.candidates, folder, name, place.root, found)
                    if not self._proceed():
                        return
                if len(allowed) < len(names):
                    self.limit = self.limit or Limit.MAXIMUM_FILES
                    return

    def _batches(self, candidates: Candidates, place: Place) -> Iterator[Batch]:
        if place.files is not None:
            return candidates.batches_among(place.files)
        return candidates.batches_below(place.root, place.recursive, self._proceed)

    def _unseen(self, batch: Batch) -> Batch:
        """Drops the files that an earlier place had too."""
        seen = self._seen.setdefault(batch.folder, set())
        keys = map(str.lower, batch.names) if isinstance(batch.folder, PureWindowsPath) else batch.names
        fresh = {key: name for key, name in zip(keys, batch.names, strict=True) if key not in seen}
        seen.update(fresh)
        return Batch(batch.folder, list(fresh.values()))

    def _proceed(self) -> bool:
        if not self.limit and (time.monotonic() > self._deadline or self.abandoned.is_set()):
            self.limit = Limit.TIMEOUT
        return not self.limit

    def _take(
        self, candidates: Candidates, folder: PurePath, name: str, root: PurePath, found: Sifted | DaiError
    ) -> None:
        if isinstance(found, Sifted):
            self.scanned += 1
            self.cut_to_interface += found.is_cut
            if found.text is not None:
                self._scan(folder / name, root, found, found.text)
        elif found.code is Code.REGEX_TIMEOUT:
            raise found
        # Project files often still name units that are gone; there is nothing in them to miss.
        elif found.code is not Code.NOT_FOUND:
            candidates.note_unread(folder / name, found.message)

    def _scan(self, path: PurePath, root: PurePath, sifted: Sifted, text: str) -> None:
        seconds = max(0.001, min(budget(text), self._deadline - time.monotonic()))
        try:
            self._collect(path, root, sifted, hits(text, FileKind.of(path), self.pattern, seconds))
        except DaiError as error:
            # Running out of the last scraps of the search's time does not make a pattern a runaway.
            if error.code is Code.REGEX_TIMEOUT and seconds < min(budget(text), self.seconds / 2):
                self.limit = Limit.TIMEOUT
            else:
                raise DaiError(error.code, f"In {path}: {error.message}") from None

    def _collect(self, path: PurePath, root: PurePath, sifted: Sifted, found: Iterator[Hit]) -> None:
        is_reference = None
        for hit in found:
            self.found += 1
            if self.found > self.offset + self.maximum_results:
                self.limit = Limit.MAXIMUM_RESULTS
            if not self._proceed():
                return
            if self.found <= self.offset:
                continue
            if is_reference is None:
                is_reference = self.texts.scope.boundary.is_reference(path)
                self._note_shown(path, sifted)
            self.matches.append(
                Match(
                    file=path,
                    line=hit.line,
                    column=hit.column,
                    excerpt=hit.excerpt,
                    excerpt_column=hit.excerpt_column,
                    excerpt_truncated=hit.excerpt_truncated,
                    form_string=hit.form_string,
                    source=self.texts.source(path),
                    root=root,
                    read_only_reference=is_reference,
                )
            )

    def _note_shown(self, path: PurePath, sifted: Sifted) -> None:
        if doubt := sifted.doubt():
            self.omissions.doubts[path] = doubt
        if sifted.is_binary_form:
            self.binary_forms.append(path)
        if sifted.is_likely_reading:
            self.in_likely_page.append(path)
