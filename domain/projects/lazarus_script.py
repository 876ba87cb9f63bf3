"""The "Conditionals" of a Lazarus project or package: a short script that sets macros, paths and options.

It has assignments, `if`, `begin` and `end`, and no loops. Every value is a text, and an unset variable is empty.
"""

import re
from collections.abc import Callable

from domain.pascal.lexer import Kind, tokens

MAXIMUM_CHARACTERS = 100_000
"""Of the script, and of all the values that it makes."""
_MAXIMUM_DEPTH = 40
_TRUE, _FALSE = "1", "0"
_INTEGER = re.compile(r"-?[0-9]{1,18}")
_COMPARISONS = {"=": (0,), "<>": (-1, 1), "<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}
_LEVELS = (tuple(_COMPARISONS), ("+", "or", "xor"), ("and",))


class UnreadableScriptError(Exception):
    pass


def run(script: str, outside: Callable[[str], str | None]) -> dict[str, str]:
    """Returns the variables that the script sets, in lower case. `outside` gives those that it only reads."""
    if len(script) > MAXIMUM_CHARACTERS:
        raise UnreadableScriptError
    interpreter = _Interpreter(script, outside)
    interpreter.statements("", is_taken=True, depth=0)
    return interpreter.variables


class _Interpreter:
    def __init__(self, script: str, outside: Callable[[str], str | None]) -> None:
        self.variables: dict[str, str] = {}
        self._outside = outside
        self._room = MAXIMUM_CHARACTERS
        found = (token for token in tokens(script) if token.kind is not Kind.COMMENT)
        self._words = [token.text if token.kind is Kind.STRING else token.text.lower() for token in found]
        self._words.reverse()

    def statements(self, closer: str, is_taken: bool, depth: int) -> None:
        while self._next() != closer:
            if self._next() in ("else", "end"):
                raise UnreadableScriptError
            if not self._accept(";"):
                self._statement(is_taken, depth)

    def _statement(self, is_taken: bool, depth: int) -> None:
        if depth > _MAXIMUM_DEPTH:
            raise UnreadableScriptError
        if self._next() in (";", "else", "end"):
            return
        word = self._take()
        if word == "begin":
            self.statements("end", is_taken, depth + 1)
            self._take()
        elif word == "if":
            self._choice(is_taken, depth)
        elif word == "undefine":
            name = self._argument()
            if is_taken:
                self.variables.pop(name, None)
        else:
            self._assignment(word, is_taken, depth)

    def _choice(self, is_taken: bool, depth: int) -> None:
        while True:
            holds = _is_true(self._expression(0, depth))
            self._expect("then")
            self._statement(is_taken and holds, depth + 1)
            is_taken = is_taken and not holds
            if not self._accept("else"):
                return
            if not self._accept("if"):
                self._statement(is_taken, depth + 1)
                return

    def _assignment(self, name: str, is_taken: bool, depth: int) -> None:
        before = ""
        if self._accept("+="):
            before = self._value(name) or ""
        else:
            self._expect(":=")
        value = self._joined(before, self._expression(0, depth))
        if is_taken:
            self.variables[name] = value
        if self._next() not in (";", "else", "end", ""):
            raise UnreadableScriptError

    def _expression(self, level: int, depth: int) -> str:
        if level == len(_LEVELS):
            return self._operand(depth + 1)
        value = self._expression(level + 1, depth)
        while self._next() in _LEVELS[level]:
            sign = self._take()
            other = self._expression(level + 1, depth)
            value = self._joined(value, other) if sign == "+" else _truth(_holds(value, sign, other))
        return value

    def _operand(self, depth: int) -> str:
        if depth > _MAXIMUM_DEPTH:
            raise UnreadableScriptError
        word = self._take()
        if word == "(":
            value = self._expression(0, depth)
            self._expect(")")
            return value
        if word == "not":
            return _truth(not _is_true(self._operand(depth + 1)))
        if word in ("defined", "undefined"):
            return _truth((self._value(self._argument()) is None) == (word == "undefined"))
        if word.startswith("'"):
            return word[1:-1].replace("''", "'")
        if self._next() == "(":
            return self._call(word, self._operand(depth + 1))
        if word[0].isdigit():
            return word
        return {"true": _TRUE, "false": _FALSE}.get(word) or self._value(word) or ""

    def _call(self, function: str, argument: str) -> str:
        if function in ("string", "integer", "int64"):
            return argument
        if function in ("getprojvalue", "getenv"):
            return self._outside(argument) or ""
        if function == "getidevalue":
            return ""
        raise UnreadableScriptError

    def _argument(self) -> str:
        self._expect("(")
        name = self._take()
        self._expect(")")
        return name

    def _value(self, name: str) -> str | None:
        return self.variables.get(name, self._outside(name))

    def _joined(self, first: str, second: str) -> str:
        self._room -= len(first) + len(second)
        if self._room < 0:
            raise UnreadableScriptError
        return first + second

    def _next(self) -> str:
        return self._words[-1] if self._words else ""

    def _take(self) -> str:
        if not self._words:
            raise UnreadableScriptError
        return self._words.pop()

    def _accept(self, word: str) -> bool:
        return self._next() == word and bool(self._take())

    def _expect(self, word: str) -> None:
        if not self._accept(word):
            raise UnreadableScriptError


def _holds(first: str, sign: str, second: str) -> bool:
    if sign == "and":
        return _is_true(first) and _is_true(second)
    if sign == "or":
        return _is_true(first) or _is_true(second)
    if sign == "xor":
        return _is_true(first) != _is_true(second)
    if _INTEGER.fullmatch(first) and _INTEGER.fullmatch(second):
        return (int(first) > int(second)) - (int(first) < int(second)) in _COMPARISONS[sign]
    return (first > second) - (first < second) in _COMPARISONS[sign]


def _is_true(value: str) -> bool:
    return value not in ("", _FALSE)


def _truth(holds: bool) -> str:
    return _TRUE if holds else _FALSE
