"""The references of what has no declaration: a unit's name, and a library's symbol without source. Calls block."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

from attrs import evolve, frozen

from application.navigation import caveats
from application.navigation.codebase import Guess
from application.navigation.files import UNIT_SUFFIXES
from application.navigation.reading import Reading
from application.navigation.views import grouped, users_by_program
from domain.errors import Code, DaiError
from domain.navigation.locating import word_at
from domain.navigation.references import Hit, Role, merged_readings
from domain.occurrences.sourceless import Sourceless
from domain.pascal.lexer import lowered
from domain.pascal.source import Place
from domain.pascal.syntax import Declaration, Unit, Use, UsedUnit
from domain.text.kinds import FileKind
from domain.wording import some_names


class Found(NamedTuple):
    hits: list[Hit]
    units: list[Unit]


@frozen
class UnitName:
    name: str
    """In lower case."""
    file: PurePath | None
    """None if its source is absent."""


def at_place(code: Reading, path: PurePath, line: int, character: int) -> UnitName | Sourceless | None:
    """Returns what stands there, unless it has a declaration or is no name."""
    spot, file = code.spot(path, line, character), code.codebase.file(path)
    word = word_at(file, file.offset(line, character) or 0)
    if word is None or (spot and spot.meaning.found):
        return None
    key = lowered(word[0])
    if FileKind.of(path) is FileKind.FORM:
        root = code.codebase.form(path).form.root
        is_class = root is not None and any(component.class_name.start == word[1] for component in root.walk())
        return Sourceless(key, None if is_class else "") if spot else None
    unit, heading = code.unit(path), code.codebase.sources.mentions(path)
    if heading.name_offset is not None and 0 <= word[1] - heading.name_offset < len(heading.name):
        return UnitName(heading.name, path)
    if spot and spot.unit_name:
        user = unit.expansion.file.path
        name = spot.unit_name
        file_meant = user if name == unit.name.lower() else code.codebase.program_of(user).unit(name, user).path
        return UnitName(file_meant.stem.lower() if file_meant else name, file_meant)
    positions = unit.expansion.positions(path, word[1])
    return next(
        (Sourceless.at(use, code.resolver) for use in unit.uses.get(key, ()) if use.position in positions), None
    )


def by_name(code: Reading, path: PurePath | None, parts: Sequence[str]) -> UnitName | Sourceless | Declaration | None:
    """Returns the unit or the library's symbol of a name that the workspace does not declare."""
    name, codebase = ".".join(parts), code.codebase
    if path and path.stem.lower() == name:
        return UnitName(name, path)
    files = [file for suffix in UNIT_SUFFIXES for file in codebase.sources.files.own_named(name + suffix)]
    files = list(filter(codebase.programs.users_of, files)) or files
    if len(files) > 1:
        listed = some_names([codebase.short_name(file) for file in files], 20)
        raise DaiError(Code.AMBIGUOUS_MATCH, f"Several units have this name; pass file. It fits: {listed}.")
    if files:
        return UnitName(name, files[0])
    used = (used.name for unit in codebase.units_with(parts[-1:]) for used in unit.used)
    if any(f".{entry}".endswith(f".{name}") or name.endswith(f".{entry}") for entry in used):
        return UnitName(name, None)
    return _library_symbol(code, parts)


def of_unit(code: Reading, wanted: UnitName) -> Found:
    """Finds a unit's heading, its `uses` entries, and where it qualifies a name."""
    last_part = wanted.name.rpartition(".")[2]
    aliases = (alias for program in code.codebase.programs.all for alias in program.naming.aliases.items())
    words = {last_part, *(old.rpartition(".")[2] for old, new in aliases if new.rpartition(".")[2] == last_part)}
    preferred = [wanted.file] if wanted.file else []
    return _searched(code, sorted(words), preferred, lambda reading, unit: _unit_hits(reading, unit, wanted))


def of_sourceless(code: Reading, wanted: Sourceless) -> Found:
    found = _searched(code, [wanted.key], [], lambda reading, unit: wanted.in_unit(unit, reading.resolver))
    in_forms = [hit for form in code.codebase.forms_with(wanted.key) for hit in wanted.in_form(form, code.resolver)]
    return Found(sorted([*found.hits, *in_forms], key=lambda hit: (str(hit.at[0]), hit.at[1])), found.units)


