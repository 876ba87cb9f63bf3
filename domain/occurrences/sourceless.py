"""The uses of a name that no source declares, such as a library's `TTable` or its `Open`."""

from collections.abc import Iterator

from attrs import frozen

from domain.navigation.form_names import FormNames
from domain.navigation.meanings import Foreign
from domain.navigation.references import FormFile, Hit, Role
from domain.navigation.resolver import Resolver
from domain.pascal.source import Place
from domain.pascal.syntax import Step, Unit, Use

_OTHER_OWNER = "It is a member of another or an unknown type, whose source is absent too."
_MAY_BE_MEMBER = "It may be a member of a type whose source is absent."


@frozen
class Sourceless:
    key: str
    owner: str | None = None
    """For a member, its type's name in lower case, or nothing if that is not known. None for a global."""

    @classmethod
    def at(cls, use: Use, resolver: Resolver) -> "Sourceless":
        return cls(use.key, _owner(use, resolver))

    def in_unit(self, unit: Unit, resolver: Resolver) -> Iterator[Hit]:
        for use in unit.uses.get(self.key, ()):
            meaning = resolver.meaning(use)
            if meaning.found or meaning.namespace:
                continue
            owner = _owner(use, resolver)
            doubt = None
            if owner is None:
                is_open = (meaning.may_be_any or meaning.may_be_foreign) and not use.is_type
                doubt = _MAY_BE_MEMBER if is_open or use.step is Step.UNREAD or self.owner is not None else None
            elif self.owner is None:
                continue
            elif not owner or owner != self.owner:
                doubt = _OTHER_OWNER
            yield Hit(unit.place(use.position), len(self.key), Role.USE, doubt, use.stream.inactive)

    def in_form(self, form: FormFile, resolver: Resolver) -> Iterator[Hit]:
        components = form.form.root.walk() if form.form.root else ()
        class_names = {component.class_name for component in components}
        for word, meaning in FormNames(form.form, resolver.admit(form.unit or resolver.system), resolver):
            is_wanted = (word in class_names) == (self.owner is None)
            if is_wanted and word.text.lower() == self.key and not meaning.found:
                doubt = None if self.owner is None else _MAY_BE_MEMBER
                yield Hit(Place(form.file, word.start), word.end - word.start, Role.FORM, doubt)


def _owner(use: Use, resolver: Resolver) -> str | None:
    base = use.base
    if base is None:
        return "" if use.step is Step.INHERITED else None
    if base.key and resolver.meaning(base).namespace:
        return None
    *_, root = resolver.lineage(resolver.type_of(base))
    is_type_name = base.base is None and base.key and not resolver.meaning(base).found
    named = root.name if isinstance(root, Foreign) else ""
    return named or (base.key if is_type_name else "")
