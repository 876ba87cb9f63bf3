"""A call's view of the world: its workspace, its boundary, and the paths that it names."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path, PurePath

from attrs import field, frozen

from application.editing.editors import Survey
from application.ports.disk import Disk, Listing, Resolved
from application.ports.ide import Backend, Capability, Ide, LoadedFile
from application.ports.settings import Machine, RunOptions, Settings
from application.workspace.checkouts import is_checkout
from application.workspace.code_pages import page_settings
from application.workspace.discovery import Origin
from application.workspace.repository import Repository
from domain.errors import Code, DaiError
from domain.permissions.boundary import Boundary
from domain.permissions.spelling import plain_spelling
from domain.projects.model import Project, Workspace
from domain.text.code_pages import CodePages, PageSettings
from domain.text.kinds import FileKind


@frozen
class Scope:
    boundary: Boundary
    survey: Survey
    is_own: bool
    """A bridge's own workspace, rather than the IDE's or that of `dai serve`."""
    loaded: Mapping[PurePath, LoadedFile]
    """Every file that has a buffer, in whichever workspace."""
    parked: frozenset[PurePath]
    """Files whose unsaved headless buffer waits behind the IDE's, as the IDE has loaded them too."""
    settings: Settings
    options: RunOptions
    machine: Machine
    disk: Disk
    origin: Origin
    """What the workspace is known by, unless it is the IDE's."""
    _repository: Callable[[], Repository]
    _located: dict[tuple[str, PurePath | None], Resolved] = field(factory=dict, init=False)

    @property
    def workspace(self) -> Workspace:
        return self.boundary.workspace

    @property
    def ide(self) -> Ide | None:
        """The IDE whose workspace this is."""
        return None if self.is_own else self.survey.ide

    @property
    def backend(self) -> Backend:
        return self.ide.identity.backend if self.ide else Backend.HEADLESS

    @property
    def open_files(self) -> dict[PurePath, LoadedFile]:
        """The loaded files that belong to this workspace."""
        return {path: file for path, file in self.loaded.items() if self.boundary.reader_of(path)}

    @property
    def blind_spot(self) -> str | None:
        """A warning, if an IDE may hold text that this call cannot see."""
        if self.survey.fault:
            return f"This rests on what the IDE last reported, as it does not answer now ({self.survey.fault})"
        return self.survey.notice

    def offers(self, capability: Capability) -> bool:
        return bool(self.ide and not self.survey.fault and capability in self.ide.identity.capabilities)

    def ide_for(self, capability: Capability, even_if_busy: bool = False) -> Ide:
        """`even_if_busy` is for what an IDE serves behind a modal dialog, or off its main thread."""
        is_busy = self.survey.fault is not None and self.survey.fault.code is Code.IDE_BUSY
        if self.ide and not (even_if_busy and is_busy and self.ide.identity.capabilities):
            self.survey.raise_fault()
        if self.ide is None or capability not in self.ide.identity.capabilities:
            now = f"{self.ide.identity.name} does not offer this" if self.ide else "This workspace has no IDE"
            raise DaiError(Code.UNSUPPORTED, f"{now}. It needs the project open in Delphi, with the DAI plug-in.")
        return self.ide

    def parking_notice(self, path: PurePath) -> str | None:
        if path not in self.parked:
            return None
        return (
            "This is the IDE's buffer. Earlier headless edits to the file are not in it; they are kept, and "
            "return when the IDE closes the file. To move them over, call file_close with discard: true, "
            "then edit_undo."
        )

    async def locate(self, text: str, project: Project | None = None) -> Resolved:
        """Resolved once per scope, so that the path which was checked is the path which is used.

        A relative path starts at the folder of `project`, else at that of the workspace's base. A file that exists only
        from the active project's folder, or only from the base's, is taken from there. With a found `project`, so is a
        new file whose folder exists only from the base's.
        """
        key = (text, project.file if project else None)
        if key not in self._located:
            self._located.setdefault(key, await asyncio.to_thread(self._resolve, text, project))
        return self._located[key]

    def _resolve(self, text: str, project: Project | None) -> Resolved:
        found = self.disk.resolve(self._absolute(text, project))
        if not self._exists(found.path):
            elsewhere = [self.disk.resolve(self._absolute(text, other)) for other in self._other_starts(project)]
            existing = [there for there in elsewhere if self._exists(there.path)]
            if project and not self._exists(found.path.parent):
                existing += (there for there in elsewhere if self._exists(there.path.parent))
            found = next(iter(existing), found)
        # This may load projects, which the event loop should not do when it asks for the file's code page.
        if FileKind.of(found.path).is_source:
            self.boundary.project_for(found.path)
        return found

    def _other_starts(self, project: Project | None) -> list[Project]:
        workspace = self.workspace
        if project:
            return [] if workspace.is_open(project.file) else [workspace.base]
        if workspace.active is None or workspace.active is workspace.base:
            return []
        return [workspace.active, *([Project(workspace.root, is_folder=True)] if workspace.root else [])]

    def _exists(self, path: PurePath) -> bool:
        return path in self.loaded or self.disk.info(path) is not None

    async def path(self, text: str) -> PurePath:
        return (await self.locate(text)).path

    @cached_property
    def page_settings(self) -> PageSettings:
        return page_settings(self.settings, self.options, self.machine)

    def code_pages(self, path: PurePath, encoding: str | None = None) -> CodePages:
        """Returns what decides the encoding of a file. `encoding` is the call's argument."""
        return self.page_settings.pages(self.boundary.project_for(path), path).requesting(encoding)

    def repository_projects(self) -> tuple[Project, ...]:
        """Blocks. Returns the known projects, then the others of their repositories."""
        return self._repository().projects

    def repository_gaps(self) -> tuple[str, ...]:
        """Blocks. Returns why there may be more projects than `repository_projects` has."""
        return self._repository().gaps

    def is_other_checkout(self, folder: PurePath, listing: Listing) -> bool:
        """Blocks. Whether a folder is the top of a worktree, clone or submodule that no project uses."""
        if not is_checkout(self.disk, folder, listing) or self.boundary.is_reference(folder):
            return False
        return folder not in self.workspace.found.own_checkouts and folder not in self.workspace.used_folders

    def other_checkout_of(self, path: PurePath) -> PurePath | None:
        """Blocks. Returns the top of the other checkout that a file lies in, if one of the projects surrounds that."""
        holders = [project.directory for project in self.workspace.guarded if project.holds(path)]
        for folder in path.parents:
            if not any(holder in folder.parents for holder in holders):
                break
            with suppress(DaiError):
                if self.is_other_checkout(folder, self.disk.listing(folder)):
                    return folder
        return None

    def short_name(self, path: PurePath) -> str:
        """As a relative path, for the head of a diff."""
        start = self.workspace.base.directory if self.workspace.active else path.parent
        steps = (start, *start.parents)
        up = next((count for count, step in enumerate(steps) if path.is_relative_to(step)), None)
        return path.as_posix() if up is None else "../" * up + path.relative_to(steps[up]).as_posix()

    def require_folder(self, path: PurePath) -> None:
        """Blocks."""
        info = self.disk.info(path)
        if info is None or not info.is_folder:
            raise DaiError(Code.NOT_FOUND, f"{path} is not a folder." if info else f"{path} does not exist.")

    def require_absent(self, path: PurePath) -> None:
        """Blocks. A name in another letter case counts, as it would on Windows."""
        taken = self.disk.resolve(path, any_case=True).path
        if self.disk.info(taken) or taken in self.loaded:
            raise DaiError(Code.ALREADY_EXISTS, f"{taken} exists already, and was left alone.")

    def missing(self, path: PurePath) -> DaiError:
        """Blocks. Names the file that was probably meant."""
        project = self.boundary.owner_of(path)
        if project and project.is_folder:
            project = self.workspace.active
        known = {member.name.lower(): member for member in (project.members if project else ())}
        for folder in (*(project.search_paths if project else ()), path.parent):
            with suppress(DaiError):
                known |= {name.lower(): folder / name for name in self.disk.listing(folder).files}
        need = self.boundary.reader_of(path)
        near = (known[name] for name in get_close_matches(path.name.lower(), known, 3, 0.8))
        meant = next((other for other in near if other != path and self.boundary.reader_of(other) == need), None)
        hint = f"Is it {meant}?" if meant else "project_files_list and source_search find files."
        base = self.workspace.base if self.workspace.active else None
        if base and path.is_relative_to(base.directory) and not self.disk.info(path.parent):
            hint += f" Relative paths start at {base.directory}."
        return DaiError(Code.NOT_FOUND, f"{path} does not exist. {hint}")

    def _absolute(self, text: str, project: Project | None) -> PurePath:
        spelled = plain_spelling(text)
        roots = [root for root in self.boundary.references if root.alias]
        for root in sorted(roots, key=lambda root: -len(root.alias or "")):
            alias = (root.alias or "").replace("\\", "/").lower()
            if (spelled.lower() + "/").startswith(alias + "/"):
                return root.directory / spelled[len(alias) + 1 :]
        path = Path(spelled)
        # Even looking at a foreign share would send it the user's Windows credentials.
        is_foreign_share = spelled.startswith("//") and not (path.drive and path.drive.lower() in self._drives())
        if is_foreign_share or (spelled[1:2] == ":" and not path.drive):
            raise self.boundary.outside(text)
        return path if path.is_absolute() else (project or self.workspace.base).directory / path

    def _drives(self) -> set[str]:
        folders = [root.directory for root in self.boundary.references]
        folders += [project.directory for project in self.workspace.projects]
        return {path.drive.lower() for path in (*folders, *self.boundary.loaded)}
