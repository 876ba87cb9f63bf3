"""The new texts of a rename, and the reasons to refuse it.

A clash is not predicted but observed: the renamed code is read again, and must name the symbol in the same places.
"""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath

from domain.errors import Code, DaiError
from domain.navigation.families import Family, Kinship, is_member
from domain.navigation.library import is_library_member, is_spelled_as_private
from domain.navigation.meanings import Known, index_of, is_routine
from domain.navigation.references import ATTRIBUTE, MAY_BE_HIDDEN, Hit, References, Role
from domain.navigation.resolver import Resolver
from domain.pascal.lexer import lowered
from domain.pascal.parsing.cursor import RESERVED
from domain.pascal.source import OptionSource, Place
from domain.pascal.syntax import Declaration, Kind, Shape, Use
from domain.text.document import Splice

_TREACHEROUS = "automated inline library on operator out private protected public published result self strict"
_UNUSABLE = RESERVED | frozenset(_TREACHEROUS.split())
_BY_NAME = {"getenumerator": "`for in`", "movenext": "`for in`", "current": "`for in`", "register": "the IDE"}
_LONGEST = 255
_MOST_PLACES = 50_000


def check_new_name(name: str) -> None:
    if not (name.removeprefix("&").isidentifier() and len(name) <= _LONGEST):
        raise DaiError(Code.INVALID_ARGUMENT, "new_name must be one Pascal identifier, without a dot.")
    if name.lower() in _UNUSABLE:
        raise DaiError(Code.INVALID_ARGUMENT, f"{name} has a meaning of its own in Pascal. Choose another name.")


def check_renamable(found: References) -> None:
    if len(found.hits) > _MOST_PLACES:
        raise DaiError(Code.TOO_LARGE, f"It is named in {len(found.hits):,} places; a rename takes {_MOST_PLACES:,}.")
    for hit in found.hits:
        if isinstance(hit.place.file, OptionSource):
            raise DaiError(
                Code.READ_ONLY,
                f"At {_named(hit.place)} a macro of the project's options stands for it. Spell it out there first.",
            )
    for part in found.parts:
        _check_not_tied(part, part.resolver)


def _check_not_tied(found: References, resolver: Resolver) -> None:
    """Raises if something that cannot change asks for the name."""
    family = found.family

    def refuse(one: Declaration, why: str) -> DaiError:
        return DaiError(Code.READ_ONLY, f"At {_at(one, resolver)}, {why}, so its name cannot change.")

    for one in sorted(family.members, key=lambda one: one.position):
        if resolver.unit_of(one.scope) is resolver.system:
            raise refuse(family.target, f"it is tied to {family.key} of the run-time library")
        tokens = one.stream.keys[one.at : one.last]
        if "external" in one.flags and "name" not in tokens[tokens.index("external") :] and "index" not in tokens:
            raise refuse(one, "it is imported by this name")
        is_plain = one.kind is not Kind.OPERATOR and one.key not in _BY_NAME
        if not is_plain and (one.kind is Kind.OPERATOR or _is_called_by_name(one)):
            raise refuse(one, f"{_BY_NAME.get(one.key, 'the compiler')} finds it by this name")
    uses = () if is_member(family.target) else (use for unit in found.units for use in unit.uses.get(family.key, ()))
    for use in filter(_exports_its_name, uses):
        if not family.members.isdisjoint(resolver.meaning(use).found):
            where = _named(resolver.unit_of(use.scope).place(use.position))
            raise DaiError(Code.READ_ONLY, f"{where} exports it by this name. Add a `name` clause there first.")
    for one in family.unseen:
        raise refuse(one, "it overrides or publishes a member whose source is absent")


def unseen_interfaces(family: Family, resolver: Resolver) -> list[str]:
    """Those without source that a renamed method's class implements. One of them may need the name."""
    if any(one.parent and one.parent.shape is Shape.INTERFACE for one in family.members):
        return []
    methods = (one for one in family.members if one.kind in (Kind.PROCEDURE, Kind.FUNCTION) and not one.qualifier)
    owners = {one.parent for one in methods if one.parent and one.parent.shape is Shape.CLASS}
    listed = (one for owner in owners for one in owner.ancestors[1:])
    absent = (one for one in listed if not isinstance([*resolver.lineage(resolver.type_of(one))][-1], Known))
    places = ((resolver.unit_of(one.scope).place(one.position), len(one.key)) for one in absent)
    return sorted({file.text[offset : offset + length] for (file, offset), length in places})


def splices(hits: Sequence[Hit], new_name: str) -> dict[PurePath, list[Splice]]:
    found: dict[PurePath, list[Splice]] = {}
    for hit in hits:
        name = new_name.lstrip("&") if hit.role is Role.FORM or hit.in_string else new_name
        if hit.role is Role.FORM and not name.isascii():
            raise DaiError(Code.INVALID_ARGUMENT, "A form uses this name, so new_name must be ASCII.")
        if hit.is_short and lowered(name).endswith(ATTRIBUTE) and len(name) > len(ATTRIBUTE):
            name = name[: -len(ATTRIBUTE)]
        found.setdefault(hit.place.file.path, []).append(Splice(hit.place.offset, hit.place.offset + hit.length, name))
    return found


