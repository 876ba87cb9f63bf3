"""Which level applies. The first row that fits decides:

1. `reference_read`                                  always
2. the stored level is `never`                       never
3. the file is a secret                              deny or once, if answered for this call; else ask
4. the group was allowed for this run, and the
   project's file is clear about it                  always
5. the stored level is `always`, and the owner was
   shown the outside folder, if it is about one      always
6. an answer given for this need and chat            deny, once or session
7. a global answer, if the project has no own entry
   and it is not about an outside folder             deny, once or session
8. otherwise                                         ask

The stored level is the project's entry, else the global one. An entry that the owner has not
vouched for counts only where it is no more generous than the global level.
"""

from collections.abc import Callable, Mapping
from pathlib import PurePath

from attrs import field, frozen

from domain.permissions.grants import Grants, Occasion
from domain.permissions.levels import Group, Level, Need
from domain.permissions.project_file import ProjectRules, Trust


@frozen
class StoredPermissions:
    global_levels: Mapping[Group, Level] = field(factory=dict)
    rules: Mapping[PurePath, ProjectRules] = field(factory=dict)
    trust: Mapping[PurePath, Trust] = field(factory=dict)

    def global_level(self, group: Group) -> Level:
        return Level.ALWAYS if group is Group.REFERENCE_READ else self.global_levels.get(group, Level.ASK)

    def project_level(self, need: Need) -> Level | None:
        """The project's own entry, if it has one that counts."""
        if need.project is None or (rules := self.rules.get(need.project)) is None:
            return None
        level = rules.levels.get(need.group)
        if level is None or need.group in rules.vouched(self.trust.get(need.project)):
            return level
        return level if level.rank <= self.global_level(need.group).rank else None

    def problem(self, need: Need) -> str | None:
        """Why the project's word on this group cannot be read. It may have been meant as `never`."""
        rules = self.rules.get(need.project) if need.project else None
        return rules.problem if rules and need.group in rules.unclear else None

    def level(self, need: Need) -> Level:
        return self.project_level(need) or self.global_level(need.group)

    def was_shown(self, need: Need) -> bool:
        """Whether the owner has granted this outside folder for good."""
        trust = self.trust.get(need.project) if need.project else None
        return trust is not None and (need.group, need.outside_folder) in trust.folders


def effective_level(
    need: Need, stored: StoredPermissions, allowed: frozenset[Group], grants: Grants, occasion: Callable[[], Occasion]
) -> Level:
    level = stored.level(need)
    if level is Level.NEVER:
        return level
    if need.secret:
        return grants.level(need, occasion()) or Level.ASK
    if need.group in allowed and not stored.problem(need):
        return Level.ALWAYS
    if level is Level.ALWAYS and (need.outside_folder is None or stored.was_shown(need)):
        return level
    answer = grants.level(need, occasion())
    if answer is None and need.outside_folder is None and stored.project_level(need) is None:
        answer = grants.level(Need(need.group), occasion())
    return answer or Level.ASK
