"""The compiled units that a compiler would find, and which of them it must not use. Calls block."""

from collections.abc import Collection
from contextlib import suppress
from functools import cached_property
from pathlib import PurePath

from attrs import frozen

from application.building.inputs import Survey
from application.building.targets import STATE_SUFFIX, Target
from application.workspace.scope import Scope
from domain.builds.staleness import is_compiled_into
from domain.errors import DaiError
from domain.text.kinds import FileKind


@frozen(slots=False)
class CompiledUnits:
    """Nothing in a reference root is among them."""

    scope: Scope
    target: Target
    survey: Survey

    @cached_property
    def folders(self) -> list[PurePath]:
        folders = dict.fromkeys((*self.target.outputs, *self.survey.folders))
        return [folder for folder in folders if not self.scope.boundary.is_reference(folder)]

    def built(self) -> list[PurePath]:
        """Those that a build of the target writes: they lie in its output folders, and their source is at hand."""
        written = (file for folder in self.folders if self._is_output(folder) for file in self._in(folder))
        return [file for file in written if file.stem.lower() in self._sources]

    def state_files(self) -> list[PurePath]:
        folders = [folder for folder in self.target.outputs or [self.target.file.parent] if folder in self.folders]
        name = f"{self.target.name}{STATE_SUFFIX}".lower()
        return [file for folder in folders for file in self._files(folder) if file.name.lower() == name]

    def strays(self) -> list[PurePath]:
        """Those that another build left among the sources. Free Pascal prefers them, whatever their options were."""
        if not self.target.by_free_pascal:
            return []
        folders = (folder for folder in self.folders if self._is_own(folder) and not self._is_output(folder))
        return [file for folder in folders for file in self._in(folder) if file.stem.lower() in self._sources]

    def leftovers(self, earlier_sources: Collection[PurePath]) -> list[PurePath]:
        """Those that a source uses, that have no source on the path, and that are no library's.

        `earlier_sources` are the units that the target's earlier builds had.
        """
        listed = (file for file in self.target.files if FileKind.of(file) is FileKind.UNIT)
        had_source = {(file.parent, file.stem.lower()) for file in (*earlier_sources, *listed)}
        had_anywhere = {name for _, name in had_source}
        found = []
        for folder in self.folders:
            orphans = [file for file in self._in(folder) if self._is_used_without_source(file)]
            if orphans and not self._holds_leftovers(folder):
                names = had_anywhere if self._is_output(folder) else {name for at, name in had_source if at == folder}
                orphans = [file for file in orphans if file.stem.lower() in names]
            found += orphans
        return found

    def without_source(self) -> list[PurePath]:
        """Those that lie among sources, and yet are used as a library's."""
        folders = (folder for folder in self.folders if folder in self._source_folders)
        return [file for folder in folders for file in self._in(folder) if self._is_used_without_source(file)]

    def _holds_leftovers(self, folder: PurePath) -> bool:
        """Whether builds write here, so that a unit without a source has lost it."""
        if self.target.outputs:
            is_only_output = folder in self.target.outputs and folder not in self.survey.folders
        else:
            is_only_output = folder == self.target.file.parent
        if is_only_output:
            return True
        # Free Pascal leaves an object file of the program too.
        objects = {file.stem.lower() for file in self._files(folder) if file.suffix == ".o"} & self._sources
        compiled = objects | {file.stem.lower() for file in self._in(folder)}
        may_be_written = self._is_own(folder) or folder in self.target.outputs or not self.target.outputs
        return may_be_written and is_compiled_into(compiled, self._sources)

    def _is_used_without_source(self, compiled: PurePath) -> bool:
        name = compiled.stem.lower()
        return name not in self._findable and name.rpartition(".")[2] in self.survey.used_units

    @cached_property
    def _sources(self) -> set[str]:
        return {file.stem.lower() for file in self.survey.inputs.versions if _is_source(file)}

    @cached_property
    def _source_folders(self) -> set[PurePath]:
        return {file.parent for file in self.survey.inputs.versions if _is_source(file)}

    @cached_property
    def _findable(self) -> set[str]:
        """The units whose compiled file is compiled again when it has to be."""
        if self.target.by_free_pascal:
            return self._sources
        own = (file for file in self.survey.inputs.versions if self.target.finds(file))
        # Projects of a group may hand units to one another through a shared output folder.
        others = (project for project in self.scope.workspace.guarded if project.file != self.target.file)
        theirs = {file for project in others for file in project.members if FileKind.of(file) is FileKind.UNIT}
        existing = filter(self.scope.disk.info, theirs - set(self.target.files))
        return {file.stem.lower() for file in (*own, *existing) if _is_source(file)}

    def _is_output(self, folder: PurePath) -> bool:
        return folder in self.target.outputs if self.target.outputs else self._is_own(folder)

    def _is_own(self, folder: PurePath) -> bool:
        return folder.is_relative_to(self.target.file.parent) or folder in self._member_folders

    @cached_property
    def _member_folders(self) -> set[PurePath]:
        return {file.parent for file in self.target.files if _is_source(file)}

    def _in(self, folder: PurePath) -> list[PurePath]:
        suffix = ".ppu" if self.target.by_free_pascal else ".dcu"
        return [file for file in self._files(folder) if file.suffix.lower() == suffix]

    def _files(self, folder: PurePath) -> list[PurePath]:
        with suppress(DaiError):
            return [folder / name for name in self.scope.disk.listing(folder).files]
        return []


def _is_source(file: PurePath) -> bool:
    return FileKind.of(file).is_pascal and file.suffix.lower() != ".inc"
