"""A variable or a part of one, read as Free Pascal lays it out. Paths for gdb are made here, of names and numbers."""

import re
from contextlib import suppress

from attrs import evolve, frozen

from domain.debugging.expressions import EvaluationError
from domain.debugging.types import Form, Symbols, Type, built_in, type_named, type_of
from domain.text.console import UTF16_PAGE, string_in_memory

STRINGS = (Form.STRING, Form.SHORT_STRING, Form.CHARACTERS)
ARRAYS = (Form.ARRAY, Form.OPEN_ARRAY, Form.DYNAMIC_ARRAY)
LONGEST_TEXT = 2**16
_SPECIALIZATION = re.compile(r"\$\d+\$CRC\w+")
_PAGE = 4096
_HUGE = 2**31
"""gdb gets the size of such an array wrong. Lists declare them, to point into memory of any length."""
_CLASS_NAME_SLOT = 3
_STRING_HEADERS = {4: (12,), 8: (24, 16)}
"""By the size of a pointer. Free Pascal 3.3 made the second one shorter."""


def number_at(symbols: Symbols, address: int, signed: bool = False) -> int:
    return int.from_bytes(symbols.read(address, symbols.pointer_size), "little", signed=signed)


def class_name(symbols: Symbols, instance: int) -> str:
    name = number_at(symbols, number_at(symbols, instance) + _CLASS_NAME_SLOT * symbols.pointer_size)
    text = _decoded(symbols, symbols.read(name + 1, symbols.read(name, 1)[0]), 1)
    if not re.fullmatch(r"[A-Za-z_][ -~]*", text):
        raise EvaluationError(f"There is no object at ${instance:X}.")
    return text


