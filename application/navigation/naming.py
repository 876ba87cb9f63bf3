"""Finding a symbol by a name such as `TInvoice.Total`. The lookups block."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePath

from application.navigation import caveats
from application.navigation.everywhere import references_of
from application.navigation.reading import Reading
from domain.errors import Code, DaiError
from domain.navigation.locating import Spot
from domain.navigation.meanings import Known, Meaning, is_routine
from domain.navigation.references import References
from domain.pascal.lexer import lowered
from domain.pascal.syntax import Declaration, Kind, Shape, Unit
from domain.pascal.wording import local_name

_GENERICS = re.compile(r"<[^<>]*>")
_LISTED = 20


def parts_of(name: str) -> list[str]:
    removed = 1
    while removed:
        name, removed = _GENERICS.subn("", name)
    parts = [part.strip().lstrip("&") for part in lowered(name).split(".")]
    if not all(part.isidentifier() for part in parts):
        raise DaiError(Code.INVALID_ARGUMENT, "name must be identifiers joined by dots, such as TInvoice.Total.")
    return parts


def declarations_named(code: Reading, path: PurePath | None, name: str) -> list[Declaration]:
    """Of one unit and under one name: headings, bodies and overloads."""
    parts = parts_of(name)
    found = _named(code, path, parts) or _inherited(code, path, parts)
    if not found:
        raise _not_found(code, path, name, parts)
    groups: dict[tuple[Unit, str], list[Declaration]] = {}
    for one in found:
        groups.setdefault((code.unit_of(one), lowered(local_name(code.unit_of(one), one))), []).append(one)
    written = f".{'.'.join(parts)}"
    exact = [group for (_, local), group in groups.items() if written.endswith(f".{local}")] or [*groups.values()]
    if len({lowered(full_name(code.unit_of(group[0]), group[0])) for group in exact}) < len(exact):
        # Of a unit's copies, the name means those that a project compiles.
        users_of = code.codebase.programs.users_of
        exact = [group for group in exact if users_of(code.unit_of(group[0]).expansion.file.path)] or exact
    if len(exact) > 1:
        raise _ambiguous(code, "Qualify the name, or pass file.", [group[0] for group in exact])
    return exact[0]


def is_declared(code: Reading, path: PurePath | None, name: str) -> bool:
    """Whether the workspace declares something of this name, if only as a local."""
    parts = parts_of(name)
    return bool(
        _named(code, path, parts) or _inherited(code, path, parts) or _locals(_units_for(code, path, parts), parts)
    )


def references_by_name(code: Reading, path: PurePath | None, name: str) -> References:
    spots = (Spot(name, Meaning([one])) for one in declarations_named(code, path, name))
    symbols = list(dict.fromkeys(filter(None, (spot.declaration(code.resolver) for spot in spots))))
    found = references_of(code, min(symbols, key=lambda one: one.inactive))
    if not found.family.members.issuperset(symbols):
        raise _ambiguous(code, "Several symbols have this name; pass file, line and character instead.", symbols)
    return found


def full_name(unit: Unit, declaration: Declaration) -> str:
    return ".".join(filter(None, (unit.name, local_name(unit, declaration))))


def declarations_in(top: Sequence[Declaration], with_members: bool = True) -> list[Declaration]:
    """With members and nested routines, but without locals, enum values and forward declarations of types."""

    def below(declarations: Sequence[Declaration], in_routine: bool) -> Iterator[Declaration]:
        for one in declarations:
            if is_routine(one) or not (in_routine or (one.kind is Kind.TYPE and "forward" in one.flags)):
                yield one
                if is_routine(one) or (with_members and one.shape is not Shape.ENUM):
                    yield from below(one.members, is_routine(one))

    return list(below(top, False))


def _not_found(code: Reading, path: PurePath | None, name: str, parts: list[str]) -> DaiError:
    units = _units_for(code, path, parts)
    if local := _locals(units, parts):
        return DaiError(
            Code.NOT_FOUND,
            f"{name} is local to a routine, where `name` does not reach. Pass file, line and character to "
            f"code_references or code_rename, or read the routine with symbol_read. It fits: {_listed(code, local)}.",
        )
    where = "that file" if path else "the workspace"
    hint = "symbols_search finds near names, and source_search any text. For a library's symbol, pass its file."
    shaky = [unit.expansion.file.path for unit in units if path or unit.problems]
    return caveats.added_to(
        DaiError(Code.NOT_FOUND, f"Nothing in {where} is named {name}. {hint}"),
        caveats.of_code_pages(code.codebase, shaky),
        caveats.of_syntax(code.codebase, units),
        caveats.of_reach(code.codebase),
    )


def _locals(units: Sequence[Unit], parts: list[str]) -> list[Declaration]:
    """Returns the locals and parameters of this name, whose owners' names include all of its qualifiers."""
    found = []
    for unit in units:
        for declaration in unit.declared.get(parts[-1], ()):
            owner = declaration.parent
            if owner and owner.kind is not Kind.TYPE and set(parts[:-1]) <= _name_parts(unit, owner):
                found.append(declaration)
    return found


