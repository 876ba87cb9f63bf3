"""Which of the forms beside a unit are its own. A ported unit often has the other compiler's lying there still."""

from collections.abc import Sequence
from pathlib import PurePath

from domain.pascal.source import SourceFile

_LINKING = ("r", "resource", "i", "include")


def module_of(path: PurePath) -> tuple[PurePath, str]:
    """What a unit and its forms have in common."""
    return path.parent, path.stem.lower()


def own_forms(sources: Sequence[SourceFile], forms: Sequence[PurePath]) -> list[PurePath]:
    """Returns those that a unit or its includes link in any branch; all if they link none."""
    directives = (directive for source in sources for directive in source.lexed(False).directives)
    named = {one.argument.lower().strip("'\"") for one in directives if one.name in _LINKING}
    # Older Lazarus units include the resource that is made of their form.
    named |= {f"{name.removesuffix('.lrs')}.lfm" for name in named if name.endswith(".lrs")}
    return [form for form in forms if named & {form.name.lower(), f"*{form.suffix.lower()}"}] or list(forms)


def main_form(
    sources: Sequence[SourceFile], forms: Sequence[PurePath], is_free_pascal: bool, is_firemonkey: bool
) -> PurePath:
    """Where it links several, that of the compiler and framework that it is read for."""

    def fit(form: PurePath) -> tuple[bool, bool]:
        suffix = form.suffix.lower()
        return (suffix == ".lfm") == is_free_pascal, (suffix == ".fmx") == is_firemonkey

    return max(own_forms(sources, forms), key=fit)
