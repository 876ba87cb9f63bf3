"""What results say of a project's compiler, library and variables."""

from pathlib import PurePath

from attrs import frozen

from domain.builds.versions import name_of
from domain.projects.environment import CompilerBasis
from domain.projects.model import Project
from domain.wording import some_names

_MOST_NAMES = 20
_REASONS = {
    CompilerBasis.SETTING: "as set with project_configure or `dai configure`",
    CompilerBasis.ATTACHED: "which has the project open",
    CompilerBasis.INSTALLED: "which is installed",
    CompilerBasis.LSP_FILE: "which wrote the project's .delphilsp.json",
    CompilerBasis.PROJECT_FILE: "which wrote the project file",
}
_ASSUMED = "Nothing tells the Delphi version, so sources are read as by Delphi 12. project_configure sets another."


@frozen
class EnvironmentReport:
    compiler_version: float | None
    compiler_decided_by: CompilerBasis | None
    delphi_directory: PurePath | None
    search_paths: tuple[PurePath, ...]
    library_paths: tuple[PurePath, ...]
    unknown_variables: tuple[str, ...]
    notes: tuple[str, ...]


def environment_report(project: Project) -> EnvironmentReport:
    environment = project.environment
    return EnvironmentReport(
        compiler_version=project.compiler_version,
        compiler_decided_by=environment.compiler_basis,
        delphi_directory=environment.delphi_root,
        search_paths=project.search_paths,
        library_paths=project.library_paths,
        unknown_variables=project.unknown_variables,
        notes=(*filter(None, [compiler_explained(project)]), *project.description.notes, *environment.notes),
    )


def compiler_explained(project: Project) -> str | None:
    basis = project.environment.compiler_basis
    if basis is None:
        return None
    if project.compiler_version is None:
        return _ASSUMED
    return f"Sources are read as by {name_of(project.compiler_version)}, {_REASONS[basis]}."


def environment_warning(project: Project) -> str | None:
    if not project.unknown_variables:
        return None
    names = some_names([f"$({name})" for name in project.unknown_variables], _MOST_NAMES)
    return (
        f"No value is known for {names}, so what {project.name} or Delphi's library names that way is left out. "
        "Set it where the client starts DAI, or add the folder with project_configure."
    )
