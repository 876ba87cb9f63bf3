"""Lists of declarations: in a unit, in a routine, and in a class or record."""

from abc import abstractmethod
from functools import partial

from attrs import evolve

from domain.pascal.parsing.cursor import END, is_name, is_number
from domain.pascal.parsing.routines import ROUTINE_WORDS
from domain.pascal.parsing.skimming import AFTER_NAME, LINKAGE, SECTIONS, VISIBILITIES, Listing, Skimming
from domain.pascal.syntax import Declaration, Kind, Scope, Shape, Use

_BLOCK_STARTS = frozenset({"begin", "asm", "initialization", "finalization", "implementation", "end", END})
_AFTER_LAST_FIELD = frozenset({"end", ")", "strict", *VISIBILITIES})
_STOPS = _BLOCK_STARTS | SECTIONS.keys() | ROUTINE_WORDS.keys() | {"property"}


class Sections(Skimming):
    @abstractmethod
    def unit_clause(self) -> bool:
        """Takes `uses` and its like, if it stands here."""

    def local_declarations(self, owner: Declaration) -> None:
        owner.members = found = list[Declaration]()
        self.declarations(Listing(owner, found))

    def declarations(self, listing: Listing, limit: int | None = None) -> None:
        """With `limit`, it begins no item at that token or behind it."""
        keys, limit = self.keys, self.end if limit is None else limit

        def item() -> None:
            self.item(listing)

        while True:
            if not self.thorough:
                self.skim(listing, limit)
            if self.asides:
                if self.thorough:
                    self.read_remaining_asides(self.i)
                for aside in self.asides.pop(self.i, ()):
                    if aside.keys or aside.asides:
                        self.read_aside(aside, partial(self.item, listing.copy()))
            if self.i >= limit or keys[self.i] in _BLOCK_STARTS or (keys[self.i] == ")" and listing.visibility):
                return
            self.guarded(item, _STOPS)

    def item(self, listing: Listing) -> None:
        keys = self.keys
        key, following = keys[self.i], keys[self.i + 1]
        if listing.section and following in AFTER_NAME and is_name(key) and not self.starts_operator():
            self._in_section(listing)
        elif key in ROUTINE_WORDS or self.starts_routine():
            self._routine(listing)
        elif key == "property" or (key == "class" and following == "property"):
            self._add(listing, self.property_declaration(listing.parent))
            listing.section = listing.visibility and "var"
        elif key in SECTIONS or (key == "class" and following in SECTIONS):
            listing.of_class = self.accept("class")
            listing.section = SECTIONS[keys[self.i]]
            self.i += 1
        elif key == "[":
            self.attributes()
        elif not (self._in_structure(listing) if listing.visibility else self._outside_structures(listing)):
            self._misfit(listing)

    def structure(self, declaration: Declaration) -> None:
        keys = self.keys
        while keys[self.i] in ("abstract", "sealed", "external") and keys[self.i + 1] not in (":", ","):
            self.i += 3 if keys[self.i + 1] == "name" else 1
        is_helper = keys[self.i] == "helper" and keys[self.i + 1] in ("for", "(")
        self.i += is_helper
        if self.thorough:
            declaration.inside = Scope(self.scope, declaration)
        self._ancestors(declaration, is_helper)
        declaration.head = self.i - 1
        if keys[self.i] == ";" and declaration.shape is not Shape.RECORD:
            declaration.flags = () if declaration.ancestors else ("forward",)
            return
        declaration.members = found = list[Declaration]()
        outer, self.scope = self.scope, declaration.inside or self.scope
        self.declarations(Listing(declaration, found, "var", "public"))
        self.scope = outer
        self.expect("end")
        if keys[self.i] == "align" and keys[self.i + 1] != ":":
            self.i += 1
            self.expression(stops_at_equals=True)

    def _ancestors(self, declaration: Declaration, is_helper: bool) -> None:
        first = self.i + 1
        if self.keys[self.i] == "(":
            declaration.ancestors = ancestors = list[Use]()
            while self.accept("," if ancestors else "("):
                ancestors.append(self.type_name())
            declaration.ancestor_span = (first, self.i - 1)
            self.expect(")")
        if is_helper:
            self.expect("for")
            first = self.i
            declaration.shape, declaration.type = Shape.HELPER, self.type_name()
            declaration.ancestor_span = (first, self.i - 1)
        elif declaration.shape is Shape.HELPER and declaration.ancestors:
            # An Objective-C category names the class that it extends as if that were its ancestor.
            declaration.type, declaration.ancestors = declaration.ancestors[0], ()

    def _in_structure(self, listing: Listing) -> bool:
        keys = self.keys
        if keys[self.i] == "case":
            self._variants(listing)
            return True
        at = self.i + (keys[self.i] == "strict")
        if keys[at] not in VISIBILITIES and keys[at] not in ("required", "optional"):
            return False
        listing.visibility = VISIBILITIES.get(keys[at], "public")
        listing.is_strict = at > self.i
        listing.section, listing.of_class, self.i = "var", False, at + 1
        return True

    def _outside_structures(self, listing: Listing) -> bool:
        if not self.accept("label"):
            return self.unit_clause()
        while True:
            if is_number(self.keys[self.i]):
                self.i += 1
            else:
                self.declare(Kind.LABEL, self.name(), listing.parent)
            if not self.accept(","):
                self.semicolon()
                return True

    def _misfit(self, listing: Listing) -> None:
        key = self.keys[self.i]
        if key == "generic" and listing.section == "type":
            self.i += 1
            self._in_section(listing)
        elif key in ("begin", "asm"):
            self.block()
        elif key == ";":
            self.i += 1
        elif listing.section and is_name(key):
            self.pass_over()
            raise self.stumble("':'" if listing.section == "var" else "'='")
        else:
            raise self.stumble("A declaration")

    def _routine(self, listing: Listing) -> None:
        routine = self.routine_declaration(listing.parent)
        listing.section, listing.of_class = listing.visibility and "var", False
        if routine:
            self._add(listing, routine)
            if not (listing.visibility or self.in_interface):
                self.body(routine)

    def _in_section(self, listing: Listing) -> None:
        if listing.section == "var":
            self._variables(listing)
        elif listing.section == "const":
            self._constant(listing)
        else:
            self._type(listing)

    def _variables(self, listing: Listing) -> None:
        keys, names = self.keys, [self.name()]
        while self.accept(","):
            names.append(self.name())
        self.expect(":")
        kind = Kind.FIELD if listing.visibility else Kind.VARIABLE
        declared = [self._add(listing, self.declare(kind, at, listing.parent)) for at in names]
        written = self.type(declared[0])
        if keys[self.i] != ";":
            self.hints()
            if self.accept("absolute"):
                self.expression()
                self.hints()
            self._value(declared[0])
        while (at := self.i + (keys[self.i] == ";")) and keys[at] in LINKAGE and self._is_linkage(listing, at):
            self.i = at + 1
            self._directive_arguments("external")
        for one in declared:
            one.type, one.first, one.head, one.last = written, names[0], self.i, self.i
            if listing.of_class:
                one.flags = ("class",)
        if not (listing.visibility and keys[self.i] in _AFTER_LAST_FIELD):
            self.semicolon()

    def _is_linkage(self, listing: Listing, at: int) -> bool:
        keys = self.keys
        return keys[at + 1] not in (":", ",") and not (listing.visibility and keys[at] == "public")

    def _constant(self, listing: Listing) -> None:
        declared = self._add(listing, self.declare(Kind.CONSTANT, self.name(), listing.parent))
        if self.accept(":"):
            declared.type = self.type(declared)
            self.hints()
        if self.keys[self.i] != "=":
            raise self.stumble("'='")
        self._value(declared)
        while self.keys[self.i + 1] in LINKAGE and self.keys[self.i + 2] in (";", "name") and not listing.visibility:
            self.i += 2
            self._directive_arguments("external")
        declared.head = declared.last = self.i
        self.semicolon()

    def _value(self, declared: Declaration) -> None:
        if not self.accept("="):
            return
        if not self.thorough:
            self.skip_to_semicolon()
        elif declared.kind is Kind.CONSTANT and declared.type is None:
            declared.value = self.expression()
        else:
            self.typed_value(declared)
        self.hints()

    def _type(self, listing: Listing) -> None:
        keys = self.keys
        declared = self._add(listing, self.declare(Kind.TYPE, self.name(), listing.parent))
        outer = self.scope
        if keys[self.i] == "<":
            self.scope = Scope(outer)
            self.type_parameters(declared)
        self.expect("=")
        self.define(declared)
        self.scope = outer
        self.hints()
        if declared.shape in (Shape.ALIAS, Shape.POINTER) and keys[self.i] == ";":
            self.directives(declared)
        declared.last = self.i
        declared.head = declared.head if declared.head > declared.at else self.i
        self.semicolon()

    def _variants(self, listing: Listing) -> None:
        keys = self.keys
        self.descend()
        self.i += 1
        tag = None
        if keys[self.i + 1] == ":":
            tag = self._add(listing, self.declare(Kind.FIELD, self.name(), listing.parent))
            self.i += 1
        written = self.type(listing.parent)
        if tag:
            tag.type, tag.head, tag.last = written, self.i - 1, self.i - 1
        self.expect("of")

        def variant() -> None:
            self.expression()
            while self.accept(",") or self.accept(".."):
                self.expression()
            self.expect(":")
            self.expect("(")
            self.declarations(evolve(listing, section="var"))
            self.expect(")")
            self.accept(";")

        while self.visit_asides(variant) or keys[self.i] not in ("end", ")"):  # type: ignore[func-returns-value]
            variant()
        self.depth -= 1

    def _add(self, listing: Listing, declaration: Declaration) -> Declaration:
        declaration.visibility = listing.visibility
        if listing.is_strict and self.thorough:
            declaration.is_strict = True
        listing.found.append(declaration)
        return declaration
