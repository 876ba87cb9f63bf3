"""The encoding of an XML project file: the one that its BOM names, else its declaration, else UTF-8."""

import codecs
import re

from domain.text.encoding import UTF8, Encoding, code_page_named

_DECLARED = re.compile(rb"""<\?xml[^>]*?encoding\s*=\s*["']([\w.-]+)""")
_UTF16_LE, _UTF16_BE = Encoding(1200), Encoding(1201)


def xml_encoding(data: bytes) -> Encoding:
    """Raises `DaiError` for a declared one that DAI cannot read. A BOM is left in the text, as U+FEFF.

    An editor that saves a file in another encoding leaves its declaration as it was, so the bytes come first.
    """
    if data.startswith((codecs.BOM_UTF16_BE, b"\0")):
        return _UTF16_BE
    if data.startswith(codecs.BOM_UTF16_LE) or data[1:2] == b"\0":
        return _UTF16_LE
    declared = _DECLARED.match(data)
    name = declared[1].decode().lower() if declared else "utf-8"
    # A declaration that can be read byte by byte does not stand in a UTF-16 file.
    if name.startswith(("utf-16", "utf16", "unicode")):
        return UTF8
    return Encoding(code_page_named(name.removeprefix("us-")))


def xml_bytes(text: str, encoding: Encoding) -> bytes:
    """A character that the encoding lacks becomes a character reference."""
    return text.encode(encoding.codec, "xmlcharrefreplace")
