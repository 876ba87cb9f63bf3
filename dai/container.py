"""The one place that knows the concrete adapters."""

import os
import sys
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import closing
from enum import StrEnum, auto
from pathlib import Path, PurePath

from dependency_injector import containers, providers

from adapters.access_log.file import AccessLogFile
from adapters.catalogues.gettext_files import GettextFiles
from adapters.client_configs.files import DiskClientFiles
from adapters.client_configs.formats import format_of
from adapters.compilers.files import LocalBuildFiles
from adapters.compilers.installed import InstalledCompilers
from adapters.compilers.lazarus import free_pascal_version, package_link_files, source_folders
from adapters.connections.original import read_original
from adapters.connections.store import FileConnections
from adapters.disk.local import LocalDisk
from adapters.fake_ide.editor import Editor
from adapters.fake_ide.ide import FakeIde
from adapters.fake_ide.memory_disk import MemoryDisk
from adapters.headless.buffers import HeadlessBuffers, stored_buffers
from adapters.headless.disk import BufferedDisk
from adapters.headless.link import NoIde
from adapters.home.folder import Home
from adapters.home.private import write_private
from adapters.http.binding import LoopbackSockets
from adapters.index.children import WorkerProcesses
from adapters.index.store import SqliteIndexes
from adapters.machine.clients import own_program, surroundings
from adapters.machine.delphi import installations
from adapters.machine.facts import inspect_machine
from adapters.machine.packages import RegisteredPackages
from adapters.ota.link import PipeLink
from adapters.pictures.sketcher import PillowSketcher
from adapters.plugin_setup.ides import supported_ides
from adapters.processes.local import LocalProcesses
from adapters.reservations.folder import SharedFolder, reservation_folder
from adapters.settings.active_projects import FileActiveProjects
from adapters.settings.code_pages import FileCodePages
from adapters.settings.project_settings import FileProjectSettings
from adapters.settings.store import FileSettings
from adapters.sqlite.buffers import SqliteBuffers
from adapters.sqlite.journal import SqliteJournal
from adapters.sqlite.usage import SqliteUsage
from application.building.records import Builds
from application.building.workshop import Workshop
from application.button.buttons import Buttons
from application.button.situations import Situations
from application.calls.accounting import Accounting
from application.calls.call import Services
from application.calls.catalog import Catalog
from application.clients.installation import Installation
from application.clients.registrations import Registrations
from application.control.actions import Panel
from application.control.page import Page
from application.debugging.debuggers import Debuggers
from application.editing.editors import Editors
from application.editing.history import History
from application.editing.transactions import Transactions
from application.editing.unsaved import UnsavedChanges
from application.events import Events
from application.indexing.indexes import Indexes
from application.indexing.reading import OwnThread
from application.jobs.store import Jobs
from application.languages import Languages
from application.mcp.classic import ClassicEra
from application.mcp.instructions import INSTRUCTIONS
from application.mcp.listing import Listing
from application.mcp.methods import Methods, ServerInfo
from application.mcp.request_state import RequestStates
from application.mcp.server import McpServer
from application.mcp.stateless import StatelessEra
from application.mcp.subscriptions import Subscriptions
from application.offerings import built_in
from application.owner import Owner
from application.permissions.gate import PermissionGate
from application.permissions.records import PermissionRecords
from application.ports.debugger import OwnDebugger
from application.ports.processes import Processes
from application.ports.settings import Machine, RunOptions
from application.projects.errands import Errands
from application.reservations import Reservations
from application.serving import Service
from application.workspace.code_pages import page_settings
from application.workspace.loading import ProjectLoader
from application.workspace.scopes import Scopes
from dai.extensions import load_extensions
from dai.version import VERSION
from domain.permissions.boundary import Boundary
from domain.seen import SeenTexts
from domain.text.code_pages import CodePages, PageSettings


class IdeChoice(StrEnum):
    AUTO = auto()
    PIPE = auto()
    HEADLESS = auto()
    FAKE = auto()


def _journal(path: Path | None) -> Iterator[SqliteJournal]:
    with closing(SqliteJournal(path)) as journal:
        yield journal


def _buffer_store(path: Path | None) -> Iterator[SqliteBuffers]:
    with closing(SqliteBuffers(path)) as store:
        yield store


def _page_settings(store: FileSettings, options: RunOptions, machine: Machine) -> Callable[[], PageSettings]:
    return lambda: page_settings(store.settings(), options, machine)


