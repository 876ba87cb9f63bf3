"""What the names in an `{$IF}` mean: conditional symbols, the source's own declarations, and those of used units.

Where the source of a unit or an include is absent, a name that is found nowhere else is unknown, not undeclared.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from domain.pascal import built_in_names
from domain.pascal.conditions import implied_units
from domain.pascal.constant_expressions import UNKNOWN, Name, UndeclaredError, Value, evaluate, words_of
from domain.pascal.declared_names import DeclaredNames, Symbol
from domain.pascal.source import Expansion, MacroText, Stream
from domain.pascal.switches import Switches

MAXIMUM_DETOURS = 5
"""A constant may be defined by one of another unit, that by a third one's, and so on."""
_LONGEST_CHAIN = 16
"""Of macros, or of aliases of a type."""
_POINTER_LIKE = ("^", "class", "interface", "dispinterface")


class _Found(NamedTuple):
    symbol: Symbol | None = None
    owner: "VisibleNames | None" = None
    is_sure: bool = True


class VisibleNames:
    """Of one source, as far as it has been read."""

    def __init__(
        self,
        stream: Stream,
        expansion: Expansion,
        switches: Switches,
        interface_of: Callable[[str], "VisibleNames | None"],
    ) -> None:
        self.expansion = expansion
        self.switches = switches
        self.declared = DeclaredNames(stream, expansion)
        self.lookups = 0
        """How often a declaration has been looked for."""
        self.may_use_more = False
        """Whether an undecided branch names units."""
        self._stream = stream
        self._interface_of = interface_of
        self._interfaces: dict[str, VisibleNames | None] = {}

    def condition(self, text: str, with_declarations: bool = True) -> Value:
        words = words_of(text)
        try:
            value = evaluate(words, _Lookup(self, with_declarations=with_declarations))
        except UndeclaredError:
            return Value(False)
        # Free Pascal 3.2 reads, for a string in a condition, whichever string it met last in the code.
        is_misread = "ver3_2" in self.switches.defines and any(word[0] == "'" for word in words)
        return Value(value.content, value.is_known and not is_misread)

    def find(self, name: Name, within: Symbol | None, also_in_units: bool = True) -> _Found:
        """`within` is the declaration in which the name stands; None for a condition."""
        self.lookups += 1
        declared, key = self.declared, name[-1]
        declared.catch_up()
        if len(name) > 1:
            return self._qualified(".".join(name[:-1]), key)
        own = within.earlier.get(key) if within else declared.find(key)
        sees_members = within is None and declared.sees_inner_names and not declared.is_local(key)
        is_sure = not (sees_members and key in declared.inner_names)
        if own:
            return _Found(own, self, is_sure and self._is_decided(own))
        is_sure = is_sure and key not in declared.unsure_names
        is_whole = declared.name is not None and not (self.expansion.missing or self.may_use_more)
        for unit in self._units() if also_in_units else ():
            if unit is None:
                is_whole = False
                continue
            is_sure = is_sure and not (sees_members and key in unit.declared.inner_names)
            if symbol := unit.declared.globals.get(key):
                return _Found(symbol, unit, is_sure and unit._is_decided(symbol))
            is_sure = is_sure and key not in unit.declared.unsure_names
            is_whole = is_whole and not unit.expansion.missing
        return _Found(is_sure=is_sure and is_whole and key not in declared.unfinished)

    def implied_units(self) -> list[str]:
        is_program = self._stream.keys[:1] in (["program"], ["library"])
        return implied_units(self.switches.defines, self.expansion.file.path.stem.lower(), is_program)

    def names_a_unit(self, name: Name) -> bool:
        self.lookups += 1
        self.declared.catch_up()
        return ".".join(name) in (self.declared.name, *self._unit_names())

    def _qualified(self, qualifier: str, key: str) -> _Found:
        unit: VisibleNames | None = None
        if qualifier == self.declared.name:
            unit = self
        elif qualifier in self._unit_names():
            unit = self._interface(qualifier)
        if unit is None:
            return _Found(is_sure=False)
        if symbol := unit.declared.globals.get(key):
            return _Found(symbol, unit, unit._is_decided(symbol))
        return _Found(is_sure=not unit.expansion.missing and key not in unit.declared.unsure_names)

    def _is_decided(self, symbol: Symbol) -> bool:
        return self.expansion.undecided_at(symbol.position) is None

    def _unit_names(self) -> list[str]:
        """The strongest first."""
        return [*reversed(self.declared.used), *self.implied_units()]

    def _units(self) -> Iterator["VisibleNames | None"]:
        return map(self._interface, self._unit_names())

    def _interface(self, name: str) -> "VisibleNames | None":
        if name not in self._interfaces:
            self._interfaces[name] = self._interface_of(name)
        return self._interfaces[name]


