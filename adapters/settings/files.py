"""Reading and changing the small files in DAI's folder."""

import json
from collections.abc import Callable
from pathlib import Path, PurePath
from typing import Any

from filelock import FileLock

from application.ports.disk import Disk
from domain.errors import Code, DaiError
from domain.stored_versions import check_version

MAXIMUM_BYTES = 8 << 20


def update(disk: Disk, file: PurePath, change: Callable[[bytes | None], bytes]) -> None:
    """Replaces the file with `change` of its content, under a lock: the server and the command line both write."""
    with FileLock(Path(file).with_name("settings.lock")):
        real = disk.resolve(file).path
        data = disk.read(real, MAXIMUM_BYTES)
        changed = change(data)
        if len(changed) > MAXIMUM_BYTES:
            raise DaiError(Code.TOO_LARGE, f"{file} would grow past {MAXIMUM_BYTES >> 20} MiB. Nothing was changed.")
        disk.replace(real, data, changed)


def versioned_json(
    file: PurePath, data: bytes | None, version: int, remedy: str, oldest: int | None = None
) -> dict[str, Any]:
    """The file's object. `remedy` is the way out if it is damaged. Versions from `oldest` on are taken too."""
    try:
        table = {} if data is None else json.loads(data)
    except UnicodeDecodeError:
        raise DaiError(Code.INVALID_SETTINGS, f"{file} is not UTF-8. Save it as UTF-8. {remedy}") from None
    except (ValueError, RecursionError) as error:
        raise DaiError(Code.INVALID_SETTINGS, f"{file} is damaged: {error}. {remedy}") from None
    if not isinstance(table, dict):
        raise DaiError(Code.INVALID_SETTINGS, f"{file} is damaged: it holds no JSON object. {remedy}")
    written = table.get("version", version)
    if written not in range(oldest or version, version):
        check_version(file, written, version)
    return table
