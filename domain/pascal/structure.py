"""What reading and editing need to know about a unit: where its interface ends, and that it is whole."""

from collections import Counter

from attrs import frozen

from domain.errors import Code, DaiError
from domain.pascal.landmarks import Landmark, Role, landmarks
from domain.pascal.lexer import BLANKS, Kind, Sieve
from domain.pascal.outline import Outline, outline, runs_to_the_end

# Whether comments nest can be set in an include or on the command line, out of the text's sight.
# So where its own {$MODE} makes no sense of it, it is read both other ways.
_READINGS = (None, True, False)

_HEADINGS = (Role.UNIT, Role.INTERFACE, Role.IMPLEMENTATION)
_STRINGS = Sieve()

_NAMES = {
    Role.UNIT: "`unit` header",
    Role.INTERFACE: "`interface`",
    Role.IMPLEMENTATION: "`implementation`",
    Role.END: "closing `end.`",
    Role.OPEN_STRING: "string",
    Role.OPEN_COMMENT: "comment",
}
_SEND_IT_WHOLE = "Write the whole unit, from its header to `end.`, or use file_edit to change a part of it."
_READ_IT_WHOLE = "Read the file with interfaces_only false and write all of it back, or use file_edit."


def interface_end(text: str) -> int | None:
    """The offset of a unit's `implementation` keyword; of the first, if conditionals hold several."""
    for nested_comments in _READINGS:
        seen = 0
        role = None
        for role, start, _, _ in landmarks(text, nested_comments):
            if role is _HEADINGS[seen]:
                seen += 1
                if seen == len(_HEADINGS):
                    return start
        if role is not Role.OPEN_COMMENT:
            break
    return None


def string_spans(text: str) -> list[tuple[int, int]]:
    """The [start, end) of each quoted literal, quotes included. One that is left open is no literal."""
    return [(start, end) for kind, start, end, _ in _STRINGS.tokens(text) if kind is Kind.STRING]


def comment_spans(text: str) -> list[tuple[int, int]]:
    """The [start, end) of each comment."""
    return [(start, end) for kind, start, end, _ in _STRINGS.tokens(text) if kind is Kind.COMMENT]


def check_unit(old: str | None, new: str) -> None:
    """Refuse to put `new` in the place of `old` (None for a new file) if that breaks the unit.

    A file that is broken already may stay so, as long as no kind of fault becomes more frequent.
    """
    if new == old:
        return
    if not new.strip(BLANKS):
        if old is None or old.strip(BLANKS):
            raise DaiError(Code.BROKEN_UNIT, f"The text is empty. {_SEND_IT_WHOLE}")
        return
    if old is not None and _is_interface_view(old, new):
        problem = "The text is the interface-only view, and writing it would delete the implementation."
        raise DaiError(Code.BROKEN_UNIT, f"{problem} {_READ_IT_WHOLE}")
    if faults := _added_faults(old, new):
        raise DaiError(Code.BROKEN_UNIT, _explain(faults, old, new))


@frozen
class _Faults:
    missing: frozenset[Role]
    unterminated: tuple[Landmark, ...]

    def __len__(self) -> int:
        return len(self.missing) + len(self.unterminated)

    @property
    def hides_text(self) -> bool:
        return any(map(runs_to_the_end, self.unterminated))

    def beyond(self, earlier: "_Faults") -> "_Faults":
        """Those of a kind that has become more frequent."""
        grown = Counter(mark.role for mark in self.unterminated)
        grown -= Counter(mark.role for mark in earlier.unterminated)
        if earlier.hides_text and not self.hides_text:
            # Closing a comment brings to light the faults that it hid.
            grown.clear()
        known = {mark.text for mark in earlier.unterminated}
        suspects = (mark for mark in self.unterminated if mark.role in grown)
        # The new one comes first, so that the message points at the edit.
        unterminated = tuple(sorted(suspects, key=lambda mark: mark.text in known))
        return _Faults(self.missing - earlier.missing, unterminated)


_FAULTLESS = _Faults(frozenset(), ())


def _is_interface_view(old: str, new: str) -> bool:
    end = interface_end(old)
    return end is not None and old[:end].strip(BLANKS) == new.strip(BLANKS)


def _added_faults(old: str | None, new: str) -> _Faults:
    """What `new` has and `old` had not, each in its kindest reading."""
    declared = outline(new)
    if not declared.absent and not declared.unterminated:
        return _FAULTLESS
    before = None if old is None else min(_readings(old), key=lambda reading: len(_faults(reading)))
    earlier = _FAULTLESS if before is None else _faults(before)
    return min((_faults(reading, before).beyond(earlier) for reading in _readings(new)), key=len)


def _readings(text: str) -> list[Outline]:
    return [outline(text, nested_comments) for nested_comments in _READINGS]


def _faults(unit: Outline, before: Outline | None = None) -> _Faults:
    """The earlier text tells an include that holds a part from one that a cut has left in its place."""
    was_unit = before is not None and Role.UNIT in before.parts
    if unit.is_bare_program and not was_unit:
        return _Faults(frozenset(), unit.unterminated)
    missing = frozenset(
        part
        for part, includes in unit.absent.items()
        if includes <= (before.includes_without(part) if before else frozenset())
    )
    return _Faults(missing, unit.unterminated)


def _explain(faults: _Faults, old: str | None, new: str) -> str:
    if faults.unterminated:
        mark = faults.unterminated[0]
        problem = f"The {_NAMES[mark.role]} that starts on line {_line(new, mark.start)} is never closed."
        # Parts that lie hidden in it are not missing, but a text that was cut can look the same.
        return f"{problem} Close it and try again." + (f" {_SEND_IT_WHOLE}" if faults.missing else "")
    problem = f"The text has no {', no '.join(_NAMES[part] for part in _NAMES if part in faults.missing)}."
    lost_implementation = old is not None and interface_end(old) and not interface_end(new)
    if lost_implementation and faults.missing - {Role.IMPLEMENTATION} == {Role.END}:
        return f"{problem} It looks like the interface-only view. {_READ_IT_WHOLE}"
    return f"{problem} {_SEND_IT_WHOLE}"


def _line(text: str, offset: int) -> int:
    return 1 + text.count("\n", 0, offset) + text.count("\r", 0, offset) - text.count("\r\n", 0, offset)
