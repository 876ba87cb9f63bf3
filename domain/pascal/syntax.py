"""What the parser finds: declarations, the scopes that hold them, and every use of a name.

Statements leave no tree. A position counts in the text with its includes; `Expansion.place` leads back to the file.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from attrs import define, field

from domain.pascal.source import Expansion, Place, Stream


class Problem(NamedTuple):
    message: str
    position: int


class Kind(StrEnum):
    TYPE = auto()
    CONSTANT = auto()
    VARIABLE = auto()
    FIELD = auto()
    PROPERTY = auto()
    PROCEDURE = auto()
    FUNCTION = auto()
    CONSTRUCTOR = auto()
    DESTRUCTOR = auto()
    OPERATOR = auto()
    PARAMETER = auto()
    TYPE_PARAMETER = auto()
    ENUM_VALUE = auto()
    LABEL = auto()


ROUTINES = frozenset({Kind.PROCEDURE, Kind.FUNCTION, Kind.CONSTRUCTOR, Kind.DESTRUCTOR, Kind.OPERATOR})


class Shape(StrEnum):
    """Of a type. Where one is built on another, that is its `type`."""

    CLASS = auto()
    RECORD = auto()
    INTERFACE = auto()
    HELPER = auto()
    ENUM = auto()
    ALIAS = auto()
    POINTER = auto()
    CLASS_OF = auto()
    ARRAY = auto()
    SET = auto()
    PROCEDURAL = auto()
    OTHER = auto()


class Step(Enum):
    NAME = auto()
    MEMBER = auto()
    INHERITED = auto()
    """Its key is empty if no name follows."""
    INITIAL = auto()
    """A field's name in a record constant."""
    DECLARED = auto()
    """The root of such names: the constant itself, in `declaration`."""
    CALL = auto()
    INDEX = auto()
    DEREFERENCE = auto()
    CAST = auto()
    ADDRESS = auto()
    OPERATION = auto()
    ELEMENT = auto()
    """What a `for in` takes from its base."""
    LITERAL = auto()
    UNREAD = auto()
    """A word in assembler, or in code that could not be parsed."""


class Scope:
    __slots__ = ("names", "outer", "owner", "subject")

    def __init__(self, outer: "Scope | None", owner: "Declaration | None" = None, subject: "Use | None" = None) -> None:
        self.outer = outer
        self.owner = owner
        """The routine or type whose inside this is."""
        self.subject = subject
        """What a `with` opens."""
        self.names: dict[str, list[Declaration]] = {}


class Use:
    """One step of a designator such as `Lines[I].Amount`, on top of the steps before it."""

    arguments: int | None = None
    """How many a call of this name passes. None without parentheses."""
    indexes: int | None = None
    """How many stand in the square brackets behind it."""
    generics: Sequence["TypeRef"] = ()
    is_type = False
    is_attribute = False
    is_statement = False
    is_assigned = False
    in_accessor = False
    allocated: "tuple[Use, Use] | None" = None
    """For `Init` in `New(Shape, Init)` or in `Dispose`: that routine's name, and the pointer."""
    declaration: "Declaration | None" = None

    def __init__(self, step: Step, base: "Use | None", key: str, position: int, scope: Scope, stream: Stream) -> None:
        self.step = step
        self.base = base
        self.key = key
        self.position = position
        self.scope = scope
        self.stream = stream


class Declaration:
    """Also a type without a name. Most fields keep their defaults, which makes one cheap to build."""

    visibility: str | None = None
    is_strict = False
    """Of `strict private` and `strict protected`. An outline leaves it out."""
    shape: Shape | None = None
    type: "TypeRef | None" = None
    """Of the value or result; see also `Shape`."""
    value: Use | None = None
    """What a constant or inline variable without a type takes its type from."""
    members: Sequence["Declaration"] = ()
    parameters: Sequence["Declaration"] = ()
    generics: Sequence["Declaration"] = ()
    ancestors: Sequence[Use] = ()
    """Also a type parameter's constraints."""
    ancestor_span: tuple[int, int] | None = None
    """The first and last token of the list of ancestors, or of the type that a helper is for."""
    resolutions: Sequence[tuple[Use, Use]] = ()
    """A class's `procedure IFoo.Bar = Baz`."""
    delegated: Sequence[Use] = ()
    """What a property implements."""
    flags: Sequence[str] = ()
    """Directives in lower case, and `class`, `forward`, `body` and, on a parameter, `default`."""
    qualifier: Use | None = None
    """The type before the name of a method's body."""
    dimensions = 1
    is_distinct = False
    """`TMeters = type Double` is a type of its own, with its own helper."""
    scope: Scope
    inside: Scope | None = None
    in_interface = False

    def __init__(self, kind: Kind, key: str, stream: Stream, at: int, parent: "Declaration | None") -> None:
        self.kind = kind
        self.key = key
        """The name in lower case, without `&`."""
        self.stream = stream
        self.first = self.at = self.head = self.last = at
        """Indexes into the stream: the first token, the name, the last before any members or body, the last."""
        self.parent = parent

    @property
    def position(self) -> int:
        return self.stream.starts[self.at]

    @property
    def inactive(self) -> bool:
        return self.stream.inactive


TypeRef = Use | Declaration


class UsedUnit(NamedTuple):
    name: str
    """In lower case, with its dots."""
    position: int
    end: int
    in_interface: bool
    inactive: bool
    path: str | None = None


@define(eq=False)
class Unit:
    """Also a program, library, package, or an include read by itself."""

    expansion: Expansion
    scope: Scope = field(factory=lambda: Scope(None))
    kind: str = "include"
    name: str = ""
    """As written."""
    used: list[UsedUnit] = field(factory=list)
    declarations: list[Declaration] = field(factory=list)
    """At the top level, with the bodies of routines."""
    implementation: int | None = None
    declared: dict[str, list[Declaration]] = field(factory=dict)
    """At any depth."""
    uses: dict[str, list[Use]] = field(factory=dict)
    problems: list[Problem] = field(factory=list)

    def place(self, position: int) -> Place:
        return self.expansion.place(position)

    def spelling(self, declaration: Declaration) -> str:
        file, offset = self.place(declaration.position)
        return file.text[offset : offset + len(declaration.stream.keys[declaration.at])].lstrip("&")

    def types(self) -> Iterator[Declaration]:
        return (one for named in self.declared.values() for one in named if one.kind is Kind.TYPE)
