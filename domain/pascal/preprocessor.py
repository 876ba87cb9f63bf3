"""Conditionals, includes and macros. A branch that is not taken is set aside as a stream, and so stays readable."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import PurePath

from attrs import define, field

from domain.pascal.conditionals import Conditionals, Reach
from domain.pascal.conditions import MACROS, MODE, Defines
from domain.pascal.constant_expressions import Value
from domain.pascal.declared_names import possibly_declared
from domain.pascal.lexer import nests_comments
from domain.pascal.parsing.cursor import RESERVED
from domain.pascal.replays import MOST_TOKENS, Replay, append, shifted
from domain.pascal.source import (
    Consulted,
    Directive,
    Expansion,
    Lexed,
    MacroSource,
    MacroText,
    OptionSource,
    Place,
    SourceFile,
    Stream,
)
from domain.pascal.switches import State, Switches
from domain.pascal.syntax import Problem
from domain.pascal.visible_names import VisibleNames

MAXIMUM_INCLUDE_DEPTH = 16
MAXIMUM_EXPANDED = 64 * 2**20
MAXIMUM_INCLUDES = 10_000
MAXIMUM_MACRO_DEPTH = 16
"""As in Free Pascal."""
MAXIMUM_MACRO_TOKENS = 200_000
MAXIMUM_CONSULTED_DEPTH = 8
"""A condition looks into a used unit, one of that unit's conditions into another, and so on."""
_MOST_DEFINES, _MOST_KEPT_DEFINES = 5000, 1_000_000
"""What came of an include is kept by the symbols before it and with those after it, which has to stay cheap."""
_IMPLEMENTATION = re.compile(r"\n[ \t]*+(?i:implementation)\b", re.ASCII)
_WORD = re.compile(r"\w*")
_DEFINITION = re.compile(r"\W++\w++\s++(?P<name>\w++)\s*+(?P<sign>:?=)\s*+")
_NESTING_MODES = ("fpc", "objfpc", "default")
_LONGEST_SHOWN = 120
_LONGEST_HEADING = 16
_OPENERS = {"if", "ifdef", "ifndef", "ifopt", "ifc"}


@define(eq=False)
class Context:
    """What a source is read with. Keep one for many units, for as long as no include changes."""

    defines: Defines = field(factory=dict)
    include: Callable[[str, SourceFile], SourceFile | None] = lambda name, includer: None
    """Finds an include by its name as written."""
    nested_comments: bool = False
    """Where neither the source nor the options name a mode."""
    unit: Callable[[str, SourceFile], "tuple[SourceFile, Context] | None"] = lambda name, user: None
    """Finds a used unit by its name in lower case, with what that unit is read with."""
    interfaces: dict[SourceFile, VisibleNames | None] = field(factory=dict)
    """Of the units that conditions have looked into. None while one is being read."""
    settled: dict[object, tuple[State, Expansion]] = field(factory=dict)
    """What came of includes that hold only directives. Such a file can have thousands, and be in every unit."""
    replays: dict[object, Replay] = field(factory=dict)
    kept_defines: int = 0


