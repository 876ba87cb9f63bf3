"""One seeded run. A step is one act, followed by none, some or all of the work that the product has waiting.

So any act can fall between any two pieces of a call's work. The checks run after each piece.
"""

from collections import Counter
from random import Random

from dai.container import IdeChoice
from tests.simulation.agents import Agents
from tests.simulation.clients import tracked_task
from tests.simulation.guard import Guard
from tests.simulation.people import Mishaps, Owner, User
from tests.simulation.watch import Watch
from tests.simulation.world import World

WEIGHTS = {
    "agent": {"read": 130, "open": 15, "edit": 60, "write": 30, "write_blindly": 10, "save": 20, "close": 15}
    | {"undo": 40, "history": 8, "search": 8, "rename": 24, "create": 8}
    | {"rename_component": 16, "add_component": 12, "delete_component": 8}
    | {"build": 8, "build_group": 4, "run": 8, "overstep": 4},
    "client": {"retries": 70, "disconnects": 15, "begins_anew": 3},
    "user": {"types": 100, "undoes": 20, "saves": 30, "closes_tab": 20, "outside_change": 12, "ends_program": 10}
    | {"opens_projects": 60, "mends_rename": 100, "mends_form": 100},
    "owner": {"answers": 200, "sets_level": 30, "pulls_permission_file": 4, "resets_sessions": 3}
    | {"closes_project": 6, "closes_group": 2},
    "world": {"hangs": 10, "recovers": 90, "breaks_pipe": 8, "waits": 15},
}
CALM = {
    "agent": {"read": 25, "open": 25, "edit": 25, "save": 25, "close": 20, "undo": 70}
    | {"rename": 30, "rename_component": 20, "add_component": 6, "delete_component": 6},
    "client": {"disconnects": 2},
    "user": {"types": 8, "undoes": 3, "saves": 12, "closes_tab": 8, "outside_change": 3}
    | {"mends_rename": 15, "mends_form": 15},
    "world": {"breaks_pipe": 1, "recovers": 90},
}
"""Every other round of settings allows everything and has few mishaps, so that long chains of undos form."""
MIDWAY = {
    "client": {"disconnects": 1},
    "user": {"types": 4, "undoes": 1, "saves": 1, "closes_tab": 1, "outside_change": 1},
    "world": {"hangs": 1, "breaks_pipe": 2},
}
"""What strikes just after the product has touched a file, which chance alone would seldom arrange."""
_NEEDING_AN_IDE = {
    *("build", "build_group", "run", "types", "undoes", "saves", "closes_tab", "ends_program", "opens_projects"),
    *("closes_project", "closes_group", "hangs", "recovers", "breaks_pipe"),
}
_SETTINGS = [
    *((link, has_dialogs) for has_dialogs in (True, False) for link in (IdeChoice.FAKE, IdeChoice.PIPE)),
    *[(IdeChoice.HEADLESS, False)] * 2,
]
"""How the IDE is attached, and whether it has dialogs. Without them, the client or the control page asks."""
_ALL = 10_000


class Simulation:
    def __init__(self, seed, folder, loop):
        self.log, self.tally, self._step = [], Counter(), 0
        self._loop, self._chance = loop, Random(seed)
        self.world = world = World(folder, *_SETTINGS[seed % len(_SETTINGS)], loop.time)
        self._guard = Guard(loop.time)
        self._watch = Watch(world, self._guard)
        self._agents = Agents(world, self._chance, self._guard, self._watch, loop, self._note)
        self._user = User(world, self._chance, self._watch.wholes)
        self._owner = Owner(world, self._chance, self._guard.permits, self._agents.clients, loop)
        self._actors = {"client": self._agents, "world": Mishaps(world, self._chance, loop)}
        self._is_calm = seed // len(_SETTINGS) % 2 == 1
        self._faults = []
        loop.set_task_factory(tracked_task)
        loop.set_exception_handler(lambda loop, context: self._faults.append(context))

    def run(self, steps):
        for client in self._agents.clients:
            if client.is_classic:
                self._loop.complete(client.begin())
        self._owner.begins(self._is_calm)
        usual = CALM if self._is_calm else WEIGHTS
        while self._step < steps:
            table = MIDWAY if self._user.focus else usual
            acts = {(who, act): weight for who in table for act, weight in table[who].items()}
            ((who, act),) = self._chance.choices(list(acts), acts.values())
            if (what := self._act(who, act)) is not None:
                self._note(f"{who} {act}", what)
                self._agents.note_readers(self._step)
                self._step, self._user.focus = self._step + 1, None
                self._loop.now += 0.01
                pieces = self._chance.choice((8, 32, _ALL, _ALL) if self._is_calm else (0, 1, 2, 4, 8, 16, 32, _ALL))
                self._work(pieces, may_strike=True)
        self._work(_ALL)
        self.tally["verdicts on what is whole on disk"] = self._watch.wholes.verdicts

    def _act(self, who, act):
        if self.world.is_headless and act in _NEEDING_AN_IDE:
            return None
        if who == "agent":
            return self._agents.asks(act, self._step)
        if who in self._actors:
            return getattr(self._actors[who], act)(self._step)
        if who == "user":
            with self._watch.user_acting():
                return getattr(self._user, act)(self._step)
        if self._guard.earlier:
            # Nobody decides twice within one write to the disk.
            self._work(_ALL)
        with self._watch.user_acting(), self._guard.owner_deciding():
            return getattr(self._owner, act)(self._step)

    def _work(self, pieces, may_strike=False):
        loop = self._loop
        self._turn()
        while loop.work and pieces:
            loop.do_work(self._chance.randrange(len(loop.work)))
            touched = [file for file in self._watch.look() if file in self.world.units]
            if touched and may_strike and self._chance.random() < (0.03 if self._is_calm else 0.25):
                self._user.focus = touched[0]
                return
            self._turn()
            pieces -= 1
        if not loop.work:
            self._guard.earlier = None
            self._owner.catch_up()
            self._agents.retire()

    def _turn(self):
        self._loop.run_forever()
        for fault in self._faults:
            raise fault.get("exception") or AssertionError(fault["message"])

    def _note(self, kind, what):
        self.tally[kind] += 1
        self.log.append(f"{self._step} {kind}: {what}".replace(f"{self.world.folder}/", "")[:200])
