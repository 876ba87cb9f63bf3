"""Setting a property, and giving an event a handler."""

from pathlib import PurePath
from typing import cast

from attrs import frozen

from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import AnyScalar, argument
from application.designer.choosing import change_form
from application.designer.classes import classes_for
from application.designer.editing import Changed, Editing
from application.designer.surroundings import WorkspaceSurroundings
from application.navigation.reading import Reading, reading
from application.ports.designer import DesignedComponent, PropertyValue
from application.tools.arguments import warning
from application.tools.designer.viewing import ComponentArguments, ComponentRow, shortened
from application.tools.navigation.outline import last_line
from application.tools.navigation.renaming import handlers_note
from domain.designer.literals import Scalar, as_text
from domain.designer.names import check_name
from domain.errors import Code, DaiError
from domain.navigation.handlers import left_with_name


@frozen
class SetArguments(ComponentArguments):
    property: str = argument("Such as Caption or Font.Size. Name renames.", min_length=1, max_length=256)
    value: AnyScalar = argument("As the Object Inspector shows it; null clears it.", max_length=65_536)


@frozen(kw_only=True)
class PropertySet(Changed):
    component: ComponentRow
    property: PropertyValue
    handlers_with_old_name: list[str]
    """After a new Name. Each is a `name` for code_rename."""


@tool(Area.DESIGNER, Effect.CHANGES, change_form)
async def form_component_set_property(call: Call, arguments: SetArguments) -> PropertySet:
    """Sets one property of a component, checked against its class."""
    editing = await Editing.of(call, arguments)
    component, given = editing.components.named(arguments.component), cast(Scalar, arguments.value)
    if arguments.property.lower() == "name":
        _check_rename(editing, component, as_text(given))
    name = await editing.designer.set_property(editing.form, component.name, arguments.property, given)
    outcome = await editing.outcome()
    values = await editing.designer.properties(editing.form, name, [arguments.property])
    value = values[0] if values else PropertyValue(arguments.property)
    handlers: list[str] = []
    if name != component.name:
        call.look_again()
        handlers = await reading(call, lambda code: _left_handlers(code, editing, component.name, name))
        outcome["source_sync_note"] = warning(outcome["source_sync_note"], handlers_note(handlers))
    row = ComponentRow.of(editing.components.named(name))
    return PropertySet(**outcome, component=row, property=shortened(value), handlers_with_old_name=handlers)


def _left_handlers(code: Reading, editing: Editing, old: str, new: str) -> list[str]:
    """Also in the forms that inherit or embed the component."""
    others = WorkspaceSurroundings(code, editing.form, editing.components.root.class_name).forms_naming(new)
    heirs = (form for form, root in others if any(one.file == editing.form and one.name == new for one in root.walk()))
    return left_with_name(old, new, [code.codebase.form(editing.form), *heirs], code.resolver)


def _check_rename(editing: Editing, component: DesignedComponent, name: str) -> None:
    check_name(name)
    if component is not editing.components.root:
        editing.components.own(component.name, "renamed")
    if name.lower() != component.name.lower() and name in editing.components:
        raise DaiError(Code.ALREADY_EXISTS, f"The form already has a component {name}.")


@frozen
class HandlerArguments(ComponentArguments):
    event: str = argument("Such as OnClick.", min_length=1, max_length=256)
    method: str | None = argument("Default: as the IDE would name it.", None, min_length=1)

    def __attrs_post_init__(self) -> None:
        check_name(self.method or "Method")


@frozen(kw_only=True)
class Handler(Changed):
    component: str
    event: str
    method: str
    created: bool
    unit_file: PurePath | None
    line: int | None
    end_line: int | None
    """Of its body."""
    sha256: str | None
    """Of the unit, for file_edit."""


@tool(Area.DESIGNER, Effect.CHANGES, change_form)
async def form_event_handler_create(call: Call, arguments: HandlerArguments) -> Handler:
    """Declares an event's method with the right parameters, adds an empty body and binds it."""
    editing = await Editing.of(call, arguments)
    component, root = editing.components.named(arguments.component), editing.components.root
    known = await editing.designer.properties(editing.form, component.name, [arguments.event])
    event, bound = (known[0].name, known[0].value) if known else (arguments.event, None)
    owner = component.name.replace(".", "")
    if component is root:
        owner = await reading(call, lambda code: _kind_of_root(code, editing.form, root.class_name))
    usual = owner + (event[2:] if event.lower().startswith("on") else event)
    before = await reading(call, lambda code: _bodies(code, editing.form, root.class_name))
    is_own = bound is not None and bound.lower() in before
    method = arguments.method or (bound if bound and is_own else usual)
    await editing.designer.create_handler(editing.form, component.name, event, method)
    call.look_again()
    outcome = await editing.outcome()
    after = await reading(call, lambda code: _bodies(code, editing.form, root.class_name))
    unit_file, line, end_line, sha256 = after.get(method.lower(), (None, None, None, None))
    if unit_file and sha256:
        call.services.seen.note_hash(call.author.identity, unit_file, sha256)
    return Handler(
        **outcome,
        component=component.name,
        event=event,
        method=method,
        created=method.lower() not in before,
        unit_file=unit_file,
        line=line,
        end_line=end_line,
        sha256=sha256,
    )


def _kind_of_root(code: Reading, form: PurePath, class_name: str) -> str:
    ancestry = classes_for(code, form).ancestry(class_name)
    return next((kind for kind in ("WebModule", "DataModule", "Frame") if f"t{kind.lower()}" in ancestry.keys), "Form")


def _bodies(code: Reading, form: PurePath, class_name: str) -> dict[str, tuple[PurePath, int, int, str]]:
    unit, found = code.codebase.form(form).unit, {}
    for body in unit.declarations if unit else ():
        if unit and body.qualifier and body.qualifier.key == class_name.lower() and not body.inactive:
            file, line = unit.place(body.position).file, unit.place(body.position).line
            sha256 = code.codebase.file_text(file.path).document.sha256
            found[body.key] = (file.path, line, last_line(unit, body), sha256)
    return found
