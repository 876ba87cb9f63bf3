"""Gathering the `Machine` once, at start."""

import os
import platform
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path

from adapters.machine import delphi
from adapters.machine.clients import surroundings
from adapters.machine.ide_options import InstalledDelphis
from application.ports.disk import Disk
from application.ports.settings import Machine
from domain.clients.places import guarded_paths

_CLIENT_FOLDERS = (("APPDATA", "Claude"), ("LOCALAPPDATA", "hermes"))
_PERSONAL_FOLDERS = (("SystemRoot", "System32"), ("ProgramFiles", ""), ("APPDATA", ""), ("LOCALAPPDATA", ""))
_LAZARUS_SYSTEMS = {"win32": "win64", "darwin": "darwin"}
_LAZARUS_PROCESSORS = {"amd64": "x86_64", "arm64": "aarch64"}


def inspect_machine(
    disk: Disk,
    home: Path,
    lazarus_folders: Callable[[], Mapping[str, str]],
    package_link_files: Callable[[], Sequence[Path]],
    free_pascal_version: Callable[[], str | None],
) -> Machine:
    environment = os.environ

    def folders(*places: tuple[str, str]) -> list[Path]:
        return [Path(environment[name], below) for name, below in places if environment.get(name)]

    delphis = InstalledDelphis(dict(environment))
    preferred = next(iter(delphis()), None)
    studio = dict(preferred.variables) if preferred else delphi.variables(None, environment)
    processor = platform.machine().lower()
    lazarus = {
        "TargetOS": _LAZARUS_SYSTEMS.get(sys.platform, "linux"),
        "TargetCPU": _LAZARUS_PROCESSORS.get(processor, processor),
    }
    clients = [*folders(*_CLIENT_FOLDERS), *guarded_paths(surroundings())]
    personal = [Path.home(), *folders(*_PERSONAL_FOLDERS)]
    return Machine(
        code_page=_ansi_code_page(),
        variables=studio | lazarus,
        private_folders=(disk.resolve(home).path,),
        client_configurations=tuple(disk.resolve(path).path for path in clients),
        personal_folders=tuple(disk.resolve(path).path for path in personal),
        console_code_page=_console_code_page(),
        lazarus_folders=cache(lazarus_folders),
        package_link_files=cache(package_link_files),
        free_pascal_version=cache(free_pascal_version),
        delphis=delphis,
        environment=tuple(environment.items()),
        started_by_client="DAI_STARTED_BY_CLIENT" in environment,
    )


def _ansi_code_page() -> int:
    if sys.platform == "win32":
        import ctypes

        return int(ctypes.WinDLL("kernel32").GetACP())
    return 1252


def _console_code_page() -> int:
    if sys.platform == "win32":
        import ctypes

        return int(ctypes.WinDLL("kernel32").GetOEMCP())
    return 850
