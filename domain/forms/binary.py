"""A binary DFM as text, and back.

The file is a stream that begins with `TPF0`, usually behind the header of a 16-bit resource: `FF 0A 00`, the root's
class in capitals and a zero, two bytes of flags, and the size of the stream.
"""

from attrs import frozen

from domain.forms.packing import pack, refusal
from domain.forms.stream import SIGNATURE, Cursor
from domain.forms.text import parse_form
from domain.forms.transcript import Transcript, transcribe
from domain.text.encoding import Encoding

_RESOURCE = b"\xff\x0a\x00"
_NUMBERED = 0xFF
_BYTES_AS_CODES = Encoding(28591)
"""For callers that know no code page: the byte 196 of an ANSI string shows as `#196`."""


@frozen
class _Header:
    name: bytes
    """With its zero, or a number behind its mark."""
    flags: bytes
    size: int


def is_binary(data: bytes) -> bool:
    return data.startswith((SIGNATURE, _RESOURCE))


def to_text(data: bytes, ansi: Encoding = _BYTES_AS_CODES) -> str:
    """Returns the form as Delphi shows it, with CRLF. Raises DaiError on damage."""
    return _transcript(data, ansi).text


def ansi_strings(data: bytes) -> list[bytes]:
    """Returns the strings whose meaning depends on a code page."""
    return _transcript(data, _BYTES_AS_CODES).ansi_strings


def from_text(text: str, like: bytes, ansi: Encoding = _BYTES_AS_CODES) -> bytes:
    """`like` is the binary form that the text came from: what has not changed keeps its bytes.

    With an empty `like`, the result is a bare stream. Raises DaiError if the text has a problem.
    """
    cursor = Cursor(like)
    header = _read_header(cursor) if like else None
    start = cursor.at
    before = transcribe(cursor, ansi) if like else Transcript("", {}, {}, [])
    if like and text == before.text:
        return like
    form, old = parse_form(text), parse_form(before.text)
    if form.problems:
        raise refusal(text, form.problems[0].start, form.problems[0].message)
    assert form.root
    # A list may hold the identifier `end`. Such a text is misread, and its tree says nothing about the bytes.
    body = pack(text, form.root, before, None if old.problems else old.root, ansi)
    stream = SIGNATURE + body + like[cursor.at :]
    if not header:
        return stream
    class_name, name = form.root.class_name.text, header.name
    if old.root and old.root.class_name.text != class_name:
        name = class_name.encode("utf-8", "surrogatepass").upper() + b"\0"
    # Whatever follows the form is kept, and the size may or may not count it.
    size = (header.size + len(body) - (cursor.at - start)) % 2**32
    return _RESOURCE + name + header.flags + size.to_bytes(4, "little") + stream


def _transcript(data: bytes, ansi: Encoding) -> Transcript:
    cursor = Cursor(data)
    _read_header(cursor)
    return transcribe(cursor, ansi)


def _read_header(cursor: Cursor) -> _Header | None:
    """Leaves the cursor behind the signature."""
    header = None
    if cursor.data.startswith(_RESOURCE):
        cursor.take(len(_RESOURCE))
        length = 3 if cursor.peek() == _NUMBERED else cursor.data.find(0, cursor.at) + 1 - cursor.at
        if length <= 0:
            raise cursor.damage("its name has no end")
        header = _Header(cursor.take(length), cursor.take(2), cursor.number(4))
    if not cursor.data.startswith(SIGNATURE, cursor.at):
        raise cursor.damage(f"{SIGNATURE.decode()} is missing")
    cursor.take(len(SIGNATURE))
    return header