def string_at(symbols: Symbols, start: int, width: int, limit: int) -> str:
    if not start:
        return ""
    count, page = number_at(symbols, start - symbols.pointer_size, signed=True), _page(symbols, start, width)
    if page is None or count < 0:
        # A WideString on Windows has the system's header.
        if width == 2:
            return _terminated(symbols, start, width, limit)
        raise EvaluationError(f"There is no string at ${start:X}.")
    return _decoded(
        symbols, symbols.read(start, min(count, limit * 4 // width) * width), width, page, count > limit * 4
    )


def _page(symbols: Symbols, start: int, width: int) -> int | None:
    for size in _STRING_HEADERS[symbols.pointer_size]:
        header = symbols.read(start - size, 4)
        if header[2:] == bytes([width, 0]):
            return int.from_bytes(header[:2], "little")
    return None


def _terminated(symbols: Symbols, start: int, width: int, limit: int) -> str:
    data = b""
    while start and len(data) < limit * 4:
        # Page by page, as the next one may not be there.
        data += symbols.read(start + len(data), _PAGE - (start + len(data)) % _PAGE)
        if ended := re.match(rb"(?s)((?:.{%d})*?)\0{%d}" % (width, width), data):
            return _decoded(symbols, ended[1], width)
    return _decoded(symbols, data, width, is_cut=True)


def _decoded(symbols: Symbols, data: bytes, width: int, page: int = 0, is_cut: bool = False) -> str:
    return string_in_memory(data, UTF16_PAGE if width == 2 else page, symbols.code_page, is_cut)


@frozen
class Place:
    symbols: Symbols
    path: str
    type: Type
    address: int | None
    fixed: str | None = None
    """Why it must not be changed, whatever its type."""
    known: int | None = None
    """The number in a place that has no address."""

    @classmethod
    def at(cls, symbols: Symbols, path: str) -> "Place":
        return cls(symbols, path, type_of(symbols, path), symbols.address(path))

    @property
    def type_name(self) -> str:
        return self.symbols.spelled(_SPECIALIZATION.sub("<>", self.type.name))

    def data(self) -> bytes:
        if self.address is None:
            return (self.number() % (1 << 8 * self.type.size)).to_bytes(self.type.size, "little")
        return self.symbols.read(self.address, self.type.size)

    def number(self) -> int:
        """An ordinal's value, or where a reference points."""
        if self.address is not None:
            return int.from_bytes(self.data(), "little", signed=self.type.low < 0)
        if self.known is not None:
            return self.known
        if found := re.fullmatch(r"-?\d+", self.symbols.printed(self.path)):
            return int(found[0])
        raise self._not_in_memory()

    def text(self, limit: int) -> str:
        """More than `limit` characters only if it has more."""
        if self.type.form is Form.SHORT_STRING:
            if self.address is None:
                # gdb has only the bytes that a constant uses, and version 18 refuses to show its whole array.
                used = range(1, 1 + self.symbols.byte_of(self.path, 0))
                return _decoded(self.symbols, bytes(self.symbols.byte_of(self.path, index) for index in used), 1)
            data = self.data()
            return _decoded(self.symbols, data[1 : 1 + data[0]], 1)
        read = string_at if self.type.form is Form.STRING else _terminated
        return read(self.symbols, self.number(), self.type.width, limit + 1)

    def characters(self, limit: int) -> str:
        """An array of them, up to its first #0."""
        width = self.type.size // (self.type.high - self.type.low + 1)
        data = self.symbols.read(self.address or 0, min(self.type.size, 4 * (limit + 1)))
        return _decoded(self.symbols, data, width, is_cut=len(data) < self.type.size).partition("\0")[0]

    def bounds(self) -> tuple[int, int]:
        form, symbols = self.type.form, self.symbols
        if form is Form.ARRAY:
            return self.type.low, self.type.high
        if form is Form.OPEN_ARRAY:
            return 0, Place.at(symbols, f"high{self.path}").number()
        if form is Form.SHORT_STRING:
            return 1, len(self.text(255)) if self.address is None else self.data()[0]
        if form not in (Form.STRING, Form.DYNAMIC_ARRAY):
            raise EvaluationError(f"{self.type_name} is neither an array nor a string.")
        start = self.number()
        if form is Form.DYNAMIC_ARRAY:
            return 0, number_at(symbols, start - symbols.pointer_size, signed=True) if start else -1
        if start and _page(symbols, start, self.type.width) is None:
            return 1, len(self.text(LONGEST_TEXT))
        return 1, number_at(symbols, start - symbols.pointer_size) if start else 0

    def element(self, index: int) -> "Place":
        low, high = (0, LONGEST_TEXT) if self.type.form is Form.CHARACTERS else self.bounds()
        if not low <= index <= high:
            raise EvaluationError(f"The index {index} is outside {low}..{high}.")
        return self.elements(index, 1)[0]

    def elements(self, first: int, count: int) -> list["Place"]:
        """Unchecked."""
        form = self.type.form
        start = self.number() if form in (Form.STRING, Form.CHARACTERS, Form.DYNAMIC_ARRAY) else self.address
        if start is None:
            raise self._not_in_memory()
        path, low, fixed = f"{self.path}^" if form is Form.DYNAMIC_ARRAY else self.path, self.type.low, self.fixed
        if form in STRINGS:
            element = built_in("WIDECHAR" if self.type.width == 2 else "CHAR") or self.type
            low, fixed = int(form is Form.STRING), "it is part of a string, which others may share"
        else:
            element = type_of(self.symbols, f"{path}[{low}]")
        if form is Form.ARRAY and self.type.size < element.size * (self.type.high - low + 1) < _HUGE:
            raise EvaluationError("The elements of a bit-packed array cannot be read.")
        return [
            Place(self.symbols, f"{path}[{index}]", element, start + (index - low) * element.size, fixed)
            for index in range(first, first + count)
        ]

    def target(self) -> "Place":
        if self.type.form is Form.CHARACTERS:
            return self.element(0)
        if self.type.form is not Form.POINTER or self.type.name.upper() == "POINTER":
            raise EvaluationError(f"{self.type_name} is no typed pointer.")
        address = self.referent()
        return Place(self.symbols, f"{self.path}^", type_of(self.symbols, f"{self.path}^"), address)

    def referent(self) -> int:
        if address := self.number():
            return address
        raise EvaluationError(f"This {self.type_name} is nil.")

    def field(self, name: str) -> "Place | None":
        if self.type.form is Form.POINTER:
            return self.target().field(name)
        is_object = self.type.form is Form.OBJECT
        if is_object:
            self.referent()
        key = next((field for field in self.type.fields if field.upper() == name.upper()), None)
        if key is None:
            return None
        path = f"{self.path}^.{key}" if is_object else f"{self.path}.{key}"
        if key in self.type.bit_fields:
            return Place(self.symbols, path, type_of(self.symbols, path), None, "it is bit-packed")
        return Place.at(self.symbols, path)

    def actual(self) -> "Place":
        """An object as what it is, if the debug information has that class. The size tells it from a namesake."""
        instance = self.referent()
        name = class_name(self.symbols, instance).upper()
        if name != self.type.name.upper() and name.isidentifier():
            with suppress(EvaluationError):
                cast = as_class(self.symbols, name, instance)
                if self.symbols.size(f"{cast.path}^") == number_at(self.symbols, number_at(self.symbols, instance)):
                    return cast
        return self

    def _not_in_memory(self) -> EvaluationError:
        return EvaluationError(f"This {self.type_name} is not in memory. A build without optimisation keeps it there.")


def as_class(symbols: Symbols, name: str, instance: int) -> Place:
    """Also for a typed pointer."""
    path = f"{type_named(symbols, name)[1]}({instance})"
    return Place(symbols, path, evolve(type_of(symbols, path), name=name), None, "it is a cast", instance)
