"""`<Project>.dai.permissions.json`, and the owner's trust in its content.

The file travels with a repository, so whoever wrote it may not be the owner. It can tighten
permissions as found; it loosens only the groups that the owner vouched for in this very content.
"""

import codecs
import hashlib
import json
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

from attrs import field, frozen

from domain.errors import Code, DaiError
from domain.permissions.levels import PROJECT_GROUPS, STORED_LEVELS, Group, Level

SUFFIX = ".dai.permissions.json"
VERSION = 2


@frozen
class Trust:
    digest: str
    groups: frozenset[Group]
    folders: frozenset[tuple[Group, PurePath]] = frozenset()
    """The folders outside the repository that the owner was shown when granting a group for good."""


@frozen
class ProjectRules:
    levels: Mapping[Group, Level] = field(factory=dict)
    problem: str | None = None
    unclear: frozenset[Group] = frozenset()
    """The groups that are `ask` only because the file's word on them cannot be read."""

    @classmethod
    def unreadable(cls, problem: str) -> "ProjectRules":
        """It may have said `never`, so nothing is inherited from a more generous global level."""
        return cls(dict.fromkeys(PROJECT_GROUPS, Level.ASK), problem, frozenset(PROJECT_GROUPS))

    @property
    def digest(self) -> str:
        """Of the meaning, so that a checkout with other line ends stays trusted."""
        return hashlib.sha256(json.dumps(sorted(self.levels.items())).encode()).hexdigest()

    def vouched(self, trust: Trust | None) -> frozenset[Group]:
        return trust.groups - self.unclear if trust and trust.digest == self.digest else frozenset()


def rules_path(project: PurePath, is_folder: bool) -> PurePath:
    return project / (project.name + SUFFIX) if is_folder else project.with_name(project.stem + SUFFIX)


def parse(data: bytes | None) -> ProjectRules:
    try:
        document = _document(data)
    except ValueError as error:
        return ProjectRules.unreadable(str(error))
    entries = document["permissions"]
    words = {
        Group(key.lower()): str(word).strip().lower() for key, word in entries.items() if key.lower() in PROJECT_GROUPS
    }
    unclear = sorted(group for group, word in words.items() if word not in STORED_LEVELS)
    levels = {group: Level.ASK if group in unclear else Level(word) for group, word in words.items()}
    problem = f"{unclear[0]} is {words[unclear[0]][:40]!r}, not never, ask or always" if unclear else None
    if stray := _stray_never(document):
        unclear += [group for group in PROJECT_GROUPS if levels.get(group) is not Level.NEVER]
        levels |= dict.fromkeys(unclear, Level.ASK)
        problem = f"{stray[:40]!r} is never, but only {', '.join(PROJECT_GROUPS)} count, inside `permissions`"
    return ProjectRules(levels, problem, frozenset(unclear))


def _stray_never(document: Mapping[str, Any]) -> str | None:
    """Returns the key of a `never` that would have no effect, as it is misspelt or in the wrong place."""
    strays = [(key, word) for key, word in document["permissions"].items() if key.lower() not in tuple(Group)]
    for name, value in document.items():
        if name != "permissions":
            strays += value.items() if isinstance(value, dict) else [(name, value)]
    return next((key for key, word in strays if isinstance(word, str) and word.strip().lower() == Level.NEVER), None)


def with_levels(data: bytes | None, changes: Mapping[Group, Level | None]) -> bytes:
    """The file with these groups set, or removed where None. Unknown keys are kept."""
    try:
        document = _document(data)
    except ValueError as error:
        raise DaiError(
            Code.INVALID_SETTINGS, f"The permission file is left as it is: {error}. Mend or delete it."
        ) from None
    kept = {key: word for key, word in document["permissions"].items() if key.lower() not in changes}
    document["permissions"] = kept | {group: level for group, level in changes.items() if level}
    return codecs.BOM_UTF8 + (json.dumps(document, indent=2) + "\n").replace("\n", "\r\n").encode()


def _nevers(entries: object) -> dict[str, Any]:
    """Of a file of version 1 only these count. To pass over one would open what its writer meant to close."""
    if not isinstance(entries, dict):
        return {}
    return {key: word for key, word in entries.items() if str(word).strip().lower() == Level.NEVER}


def _document(data: bytes | None) -> dict[str, Any]:
    try:
        document = {"version": VERSION} if data is None else json.loads(data)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"it is not valid JSON ({error})") from None
    if not isinstance(document, dict):
        raise ValueError("it is not a JSON object")
    version = document.get("version")
    if isinstance(version, str):
        raise ValueError(f"its version is in quotes, which make it a text. Write the plain number {VERSION}")
    if type(version) is not int or version not in (1, VERSION):
        raise ValueError(f"its version is {version!r:.40}, not {VERSION}")
    if version == 1:
        return {**document, "version": VERSION, "permissions": _nevers(document.get("permissions"))}
    if not isinstance(document.setdefault("permissions", {}), dict):
        raise ValueError("its `permissions` is not an object")
    return document
