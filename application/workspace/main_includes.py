"""A main source with its includes written out, as it may list its units in one. Calls block."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import PurePath

from application.ports.disk import Disk
from application.workspace.written import Stamps, located
from domain.errors import Code, DaiError
from domain.projects.main_source import includes_in_clauses, may_list_units
from domain.text.document import MAXIMUM_FILE_BYTES, Splice, spliced_text
from domain.text.kinds import FileKind

_MOST_INCLUDES = 1000
_DEEPEST = 16


class MainIncludes:
    """Each file that is looked for is stamped, so that the project is read again when it comes or changes."""

    def __init__(
        self,
        disk: Disk,
        folders: Callable[[], Sequence[PurePath]],
        decode: Callable[[PurePath, bytes], str],
        stamps: Stamps,
    ) -> None:
        """`folders` are searched after that of the including file."""
        self._disk = disk
        self._folders = cache(folders)
        self._decode = decode
        self._stamps = stamps
        self._count = 0
        self._room = MAXIMUM_FILE_BYTES

    def written_out(self, file: PurePath, text: str, outer: Sequence[PurePath] = ()) -> str:
        """Returns the text with its includes in their places. One that is not found stays a directive."""
        splices = []
        for start, end, name in includes_in_clauses(text):
            self._count += 1
            if self._count > _MOST_INCLUDES or len(outer) >= _DEEPEST:
                raise DaiError(
                    Code.INVALID_PROJECT,
                    f"The main source's uses clause has more than {_MOST_INCLUDES} includes, or they nest more than "
                    f"{_DEEPEST} deep. List its units in fewer files.",
                )
            include = self._find(file.parent, name)
            inner = self._text(include) if include and include not in (*outer, file) else None
            if include and inner and may_list_units(inner):
                splices.append(Splice(start, end, f"\n{self.written_out(include, inner, (*outer, file))}\n"))
        return spliced_text(text, splices)

    def _find(self, beside: PurePath, name: str) -> PurePath | None:
        names = [name] if PurePath(name).suffix else [f"{name}.inc", f"{name}.pas", f"{name}.pp"]
        for folder in (beside, *self._folders()):
            for path in located(self._disk, folder, names):
                info = self._disk.info(path)
                self._stamps += [(path, info), (path.parent, self._disk.info(path.parent))]
                if info and FileKind.of(path).is_pascal:
                    return path
        return None

    def _text(self, include: PurePath) -> str:
        try:
            data = self._disk.read(include, self._room) or b""
            self._room -= len(data)
            return self._decode(include, data)
        except DaiError as error:
            raise DaiError(
                Code.INVALID_PROJECT,
                f"The main source includes {include.name}, which may list units but cannot be read. {error.message}",
            ) from None
