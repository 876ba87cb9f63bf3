"""Expressions. Only their designators are kept, so operators need no precedence."""

import re
from abc import abstractmethod

from domain.pascal.parsing.cursor import Cursor, is_name, is_number, is_word
from domain.pascal.syntax import Declaration, Step, TypeRef, Use

_OPERATORS = "= <> < > <= + - * / ** >< div mod and or xor shl shr in is as"
OPERATORS = frozenset(_OPERATORS.split())
_PREFIXES = frozenset({"not", "-", "+", "@"})
_IN_GENERICS = frozenset({",", ".", "string"})
_FOLLOWERS = """
    ( . ) ; , ] = <> := * / then do of else end and or xor div mod shl shr as is in until to downto except finally
"""
_AFTER_GENERICS = frozenset(_FOLLOWERS.split())
_MAY_OPEN_AN_OPERAND = frozenset({"+", "-", "[", "^"})
_LONGEST_GENERICS = 96
_CLOSED_STRING = re.compile(r"'(?:[^']|'')*+'|'''.*[\r\n][ \t]*'''+", re.DOTALL)


class Expressions(Cursor):
    @abstractmethod
    def anonymous_method(self) -> None:
        """From its keyword to its `end`."""

    @abstractmethod
    def type_arguments(self) -> list[TypeRef]:
        """From `<` to `>`."""

    def attributes(self) -> None:
        keys = self.keys
        while self.accept("["):
            while keys[self.i] != "]":
                # What it applies to, as in `[assembly: Title]`.
                if keys[self.i + 1] == ":" and is_word(keys[self.i]):
                    self.i += 2
                use = self.expression()
                (use.base if use.step is Step.CALL and use.base else use).is_attribute = True
                if not self.accept(","):
                    break
            self.expect("]")

    def fragment(self) -> None:
        if is_name(self.keys[self.i]) and not (self.i and self.keys[self.i - 1] == "."):
            self._designator(self._primary())

    def expression(self, stops_at_equals: bool = False) -> Use:
        self.descend()
        use = self._operations(self._operand(), stops_at_equals)
        self.depth -= 1
        return use

    def _operations(self, use: Use, stops_at_equals: bool = False) -> Use:
        keys = self.keys
        while True:
            key = keys[self.i]
            if key == "not" and keys[self.i + 1] == "in":
                self.i += 1
            elif key not in OPERATORS or (stops_at_equals and key == "="):
                return use
            self.i += 2 if key in "<>" and keys[self.i + 1] in ("=", key) else 1
            right = self._operand()
            use = self.use(Step.CAST, right) if key == "as" else self.use(Step.OPERATION, use)

    def expressions(self, closer: str) -> list[Use | None]:
        """Up to and with `closer`. Of a range, or a width as in `X:8:2`, the first part. None for one left out."""
        keys, found = self.keys, list[Use | None]()
        while keys[self.i] != closer:
            # The name of an automation call's argument is the server's, and may be a keyword.
            if keys[self.i + 1] == ":=" and is_word(keys[self.i]):
                self.i += 2
            found.append(None if keys[self.i] == "," else self.expression())
            while keys[self.i] in ("..", ":"):
                self.i += 1
                self.expression()
            if not self.accept(","):
                break
        self.expect(closer)
        return found

    def typed_value(self, declared: Declaration) -> None:
        root = self.use(Step.DECLARED, None)
        root.declaration = declared
        self.constant(root)

    def constant(self, owner: Use) -> None:
        """A typed constant's value. `owner` stands for what the names in a record constant are fields of."""
        keys = self.keys
        if not self.accept("("):
            self.expression()
            return
        self.descend()
        while keys[self.i] != ")":
            if is_name(keys[self.i]) and keys[self.i + 1] == ":":
                self.i += 2
                self.constant(self.use(Step.INITIAL, owner, self.i - 2))
            else:
                self.constant(owner)
            if not (self.accept(",") or self.accept(";")):
                break
        self.expect(")")
        self._operations(self._designator(owner))
        self.depth -= 1

    def _operand(self) -> Use:
        takes_address = False
        while (key := self.keys[self.i]) in _PREFIXES:
            takes_address |= key == "@"
            self.i += 1
        use = self._designator(self._primary())
        return self.use(Step.ADDRESS, use) if takes_address else use

    def _primary(self) -> Use:
        keys = self.keys
        key = keys[self.i]
        if key == "specialize" and is_name(keys[self.i + 1]):
            self.i += 1
        if is_name(key):
            self.i += 1
            return self.use(Step.NAME, None, self.i - 1)
        if key == "(":
            self.i += 1
            inner = self.expression()
            self.expect(")")
            return inner
        if key == "inherited":
            self.i += 1
            if is_name(keys[self.i]):
                return self.use(Step.INHERITED, None, self.name())
            bare = self.use(Step.INHERITED, None)
            self.unit.uses.setdefault("", []).append(bare)
            return bare
        return self._literal(key)

    def _literal(self, key: str) -> Use:
        if key in ("procedure", "function"):
            self.anonymous_method()
        elif self.accept("["):
            self.expressions("]")
        elif self.accept("if"):
            self.expression()
            self.expect("then")
            value = self.expression()
            self.expect("else")
            self.expression()
            return self.use(Step.OPERATION, value)
        elif key in ("nil", "string", "file") or is_number(key):
            self.i += 1
            self.i += self.keys[self.i] == "." and key[0].isdigit() and not is_name(self.keys[self.i + 1])
        elif key[:1] in ("'", "#", "^"):
            self._string()
        else:
            raise self.stumble("An expression")
        return self.use(Step.LITERAL, None)

    def _string(self) -> None:
        """Pieces that touch, as in `'a'#13^M`."""
        keys, starts = self.keys, self.stream.starts
        while True:
            key = keys[self.i]
            if key[0] == "'" and not _CLOSED_STRING.fullmatch(key):
                self.report("This string is never closed.")
            self.i = min(self.end, self.i + (2 if key == "^" else 1))
            following = keys[self.i][:1]
            touches = starts[self.i] == starts[self.i - 1] + len(keys[self.i - 1])
            if following not in ("'", "#", "^") or not (touches or following == "#"):
                return

    def _designator(self, use: Use) -> Use:
        keys = self.keys
        while True:
            key = keys[self.i]
            if key == "." and is_word(keys[self.i + 1]):
                self.i += 3 if keys[self.i + 1] == "specialize" and is_name(keys[self.i + 2]) else 2
                use = self.use(Step.MEMBER, use, self.i - 1)
            elif key == "(":
                self.i += 1
                arguments = self.expressions(")")
                use.arguments = len(arguments)
                if use.arguments == 2 and use.key in ("new", "dispose"):
                    _note_allocation(use, *arguments)
                use = self.use(Step.CALL, use)
            elif key == "[":
                self.i += 1
                indexed, use = use, self.use(Step.INDEX, use)
                use.arguments = indexed.indexes = len(self.expressions("]"))
            elif key == "^":
                self.i += 1
                use = self.use(Step.DEREFERENCE, use)
            elif key == "<" and use.key and self._opens_generics():
                use.generics = self.type_arguments()
            else:
                return use

    def _opens_generics(self) -> bool:
        end = self.generics_end(self.i)
        if end is None:
            return False
        # `P(A < B, C > -1)` has two comparisons, but nobody writes `A < B > -1`.
        if self.keys[end] in _MAY_OPEN_AN_OPERAND:
            return "," not in self.keys[self.i : end]
        return self.keys[end] in _AFTER_GENERICS

    def generics_end(self, start: int) -> int | None:
        """The index behind the `>` that closes a plain list of types."""
        depth = 0
        for index in range(start, min(start + _LONGEST_GENERICS, self.end)):
            key = self.keys[index]
            depth += (key == "<") - (key == ">")
            if depth == 0:
                return index + 1
            if key not in "<>" and key not in _IN_GENERICS and not is_name(key):
                break
        return None


def _note_allocation(routine: Use, pointer: Use | None, method: Use | None) -> None:
    if method and method.step is Step.CALL:
        method = method.base
    if pointer and method and method.step is Step.NAME and routine.step is Step.NAME:
        method.allocated = (routine, pointer)
