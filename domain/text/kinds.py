"""What a file's name says about how it is read and written."""

from enum import Enum, auto
from pathlib import PurePath


class FileKind(Enum):
    UNIT = auto()
    """A Pascal unit: it has an interface view and a structure to check."""
    PASCAL = auto()
    """Any other Pascal source."""
    FORM = auto()
    PROJECT = auto()
    """A project or group model, which only the project tools may change."""
    OTHER = auto()

    @classmethod
    def of(cls, path: PurePath) -> "FileKind":
        return _BY_SUFFIX.get(path.suffix.lower(), cls.OTHER)

    @property
    def is_pascal(self) -> bool:
        return self in (FileKind.UNIT, FileKind.PASCAL)

    @property
    def is_source(self) -> bool:
        """Whether the compiler reads it, and so reads it in the project's code page."""
        return self.is_pascal or self is FileKind.FORM


GROUP_SUFFIX = ".groupproj"
GROUP_SUFFIXES = (GROUP_SUFFIX, ".bdsgroup", ".bpg")
"""The newest format first."""
BDS_PROJECT_SUFFIX = ".bdsproj"
"""It holds only options, as a `.dof` does, so a project with one is still known by its main source."""
LAZARUS_PACKAGE_SUFFIX = ".lpk"
MODEL_SUFFIXES = (".dproj", ".lpi", LAZARUS_PACKAGE_SUFFIX)
DELPHI_MAIN_SOURCE_SUFFIXES = (".dpr", ".dpk")
MAIN_SOURCE_SUFFIXES = (*DELPHI_MAIN_SOURCE_SUFFIXES, ".lpr")
FORM_SUFFIXES = (".dfm", ".fmx", ".lfm")
FREE_PASCAL_SUFFIXES = (".pp", ".lpr")
_COMPANION_SUFFIXES = (".ini", ".sql", ".rc", ".cfg", ".dof", ".bpg", ".inf", ".lng")
_BY_SUFFIX = {
    **dict.fromkeys((".pas", ".pp"), FileKind.UNIT),
    **dict.fromkeys((*MAIN_SOURCE_SUFFIXES, ".inc"), FileKind.PASCAL),
    **dict.fromkeys(FORM_SUFFIXES, FileKind.FORM),
    **dict.fromkeys((*GROUP_SUFFIXES, *MODEL_SUFFIXES, BDS_PROJECT_SUFFIX), FileKind.PROJECT),
    # No project tool changes one, so it is edited as text.
    LAZARUS_PACKAGE_SUFFIX: FileKind.OTHER,
}


def defines_project(path: PurePath) -> bool:
    return path.suffix.lower() in (*GROUP_SUFFIXES, *MODEL_SUFFIXES, BDS_PROJECT_SUFFIX, *MAIN_SOURCE_SUFFIXES)


def follows_sources(path: PurePath) -> bool:
    """Whether Delphi or its programs read the file as ANSI unless told otherwise, as `TIniFile` does."""
    return path.suffix.lower() in _COMPANION_SUFFIXES
