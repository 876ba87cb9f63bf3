"""What renaming or deleting a component means for other forms and for code. Every function blocks."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath

from application.designer.classes import classes_for
from application.designer.surroundings import WorkspaceSurroundings
from application.navigation import coverage, renaming
from application.navigation.everywhere import references_of
from application.navigation.reading import Reading
from domain.designer import component_edits, form_edits
from domain.designer.draft import Draft
from domain.designer.lines import removal
from domain.designer.links import namesakes
from domain.designer.merging import Merged
from domain.designer.names import clash_of
from domain.errors import Code, DaiError
from domain.forms.tree import Component, Word
from domain.navigation.references import Hit, Role
from domain.pascal.syntax import Declaration, Kind
from domain.text.document import Splice, spliced_text
from domain.wording import some_names

_QUOTED = 8


def renamed(code: Reading, form: PurePath, draft: Draft, component: Merged, name: str) -> dict[PurePath, str]:
    """As in the IDE, a form's class follows its name."""
    is_root, unit = component is draft.root, code.codebase.form(form).unit
    own = draft.form_class
    if name.lower() != component.name.lower() and not is_root and (why := clash_of(draft, name)):
        raise DaiError(Code.NAME_CLASH, why)
    if is_root and unit:
        variables = [one for one in unit.scope.names.get(component.name.lower(), ()) if one.kind is Kind.VARIABLE]
        follows = component.class_name.lower() == f"t{component.name.lower()}"
        symbols = [*((one, name) for one in variables[:1]), *([(own.declaration, f"T{name}")] if follows else [])]
        is_declared = bool(variables)
    else:
        field = own.field(component.name)
        symbols, is_declared = [(field, name)] if field else [], field is not None
    changes: dict[PurePath, list[Splice]] = {}
    if not is_declared:
        changes[form] = component_edits.renaming(draft, component, name)
        for path, word in () if is_root else _inherited_blocks(code, form, draft, component.name):
            changes.setdefault(path, []).append(Splice(word.start, word.end, name))
    for symbol, new_name in symbols:
        for path, splices in _renaming(code, symbol, new_name).items():
            changes.setdefault(path, []).extend(splices)
    return {path: spliced_text(code.codebase.file(path).text, sorted(splices)) for path, splices in changes.items()}


def deleted(code: Reading, form: PurePath, draft: Draft, names: Sequence[str]) -> dict[PurePath, str]:
    """Other forms lose their blocks for it and their references to it. Code is only reported."""
    fields = [field for name in names if (field := draft.form_class.field(name))]
    hits = _meant(code, [hit for field in fields for hit in references_of(code, field).hits])
    if in_code := [hit for hit in hits if hit.role is Role.USE or (hit.doubt and hit.place.file.path != form)]:
        draft.doubts.append(
            f"It is still named at {_places(code, in_code)}; those lines are as they were before this change."
        )
    others: dict[PurePath, set[int]] = {}
    for hit in hits:
        if hit.role is Role.FORM and not hit.doubt and hit.place.file.path != form:
            others.setdefault(hit.place.file.path, set()).add(hit.place.offset)
    for name in (name for name in names if not draft.form_class.field(name)):
        for path, word in _inherited_blocks(code, form, draft, name):
            others.setdefault(path, set()).add(word.start)
    return {path: _without(code, path, offsets) for path, offsets in others.items()}


def _inherited_blocks(code: Reading, form: PurePath, draft: Draft, name: str) -> Iterator[tuple[PurePath, Word]]:
    """Where other forms change a component that has no field, so that no search for a symbol finds them."""

    def within(node: Component, merged: Merged) -> Iterator[Word]:
        for child in node.children:
            key = child.name.text.lower() if child.name else ""
            if child.name and (found := next((one for one in merged.children if one.name.lower() == key), None)):
                if key == name.lower() and found.file == form:
                    yield child.name
                yield from within(child, found)

    for other, root in WorkspaceSurroundings(code, form, draft.root.class_name).forms_naming(name):
        yield from ((other.file.path, word) for word in (within(other.form.root, root) if other.form.root else ()))


def _renaming(code: Reading, symbol: Declaration, name: str) -> dict[PurePath, list[Splice]]:
    found = references_of(code, symbol)
    coverage.require_all_uses(code, found)
    hits = _meant(code, found.hits)
    if unsure := [hit for hit in hits if hit.doubt]:
        raise DaiError(
            Code.AMBIGUOUS_MATCH,
            f"It may or may not be named at {_places(code, unsure)}. code_rename lets you decide on each.",
        )
    return renaming.checked_splices(code, found, hits, name)


def _meant(code: Reading, hits: Sequence[Hit]) -> list[Hit]:
    mistaken = set[tuple[PurePath, int]]()
    for path in {hit.place.file.path for hit in hits if hit.role is Role.FORM}:
        offsets = {hit.place.offset for hit in hits if hit.place.file.path == path}
        if root := code.codebase.form(path).form.root:
            mistaken |= {(path, offset) for offset in namesakes(root, classes_for(code, path), offsets)}
    return [hit for hit in hits if hit.at not in mistaken]


def _without(code: Reading, path: PurePath, offsets: set[int]) -> str:
    file, form, _ = code.codebase.form(path)
    spans = []
    for component in form.root.walk() if form.root else ():
        if component.name and component.name.start in offsets:
            if own := next((one for one in component.walk() if one.keyword != "inherited" and one.name), None):
                raise DaiError(
                    Code.READ_ONLY, f"{path} has put {own.name and own.name.text} into it. Move or delete that first."
                )
            spans.append((component.start, component.end))
    assigned = form_edits.properties_in(form.root) if form.root else ()
    spans += [(one.start, one.end) for one in assigned if any(word.start in offsets for word in one.value.words)]
    outermost = [span for span in spans if not any(other[0] < span[0] < other[1] for other in spans)]
    return spliced_text(file.text, [removal(file.text, *span) for span in sorted(outermost)])


def _places(code: Reading, hits: list[Hit]) -> str:
    places = list(dict.fromkeys(f"{code.codebase.short_name(hit.place.file.path)}:{hit.place.line}" for hit in hits))
    return some_names(places, _QUOTED)
