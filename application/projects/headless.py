"""Projects with no IDE: edits of their own files, and a group that the server keeps in memory."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import PurePath

from attrs import evolve

from application.calls.call import Call
from application.editing.revisions import Revise, as_they_are, in_bytes, in_text, newly
from application.ports.ide import EventKind, IdeEvent
from application.projects.paths import written_from
from application.projects.revising import Revised, revise
from application.projects.unsaved import unsaved_files
from application.workspace.group_files import is_group
from application.workspace.scope import Scope
from application.workspace.written import required_bytes
from domain.buffers import unsaved_changes
from domain.errors import Code, DaiError
from domain.projects import group_edits, lpi_members, members
from domain.projects.members import Member
from domain.projects.model import Project
from domain.projects.option_edits import apply_change
from domain.projects.option_table import OptionChange, OptionTable
from domain.text.document import Document
from domain.text.kinds import LAZARUS_PACKAGE_SUFFIX, FileKind

PROJECTS_URI = "dai://projects"
_NOT_USED = "The project keeps new units out of its main source. The unit is compiled once a uses clause names it."


class HeadlessKeeper:
    def __init__(self, call: Call, scope: Scope) -> None:
        self._call = call
        self._scope = scope
        self._discovery = call.services.loader.discovery

    def check_models(self) -> None:
        """It can do all."""

    async def close_group(self) -> bool:
        """There is nobody to ask about unsaved changes, so they stop it."""
        self._check_saved()
        await asyncio.to_thread(self._discovery.close, self._scope.origin)
        self._closed(self._scope.workspace.projects)
        return True

    async def open(self, file: PurePath) -> bool:
        await asyncio.to_thread(self._discovery.check, file)
        if is_group(file):
            await self.close_group()
        await asyncio.to_thread(self._discovery.add, self._scope.origin, file)
        self._closed(())
        return True

    async def save(self, project: Project) -> Revised:
        revisions = as_they_are(unsaved_files(self._scope, project))
        if project.file in revisions and await asyncio.to_thread(self._is_newcomer, project.file):
            revisions |= self._in_group(group_edits.add_project, project.file)
        return await revise(self._call, revisions, save=True)

    async def create(
        self, file: PurePath, files: Mapping[PurePath, Document], save: bool, close_others: bool
    ) -> Revised | None:
        revised = Revised(saved=False)
        if close_others:
            self._check_saved()
        if save:
            revisions = {path: newly(path, document) for path, document in files.items()}
            revisions |= {} if close_others else self._in_group(group_edits.add_project, file)
            revised = await revise(self._call, revisions, save=True)
        else:
            await self._call.services.editors.headless.create({path: one.data for path, one in files.items()})
            await self._call.services.unsaved.note_created(self._call.author, files)
        if close_others:
            await self.close_group()
        await self.open(file)
        return revised

    async def activate(self, project: Project) -> None:
        await asyncio.to_thread(self._call.services.scopes.workspaces.remember, self._scope.origin, project.file)
        await asyncio.to_thread(self._discovery.activate, self._scope.origin, project.file)
        self._closed(())

    async def remove(self, project: Project) -> int | None:
        for path in unsaved_files(self._scope, project):
            raise unsaved_changes(path)
        in_group = await asyncio.to_thread(self._discovery.is_in_group, self._scope.origin, project.file)
        revisions = self._in_group(group_edits.remove_project, project.file) if in_group else {}
        revised = await revise(self._call, revisions, save=True)
        await asyncio.to_thread(self._discovery.remove, self._scope.origin, project.file)
        self._closed([project])
        return revised.entry_id

    async def options(self, project: Project) -> OptionTable:
        return await asyncio.to_thread(self._call.services.loader.option_table, project)

    async def change_option(self, project: Project, change: OptionChange) -> int | None:
        return (await self.rewrite(project, partial(apply_change, change=change), None)).entry_id

    async def add_member(self, project: Project, member: Member, files: Mapping[PurePath, Document]) -> Revised:
        is_lpi = _is_lpi(project)
        is_used = not is_lpi or await asyncio.to_thread(self._uses_every_unit, project)
        revisions = {path: newly(path, document) for path, document in files.items()} | _in_project(
            project,
            partial(lpi_members.add if is_lpi else members.add_to_model, member=member),
            partial(members.add_to_main_source, member=member, with_path=not is_lpi) if is_used else None,
        )
        revised = await revise(self._call, revisions)
        return revised if is_used else evolve(revised, note=_NOT_USED)

    async def remove_member(self, project: Project, member: Member, file: PurePath) -> Revised:
        revisions = _in_project(
            project,
            partial(lpi_members.remove if _is_lpi(project) else members.remove_from_model, path=member.path),
            partial(members.remove_from_main_source, member=member) if FileKind.of(file) is FileKind.UNIT else None,
        )
        return await revise(self._call, revisions)

    async def rewrite(
        self, project: Project, edit: Callable[[str, bytes], bytes], in_main: Callable[[Document], Document] | None
    ) -> Revised:
        return await revise(self._call, _in_project(project, edit, in_main))

    def _uses_every_unit(self, project: Project) -> bool:
        """Blocks."""
        data = required_bytes(self._scope.disk, project.file)
        return project.main_source is not None and lpi_members.uses_every_unit(str(project.file), data)

    def _check_saved(self) -> None:
        for path, file in self._scope.open_files.items():
            if file.modified:
                raise unsaved_changes(path)

    def _is_newcomer(self, project: PurePath) -> bool:
        """Blocks. A group file must not name a project before that is on disk."""
        return self._scope.disk.info(project) is None and not self._discovery.is_in_group(self._scope.origin, project)

    def _in_group(self, edit: Callable[[str, bytes, str], bytes], project: PurePath) -> dict[PurePath, Revise]:
        group = self._scope.workspace.group_file
        if group is None:
            return {}
        self._scope.boundary.check_model(group)
        return {group: in_bytes(group, lambda name, data: edit(name, data, written_from(group.parent, project)))}

    def _closed(self, projects: Sequence[Project]) -> None:
        for project in projects:
            self._call.services.gate.on_ide_event(IdeEvent(EventKind.PROJECT_CLOSED, project.file))
        self._call.services.catalog.changed(PROJECTS_URI)


def _is_lpi(project: Project) -> bool:
    return project.file.suffix.lower() == ".lpi"


def _in_project(
    project: Project, edit: Callable[[str, bytes], bytes], in_main: Callable[[Document], Document] | None
) -> dict[PurePath, Revise]:
    """A project of Delphi 7 or earlier is its main source alone."""
    if project.file.suffix.lower() == LAZARUS_PACKAGE_SUFFIX:
        raise DaiError(Code.UNSUPPORTED, f"{project.file} is a Lazarus package. Change its <Files> with file_edit.")
    revisions = {project.file: in_bytes(project.file, edit)} if FileKind.of(project.file) is FileKind.PROJECT else {}
    main = project.main_source
    return revisions | ({main: in_text(main, in_main)} if main and in_main else {})
