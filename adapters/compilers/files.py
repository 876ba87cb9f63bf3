"""The `BuildFiles` port."""

import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath

from domain.builds.staleness import Version
from domain.dai_folder import IGNORE_ALL, ignore_file_for
from domain.errors import Code, DaiError
from domain.text.document import MAXIMUM_FILE_BYTES


class LocalBuildFiles:
    def __init__(self, is_allowed: bool = True) -> None:
        self._is_allowed = is_allowed

    def scratch_folder(self) -> PurePath:
        """Every compiler is run with one, so this is where a server that must not touch the disk refuses."""
        if not self._is_allowed:
            raise DaiError(Code.UNSUPPORTED, "This server keeps its writes in memory, where no compiler sees them.")
        with _reported("a temporary folder"):
            return Path(tempfile.mkdtemp(prefix="dai-build-")).resolve()

    def make_folder(self, folder: PurePath) -> None:
        with _reported(folder):
            os.makedirs(folder, exist_ok=True)
        if ignore_file := ignore_file_for(folder):
            self.create(ignore_file, IGNORE_ALL)

    def create(self, file: PurePath, content: bytes | str) -> bool:
        with _reported(file), suppress(FileExistsError):
            data = content if isinstance(content, bytes) else _spelled(content)
            with open(file, "xb") as opened:
                opened.write(data)
            return True
        return False

    def read(self, file: PurePath) -> bytes | None:
        with suppress(OSError), open(file, "rb") as opened:
            return opened.read(MAXIMUM_FILE_BYTES)
        return None

    def remove(self, path: PurePath) -> None:
        if self._is_allowed:
            shutil.rmtree(path, ignore_errors=True)
            with suppress(OSError):
                os.unlink(path)

    def delete(self, file: PurePath) -> None:
        if self._is_allowed:
            with _reported(file, "delete"), suppress(FileNotFoundError):
                os.unlink(file)

    def rename(self, file: PurePath, new_name: PurePath) -> None:
        if self._is_allowed:
            with _reported(file, "rename"), suppress(FileNotFoundError):
                os.replace(file, new_name)

    def version(self, file: PurePath) -> Version | None:
        if os.path.isfile(file):
            with suppress(OSError), open(file, "rb") as opened:
                written_ns = os.fstat(opened.fileno()).st_mtime_ns
                return Version(written_ns, hashlib.file_digest(opened, "sha256").digest())
        return None

    def times(self, files: Iterable[PurePath]) -> dict[PurePath, int]:
        found = {}
        for file in files:
            with suppress(OSError):
                found[file] = os.stat(file).st_mtime_ns
        return found


def _spelled(text: str) -> bytes:
    try:
        return text.encode("mbcs") if sys.platform == "win32" else os.fsencode(text)
    except UnicodeEncodeError:
        raise DaiError(Code.UNSUPPORTED, "A path has letters that the compiler cannot read here. Rename it.") from None


@contextmanager
def _reported(what: PurePath | str, verb: str = "create") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DaiError(Code.IO_ERROR, f"Could not {verb} {what}: {error.strerror or error}.") from error
