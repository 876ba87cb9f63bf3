"""What a name without a qualifier means: `with`, locals, members, the unit, and then the units that it uses."""

from collections.abc import Iterator, Sequence

from domain.navigation.library import COMMON_MEMBERS, KNOWN_TYPES, OF_ANY_TYPE, is_library_unit
from domain.navigation.meanings import (
    Foreign,
    Known,
    Meaning,
    Type,
    Units,
    is_class_constructor,
    is_routine,
    root_of,
    token_beside,
)
from domain.navigation.members import Members
from domain.navigation.system_units import is_offered
from domain.navigation.types import fits, preferred, same_type, stands_in
from domain.pascal.syntax import Declaration, Kind, Scope, Unit, Use

_VISIBLE_AT_ONCE = frozenset({Kind.TYPE, Kind.TYPE_PARAMETER, Kind.ENUM_VALUE, Kind.LABEL})


class Scopes(Members):
    def __init__(self, units: Units) -> None:
        super().__init__(units)
        self._owners: dict[Use, Type] = {}

    def lookup(self, use: Use, key: str) -> Meaning:
        doubts, overloads, fallback = Meaning(), list[Declaration](), None
        for meaning in self._outwards(use, key):
            found = meaning.found
            if found and not use.stream.inactive and all(one.inactive for one in found):
                fallback = fallback or meaning._replace(may_be_foreign=True)
            elif _are_global_overloads(found):
                overloads += found
            elif found or meaning.namespace or meaning.implied:
                if overloads:
                    break
                return _doubting(meaning, doubts)
            elif not overloads:
                doubts = _doubting(doubts, meaning)
        if overloads or fallback:
            return _doubting(Meaning(overloads) if overloads or not fallback else fallback, doubts)
        return doubts._replace(implied=None if doubts.may_be_any else self.absent(use, key))

    def absent(self, use: Use, key: str) -> Type:
        """The type of a name that no source declares."""
        if key in KNOWN_TYPES:
            return Foreign(key)
        unit = self.unit_of(use.scope)
        lacks = any(other is None and not is_library_unit(name) for name, other in self.imports(use))
        is_open = lacks or unit.kind == "include" or bool(unit.expansion.missing or unit.problems)
        # An inherited member of `TList<TInvoice>` can be a TInvoice, also where the list's source is absent.
        method = None if use.is_type else self.method_around(use.scope)
        is_open = is_open or (method is not None and [*self.lineage(self.owner_of(method))][-1] is None)
        return None if is_open or use.generics or key in OF_ANY_TYPE else Foreign(key if use.is_type else "")

    def owner_of(self, routine: Declaration) -> Type:
        """The type whose method this is."""
        if routine.qualifier:
            return self._qualified(routine.qualifier)
        return Known(routine.parent) if routine.parent and routine.parent.kind is Kind.TYPE else None

    def method_around(self, scope: Scope | None) -> Declaration | None:
        while scope and not (scope.owner and scope.owner.qualifier):
            scope = scope.outer
        return scope.owner if scope else None

    def headings(self, body: Declaration) -> list[Declaration]:
        """Where a routine was declared ahead of its body. The body may leave its parameters out."""
        if body.qualifier:
            owner = self.owner_of(body)
            twins = owner.declaration.scope.names[owner.declaration.key] if isinstance(owner, Known) else []
            named = [one for twin in twins if twin.inside for one in twin.inside.names.get(body.key, ())]
        else:
            named = body.scope.names.get(body.key, [])
        headings = [one for one in named if is_routine(one) and "body" not in one.flags and one is not body]
        headings = [one for one in headings if is_class_constructor(one) == is_class_constructor(body)]
        alike = [one for one in headings if len(one.parameters) == len(body.parameters)]
        same = [one for one in alike if parameter_keys(one) == parameter_keys(body)]
        return preferred(same or alike or ([] if body.parameters else headings), body)

    def exported(self, unit: Unit, key: str, use: Use) -> list[Declaration]:
        named = [one for one in unit.scope.names.get(key, ()) if is_offered(one, unit)]
        is_own = unit.scope is root_of(use.scope)
        return preferred([one for one in named if (one.in_interface or is_own) and fits(one, use)], use)

    def _qualified(self, qualifier: Use) -> Type:
        """Without a look at its type arguments, as those are looked up in the very type that this finds."""
        if qualifier not in self._owners:
            steps, owner = [qualifier], None
            while steps[-1].base:
                steps.append(steps[-1].base)
            for step in reversed(steps):
                meaning = self.member(owner, step.key, step) if step.base else self.lookup(step, step.key)
                owner = self.plain(Known(meaning.found[0])) if meaning.found else None
            self._owners[qualifier] = owner
        return self._owners[qualifier]

    def _outwards(self, use: Use, key: str) -> Iterator[Meaning]:
        scope: Scope | None = use.scope
        own_type: Declaration | None = None
        out_of_reach = Meaning()
        while scope:
            owner, outer = scope.owner, scope.outer
            if scope.subject:
                yield self._in_subject(self.type_of(scope.subject), key, use)
            elif owner and owner.kind is Kind.TYPE:
                meaning = self._in_type(Known(owner), key, use)
                # A nested type's method has no instance of the type around it.
                if own_type not in (None, owner) and meaning.found and all(map(_needs_an_instance, meaning.found)):
                    out_of_reach = meaning
                else:
                    yield meaning
            else:
                declared = self._declared_before(scope, key, use)
                yield Meaning(namespace=key) if self._is_hidden_by_unit(declared, use) else Meaning(declared)
                if owner:
                    yield from self._in_routine(owner, key, use)
                    if owner.qualifier:
                        around = self.owner_of(owner)
                        if isinstance(around, Known):
                            own_type = around.declaration
                            outer = own_type.inside or outer
                        yield Meaning(may_be_any=not isinstance(around, Known))
            scope = outer
        yield from self._in_units(use, key)
        # `SizeOf` and its like take such a member all the same, but so might a library declare the name.
        yield out_of_reach._replace(may_be_foreign=bool(out_of_reach.found))

    def _in_subject(self, subject: Type, key: str, use: Use) -> Meaning:
        if use.is_type and not isinstance(subject, Known):
            return Meaning()
        meaning = self.member_in_reach(subject, key, use)
        if meaning.found and all(self._is_shielded(one, subject, use) for one in meaning.found):
            return Meaning()
        return meaning._replace(implied=None)

    def member_in_reach(self, given: Type, key: str, use: Use) -> Meaning:
        """A member that the code there may not touch does not hide an ancestor's."""
        meaning = self.member(given, key, use)
        if not meaning.found or not all(self._is_out_of_reach(found, given, use) for found in meaning.found):
            return meaning
        for step in self.lineage(given):
            above = self.member(step, key, use)
            if not all(self._is_out_of_reach(found, given, use) for found in above.found):
                return above
        return meaning

    def _is_out_of_reach(self, member: Declaration, given: Type, use: Use) -> bool:
        if member.parent is None or not (member.is_strict or member.visibility == "protected"):
            return False
        if stands_in(use, member.parent):
            return False
        if member.visibility == "private":
            return True
        return not self._is_in_descendant(use, member.parent) and self._is_shielded(member, given, use)

    def _is_in_descendant(self, use: Use, ancestor: Declaration) -> bool:
        """In a method of a descendant, or of a type that is nested in one."""
        method = self.method_around(use.scope)
        owner = self.owner_of(method) if method else None
        around = owner.declaration if isinstance(owner, Known) else None
        while around:
            if any(same_type(step, Known(ancestor)) for step in self.lineage(Known(around))):
                return True
            around = around.parent
        return False

    def _is_shielded(self, member: Declaration, subject: Type, use: Use) -> bool:
        """A protected member is in sight only in the unit of its class or of a descendant, unless it is strict."""
        if member.visibility != "protected":
            return False
        if member.is_strict and member.parent:
            return not self._is_in_descendant(use, member.parent)
        here = root_of(use.scope)
        if any(isinstance(step, Known) and root_of(step.declaration.scope) is here for step in self.lineage(subject)):
            return False
        method = self.method_around(use.scope)
        steps = self.lineage(self.owner_of(method)) if method else ()
        return not any(same_type(step, self.plain(subject)) for step in steps)

    def _in_type(self, owner: Known, key: str, use: Use) -> Meaning:
        meaning = self.member(owner, key, use)
        if meaning.found and all(_is_no_constant(one, owner.declaration, use) for one in meaning.found):
            return Meaning()
        if meaning.found and all(_comes_later(one, owner.declaration, use) for one in meaning.found):
            meaning = self.member(self.ancestor(owner), key, use)
        # No member of a generic ancestor without sources is one of ours, whatever its result may be.
        is_foreign = key in COMMON_MEMBERS and (meaning.may_be_any or meaning.may_be_foreign) and not use.is_type
        return meaning._replace(may_be_any=False, may_be_foreign=is_foreign, implied=None)

    def _in_routine(self, routine: Declaration, key: str, use: Use) -> Iterator[Meaning]:
        if key == "self" and routine.qualifier and not self._is_static(routine):
            owner = self.owner_of(routine)
            yield Meaning(implied=owner, may_be_any=owner is None)
        headings = (
            self.headings(routine)[:1] if routine.key and "body" in routine.flags and not routine.parameters else []
        )
        if key == "result" and (result := next((one.type for one in (routine, *headings) if one.type), None)):
            implied = self.written(result, {})
            yield Meaning(implied=implied, may_be_any=implied is None)
        for heading in headings:
            yield Meaning([one for one in heading.parameters if one.key == key and not use.is_type])

    def _is_static(self, method: Declaration) -> bool:
        return any("static" in declaration.flags for declaration in (method, *self.headings(method)))

    def _declared_before(self, scope: Scope, key: str, use: Use) -> list[Declaration]:
        named = [one for one in scope.names.get(key, ()) if fits(one, use)]
        if not named:
            return named
        earlier = [one for one in named if _visible_from(one) <= use.position]
        return preferred(earlier or (named if _may_look_ahead(use) else []), use)

    def _in_units(self, use: Use, key: str) -> Iterator[Meaning]:
        names = [name for name, _ in self.qualifiers(use)]
        if key in names and is_qualifier(use):
            yield Meaning(namespace=key)
        for _, unit in self.imports(use):
            if unit:
                yield Meaning(self.exported(unit, key, use))
        if any(name.startswith(f"{key}.") for name in names):
            yield Meaning(namespace=key)
        # A unit scope lets `SysUtils.Format` name `System.SysUtils`.
        if is_qualifier(use) and (full := next((name for name in names if name.endswith(f".{key}")), None)):
            yield Meaning(namespace=full)

    def qualifiers(self, use: Use) -> list[tuple[str, Unit | None]]:
        """The names by which units can be named there: as `uses` has them, and in full."""
        own, imports = self.unit_of(use.scope), self.imports(use)
        renamed = [(unit.name.lower(), unit) for name, unit in imports if unit and unit.name.lower() != name]
        return [(own.name.lower() or own.kind, own), *imports, *renamed]

    def _is_hidden_by_unit(self, found: Sequence[Declaration], use: Use) -> bool:
        """A unit in the implementation's `uses` is nearer than what the interface declares."""
        if not (found and found[0].in_interface and found[0].scope.outer is None):
            return False
        later = (used for used in self.unit_of(use.scope).used if not used.in_interface and not used.inactive)
        return any(used.name == use.key and used.position < use.position for used in later) and is_qualifier(use)


