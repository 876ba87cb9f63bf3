"""Keeping files from a compiler for the time of one build, without losing them."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import PurePath
from typing import TypeVar

from application.ports.compilers import BuildFiles
from application.ports.disk import Disk
from domain.errors import DaiError

_SUFFIX = ".dai-aside"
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

    def take(self, files: Iterable[PurePath], holder: object) -> None:
        for file in files:
            if self._holders.setdefault(file, holder) is holder:
                self._files.rename(file, _aside(file))

    def put_back(self, disk: Disk, holder: object) -> set[PurePath]:
        """Returns the files that the build has made anew. Those stay, in place of the old ones."""
        made_anew = set()
        for file in [file for file, held_by in self._holders.copy().items() if held_by is holder]:
            if self._restore(disk, file):
                made_anew.add(file)
            del self._holders[file]
        return made_anew

    def recover(self, disk: Disk, folders: Iterable[PurePath]) -> bool:
        """Puts back what a server that was killed had set aside. Returns whether there was any."""
        waiting: list[PurePath] = []
        for folder in folders:
            with suppress(DaiError):
                names = disk.listing(folder).files
                waiting += [folder / name.removesuffix(_SUFFIX) for name in names if name.endswith(_SUFFIX)]
        forgotten = [file for file in waiting if file not in self._holders and file.suffix.lower() in _KINDS]
        for file in forgotten:
            self._restore(disk, file)
        return bool(forgotten)

    def _restore(self, disk: Disk, file: PurePath) -> bool:
        if disk.info(file):
            self._files.remove(_aside(file))
            return True
        # If this fails, the next build tries again.
        with suppress(DaiError):
            self._files.rename(_aside(file), file)
        return False


def _aside(file: PurePath) -> PurePath:
    return file.with_name(file.name + _SUFFIX)