def _library_symbol(code: Reading, parts: Sequence[str]) -> Declaration | Sourceless | None:
    """Returns what the workspace's code means by a name that it does not declare, if it uses the name."""
    key, owner = parts[-1], ".".join(parts[:-1])
    uses = [use for unit in map(code.resolver.admit, code.codebase.units_with([key])) for use in unit.uses.get(key, ())]
    for use in uses:
        for declaration in code.resolver.meaning(use).found:
            unit = code.unit_of(declaration)
            is_library = unit is code.resolver.system or code.codebase.sources.files.is_library(
                unit.expansion.file.path
            )
            holder = declaration.parent.key if declaration.parent else ""
            if is_library and owner in (holder, f"{unit.name.lower()}.{holder}".rstrip(".")):
                return declaration
    unresolved = [use for use in uses if not (code.resolver.meaning(use).found or code.resolver.meaning(use).namespace)]
    seen = {Sourceless.at(use, code.resolver) for use in unresolved}
    units = (code.resolver.unit_of(use.scope) for use in unresolved)
    is_unit = any(f".{owner}".endswith(f".{used.name}") for unit in units for used in unit.used)
    wanted = Sourceless(key, parts[-2] if owner and not is_unit else None)
    if wanted in seen:
        return wanted
    if owner:
        return None
    return Sourceless(key, "") if seen else wanted


def _searched(
    code: Reading,
    words: Sequence[str],
    preferred: Sequence[PurePath],
    hits_in: Callable[[Reading, Unit], Iterable[Hit]],
) -> Found:
    codebase = code.codebase
    readings: list[Hit] = []
    units: dict[Unit, None] = {}
    for group in grouped(users_by_program(codebase.programs, codebase.paths_with(words))):
        reading = Reading(codebase.viewed(evolve(group.view(codebase.programs), preferred=preferred)))
        read = [reading.resolver.admit(unit) for unit in reading.codebase.units_with(words)]
        readings += [hit for unit in read for hit in hits_in(reading, unit)]
        units |= dict.fromkeys(read)
    return Found(merged_readings(readings), list(units))


def _unit_hits(reading: Reading, unit: Unit, wanted: UnitName) -> Iterator[Hit]:
    path = unit.expansion.file.path
    doubts: dict[str, str | None] = {"system": None} if wanted.name == "system" else {}
    if path == wanted.file:
        doubts[unit.name.lower()] = None
        if (start := reading.codebase.sources.mentions(path).name_offset) is not None:
            yield Hit(Place(unit.expansion.file, start), len(unit.name), Role.DECLARATION)
    # The parser lists a package's `requires` too, which names no units.
    entries = {entry.name.lower() for _, entry in reading.codebase.program_of(path).contents(path).entries}
    for used in (used for used in unit.used if unit.kind != "package" or used.name in entries):
        guess = _entry(reading, path, used, wanted)
        if guess:
            doubt = caveats.guess_reason(reading.codebase, guess) if guess.binding.guesses else None
            doubts |= dict.fromkeys([used.name, wanted.name], doubt)
            yield Hit(unit.place(used.position), used.end - used.position, Role.USE, doubt, used.inactive)
    for name, doubt in doubts.items():
        for use in unit.uses.get(name.rpartition(".")[2], ()):
            if reading.resolver.meaning(use).namespace == name:
                start = _first_step(use).position
                yield Hit(unit.place(start), use.position + len(use.key) - start, Role.USE, doubt, use.stream.inactive)


def _entry(reading: Reading, user: PurePath, used: UsedUnit, wanted: UnitName) -> Guess | None:
    """Returns the entry's binding, if it may mean the wanted unit."""
    program = reading.codebase.program_of(user)
    binding = program.unit(used.name, user)
    if wanted.file:
        means_it = wanted.file in (binding.path, *binding.guesses)
    else:
        is_absent = binding.path is None or reading.codebase.sources.files.is_library(binding.path)
        names, other_names = (program.naming.full_names(name, "") for name in (used.name, wanted.name))
        means_it = is_absent and (wanted.name in names or used.name in other_names)
    return Guess(used.name, user, program, binding._replace(path=wanted.file)) if means_it else None


def _first_step(use: Use) -> Use:
    while use.base:
        use = use.base
    return use
