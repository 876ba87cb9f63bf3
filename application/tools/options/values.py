"""Reading and changing a project's options."""

import asyncio
from pathlib import PurePath

from attrs import frozen

from application.calls import needs
from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.fitting import fitting
from application.projects.keeper import keeper_of
from application.projects.needs import change_model, chosen, require_model
from application.tools.arguments import OFFSET, ProjectArguments
from domain.errors import Code, DaiError
from domain.permissions.levels import Group, Need
from domain.projects import options
from domain.projects.option_rules import runs_commands
from domain.projects.option_table import OptionScope, OptionTable
from domain.projects.options import MergeMode, Option

_PAGE_BYTES = 1_000_000
_SEMANTICS = "Macros are not expanded, and a list is shown without the $(Name) by which it inherits."


@frozen
class Configuration:
    key: str
    name: str
    platform: str | None
    parent: str | None

    @classmethod
    def of(cls, scope: OptionScope) -> "Configuration":
        return cls(scope.key, scope.name, scope.platform, scope.parent)


@frozen
class Configurations:
    project: PurePath
    active_configuration: str | None
    active_platform: str | None
    configurations: list[Configuration]
    platforms: tuple[str, ...]


async def _needs_to_read(call: Call, arguments: ProjectArguments) -> list[Need]:
    require_model(await chosen(call, arguments))
    (await keeper_of(call)).check_models()
    return await needs.read_project(call, arguments)


async def _table(call: Call, arguments: ProjectArguments) -> tuple[PurePath, OptionTable]:
    project = await chosen(call, arguments)
    return project.file, await (await keeper_of(call)).options(project)


@tool(Area.OPTIONS, Effect.READS, _needs_to_read, quiet=True)
async def project_options_configurations(call: Call, arguments: ProjectArguments) -> Configurations:
    """Lists a project's build configurations with their keys and parents, and its platforms."""
    file, table = await _table(call, arguments)
    rows = [Configuration.of(scope) for scope in table.scopes]
    return Configurations(file, table.active_configuration, table.active_platform, rows, table.platforms)


@frozen
class ReadArguments(ProjectArguments):
    configuration: str = argument("A name or key.", "active")
    platform: str = argument("Empty for all platforms.", "active")
    names: tuple[str, ...] = argument("Default: every option that the project sets.", (), max_items=1000)
    maximum_options: int = argument("", 200, minimum=1, maximum=1000)
    offset: int = argument(OFFSET, 0, minimum=0)


@frozen(kw_only=True)
class Options:
    project: PurePath
    configuration: Configuration
    options: list[Option]
    option_count: int
    truncated: bool
    next_offset: int | None
    value_semantics: str = _SEMANTICS
    enumeration_scope: str


@tool(Area.OPTIONS, Effect.READS, _needs_to_read)
async def project_options_read(call: Call, arguments: ReadArguments) -> Options:
    """Reads options such as DCC_Define: the effective value, the configuration's own, and where each comes from."""
    return await asyncio.to_thread(_page, *await _table(call, arguments), arguments)


def _page(file: PurePath, table: OptionTable, arguments: ReadArguments) -> Options:
    scope = options.choose(table, arguments.configuration, arguments.platform)
    names = list(dict.fromkeys(arguments.names)) or options.explicit_names(table, scope)
    wanted = names[arguments.offset : arguments.offset + arguments.maximum_options]
    found = fitting(options.resolve_all(table, scope, wanted), _PAGE_BYTES)
    end = arguments.offset + len(found)
    return Options(
        project=file,
        configuration=Configuration.of(scope),
        options=found,
        option_count=len(names),
        truncated=len(names) > end,
        next_offset=end if len(names) > end else None,
        enumeration_scope="requested_names" if arguments.names else "explicit_properties",
    )


@frozen
class RemoveArguments(ProjectArguments):
    configuration: str = argument("A name or key; Base for all.", min_length=1)
    platform: str = argument("Such as Win32; empty for all.")
    name: str = argument("Such as DCC_Define. options_search finds names.", min_length=1, max_length=256)

    def __attrs_post_init__(self) -> None:
        if "active" in (self.configuration.strip().lower(), self.platform.strip().lower()):
            raise DaiError(Code.INVALID_ARGUMENT, "A change must name its configuration and platform, not `active`.")


@frozen
class SetArguments(RemoveArguments):
    value: str = argument("It replaces this configuration's own value. Lists use semicolons.", max_length=65_536)
    merge_mode: MergeMode = argument("Whether a list still inherits.", MergeMode.PRESERVE)


@frozen(kw_only=True)
class Changed:
    project: PurePath
    configuration: Configuration
    previous: Option
    option: Option
    changed: bool
    modified: bool
    saved: bool
    value_semantics: str = _SEMANTICS
    entry_id: int | None
    merge_mode: MergeMode | None = None
    merge_mode_applied: bool | None = None
    removed: bool | None = None


async def _needs_to_set(call: Call, arguments: SetArguments) -> list[Need]:
    """A build event is a command that the user's own next build would run."""
    found, project = await change_model(call, arguments), await chosen(call, arguments)
    return [*found, *([Need(Group.EXECUTE, project.file)] if runs_commands(arguments.name) else [])]


@tool(Area.OPTIONS, Effect.CHANGES, _needs_to_set, core=True)
async def project_option_set(call: Call, arguments: SetArguments) -> Changed:
    """Sets an option for one configuration and platform. In an IDE, project_save saves it."""
    return await _change(call, arguments, arguments.value, arguments.merge_mode)


@tool(Area.OPTIONS, Effect.CHANGES, change_model)
async def project_option_remove(call: Call, arguments: RemoveArguments) -> Changed:
    """Removes a configuration's own value of an option, so that it inherits. In an IDE, project_save saves it."""
    return await _change(call, arguments, None, None)


async def _change(call: Call, arguments: RemoveArguments, value: str | None, mode: MergeMode | None) -> Changed:
    project, keeper = await chosen(call, arguments), await keeper_of(call)

    async def state() -> tuple[OptionTable, OptionScope, Option]:
        table = await keeper.options(project)
        scope = options.choose(table, arguments.configuration, arguments.platform)
        return table, scope, await asyncio.to_thread(options.resolve, table, scope, arguments.name)

    table, scope, previous = await state()
    change = options.plan_change(table, scope, arguments.name, value, mode or MergeMode.PRESERVE)
    is_due = (
        previous.has_local_value
        if value is None
        else (previous.local_value, previous.merged) != (change.value, change.merged)
    )
    entry_id = await keeper.change_option(project, change) if is_due else None
    _, scope, option = await state()
    held = await call.services.editors.held(project.file)
    is_unsaved = bool(held and held.content.modified)
    return Changed(
        project=project.file,
        configuration=Configuration.of(scope),
        previous=previous,
        option=option,
        changed=option != previous,
        modified=is_unsaved,
        saved=entry_id is not None and not is_unsaved,
        entry_id=entry_id,
        merge_mode=mode,
        merge_mode_applied=None if mode is None else bool(option.merged) == change.merged,
        removed=previous.has_local_value and not option.has_local_value if value is None else None,
    )
