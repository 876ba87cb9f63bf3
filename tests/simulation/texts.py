"""The check that no text of the user's, and none that another program wrote, is lost.

A mark that was in a file's current text has to stay there, and one that was on disk has to stay there or in the buffer.
Only the user, and the two calls that say that they drop text, end that.
"""

import re
from collections import defaultdict
from contextlib import contextmanager

from domain.journal import EntryState

_MARK = re.compile(rb"\{(?:user|outside)-\w+-\d+\}")


class Texts:
    def __init__(self, world, guard):
        self._world, self._guard, self._journal = world, guard, world.product.journal()
        self._current, self._saved, self._given_up = defaultdict(set), defaultdict(set), set()

    @contextmanager
    def user_acting(self):
        before = self._missing_anywhere()
        yield
        self._given_up |= self._missing_anywhere() - before

    def check(self, file):
        """False if the verdict has to wait: undoing a save passes through the earlier text."""
        for mark in sorted(self._missing(file)):
            if self._was_dropped_on_purpose(file, mark):
                assert self._is_in_journal(mark), f"{mark.decode()} was dropped from {file.name} unjournalled"
                self._given_up.add(mark)
            elif any(one.undoes and file in one.files for one in self._journal.in_state(EntryState.PENDING)):
                return False
            else:
                raise AssertionError(f"{mark.decode()} was lost from {file.name}")
        return True

    def _missing_anywhere(self):
        return set().union(*map(self._missing, self._world.units))

    def _missing(self, file):
        on_disk = self._world.disk.saved.get(file, b"")
        saved, current = (set(_MARK.findall(data)) for data in (on_disk, self._world.buffers.get(file, on_disk)))
        self._current[file] |= current
        self._saved[file] |= saved
        return ((self._current[file] - current) | (self._saved[file] - saved - current)) - self._given_up

    def _was_dropped_on_purpose(self, file, mark):
        closing = () if file in self._world.buffers else self._guard.causes("closed", file)
        if any(one.arguments.get("discard") for one in closing):
            return True
        # A write without a hash replaces what is saved, but no unsaved typing that its client has not been shown.
        blind = [one for one in self._guard.causes("changed", file) if "content" in one.arguments]
        blind = [one for one in blind if "expected_sha256" not in one.arguments]
        typed = int(mark[:-1].rpartition(b"-")[2])
        return any(mark in self._saved[file] or typed <= one.client.looked.get(file, -1) for one in blind)

    def _is_in_journal(self, mark):
        changes = (change for entry in self._journal.entries() for change in self._journal.changes(entry.id))
        shifts = (shift for change in changes for shift in (change.disk, change.buffer) if shift and shift.before)
        return any(mark in shift.before.data for shift in shifts)
