"""`project_settings.json`: the Delphi version and further source folders of projects and folders.

Agents may change it, so it grants nothing: a folder outside the repository still takes the owner's answer.
"""

import json
from collections.abc import Callable, Mapping
from pathlib import Path, PurePath

from adapters.settings.files import MAXIMUM_BYTES, update, versioned_json
from application.ports.disk import Disk
from domain.errors import Code, DaiError
from domain.projects.environment import ProjectSettings

VERSION = 1
_REMEDY = "Mend it, or delete it and set the projects anew with `dai configure`."


class FileProjectSettings:
    def __init__(self, disk: Disk, file: PurePath) -> None:
        self._disk = disk
        self._file = file
        self._parsed: tuple[bytes | None, Mapping[PurePath, ProjectSettings]] = (None, {})

    def all(self) -> Mapping[PurePath, ProjectSettings]:
        data = self._disk.read(self._file, MAXIMUM_BYTES)
        parsed = self._parsed
        if data != parsed[0]:
            parsed = self._parsed = (data, self._parse(data))
        return parsed[1]

    def change(self, path: PurePath, revise: Callable[[ProjectSettings], ProjectSettings]) -> None:
        def changed(data: bytes | None) -> bytes:
            projects = self._parse(data)
            projects[path] = revise(projects.get(path, ProjectSettings()))
            stored = {str(key): _as_json(own) for key, own in sorted(projects.items()) if own != ProjectSettings()}
            return json.dumps({"version": VERSION, "projects": stored}, indent=2).encode()

        update(self._disk, self._file, changed)

    def _parse(self, data: bytes | None) -> dict[PurePath, ProjectSettings]:
        stored = versioned_json(self._file, data, VERSION, _REMEDY).get("projects", {})
        if not isinstance(stored, dict):
            raise self._damaged("projects is no object.")
        return {Path(path): self._checked(path, own) for path, own in stored.items()}

    def _checked(self, path: str, own: object) -> ProjectSettings:
        if not isinstance(own, dict):
            raise self._damaged(f"the entry of {path} is no object.")
        version, folders = own.get("compiler_version"), own.get("source_folders", [])
        if version is not None and not (type(version) in (int, float) and 0 < version < 1000):
            raise self._damaged(f"the compiler_version of {path} must be a number such as 36.0, without quotes.")
        if not isinstance(folders, list) or not all(map(_is_full_path, folders)):
            raise self._damaged(f"the source_folders of {path} must be a list of full paths.")
        return ProjectSettings(version and float(version), tuple(map(Path, folders)))

    def _damaged(self, cause: str) -> DaiError:
        return DaiError(Code.INVALID_SETTINGS, f"{self._file} is damaged: {cause} {_REMEDY}")


def _is_full_path(value: object) -> bool:
    return isinstance(value, str) and "\0" not in value and Path(value).is_absolute()


def _as_json(settings: ProjectSettings) -> dict[str, object]:
    return {"compiler_version": settings.compiler_version, "source_folders": list(map(str, settings.source_folders))}
