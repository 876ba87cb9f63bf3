"""Following the paths that are written in project files."""

from collections.abc import Iterable
from pathlib import PurePath, PureWindowsPath

from application.permissions.records import read_rules
from application.ports.disk import Disk, FileInfo
from application.workspace.folder_marks import read_marks
from domain.errors import Code, DaiError
from domain.permissions.levels import Group, Level
from domain.projects.written_paths import MAX_PATH_CHARACTERS
from domain.text.document import MAXIMUM_FILE_BYTES

Stamps = list[tuple[PurePath, FileInfo | None]]


def located(disk: Disk, folder: PurePath, written: Iterable[str]) -> tuple[PurePath, ...]:
    """Project files spell paths with backslashes and in any letter case, on every platform."""
    found = []
    for name in written:
        if len(name) > MAX_PATH_CHARACTERS:
            raise DaiError(Code.TOO_LARGE, f"The path {name[:40]}… has more than {MAX_PATH_CHARACTERS:,} characters.")
        drive = PureWindowsPath(name).drive
        path = folder / name.replace("\\", "/")
        # Looking at a foreign share would send it the user's Windows credentials.
        is_foreign = drive.startswith("\\\\") and drive.lower() != folder.drive.lower()
        if not is_foreign and (path.drive or not drive) and "\0" not in name:
            found.append(disk.resolve(path, any_case=True).path)
    return tuple(dict.fromkeys(found))


def required_bytes(disk: Disk, file: PurePath) -> bytes:
    data = disk.read(file, MAXIMUM_FILE_BYTES)
    if data is None:
        raise DaiError(Code.NOT_FOUND, f"{file} does not exist.")
    return data


class NeighboursOnDisk:
    """The files that a project imports or asks for. Each is stamped, so that a change to it is noticed."""

    def __init__(self, disk: Disk, folder: PurePath, stamps: Stamps) -> None:
        self._disk = disk
        self._folder = folder
        self._stamps = stamps
        self._files: dict[str, PurePath] = {}

    def find(self, written: str) -> str | None:
        try:
            path = next(iter(located(self._disk, self._folder, [written])), None)
            if path is None:
                return None
            info = self._disk.info(path)
            self._stamps.append((path, info))
            if info is None:
                # It may appear in another letter case.
                self._stamps.append((path.parent, self._disk.info(path.parent)))
                return None
        except DaiError:
            return None
        if not info.is_folder:
            self._files[str(path)] = path
        return str(path)

    def read(self, found: str) -> bytes | None:
        if found not in self._files:
            return None
        self._check_not_forbidden(self._files[found])
        return self._disk.read(self._files[found], MAXIMUM_FILE_BYTES)

    def _check_not_forbidden(self, file: PurePath) -> None:
        """Its values would show as the importing project's options. The folders above that project are its own."""
        for folder in file.parents:
            if self._folder.is_relative_to(folder):
                return
            self._stamps.append((folder, self._disk.info(folder)))
            for project, rules_file in read_marks(self._disk, folder).ruled_projects:
                self._stamps.append((rules_file, self._disk.info(rules_file)))
                rules = read_rules(self._disk, rules_file)
                if rules.levels.get(Group.PROJECT_READ) is Level.NEVER or Group.PROJECT_READ in rules.unclear:
                    raise DaiError(
                        Code.PERMISSION_DENIED,
                        f"The project imports {file}, which belongs to {project}, and {rules_file.name} does not let "
                        "that be read. Ask the user to remove the import, or to change that permission.",
                    )
