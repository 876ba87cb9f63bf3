"""Names in `{$IF}` and in macros, which the parser does not see."""

import re
from collections.abc import Iterator

from domain.pascal.source import Place
from domain.pascal.syntax import Declaration, Kind, Unit

_CONDITION = re.compile(r"\{\$(?:else)?if\b([^{}]*)\}", re.IGNORECASE)
_NAME = re.compile(r"'[^']*'|(?:(\w+)\s*\(\s*(?:\w+\.)*)?(\w+)\b(?!\s*\()")


def places(target: Declaration, unit: Unit) -> Iterator[Place]:
    yield from _in_conditions(target, unit)
    for file in unit.expansion.files:
        yield from (Place(file, offset) for macro in file.macros for offset in macro.offsets_of(target.key))


def _in_conditions(target: Declaration, unit: Unit) -> Iterator[Place]:
    """Of a constant, and of whatever `Declared` or `SizeOf` asks about. `Defined` asks about no symbol of Pascal's."""
    if target.kind is not Kind.CONSTANT and target.scope.outer is not None:
        return
    for file in unit.expansion.files:
        for condition in _CONDITION.finditer(file.text):
            for name in _NAME.finditer(file.text, *condition.span(1)):
                function = (name[1] or "").lower()
                may_name_it = function != "defined" if function else target.kind in (Kind.CONSTANT, Kind.ENUM_VALUE)
                if may_name_it and (name[2] or "").lower() == target.key:
                    yield Place(file, name.start(2))
