"""Takes forms out of an IDE's designer while their files change. It has no text to edit, and renames only in part."""

import asyncio
from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import PurePath

from application.ports.ide import Buffers, LoadedAs, LoadedFile
from domain.designer.dependence import with_dependents
from domain.errors import Code, DaiError
from domain.forms.linking import module_of
from domain.text.document import Document
from domain.text.encoding import IDE_BUFFER
from domain.text.kinds import FileKind

Modules = Mapping[PurePath, PurePath]
"""Forms in the designer, each with the open unit that it is saved and closed with."""


async def in_the_way(ide: Buffers, files: Collection[PurePath]) -> Modules:
    """An IDE keeps a closed form in memory, with its old names, while an open one builds on it. So those count too."""
    every = _designed(await ide.loaded()) if any(FileKind.of(path) is FileKind.FORM for path in files) else {}
    if every.keys().isdisjoint(files):
        return {}
    texts = {form: Document(content.data, IDE_BUFFER).text for form in every if (content := await ide.read(form))}
    return {form: every[form] for form in await asyncio.to_thread(with_dependents, files, texts)}


async def unsaved_among(ide: Buffers, modules: Modules) -> Modules:
    unsaved = {one.path for one in await ide.loaded() if one.modified} if modules else set()
    return {form: unit for form, unit in modules.items() if unsaved & {form, unit}}


def refuse_unsaved(units: Collection[PurePath]) -> None:
    if names := [*map(str, units)]:
        raise DaiError(
            Code.NO_TEXT_BUFFER,
            f"The designer has to let go of {', '.join(names[:10])} for this, but there are unsaved changes. "
            "Nothing was changed. Save them with file_save, or drop them with file_close, then repeat the call.",
        )


@asynccontextmanager
async def withdrawn(ide: Buffers, modules: Modules) -> AsyncIterator[None]:
    """Closes them, and opens them again at the end. It closes nothing that is unsaved."""
    refuse_unsaved((await unsaved_among(ide, modules)).values())
    try:
        await _close(ide, modules)
        yield
    finally:
        for unit in modules.values():
            with suppress(DaiError):
                await ide.open(unit, None, activate=False)


def _designed(loaded: Collection[LoadedFile]) -> Modules:
    units = {module_of(one.path): one.path for one in loaded if FileKind.of(one.path) is FileKind.UNIT}
    forms = (one.path for one in loaded if one.loaded_as is LoadedAs.DESIGNER)
    return {form: units[module_of(form)] for form in forms if module_of(form) in units}


async def _close(ide: Buffers, modules: Modules) -> None:
    """Delphi refuses to close a form before those that build on it."""
    while modules:
        failure = None
        for unit in reversed([*modules.values()]):
            try:
                await ide.close(unit, None)
            except DaiError as error:
                if error.code not in (Code.IDE_ERROR, Code.FILE_NOT_OPEN):
                    raise
                failure = error
        left = {form: unit for form, unit in modules.items() if await ide.read(form)}
        if len(left) == len(modules):
            raise failure or DaiError(Code.IDE_ERROR, f"The IDE keeps {next(iter(left))} loaded. Close it there.")
        modules = left
