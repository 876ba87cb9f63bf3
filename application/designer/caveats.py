"""Why what DAI reads of a form may be incomplete or garbled, as sentences for `warning`."""

from collections.abc import Iterable, Sequence
from pathlib import PurePath

from application.calls.call import Call
from application.designer.classes import classes_for
from application.designer.from_text import TextDesigner
from application.designer.inheritance import merged
from application.navigation import caveats
from application.navigation.reading import Reading, reading
from application.ports.designer import Designer
from application.tools.arguments import warning
from domain.designer import literals
from domain.designer.draft import component_named
from domain.designer.merging import Merged
from domain.wording import some_names

_NAMED = 10
_ONLY_WRITTEN = (
    "The source of {} or of an ancestor is absent, so properties that the form does not set, and their defaults, "
    "may be missing. The owner can add it with `dai serve --reference DIR`."
)
_NOT_SCALAR = (
    "The form sets {}, but collections, lists and binary data show as null here. "
    "file_read of the form has them; source_search also looks into a binary form."
)


async def of_form(call: Call, designer: Designer, form: PurePath) -> str | None:
    """Returns the warning for a result that shows a form's components or values."""
    if not isinstance(designer, TextDesigner):
        return None

    def work(code: Reading) -> str | None:
        root = merged(code, form)
        return warning(
            of_code_pages(code, form, root),
            of_missing_forms(part for part in root.walk() if _lacks_its_form(part)),
            code.codebase.omissions.of_unread(code.codebase.scope),
            code.codebase.scope.blind_spot,
        )

    return await reading(call, work)


async def of_component(
    call: Call, designer: Designer, form: PurePath, name: str, shown: Sequence[str], is_all: bool
) -> str | None:
    """Returns the warning for a list of a component's properties. With `is_all`, the caller named none."""
    if not isinstance(designer, TextDesigner):
        return None

    def work(code: Reading) -> str | None:
        component = component_named(merged(code, form), name)
        written = component.properties
        values = {path: written[path.lower()].value for path in shown if path.lower() in written}
        unshown = [path for path, value in values.items() if literals.shown(value) is None]
        is_known = classes_for(code, form).ancestry(component.class_name).verified
        return warning(
            _ONLY_WRITTEN.format(component.class_name)
            if not is_known and (is_all or len(values) < len(shown))
            else None,
            _NOT_SCALAR.format(some_names(unshown, _NAMED)) if unshown else None,
        )

    return await reading(call, work)


def of_code_pages(code: Reading, form: PurePath, root: Merged) -> str | None:
    """Asks about the form, and the forms of its ancestors and frames. Blocks."""
    layers = (assigned.file for part in root.walk() for assigned in part.properties.values())
    return caveats.of_code_pages(code.codebase, [form, *layers, *code.codebase.broken_files])


def of_missing_forms(components: Iterable[Merged]) -> str | None:
    names = [component.path for component in components]
    if not names:
        return None
    return (
        f"The form that {some_names(names, _NAMED)} comes from was not found, so parts may be missing. "
        "Open the project that holds it."
    )


def _lacks_its_form(component: Merged) -> bool:
    """Only the outermost is named. Lazarus also writes `inline` for TSynEdit, which is no frame."""
    if not component.is_partial or (component.parent and component.parent.is_partial):
        return False
    return not component.class_name.lower().startswith("tsyn")
