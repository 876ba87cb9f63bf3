"""What a tool has to work with during one call."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from pathlib import PurePath
from typing import Any, TypeVar, cast

from attrs import define, field, frozen

from application.building.workshop import Workshop
from application.calls.accounting import Accounting
from application.calls.catalog import Catalog
from application.clients.registrations import Registrations
from application.debugging.debuggers import Debuggers
from application.editing.editors import Editors
from application.editing.history import History
from application.editing.transactions import Transactions
from application.editing.unsaved import UnsavedChanges
from application.indexing.indexes import Indexes
from application.jobs.store import Jobs
from application.languages import Languages
from application.navigation.memory import Parsed
from application.permissions.admission import Admission
from application.permissions.gate import PermissionGate, Petition
from application.ports.client import Caller
from application.ports.connections import ConnectionStore
from application.ports.pictures import Sketcher
from application.ports.projects import PackageRegister
from application.ports.settings import CodePageStore, ProjectSettingsStore, RunOptions
from application.projects.errands import Errands
from application.search.cache import TextCache
from application.serving import Service
from application.windows.snapshots import Snapshots
from application.workspace.loading import ProjectLoader
from application.workspace.reach import Reach
from application.workspace.scope import Scope
from application.workspace.scopes import Scopes
from domain.journal import Author
from domain.permissions.levels import Group, Level, Need
from domain.seen import SeenTexts

Value = TypeVar("Value")


@frozen
class Services:
    version: str
    scopes: Scopes
    gate: PermissionGate
    editors: Editors
    transactions: Transactions
    unsaved: UnsavedChanges
    history: History
    catalog: Catalog
    jobs: Jobs
    accounting: Accounting
    options: RunOptions
    loader: ProjectLoader
    errands: Errands
    workshop: Workshop
    packages: PackageRegister
    sketcher: Sketcher
    indexes: Indexes
    debuggers: Debuggers
    connections: ConnectionStore
    registrations: Registrations
    service: Service
    languages: Languages
    code_pages: CodePageStore
    project_settings: ProjectSettingsStore
    seen: SeenTexts
    has_projects: bool = True
    """False on a server that stands alone."""
    search_slots: asyncio.Semaphore = field(factory=lambda: asyncio.Semaphore(2))
    """Searches queue here, so that they never take every worker thread from reads and writes."""
    text_cache: TextCache = field(factory=TextCache)
    parsed: Parsed = field(factory=Parsed)
    snapshots: Snapshots = field(factory=Snapshots)
    selections: dict[PurePath, tuple[str, ...]] = field(factory=dict)
    """The selected components of each form that no IDE shows."""


@define
class Call:
    tool: str
    caller: Caller
    services: Services
    fingerprint: Callable[[], str]
    project: str | None = None
    """What an extension's tool is about, if not the active project."""
    reach: Reach = field(factory=Reach)
    asked: tuple[Need, ...] = ()
    granted: frozenset[Need] = frozenset()
    admissions: list[Admission] = field(factory=list)
    """How each of `granted` was allowed."""
    _scope: Scope | None = field(default=None, init=False)
    _fixed: dict[str, Any] = field(factory=dict, init=False)
    seen_at_arrival: int = field(init=False)
    """`SeenTexts.moment` then. What the caller reads while this call waits cannot be in its arguments."""

    def __attrs_post_init__(self) -> None:
        self.seen_at_arrival = self.services.seen.moment

    @property
    def author(self) -> Author:
        """Who makes this call's changes, and in which project: the first one that it needed to write to."""
        written = (need.project for need in (*self.asked, *self.granted) if need.group is Group.PROJECT_WRITE)
        return Author(self.tool, self.caller.name, self.caller.owner, next(filter(None, written), None))

    async def scope(self, hasty: bool = False) -> Scope:
        """A hasty call hardly waits for the IDE, as it can do with its last answers. The first look decides."""
        if self._scope is None:
            await self.services.transactions.settle()
            self._scope = await self.services.scopes.of(self.caller, hasty, self.reach)
        return self._scope

    def look_again(self) -> None:
        self._scope = None

    async def once(self, name: str, find: Callable[[], Awaitable[Value]]) -> Value:
        """What is found first stays for the whole call, whatever happens during a prompt."""
        if name not in self._fixed:
            self._fixed[name] = await find()
        return cast(Value, self._fixed[name])

    async def petition(self) -> Petition:
        """What was allowed for this run does not reach into a bridge's own workspace."""
        is_own = self.caller.place is not None and self.services.has_projects and (await self.scope()).is_own
        return Petition(self.caller, self.fingerprint, frozenset() if is_own else self.services.options.allowed)

    async def levels(self, needs: Iterable[Need]) -> dict[Need, Level]:
        return await self.services.gate.levels(await self.petition(), needs)

    async def readable(self) -> frozenset[Need]:
        """The reading that this call may do without a further question.

        A folder or the journal can hold files of other projects than the one asked about.
        """
        boundary = (await self.scope()).boundary
        levels = await self.levels(boundary.readers)
        allowed = {need for need, level in levels.items() if level.allows}
        return self.granted | allowed | {Need(Group.REFERENCE_READ)}