def is_qualifier(use: Use) -> bool:
    return token_beside(use, 1) == "."


def _may_look_ahead(use: Use) -> bool:
    """`^TNode` and `class of TNode` may come before the type, but not in the declaration of a variable."""
    before = token_beside(use, -1)
    is_in_a_type = use.scope.owner is not None and use.scope.owner.kind is Kind.TYPE
    if token_beside(use, -2) == ":" and not is_in_a_type:
        return False
    return use.is_type and (before == "^" or (before == "of" and token_beside(use, -2) == "class"))


def _needs_an_instance(member: Declaration) -> bool:
    is_of_instances = member.kind in (Kind.FIELD, Kind.PROPERTY, Kind.PROCEDURE, Kind.FUNCTION)
    return is_of_instances and "class" not in member.flags


def parameter_keys(routine: Declaration) -> list[tuple[str, str]]:
    return [(one.key, one.type.key if one.type else "") for one in routine.parameters]


def _comes_later(member: Declaration, owner: Declaration, use: Use) -> bool:
    """Within a type's declaration, a member hides nothing above itself."""
    is_later = member.parent is owner and use.position < member.position
    if not is_later or use.in_accessor or _may_look_ahead(use):
        return False
    return not any(use in clause for clause in owner.resolutions)


def _is_no_constant(member: Declaration, owner: Declaration, use: Use) -> bool:
    """A field is not what its type's declaration means in an array's bounds or a variant's label."""
    if member.kind is not Kind.FIELD or use.scope is not owner.inside:
        return False
    return token_beside(use, -1) in ("[", "..", "of") or token_beside(use, 1) == ":"


def _doubting(meaning: Meaning, other: Meaning) -> Meaning:
    return meaning._replace(
        may_be_any=meaning.may_be_any or other.may_be_any, may_be_foreign=meaning.may_be_foreign or other.may_be_foreign
    )


def _are_global_overloads(found: Sequence[Declaration]) -> bool:
    """They add up from unit to unit, where any other declaration hides those behind it."""
    return any("overload" in one.flags and not (one.parent and one.parent.kind is Kind.TYPE) for one in found)


def _visible_from(declaration: Declaration) -> int:
    """In `const Max = Max + 1` the second is another."""
    is_at_once = declaration.kind in _VISIBLE_AT_ONCE or is_routine(declaration)
    return declaration.position if is_at_once else declaration.stream.starts[declaration.last]
