"""Creating a project."""

import asyncio
from enum import StrEnum, auto
from pathlib import PurePath
from uuid import uuid4

from attrs import frozen

from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.editing.folders import missing_folders
from application.projects.errands import Errands
from application.projects.keeper import keeper_of
from application.tools.projects.opening import Opening
from application.workspace.scope import Scope
from domain.builds import versions
from domain.errors import Code, DaiError
from domain.permissions.levels import Group, Need
from domain.permissions.spelling import plain_spelling
from domain.projects import templates
from domain.projects.written_for import source_version
from domain.text.code_pages import CodePages, Toolchain
from domain.text.document import Document
from domain.text.editing import Reviser
from domain.text.kinds import MAIN_SOURCE_SUFFIXES, FileKind

_VERSIONS_OF_GROUPS = {
    ".bpg": (versions.DELPHI_5, versions.DELPHI_7),
    ".bdsgroup": (versions.DELPHI_2005, versions.DELPHI_2006),
}


class ProjectKind(StrEnum):
    CONSOLE = auto()
    VCL = auto()


@frozen
class CreateArguments:
    name: str = argument("A Pascal identifier, without a suffix.", min_length=1, max_length=100)
    directory: str = argument("The project's folder; it is created if need be.", min_length=1)
    project_kind: ProjectKind = argument("vcl brings a main form.", ProjectKind.CONSOLE)
    save: bool = argument("False keeps it in memory until project_save.", True)
    close_others: bool = argument("Close the open group first.", False)

    def __attrs_post_init__(self) -> None:
        templates.check_identifier("name", self.name, dotted=True)
        plain_spelling(f"{self.name}.dpr")


@frozen(kw_only=True)
class Created:
    requested_file: PurePath
    project_file: PurePath | None
    created: bool
    saved: bool
    close_others: bool
    project_group_file: PurePath | None
    unnamed: bool
    main_unit_file: PurePath | None
    main_form_file: PurePath | None
    main_form_name: str | None
    entry_id: int | None


async def _needs(call: Call, arguments: CreateArguments) -> list[Need]:
    scope = await call.scope()
    _check_no_switch(call.services.errands, scope)
    (await keeper_of(call)).check_models()
    folder = await scope.path(arguments.directory)
    scope.boundary.check_new_project(folder, scope.machine.personal_folders)
    for other in () if arguments.close_others else scope.workspace.projects:
        if other.name.lower() == arguments.name.lower() and not (other.is_folder or other.is_missing):
            raise DaiError(Code.ALREADY_EXISTS, f"The group has a project of that name: {other.file}.")
    main_source = folder / f"{arguments.name}.dpr"
    found = [Need(Group.PROJECT_WRITE)]
    # The new project would take its folder over from those whose permissions guard it now, open or not.
    if owner := scope.boundary.owner_of(main_source):
        found.append(Need(Group.PROJECT_WRITE, owner.file))
    return [*found, *await asyncio.to_thread(scope.boundary.restricting_needs, main_source)]


@tool(Area.PROJECTS, Effect.CHANGES, _needs)
async def project_create(call: Call, arguments: CreateArguments) -> Created:
    """Creates a console or VCL project, adds it to the group and makes it active. It overwrites nothing."""
    scope = await call.scope()
    version = await asyncio.to_thread(_version, scope, arguments.close_others)
    suffix = ".dpr" if versions.is_before(version, versions.DELPHI_2007) else ".dproj"
    file = await scope.path(arguments.directory) / f"{arguments.name}{suffix}"
    files = await asyncio.to_thread(_new_files, scope, file, arguments.project_kind, version)
    revised = await (await keeper_of(call)).create(file, files, arguments.save, arguments.close_others)
    goes_on = revised is not None
    call.look_again()
    by_kind = {FileKind.of(path): path for path in files if goes_on}
    form = by_kind.get(FileKind.FORM)
    return Created(
        requested_file=file.with_suffix(".dpr"),
        project_file=file if goes_on else None,
        created=goes_on,
        saved=goes_on and arguments.save,
        close_others=arguments.close_others,
        project_group_file=(await call.scope()).workspace.group_file,
        unnamed=goes_on and not arguments.save,
        main_unit_file=by_kind.get(FileKind.UNIT),
        main_form_file=form,
        main_form_name=files[form].text.split()[1].rstrip(":") if form else None,
        entry_id=revised.entry_id if revised else None,
    )


def _check_no_switch(errands: Errands, scope: Scope) -> None:
    if scope.ide and errands.under_way(Opening):
        raise DaiError(Code.ALREADY_RUNNING, "The IDE is still opening a project; it may be asking the user.")


def _version(scope: Scope, close_others: bool) -> float | None:
    """Blocks. Returns the CompilerVersion to write for, if it is one before XE2.

    It is that of the active project, else of the installed Delphi, as far as the open group's format allows it.
    """
    if scope.ide:
        return None
    active = None if close_others else scope.workspace.active
    group = None if close_others else scope.workspace.group_file
    installed = next((delphi.compiler_version for delphi in scope.machine.delphis()), None)
    version = (source_version(active) if active else None) or installed or max(versions.VERSIONS)
    if group:
        oldest, newest = _VERSIONS_OF_GROUPS.get(group.suffix.lower(), (versions.DELPHI_2007, version))
        version = max(oldest, min(version, newest))
    return version if version < versions.DELPHI_XE2 else None


def _new_files(scope: Scope, file: PurePath, kind: ProjectKind, version: float | None) -> dict[PurePath, Document]:
    texts = templates.new_project(file.stem, kind.value, f"{{{uuid4()}}}".upper(), version)
    paths = {file.parent / name: text for name, text in texts.items()}
    for path in (*paths, *(file.with_suffix(suffix) for suffix in (*MAIN_SOURCE_SUFFIXES, ".dproj"))):
        scope.require_absent(path)
    missing_folders(scope.disk, paths)
    toolchain = Toolchain.of_delphi(version) if version else Toolchain.DELPHI
    pages = CodePages(toolchain=toolchain, system=scope.machine.code_page)
    return {path: Reviser(path, pages).create(text).document for path, text in paths.items()}
