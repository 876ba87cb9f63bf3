"""Reading what the user has set in each Delphi: its library and its own variables.

The registry has the last word. The IDE repeats both in files for MSBuild, which fill the gaps.
"""

import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from adapters.machine import delphi
from domain.errors import DaiError
from domain.projects.environment import InstalledDelphi, Library
from domain.projects.ide_options import read_libraries, read_variables
from domain.projects.variables import overlaid

_FRESH_SECONDS = 2
_VENDORS = ("Embarcadero", "CodeGear", "Borland")
_LIBRARY_VALUES = ("search path", "browsing path", "namespace search path")
_DOCUMENTS = {"USERPROFILE": 0x05, "PUBLIC": 0x2E}
"""For the variable below which a Documents folder usually lies, the number by which Windows tells where it is."""
_Entry = TypeVar("_Entry")


class InstalledDelphis:
    """Looks anew every few seconds, so that a change in the IDE's options needs no restart."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        self._environment = environment
        self._last: tuple[float, tuple[InstalledDelphi, ...]] | None = None

    def __call__(self) -> tuple[InstalledDelphi, ...]:
        """Blocks. The preferred one comes first."""
        last = self._last
        if last is None or time.monotonic() - last[0] > _FRESH_SECONDS:
            installations = delphi.all_installations(self._environment)
            found = tuple(described(installation, self._environment) for installation in installations)
            last = self._last = (time.monotonic(), found)
        return last[1]


def described(installation: delphi.Installation, environment: Mapping[str, str]) -> InstalledDelphi:
    problems: list[str] = []
    libraries = _from_file(installation, environment, "EnvOptions.proj", read_libraries, problems)
    own = dict(_from_file(installation, environment, "environment.proj", read_variables, problems))
    if key := installation.key:
        libraries += _registered_libraries(key)
        own = overlaid(own, _values(rf"{key}\Environment Variables x64"), _values(rf"{key}\Environment Variables"))
    named_roots = [Path(environment[name]) for name in ("BDS", "DELPHI") if environment.get(name)]
    return InstalledDelphi(
        root=installation.root,
        compiler_version=installation.compiler_version,
        variables=tuple(_places(installation, environment).items()),
        own_variables=tuple(own.items()),
        libraries=tuple({library.platform.lower(): library for library in libraries}.values()),
        is_named=installation.root in named_roots,
        problems=tuple(problems),
    )


def _places(installation: delphi.Installation, environment: Mapping[str, str]) -> dict[str, str]:
    """Returns the variables that say where its parts are, with Documents where it really is."""
    root = installation.root
    parts = {"BDSLIB": str(root / "lib"), "BDSINCLUDE": str(root / "include"), "BDSBIN": str(root / "bin")}
    found = {**parts, "ProductVersion": installation.version, **delphi.variables(installation, environment)}
    for above, number in _DOCUMENTS.items():
        real = _known_folder(number)
        if real is None or not environment.get(above):
            continue
        usual = Path(environment[above], "Documents")
        for name, value in found.items():
            if not environment.get(name) and Path(value).is_relative_to(usual):
                found[name] = str(real / Path(value).relative_to(usual))
    return found


def _from_file(
    installation: delphi.Installation,
    environment: Mapping[str, str],
    name: str,
    read: Callable[[str, bytes], tuple[_Entry, ...]],
    problems: list[str],
) -> tuple[_Entry, ...]:
    if not environment.get("APPDATA"):
        return ()
    for vendor in _VENDORS:
        file = Path(environment["APPDATA"], vendor, "BDS", installation.version, name)
        try:
            return read(str(file), file.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            continue
        except (OSError, DaiError) as error:
            problems.append(f"Delphi's {name} was left out: {getattr(error, 'message', error)}")
    return ()


def _registered_libraries(key: str) -> tuple[Library, ...]:
    """Before Delphi XE2 there is no key for each platform."""
    keys = [("Win32", rf"{key}\Library")]
    keys += [(platform, rf"{key}\Library\{platform}") for platform in _subkeys(rf"{key}\Library")]
    found = []
    for platform, path in keys:
        values = {name.lower(): value for name, value in _values(path).items()}
        if any(name in values for name in _LIBRARY_VALUES):
            # The registry alone calls the platform Android32.
            name = "Android" if platform == "Android32" else platform
            found.append(Library(name, *(values.get(value, "") for value in _LIBRARY_VALUES)))
    return tuple(found)


if sys.platform == "win32":
    import ctypes
    import winreg

    _MAX_PATH = 260

    def _values(path: str) -> dict[str, str]:
        try:
            with winreg.OpenKey(winreg.HKEY_CURRENT_USER, path) as key:
                entries = [winreg.EnumValue(key, index) for index in range(winreg.QueryInfoKey(key)[1])]
        except OSError:
            return {}
        return {name: value for name, value, _ in entries if name and isinstance(value, str)}

    def _subkeys(path: str) -> list[str]:
        try:
            with winreg.OpenKey(winreg.HKEY_CURRENT_USER, path) as key:
                return [winreg.EnumKey(key, index) for index in range(winreg.QueryInfoKey(key)[0])]
        except OSError:
            return []

    def _known_folder(number: int) -> Path | None:
        path = ctypes.create_unicode_buffer(_MAX_PATH)
        failure = ctypes.WinDLL("shell32").SHGetFolderPathW(None, number, None, 0, path)
        return None if failure else Path(path.value)

else:

    def _values(path: str) -> dict[str, str]:
        return {}

    def _subkeys(path: str) -> list[str]:
        return []

    def _known_folder(number: int) -> Path | None:
        return None
