"""Whether a rename has seen every project that may use the symbol. Calls block."""

import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import PurePath

from attrs import evolve

from application.navigation.program import Program
from application.navigation.reading import Reading
from application.workspace.written import located
from domain.errors import Code, DaiError
from domain.navigation.families import is_confined
from domain.navigation.references import References
from domain.permissions.levels import Group, Need
from domain.projects.model import Project
from domain.text.kinds import MAIN_SOURCE_SUFFIXES
from domain.wording import some_names

_SOURCE_NAME = re.compile(r"""(?<=["'>=])[^"'<>=;\r\n]{1,260}\.(?:dpr|dpk|lpr|pas|pp)\b""", re.IGNORECASE)
_NAMED = 8


def unread_users(code: Reading, found: References) -> list[Project]:
    """Returns the repository's projects that name the symbol's unit or its folder, and that this call cannot read."""
    if is_confined(found.family.target):
        return []
    files = _declaring_files(code, found)
    return [project for project in unread_projects(code) if _may_compile(code, project, files)]


def unread_projects(code: Reading) -> list[Project]:
    sources = code.codebase.sources

    def is_read(project: Project) -> bool:
        # Another project's search path can open its main source, and not its subfolders.
        need = sources.scope.boundary.guarding(Need(Group.PROJECT_READ, project.file))
        return need in sources.files.readable and sources.is_readable(_first_file(project))

    projects = (project for project in sources.scope.repository_projects() if not project.is_missing)
    return [project for project in projects if not (project.is_folder or is_read(project))]


def needs_to_read(code: Reading, projects: Collection[Project]) -> list[Need]:
    boundary = code.codebase.scope.boundary
    return [need for project in projects for need in boundary.needs_to_read_all(project)]


def require_all_uses(code: Reading, found: References) -> None:
    """Raises if code that may use the symbol was not read, or not as its compiler would. The old name would stay."""
    _require_this_checkout(code, found)
    _require_sound_projects(code, found)
    if is_confined(found.family.target):
        return
    scope = code.codebase.scope
    if withheld := code.codebase.sources.files.withheld_code().of_permissions():
        raise DaiError(
            Code.PERMISSION_DENIED,
            f"A rename has to see all code that may use the name. Nothing was changed. {withheld} "
            "If such a file is merely open in the editor, closing it is enough.",
        )
    if projects := unread_users(code, found):
        names = some_names([scope.short_name(project.file) for project in projects], _NAMED)
        raise DaiError(
            Code.PERMISSION_DENIED,
            f"Further projects may use the name, and this call cannot read them: {names}. Nothing was changed. "
            "code_rename covers them, once the user allows project_read and project_write for each.",
        )
    if gaps := scope.repository_gaps():
        raise DaiError(
            Code.INVALID_PROJECT,
            f"A rename has to know every project that may use the name. Nothing was changed. {' '.join(gaps)}",
        )


def broken_users(code: Reading, found: References) -> list[Project]:
    """Returns the unreadable projects that may compile a file with a hit.

    Their options are not known, so every file of a unit's name counts. A template that names no source compiles none.
    """
    codebase = code.codebase
    files = {*_declaring_files(code, found), *(hit.place.file.path for hit in found.hits if not hit.in_string)}
    unused = [file for file in files if not codebase.programs.users_of(file)]
    broken = [project for project in codebase.scope.repository_projects() if project.problem and not project.is_missing]

    def may_use(project: Project) -> bool:
        if project == codebase.scope.workspace.active or any(file.parent == project.directory for file in unused):
            return True
        salvaged = evolve(project, members=(*project.members, *_named_sources(code, project)))
        return not files.isdisjoint(Program(codebase.sources, salvaged).reach_from(salvaged.members))

    return list(filter(may_use, broken))


def _require_this_checkout(code: Reading, found: References) -> None:
    for file in _declaring_files(code, found):
        if top := code.codebase.scope.other_checkout_of(file):
            raise DaiError(
                Code.OUTSIDE_WORKSPACE,
                f"{file} belongs to another checkout, whose projects are not known here. Nothing was changed. "
                f"Start DAI in {top} to rename there.",
            )


def _require_sound_projects(code: Reading, found: References) -> None:
    if projects := broken_users(code, found):
        names = some_names([code.codebase.short_name(project.file) for project in projects], _NAMED)
        is_readable = code.codebase.sources.is_readable(_first_file(projects[0]))
        raise DaiError(
            Code.INVALID_PROJECT,
            f"A project that may use the name cannot be read: {names}. Nothing was changed. "
            f"Repair it with file_edit, and call again. {projects[0].problem if is_readable else ''}".strip(),
        )


def _named_sources(code: Reading, project: Project) -> list[PurePath]:
    """Returns the main sources of the project's name, and whichever sources its text still names."""
    scope = code.codebase.scope
    names = [project.file.stem + suffix for suffix in MAIN_SOURCE_SUFFIXES]
    with suppress(DaiError):
        names += _SOURCE_NAME.findall(code.codebase.file_text(project.file).text)
    return [path for path in located(scope.disk, project.directory, names) if scope.disk.info(path)]


def _may_compile(code: Reading, project: Project, files: Collection[PurePath]) -> bool:
    rules = code.codebase.programs.of(project).rules
    return bool(project.unknown_variables) or any(map(rules.names_folder_of, files))


def _declaring_files(code: Reading, found: References) -> set[PurePath]:
    return {code.unit_of(member).expansion.file.path for member in found.family.members}


def _first_file(project: Project) -> PurePath:
    return project.main_source or project.file
