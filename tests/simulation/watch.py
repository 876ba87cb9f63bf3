"""Noticing what the product has done to the IDE and the disk, and taking it to the checks."""

from contextlib import contextmanager
from typing import NamedTuple

from tests.simulation.chats import Chats
from tests.simulation.texts import Texts
from tests.simulation.wholes import Wholes


class Picture(NamedTuple):
    buffers: dict
    disk: dict
    builds: int
    process: object


class Watch:
    def __init__(self, world, guard):
        self._world, self._guard, self._texts = world, guard, Texts(world, guard)
        self.wholes, self.chats = Wholes(world, guard), Chats(world, guard)
        self._before = self._picture()
        self._undecided = []
        self._is_whole_undecided = False

    @contextmanager
    def user_acting(self):
        with self._texts.user_acting(), self.wholes.user_acting():
            yield
        self._before = self._picture()

    def look(self):
        """Returns the files that were changed, opened or closed since the last look."""
        before, after = self._before, self._picture()
        self._before = after
        changed = self._check_permissions(before, after) if after != before else []
        self._undecided = [file for file in dict.fromkeys(self._undecided + changed) if not self._texts.check(file)]
        for file in changed:
            earlier_text = (before.disk | before.buffers).get(file, b"")
            self.wholes.note_writes(file, earlier_text, self._guard.causes("changed", file))
        self.chats.check_files(changed, before.buffers)
        if changed or self._is_whole_undecided:
            self._is_whole_undecided = not self.wholes.check()
        # A tab that outlived its project would fall under another project's permissions.
        if changed and (strays := [one for one in after.buffers if one.parent.name not in self._world.open_projects]):
            with self.user_acting():
                self._world.drop_tabs(strays.__contains__)
        return changed

    def _check_permissions(self, before, after):
        check = self._guard.check_effect
        pairs = ((before.buffers, after.buffers), (before.disk, after.disk))
        changed = sorted({file for old, new in pairs for file in {*old, *new} if old.get(file) != new.get(file)})
        for file in changed:
            if file.suffix == ".json":
                assert self._guard.earlier, f"{file.name} changed, and the owner decided nothing"
                continue
            if (file in after.buffers) != (file in before.buffers):
                check("opened" if file in after.buffers else "closed", file)
            # A buffer may load, or follow, what is on disk.
            is_edited = after.buffers.get(file) not in (None, before.buffers.get(file), after.disk.get(file))
            if is_edited or after.disk.get(file) != before.disk.get(file):
                check("changed", file)
        for project in self._world.ide.builds[before.builds :]:
            check("built", project)
        if after.process and after.process is not before.process:
            check("ran", self._world.projects[after.process.executable])
        return changed

    def _picture(self):
        world = self._world
        return Picture(world.buffers, dict(world.disk.saved), len(world.ide.builds), world.ide.debuggee.process)
