"""`settings.toml`, which the owner may edit by hand, and `trust.json`, which only DAI writes."""

import asyncio
import json
import os
import time
from collections.abc import Mapping
from pathlib import Path, PurePath
from typing import Any

from attrs import evolve

from adapters.settings.files import MAXIMUM_BYTES, update, versioned_json
from adapters.settings.settings_file import SettingsFile
from application.ports.disk import Disk
from application.ports.settings import CodePageStore, Settings, WrittenSettings
from domain.errors import Code, DaiError
from domain.permissions.levels import Group, Level
from domain.permissions.project_file import Trust

TRUST_VERSION = 2
"""Version 1 had no `folders`."""
_TIME_GRAIN_NS = 2 * 10**9
_TRUST_REMEDY = "Delete it, and trust anew."


class FileSettings:
    def __init__(self, disk: Disk, settings_file: PurePath, trust_file: PurePath, code_pages: CodePageStore) -> None:
        self._disk = disk
        self._settings_file = settings_file
        self._trust_file = trust_file
        self._code_pages = code_pages
        self._parsed: tuple[bytes | None, SettingsFile] = (None, SettingsFile(settings_file, None))
        self._settled: tuple[tuple[int, ...], WrittenSettings] | None = None
        self._looked = False
        self._unchanged: WrittenSettings | None = None

    def settings(self) -> Settings:
        settings = self._current().settings
        pages = self._code_pages.all()
        return evolve(settings, project_code_pages=pages) if pages else settings

    def unchanged_settings(self) -> WrittenSettings | None:
        # Whatever a turn of the loop works on arrived before that turn, so one look per turn misses nothing.
        if not self._looked:
            settled, self._looked = self._settled, True
            self._unchanged = settled[1] if settled and settled[0] == self._stamp() else None
            asyncio.get_running_loop().call_soon(setattr, self, "_looked", False)
        return self._unchanged

    def written(self) -> Mapping[str, Any]:
        return self._current().written

    def change(self, values: Mapping[str, object]) -> None:
        self._revise(None, values)

    def set_levels(self, levels: Mapping[Group, Level | None]) -> None:
        self._revise("permissions", {group.value: level and level.value for group, level in levels.items()})

    def trust(self, rules_file: PurePath) -> Trust | None:
        return self._trusted(self._disk.read(self._trust_file, MAXIMUM_BYTES)).get(os.path.normcase(rules_file))

    def trusted_files(self) -> list[PurePath]:
        return [Path(file) for file in self._trusted(self._disk.read(self._trust_file, MAXIMUM_BYTES))]

    def set_trust(self, rules_file: PurePath, trust: Trust) -> None:
        def changed(data: bytes | None) -> bytes:
            files = self._trusted(data) | {os.path.normcase(rules_file): trust}
            stored = {file: _trust_as_json(held) for file, held in files.items()}
            return json.dumps({"version": TRUST_VERSION, "files": stored}, indent=2).encode()

        update(self._disk, self._trust_file, changed)

    def _current(self) -> SettingsFile:
        stamp = self._stamp()
        data = self._disk.read(self._settings_file, MAXIMUM_BYTES)
        parsed = self._parsed
        if data != parsed[0]:
            parsed = self._parsed = (data, SettingsFile(self._settings_file, data))
        # File times are coarse, so a file that was written a moment ago could change again under the same stamp.
        is_settled = not stamp or time.time_ns() - stamp[0] > _TIME_GRAIN_NS
        self._settled = (stamp, parsed[1].settings) if is_settled else None
        return parsed[1]

    def _stamp(self) -> tuple[int, ...]:
        try:
            status = os.stat(self._settings_file)
        except OSError:
            return ()
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino

    def _revise(self, section: str | None, values: Mapping[str, object]) -> None:
        file = self._settings_file
        update(self._disk, file, lambda data: SettingsFile(file, data).revised(section, values))

    def _trusted(self, data: bytes | None) -> dict[str, Trust]:
        files = versioned_json(self._trust_file, data, TRUST_VERSION, _TRUST_REMEDY, oldest=1).get("files", {})
        try:
            return {file: _trust_from_json(held) for file, held in files.items()}
        except (AttributeError, KeyError, TypeError, ValueError):
            raise DaiError(Code.INVALID_SETTINGS, f"{self._trust_file} is damaged. {_TRUST_REMEDY}") from None


def _trust_as_json(trust: Trust) -> dict[str, Any]:
    folders = sorted([group, str(folder)] for group, folder in trust.folders)
    return {"digest": trust.digest, "groups": sorted(trust.groups), "folders": folders}


def _trust_from_json(stored: dict[str, Any]) -> Trust:
    folders = frozenset((Group(group), Path(folder)) for group, folder in stored.get("folders", ()))
    return Trust(stored["digest"], frozenset(map(Group, stored["groups"])), folders)
