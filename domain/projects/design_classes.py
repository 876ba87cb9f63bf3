"""Whether a class of the project is a form, a frame or a data module."""

import re
from collections.abc import Callable

from domain.pascal.lexer import Kind, tokens

FORM, FRAME, DATA_MODULE = ROOTS = ("TForm", "TFrame", "TDataModule")

_CLASS = re.compile(r"\b(\w+) = class (?:abstract )?\( (?:\w+ \. )*+(\w+)")
_NOTED = re.compile(r"\{\s*(\w+)\s*:\s*(\w+)\s*\}")


def root_named(name: str) -> str | None:
    """Returns one of `ROOTS` for that name in any letter case."""
    return next((root for root in ROOTS if root.lower() == name.lower()), None)


def ancestors_in(source: str) -> dict[str, str]:
    """Returns the ancestor of each class that a unit declares. All names are in lower case."""
    code = " ".join(token.text.lower() for token in tokens(source) if token.kind in (Kind.WORD, Kind.SYMBOL))
    return dict(_CLASS.findall(code))


def noted_in(main_source: str) -> dict[str, str]:
    """Returns the design class in each comment such as `{Frame1: TFrame}`, by the form's name in lower case."""
    return {form.lower(): design_class for form, design_class in _NOTED.findall(main_source)}


def design_class_of(name: str, ancestor_of: Callable[[str], str | None], noted_for: Callable[[str], str | None]) -> str:
    """Follows a class's ancestors to one of `ROOTS`. Both functions take a class's name in lower case.

    Where the line leads out of the project, the design class that the main source notes decides, as for a TWebModule.
    """
    line: list[str] = []
    current: str | None = name.lower()
    while current and current not in line:
        if root := root_named(current):
            return root
        line.append(current)
        current = ancestor_of(current)
    return next(filter(None, map(noted_for, line)), FORM)
