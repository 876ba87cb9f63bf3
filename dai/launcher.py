"""The launcher: DAI's protocol handling and accounting, with three tools of its own and no listener."""

import asyncio
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from attrs import frozen
from dependency_injector import providers

from adapters.compilers.installed import InstalledCompilers
from adapters.desktop import lazarus
from adapters.desktop.local import LocalDesktop
from adapters.home.folder import Home
from adapters.machine.delphi import installations
from adapters.plugin_setup.ides import supported_ides
from adapters.stdio.endpoint import Endpoint
from adapters.stdio.serving import StreamServer
from application.calls.catalog import Catalog
from application.launcher.instances import RegisteredIde
from application.launcher.launcher import Launcher
from application.launcher.tools import INSTRUCTIONS, launcher_tools
from application.mcp.methods import ServerInfo
from application.ports.desktop import Program
from application.ports.settings import RunOptions
from dai.container import Container, IdeChoice, assemble
from dai.probing import ServerProbe
from dai.version import VERSION
from domain.connections import SHARED_NAME
from domain.errors import DaiError
from domain.ide_programs import delphi_of_key, profile_argument

NAME = "dai_start"


@frozen
class LauncherOptions:
    ide: Path | None = None
    profile: str | None = None
    arguments: Sequence[str] = ()
    connection: str = SHARED_NAME
    address: Endpoint | None = None
    registered_version: str | None = None


def assemble_launcher(home: Home, options: LauncherOptions) -> Container:
    container = assemble(home, RunOptions(), IdeChoice.HEADLESS, in_memory=True)
    home.create()
    registry_key = ""
    # On a first start this also adopts the original's settings, whose switch may be off.
    with suppress(DaiError):
        registry_key = container.connections().named(options.connection).registry_key
    find_ide: Callable[[], RegisteredIde | None] = partial(_registered, options, registry_key)
    # A bad profile is refused now, where the user sees it.
    find_ide()
    launcher = Launcher(
        LocalDesktop(home.folder, home.token, _delphis, lambda: container.settings().settings().pass_environment),
        container.settings(),
        find_ide,
        ServerProbe(home, container.connections(), options.connection, options.address),
        VERSION,
        options.registered_version,
    )
    container.catalog.override(providers.Object(Catalog(launcher_tools(launcher))))
    container.info.override(providers.Object(ServerInfo(NAME, "DAI launcher", VERSION, INSTRUCTIONS)))
    container.services.add_kwargs(has_projects=False)
    # Its calls end by themselves, and it has no job_status to collect a job with.
    container.jobs.add_kwargs(patience=sys.maxsize)
    return container


async def serve(container: Container, source: BinaryIO, output: BinaryIO) -> None:
    mcp, accounting = container.mcp(), container.accounting()
    storing = asyncio.create_task(accounting.keep_storing())
    try:
        await StreamServer(mcp, output).run(source)
    finally:
        storing.cancel()
        await accounting.store()
        await mcp.close()
        container.shutdown_resources()


def _registered(options: LauncherOptions, registry_key: str) -> RegisteredIde | None:
    """A profile's own connection says which Delphi and profile it is for, unless --ide does."""
    version, profile = delphi_of_key("" if options.ide else registry_key)
    found = options.ide or _installed(version)
    if found is None:
        return None
    executable = lazarus.behind_starter(found.resolve(), options.arguments) if found.is_absolute() else found
    profile = profile if options.profile is None else options.profile
    chosen = [] if profile is None else [profile_argument(executable, profile)]
    return RegisteredIde(executable, (*chosen, *options.arguments))


def _installed(version: str | None) -> Path | None:
    for delphi in supported_ides(installations()):
        if version in (None, delphi.release.version):
            return delphi.executable
    lazbuild = None if version else InstalledCompilers().lazbuild()
    return lazarus.starter_beside(Path(lazbuild)) if lazbuild else None


def _delphis() -> dict[Path, Program]:
    return {
        Path(os.path.realpath(ide.executable)): Program(
            ide_version=ide.release.version, delphi_version=str(ide.release.number)
        )
        for ide in supported_ides(installations())
    }
