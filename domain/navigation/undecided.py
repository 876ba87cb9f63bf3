"""Why a name is in doubt where DAI cannot tell which branch of a conditional the compiler takes."""

from collections.abc import Collection

from domain.navigation.meanings import Meaning
from domain.navigation.resolver import Resolver
from domain.pascal.source import Undecided
from domain.pascal.syntax import Declaration, Unit, Use


def doubt_at(unit: Unit, position: int) -> str | None:
    """For a name that stands in such a branch."""
    return _worded("It stands in", unit.expansion.undecided_at(position))


def doubt_of_use(use: Use, meaning: Meaning, resolver: Resolver) -> str | None:
    """For a name that stands in such a branch, or that is declared in one or in a unit that only one uses."""
    unit = resolver.unit_of(use.scope)
    if doubt := doubt_at(unit, use.position):
        return doubt
    for declaration in meaning.found[:1]:
        if branch := _only_branch(declaration, resolver):
            return _worded("Its declaration stands in", branch)
        if unit.expansion.undecided and use.base is None:
            source = resolver.unit_of(declaration.scope)
            entries = (used for used in unit.used if f".{source.name.lower()}".endswith(f".{used.name}"))
            branches = [unit.expansion.undecided_at(used.position) for used in entries]
            if len(branches) == 1:
                return _worded("Its unit is named in", branches[0])
    return None


def doubt_of_other(use: Use, meaning: Meaning, symbol: Collection[Declaration], resolver: Resolver) -> str | None:
    """For a name that means something else with the branches at hand. `symbol` are the declarations in question."""
    unit = resolver.unit_of(use.scope)
    for declaration in symbol:
        source = resolver.unit_of(declaration.scope)
        is_in_sight = source is unit or (declaration.in_interface and source in dict(resolver.imports(use)).values())
        if not is_in_sight or (use.base is not None and declaration.scope.outer is None):
            continue
        is_hidden = declaration.scope.outer is None and any(found.scope.outer for found in meaning.found)
        deciding = [*meaning.found[:1]]
        if declaration.inactive and not is_hidden:
            deciding.append(declaration)
        if branch := next(filter(None, (_only_branch(other, resolver) for other in deciding)), None):
            return _worded("It may mean this symbol, as a declaration of the name stands in", branch)
    return None


def _only_branch(declaration: Declaration, resolver: Resolver) -> Undecided | None:
    """A symbol that several branches declare is there whichever is taken."""
    branch = resolver.unit_of(declaration.scope).expansion.undecided_at(declaration.position)
    namesakes = declaration.scope.names.get(declaration.key, ()) if branch else ()
    return branch if all(other.stream is declaration.stream for other in namesakes) else None


def _worded(start: str, branch: Undecided | None) -> str | None:
    if branch is None:
        return None
    return f"{start} a branch of {' '.join(branch.directive.split())}, which DAI cannot work out."
