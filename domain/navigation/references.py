"""Every place that names a symbol."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum, auto
from pathlib import PurePath
from typing import NamedTuple, Protocol

from attrs import evolve, field, frozen

from domain.errors import Code, DaiError
from domain.forms.tree import Form
from domain.navigation import directives, undecided
from domain.navigation.branches import Branches
from domain.navigation.families import Family, Kinship, family_of, is_confined, is_member
from domain.navigation.form_names import FormNames
from domain.navigation.library import is_spelled_as_private
from domain.navigation.meanings import Known, Meaning, Units, index_of, is_routine
from domain.navigation.resolver import Resolver
from domain.pascal.source import Place, SourceFile
from domain.pascal.syntax import Declaration, Kind, Shape, Step, Unit, Use

ATTRIBUTE = "attribute"
MAY_BE_HIDDEN = "A type whose source is absent may have a member of this name."
_MACRO = "A macro has this name too, and may replace it with other defines."
_SPLIT = "Another project compiles this file too, and there the name means something else."
At = tuple[PurePath, int]
_MOST_OVERLOADS = 1000
"""With their bodies. Each call is compared with each."""


class FormFile(NamedTuple):
    file: SourceFile
    """A binary form as text."""
    form: Form
    unit: Unit | None


class Codebase(Units, Protocol):
    def units_with(self, words: Sequence[str]) -> list[Unit]:
        """The workspace's units that hold any of the words, themselves or in an include, and maybe others."""

    def forms_with(self, word: str) -> list[FormFile]: ...


class Certainty(StrEnum):
    CERTAIN = auto()
    POSSIBLE = auto()


class Role(StrEnum):
    DECLARATION = auto()
    IMPLEMENTATION = auto()
    USE = auto()
    FORM = auto()


@frozen
class Hit:
    place: Place
    length: int
    """With any `&`."""
    role: Role
    doubt: str | None = None
    inactive: bool = False
    is_short: bool = False
    """An attribute's name without its `Attribute`."""
    is_bound: bool = True
    """The scope rules lead to the symbol, if only with a doubt."""
    in_string: bool = False

    @property
    def at(self) -> "At":
        return self.place.file.path, self.place.offset

    @property
    def certainty(self) -> Certainty:
        return Certainty.POSSIBLE if self.doubt else Certainty.CERTAIN


@frozen
class References:
    family: Family
    hits: tuple[Hit, ...]
    units: tuple[Unit, ...]
    resolver: Resolver
    misses: Mapping[At, bool] = field(factory=dict)
    """Where the name means something else, and whether that is inactive code."""
    parts: tuple["References", ...] = ()
    """If these are merged from several readings of the code: those."""


def references(
    target: Declaration, codebase: Codebase, resolver: Resolver, tied: Sequence[Declaration] = ()
) -> References:
    """Finds them in one reading of the code. `tied` must share the name, as another reading has shown."""
    if len(target.scope.names.get(target.key, ())) > _MOST_OVERLOADS:
        raise DaiError(
            Code.TOO_LARGE, f"Its scope declares this name over {_MOST_OVERLOADS:,} times. Use source_search."
        )
    units = _units(target, codebase, resolver)
    family = _family(target, tied, units, resolver)
    branches = Branches(resolver)
    found = []
    for unit in units:
        in_unit = _in_unit(unit, family, resolver, branches)
        is_macro = unit.expansion.macro(family.key) is not None
        found += [(evolve(hit, doubt=_MACRO) if is_macro else hit, counts) for hit, counts in in_unit]
    doubt = "It stands in a compiler directive."
    places = (place for unit in units for place in directives.places(target, unit))
    found += [(Hit(place, len(target.key), Role.USE, doubt, is_bound=False), True) for place in places]
    if not is_confined(target):
        found += [hit for form in codebase.forms_with(target.key) for hit in _in_form(form, family, resolver)]
    hits = _merged(found)
    hit_places = {hit.at for hit in hits}
    active_last = sorted((hit for hit, _ in found), key=lambda hit: not hit.inactive)
    misses = {hit.at: hit.inactive for hit in active_last if hit.at not in hit_places}
    return References(family, hits, tuple(units), resolver, misses)


