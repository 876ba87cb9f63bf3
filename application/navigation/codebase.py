"""The workspace's current text as parsed units and forms, for one call. Every method blocks."""

import re
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import chain
from pathlib import PurePath
from typing import TypeVar

from application.navigation.contexts import defines_for
from application.navigation.memory import Parsed
from application.navigation.whereabouts import UNIT_SUFFIXES, Whereabouts
from application.search.texts import Texts
from application.search.words import files_with_words
from domain.errors import Code, DaiError
from domain.forms.files import FileText
from domain.forms.linking import own_forms
from domain.forms.text import parse_form
from domain.navigation.families import is_confined
from domain.navigation.references import FormFile, References
from domain.pascal.conditions import Defines
from domain.pascal.parsing.parser import Extent, parse
from domain.pascal.preprocessor import Context
from domain.pascal.source import SourceFile
from domain.pascal.syntax import Unit
from domain.search.prefilter import may_hold_word
from domain.text.document import MAXIMUM_FILE_BYTES
from domain.text.kinds import FORM_SUFFIXES, FileKind

_Read = TypeVar("_Read")
_PASSING = (Code.IDE_BUSY, Code.IDE_UNREACHABLE)
_INCLUDE = re.compile(r"\{\$i(?:nclude)?\s+'?([^'}\s%]+)", re.IGNORECASE)


