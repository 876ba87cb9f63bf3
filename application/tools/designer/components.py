"""Creating, selecting, moving and deleting components."""

from pathlib import PurePath

from attrs import frozen

from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.designer.choosing import change_form
from application.designer.classes import classes_for
from application.designer.editing import Changed, Editing
from application.designer.placing import ParentMode
from application.navigation.reading import reading
from application.ports.designer import Placement
from application.tools.designer.viewing import ComponentArguments, ComponentRow, FormArguments
from domain.designer.literals import as_text
from domain.designer.names import check_name
from domain.errors import Code, DaiError

_LARGEST = 2**31 - 1
_BY_DESIGNER = "-1 leaves it to the designer."
_PLACES = ("Left", "Top", "Width", "Height")
_FMX_PLACES = ("Position.X", "Position.Y", "Size.Width", "Size.Height")


@frozen
class SelectArguments(FormArguments):
    components: tuple[str, ...] = argument("Names.", min_items=1, max_items=1000)
    add_to_selection: bool = argument("", False)
    focus: bool = argument("Bring the IDE's designer to the front.", True)


@frozen
class Selected:
    file: PurePath
    selection: tuple[str, ...]


@tool(Area.DESIGNER, Effect.SHOWS, change_form)
async def form_components_select(call: Call, arguments: SelectArguments) -> Selected:
    """Selects components. The first is where form_component_create puts a new one by default."""
    editing = await Editing.of(call, arguments)
    components, earlier = editing.components, editing.state.selection if arguments.add_to_selection else ()
    names = list(dict.fromkeys([*earlier, *(components.named(name).name for name in arguments.components)]))
    await editing.designer.select_components(editing.form, names, arguments.focus)
    await editing.outcome()
    return Selected(editing.form, editing.state.selection)


@frozen
class CreateArguments(FormArguments):
    class_name: str = argument("Such as TButton.", min_length=1)
    name: str | None = argument("Default: the class's name and a number.", None, min_length=1)
    parent: str | None = argument("The container.", None)
    parent_mode: ParentMode | None = argument("Without parent, the default is selected.", None)
    x: int = argument(_BY_DESIGNER, -1, minimum=-1, maximum=_LARGEST)
    y: int = argument(_BY_DESIGNER, -1, minimum=-1, maximum=_LARGEST)
    width: int = argument(_BY_DESIGNER, -1, minimum=-1, maximum=_LARGEST)
    height: int = argument(_BY_DESIGNER, -1, minimum=-1, maximum=_LARGEST)
    select: bool = argument("Select it afterwards.", True)

    def __attrs_post_init__(self) -> None:
        for name in filter(None, (self.class_name, self.name)):
            check_name(name)


@frozen(kw_only=True)
class Created(Changed):
    component: ComponentRow
    selection: tuple[str, ...]


@tool(Area.DESIGNER, Effect.CHANGES, change_form)
async def form_component_create(call: Call, arguments: CreateArguments) -> Created:
    """Puts a component on a form, with its field and its unit in `uses`."""
    editing = await Editing.of(call, arguments)
    components, designer, form = editing.components, editing.designer, editing.form
    if arguments.name and arguments.name in components:
        raise DaiError(Code.ALREADY_EXISTS, f"The form already has a component {arguments.name}.")
    facts = await reading(call, lambda code: classes_for(code, form).facts(arguments.class_name))
    mode = arguments.parent_mode or (None if arguments.parent else ParentMode.SELECTED)
    homes = await editing.homes(call, arguments.class_name)
    parent = components.container(arguments.parent, mode, facts.visual if facts else None, homes) or components.root
    bounds = (
        None if value < 0 else str(value) for value in (arguments.x, arguments.y, arguments.width, arguments.height)
    )
    name = await designer.create_component(form, arguments.class_name, arguments.name, Placement(parent.name, *bounds))
    await designer.select_components(form, [name] if arguments.select else editing.state.selection, focus=False)
    outcome = await editing.outcome()
    return Created(
        **outcome, component=ComponentRow.of(editing.components.named(name)), selection=editing.state.selection
    )


@frozen
class MoveArguments(ComponentArguments):
    x: float | None = argument("Within its parent.", None, minimum=-_LARGEST, maximum=_LARGEST)
    y: float | None = argument("", None, minimum=-_LARGEST, maximum=_LARGEST)
    width: float | None = argument("", None, minimum=0, maximum=_LARGEST)
    height: float | None = argument("", None, minimum=0, maximum=_LARGEST)
    parent: str | None = argument("The new container.", None)
    parent_mode: ParentMode = argument("", ParentMode.EXPLICIT)


@frozen(kw_only=True)
class Moved(Changed):
    component: ComponentRow
    parent_changed: bool
    changed: bool
    properties: dict[str, str | None]
    x: float | None
    y: float | None


@tool(Area.DESIGNER, Effect.CHANGES, change_form)
async def form_component_move(call: Call, arguments: MoveArguments) -> Moved:
    """Moves or resizes a component, or gives it another parent. What is left out stays."""
    editing = await Editing.of(call, arguments)
    components, designer, form = editing.components, editing.designer, editing.form
    component = components.named(arguments.component)
    if component is components.root:
        raise DaiError(Code.READ_ONLY, "The form itself is not moved. Set ClientWidth and ClientHeight instead.")
    homes = await editing.homes(call, component.class_name)
    parent = components.container(arguments.parent, arguments.parent_mode, component.visual, homes)
    new_parent = parent.name if parent and parent.name != component.parent else None
    if new_parent and components.own(component.name, "given another parent") in components.upwards(parent):
        raise DaiError(Code.INVALID_ARGUMENT, f"{component.name} cannot go into itself, or into its own child.")
    places = _FMX_PLACES if form.suffix.lower() == ".fmx" and component.visual is not False else _PLACES
    before = await designer.properties(form, component.name, places)
    bounds = (as_text(value) or None for value in (arguments.x, arguments.y, arguments.width, arguments.height))
    await designer.move_component(form, component.name, Placement(new_parent, *bounds))
    outcome, after = await editing.outcome(), await designer.properties(form, component.name, places)
    values = {one.name: one.value for one in after}
    x, y = (_number(values.get(name)) for name in places[:2])
    return Moved(
        **outcome,
        component=ComponentRow.of(editing.components.named(component.name)),
        parent_changed=new_parent is not None,
        changed=new_parent is not None or after != before,
        properties=values,
        x=x,
        y=y,
    )


def _number(text: str | None) -> float | None:
    try:
        return float(text or "")
    except ValueError:
        return None


@frozen(kw_only=True)
class Deleted(Changed):
    component: ComponentRow
    deleted: bool


@tool(Area.DESIGNER, Effect.CHANGES, change_form)
async def form_component_delete(call: Call, arguments: ComponentArguments) -> Deleted:
    """Deletes a component with its children, their fields and the references to them."""
    editing = await Editing.of(call, arguments)
    component = editing.components.own(arguments.component, "deleted")
    await editing.designer.delete_component(editing.form, component.name)
    outcome = await editing.outcome()
    return Deleted(**outcome, component=ComponentRow.of(component), deleted=component.name not in editing.components)
