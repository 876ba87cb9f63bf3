"""Turns a parsed form into Delphi's binary stream. A value that has not changed keeps the bytes that it had."""

from collections.abc import Hashable, Iterator, Sequence

from domain.errors import Code, DaiError
from domain.forms.floats import pack_float
from domain.forms.literals import digits_of, integer_of
from domain.forms.pairing import pair
from domain.forms.stream import CONSTANTS, HAS_INDEX, INHERITED, INLINE, INTEGER_SIZES, PREFIX_MARK, Tag
from domain.forms.transcript import Transcript
from domain.forms.tree import Component, Item, Property, Value, ValueKind
from domain.text.encoding import Encoding

_END = b"\0"
_FLAGS = {"object": 0, "inherited": INHERITED, "inline": INLINE}
_CONSTANT_TAGS = {name.lower(): tag for tag, name in CONSTANTS.items()}


def pack(text: str, root: Component, before: Transcript, old_root: Component | None, ansi: Encoding) -> bytes:
    """`root` is parsed from `text` without a problem, and `old_root` from the transcript."""
    # Frames repeat names, so the whole path comes first. The name finds what has moved, and the rest was renamed.
    pairs = pair(
        list(_with_paths(root)),
        list(_with_paths(old_root)) if old_root else [],
        lambda one: one[0],
        lambda one: _name_of(one[1]),
        lambda one: one[1].class_name.text,
        _any,
    )
    partners = {new.start: old[1] if old else None for (_, new), old in pairs}
    return b"".join(_Packer(text, before, partners, ansi).component(root))


def refusal(text: str, start: int, reason: str) -> DaiError:
    line = text.count("\n", 0, start) + 1
    return DaiError(Code.INVALID_ARGUMENT, f"The form cannot be stored as binary. Correct line {line}: {reason}")


def _any(_: object) -> None:
    return None


def _name_of(component: Component) -> str:
    return component.name.text if component.name else ""


def _with_paths(component: Component, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Component]]:
    yield path, component
    for child in component.children:
        yield from _with_paths(child, (*path, _name_of(child)))


def _gist(node: Property | Item | Value) -> Hashable:
    """What a node says, however it is laid out. It leaves out sets and blocks, which have only one stored form."""
    if isinstance(node, Property):
        return node.name, _gist(node.value)
    if isinstance(node, Item):
        return node.index, *map(_gist, node.properties)
    return node.kind, node.text, *map(_gist, node.values), *map(_gist, node.items)


def _counted(tag: Tag, data: bytes, width: int = 1) -> bytes:
    return bytes([tag]) + (len(data) // width).to_bytes(4, "little") + data


def _integer(number: int) -> bytes:
    tag = next((tag for tag, size in INTEGER_SIZES.items() if -(256**size) <= 2 * number < 256**size), Tag.QWORD)
    return bytes([tag]) + number.to_bytes(INTEGER_SIZES[tag], "little", signed=tag is not Tag.QWORD)


def _string(text: str, was_ansi: bool, ansi: Encoding) -> bytes:
    # A string that was ANSI stays so, as the Delphi that wrote it may not know Unicode.
    data = ansi.spelled(text) if text.isascii() or was_ansi else None
    if data is not None:
        return bytes([Tag.STRING, len(data)]) + data if len(data) < 256 else _counted(Tag.LONG_STRING, data)
    wide, utf8 = text.encode("utf-16-le", "surrogatepass"), text.encode("utf-8", "replace")
    if len(utf8) < len(wide) and utf8.decode() == text:
        return _counted(Tag.UTF8_STRING, utf8)
    return _counted(Tag.WIDE_STRING, wide, 2)


class _Packer:
    def __init__(self, text: str, before: Transcript, partners: dict[int, Component | None], ansi: Encoding) -> None:
        self._ansi = ansi
        self._text = text
        self._before = before
        self._partners = partners

    def component(self, new: Component) -> Iterator[bytes]:
        old = self._partners[new.start]
        if old and (old.keyword, old.index) == (new.keyword, new.index):
            yield self._before.stored[old.start]
        elif flags := _FLAGS[new.keyword] | (0 if new.index is None else HAS_INDEX):
            yield bytes([PREFIX_MARK | flags]) + (b"" if new.index is None else _integer(new.index))
        # A longer class name would begin with a byte that reads as flags.
        yield self._name(f"{new.unit.text + '/' if new.unit else ''}{new.class_name.text}", new.start, PREFIX_MARK - 1)
        yield self._name(_name_of(new), new.start)
        yield from self._properties(new.properties, old.properties if old else ())
        for child in new.children:
            yield from self.component(child)
        yield _END

    def _name(self, name: str, start: int, limit: int = 255) -> bytes:
        data = self._before.names.get(name) or name.encode("utf-8", "surrogatepass")
        if len(data) > limit:
            raise refusal(self._text, start, f"A name is longer than {limit} bytes.")
        return bytes([len(data)]) + data

    def _properties(self, new: Sequence[Property], old: Sequence[Property]) -> Iterator[bytes]:
        for one, before in pair(new, old, lambda one: one.name.lower(), _any):
            yield self._name(one.name, one.start)
            yield from self._value(one.value, before.value if before else None)
        yield _END

    def _value(self, new: Value, old: Value | None, *, in_list: bool = False) -> Iterator[bytes]:
        if new.kind is ValueKind.LIST:
            yield bytes([Tag.LIST])
            for value, before in pair(new.values, old.values if old else (), _gist, _any):
                yield from self._value(value, before, in_list=True)
            yield _END
        elif new.kind is ValueKind.COLLECTION:
            yield bytes([Tag.COLLECTION])
            for item, old_item in pair(new.items, old.items if old else (), _gist, _any):
                yield from self._item(item, old_item)
            yield _END
        elif new.kind is ValueKind.BINARY:
            yield _counted(Tag.BINARY, bytes.fromhex(digits_of(self._text[new.start : new.end]).decode()))
        elif new.kind is ValueKind.SET:
            yield bytes([Tag.SET]) + b"".join(self._name(word.text, word.start) for word in new.words) + _END
        elif old and (old.kind, old.text) == (new.kind, new.text):
            yield self._before.stored[old.start]
        else:
            yield self._changed(new, old, in_list)

    def _item(self, new: Item, old: Item | None) -> Iterator[bytes]:
        if new.index is not None:
            yield self._before.stored[old.start] if old and old.index == new.index else _integer(new.index)
        yield bytes([Tag.LIST])
        yield from self._properties(new.properties, old.properties if old else ())

    def _changed(self, new: Value, old: Value | None, in_list: bool) -> bytes:
        if new.kind is ValueKind.INTEGER:
            return _integer(integer_of(new.text) or 0)
        if new.kind is ValueKind.FLOAT:
            if (data := pack_float(new.text)) is None:
                raise refusal(self._text, new.start, "This number is too large for its type.")
            return data
        if new.kind is ValueKind.STRING:
            had_high_bytes = old is not None and old.kind is ValueKind.STRING and not old.text.isascii()
            stored = self._before.stored[old.start] if old and had_high_bytes else _END
            return _string(new.text, was_ansi=stored[0] in (Tag.STRING, Tag.LONG_STRING), ansi=self._ansi)
        tag = _CONSTANT_TAGS.get(new.text.lower())
        # The tag of Null would end a list.
        if tag is None or (tag is Tag.NULL and in_list):
            return bytes([Tag.IDENTIFIER]) + self._name(new.text, new.start)
        return bytes([tag])
