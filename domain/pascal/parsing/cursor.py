"""Moving through tokens, noting names, and getting on after a mistake."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from domain.pascal.source import Stream
from domain.pascal.syntax import Declaration, Kind, Problem, Scope, Step, Unit, Use

MAXIMUM_DEPTH = 100
MAXIMUM_PROBLEMS = 100
END = ""
_RESERVED = """
    and array as asm begin case class const constructor destructor dispinterface div do downto else end except exports
    file finalization finally for function goto if implementation in inherited initialization interface is label mod nil
    not object of or packed procedure program property raise record repeat resourcestring set shl shr string then
    threadvar to try type unit until uses var while with xor
"""
RESERVED = frozenset(_RESERVED.split())
_NO_NAME_START = frozenset("!\"#$%'()*+,-./0123456789:;<=>?@[\\]^`{|}~") | {END}
_NUMBER_START = frozenset("0123456789$%")
_LOOKAHEAD = [END, END, END, END, ";"]
"""Closes every stream, so that no look ahead and no search for a semicolon runs off it."""


class Stumble(Exception):
    """Ends the statement or declaration under way."""


def is_word(key: str) -> bool:
    return key[:1] not in _NO_NAME_START and (key[0] != "&" or key.lstrip("&")[:1] not in _NO_NAME_START)


def is_number(key: str) -> bool:
    """Delphi takes a lone `$` or `%` for zero."""
    return key.lstrip("&")[:1] in _NUMBER_START


def is_name(key: str) -> bool:
    if "a" <= key < "{":
        return key not in RESERVED
    return is_word(key)


class Cursor(ABC):
    def __init__(self, unit: Unit, stream: Stream, thorough: bool) -> None:
        self.unit = unit
        self.thorough = thorough
        """False skips whatever does not declare a global or a member, and keeps no scopes or uses."""
        self.scope = unit.scope
        self.depth = 0
        self.in_interface = False
        self.owners: dict[Scope, Declaration | None] = {}
        self._complained = -1
        self._enter(stream)

    def _enter(self, stream: Stream) -> None:
        self.end = len(stream.keys)
        stream.starts += [stream.starts[-1] + len(stream.keys[-1]) if stream.keys else 0] * len(_LOOKAHEAD)
        stream.keys += _LOOKAHEAD
        self.stream, self.keys, self.asides, self.i = stream, stream.keys, stream.asides, 0

    def accept(self, key: str) -> bool:
        if self.keys[self.i] == key:
            self.i += 1
            return True
        return False

    def expect(self, key: str) -> None:
        if self.keys[self.i] != key:
            raise self.stumble(f"'{key}'")
        self.i += 1

    def semicolon(self) -> None:
        """What follows a missing one is most often the next item, so this goes on."""
        if self.keys[self.i] == ";":
            self.i += 1
        else:
            self.complain("';'")

    def name(self) -> int:
        if not is_name(self.keys[self.i]):
            raise self.stumble("A name")
        self.i += 1
        return self.i - 1

    def stumble(self, wanted: str) -> Stumble:
        self.complain(wanted)
        return Stumble()

    def complain(self, wanted: str) -> None:
        key = self.keys[self.i]
        found = "the end of the file" if key == END else key[:40] if key[0] == "'" else f"'{key[:40]}'"
        self.report(f"{wanted} expected, but {found} found.")

    def report(self, message: str) -> None:
        """A branch that is not compiled may be half a statement, or prose."""
        is_new = self.i > self._complained + 1 and len(self.unit.problems) < MAXIMUM_PROBLEMS
        if not self.stream.inactive:
            self._complained = self.i
            self.unit.problems += [Problem(message, self.stream.starts[self.i])] if is_new else []

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAXIMUM_DEPTH:
            self.report(f"The code is nested more than {MAXIMUM_DEPTH} deep.")
            raise Stumble

    def guarded(self, parse: Callable[[], object], stops: frozenset[str]) -> None:
        """After a mistake, it goes on behind the next semicolon or before one of `stops`, and always moves."""
        start, depth, scope = self.i, self.depth, self.scope
        try:
            parse()
        except Stumble:
            self.depth, self.scope = depth, scope
            while self.i < self.end and (self.i == start or self.keys[self.i] not in stops):
                self.pass_over()
                if self.keys[self.i - 1] == ";":
                    break

    def pass_over(self) -> None:
        if self.thorough and is_name(self.keys[self.i]):
            self.use(Step.UNREAD, None, self.i)
        self.i += 1

    def skip_to_semicolon(self, opener: str = "(", closer: str = ")") -> None:
        keys, start, depth = self.keys, self.i, 0
        while True:
            end = keys.index(";", start)
            part = keys[start:end]
            if opener in part or depth:
                depth += part.count(opener) - part.count(closer)
            if depth <= 0 or end >= self.end:
                self.i = min(end, self.end)
                return
            start = end + 1

    def visit_asides(self, parse: Callable[[], object]) -> None:
        """Reads the inactive branches before this token as more of what `parse` reads."""
        for aside in self.asides.pop(self.i, ()):
            if aside.keys or aside.asides:
                self.read_aside(aside, parse)

    def read_aside(self, aside: Stream, parse: Callable[[], object]) -> None:
        saved = (self.stream, self.keys, self.asides, self.i, self.end, self.in_interface, self.scope, self.depth)
        self._enter(aside)
        self.depth += 1
        while self.depth < MAXIMUM_DEPTH and (self.i < self.end or self.i in self.asides):
            start = self.i
            self.visit_asides(parse)
            if self.i < self.end:
                self.guarded(parse, frozenset())
                if self.i == start:
                    self.pass_over()
        self.finish_stream()
        self.stream, self.keys, self.asides, self.i, self.end, self.in_interface, self.scope, self.depth = saved

    def finish_stream(self) -> None:
        """Notes the words that no rule has read."""
        if self.thorough:
            self.read_remaining_asides(self.end + 1)
            while self.i < self.end:
                self.pass_over()

    def read_remaining_asides(self, before: int) -> None:
        """Those in the middle of a statement or declaration: parts of expressions, in the scope at hand."""
        while self.asides and (index := next(iter(self.asides))) < before:
            for aside in self.asides.pop(index):
                self.read_aside(aside, self.fragment)

    @abstractmethod
    def fragment(self) -> None:
        """What it can of a part of an expression."""

    @contextmanager
    def inside(self, scope: Scope) -> Iterator[None]:
        outer, self.scope = self.scope, scope
        yield
        self.scope = outer

    def use(self, step: Step, base: Use | None, at: int | None = None) -> Use:
        """`at` is the index of its name, if it has one."""
        if at is None:
            return Use(step, base, "", self.stream.starts[self.i], self.scope, self.stream)
        key = self.keys[at]
        marks = len(key) - len(key.lstrip("&")) if key[0] == "&" else 0
        use = Use(step, base, key[marks:], self.stream.starts[at], self.scope, self.stream)
        if self.thorough:
            self.unit.uses.setdefault(use.key, []).append(use)
        return use

    def declare(self, kind: Kind, at: int, parent: Declaration | None, scope: Scope | None = None) -> Declaration:
        declaration = Declaration(kind, self.keys[at].lstrip("&"), self.stream, at, parent)
        if self.thorough:
            declaration.scope, declaration.in_interface = scope or self.scope, self.in_interface
            declaration.scope.names.setdefault(declaration.key, []).append(declaration)
            self.unit.declared.setdefault(declaration.key, []).append(declaration)
        return declaration

    def unnamed(self, kind: Kind, parent: Declaration | None) -> Declaration:
        declaration = Declaration(kind, "", self.stream, self.i, parent)
        declaration.scope = self.scope
        return declaration
