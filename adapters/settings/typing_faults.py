"""The usual mistakes in a TOML file that was typed by hand, each in words that name the cause."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

# A Windows path holds no quote, so a string ends at the next one, even after a backslash.
_STRING_OR_COMMENT = re.compile(r""""[^"]*"|'[^']*'|#.*""")
_PROPER_ESCAPE = re.compile(r"\\\\|\\u[0-9a-fA-F]{4}|\\U[0-9a-fA-F]{8}")
_TYPOGRAPHIC_QUOTE = re.compile("[\u2018-\u201f\u00ab\u00bb\u00b4\uff02\uff07]")
_ODD_CHARACTER = re.compile(r"[^\t -~]")
_BARE_VALUE = re.compile(r"=[ \t\[]*(?!true\b|false\b)([A-Za-z%/\\~$][^,\]]*)")


class Fault(NamedTuple):
    line: int
    cause: str


def faults_in(text: str) -> Iterator[Fault]:
    """For a text that is known to be wrong: a line that looks suspicious may be valid inside a long string."""
    for number, line in enumerate(text.split("\n"), 1):
        if cause := _lone_backslash(line) or _outside_strings(_STRING_OR_COMMENT.sub("''", line)):
            yield Fault(number, cause)


def _lone_backslash(line: str) -> str | None:
    for found in _STRING_OR_COMMENT.findall(line):
        if found.startswith('"') and "\\" in _PROPER_ESCAPE.sub("", found):
            return f"Between double quotes a backslash begins an escape. Use single quotes: '{found[1:-1][:300]}'."
    return None


def _outside_strings(code: str) -> str | None:
    if found := _TYPOGRAPHIC_QUOTE.search(code):
        return f"{found[0]} is a typographic quote. Use straight quotes, as in 'C:\\Lib'."
    if code.lstrip().startswith((";", "//")):
        return "A comment begins with #."
    if found := _BARE_VALUE.search(code):
        value = found[1].removesuffix("''").strip()[:300]
        if value.lower() in ("true", "false", "yes", "no", "on", "off"):
            return f"Write true or false, in small letters, in place of {value}."
        return f"A text needs quotes: '{value}'."
    if found := _ODD_CHARACTER.search(code):
        name = unicodedata.name(found[0], "a control character").lower()
        return f"It has the character U+{ord(found[0]):04X} ({name}) outside quotes. Delete it, or type it anew."
    return None
