"""Writes a binary form out as Delphi's `ObjectBinaryToText` does, and notes the bytes that the text cannot show."""

import re

from attrs import frozen

from domain.errors import Code, DaiError
from domain.forms.floats import FLOAT_SIZES, spell_float
from domain.forms.scanner import MAXIMUM_TOKENS, NAME
from domain.forms.spelling import spell_block, spell_string
from domain.forms.stream import CONSTANTS, HAS_INDEX, INHERITED, INLINE, INTEGER_SIZES, PREFIX_MARK, Cursor, Tag
from domain.forms.text import MAX_DEPTH
from domain.text.encoding import UTF8, Encoding, is_utf8

_LONGEST_TEXT = 64 * 2**20

# A name that the text cannot spell would be read back as something else.
_DOTTED = rf"{NAME}(?:\.{NAME})*"
_NAME = re.compile(_DOTTED)
_COMPONENT_NAME = re.compile(f"(?:{_DOTTED})?")
_CLASS_NAME = re.compile(f"(?:{_DOTTED}/)?{_DOTTED}")
_MEMBER = re.compile(f"{_DOTTED}|[0-9]+")

_ANSI_STRINGS = {Tag.STRING: 1, Tag.LONG_STRING: 4}
"""With the size of their length."""
_UNICODE_STRINGS = {Tag.WIDE_STRING: (2, "utf-16-le", "surrogatepass"), Tag.UTF8_STRING: (1, "utf-8", "replace")}
"""With the size of a character. The format fixes their encoding."""


@frozen
class Transcript:
    text: str
    stored: dict[int, bytes]
    """By a node's start in the text: a simple value's bytes, or those before a component's class or an item's list."""
    names: dict[str, bytes]
    """Names are UTF-8 since Delphi 2009, and ANSI before."""
    ansi_strings: list[bytes]
    """Those that are not ASCII."""


def transcribe(cursor: Cursor, ansi: Encoding) -> Transcript:
    """Of the component at the cursor, which it leaves behind that."""
    writer = _Writer(cursor, ansi)
    writer.component(0, 1)
    return Transcript("".join(writer.parts), writer.stored, writer.names, writer.ansi_strings)


def _new_line(indent: int) -> str:
    return "\r\n" + "  " * indent


class _Writer:
    def __init__(self, cursor: Cursor, ansi: Encoding) -> None:
        self.ansi_strings: list[bytes] = []
        self._ansi = ansi
        self.parts: list[str] = []
        self.stored: dict[int, bytes] = {}
        self.names: dict[str, bytes] = {}
        self._cursor = cursor
        self._length = 0

    def component(self, indent: int, depth: int) -> None:
        self._check(depth)
        cursor, start = self._cursor, self._cursor.at
        flags = cursor.number(1) if cursor.peek() >= PREFIX_MARK else 0
        index = f" [{self._integer(cursor.tag())}]" if flags & HAS_INDEX else ""
        self._store(start)
        keyword = "inherited" if flags & INHERITED else "inline" if flags & INLINE else "object"
        class_name, name = self._name(_CLASS_NAME), self._name(_COMPONENT_NAME)
        self._write(f"{keyword} {name}{': ' if name else ''}{class_name}{index}")
        self._properties(indent + 1, depth)
        while cursor.has_more():
            self._write(_new_line(indent + 1))
            self.component(indent + 1, depth + 1)
        self._write(f"{_new_line(indent)}end{'' if indent else _new_line(0)}")

    def _write(self, text: str) -> None:
        self.parts.append(text)
        self._length += len(text)
        if len(self.parts) > MAXIMUM_TOKENS or self._length > _LONGEST_TEXT:
            raise DaiError(Code.TOO_LARGE, "The binary form is too large to read as text. Split it into frames.")

    def _store(self, start: int, ahead: int = 0) -> None:
        self.stored[self._length + ahead] = self._cursor.data[start : self._cursor.at]

    def _check(self, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise DaiError(Code.TOO_LARGE, f"The form nests more than {MAX_DEPTH} levels deep. Split it into frames.")

    def _name(self, pattern: re.Pattern[str]) -> str:
        data = self._cursor.take(self._cursor.number(1))
        name = UTF8.decode(data) if is_utf8(data) else self._ansi_text(data)
        if not pattern.fullmatch(name):
            raise self._cursor.damage(f"{name[:40]!r} is no name")
        self.names[name] = data
        return name

    def _ansi_text(self, data: bytes) -> str:
        if not data.isascii():
            self.ansi_strings.append(data)
        return self._ansi.shown(self._ansi.decode(data))

    def _integer(self, tag: Tag) -> int:
        if tag not in INTEGER_SIZES:
            raise self._cursor.damage("an index is no integer")
        return self._cursor.number(INTEGER_SIZES[tag], signed=tag is not Tag.QWORD)

    def _properties(self, indent: int, depth: int) -> None:
        while self._cursor.has_more():
            self._write(f"{_new_line(indent)}{self._name(_NAME)} = ")
            self._value(indent, depth)

    def _value(self, indent: int, depth: int) -> None:
        start, tag = self._cursor.at, self._cursor.tag()
        if tag is Tag.LIST:
            self._list(indent + 1, depth + 1)
        elif tag is Tag.COLLECTION:
            self._collection(indent + 1, depth + 1)
        else:
            text = self._simple(tag, _new_line(indent + 1))
            # A long string begins on a line of its own.
            self._store(start, len(text) - len(text.lstrip("\r\n ")))
            self._write(text)

    def _list(self, indent: int, depth: int) -> None:
        self._check(depth)
        self._write("(")
        while self._cursor.has_more():
            self._write(_new_line(indent))
            self._value(indent, depth)
        self._write(")")

    def _collection(self, indent: int, depth: int) -> None:
        self._check(depth)
        cursor = self._cursor
        self._write("<")
        while cursor.has_more():
            self._write(_new_line(indent))
            start = cursor.at
            index = "" if cursor.peek() == Tag.LIST else f" [{self._integer(cursor.tag())}]"
            self._store(start)
            if cursor.tag() is not Tag.LIST:
                raise cursor.damage("an item has no list of properties")
            self._write(f"item{index}")
            self._properties(indent + 1, depth)
            self._write(f"{_new_line(indent)}end")
        self._write(">")

    def _simple(self, tag: Tag, new_line: str) -> str:
        cursor = self._cursor
        if tag in INTEGER_SIZES:
            return str(self._integer(tag))
        if tag in FLOAT_SIZES:
            return spell_float(tag, cursor.take(FLOAT_SIZES[tag]))
        if tag in _ANSI_STRINGS:
            return spell_string(self._ansi_text(cursor.take(cursor.number(_ANSI_STRINGS[tag]))), new_line)
        if tag in _UNICODE_STRINGS:
            width, codec, errors = _UNICODE_STRINGS[tag]
            return spell_string(cursor.take(cursor.number(4) * width).decode(codec, errors), new_line)
        if tag is Tag.BINARY:
            return spell_block(cursor.take(cursor.number(4)), new_line)
        if tag is Tag.SET:
            members = []
            while cursor.has_more():
                members.append(self._name(_MEMBER))
            return f"[{', '.join(members)}]"
        return CONSTANTS.get(tag) or self._name(_NAME)
