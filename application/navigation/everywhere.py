"""A symbol's references in all projects, each read with its own defines and files. Calls block."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import cache, partial
from pathlib import PurePath
from typing import NamedTuple

from attrs import evolve

from application.navigation import caveats
from application.navigation.program import Program
from application.navigation.reading import Reading
from application.navigation.views import Group, grouped, users_by_program
from domain.navigation.families import Family, is_confined
from domain.navigation.references import Hit, References, Role, combined, references, words_of
from domain.occurrences import strings
from domain.occurrences.strings import Reach
from domain.pascal.source import Place
from domain.pascal.syntax import Declaration, Unit

_IN_STRING = "It stands in a string, by which the program may look the symbol up while it runs."


class _Origin(NamedTuple):
    """Where a declaration stands, which is the same in every reading."""

    unit: PurePath
    file: PurePath
    offset: int

    @classmethod
    def of(cls, declaration: Declaration, unit: Unit) -> "_Origin":
        place = unit.place(declaration.position)
        return cls(unit.expansion.file.path, place.file.path, place.offset)


def references_of(code: Reading, target: Declaration) -> References:
    """Returns the merged hits of all projects. `code` can place every member of the family afterwards."""
    parts = _Search(code, target).parts() or [references(target, code.codebase, code.resolver)]
    for part in parts:
        for member in part.family.members:
            code.resolver.admit(part.resolver.unit_of(member.scope))
    members = {target, *(member for part in parts for member in part.family.members)}
    origins = {_Origin.of(member, code.unit_of(member)) for member in members}
    for unit in map(code.resolver.admit, code.codebase.parsed_units):
        members.update(twin for twin in unit.declared.get(target.key, ()) if _Origin.of(twin, unit) in origins)
    unseen = tuple(member for part in parts for member in part.family.unseen)
    family = Family(target, frozenset(members), unseen)
    hits = combined(parts)
    hits += _in_strings(code, family, any(hit.role is Role.FORM and hit.is_bound for hit in hits))
    hits.sort(key=lambda hit: (str(hit.place.file.path), hit.place.offset))
    units = tuple(dict.fromkeys(unit for part in parts for unit in part.units))
    return References(family, tuple(hits), units, code.resolver, parts=tuple(parts))


class _Search:
    """One project can tie further declarations to the symbol, so it goes on until no project adds any."""

    def __init__(self, code: Reading, target: Declaration) -> None:
        self._code = code
        self._target = target
        self._own = code.unit_of(target)
        self._first = _Origin.of(target, self._own)
        self._is_library = self._own is code.resolver.system or code.codebase.sources.files.is_library(self._first.unit)
        self._done: dict[Hashable, tuple[References | None, set[_Origin]]] = {}
        self._whole = dict.fromkeys(self._holders())

    def parts(self) -> list[References]:
        users = users_by_program(self._code.codebase.programs, self._whole)
        origins = {self._first: None}
        while True:
            parts, count = [], len(origins)
            for group in grouped(self._searched(users, {origin.file for origin in origins})):
                part, found = self._part(group, list(origins))
                parts += [part] if part else []
                origins |= dict.fromkeys(sorted(found))
            if len(origins) == count:
                return parts

    def _holders(self) -> list[PurePath]:
        codebase, first = self._code.codebase, self._first
        own = [] if self._is_library else [first.unit]
        if is_confined(self._target) and first.file == first.unit:
            return own
        of_forms = map(codebase.unit_path, codebase.form_paths_with(self._target.key))
        return list(dict.fromkeys([*own, *codebase.paths_with(words_of(self._target)), *of_forms]))

    def _searched(
        self, users: dict[Program, list[PurePath]], declaring: set[PurePath]
    ) -> dict[Program, Collection[PurePath]]:
        """A program that cannot use the symbol counts only in files that it shares with one that can."""

        def may_use_it(program: Program) -> bool:
            return self._is_library or program.project is None or program.may_use(declaring)

        related = set(filter(may_use_it, users))
        shared = {unit for program in related for unit in users[program]}
        searched: dict[Program, Collection[PurePath]] = {}
        for program, units in users.items():
            if program in related:
                searched[program] = [*units, *program.units]
            elif in_common := [unit for unit in units if unit in shared]:
                searched[program] = in_common
        return searched

    def _part(self, group: Group, origins: Sequence[_Origin]) -> tuple[References | None, set[_Origin]]:
        """Returns the group's references, and where their declarations stand."""
        is_library = self._code.codebase.sources.files.is_library
        wanted = [
            origin
            for origin in origins
            if origin == self._first
            or origin.unit in group.programs
            or is_library(origin.unit)
            or group.may_use(origin.unit)
        ]
        if group.identity not in self._done or not self._done[group.identity][1].issuperset(wanted):
            part = self._read(group, wanted)
            members = part.family.members if part else ()
            found = {_Origin.of(member, part.resolver.unit_of(member.scope)) for member in members if part}
            self._done[group.identity] = (part, found | set(wanted))
        return self._done[group.identity]

    def _read(self, group: Group, origins: Sequence[_Origin]) -> References | None:
        """Reads with guesses, and then without. What only the first reading finds for certain is possible."""
        codebase = self._code.codebase
        view = evolve(group.view(codebase.programs), preferred={origin.file for origin in origins}, whole=self._whole)
        guessing = Reading(codebase.viewed(view))
        found = self._references(guessing, origins)
        if guessing.codebase.cut_short:
            self._whole.update(dict.fromkeys(guessing.codebase.cut_short))
            return self._read(group, origins)
        guesses = list(guessing.codebase.guesses)
        if found is None or not guesses:
            return found
        strict = self._references(Reading(codebase.viewed(evolve(view, follows_guesses=False))), origins)
        without = {hit.at: hit for hit in (strict.hits if strict else ())}
        declared = {(origin.file, origin.offset) for origin in origins[:1]}
        hits = {hit.at: hit for hit in found.hits}
        if any(len(guess.binding.guesses) > 1 for guess in guesses):
            hits = without | hits
        certain = {hit.at for hit in found.hits if not hit.doubt} & {at for at, hit in without.items() if not hit.doubt}
        sure = certain | declared | {hit.at for hit in found.hits if hit.doubt}
        reason_in = cache(partial(caveats.of_guess, guessing.codebase, declaring=view.preferred))

        def doubted(hit: Hit) -> Hit:
            return hit if hit.at in sure else evolve(hit, doubt=reason_in(hit.place.file.path))

        misses = {at: is_inactive for at, is_inactive in found.misses.items() if at not in hits}
        return evolve(found, hits=tuple(map(doubted, hits.values())), misses=misses)

    def _references(self, reading: Reading, origins: Sequence[_Origin]) -> References | None:
        seeds = [seed for origin in origins for seed in self._declared_at(reading, origin)]
        return references(seeds[0], reading.codebase, reading.resolver, seeds[1:]) if seeds else None

    def _declared_at(self, reading: Reading, origin: _Origin) -> list[Declaration]:
        unit: Unit | None = reading.resolver.system
        if origin.unit == self._first.unit and self._is_library:
            unit = reading.codebase.adopt(self._own)
        elif origin.unit != reading.resolver.system.expansion.file.path:
            unit = reading.codebase.as_used(origin.unit)
        if unit is None:
            return []
        named = reading.resolver.admit(unit).declared.get(self._target.key, ())
        return [declaration for declaration in named if _Origin.of(declaration, unit) == origin]


def _in_strings(code: Reading, family: Family, is_in_form: bool) -> Iterator[Hit]:
    reach = strings.reach_of([(member, code.unit_of(member)) for member in family.members], is_in_form)
    if reach is Reach.NONE:
        return
    codebase, key = code.codebase, family.key
    for file in codebase.sources_with(key):
        for start, end in strings.in_source(file, key, reach):
            yield Hit(Place(file, start), end - start, Role.USE, _IN_STRING, is_bound=False, in_string=True)
    # A long expression is cut into pieces, and may then hold no whole word.
    for path in dict.fromkeys([*codebase.form_paths_with(key), *codebase.form_paths_with("tbindingslist")]):
        file = codebase.file(path)
        for start, end in strings.in_form(file.text, key, reach):
            yield Hit(Place(file, start), end - start, Role.FORM, _IN_STRING, is_bound=False, in_string=True)
