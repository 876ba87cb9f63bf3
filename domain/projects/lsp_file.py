"""`.delphilsp.json`, in which Delphi writes a project's fully resolved options for its language server."""

import json
import re
from urllib.parse import unquote

from attrs import frozen

from domain.builds.command_lines import words
from domain.errors import Code, DaiError
from domain.projects.written_paths import MAX_PATHS, distinct

SUFFIX = ".delphilsp.json"
_COMPILER = re.compile(r"dcc(\w+?)([0-9]{2})0\.dll", re.IGNORECASE)
_PLATFORMS = {
    "32": "Win32",
    "64": "Win64",
    "linux64": "Linux64",
    "osx64": "OSX64",
    "osxarm64": "OSXARM64",
    "aarm": "Android",
    "aarm64": "Android64",
    "iosarm64": "iOSDevice64",
}
# From Delphi 13 on, the number in a file's name is the compiler's version. Before, it was seven less.
_FIRST_UNIFIED = 37
_EARLIER_OFFSET = 7


@frozen
class LspOptions:
    main_source: str
    compiler_version: float | None
    platform: str | None
    defines: tuple[str, ...]
    unit_scopes: tuple[str, ...]
    unit_aliases: tuple[str, ...]
    folders: tuple[str, ...]
    """The unit, include and browsing paths, in that order."""


def read_lsp_file(data: bytes) -> LspOptions:
    """Raises `invalid_project` with the cause alone. It never quotes the file."""
    settings = _settings(data)
    options = words(_text(settings.get("dccOptions")))
    browsing = settings.get("browsingPaths")
    addresses = browsing if isinstance(browsing, list) else []
    folders = distinct([*_listed(options, "U"), *_listed(options, "I"), *filter(None, map(_path_of, addresses))])
    if len(folders) > MAX_PATHS:
        raise DaiError(Code.INVALID_PROJECT, f"it names more than {MAX_PATHS:,} folders")
    compiler = _COMPILER.fullmatch(_text(settings.get("dllname")))
    return LspOptions(
        main_source=_path_of(settings.get("project")),
        compiler_version=_compiler_version(int(compiler[2])) if compiler else None,
        platform=_PLATFORMS.get(compiler[1].lower()) if compiler else None,
        defines=_listed(options, "D"),
        unit_scopes=_listed(options, "NS"),
        unit_aliases=_listed(options, "A"),
        folders=folders,
    )


def _settings(data: bytes) -> dict[str, object]:
    try:
        document = json.loads(data)
    except json.JSONDecodeError as error:
        raise DaiError(Code.INVALID_PROJECT, f"its line {error.lineno} is not JSON") from None
    except (ValueError, RecursionError):
        raise DaiError(Code.INVALID_PROJECT, "it is not JSON in UTF-8") from None
    settings = document.get("settings") if isinstance(document, dict) else None
    if not isinstance(settings, dict):
        raise DaiError(Code.INVALID_PROJECT, "it has no settings")
    return settings


def _compiler_version(number: int) -> float:
    return float(number if number >= _FIRST_UNIFIED else number + _EARLIER_OFFSET)


def _text(value: object) -> str:
    return value if isinstance(value, str) else ""


def _listed(options: tuple[str, ...], letters: str) -> tuple[str, ...]:
    lists = (option[len(letters) + 1 :] for option in options if option.upper().startswith(f"-{letters}"))
    return distinct(entry for text in lists for entry in text.split(";") if entry)


def _path_of(address: object) -> str:
    """Turns `file:///c%3A/src` into `c:/src`, and `file://server/src` into `//server/src`."""
    path = unquote(_text(address))
    if not path.startswith("file:///"):
        return path.removeprefix("file:")
    local = path.removeprefix("file://")
    return local[1:] if local[2:3] == ":" else local
