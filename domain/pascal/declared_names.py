"""The names that a source has declared so far, for an `{$IF}` that asks while the source is still being read.

The parser cannot tell, as it needs the whole text with its conditionals decided. This reads on from where it stopped,
one clause up to a semicolon at a time, so that each token is looked at once however often it is asked.
"""

from collections.abc import Sequence
from enum import Enum, auto

from attrs import define, field

from domain.pascal.constant_expressions import UNKNOWN, Value
from domain.pascal.parsing.cursor import is_name
from domain.pascal.source import Expansion, Stream

_SECTIONS = frozenset({"const", "type", "var", "threadvar", "resourcestring", "label"})
_ROUTINES = frozenset({"procedure", "function", "constructor", "destructor", "operator"})
_STRUCTURES = frozenset({"class", "object", "interface", "dispinterface", "objcclass", "objccategory", "objcprotocol"})
_STATEMENTS = frozenset({"begin", "case", "try", "asm"})
_BEFORE_A_NEW_NAME = _ROUTINES | {"property", "var", "const", ","}
_BEHIND_A_NEW_NAME = frozenset({"=", ":", ",", "<"})
_LONGEST_DEFINITION = 1000


class _Block(Enum):
    TYPE = auto()
    CODE = auto()


@define(eq=False)
class Symbol:
    position: int
    is_type: bool = False
    words: Sequence[str] = ()
    """What stands behind the `=` of a type, or of a constant without a type."""
    earlier: dict[str, "Symbol"] = field(factory=dict)
    """What those words meant in the source itself at that place."""
    value: Value | None = None
    """Once it has been worked out."""


