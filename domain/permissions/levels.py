"""The words that permissions are made of."""

import re
from collections.abc import Iterator
from enum import StrEnum, auto
from functools import reduce
from pathlib import PurePath
from unicodedata import category

from attrs import frozen

from domain.errors import Code, DaiError
from domain.wording import ENGLISH, N_, Wording


class Group(StrEnum):
    REFERENCE_READ = auto()
    IDE_OPTIONS = auto()
    PROJECT_READ = auto()
    PROJECT_WRITE = auto()
    COMPILE = auto()
    EXECUTE = auto()


# Whole clauses, as other languages order them otherwise: without a project, and with one.
_WISHES = {
    Group.REFERENCE_READ: (N_("to read Delphi's sources and the IDE's status"),) * 2,
    Group.IDE_OPTIONS: (N_("to change IDE and DAI settings"),) * 2,
    Group.PROJECT_READ: (N_("to read files"), N_("to read files in {project}")),
    Group.PROJECT_WRITE: (N_("to change files"), N_("to change files in {project}")),
    Group.COMPILE: (N_("to compile"), N_("to compile in {project}")),
    Group.EXECUTE: (N_("to run and debug"), N_("to run and debug in {project}")),
}
PROJECT_GROUPS = (Group.PROJECT_READ, Group.PROJECT_WRITE, Group.COMPILE, Group.EXECUTE)
SETTABLE_GROUPS = (Group.IDE_OPTIONS, *PROJECT_GROUPS)
_LONGEST_NAME = 32
_NAMED_PROJECTS = 5


def groups_named(names: str) -> frozenset[Group]:
    """Reads `all`, or names separated by commas."""
    words = {word.strip().lower() for word in names.split(",")} - {""}
    if unknown := words - {"all", *Group}:
        raise DaiError(Code.INVALID_ARGUMENT, f"{min(unknown)!r} is no group. There are: {', '.join(Group)}; or all.")
    return frozenset(SETTABLE_GROUPS if "all" in words else map(Group, words))


class Level(StrEnum):
    """In rising order of what they allow."""

    NEVER = auto()
    DENY = auto()
    ASK = auto()
    ONCE = auto()
    SESSION = auto()
    ALWAYS = auto()

    @property
    def rank(self) -> int:
        return _RANKS[self]

    @property
    def allows(self) -> bool:
        return self.rank > Level.ASK.rank

    @property
    def refuses(self) -> bool:
        return self.rank < Level.ASK.rank


_RANKS = {level: rank for rank, level in enumerate(Level)}
STORED_LEVELS = (Level.NEVER, Level.ASK, Level.ALWAYS)


@frozen
class Need:
    """A group on one project, or globally if `project` is None."""

    group: Group
    project: PurePath | None = None
    outside_folder: PurePath | None = None
    """A folder that the project names outside its repository. A grant covers it only if the owner was shown it."""
    secret: PurePath | None = None
    """A file that may hold secrets. No grant covers it: each call asks."""

    @property
    def plain(self) -> "Need":
        """The group on the project, under which levels are stored."""
        return Need(self.group, self.project) if self.outside_folder or self.secret else self


def quoted_name(client: str) -> str:
    """A client chooses its own name, which must not pass for DAI's words in a prompt."""
    name = re.sub(r"[^\w .@/+-]|\.(?!\w)", "_", client, flags=re.ASCII)
    return f"“{name[:_LONGEST_NAME]}{'…' * (len(name) > _LONGEST_NAME)}”"


@frozen
class Answer:
    level: Level
    globally: bool = False


@frozen
class Question:
    tool: str
    needs: tuple[Need, ...]
    client: str
    subject: str = ""
    """The file or folder that the call is about, if it is about one."""

    @property
    def choices(self) -> tuple[Level, ...]:
        """The answers that the owner is offered."""
        if any(need.secret for need in self.needs):
            return Level.DENY, Level.ONCE
        if all(need.outside_folder for need in self.needs):
            # `never` would close the whole project.
            return Level.DENY, Level.ONCE, Level.SESSION, Level.ALWAYS
        return Level.NEVER, Level.DENY, Level.ONCE, Level.SESSION, Level.ALWAYS

    @property
    def can_apply_globally(self) -> bool:
        return Level.NEVER in self.choices and any(need.project for need in self.needs)

    def fitted(self, answer: Answer) -> Answer:
        """Returns the answer as far as it was on offer. One that reaches further counts for this call alone."""
        if answer.level not in self.choices:
            return Answer(Level.ONCE if answer.level.allows else Level.DENY)
        return Answer(answer.level, answer.globally and self.can_apply_globally)

    def worded(self, _: Wording = ENGLISH) -> str:
        joined = reduce(lambda first, second: _("{first} and {second}", first=first, second=second), self._wishes(_))
        subject = "".join("\ufffd" if one == '"' or category(one) in ("Pi", "Pf") else one for one in self.subject)
        call = _("{tool} on {subject}", tool=self.tool, subject=f"“{subject}”") if subject else self.tool
        text = _("{client} asks {wishes} ({call}).", client=quoted_name(self.client), wishes=joined, call=call)
        if folders := dict.fromkeys(str(need.outside_folder) for need in self.needs if need.outside_folder):
            text += " " + _("This includes folders outside the repository: {folders}.", folders=", ".join(folders))
        # A project's folder may have line breaks in its name, or marks that turn the rest of the sentence around.
        return "".join(one if one.isprintable() or category(one) == "Zs" else "\ufffd" for one in text)

    def _wishes(self, _: Wording) -> Iterator[str]:
        projects_by_group: dict[Group, list[PurePath | None]] = {}
        for need in dict.fromkeys(need.plain for need in self.needs if not need.secret):
            projects_by_group.setdefault(need.group, []).append(need.project)
        for group, projects in projects_by_group.items():
            globally, in_projects = _WISHES[group]
            if None in projects:
                yield _(globally)
            if named := [str(project) for project in projects if project]:
                yield _(in_projects, project=_shortened(named, _))
        for need in self.needs:
            if need.secret:
                yield _("to read {file}, which may hold passwords or keys", file=need.secret)


def _shortened(projects: list[str], _: Wording) -> str:
    if len(projects) <= _NAMED_PROJECTS + 1:
        return ", ".join(projects)
    names = ", ".join(projects[:_NAMED_PROJECTS])
    return _("{names} and {count} more projects", names=names, count=len(projects) - _NAMED_PROJECTS)