class _Lookup:
    """The names of one expression: a condition, or the definition `within` of a constant or type."""

    def __init__(
        self, names: VisibleNames, within: Symbol | None = None, detours: int = 0, with_declarations: bool = True
    ) -> None:
        self._names = names
        self._defines = names.switches.defines
        self._within = within
        self._detours = detours
        self._with_declarations = with_declarations

    def is_defined(self, symbol: str) -> Value:
        return self._names.switches.is_defined(symbol)

    def is_declared(self, name: Name) -> Value:
        key = _without_system(name)
        if key in ("compilerversion", "rtlversion") and key in self._defines:
            return Value(True)
        if built_in_names.is_built_in(key, self._defines):
            return Value(True)
        if self._with_declarations and self._names.names_a_unit(name):
            return Value(True)
        found = self._find(name)
        return Value(found.symbol is not None, found.is_sure)

    def value_of(self, name: Name) -> Value:
        key = _without_system(name)
        if self._within is None and self._defines.get(key) is not None:
            return self._of_macro(key)
        symbol, owner, is_sure = self._find(name)
        if symbol and owner:
            value = symbol.value or _constant(symbol, owner, self._detours + 1)
            return Value(value.content, value.is_known and is_sure)
        if isinstance(version := self._defines.get(key), int | float):
            return Value(version)
        if (built_in := built_in_names.value_of(key, self._defines)) is not None:
            return Value(built_in)
        if is_sure and self._within is None and self.is_defined(key).is_known:
            raise UndeclaredError
        return UNKNOWN

    def size_of(self, name: Name) -> Value:
        key = self._plain_type(name)
        size = built_in_names.size_of(key, self._defines) if key else None
        return UNKNOWN if size is None else Value(size)

    def range_of(self, name: Name) -> range | None:
        key = self._plain_type(name)
        return built_in_names.range_of(key, self._defines) if key else None

    def _find(self, name: Name) -> _Found:
        key = _without_system(name)
        if not self._with_declarations:
            return _Found(is_sure=False)
        # Sources for both compilers ask for this in many conditions, and no unit of Delphi's has such a name.
        is_settled = key.startswith("fpc_") and "fpc" not in self._defines
        found = self._names.find(name, self._within, also_in_units=not is_settled)
        if found.symbol is None and built_in_names.is_never_declared(key, self._defines):
            return _Found(is_sure=key not in self._names.declared.unsure_names)
        return found

    def _of_macro(self, key: str) -> Value:
        """Its text is a number, a truth value, or the name of another macro or of a constant."""
        is_known = True
        for _ in range(_LONGEST_CHAIN):
            given = self._defines.get(key)
            is_known = is_known and self.is_defined(key).is_known
            if isinstance(given, int | float):
                return Value(given, is_known)
            words = words_of(given.text if isinstance(given, MacroText) else given or "")
            if len(words) != 1:
                break
            key = words[0]
            if self._defines.get(key) is None:
                value = evaluate(words, self)
                return Value(value.content, value.is_known and is_known)
        return UNKNOWN

    def _plain_type(self, name: Name) -> str | None:
        """Returns the compiler's own type that this one is an alias of, or as large as."""
        if _without_system(name) == "pointer":
            return "pointer"
        found = self._find(name)
        for _ in range(_LONGEST_CHAIN):
            symbol, owner, is_sure = found
            if symbol is None or owner is None:
                return _without_system(name)
            words = [word for word in symbol.words if word != "type"]
            if not (is_sure and symbol.is_type and words):
                return None
            if words[0] in _POINTER_LIKE or words[:2] == ["array", "of"]:
                return "pointer"
            if any(word != "." for word in words[1::2]):
                return None
            name = tuple(words[::2])
            found = owner.find(name, symbol)
        return None


def _without_system(name: Name) -> str:
    return ".".join(name).removeprefix("system.")


def _constant(symbol: Symbol, owner: VisibleNames, detours: int) -> Value:
    """Works out first the constants of the same source that it is made of. A chain of those can be long."""
    if detours > MAXIMUM_DETOURS:
        return UNKNOWN
    pending = [symbol]
    while pending:
        last = pending[-1]
        if last.value is not None:
            pending.pop()
        elif needed := [other for other in last.earlier.values() if other.value is None and not last.is_type]:
            pending += needed
        else:
            # Until it is worked out, which ends a circle through other units.
            last.value = UNKNOWN
            if not last.is_type:
                last.value = evaluate(last.words, _Lookup(owner, last, detours))
    return symbol.value or UNKNOWN