class Preprocessor:
    def __init__(self, file: SourceFile, context: Context, consulted_depth: int = 0) -> None:
        self.stream = Stream()
        self.expansion = Expansion(file)
        self.problems: list[Problem] = []
        self.own_end = 0
        """From this index of the stream on, the file itself has no token but perhaps `implementation`."""
        self._context = context
        self._consulted_depth = consulted_depth
        self._switches = Switches(context.defines)
        self._conditionals = Conditionals(self.stream, self.expansion)
        self.names = VisibleNames(self.stream, self.expansion, self._switches, self._interface_of)
        nests_by_default = context.nested_comments and context.defines.get(MODE, "fpc") in _NESTING_MODES
        self._nesting = nests_comments(file.text[:20_000], nests_by_default)
        self._coarse = False
        self._including: list[SourceFile] = []
        self._expanding: list[str] = []
        self._length = self._tokens = self._refused = self._macro_tokens = 0

    def run(self, interface_only: bool, coarse: bool = False) -> None:
        """`coarse` is for an outline, which reads no includes in inactive branches: one per compiler is usual."""
        file, self._coarse = self.expansion.file, coarse
        cut = self._interface(file) if interface_only else None
        self._read(file, cut or self._lexed(file))
        file.forget_tokens()
        if self._conditionals.depth and not cut:
            self.problems.append(Problem("This conditional has no {$ENDIF}.", self._conditionals.innermost_position))
        mode = self._defines.get(MODE)
        self.expansion.mode = mode if isinstance(mode, str) else None
        self.expansion.is_free_pascal = "fpc" in self._defines
        self.expansion.implied_units = self.names.implied_units()

    @property
    def _current(self) -> Stream:
        return self._conditionals.current

    @property
    def _defines(self) -> State:
        return self._switches.defines

    def _lexed(self, file: SourceFile) -> Lexed:
        """A mode can also come from options that are unknown here. A comment that only nesting leaves open tells."""
        lexed = file.lexed(self._nesting, None, self._coarse)
        is_open = lexed.directives and not lexed.directives[-1].name
        if is_open and self._nesting and not nests_comments(self.expansion.file.text[:20_000]):
            return file.lexed(False, None, self._coarse)
        return lexed

    def _interface(self, file: SourceFile) -> Lexed | None:
        """The tokens up to `implementation`, if the first line that starts with that word is surely it."""
        found = _IMPLEMENTATION.search(file.text)
        lexed = file.lexed(self._nesting, found.end(), self._coarse) if found else None
        if lexed is None or lexed.keys[-1:] != ["implementation"]:
            return None
        names = [directive.name for directive in lexed.directives]
        is_balanced = sum(name in _OPENERS for name in names) == sum(map(names.count, ("endif", "ifend", "endc")))
        return lexed if is_balanced else None

    def _read(self, file: SourceFile, lexed: Lexed) -> None:
        self.expansion.tokens += len(lexed.keys)
        if self.expansion.is_too_large:
            self._refused += 1
            self._enter(file, 0)
            return
        self._including.append(file)
        shift = self._read_tokens(file, lexed, self._enter(file, 0))
        self._length = shift + len(file.text) + 1
        self._including.pop()

    def _read_tokens(self, file: SourceFile, lexed: Lexed, shift: int) -> int:
        """`shift` makes a position of an offset in the file. Includes and macros change it, so it is returned."""
        done = 0
        for directive in lexed.directives:
            shift = self._take_with_macros(file, lexed, done, directive.index, shift)
            done, start = directive.index + 1, lexed.starts[directive.index]
            end = start + len(lexed.keys[directive.index])
            if directive.name in ("i", "include") and not directive.argument.startswith(("+", "-")):
                self._length = shift + end
                self._include(file, directive, start, shift)
                shift = self._enter(file, end)
            else:
                self._obey(directive, Place(file, start), end, shift + start)
        return self._take_with_macros(file, lexed, done, len(lexed.keys), shift)

    def _enter(self, file: SourceFile, offset: int) -> int:
        self.expansion.edges.append(self._length)
        self.expansion.places.append(Place(file, offset))
        return self._length - offset

    def _take(self, lexed: Lexed, first: int, end: int, shift: int) -> None:
        if first < end:
            keys, starts, stream = lexed.keys[first:end], lexed.starts[first:end], self._conditionals.current
            stream.keys += keys
            stream.starts += [start + shift for start in starts] if shift else starts
            self._tokens += end - first
            if len(self._including) == 1 and keys != ["implementation"]:
                self.own_end = len(self.stream.keys)
            if self._conditionals.reach is Reach.MAYBE:
                self._note_undecided(keys)

    def _note_undecided(self, keys: list[str]) -> None:
        declared = self.names.declared
        declared.catch_up()
        declared.unsure_names |= possibly_declared(keys)
        self.names.may_use_more |= "uses" in keys or "uses" in declared.unfinished

    def _take_with_macros(self, file: SourceFile, lexed: Lexed, first: int, end: int, shift: int) -> int:
        if MACROS in self._switches.defines:
            for index in range(first, end):
                key, start = lexed.keys[index], lexed.starts[index]
                if key in self._switches.defines and (macro := self._macro_for(key, shift + start)) is not None:
                    self._take(lexed, first, index, shift)
                    first, self._length = index + 1, shift + start
                    self._expand(key, macro, Place(file, start))
                    shift = self._enter(file, start + len(key))
        self._take(lexed, first, end, shift)
        return shift

    def _macro_for(self, key: str, position: int) -> str | MacroText | None:
        macro = self._switches.macro(key)
        if macro is None or key in RESERVED or key in self._expanding or self._macro_tokens > MAXIMUM_MACRO_TOKENS:
            return None
        if len(self._expanding) >= MAXIMUM_MACRO_DEPTH:
            self.problems.append(Problem(f"Macros are nested more than {MAXIMUM_MACRO_DEPTH} deep.", position))
            return None
        return macro

    def _expand(self, key: str, macro: str | MacroText, use: Place) -> None:
        if isinstance(macro, MacroText):
            source, offset, text = macro.file, macro.start, macro.text
        else:
            user = use.file.origin if isinstance(use.file, MacroSource) else use.file
            used_at = use.file.used_at if isinstance(use.file, OptionSource) else use.offset
            source, offset, text = OptionSource(user.path, macro, user, used_at), 0, macro
        if not isinstance(use.file, OptionSource):
            self.expansion.replaced[use.file.path, use.offset] = macro
        lexed = _lexed_macro(text, offset)
        self._macro_tokens += len(lexed.keys) + 1
        if self._macro_tokens > MAXIMUM_MACRO_TOKENS:
            message = (
                f"Macros expand to more than {MAXIMUM_MACRO_TOKENS:,} tokens. Those behind this one stay as they are."
            )
            self.problems.append(Problem(message, self._length))
        if lexed.keys:
            self._expanding.append(key)
            shift = self._read_tokens(source, lexed, self._enter(source, offset))
            self._length = shift + lexed.starts[-1] + len(lexed.keys[-1])
            self._expanding.pop()

    def _obey(self, directive: Directive, place: Place, end: int, position: int) -> None:
        name, conditionals = directive.name, self._conditionals
        if name in _OPENERS or name in ("else", "elsec", "elseif", "elifc", "endif", "ifend", "endc"):
            if name in _OPENERS:
                conditionals.open(position)
            if not conditionals.depth:
                self.problems.append(Problem(f"This {{${name.upper()}}} has no {{$IF}}.", position))
            elif name in ("endif", "ifend", "endc"):
                conditionals.close(position)
            else:
                written = place.file.text[place.offset : end]
                conditionals.branch(position, written[:_LONGEST_SHOWN], partial(self._condition, directive, written))
        elif not name:
            self.problems.append(Problem("This comment is never closed.", position))
        elif conditionals.reach is not Reach.NEVER:
            self._switch(directive, place, end, position)

    def _condition(self, directive: Directive, written: str, matters: bool) -> Value:
        name, argument = directive.name, directive.argument
        if name in ("else", "elsec"):
            return Value(True)
        if name == "ifopt":
            return self._switches.holds_option(argument)
        if name in ("ifdef", "ifndef"):
            is_defined, is_known = self._switches.is_defined(_first_word(argument))
            return Value(is_defined == (name == "ifdef"), is_known)
        expression = _inside(written).partition("$")[2][len(name) :]
        return self.names.condition(expression, with_declarations=matters)

    def _switch(self, directive: Directive, place: Place, end: int, position: int) -> None:
        name, argument = directive.name, directive.argument
        is_active, is_sure = not self._current.inactive, self._conditionals.reach is Reach.SURELY
        if name in ("define", "definec", "setc"):
            value = self._value_given(name, place, end) if "=" in argument else None
            self._switches.define(_first_word(argument), value, is_active, is_sure)
        elif name in ("undef", "undefc"):
            self._switches.undefine(_first_word(argument), is_active, is_sure)
        elif name == "scopedenums" and is_active:
            self.expansion.scoped_enums.append((position, argument in ("on", "+")))
        else:
            self._switches.obey(name, argument, is_active, is_sure)

    def _value_given(self, directive_name: str, place: Place, end: int) -> float | MacroText | None:
        """Returns the text of `{$DEFINE Name := text}`, or the number of MacPas's `{$SETC Name := 1}`."""
        file, start = place
        written = _inside(file.text[start:end])
        found = _DEFINITION.match(written)
        if found and directive_name == "setc":
            content, is_known = self.names.condition(written[found.end() :])
            return content if is_known and not isinstance(content, str) else None
        if found and found["sign"] == ":=" and MACROS in self._defines:
            return MacroText(
                file.as_macro_source, start + found.start("name"), start + found.end(), written[found.end() :]
            )
        return None

    def _interface_of(self, name: str) -> VisibleNames | None:
        found = self._context.unit(name, self.expansion.file)
        if found is None:
            self.expansion.consulted[name] = None
            return None
        file, context = found
        if file not in context.interfaces and self._consulted_depth < MAXIMUM_CONSULTED_DEPTH:
            context.interfaces[file] = None
            reader = Preprocessor(file, context, self._consulted_depth + 1)
            reader.run(interface_only=True)
            reader.names.declared.keep_to_interface()
            context.interfaces[file] = None if reader.expansion.is_too_large else reader.names
        names = context.interfaces.get(file)
        self.expansion.consulted[name] = Consulted(names.expansion, context.defines) if names else None
        return names

    def _include(self, includer: SourceFile, directive: Directive, start: int, shift: int) -> None:
        argument = directive.argument
        if argument.startswith("%"):
            self._take(Lexed(["''"], [start], []), 0, 1, shift)
        if not argument or argument[0] == "%" or (self._coarse and self._current.inactive):
            return
        name = argument.strip("'\"") if argument[0] in "'\"" else argument.split()[0]
        file = self._find(name, includer)
        if file is None:
            self.expansion.missing += [] if self._current.inactive else [name]
            self.names.may_use_more |= self._conditionals.reach is Reach.MAYBE
            return
        if len(self._defines) > _MOST_DEFINES or self._conditionals.reach is Reach.MAYBE:
            self._read(file, self._lexed(file))
            return
        symbols = frozenset(self._defines.items())
        key = (file, self._coarse, self._nesting, self._current.inactive, symbols, self._bare_heading())
        if known := self._context.settled.get(key):
            self._switches.defines = dict(known[0])
            self.expansion.scoped_enums += [(shift + start, on) for _, on in known[1].scoped_enums[-1:]]
            self.expansion.missing += known[1].missing
            self.expansion.asked += known[1].asked
            self.expansion.consulted |= known[1].consulted
            for other in known[1].files:
                self._enter(other, len(other.text))
        elif replay := self._context.replays.get(key):
            self._repeat(replay)
        else:
            self._read_and_note(file, key)

    def _find(self, name: str, includer: SourceFile) -> SourceFile | None:
        expansion = self.expansion
        if len(expansion.asked) < MAXIMUM_INCLUDES and self._length <= MAXIMUM_EXPANDED and not expansion.is_too_large:
            expansion.asked.append((includer.path, name))
            file = self._context.include(name, includer)
            if file is None or (len(self._including) <= MAXIMUM_INCLUDE_DEPTH and self._including.count(file) < 2):
                return file
        self._refused += 1
        return None

    def _repeat(self, replay: Replay) -> None:
        expansion, start = self.expansion, self._length
        append(self._current, shifted(replay.stream, start))
        expansion.edges += [start + edge for edge in replay.expansion.edges]
        expansion.places += replay.expansion.places
        expansion.missing += replay.expansion.missing
        expansion.asked += replay.expansion.asked
        expansion.scoped_enums += [(start + position, on) for position, on in replay.expansion.scoped_enums]
        self._switches.defines = dict(replay.defines)
        self._length += replay.length
        self._tokens += replay.tokens

    def _read_and_note(self, file: SourceFile, key: object) -> None:
        expansion, stream, start, tokens = self.expansion, self._current, self._length, self._tokens
        state, asked = self._surroundings(), len(expansion.asked)
        lookups, is_at_top = self.names.lookups, self._bare_heading() is not None
        places, missing, scoped = len(expansion.places), len(expansion.missing), len(expansion.scoped_enums)
        first, asides = len(stream.keys), len(stream.asides.get(len(stream.keys), ()))
        self._read(file, self._lexed(file))
        tokens = self._tokens - tokens
        is_whole = state == self._surroundings()
        depends_on_unit = self.names.lookups != lookups and not is_at_top
        if not is_whole or depends_on_unit or tokens > (MOST_TOKENS if self._coarse else 0):
            return
        self._context.kept_defines += len(self._defines)
        if self._context.kept_defines > _MOST_KEPT_DEFINES:
            return
        edges = [edge - start for edge in expansion.edges[places:]]
        switches = [(position - start, on) for position, on in expansion.scoped_enums[scoped:]]
        effects = Expansion(file, edges, expansion.places[places:], expansion.missing[missing:], switches)
        effects.asked = expansion.asked[asked:]
        if self.names.lookups != lookups:
            effects.consulted = dict(expansion.consulted)
        if tokens:
            given = shifted(stream, -start, first, asides)
            self._context.replays[key] = Replay(dict(self._defines), effects, given, self._length - start, tokens)
        else:
            self._context.settled[key] = (dict(self._defines), effects)

    def _surroundings(self) -> tuple[object, ...]:
        """An include that changes any of these may come out otherwise in the next unit, and is not kept."""
        return self._current, self._conditionals.depth, self._macro_tokens, len(self.problems), self._refused

    def _bare_heading(self) -> str | None:
        """Returns the heading's first word while nothing is declared or used yet, so that all sources look alike."""
        keys = self.stream.keys
        if len(keys) > _LONGEST_HEADING or keys.count(";") > 1 or keys[-1:] not in ([], [";"], ["interface"]):
            return None
        first = keys[0] if keys else ""
        return first if first in ("", "unit", "program", "library") else None


