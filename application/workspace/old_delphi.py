"""Reading the option files of a project that has no `.dproj`. Calls block."""

from collections.abc import Callable, Mapping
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
from domain.text.document import Document
from domain.text.kinds import BDS_PROJECT_SUFFIX, DELPHI_MAIN_SOURCE_SUFFIXES

FOLDER_CONFIG = "dcc32.cfg"


def is_old_project(file: PurePath) -> bool:
    return file.suffix.lower() in (*DELPHI_MAIN_SOURCE_SUFFIXES, BDS_PROJECT_SUFFIX)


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
    files = old_project.OptionFiles(
        ide or reader.text_options(file.with_suffix(".dof").name, old_ide_options.read_dof),
        reader.text_options(str(own_config), dcc_config.read),
        reader.text_options(FOLDER_CONFIG, dcc_config.read),
    )
    if not files.all:
        return ProjectDescription(main_source=main_source)
    source = reader.find(main_source)
    text = reader.document(source).text if source else ""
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

    def text_options(self, name: str, read: Callable[[str, str], OptionFile]) -> OptionFile | None:
        """Reads a `.dof` or a `.cfg`. Neither names its encoding, so a doubt about that is noted."""
        path = self.find(name)
        if path is None:
            return None
        document = self.document(path)
        with reported_for(str(path)):
            found = read(str(path), document.text)
        # A description or a history in another script does no harm.
        values = (value for option, value in found.options.items() if option != "DCC_Description")
        if not all(map(str.isascii, values)) and document.shown_doubt:
            return evolve(found, notes=(*found.notes, f"{path}: {document.shown_doubt.explained()}"))
        return found

    def find(self, name: str) -> PurePath | None:
        """Stamps the file, so that a change to it is noticed. A new file changes its folder's stamp."""
        for path in located(self.disk, self.file.parent, [name]):
            info = self.disk.info(path)
            if info and not info.is_folder:
                self.stamps.append((path, info))
                return path
        return None

    def document(self, path: PurePath) -> Document:
        project = Project(self.file, description=ProjectDescription(code_page=self.code_page))
        return decode_file(path, required_bytes(self.disk, path), self.settings.pages(project, path))
