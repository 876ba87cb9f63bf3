"""The Delphi for which a project's new files are written."""

import re

from domain.builds import versions
from domain.errors import Code, DaiError
from domain.projects.environment import CompilerBasis
from domain.projects.model import Project

_SCOPED_UNIT = re.compile(r"(?:System\.(?:SysUtils|Classes)|(?:Vcl|FMX)\.Forms|Winapi\.Windows)\b", re.IGNORECASE)
_BARE_UNIT = re.compile(r"(?<![\w.])(?:SysUtils|Classes|Forms|Windows)\s*[,;]", re.IGNORECASE)


def source_version(project: Project) -> float | None:
    """Returns its CompilerVersion, or None if nothing tells.

    A newer Delphi that happens to be installed does not count: the project's other users may still have the old one.
    """
    if project.is_lazarus:
        return None
    if project.environment.compiler_basis in (CompilerBasis.SETTING, CompilerBasis.ATTACHED):
        return project.compiler_version
    if project.description.compiler_version:
        return project.description.compiler_version
    return project.compiler_version if versions.is_before(project.compiler_version, versions.DELPHI_XE2) else None


def has_bare_unit_names(source: str) -> bool:
    """Whether it says `Forms` or `SysUtils`, as before Delphi XE2."""
    return _BARE_UNIT.search(source) is not None


def needs_unit_scopes(source: str) -> bool:
    """Whether it says `Vcl.Forms` or `System.SysUtils`, with no branch for an older Delphi."""
    return _SCOPED_UNIT.search(source) is not None and not has_bare_unit_names(source)


def check_name(name: str, compiler_version: float | None) -> None:
    """Refuses an identifier that only later versions accept."""
    if "." in name and versions.is_before(compiler_version, versions.DELPHI_7):
        lacking = "a dot"
    elif not name.isascii() and versions.is_before(compiler_version, versions.DELPHI_2005):
        lacking = "letters outside ASCII"
    else:
        return
    raise DaiError(
        Code.INVALID_ARGUMENT,
        f"The project is for {versions.name_of(compiler_version or 0)}, where {name} cannot have {lacking}. Choose "
        "another name, or set the project's Delphi version with project_configure.",
    )
