"""What a check of a form finds, and what it could not look into."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from pathlib import PurePath

from attrs import define, field, frozen

from domain.designer.facts import near_names
from domain.pascal.source import Place
from domain.wording import some_names

_NAMED = 12
_NAMES_COMPARED = 20_000
"""Each search for near names goes through all names, so a form full of faults would take quadratic time."""


class Fault(StrEnum):
    """Clients branch on these."""

    SYNTAX = auto()
    ROOT_MISMATCH = auto()
    MISSING_HANDLER = auto()
    UNPUBLISHED_HANDLER = auto()
    MISSING_FIELD = auto()
    MISSING_COMPONENT = auto()
    CLASS_MISMATCH = auto()
    DUPLICATE_NAME = auto()
    DANGLING_REFERENCE = auto()
    UNKNOWN_PROPERTY = auto()
    INVALID_VALUE = auto()


class Gap(StrEnum):
    SYNTAX = "All but the syntax, until that is mended"
    UNIT = "Fields, handlers and properties, as no readable unit lies beside"
    BROKEN_UNIT = "Missing fields and handlers, because of a syntax error or a missing include in"
    CLASS = "Properties for which no source was found, of"
    ANCESTOR = "What comes from an ancestor or frame whose source or form was not found, in"
    CHILD = "Fields and names of children that a component without source may own"
    LEFTOVER = "All but the syntax, as the unit links another form in place of"
    REFERENCE = "References to what is not in the workspace's forms"


@frozen
class Problem:
    file: PurePath
    line: int
    code: Fault
    message: str
    """Without a line number, so that it is the same after an edit elsewhere."""
    near: tuple[str, ...] = ()


@define
class Findings:
    problems: list[Problem] = field(factory=list)
    _gaps: dict[Gap, dict[str, None]] = field(factory=dict)
    _compared: int = 0

    def report(self, place: Place, code: Fault, message: str, near: Sequence[str] = ()) -> None:
        self.problems.append(Problem(place.file.path, place.line, code, message, tuple(near)))

    def near(self, name: str, names: Iterable[str]) -> tuple[str, ...]:
        if self._compared > _NAMES_COMPARED:
            return ()
        listed = list(names)
        self._compared += len(listed) + 1
        return near_names(name, listed)

    def pass_over(self, gap: Gap, name: str) -> None:
        self._gaps.setdefault(gap, {})[name] = None

    @property
    def unverified(self) -> list[str]:
        return [f"{gap}: {some_names(list(names), _NAMED)}." for gap, names in self._gaps.items()]


def added(before: Iterable[Problem], after: Iterable[Problem]) -> list[Problem]:
    """Lines move in an edit, so problems are matched by their words."""
    old, new = Counter((one.code, one.message) for one in before), []
    for one in after:
        old[one.code, one.message] -= 1
        if old[one.code, one.message] < 0:
            new.append(one)
    return new
