"""Reference folders, and the switches in `settings.toml`."""

import asyncio
from pathlib import PurePath

from attrs import asdict, frozen

from application.calls.declaration import NoArguments
from application.control.actions import Panel, action
from application.ports.client import Json
from application.ports.disk import Disk
from domain.errors import Code, DaiError


@frozen
class Preferences:
    """What is left out stays as it is."""

    references: tuple[str, ...] | None = None
    references_always_readable: bool | None = None
    allow_start_stop: bool | None = None
    start_with_ide: bool | None = None
    replace_tabs: bool | None = None
    access_log: bool | None = None


@frozen
class SaveArguments(Preferences):
    former_references: tuple[str, ...] | None = None
    """The list that the owner began to edit."""


@action
async def preferences(panel: Panel, arguments: NoArguments) -> Json:
    scope = await panel.scope()

    def read() -> Json:
        roots = [
            {"folder": root.directory, "alias": root.alias, "exists": _is_folder(scope.disk, root.directory)}
            for root in scope.boundary.references
        ]
        values = {name: getattr(scope.settings, name) for name in asdict(Preferences())}
        return values | {"references": _written_references(panel), "roots": roots}

    return await asyncio.to_thread(read)


@action
async def save_preferences(panel: Panel, arguments: SaveArguments) -> None:
    values = {name: value for name, value in asdict(arguments).items() if value is not None}
    former = values.pop("former_references", None)
    if former is not None and list(former) != await asyncio.to_thread(_written_references, panel):
        raise DaiError(
            Code.HASH_CONFLICT,
            "The reference folders have changed meanwhile, so nothing was saved. Discard shows them.",
        )
    if arguments.references is not None:
        # Explorer's "Copy as path" adds quotes.
        values["references"] = [folder for line in arguments.references if (folder := line.strip().strip('"'))]
    await asyncio.to_thread(panel.settings.change, values)


def _written_references(panel: Panel) -> list[str]:
    return list(panel.settings.written().get("references", ()))


def _is_folder(disk: Disk, path: PurePath) -> bool:
    return bool((info := disk.info(path)) and info.is_folder)
