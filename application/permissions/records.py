"""Stored permissions: the global levels, each project's file, and the owner's trust. Calls block."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePath

from attrs import evolve

from application.ports.disk import Disk
from application.ports.settings import SettingsStore
from domain.errors import Code, DaiError
from domain.permissions import project_file
from domain.permissions.levels import Answer, Group, Level, Need
from domain.permissions.policy import StoredPermissions
from domain.permissions.project_file import ProjectRules, Trust

_MAXIMUM_BYTES = 1 << 20
_NO_TRUST = Trust("", frozenset())


class PermissionRecords:
    def __init__(self, disk: Disk, store: SettingsStore) -> None:
        self._disk = disk
        self._store = store

    def real(self, project: PurePath) -> PurePath:
        """Grants are held under a project's real path, which an IDE may spell otherwise."""
        return self._disk.resolve(project).path

    def file_of(self, project: PurePath) -> PurePath:
        info = self._disk.info(project)
        path = project_file.rules_path(project, bool(info and info.is_folder))
        found = self._disk.resolve(path, any_case=True)
        return path if found.links else found.path

    def load(self, projects: Iterable[PurePath | None]) -> StoredPermissions:
        files = {project: self.file_of(project) for project in set(projects) if project}
        return StoredPermissions(
            self._store.settings().permissions,
            {project: read_rules(self._disk, file) for project, file in files.items()},
            {project: trust for project, file in files.items() if (trust := self._store.trust(file))},
        )

    def unchanged_global(self) -> StoredPermissions | None:
        """Does not block."""
        settings = self._store.unchanged_settings()
        return StoredPermissions(settings.permissions) if settings else None

    def set_levels(self, project: PurePath | None, levels: Mapping[Group, Level | None]) -> None:
        """None restores the default. The owner vouches for these groups, not for the rest of the file."""
        if project is None:
            self._store.set_levels(levels)
            return
        file = self.file_of(project)
        old = self._disk.read(file, _MAXIMUM_BYTES)
        if old is None and not any(levels.values()):
            return
        new = project_file.with_levels(old, levels)
        trust = self._store.trust(file) or _NO_TRUST
        vouched = project_file.parse(old).vouched(trust) | set(levels)
        taken_away = {group for group, level in levels.items() if level in (Level.NEVER, Level.ASK)}
        folders = frozenset((group, folder) for group, folder in trust.folders if group not in taken_away)
        self._disk.replace(file, old, new)
        self._store.set_trust(file, Trust(project_file.parse(new).digest, frozenset(vouched), folders))

    def grant_folders(self, needs: Iterable[Need]) -> None:
        """Notes that the owner was shown these outside folders, so that `always` covers them."""
        shown: dict[PurePath, set[tuple[Group, PurePath]]] = {}
        for need in needs:
            if need.project and need.outside_folder:
                shown.setdefault(need.project, set()).add((need.group, need.outside_folder))
        for project, folders in shown.items():
            file = self.file_of(project)
            trust = self._store.trust(file) or _NO_TRUST
            self._store.set_trust(file, evolve(trust, folders=trust.folders | folders))

    def store_answer(self, needs: Sequence[Need], answer: Answer) -> None:
        stored = self.load(need.project for need in needs)
        for need in dict.fromkeys(need.plain for need in needs):
            if need not in needs and stored.level(need) is answer.level:
                # The question was about outside folders alone.
                continue
            self.set_levels(None if answer.globally else need.project, {need.group: answer.level})
            if answer.globally and need.project:
                # Its own entry would hide the answer. It goes last, lest the old global level apply meanwhile.
                self.set_levels(need.project, {need.group: None})
        if answer.level is Level.ALWAYS:
            self.grant_folders(needs)

    def trust(self, project: PurePath, shown: ProjectRules) -> None:
        """Trusts the content that the owner was shown, whatever the file holds by now."""
        if shown.problem:
            raise DaiError(Code.INVALID_SETTINGS, f"{self.file_of(project)} cannot be trusted: {shown.problem}.")
        file = self.file_of(project)
        folders = (self._store.trust(file) or _NO_TRUST).folders
        self._store.set_trust(file, Trust(shown.digest, frozenset(shown.levels), folders))


def read_rules(disk: Disk, file: PurePath) -> ProjectRules:
    try:
        return project_file.parse(disk.read(file, _MAXIMUM_BYTES))
    except DaiError as error:
        return ProjectRules.unreadable(error.message)