class WorkspaceCodebase:
    def __init__(
        self,
        texts: Texts,
        whereabouts: Whereabouts,
        parsed: Parsed,
        abandoned: threading.Event,
    ) -> None:
        self.scope = texts.scope
        self.omissions = whereabouts.omissions
        self._texts = texts
        self._whereabouts = whereabouts
        self._parsed = parsed
        self._abandoned = abandoned
        self._file_texts: dict[PurePath, FileText] = {}
        self._files: dict[PurePath, SourceFile] = {}
        self._replaced: Mapping[PurePath, str] = {}
        self._units: dict[PurePath, Unit] = {}
        self._forms: dict[PurePath, FormFile] = {}
        self._used: dict[tuple[str, Unit], Unit | None] = {}
        self._contexts: dict[frozenset[object], Context] = {}

    def with_texts(self, texts: Mapping[PurePath, str]) -> "WorkspaceCodebase":
        """As it would be after a change."""
        other = WorkspaceCodebase(self._texts, self._whereabouts, self._parsed, self._abandoned)
        other._files = self._files | {path: SourceFile(path, text) for path, text in texts.items()}
        other._replaced = texts
        return other

    def require_all_uses(self, found: References) -> None:
        """Raises if code that may use the symbol may not be read. A rename would leave the old name there."""
        withheld = None if is_confined(found.family.target) else self._whereabouts.withheld_code().of_permissions()
        if withheld:
            raise DaiError(
                Code.PERMISSION_DENIED,
                f"A rename has to see all code that may use the name. Nothing was changed. {withheld} "
                "If such a file is merely open in the editor, closing it is enough.",
            )

    def _check_wanted(self) -> None:
        if self._abandoned.is_set():
            raise DaiError(Code.CANCELLED, "The call was cancelled.")

    def file(self, path: PurePath) -> SourceFile:
        self._check_wanted()
        if path not in self._files:
            self._files[path] = SourceFile(path, self.file_text(path).text)
        return self._files[path]

    def file_text(self, path: PurePath) -> FileText:
        """Returns the file as it is now, whatever `with_texts` has put in its place."""
        if path not in self._file_texts:
            self._file_texts[path] = self._texts.read(path)
        return self._file_texts[path]

    def unit(self, path: PurePath, extent: Extent = Extent.WHOLE) -> Unit:
        if path not in self._units:
            self._units[path] = self._parse(path, extent)
        self._units[path].expansion.require_whole()
        return self._units[path]

    @property
    def parsed_units(self) -> list[Unit]:
        """The workspace's units that this call has read so far."""
        return [unit for path, unit in self._units.items() if not self.scope.boundary.is_reference(path)]

    @property
    def broken_files(self) -> list[PurePath]:
        """The units and forms with syntax errors that this call has read so far."""
        units = (file.path for unit in self.parsed_units if unit.problems for file in unit.expansion.files)
        return [*units, *(path for path, form in self._forms.items() if form.form.problems)]

    def with_includes(self, unit: SourceFile) -> list[SourceFile]:
        """Returns the file and the includes of all its branches, without parsing it."""
        files, defines = [unit], self._defines(unit)
        for file in files:
            included = (self._include(defines, name.lower(), file) for name in _INCLUDE.findall(file.text))
            files += [include for include in dict.fromkeys(included) if include and include not in files]
        return files

    def unit_beside(self, form: PurePath) -> Unit | None:
        source = self._source_beside(form)
        return next(iter(self._readable([source] if source else [])), None)

    def short_name(self, path: PurePath) -> str:
        """For messages. A bare file name could be any folder's."""
        return self.scope.short_name(path)

    def sources_matching(self, word: str, pattern: re.Pattern[str]) -> Iterator[SourceFile]:
        """The files of units that have the word and match: the workspace's, and then the reference roots'."""
        own = [path for path in self._whereabouts.files if path.suffix.lower() in UNIT_SUFFIXES]
        for path in chain(files_with_words(self._texts, self.omissions, own, [word]), self._library_units_with(word)):
            if (file := self._try(path)) and pattern.search(file.text):
                yield file

    def source_used(self, name: str, user: SourceFile) -> SourceFile | None:
        path = self._whereabouts.unit(name, user.path, self._defines(user))
        return self._try(path) if path else None

    def as_used(self, path: PurePath) -> Unit | None:
        """Of a library's unit, only the interface."""
        extent = Extent.INTERFACE if self.scope.boundary.is_reference(path) else Extent.WHOLE
        return next(iter(self._readable([path], extent)), None)

    def unit_around(self, path: PurePath) -> Unit:
        """For an include, a unit that has it."""
        includers = self._includers([path]) if path.suffix.lower() == ".inc" else []
        found = (unit for unit in self._readable(includers) if any(one.path == path for one in unit.expansion.files))
        return next(found, None) or self.unit(path)

    def form(self, path: PurePath) -> FormFile:
        if path not in self._forms:
            file = self.file(path)
            self._forms[path] = FormFile(file, parse_form(file.text), self.unit_beside(path))
            if self._forms[path].form.is_cut:
                self.omissions.unread[path] = "its end; see form_check"
        return self._forms[path]

    def used(self, name: str, user: Unit) -> Unit | None:
        if (name, user) not in self._used:
            file = self.source_used(name, user.expansion.file)
            self._used[name, user] = self.as_used(file.path) if file else None
        return self._used[name, user]

    def units_with(self, words: Sequence[str]) -> list[Unit]:
        paths = self._holding([path for path in self._whereabouts.files if FileKind.of(path).is_pascal], words)
        includes = [path for path in paths if path.suffix.lower() == ".inc" and self._has_token(path, words)]
        units = self._readable([path for path in paths if path.suffix.lower() != ".inc"] + self._includers(includes))
        seen = {file.path for unit in units for file in unit.expansion.files}
        return list(dict.fromkeys(units + self._readable([path for path in includes if path not in seen])))

    def forms_with(self, word: str) -> list[FormFile]:
        return [self.form(path) for path in self._holding(self._form_files, [word]) if not self._is_leftover(path)]

    @cached_property
    def _form_files(self) -> list[PurePath]:
        return [path for path in self._whereabouts.files if FileKind.of(path) is FileKind.FORM]

    def _is_leftover(self, form: PurePath) -> bool:
        """A build's copy of a form, or one whose unit links another. No compiler reads them."""
        source = self._source_beside(form)
        if source is None:
            return self._whereabouts.is_build_copy(form)
        twins = [one for suffix in FORM_SUFFIXES if (one := self._whereabouts.beside(source, [suffix]))]
        unit = self._try(source) if len(twins) > 1 and form in twins else None
        return unit is not None and form not in own_forms(self.with_includes(unit), twins)

    def _source_beside(self, form: PurePath) -> PurePath | None:
        source = self._beside(form, UNIT_SUFFIXES)
        if source is None and form.suffix.lower() == ".fmx":
            # Main.iPad.fmx is a view of Main.fmx.
            return self._beside(form.with_name(form.stem), (".pas",))
        return source

    def _beside(self, file: PurePath, suffixes: Sequence[str]) -> PurePath | None:
        """The file of the same name with one of these suffixes, in a reference root too."""
        return self._whereabouts.beside(file, suffixes) or self._whereabouts.beside_on_disk(file, suffixes)

    def _parse(self, path: PurePath, extent: Extent) -> Unit:
        file = self.file(path)
        defines = self._defines(file)
        key = (path, frozenset(defines.items()), extent)
        unit = self._parsed.unit(key)
        if unit is None or not self._is_current(unit, defines):
            fresh = Context(defines, partial(self._include, defines), nested_comments="fpc" in defines)
            context = self._contexts.setdefault(key[1], fresh)
            unit = parse(file, context, extent)
            if not self._replaced:
                self._parsed.keep(key, unit)
        return unit

    def _holding(self, paths: list[PurePath], words: Sequence[str]) -> list[PurePath]:
        pattern = re.compile(rf"(?<![^\W\d])(?:{'|'.join(map(re.escape, words))})(?!\w)", re.IGNORECASE)
        likely = {*files_with_words(self._texts, self.omissions, paths, words), *self._replaced}
        return [path for path in paths if path in likely and (file := self._try(path)) and pattern.search(file.text)]

    def _library_units_with(self, word: str) -> Iterator[PurePath]:
        """By their bytes: to learn a whole library's words, as a search does, takes several times as long."""

        def may_hold(path: PurePath) -> bool:
            self._check_wanted()
            with suppress(DaiError):
                return may_hold_word(self.scope.disk.read(path, MAXIMUM_FILE_BYTES) or b"", word)
            return False

        yield from self._whereabouts.library_units(word, may_hold)

    def _has_token(self, path: PurePath, words: Sequence[str]) -> bool:
        """A word in the comments of a common include must not send every unit through the parser."""
        file = self.file(path)
        if any(True for macro in file.macros for word in words for _ in macro.offsets_of(word)):
            return True
        return not {key.lstrip("&") for key in file.lexed(False).keys}.isdisjoint(words)

    def _includers(self, includes: list[PurePath]) -> list[PurePath]:
        sources = [path for path in self._whereabouts.files if FileKind.of(path).is_pascal]
        found, fresh = dict.fromkeys(includes), includes
        while fresh:
            stems = [path.stem.lower() for path in fresh]
            directive = re.compile(
                rf"\$i(?:nclude)?\s[^}}\r\n]*(?:{'|'.join(map(re.escape, stems))}|\*)", re.IGNORECASE
            )
            paths = [path for path in self._holding(sources, stems) if directive.search(self.file(path).text)]
            fresh = [path for path in paths if path not in found and path.suffix.lower() == ".inc"]
            found |= dict.fromkeys(paths)
        return [path for path in found if path.suffix.lower() != ".inc"]

    def _readable(self, paths: Iterable[PurePath], extent: Extent = Extent.WHOLE) -> list[Unit]:
        return [unit for path in paths if (unit := self._unless_unreadable(path, partial(self.unit, path, extent)))]

    def _try(self, path: PurePath) -> SourceFile | None:
        return self._unless_unreadable(path, partial(self.file, path))

    def _unless_unreadable(self, path: PurePath, read: Callable[[], _Read]) -> _Read | None:
        try:
            return read()
        except DaiError as error:
            if error.code in (*_PASSING, Code.CANCELLED):
                raise
            if error.code is not Code.NOT_FOUND:
                self.omissions.add_unread(path, error.message)
            return None

    def _defines(self, file: SourceFile) -> Defines:
        return defines_for(self.scope, file)

    def _include(self, defines: Defines, name: str, includer: SourceFile) -> SourceFile | None:
        path = self._whereabouts.include(name, includer.path, defines)
        return self._try(path) if path else None

    def _is_current(self, unit: Unit, defines: Defines) -> bool:
        expansion, may_read = unit.expansion, self._whereabouts.is_readable
        if any(self._whereabouts.include(name, expansion.file.path, defines) for name in set(expansion.missing)):
            return False
        return all(
            may_read(one.path) and (now := self._try(one.path)) and now.text == one.text for one in expansion.files
        )
