"""Names in `{$IF}` and in unused macros, which the parser does not see."""

import re
from collections.abc import Iterator

from domain.pascal.source import MacroText, Place
from domain.pascal.syntax import Declaration, Kind, Unit

_CONDITION = re.compile(r"\{\$(?:else)?if\b([^{}]*)\}", re.IGNORECASE)
_NAME = re.compile(r"'[^']*'|(?:(\w+)\s*\(\s*(?:\w+\.)*)?(\w+)\b(?!\s*\()")


def places(target: Declaration, unit: Unit) -> Iterator[Place]:
    yield from _in_conditions(target, unit)
    yield from _in_unused_macros(target, unit)


def _in_unused_macros(target: Declaration, unit: Unit) -> Iterator[Place]:
    """The parser has seen the text of a macro that the unit expands. Any other may be used with other defines."""
    replaced = unit.expansion.replaced.values()
    expanded = {(macro.file.path, macro.start) for macro in replaced if isinstance(macro, MacroText)}
    for file in unit.expansion.files:
        for macro in file.macros:
            if (file.path, macro.text_start) not in expanded:
                yield from (Place(file, offset) for offset in macro.offsets_of(target.key))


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
