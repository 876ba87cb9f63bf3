"""Who names the code page of a file without a BOM: the call, the project file, or the owner."""

from collections.abc import Mapping
from enum import StrEnum, auto
from functools import cached_property
from pathlib import PurePath
from typing import NamedTuple

from attrs import evolve, field, frozen

from domain.builds import versions
from domain.projects.model import Project
from domain.projects.written_for import source_version
from domain.text.encoding import IDE_BUFFER, MARKED, UTF8_PAGE, Basis, Encoding, code_page_named
from domain.text.kinds import defines_project

_MARKED_BY_LABEL = {encoding.label: encoding for encoding in MARKED}
_WESTERN = 1252


class Toolchain(StrEnum):
    """What compiles a file. It decides how new files are stored."""

    DELPHI = auto()
    ANSI_DELPHI = auto()
    """Delphi before 2009."""
    EARLY_DELPHI = auto()
    """Delphi 5 to 7, which cannot read a source with a BOM."""
    FREE_PASCAL = auto()
    UNKNOWN = auto()
    """The file lies in a plain folder or a reference root."""

    @classmethod
    def of(cls, project: Project | None) -> "Toolchain":
        if project is None or project.is_folder:
            return cls.UNKNOWN
        if project.is_lazarus:
            return cls.FREE_PASCAL
        if version := source_version(project):
            return cls.of_delphi(version)
        # Delphi has written a version into its project files since 2009.
        return cls.DELPHI if project.description.project_version else cls.ANSI_DELPHI

    @classmethod
    def of_delphi(cls, compiler_version: float) -> "Toolchain":
        if compiler_version < versions.DELPHI_2005:
            return cls.EARLY_DELPHI
        return cls.ANSI_DELPHI if compiler_version < versions.DELPHI_2009 else cls.DELPHI


class NamedPage(NamedTuple):
    number: int
    basis: Basis


@frozen
class CodePages:
    """Everything that may decide the encoding of one project's files, strongest first."""

    requested: int | None = None
    """The call's `encoding` argument."""
    project: int | None = None
    """`DCC_CodePage`, or Free Pascal's `-Fc`."""
    project_setting: int | None = None
    global_setting: int | None = None
    toolchain: Toolchain = Toolchain.UNKNOWN
    system: int = _WESTERN
    project_unreadable: bool = False
    requested_mark: Encoding | None = None
    """An encoding with a BOM, which matters only to a new file."""

    @property
    def named(self) -> NamedPage | None:
        """The page of the project's sources, or None if nobody has named one."""
        if self.requested:
            return NamedPage(self.requested, Basis.ARGUMENT)
        if self.project:
            return NamedPage(self.project, Basis.PROJECT_FILE)
        if self.project_setting:
            return NamedPage(self.project_setting, Basis.PROJECT_SETTING)
        if self.toolchain is Toolchain.FREE_PASCAL:
            return NamedPage(UTF8_PAGE, Basis.LAZARUS)
        if self.global_setting:
            return NamedPage(self.global_setting, Basis.GLOBAL_SETTING)
        return None

    @property
    def ansi(self) -> NamedPage:
        """The page of a file that is known not to be UTF-8."""
        candidates = (
            (self.project, Basis.PROJECT_FILE),
            (self.project_setting, Basis.PROJECT_SETTING),
            (self.global_setting, Basis.GLOBAL_SETTING),
            (self.system, Basis.ASSUMED),
        )
        for number, basis in candidates:
            if number and number != UTF8_PAGE:
                return NamedPage(number, basis)
        return NamedPage(_WESTERN, Basis.ASSUMED)

    def requesting(self, name: str | None) -> "CodePages":
        """Returns these pages with a call's `encoding` argument."""
        key = (name or "").strip().lower()
        # Agents pass back whatever a result called the encoding.
        if key in ("", IDE_BUFFER.label, *_MARKED_BY_LABEL):
            return evolve(self, requested_mark=_MARKED_BY_LABEL.get(key))
        return evolve(self, requested=self.ansi.number if key == "ansi" else code_page_named(key))


@frozen
class PageSettings:
    """The code pages that the owner has set, and the machine's own."""

    system: int = _WESTERN
    global_page: int | None = None
    by_path: Mapping[PurePath, int] = field(factory=dict, hash=False)
    """By project file or folder. A folder's page holds for all below it."""

    @cached_property
    def by_folder(self) -> Mapping[PurePath, int]:
        """The pages in a plain folder, where a project file's page holds for the folder that it lies in.

        That folder's own page is stronger, and project files that disagree name none.
        """
        of_projects: dict[PurePath, set[int]] = {}
        for path, page in self.by_path.items():
            if defines_project(path):
                of_projects.setdefault(path.parent, set()).add(page)
        agreed = {folder: min(pages) for folder, pages in of_projects.items() if len(pages) == 1}
        return agreed | dict(self.by_path)

    def pages(self, project: Project | None, path: PurePath | None = None) -> CodePages:
        """Returns what decides for a file of `project`. Without `path`, it is one in the project's folder."""
        return CodePages(
            project=project.description.code_page if project else None,
            project_setting=self._setting(project, path),
            global_setting=self.global_page,
            toolchain=Toolchain.of(project),
            system=self.system,
            project_unreadable=bool(project and project.problem),
        )

    def _setting(self, project: Project | None, path: PurePath | None) -> int | None:
        if not self.by_path:
            return None
        places: list[PurePath] = []
        if project and not project.is_folder:
            places.append(project.file)
        if project and project.is_lazarus:
            # A page that was set for a whole repository of Delphi code is not meant for a Lazarus project in it.
            places.append(project.directory)
        else:
            places += path.parents if path else ()
            places += (project.directory, *project.directory.parents) if project else ()
        known = self.by_folder if project and project.is_folder else self.by_path
        return next((known[place] for place in places if place in known), None)
