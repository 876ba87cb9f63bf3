"""`active_projects.json`: the project that `project_activate` last chose in each place."""

import json
from collections.abc import Sequence
from pathlib import Path, PurePath

from adapters.settings.files import MAXIMUM_BYTES, update, versioned_json
from application.ports.disk import Disk
from domain.errors import Code, DaiError
from domain.recent import remember

VERSION = 1
MAXIMUM_PLACES = 1000
_REMEDY = "Mend or delete it. It holds only which projects were active."


class FileActiveProjects:
    def __init__(self, disk: Disk, file: PurePath) -> None:
        self._disk = disk
        self._file = file

    def recall(self, started_in: Sequence[PurePath]) -> PurePath | None:
        project = self._parse(self._disk.read(self._file, MAXIMUM_BYTES)).get(tuple(map(str, started_in)))
        return Path(project) if project else None

    def remember(self, started_in: Sequence[PurePath], project: PurePath) -> None:
        def changed(data: bytes | None) -> bytes:
            chosen = self._parse(data)
            remember(chosen, tuple(map(str, started_in)), str(project), MAXIMUM_PLACES)
            rows = [{"started_in": paths, "project": file} for paths, file in chosen.items()]
            return json.dumps({"version": VERSION, "active_projects": rows}, indent=2).encode()

        update(self._disk, self._file, changed)

    def _parse(self, data: bytes | None) -> dict[tuple[str, ...], str]:
        rows = versioned_json(self._file, data, VERSION, _REMEDY).get("active_projects", [])
        try:
            return {tuple(map(str, row["started_in"])): str(row["project"]) for row in rows}
        except (KeyError, TypeError):
            message = f"{self._file} is damaged: each entry needs started_in and project. {_REMEDY}"
            raise DaiError(Code.INVALID_SETTINGS, message) from None
