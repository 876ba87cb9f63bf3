"""Reading the option files of a project that has no `.dproj`. Calls block."""

from collections.abc import Mapping
from pathlib import PurePath

from attrs import evolve, frozen

from application.ports.disk import Disk
from application.workspace.written import Stamps, located, required_bytes
from domain.errors import Code, DaiError
from domain.projects import dcc_config, old_ide_options, old_project
from domain.projects.description import ProjectDescription
from domain.projects.faults import reported_for
from domain.projects.model import Project
from domain.projects.old_options import OptionFile
from domain.projects.written_paths import check_amount
from domain.text.code_pages import PageSettings
from domain.text.decoding import decode_file
from domain.text.document import MAXIMUM_FILE_BYTES
from domain.text.kinds import BDS_PROJECT_SUFFIX, DELPHI_MAIN_SOURCE_SUFFIXES

FOLDER_CONFIG = "dcc32.cfg"


def is_old_project(file: PurePath) -> bool:
    return file.suffix.lower() in (*DELPHI_MAIN_SOURCE_SUFFIXES, BDS_PROJECT_SUFFIX)


def option_files(disk: Disk, file: PurePath) -> list[PurePath]:
    """Returns those that exist for a main source or a `.bdsproj`, the strongest first."""
    names = [file.with_suffix(suffix).name for suffix in (".cfg", BDS_PROJECT_SUFFIX, ".dof")]
    return [path for path in located(disk, file.parent, [*names, FOLDER_CONFIG]) if disk.info(path)]


def describe(
    disk: Disk, file: PurePath, variables: Mapping[str, str], settings: PageSettings, stamps: Stamps
) -> ProjectDescription:
    """Describes the project of a main source or a `.bdsproj`. A broken file raises `invalid_project` with its line."""
    reader = _Reader(disk, file, settings, stamps)
    ide = reader.bdsproj()
    main_source = _main_source(file, ide)
    if ide and (page := int(ide.options.get("DCC_CodePage", 0))):
        reader = evolve(reader, code_page=page)
    own_config = PurePath(main_source.replace("\\", "/")).with_suffix(".cfg")
    files = old_project.OptionFiles(ide or reader.dof(), reader.config(str(own_config)), reader.config(FOLDER_CONFIG))
    if not files.all:
        return ProjectDescription(main_source=main_source)
    text = reader.text(reader.find(main_source))
    with reported_for(str(file)):
        found = old_project.describe(main_source, text, files, variables)
        check_amount([*found.search_paths, *found.outputs, *filter(None, [found.target])])
    return found


def _main_source(file: PurePath, bdsproj: OptionFile | None) -> str:
    if file.suffix.lower() != BDS_PROJECT_SUFFIX:
        return file.name
    if bdsproj is None:
        raise DaiError(Code.NOT_FOUND, f"{file} does not exist.")
    if not (bdsproj.main_source or "").lower().endswith(DELPHI_MAIN_SOURCE_SUFFIXES):
        raise DaiError(Code.INVALID_PROJECT, f'{file} names no .dpr or .dpk in <Source Name="MainSource">.')
    return bdsproj.main_source or ""


@frozen
class _Reader:
    disk: Disk
    file: PurePath
    settings: PageSettings
    stamps: Stamps
    code_page: int | None = None

    def bdsproj(self) -> OptionFile | None:
        path = self.find(self.file.with_suffix(BDS_PROJECT_SUFFIX).name)
        if path is None:
            return None
        with reported_for(str(path)):
            return old_ide_options.read_bdsproj(str(path), required_bytes(self.disk, path))

    def dof(self) -> OptionFile | None:
        path = self.find(self.file.with_suffix(".dof").name)
        if path is None:
            return None
        with reported_for(str(path)):
            return old_ide_options.read_dof(str(path), self.text(path))

    def config(self, name: str) -> OptionFile | None:
        path = self.find(name)
        if path is None:
            return None
        with reported_for(str(path)):
            return dcc_config.read(str(path), self.text(path))

    def find(self, name: str) -> PurePath | None:
        """Stamps the file, so that a change to it is noticed. A new file changes its folder's stamp."""
        for path in located(self.disk, self.file.parent, [name]):
            info = self.disk.info(path)
            if info and not info.is_folder:
                self.stamps.append((path, info))
                return path
        return None

    def text(self, path: PurePath | None) -> str:
        if path is None:
            return ""
        project = Project(self.file, description=ProjectDescription(code_page=self.code_page))
        data = self.disk.read(path, MAXIMUM_FILE_BYTES) or b""
        return decode_file(path, data, self.settings.pages(project, path)).text
