"""The command that starts a project's program."""

import asyncio
import sys
from contextlib import suppress
from pathlib import PurePath

from application.building.recipes import Route, recipe_for
from application.calls.call import Call
from application.permissions.further import confirm_still_allowed
from application.ports.processes import Command
from application.workspace.written import located
from domain.builds.command_lines import words
from domain.builds.parameters import check_parameters, parameter_line
from domain.errors import Code, DaiError
from domain.projects.description import OutputType
from domain.projects.model import Project


def require_program(project: Project) -> None:
    if project.is_folder or project.description.output_type in (OutputType.DLL, OutputType.PACKAGE):
        raise DaiError(Code.INVALID_PROJECT, f"{project.file} makes no program. Name a project that does.")


async def check_arguments(call: Call, project: Project, arguments: tuple[str, ...]) -> None:
    """Refuses arguments that the project's program would misread."""
    if sys.platform != "win32":
        return
    scope = await call.scope()
    by_delphi = not project.is_lazarus
    if not scope.ide:
        with suppress(DaiError):
            recipe = await asyncio.to_thread(recipe_for, call.services.workshop.compilers, scope, project)
            by_delphi = recipe.route in (Route.MSBUILD, Route.DCC32)
    # Free Pascal's own ParamStr reads the line as ANSI. The LCL brings one that reads Unicode.
    reads_unicode = by_delphi or project.description.framework_type == "LCL"
    check_parameters(arguments, by_delphi, None if reads_unicode else scope.machine.code_page)


async def command_for(call: Call, project: Project, arguments: tuple[str, ...] | None) -> Command:
    """As the IDE would start it: with the project's run parameters unless given others, in its own folder."""
    scope, compilers = await call.scope(), call.services.workshop.compilers
    properties = {name.lower(): value for name, value in project.description.properties}

    def executable() -> PurePath:
        target = project.target
        with suppress(DaiError):
            target = target if scope.ide else recipe_for(compilers, scope, project).target
        if target is None:
            raise DaiError(Code.NOT_FOUND, f"{project.file} does not say where its program is put.")
        info = scope.disk.info(target)
        if info is None or info.is_folder:
            raise DaiError(Code.NOT_FOUND, f"{target} does not exist. project_compile builds it.")
        return target

    def command() -> Command:
        target = executable()
        folders = located(scope.disk, project.directory, filter(None, [properties.get("debugger_cwd")]))
        folder = next(iter(folders), target.parent)
        scope.require_folder(folder)
        if arguments is None:
            line = properties.get("debugger_runparams", "")
            given = words(line)
        else:
            line = parameter_line(arguments)
            given = arguments
        return Command(
            target,
            given,
            folder,
            project.environment.for_programs,
            # A Delphi program writes ANSI when its output is no console.
            output_page=scope.machine.code_page,
            parameter_line=line,
            project_variables=dict(project.description.run_variables),
            inherits_variables=project.description.run_inherits_variables,
        )

    # A build may have taken long since the permission was checked.
    await confirm_still_allowed(call)
    return await asyncio.to_thread(command)
