"""Which Delphi a project is read and built with."""

from collections.abc import Sequence
from pathlib import PurePath, PureWindowsPath

from attrs import evolve, frozen

from domain.builds import versions
from domain.projects.environment import CompilerBasis, InstalledDelphi, Pairs


@frozen
class CompilerChoice:
    version: float | None
    basis: CompilerBasis
    delphi: InstalledDelphi | None
    """The installation whose variables and library apply. Its version may differ from a setting's."""


def attached_delphi(variables: Pairs, installed: Sequence[InstalledDelphi]) -> InstalledDelphi | None:
    """Returns the Delphi that reports these variables, with what its installation has set."""
    root = dict(variables).get("BDS")
    if not root:
        return None
    known = next((delphi for delphi in installed if PureWindowsPath(delphi.root) == PureWindowsPath(root)), None)
    if known:
        return known
    key_ending = rf"BDS\{PureWindowsPath(root).name}"
    found = (release.compiler_version for release in versions.RELEASES if release.key.endswith(key_ending))
    return InstalledDelphi(PurePath(root), next(found, None))


def choose_compiler(
    setting: float | None,
    attached: InstalledDelphi | None,
    installed: Sequence[InstalledDelphi],
    of_lsp_file: float | None = None,
    of_project_file: float | None = None,
) -> CompilerChoice:
    """Follows the order of `CompilerBasis`. Of several installations it takes the one that suits the project."""
    if setting:
        return CompilerChoice(setting, CompilerBasis.SETTING, attached or _suiting(installed, setting))
    named = next((delphi for delphi in installed if delphi.is_named), None)
    delphi = attached or named or _suiting(installed, of_lsp_file or of_project_file)
    candidates = (
        CompilerChoice(attached.compiler_version if attached else None, CompilerBasis.ATTACHED, delphi),
        CompilerChoice(delphi.compiler_version if delphi else None, CompilerBasis.INSTALLED, delphi),
        CompilerChoice(of_lsp_file, CompilerBasis.LSP_FILE, delphi),
        CompilerChoice(of_project_file, CompilerBasis.PROJECT_FILE, delphi),
    )
    assumed = evolve(candidates[0], basis=CompilerBasis.ASSUMED)
    return next((candidate for candidate in candidates if candidate.version), assumed)


def _suiting(installed: Sequence[InstalledDelphi], wanted: float | None) -> InstalledDelphi | None:
    present = [delphi.compiler_version for delphi in installed if delphi.compiler_version]
    version = versions.choose(present, wanted) if wanted else None
    return next((delphi for delphi in installed if version in (None, delphi.compiler_version)), None)
