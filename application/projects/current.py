"""A project with the option changes that its IDE holds unsaved."""

import asyncio
from contextlib import suppress
from pathlib import PurePath

from attrs import evolve

from application.calls.call import Call
from application.ports.disk import Disk
from application.ports.ide import Capability, OpenProject
from application.workspace.loading import ProjectLoader
from application.workspace.overlay import OverlaidDisk
from application.workspace.scope import Scope
from domain.errors import DaiError
from domain.projects import flattening
from domain.projects.macros import REFERENCE
from domain.projects.model import Project
from domain.projects.option_edits import apply_change
from domain.projects.option_rules import is_structural
from domain.projects.option_table import OptionChange, OptionTable
from domain.projects.options import read_table
from domain.text.document import MAXIMUM_FILE_BYTES

_BUILD_OPTIONS = ("dcc_", "brcc_", "debugger_")


async def as_held(call: Call, project: Project) -> Project:
    """The IDE's changes are made to a copy of the saved file, so that one reader evaluates both."""
    scope = await call.scope()
    loaded = scope.loaded.get(project.file)
    is_unsaved = loaded and loaded.modified and project.file.suffix.lower() == ".dproj"
    if not (is_unsaved and scope.offers(Capability.PROJECT_MODELS)):
        return project
    table = await scope.ide_for(Capability.PROJECT_MODELS).options(project.file)
    return await asyncio.to_thread(_with_table, call.services.loader, scope, project, table)


def _with_table(loader: ProjectLoader, scope: Scope, project: Project, table: OptionTable) -> Project:
    facts, main = project.description, project.main_source or project.file.with_suffix(".dpr")
    configuration, platform = facts.configuration or table.active_configuration, facts.platform or table.active_platform
    data = None if project.problem else _revised(scope.disk, project.file, table)
    data = data or flattening.flattened(table, main.name, configuration, platform)
    entry = OpenProject(project.file, True, configuration, platform, project.members, modified=True)
    held = loader.again(project, entry, OverlaidDisk(scope.disk, {project.file: data}.get))
    return evolve(held, problem=held.problem or project.problem)


def _revised(disk: Disk, file: PurePath, held: OptionTable) -> bytes | None:
    """None if the saved file cannot be made to say the same, or there is none."""
    data = disk.read(file, MAXIMUM_FILE_BYTES)
    if data is None:
        return None
    with suppress(DaiError):
        table = read_table(str(file), data)
        saved, wanted = _values(table), _values(held)
        macros = {name.lower() for value, _ in wanted.values() for name in REFERENCE.findall(value or "")}
        configurations = {scope.key for scope in table.scopes}
        for key in saved | wanted:
            configuration, platform, name = key
            counts = name.lower().startswith(_BUILD_OPTIONS) or (name.lower() in macros and not is_structural(name))
            if counts and configuration in configurations and saved.get(key) != wanted.get(key):
                value, merged = wanted.get(key, (None, False))
                data = apply_change(str(file), data, OptionChange(configuration, platform, name, value, merged))
        return data
    return None


def _values(table: OptionTable) -> dict[tuple[str, str | None, str], tuple[str | None, bool]]:
    return {
        (scope.parent or scope.key if scope.platform else scope.key, scope.platform, one.name): (one.value, one.merged)
        for scope in table.scopes
        for one in scope.values
    }
