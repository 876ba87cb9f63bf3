"""What a walk through folders had to leave out, and the sentences that tell the caller."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from pathlib import PurePath

from attrs import define, field

from application.workspace.scope import Scope
from domain.permissions.levels import Need
from domain.permissions.withholding import Withheld
from domain.text.doubts import Doubt, doubt_notice
from domain.wording import some_names

_NAMED_SUFFIXES = 6
_BINARY_SUFFIXES = """
    .a .bmp .bpl .chm .dcp .dcr .dcu .dll .dres .exe .gif .ico .jpg .mo .o .obj .or .pdf .png .ppu .res .so .zip
"""
_NOT_TEXT = frozenset(_BINARY_SUFFIXES.split())


def may_hold_text(name: str) -> bool:
    """False for pictures, archives and what compilers write, which no caller misses in a search."""
    return _suffix(name) not in _NOT_TEXT


def _suffix(name: str) -> str:
    return name[name.rfind(".") :].lower()


@define
class Omissions:
    """Filled while one call walks its folders. It names only what that call may see."""

    unread: dict[PurePath, str] = field(factory=dict)
    """Files and folders that could not be read, and why."""
    links: dict[PurePath, None] = field(factory=dict)
    folders: dict[PurePath, None] = field(factory=dict)
    """Backups and the like."""
    checkouts: dict[PurePath, None] = field(factory=dict)
    """Worktrees, and clones that no project uses."""
    other_suffixes: Counter[str] = field(factory=Counter)
    withheld: dict[Need, Withheld] = field(factory=dict)
    """The permissions without which files were passed over."""
    doubts: dict[PurePath, Doubt] = field(factory=dict)
    """The files whose code page is in doubt, and that are shown or may hide a match."""

    def add_unread(self, path: PurePath, reason: str) -> None:
        self.unread[path] = reason.removeprefix(str(path)).lstrip(": ")

    def count_suffixes(self, names: Iterable[str]) -> None:
        suffixes = (_suffix(name) for name in names if "." in name[1:])
        self.other_suffixes.update(suffix for suffix in suffixes if suffix not in _NOT_TEXT)

    def of_doubts(self, scope: Scope) -> str | None:
        return doubt_notice({scope.short_name(path): doubt for path, doubt in self.doubts.items()})

    def of_permissions(self) -> str | None:
        sentences = []
        for reason in dict.fromkeys(self.withheld.values()):
            sentences.append(reason.advice)
            needs = [need for need, why in self.withheld.items() if why is reason]
            if reason is not Withheld.SECRET:
                places = dict.fromkeys(str(need.outside_folder or need.project) for need in needs)
                sentences.append(f"This concerns {some_names(list(places))}.")
        return " ".join(sentences) or None

    def of_links(self, scope: Scope) -> str | None:
        links = [link for link in self.links if link not in self.unread]
        if not links:
            return None
        return f"Links are not followed: {_short(scope.short_name, links)}. Name the file or folder itself to read it."

    def of_unread(self, scope: Scope) -> str | None:
        reasons = [f"{scope.short_name(path)} ({why.rstrip('.')})" for path, why in self.unread.items()]
        return f"Not read: {some_names(reasons)}." if reasons else None

    def of_folders(self, scope: Scope) -> str | None:
        if not self.folders:
            return None
        return f"Left out: {_short(scope.short_name, self.folders)}. Pass such a folder as directory."

    def of_checkouts(self, scope: Scope) -> str | None:
        if not self.checkouts:
            return None
        names = _short(scope.short_name, self.checkouts)
        return f"Other checkouts, which no project uses, were left out: {names}. Search one by passing it as directory."

    def of_other_kinds(self) -> str | None:
        suffixes = [suffix for suffix, _ in self.other_suffixes.most_common()]
        if not suffixes:
            return None
        kinds = some_names(suffixes, _NAMED_SUFFIXES)
        return f'Other kinds of file ({kinds}) were not searched: pass file_patterns: ["*"].'


def _short(name_of: Callable[[PurePath], str], paths: Collection[PurePath]) -> str:
    return some_names([name_of(path) for path in paths])
