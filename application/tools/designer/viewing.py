"""Looking at a form and its components."""

import asyncio
from collections.abc import Mapping
from pathlib import PurePath

from attrs import evolve, frozen

from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.designer import caveats
from application.designer.choosing import change_form, designer_for, form_of, read_form
from application.designer.from_text import TextDesigner
from application.designer.placing import Components
from application.ports.designer import DesignedComponent, Designer, PropertyValue
from application.ports.ide import Capability
from application.tools.arguments import OFFSET, warning
from domain.errors import Code, DaiError
from domain.permissions.levels import Need
from domain.search.patterns import TextPattern
from domain.wording import some_names

_SHOWN_CHARACTERS = 4096
_NAMED_CHARACTERS = 1_000_000
"""Of a property that the caller names."""
_INSPECTED_PROPERTIES = 250
_NAMED = 10
_IDE_LIMIT = "The IDE lists no more components. form_show_as_text makes DAI read the whole form."


@frozen
class FormArguments:
    file: str = argument("The form or its unit.", min_length=1)


@frozen
class ComponentArguments(FormArguments):
    component: str = argument("Its name; in a frame, Frame1.Edit1.", min_length=1, max_length=1024)


@frozen
class ComponentRow:
    name: str
    class_name: str
    parent: str | None
    visual: bool | None
    inherited: bool
    properties: dict[str, str | None] | None = None

    @classmethod
    def of(cls, one: DesignedComponent) -> "ComponentRow":
        return cls(one.name, one.class_name, one.parent, one.visual, one.inherited)


@frozen
class TextShown:
    file: PurePath
    text_mode_requested: bool
    source_editor_available: bool


@tool(Area.DESIGNER, Effect.SHOWS, change_form)
async def form_show_as_text(call: Call, arguments: FormArguments) -> TextShown:
    """Gives a form a text buffer, for the edits that the other form tools cannot make."""
    scope, form = await call.scope(), await form_of(call, arguments)
    designer = (
        scope.ide_for(Capability.DESIGNER) if scope.offers(Capability.DESIGNER) else await designer_for(call, form)
    )
    await designer.show_form(form, as_text=True)
    held = await call.services.editors.held(form)
    return TextShown(form, True, held is not None and held.content.loaded_as == "text")


@frozen
class DesignerShown:
    file: PurePath
    shown: bool = True


async def _needs_a_window(call: Call, arguments: FormArguments) -> list[Need]:
    (await call.scope()).ide_for(Capability.DESIGNER)
    return await read_form(call, arguments)


@tool(Area.DESIGNER, Effect.SHOWS, _needs_a_window)
async def form_show_designer(call: Call, arguments: FormArguments) -> DesignerShown:
    """Shows a form in the IDE's designer."""
    form = await form_of(call, arguments)
    await (await call.scope()).ide_for(Capability.DESIGNER).show_form(form, as_text=False)
    return DesignerShown(form)


@frozen
class InspectArguments(FormArguments):
    maximum_results: int = argument("", 200, minimum=1, maximum=4096)
    offset: int = argument(OFFSET, 0, minimum=0)


@frozen(kw_only=True)
class Inspected:
    file: PurePath
    module_file: PurePath | None
    root_name: str
    root_type: str
    modified: bool
    string_values_maximum_characters: int = _SHOWN_CHARACTERS
    components: list[ComponentRow]
    components_truncated: bool
    next_offset: int | None
    selection: tuple[str, ...]
    warning: str | None


@tool(Area.DESIGNER, Effect.READS, read_form)
async def form_designer_inspect(call: Call, arguments: InspectArguments) -> Inspected:
    """Lists a form's components with their parents and scalar properties, and the selection."""
    form = await form_of(call, arguments)
    designer = await designer_for(call, form)
    found = await designer.designed_form(form, with_properties=True)
    end = arguments.offset + arguments.maximum_results
    page = found.components[arguments.offset : end]
    cut = ", ".join(one.name for one in page if len(one.properties) > _INSPECTED_PROPERTIES)
    notice = f"Only the first {_INSPECTED_PROPERTIES} properties are shown of {cut}. form_component_properties has all."
    values = {f"{one.name}.{value.name}": value for one in page for value in one.properties[:_INSPECTED_PROPERTIES]}
    return Inspected(
        file=form,
        module_file=found.module_file,
        root_name=found.components[0].name,
        root_type=found.components[0].class_name,
        modified=found.modified,
        components=[
            evolve(
                ComponentRow.of(one),
                properties={value.name: shortened(value).value for value in one.properties[:_INSPECTED_PROPERTIES]},
            )
            for one in page
        ],
        components_truncated=found.truncated or len(found.components) > end,
        next_offset=end if len(found.components) > end else None,
        selection=found.selection,
        warning=warning(
            await caveats.of_form(call, designer, form),
            notice if cut else None,
            _of_long_values(values, designer, _SHOWN_CHARACTERS),
            _IDE_LIMIT if found.truncated else None,
        ),
    )


