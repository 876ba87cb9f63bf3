"""The components that can be put on a form."""

from attrs import frozen

from application.calls import needs
from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.designer.from_text import TextDesigner
from application.ports.designer import Designer, PaletteItem
from application.ports.ide import Capability
from application.tools.arguments import warning
from domain.designer.classes import Framework
from domain.permissions.levels import Group, Need
from domain.wording import some_names

_MORE = "More components match: raise maximum_results, or narrow query or category."


@frozen
class PaletteArguments:
    query: str = argument("Part of the class name.", "", max_length=256)
    category: str = argument("Part of the page's name.", "", max_length=256)
    include_unavailable: bool = argument("Also those that the IDE does not offer for the form that it shows.", False)
    maximum_results: int = argument("", 500, minimum=1, maximum=4096)


@frozen(kw_only=True)
class Palette:
    components: list[PaletteItem]
    count: int
    total_examined: int
    matched_count: int
    truncated: bool
    query: str
    category: str
    include_unavailable: bool
    maximum_results: int
    context_note: str
    warning: str | None


@tool(Area.DESIGNER, Effect.READS, needs.overview)
async def form_palette_list(call: Call, arguments: PaletteArguments) -> Palette:
    """Lists the component classes that form_component_create can use."""
    scope = await call.scope()
    project = scope.workspace.active
    is_fmx = project is not None and (project.description.framework_type or "").upper() == "FMX"
    framework = Framework.LCL if project and project.is_lazarus else Framework.FMX if is_fmx else Framework.VCL
    designer: Designer = TextDesigner(call, framework)
    note = f"The standard {framework.name} components, and those that the sources in reach register."
    if scope.offers(Capability.DESIGNER):
        designer, note = scope.ide_for(Capability.DESIGNER), "The IDE's palette, for the form that its designer shows."
    items = await designer.palette()
    matched = [
        item
        for item in items
        if arguments.query.lower() in item.class_name.lower()
        and arguments.category.lower() in (item.category or "").lower()
        and (arguments.include_unavailable or item.available is not False)
    ]
    return Palette(
        components=matched[: arguments.maximum_results],
        count=min(len(matched), arguments.maximum_results),
        total_examined=len(items),
        matched_count=len(matched),
        truncated=len(matched) > arguments.maximum_results,
        query=arguments.query,
        category=arguments.category,
        include_unavailable=arguments.include_unavailable,
        maximum_results=arguments.maximum_results,
        context_note=note,
        warning=warning(
            _MORE if len(matched) > arguments.maximum_results else None,
            await _unread_projects(call) if isinstance(designer, TextDesigner) else None,
        ),
    )


async def _unread_projects(call: Call) -> str | None:
    """This tool asks for no permission, so it may have to do without a project's own components."""
    readable = await call.readable()
    projects = (await call.scope()).workspace.projects
    names = [project.name for project in projects if Need(Group.PROJECT_READ, project.file) not in readable]
    if not names:
        return None
    return f"Components that {some_names(names)} registers are left out, until the user allows project_read there."
