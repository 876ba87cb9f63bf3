"""Grouping programs so that they share the work of reading. Calls block."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from pathlib import PurePath

from attrs import define, field

from application.navigation.codebase import View
from application.navigation.program import Program
from application.navigation.programs import Programs


@define(eq=False)
class Group:
    """Programs that agree on every file which they have in common."""

    members: list[Program] = field(factory=list)
    programs: dict[PurePath, Program] = field(factory=dict)
    searched: set[PurePath] = field(factory=set)
    """The units in which hits count."""

    def view(self, programs: Programs) -> View:
        if self.members == [programs.loose]:
            return View(self.programs, lambda unit: not programs.users_of(unit))
        return View(self.programs, self.searched.__contains__)

    @property
    def identity(self) -> Hashable:
        return tuple(self.members), len(self.searched)

    def may_use(self, path: PurePath) -> bool:
        return any(program.project is None or program.may_use({path}) for program in self.members)

    def agrees_with(self, program: Program) -> bool:
        shared = (unit for unit in program.units if unit in self.programs)
        return all(self.programs[unit].signature(unit) == program.signature(unit) for unit in shared)


def users_by_program(programs: Programs, units: Iterable[PurePath]) -> dict[Program, list[PurePath]]:
    """Returns for each program those of the units that it uses. The loose program gets the rest."""
    found: dict[Program, list[PurePath]] = {}
    for unit in units:
        for program in programs.users_of(unit) or [programs.loose]:
            found.setdefault(program, []).append(unit)
    order = {program: index for index, program in enumerate([*programs.all, programs.loose])}
    return dict(sorted(found.items(), key=lambda item: order[item[0]]))


def grouped(searched: Mapping[Program, Collection[PurePath]]) -> list[Group]:
    """Puts each program, with the units to search in it, into the first group that it agrees with."""
    groups: list[Group] = []
    for program, units in searched.items():
        fitting = (group for group in groups if program.project and group.agrees_with(program))
        group = next(fitting, None) or Group()
        if not group.members:
            groups.append(group)
        group.members.append(program)
        group.programs = dict.fromkeys([*program.units, *units], program) | group.programs
        group.searched.update(units)
    return groups
