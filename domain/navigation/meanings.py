"""What a name or an expression can turn out to be."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple, Protocol

from domain.pascal.source import Stream
from domain.pascal.syntax import ROUTINES, Declaration, Kind, Scope, Step, Unit, Use

_UNBOUND: "Mapping[Declaration, Type]" = MappingProxyType({})


class Units(Protocol):
    def used(self, name: str, user: Unit) -> Unit | None:
        """The unit that `user` means by this name in lower case. It is the same object each time."""


class Known(NamedTuple):
    declaration: Declaration
    bindings: "Mapping[Declaration, Type]" = _UNBOUND
    """What its type parameters, and those of the types around it, stand for."""


class Foreign(NamedTuple):
    """A type of the compiler's or of a library without sources. It has no member that the workspace declares."""

    name: str = ""


Type = Known | Foreign | None
"""None could be any type."""


class Meaning(NamedTuple):
    found: Sequence[Declaration] = ()
    """Several for overloads, and for one thing that is declared more than once."""
    bindings: Mapping[Declaration, Type] = _UNBOUND
    may_be_any: bool = False
    """A type that is not known may have this name as a member, ahead of `found`."""
    may_be_foreign: bool = False
    """A foreign type may."""
    namespace: str | None = None
    """The name of a unit, or its first parts."""
    implied: Type = None
    """The type of `Self`, of `Result`, or of a name that is foreign."""


UNKNOWN = Meaning(may_be_any=True)


def root_of(scope: Scope) -> Scope:
    while scope.outer:
        scope = scope.outer
    return scope


def is_routine(declaration: Declaration) -> bool:
    return declaration.kind in ROUTINES


def is_class_constructor(declaration: Declaration) -> bool:
    """Or destructor. Nothing can call one, so it shares nothing with an ordinary one of its name."""
    return declaration.kind in (Kind.CONSTRUCTOR, Kind.DESTRUCTOR) and "class" in declaration.flags


def index_of(use: Use) -> int:
    """Of its token, in its stream."""
    return bisect_left(use.stream.starts, use.position)


def token_before(use: Use) -> str:
    return token_beside(use, -1)


def token_beside(use: Use, distance: int) -> str:
    """The token so many behind it, or before it if negative. Empty at either end."""
    index = index_of(use) + distance
    return use.stream.keys[index] if 0 <= index < len(use.stream.keys) else ""


def arity(routine: Declaration) -> range:
    return range(sum("default" not in one.flags for one in routine.parameters), len(routine.parameters) + 1)


def at_end_of(unit: Unit, key: str, is_type: bool = True) -> Use:
    """A name as if it stood at the very end of the unit."""
    use = Use(Step.NAME, None, key, 2**62, unit.scope, Stream())
    use.is_type = is_type
    return use
