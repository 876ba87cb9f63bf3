"""The current text of the files that one call reads, each read once. Every method blocks."""

import threading
from collections.abc import Callable, Hashable
from functools import partial
from pathlib import PurePath
from typing import TypeVar

from application.navigation.files import SourceFiles
from application.navigation.memory import Parsed
from application.search.texts import Texts
from domain.errors import Code, DaiError
from domain.forms.files import FileText
from domain.pascal.source import SourceFile
from domain.programs.guessing import Namesakes
from domain.programs.mentions import Mentions, mentions_in

_Read = TypeVar("_Read")
_PASSED_ON = (Code.IDE_BUSY, Code.IDE_UNREACHABLE, Code.CANCELLED)


class Sources:
    def __init__(self, texts: Texts, files: SourceFiles, parsed: Parsed, abandoned: threading.Event) -> None:
        self.scope = texts.scope
        self.texts = texts
        self.files = files
        self.parsed = parsed
        self.searches: dict[Hashable, Namesakes] = {}
        """What was found where no rule leads. Programs with the same unit scopes share it."""
        self._abandoned = abandoned
        self._file_texts: dict[PurePath, FileText] = {}
        self._sources: dict[PurePath, SourceFile] = {}
        self._mentions: dict[tuple[PurePath, bool], Mentions] = {}
        self._readable: dict[PurePath, bool] = {}

    def check_wanted(self) -> None:
        if self._abandoned.is_set():
            raise DaiError(Code.CANCELLED, "The call was cancelled.")

    def is_readable(self, path: PurePath) -> bool:
        if path not in self._readable:
            self._readable[path] = self.files.is_readable(path)
        return self._readable[path]

    def file_text(self, path: PurePath) -> FileText:
        if path not in self._file_texts:
            self._file_texts[path] = self.texts.read(path)
        return self._file_texts[path]

    def file(self, path: PurePath) -> SourceFile:
        self.check_wanted()
        if path not in self._sources:
            self._sources[path] = SourceFile(path, self.file_text(path).text)
        return self._sources[path]

    def file_if_readable(self, path: PurePath) -> SourceFile | None:
        return self.unless_unreadable(path, partial(self.file, path)) if self.is_readable(path) else None

    def unless_unreadable(self, path: PurePath, read: Callable[[], _Read]) -> _Read | None:
        """Returns what `read` gives. If the file cannot be read, notes that among the omissions."""
        try:
            return read()
        except DaiError as error:
            if error.code in _PASSED_ON:
                raise
            if error.code is not Code.NOT_FOUND:
                self.files.omissions.add_unread(path, error.message)
            return None

    def mentions(self, path: PurePath, in_clause: bool = False) -> Mentions:
        """Returns what the file says about other files: nothing, if it cannot be read."""
        key = (path, in_clause)
        if key not in self._mentions:
            self.check_wanted()
            found = self._kept_or_scanned(path, in_clause) if self.is_readable(path) else None
            self._mentions[key] = found or Mentions()
        return self._mentions[key]

    def _kept_or_scanned(self, path: PurePath, in_clause: bool) -> Mentions | None:
        stamp = None if path in self.scope.loaded else self.scope.disk.stamps(path.parent, [path.name])[0]
        key = (path, in_clause, self.scope.page_settings)
        if stamp and (kept := self.parsed.mentions(key, stamp)):
            return kept
        # Its text is not kept: most files that a project uses do not hold the word that is looked for.
        text = self._file_texts.get(path) or self.unless_unreadable(path, partial(self.texts.read, path))
        if text is None:
            return None
        mentions = mentions_in(text.text, path.suffix.lower() == ".dpk", in_clause)
        if stamp:
            self.parsed.keep_mentions(key, stamp, mentions)
        return mentions
