"""`settings.toml` as the owner may have typed and saved it. A fault is named with its line."""

import os
import re
import tomllib
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import PurePath
from typing import Any

import tomlkit
from attrs import fields_dict

from adapters.settings.typing_faults import faults_in
from application.calls.conversion import parse_arguments
from application.ports.settings import Settings, WrittenSettings
from domain.errors import Code, DaiError
from domain.permissions.levels import SETTABLE_GROUPS, STORED_LEVELS, Group, Level
from domain.stored_versions import check_version
from domain.text.config_encoding import config_encoding
from domain.text.encoding import checked_code_page, has_undefined

VERSION = 1
_NEW = f"# DAI's settings. Changes apply at once, except to port and extensions.\nversion = {VERSION}\n".encode()
_KEYS = fields_dict(WrittenSettings)
_PATH_LISTS = ("references", "extensions")
_NUMBER_OR_FLAG = re.compile(r"\s*([0-9]+|true|false)\s*", re.IGNORECASE)
_VARIABLE_NAME = re.compile(r"[^\s=*?%$,;]+")


class SettingsFile:
    """One state of the file. `settings` is what it says, and `written` its values as they were typed."""

    def __init__(self, file: PurePath, data: bytes | None) -> None:
        self._file = file
        data = _NEW if data is None else data
        self._encoding = config_encoding(data)
        text = self._decoded(data[len(self._encoding.bom) :])
        self._line_end = "\r\n" if "\r\n" in text else "\n"
        self._text = re.sub(r"\r\n?", "\n", text)
        self.written = self._table()
        check_version(self._place("version"), self.written.pop("version", VERSION), VERSION)
        self.settings = Settings(**{key: self._setting(key, value) for key, value in self.written.items()})

    def revised(self, section: str | None, values: Mapping[str, object]) -> bytes:
        """The file with these values, or without those that are None. Comments, encoding and line ends stay."""
        document = tomlkit.parse(self._text)
        table = document.setdefault(section, tomlkit.table()) if section else document
        for name, value in values.items():
            if value is None:
                table.pop(name, None)
            else:
                table[name] = value
        text = tomlkit.dumps(document).replace("\n", self._line_end)
        data = self._encoding.bom + self._encoding.encode(text)
        SettingsFile(self._file, data)
        return data

    def _decoded(self, body: bytes) -> str:
        try:
            text = self._encoding.decode(body)
        except UnicodeDecodeError:
            raise self._fault(None, "It is marked as UTF-16 but ends in half a character. Save it as UTF-8.") from None
        if "\0" in text:
            cause = "It holds NUL bytes: UTF-16 without a BOM, as PowerShell's >> appends it. Save it as UTF-8."
            raise self._fault(text.count("\n", 0, text.index("\0")) + 1, cause)
        return text

    def _table(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self._text)
        except (ValueError, RecursionError) as error:
            if fault := next(faults_in(self._text), None):
                raise self._fault(*fault) from None
            raise DaiError(Code.INVALID_SETTINGS, f"{self._file} cannot be read: {error}.") from None

    def _setting(self, key: str, value: Any) -> Any:
        if key == "permissions":
            return self._levels(value)
        texts = [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)]
        if any(map(has_undefined, texts)):
            raise self._fault(self._line_of(key), f"{key} has bytes that are not UTF-8. Save the file as UTF-8.")
        # "C:\temp\new" is valid TOML, for a text with a tab and a line break.
        if not all(text.isprintable() for text in texts) and (fault := next(faults_in(self._text), None)):
            raise self._fault(*fault)
        try:
            return _checked(key, value)
        except DaiError as error:
            raise self._fault(self._line_of(key), error.message) from None

    def _levels(self, table: object) -> dict[Group, Level]:
        if not isinstance(table, dict):
            raise self._fault(self._line_of("permissions"), "permissions must be a table: [permissions].")
        for group, level in table.items():
            if group in _KEYS or group == "version":
                raise self._fault(self._line_of(group), f"{group} stands below [permissions]. Move it above that line.")
            if group not in SETTABLE_GROUPS or str(level).lower() not in STORED_LEVELS:
                known = f"Groups: {', '.join(SETTABLE_GROUPS)}. Levels: {', '.join(STORED_LEVELS)}."
                raise self._fault(self._line_of(group), f"permissions.{group} = {level!r} is unknown. {known}")
        return {Group(group): Level(level.lower()) for group, level in table.items()}

    def _line_of(self, key: str) -> int | None:
        found = re.search(rf"""^[ \t\["']*(?:permissions\.)?{re.escape(key)}["' \t]*[=\].]""", self._text, re.MULTILINE)
        return self._text.count("\n", 0, found.start()) + 1 if found else None

    def _place(self, key: str) -> str:
        line = self._line_of(key)
        return f"{self._file}, line {line}" if line else str(self._file)

    def _fault(self, line: int | None, cause: str) -> DaiError:
        place = f"{self._file}, line {line}" if line else self._file
        return DaiError(Code.INVALID_SETTINGS, f"{place}: {self._encoding.shown(cause)}")


def _checked(key: str, written: object) -> object:
    """The value of one setting, as `Settings` holds it."""
    if key not in _KEYS:
        near = get_close_matches(key[:100].lower(), _KEYS, 1)
        hint = f"Is it {near[0]}?" if near else f"There are: {', '.join(_KEYS)}."
        raise _invalid(f"There is no setting {key[:100]!r}. {hint}")
    if isinstance(written, str) and (plain := _NUMBER_OR_FLAG.fullmatch(written)):
        raise _invalid(f"The quotes make the value a text. Write {key} = {plain[1].lower()}, without quotes.")
    if isinstance(written, str) and key in (*_PATH_LISTS, "areas", "pass_environment"):
        raise _invalid(f"{key} is a list, so it needs brackets: {key} = ['{written[:300]}'].")
    value = getattr(parse_arguments(WrittenSettings, {key: written}), key)
    if key in _PATH_LISTS:
        return tuple(map(_full_path, value))
    if key == "code_page" and value:
        checked_code_page(value)
    if key == "port" and not (value == 0 or 1024 <= value <= 65535):
        raise _invalid("port must be from 1024 to 65535, or 0 for any free one.")
    if key == "pass_environment":
        _check_variable_names(value)
    return value


def _full_path(written: str) -> str:
    path = os.path.expanduser(os.path.expandvars(written))
    if not os.path.isabs(path) or not path.isprintable():
        raise _invalid(f"{path!r} is no full path. Write Windows paths in single quotes, as 'C:\\lib'.")
    return path


def _check_variable_names(names: tuple[str, ...]) -> None:
    for name in names:
        if not _VARIABLE_NAME.fullmatch(name):
            # What follows an equals sign would be the secret itself.
            shown = name.partition("=")[0][:100]
            raise _invalid(f"pass_environment takes whole names, without values or wildcards. Look at {shown!r}.")


def _invalid(cause: str) -> DaiError:
    return DaiError(Code.INVALID_SETTINGS, cause)
