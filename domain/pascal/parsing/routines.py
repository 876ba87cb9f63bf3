"""Headings of routines and properties, and the bodies that follow them."""

from abc import abstractmethod

from domain.pascal.parsing.cursor import END, is_name, is_number, is_word
from domain.pascal.parsing.types import HINTS, Types
from domain.pascal.syntax import Declaration, Kind, Scope, Step, Use

ROUTINE_WORDS = {kind.value: kind for kind in (Kind.PROCEDURE, Kind.FUNCTION, Kind.CONSTRUCTOR, Kind.DESTRUCTOR)}
_DIRECTIVES = """
    abstract alias assembler cdecl compilerproc cppdecl dispid dynamic enumerator export external far final forward
    hardfloat inline interrupt iocheck local message ms_abi_cdecl ms_abi_default mwpascal near noinline noreturn
    nostackframe oldfpccall overload override pascal register reintroduce rtlproc safecall softfloat static stdcall
    syscall sysv_abi_cdecl sysv_abi_default unsafe varargs vectorcall virtual weakexternal winapi
"""
DIRECTIVES = frozenset(_DIRECTIVES.split()) | HINTS
_CONVENTIONS = frozenset({"cdecl", "stdcall", "safecall", "winapi"})
_LINKAGE = frozenset({"name", "index", "delayed", "dependency", "public", "resident"})
_IMPORTED = frozenset({"external", "weakexternal", "internproc", "syscall"})
_ACCESSORS = frozenset({"read", "write", "stored", "add", "remove"})
SPECIFIERS = _ACCESSORS | {"index", "default", "nodefault", "implements", "readonly", "writeonly", "dispid"}
_MODIFIERS = frozenset({"var", "const", "out", "constref"})


