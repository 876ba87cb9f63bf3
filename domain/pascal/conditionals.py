"""The conditionals that are open at a place in a source, and whether the code there is compiled.

Where a condition cannot be worked out, one branch is taken all the same, so that the source can be parsed. All branches
that the compiler might take are then noted as undecided.
"""

from collections.abc import Callable
from enum import IntEnum, auto

from attrs import define

from domain.pascal.constant_expressions import Value
from domain.pascal.source import Expansion, Stream, Undecided

_MAXIMUM_ASIDE_DEPTH = 32


class Reach(IntEnum):
    """Whether the compiler gets to some code."""

    NEVER = auto()
    MAYBE = auto()
    SURELY = auto()


@define
class _Conditional:
    outer: Stream
    outer_reach: Reach
    position: int
    is_taken: bool = False
    is_settled: bool = False
    """One of its conditions so far surely holds."""
    doubt: str | None = None
    """The first of them that is not known."""


class Conditionals:
    def __init__(self, stream: Stream, expansion: Expansion) -> None:
        self.current = stream
        """Where the next tokens go."""
        self.reach = Reach.SURELY
        self._expansion = expansion
        self._open: list[_Conditional] = []

    @property
    def depth(self) -> int:
        return len(self._open)

    @property
    def innermost_position(self) -> int:
        return self._open[-1].position

    def open(self, position: int) -> None:
        self._open.append(_Conditional(self.current, self.reach, position))

    def branch(self, position: int, directive: str, condition: Callable[[bool], Value]) -> None:
        """Starts the first or the next branch. `condition` is told whether the answer matters."""
        conditional = self._open[-1]
        self._end_branch(conditional, position)
        matters = not conditional.is_settled and conditional.outer_reach is not Reach.NEVER
        holds, is_known = condition(matters and not conditional.outer.inactive)
        if not is_known and conditional.doubt is None:
            conditional.doubt = directive
        if not matters or (is_known and not holds):
            self.reach = Reach.NEVER
        elif conditional.doubt:
            if self.reach is Reach.SURELY:
                self._expansion.undecided.append(Undecided(position, None, conditional.doubt))
            self.reach = Reach.MAYBE
        conditional.is_settled |= is_known and bool(holds)
        if holds and not conditional.is_taken:
            conditional.is_taken = True
        elif not self.current.inactive or len(self._open) <= _MAXIMUM_ASIDE_DEPTH:
            self.current = Stream(inactive=True)
            conditional.outer.asides.setdefault(len(conditional.outer.keys), []).append(self.current)

    def close(self, position: int) -> None:
        self._end_branch(self._open.pop(), position)

    def _end_branch(self, conditional: _Conditional, position: int) -> None:
        if conditional.outer_reach is Reach.SURELY and self.reach is Reach.MAYBE:
            self._expansion.undecided[-1] = self._expansion.undecided[-1]._replace(end=position)
        self.current, self.reach = conditional.outer, conditional.outer_reach
