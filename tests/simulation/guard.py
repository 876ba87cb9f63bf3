"""The check that nothing happens or is revealed without its permission.

A request holds a permission if the model granted it at some moment between its arrival and now.
"""

import json
import re
from contextlib import contextmanager
from copy import copy
from itertools import product

from tests.simulation.permits import GROUPS, Permits
from tests.simulation.wishes import READ, SAVING_TOOLS, WRITE
from tests.simulation.world import PROJECTS

_MARKED_PROJECT = re.compile(r"\{\w+-(\w+)-\d+\}")
_SUBJECTS = ("file", "directory")
_CHANGING = ("edit_undo", *SAVING_TOOLS)
_CAUSES = {
    "changed": _CHANGING,
    "opened": ("file_open", *_CHANGING),
    "closed": ("file_close", *_CHANGING),
    "built": ("project_compile", "project_group_compile", "project_run"),
    "ran": ("project_run",),
}


class Guard:
    def __init__(self, clock):
        self.permits = Permits()
        self.earlier = None
        """The permits before the owner's last act, for as long as the product may still be storing it."""
        self.live = []
        """The requests that may still have an effect."""
        self._clock = clock

    def admit(self, request):
        if request not in self.live:
            self.live.append(request)
        for permits in filter(None, (self.earlier, self.permits)):
            self._credit(request, permits)

    @contextmanager
    def owner_deciding(self):
        self.earlier = copy(self.permits)
        yield
        for request in self.live:
            self._credit(request, self.permits)

    def causes(self, what, file):
        """The requests that were allowed to bring this about."""
        return [one for one in self.live if one.tool in _CAUSES[what] and _may(one, what, file, file.parent.name)]

    def check_effect(self, what, file):
        assert self.causes(what, file), f"{file.name} was {what} without permission"

    def check_revealed(self, request, result):
        for project in sorted(set(_MARKED_PROJECT.findall(json.dumps(result)))):
            may_see = request.holds(READ, project) or (request.holds(WRITE, project) and project in request.quotable)
            assert may_see, f"{request.tool} showed {request.name} text of {project} without permission"

    def check_success(self, request, needs):
        for need in needs:
            assert request.holds(*need), f"{request.tool} succeeded for {request.name} without {need}"
            if need not in request.standing:
                once = next((one for one in request.onces[need] if one.used_by in (None, request)), None)
                assert once, f"{request.tool} succeeded for {request.name} on a `once` for {need} that was used up"
                once.used_by = request

    def _credit(self, request, permits):
        calls = [(request.name, request.tool, subject) for subject in (None, *map(request.arguments.get, _SUBJECTS))]
        request.quotable.update(project for project in PROJECTS if permits.level(READ, project) != "never")
        for need in product(GROUPS.values(), PROJECTS):
            if permits.stands(request.name, *need):
                request.standing.add(need)
            elif onces := permits.onces_for(calls, *need, self._clock()):
                request.onces.setdefault(need, []).extend(onces)


def _may(request, what, file, project):
    if what in ("built", "ran"):
        is_meant = request.arguments.get("project", project) == project
        return is_meant and request.holds("compile" if what == "built" else "execute", project)
    if request.reach is not None and file not in request.reach:
        return False
    if request.tool == "file_open":
        return request.holds(READ, project)
    return request.holds(WRITE, project) and (request.tool == "file_close" or project in request.quotable)
