"""Which workspace a caller gets.

- A plain HTTP client gets the attached IDE's, else that of `dai serve`.
- A bridge gets the IDE's if the IDE has a project under its PATH open.
- A bridge without PATH, in a folder that holds no Pascal, counts as a plain client.
- Any other bridge has a workspace of its own.
- Where neither a PATH nor the working folder says anything, the client's roots stand for the working folder.
"""

import asyncio
from collections.abc import Iterable
from functools import cache, partial
from itertools import count
from pathlib import Path, PurePath

from attrs import evolve

from application.editing.editors import Editors, Survey
from application.permissions.records import PermissionRecords
from application.ports.active_projects import ActiveProjects
from application.ports.client import BridgePlace, Caller
from application.ports.disk import Disk
from application.ports.ide import OpenProject, OpenProjects
from application.ports.settings import Machine, RunOptions, Settings, SettingsStore
from application.sharing import SharedLooks
from application.workspace.client_roots import ClientRoots
from application.workspace.code_pages import page_settings
from application.workspace.discovery import Origin
from application.workspace.finding import ProjectFinder
from application.workspace.folder_marks import FolderMarks
from application.workspace.loading import ProjectLoader
from application.workspace.neighbourhood import Neighbourhood
from application.workspace.reach import Reach, own_groups, reached_projects
from application.workspace.repository import Repository, repository_of
from application.workspace.scope import Scope
from application.workspace.strays import closed_owners
from application.workspace.walking import walk
from application.workspace.workspaces import LoadedProjects, Workspaces
from domain.errors import DaiError
from domain.permissions.boundary import Boundary, ReferenceRoot
from domain.projects.families import is_for_lazarus
from domain.projects.model import Project, Workspace
from domain.references import reference_roots
from domain.text.kinds import FileKind, defines_project

_PROBED_NAMES = 5000
_REMEMBERED_PLACES = 20
_USUAL_REACH = Reach()


