"""The methods that answer at once: lists, page by page, and completion."""

import asyncio
import base64
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from application.calls.call import Call, Services
from application.calls.declaration import Area, Offering, Prompt, Resource, Tool
from application.mcp.completion import completions
from application.mcp.messages import RpcCode, RpcError, object_at, text_at
from application.ports.client import Caller, Json
from application.ports.settings import SettingsStore
from domain.errors import Code, DaiError

PAGE_SIZE = 200
"""More than DAI's own tools, since some clients read only the first page."""
_COMPLETIONS = 100
_ALWAYS_SERVED = (Area.JOBS, Area.LAUNCHER)


class Listing:
    def __init__(self, services: Services, settings: SettingsStore) -> None:
        self._services = services
        self._catalog = services.catalog
        self._settings = settings
        self.methods = {
            "tools/list": self._tools,
            "prompts/list": self._prompts,
            "resources/list": self._resources,
            "resources/templates/list": self._templates,
            "completion/complete": self._complete,
        }

    async def tool(self, name: str, caller: Caller) -> Tool:
        tool, areas = self._catalog.all(Tool).get(name), await self._areas()
        if tool is None:
            near = get_close_matches(name[:100], self._catalog.all(Tool), 3)
            hint = f"Did you mean {' or '.join(near)}?" if near else "tools/list names them all."
            raise DaiError(Code.UNKNOWN_TOOL, f"There is no tool {name[:100]!r}. {hint}")
        if not _is_served(tool, caller, areas):
            why = (
                "It is on /mcp, but not on /mcp/core"
                if caller.core_only
                else "The owner's `areas` setting leaves it out"
            )
            raise DaiError(Code.UNKNOWN_TOOL, f"{name} is not served here. {why}.")
        return tool

    def prompt(self, name: str) -> Prompt:
        if prompt := self._catalog.all(Prompt).get(name):
            return prompt
        raise RpcError(RpcCode.INVALID_PARAMS, f"There is no prompt {name[:100]!r}.")

    def resource(self, uri: str) -> tuple[Resource, Json] | None:
        """With the values of its template's variables. A fixed URI wins over a template."""
        resources = sorted(self._catalog.all(Resource).values(), key=lambda one: bool(one.template.variables))
        matches = ((resource, resource.template.match(uri)) for resource in resources)
        return next(((resource, dict(values)) for resource, values in matches if values is not None), None)

    async def _areas(self) -> Sequence[Area] | None:
        try:
            return (self._settings.unchanged_settings() or await asyncio.to_thread(self._settings.settings)).areas
        except DaiError:
            # The tools stay listed, so that a call can tell the user what is wrong with the file.
            return None

    async def _tools(self, params: Json, caller: Caller) -> Json:
        areas = await self._areas()
        served = [tool for tool in self._catalog.all(Tool).values() if _is_served(tool, caller, areas)]
        listings = {tool.key: _core_listing(tool) if caller.core_only else tool.listing for tool in served}
        return _page("tools", listings, params)

    async def _prompts(self, params: Json, caller: Caller) -> Json:
        return _page("prompts", {key: prompt.listing for key, prompt in self._catalog.all(Prompt).items()}, params)

    async def _resources(self, params: Json, caller: Caller) -> Json:
        return _page("resources", self._resource_listings(templates=False), params)

    async def _templates(self, params: Json, caller: Caller) -> Json:
        return _page("resourceTemplates", self._resource_listings(templates=True), params)

    def _resource_listings(self, templates: bool) -> dict[str, Json]:
        resources = self._catalog.all(Resource).items()
        return {key: resource.listing for key, resource in resources if bool(resource.template.variables) == templates}

    async def _complete(self, params: Json, caller: Caller) -> Json:
        reference, argument = object_at(params, "ref"), object_at(params, "argument")
        offering: Offering | None = self._catalog.all(Resource).get(str(reference.get("uri")))
        if reference.get("type") == "ref/prompt":
            offering = self.prompt(text_at(reference, "name"))
        if offering is None:
            raise RpcError(RpcCode.INVALID_PARAMS, "ref names no prompt or resource template.")
        name, typed = text_at(argument, "name"), text_at(argument, "value")
        others = object_at(object_at(params, "context"), "arguments")
        values = await completions(Call(offering.name, caller, self._services, str), offering, name, typed, others)
        return {
            "completion": {"values": values[:_COMPLETIONS], "total": len(values), "hasMore": len(values) > _COMPLETIONS}
        }


def _is_served(tool: Tool, caller: Caller, areas: Sequence[Area] | None) -> bool:
    return tool.core if caller.core_only else areas is None or tool.area in _ALWAYS_SERVED or tool.area in areas


def _core_listing(tool: Tool) -> Json:
    """The core list has a size to keep. It leaves out a hint that is MCP's default, and that a text cannot be empty."""
    listing = tool.short_listing
    hints = {name: value for name, value in listing["annotations"].items() if (name, value) != ("readOnlyHint", False)}
    properties = {
        argument: {name: value for name, value in schema.items() if (name, value) != ("minLength", 1)}
        for argument, schema in listing["inputSchema"]["properties"].items()
    }
    return listing | {"annotations": hints, "inputSchema": listing["inputSchema"] | {"properties": properties}}


def _page(field: str, listings: Mapping[str, Json], params: Json) -> Json:
    """A cursor names the first entry of its page, so entries that come and go elsewhere shift nothing."""
    cursors = [base64.urlsafe_b64encode(key.encode()).decode() for key in listings]
    cursor = params.get("cursor")
    if cursor is not None and cursor not in cursors:
        raise RpcError(RpcCode.INVALID_PARAMS, "This cursor is unknown or out of date. List again from the start.")
    start = 0 if cursor is None else cursors.index(cursor)
    following = {"nextCursor": cursors[start + PAGE_SIZE]} if start + PAGE_SIZE < len(cursors) else {}
    return {field: list(listings.values())[start : start + PAGE_SIZE], **following}
