"""A form and its unit while they are being changed."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

from domain.designer import form_edits
from domain.designer.classes import Classes, Framework
from domain.designer.facts import near_names
from domain.designer.links import Link, links_to
from domain.designer.merging import Merged
from domain.designer.unit_edits import FormClass
from domain.errors import Code, DaiError
from domain.forms.text import parse_form
from domain.forms.tree import Component
from domain.pascal.syntax import Unit
from domain.text.document import Splice, spliced_text
from domain.text.positions import line_number


class Surroundings:
    """What other files mean for a change. This one knows of none."""

    def inherits(self, name: str) -> bool:
        """Whether the form's class has a member of that name from an ancestor."""
        return False

    def descendant_with(self, name: str) -> str | None:
        """A form that inherits from this one, and has added a component of that name."""
        return None

    def uses_this(self, unit_name: str) -> bool:
        """Whether that unit's interface needs the form's unit, directly or not."""
        return False


class Draft:
    def __init__(
        self,
        text: str,
        root: Merged,
        unit: Unit | None,
        classes: Classes,
        surroundings: Surroundings | None = None,
    ) -> None:
        self.text = text
        self.root = root
        """As it was before any change."""
        self.classes = classes
        self.surroundings = surroundings or Surroundings()
        self.unit_splices: list[Splice] = []
        self.doubts: list[str] = []
        """What could not be verified, or is left to the caller."""
        self.is_verified = True
        """False once a class, a property or a reference was taken on trust."""
        self.unit = unit
        self.tree = sound_root(text)

    @cached_property
    def form_class(self) -> FormClass:
        if self.unit is None:
            raise DaiError(Code.NOT_FOUND, "The form has no unit beside it, which this change would need.")
        return FormClass(self.unit, self.root.class_name)

    @property
    def unit_text(self) -> str | None:
        """None if it does not change."""
        splices = sorted(self.unit_splices, key=lambda splice: splice[:2])
        return spliced_text(self.unit.expansion.file.text, splices) if self.unit and splices else None

    @property
    def forbids_hiding(self) -> bool:
        """Outside its Delphi modes, Free Pascal lets no parameter or local have the name of a member."""
        mode = self.unit.expansion.mode if self.unit else None
        return self.classes.framework is Framework.LCL and not (mode or "").startswith("delphi")

    def use(self, unit_names: Sequence[str]) -> None:
        if not (wanted := self.form_class.lacking(unit_names)):
            return
        if circular := next((name for name in wanted if self.surroundings.uses_this(name)), None):
            raise DaiError(
                Code.INVALID_ARGUMENT,
                f"The interface of {circular} needs this form's unit, so this unit's interface cannot use it.",
            )
        self.unit_splices += self.form_class.using(wanted)
        if twice := self.form_class.used_elsewhen(wanted):
            self.doubts.append(f"A branch that is not compiled now uses {twice[0]} too. Take it out there.")

    def links_to(self, names: Collection[str]) -> list[Link]:
        return links_to(self.tree, self.root, self.classes, names)

    def find(self, name: str) -> Merged:
        return component_named(self.root, name)

    def splice(self, splices: Sequence[Splice]) -> None:
        self.text = spliced_text(self.text, sorted(splices, key=lambda splice: splice[:2]))
        self.tree = sound_root(self.text)

    def assign(self, component: Merged, literals: Mapping[str, str | None]) -> None:
        if any(literals.values()) or self.written(component):
            facts = self.classes.facts(component.class_name)
            node = self.node(component)
            first = () if facts and facts.visual is False else form_edits.bounds_of(self.classes.framework)
            self.splice(form_edits.setting(self.text, node, literals, first))

    def written(self, component: Merged) -> Component | None:
        """Its block in this form's own text."""
        above = self.written(component.parent) if component.parent else None
        if above is None:
            return None if component.parent else self.tree
        named = (one for one in above.children if one.name and one.name.text.lower() == component.name.lower())
        # A frame's part can share its name with a component that this form has put beside it.
        return next((one for one in named if (one.keyword == "inherited") == component.inherited), None)

    def node(self, component: Merged) -> Component:
        """An inherited component gets a block once something about it differs."""
        if (found := self.written(component)) or component.parent is None:
            return found or self.tree
        parent = self.node(component.parent)
        block = form_edits.block("inherited", component.name, component.class_name, [])
        self.splice([form_edits.adding(self.text, parent, block)])
        if found := self.written(component):
            return found
        raise DaiError(Code.UNSUPPORTED, f"{component.path} lies in a component without a name. Edit the form's text.")


def sound_root(text: str) -> Component:
    form = parse_form(text)
    if form.root is None or form.problems:
        problem = form.problems[0]
        line = line_number(text.replace("\r\n", " \n"), problem.start)
        raise DaiError(Code.INVALID_FORM, f"The form is damaged at line {line}: {problem.message}")
    return form.root


def component_named(root: Merged, name: str) -> Merged:
    paths = {one.path.lower(): one for one in reversed(list(root.walk())) if one.name}
    if found := paths.get(name.strip().lower()):
        return found
    raise no_component(name, (one.path for one in paths.values()))


def no_component(name: str, known: Iterable[str]) -> DaiError:
    near = near_names(name, known)
    hint = f"Is it {' or '.join(near)}?" if near else "form_components_search lists them."
    return DaiError(Code.NOT_FOUND, f"The form has no component {name[:100]}. {hint}")
