"""A form's class against the form's text: its fields and its handlers."""

import re
from functools import cached_property

from domain.designer.ancestry import Member, name_at, spelled
from domain.designer.classes import Classes
from domain.designer.findings import Fault, Findings, Gap
from domain.designer.merging import Merged
from domain.forms.tree import Component
from domain.navigation.resolver import Resolver
from domain.pascal.source import Place, SourceFile
from domain.pascal.syntax import Kind, Shape, Unit, Use

_METHODS = (Kind.PROCEDURE, Kind.FUNCTION)
_ROOTS = ("tcustomform", "tcommoncustomform", "tcustomframe", "tframe", "tdatamodule")
_MORE_ROOTS = frozenset({"twebmodule", "tservice", "tdaemon", "tdaemonmapper", "tdsservermodule", "tremotedatamodule"})


def declares(unit: Unit, class_name: str) -> bool:
    return any(one.shape is Shape.CLASS for one in unit.declared.get(class_name.lower(), ()))


def mentions(unit: Unit, class_name: str) -> bool:
    declaration = re.compile(rf"\b{re.escape(class_name)}\s*=", re.IGNORECASE)
    return any(declaration.search(file.text) for file in unit.expansion.files)


class FormClass:
    def __init__(
        self, file: SourceFile, name: str, unit: Unit, classes: Classes, resolver: Resolver, findings: Findings
    ) -> None:
        self._file = file
        self._name = name
        self._unit = unit
        self._classes = classes
        self._resolver = resolver
        self._findings = findings
        self._ancestry = ancestry = classes.ancestry(name)
        # The libraries' own forms and modules publish no methods.
        self._is_known = "tobject" in ancestry.keys or ancestry.keys[-1] in _MORE_ROOTS

    def check_handler(self, subject: str, method: str, at: int) -> None:
        key, place = method.lower(), Place(self._file, at)
        if self._ancestry.published(key, *_METHODS):
            return
        hidden = next((one for one, _ in self._ancestry.named(key) if one.kind in _METHODS), None)
        if hidden:
            message = f"{subject} names {method}, which is {hidden.visibility}. Move it to the published section."
            self._findings.report(place, Fault.UNPUBLISHED_HANDLER, message)
        elif not self._is_known:
            self._findings.pass_over(Gap.ANCESTOR, self._name)
        elif self._is_all_read():
            names = (spelled(self._resolver, one) for one, _ in self._ancestry.all_published(*_METHODS))
            message = f"{subject} names {method}, but {self._name} has no such method."
            self._findings.report(place, Fault.MISSING_HANDLER, message, self._findings.near(method, names))

    def has_field(self, name: str) -> bool:
        return any(member.declaration.kind is Kind.FIELD for member in self._ancestry.named(name.lower()))

    def check_field(self, component: Component, name: str) -> None:
        key, place, class_name = name.lower(), Place(self._file, component.start), component.class_name.text
        fields = [one for one in self._ancestry.named(key) if one.declaration.kind is Kind.FIELD]
        if published := self._ancestry.published(key, Kind.FIELD):
            if all(self._differs(one, class_name) for one in fields):
                message = f"{name} is a {class_name} in the form, but its field is a {self._type_name(published)}."
                self._findings.report(place, Fault.CLASS_MISMATCH, message)
        elif fields:
            message = f"The field {name} is {fields[0].declaration.visibility}. Move it to the published section."
            self._findings.report(place, Fault.MISSING_FIELD, message)
        elif self._is_all_read():
            message = f"{name} has no field. Add `{name}: {class_name};` to the published section of {self._name}."
            if class_name.lower() in self._field_classes:
                message += " The form loads without it, as another field has that class, but code cannot name it."
            self._findings.report(place, Fault.MISSING_FIELD, message)

    def check_components(self, root: Merged) -> None:
        """Every published field of the class's own has a component, unless code fills it."""
        # Lazarus writes fields for the parts that it names with `OKButton.Name = 'OK'`.
        assigned = (pair for one in root.walk() for pair in one.properties.items())
        parts = {one.value.text.lower() for key, one in assigned if key.endswith(".name") and "font." not in key}
        for member in self._ancestry.all_published(Kind.FIELD):
            declared = member.declaration
            if member.owner is not self._ancestry.steps[0] or declared.key in root.owned or declared.key in parts:
                continue
            is_assigned = any(use.is_assigned for use in self._unit.uses.get(declared.key, ()))
            if is_assigned or self._classes.ancestry(self._type_name(member)).has("tcomponent") is False:
                continue
            name = spelled(self._resolver, declared)
            message = f"The field {name} has no component in {self._file.path.name}, so it stays nil."
            self._findings.report(self._unit.place(declared.position), Fault.MISSING_COMPONENT, message)

    @cached_property
    def _field_classes(self) -> set[str]:
        return {self._type_name(field).lower() for field in self._ancestry.all_published(Kind.FIELD)}

    def _is_all_read(self) -> bool:
        for step in self._ancestry.steps:
            unit, declared = self._resolver.unit_of(step.declaration.scope), step.declaration
            if declared.key in _ROOTS:
                break
            start, end = declared.position, declared.stream.starts[declared.last]
            is_broken = declared.last == declared.at or any(start <= one.position <= end for one in unit.problems)
            # An include shows as an edge, whether or not it was found.
            if is_broken or (unit.expansion.missing and any(start < edge < end for edge in unit.expansion.edges)):
                self._findings.pass_over(Gap.BROKEN_UNIT, unit.expansion.file.path.name)
                return False
        return True

    def _differs(self, field: Member, class_name: str) -> bool:
        written = self._type_name(field)
        if not written or written.lower() == class_name.lower():
            return False
        unit = self._resolver.unit_of(field.declaration.scope)
        return self._classes.ancestry(written, unit).keys[0] != class_name.lower()

    def _type_name(self, field: Member) -> str:
        written = field.declaration.type
        return name_at(self._resolver.unit_of(written.scope), written) if isinstance(written, Use) else ""
