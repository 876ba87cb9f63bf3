"""The members of a type: its own, its ancestors', and those that helpers add."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, takewhile

from domain.navigation.library import COMMON_MEMBERS, may_have
from domain.navigation.meanings import (
    UNKNOWN,
    Foreign,
    Known,
    Meaning,
    Type,
    Units,
    is_class_constructor,
    is_routine,
    root_of,
)
from domain.navigation.types import Types, fits, parameter_types, preferred, same_type, stands_in
from domain.pascal.syntax import Declaration, Kind, Shape, Unit, Use

_MANY_HELPERS = re.compile(r"\$modeswitch\s+multihelpers(?!\s*(?:-|off))", re.IGNORECASE)
_INTEGERS = frozenset({"integer", "longint", "nativeint", "sizeint", "ptrint", "cardinal", "longword", "int64", "word"})


class Members(Types):
    def __init__(self, units: Units) -> None:
        super().__init__(units)
        self._helpers: dict[Unit, list[Declaration]] = {}
        self._many_helpers: dict[Unit, bool] = {}
        self._nested_values: dict[Declaration, dict[str, list[Declaration]]] = {}

    @abstractmethod
    def headings(self, body: Declaration) -> list[Declaration]:
        """Where a routine was declared ahead of its body."""

    def member(self, given: Type, key: str, use: Use | None = None) -> Meaning:
        """With `use`, only what can be seen from there, and the helpers that are in force there."""
        opened = self._opened(given)
        if isinstance(opened, Known) and opened.declaration.kind is Kind.TYPE_PARAMETER:
            meanings = (self.member(self.type_of(named), key, use) for named in self._constraints(opened.declaration))
            return next((meaning for meaning in meanings if meaning.found), UNKNOWN)
        offering = self._helpers_with(key, use) if use else []
        if use is None or not offering:
            return self._first_in(self.lineage(opened), key, use)
        steps = [*self.lineage(opened)]
        exact = self.plain(given, keeps_distinct=True)
        if isinstance(exact, Known) and not same_type(exact, opened):
            steps.insert(0, exact)
        meaning = self._first_in(self._with_helpers(steps, use), key, use)
        if meaning.found:
            return meaning
        return self._in_other_helpers(offering, steps, key, use) or meaning

    def inherited_member(self, owner: Type, key: str, use: Use | None = None) -> Meaning:
        """What `inherited Name` means in a method of `owner`.

        In a helper that is the helped type's own member, else an ancestor helper's, else one that the type inherits.
        """
        if not _is_helper(owner):
            return self.member(self.ancestor(owner), key, use)
        _, *steps = self.lineage(owner)
        helpers = [*takewhile(_is_helper, steps)]
        helped = steps[len(helpers) :]
        if helpers and helped and not isinstance(helped[0], Known):
            meaning = self._first_in([*helpers, *helped], key, use)
            return meaning._replace(may_be_foreign=True)
        above = self._with_helpers(helped[1:], use) if use else helped[1:]
        return self._first_in(chain(helped[:1], helpers, above), key, use)

    def _first_in(self, steps: Iterable[Type], key: str, use: Use | None) -> Meaning:
        """The members of the first of these types that has the name, and the overloads that they leave in sight."""
        found: list[Declaration] = []
        bindings: Mapping[Declaration, Type] = {}
        is_own_type = True
        for step in steps:
            if not isinstance(step, Known):
                may_hide = step is not None and (may_have(step.name, key) if is_own_type else key in COMMON_MEMBERS)
                return Meaning(found, bindings, not (step or found), may_hide and not found, implied=step and Foreign())
            is_own_type = is_own_type and step.declaration.shape in (Shape.HELPER, Shape.ALIAS)
            own = self._own_members(step.declaration, key, use)
            if not own:
                continue
            bindings = {**step.bindings, **bindings}
            added = _not_hidden(own, found)
            found += added
            is_passed_over = not added and "overload" in found[0].flags
            if not (is_passed_over or any(map(self._leaves_ancestors_in_sight, own))):
                break
        return Meaning(found, bindings)

    def _leaves_ancestors_in_sight(self, member: Declaration) -> bool:
        if _is_default_property(member):
            # Delphi overloads these without a directive. Free Pascal does not overload them.
            return self.unit_of(member.scope).expansion.mode is None
        return "overload" in member.flags or "override" in member.flags

    def _constraints(self, parameter: Declaration) -> Sequence[Use]:
        """A generic method's body repeats its type parameters without their constraints."""
        routine = parameter.parent
        if parameter.ancestors or routine is None or "body" not in routine.flags:
            return parameter.ancestors
        declared = (other for heading in self.headings(routine) for other in heading.generics)
        return next((other.ancestors for other in declared if other.key == parameter.key), ())

    def _own_members(self, owner: Declaration, key: str, use: Use | None) -> list[Declaration]:
        own = owner.inside.names.get(key, []) if owner.inside else []
        own = [one for one in own if not is_class_constructor(one)] or self._values_in(owner).get(key, [])
        if use and own:
            is_near = root_of(owner.scope) is root_of(use.scope)
            own = [one for one in own if (is_near or one.visibility != "private") and fits(one, use)]
            if use.base is None and any(map(_is_strictly_private, own)) and not stands_in(use, owner):
                own = [one for one in own if not _is_strictly_private(one)]
            return preferred(own, use)
        return own

    def _values_in(self, owner: Declaration) -> dict[str, list[Declaration]]:
        """The values of a nested enum are globals, and can be named through the type around it as well."""
        if owner not in self._nested_values:
            values = self._nested_values[owner] = {}
            for value in (value for one in owner.members if one.shape is Shape.ENUM for value in one.members):
                if value.scope.owner is not value.parent:
                    values.setdefault(value.key, []).append(value)
        return self._nested_values[owner]

    def _opened(self, given: Type) -> Type:
        """A pointer to a record, a class reference and a function stand for what they lead to."""
        for _ in range(3):
            given = self.plain(given)
            shape = given.declaration.shape if isinstance(given, Known) else None
            if not isinstance(given, Known) or shape not in (Shape.POINTER, Shape.CLASS_OF, Shape.PROCEDURAL):
                break
            if shape is Shape.PROCEDURAL and given.declaration.type is None:
                return Foreign()
            given = self.written(given.declaration.type, given.bindings)
        return given

    def _helpers_in_sight(self, use: Use) -> Iterator[Declaration]:
        """The strongest first."""
        yield from (helper for helper in self._helpers_of(self.unit_of(use.scope)) if helper.position < use.position)
        for _, unit in self.imports(use):
            if unit:
                yield from (helper for helper in self._helpers_of(unit) if helper.in_interface)

    def _helpers_with(self, key: str, use: Use) -> list[Declaration]:
        return [
            helper
            for helper in self._helpers_in_sight(use)
            if any(self._own_members(step.declaration, key, use) for step in self._helper_chain(helper))
        ]

    def _helper_chain(self, helper: Declaration) -> list[Known]:
        """The helper and the helpers that it descends from."""
        if not helper.ancestors:
            return [Known(helper)]
        return [step for step in takewhile(_is_helper, self.lineage(Known(helper))) if isinstance(step, Known)]

    def _with_helpers(self, steps: Sequence[Type], use: Use) -> Iterator[Type]:
        """Puts before each type the helper that is in force for it: the last one that was declared."""
        for step in steps:
            for helper in self._helpers_in_sight(use):
                if same_type(self.plain(self.written(helper.type, {}), keeps_distinct=True), step):
                    yield from self._helper_chain(helper)
                    if not helper.inactive and not self._allows_many_helpers(self.unit_of(use.scope)):
                        break
            yield step

    def _allows_many_helpers(self, unit: Unit) -> bool:
        if unit not in self._many_helpers:
            self._many_helpers[unit] = any(_MANY_HELPERS.search(file.text) for file in unit.expansion.files)
        return self._many_helpers[unit]

    def _in_other_helpers(self, helpers: list[Declaration], steps: list[Type], key: str, use: Use) -> Meaning | None:
        """For a name that nothing in force has. Options or defines that DAI does not know may bring one of these in."""
        doubtful = None
        for helper in helpers:
            helped = self.plain(self.written(helper.type, {}))
            meaning = self._first_in(self._helper_chain(helper), key, use)
            if any(same_type(helped, step) for step in steps):
                return meaning
            # A foreign type may be an alias or a descendant of the one that is helped.
            if doubtful is None and isinstance(helped, Foreign) and isinstance(steps[-1], Foreign):
                doubtful = meaning._replace(may_be_foreign=True)
        return doubtful

    def _helpers_of(self, unit: Unit) -> list[Declaration]:
        if unit not in self._helpers:
            helpers = (one for one in unit.types() if one.shape is Shape.HELPER)
            self._helpers[unit] = sorted(helpers, key=lambda one: -one.position)
        return self._helpers[unit]


def _is_helper(given: Type) -> bool:
    return isinstance(given, Known) and given.declaration.shape is Shape.HELPER


def _is_default_property(member: Declaration) -> bool:
    return member.kind is Kind.PROPERTY and "default" in member.flags and bool(member.parameters)


def _not_hidden(members: list[Declaration], nearer: list[Declaration]) -> list[Declaration]:
    """Those of an ancestor's members that overload the nearer ones."""
    if not nearer:
        return members
    if nearer[0].kind is Kind.PROPERTY:
        indexes = [_index_types(member) for member in nearer]
        return [member for member in members if _is_default_property(member) and _index_types(member) not in indexes]
    hidden = [parameter_types(member) for member in nearer]
    return [member for member in members if is_routine(member) and parameter_types(member) not in hidden]


def _index_types(member: Declaration) -> list[str]:
    """A typed list hides its ancestor's items, however each of them spells an integer."""
    keys = (parameter.type.key if parameter.type else "" for parameter in member.parameters)
    return ["integer" if key in _INTEGERS else key for key in keys]


def _is_strictly_private(member: Declaration) -> bool:
    return member.is_strict and member.visibility == "private"
