"""What a program asks for and nothing supplies: units, includes, packages and variables. Calls block."""

from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from pathlib import PurePath

from attrs import frozen

from application.navigation.program import Program
from application.navigation.sources import Sources
from domain.navigation.library import is_library_unit
from domain.programs.mentions import Entry


class Supply(StrEnum):
    """Where the unit of a `uses` entry comes from."""

    BOUND = auto()
    LIBRARY = auto()
    GUESSED = auto()
    """The compiler would not find it, though the workspace has a file of its name."""
    MISSING = auto()


@frozen
class Missing:
    units: list[str]
    guessed_units: list[str]
    includes: list[str]


def supply_of(sources: Sources, program: Program, unit: PurePath, name: str) -> Supply:
    binding = program.unit(name, unit)
    if binding.path and not binding.guesses:
        return Supply.LIBRARY if sources.files.is_library(binding.path) else Supply.BOUND
    aliased = program.rules.aliases.get(name, name)
    if name == "system" or is_library_unit(aliased) or program.is_compiled(name, unit):
        return Supply.LIBRARY
    return Supply.GUESSED if binding.path else Supply.MISSING


def missing_in(sources: Sources, program: Program, units: Iterable[PurePath] | None = None) -> Missing:
    """Returns what the active code of these units lacks; by default that of the whole program."""
    names: dict[Supply, dict[str, str]] = {Supply.MISSING: {}, Supply.GUESSED: {}}
    includes: dict[str, str] = {}
    for unit in program.units if units is None else units:
        for file, entry, supply in supplies(sources, program, unit):
            key = entry.name.lower()
            if supply in names and key not in names[supply] and is_active(program, unit, file, entry):
                names[supply][key] = entry.name
        for file, directive, binding in program.contents(unit).includes:
            is_plain = file == unit and not directive.is_conditional
            if binding.path is None and (is_plain or program.is_active(unit, file, directive.start)):
                includes.setdefault(directive.text.lower(), directive.text)
    return Missing([*names[Supply.MISSING].values()], [*names[Supply.GUESSED].values()], [*includes.values()])


def supplies(sources: Sources, program: Program, unit: PurePath) -> Iterator[tuple[PurePath, Entry, Supply]]:
    """Yields the `uses` entries of all branches, each with the file that it stands in."""
    for file, entry in program.contents(unit).entries:
        yield file, entry, supply_of(sources, program, unit, entry.name.lower())


def is_active(program: Program, unit: PurePath, file: PurePath, entry: Entry) -> bool:
    return (file == unit and not entry.is_conditional) or program.is_active(unit, file, entry.offset)
