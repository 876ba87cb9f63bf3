"""Checks of DAI itself, its folder, its server, the plug-in's installation and the programs that it runs."""

import platform
import sys
from collections.abc import Callable, Iterator

from adapters.gdb.system import find_gdb
from adapters.home.folder import Home
from adapters.plugin_setup.delphi import State
from dai.cli.plugin import plugin_status
from dai.client import call_tool
from dai.container import Container
from dai.doctor.report import Line, Verdict
from dai.finding import running_server
from dai.version import VERSION
from domain.builds.versions import name_of
from domain.errors import DaiError
from domain.references import LAZARUS_ALIASES


def check_installation(container: Container) -> Iterator[Line]:
    yield Line(Verdict.OK, f"DAI {VERSION}", f"Python {platform.python_version()} on {sys.platform}")
    checks: list[tuple[str, Callable[[Container], Iterator[Line]]]] = [
        ("Settings", _settings),
        ("Journal and buffers", _stores),
        ("Server", _server),
        ("Plug-in", _plugin),
        ("dcc32", _delphi_compilers),
        ("gdb", _debugger),
        ("lazbuild", _lazarus),
        ("fpc", _free_pascal),
    ]
    for subject, check in checks:
        try:
            yield from check(container)
        except (DaiError, OSError) as error:
            yield Line(Verdict.FAILED, subject, str(error))


def _settings(container: Container) -> Iterator[Line]:
    home: Home = container.home()
    home.create()
    store = container.settings()
    store.trust(home.folder)
    yield Line(Verdict.OK, "Settings", f"in {home.folder}; ANSI code page {container.machine().code_page}")
    for folder in store.settings().references:
        if container.disk().info(folder) is None:
            yield Line(Verdict.FAILED, "Reference root", f"{folder} does not exist")


def _stores(container: Container) -> Iterator[Line]:
    unsaved = [buffer for buffer in container.buffer_store().load() if buffer.modified]
    yield Line(Verdict.OK, "Journal", f"{container.journal().count()} entries")
    for buffer in unsaved:
        yield Line(Verdict.NOTE, "Unsaved headless edits", str(buffer.path))


def _server(container: Container) -> Iterator[Line]:
    endpoint = running_server(container.home())
    if endpoint is None:
        container.sockets().bind(container.settings().settings().port).close()
        yield Line(Verdict.NOTE, "Server", "not running; its port is free")
    elif endpoint.version != VERSION:
        yield Line(Verdict.FAILED, "Server", f"it is version {endpoint.version}; `dai stop` replaces it")
    else:
        status = call_tool(endpoint, "ide_status", {})
        yield Line(Verdict.OK, "Server", f"answers on port {endpoint.port}; back end {status['backend']}")
        if status["warning"]:
            yield Line(Verdict.NOTE, "Server", status["warning"])


def _debugger(container: Container) -> Iterator[Line]:
    gdb = find_gdb()
    yield (
        Line(Verdict.OK, "gdb", str(gdb))
        if gdb
        else Line(Verdict.NOTE, "gdb", "not found, or too old; it debugs without the IDE")
    )


def _lazarus(container: Container) -> Iterator[Line]:
    lazbuild = container.compilers().lazbuild()
    if lazbuild is None:
        yield Line(Verdict.NOTE, "lazbuild", "not found; it builds .lpi projects without the IDE")
        return
    yield Line(Verdict.OK, "lazbuild", str(lazbuild))
    folders = container.machine().lazarus_folders()
    for alias in LAZARUS_ALIASES:
        folder = folders.get(alias.strip("%"))
        yield Line(Verdict.OK if folder else Verdict.NOTE, alias, folder or "not found; name it with --reference")


def _delphi_compilers(container: Container) -> Iterator[Line]:
    for delphi in container.machine().delphis():
        studio = container.compilers().studio(str(delphi.root))
        name = name_of(delphi.compiler_version) if delphi.compiler_version else "Delphi of an unknown version"
        if studio and studio.dcc32:
            yield Line(Verdict.OK, "dcc32", f"{studio.dcc32}; {name}")
        else:
            yield Line(Verdict.NOTE, "dcc32", f"not found in {delphi.root}; {name}")


def _free_pascal(container: Container) -> Iterator[Line]:
    if fpc := container.compilers().free_pascal():
        yield Line(Verdict.OK, "fpc", f"{fpc.executable}; {fpc.version} for {fpc.target}")
    else:
        yield Line(Verdict.NOTE, "fpc", "not found; it builds programs where there is no Delphi")


def _plugin(container: Container) -> Iterator[Line]:
    status = plugin_status(container.home())
    if not status.ides:
        yield Line(Verdict.NOTE, "Delphi 11 to 13", "not found")
    harmless = (State.NOT_INSTALLED, State.OUTDATED, State.OF_UNKNOWN_VERSION)
    verdicts = {State.INSTALLED: Verdict.OK} | dict.fromkeys(harmless, Verdict.NOTE)
    for found in status.ides:
        remedy = "" if found.state is State.INSTALLED else "; run `dai plugin install`"
        yield Line(verdicts.get(found.state, Verdict.FAILED), str(found.ide), f"plug-in {found.state}{remedy}")
        for package in found.original_packages:
            yield Line(Verdict.NOTE, str(found.ide), f"also loads the original DAI, which takes port 7331: {package}")
    for copy in status.copies:
        if copy.problem:
            yield Line(Verdict.NOTE, f"Plug-in for {copy.binding.title()}", copy.problem)
