"""The folder that DAI makes in a project, for indexes and compiled units."""

from pathlib import PurePath

FOLDER = ".dai"
IGNORE_ALL = b"*\n"


def ignore_file_for(folder: PurePath) -> PurePath | None:
    """Whoever makes `folder` puts `IGNORE_ALL` in this file, so that git shows none of it. None outside `.dai`."""
    return next((parent / ".gitignore" for parent in (folder, *folder.parents[:2]) if parent.name == FOLDER), None)
