"""The plug-in's files in DAI's folder: a copy of its sources, the built packages, and `plugin.json`."""

import json
import os
import shutil
from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from pathlib import Path

from attrs import asdict

from adapters.plugin_setup.ides import DelphiIde
from domain.ide_button import Button, Command

_VERSION = 1
_CORE = "core"
_SOURCE_SUFFIXES = {".pas", ".inc", ".dpk", ".dproj", ".dfm", ".res", ".lpk", ".lfm"}


class Binding(StrEnum):
    DELPHI = auto()
    LAZARUS = auto()


_PROJECTS = {Binding.DELPHI: "DaiPlugin.dpk", Binding.LAZARUS: "dai.lpk"}


class PluginFolder:
    """The copy outlives the Python environment that it came from, and the IDEs can write beside it."""

    def __init__(self, home: Path, shipped: Path) -> None:
        self.path = home / "plugin"
        self._packages = self.path / "packages"
        self._settings = home / "plugin.json"
        self._shipped = shipped

    def project(self, binding: Binding) -> Path:
        return self.path / binding / _PROJECTS[binding]

    def package(self, ide: DelphiIde) -> Path:
        return self._packages / ide.architecture.name / ide.package_name

    def copy_sources(self, binding: Binding) -> None:
        """A source that stays the same keeps its time, by which `is_current` tells what was built from it."""
        for part in (_CORE, binding):
            sources = self._shipped_sources(part)
            unchanged = {source: self._copy_of(source).stat() for source in sources if self._is_copied(source)}
            # A folder that is some program's working directory stays, empty.
            shutil.rmtree(self.path / part, ignore_errors=True)
            (self.path / part).mkdir(parents=True, exist_ok=True)
            for source in sources:
                shutil.copyfile(source, self._copy_of(source))
                if before := unchanged.get(source):
                    os.utime(self._copy_of(source), ns=(before.st_atime_ns, before.st_mtime_ns))

    def has_current_sources(self, binding: Binding) -> bool:
        return all(map(self._is_copied, self._pascal(binding)))

    def is_current(self, binding: Binding, built: Path) -> bool:
        """Whether the copy is this version's, and the file was built after the copy last changed.

        The copy alone does not tell: a build may have failed, or have been left to the user.
        """
        if not self.has_current_sources(binding):
            return False
        changed = max(self._copy_of(source).stat().st_mtime_ns for source in self._pascal(binding))
        return built.stat().st_mtime_ns >= changed

    def is_built_for_lazarus(self) -> bool:
        units = (self.path / Binding.LAZARUS / "lib").rglob("*.ppu")
        newest = max(units, key=lambda unit: unit.stat().st_mtime_ns, default=None)
        return newest is not None and self.is_current(Binding.LAZARUS, newest)

    def remove(self, binding: Binding) -> None:
        shutil.rmtree(self.path / binding, ignore_errors=True)
        if binding is Binding.DELPHI:
            shutil.rmtree(self._packages, ignore_errors=True)
        if not any(self.project(other).exists() for other in Binding):
            shutil.rmtree(self.path, ignore_errors=True)
            self._settings.unlink(missing_ok=True)

    def start_command(self) -> tuple[str, ...]:
        try:
            return tuple(map(str, json.loads(self._settings.read_bytes())["start_command"]))
        except (OSError, ValueError, KeyError, TypeError):
            return ()

    def is_set_up(self) -> bool:
        """Whether `plugin.json` is there, in a version that this DAI may write anew."""
        try:
            return bool(json.loads(self._settings.read_bytes())["version"] == _VERSION)
        except (OSError, ValueError, KeyError, TypeError):
            return False

    def set_up(
        self, start_command: Sequence[str], commands: Mapping[Command, Sequence[str]], buttons: Mapping[str, Button]
    ) -> None:
        """`commands` and `buttons`, by language, are for an IDE without a server, which keeps reading the file."""
        fields = {"version": _VERSION, "start_command": start_command, "commands": commands}
        data = json.dumps(fields | {"buttons": {language: asdict(one) for language, one in buttons.items()}}).encode()
        temporary = self._settings.with_suffix(f".{os.getpid()}.tmp")
        try:
            temporary.write_bytes(data)
            temporary.replace(self._settings)
        finally:
            temporary.unlink(missing_ok=True)

    def _copy_of(self, source: Path) -> Path:
        return self.path / source.relative_to(self._shipped)

    def _is_copied(self, source: Path) -> bool:
        copy = self._copy_of(source)
        return copy.is_file() and copy.read_bytes() == source.read_bytes()

    def _pascal(self, binding: Binding) -> list[Path]:
        """Only these tell the version: the IDEs rewrite a package's own file."""
        sources = (*self._shipped_sources(_CORE), *self._shipped_sources(binding))
        return [source for source in sources if source.suffix in (".pas", ".inc")]

    def _shipped_sources(self, part: str) -> list[Path]:
        return [file for file in (self._shipped / part).iterdir() if file.suffix in _SOURCE_SUFFIXES]