class DeclaredNames:
    def __init__(self, stream: Stream, expansion: Expansion) -> None:
        self.name: str | None = None
        """The unit's or program's. None for an include that is read by itself."""
        self.used: list[str] = []
        self.globals: dict[str, Symbol] = {}
        self.inner_names: set[str] = set()
        """What may be declared inside a type or among statements. Where those are in sight is not followed."""
        self.unsure_names: set[str] = set()
        """What may be a global, or not."""
        self.unfinished: set[str] = set()
        """The words of the clause that is under way."""
        self._stream = stream
        self._keys = stream.keys
        self._expansion = expansion
        self._private: set[str] = set()
        self._locals: dict[str, list[Symbol]] = {}
        self._routines: list[list[str]] = []
        """The names of each open routine."""
        self._method_depth: int | None = None
        self._blocks: list[_Block] = []
        self._section: str | None = None
        self._in_interface = False
        self._clause = self._seen = self._brackets = 0
        self._in_constraints = False

    @property
    def sees_inner_names(self) -> bool:
        return self._method_depth is not None or bool(self._blocks)

    def find(self, key: str) -> Symbol | None:
        shadowing = self._locals.get(key)
        return shadowing[-1] if shadowing else self.globals.get(key)

    def is_local(self, key: str) -> bool:
        return bool(self._locals.get(key))

    def keep_to_interface(self) -> None:
        """For a unit that has been read for its users' sake. It lets go of the tokens."""
        if "implementation" in self._keys:
            del self._keys[self._keys.index("implementation") :]
        self.catch_up()
        self.globals = {key: symbol for key, symbol in self.globals.items() if key not in self._private}
        self._keys.clear()
        self._stream.starts.clear()
        self._stream.asides.clear()
        self._clause = self._seen = 0

    def catch_up(self) -> None:
        keys = self._keys
        for index in range(self._seen, len(keys)):
            key = keys[index]
            if key == ";" and self._brackets <= 0 and not self._in_constraints:
                self._read_clause(self._clause, index)
                self._clause, self._brackets = index + 1, 0
            elif key in ("(", ")"):
                self._brackets += 1 if key == "(" else -1
            elif key == ">" or (key == ":" and keys[index - 2] == "<" and not self._brackets):
                self._in_constraints = key == ":"
        if self._clause >= self._seen:
            self.unfinished = set()
        self.unfinished.update(keys[max(self._clause, self._seen) :])
        self._seen = len(keys)

    def _read_clause(self, index: int, end: int) -> None:
        while index < end:
            index = self._in_block(index, end) if self._blocks else self._between_declarations(index, end)

    def _between_declarations(self, index: int, end: int) -> int:
        """Returns where to go on."""
        keys, key = self._keys, self._keys[index]
        if key in ("unit", "program", "library") and index == 0:
            self.name = "".join(keys[1:end]).partition("(")[0]
        elif key == "uses":
            self._note_used(keys[index + 1 : end])
        elif key in _ROUTINES:
            self._routine(index, end)
        elif key in ("interface", "implementation", *_SECTIONS):
            self._section = key if key in _SECTIONS else None
            self._in_interface = key == "interface" or (self._in_interface and key != "implementation")
            return index + 1
        elif key in ("begin", "asm", "initialization"):
            self._blocks.append(_Block.CODE)
            return index + 1
        elif key == "[":
            return next((at for at in range(index, end) if keys[at] == "]"), end) + 1
        elif key == "property":
            self._declare(keys[index + 1], Symbol(self._stream.starts[index]))
        elif key == "class" or (key == "generic" and keys[index + 1] not in _BEHIND_A_NEW_NAME):
            return index + 1
        elif self._section and keys[index + 1] in _BEHIND_A_NEW_NAME:
            return self._declaration(index, end)
        elif self._routines and not self._section and not {"forward", "external"}.isdisjoint(keys[index:end]):
            self._close_routine()
        return end

    def _note_used(self, words: list[str]) -> None:
        entries = " ".join(word for word in words if word[0] != "'").split(",")
        self.used += [entry.strip().removesuffix(" in").replace(" ", "").replace("&", "") for entry in entries]

    def _routine(self, index: int, end: int) -> None:
        keys = self._keys
        opening = next((at for at in range(index, end) if keys[at] in ("(", ":")), end)
        is_method = "." in keys[index:opening]
        if not is_method and keys[index] != "operator":
            self._declare(keys[index + 1], Symbol(self._stream.starts[index]))
        self._section = None
        if self._in_interface:
            return
        if is_method and self._method_depth is None:
            self._method_depth = len(self._routines)
        self._routines.append([])
        self.inner_names.update(("result", "self"))
        for at in range(opening + 1, end):
            if keys[at + 1] in (",", ":") and is_name(keys[at]):
                self._declare(keys[at], Symbol(self._stream.starts[at]))

    def _close_routine(self) -> None:
        for key in self._routines.pop():
            self._locals[key].pop()
        if self._method_depth == len(self._routines):
            self._method_depth = None
        self._section = None

    def _declaration(self, index: int, end: int) -> int:
        keys, starts = self._keys, self._stream.starts
        while keys[index + 1] == "," and index + 2 < end:
            self._declare(keys[index], Symbol(starts[index]))
            index += 2
        key, sign = keys[index], index + 1
        if keys[sign] == "<":
            sign = next((at for at in range(index, end) if keys[at] == "="), end)
            key += f"<{1 + sum(word in (',', ';') for word in keys[index:sign])}"
        symbol = Symbol(starts[index], is_type=self._section == "type")
        if keys[sign] == "=" and end - sign <= _LONGEST_DEFINITION:
            symbol.words = [self._word(at) for at in range(sign + 1, end)]
            symbol.earlier = {word: known for word in symbol.words if (known := self.find(word))}
        self._declare(key, symbol)
        for at in range(sign, end):
            if self._opens_type(at, end):
                self._blocks.append(_Block.TYPE)
                return at + 1
            if self._section != "const" and self._opens_enumeration(at) and (symbol.is_type or keys[at - 1] != "="):
                self._enumeration(at, end)
        return end

    def _word(self, index: int) -> str:
        key = self._keys[index]
        if key[0] != "'":
            return key
        file, offset = self._expansion.place(self._stream.starts[index])
        return file.text[offset : offset + len(key)]

    def _opens_enumeration(self, index: int) -> bool:
        keys = self._keys
        return keys[index] == "(" and keys[index - 1] in ("=", "of", ":") and is_name(keys[index + 1])

    def _enumeration(self, opening: int, end: int) -> None:
        """The values behind one that is given its number are not worked out."""
        keys, starts = self._keys, self._stream.starts
        if self._expansion.has_scoped_enums_at(starts[opening]):
            return
        ordinal, depth, is_counted = 0, 0, True
        for at in range(opening, end):
            depth += (keys[at] == "(") - (keys[at] == ")")
            if depth == 0 or (at > opening and self._opens_enumeration(at)):
                return
            if depth == 1 and keys[at] in ("(", ","):
                is_counted = is_counted and keys[at + 2 : at + 3] in ([","], [")"])
                self._declare(keys[at + 1], Symbol(starts[at], value=Value(ordinal) if is_counted else UNKNOWN))
                ordinal += 1

    def _in_block(self, first: int, end: int) -> int:
        keys, blocks = self._keys, self._blocks
        is_enumeration = False
        for index in range(first, end):
            key = keys[index]
            if key == "end" and keys[index - 1] not in (".", "@"):
                is_code = blocks.pop() is _Block.CODE
                if not blocks and is_code and self._routines:
                    self._close_routine()
                if not blocks:
                    return end
            elif blocks[-1] is _Block.CODE:
                if key in _STATEMENTS and keys[index - 1] != ".":
                    blocks.append(_Block.CODE)
                elif key in ("var", "const"):
                    self.inner_names.add(keys[index + 1])
            elif self._opens_type(index, end):
                blocks.append(_Block.TYPE)
            elif key in ("(", ")"):
                is_enumeration = self._opens_enumeration(index) and keys[index + 2] in (",", "=", ":=")
            elif is_enumeration:
                self.unsure_names.add(key)
            elif keys[index - 1] in _BEFORE_A_NEW_NAME or keys[index + 1] in _BEHIND_A_NEW_NAME:
                self.inner_names.add(key)
        return end

    def _opens_type(self, index: int, end: int) -> bool:
        """Whether an `end` belongs to this word."""
        keys, key = self._keys, self._keys[index]
        if key == "record":
            return keys[index + 1] not in (">", ",", ";")
        if key == "helper":
            return keys[index - 1] == "type" and keys[index + 1] in ("for", "(")
        if key not in _STRUCTURES or keys[index - 1] not in ("=", "packed") or keys[index + 1] == "of":
            return False
        index += 2 if keys[index + 1] in ("abstract", "sealed") else 1
        if keys[index] == "(":
            index = next((at for at in range(index, end) if keys[at] == ")"), end) + 1
        return index < end

    def _declare(self, key: str, symbol: Symbol) -> None:
        key = key.lstrip("&")
        if self._routines:
            self._routines[-1].append(key)
            self._locals.setdefault(key, []).append(symbol)
        else:
            if not self._in_interface and key not in self.globals:
                self._private.add(key)
            self.globals[key] = symbol


def possibly_declared(keys: Sequence[str]) -> set[str]:
    """Returns the words that a piece of a source may declare, to judge by their neighbours."""
    neighbours = zip(["", *keys], keys, [*keys[1:], ""], strict=False)
    return {key for before, key, behind in neighbours if before in _BEFORE_A_NEW_NAME or behind in _BEHIND_A_NEW_NAME}
