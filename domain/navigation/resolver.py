"""What each step of a designator means, and what type it has. It never fails: what it cannot tell is unknown."""

from collections.abc import Mapping, Sequence
from copy import copy

from domain.navigation.literals import literal_type
from domain.navigation.meanings import UNKNOWN, Foreign, Known, Meaning, Type, Units, arity, is_routine, token_before
from domain.navigation.scopes import Scopes, is_qualifier
from domain.navigation.types import parameter_types, same_type
from domain.pascal.syntax import Declaration, Kind, Shape, Step, Use

_MAXIMUM_DEPTH = 60
_NAMED_STEPS = (Step.NAME, Step.MEMBER, Step.INHERITED, Step.INITIAL, Step.UNREAD)


class Resolver(Scopes):
    def __init__(self, units: Units) -> None:
        super().__init__(units)
        self._meanings: dict[Use, Meaning] = {}
        self._types: dict[Use, Type] = {}
        self._depth = 0

    def meaning(self, use: Use) -> Meaning:
        if use not in self._meanings:
            # Until it is worked out, which ends a circle such as `TFoo = class(TFoo.TBar)`.
            self._meanings[use] = UNKNOWN
            self._depth += 1
            try:
                self._meanings[use] = chosen(self._meaning(use), use) if self._depth < _MAXIMUM_DEPTH else UNKNOWN
            finally:
                self._depth -= 1
        return self._meanings[use]

    def type_of(self, use: Use) -> Type:
        """A type's name has the type itself."""
        if use not in self._types:
            self._types[use] = None
            self._depth += 1
            try:
                self._types[use] = self._type_of(use) if self._depth < _MAXIMUM_DEPTH else None
            finally:
                self._depth -= 1
        return self._types[use]

    def value_type(self, declaration: Declaration, bindings: Mapping[Declaration, Type]) -> Type:
        if declaration.kind is Kind.PROPERTY and declaration.type is None:
            declaration, bindings = self._first_declared(declaration, bindings)
        if declaration.kind in (Kind.TYPE, Kind.TYPE_PARAMETER):
            return bindings.get(declaration, Known(declaration, bindings))
        if declaration.type is None and "body" in declaration.flags:
            declaration = next(iter(self.headings(declaration)), declaration)
        if declaration.type is None and declaration.value:
            return self.type_of(declaration.value)
        return self.written(declaration.type, bindings)

    def indexed(self, given: Type, count: int = 1) -> Type:
        while count > 0 and isinstance(given := self.plain(given), Known):
            declaration, bindings = given
            if declaration.shape is Shape.POINTER:
                given = self.plain(self.written(declaration.type, bindings))
                count -= not (isinstance(given, Known) and given.declaration.shape is Shape.ARRAY)
            elif declaration.shape in (Shape.ARRAY, Shape.SET):
                if count < declaration.dimensions:
                    # `Grid[1]` of `array[0..1, 0..1]` is an array that no source declares.
                    rest = copy(declaration)
                    rest.dimensions -= count
                    return Known(rest, bindings)
                given, count = self.written(declaration.type, bindings), count - declaration.dimensions
            else:
                return self._default_property(given, count)
        return given if count <= 0 else given and Foreign()

    def _meaning(self, use: Use) -> Meaning:
        if use.step is Step.INHERITED:
            return self._inherited(use)
        if use.allocated and (method := self._allocating(use, *use.allocated)):
            return method
        if use.base is None:
            suffixed = self.lookup(use, f"{use.key}attribute") if use.is_attribute else UNKNOWN
            return suffixed if suffixed.found else self.lookup(use, use.key)
        if use.step is Step.INITIAL:
            return self.member(self._innermost(self.type_of(use.base)), use.key, use)
        if use.base.step in _NAMED_STEPS and (namespace := self._namespace(use.base)):
            meaning = self._in_namespace(namespace, use)
            if meaning.found or meaning.namespace or self.meaning(use.base).namespace:
                return meaning
        return self.member_in_reach(self.type_of(use.base), use.key, use)

    def _allocating(self, use: Use, routine: Use, pointer: Use) -> Meaning | None:
        """`New(Shape, Init)` names a constructor of the object that Shape points to, unless this is another `New`."""
        declared = self.meaning(routine).found
        if any(self.unit_of(found.scope).name.lower() != "system" for found in declared):
            return None
        meaning = self.member(self.type_of(pointer), use.key, use)
        if any(found.kind in (Kind.CONSTRUCTOR, Kind.DESTRUCTOR) for found in meaning.found):
            return meaning
        return None

    def _inherited(self, use: Use) -> Meaning:
        method = self.method_around(use.scope)
        owner = self.owner_of(method) if method else None
        if method is None or not isinstance(owner, Known):
            return UNKNOWN
        if use.key:
            return self.inherited_member(owner, use.key, use)
        meaning = self.inherited_namesake(owner, method.key, use)
        heading = next(iter(self.headings(method)), method)
        same = [found for found in meaning.found if parameter_types(found) == parameter_types(heading)]
        return meaning._replace(found=same or meaning.found)

    def inherited_namesake(self, owner: Known, key: str, use: Use | None = None) -> Meaning:
        """What a bare `inherited` calls. In a class helper, Delphi alone starts above the helped class."""
        declaration = owner.declaration
        if declaration.shape is Shape.HELPER and self.unit_of(declaration.scope).expansion.mode is None:
            above = self.member(self.ancestor(self.written(declaration.type, {})), key)
            if above.found:
                return above
        return self.inherited_member(owner, key, use)

    def _namespace(self, base: Use) -> str | None:
        return self.meaning(base).namespace

    def _in_namespace(self, namespace: str, use: Use) -> Meaning:
        longer = f"{namespace}.{use.key}"
        units = self.qualifiers(use)
        if any(f"{name}.".startswith(f"{longer}.") for name, _ in units) and is_qualifier(use):
            return Meaning(namespace=longer)
        for name, unit in units:
            if unit and namespace == name:
                keys = (f"{use.key}attribute", use.key) if use.is_attribute else (use.key,)
                if found := next(filter(None, (self.exported(unit, key, use) for key in keys)), None):
                    return Meaning(found)
        return Meaning(implied=self.absent(use, use.key))

    def _type_of(self, use: Use) -> Type:
        base, step = use.base, use.step
        if step in _NAMED_STEPS:
            return self._type_of_name(use)
        if use.declaration:
            return self.value_type(use.declaration, {})
        if base is None:
            return literal_type(use)
        given = self.type_of(base)
        found = self.meaning(base).found if base.step in _NAMED_STEPS else ()
        if step is Step.INDEX:
            is_array_property = (
                found and found[0].kind is Kind.PROPERTY and self._first_declared(found[0], {})[0].parameters
            )
            return given if is_array_property else self.indexed(given, use.arguments or 1)
        if step is Step.ELEMENT:
            return self._element(given, use)
        if step is Step.CAST or (step is Step.CALL and found and (is_routine(found[0]) or found[0].kind is Kind.TYPE)):
            return given
        return self._behind(self.plain(given), step)

    def _behind(self, given: Type, step: Step) -> Type:
        if not isinstance(given, Known):
            return given if step in (Step.CALL, Step.DEREFERENCE) else None
        shape = given.declaration.shape
        if (step, shape) in ((Step.CALL, Shape.PROCEDURAL), (Step.DEREFERENCE, Shape.POINTER)):
            return self.written(given.declaration.type, given.bindings)
        return (
            given if step in (Step.CALL, Step.DEREFERENCE) or (step, shape) == (Step.OPERATION, Shape.POINTER) else None
        )

    def _type_of_name(self, use: Use) -> Type:
        meaning = self.meaning(use)
        if meaning.may_be_any or not meaning.found:
            return None if meaning.may_be_any or (use.generics and not meaning.found) else meaning.implied
        return self._agreed([self._type_of_found(one, meaning, use) for one in meaning.found])

    def _agreed(self, types: Sequence[Type]) -> Type:
        first = self.plain(types[0])
        agree = all(
            same_type(first, one) or isinstance(first, Foreign) == isinstance(one, Foreign) is True
            for one in map(self.plain, types[1:])
        )
        return types[0] if agree else None

    def _type_of_found(self, found: Declaration, meaning: Meaning, use: Use) -> Type:
        if found.kind is Kind.CONSTRUCTOR or _makes_objective_c_instance(found):
            return self._constructed(use)
        given = (self.written(one, {}) for one in use.generics)
        unbound = dict.fromkeys(found.generics) if is_routine(found) else {}
        return self.value_type(found, {**meaning.bindings, **unbound, **dict(zip(found.generics, given, strict=False))})

    def _constructed(self, use: Use) -> Type:
        method = self.method_around(use.scope)
        given = self.plain(self.type_of(use.base) if use.base else self.owner_of(method) if method else None)
        if isinstance(given, Known) and given.declaration.shape is Shape.CLASS_OF:
            return self.written(given.declaration.type, given.bindings)
        return given

    def _first_declared(
        self, declared: Declaration, bindings: Mapping[Declaration, Type]
    ) -> tuple[Declaration, Mapping[Declaration, Type]]:
        """`property Caption;` has the type and parameters of the one that it publishes."""
        for step in self.lineage(Known(declared.parent, bindings)) if declared.parent and not declared.type else ():
            if isinstance(step, Known) and step.declaration.inside:
                for one in step.declaration.inside.names.get(declared.key, ()):
                    if one.type:
                        return one, step.bindings
        return declared, bindings

    def _default_property(self, given: Known, indexes: int) -> Type:
        for step in self.lineage(given):
            if not isinstance(step, Known):
                return step and Foreign()
            properties = [one for one in step.declaration.members if one.kind is Kind.PROPERTY]
            if keys := {one.key for one in properties if "default" in one.flags}:
                meanings = [self.member(step, key) for key in sorted(keys)]
                found = _with_indexes([one for meaning in meanings for one in meaning.found], indexes)
                return self._agreed([self.value_type(one, meanings[0].bindings) for one in found])
        return None

    def _innermost(self, given: Type) -> Type:
        for _ in range(_MAXIMUM_DEPTH):
            given = self.plain(given)
            if not (isinstance(given, Known) and given.declaration.shape is Shape.ARRAY):
                break
            given = self.written(given.declaration.type, given.bindings)
        return given

    def _element(self, given: Type, use: Use) -> Type:
        given = self.plain(given)
        if isinstance(given, Known) and given.declaration.shape in (Shape.ARRAY, Shape.SET):
            return self.written(given.declaration.type, given.bindings)
        for key in ("getenumerator", "current"):
            meaning = self.member(given, key, use)
            given = self.value_type(meaning.found[0], meaning.bindings) if meaning.found else meaning.implied
        return given


