"""The current text of a file, from wherever it lives."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from enum import StrEnum, auto
from pathlib import PurePath

from attrs import frozen

from application.editing.editors import Editors, Held
from application.ports.ide import BufferContent, LoadedAs
from application.workspace.scope import Scope
from domain.errors import Code, DaiError
from domain.forms.binary import is_binary
from domain.text.decoding import decode_file, ide_buffer, reread
from domain.text.document import MAXIMUM_FILE_BYTES, Document
from domain.text.doubts import doubt_notice
from domain.text.kinds import FileKind


class Source(StrEnum):
    DISK = auto()
    EDITOR_BUFFER = auto()
    DESIGNER_BUFFER = auto()


@frozen
class Current:
    path: PurePath
    document: Document | None
    """None if the file does not exist."""
    held: Held | None = None

    @property
    def is_unsaved(self) -> bool:
        return self.held is not None and self.held.content.modified

    @property
    def source(self) -> Source:
        loaded_as = self.held.content.loaded_as if self.held else LoadedAs.MODEL
        return _SOURCES[loaded_as]


_SOURCES = {
    LoadedAs.TEXT: Source.EDITOR_BUFFER,
    LoadedAs.DESIGNER: Source.DESIGNER_BUFFER,
    LoadedAs.MODEL: Source.DISK,
}


async def current(
    editors: Editors, scope: Scope, path: PurePath, encoding: str | None = None, raw: bool = False
) -> Current:
    """With `raw`, a binary form comes as its bytes, for those who know what to do with them."""
    if scope.survey.fault and path not in scope.loaded:
        held = None
    else:
        scope.survey.raise_fault()
        held = await editors.held(path)
    if held is None or held.content.loaded_as is LoadedAs.MODEL:
        if held and held.content.modified and FileKind.of(path) is not FileKind.PROJECT:
            raise no_text_buffer(path)
        return Current(path, await asyncio.to_thread(on_disk, scope, path, encoding, raw=raw), held)
    return Current(path, await asyncio.to_thread(in_buffer, scope, path, held.content, encoding, raw), held)


async def existing(editors: Editors, scope: Scope, path: PurePath, encoding: str | None) -> tuple[Current, Document]:
    found = await current(editors, scope, path, encoding)
    if found.document is None:
        raise await asyncio.to_thread(scope.missing, path)
    return found, found.document


def on_disk(
    scope: Scope, path: PurePath, encoding: str | None = None, limit: int = MAXIMUM_FILE_BYTES, raw: bool = False
) -> Document | None:
    data = scope.disk.read(path, limit)
    return None if data is None else decoded(scope, path, data, encoding, raw)


def in_buffer(
    scope: Scope, path: PurePath, content: BufferContent, encoding: str | None, raw: bool = False
) -> Document:
    if not content.in_ide:
        return decoded(scope, path, content.data, encoding, raw)
    saved = None
    # A form in the designer is the IDE's own rendering, and a file that cannot be read now has its buffer still.
    if content.loaded_as is LoadedAs.TEXT:
        with suppress(DaiError):
            saved = on_disk(scope, path, encoding)
    return ide_buffer(path, content.data, saved, scope.machine.code_page)


def decoded(scope: Scope, path: PurePath, data: bytes, encoding: str | None, raw: bool = False) -> Document:
    if raw and FileKind.of(path) is FileKind.FORM and is_binary(data):
        return reread(data, [])
    return decode_file(path, data, scope.code_pages(path, encoding))


def doubt_warning(scope: Scope, paths: Iterable[PurePath]) -> str | None:
    """Blocks. Returns the warning for a result that quotes these files, if the code page of any is in doubt."""
    doubts = {}
    for path in dict.fromkeys(paths):
        with suppress(DaiError):
            if document := on_disk(scope, path):
                doubts[scope.short_name(path)] = document.shown_doubt
    return doubt_notice(doubts)


def no_text_buffer(path: PurePath) -> DaiError:
    remedy = "Call file_open on it first."
    if FileKind.of(path) is FileKind.FORM:
        remedy = "In Delphi, use the form tools or call form_show_as_text. Otherwise close its unit with file_close."
    return DaiError(Code.NO_TEXT_BUFFER, f"The IDE holds {path}, but not as text. Nothing was changed. {remedy}")