def moved(changes: Mapping[PurePath, Sequence[Splice]]) -> dict[tuple[PurePath, int], int]:
    """Where each renamed place starts afterwards."""
    places = {}
    for path, in_file in changes.items():
        shift = 0
        for start, end, text in in_file:
            places[path, start] = start + shift
            shift += len(text) - (end - start)
    return places


def check_same_meaning(renamed: Sequence[Hit], changes: Mapping[PurePath, Sequence[Splice]], after: References) -> None:
    """`after` are the references in the renamed code."""
    places = moved(changes)
    expected = {(hit.place.file.path, places[hit.place.file.path, hit.place.offset]): hit for hit in renamed}
    now = {(hit.place.file.path, hit.place.offset): hit for hit in after.hits}
    for part in after.parts:
        for other in _namesakes(part, part.resolver):
            raise _clash(f"it is declared at {_at(other, part.resolver)} too")
    for place, hit in now.items():
        if hit.is_bound and place not in expected:
            what = "is declared" if hit.role in (Role.DECLARATION, Role.IMPLEMENTATION) else "would change its meaning"
            raise _clash(f"it {what} at {_named(hit.place)}")
    for place, hit in expected.items():
        if not hit.doubt and not (place in now and now[place].is_bound):
            raise _clash(f"at {_named(hit.place)} it would mean something else")
        # A field that loses its `F` is hidden by nothing, unless the libraries are known to have the new name.
        is_safe = is_spelled_as_private(hit.place) and not is_library_member(after.family.key)
        if not hit.doubt and now[place].doubt and not (is_safe and now[place].doubt == MAY_BE_HIDDEN):
            raise _clash(f"at {_named(hit.place)} it might mean something else. {now[place].doubt}".rstrip("."))


def _namesakes(after: References, resolver: Resolver) -> Iterator[Declaration]:
    """Those that a compiler refuses, or that one of the two would hide, even where neither is used."""
    family, kin = after.family, Kinship(resolver)
    containers = {kin.container(one) for one in family.members}
    others = [one for unit in after.units for one in unit.declared.get(family.key, ()) if one not in family.members]
    scopes = {one.scope for one in family.members}
    yield from (one for one in others if kin.container(one) in containers or one.scope in scopes)
    for one in family.members:
        if any(used.name == family.key for used in resolver.unit_of(one.scope).used) and one.scope.outer is None:
            raise _clash(f"the unit of {_at(one, resolver)} uses a unit of that name")
        yield from (above for above in _hidden_by(one, resolver) if above not in family.members)
    yield from (one for one in others if not family.members.isdisjoint(_hidden_by(one, resolver)))


def _hidden_by(declaration: Declaration, resolver: Resolver) -> list[Declaration]:
    unit = resolver.unit_of(declaration.scope)
    routine = declaration.parent
    if is_member(declaration) and declaration.kind not in (Kind.ENUM_VALUE, Kind.CONSTRUCTOR):
        owner = resolver.ancestor(resolver.owner_of(declaration))
    elif routine and is_routine(routine) and unit.expansion.mode in ("objfpc", "fpc"):
        # In these modes, no parameter or local of a method may be named like a field or property.
        owner = resolver.owner_of(routine)
    else:
        return []
    found = resolver.member(owner, declaration.key).found if isinstance(owner, Known) else ()
    visible = [one for one in found if one.visibility != "private" or resolver.unit_of(one.scope) is unit]
    return [one for one in visible if is_member(declaration) or not is_routine(one)]


def _exports_its_name(use: Use) -> bool:
    """It is an entry of an `exports` clause, without a `name` of its own."""
    if use.scope.outer:
        return False
    keys, at = use.stream.keys, index_of(use)
    start, depth = at, 0
    while start and (depth or keys[start] not in (";", "exports")):
        depth += (keys[start] == ")") - (keys[start] == "(")
        start -= 1
    if keys[start] != "exports":
        return False
    for key in keys[at + 1 :]:
        depth += (key == "(") - (key == ")")
        if depth <= 0 and key in ("name", ",", ";"):
            return key != "name"
    return True


def _is_called_by_name(declaration: Declaration) -> bool:
    if declaration.key == "register":
        return declaration.in_interface and declaration.parent is None and is_routine(declaration)
    siblings = declaration.parent.inside.names if declaration.parent and declaration.parent.inside else {}
    return is_member(declaration) and (declaration.key == "getenumerator" or {"movenext", "current"} <= siblings.keys())


def _at(declaration: Declaration, resolver: Resolver) -> str:
    return _named(resolver.unit_of(declaration.scope).place(declaration.position))


def _named(place: Place) -> str:
    return f"{place.file.path}:{place.line}"


def _clash(how: str) -> DaiError:
    return DaiError(Code.NAME_CLASH, f"The new name is taken: {how}. Nothing was changed. Choose another name.")