def chosen(meaning: Meaning, use: Use) -> Meaning:
    """Overloads are told apart by the number of arguments alone."""
    if use.indexes and len(meaning.found) > 1 and meaning.found[0].kind is Kind.PROPERTY:
        return meaning._replace(found=_with_indexes(meaning.found, use.indexes))
    routines = [one for one in meaning.found if is_routine(one)]
    if len(routines) < 2 or use.in_accessor or not use.key:
        return meaning
    if use.is_assigned:
        return meaning._replace(found=_enclosing(routines, use) or routines)
    headings = [one for one in routines if "body" not in one.flags]
    routines = [
        one
        for one in routines
        if one in headings or (one.parameters and not _declared_among(one, headings)) or not headings
    ]
    is_call = use.arguments is not None or use.is_statement or any(one.kind is not Kind.PROCEDURE for one in routines)
    is_call = is_call and not (use.arguments is None and _is_addressed(use))
    fitting = [one for one in routines if (use.arguments or 0) in arity(one)] if is_call else []
    return meaning._replace(found=fitting or routines)


def _with_indexes(properties: Sequence[Declaration], count: int) -> Sequence[Declaration]:
    return [declared for declared in properties if len(declared.parameters) == count] or properties


def _makes_objective_c_instance(method: Declaration) -> bool:
    """`alloc`, `init` and `new` are declared to give any object, and give one of the class that they are sent to."""
    gives_any = isinstance(method.type, Use) and method.type.key in ("id", "instancetype")
    return gives_any and "message" in method.flags and method.key.startswith(("alloc", "init", "new"))


def _is_addressed(use: Use) -> bool:
    while use.base:
        use = use.base
    return token_before(use) == "@"


def _declared_among(body: Declaration, headings: Sequence[Declaration]) -> bool:
    return any(len(one.parameters) == len(body.parameters) for one in headings)


def _enclosing(routines: Sequence[Declaration], use: Use) -> list[Declaration]:
    """`Total := 0` sets the result of the function that it stands in."""
    scope = use.scope
    while scope.outer and not (scope.owner and scope.owner.key == use.key):
        scope = scope.outer
    return [one for one in routines if scope.owner and len(one.parameters) == len(scope.owner.parameters)]
