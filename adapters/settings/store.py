"""`settings.toml`, which the owner may edit by hand, and `trust.json`, which only DAI writes."""

import asyncio
import json
import os
import time
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path, PurePath
from typing import Any

import tomlkit
from attrs import asdict, evolve
from filelock import FileLock

from application.calls.conversion import parse_arguments
from application.ports.disk import Disk
from application.ports.settings import Settings, WrittenSettings
from domain.errors import Code, DaiError
from domain.permissions.levels import SETTABLE_GROUPS, STORED_LEVELS, Group, Level
from domain.permissions.project_file import Trust
from domain.text.encoding import checked_code_page

VERSION = 1
_MAXIMUM_BYTES = 8 << 20
_TIME_GRAIN_NS = 2 * 10**9
_NEW_SETTINGS = f"# DAI's settings. Changes apply at once, except to port and extensions.\nversion = {VERSION}\n"


class FileSettings:
    def __init__(self, disk: Disk, settings_file: PurePath, trust_file: PurePath) -> None:
        self._disk = disk
        self._settings_file = settings_file
        self._trust_file = trust_file
        self._parsed: tuple[bytes | None, Settings] = (None, Settings())
        self._settled: tuple[tuple[int, ...], Settings] | None = None
        self._looked = False
        self._unchanged: Settings | None = None

    def settings(self) -> Settings:
        stamp = self._stamp()
        data = self._disk.read(self._settings_file, _MAXIMUM_BYTES)
        if data != self._parsed[0]:
            self._parsed = (data, self._parse(data))
        # File times are coarse, so a file that was written a moment ago could change again under the same stamp.
        is_settled = not stamp or time.time_ns() - stamp[0] > _TIME_GRAIN_NS
        self._settled = (stamp, self._parsed[1]) if is_settled else None
        return self._parsed[1]

    def unchanged_settings(self) -> Settings | None:
        # Whatever a turn of the loop works on arrived before that turn, so one look per turn misses nothing.
        if not self._looked:
            settled, self._looked = self._settled, True
            self._unchanged = settled[1] if settled and settled[0] == self._stamp() else None
            asyncio.get_running_loop().call_soon(setattr, self, "_looked", False)
        return self._unchanged

    def _stamp(self) -> tuple[int, ...]:
        try:
            status = os.stat(self._settings_file)
        except OSError:
            return ()
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino

    def written_references(self) -> list[str]:
        data = self._disk.read(self._settings_file, _MAXIMUM_BYTES)
        self._parse(data)
        return list(_versioned(self._settings_file, data, tomllib.loads).get("references", ()))

    def change(self, values: Mapping[str, object]) -> None:
        self._revise(None, values)

    def set_levels(self, levels: Mapping[Group, Level | None]) -> None:
        self._revise("permissions", {group.value: level and level.value for group, level in levels.items()})

    def _revise(self, section: str | None, values: Mapping[str, object]) -> None:
        def changed(data: bytes | None) -> bytes:
            self._parse(data)
            document = tomlkit.parse(_NEW_SETTINGS if data is None else data.decode("utf-8-sig"))
            table = document.setdefault(section, tomlkit.table()) if section else document
            for name, value in values.items():
                if value is None:
                    table.pop(name, None)
                else:
                    table[name] = value
            revised = tomlkit.dumps(document).encode()
            self._parse(revised)
            return revised

        self._update(self._settings_file, changed)

    def trust(self, rules_file: PurePath) -> Trust | None:
        return self._trusted(self._disk.read(self._trust_file, _MAXIMUM_BYTES)).get(os.path.normcase(rules_file))

    def set_trust(self, rules_file: PurePath, trust: Trust) -> None:
        def changed(data: bytes | None) -> bytes:
            files = self._trusted(data) | {os.path.normcase(rules_file): trust}
            stored = {file: {"digest": held.digest, "groups": sorted(held.groups)} for file, held in files.items()}
            return json.dumps({"version": VERSION, "files": stored}, indent=2).encode()

        self._update(self._trust_file, changed)

    def _update(self, file: PurePath, change: Callable[[bytes | None], bytes]) -> None:
        """The server and the command line both write here."""
        with FileLock(Path(self._settings_file).with_suffix(".lock")):
            real = self._disk.resolve(file).path
            data = self._disk.read(real, _MAXIMUM_BYTES)
            self._disk.replace(real, data, change(data))

    def _trusted(self, data: bytes | None) -> dict[str, Trust]:
        files = _versioned(self._trust_file, data, json.loads).get("files", {})
        try:
            return {file: Trust(held["digest"], frozenset(map(Group, held["groups"]))) for file, held in files.items()}
        except (AttributeError, KeyError, TypeError, ValueError):
            raise DaiError(
                Code.INVALID_SETTINGS, f"{self._trust_file} is damaged. Delete it, and trust anew."
            ) from None

    def _parse(self, data: bytes | None) -> Settings:
        table = _versioned(self._settings_file, data, tomllib.loads)
        try:
            levels = _levels(table.pop("permissions", {}))
            written = evolve(parse_arguments(WrittenSettings, table), permissions=levels)
            return _checked(Settings(**asdict(written, recurse=False)))
        except DaiError as error:
            message = error.message.replace("the call", "the file").replace("The arguments", "The settings")
            raise DaiError(Code.INVALID_SETTINGS, f"{self._settings_file}: {message}") from None


def _versioned(file: PurePath, data: bytes | None, parse: Callable[[str], Any]) -> dict[str, Any]:
    try:
        table = {} if data is None else dict(parse(data.decode("utf-8-sig")))
    except UnicodeDecodeError:
        raise DaiError(Code.INVALID_SETTINGS, f"{file} is not UTF-8. Save it as UTF-8.") from None
    except (ValueError, TypeError, RecursionError) as error:
        raise DaiError(Code.INVALID_SETTINGS, f"{file} cannot be read: {error}.") from None
    if (version := table.pop("version", VERSION)) != VERSION:
        raise DaiError(Code.NEWER_FORMAT, f"{file} has version {version!r}; this DAI reads {VERSION}. Upgrade DAI.")
    return table


def _levels(table: object) -> dict[Group, Level]:
    if not isinstance(table, dict):
        raise DaiError(Code.INVALID_SETTINGS, "permissions must be a table.")
    for group, level in table.items():
        if group not in SETTABLE_GROUPS or str(level).lower() not in STORED_LEVELS:
            raise DaiError(
                Code.INVALID_SETTINGS,
                f"permissions.{group} = {level!r} is unknown. Groups: {', '.join(SETTABLE_GROUPS)}. "
                f"Levels: {', '.join(STORED_LEVELS)}.",
            )
    return {Group(group): Level(level.lower()) for group, level in table.items()}


def _checked(settings: Settings) -> Settings:
    if settings.code_page:
        checked_code_page(settings.code_page)
    if not (settings.port == 0 or 1024 <= settings.port <= 65535):
        raise DaiError(Code.INVALID_SETTINGS, "port must be from 1024 to 65535, or 0 for any free one.")
    return evolve(settings, references=_full_paths(settings.references), extensions=_full_paths(settings.extensions))


def _full_paths(written: tuple[str, ...]) -> tuple[str, ...]:
    paths = tuple(os.path.expanduser(os.path.expandvars(path)) for path in written)
    for path in paths:
        if not os.path.isabs(path) or not path.isprintable():
            raise DaiError(Code.INVALID_SETTINGS, f"{path!r} is no full path. Write Windows paths as 'C:\\lib'.")
    return paths
