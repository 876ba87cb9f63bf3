"""Keeping a compiler's output out of the reference roots. Calls block."""

from collections.abc import Iterable
from pathlib import PurePath

from application.building.recipes import Recipe, source_folders
from application.workspace.scope import Scope
from application.workspace.written import located
from domain.builds.command_lines import reach_of_dcc, words
from domain.errors import Code, DaiError
from domain.projects.model import Project


def check_written(scope: Scope, paths: Iterable[PurePath], remedy: str = "Choose another output folder.") -> None:
    for path in paths:
        if scope.boundary.is_reference(path):
            raise DaiError(Code.READ_ONLY, f"The compiler would write to {path}, in a reference root. {remedy}")
        if any(path.is_relative_to(folder) for folder in scope.boundary.private):
            raise DaiError(Code.READ_ONLY, f"The compiler would write to {path}, in DAI's own folder. {remedy}")


def check_project(scope: Scope, project: Project, recipe: Recipe | None = None) -> None:
    facts = project.description
    check_written(scope, [project.directory], "Copy the project elsewhere.")
    check_written(scope, [*located(scope.disk, project.directory, facts.outputs), *filter(None, [project.target])])
    switches = next((value for name, value in facts.properties if name.lower() == "dcc_additionalswitches"), "")
    check_written(scope, located(scope.disk, project.directory, reach_of_dcc(words(switches)).outputs))
    if recipe and recipe.layout:
        check_written(scope, [recipe.layout.units, recipe.layout.target])
    elif not project.is_lazarus and not facts.compiler.dcu_output:
        option = "DCC_DcuOutput" if project.file.suffix.lower() == ".dproj" else "-N in the project's .cfg"
        check_written(scope, source_folders(project), f"Set {option}, or each .dcu is put beside its source.")


def check_buffers(scope: Scope) -> None:
    """An IDE may save every modified file before it builds."""
    for path, file in scope.loaded.items():
        if file.modified and scope.boundary.is_reference(path):
            raise DaiError(
                Code.READ_ONLY,
                f"{path}, in a reference root, has unsaved changes that the IDE may save as it builds. "
                "Ask the user to save or close it.",
            )
