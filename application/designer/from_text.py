"""The designer with no IDE: checked edits to the form's text and its unit."""

from collections.abc import Callable, Collection, Iterator, Sequence
from pathlib import PurePath
from typing import TypeVar

from application.calls.call import Call
from application.designer import spreading
from application.designer.classes import classes_for, palette
from application.designer.describing import components_of, properties_of
from application.designer.inheritance import merged
from application.designer.surroundings import WorkspaceSurroundings
from application.editing.overtaking import PlanBasis
from application.editing.revisions import as_planned
from application.editing.writing import Change, write
from application.navigation.reading import Reading, reading
from application.navigation.renaming import FilePlan, with_new_text
from application.permissions.further import admit_changes
from application.ports.designer import DesignedForm, PaletteItem, Placement, PropertyValue
from domain.designer import component_edits, property_edits
from domain.designer.classes import Framework
from domain.designer.draft import Draft, component_named, sound_root
from domain.designer.literals import Scalar, as_text
from domain.errors import Code, DaiError
from domain.recent import remember
from domain.wording import some_names

Outcome = TypeVar("Outcome")
Texts = dict[PurePath, str]
_REMEMBERED_FORMS = 256
_ATTEMPTS = 16
_NAMED = 20


class TextDesigner:
    def __init__(self, call: Call, framework: Framework) -> None:
        self.notes: list[str] = []
        """What the last change could not verify, or leaves to the caller."""
        self.is_verified = True
        self.entry_id: int | None = None
        self.is_saved = False
        self._call = call
        self._framework = framework
        self._selections = call.services.selections

    async def show_form(self, form: PurePath, as_text: bool) -> None:
        if not as_text:
            raise DaiError(Code.UNSUPPORTED, "It needs the project open in Delphi. form_sketch draws the form.")
        await ((await self._call.scope()).ide or self._call.services.editors.headless).open(form, None, activate=True)

    async def designed_form(self, form: PurePath, with_properties: bool) -> DesignedForm:
        loaded = (await self._call.scope()).loaded.get(form)

        def work(code: Reading) -> DesignedForm:
            file = code.codebase.form(form)
            if file.form.problems:
                sound_root(file.file.text)
            components = components_of(merged(code, form), classes_for(code, form), with_properties)
            names = {one.name for one in components}
            selection = tuple(name for name in self._selections.get(form, ()) if name in names)
            module = file.unit.expansion.file.path if file.unit else None
            return DesignedForm(tuple(components), selection, bool(loaded and loaded.modified), module)

        return await reading(self._call, work)

    async def properties(self, form: PurePath, component: str, names: Sequence[str]) -> Sequence[PropertyValue]:
        return await reading(
            self._call,
            lambda code: properties_of(component_named(merged(code, form), component), classes_for(code, form), names),
        )

    async def select_components(self, form: PurePath, components: Sequence[str], focus: bool) -> None:
        remember(self._selections, form, tuple(components), _REMEMBERED_FORMS)

    async def set_property(self, form: PurePath, component: str, name: str, value: Scalar) -> str:
        def edit(code: Reading, draft: Draft, others: Texts) -> str:
            if name.lower() != "name":
                property_edits.set_property(draft, draft.find(component), name, value)
                return component
            others |= spreading.renamed(code, form, draft, draft.find(component), as_text(value))
            return as_text(value)

        return await self._change(form, edit)

    async def move_component(self, form: PurePath, component: str, placement: Placement) -> None:
        def edit(code: Reading, draft: Draft, others: Texts) -> None:
            parent = draft.find(placement.parent) if placement.parent else None
            component_edits.move(draft, self._framework, draft.find(component), parent, placement.bounds)

        await self._change(form, edit)

    async def create_component(self, form: PurePath, class_name: str, name: str | None, placement: Placement) -> str:
        def edit(code: Reading, draft: Draft, others: Texts) -> str:
            parent = draft.find(placement.parent) if placement.parent else draft.root
            return component_edits.create(draft, self._framework, class_name, name, parent, placement.bounds)

        return await self._change(form, edit)

    async def delete_component(self, form: PurePath, component: str) -> None:
        def edit(code: Reading, draft: Draft, others: Texts) -> None:
            others |= spreading.deleted(code, form, draft, component_edits.delete(draft, draft.find(component)))

        await self._change(form, edit)

    async def create_handler(self, form: PurePath, component: str, event: str, method: str) -> None:
        await self._change(
            form, lambda _, draft, __: property_edits.create_handler(draft, draft.find(component), event, method)
        )

    async def palette(self) -> Sequence[PaletteItem]:
        return await reading(self._call, lambda code: palette(code, self._framework))

    async def _change(self, form: PurePath, edit: Callable[[Reading, Draft, Texts], Outcome]) -> Outcome:
        """Calls that come at once each name their own change, so the one that loses is planned again."""
        for _ in range(_ATTEMPTS - 1):
            try:
                return await self._attempt(form, edit)
            except DaiError as error:
                if error.code is not Code.HASH_CONFLICT:
                    raise
                self._call.look_again()
        return await self._attempt(form, edit)

    async def _attempt(self, form: PurePath, edit: Callable[[Reading, Draft, Texts], Outcome]) -> Outcome:
        """`edit` changes the draft, and adds the new texts of any other files."""

        def work(code: Reading) -> tuple[Outcome, dict[PurePath, FilePlan], list[str], bool]:
            draft, others = _draft(code, form), Texts()
            outcome, unit = edit(code, draft, others), code.codebase.form(form).unit
            texts = {form: draft.text}
            if unit and (unit_text := draft.unit_text):
                texts[unit.expansion.file.path] = unit_text
            return (
                outcome,
                {path: with_new_text(code, path, text) for path, text in (texts | others).items()},
                [*draft.doubts, *_further(code, others.keys() - {form, unit and unit.expansion.file.path})],
                draft.is_verified,
            )

        basis = PlanBasis(self._call.services.transactions.moment)
        outcome, files, self.notes, self.is_verified = await reading(self._call, work)
        await admit_changes(self._call, files)
        revisions = {path: as_planned(path, file.before, file.after) for path, file in files.items()}
        written = await write(self._call, Change(revisions, basis=basis))
        self.entry_id = written.entry_id
        self.is_saved = not written.unsaved
        self._call.look_again()
        return outcome


def _further(code: Reading, files: Collection[PurePath]) -> Iterator[str]:
    if names := sorted(map(code.codebase.short_name, files)):
        yield f"It also changed {some_names(names, _NAMED)}."


def _draft(code: Reading, form: PurePath) -> Draft:
    file, root = code.codebase.form(form), merged(code, form)
    surroundings = WorkspaceSurroundings(code, form, root.class_name)
    return Draft(file.file.text, root, file.unit, classes_for(code, form), surroundings)
