"""What the names in a form mean: classes, components, properties, handlers and enum values."""

from collections.abc import Iterator, Sequence

from domain.forms.tree import Component, Form, Property, Value, ValueKind, Word
from domain.forms.views import without_endings
from domain.navigation.meanings import UNKNOWN, Foreign, Known, Meaning, Type, at_end_of, is_routine
from domain.navigation.resolver import Resolver
from domain.pascal.syntax import Kind, Shape, Unit, Use

Named = tuple[Word, Meaning]
_HOLD_ANYTHING = frozenset(map(Foreign, ("tobject", "tpersistent", "tcomponent", "tcollection", "townedcollection")))


class FormNames:
    def __init__(self, form: Form, unit: Unit, resolver: Resolver) -> None:
        self._form = form
        self._unit = unit
        self._resolver = resolver
        self._globals: dict[tuple[str, bool], Use] = {}
        self._root: Type = None
        if form.root:
            class_name = self._global(self._in_source(form.root.class_name), is_type=True)
            self._root = resolver.plain(resolver.type_of(class_name))

    def __iter__(self) -> Iterator[Named]:
        if root := self._form.root:
            if root.name:
                name = self._in_source(root.name)
                yield name, _only(self._resolver.meaning(self._global(name)), Kind.VARIABLE)
            yield from self._component(root, [self._root], Meaning())

    def _component(self, component: Component, owners: Sequence[Type], field: Meaning) -> Iterator[Named]:
        """`owners` are the form and the frames around the component, the nearest first."""
        is_root = component is self._form.root
        word = self._in_source(component.class_name) if is_root else component.class_name
        class_name = self._class_name(word, field)
        own = self._root if is_root else self._resolver.plain(self._resolver.type_of(class_name))
        yield word, self._resolver.meaning(class_name)
        for one in component.properties:
            yield from self._property(one, own, owners)
        inherits = component.keyword == "inline" or any(child.keyword == "inherited" for child in component.children)
        inner = [own, *owners] if inherits and isinstance(own, Known) else owners
        for child in component.children:
            field = Meaning()
            if child.name:
                field = self._field(child.name, inner if child.keyword == "inherited" else [self._root])
                yield child.name, field
            yield from self._component(child, inner, field)

    def _property(
        self, assigned: Property, holder: Type, owners: Sequence[Type], is_exact: bool = True
    ) -> Iterator[Named]:
        """Only a component says its exact class. What a property holds may be of a descendant of its type."""
        for word in assigned.path:
            meaning = _only(self._resolver.member(holder, word.text.lower()), Kind.PROPERTY)
            if not (is_exact or meaning.found) and (isinstance(holder, Known) or _holds_anything(holder)):
                meaning = UNKNOWN
            yield word, meaning
            holder, is_exact = self._resolver.plain(self._type(meaning)), False
        yield from self._value(assigned.value, self._resolver.plain(holder), owners)

    def _value(self, value: Value, expected: Type, owners: Sequence[Type]) -> Iterator[Named]:
        shape = expected.declaration.shape if isinstance(expected, Known) else None
        if value.kind is ValueKind.SET or (value.kind is ValueKind.IDENTIFIER and shape is Shape.ENUM):
            enumeration = self._resolver.indexed(expected) if value.kind is ValueKind.SET else expected
            for word in value.words:
                yield word, _only(self._resolver.member(enumeration, word.text.lower()), Kind.ENUM_VALUE)
        elif value.kind is ValueKind.IDENTIFIER and value.words:
            yield from self._reference(value.words, owners)
        for one in value.values:
            yield from self._value(one, None, owners)
        for item in value.items:
            # A collection that does not say what its items are may hold any class.
            element = self._resolver.indexed(expected)
            is_typed = isinstance(element, Known) and element.declaration.key != "tcollectionitem"
            is_open = not is_typed and (isinstance(expected, Known) or _holds_anything(expected))
            for assigned in item.properties:
                yield from self._property(assigned, None if is_open else element, owners, is_exact=False)

    def _reference(self, words: Sequence[Word], owners: Sequence[Type]) -> Iterator[Named]:
        """A handler, a component, or a path such as `DataModule1.Orders`."""
        handler = self._resolver.member(self._root, words[0].text.lower())
        meaning = handler if any(map(is_routine, handler.found)) else self._field(words[0], owners)
        if not meaning.found:
            meaning = _only(self._resolver.meaning(self._global(words[0])), Kind.VARIABLE)
            # Another form can be named without its unit being used.
            meaning = meaning if meaning.found or len(words) == 1 else Meaning(namespace=words[0].text.lower())
        yield words[0], meaning
        for word in words[1:]:
            holder = self._type(meaning) if meaning.found else None
            meaning = _only(self._resolver.member(holder, word.text.lower()), Kind.FIELD)
            yield word, meaning

    def _field(self, word: Word, owners: Sequence[Type]) -> Meaning:
        meanings = [_only(self._resolver.member(owner, word.text.lower()), Kind.FIELD) for owner in owners]
        published = (one for one in meanings if one.found and one.found[0].visibility in ("public", "published"))
        return next(published, Meaning(may_be_any=self._root is None))

    def _in_source(self, word: Word) -> Word:
        """The root's name or class as the unit has it. FireMonkey's view for a device adds an ending to both."""
        root, names = self._form.root, self._unit.scope.names
        if root is None or root.keyword != "inherited" or root.class_name.text.lower() in names:
            return word
        return next((start for start in without_endings(word) if start.text.lower() in names), word)

    def _class_name(self, word: Word, field: Meaning) -> Use:
        """The unit of an inherited component's class need not be used here, but its field names that class too."""
        own = self._global(word, is_type=True)
        written = field.found[0].type if field.found else None
        return written if isinstance(written, Use) and written.key == own.key else own

    def _type(self, meaning: Meaning) -> Type:
        return self._resolver.value_type(meaning.found[0], meaning.bindings) if meaning.found else meaning.implied

    def _global(self, word: Word, is_type: bool = False) -> Use:
        return self._use(word.text.lower(), is_type)

    def _use(self, name: str, is_type: bool) -> Use:
        key = (name, is_type)
        if key not in self._globals:
            self._globals[key] = at_end_of(self._unit, name, is_type)
        return self._globals[key]


def _holds_anything(given: Type) -> bool:
    return isinstance(given, Foreign) and given in _HOLD_ANYTHING


def _only(meaning: Meaning, kind: Kind) -> Meaning:
    return meaning._replace(found=[one for one in meaning.found if one.kind is kind], may_be_foreign=False)
