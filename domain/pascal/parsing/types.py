"""Types, other than the members of a class or record."""

from abc import abstractmethod
from bisect import bisect_right

from domain.pascal.parsing.cursor import is_name, is_word
from domain.pascal.parsing.expressions import OPERATORS
from domain.pascal.parsing.statements import Statements
from domain.pascal.syntax import Declaration, Kind, Scope, Shape, Step, TypeRef, Use

HINTS = frozenset({"deprecated", "platform", "library", "experimental", "unimplemented"})
STRUCTURES = {
    **dict.fromkeys(("class", "object", "objcclass", "cppclass"), Shape.CLASS),
    **dict.fromkeys(("interface", "dispinterface", "objcprotocol"), Shape.INTERFACE),
    "record": Shape.RECORD,
    "objccategory": Shape.HELPER,
}
_CONTINUE_A_RANGE = OPERATORS - {"=", ">", "<", "in"} | {"..", "("}

_ONLY_IN_A_RANGE = frozenset({"..", "*", "div", "shl", "shr"})


class Types(Statements):
    @abstractmethod
    def structure(self, declaration: Declaration) -> None:
        """From behind the keyword to `end`."""

    @abstractmethod
    def signature(self, declaration: Declaration) -> None:
        """Parameters and result."""

    @abstractmethod
    def directives(self, declaration: Declaration) -> None:
        """Those behind a heading."""

    def type(self, parent: Declaration | None) -> TypeRef:
        keys = self.keys
        if is_name(keys[self.i]) and keys[self.i + 1] in (";", ")", ","):
            self.i += 1
            use = self.use(Step.NAME, None, self.i - 1)
            use.is_type = True
            return use
        written = self.unnamed(Kind.TYPE, parent)
        self.define(written)
        written.last = self.i - 1
        return written.type if written.shape is Shape.ALIAS and written.type else written

    def define(self, declaration: Declaration) -> None:
        keys = self.keys
        self.descend()
        if keys[self.i] == "type" and keys[self.i + 1] not in ("helper", "of"):
            declaration.is_distinct = True
            self.i += 1
        self.i += keys[self.i] in ("packed", "bitpacked")
        key = keys[self.i]
        if key in ("class", "type") and keys[self.i + 1] == "of":
            self.i += 2
            declaration.shape, declaration.type = Shape.CLASS_OF, self.type(declaration)
        elif key in STRUCTURES or key == "type":
            self.i += 1
            declaration.shape = STRUCTURES.get(key, Shape.HELPER)
            self.structure(declaration)
        elif key in ("procedure", "function") or (key == "reference" and keys[self.i + 1] == "to"):
            self._procedural(declaration)
        elif self._starts_enumeration():
            self._enumeration(declaration)
        elif key in ("array", "set", "file", "^"):
            self._built_on_another(declaration)
        else:
            self._named_or_range(declaration)
        self.depth -= 1

    def type_name(self) -> Use:
        keys, use = self.keys, None
        while use is None or (keys[self.i] == "." and is_word(keys[self.i + 1])):
            self.i += use is not None
            self.i += keys[self.i] == "specialize" and is_name(keys[self.i + 1])
            if use is None and keys[self.i] not in ("string", "file") and not is_name(keys[self.i]):
                raise self.stumble("A type")
            self.i += 1
            use = self.use(Step.MEMBER if use else Step.NAME, use, self.i - 1)
            use.is_type = True
            if keys[self.i] == "<":
                use.generics = self.type_arguments()
        return use

    def type_arguments(self) -> list[TypeRef]:
        self.descend()
        found: list[TypeRef] = []
        while self.accept("," if found else "<"):
            found.append(self.type_name() if is_word(self.keys[self.i]) else self.expression())
        self.expect(">")
        self.depth -= 1
        return found

    def type_parameters(self, owner: Declaration) -> None:
        """Declares them in the scope at hand."""
        found: list[Declaration] = []
        unconstrained = 0
        while self.accept("<") if not found else self.accept(",") or self.accept(";"):
            self.attributes()
            self.accept("const")
            found.append(self.declare(Kind.TYPE_PARAMETER, self.name(), owner))
            if self.accept(":"):
                constraints = self._constraints()
                for parameter in found[unconstrained:]:
                    parameter.ancestors = constraints
                unconstrained = len(found)
        self.expect(">")
        owner.generics = found

    def hints(self) -> None:
        keys = self.keys
        while keys[self.i] in HINTS and keys[self.i + 1] not in (":", ","):
            self.i += 1
            if keys[self.i][:1] in ("'", "#"):
                self.expression(stops_at_equals=True)

    def _constraints(self) -> list[Use]:
        named = []
        while True:
            if self.keys[self.i] in ("class", "record", "constructor", "interface", "unmanaged"):
                self.i += 1
            else:
                named.append(self.type_name())
            if not self.accept(","):
                return named

    def _procedural(self, declaration: Declaration) -> None:
        self.i += 3 if self.keys[self.i] == "reference" else 1
        declaration.shape = Shape.PROCEDURAL
        with self.inside(Scope(self.scope)):
            self.signature(declaration)
        self.directives(declaration)
        if self.accept("of") or self.accept("is"):
            if not self.accept("nested"):
                self.expect("object")
            self.directives(declaration)

    def _starts_enumeration(self) -> bool:
        """`(Low)..High` is a range."""
        opener, name, sign, behind = self.keys[self.i : self.i + 4]
        return opener == "(" and is_name(name) and sign in (",", ")", "=", ":=") and behind not in _ONLY_IN_A_RANGE

    def _index_types(self, array: Declaration) -> int:
        """Up to and with `]`. Returns their number."""
        count = 0
        while count == 0 or self.accept(","):
            count += 1
            if self._starts_enumeration() and self.keys[self.i + 2] == ",":
                self.type(array)
                continue
            self.expression()
            if self.accept(".."):
                self.expression()
        self.expect("]")
        return count

    def _enumeration(self, declaration: Declaration) -> None:
        if not self.thorough and self._plain_enumeration(declaration):
            return
        switches = self.unit.expansion.scoped_enums
        last_switch = bisect_right(switches, (self.stream.starts[self.i], True))
        visible: Scope = self.scope
        while visible.outer and visible.owner and visible.owner.kind is Kind.TYPE:
            visible = visible.outer
        values: list[Declaration] = []
        declaration.shape, declaration.members = Shape.ENUM, values
        inside = declaration.inside = Scope(self.scope, declaration)
        is_scoped = last_switch and switches[last_switch - 1][1]

        def value() -> None:
            self.accept(",")
            values.append(self.declare(Kind.ENUM_VALUE, self.name(), declaration, inside if is_scoped else visible))
            values[-1].type = declaration
            if not is_scoped:
                inside.names.setdefault(values[-1].key, []).append(values[-1])
            if self.accept("=") or self.accept(":="):
                self.expression()
            values[-1].head = values[-1].last = self.i - 1

        while self.accept("," if values else "("):
            self.visit_asides(value)
            value()
            self.visit_asides(value)
        self.expect(")")

    def _plain_enumeration(self, declaration: Declaration) -> bool:
        """For an outline: names alone, with no inactive branch among them."""
        keys, first = self.keys, self.i + 1
        end = first + 1
        while keys[end] == "," and is_name(keys[end + 1]):
            end += 2
        if keys[end] != ")" or (self.asides and not self.asides.keys().isdisjoint(range(first, end + 1))):
            return False
        declaration.shape, self.i = Shape.ENUM, end + 1
        kind, stream = Kind.ENUM_VALUE, self.stream
        declaration.members = [
            Declaration(kind, keys[at].lstrip("&"), stream, at, declaration) for at in range(first, end, 2)
        ]
        return True

    def _built_on_another(self, declaration: Declaration) -> None:
        key = self.keys[self.i]
        self.i += 1
        declaration.shape = {"array": Shape.ARRAY, "set": Shape.SET, "^": Shape.POINTER}.get(key, Shape.OTHER)
        if key == "array" and self.accept("["):
            declaration.dimensions = self._index_types(declaration)
        if key == "file" and self.keys[self.i] != "of":
            return
        if key != "^":
            self.expect("of")
        if not self.accept("const"):
            declaration.type = self.type(declaration)

    def _named_or_range(self, declaration: Declaration) -> None:
        keys = self.keys
        declaration.shape = Shape.OTHER
        if is_name(keys[self.i]) or keys[self.i] == "string":
            named = self.type_name()
            if keys[self.i] not in _CONTINUE_A_RANGE:
                declaration.shape, declaration.type = Shape.ALIAS, named
                if named.key == "string" and self.accept("["):
                    self.expressions("]")
                return
            step: Use | None = named
            while step:
                step.is_type, step = False, step.base
            self._operations(self._designator(named), stops_at_equals=True)
        else:
            self.expression(stops_at_equals=True)
        if self.accept(".."):
            self.expression(stops_at_equals=True)
