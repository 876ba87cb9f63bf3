"""Settling a change that was cut off: it stands if it had reached its end, and is rolled back otherwise.

Both functions return the entry's final state, or None if nothing of the change is left. They raise if a silent IDE or a
failing disk stands in the way, as that may pass, and can then be run again.
"""

import asyncio
import logging
from collections.abc import Sequence

from application.editing.moving import Mover, in_moving_order
from domain.buffers import changed_meanwhile
from domain.errors import Code, DaiError
from domain.journal import EntryState, FileChange, Shift, alike, is_complete, return_of_hidden_text, reversal, rollback

SILENCE = (Code.IDE_BUSY, Code.IDE_UNREACHABLE, Code.OUTCOME_UNKNOWN)
PASSING = (*SILENCE, Code.IO_ERROR)
_TRIES = 3
_log = logging.getLogger(__name__)


async def recover(mover: Mover, changes: Sequence[FileChange]) -> EntryState | None:
    """For when it is not known how far the change came."""
    await mover.sweep(changes)
    reached = [await _has_reached_end(mover, change) for change in in_moving_order(changes) if not change.is_void]
    # If the last file got there, then so did one that someone has changed since, and that work builds on the change.
    if False not in reached and all(reached[-1:]):
        await _return_hidden_text(mover, changes)
        return EntryState.DONE
    return await roll_back(mover, changes)


async def roll_back(mover: Mover, changes: Sequence[FileChange]) -> EntryState | None:
    """The last file first, so that a rollback which is cut off looks like a change that was."""
    state, obstacle = None, None
    for change in reversed(in_moving_order(changes)):
        try:
            back = rollback(change, *await mover.state(change))
            if not back.is_void:
                await asyncio.to_thread(mover.check_folder_exists, change)
                await mover.move([back], await mover.holders([back]), set())
        except DaiError as error:
            if error.code in SILENCE:
                raise
            _log.warning("Could not roll back %s: %s", change.path, error)
            if error.code is Code.IO_ERROR:
                obstacle = error
            state = EntryState.INTERRUPTED
    if state:
        await _return_hidden_text(mover, changes)
    if obstacle:
        raise obstacle
    return state or await _save_the_rest(mover, changes)


async def _save_the_rest(mover: Mover, changes: Sequence[FileChange]) -> EntryState | None:
    """A rollback leaves on disk the earlier text that an IDE has saved. That text may span the entry's other files."""
    edits = [(change, change.buffer) for change in changes if change.disk and change.buffer and change.began_unsaved]
    in_ide = [(change, edit.before) for change, edit in edits if edit.before.encoding.in_ide]
    if len(in_ide) <= 1:
        return None
    try:
        rest = []
        for change, earlier in in_ide:
            disk, _ = await mover.state(change)
            if not alike(disk, earlier):
                rest.append(FileChange(change.path, Shift(disk, earlier), Shift(earlier, earlier)))
        if 0 < len(rest) < len(in_ide):
            await _save_unchanged(mover, rest)
    except DaiError as error:
        if error.code in SILENCE:
            raise
        _log.warning("Could not save the rest of a change: %s", error)
        return EntryState.INTERRUPTED
    return None


async def _save_unchanged(mover: Mover, saves: Sequence[FileChange]) -> None:
    """Refuses if a buffer holds more by now than the change was to save."""
    for save in saves:
        _, buffer = await mover.state(save)
        if save.buffer and not alike(buffer, save.buffer.before):
            raise changed_meanwhile(save.path)
    await mover.move(saves, await mover.holders(saves), set())


async def _return_hidden_text(mover: Mover, changes: Sequence[FileChange]) -> None:
    """To undo a save, a buffer holds the earlier file for a moment. Typing then must not cost the unsaved text."""
    for change in changes:
        for _ in range(_TRIES if change.buffer and change.staged != change.buffer.after else 0):
            try:
                mending = await asyncio.to_thread(return_of_hidden_text, change, *await mover.state(change))
                if mending:
                    await mover.move([mending], await mover.holders([mending]), set())
                break
            except DaiError as error:
                if error.code in SILENCE:
                    raise


async def _has_reached_end(mover: Mover, change: FileChange) -> bool | None:
    """None if someone else has changed the file."""
    try:
        state = await mover.state(change)
        if is_complete(change, *state):
            return True
        reversal(change, *state)
    except DaiError as error:
        if error.code in PASSING:
            raise
        return None
    return False