def combined(parts: Sequence[References]) -> list[Hit]:
    """Merges the hits of several projects. A hit is in doubt if one of them means something else by it."""
    missed: dict[At, set[bool]] = {}
    for part in parts:
        for at, is_inactive in part.misses.items():
            missed.setdefault(at, set()).add(is_inactive)
    hits = []
    for hit in merged_readings(hit for part in parts for hit in part.hits):
        misses = missed.get(hit.at, set())
        if hit.inactive and False in misses:
            continue
        is_split = hit.inactive in misses and not hit.doubt
        hits.append(evolve(hit, doubt=_SPLIT) if is_split else hit)
    return hits


def merged_readings(hits: Iterable[Hit]) -> list[Hit]:
    """Keeps one hit for each place: an active one before an inactive one, and then a certain one."""
    best: dict[At, Hit] = {}
    for hit in sorted(hits, key=lambda hit: (hit.inactive, hit.doubt is not None, not hit.is_bound)):
        best.setdefault(hit.at, hit)
    return sorted(best.values(), key=lambda hit: (str(hit.place.file.path), hit.place.offset))


def words_of(target: Declaration) -> list[str]:
    """Returns how the symbol can be spelled."""
    return sorted({target.key, *_short_keys(target)})


def _family(target: Declaration, tied: Sequence[Declaration], units: Sequence[Unit], resolver: Resolver) -> Family:
    family = family_of(target, units, resolver)
    for declaration in tied:
        if declaration not in family.members:
            other = family_of(declaration, units, resolver)
            family = Family(target, family.members | other.members, family.unseen + other.unseen)
    return family


def _units(target: Declaration, codebase: Codebase, resolver: Resolver) -> list[Unit]:
    own = resolver.unit_of(target.scope)
    is_shared = own.place(target.position).file is not own.expansion.file
    if is_confined(target) and not is_shared:
        return [own]
    words = set(words_of(target))
    while True:
        units = [resolver.admit(unit) for unit in dict.fromkeys([own, *codebase.units_with(sorted(words))])]
        # A class may take an interface's method from its ancestor, in a unit that never spells the method's name.
        interfaces = (one for unit in units for one in unit.types() if one.shape is Shape.INTERFACE)
        kin = Kinship(resolver)
        more = {
            one.key for one in interfaces if is_routine(target) and any(kin.interface_methods(Known(one), target.key))
        }
        if more <= words:
            return units
        words |= more


def _short_keys(target: Declaration) -> list[str]:
    is_attribute = target.kind is Kind.TYPE and target.key.endswith(ATTRIBUTE) and target.key != ATTRIBUTE
    return [target.key.removesuffix(ATTRIBUTE)] if is_attribute else []


def _in_unit(unit: Unit, family: Family, resolver: Resolver, branches: Branches) -> Iterator[tuple[Hit, bool]]:
    """Each with whether it names the symbol. An include can mean one thing in one unit, and another in the next."""
    for one in unit.declared.get(family.key, ()):
        role = (
            Role.IMPLEMENTATION
            if one.qualifier or ("body" in one.flags and resolver.headings(one))
            else Role.DECLARATION
        )
        is_lost = (
            one.qualifier is not None and not isinstance(resolver.owner_of(one), Known) and is_member(family.target)
        )
        doubt = "Its class is not known." if is_lost and one not in family.members else None
        doubt = doubt or undecided.doubt_at(unit, one.position)
        place = unit.place(one.position)
        yield Hit(place, _length(place, one.key), role, doubt, one.inactive), one in family.members or is_lost
    short = [use for key in _short_keys(family.target) for use in unit.uses.get(key, ()) if use.is_attribute]
    for use in (*unit.uses.get(family.key, ()), *short):
        meaning, place = resolver.meaning(use), unit.place(use.position)
        if use.step is Step.UNREAD and _is_mnemonic(use, place):
            continue
        is_bound = not family.members.isdisjoint(meaning.found)
        doubt = _doubt_of_bound(use, meaning, family, unit) if is_bound else _doubt_of_other(use, meaning, family, unit)
        if doubt is None:
            doubt = _doubt_of_branches(use, is_bound, family, branches)
        if doubt is None and is_bound:
            doubt = undecided.doubt_of_use(use, meaning, resolver)
        elif doubt is None:
            doubt = undecided.doubt_of_other(use, meaning, family.members, resolver)
        hit = Hit(place, _length(place, use.key), Role.USE, doubt, use.stream.inactive, use.key != family.key, is_bound)
        yield hit, is_bound or doubt is not None


