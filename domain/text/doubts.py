"""Why a file may be read in the wrong encoding, and the words that tell an agent how to settle it."""

from collections.abc import Mapping
from enum import Enum, auto

from attrs import frozen

from domain.text.encoding import UTF8_PAGE, Basis, Encoding, is_utf8
from domain.text.scripts import likely_page, script_of
from domain.wording import some_names


class Cause(Enum):
    OTHER_SCRIPT = auto()
    """The page is assumed, and the bytes look like another script."""
    ALSO_UTF8 = auto()
    """An ANSI page was named for the project, but this file is valid UTF-8."""
    NOT_UTF8 = auto()
    PROJECT_UNREADABLE = auto()
    IDE_DIFFERS = auto()
    """The IDE has loaded the file in another page than the one it is in."""


@frozen
class Doubt:
    cause: Cause
    page: int
    """The page in which the text is shown."""
    likely_page: int | None = None

    def explained(self, subject: str = "This file") -> str:
        """Returns whole sentences: what is wrong, and the way out."""
        likely = self.likely_page
        match self.cause:
            case Cause.OTHER_SCRIPT:
                return (
                    f"{subject}: the code page is in doubt. Nobody has named one, so {self.page} is assumed, but the "
                    f"text looks like {script_of(likely or self.page)}, code page {likely}, and is then garbled here. "
                    f"Set the project's page with project_configure(code_page: {likely}), and read again. For a file "
                    f'that differs from its project, pass `encoding`: "{likely}" instead.'
                )
            case Cause.ALSO_UTF8:
                return (
                    f"{subject}: the code page is in doubt. The project's is {self.page}, but the bytes are also "
                    f'valid UTF-8 ({UTF8_PAGE}). Pass the `encoding` argument, "utf-8" or "{self.page}", '
                    "to file_read and to the edit."
                )
            case Cause.NOT_UTF8:
                return (
                    f"{subject}: the code page is in doubt. The bytes are read as UTF-8 but are not valid UTF-8; they "
                    f'look like code page {likely}. Pass `encoding`: "{likely}" to file_read and to the edit, or, if '
                    f"the whole project is in that page, call project_configure(code_page: {likely})."
                )
            case Cause.PROJECT_UNREADABLE:
                return (
                    f"{subject}: the code page is in doubt, as the project file, which may name it, cannot be read; "
                    f"{self.page} is assumed. Repair the project file, or pass the `encoding` argument."
                )
            case Cause.IDE_DIFFERS:
                return (
                    f"{subject}: the IDE has loaded it in code page {self.page}, but the file is in {likely}, so some "
                    "characters read otherwise than in the closed file. Close it with file_close and work on the "
                    "disk, or ask the user to change its encoding in the editor."
                )

    def as_an_exception(self, subject: str) -> str:
        """Like `explained`, for the few files that differ from the rest of their project."""
        if self.cause is not Cause.OTHER_SCRIPT:
            return self.explained(subject)
        return f"{subject}: in doubt too, but more like code page {self.likely_page}; pass that as `encoding`."


def doubt_about(data: bytes, encoding: Encoding, basis: Basis) -> Doubt | None:
    """Returns the doubt about reading `data` in `encoding`. It may load chardet."""
    page = encoding.code_page
    if basis is Basis.PROJECT_UNREADABLE:
        return Doubt(Cause.PROJECT_UNREADABLE, page)
    if basis in (Basis.BOM, Basis.CONTENT, Basis.EDITOR) or data.isascii():
        return None
    if page == UTF8_PAGE:
        return None if is_utf8(data) else Doubt(Cause.NOT_UTF8, page, likely_page(data))
    if basis is Basis.ASSUMED:
        likely = likely_page(data)
        return None if script_of(likely) == script_of(page) else Doubt(Cause.OTHER_SCRIPT, page, likely)
    if basis is not Basis.ARGUMENT and is_utf8(data):
        return Doubt(Cause.ALSO_UTF8, page, UTF8_PAGE)
    return None


def doubt_notice(doubts: Mapping[str, Doubt | None]) -> str | None:
    """Returns the warning for a result that shows text of these files, which are keyed by the names to show."""
    names_by_doubt: dict[Doubt, list[str]] = {}
    for name, doubt in doubts.items():
        if doubt:
            names_by_doubt.setdefault(doubt, []).append(name)
    # A project has one page, so only the most frequent doubt may advise setting it.
    groups = sorted(names_by_doubt.items(), key=lambda group: -len(group[1]))
    sentences = [doubt.explained(some_names(names)) for doubt, names in groups[:1]]
    sentences += [doubt.as_an_exception(some_names(names)) for doubt, names in groups[1:]]
    return " ".join(sentences) or None
