"""The commonest declarations of an outline, in one tight loop.

Each shortcut gives what the general rule would. Whatever is at all unusual is left to that rule.
"""

from attrs import define

from domain.pascal.parsing.cursor import MAXIMUM_DEPTH, is_name
from domain.pascal.parsing.routines import DIRECTIVES, ROUTINE_WORDS, Routines
from domain.pascal.parsing.types import STRUCTURES
from domain.pascal.syntax import Declaration, Kind, Shape

LINKAGE = frozenset({"cvar", "external", "weakexternal", "public", "export", "static", "section"})
SECTIONS = {"type": "type", "const": "const", "resourcestring": "const", "var": "var", "threadvar": "var"}
VISIBILITIES = {name: name for name in ("private", "protected", "public", "published")} | {"automated": "published"}
AFTER_NAME = frozenset({":", "=", ",", "<"})
_SIMPLE_DIRECTIVES = DIRECTIVES - {"alias"}
_MAY_CONTINUE = DIRECTIVES | {"[", "public"}
_MAY_CONTINUE_A_MEMBER = _MAY_CONTINUE - {"public"}
_NO_ALIAS = frozenset({*STRUCTURES, "bitpacked"})
_FIELD, _VARIABLE, _CONSTANT = Kind.FIELD, Kind.VARIABLE, Kind.CONSTANT
_PROPERTY, _TYPE, _ALIAS, _POINTER = Kind.PROPERTY, Kind.TYPE, Shape.ALIAS, Shape.POINTER


@define
class Listing:
    """A list of declarations under way."""

    parent: Declaration | None
    found: list[Declaration]
    section: str | None = None
    visibility: str | None = None
    """Set only among members."""
    of_class: bool = False
    is_strict: bool = False

    def copy(self) -> "Listing":
        return Listing(self.parent, self.found, self.section, self.visibility, self.of_class, self.is_strict)


class Skimming(Routines):
    def skim(self, listing: Listing, limit: int) -> None:
        """Stops before the first item that it does not know, that inactive branches stand before, or at `limit`."""
        keys, asides, found, i = self.keys, self.asides, listing.found, self.i
        has_headings = listing.visibility or self.in_interface
        while i < limit and i not in asides:
            key, following = keys[i], keys[i + 1]
            if key in ROUTINE_WORDS:
                one = self._heading_only(listing, i, i + 1) if has_headings else None
            elif following == ":":
                one = self._plain_variable(listing, key, i) if listing.section == "var" else None
            elif following == "=" and listing.section == "const":
                one = self._plain_constant(listing, key, i)
            elif following == "=":
                one = self._plain_type(listing, key, i) if listing.section == "type" else None
            elif key == "property":
                one = self._plain_property(listing, i)
            elif key == "class" and following in ROUTINE_WORDS:
                one = self._heading_only(listing, i, i + 2) if has_headings else None
            elif key in VISIBILITIES and listing.visibility and following not in AFTER_NAME:
                listing.visibility, listing.section, listing.of_class, i = VISIBILITIES[key], "var", False, i + 1
                continue
            elif key in SECTIONS:
                listing.section, listing.of_class, i = SECTIONS[key], False, i + 1
                continue
            else:
                break
            if one is None:
                break
            one.visibility = listing.visibility
            found.append(one)
            i = one.last + 1
        self.i = i

    def _heading_only(self, listing: Listing, first: int, at: int) -> Declaration | None:
        keys, end = self.keys, at + 1
        if "(" < keys[end] < ")":
            end += 1
        if keys[end] == ":" and (keys[end + 1] == "string" or is_name(keys[end + 1])):
            end += 2
        if keys[end] != ";" or end >= self.end or not is_name(keys[at]):
            return None
        flags = [] if at == first + 1 else ["class"]
        while (key := keys[end + 1]) in _SIMPLE_DIRECTIVES:
            after = end + 2
            if keys[after] != ";":
                if key != "external" or keys[after] in AFTER_NAME:
                    return None
                after = keys.index(";", after)
                if after >= self.end or "(" in keys[end:after]:
                    return None
            flags.append(key)
            end = after
        if key in (_MAY_CONTINUE_A_MEMBER if listing.parent else _MAY_CONTINUE) or (
            keys[end + 2] == ";" and key != "end"
        ):
            return None
        routine = Declaration(ROUTINE_WORDS[keys[at - 1]], keys[at].lstrip("&"), self.stream, at, listing.parent)
        routine.first, routine.head, routine.last = first, end, end
        routine.flags = flags
        listing.section, listing.of_class = listing.visibility and "var", False
        return routine

    def _plain_property(self, listing: Listing, i: int) -> Declaration | None:
        keys = self.keys
        end = keys.index(";", i)
        if end >= self.end or not listing.parent or not is_name(keys[i + 1]) or "[" in keys[i:end]:
            return None
        if keys[end + 1] in _MAY_CONTINUE_A_MEMBER or (keys[end + 2] == ";" and keys[end + 1] != "end"):
            return None
        declared = Declaration(_PROPERTY, keys[i + 1].lstrip("&"), self.stream, i + 1, listing.parent)
        declared.first, declared.head, declared.last = i, end, end
        listing.section = listing.visibility and "var"
        return declared

    def _plain_type(self, listing: Listing, key: str, i: int) -> Declaration | None:
        """Another name for a type, or a pointer to one."""
        keys = self.keys
        shape, end = (_POINTER, i + 4) if keys[i + 2] == "^" else (_ALIAS, i + 3)
        if keys[end] != ";" or end >= self.end or keys[end + 1] in _MAY_CONTINUE or keys[end + 2] == ";":
            return None
        if keys[end - 1] in _NO_ALIAS or not is_name(keys[end - 1]) or not is_name(key) or key == "operator":
            return None
        if self.depth >= MAXIMUM_DEPTH:
            return None
        declared = Declaration(_TYPE, key.lstrip("&"), self.stream, i, listing.parent)
        declared.head, declared.last, declared.shape = end, end, shape
        return declared

    def _plain_variable(self, listing: Listing, key: str, i: int) -> Declaration | None:
        keys = self.keys
        if keys[i + 3] != ";" or i + 3 >= self.end or not is_name(key):
            return None
        if keys[i + 4] in LINKAGE and not (listing.visibility and keys[i + 4] == "public"):
            return None
        if listing.of_class or (keys[i + 2] != "string" and not is_name(keys[i + 2])):
            return None
        kind = _FIELD if listing.visibility else _VARIABLE
        variable = Declaration(kind, key.lstrip("&"), self.stream, i, listing.parent)
        variable.head = variable.last = i + 3
        return variable

    def _plain_constant(self, listing: Listing, key: str, i: int) -> Declaration | None:
        keys = self.keys
        end = keys.index(";", i)
        if end >= self.end or keys[end + 1] in LINKAGE or not is_name(key) or (end > i + 3 and "(" in keys[i:end]):
            return None
        constant = Declaration(_CONSTANT, key.lstrip("&"), self.stream, i, listing.parent)
        constant.head = constant.last = end
        return constant
