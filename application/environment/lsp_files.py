"""Deciding how much of a project's `.delphilsp.json` holds. Calls block.

It may be stale, or come from another machine with the repository. So its folders are no more than search paths.
"""

from pathlib import PurePath, PureWindowsPath

from attrs import field, frozen

from application.ports.disk import Disk
from application.workspace.written import Stamps, located, required_bytes
from domain.errors import DaiError
from domain.projects.description import CompilerOptions
from domain.projects.lsp_file import SUFFIX, LspOptions, read_lsp_file
from domain.projects.model import Project


@frozen
class LspFindings:
    note: str | None = None
    compiler_version: float | None = None
    options: CompilerOptions = field(factory=CompilerOptions)
    folders: tuple[PurePath, ...] = ()
    is_current: bool = False


def lsp_findings(disk: Disk, project: Project, stamps: Stamps) -> LspFindings:
    """A new file changes the stamp of the project's folder."""
    for file in located(disk, project.directory, [project.file.stem + SUFFIX, SUFFIX]):
        info = disk.info(file)
        # A link could lead to any file.
        if info is None or file.parent != project.directory:
            continue
        stamps.append((file, info))
        try:
            return _judged(disk, project, file, read_lsp_file(required_bytes(disk, file)), info.written)
        except DaiError as error:
            return LspFindings(f"{file.name} is not used: {error.message.rstrip('.')}.")
    return LspFindings()


def _judged(disk: Disk, project: Project, file: PurePath, options: LspOptions, written: int) -> LspFindings:
    facts = project.description
    if located(disk, project.directory, [options.main_source]) not in ((project.main_source,), (project.file,)):
        return LspFindings(f"{file.name} is not used: it was written for a project in another place.")
    if options.platform and options.platform.lower() != (facts.platform or "Win32").lower():
        note = f"{file.name} was written for {options.platform}, so only its Delphi version is used."
        return LspFindings(note, options.compiler_version)
    if reason := _why_outdated(disk, project, options, written):
        # Relative folders come from the project file, which knows better.
        anchored = [folder for folder in options.folders if PureWindowsPath(folder).anchor]
        note = f"{file.name} {reason}, so its symbols and relative folders are not used."
        return LspFindings(note, options.compiler_version, folders=_existing(disk, project, anchored))
    return LspFindings(
        note=f"{file.name} adds its folders, symbols, unit scopes and aliases to the project's.",
        compiler_version=options.compiler_version,
        options=CompilerOptions(options.defines, namespaces=options.unit_scopes, unit_aliases=options.unit_aliases),
        folders=_existing(disk, project, list(options.folders)),
        is_current=True,
    )


def _why_outdated(disk: Disk, project: Project, options: LspOptions, written: int) -> str | None:
    saved = disk.info(project.file)
    if saved is None or not 0 < saved.written <= written:
        return "is older than the project file"
    symbols = {name.lower() for name in options.defines}
    if any(name.lower() not in symbols for name in project.description.compiler.defines):
        return "was written for another configuration"
    return None


def _existing(disk: Disk, project: Project, folders: list[str]) -> tuple[PurePath, ...]:
    return tuple(folder for folder in located(disk, project.directory, folders) if disk.info(folder))
