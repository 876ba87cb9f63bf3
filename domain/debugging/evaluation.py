"""An expression's value. It only reads: gdb is asked where things are, and the operators are applied here."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from attrs import frozen

from domain.debugging.expressions import (
    Applied,
    Binary,
    EvaluationError,
    Literal,
    Member,
    Name,
    Node,
    SetOf,
    Unary,
    needs_call,
    parse,
)
from domain.debugging.places import Place, as_class, class_name
from domain.debugging.source_facts import Surroundings
from domain.debugging.types import ORDINALS, Form, Symbols, Type, built_in, type_named
from domain.debugging.values import (
    Address,
    Enumerated,
    Ordinal,
    Value,
    combined,
    kind_of,
    of_ordinal,
    ordinal_of,
    scalar,
)

SELF = "this"
_LARGEST_SET = 256
_OF_TYPES = ("LOW", "HIGH", "SIZEOF")
_GETTERS = (
    "A function, or a property with a getter, would need a call into the program, "
    "which the headless debugger never makes: read the field behind it."
)


@frozen
class Scope:
    symbols: Symbols
    names: tuple[str, ...]
    """Of its arguments and locals."""


class Evaluator:
    def __init__(self, scopes: Sequence[Scope], surroundings: Surroundings | None = None) -> None:
        """A routine's scope, and then those of the routines that it is nested in."""
        self._scopes = scopes
        self._surroundings = surroundings or Surroundings()
        self._symbols = scopes[-1].symbols

    def value(self, node: Node) -> Value:
        match node:
            case Literal(value):
                return Address(0) if value is None else value
            case Name(name):
                return self._named(name)
            case Member(owner, name):
                return _member(_place(self.value(owner)), name)
            case Applied(name, argument):
                function = _FUNCTIONS.get(name.upper())
                if function is None:
                    return self._cast(name, argument)
                return function(self._value_or_type(argument) if name.upper() in _OF_TYPES else self.value(argument))
            case Unary(operator, operand):
                return _unary(operator, self.value(operand))
            case Binary():
                return self._binary(node)
            case SetOf(ranges):
                return frozenset(member for first, last in ranges for member in self._between(first, last))

    def holds(self, condition: Node) -> bool:
        result = scalar(self.value(condition))
        if not isinstance(result, bool):
            raise EvaluationError(f"It gives {kind_of(result)}, not a Boolean.")
        return result

    def _value_or_type(self, node: Node) -> Value:
        """A type stands as a variable of it that is nowhere."""
        try:
            return self.value(node)
        except EvaluationError:
            key = node.name.upper() if isinstance(node, Name) else None
            if key is None or not (built_in(key) or self._symbols.is_type(key)):
                raise
        return Place(self._symbols, key, built_in(key) or self._named_type(key), None)

    def _named_type(self, key: str) -> Type:
        """Only a variable shows an array's bounds."""
        with suppress(EvaluationError):
            if (found := type_named(self._symbols, key)[0]).form in (*ORDINALS, Form.OBJECT):
                return found
        return Type(Form.UNKNOWN, key, self._symbols.size(key))

    def _named(self, name: str) -> Value:
        key = SELF if name.upper() == "SELF" else name.upper()
        self._refuse_member_of_with(name)
        for scope in self._scopes:
            if local := next((one for one in scope.names if one.upper() == key.upper()), None):
                return Place.at(scope.symbols, local)
        if SELF in self._scopes[-1].names:
            instance = Place.at(self._symbols, SELF)
            if key in instance.type.fields or (key == "CLASSNAME" and instance.type.form is Form.OBJECT):
                return _member(instance, name)
            # Of a class without source, only the fields are known. By custom, FCount stands behind Count.
            if self._surroundings.unknown_classes and self._is_inherited_field(instance, f"F{key}"):
                raise EvaluationError(f"{name} may be an inherited property here, for F{name}. {_GETTERS}")
        if name.lower() in self._surroundings.own_properties:
            raise EvaluationError(f"{name} is a property here. {_GETTERS}")
        if self._symbols.is_type(key):
            raise EvaluationError(f"{name} is a type, not a value.")
        try:
            place = Place.at(self._symbols, key)
        except EvaluationError:
            place = None
        if place is None or place.type.form is Form.UNKNOWN:
            raise EvaluationError(f"No variable, field or constant {name} is known here. {_GETTERS}")
        if place.type.form is Form.ROUTINE and self._symbols.is_code(key):
            raise needs_call(name)
        return place

    def _may_have_getter(self, owner: Place, name: str) -> bool:
        """A property with a getter is not among an object's fields."""
        if owner.type.form is not Form.OBJECT:
            return False
        if name.lower() in self._surroundings.members or self._is_inherited_field(owner, f"F{name.upper()}"):
            return True
        return name.lower() in self._surroundings.properties_of(owner.type.name.lower())

    def _is_inherited_field(self, instance: Place, key: str) -> bool:
        return key in instance.type.fields and key.lower() not in self._surroundings.members

    def _refuse_member_of_with(self, name: str) -> None:
        """The program keeps what a `with` opened where gdb does not see it, so a variable of that name would show."""
        for subject in self._surroundings.with_subjects:
            is_declared = name.lower() in self._surroundings.members
            try:
                opened = _place(Evaluator(self._scopes).value(parse(subject)))
                is_member = opened.field(name) is not None or self._may_have_getter(opened, name)
            except EvaluationError:
                is_member = is_declared
            if is_member:
                raise EvaluationError(f"Inside `with {subject}`, {name} may be its member. Write {subject}.{name}.")

    def _binary(self, node: Binary) -> Value:
        first = self.value(node.left)
        if node.operator == "[]":
            if isinstance(first, Place) and first.type.form is Form.OBJECT:
                raise needs_call(f"The default property of {first.type_name}")
            return _place(first).element(ordinal_of(scalar(self.value(node.right))))
        left = scalar(first)
        if (node.operator == "and" and left is False) or (node.operator == "or" and left is True):
            return left
        return combined(node.operator, left, scalar(self.value(node.right)))

    def _between(self, first: Node, last: Node) -> list[Ordinal]:
        start = scalar(self.value(first))
        numbers = range(ordinal_of(start), ordinal_of(scalar(self.value(last))) + 1)
        if numbers.stop - numbers.start > _LARGEST_SET:
            raise EvaluationError(f"A set has at most {_LARGEST_SET} members.")
        if isinstance(start, Enumerated):
            return [Enumerated(number, start.members) for number in numbers]
        return [
            chr(n % 2**16) if isinstance(start, str) else bool(n) if isinstance(start, bool) else n for n in numbers
        ]

    def _cast(self, name: str, argument: Node) -> Value:
        key = name.upper()
        wanted = built_in("WIDECHAR" if key == "CHR" else key)
        if wanted is None and key != "POINTER":
            if not self._symbols.is_type(key):
                raise needs_call(f"{name} is no known type, and a routine")
            wanted = type_named(self._symbols, key)[0]
        given = scalar(self.value(argument))
        number = given.number if isinstance(given, Address) else ordinal_of(given)
        if wanted is None:
            return Address(number % 256**self._symbols.pointer_size)
        if wanted.form in (Form.OBJECT, Form.POINTER):
            return as_class(self._symbols, key, number % 256**self._symbols.pointer_size)
        if wanted.form not in ORDINALS:
            raise EvaluationError(f"Casts are to ordinal types, classes and pointers, and {name} is none.")
        data = (number % 256**wanted.size).to_bytes(wanted.size, "little")
        return of_ordinal(wanted, int.from_bytes(data, "little", signed=wanted.low < 0))


