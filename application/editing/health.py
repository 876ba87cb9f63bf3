"""What is amiss with a workspace's folders and headless buffers, for `ide_status`."""

import asyncio
from pathlib import PurePath

from attrs import frozen

from application.calls.call import Call
from application.workspace.scope import Scope
from domain.wording import some_names


@frozen
class BufferHealth:
    stale: list[PurePath]
    notices: list[str]


async def buffer_health(call: Call) -> BufferHealth:
    scope, services = await call.scope(), call.services
    headless = services.editors.headless
    unsaved = [file.path for file in scope.survey.headless if file.modified and scope.boundary.reader_of(file.path)]
    loaded_from_disk = [path for path in unsaved if not headless.is_new(path)]
    gone, lost_folders = await asyncio.to_thread(_gone, scope, loaded_from_disk)
    stale = []
    for path in loaded_from_disk:
        content = await headless.read(path)
        if path in gone or (content and content.disk_changed):
            stale.append(path)
    of_others = [path for path in unsaved if not services.unsaved.is_own(path, call.author.identity)]
    notices = []
    if lost_folders:
        notices.append(f"Moved or deleted under unsaved buffers: {some_names(list(map(str, lost_folders)))}.")
    if stale:
        notices.append(
            f"Stale, as the file changed on disk or went after it was loaded: {_names(scope, stale)}. "
            "file_read gives the unsaved text, and file_close with discard: true drops it."
        )
    if of_others:
        notices.append(f"Left unsaved by another chat, and not saved by your calls: {_names(scope, of_others)}.")
    return BufferHealth(stale, notices)


def _gone(scope: Scope, paths: list[PurePath]) -> tuple[set[PurePath], list[PurePath]]:
    """Blocks. Returns the files that are no longer on disk, and the topmost of their folders that are not."""
    gone = {path for path in paths if scope.disk.info(path) is None}
    lost = {folder for path in gone for folder in path.parents if scope.disk.info(folder) is None}
    return gone, sorted(folder for folder in lost if folder.parent not in lost)


def _names(scope: Scope, paths: list[PurePath]) -> str:
    return some_names([scope.short_name(path) for path in paths])
