"""The conditional symbols that a project's sources are read with."""

import re

from application.ports.settings import Machine
from application.workspace.scope import Scope
from domain.pascal.conditions import Defines, delphi_defines, free_pascal_defines
from domain.pascal.source import SourceFile
from domain.projects.model import Project

_MODE = re.compile(r"\{\$mode\b", re.IGNORECASE)
_ASKS_FOR_FPC = re.compile(r"\{\$if[^}]*\bfpc\b", re.IGNORECASE)


def defines_of(project: Project | None, machine: Machine, free_pascal: bool = False) -> Defines:
    platform = project.description.platform if project else None
    own = dict.fromkeys(name.lower() for name in (project.description.compiler.defines if project else ()))
    if free_pascal or (project and project.is_lazarus):
        processor, _, system = (platform or "").lower().rpartition("-")
        processor = processor or machine.variables["TargetCPU"]
        system = system or machine.variables["TargetOS"]
        options = project.description.free_pascal_options if project else ()
        defines = free_pascal_defines(processor, system, machine.free_pascal_version(), options)
        # The options of a Lazarus project or package hold its own symbols already.
        return defines if options else defines | own
    is_console = project is not None and project.description.application_type == "Console"
    version = project.compiler_version if project else _installed_version(machine)
    properties = project.description.properties if project else ()
    return delphi_defines(platform, version, properties) | ({"console": None} if is_console else {}) | own


def _installed_version(machine: Machine) -> float | None:
    return next((delphi.compiler_version for delphi in machine.delphis()), None)


def defines_for(scope: Scope, file: SourceFile) -> Defines:
    project = scope.boundary.project_for(file.path)
    is_loose = project is None or project.is_folder
    # Many of Lazarus's units take their mode from their package, and would be read as Delphi's for Windows.
    projects = scope.workspace.projects if project is None else ()
    serves_lazarus = bool(projects) and all(one.is_lazarus for one in projects)
    return defines_of(project, scope.machine, serves_lazarus or (is_loose and is_free_pascal(file)))


def is_free_pascal(file: SourceFile) -> bool:
    """For a source that no project file speaks for."""
    head = file.text[:20_000]
    mode = _MODE.search(head)
    return file.path.suffix.lower() in (".pp", ".lpr") or bool(mode and not _ASKS_FOR_FPC.search(head, 0, mode.start()))
