"""A workspace without an IDE: what is open, what else lies below its root, and which project is active. Calls block."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import PurePath

from attrs import evolve

from application.ports.active_projects import ActiveProjects
from application.ports.disk import Disk
from application.ports.ide import OpenProject, OpenProjects
from application.workspace.discovery import Origin, Standing
from application.workspace.finding import Place, ProjectFinder, root_of
from application.workspace.loading import ProjectLoader
from application.workspace.neighbourhood import Neighbourhood
from domain.errors import DaiError
from domain.permissions.levels import Group
from domain.permissions.restrictions import restricting_project
from domain.projects.choosing import Candidate, Choice, choose
from domain.projects.families import Family
from domain.projects.found import Found
from domain.projects.model import Project, Workspace
from domain.projects.roles import Role, role_of
from domain.recent import remember
from domain.text.kinds import FileKind

_COMPARED_PROJECTS = 100
_REMEMBERED_CHOICES = 1024


class LoadedProjects:
    """One for each scope: it loads each project once."""

    def __init__(self, loader: ProjectLoader) -> None:
        self._loader = loader
        self._loaded: dict[PurePath, Project] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """Another process has no use for this loader, and knows these projects by their files alone."""
        return partial, (Project,)

    def __call__(self, file: PurePath) -> Project:
        if file not in self._loaded:
            self._loaded.setdefault(file, self._loader.workspace(OpenProjects((OpenProject(file),))).projects[0])
        return self._loaded[file]


class Workspaces:
    def __init__(
        self,
        disk: Disk,
        finder: ProjectFinder,
        active_projects: ActiveProjects,
        is_too_wide: Callable[[PurePath], bool],
    ) -> None:
        self._disk = disk
        self._finder = finder
        self._active_projects = active_projects
        self._is_too_wide = is_too_wide
        self._choices: dict[Origin, Choice] = {}
        """A choice holds for as long as its project exists, so that no edit changes the active project."""

    def of(self, origin: Origin, loader: ProjectLoader, neighbourhood: Neighbourhood, fresh: bool) -> Workspace:
        standing = loader.discovery.standing(origin)
        load = LoadedProjects(loader)
        found = self._found(standing, loader, load, neighbourhood, fresh)
        workspace = evolve(
            loader.workspace(standing.opened),
            root=next(iter(standing.roots), None),
            found=found,
            load=load,
            group_problems=standing.problems,
        )
        if not workspace.projects:
            return workspace
        choice = self._choice(origin, standing, workspace, neighbourhood)
        active = workspace.at(choice.file)
        if active.is_missing and not (fresh or workspace.is_open(active.file)):
            return self.of(origin, loader, neighbourhood, fresh=True)
        return evolve(workspace, active=active, reason=choice.reason, start=_start(workspace, active, choice))

    def remember(self, origin: Origin, project: PurePath) -> None:
        if origin.paths:
            self._active_projects.remember(self._real_paths(origin), project)

    def _found(
        self, standing: Standing, loader: ProjectLoader, load: LoadedProjects, around: Neighbourhood, fresh: bool
    ) -> Found:
        roots = tuple(root for root in standing.roots if not self._is_too_wide(root))
        if not roots:
            wide = [f"No projects are looked for in {root}, a home or system folder." for root in standing.roots]
            return Found(gaps=tuple(wide))
        top = around.repository_of(roots[0])
        if top is None or self._is_too_wide(top):
            top = roots[0]
        found = self._finder.find(Place(roots, top, tuple(loader.installed_versions())), load, fresh)
        if standing.removed:
            kept = (family for family in found.families if standing.removed.isdisjoint(family.files))
            return evolve(found, families=tuple(kept))
        return found

    def _choice(self, origin: Origin, standing: Standing, workspace: Workspace, around: Neighbourhood) -> Choice:
        if standing.activated and workspace.has(standing.activated):
            return Choice(standing.activated, "project_activate or project_open chose it.", is_users=True)
        choice = self._choices.get(origin)
        problem = None
        if choice is None:
            try:
                choice = self._recalled(origin)
            except DaiError as error:
                problem = error.message
        if choice is None or not workspace.has(choice.file):
            choice = self._chosen(standing, workspace, around)
        if problem:
            choice = choice._replace(reason=f"{choice.reason} An earlier choice could not be read: {problem}")
        # A plain folder gives way to the first project that appears in it.
        if choice.is_users or not workspace.at(choice.file).is_folder:
            remember(self._choices, origin, choice, _REMEMBERED_CHOICES)
        return choice

    def _recalled(self, origin: Origin) -> Choice | None:
        file = self._active_projects.recall(self._real_paths(origin)) if origin.paths else None
        return Choice(file, "project_activate chose it in an earlier session.", is_users=True) if file else None

    def _real_paths(self, origin: Origin) -> list[PurePath]:
        return [self._disk.resolve(path).path for path in origin.paths]

    def _chosen(self, standing: Standing, workspace: Workspace, around: Neighbourhood) -> Choice:
        first = workspace.projects[0]
        families = [family for family in workspace.found.families if _may_be_read(family.file, around)]
        nested = workspace.found.own_checkouts
        families = [family for family in families if nested.isdisjoint(family.file.parents)] or families
        if not (families and any(first.file.is_relative_to(root) for root in standing.roots)):
            return _first_open(workspace)

        def role(file: PurePath) -> Role:
            return role_of(file, root_of(file, standing.roots))

        best_role = role(families[0].file)
        if first.is_folder or (role(first.file) is not Role.PRODUCT and best_role is Role.PRODUCT):
            families = [family for family in families if role(family.file) is best_role]
        elif workspace.group_file is None:
            families = [family for family in families if family.file.parent == first.directory]
        else:
            families = []
        # What the top of the folder opens goes before what lies deeper.
        opened = [family for family in families if any(map(workspace.is_open, family.files))]
        compared = (opened or families)[:_COMPARED_PROJECTS]
        if not compared:
            return _first_open(workspace)
        candidates = [self._candidate(workspace, family, role(family.file)) for family in compared]
        choice = choose(candidates)
        if len(workspace.found.families) == 1:
            return choice._replace(reason="It is the only project.")
        return choice

    def _candidate(self, workspace: Workspace, family: Family, role: Role) -> Candidate:
        project = workspace.at(_version_to_take(workspace, family))
        listed = {member for member in project.members if FileKind.of(member) is FileKind.UNIT}
        folders = [folder for folder in project.unit_folders if workspace.is_below_root(folder)]
        units = listed.union(self._units_in(folders))
        return Candidate(project, role, len(listed), len(units), family.compiler_version)

    def _units_in(self, folders: Sequence[PurePath]) -> list[PurePath]:
        units = []
        for folder in folders:
            with suppress(DaiError):
                units += [folder / name for name in self._disk.listing(folder).files if _is_unit(name)]
        return units


def _version_to_take(workspace: Workspace, family: Family) -> PurePath:
    return next(filter(workspace.is_open, family.files), family.file)


def _first_open(workspace: Workspace) -> Choice:
    first = workspace.projects[0]
    if first.is_folder:
        return Choice(first.file, "No project file was found, so the folder stands in for one.")
    if len(workspace.projects) == 1:
        return Choice(first.file, "It is the project that DAI was started with.")
    return Choice(first.file, "It is the first of the open projects.")


def _start(workspace: Workspace, active: Project, choice: Choice) -> Project:
    """Returns the project at whose folder relative paths start. No choice of DAI's own moves them."""
    first = workspace.projects[0]
    if choice.is_users and workspace.is_open(active.file):
        return active
    if first.is_folder:
        return first
    return active if choice.is_users or active.directory == first.directory else first


def _may_be_read(file: PurePath, around: Neighbourhood) -> bool:
    return restricting_project(around, Group.PROJECT_READ, file, Project(file)) is None


def _is_unit(name: str) -> bool:
    return name.lower().endswith((".pas", ".pp"))
