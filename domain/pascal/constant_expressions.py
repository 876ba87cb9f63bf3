"""The value of a constant expression, as in `{$IF}` or behind `const Name =`."""

import operator
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from domain.pascal.lexer import code_keys

MAXIMUM_NESTING = 24
_LONGEST_TEXT = 1000
_INTEGERS = range(-(2**63), 2**64)
_BASES = {"$": 16, "%": 2, "&": 8}
_NAME = re.compile(r"&?[^\W\d]\w*")
_LEVELS = (
    ("=", "<>", "<", "<=", ">", ">=", "in"),
    ("+", "-", "or", "xor"),
    ("*", "/", "div", "mod", "and", "shl", "shr"),
)
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
_BITWISE: dict[str, Callable[[int, int], int]] = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}


class Value(NamedTuple):
    content: bool | int | float | str
    is_known: bool = True
    """If not, `content` is only what DAI goes on with."""


UNKNOWN = Value(0, is_known=False)
Name = tuple[str, ...]
"""The parts of a dotted name, in lower case."""


class UndeclaredError(Exception):
    """A name is surely not declared. Delphi then takes the whole condition as false, and Free Pascal stops."""


class _UnreadableError(Exception):
    pass


class Names(Protocol):
    def is_defined(self, symbol: str) -> Value: ...

    def is_declared(self, name: Name) -> Value:
        """The last part of a generic type's name ends in its number of parameters, as in `tlist<1`."""

    def value_of(self, name: Name) -> Value: ...

    def size_of(self, name: Name) -> Value: ...

    def range_of(self, name: Name) -> range | None:
        """Of an integer type."""


def words_of(text: str) -> list[str]:
    """Returns its tokens in lower case, but strings as they are written."""
    keys, starts = code_keys(text, False)
    return [text[start : start + len(key)] if key[0] == "'" else key for key, start in zip(keys, starts, strict=True)]


def evaluate(words: Sequence[str], names: Names) -> Value:
    """May raise `UndeclaredError`. Like the compilers, it passes over words behind the expression."""
    try:
        return _Evaluation(words, names).expression(0, is_needed=True)
    except (_UnreadableError, ValueError, ArithmeticError):
        return UNKNOWN


class _Evaluation:
    def __init__(self, words: Sequence[str], names: Names) -> None:
        self._words = [*reversed(words)]
        self._names = names
        self._nesting = 0

    def expression(self, level: int, is_needed: bool) -> Value:
        """What is not needed, behind a false `and` or a true `or`, is read without a look at any name."""
        if level == len(_LEVELS):
            return self._factor(is_needed)
        left = self.expression(level + 1, is_needed)
        while self._next() in _LEVELS[level]:
            sign = self._take()
            sign += "=" if sign == ">" and self._accept("=") else ""
            if _settles(left, sign) or not is_needed:
                self._right_side(left, sign, level, is_needed=False)
                continue
            try:
                left = self._right_side(left, sign, level, is_needed=True)
            except UndeclaredError:
                if left.is_known:
                    raise
                raise _UnreadableError from None
        return left

    def _right_side(self, left: Value, sign: str, level: int, is_needed: bool) -> Value:
        if sign == "in":
            return self._membership(left, is_needed)
        right = self.expression(level + 1, is_needed)
        return _combined(left, sign, right) if is_needed else UNKNOWN

    def _membership(self, member: Value, is_needed: bool) -> Value:
        self._expect("[")
        found = Value(False)
        while not self._accept("]"):
            low = high = self.expression(1, is_needed)
            if self._accept(".."):
                high = self.expression(1, is_needed)
            found = _combined(
                found, "or", _combined(_combined(low, "<=", member), "and", _combined(member, "<=", high))
            )
            self._accept(",")
        return found

    def _factor(self, is_needed: bool) -> Value:
        self._nesting += 1
        if self._nesting > MAXIMUM_NESTING:
            raise _UnreadableError
        value = self._operand(is_needed)
        self._nesting -= 1
        return value

    def _operand(self, is_needed: bool) -> Value:
        if self._next() == "(":
            return self._in_parentheses(is_needed)
        if self._accept("not"):
            content, is_known = self._factor(is_needed)
            return Value(~content if _is_integer(content) and is_known else not content, is_known)  # type: ignore[operator]
        if self._next() in ("-", "+"):
            return _combined(Value(0), self._take(), self._factor(is_needed))
        if self._next()[:1] in ("'", "#"):
            return self._text()
        if not _NAME.fullmatch(self._next()):
            return Value(_number(self._take()))
        name = self._name()
        if self._next() == "(":
            return self._call(name, is_needed)
        if name in (("defined",), ("undefined",)) and _NAME.fullmatch(self._next()):
            # MacPas needs no parentheses.
            return self._about(name[0], self._name())
        if name in (("true",), ("false",)):
            return Value(name == ("true",))
        return self._names.value_of(name) if is_needed else UNKNOWN

    def _call(self, function: Name, is_needed: bool) -> Value:
        key = function[-1]
        if key in ("defined", "undefined", "declared", "sizeof", "high", "low"):
            self._take()
            name = self._generic_name()
            self._expect(")")
            return self._about(key, name) if is_needed else UNKNOWN
        content, is_known = self._in_parentheses(is_needed)
        if not (is_needed and is_known):
            return UNKNOWN
        if isinstance(content, str):
            if key == "length":
                return Value(len(content), content.isascii())
            return Value(ord(content)) if key == "ord" and len(content) == 1 else UNKNOWN
        if key in ("ord", "trunc"):
            return Value(int(content))
        if key == "abs":
            return Value(abs(content))
        cast_to = self._names.range_of(function)
        return Value(int(content)) if cast_to and isinstance(content, int) and int(content) in cast_to else UNKNOWN

    def _about(self, function: str, name: Name) -> Value:
        if function in ("defined", "undefined"):
            content, is_known = self._names.is_defined(name[-1])
            return Value(content == (function == "defined"), is_known)
        if function == "declared":
            return self._names.is_declared(name)
        if function == "sizeof":
            return self._names.size_of(name)
        values = self._names.range_of(name)
        if values is None:
            return UNKNOWN
        return Value(values.start if function == "low" else values.stop - 1)

    def _in_parentheses(self, is_needed: bool) -> Value:
        self._take()
        value = self.expression(0, is_needed)
        self._expect(")")
        return value

    def _text(self) -> Value:
        parts = []
        while self._next()[:1] in ("'", "#"):
            word = self._take()
            parts.append(chr(int(_number(word[1:]))) if word[0] == "#" else word[1:-1].replace("''", "'"))
        return Value("".join(parts))

    def _name(self) -> Name:
        parts = [self._take().lstrip("&")]
        while self._accept("."):
            parts.append(self._take().lstrip("&"))
        return tuple(parts)

    def _generic_name(self) -> Name:
        name = self._name()
        if self._next() not in ("<", "<>"):
            return name
        count = 1
        while (word := self._take()) not in (">", "<>"):
            count += word == ","
        return (*name[:-1], f"{name[-1]}<{count}")

    def _next(self) -> str:
        return self._words[-1] if self._words else ""

    def _take(self) -> str:
        if not self._words:
            raise _UnreadableError
        return self._words.pop()

    def _accept(self, word: str) -> bool:
        return self._next() == word and bool(self._take())

    def _expect(self, word: str) -> None:
        if not self._accept(word):
            raise _UnreadableError


