"""Keeping files from a compiler, and giving it stand-ins, for the time of one build.

Each step leaves a name on disk, so the next build can undo it if the server is killed.
"""

import asyncio
import hashlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import PurePath
from typing import TypeVar

from application.ports.compilers import BuildFiles
from application.ports.disk import Disk
from domain.errors import DaiError

_SUFFIX = ".dai-aside"
_STAND_IN_SUFFIX = ".dai-stand-in"
"""Of the note beside a stand-in. It holds the digest of the stand-in."""
_KINDS = (".ppu", ".dcu", ".res", ".dres")
_Result = TypeVar("_Result")


async def to_the_end(work: Callable[[], _Result]) -> _Result:
    """Runs `work` on a thread. A call that is cancelled waits for it first, so that no file is left aside."""
    running = asyncio.get_running_loop().run_in_executor(None, work)
    try:
        return await asyncio.shield(running)
    finally:
        await asyncio.wait([running])


class SetAside:
    """A file waits beside its place, under a longer name. Calls block."""

    def __init__(self, files: BuildFiles) -> None:
        self._files = files
        self._holders: dict[PurePath, object] = {}
        self._stand_ins: dict[PurePath, object] = {}

    def take(self, files: Iterable[PurePath], holder: object) -> None:
        for file in files:
            if self._holders.setdefault(file, holder) is holder:
                self._files.rename(file, _aside(file))

    def stand_in(self, disk: Disk, file: PurePath, content: bytes, holder: object) -> None:
        """Makes the file until `put_back`, unless it exists or another holder keeps it from the compiler."""
        if disk.info(file) or self._holders.get(file, holder) is not holder:
            return
        self._stand_ins[file] = holder
        self._files.create(_note(file), hashlib.sha256(content).digest())
        self._files.create(file, content)

    def put_back(self, disk: Disk, holder: object) -> set[PurePath]:
        """Returns the files that the build has made anew. Those stay, in place of the old ones."""
        for file in _held_by(self._stand_ins, holder):
            self._files.remove(file)
            self._files.remove(_note(file))
            del self._stand_ins[file]
        made_anew = set()
        for file in _held_by(self._holders, holder):
            if self._restore(disk, file):
                made_anew.add(file)
            del self._holders[file]
        return made_anew

    def recover(self, disk: Disk, folders: Iterable[PurePath]) -> bool:
        """Undoes what a server that was killed has left. Returns whether there was any."""
        files: list[PurePath] = []
        for folder in folders:
            with suppress(DaiError):
                names = disk.listing(folder).files
                files += [folder / name for name in names if name.endswith((_SUFFIX, _STAND_IN_SUFFIX))]
        stand_ins = [file for file in _originals(files, _STAND_IN_SUFFIX) if file not in self._stand_ins]
        for file in stand_ins:
            self._remove_forgotten_stand_in(file)
        forgotten = [file for file in _originals(files, _SUFFIX) if file not in self._holders]
        for file in forgotten:
            self._restore(disk, file)
        return bool(stand_ins or forgotten)

    def _remove_forgotten_stand_in(self, file: PurePath) -> None:
        """A file that has been written anew since then, as by Delphi, stays."""
        version = self._files.version(file)
        if version and (version.digest == self._files.read(_note(file)) or self._files.read(file) == b""):
            self._files.delete(file)
        self._files.delete(_note(file))

    def _restore(self, disk: Disk, file: PurePath) -> bool:
        # A compiler that failed or was stopped may leave an empty file.
        if (info := disk.info(file)) and info.size:
            self._files.remove(_aside(file))
            return True
        # If this fails, the next build tries again.
        with suppress(DaiError):
            self._files.rename(_aside(file), file)
        return False


def _held_by(holders: dict[PurePath, object], holder: object) -> list[PurePath]:
    return [file for file, held_by in holders.copy().items() if held_by is holder]


def _originals(files: Iterable[PurePath], suffix: str) -> list[PurePath]:
    """Returns the files that those with this suffix are about."""
    originals = (file.with_suffix("") for file in files if file.suffix == suffix)
    return [file for file in originals if file.suffix.lower() in _KINDS]


def _note(file: PurePath) -> PurePath:
    return file.with_name(file.name + _STAND_IN_SUFFIX)


def _aside(file: PurePath) -> PurePath:
    return file.with_name(file.name + _SUFFIX)
