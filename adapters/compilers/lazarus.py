"""Finding the sources of Lazarus and Free Pascal without a running IDE, where the IDE's own settings put them."""

import glob
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from application.ports.compilers import Compilers
from domain.errors import DaiError
from domain.projects import xml_tree
from domain.projects.faults import ProjectFault

_SETTINGS = "environmentoptions.xml"
_SETTINGS_OPTION = re.compile(rb"^[^#\n]*?--(?:pcp|primary-config-path)=(.+)", re.MULTILINE)
_USUAL_FPC_SOURCES = ("$(LazarusDir)/fpc/$(FPCVer)/source", "../fpcsrc", "/usr/share/fpcsrc/$(FPCVer)")
"""The Windows installer's, fpcupdeluxe's, and that of Linux packages."""


def source_folders(compilers: Compilers) -> dict[str, str]:
    """By the names that the plug-in reports them under. One that is not found is left out."""
    lazbuild = compilers.lazbuild()
    if lazbuild is None:
        return {}
    installed = Path(lazbuild).resolve().parent
    named = map(Path, _configured(installed, "LazarusDirectory"))
    lazarus = next((one for one in (installed, *named) if one.is_absolute() and os.path.isdir(one / "lcl")), None)
    if lazarus is None:
        return {}
    # Lazarus may use a compiler that is not on PATH.
    version = free_pascal_version(compilers) or "*"
    written = (*_configured(installed, "FPCSourceDirectory"), *_USUAL_FPC_SOURCES)
    folders = (folder for one in written for folder in _expanded(one, lazarus, version))
    fpc = next((folder for folder in folders if os.path.isdir(folder / "rtl")), None)
    return {"LazarusDir": str(lazarus)} | ({"FPCSrcDir": str(fpc)} if fpc else {})


def package_link_files(compilers: Compilers) -> list[Path]:
    """Where Lazarus notes the packages that the user has opened. The files need not exist."""
    lazbuild = compilers.lazbuild()
    folders = _settings_folders(Path(lazbuild).resolve().parent) if lazbuild else []
    return [folder / "packagefiles.xml" for folder in folders]


def free_pascal_version(compilers: Compilers) -> str | None:
    with suppress(DaiError):
        if compiler := compilers.free_pascal():
            return compiler.version
    return None


def _settings_folders(installed: Path) -> list[Path]:
    """The one that `lazarus.cfg` names, the user's, and the one that the installer left."""
    named = []
    with suppress(OSError):
        named = _SETTINGS_OPTION.findall((installed / "lazarus.cfg").read_bytes())
    chosen = [installed / os.path.expanduser(os.fsdecode(path.strip(b' \t\r"'))) for path in named[-1:]]
    if sys.platform == "win32":
        usual = (Path(os.environ.get("LOCALAPPDATA", ""), "lazarus"), installed)
    else:
        usual = (Path.home() / ".lazarus", Path("/etc/lazarus"))
    return [folder for folder in (*chosen, *usual) if folder.is_absolute()]


def _configured(installed: Path, name: str) -> Iterator[str]:
    for folder in _settings_folders(installed):
        with suppress(OSError, ProjectFault):
            settings = xml_tree.parse((folder / _SETTINGS).read_bytes(), "CONFIG")
            if value := settings.child("EnvironmentOptions", name).attribute("Value"):
                yield value


def _expanded(written: str, lazarus: Path, version: str) -> list[Path]:
    macros = {"lazarusdir": glob.escape(f"{lazarus}{os.sep}"), "fpcver": version}
    pattern = re.sub(r"\$\((\w+)\)", lambda macro: macros.get(macro[1].lower(), macro[0]), glob.escape(written))
    return sorted((lazarus / found for found in glob.glob(pattern, root_dir=lazarus)), reverse=True)
