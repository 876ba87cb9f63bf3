"""The `.res` format, in which Delphi hands a project's resources to the linker as `<Project>.dres`."""

import struct
from collections.abc import Iterable, Iterator
from itertools import count

from domain.errors import Code, DaiError
from domain.projects.resources import Resource

EMPTY = bytes.fromhex("00000000 20000000 ffff0000 ffff0000") + bytes(16)
_TYPES = {"CURSOR": "1", "BITMAP": "2", "ICON": "3", "FONT": "8", "RCDATA": "10", "HTML": "23"}
_GROUP_TYPES = {"CURSOR": "12", "ICON": "14"}
"""Each image of such a file is a resource, and a group resource lists them."""
_FIRST_IMAGE = 1000
"""The project's own icon has the low numbers."""
_FILE_HEAD, _IMAGE_HEAD = struct.Struct("<HHH"), struct.Struct("<BBBBHHII")
_BITMAP_FILE_HEADER = 14
_MOVEABLE_AND_PURE = 0x30


def entries(resources: Iterable[tuple[Resource, bytes]]) -> bytes:
    """What to append to `EMPTY` for these resources, each given with its file's content."""
    numbers = count(_FIRST_IMAGE)
    made = []
    for resource, data in resources:
        kind = resource.resource_type.upper()
        if kind in _GROUP_TYPES:
            made += _group(resource, data, numbers)
        else:
            body = data[_BITMAP_FILE_HEADER:] if kind == "BITMAP" else data
            made.append(_entry(_TYPES.get(kind, kind), resource.resource_id, body))
    return b"".join(made)


def _group(resource: Resource, data: bytes, numbers: Iterator[int]) -> list[bytes]:
    kind = resource.resource_type.upper()
    fault = DaiError(Code.INVALID_PROJECT, f"{resource.file} is no {kind.lower()} file. Make it an RCDATA resource.")
    reserved, _, images = _FILE_HEAD.unpack(data[: _FILE_HEAD.size].ljust(_FILE_HEAD.size, b"\xff"))
    heads = data[_FILE_HEAD.size :][: images * _IMAGE_HEAD.size]
    if reserved or not images or len(heads) < images * _IMAGE_HEAD.size:
        raise fault
    made, listing, room = [], data[: _FILE_HEAD.size], len(data)
    # A cursor has its hot spot where an icon has its planes and bits.
    for width, height, colours, _, planes, bits, size, start in _IMAGE_HEAD.iter_unpack(heads):
        image, number = data[start : start + size], next(numbers)
        room -= size
        if len(image) < size or room < 0 or number > 0xFFFF:
            raise fault
        if kind == "CURSOR":
            image = struct.pack("<HH", planes, bits) + image
            depth = int.from_bytes(image[18:20], "little")
            listing += struct.pack("<HHHHIH", width or 256, 2 * (height or 256), 1, depth, len(image), number)
        else:
            listing += struct.pack("<BBBBHHIH", width, height, colours, 0, planes, bits, size, number)
        made.append(_entry(_TYPES[kind], str(number), image))
    return [*made, _entry(_GROUP_TYPES[kind], resource.resource_id, listing)]


def _entry(kind: str, name: str, body: bytes) -> bytes:
    names = _padded(_name(kind) + _name(name.upper()))
    header = names + struct.pack("<IHHII", 0, _MOVEABLE_AND_PURE, 0, 0, 0)
    return struct.pack("<II", len(body), len(header) + 8) + header + _padded(body)


def _name(name: str) -> bytes:
    if name.isdecimal() and len(name) <= 5 and int(name) <= 0xFFFF:
        return struct.pack("<HH", 0xFFFF, int(name))
    return f"{name}\0".encode("utf-16-le")


def _padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 4)
