"""Delphi's releases by their `CompilerVersion`, and which installed one builds a project."""

from collections.abc import Collection
from typing import NamedTuple

DELPHI_5 = 13.0
DELPHI_6 = 14.0
DELPHI_7 = 15.0
DELPHI_2005 = 17.0
DELPHI_2006 = 18.0
DELPHI_2007 = 18.5
DELPHI_2009 = 20.0
DELPHI_2010 = 21.0
DELPHI_XE = 22.0
DELPHI_XE2 = 23.0
DELPHI_XE5 = 26.0
DELPHI_XE7 = 28.0
DELPHI_11 = 35.0


class Release(NamedTuple):
    name: str
    compiler_version: float
    key: str
    """Its registry key, below `Software`."""


RELEASES = (
    Release("5", DELPHI_5, r"Borland\Delphi\5.0"),
    Release("6", DELPHI_6, r"Borland\Delphi\6.0"),
    Release("7", DELPHI_7, r"Borland\Delphi\7.0"),
    Release("2005", DELPHI_2005, r"Borland\BDS\3.0"),
    Release("2006", DELPHI_2006, r"Borland\BDS\4.0"),
    Release("2007", DELPHI_2007, r"Borland\BDS\5.0"),
    Release("2009", DELPHI_2009, r"CodeGear\BDS\6.0"),
    Release("2010", DELPHI_2010, r"CodeGear\BDS\7.0"),
    Release("XE", DELPHI_XE, r"Embarcadero\BDS\8.0"),
    Release("XE2", DELPHI_XE2, r"Embarcadero\BDS\9.0"),
    Release("XE3", 24.0, r"Embarcadero\BDS\10.0"),
    Release("XE4", 25.0, r"Embarcadero\BDS\11.0"),
    Release("XE5", DELPHI_XE5, r"Embarcadero\BDS\12.0"),
    Release("XE6", 27.0, r"Embarcadero\BDS\14.0"),
    Release("XE7", DELPHI_XE7, r"Embarcadero\BDS\15.0"),
    Release("XE8", 29.0, r"Embarcadero\BDS\16.0"),
    Release("10", 30.0, r"Embarcadero\BDS\17.0"),
    Release("10.1", 31.0, r"Embarcadero\BDS\18.0"),
    Release("10.2", 32.0, r"Embarcadero\BDS\19.0"),
    Release("10.3", 33.0, r"Embarcadero\BDS\20.0"),
    Release("10.4", 34.0, r"Embarcadero\BDS\21.0"),
    Release("11", DELPHI_11, r"Embarcadero\BDS\22.0"),
    Release("12", 36.0, r"Embarcadero\BDS\23.0"),
    Release("13", 37.0, r"Embarcadero\BDS\37.0"),
)
VERSIONS = tuple(release.compiler_version for release in RELEASES)


def name_of(compiler_version: float) -> str:
    """Returns a name such as `Delphi 7`."""
    names = (release.name for release in RELEASES if release.compiler_version == compiler_version)
    return f"Delphi {next(names, f'with compiler {compiler_version}')}"


def is_before(compiler_version: float | None, release: float) -> bool:
    """Whether the version is known, and older than that release."""
    return compiler_version is not None and compiler_version < release


def choose(installed: Collection[float], wanted: float) -> float | None:
    """Returns the wanted version if it is installed, else the nearest newer one, else the newest.

    A compiler reads older code far more often than newer code.
    """
    return min((version for version in installed if version >= wanted), default=max(installed, default=None))