def _number(word: str) -> int | float:
    digits = word.replace("_", "")
    if len(digits) > 100:
        raise _UnreadableError
    if digits[:1] in _BASES:
        return int(digits[1:], _BASES[digits[0]])
    return int(digits) if digits.isdigit() else float(digits)


def _is_integer(content: object) -> bool:
    return isinstance(content, int) and not isinstance(content, bool)


def _settles(value: Value, sign: str) -> bool:
    """Whether this side alone decides an `and` or an `or`."""
    return value.is_known and sign in ("and", "or") and value.content is (sign == "or")


def _combined(left: Value, sign: str, right: Value) -> Value:
    if _settles(left, sign):
        return left
    if _settles(right, sign):
        return right
    content = _applied(left.content, sign, right.content)
    if content is None or (isinstance(content, int) and int(content) not in _INTEGERS):
        return UNKNOWN
    return Value(content, left.is_known and right.is_known)


def _applied(left: float | str, sign: str, right: float | str) -> float | str | None:
    """None where the operands do not suit the operator."""
    if isinstance(left, str) and isinstance(right, str):
        if sign in _COMPARISONS:
            return _COMPARISONS[sign]((left > right) - (left < right), 0)
        return left + right if sign == "+" and len(left + right) <= _LONGEST_TEXT else None
    if isinstance(left, str) or isinstance(right, str):
        return None
    if sign in _COMPARISONS:
        return _COMPARISONS[sign]((left > right) - (left < right), 0)
    if sign in _ARITHMETIC:
        return None if sign == "/" and not right else _ARITHMETIC[sign](left, right)
    if not (isinstance(left, int) and isinstance(right, int)):
        return None
    if sign in _BITWISE:
        is_logical = isinstance(left, bool) or isinstance(right, bool)
        return _BITWISE[sign](bool(left), bool(right)) if is_logical else _BITWISE[sign](left, right)
    return _of_integers(left, sign, right)


def _of_integers(left: int, sign: str, right: int) -> int | None:
    if sign in ("shl", "shr"):
        if left < 0 or right not in range(64):
            return None
        return left << right if sign == "shl" else left >> right
    if not right:
        return None
    # Pascal rounds towards zero.
    quotient = abs(left) // abs(right) * (-1 if (left < 0) != (right < 0) else 1)
    return quotient if sign == "div" else left - quotient * right
