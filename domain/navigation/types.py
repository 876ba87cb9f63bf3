"""Types: aliases, generics and ancestors."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping

from domain.navigation.library import system_unit
from domain.navigation.meanings import (
    Foreign,
    Known,
    Type,
    Units,
    root_of,
)
from domain.navigation.system_units import SYSTEM, SystemUnits
from domain.pascal.syntax import Declaration, Kind, Scope, Shape, Step, TypeRef, Unit, Use

_LONGEST_CHAIN = 64
"""Of aliases or ancestors. Broken code can make either a circle."""


class Types(ABC):
    def __init__(self, units: Units) -> None:
        self._units = units
        self._by_scope: dict[Scope, Unit] = {}
        self._imports: dict[tuple[Unit, bool, bool], list[tuple[str, Unit | None]]] = {}
        self._system_units = SystemUnits(units)
        self.system = self.admit(system_unit())
        """DAI's own outline of the run-time library."""

    @abstractmethod
    def type_of(self, use: Use) -> Type:
        """A type's name has the type itself."""

    def admit(self, unit: Unit) -> Unit:
        """Every unit that is asked about has to pass here first."""
        self._by_scope[unit.scope] = unit
        return unit

    def unit_of(self, scope: Scope) -> Unit:
        return self._by_scope[root_of(scope)]

    def imports(self, use: Use) -> list[tuple[str, Unit | None]]:
        """The units that are in force there, the strongest first."""
        unit = self.unit_of(use.scope)
        is_below = unit.implementation is None or use.position > unit.implementation
        key = (unit, is_below, use.stream.inactive)
        if key not in self._imports:
            used = [one for one in reversed(unit.used) if one.in_interface or is_below]
            names = [one.name for one in used if not one.inactive]
            names += [one.name for one in used if one.inactive and use.stream.inactive]
            found = [(name, self._units.used(name, unit)) for name in names if name != SYSTEM]
            found += self._system_units.of(unit)
            self._imports[key] = [(name, other and self.admit(other)) for name, other in found]
        return self._imports[key]

    def inactive_imports(self, use: Use) -> list[Unit]:
        """The units that only other defines bring in."""
        unit = self.unit_of(use.scope)
        is_below = unit.implementation is None or use.position > unit.implementation
        active = {one.name for one in unit.used if not one.inactive}
        names = (one.name for one in unit.used if one.name not in active and (one.in_interface or is_below))
        return [self.admit(other) for name in names if (other := self._units.used(name, unit))]

    def written(self, reference: TypeRef | None, bindings: Mapping[Declaration, Type]) -> Type:
        if isinstance(reference, Declaration):
            return Known(reference, bindings)
        return _bound(self.type_of(reference), bindings) if reference else None

    def plain(self, given: Type, keeps_distinct: bool = False) -> Type:
        """Behind aliases and forward declarations. With `keeps_distinct`, it stops at a `type Double`."""
        for _ in range(_LONGEST_CHAIN):
            if not isinstance(given, Known):
                return given
            declaration, bindings = given
            if "forward" in declaration.flags:
                twins = (one for one in declaration.scope.names[declaration.key] if "forward" not in one.flags)
                full = preferred([one for one in twins if len(one.generics) == len(declaration.generics)], declaration)
                given = Known(full[0], {**bindings, **_paired(full[0], declaration, bindings)}) if full else None
            elif declaration.shape is Shape.ALIAS and not (keeps_distinct and declaration.is_distinct):
                given = self.written(declaration.type, bindings)
            else:
                return given
        return None

    def lineage(self, given: Type) -> Iterator[Type]:
        """The type and its ancestors. One that is foreign or unknown comes last.

        Behind a helper come the helpers that it descends from, and then the type that it is for.
        """
        helped: TypeRef | None = None
        for _ in range(_LONGEST_CHAIN):
            given = self.plain(given)
            yield given
            if not isinstance(given, Known):
                return
            declaration, bindings = given
            if declaration.shape is Shape.HELPER:
                helped = helped or declaration.type
                given = self.written(declaration.ancestors[0] if declaration.ancestors else helped, bindings)
            elif declaration.ancestors and not self._lists_only_interfaces(given):
                given = self.written(declaration.ancestors[0], bindings)
            elif root := self._root_above(declaration):
                given = Known(root)
            else:
                return

    def ancestor(self, given: Type) -> Type:
        _, *above = self.lineage(given)
        return above[0] if above else Foreign()

    def _lists_only_interfaces(self, given: Known) -> bool:
        """Free Pascal allows `class(IFoo)`."""
        first = self.plain(self.written(given.declaration.ancestors[0], given.bindings))
        is_interface = isinstance(first, Known) and first.declaration.shape is Shape.INTERFACE
        return is_interface and given.declaration.shape is Shape.CLASS

    def _root_above(self, declaration: Declaration) -> Declaration | None:
        if declaration.shape not in (Shape.CLASS, Shape.INTERFACE):
            return None
        unit = self.unit_of(declaration.scope)
        for _, implied in self._system_units.of(unit):
            self.admit(implied)
        return self._system_units.root_above(declaration, unit)


