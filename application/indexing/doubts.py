"""Which indexed files have a code page that is in doubt. These functions block."""

import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import PurePath

from application.editing.reading import on_disk
from application.indexing.inventory import Buffers
from application.tools.arguments import warning
from application.workspace.scope import Scope
from domain.errors import DaiError
from domain.text.document import Document
from domain.text.doubts import Doubt, doubt_notice

_SECONDS = 1.0
_UNCHECKED = "Not every file's code page could be checked in time; source_search checks all."
_MAY_MISS = "The index holds such files as they are read now, so it may lack a name; build it again afterwards."


def doubts_in(scope: Scope, buffers: Buffers, shown: Iterable[str], others: Iterable[str]) -> str | None:
    """Returns the warning for an answer from the files `shown`. The `others` may be garbled or missed in it."""
    doubts = {path: _doubt(scope, buffers, path) for path in shown}
    deadline = time.monotonic() + _SECONDS
    is_whole = True
    for path in others:
        if time.monotonic() > deadline:
            is_whole = False
            break
        if path not in doubts:
            doubts[path] = _doubt(scope, buffers, path)
    notice = doubt_notice({scope.short_name(PurePath(path)): doubt for path, doubt in doubts.items() if doubt})
    if notice:
        return warning(notice, _MAY_MISS)
    return None if is_whole else _UNCHECKED


def _doubt(scope: Scope, buffers: Buffers, indexed: str) -> Doubt | None:
    buffer = buffers.get(indexed)
    if isinstance(buffer, Document):
        return buffer.shown_doubt
    path = PurePath(indexed)
    with suppress(DaiError):
        # An index may be anybody's work, and name a link.
        if scope.disk.resolve(path).path == path and (document := on_disk(scope, path)):
            return document.shown_doubt
    return None
