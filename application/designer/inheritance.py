"""Finds the forms of a form's ancestors and frames. Every function blocks."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import PurePath

from application.navigation.reading import Reading
from domain.designer.merging import Layer, Merged, merge
from domain.errors import Code, DaiError
from domain.forms.tree import Component
from domain.forms.views import in_master, is_view
from domain.navigation.meanings import Known, Type, at_end_of
from domain.pascal.syntax import Use

_WITHOUT_FORM = ("tform", "tframe", "tdatamodule", "twebmodule", "tcustomform", "tcustomframe")


class Heritage:
    def __init__(self, code: Reading) -> None:
        self._code = code
        self.form = code.codebase.form
        self._below = cache(self._find_below)

    def merged(self, form: PurePath) -> Merged:
        root = self.form(form).form.root
        if root is None:
            raise DaiError(Code.INVALID_ARGUMENT, f"{form} holds no form: it has no 'object' line.")
        whole = merge(Layer(form, root), self._layer_below)
        if self._is_view(form, root):
            whole.is_view = True
            whole.class_name = in_master(root.class_name, form).text
        return whole

    def class_names(self, component: Merged) -> Iterator[str]:
        """Its class and that one's ancestors in lower case, as far as the sources in reach tell.

        Each is looked up only when it is asked for, as that can mean parsing much of a library.
        """
        return (name for name, _ in self._lineage(component.file, component.class_name.lower()))

    def _layer_below(self, layer: Layer, written: Component) -> Layer | None:
        if written is layer.root and self._is_view(layer.file, written):
            return self._below(layer.file, in_master(written.class_name, layer.file).text.lower(), True)
        return self._below(layer.file, written.class_name.text.lower(), written.keyword == "inline")

    def _is_view(self, form: PurePath, root: Component) -> bool:
        unit = self.form(form).unit
        return unit is not None and is_view(form, root, unit.expansion.file.path)

    def _find_below(self, form: PurePath, class_name: str, with_own: bool) -> Layer | None:
        """Under a frame and a view lies the form of that very class, and under any other root an ancestor's."""
        for name, declared in self._lineage(form, class_name):
            if name in _WITHOUT_FORM:
                break
            if (with_own or name != class_name) and (found := self._form_of(name, declared(), form)):
                return found
        return None

    def _form_of(self, class_name: str, declared: Type, user: PurePath) -> Layer | None:
        """Many projects of a group may each have a class of that name, so its unit decides where that is known."""
        unit = self._code.unit_of(declared.declaration) if isinstance(declared, Known) else None
        layers = [
            Layer(one.file.path, root)
            for one in self._code.codebase.forms_with(class_name)
            if (root := one.form.root) and root.class_name.text.lower() == class_name and unit in (None, one.unit)
        ]
        return max(
            layers, key=lambda one: (one.file.suffix == user.suffix, one.file.parent == user.parent), default=None
        )

    def _lineage(self, form: PurePath, class_name: str) -> Iterator[tuple[str, Callable[[], Type]]]:
        """Each name as the class below it writes it, with a way to its declaration."""
        unit, resolver = self.form(form).unit, self._code.resolver
        if unit is None:
            yield class_name, lambda: None
            return
        use = at_end_of(resolver.admit(unit), class_name)
        seen = set()
        while use not in seen:
            seen.add(use)
            declared = partial(self._declared, use)
            yield use.key, declared
            if not isinstance(found := declared(), Known) or not found.declaration.ancestors:
                return
            use = found.declaration.ancestors[0]

    def _declared(self, use: Use) -> Type:
        return self._code.resolver.plain(self._code.resolver.type_of(use))


def merged(code: Reading, form: PurePath) -> Merged:
    """The form with its ancestors' and frames' components. What could not be found is marked `is_partial`."""
    return Heritage(code).merged(form)
