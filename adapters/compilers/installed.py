"""Finding compilers. It looks anew each time, so one that was just installed needs no restart."""

import os
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from application.ports.compilers import FreePascal, Studio
from domain.builds.environment import for_child, read_rsvars
from domain.errors import Code, DaiError

_MSBUILD = "MSBuild.exe"
_INSTALLERS_FOLDERS = ("WINDIR", "ProgramFiles", "ProgramFiles(x86)")
_BATCH_ENCODING = "oem" if sys.platform == "win32" else "utf-8"
_SUFFIX = ".exe" if sys.platform == "win32" else ""
_ANSWER_SECONDS = 20


class InstalledCompilers:
    def studio(self, root: str | None) -> Studio | None:
        if not root:
            return None
        # Delphi 5 to 7 spell it Bin, which matters only off Windows.
        dcc32 = _first(Path(root, folder, "dcc32.exe") for folder in ("bin", "Bin"))
        try:
            script = Path(root, "bin", "rsvars.bat").read_text(_BATCH_ENCODING, "replace")
        except OSError:
            return Studio(Path(root), {}, None, dcc32) if dcc32 else None
        # Otherwise MSBuild leaves processes behind for the next build.
        environment = read_rsvars(script, os.environ) | {"MSBUILDDISABLENODEREUSE": "1"}
        # Delphi 2007 names the folder that holds all versions of .NET.
        framework, version = Path(environment.get("FRAMEWORKDIR", "")), environment.get("FRAMEWORKVERSION", "")
        msbuild = _first([framework / _MSBUILD, framework / version / _MSBUILD, *_system_msbuild()])
        return Studio(Path(root), environment, msbuild, dcc32)

    def msbuild(self, studio: Studio | None, named: str | None) -> Path:
        if not named:
            if known := Path(studio.msbuild) if studio and studio.msbuild else _first(_system_msbuild()):
                return known
            raise DaiError(Code.NO_COMPILER, "MSBuild was not found. project_compile also builds with Free Pascal.")
        places = {name.upper(): os.environ.get(name, "") for name in _INSTALLERS_FOLDERS}
        places["BDS"] = str(studio.root) if studio else ""
        path = Path(os.path.normpath(re.sub(r"^%([^%]+)%", lambda name: places.get(name[1].upper(), ""), named)))
        folders = [Path(place) for place in places.values() if place]
        # As written first, as even a look at a foreign share would send it the user's credentials.
        if not (_is_msbuild_in(path, folders) and _is_msbuild_in(path.resolve(), map(Path.resolve, folders))):
            raise DaiError(
                Code.INVALID_ARGUMENT,
                f"executable must be an {_MSBUILD} under %BDS%, %WINDIR%, %ProgramFiles% or %ProgramFiles(x86)%.",
            )
        if not path.is_file():
            raise DaiError(Code.NOT_FOUND, f"{path} does not exist.")
        return path.resolve()

    def free_pascal(self) -> FreePascal | None:
        executable = _first(_candidates("fpc", "lazarus/fpc/*/bin/*", "FPC/*/bin/*"))
        try:
            return _identified(executable, executable.stat().st_mtime_ns) if executable else None
        except (OSError, ValueError, subprocess.SubprocessError):
            raise DaiError(Code.NO_COMPILER, f"{executable} does not answer `-iV`. Repair Free Pascal.") from None

    def lazbuild(self) -> Path | None:
        return _first(_candidates("lazbuild", "lazarus"))


def _first(programs: Iterable[Path]) -> Path | None:
    """Never a relative one, which would be looked for in whatever folder the server was started in."""
    return next((p for p in programs if p.is_absolute() and os.path.isfile(p) and os.access(p, os.X_OK)), None)


def _candidates(name: str, *usual_folders: str) -> Iterator[Path]:
    yield from (Path(folder.strip('"'), name + _SUFFIX) for folder in os.get_exec_path())
    # The Windows installers leave PATH alone.
    if drive := os.environ.get("SYSTEMDRIVE"):
        for pattern in usual_folders:
            yield from sorted(Path(drive + os.sep).glob(f"{pattern}/{name}{_SUFFIX}"), reverse=True)


def _system_msbuild() -> list[Path]:
    return [Path(os.environ.get("WINDIR", ""), "Microsoft.NET", "Framework", "v4.0.30319", _MSBUILD)]


def _is_msbuild_in(path: Path, folders: Iterable[Path]) -> bool:
    return path.name.lower() == _MSBUILD.lower() and any(path.is_relative_to(folder) for folder in folders)


@lru_cache(4)
def _identified(executable: Path, written: int) -> FreePascal:
    answer = subprocess.check_output(
        [executable, "-iV", "-iTP", "-iTO"],
        cwd=executable.parent,
        env=for_child(os.environ, {}, None),
        stdin=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        timeout=_ANSWER_SECONDS,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    version, processor, system = answer.decode("ascii").split()
    return FreePascal(executable, version, f"{processor}-{system}".lower())
