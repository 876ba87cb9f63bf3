"""Projects that an IDE holds. Their models change in its memory, by its own means."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from pathlib import PurePath

from attrs import evolve

from application.calls.call import Call
from application.editing.revisions import Revise, as_they_are, in_bytes, in_text, newly
from application.permissions.further import confirm_still_allowed
from application.ports.ide import Capability, Ide, LoadedAs
from application.ports.projects import NewFile
from application.projects.revising import Revised, revise
from application.projects.unsaved import unsaved_files
from application.workspace.scope import Scope
from application.workspace.written import required_bytes
from domain.errors import Code, DaiError
from domain.journal import FileChange, Shift
from domain.projects.members import Member
from domain.projects.model import Project
from domain.projects.option_table import OptionChange, OptionTable
from domain.text.decoding import reread
from domain.text.document import Document
from domain.text.kinds import FileKind


class IdeKeeper:
    def __init__(self, call: Call, scope: Scope) -> None:
        self._call = call
        self._scope = scope

    @property
    def _files(self) -> Ide:
        return self._scope.ide_for(Capability.PROJECT_FILES)

    @property
    def _models(self) -> Ide:
        return self._scope.ide_for(Capability.PROJECT_MODELS)

    def check_models(self) -> None:
        self._scope.survey.raise_fault()
        active = self._scope.workspace.active
        if active and active.is_lazarus and not self._scope.offers(Capability.PROJECT_MODELS):
            raise DaiError(
                Code.UNSUPPORTED,
                "Lazarus holds one project, which DAI opens, saves and builds. To change to another, call "
                "project_open. To create or close one, ask the user to use Lazarus's Project menu.",
            )
        self._scope.ide_for(Capability.PROJECT_MODELS)

    async def close_group(self) -> bool:
        return await self._files.close_group()

    async def open(self, file: PurePath) -> bool:
        return await self._files.open_project(file)

    async def save(self, project: Project) -> Revised:
        ide, unsaved = self._files, unsaved_files(self._scope, project)
        kinds = {path: self._scope.loaded[path].loaded_as for path in unsaved}
        texts = [path for path in unsaved if kinds[path] is LoadedAs.TEXT and path != project.main_source]
        revised = await revise(self._call, as_they_are(texts), save=True)
        for form in (path for path in unsaved if kinds[path] is LoadedAs.DESIGNER):
            await ide.save(form)
        await ide.save_project(project.file)
        return evolve(revised, files=tuple(unsaved))

    async def create(
        self, file: PurePath, files: Mapping[PurePath, Document], save: bool, close_others: bool
    ) -> Revised | None:
        if save:
            return await self._with_new(files, lambda: self._open_new(file), close_others)
        if close_others and not await self.close_group():
            return None
        by_kind = {FileKind.of(path): NewFile(path, document.text.encode()) for path, document in files.items()}
        await self._models.create_project(
            by_kind[FileKind.PASCAL], by_kind.get(FileKind.UNIT), by_kind.get(FileKind.FORM)
        )
        return Revised(saved=False)

    async def activate(self, project: Project) -> None:
        await self._models.activate_project(project.file)

    async def remove(self, project: Project) -> int | None:
        await self._models.remove_project(project.file)
        return None

    async def options(self, project: Project) -> OptionTable:
        return await self._models.options(project.file)

    async def change_option(self, project: Project, change: OptionChange) -> int | None:
        await self._models.change_option(project.file, change)
        return None

    async def add_member(self, project: Project, member: Member, files: Mapping[PurePath, Document]) -> Revised:
        revised = await self._with_new(files, lambda: self._models.add_member(project.file, next(iter(files))))
        return evolve(revised, saved=False) if revised else Revised(saved=False)

    async def remove_member(self, project: Project, member: Member, file: PurePath) -> Revised:
        await self._models.remove_member(project.file, file)
        return Revised(saved=False)

    async def rewrite(
        self, project: Project, edit: Callable[[str, bytes], bytes], in_main: Callable[[Document], Document] | None
    ) -> Revised:
        """On disk, and then the IDE reloads the project. So it must have nothing to lose."""
        change, main = await self._rewrite_model(project, in_bytes(project.file, edit)), project.main_source
        try:
            in_source = await revise(self._call, {main: in_text(main, in_main)} if main and in_main else {}, save=True)
        except DaiError as error:
            if error.code is not Code.OUTCOME_UNKNOWN:
                await self._rewrite_model(project, lambda _: change.before)
            raise
        diff = FileChange(project.file, Shift(change.before, change.after)).diff(self._scope.short_name(project.file))
        return Revised(True, diff=diff + in_source.diff)

    async def _rewrite_model(self, project: Project, revised: Revise) -> Shift[Document]:
        ide, disk, transactions = self._models, self._scope.disk, self._call.services.transactions
        async with transactions.exclusive():
            for path in filter(None, (project.file, project.main_source)):
                if (held := await ide.read(path)) and held.modified:
                    raise DaiError(Code.UNSAVED_CHANGES, f"{path} has unsaved changes. Call project_save first.")
            before = reread(await asyncio.to_thread(required_bytes, disk, project.file), [])
            after = await asyncio.to_thread(revised, before)

            async def replace_and_reload() -> None:
                await asyncio.to_thread(disk.replace, project.file, before.data, after.data)
                try:
                    await ide.reload_project(project.file)
                except DaiError as error:
                    if error.code is not Code.OUTCOME_UNKNOWN:
                        await asyncio.to_thread(disk.replace, project.file, after.data, before.data)
                    raise

            await confirm_still_allowed(self._call, [project.file])
            await transactions.record(
                self._call.author, [FileChange(project.file, Shift(before, after))], replace_and_reload
            )
        return Shift(before, after)

    async def _open_new(self, file: PurePath) -> None:
        if not await self.open(file):
            raise DaiError(Code.CANCELLED, "The IDE did not open the new project, so its files were removed again.")

    async def _with_new(
        self, files: Mapping[PurePath, Document], take_up: Callable[[], Awaitable[None]], close_others: bool = False
    ) -> Revised | None:
        """Writes the files, and removes them again unless the IDE may have taken them. None if it kept its group."""
        revised = await revise(self._call, {path: newly(path, one) for path, one in files.items()}, save=True)
        may_be_taken = False
        try:
            if close_others and not await self.close_group():
                return None
            may_be_taken = True
            await take_up()
        except DaiError as error:
            may_be_taken &= error.code is Code.OUTCOME_UNKNOWN
            raise
        finally:
            if not may_be_taken:
                await self._call.services.transactions.retract(revised.entry_id)
        return revised
