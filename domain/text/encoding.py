"""Encodings by Windows code page, with a decoding that keeps track of every byte.

Decoding yields *raw* text, in which a byte that the encoding does not define stands as one lone
surrogate. Raw text encodes back to the same number of bytes, which is what splicing needs.
"""

import codecs
import re
from enum import StrEnum, auto
from functools import cache

from attrs import frozen

from domain.errors import Code, DaiError

UTF8_PAGE = 65001
_UTF16_PAGES = (1200, 1201)
_CODECS = {
    UTF8_PAGE: "utf-8",
    1200: "utf-16-le",
    1201: "utf-16-be",
    20127: "ascii",
    20866: "koi8-r",
    21866: "koi8-u",
    54936: "gb18030",
    **{28590 + part: f"iso8859-{part}" for part in (*range(1, 10), 13, 15)},
}
_PAGES_BY_NAME: dict[str, int] = {
    "utf8": UTF8_PAGE,
    "utf8bom": UTF8_PAGE,
    "utf8sig": UTF8_PAGE,
    "ascii": 20127,
    "latin1": 28591,
    "shiftjis": 932,
    "sjis": 932,
    "gbk": 936,
    "gb2312": 936,
    "gb18030": 54936,
    "euckr": 949,
    "big5": 950,
    "koi8r": 20866,
    "koi8u": 21866,
    **{f"iso8859{part}": 28590 + part for part in (*range(1, 10), 13, 15)},
}
_SURROGATE = re.compile("[\ud800-\udfff]")
REPLACEMENT = "\ufffd"


class Basis(StrEnum):
    """What decided a file's encoding."""

    BOM = auto()
    ARGUMENT = auto()
    DIRECTIVE = auto()
    PROJECT_FILE = auto()
    PROJECT_SETTING = auto()
    GLOBAL_SETTING = auto()
    LAZARUS = auto()
    CONTENT = auto()
    """Nobody named one, and the bytes are valid UTF-8."""
    ASSUMED = auto()
    """Nobody named one, so it is the system's ANSI page."""
    PROJECT_UNREADABLE = auto()
    EDITOR = auto()
    """An editor holds the text, or held it, and has decided."""


@frozen
class Encoding:
    code_page: int
    bom: bytes = b""
    in_ide: bool = False
    """An IDE hands out its buffers as UTF-8, whatever it will save them as."""

    @property
    def label(self) -> str:
        if self.in_ide:
            return "ide-buffer"
        name = {UTF8_PAGE: "utf-8", 1200: "utf-16le", 1201: "utf-16be"}.get(self.code_page, "ansi")
        return f"{name}-bom" if self.bom else name

    @property
    def is_ansi(self) -> bool:
        return self.code_page != UTF8_PAGE and not self.is_utf16

    @property
    def is_utf16(self) -> bool:
        return self.code_page in _UTF16_PAGES

    @property
    def codec(self) -> str:
        return _CODECS.get(self.code_page, f"cp{self.code_page}")

    @property
    def _errors(self) -> str:
        return "surrogatepass" if self.is_utf16 else "surrogateescape"

    def decode(self, body: bytes) -> str:
        return body.decode(self.codec, self._errors)

    def encode(self, raw: str) -> bytes:
        return raw.encode(self.codec, self._errors)

    def shown(self, raw: str) -> str:
        """Raw text as clients see it, character for character."""
        if raw.isascii():
            return raw
        known = _windows_readings(self.codec) if self.is_ansi else {}
        return _SURROGATE.sub(lambda found: known.get(found[0], REPLACEMENT), raw)

    def spelled(self, text: str) -> bytes | None:
        """The bytes for new text, or None if they would not read back as that text."""
        raw = text
        if self.is_ansi:
            raw = text.translate({ord(shown): byte for byte, shown in _windows_readings(self.codec).items()})
        try:
            data = self.encode(raw)
        except UnicodeEncodeError:
            return None
        return data if self.shown(self.decode(data)) == text else None


UTF8 = Encoding(UTF8_PAGE)
UTF8_BOM = Encoding(UTF8_PAGE, codecs.BOM_UTF8)
IDE_BUFFER = Encoding(UTF8_PAGE, in_ide=True)
MARKED = (UTF8_BOM, Encoding(1200, codecs.BOM_UTF16_LE), Encoding(1201, codecs.BOM_UTF16_BE))


def has_undefined(raw: str) -> bool:
    return not raw.isascii() and _SURROGATE.search(raw) is not None


def is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def character_codes(character: str, hexadecimal: bool = False) -> str:
    """Spells a character as Pascal does outside quotes: `#228` or `#$00E4`, one code for each UTF-16 unit."""
    data = character.encode("utf-16-be", "surrogatepass")
    units = [int.from_bytes(data[index : index + 2]) for index in range(0, len(data), 2)]
    return "".join(f"#${unit:04X}" if hexadecimal else f"#{unit}" for unit in units)


def checked_code_page(page: int) -> int:
    """The code page, if a file without a BOM can be read in it."""
    encoding = Encoding(page)
    try:
        if not encoding.is_utf16 and encoding.encode("unit;\n") == b"unit;\n":
            return page
    except LookupError:
        pass
    raise DaiError(Code.INVALID_ARGUMENT, f"Code page {page} is not supported. Examples: 1252, 932, 65001.")


def code_page_named(name: str) -> int:
    """Reads `utf-8`, `1252`, `cp1252`, `windows-1252`, `shift_jis` and the like."""
    key = re.sub(r"[-_ ]", "", name.lower())
    if key in _PAGES_BY_NAME:
        return _PAGES_BY_NAME[key]
    if number := re.fullmatch(r"(?:cp|windows)?([0-9]{3,5})", key):
        return checked_code_page(int(number[1]))
    raise DaiError(Code.INVALID_ARGUMENT, f"Unknown encoding {name[:40]!r}. Use utf-8, ansi or a code page, as 1252.")


@cache
def _windows_readings(codec: str) -> dict[str, str]:
    """How Windows, and so Delphi, reads single bytes that Python's tables leave undefined."""
    if codec == "cp936":
        return {"\udc80": "€"}
    if codec == "cp874" or codec.startswith("cp125"):
        controls = (bytes([byte]).decode(codec, "surrogateescape") for byte in range(0x80, 0xA0))
        return {raw: chr(ord(raw) - 0xDC00) for raw in controls if has_undefined(raw)}
    return {}
