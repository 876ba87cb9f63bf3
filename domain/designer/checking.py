"""What would keep a form from loading, or leave it at odds with its unit.

The rule that this file keeps: a problem is reported only where it is proved. The rest is named as unverified.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from enum import Enum, auto
from pathlib import PurePath
from typing import NamedTuple

from domain.designer.ancestry import Ancestry, spelled
from domain.designer.classes import Classes
from domain.designer.facts import Lacking
from domain.designer.findings import Fault, Findings, Gap
from domain.designer.form_class import FormClass, declares, mentions
from domain.designer.merging import Merged
from domain.designer.standard import standard_classes
from domain.designer.value_checks import choices_of, likely_kind, strangers, wanted_instead
from domain.forms.linking import linked_forms
from domain.forms.tree import Component, Property, Value, ValueKind
from domain.navigation.library import is_library_unit
from domain.navigation.meanings import at_end_of
from domain.navigation.references import FormFile
from domain.navigation.resolver import Resolver
from domain.pascal.source import Place
from domain.pascal.syntax import Kind, Shape

FormsNamed = Callable[[str], Sequence[Merged]]
"""The workspace's forms whose root has this name in lower case."""


class _Owner(NamedTuple):
    """The form, or a frame in it."""

    merged: Merged
    ancestry: Ancestry


class _Children(Enum):
    """Who owns the components inside another."""

    OF_THE_FORM = auto()
    PRIVATE = auto()
    """That component does. So they have no fields, and their names may occur elsewhere."""
    IN_DOUBT = auto()
    """Its source is absent, so either may."""


def check_syntax(form: FormFile) -> Findings:
    findings = Findings()
    for problem in form.form.problems:
        findings.report(Place(form.file, problem.start), Fault.SYNTAX, problem.message)
        findings.pass_over(Gap.SYNTAX, form.file.path.name)
    return findings