def _is_mnemonic(use: Use, place: Place) -> bool:
    """A word that opens a line of assembler, such as `ADD`, and is no label."""
    keys, at = use.stream.keys, index_of(use)
    if keys[at + 1] == ":" or place.file.text[place.file.line_starts[place.line - 1] : place.offset].strip():
        return False
    return next((keys[one] for one in range(at, -1, -1) if keys[one] in ("asm", "begin", "end")), "") == "asm"


def _doubt_of_bound(use: Use, meaning: Meaning, family: Family, unit: Unit) -> str | None:
    if use.step is Step.UNREAD:
        return "It stands in assembler, or in code that could not be parsed."
    if meaning.may_be_foreign and not use.stream.inactive and all(one.inactive for one in meaning.found):
        return "Only an inactive branch declares it, so with these defines it may mean a library's."
    is_out_of_reach = family.target.kind is Kind.FIELD and is_spelled_as_private(unit.place(use.position))
    if meaning.may_be_any or (meaning.may_be_foreign and not is_out_of_reach):
        return MAY_BE_HIDDEN
    return None if family.members.issuperset(meaning.found) else "It may call another overload."


def _doubt_of_branches(use: Use, is_bound: bool, family: Family, branches: Branches) -> str | None:
    if not is_bound:
        may_be = not family.members.isdisjoint(branches.meanings(use))
        return "It means this symbol with other conditional defines." if may_be else None
    # For active code, the defines at hand have the last word.
    if use.stream.inactive and not family.members.issuperset(branches.meanings(use)):
        return "With the defines that make this code active, it may mean something else."
    return None


def _doubt_of_other(use: Use, meaning: Meaning, family: Family, unit: Unit) -> str | None:
    target = family.target
    if is_member(target) and target.kind is not Kind.ENUM_VALUE and (target.kind is Kind.TYPE or not use.is_type):
        if use.step is Step.UNREAD:
            return "It stands in assembler, or in code that could not be parsed."
        return "The type that it is a member of is not known." if meaning.may_be_any else None
    is_loose = use.stream.inactive or unit.kind == "include" or unit.expansion.missing or unit.problems
    if is_loose and use.base is None and not (meaning.found or meaning.namespace or is_confined(target)):
        return "No declaration is in sight here, but this code is inactive or incomplete."
    return None


def _in_form(form: FormFile, family: Family, resolver: Resolver) -> Iterator[tuple[Hit, bool]]:
    target = family.target
    could_be_stored = target.kind is Kind.ENUM_VALUE or (
        target.kind in (Kind.PROPERTY, Kind.FIELD)
        and any(one.visibility in ("public", "published") for one in family.members)
    )
    for word, meaning in FormNames(form.form, resolver.admit(form.unit or resolver.system), resolver):
        if word.text.lower() == family.key:
            is_bound = not family.members.isdisjoint(meaning.found)
            doubt = None
            if form.unit is None:
                doubt = "The unit of this form was not found."
            elif meaning.namespace and target.kind is Kind.VARIABLE:
                doubt = "It names a form whose unit is not used there."
            elif meaning.may_be_any and could_be_stored and not is_bound:
                doubt = "The class that it belongs to is not known."
            hit = Hit(Place(form.file, word.start), word.end - word.start, Role.FORM, doubt, is_bound=is_bound)
            yield hit, is_bound or doubt is not None


def _length(place: Place, key: str) -> int:
    text = place.file.text[place.offset : place.offset + 3]
    return len(key) + len(text) - len(text.lstrip("&"))


def _merged(found: Iterable[tuple[Hit, bool]]) -> tuple[Hit, ...]:
    by_place: dict[tuple[str, int], list[tuple[Hit, bool]]] = {}
    for hit, counts in found:
        by_place.setdefault((str(hit.place.file.path), hit.place.offset), []).append((hit, counts))
    merged = []
    for _, every in sorted(by_place.items()):
        # What the compiler reads outweighs what it skips.
        readings = [one for one in every if not one[0].inactive] or every
        if hits := sorted((hit for hit, counts in readings if counts), key=lambda hit: hit.doubt is None):
            is_split = len(hits) < len(readings) and not hits[0].doubt
            merged.append(
                evolve(hits[0], doubt="This include or macro means something else where it is used again.")
                if is_split
                else hits[0]
            )
    return tuple(merged)
