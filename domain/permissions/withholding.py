"""Why a search or a listing leaves out a file that lies within reach."""

from enum import StrEnum, auto


class Withheld(StrEnum):
    SECRET = auto()
    OUTSIDE_FOLDER = auto()
    NOT_PERMITTED = auto()

    @property
    def advice(self) -> str:
        """Says what was left out, and how to get it."""
        return _ADVICE[self]


_ADVICE = {
    Withheld.SECRET: "Secrets and AI clients' configuration were left out; file_read asks the user for each such file.",
    Withheld.OUTSIDE_FOLDER: (
        "Folders outside the repository that the user has not allowed were left out; "
        "directory_files_list or file_read there asks for them."
    ),
    Withheld.NOT_PERMITTED: (
        "Files of a project that may not be read were left out; file_read of one asks the user, unless it is `never`."
    ),
}
