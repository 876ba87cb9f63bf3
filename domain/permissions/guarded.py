"""Which paths belong to version control, to an AI client or to DAI, and which hold secrets."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import PurePath

from attrs import frozen

from domain.permissions import names
from domain.text.kinds import FileKind


@frozen
class GuardedPaths:
    """A project may itself lie below a guarded name, as an agent's work tree does. So only names below a root count."""

    roots: tuple[PurePath, ...]
    client_configurations: frozenset[PurePath]

    @classmethod
    def below(cls, folders: Iterable[PurePath], client_configurations: Iterable[PurePath]) -> "GuardedPaths":
        """`.git` or `.claude` is no root even if it is opened. A project may well be called CVS."""
        roots = (folder for folder in folders if folder.name.lower() not in names.GUARDED_NAMES - {"cvs"})
        return cls(tuple(dict.fromkeys(roots)), frozenset(client_configurations))

    def is_version_control(self, path: PurePath) -> bool:
        return not names.VERSION_CONTROL_NAMES.isdisjoint(self._guarded_names(path))

    def is_dais(self, path: PurePath) -> bool:
        return names.DAI_FOLDER_NAME in self._guarded_names(path)

    def is_clients(self, path: PurePath) -> bool:
        if names.is_client_name(path.name.lower()) or not names.CLIENT_NAMES.isdisjoint(self._guarded_names(path)):
            return True
        holders = self.client_configurations.intersection((path, *path.parents))
        return any(len(holder.parts) >= self._root_depth(path) for holder in holders)

    def is_secret(self, path: PurePath) -> bool:
        """Whether reading the file takes a question of its own. That of a Pascal source or a form never does."""
        if FileKind.of(path).is_source:
            return False
        name = path.name.lower()
        if names.is_secret_name(name) or names.is_client_name(name):
            return True
        if not names.SECRET_FOLDER_NAMES.isdisjoint(self._guarded_names(path)):
            return True
        return self.is_clients(path) and not self._is_in_clients_work_tree(path)

    def may_guard(self, folder: PurePath) -> bool:
        """Whether the folder itself can make a file in it guarded, whatever that file is called."""
        # A search asks for every folder, and nearly all are ruled out by their names alone.
        if self._telling_names.isdisjoint(map(str.lower, folder.parts)):
            return False
        any_file = folder / "any"
        return bool(self._guarded_names(any_file)) or self.is_clients(any_file)

    @cached_property
    def _telling_names(self) -> frozenset[str]:
        """No folder is guarded unless its path has one of these."""
        return names.GUARDED_NAMES | {path.name.lower() for path in self.client_configurations}

    def _is_in_clients_work_tree(self, path: PurePath) -> bool:
        """Whether it is an ordinary file of a checkout such as `.claude/worktrees/topic`."""
        below = [name.lower() for name in path.parts[self._root_depth(path) :]]
        places = [place for place, name in enumerate(below) if name in names.CLIENT_NAMES]
        return bool(places) and below[places[-1] + 1 : places[-1] + 2] == ["worktrees"]

    def _guarded_names(self, path: PurePath) -> frozenset[str]:
        lower_names = [name.lower() for name in path.parts]
        if names.GUARDED_NAMES.isdisjoint(lower_names):
            return frozenset()
        return names.GUARDED_NAMES.intersection(lower_names[self._root_depth(path) :])

    def _root_depth(self, path: PurePath) -> int:
        """Returns how many of the path's names lead to its root. A source beside a root shares that root's names."""
        folders = set(path.parents)
        if FileKind.of(path).is_source:
            starts = (step for root in self.roots for step in (root, *root.parents))
            return max((len(start.parts) for start in starts if start in folders), default=0)
        return max((len(root.parts) for root in self.roots if root in folders), default=0)
