"""The workspace's current text as parsed units and forms, for one call. Every method blocks."""

import re
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import chain
from pathlib import PurePath
from typing import NamedTuple

from attrs import evolve, field, frozen

from application.navigation.files import UNIT_SUFFIXES
from application.navigation.program import Binding, Program
from application.navigation.programs import Programs
from application.navigation.sources import Sources
from application.search.words import files_with_words
from domain.errors import DaiError
from domain.forms.files import FileText
from domain.forms.linking import own_forms
from domain.forms.text import parse_form
from domain.forms.views import master_path
from domain.navigation.references import FormFile
from domain.pascal.parsing.parser import Extent, parse
from domain.pascal.preprocessor import Context, sees_the_same
from domain.pascal.source import SourceFile
from domain.pascal.syntax import Unit
from domain.search.prefilter import may_hold_word
from domain.text.document import MAXIMUM_FILE_BYTES
from domain.text.kinds import FORM_SUFFIXES, FileKind

_INCLUDE = re.compile(r"\{\$i(?:nclude)?\s+'?([^'}\s%]+)", re.IGNORECASE)


@frozen
class View:
    """How a codebase is read. Each file is read under one program, and passes it on to the units that it uses."""

    programs: Mapping[PurePath, Program] = field(factory=dict)
    """Any other file starts with the first program that uses it."""
    is_searched: Callable[[PurePath], bool] = lambda unit: True
    """Whether words are looked for in a unit and its forms."""
    whole: Collection[PurePath] | None = None
    """If given, any other unit that is merely used is read up to its `implementation`."""
    follows_guesses: bool = True
    preferred: Collection[PurePath] = ()
    """A guess takes one of these files, if it can."""
    replaced: Mapping[PurePath, SourceFile] = field(factory=dict)
    """The files as they would be after a change."""


class Guess(NamedTuple):
    name: str
    user: PurePath
    program: Program
    binding: Binding


