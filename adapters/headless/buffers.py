"""Buffers that DAI holds itself. Each change is stored before it is confirmed."""

import asyncio
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import PurePath
from typing import TypeVar

from attrs import evolve

from application.ports.disk import Disk
from application.ports.ide import BufferContent, BufferEdit, EventKind, IdeEvent, IdeListener, LoadedFile
from application.ports.journal import BufferStore
from domain.buffers import Buffer, changed_meanwhile, disk_changed, not_open, unsaved_changes
from domain.errors import Code, DaiError
from domain.text.document import MAXIMUM_FILE_BYTES, Document
from domain.text.positions import Position

MAXIMUM_BUFFERS = 1000
MAXIMUM_BYTES = 256 * 2**20
Outcome = TypeVar("Outcome")


def stored_buffers(store: BufferStore) -> dict[PurePath, Buffer]:
    return {buffer.path: buffer for buffer in store.load()}


class HeadlessBuffers:
    def __init__(self, disk: Disk, store: BufferStore, buffers: dict[PurePath, Buffer], listener: IdeListener) -> None:
        self._disk = disk
        self._store = store
        self._listener = listener
        self._lock = threading.Lock()
        self._buffers = buffers

    async def loaded(self) -> Sequence[LoadedFile]:
        return [LoadedFile(buffer.path, buffer.modified) for buffer in list(self._buffers.values())]

    async def read(self, path: PurePath) -> BufferContent | None:
        return await self._alone(lambda: self._read(path)) if path in self._buffers else None

    async def apply(self, edits: Sequence[BufferEdit]) -> Mapping[PurePath, Document]:
        await self._alone(lambda: self._put([self._edited(edit) for edit in edits]))
        return {}

    async def open(self, path: PurePath, position: Position | None, activate: bool) -> None:
        await self._alone(lambda: self._open(path))

    async def create(self, files: Mapping[PurePath, bytes]) -> None:
        await self._alone(lambda: self._put([Buffer(path, data, None) for path, data in files.items()]))

    def is_new(self, path: PurePath) -> bool:
        buffer = self._buffers.get(path)
        return buffer is not None and buffer.base is None

    async def save(self, path: PurePath) -> None:
        await self._alone(lambda: self._save(path))

    async def close(self, path: PurePath, discard: Document | None) -> None:
        await self._alone(lambda: self._close(path, discard))

    async def _alone(self, work: Callable[[], Outcome]) -> Outcome:
        def locked() -> Outcome:
            with self._lock:
                return work()

        before = dict(self._buffers)
        try:
            return await asyncio.to_thread(locked)
        finally:
            for path in {*before, *self._buffers.copy()}:
                if before.get(path) is not self._buffers.get(path):
                    self._listener(IdeEvent(EventKind.BUFFER_CHANGED, path))

    def _read(self, path: PurePath) -> BufferContent | None:
        if path not in self._buffers:
            return None
        try:
            buffer, on_disk = self._refreshed(path)
            is_gone, has_changed = on_disk is None, on_disk not in (None, buffer.base)
        except DaiError as error:
            # The file is locked, or is now too large or a folder. That must not put its unsaved text out of reach.
            buffer = self._buffers[path]
            is_gone = has_changed = error.code is not Code.IO_ERROR
        if is_gone and not buffer.modified:
            self._close(path, None)
            return None
        return BufferContent(buffer.data, False, buffer.modified, disk_changed=has_changed)

    def _refreshed(self, path: PurePath) -> tuple[Buffer, bytes | None]:
        if path not in self._buffers:
            raise not_open(path)
        on_disk = self._disk.read(path, MAXIMUM_FILE_BYTES)
        buffer = self._buffers[path].following(on_disk)
        if buffer != self._buffers[path]:
            self._follow(buffer)
        return buffer, on_disk

    def _edited(self, edit: BufferEdit) -> Buffer:
        buffer = self._buffers.get(edit.path)
        if buffer is None or buffer.data != edit.before.data:
            raise changed_meanwhile(edit.path)
        return evolve(buffer, data=edit.after.data)

    def _open(self, path: PurePath) -> None:
        if path in self._buffers:
            return
        data = self._disk.read(path, MAXIMUM_FILE_BYTES)
        if data is None:
            raise DaiError(Code.NOT_FOUND, f"{path} does not exist.")
        self._put([Buffer(path, data, data)])

    def _save(self, path: PurePath) -> None:
        buffer, on_disk = self._refreshed(path)
        if on_disk not in (None, buffer.base):
            raise disk_changed(path)
        if on_disk != buffer.data:
            self._disk.replace(path, on_disk, buffer.data)
            self._follow(buffer.saved())

    def _close(self, path: PurePath, discard: Document | None) -> None:
        buffer = self._buffers.get(path)
        if buffer and buffer.modified and not (discard and discard.data == buffer.data):
            raise unsaved_changes(path)
        self._store.remove(path)
        self._buffers.pop(path, None)

    def _put(self, buffers: Sequence[Buffer]) -> None:
        changed = {buffer.path: buffer for buffer in buffers}
        after = self._buffers | changed
        if len(after) > max(MAXIMUM_BUFFERS, len(self._buffers)):
            raise DaiError(Code.TOO_LARGE, f"At most {MAXIMUM_BUFFERS} files can be open. Close some with file_close.")
        if _size(after) > max(MAXIMUM_BYTES, _size(self._buffers)):
            raise DaiError(
                Code.TOO_LARGE, f"Open files can hold {MAXIMUM_BYTES >> 20} MiB in all. Close some with file_close."
            )
        self._store.put(buffers)
        self._buffers.update(changed)

    def _follow(self, buffer: Buffer) -> None:
        """The disk holds this text, so a store that has no room for it loses nothing."""
        self._buffers[buffer.path] = buffer
        with suppress(DaiError):
            self._store.put([buffer])


def _size(buffers: Mapping[PurePath, Buffer]) -> int:
    return sum(len(buffer.data) for buffer in buffers.values())
