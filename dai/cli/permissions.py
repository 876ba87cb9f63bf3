"""`dai permissions`. Whatever loosens a permission needs a yes typed at a terminal, which agents lack."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PurePath
from typing import Literal

from cyclopts import App

from adapters.home.folder import Home
from application.permissions.records import PermissionRecords
from application.ports.client import Caller
from application.ports.settings import RunOptions
from dai.cli.confirming import confirm
from dai.client import ask_as_owner
from dai.container import IdeChoice, assemble
from dai.finding import running_server
from domain.errors import Code, DaiError
from domain.permissions.levels import PROJECT_GROUPS, SETTABLE_GROUPS, Group, Level, Need, groups_named
from domain.permissions.policy import StoredPermissions


def commands() -> App:
    app = App(name="permissions", help="Show and change what agents may do.")
    app.default(show)
    app.command(show)
    app.command(set_level, name="set")
    app.command(trust)
    app.command(reset)
    return app


def show(project: Path | None = None) -> None:
    """Show the global levels, and those of a project.

    Parameters
    ----------
    project
        A project, group or folder. Default: the project in this folder, if there is one.
    """
    records, projects = _open(project or Path.cwd())
    stored = records.load(projects)
    print("Global", *(f"  {group:<16}{stored.global_level(group)}" for group in Group), sep="\n")
    for file in projects:
        if project or file != Path.cwd().resolve() or stored.rules[file].levels:
            print(
                f"\n{file}",
                *(f"  {group:<16}{_explained(stored, file, group)}" for group in PROJECT_GROUPS),
                sep="\n",
            )
            if problem := stored.rules[file].problem:
                print(f"  {records.file_of(file)} needs mending: {problem}.")


def set_level(groups: str, level: Literal["never", "ask", "always"], /, *, project: Path | None = None) -> None:
    """Store a level.

    Parameters
    ----------
    groups
        ide_options, project_read, project_write, compile or execute; several with commas; or all.
    level
        "always" has to be confirmed at a terminal.
    project
        For this project, or every project of this group. Default: globally.
    """
    _change(project, dict.fromkeys(_groups(groups, project), Level(level)))


def trust(project: Path = Path()) -> None:
    """Let a project's permission file, as it is now, allow more than the global levels do.

    Parameters
    ----------
    project
        A project, group or folder.
    """
    records, projects = _open(project)
    found = {file: rules for file, rules in records.load(projects).rules.items() if rules.levels}
    if not found:
        raise DaiError(Code.NOT_FOUND, f"{records.file_of(projects[0])} does not exist or sets nothing.")
    for file, rules in found.items():
        if not rules.problem:
            levels = ", ".join(f"{group} = {level}" for group, level in rules.levels.items())
            confirm(f"{records.file_of(file)} says: {levels}.\nTrust it?")
        records.trust(file, rules)
        _tell_server()
        print(f"Trusted for {file}, until the file's permissions change.")


def reset(groups: str = "all", /, *, project: Path | None = None, sessions: bool = False) -> None:
    """Remove stored levels, and drop the grants given for chats.

    Parameters
    ----------
    groups
        As for set.
    project
        Remove this project's own levels, so that the global ones apply. Default: the global levels.
    sessions
        Only drop the grants given for chats.
    """
    if not sessions:
        _change(project, dict.fromkeys(_groups(groups, project)))
    if endpoint := running_server(Home.of_user()):
        ask_as_owner(endpoint, "reset-sessions")
    print("No chat holds a grant now.")


def _change(project: Path | None, levels: Mapping[Group, Level | None]) -> None:
    records, projects = _open(project)
    stored = records.load(projects)
    targets: Sequence[PurePath | None] = [*projects] or [None]
    changes, loosens = [], False
    for target in targets:
        for group, level in levels.items():
            before = stored.level(Need(group, target))
            after = level or (stored.global_level(group) if target else Level.ASK)
            loosens |= after is Level.ALWAYS or after.rank > before.rank
            changes.append((group, before, after, f"in {target}" if target else "globally"))
    outside = _outside_needs(project, levels) if project else []
    if loosens:
        proposal = (f"{group} is {before} and would be {after} {where}" for group, before, after, where in changes)
        folders = (f"{need.group} would cover {need.outside_folder}, outside the repository" for need in outside)
        confirm("\n".join([*proposal, *dict.fromkeys(folders), "This lets agents do more. Go on?"]))
    for target in targets:
        records.set_levels(target, levels)
    records.grant_folders(outside)
    _tell_server()
    print(*(f"{group}: {before} -> {after} {where}" for group, before, after, where in changes), sep="\n")
    files = (records.file_of(target) if target else Home.of_user().settings for target in targets)
    print(*(f"Stored in {file}" for file in files), sep="\n")


def _outside_needs(project: Path, levels: Mapping[Group, Level | None]) -> list[Need]:
    """Returns the folders outside the repository that these levels would grant for good."""
    granted = {group for group, level in levels.items() if level is Level.ALWAYS}
    if not granted:
        return []
    container = assemble(Home.of_user(), RunOptions((project.absolute(),)), IdeChoice.HEADLESS)
    boundary = asyncio.run(container.services().scopes.of(Caller())).boundary
    return [need for plain, needs in boundary.outside_needs.items() if plain.group in granted for need in needs]


def _tell_server() -> None:
    """It reads the levels for each call, so all that a failure leaves is a stale question on the control page."""
    with suppress(DaiError):
        if endpoint := running_server(Home.of_user()):
            ask_as_owner(endpoint, "permissions-changed")


def _groups(names: str, project: Path | None) -> list[Group]:
    possible = PROJECT_GROUPS if project else SETTABLE_GROUPS
    chosen = groups_named(names)
    if names.strip().lower() != "all" and (not chosen or not chosen <= set(possible)):
        where = "for a project" if project else "globally"
        raise DaiError(Code.INVALID_ARGUMENT, f"What can be set {where}: {', '.join(possible)}.")
    return [group for group in possible if group in chosen]


def _open(path: Path | None) -> tuple[PermissionRecords, list[PurePath]]:
    home = Home.of_user()
    home.create()
    container = assemble(home, RunOptions(), IdeChoice.HEADLESS)
    opened = container.loader().opened([path.absolute()] if path else [])
    if path and not opened.projects:
        raise DaiError(Code.NO_PROJECT, f"{path} names no project.")
    return container.records(), [project.file for project in opened.projects]


def _explained(stored: StoredPermissions, project: PurePath, group: Group) -> str:
    need, written = Need(group, project), stored.rules[project].levels.get(group)
    if stored.project_level(need):
        return f"{stored.level(need):<8}set for this project"
    untrusted = f"; the project's file says {written}, which counts after `dai permissions trust`"
    return f"{stored.level(need):<8}global{untrusted if written else ''}"