class WorkspaceCodebase:
    def __init__(self, sources: Sources, programs: Programs, view: View) -> None:
        self.scope = sources.scope
        self.omissions = sources.files.omissions
        self.sources = sources
        self.programs = programs
        self.view = view
        self.guesses: dict[Guess, None] = {}
        """Those that this codebase has met so far."""
        self.cut_short: set[PurePath] = set()
        """Units that were asked for whole after only their interface had been read."""
        self._interfaces: set[PurePath] = set()
        self._files = sources.files
        self._programs = dict(view.programs)
        self._units: dict[PurePath, Unit] = {}
        self._forms: dict[PurePath, FormFile] = {}
        self._used: dict[tuple[str, Unit], Unit | None] = {}
        self._contexts: dict[Hashable, Context] = {}
        self._holders: dict[tuple[bool, tuple[str, ...]], list[PurePath]] = {}
        self._shared_units: dict[Hashable, Unit] = {}

    def viewed(self, view: View) -> "WorkspaceCodebase":
        """The same text, read in another way."""
        other = WorkspaceCodebase(self.sources, self.programs, evolve(view, replaced=self.view.replaced))
        other._holders = self._holders
        other._shared_units = self._shared_units
        return other

    def with_texts(self, texts: Mapping[PurePath, str]) -> "WorkspaceCodebase":
        """As it would be after a change."""
        replaced = {path: SourceFile(path, text) for path, text in texts.items()}
        view = evolve(self.view, replaced={**self.view.replaced, **replaced})
        return WorkspaceCodebase(self.sources, self.programs, view)

    def adopt(self, unit: Unit) -> Unit:
        """Takes a library's unit as another codebase has read it."""
        return self._units.setdefault(unit.expansion.file.path, unit)

    def program_of(self, path: PurePath) -> Program:
        if path not in self._programs:
            self._programs[path] = self.programs.first_of(path)
        return self._programs[path]

    def file(self, path: PurePath) -> SourceFile:
        return self.view.replaced.get(path) or self.sources.file(path)

    def file_text(self, path: PurePath) -> FileText:
        """Returns the file as it is now, whatever `with_texts` has put in its place."""
        return self.sources.file_text(path)

    def unit(self, path: PurePath, extent: Extent = Extent.WHOLE) -> Unit:
        if path not in self._units:
            self._units[path] = self._parse(path, extent)
            if extent is not Extent.WHOLE:
                self._interfaces.add(path)
        if extent is Extent.WHOLE and path in self._interfaces and not self._files.is_library(path):
            self.cut_short.add(path)
        self._units[path].expansion.require_whole()
        return self._units[path]

    @property
    def parsed_units(self) -> list[Unit]:
        """The workspace's units that this call has read so far."""
        return [unit for path, unit in self._units.items() if not self._files.is_library(path)]

    @property
    def broken_files(self) -> list[PurePath]:
        """The units and forms with syntax errors that this call has read so far."""
        units = (file.path for unit in self.parsed_units if unit.problems for file in unit.expansion.files)
        return [*units, *(path for path, form in self._forms.items() if form.form.problems)]

    def with_includes(self, unit: SourceFile) -> list[SourceFile]:
        """Returns the file and the includes of all its branches, without parsing it."""
        files, program = [unit], self.program_of(unit.path)
        for file in files:
            included = (self._include(program, name, file) for name in _INCLUDE.findall(file.text))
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
        own = [path for path in self._files.own if path.suffix.lower() in UNIT_SUFFIXES]
        for path in chain(
            files_with_words(self.sources.texts, self.omissions, own, [word]), self._library_units_with(word)
        ):
            if (file := self._try(path)) and pattern.search(file.text):
                yield file

    def source_used(self, name: str, user: SourceFile) -> SourceFile | None:
        program = self.program_of(user.path)
        binding = program.unit(name, user.path)
        path = self._followed(Guess(name, user.path, program, binding))
        if path and not binding.guesses and program.project:
            is_foreign = self._files.is_library(path) and not program.rules.names_folder_of(path)
            if binding.package or not is_foreign:
                self._programs.setdefault(path, binding.package or program)
        return self._try(path) if path else None

    def as_used(self, path: PurePath) -> Unit | None:
        """Of a library's unit, only the interface."""
        is_whole = not self._files.is_library(path) and (self.view.whole is None or path in self.view.whole)
        extent = Extent.WHOLE if is_whole else Extent.INTERFACE
        return next(iter(self._readable([path], extent)), None)

    def unit_around(self, path: PurePath) -> Unit:
        """For an include, a unit that has it."""
        includers = self._includers([path]) if path.suffix.lower() == ".inc" else []
        units = (unit for includer in includers for unit in self._readable([includer]))
        found = (unit for unit in units if any(file.path == path for file in unit.expansion.files))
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

    def paths_with(self, words: Sequence[str]) -> list[PurePath]:
        """Returns the units that hold any of the words, themselves or in an include, and includes that no unit has."""
        key = (False, tuple(words))
        if key not in self._holders:
            paths = self._holding([path for path in self._files.own if FileKind.of(path).is_pascal], words)
            includes = [path for path in paths if path.suffix.lower() == ".inc" and self._has_token(path, words)]
            units = [path for path in paths if path.suffix.lower() != ".inc"] + self._includers(includes)
            included = {file for unit in units if includes for file in self._included_by(unit)}
            self._holders[key] = list(dict.fromkeys([*units, *(path for path in includes if path not in included)]))
        return self._holders[key]

    def units_with(self, words: Sequence[str]) -> list[Unit]:
        return self._readable(filter(self.view.is_searched, self.paths_with(words)))

    def form_paths_with(self, word: str) -> list[PurePath]:
        """Returns the forms that hold the word, with their views, which spell their master's names with an ending."""
        key = (True, (word,))
        if key not in self._holders:
            holding = set(self._holding(self._form_files, [word]))
            paths = (path for path in self._form_files if path in holding or master_path(path) in holding)
            self._holders[key] = [path for path in paths if not self._is_leftover(path)]
        return self._holders[key]

    def forms_with(self, word: str) -> list[FormFile]:
        return [self.form(path) for path in self.form_paths_with(word) if self.view.is_searched(self.unit_path(path))]

    def unit_path(self, form: PurePath) -> PurePath:
        """Returns the path of a form's unit, or its own if it has none."""
        return self._source_beside(form) or form

    def sources_with(self, word: str) -> list[SourceFile]:
        """Returns the workspace's Pascal files that hold the word, without parsing them."""
        sources = [path for path in self._files.own if FileKind.of(path).is_pascal]
        return [self.file(path) for path in self._holding(sources, [word])]

    def _included_by(self, unit: PurePath) -> Iterator[PurePath | None]:
        for program in self.programs.users_of(unit) or [self.programs.loose]:
            yield from (binding.path for _, _, binding in program.contents(unit).includes)

    @cached_property
    def _form_files(self) -> list[PurePath]:
        return [path for path in self._files.own if FileKind.of(path) is FileKind.FORM]

    def _is_leftover(self, form: PurePath) -> bool:
        """A build's copy of a form, or one whose unit links another. No compiler reads them."""
        source = self._source_beside(form)
        if source is None:
            return self._files.is_build_copy(form)
        twins = [one for suffix in FORM_SUFFIXES if (one := self._files.beside(source, [suffix]))]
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
        return self._files.beside(file, suffixes) or self._files.beside_on_disk(file, suffixes)

    def _parse(self, path: PurePath, extent: Extent) -> Unit:
        file, program = self.file(path), self.program_of(path)
        defines = program.defines(path)
        all_defines = frozenset(defines.items())
        if self._files.is_library(path):
            key: Hashable = (path, extent, all_defines)
        else:
            includes = program.contents(path).includes
            guesses = [Guess(directive.text, includer, program, binding) for includer, directive, binding in includes]
            followed = tuple(self._followed(guess) for guess in guesses if guess.binding.guesses)
            key = (path, extent, program.reading_key(path), followed)
        unit = self._shared_units.get(key) or self.sources.parsed.unit(key)
        if unit is None or not self._is_current(unit, program):
            unit = parse(file, self._context(path), extent)
            if self.view.replaced.keys().isdisjoint(part.path for part in unit.expansion.files):
                self.sources.parsed.keep(key, unit, self._shared_units)
        self._shared_units[key] = unit
        return unit

    def _context(self, path: PurePath) -> Context:
        program = self.program_of(path)
        defines = program.defines(path)
        fresh = Context(defines, partial(self._include, program), "fpc" in defines, self._unit_for_condition)
        return self._contexts.setdefault((program, frozenset(defines.items())), fresh)

    def _unit_for_condition(self, name: str, user: SourceFile) -> tuple[SourceFile, Context] | None:
        file = self.source_used(name, user)
        return (file, self._context(file.path)) if file else None

    def _holding(self, paths: list[PurePath], words: Sequence[str]) -> list[PurePath]:
        pattern = re.compile(rf"(?<![^\W\d])(?:{'|'.join(map(re.escape, words))})(?!\w)", re.IGNORECASE)
        likely = {*files_with_words(self.sources.texts, self.omissions, paths, words), *self.view.replaced}
        return [path for path in paths if path in likely and (file := self._try(path)) and pattern.search(file.text)]

    def _library_units_with(self, word: str) -> Iterator[PurePath]:
        """By their bytes: to learn a whole library's words, as a search does, takes several times as long."""

        def may_hold(path: PurePath) -> bool:
            self.sources.check_wanted()
            with suppress(DaiError):
                return may_hold_word(self.scope.disk.read(path, MAXIMUM_FILE_BYTES) or b"", word)
            return False

        yield from self._files.library_units(word, may_hold)

    def _has_token(self, path: PurePath, words: Sequence[str]) -> bool:
        """A word in the comments of a common include must not send every unit through the parser."""
        file = self.file(path)
        if any(True for macro in file.macros for word in words for _ in macro.offsets_of(word)):
            return True
        return not {key.lstrip("&") for key in file.lexed(False).keys}.isdisjoint(words)

    def _includers(self, includes: list[PurePath]) -> list[PurePath]:
        sources = [path for path in self._files.own if FileKind.of(path).is_pascal]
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
        units = (self.sources.unless_unreadable(path, partial(self.unit, path, extent)) for path in paths)
        return [unit for unit in units if unit]

    def _try(self, path: PurePath) -> SourceFile | None:
        return self.sources.unless_unreadable(path, partial(self.file, path))

    def _followed(self, guess: Guess) -> PurePath | None:
        """Returns the file to read for a binding, and notes it if it is a guess or may not be read."""
        binding = guess.binding
        path = binding.path
        if binding.guesses:
            if path not in self.view.preferred:
                path = next((other for other in binding.guesses if other in self.view.preferred), path)
            self.guesses[guess._replace(binding=binding._replace(path=path))] = None
            return path if self.view.follows_guesses else None
        if path and not self.sources.is_readable(path):
            self._files.note_withheld(path)
            return None
        return path

    def _include(self, program: Program, name: str, includer: SourceFile) -> SourceFile | None:
        path = self._followed(Guess(name, includer.path, program, program.include(name, includer.path)))
        return self._try(path) if path else None

    def _is_current(self, unit: Unit, program: Program) -> bool:
        """Whether the unit's files still have its text, and its includes still mean those files."""
        expansion = unit.expansion
        meant = {expansion.file.path}
        for includer, name in set(expansion.asked):
            path = self._followed(Guess(name, includer, program, program.include(name, includer)))
            if path:
                meant.add(path)
        if meant != {file.path for file in expansion.files}:
            return False
        if not all(map(self._has_same_text, expansion.files)):
            return False
        return not expansion.consulted or sees_the_same(
            expansion, self._context(expansion.file.path), self._has_same_text
        )

    def _has_same_text(self, file: SourceFile) -> bool:
        now = self._try(file.path) if self.sources.is_readable(file.path) else None
        return now is not None and now.text == file.text
