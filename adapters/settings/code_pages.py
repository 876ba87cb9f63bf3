"""`code_pages.json`: the code pages of projects and folders. Agents may change it, so it holds nothing else."""

import json
from collections.abc import Mapping
from pathlib import Path, PurePath

from adapters.settings.files import MAXIMUM_BYTES, update, versioned_json
from application.ports.disk import Disk
from domain.errors import Code, DaiError
from domain.text.encoding import checked_code_page

VERSION = 1
_REMEDY = "Mend it, or delete it and set the pages anew with `dai code-page set`."


class FileCodePages:
    def __init__(self, disk: Disk, file: PurePath) -> None:
        self._disk = disk
        self._file = file
        self._parsed: tuple[bytes | None, Mapping[PurePath, int]] = (None, {})

    def all(self) -> Mapping[PurePath, int]:
        data = self._disk.read(self._file, MAXIMUM_BYTES)
        parsed = self._parsed
        if data != parsed[0]:
            parsed = self._parsed = (data, self._parse(data))
        return parsed[1]

    def change(self, pages: Mapping[PurePath, int | None]) -> None:
        def changed(data: bytes | None) -> bytes:
            merged = {**self._parse(data), **pages}
            stored = {str(path): checked_code_page(page) for path, page in sorted(merged.items()) if page}
            return json.dumps({"version": VERSION, "code_pages": stored}, indent=2).encode()

        update(self._disk, self._file, changed)

    def _parse(self, data: bytes | None) -> dict[PurePath, int]:
        stored = versioned_json(self._file, data, VERSION, _REMEDY).get("code_pages", {})
        if not isinstance(stored, dict):
            raise self._damaged("code_pages is no object.")
        return {Path(path): self._checked(path, page) for path, page in stored.items()}

    def _checked(self, path: str, page: object) -> int:
        if type(page) is not int:
            raise self._damaged(f"the code page of {path} must be a number, without quotes.")
        try:
            return checked_code_page(page)
        except DaiError as error:
            raise self._damaged(error.message) from None

    def _damaged(self, cause: str) -> DaiError:
        return DaiError(Code.INVALID_SETTINGS, f"{self._file} is damaged: {cause} {_REMEDY}")
