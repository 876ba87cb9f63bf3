"""The type of a literal, which decides the helper in `'text'.Trim`."""

import re

from domain.navigation.meanings import Foreign, Type, token_beside
from domain.pascal.syntax import Use

_ONE_CHARACTER = re.compile(r"'(?:[^']|'')'|#.+")
_REAL = re.compile(r"[0-9_]+[.e].+")
_ONLY_INTEGER = range(2**16, 2**31)
"""A smaller number may take the helper of a smaller type."""


def literal_type(use: Use) -> Type:
    """A literal's `Use` stands behind its last token."""
    last = token_beside(use, -1)
    # What `[Invoice]` holds, or an anonymous function returns, may be of any type.
    if last in ("]", "end"):
        return None
    if last.startswith(("'", "#")):
        has_more_pieces = token_beside(use, -2).startswith(("'", "#"))
        return Foreign("char" if _ONE_CHARACTER.fullmatch(last) and not has_more_pieces else "string")
    if last == "string":
        return Foreign("string")
    if _REAL.fullmatch(last):
        return Foreign("extended")
    is_integer = last.isdecimal() and len(last) <= 10 and int(last) in _ONLY_INTEGER
    return Foreign("integer" if is_integer else "")