def _fake_code_pages(loader: ProjectLoader, options: RunOptions, machine: Machine) -> Callable[[PurePath], CodePages]:
    """Like a real IDE, the fake one knows the project files and the system's page, but not DAI's settings."""
    boundary = Boundary(loader.workspace(loader.opened(options.paths)))
    return lambda path: PageSettings(options.code_page or machine.code_page).pages(boundary.project_for(path))


def _passed_variables(store: FileSettings) -> Callable[[], tuple[str, ...]]:
    return lambda: store.settings().pass_environment


def _gdb(processes: Processes, machine: Machine) -> OwnDebugger:
    from adapters.gdb.debugger import Gdb

    return Gdb(processes, machine.code_page)


def _delphis() -> dict[str, PurePath]:
    first_of_each: dict[str, PurePath] = {}
    for ide in supported_ides(installations()):
        first_of_each.setdefault(ide.release.version, ide.executable)
    return first_of_each


class Container(containers.DeclarativeContainer):
    home = providers.Dependency(instance_of=Home)
    options = providers.Dependency(instance_of=RunOptions, default=RunOptions())
    ide_choice = providers.Object(IdeChoice.AUTO)

    local_disk = providers.Singleton(LocalDisk)
    disk = providers.Callable(lambda disk: disk, local_disk)
    """The disk that projects are on."""
    journal_file = providers.Callable(lambda home: home.journal, home)
    buffers_file = providers.Callable(lambda home: home.buffers, home)
    compilers = providers.Singleton(InstalledCompilers)
    machine = providers.Singleton(
        inspect_machine,
        local_disk,
        home.provided.folder,
        providers.Callable(source_folders, compilers).provider,
        providers.Callable(package_link_files, compilers).provider,
        providers.Callable(free_pascal_version, compilers).provider,
    )
    code_pages = providers.Singleton(FileCodePages, disk, home.provided.code_pages)
    project_settings = providers.Singleton(FileProjectSettings, disk, home.provided.project_settings)
    active_projects = providers.Singleton(FileActiveProjects, local_disk, home.provided.active_projects)
    settings = providers.Singleton(FileSettings, local_disk, home.provided.settings, home.provided.trust, code_pages)
    original = providers.Callable(
        lambda home: read_original if sys.platform == "win32" and home.is_usual else None, home
    )
    connections = providers.Singleton(FileConnections, home, settings, write_private, original)
    journal = providers.Resource(_journal, journal_file)
    buffer_store = providers.Resource(_buffer_store, buffers_file)
    passed_variables = providers.Callable(_passed_variables, settings)
    page_settings = providers.Callable(_page_settings, settings, options, machine)
    loader = providers.Singleton(
        ProjectLoader, disk, machine, page_settings, project_settings.provided.all, passed_variables
    )
    buffers = providers.Singleton(stored_buffers, buffer_store)
    buffered_loader = providers.Singleton(
        ProjectLoader,
        providers.Singleton(BufferedDisk, disk, buffers),
        machine,
        page_settings,
        project_settings.provided.all,
        passed_variables,
    )

    fake_ide = providers.Singleton(
        FakeIde,
        editor=providers.Singleton(Editor, disk, providers.Callable(_fake_code_pages, loader, options, machine)),
        opened=loader.provided.opened.call(options.provided.paths),
        attended=False,
    )
    pipe = providers.Singleton(
        PipeLink,
        home.provided.ides,
        local_disk,
        providers.Callable(lambda choice: choice == IdeChoice.PIPE, ide_choice),
    )
    link = providers.Selector(ide_choice, auto=pipe, pipe=pipe, headless=providers.Singleton(NoIde), fake=fake_ide)

    sockets = providers.Singleton(LoopbackSockets)
    ports_folder = providers.Callable(reservation_folder, home.provided.folder, home.provided.is_usual)
    reservations = providers.Singleton(Reservations, providers.Singleton(SharedFolder, ports_folder), sockets)
    service = providers.Singleton(Service, connections, reservations, sockets, link)
    client_files = providers.Singleton(DiskClientFiles, disk, home.provided.folder, write_private)
    program = providers.Singleton(own_program, home.provided.folder, home.provided.is_usual)
    installation = providers.Singleton(Installation, client_files, format_of, surroundings, program, VERSION, _delphis)
    registrations = providers.Singleton(Registrations, installation, connections)
    languages = providers.Singleton(Languages, providers.Singleton(GettextFiles), link)
    catalog = providers.Singleton(Catalog, providers.Callable(built_in))
    extensions = providers.Callable(load_extensions, settings, catalog)
    records = providers.Singleton(PermissionRecords, disk, settings)
    gate = providers.Singleton(PermissionGate, records, link, languages)
    errands = providers.Singleton(Errands)
    events = providers.Singleton(Events, gate, catalog, errands)
    editors = providers.Singleton(
        Editors, link, providers.Singleton(HeadlessBuffers, disk, buffer_store, buffers, events)
    )
    unsaved = providers.Singleton(UnsavedChanges, buffer_store, disk)
    transactions = providers.Singleton(Transactions, editors, disk, journal, unsaved)
    history = providers.Singleton(History, journal, transactions, editors)
    jobs = providers.Singleton(Jobs)
    usage = providers.Singleton(SqliteUsage, home.provided.usage)
    accounting = providers.Singleton(
        Accounting,
        usage,
        providers.Singleton(AccessLogFile, home.provided.access_log),
        settings,
    )
    processes = providers.Singleton(LocalProcesses, home.provided.token, passed_variables)
    build_files = providers.Singleton(LocalBuildFiles)
    workshop = providers.Singleton(
        Workshop,
        compilers,
        build_files,
        processes,
        providers.Singleton(Builds, catalog.provided.changed),
    )
    debuggers = providers.Singleton(Debuggers, providers.Factory(_gdb, processes, machine).provider, os.getpid())
    index_store = providers.Singleton(SqliteIndexes, home.provided.indexes)
    index_workers = providers.Singleton(WorkerProcesses, "dai.index_worker")
    indexes = providers.Singleton(Indexes, index_store, index_workers, editors)
    services = providers.Singleton(
        Services,
        version=VERSION,
        scopes=providers.Singleton(Scopes, editors, buffered_loader, disk, settings, options, machine, active_projects),
        gate=gate,
        editors=editors,
        transactions=transactions,
        unsaved=unsaved,
        seen=providers.Singleton(SeenTexts, buffer_store),
        history=history,
        catalog=catalog,
        jobs=jobs,
        accounting=accounting,
        options=options,
        loader=buffered_loader,
        errands=errands,
        workshop=workshop,
        packages=providers.Singleton(RegisteredPackages, machine),
        sketcher=providers.Singleton(PillowSketcher),
        indexes=indexes,
        connections=connections,
        registrations=registrations,
        service=service,
        languages=languages,
        code_pages=code_pages,
        project_settings=project_settings,
        debuggers=debuggers,
    )
    owner = providers.Singleton(Owner, history, editors, gate, transactions)
    page_opener = providers.Singleton(
        Page, providers.Singleton(Panel, services, owner, settings, records, usage, reservations), webbrowser.open
    )
    situations = providers.Singleton(Situations, service, registrations, accounting, gate, indexes)
    buttons = providers.Singleton(
        Buttons, link, situations, services.provided.scopes, languages, service, gate, page_opener.provided.open
    )

    info = providers.Object(ServerInfo("DAI", "Delphi AI", VERSION, INSTRUCTIONS))
    methods = providers.Singleton(Methods, info, services, providers.Singleton(Listing, services, settings))
    subscriptions = providers.Singleton(Subscriptions)
    mcp = providers.Singleton(
        McpServer,
        providers.Singleton(StatelessEra, methods, providers.Singleton(RequestStates), subscriptions),
        providers.Singleton(ClassicEra, methods, subscriptions, gate.provided.chat_ended),
        subscriptions,
        jobs,
    )


def assemble(home: Home, options: RunOptions, ide: IdeChoice, in_memory: bool = False) -> Container:
    """`in_memory` keeps every write to a project, the journal of them, and the indexes off the disk."""
    container = Container(home=providers.Object(home), options=providers.Object(options))
    container.ide_choice.override(ide.value)
    if in_memory:
        container.disk.override(providers.Singleton(MemoryDisk, container.local_disk))
        container.journal_file.override(providers.Object(None))
        container.buffers_file.override(providers.Object(None))
        container.build_files.add_kwargs(is_allowed=False)
        container.client_files.add_kwargs(in_memory=True)
        container.index_store.add_kwargs(in_memory=True)
        container.index_workers.override(providers.Singleton(OwnThread, container.disk))
    return container
