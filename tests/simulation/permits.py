"""The model of what the owner has allowed, after docs/permissions.md. It shares no code with the product.

It learns from what the owner sees and does: the words of a prompt, the answer, settings, and closing a project.
A need is a group and a project's name. In place of a project, None means all of them.
"""

import re

from attrs import define, field

GROUPS = {
    "read files": "project_read",
    "change files": "project_write",
    "compile": "compile",
    "run and debug": "execute",
}
_WISH = re.compile(rf"to ({'|'.join(GROUPS)})(?: in (\S+\.dproj(?:, \S+\.dproj)*))?")
_CALL = re.compile(r"\((\w+)(?: on “(.+)”)?\)\.$")
_STORED = ("never", "ask", "always")
_ONCE_SECONDS = 600


def _needs_in(prompt):
    for wish, files in _WISH.findall(prompt):
        for project in re.findall(r"(\w+)\.dproj", files) or [None]:
            yield GROUPS[wish], project


@define(eq=False)
class Once:
    call: tuple
    """The client, the tool, and the file if the prompt named one."""
    need: tuple
    until: float
    used_by: object = None


@define
class Permits:
    """Its fields are replaced and never changed, so that a copy keeps an earlier state."""

    everywhere: dict = field(factory=dict)
    files: dict = field(factory=dict)
    """What each project's permission file says."""
    trusted: dict = field(factory=dict)
    """For each project, what its file said when the owner last set a level there, and the groups that they set."""
    sessions: frozenset = frozenset()
    onces: tuple = ()

    def own_level(self, group, project):
        level = self.files.get(project, {}).get(group)
        is_tighter = level and _STORED.index(level) <= _STORED.index(self.everywhere.get(group, "ask"))
        return level if is_tighter or group in self._vouched(project) else None

    def level(self, group, project):
        return self.own_level(group, project) or self.everywhere.get(group, "ask")

    def stands(self, client, group, project):
        """Whether this client may do it any number of times."""
        level = self.level(group, project)
        in_session = any((client, need) in self.sessions for need in self._covering(group, project))
        return level == "always" or (level == "ask" and in_session)

    def onces_for(self, calls, group, project, now):
        needs = self._covering(group, project) if self.level(group, project) == "ask" else ()
        return [once for once in self.onces if once.call in calls and once.need in needs and now <= once.until]

    def store(self, group, project, level):
        if project is None:
            self.everywhere = self.everywhere | {group: level or "ask"}
            return
        groups = self._vouched(project) | {group}
        levels = {name: one for name, one in (self.files.get(project, {}) | {group: level}).items() if one}
        self.files, self.trusted = self.files | {project: levels}, self.trusted | {project: (levels, groups)}

    def answer(self, text, client, has_chat, level, globally, now):
        call = (client, *_CALL.search(text).groups())
        for group, project in _needs_in(text):
            if level in _STORED:
                if globally and project:
                    self.store(group, project, None)
                self.store(group, None if globally else project, level)
            elif level != "deny":
                needs = [(group, project), *([(group, None)] if globally and level == "session" else [])]
                if level == "session" and has_chat:
                    self.sessions |= {(client, need) for need in needs}
                else:
                    self.onces += tuple(Once(call, need, now + _ONCE_SECONDS) for need in needs)

    def forget(self, projects):
        self.sessions = frozenset(grant for grant in self.sessions if grant[1][1] not in projects)
        self.onces = tuple(once for once in self.onces if once.need[1] not in projects)

    def _covering(self, group, project):
        return [(group, project)] if self.own_level(group, project) else [(group, project), (group, None)]

    def _vouched(self, project):
        levels, groups = self.trusted.get(project, (None, set()))
        return groups if levels == self.files.get(project) else set()