def sees_the_same(expansion: Expansion, context: Context, is_current: Callable[[SourceFile], bool]) -> bool:
    """Whether the units that its conditions have looked into are the same files, with the same text and symbols."""
    pending, seen = [(expansion, context)], {expansion}
    while pending:
        user, users_context = pending.pop()
        for name, before in list(user.consulted.items()):
            now = users_context.unit(name, user.file)
            if before is None or now is None:
                if before or now:
                    return False
            elif now[0].path != before.expansion.file.path or now[1].defines != before.defines:
                return False
            elif before.expansion not in seen:
                seen.add(before.expansion)
                pending.append((before.expansion, now[1]))
                has_appeared = any(now[1].include(missing, now[0]) for missing in before.expansion.missing)
                if has_appeared or not all(map(is_current, before.expansion.files)):
                    return False
    return True


@lru_cache(maxsize=256)
def _lexed_macro(text: str, offset: int) -> Lexed:
    lexed = SourceFile(PurePath(), text).lexed(True)
    return lexed._replace(starts=[start + offset for start in lexed.starts])


def _inside(directive: str) -> str:
    """Returns it without its closing bracket."""
    return directive[:-1] if directive.startswith("{") else directive[:-2]


def _first_word(argument: str) -> str:
    match = _WORD.match(argument)
    return match[0] if match else ""
