"""Finding Delphi without a running IDE: by the `BDS` and `DELPHI` variables, and in the registry."""

import re
import sys
from collections.abc import Mapping
from pathlib import Path

from attrs import field, frozen

from domain.builds import versions

# The IDE's own copy of the compiler is named after its release. Delphi 2006 and 2007 share dcc100.dll.
_COMPILER_LIBRARIES = {
    "dcc50.dll": versions.DELPHI_5,
    "dcc60.dll": versions.DELPHI_6,
    "dcc70.dll": versions.DELPHI_7,
    "dcc90.dll": versions.DELPHI_2005,
    "dcc100.dll": versions.DELPHI_2006,
    "dcc120.dll": versions.DELPHI_2009,
    "dcc140.dll": versions.DELPHI_2010,
}
_FIRST_IN_STUDIO_FOLDER = 27.0
_SHARED_FOLDERS = ("BDSUSERDIR", "BDSCOMMONDIR", "BDSCatalogRepository", "BDSCatalogRepositoryAllUsers")


@frozen
class Installation:
    version: str
    """The last part of its registry key: 23.0 for Delphi 12, and 7.0 for both Delphi 7 and Delphi 2010."""
    root: Path
    executables: Mapping[str, Path] = field(factory=dict, hash=False)
    """The IDEs that it has, by architecture: Win32, Win64."""
    key: str | None = None
    """Its registry key, below the hive. None if only a variable names it."""
    compiler_version: float | None = None


def all_installations(environment: Mapping[str, str]) -> list[Installation]:
    """Returns those that `BDS` and `DELPHI` name, then the registered ones, newest first."""
    registered = {installation.root: installation for installation in reversed(installations())}
    roots = [Path(environment[name]) for name in ("BDS", "DELPHI") if environment.get(name)]
    named = [registered.get(root) or _unregistered(root) for root in roots]
    return list(dict.fromkeys([*named, *installations()]))


def chosen_installation(environment: Mapping[str, str]) -> Installation | None:
    """Returns the one for a project that names no version."""
    return next(iter(all_installations(environment)), None)


def variables(installation: Installation | None, environment: Mapping[str, str]) -> dict[str, str]:
    """Returns the variables that its IDE or its command prompt would have."""
    found = {}
    if installation:
        # Later versions still expand $(DELPHI), and DAI's tools take %BDS% for the folder of any Delphi.
        found = {"BDS": str(installation.root), "DELPHI": str(installation.root)}
        found |= _document_folders(installation, environment)
    return found | {name: value for name in _SHARED_FOLDERS if (value := environment.get(name))}


def _document_folders(installation: Installation, environment: Mapping[str, str]) -> dict[str, str]:
    if versions.is_before(installation.compiler_version, versions.DELPHI_2007):
        return {}
    studio = Path("Documents", "Embarcadero", "Studio", installation.version)
    if versions.is_before(installation.compiler_version, _FIRST_IN_STUDIO_FOLDER):
        studio = Path("Documents", "RAD Studio", installation.version)
    found = {}
    if user := environment.get("USERPROFILE"):
        found["BDSUSERDIR"] = str(user / studio)
        found["BDSCatalogRepository"] = str(user / studio / "CatalogRepository")
    if public := environment.get("PUBLIC"):
        found["BDSCOMMONDIR"] = str(public / studio)
        found["BDSCatalogRepositoryAllUsers"] = str(public / studio / "CatalogRepository")
    return found


def _unregistered(root: Path) -> Installation:
    return Installation(root.name, root, compiler_version=_version_by_files(root) or _version_by_name(root.name))


def _version_by_files(root: Path) -> float | None:
    names = {file.name.lower() for file in root.glob("[Bb]in/*")}
    version = max((version for name, version in _COMPILER_LIBRARIES.items() if name in names), default=None)
    if version == versions.DELPHI_2006 and "rsvars.bat" in names:
        return versions.DELPHI_2007
    return version


def _version_by_name(folder: str) -> float | None:
    """Installers name the folder `Delphi7`, and from Delphi 2005 on after the BDS version."""
    if old := re.fullmatch(r"Delphi ?([567])", folder, re.IGNORECASE):
        return _version_by_key(rf"Borland\Delphi\{old[1]}.0")
    return _version_by_key(rf"BDS\{folder}")


def _version_by_key(key_ending: str) -> float | None:
    return next((release.compiler_version for release in versions.RELEASES if release.key.endswith(key_ending)), None)


if sys.platform == "win32":
    import winreg
    from contextlib import suppress

    _EXECUTABLE_VALUES = {"Win32": "App", "Win64": "App x64"}
    _CURRENT_PRODUCT = r"Embarcadero\BDS"
    _PRODUCTS = (r"Borland\Delphi", r"Borland\BDS", r"CodeGear\BDS", _CURRENT_PRODUCT)

    def installations() -> list[Installation]:
        """Returns the registered ones, from Delphi 5 on, newest first."""
        found = []
        for product in _PRODUCTS:
            for version, paths in _registered_paths(product).items():
                compiler_version = _registered_version(product, version)
                if compiler_version and "RootDir" in paths:
                    executables = {cpu: paths[name] for cpu, name in _EXECUTABLE_VALUES.items() if name in paths}
                    key = rf"Software\{product}\{version}"
                    found.append(Installation(version, paths["RootDir"], executables, key, compiler_version))
        return sorted(found, key=lambda installation: installation.compiler_version or 0, reverse=True)

    def _registered_version(product: str, version: str) -> float | None:
        """None for what shares the keys and has no compiler that DAI knows, such as Delphi 8 for .NET."""
        # Since Delphi 13 the key is the compiler's version.
        is_number = version.replace(".", "", 1).isdecimal()
        if product == _CURRENT_PRODUCT and is_number and float(version) > max(versions.VERSIONS):
            return float(version)
        return _version_by_key(rf"{product}\{version}")

    def _registered_paths(product: str) -> dict[str, dict[str, Path]]:
        """The user's values win. The machine's may know more, such as a 64-bit IDE that was added later."""
        found: dict[str, dict[str, Path]] = {}
        for hive in (winreg.HKEY_CURRENT_USER, winreg.HKEY_LOCAL_MACHINE):
            for view in (winreg.KEY_WOW64_32KEY, winreg.KEY_WOW64_64KEY):
                access = winreg.KEY_READ | view
                with suppress(OSError), winreg.OpenKey(hive, rf"Software\{product}", access=access) as parent:
                    for version in [winreg.EnumKey(parent, index) for index in range(winreg.QueryInfoKey(parent)[0])]:
                        found[version] = _existing_paths(parent, version, access) | found.get(version, {})
        return found

    def _existing_paths(parent: winreg.HKEYType, version: str, access: int) -> dict[str, Path]:
        found = {}
        for name in ("RootDir", *_EXECUTABLE_VALUES.values()):
            with suppress(OSError), winreg.OpenKey(parent, version, access=access) as key:
                path = Path(str(winreg.QueryValueEx(key, name)[0]))
                if path.is_absolute() and path.exists():
                    found[name] = path
        return found

else:

    def installations() -> list[Installation]:
        return []