class FormCheck:
    """For a form without syntax errors: behind one, whole components may be misread."""

    def __init__(self, form: FormFile, classes: Classes, resolver: Resolver, forms_named: FormsNamed) -> None:
        self._file = form.file
        self._unit = form.unit and resolver.admit(form.unit)
        self._classes = classes
        self._resolver = resolver
        self._forms_named = forms_named
        self._findings = Findings()
        self._class: FormClass | None = None
        self._seen: set[tuple[Merged, str]] = set()
        self._names: Counter[str] = Counter()

    def run(self, root: Component, merged: Merged) -> Findings:
        if self._is_leftover(root, merged):
            return self._findings
        self._names.update(component.name.text.lower() for component in root.walk() if component.name)
        self._class = self._class_of(root, merged.class_name)
        owner = _Owner(merged, self._classes.ancestry(merged.class_name))
        if merged.is_partial:
            self._findings.pass_over(Gap.ANCESTOR, merged.name)
        self._component(root, owner.ancestry, [owner], _Children.OF_THE_FORM)
        if self._class and not merged.is_view:
            self._class.check_components(merged)
        self._findings.problems.sort(key=lambda one: (one.file != self._file.path, one.line))
        return self._findings

    def _is_leftover(self, root: Component, merged: Merged) -> bool:
        """Reports a form that its unit does not link. True if the unit links another in its place."""
        if self._unit is None or self._unit.expansion.missing:
            return False
        form, unit = self._file.path, self._unit.expansion.file.path
        linked = linked_forms(self._unit.expansion.files)
        if form.name.lower() in linked:
            return False
        suffixes = (PurePath(name).suffix for name in linked if PurePath(name).stem == form.stem.lower())
        if suffix := next(suffixes, None):
            message = f"{unit.name} links {form.stem}{suffix}, not {form.name}. This form may be a leftover."
            self._findings.pass_over(Gap.LEFTOVER, form.name)
        else:
            directive = f"{{$R *{form.name[len(unit.stem) :]}{' PLATFORM' if merged.is_view else ''}}}"
            message = f"{unit.name} does not link {form.name}, which may be a leftover. If it is not, add {directive}."
        self._report(root.start, Fault.ROOT_MISMATCH, message)
        return suffix is not None

    def _class_of(self, root: Component, name: str) -> FormClass | None:
        unit = self._unit
        if unit is None:
            self._findings.pass_over(Gap.UNIT, self._file.path.name)
        elif declares(unit, name):
            return FormClass(self._file, name, unit, self._classes, self._resolver, self._findings)
        elif unit.problems and mentions(unit, name):
            self._findings.pass_over(Gap.BROKEN_UNIT, unit.expansion.file.path.name)
        else:
            names = [spelled(self._resolver, one) for one in unit.types() if one.shape is Shape.CLASS]
            message = f"The form is a {name}, but {unit.expansion.file.path.name} declares no such class."
            self._report(root.start, Fault.ROOT_MISMATCH, message, self._findings.near(name, names))
        return None

    def _component(self, written: Component, ancestry: Ancestry, owners: Sequence[_Owner], children: _Children) -> None:
        """`owners` are the frames around the component, the nearest first, and then the form."""
        name = written.name.text if written.name else ""
        for one in written.properties:
            self._property(one, name or written.class_name.text, written, ancestry, (), owners)
        siblings = Counter(child.name.text.lower() for child in written.children if child.name)
        for child in written.children:
            key = child.name.text.lower() if child.name else ""
            candidates = owners if child.keyword == "inherited" else owners[-1:]
            owner = next((one for one in candidates if key in one.merged.owned), owners[-1])
            merged, field = owner.merged.owned.get(key), owner.ancestry.published(key, Kind.FIELD)
            # This form's unit need not use the units of what it inherits.
            unit = self._resolver.unit_of(field.declaration.scope) if field else None
            own = self._classes.ancestry(child.class_name.text, unit)
            if own.has("tcomponent") is False:
                # A namesake, which the true class hides from a unit without source.
                own = Ancestry((), own.keys[:1], verified=False)
            is_private = children is _Children.PRIVATE or _makes_its_own(child, own, merged)
            is_in_doubt = children is _Children.IN_DOUBT and not self._is_the_forms(child, siblings)
            if child.name and merged and not is_private:
                if is_in_doubt:
                    self._findings.pass_over(Gap.CHILD, child.name.text)
                else:
                    self._name(child, child.name.text, merged, owner.merged)
            is_frame = merged and (merged.is_frame or (merged.is_partial and own.has("tcustomframe", "tframe")))
            if merged and is_frame and merged.is_partial and own.has("tcustomframe", "tframe") is not False:
                self._findings.pass_over(Gap.ANCESTOR, merged.path)
            inner = [_Owner(merged, own), *owners] if merged and is_frame else owners
            self._component(child, own, inner, _children_of(own, is_private, is_in_doubt))

    def _is_the_forms(self, child: Component, siblings: Counter[str]) -> bool:
        """Whether something shows that the form owns this child, and not the component around it."""
        key = child.name.text.lower() if child.name else ""
        if child.keyword == "inherited" or siblings[key] > 1:
            return True
        return self._names[key] == 1 and self._class is not None and self._class.has_field(key)

    def _name(self, written: Component, name: str, merged: Merged, owner: Merged) -> None:
        is_new = written.keyword != "inherited"
        # Inside what is only partly known, an unseen frame may be the true owner.
        is_certain = not (owner.is_partial or (merged.parent and merged.parent.is_partial))
        if (owner, name.lower()) in self._seen and (is_new or is_certain):
            self._report(written.start, Fault.DUPLICATE_NAME, f"A component named {name} exists already.")
        elif is_new and merged.inherited and not merged.is_partial:
            message = f"{merged.file} has a component named {name} already. To change it, write `inherited`."
            self._report(written.start, Fault.DUPLICATE_NAME, message)
        elif is_new and self._class:
            self._class.check_field(written, name)
        elif not is_new and is_certain and merged.is_partial and merged.file == self._file.path:
            names = (one.name for one in owner.owned.values() if not one.is_partial)
            message = f"{name} is marked as inherited, but {owner.name} inherits no such component."
            self._report(written.start, Fault.MISSING_COMPONENT, message, self._findings.near(name, names))
        self._seen.add((owner, name.lower()))

    def _property(
        self,
        assigned: Property,
        prefix: str,
        component: Component,
        holder: Ancestry | None,
        around: Sequence[Ancestry],
        owners: Sequence[_Owner],
    ) -> None:
        """`holder` is None for an item of a collection that does not declare their class."""
        publishing, value, subject = self._classes.publishing, assigned.value, f"{prefix}.{assigned.name}"
        found = publishing.follow(holder, assigned.name, around) if holder else None
        if isinstance(found, Lacking):
            message = f"{subject} is no published property of {'the item' if around else component.class_name.text}."
            self._report(assigned.start, Fault.UNKNOWN_PROPERTY, message, found.near)
            return
        if found and found.type and found.facts.kind != "other":
            kind: str | None = found.facts.kind
            if wanted := wanted_instead(found.facts, value):
                self._report(value.start, Fault.INVALID_VALUE, f"{subject} takes {wanted}.")
                return
            for word in strangers(found.facts, value):
                near = self._findings.near(word.text, choices_of(found.facts))
                self._report(word.start, Fault.INVALID_VALUE, f"{word.text} is no value of {subject}.", near)
        else:
            is_standard = component.class_name.text.lower() in standard_classes(self._classes.framework)
            kind = likely_kind(assigned.path[-1].text, value, prefix, is_standard)
            if not found and holder and not holder.is_closed:
                self._findings.pass_over(Gap.CLASS, component.class_name.text)
        if value.kind is ValueKind.IDENTIFIER and value.text.lower() != "nil":
            if kind == "component":
                self._reference(subject, value, owners)
            elif kind == "event" and self._class and len(value.words) == 1:
                self._class.check_handler(subject, value.text, value.start)
        item = publishing.item_of(found.type.as_class) if value.items and found and found.type else None
        for one in (one for each in value.items for one in each.properties):
            self._property(one, subject, component, item, [*around, holder] if holder else around, owners)

    def _reference(self, subject: str, value: Value, owners: Sequence[_Owner]) -> None:
        keys, root = [word.text.lower() for word in value.words], owners[-1].merged
        verdicts = [_leads_somewhere(one.merged, keys) for one in owners]
        if keys[0] in ("owner", root.name.lower()):
            verdicts.append(_leads_somewhere(root, keys[1:]))
        elif not any(verdicts) and keys[0] not in root.owned:
            others = self._forms_named(keys[0])
            verdicts += [_leads_somewhere(one, keys[1:]) for one in others]
            verdicts += [None] if len(keys) > 1 and not others and self._may_lie_elsewhere(keys[0]) else []
        if any(verdicts):
            return
        if None in verdicts:
            self._findings.pass_over(Gap.REFERENCE, value.text)
            return
        near = self._findings.near(value.text, (one.path for one in root.walk() if one.name))
        self._report(
            value.start, Fault.DANGLING_REFERENCE, f"{subject} names {value.text}, which does not exist.", near
        )

    def _may_lie_elsewhere(self, key: str) -> bool:
        """In a package, or a library."""
        if self._unit is None:
            return True
        use = at_end_of(self._unit, key, is_type=False)
        lacks = any(unit is None and not is_library_unit(name) for name, unit in self._resolver.imports(use))
        return lacks or bool(self._resolver.meaning(use).found)

    def _report(self, at: int, code: Fault, message: str, near: Sequence[str] = ()) -> None:
        self._findings.report(Place(self._file, at), code, message, near)


def _leads_somewhere(owner: Merged, keys: Sequence[str]) -> bool | None:
    for key in keys:
        if key not in owner.owned:
            # Any component can make named parts of its own in code.
            return None if owner.is_partial or not (owner.is_frame or owner.owner is None) else False
        owner = owner.owned[key]
    return True


def _makes_its_own(written: Component, ancestry: Ancestry, merged: Merged | None) -> bool:
    """`inline` without a frame's form is a part that its parent makes, such as SynEdit's gutter."""
    is_formless = written.keyword == "inline" and (merged is None or merged.is_partial)
    return is_formless and not ancestry.has("tcustomframe", "tframe")


def _children_of(ancestry: Ancestry, is_private: bool, is_in_doubt: bool) -> _Children:
    if is_private or _owns_children(ancestry):
        return _Children.PRIVATE
    is_known = ancestry.has("tcomponent") is not None
    return _Children.OF_THE_FORM if is_known and not is_in_doubt else _Children.IN_DOUBT


def _owns_children(ancestry: Ancestry) -> bool:
    return any(one.owner.declaration.key != "tcomponent" for one in ancestry.named("getchildowner"))
