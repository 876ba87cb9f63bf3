"""Which project a person would take for the active one: the application that uses most of the code."""

from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from domain.projects.description import OutputType
from domain.projects.model import Project
from domain.projects.roles import Role

_KINDS = {OutputType.EXE: "application", OutputType.DLL: "library", OutputType.PACKAGE: "package"}
_ROLES = {Role.TEST: "test project", Role.DEMO: "demo", Role.TOOL: "tool", Role.FOREIGN: "project"}
_BEFORE_LIBRARIES = 10
"""An application counts as if it used this many times its units, so only a far larger library goes first."""


class Candidate(NamedTuple):
    project: Project
    role: Role
    listed_units: int
    units: int
    """Those that it lists, and those in its folder and search paths."""
    compiler_version: float | None


class Choice(NamedTuple):
    file: PurePath
    reason: str
    is_users: bool = False


def choose(candidates: Sequence[Candidate]) -> Choice:
    """Of equals it takes the first."""
    best = max(candidates, key=_merit)
    kind = _ROLES.get(best.role) or _kind(best.project)
    reason = f"It is the {kind} that uses most of the code."
    if best.role is not Role.PRODUCT:
        reason += " There is no application or library besides tests, demos and tools."
    return Choice(best.project.file, reason)


def _merit(candidate: Candidate) -> tuple[object, ...]:
    project = candidate.project
    kind = _kind(project)
    size = candidate.listed_units + 1.0
    # A package lists all that it contains. A program may use any unit in reach, but seldom all.
    if kind != "package":
        size += (candidate.units - candidate.listed_units) / 2
    if kind == "application":
        size *= _BEFORE_LIBRARIES
    return (-candidate.role, size, not project.is_lazarus, candidate.compiler_version or 0)


def _kind(project: Project) -> str:
    if project.file.suffix.lower() in (".dpk", ".lpk"):
        return "package"
    return _KINDS[OutputType(project.description.output_type or OutputType.EXE)]
