"""Statements, with the scopes that `with`, `on` and inline variables open."""

from abc import abstractmethod

from domain.pascal.parsing.cursor import END, is_name, is_number
from domain.pascal.parsing.expressions import Expressions
from domain.pascal.syntax import Declaration, Kind, Scope, Step, TypeRef

_CLOSERS = frozenset({"end", "until", "except", "finally", "finalization", "else", END})
_NEVER_INSIDE = frozenset({"procedure", "function", "constructor", "destructor", "class", "initialization"})
_STOPS = _CLOSERS - {"else"} | {"begin", "try", "case", "repeat"}
_NESTING = {"begin": 1, "case": 1, "try": 1, "asm": 1, "end": -1}
_ASSIGNMENTS = frozenset({":=", "+=", "-=", "*=", "/="})


class Statements(Expressions):
    @abstractmethod
    def type(self, parent: Declaration | None) -> TypeRef:
        """A name, or a type written out."""

    def block(self) -> None:
        """From `begin` or `asm` to its `end`."""
        if self.accept("asm"):
            while self.i < self.end and (self.keys[self.i] != "end" or self.keys[self.i - 1] in ("@", ".")):
                self.pass_over()
            self.expect("end")
            if self.accept("["):
                self.expressions("]")
        elif self.thorough:
            self.expect("begin")
            self.statements("end")
        else:
            self._skip_block()

    def _skip_block(self) -> None:
        self.expect("begin")
        keys, at, depth = self.keys, self.i, 1
        while depth and at < self.end:
            if keys[at] in _NESTING and keys[at - 1] not in (".", "@"):
                depth += _NESTING[keys[at]]
            at += 1
        self.i = at

    def statements(self, *closers: str) -> str:
        """Returns the closer that it took."""
        keys, outer = self.keys, self.scope
        while True:
            if self.asides:
                self.read_remaining_asides(self.i)
                self.visit_asides(self._terminated)
            key = keys[self.i]
            if key in closers:
                self.i += 1
                self.scope = outer
                return key
            if key in _NEVER_INSIDE or (key in _CLOSERS and key != "else"):
                raise self.stumble(f"'{closers[0]}'")
            self.guarded(self._terminated, _STOPS)

    def _terminated(self) -> None:
        if self.keys[self.i] == "else":
            self.report("';' is not allowed before 'else'.")
            self.i += 1
        self._statement()
        if not self.accept(";") and self.keys[self.i] not in _CLOSERS:
            if not is_name(self.keys[self.i]) and self.keys[self.i] not in _KEYWORDS:
                raise self.stumble("';'")
            self.complain("';'")

    def _statement(self) -> None:
        keys = self.keys
        self.descend()
        while keys[self.i + 1] == ":" and (is_name(keys[self.i]) or is_number(keys[self.i])):
            self.i += 2
            if is_name(keys[self.i - 2]):
                self.use(Step.NAME, None, self.i - 2)
        key = keys[self.i]
        if rule := _KEYWORDS.get(key):
            rule(self)
        elif key == "on" and is_name(keys[self.i + 1]):
            self._handler()
        elif key != ";" and key not in _CLOSERS:
            self._simple()
        self.depth -= 1

    def _simple(self) -> None:
        target = self.expression(stops_at_equals=True)
        if self.keys[self.i] in _ASSIGNMENTS:
            self.i += 1
            target.is_assigned = True
            self.expression()
        elif self.keys[self.i] == "=":
            raise self.stumble("':='")
        else:
            target.is_statement = True

    def _body(self, scope: Scope) -> None:
        self.expect("do")
        with self.inside(scope):
            first = self.i
            self._statement()
            self.read_remaining_asides(self.i if first < self.i else 0)

    def _if(self) -> None:
        """A chain of `else if` does not count as nesting."""
        while self.accept("if"):
            self.expression()
            self.expect("then")
            self._alternative()
            if not self.accept("else"):
                return
        self._alternative()

    def _alternative(self) -> None:
        """A branch of `if` or `case`. An inline variable that is the whole branch ends with it."""
        outer = self.scope
        self._statement()
        self.scope = outer

    def _while(self) -> None:
        self.i += 1
        self.expression()
        self._body(self.scope)

    def _repeat(self) -> None:
        self.i += 1
        self.statements("until")
        self.expression()

    def _for(self) -> None:
        self.i += 1
        scope, variable = self.scope, None
        if self.accept("var"):
            self.attributes()
            scope = Scope(scope)
            variable = self.declare(Kind.VARIABLE, self.name(), self.routine, scope)
            variable.type = self.type(variable) if self.accept(":") else None
        else:
            self._designator(self._primary())
        if self.accept("in"):
            value = self.use(Step.ELEMENT, self.expression())
        else:
            self.expect(":=")
            value = self.expression()
            if not self.accept("downto"):
                self.expect("to")
            self.expression()
        if variable:
            variable.value, variable.head, variable.last = value, self.i - 1, self.i - 1
        self._body(scope)

    def _with(self) -> None:
        outer = self.scope
        while self.accept("with" if self.scope is outer else ","):
            self.scope = Scope(self.scope, subject=self.expression())
        self._body(self.scope)
        self.scope = outer

    def _case(self) -> None:
        self.i += 1
        self.expression()
        self.expect("of")
        while True:
            self.visit_asides(self._branch)
            key = self.keys[self.i]
            if key in _CLOSERS or key in _NEVER_INSIDE or key == "otherwise":
                break
            self.guarded(self._branch, _STOPS)
        if self.accept("else") or self.accept("otherwise"):
            self.statements("end")
        else:
            self.expect("end")

    def _branch(self) -> None:
        if self.accept(";"):
            return
        self.expression()
        while self.accept(",") or self.accept(".."):
            self.expression()
        self.expect(":")
        self._alternative()
        if self.keys[self.i] not in _CLOSERS and self.keys[self.i] != "otherwise":
            self.semicolon()

    def _try(self) -> None:
        self.i += 1
        if self.statements("finally", "except") == "finally" or self.statements("end", "else") == "else":
            self.statements("end")

    def _handler(self) -> None:
        self.i += 1
        scope = Scope(self.scope)
        if self.keys[self.i + 1] == ":":
            variable = self.declare(Kind.VARIABLE, self.name(), self.routine, scope)
            self.i += 1
            variable.type = self.type(variable)
            variable.head = variable.last = self.i - 1
        else:
            self.type(None)
        self._body(scope)

    def _raise(self) -> None:
        self.i += 1
        if self.keys[self.i] != ";" and self.keys[self.i] not in _CLOSERS:
            self.expression()
            while self.accept("at") or self.accept(","):
                self.expression()

    def _goto(self) -> None:
        self.i += 1
        self.expression()

    def _inline(self) -> None:
        """Its scope lasts to the end of the block, and begins after its value."""
        kind = Kind.VARIABLE if self.keys[self.i] == "var" else Kind.CONSTANT
        scope, declared = Scope(self.scope), list[Declaration]()
        self.i += 1
        while not declared or self.accept(","):
            self.attributes()
            declared.append(self.declare(kind, self.name(), self.routine, scope))
        written = self.type(declared[0]) if self.accept(":") else None
        value = None
        if written and self.accept("="):
            self.typed_value(declared[0])
        elif self.accept(":=") or self.accept("="):
            value = self.expression()
        for one in declared:
            one.type, one.value, one.head, one.last = written, value, self.i - 1, self.i - 1
        self.scope = scope

    @property
    def routine(self) -> Declaration | None:
        """Remembered, as each inline variable makes the chain of scopes longer."""
        scope: Scope | None = self.scope
        while scope and not scope.owner and scope not in self.owners:
            scope = scope.outer
        found = self.owners[self.scope] = (scope.owner or self.owners[scope]) if scope else None
        return found


_KEYWORDS = {
    "begin": Statements.block,
    "asm": Statements.block,
    "if": Statements._if,
    "while": Statements._while,
    "repeat": Statements._repeat,
    "for": Statements._for,
    "with": Statements._with,
    "case": Statements._case,
    "try": Statements._try,
    "raise": Statements._raise,
    "goto": Statements._goto,
    "var": Statements._inline,
    "const": Statements._inline,
}
