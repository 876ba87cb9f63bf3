"""Arguments and result parts that several tools share."""

from attrs import frozen

from application.calls.fields import argument
from domain.text.code_pages import CodePages

PROJECT = "Name or file of a project. Default: the active one."
OFFSET = "The previous call's next_offset."


@frozen
class ProjectArguments:
    project: str | None = argument(PROJECT, None)


@frozen
class FileArguments:
    file: str = argument("Absolute, or from the active project's folder.", min_length=1)


@frozen
class TextFileArguments(FileArguments):
    encoding: str | None = argument("Only for a file without BOM: utf-8, ansi or a code page.", None)

    def __attrs_post_init__(self) -> None:
        CodePages().requesting(self.encoding)


def warning(*sentences: str | None) -> str | None:
    return " ".join(filter(None, sentences)) or None


_MAXIMUM_DIFF = 8000


def shortened_diff(diff: str, limit: int = _MAXIMUM_DIFF) -> tuple[str, bool]:
    """The diff cut at a line end, and whether it was cut."""
    if len(diff) <= limit:
        return diff, False
    return diff[: diff.rfind("\n", 0, limit) + 1], True
