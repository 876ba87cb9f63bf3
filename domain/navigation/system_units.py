"""The units that every source uses without naming them: System, and those that Free Pascal's mode adds.

Where their source is installed it comes first. DAI's own outline of the library stays behind it, for what that lacks.
"""

from domain.navigation.library import OF_ANY_TYPE, system_unit
from domain.navigation.meanings import Units, root_of
from domain.pascal.syntax import Declaration, Shape, Unit

SYSTEM = "system"
_ROOTS = {Shape.CLASS: ("tobject",), Shape.INTERFACE: ("iinterface", "iunknown")}
"""Free Pascal's IInterface is an alias of its IUnknown, and Delphi has it the other way round."""


class SystemUnits:
    def __init__(self, units: Units) -> None:
        self._units = units
        self._implied: dict[Unit, list[tuple[str, Unit]]] = {}

    def of(self, user: Unit) -> list[tuple[str, Unit]]:
        """Returns each with its name, the strongest first."""
        if user not in self._implied:
            names = () if user is system_unit() else user.expansion.implied_units
            found = [(name, unit) for name in names if (unit := self._units.used(name, user))]
            whole = [(name, unit) for name, unit in found if name != SYSTEM or _is_system(unit)]
            self._implied[user] = [*whole, (SYSTEM, system_unit())]
        return self._implied[user]

    def root_above(self, declaration: Declaration, unit: Unit) -> Declaration | None:
        """Returns what a class or interface of that unit descends from if it names no ancestor."""
        keys = _ROOTS.get(declaration.shape or Shape.OTHER)
        if keys is None or declaration.stream.keys[declaration.head] == "object":
            return None
        if _is_system(unit):
            is_root = declaration.key in keys and declaration.scope is root_of(declaration.scope)
            return None if is_root else _root_in(unit, keys)
        systems = (other for name, other in self.of(unit) if name == SYSTEM)
        return next(filter(None, (_root_in(system, keys) for system in systems)), None)


def is_offered(declaration: Declaration, unit: Unit) -> bool:
    """Whether a unit's declaration is one for its users. System declares some names only for other compilers."""
    if unit.name.lower() != SYSTEM:
        return True
    return not declaration.inactive and declaration.key not in OF_ANY_TYPE


def _is_system(unit: Unit) -> bool:
    """Without its includes it would hide DAI's outline, and have nothing in its place."""
    return unit.name.lower() == SYSTEM and _root_in(unit, _ROOTS[Shape.CLASS]) is not None


def _root_in(system: Unit, keys: tuple[str, ...]) -> Declaration | None:
    named = (declaration for key in keys for declaration in system.scope.names.get(key, ()))
    full = (root for root in named if root.shape in _ROOTS and "forward" not in root.flags and not root.inactive)
    return next(full, None)
