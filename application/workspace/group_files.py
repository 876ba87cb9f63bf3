"""The projects that a group file lists. Calls block."""

from collections.abc import Iterable
from pathlib import PurePath

from application.ports.disk import Disk
from application.workspace.written import located, required_bytes
from domain.projects.reading import read_group
from domain.text.code_pages import PageSettings
from domain.text.kinds import (
    BDS_PROJECT_SUFFIX,
    DELPHI_MAIN_SOURCE_SUFFIXES,
    GROUP_SUFFIXES,
    MAIN_SOURCE_SUFFIXES,
    defines_project,
)

MODELS_OF_MAIN_SOURCES = (".dproj", ".lpi")


def members_of(disk: Disk, group: PurePath, settings: PageSettings) -> list[PurePath]:
    written = read_group(str(group), required_bytes(disk, group), settings.pages(None, group))
    named = located(disk, group.parent, written)
    projects = (member for member in named if member.suffix.lower().endswith("proj") or defines_project(member))
    return [model_of(disk, member) for member in projects]


def model_of(disk: Disk, file: PurePath) -> PurePath:
    """Returns the file by which a project is known. As in the IDE, a main source stands for the model beside it."""
    if file.suffix.lower() == BDS_PROJECT_SUFFIX:
        suffixes: tuple[str, ...] = (".dproj", *DELPHI_MAIN_SOURCE_SUFFIXES)
    elif file.suffix.lower() in MAIN_SOURCE_SUFFIXES:
        suffixes = MODELS_OF_MAIN_SOURCES
    else:
        return file
    models = (disk.resolve(file.with_suffix(suffix), any_case=True).path for suffix in suffixes)
    return next((model for model in models if disk.info(model)), file)


def is_group(file: PurePath) -> bool:
    return file.suffix.lower() in GROUP_SUFFIXES


def newest_formats(groups: Iterable[PurePath]) -> list[PurePath]:
    """Leaves out `All.bpg` where there is an `All.groupproj`, as the IDE does once it has converted the group."""
    newest: dict[str, PurePath] = {}
    for group in sorted(groups, key=lambda group: GROUP_SUFFIXES.index(group.suffix.lower())):
        newest.setdefault(group.stem.lower(), group)
    return list(newest.values())