class Scopes:
    def __init__(
        self,
        editors: Editors,
        loader: ProjectLoader,
        disk: Disk,
        store: SettingsStore,
        options: RunOptions,
        machine: Machine,
        active_projects: ActiveProjects,
    ) -> None:
        self._editors = editors
        self._loader = loader
        self._disk = disk
        self._store = store
        self._options = options
        self._machine = machine
        self._folder_marks = FolderMarks(disk)
        self._records = PermissionRecords(disk, store)
        self._finder = ProjectFinder(disk, lambda: page_settings(store.settings(), options, machine))
        self.workspaces = Workspaces(disk, self._finder, active_projects, self._is_too_wide)
        self.client_roots = ClientRoots(self._holds_pascal)
        self._looks = SharedLooks[Scope]()
        self.own_places: dict[tuple[PurePath, ...], BridgePlace] = {}
        """Where bridges have lately had workspaces of their own."""

    async def placed(self, caller: Caller) -> Caller:
        """Returns the caller with its roots for a place, if it has roots and nothing else tells where it works."""
        if not caller.supports("roots") or (caller.place and caller.place.explicit):
            return caller
        if caller.place is None:
            if self._options.paths or await self._editors.active():
                return caller
            if (await self.of(caller, hasty=True)).workspace.active:
                return caller
        return await self.client_roots.placed(caller)

    async def of(self, caller: Caller, hasty: bool = False, reach: Reach = _USUAL_REACH) -> Scope:
        # Only the IDE's projects tell whether a bridge belongs to it.
        hasty = hasty and (caller.place is None or self._editors.has_answers)

        async def look() -> Scope:
            return await asyncio.to_thread(self._build, caller.place, await self._editors.survey(hasty), reach)

        scope, place = await self._looks.join((caller.place, hasty, reach), look), caller.place
        if place and scope.is_own and self.own_places.get(place.paths) != place:
            self.own_places = dict([*self.own_places.items(), (place.paths, place)][-_REMEMBERED_PLACES:])
        return scope

    async def of_survey(self, survey: Survey) -> Scope:
        """The workspace of any IDE, from what it has reported."""
        return await asyncio.to_thread(self._build, None, survey, _USUAL_REACH)

    def neighbourhood_of(self, workspace: Workspace) -> Neighbourhood:
        """Blocks. Returns a fresh look at what lies around the projects."""
        neighbourhood = Neighbourhood(self._disk, self._folder_marks, self._closed_project)
        return neighbourhood.knowing(workspace.guarded, self._trusted_files())

    def _build(self, place: BridgePlace | None, survey: Survey, reach: Reach) -> Scope:
        settings = self._store.settings()
        loader = self._loader.for_client(place.environment if place else None)
        in_ide = loader.workspace(survey.projects)
        own = place if place and self._is_own(place, in_ide) else None
        uses_ide = survey.ide is not None and own is None
        origin = Origin(own.paths, own.bridge_id) if own else Origin(self._options.paths)
        ide_files = {file.path: file for file in survey.in_ide}
        around = Neighbourhood(self._disk, self._folder_marks, self._closed_project)
        if uses_ide:
            workspace = evolve(in_ide, load=LoadedProjects(loader), reason="It is active in the IDE.")
        else:
            workspace = self._own_workspace(origin, loader, around, reach)
        repository = cache(partial(self._repository, workspace, loader, around))
        trusted_files = self._trusted_files()

        def boundary_with(reached: Iterable[Project]) -> Boundary:
            widened = evolve(workspace, reached=tuple({project.file: project for project in reached}.values()))
            neighbourhood = around.knowing(widened.guarded, trusted_files)
            started_in = (*(place.paths if place else ()), *origin.paths)
            boundary = Boundary(
                workspace=widened,
                references=self._references(settings, survey, {} if uses_ide else self._lazarus_folders(widened)),
                loaded=frozenset(ide_files if uses_ide else self._orphans(widened, survey)),
                private=self._machine.private_folders,
                client_configurations=self._machine.client_configurations,
                extensions=tuple(self._disk.resolve(Path(file)).path for file in settings.extensions),
                repositories=self._repositories(neighbourhood, widened, started_in),
                restrictions=neighbourhood,
                own_groups=own_groups(widened, neighbourhood, self._records),
            )
            if owners := closed_owners(neighbourhood, loader, boundary):
                boundary = evolve(boundary, closed_owners=owners)
            return self._with_absent_folders(boundary)

        reached = reached_projects(workspace, reach.project, trusted_files)
        boundary = boundary_with(reached)
        if reach.whole_repository:
            others = (project for project in repository().projects if not workspace.is_open(project.file))
            boundary = evolve(boundary_with([*reached, *others]), usual=boundary)
        loaded = {file.path: file for file in survey.headless} | ide_files
        parked = frozenset(file.path for file in survey.headless if file.modified and file.path in ide_files)
        return Scope(
            boundary,
            survey,
            bool(own),
            loaded,
            parked,
            settings,
            self._options,
            self._machine,
            self._disk,
            origin,
            repository,
        )

    def _with_absent_folders(self, boundary: Boundary) -> Boundary:
        outside = {need.outside_folder for needs in boundary.outside_needs.values() for need in needs}
        absent = frozenset(folder for folder in outside if folder and self._disk.info(folder) is None)
        return evolve(boundary, absent_folders=absent) if absent else boundary

    def _own_workspace(self, origin: Origin, loader: ProjectLoader, around: Neighbourhood, reach: Reach) -> Workspace:
        workspace = self.workspaces.of(origin, loader, around, reach.fresh)
        if reach.project and workspace.root and not reach.fresh:
            try:
                workspace.file_of(reach.project)
            except DaiError:
                # Its file may have appeared a moment ago.
                return self.workspaces.of(origin, loader, around, fresh=True)
        return workspace

    def _repository(self, workspace: Workspace, loader: ProjectLoader, around: Neighbourhood) -> Repository:
        return repository_of(workspace, self._finder, around, loader.installed_versions(), self._is_too_wide)

    def _orphans(self, workspace: Workspace, survey: Survey) -> list[PurePath]:
        """Returns the unsaved buffers of projects whose folder has gone, so that their text stays within reach."""
        missing = [project for project in workspace.projects if project.is_missing]
        gone = [project for project in missing if self._disk.info(project.directory) is None]
        unsaved = (file.path for file in survey.headless if file.modified)
        return [path for path in unsaved if any(project.holds(path) for project in gone)]

    def _trusted_files(self) -> list[PurePath]:
        """If the record is damaged, the gate refuses what needs a project's permission. Overviews still work."""
        try:
            return self._store.trusted_files()
        except DaiError:
            return []

    def _closed_project(self, file: PurePath) -> Project:
        return self._loader.workspace(OpenProjects((OpenProject(file),))).projects[0]

    def _repositories(
        self, neighbourhood: Neighbourhood, workspace: Workspace, started_in: Iterable[PurePath]
    ) -> dict[PurePath, PurePath]:
        """Without version control, the folder that the user opened stands in, or that of the project group."""
        is_too_wide = cache(self._is_too_wide)
        stand_ins = cache(lambda: self._stand_ins(workspace, started_in))
        found = {}
        for project in (project for project in workspace.guarded if not project.is_missing):
            top = neighbourhood.repository_of(project.directory)
            if top is None or is_too_wide(top):
                top = next((folder for folder in stand_ins() if project.directory.is_relative_to(folder)), None)
            if top:
                found[project.file] = top
        return found

    def _stand_ins(self, workspace: Workspace, started_in: Iterable[PurePath]) -> list[PurePath]:
        folders = [self._disk.resolve(path).path for path in dict.fromkeys(started_in)]
        folders += [workspace.group_file.parent] if workspace.group_file else []
        return [folder for folder in folders if not self._is_too_wide(folder)]

    def _is_too_wide(self, folder: PurePath) -> bool:
        """Some people keep their whole home folder under version control."""
        is_root = folder == folder.parent
        return is_root or any(personal.is_relative_to(folder) for personal in self._machine.personal_folders)

    def _is_own(self, place: BridgePlace, in_ide: Workspace) -> bool:
        paths = [self._disk.resolve(path).path for path in place.paths]
        if any(_covers(path, in_ide) for path in paths):
            return False
        return place.explicit or any(self._holds_pascal(path) for path in paths)

    def _holds_pascal(self, folder: PurePath) -> bool:
        if any(personal.is_relative_to(folder) for personal in self._machine.personal_folders):
            return False
        visited = count()
        files = walk(self._disk, folder, _is_pascal_or_project, proceed=lambda: next(visited) < _PROBED_NAMES)
        return next(files, None) is not None

    def _lazarus_folders(self, workspace: Workspace) -> dict[str, str]:
        """Not one that holds an open project, which could then be neither changed nor built."""
        is_found = any(is_for_lazarus(family.file) for family in workspace.found.families)
        if not (is_found or any(project.is_lazarus for project in workspace.guarded)):
            return {}
        found = {name: self._disk.resolve(Path(one)).path for name, one in self._machine.lazarus_folders().items()}
        return {
            name: str(folder)
            for name, folder in found.items()
            if not any(project.file.is_relative_to(folder) for project in workspace.projects)
            and not workspace.is_below_root(folder)
        }

    def _references(self, settings: Settings, survey: Survey, lazarus: dict[str, str]) -> tuple[ReferenceRoot, ...]:
        chosen = (*map(Path, settings.references), *self._options.references)
        roots = [
            *reference_roots({**lazarus, **(survey.projects.variables or self._machine.variables)}),
            *(ReferenceRoot(folder, always_readable=settings.references_always_readable) for folder in chosen),
        ]
        return tuple(dict.fromkeys(evolve(r, directory=self._disk.resolve(r.directory).path) for r in roots))


def _covers(path: PurePath, workspace: Workspace) -> bool:
    """A main source stands for its project file, so names are compared without their suffix."""
    return path == workspace.group_file or any(
        project.file.is_relative_to(path) or (project.file.parent, project.file.stem) == (path.parent, path.stem)
        for project in workspace.projects
    )


def _is_pascal_or_project(name: str) -> bool:
    path = PurePath(name)
    return FileKind.of(path) is FileKind.UNIT or defines_project(path)
