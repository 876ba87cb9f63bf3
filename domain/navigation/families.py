"""The declarations that have to share a name: a heading and its body, overrides, and what implements an interface."""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from attrs import frozen

from domain.navigation.branches import Branches
from domain.navigation.meanings import Known, Type, arity, is_class_constructor, is_routine, root_of
from domain.navigation.resolver import Resolver
from domain.navigation.scopes import parameter_keys
from domain.navigation.types import parameter_types
from domain.pascal.syntax import Declaration, Kind, Shape, Unit

_Link = tuple[Declaration, Declaration]


@frozen
class Family:
    target: Declaration
    members: frozenset[Declaration]
    unseen: tuple[Declaration, ...]
    """Those that override or publish something whose source is absent."""

    @property
    def key(self) -> str:
        return self.target.key


def is_member(declaration: Declaration) -> bool:
    parent = declaration.parent
    is_inside = parent is not None and parent.kind is Kind.TYPE and declaration.kind is not Kind.TYPE_PARAMETER
    return declaration.qualifier is not None or (is_inside and declaration.kind is not Kind.PARAMETER)


def is_confined(declaration: Declaration) -> bool:
    """No other unit can name it. A private method may still implement an interface, or override."""
    if declaration.kind in (Kind.PARAMETER, Kind.TYPE_PARAMETER, Kind.LABEL):
        return True
    if is_member(declaration):
        return declaration.visibility == "private" and not is_routine(declaration)
    return not declaration.in_interface or declaration.scope.outer is not None


def family_of(target: Declaration, units: Sequence[Unit], resolver: Resolver) -> Family:
    """`units` are all that may declare the name, or a class that implements an interface which has it."""
    named = list(dict.fromkeys([target, *(one for unit in units for one in unit.declared.get(target.key, ()))]))
    kin = Kinship(resolver)
    links = [*kin.twins(named), *(link for one in named for link in kin.inherited(one))]
    if is_routine(target):
        links += [link for unit in units for link in kin.implemented(unit, target.key)]
    neighbours: dict[Declaration, list[Declaration]] = {}
    for one, other in links:
        neighbours.setdefault(one, []).append(other)
        neighbours.setdefault(other, []).append(one)
    members, waiting = {target}, [target]
    while waiting:
        fresh = set(neighbours.get(waiting.pop(), ())) - members
        members |= fresh
        waiting += fresh
    return Family(target, frozenset(members), tuple(one for one in kin.rootless if one in members))


class Kinship:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._branches = Branches(resolver)
        self.rootless: list[Declaration] = []

    def container(self, declaration: Declaration) -> Hashable:
        """The same for the two branches of a conditional, and for a heading and its body."""
        parent = declaration.parent
        if declaration.qualifier:
            owner = self._resolver.owner_of(declaration)
            return self._identity(owner.declaration) if isinstance(owner, Known) else declaration
        if parent and parent.key and declaration.kind in (Kind.PARAMETER, Kind.TYPE_PARAMETER):
            return self._identity(parent), tuple(parameter_keys(parent))
        if parent and parent.key and declaration.scope is parent.inside and parent.kind is Kind.TYPE:
            return self._identity(parent)
        return declaration.scope

    def twins(self, named: Iterable[Declaration]) -> Iterator[_Link]:
        groups: dict[Hashable, list[Declaration]] = {}
        for one in named:
            place = self._resolver.unit_of(one.scope).place(one.position)
            # An include is declared anew in each unit that has it.
            groups.setdefault((place.file.path, place.offset), []).append(one)
            if "body" in one.flags and (headings := self._resolver.headings(one)):
                yield from ((one, heading) for heading in headings)
            else:
                sort = is_class_constructor(one) if is_routine(one) else len(one.generics)
                groups.setdefault((self.container(one), sort), []).append(one)
        for group in groups.values():
            routines = [one for one in group if is_routine(one)]
            others = [one for one in group if not is_routine(one)]
            yield from ((other, group[0]) for other in others)
            # A call cannot be told apart between overloads that take as many arguments, so they go together.
            by_count: dict[int, Declaration] = {}
            yield from ((one, by_count.setdefault(count, one)) for one in routines for count in arity(one))

    def inherited(self, declaration: Declaration) -> Iterator[_Link]:
        is_published = declaration.kind is Kind.PROPERTY and declaration.type is None
        needs_one = is_published or "override" in declaration.flags
        if not (needs_one or self._calls_its_namesake(declaration)):
            return
        owner = self._resolver.owner_of(declaration)
        above = self._resolver.inherited_member(owner, declaration.key).found
        found = [*above[:1]] if is_published else _matching(above, declaration)
        if not needs_one and isinstance(owner, Known):
            found += _matching(self._resolver.inherited_namesake(owner, declaration.key).found, declaration)
        yield from ((declaration, one) for one in found)
        for other in self._branches.inherited(owner, declaration.key):
            yield from ((declaration, one) for one in ([other] if is_published else _matching([other], declaration)))
        self.rootless += [declaration] if needs_one and not found else []

    def implemented(self, unit: Unit, key: str) -> Iterator[_Link]:
        resolver = self._resolver
        for owner in (one for one in unit.types() if one.shape is Shape.CLASS):
            remapped = {
                one for named, _ in owner.resolutions if named.key == key for one in resolver.meaning(named).found
            }
            delegates = [resolver.value_type(one, {}) for one in owner.members if one.delegated]
            for listed in owner.ancestors:
                for method in self.interface_methods(resolver.type_of(listed), key):
                    for holder in () if method in remapped else (Known(owner), *delegates):
                        yield from ((method, one) for one in _matching(resolver.member(holder, key).found, method))

    def interface_methods(self, given: Type, key: str) -> Iterator[Declaration]:
        for step in self._resolver.lineage(given):
            if not isinstance(step, Known) or step.declaration.shape is not Shape.INTERFACE:
                return
            yield from filter(is_routine, step.declaration.inside.names.get(key, ()) if step.declaration.inside else ())

    def _identity(self, declaration: Declaration) -> Hashable:
        return self.container(declaration), declaration.key, len(declaration.generics)

    def _calls_its_namesake(self, body: Declaration) -> bool:
        """A bare `inherited` calls the ancestor's method of the same name, unless this handles a message."""
        if not body.qualifier or is_class_constructor(body):
            return False
        if any("message" in one.flags for one in self._resolver.headings(body)):
            return False
        unit = self._resolver.unit_of(root_of(body.scope))
        return any(self._resolver.method_around(use.scope) is body for use in unit.uses.get("", ()))


def _matching(found: Sequence[Declaration], like: Declaration) -> list[Declaration]:
    """Those of the nearest type that has one with as many parameters, and any behind it with the very same."""
    alike = [one for one in found if is_routine(one) and len(one.parameters) == len(like.parameters)]
    return [one for one in alike if one.parent is alike[0].parent or parameter_types(one) == parameter_types(like)]
