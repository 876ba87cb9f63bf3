"""Reference folders, variables to pass, and the switches in `settings.toml`."""

import asyncio
from pathlib import PurePath

from attrs import asdict, frozen

from application.calls.declaration import NoArguments
from application.control.actions import Panel, action
from application.ports.client import Json
from application.ports.disk import Disk
from domain.errors import Code, DaiError

_LISTS = {"references": "reference folders", "pass_environment": "environment variables"}


@frozen
class Preferences:
    """What is left out stays as it is."""

    references: tuple[str, ...] | None = None
    references_always_readable: bool | None = None
    allow_start_stop: bool | None = None
    start_with_ide: bool | None = None
    replace_tabs: bool | None = None
    access_log: bool | None = None
    pass_environment: tuple[str, ...] | None = None


@frozen
class SaveArguments(Preferences):
    """With each list as it was when the owner began to edit it."""

    former_references: tuple[str, ...] | None = None
    former_pass_environment: tuple[str, ...] | None = None


@action
async def preferences(panel: Panel, arguments: NoArguments) -> Json:
    scope = await panel.scope()

    def read() -> Json:
        roots = [
            {"folder": root.directory, "alias": root.alias, "exists": _is_folder(scope.disk, root.directory)}
            for root in scope.boundary.references
        ]
        values = {name: getattr(scope.settings, name) for name in asdict(Preferences())}
        return values | {"references": panel.settings.written().get("references", []), "roots": roots}

    return await asyncio.to_thread(read)


@action
async def save_preferences(panel: Panel, arguments: SaveArguments) -> None:
    values = {name: value for name, value in asdict(arguments).items() if value is not None}
    written = await asyncio.to_thread(panel.settings.written)
    for key, title in _LISTS.items():
        former = values.pop(f"former_{key}", None)
        if former is not None and list(former) != written.get(key, []):
            message = f"The {title} have changed meanwhile, so they were not saved. Discard shows them."
            raise DaiError(Code.HASH_CONFLICT, message)
        if key in values:
            # Explorer's "Copy as path" adds quotes.
            values[key] = [item for line in values[key] if (item := line.strip().strip('"'))]
    await asyncio.to_thread(panel.settings.change, values)


def _is_folder(disk: Disk, path: PurePath) -> bool:
    return bool((info := disk.info(path)) and info.is_folder)
