"""The real paths of what a project file names for its build. Calls block."""

from pathlib import PurePath

from application.workspace.scope import Scope
from application.workspace.written import located
from domain.errors import Code, DaiError
from domain.projects.model import Project


def real_path(scope: Scope, project: Project, written: str | None) -> PurePath | None:
    return next(iter(located(scope.disk, project.directory, [written] if written else [])), None)


def required_main_source(scope: Scope, project: Project) -> PurePath:
    main_source = real_path(scope, project, project.description.main_source)
    if main_source is None:
        raise DaiError(Code.INVALID_PROJECT, f"{project.file} names no main source.")
    return main_source