def _place(value: Value) -> Place:
    if not isinstance(value, Place):
        raise EvaluationError(f"A variable is needed, not {kind_of(value)}.")
    return value


def _member(owner: Place, name: str) -> Value:
    found = owner.field(name)
    if found is None and owner.type.form is Form.OBJECT:
        if name.upper() == "CLASSNAME":
            return class_name(owner.symbols, owner.referent())
        found = owner.actual().field(name)
    if found is None:
        raise EvaluationError(f"{owner.type_name} has no field {name}. {_GETTERS}")
    return found


def _unary(operator: str, operand: Value) -> Value:
    if operator == "^":
        return _place(operand).target()
    if operator == "@":
        if (address := _place(operand).address) is None:
            raise EvaluationError("It has no address.")
        return Address(address)
    value = scalar(operand)
    if operator != "not":
        return combined(operator, 0, value)
    return combined("xor", value, True if isinstance(value, bool) else -1)


def _length(value: Value) -> int:
    if isinstance(value, str):
        return len(value)
    low, high = _place(value).bounds()
    return high - low + 1


def _bound(value: Value, which: int) -> Value:
    place = _place(value)
    if place.type.form in ORDINALS:
        return of_ordinal(place.type, (place.type.low, place.type.high)[which])
    if place.type.form is Form.UNKNOWN:
        raise EvaluationError(f"The bounds of {place.type_name} are not known. Name a variable of that type.")
    return place.bounds()[which]


_FUNCTIONS: dict[str, Callable[[Value], Value]] = {
    "LENGTH": _length,
    "LOW": lambda value: _bound(value, 0),
    "HIGH": lambda value: _bound(value, 1),
    "ORD": lambda value: ordinal_of(scalar(value)),
    "ODD": lambda value: ordinal_of(scalar(value)) % 2 == 1,
    "ASSIGNED": lambda value: combined("<>", scalar(value), Address(0)),
    "SIZEOF": lambda value: _place(value).type.size,
}
