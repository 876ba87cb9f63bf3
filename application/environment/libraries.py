"""Turning an IDE's library options into folders."""

from collections.abc import Mapping
from pathlib import Path, PurePath, PureWindowsPath

from attrs import frozen

from application.ports.disk import Disk
from domain.errors import DaiError
from domain.projects.environment import InstalledDelphi, Library
from domain.projects.macros import REFERENCE, resolved_entries, unknown_names
from domain.projects.written_paths import distinct


@frozen
class LibraryFolders:
    searched: tuple[PurePath, ...] = ()
    browsed: tuple[PurePath, ...] = ()
    relative: tuple[str, ...] = ()
    """These start at a project's folder, so they are no more than its search paths."""
    unit_scopes: tuple[str, ...] = ()
    unknown_variables: tuple[str, ...] = ()


def library_folders(
    disk: Disk, delphi: InstalledDelphi, variables: Mapping[str, str], platform: str, configuration: str
) -> LibraryFolders:
    """Blocks. These folders are read without a question, so nothing of a project's may steer them elsewhere."""
    suiting = (library for library in delphi.libraries if library.platform.lower() == platform.lower())
    library = next(suiting, Library(platform))
    values = {name.lower(): value for name, value in variables.items() if value}
    values["platform"] = library.platform
    values["config"] = configuration if configuration.replace("_", "").isalnum() else "$(Config)"

    def expanded(text: str) -> str:
        return REFERENCE.sub(lambda reference: values.get(reference[1].lower(), reference[0]), text)

    search_path, browsing_path = expanded(library.search_path), expanded(library.browsing_path)
    return LibraryFolders(
        searched=_folders(disk, search_path),
        browsed=_folders(disk, browsing_path),
        relative=tuple(entry for entry in _entries(search_path) if not PureWindowsPath(entry).anchor),
        unit_scopes=tuple(resolved_entries(expanded(library.unit_scopes))),
        unknown_variables=distinct(unknown_names(f"{search_path};{browsing_path}")),
    )


def _entries(text: str) -> list[str]:
    return [entry.strip('"') for entry in resolved_entries(text)]


def _folders(disk: Disk, text: str) -> tuple[PurePath, ...]:
    """Unlike a project file, the user's own options may name a share."""
    found = []
    for entry in _entries(text):
        path = Path(entry.replace("\\", "/"))
        try:
            found += [disk.resolve(path, any_case=True).path] if path.is_absolute() else []
        except DaiError:
            # Delphi passes over what cannot be a folder, too.
            continue
    return tuple(dict.fromkeys(found))
