"""What each scope covers in a workspace, and where its index lies. These functions block."""

from pathlib import PurePath

from attrs import frozen

from application.workspace.scope import Scope
from domain.errors import Code, DaiError
from domain.index.naming import IndexScope, identity, own_database, shared_database
from domain.permissions.levels import Group, Need
from domain.projects.model import Project

_DELPHI = ("%BDS%\\source", "%BDS%\\source\\ToolsAPI")
_LAZARUS = ("%LazarusDir%", "%FPCSrcDir%")
_GETIT = ("%BDSCatalogRepository%", "%BDSCatalogRepositoryAllUsers%")


@frozen
class Target:
    scope: IndexScope
    name: str
    owner: PurePath
    database: PurePath
    identity: str
    roots: tuple[PurePath, ...]
    projects: tuple[Project, ...] = ()
    is_free_pascal: bool = False
    """Said only of shared sources; a project speaks for itself."""
    reading: tuple[Need, ...] = ()
    """What it takes to read all of the projects, their folders outside the repository too."""

    def needs(self, group: Group) -> list[Need]:
        if group is Group.PROJECT_READ:
            return list(self.reading)
        return [Need(group, project.file) for project in self.projects]

    @property
    def readers(self) -> frozenset[Need]:
        """A file that takes any other permission to read stays out of this index."""
        return frozenset([Need(Group.REFERENCE_READ), *self.needs(Group.PROJECT_READ)])


def target_of(scope: Scope, kind: IndexScope, shared_folder: PurePath) -> Target:
    if kind.is_shared:
        return _shared(scope, kind, shared_folder)
    chosen = scope.workspace.base
    return project_target(scope, chosen) if kind is IndexScope.PROJECT else _group(scope, chosen)


def project_target(scope: Scope, project: Project, kind: IndexScope = IndexScope.PROJECT) -> Target:
    if project.is_missing or scope.disk.info(project.directory) is None:
        raise DaiError(Code.NO_PROJECT, f"{project.file} is not on disk, so it has no index. Save it first.")
    database = own_database(IndexScope.PROJECT, project.file, project.is_folder)
    roots, reading = (project.directory,), tuple(scope.boundary.needs_to_read_all(project))
    return Target(
        kind, project.name, project.file, database, identity([project.file]), roots, (project,), reading=reading
    )


def _group(scope: Scope, active: Project) -> Target:
    """Projects without a saved group file still have a group's index: a lone one shares its own."""
    projects = tuple(sorted((one for one in scope.workspace.projects if not one.is_missing), key=lambda one: one.file))
    file = scope.workspace.group_file
    if file and scope.disk.info(file):
        name, database = file.stem, own_database(IndexScope.GROUP, file)
    elif len(projects) > 1:
        first = projects[0]
        name, file, database = first.name, first.file, own_database(IndexScope.GROUP, first.file, first.is_folder)
    else:
        return project_target(scope, projects[0] if projects else active, IndexScope.GROUP)
    roots = tuple(project.directory for project in projects)
    reading = tuple(need for project in projects for need in scope.boundary.needs_to_read_all(project))
    files = [project.file for project in projects]
    return Target(IndexScope.GROUP, name, file, database, identity(files), roots, projects, reading=reading)


def _shared(scope: Scope, kind: IndexScope, folder: PurePath) -> Target:
    known = {root.alias: root.directory for root in scope.boundary.references}
    choices = [("Delphi", _DELPHI), ("Lazarus", _LAZARUS)] if kind is IndexScope.DELPHI else [("GetIt", _GETIT)]
    for name, aliases in choices:
        named = [known.get(alias) for alias in aliases]
        if roots := tuple(root for root in named if root and scope.disk.info(root)):
            database = shared_database(kind, folder, named)
            return Target(kind, name, roots[0], database, identity(named), roots, is_free_pascal=aliases is _LAZARUS)
    wanted = "Delphi's or Lazarus's sources" if kind is IndexScope.DELPHI else "GetIt's packages"
    raise DaiError(Code.NOT_FOUND, f"{wanted} were not found on this machine. reference_roots_list shows what was.")
