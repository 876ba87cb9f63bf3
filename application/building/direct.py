"""MSBuild and dcc32 with a caller's own arguments."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import PurePath

from attrs import evolve

from application.building.outputs import check_project, check_written
from application.building.recipes import build_environment, studio_for
from application.calls.call import Call
from application.ports.compilers import Studio
from application.ports.ide import OpenProjects
from application.ports.processes import Command, Process
from application.workspace import old_delphi
from application.workspace.loading import ProjectLoader
from application.workspace.scope import Scope
from application.workspace.written import located
from domain.builds import command_lines
from domain.errors import Code, DaiError
from domain.text.console import console_text
from domain.text.kinds import GROUP_SUFFIX

_RESPONSE_FILES = 16
_MAXIMUM_CHARACTERS = 1_000_000


async def msbuild_command(call: Call, named: str | None, arguments: tuple[str, ...], folder: str | None) -> Command:
    scope, studio, directory = await _setting(call, folder)
    executable = await asyncio.to_thread(call.services.workshop.compilers.msbuild, studio, named)
    if named and scope.boundary.owner_of(executable):
        raise DaiError(Code.INVALID_ARGUMENT, f"{executable} lies in a project's folder, so it is not run.")
    place = call.caller.place
    loader = call.services.loader.for_client(place.environment if place else None)
    await asyncio.to_thread(_check_msbuild, scope, loader, arguments, directory)
    return Command(executable, arguments, directory, build_environment(scope.workspace.active, studio))


async def dcc32_command(call: Call, arguments: tuple[str, ...], folder: str | None) -> Command:
    scope, studio, directory = await _setting(call, folder)
    if studio is None or studio.dcc32 is None:
        raise DaiError(Code.NO_COMPILER, "Delphi's dcc32.exe was not found. project_compile also uses Free Pascal.")
    # Callers quote paths as they would for a shell, and dcc32 would keep the backslash that protects such a quote.
    plain = tuple(argument.replace('"', "") for argument in arguments)
    await asyncio.to_thread(_check_dcc, scope, plain, directory)
    return Command(studio.dcc32, plain, directory, build_environment(scope.workspace.active, studio))


async def run_directly(call: Call, command: Command, seconds: float) -> tuple[Process, bool]:
    workshop = call.services.workshop
    is_msbuild = command.executable.stem.lower() == "msbuild"
    response_file = command_lines.msbuild_response_file if is_msbuild else command_lines.dcc_response_file
    async with workshop.scratch() as scratch:
        if content := response_file(command.arguments):
            file = scratch / "arguments.rsp"
            await asyncio.to_thread(workshop.files.create, file, content)
            command = evolve(command, arguments=(f"@{file}",))
        return await workshop.run(command, seconds)


async def _setting(call: Call, folder: str | None) -> tuple[Scope, Studio | None, PurePath]:
    scope = await call.scope()
    directory = await scope.path(folder or ".")
    check_written(scope, [directory], "Choose another working_directory.")
    await asyncio.to_thread(scope.require_folder, directory)
    compilers = call.services.workshop.compilers
    if attached := scope.survey.projects.variables.get("BDS"):
        return scope, await asyncio.to_thread(compilers.studio, attached), directory
    return scope, await asyncio.to_thread(studio_for, compilers, scope, scope.workspace.active), directory


def _check_dcc(scope: Scope, arguments: Sequence[str], directory: PurePath) -> None:
    reach = command_lines.reach_of_dcc(list(_expanded(scope, arguments, directory)))
    check_written(scope, located(scope.disk, directory, reach.outputs))
    sources = located(scope.disk, directory, reach.sources)
    for source in sources:
        check_written(scope, located(scope.disk, source.parent, reach.outputs))
    if reach.writes_beside_sources:
        check_written(scope, (source.parent for source in sources), "Name output folders with -E and -NU.")
        for source in sources:
            check_written(scope, _configured_outputs(scope, source))


def _configured_outputs(scope: Scope, source: PurePath) -> tuple[PurePath, ...]:
    """Returns the output folders in a main source's `.cfg` and `dcc32.cfg`."""
    active = scope.workspace.active
    variables = {**scope.machine.variables, **(active.environment.variables if active else {})}
    with suppress(DaiError):
        if old_delphi.is_old_project(source):
            facts = old_delphi.describe(scope.disk, source, variables, scope.page_settings, [])
            return located(scope.disk, source.parent, facts.outputs)
    return ()


def _check_msbuild(scope: Scope, loader: ProjectLoader, arguments: Sequence[str], directory: PurePath) -> None:
    reach = command_lines.reach_of_msbuild(list(_expanded(scope, arguments, directory)))
    check_written(scope, located(scope.disk, directory, reach.outputs))
    # With no project named, MSBuild takes the one in the folder.
    names = reach.sources or [name for name in scope.disk.listing(directory).files if name.lower().endswith("proj")]
    files = located(scope.disk, directory, names)
    check_written(scope, (file.parent for file in files), "Copy the project elsewhere.")
    models = [file for file in files if file.suffix.lower() in (".dproj", GROUP_SUFFIX) and scope.disk.info(file)]
    # A loader of its own, so that looking at a project opens nothing.
    opener = ProjectLoader(scope.disk, scope.machine, lambda: scope.page_settings)
    chosen = (
        evolve(entry, configuration=reach.configuration, platform=reach.platform)
        for entry in opener.opened(models).projects
    )
    for project in loader.workspace(OpenProjects(tuple(chosen))).projects:
        check_written(scope, located(scope.disk, project.directory, reach.outputs))
        check_project(scope, project)


def _expanded(scope: Scope, arguments: Sequence[str], directory: PurePath) -> Iterator[str]:
    """With the content of each `@file` in its place."""
    pending, files_read, characters = list(reversed(arguments)), 0, 0
    while pending:
        argument = pending.pop()
        characters += len(argument) + 1
        if characters > _MAXIMUM_CHARACTERS:
            raise DaiError(Code.TOO_LARGE, f"The arguments have more than {_MAXIMUM_CHARACTERS:,} characters.")
        if not argument.startswith("@"):
            yield argument
            continue
        files_read += 1
        if files_read > _RESPONSE_FILES:
            raise DaiError(Code.INVALID_ARGUMENT, f"The arguments name more than {_RESPONSE_FILES} response files.")
        for file in located(scope.disk, directory, [argument[1:].strip('"')]):
            # Its text may come back in a refusal, which needs no permission.
            scope.boundary.check_quotable(file)
            text = console_text(scope.disk.read(file, 2**20) or b"", scope.machine.code_page)
            pending += reversed(command_lines.words(text))
