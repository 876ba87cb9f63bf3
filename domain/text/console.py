"""The encodings of what other programs print, hold in memory and read from DAI. None of it is a user's source file."""

import codecs

from domain.errors import Code, DaiError
from domain.text.encoding import MARKED, UTF8_BOM, UTF8_PAGE, Encoding

UTF16_PAGE = 1200


class ConsoleDecoder:
    """Turns a process's output into text as it arrives. Text that it has given is never read anew.

    A BOM decides, then the requested page. Otherwise it is UTF-8, until bytes come that are not: those, and all later
    ones, are in the fallback page.
    """

    def __init__(self, fallback: int, requested: int = 0, obeys_bom: bool = True) -> None:
        self._fallback = fallback
        self._start = b"" if obeys_bom else None
        """The first bytes, while they may still become a BOM."""
        self._is_settled = False
        self._has_seen_utf8 = False
        self._page = UTF8_PAGE
        self._decoder: codecs.IncrementalDecoder = codecs.getincrementaldecoder("utf-8")()
        if requested:
            self._settle(requested)

    @property
    def code_page(self) -> int:
        """ASCII is no evidence of UTF-8."""
        return self._page if self._is_settled or self._has_seen_utf8 else self._fallback

    def decode(self, data: bytes, is_last: bool = False) -> str:
        """Holds back a character whose last byte is yet to come."""
        if self._start is not None:
            data = self._start + data
            if not is_last and any(len(data) < len(mark.bom) and mark.bom.startswith(data) for mark in MARKED):
                self._start = data
                return ""
            self._start = None
            if marked := next((mark for mark in MARKED if data.startswith(mark.bom)), None):
                self._settle(marked.code_page)
                data = data.removeprefix(marked.bom)
        held_back, _ = self._decoder.getstate()
        try:
            text = self._decoder.decode(data, is_last)
        except UnicodeDecodeError:
            self._settle(self._fallback)
            return self._decoder.decode(held_back + data, is_last)
        self._has_seen_utf8 = self._has_seen_utf8 or not text.isascii()
        return text

    def _settle(self, page: int) -> None:
        self._page = page
        self._is_settled = True
        self._decoder = codecs.getincrementaldecoder(Encoding(page).codec)("replace")


def console_text(data: bytes, fallback: int) -> str:
    """Reads whole output, or a compiler's response file, as `ConsoleDecoder` does."""
    return ConsoleDecoder(fallback).decode(data, is_last=True)


def check_console_page(page: int) -> None:
    if page and not _is_known(page):
        raise DaiError(Code.INVALID_ARGUMENT, f"Code page {page} is unknown. Examples: 850, 1252, 65001.")


def string_in_memory(data: bytes, page: int, system_page: int, is_cut: bool = False) -> str:
    """Reads a string of a debugged program. `page` is the one that the string names, or 0 if it names none."""
    decoder = ConsoleDecoder(system_page, page if _is_known(page) else 0, obeys_bom=False)
    return decoder.decode(data, is_last=not is_cut)


def for_msbuild(text: str) -> bytes:
    """The bytes of a response file. Without a BOM, MSBuild would read it as ANSI."""
    return UTF8_BOM.bom + UTF8_BOM.encode(text)


def _is_known(page: int) -> bool:
    try:
        codecs.lookup(Encoding(page).codec)
    except LookupError:
        return False
    return True