def _name_parts(unit: Unit, declaration: Declaration) -> set[str]:
    return set(lowered(full_name(unit, declaration)).split("."))


def _ambiguous(code: Reading, advice: str, candidates: Sequence[Declaration]) -> DaiError:
    return DaiError(Code.AMBIGUOUS_MATCH, f"{advice} It fits: {_listed(code, candidates)}.")


def _listed(code: Reading, candidates: Sequence[Declaration]) -> str:
    def described(declaration: Declaration) -> str:
        unit = code.unit_of(declaration)
        place = unit.place(declaration.position)
        return f"{full_name(unit, declaration)} in {place.file.path}, line {place.line}, character {place.character}"

    rest = f"; and {len(candidates) - _LISTED} more" if len(candidates) > _LISTED else ""
    return "; ".join(map(described, candidates[:_LISTED])) + rest


def _units_for(code: Reading, path: PurePath | None, parts: list[str], also_holding: str | None = None) -> list[Unit]:
    if path:
        return [code.unit(path)]
    # Of `Owner.Name`, the first is the rarer word, and one unit holds both.
    codebase = code.codebase
    if also_holding:
        holders = set(codebase.paths_with([also_holding]))
        units = map(codebase.as_used, filter(holders.__contains__, codebase.paths_with(parts[-2:][:1])))
        return [code.resolver.admit(unit) for unit in units if unit]
    return [code.resolver.admit(unit) for unit in codebase.units_with(parts[-2:][:1])]


def _named(code: Reading, path: PurePath | None, parts: list[str]) -> list[Declaration]:
    wanted, found = f".{'.'.join(parts)}", []
    for unit in _units_for(code, path, parts, also_holding=parts[-1]):
        listed = [*declarations_in(unit.declarations), *unit.declared.get(parts[-1], ())]
        named = dict.fromkeys(one for one in listed if one.key == parts[-1] and _is_worth_reading(one))
        found += [one for one in named if f".{lowered(full_name(unit, one))}".endswith(wanted)]
    return found


def _inherited(code: Reading, path: PurePath | None, parts: list[str]) -> list[Declaration]:
    types = [one for one in _named(code, path, parts[:-1]) if one.kind is Kind.TYPE] if len(parts) > 1 else []
    found: list[Declaration] = []
    for owner in types:
        if member := next(filter(code.place_of, code.resolver.member(Known(owner), parts[-1]).found), None):
            unit = code.unit_of(member)
            name = local_name(unit, member).lower()
            found += [one for one in unit.declared[member.key] if local_name(unit, one).lower() == name]
    return list(dict.fromkeys(found))


def _is_worth_reading(declaration: Declaration) -> bool:
    is_local = declaration.parent is not None and declaration.parent.kind is not Kind.TYPE
    is_forward_type = declaration.kind is Kind.TYPE and "forward" in declaration.flags
    return (
        not is_forward_type
        and declaration.kind is not Kind.TYPE_PARAMETER
        and (not is_local or "body" in declaration.flags)
    )