def fits(declaration: Declaration, use: Use) -> bool:
    if use.is_type and declaration.kind not in (Kind.TYPE, Kind.TYPE_PARAMETER):
        return False
    if declaration.kind is Kind.TYPE and declaration.generics and not use.generics:
        has_no_plain_twin = all(one.generics for one in declaration.scope.names[declaration.key])
        return has_no_plain_twin and _may_go_bare(declaration, use)
    return not use.generics or len(use.generics) == len(declaration.generics)


def _may_go_bare(generic: Declaration, use: Use) -> bool:
    """`TList` is not `TList<T>`, but for Free Pascal within the type, and where the arguments were not parsed."""
    is_free_pascal = generic.stream.keys[generic.at - 1] == "generic"
    return is_free_pascal or use.stream.inactive or use.step is Step.UNREAD or stands_in(use, generic)


def stands_in(use: Use, owner: Declaration) -> bool:
    """In the type's declaration, or in a method of it or of a type nested in it."""
    scope: Scope | None = use.scope
    while scope and scope.owner is not owner:
        qualifier = scope.owner.qualifier if scope.owner else None
        while qualifier and qualifier.key != owner.key:
            qualifier = qualifier.base
        if qualifier:
            return root_of(scope) is root_of(owner.scope)
        scope = scope.outer
    return scope is not None


def preferred(declarations: list[Declaration], near: Use | Declaration) -> list[Declaration]:
    """Those of the same conditional branch, else the active ones, else all."""
    own = [one for one in declarations if one.stream is near.stream and one.inactive]
    return own or [one for one in declarations if not one.inactive] or declarations


def same_type(one: Type, other: Type) -> bool:
    if isinstance(one, Known) and isinstance(other, Known):
        return one.declaration is other.declaration
    return isinstance(one, Foreign) and bool(one.name) and one == other


def parameter_types(routine: Declaration) -> list[object]:
    return [_spelled(one.type) for one in routine.parameters]


def _spelled(written: TypeRef | None) -> object:
    if isinstance(written, Use):
        return written.key, [_spelled(one) for one in written.generics]
    return written and (written.shape, _spelled(written.type))


def _paired(full: Declaration, forward: Declaration, bindings: Mapping[Declaration, Type]) -> dict[Declaration, Type]:
    pairs = zip(full.generics, forward.generics, strict=True)
    return {parameter: bindings[other] for parameter, other in pairs if other in bindings}


def _bound(given: Type, bindings: Mapping[Declaration, Type], depth: int = 0) -> Type:
    if not isinstance(given, Known) or not bindings:
        return given
    if given.declaration in bindings:
        return bindings[given.declaration]
    if depth > 8:
        return None
    own = {parameter: _bound(value, bindings, depth + 1) for parameter, value in given.bindings.items()}
    return Known(given.declaration, {**bindings, **own})
