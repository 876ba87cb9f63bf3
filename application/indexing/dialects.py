"""How each file of an index is to be read, by its place in the workspace."""

from pathlib import PurePath

from attrs import evolve

from application.indexing.sources import Dialect
from application.indexing.targets import Target
from application.navigation.contexts import defines_of
from application.workspace.scope import Scope
from domain.index.naming import digest
from domain.index.rows import EDITION
from domain.projects.model import Project
from domain.text.code_pages import CodePages, Toolchain


class Dialects:
    def __init__(self, scope: Scope, target: Target) -> None:
        self.known: dict[str, Dialect] = {}
        """By a digest, which is stored with each file: when a setting changes, its files are read again."""
        self._scope, self._target, self._readers = scope, target, target.readers
        self._digests: dict[tuple[PurePath | None, CodePages], str] = {}

    def of(self, path: PurePath) -> str | None:
        """None for a file that stays out of the index."""
        if self._scope.boundary.reader_of(path) not in self._readers:
            return None
        project = self._project(path)
        user = self._scope.boundary.project_for(path) if project and project.is_folder else project
        pages = self._scope.page_settings.pages(user, path)
        key = (project.file if project else None, pages)
        if key not in self._digests:
            dialect = self._dialect(project, pages)
            self._digests[key] = digest(repr((EDITION, dialect)), 12)
            self.known[self._digests[key]] = dialect
        return self._digests[key]

    def _project(self, path: PurePath) -> Project | None:
        """Where several list the file, the first, so that a change of the active project changes no index."""
        projects = self._target.projects
        if len(projects) < 2:
            return projects[0] if projects else None
        holders = (project for project in projects if project.holds(path))
        nearest = max(holders, key=lambda project: len(project.directory.parts), default=projects[0])
        return next((project for project in projects if path in project.member_set), nearest)

    def _dialect(self, project: Project | None, pages: CodePages) -> Dialect:
        scope, is_free_pascal = self._scope, self._target.is_free_pascal or bool(project and project.is_lazarus)
        if project is None and is_free_pascal:
            pages = evolve(pages, toolchain=Toolchain.FREE_PASCAL)
        either = is_free_pascal or (project and project.is_folder)
        return Dialect(
            pages,
            None if is_free_pascal else defines_of(project, scope.machine),
            defines_of(project, scope.machine, free_pascal=True) if either else None,
            project.search_paths if project else (),
        )
