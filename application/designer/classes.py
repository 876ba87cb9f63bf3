"""The classes that a form can use, from the workspace's and the installed sources. Every function blocks."""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import PurePath

from application.navigation.reading import Reading
from application.ports.designer import PaletteItem
from domain.designer.classes import Classes, Framework
from domain.designer.registrations import REGISTRATION, Skimmed
from domain.designer.standard import standard_classes
from domain.pascal.source import SourceFile
from domain.pascal.syntax import Shape, Unit


def classes_for(code: Reading, form: PurePath, search: bool = True) -> Classes:
    """Without `search`, a class that the form's unit cannot see is looked for only if it is a standard one."""
    unit, framework = code.codebase.unit_beside(form), Framework.of(form)

    def find(class_name: str) -> Unit | None:
        if unit and (standard := standard_classes(framework).get(class_name.lower())):
            return code.codebase.used(standard.unit_name.lower(), unit)
        return _declaring(code, framework, class_name.lower()) if search else None

    def texts(of: Unit) -> list[str]:
        # The LCL names some properties to skip in the widget set's unit that goes with a unit.
        twin = framework is Framework.LCL and code.codebase.source_used(f"ws{of.name.lower()}", of.expansion.file)
        files = code.codebase.with_includes(of.expansion.file)
        return [file.text for file in (*files, twin) if file]

    return Classes(unit, code.resolver, framework, find, texts)


def palette(code: Reading, framework: Framework) -> list[PaletteItem]:
    """Sorted by category. What sources register takes the place of the table's entry."""
    table = standard_classes(framework)
    items = {key: PaletteItem(one.name, one.category, one.unit_name) for key, one in table.items() if one.category}
    skimmed = cache(lambda file: Skimmed(file.text))
    sources: dict[tuple[str, PurePath], SourceFile | None] = {}

    def in_sight(file: SourceFile) -> Iterator[Skimmed]:
        yield skimmed(file)
        for name in skimmed(file).used:
            if (name, file.path.parent) not in sources:
                sources[name, file.path.parent] = code.codebase.source_used(name, file)
            if used := sources[name, file.path.parent]:
                yield skimmed(used)

    for file in code.codebase.sources_matching("registercomponents", REGISTRATION):
        category_of = cache(partial(_category, partial(in_sight, file)))
        for name, written in skimmed(file).registrations() if skimmed(file).suits(framework) else ():
            key = name.lower()
            if standard := table.get(key):
                items[key] = PaletteItem(standard.name, category_of(written) or standard.category, standard.unit_name)
            elif (unit := next((one for one in in_sight(file) if key in one.classes), None)) is None:
                items.setdefault(key, PaletteItem(name, category_of(written)))
            elif unit.suits(framework):
                items[key] = PaletteItem(unit.classes[key], category_of(written), unit.name)
    return sorted(items.values(), key=lambda item: ((item.category or "~").lower(), item.class_name.lower()))


def _category(in_sight: Callable[[], Iterator[Skimmed]], written: str) -> str | None:
    return next((text for unit in in_sight() if (text := unit.text_of(written))), None)


def _declaring(code: Reading, framework: Framework, key: str) -> Unit | None:
    if not key.isidentifier():
        return None
    declaration = re.compile(rf"\b{re.escape(key)}\s*=\s*class\b", re.IGNORECASE)
    for file in code.codebase.sources_matching(key, declaration):
        if Skimmed(file.text).suits(framework):
            unit = code.codebase.as_used(file.path)
            if unit and any(one.in_interface and one.shape is Shape.CLASS for one in unit.scope.names.get(key, ())):
                return unit
    return None
