"""Taking the client's `roots/list` for the working folder, where that says nothing."""

import asyncio
import time
from collections.abc import Callable
from pathlib import Path, PurePath
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from attrs import evolve

from application.ports.client import NO_CHANNEL, BridgePlace, Caller, Json
from domain.errors import DaiError
from domain.recent import remember

PATIENCE = 10.0
_STATELESS_SECONDS = 60.0
"""A client without a session cannot say that its roots have changed, so it is asked again after this time."""
_MAXIMUM_ROOTS = 16
_REMEMBERED_CLIENTS = 1024


class _Answer(NamedTuple):
    folders: tuple[PurePath, ...]
    given_at: float


class ClientRoots:
    def __init__(self, holds_pascal: Callable[[PurePath], bool], clock: Callable[[], float] = time.monotonic) -> None:
        """`holds_pascal` blocks."""
        self._holds_pascal = holds_pascal
        self._clock = clock
        self._answers: dict[str, _Answer] = {}

    async def placed(self, caller: Caller) -> Caller:
        """Returns the caller as if it had been started in those of its roots that hold Pascal."""
        key = caller.session_id or caller.owner
        answer = self._answers.get(key or "")
        is_old = answer and not caller.session_id and self._clock() - answer.given_at > _STATELESS_SECONDS
        if (answer is None or is_old) and caller.channel is not NO_CHANNEL:
            answer = _Answer(await self._folders(caller), self._clock())
            if key:
                remember(self._answers, key, answer, _REMEMBERED_CLIENTS)
        if answer is None or not answer.folders:
            return caller
        place = caller.place or BridgePlace((), explicit=False, bridge_id=caller.owner)
        return evolve(caller, place=evolve(place, paths=answer.folders))

    def forget(self, session_id: str) -> None:
        self._answers.pop(session_id, None)

    async def _folders(self, caller: Caller) -> tuple[PurePath, ...]:
        started_in = caller.place.paths if caller.place else ()
        if await asyncio.to_thread(lambda: any(map(self._holds_pascal, started_in))):
            return ()
        try:
            async with asyncio.timeout(None if caller.channel.is_patient else PATIENCE):
                result = await caller.channel.request("dai_roots", "roots/list", {})
        except (DaiError, TimeoutError):
            return ()
        return await asyncio.to_thread(lambda: tuple(filter(self._holds_pascal, _local_folders(result))))


def _local_folders(result: Json) -> list[PurePath]:
    roots = result.get("roots")
    uris = [root.get("uri") for root in roots if isinstance(root, dict)] if isinstance(roots, list) else []
    folders = (_local_folder(uri) for uri in uris[:_MAXIMUM_ROOTS] if isinstance(uri, str))
    return list(dict.fromkeys(folder for folder in folders if folder))


def _local_folder(uri: str) -> PurePath | None:
    """None for a share too, as even a look at it would send it the user's Windows credentials."""
    try:
        parts = urlsplit(uri)
        # Some clients escape the colon of a drive.
        folder = Path(url2pathname(parts.path.replace("%3A", ":").replace("%3a", ":")))
    except (ValueError, OSError):
        return None
    is_local = parts.scheme == "file" and parts.netloc in ("", "localhost")
    is_share = folder.as_posix().startswith("//")
    return folder if is_local and not is_share and folder.is_absolute() and "\0" not in str(folder) else None