def shortened(value: PropertyValue, limit: int = _SHOWN_CHARACTERS) -> PropertyValue:
    return evolve(value, value=value.value and value.value[:limit])


def _of_long_values(values: Mapping[str, PropertyValue], designer: Designer, limit: int) -> str | None:
    """Names the values that are cut. Whoever writes such a value back would lose its end."""
    is_own = isinstance(designer, TextDesigner)
    # An IDE has cut them already.
    longest_whole = limit if is_own else _SHOWN_CHARACTERS - 1
    names = [name for name, value in values.items() if len(value.value or "") > longest_whole]
    if not names:
        return None
    way_out = "form_show_as_text and file_read have it whole"
    if is_own and limit == _SHOWN_CHARACTERS:
        way_out = "Name one in `properties` of form_component_properties to get it whole"
    return f"These values are cut, so do not write them back: {some_names(names, _NAMED)}. {way_out}."


@frozen
class SearchArguments(FormArguments):
    query: str = argument("Part of the name.", "", max_length=256)
    class_name: str = argument("The whole class name.", "")
    parent: str | None = argument("The whole name of the direct parent.", None)
    use_regex: bool = argument("", False)
    case_sensitive: bool = argument("", False)
    maximum_results: int = argument("", 100, minimum=1, maximum=4096)

    @property
    def pattern(self) -> TextPattern:
        return TextPattern(self.query, self.use_regex, self.case_sensitive)

    def __attrs_post_init__(self) -> None:
        _ = self.pattern


@frozen
class FoundComponents:
    file: PurePath
    components: list[ComponentRow]
    matched_components: int
    components_truncated: bool
    warning: str | None


@tool(Area.DESIGNER, Effect.READS, read_form)
async def form_components_search(call: Call, arguments: SearchArguments) -> FoundComponents:
    """Finds a form's components by name, class and parent."""
    form, pattern = await form_of(call, arguments), arguments.pattern
    designer = await designer_for(call, form)
    found = await designer.designed_form(form, with_properties=False)

    def fits(one: DesignedComponent) -> bool:
        pairs = ((arguments.class_name, one.class_name), (arguments.parent, one.parent or ""))
        return all(not wanted or wanted.lower() == own.lower() for wanted, own in pairs) and pattern.occurs_in(one.name)

    matched = await asyncio.to_thread(lambda: [ComponentRow.of(one) for one in found.components if fits(one)])
    has_more = len(matched) > arguments.maximum_results
    notes = warning(
        await caveats.of_form(call, designer, form),
        "More components match: raise maximum_results, or narrow the search." if has_more else None,
        _IDE_LIMIT if found.truncated else None,
    )
    return FoundComponents(form, matched[: arguments.maximum_results], len(matched), found.truncated or has_more, notes)


@frozen
class PropertyArguments(ComponentArguments):
    properties: tuple[str, ...] = argument("Such as Font.Size. Default: all.", (), max_items=1000)
    maximum_results: int = argument("", 1000, minimum=1, maximum=5000)
    offset: int = argument(OFFSET, 0, minimum=0)


@frozen
class Properties:
    file: PurePath
    component: ComponentRow
    properties: list[PropertyValue]
    count: int
    truncated: bool
    next_offset: int | None
    warning: str | None


@tool(Area.DESIGNER, Effect.READS, read_form)
async def form_component_properties(call: Call, arguments: PropertyArguments) -> Properties:
    """Reads a component's properties and events, with their types and choices."""
    form = await form_of(call, arguments)
    designer = await designer_for(call, form)
    component = Components(await designer.designed_form(form, with_properties=False)).named(arguments.component)
    values = list(await designer.properties(form, component.name, arguments.properties))
    if lacking := {name.lower() for name in arguments.properties} - {value.name.lower() for value in values}:
        raise DaiError(Code.NOT_FOUND, f"{component.class_name} publishes no property {min(lacking)[:100]}.")
    end = arguments.offset + arguments.maximum_results
    page, is_cut = values[arguments.offset : end], len(values) > end
    names = [value.name for value in page]
    limit = _NAMED_CHARACTERS if arguments.properties else _SHOWN_CHARACTERS
    notes = warning(
        await caveats.of_form(call, designer, form),
        await caveats.of_component(call, designer, form, component.name, names, is_all=not arguments.properties),
        _of_long_values({value.name: value for value in page}, designer, limit),
    )
    shown = [shortened(value, limit) for value in page]
    return Properties(form, ComponentRow.of(component), shown, len(values), is_cut, end if is_cut else None, notes)