class Routines(Types):
    @abstractmethod
    def local_declarations(self, owner: Declaration) -> None:
        """Those before a routine's block."""

    def starts_routine(self) -> bool:
        keys, i = self.keys, self.i
        i += keys[i] == "generic"
        i += keys[i] == "class"
        return keys[i] in ROUTINE_WORDS or (keys[i] == "operator" and keys[i + 1] not in (":", ",", "."))

    def starts_operator(self) -> bool:
        """Tells Free Pascal's `operator = (A, B: T)` from a constant, type or variable that is named Operator."""
        keys, i = self.keys, self.i
        if keys[i] != "operator" or keys[i + 1] in (":", ","):
            return False
        parameters = "".join(keys[i + 2 : i + 12]).partition(")")[0]
        return keys[i + 1] != "=" or (parameters.startswith("(") and ":" in parameters)

    def routine_declaration(self, parent: Declaration | None) -> Declaration | None:
        """None for a class's `procedure IFoo.Bar = Baz`."""
        keys, first = self.keys, self.i
        self.i += keys[self.i] == "generic"
        flags = ["class"] if self.accept("class") else []
        kind = ROUTINE_WORDS.get(keys[self.i], Kind.OPERATOR)
        self.i += 1
        outer, inside = self.scope, Scope(self.scope)
        qualifier = self._qualifier(inside) if keys[self.i + 1] in (".", "<") else None
        if qualifier and parent and parent.kind is Kind.TYPE and keys[self.i + 1] == "=":
            self._resolution(parent, qualifier)
            return None
        routine = self._named_routine(kind, parent, qualifier)
        routine.first, routine.flags, routine.inside = first, flags, inside
        inside.owner = routine if self.thorough else None
        self.scope = inside
        if keys[self.i] == "<":
            self.type_parameters(routine)
        self.signature(routine)
        self.directives(routine)
        routine.head = routine.last = self.i
        if keys[self.i] == ";" or not ((routine.flags and routine.flags[-1] in DIRECTIVES) or keys[self.i] == "end"):
            self.semicolon()
        self.scope = outer
        return routine

    def body(self, routine: Declaration) -> None:
        """An import such as `external` stands in for the block, so it too completes an earlier heading."""
        if "forward" in routine.flags or routine.inside is None:
            return
        routine.flags = [*routine.flags, "body"]
        if _IMPORTED.isdisjoint(routine.flags):
            self._block_of(routine, routine.inside)
            routine.last = self.i
            self.semicolon()

    def anonymous_method(self) -> None:
        routine = self.unnamed(ROUTINE_WORDS[self.keys[self.i]], self.routine)
        self.i += 1
        inside = routine.inside = Scope(self.scope, routine)
        with self.inside(inside):
            self.signature(routine)
        while self.keys[self.i] in DIRECTIVES:
            self.i += 1
        self._block_of(routine, inside)

    def signature(self, declaration: Declaration) -> None:
        keys = self.keys
        if keys[self.i] == "(":
            if self.thorough:
                declaration.parameters = self._parameters(declaration, ")")
            else:
                self._skip_parentheses()
        elif keys[self.i][:1] == "(":
            self.i += 1
        if declaration.kind is Kind.OPERATOR and is_name(keys[self.i]) and keys[self.i + 1] == ":":
            self.declare(Kind.VARIABLE, self.name(), declaration)
        if keys[self.i] == ":":
            self.i += 1
            self.attributes()
            declaration.type = self.type(declaration)

    def directives(self, declaration: Declaration) -> None:
        """Stops before the last semicolon."""
        keys = self.keys
        declaration.flags = flags = [*declaration.flags]
        while True:
            at = self.i + (keys[self.i] == ";")
            key = keys[at]
            if key == "[" and at > self.i and self._bracketed(flags, at):
                continue
            if key in DIRECTIVES or (key == "public" and declaration.parent is None):
                # But for a procedural variable's first value, that word is the name of the next declaration.
                has_value = keys[at + 1] == "=" and key in _CONVENTIONS and declaration.kind is Kind.TYPE
                if keys[at + 1] in (":", ",", "=") and key != "alias" and at > self.i and not has_value:
                    return
                if key == "alias" and not keys[at + 2].startswith("'"):
                    return
            # No declaration is a lone word, so this is a directive of another dialect, or a macro for one.
            elif at == self.i or keys[at + 1] != ";" or not is_name(key):
                return
            self.i = at + 1
            flags.append(key)
            if keys[self.i] != ";":
                self._directive_arguments(key)

    def property_declaration(self, parent: Declaration | None) -> Declaration:
        first = self.i
        flags = ["class"] if self.accept("class") else []
        self.i += 1
        declared = self.declare(Kind.PROPERTY, self.name(), parent)
        if self.thorough:
            self._property_rest(declared)
        else:
            self.skip_to_semicolon("[", "]")
        declared.first, declared.flags = first, flags
        self.directives(declared)
        declared.head = declared.last = self.i
        self.semicolon()
        return declared

    def _property_rest(self, declared: Declaration) -> None:
        keys = self.keys
        if keys[self.i] == "[":
            with self.inside(Scope(self.scope)):
                declared.parameters = self._parameters(declared, "]")
        if self.accept(":"):
            declared.type = self.type_name()
        while (key := keys[self.i]) in SPECIFIERS:
            self.i += 1
            if key == "implements":
                declared.delegated = delegated = [self.type_name()]
                while self.accept(","):
                    delegated.append(self.type_name())
            elif keys[self.i] != ";" and key not in ("nodefault", "readonly", "writeonly"):
                self.expression().in_accessor = key in _ACCESSORS

    def _qualifier(self, inside: Scope) -> Use | None:
        """The types before a method's name. Their type parameters are those of the class, seen from inside."""
        keys, use = self.keys, None
        while is_name(keys[self.i]):
            end = self.generics_end(self.i + 1) if keys[self.i + 1] == "<" else self.i + 1
            if end is None or keys[end] != ".":
                break
            use = self.use(Step.MEMBER if use else Step.NAME, use, self.name())
            use.is_type = True
            with self.inside(inside):
                use.generics = self.type_arguments() if keys[self.i] == "<" else ()
            self.i += 1
        return use

    def _named_routine(self, kind: Kind, parent: Declaration | None, qualifier: Use | None) -> Declaration:
        keys, at, scope = self.keys, self.i, self.scope
        if kind is Kind.OPERATOR and keys[at] != END:
            self.i += 2 if keys[at] in "<>" and keys[at + 1] in ("=", keys[at]) else 1
        elif is_word(keys[at]) and (qualifier or is_name(keys[at])):
            self.i += 1
        else:
            raise self.stumble("A name")
        # Under another condition, the heading of the very routine whose inside this seems to be.
        if self.stream.inactive and parent and parent.kind is not Kind.TYPE and parent.key == keys[at]:
            scope, parent = parent.scope if self.thorough else scope, parent.parent
        routine = self.declare(kind, at, parent, Scope(scope) if qualifier else scope)
        routine.qualifier = qualifier
        return routine

    def _resolution(self, owner: Declaration, interface: Use) -> None:
        method = self.use(Step.MEMBER, interface, self.name())
        self.i += 1
        owner.resolutions = found = owner.resolutions if isinstance(owner.resolutions, list) else []
        found.append((method, self.use(Step.NAME, None, self.name())))
        self.semicolon()

    def _block_of(self, routine: Declaration, inside: Scope) -> None:
        self.descend()
        with self.inside(inside):
            self.local_declarations(routine)
            self.block()
        self.depth -= 1

    def _parameters(self, owner: Declaration, closer: str) -> list[Declaration]:
        keys, found = self.keys, list[Declaration]()
        self.i += 1
        while keys[self.i] != closer:
            self.attributes()
            first, group = self.i, list[Declaration]()
            self.i += keys[first] in _MODIFIERS and (is_name(keys[first + 1]) or keys[first + 1] == "[")
            while not group or self.accept(","):
                self.attributes()
                group.append(self.declare(Kind.PARAMETER, self.name(), owner))
            written = self.type(owner) if self.accept(":") else None
            self.i += 2 * (keys[self.i] == "location" and keys[self.i + 1][:1] == "'")
            flags = ["default"] if self.accept("=") and self.expression() else []
            for one in group:
                one.type, one.flags, one.first, one.head, one.last = written, flags, first, self.i - 1, self.i - 1
            found += group
            if not self.accept(";"):
                break
        self.expect(closer)
        return found

    def _skip_parentheses(self) -> None:
        keys, at, depth = self.keys, self.i + 1, 1
        while depth and at < self.end:
            depth += (keys[at] == "(") - (keys[at] == ")")
            at += 1
        self.i = at

    def _directive_arguments(self, key: str) -> None:
        keys = self.keys
        if key == "syscall" or (key == "external" and not self.thorough):
            self.skip_to_semicolon()
        elif key == "virtual" and is_number(keys[self.i]):
            self.i += 1
        elif key in ("external", "weakexternal", "message", "dispid", "public", "alias", "deprecated", "enumerator"):
            self.accept("object" if key == "external" else ":")
            while keys[self.i] not in DIRECTIVES and (is_name(keys[self.i]) or keys[self.i][:1] in "'#$-(,0123456789"):
                if keys[self.i] == END:
                    return
                if keys[self.i] in _LINKAGE or keys[self.i] == ",":
                    self.i += 1
                else:
                    self.expression(stops_at_equals=True)

    def _bracketed(self, flags: list[str], at: int) -> bool:
        """Free Pascal's `[public, alias: 'x'];`, which an attribute differs from by having no semicolon."""
        part = self.keys[at : at + 32]
        if "]" not in part or self.keys[at + part.index("]") + 1] != ";":
            return False
        self.i = at + part.index("]") + 1
        flags += filter(is_name, part[: part.index("]")])
        return True
