"""Creating, moving and deleting components, with their fields."""

from collections.abc import Mapping
from itertools import count

from domain.designer import form_edits
from domain.designer.classes import Framework, Lacking, PropertyFacts
from domain.designer.containers import check_place, homes_of
from domain.designer.draft import Draft
from domain.designer.lines import removal
from domain.designer.literals import literal
from domain.designer.merging import Merged
from domain.designer.names import clash_of
from domain.errors import Code, DaiError
from domain.pascal.syntax import Kind, Use
from domain.text.document import Splice

Bounds = Mapping[str, str | None]
"""By x, y, width and height."""
_CLASSIC = {"x": "Left", "y": "Top", "width": "Width", "height": "Height"}
_FMX = {"x": "Position.X", "y": "Position.Y", "width": "Size.Width", "height": "Size.Height"}
_CAPTIONED = ("tbutton", "tlabel", "tpanel", "tcheckbox", "tradiobutton", "tgroupbox", "tbitbtn", "tstatictext")
_MARGIN = 8
_ROOTS = ("TCustomForm", "TCommonCustomForm", "TDataModule")
_COORDINATE = PropertyFacts("", "Integer", "integer")


def create(
    draft: Draft, framework: Framework, class_name: str, name: str | None, parent: Merged, bounds: Bounds
) -> str:
    """Returns its name."""
    if draft.root.is_view:
        raise DaiError(
            Code.INVALID_ARGUMENT,
            "This form is a view, which only changes its master's components. Create the component in the master.",
        )
    facts = draft.classes.facts(class_name)
    if facts and facts.is_component is False:
        raise DaiError(Code.INVALID_ARGUMENT, f"{facts.name} is no component. form_palette_list names them.")
    if facts is None or not facts.verified:
        unit = "" if facts and facts.unit_name else " Add its unit to `uses` yourself."
        draft.is_verified = False
        draft.doubts.append(f"The source of {class_name} is absent, so the class is unverified.{unit}")
    class_name = facts.name if facts else class_name
    _check_class(draft, class_name)
    check_place(draft.classes, class_name, parent)
    stem = class_name.removeprefix("T")
    name = name or next(free for n in count(1) if not clash_of(draft, free := f"{stem}{n}"))
    if why := f"{name} is the name of its class." if name.lower() == class_name.lower() else clash_of(draft, name):
        raise DaiError(Code.ALREADY_EXISTS, why)
    body = _first_properties(draft, framework, class_name, name, parent, bounds)
    block = form_edits.block("inline" if facts and facts.is_frame else "object", name, class_name, body)
    node = draft.node(parent)
    draft.splice([form_edits.adding(draft.text, node, block)])
    draft.unit_splices.append(draft.form_class.adding_field(name, class_name))
    draft.use([facts.unit_name] if facts and facts.unit_name else [])
    return name


def move(draft: Draft, framework: Framework, component: Merged, parent: Merged | None, bounds: Bounds) -> None:
    if parent and parent is not component.parent:
        if parent in component.walk():
            raise DaiError(Code.INVALID_ARGUMENT, f"{component.name} cannot go into itself, or into its own child.")
        check_place(draft.classes, component.class_name, parent)
        draft.node(parent)
    draft.assign(component, _placed(draft, framework, component.class_name, bounds))
    if parent and parent is not component.parent:
        node = draft.node(component)
        added = form_edits.adding(draft.text, draft.node(parent), form_edits.lifted(draft.text, node))
        draft.splice([added, removal(draft.text, node.start, node.end)])


def delete(draft: Draft, component: Merged) -> list[str]:
    """Returns the names that went, in lower case."""
    names = [one.name.lower() for one in component.walk() if one.name and one.owner is draft.root]
    _check_classes_stay_known(draft, component, names)
    node = draft.node(component)
    draft.splice([removal(draft.text, node.start, node.end)])
    draft.splice(list({removal(draft.text, one.start, one.end) for one in draft.links_to(names)}))
    draft.unit_splices += draft.form_class.removing_fields(names)
    return names


def renaming(draft: Draft, component: Merged, name: str) -> list[Splice]:
    """In the form alone."""
    words = (draft.node(component).name, *(one.word for one in draft.links_to([component.name.lower()])))
    return sorted(Splice(word.start, word.end, name) for word in words if word)


def _check_class(draft: Draft, class_name: str) -> None:
    """Either would load itself again and again."""
    if class_name.lower() == draft.root.class_name.lower() or draft.classes.descends(class_name, draft.root.class_name):
        raise DaiError(Code.INVALID_ARGUMENT, f"{draft.root.name} cannot hold itself, or what inherits from it.")
    if draft.classes.ancestry(class_name).has(*(one.lower() for one in _ROOTS)):
        raise DaiError(Code.INVALID_ARGUMENT, f"{class_name} is a form or a data module. Only a frame goes on a form.")
    if class_name.lower() in ("tframe", "tcustomframe"):
        raise DaiError(Code.INVALID_ARGUMENT, "Pass the class of one of the project's frames.")


def _check_classes_stay_known(draft: Draft, component: Merged, names: list[str]) -> None:
    """The reader finds the class of a component without a field through another component's field."""
    fields = [one for one in draft.form_class.declaration.members if one.kind is Kind.FIELD and not one.inactive]
    types = [(one.type.key, one.key in names) for one in fields if isinstance(one.type, Use)]
    lost = {key for key, goes in types if goes} - {key for key, goes in types if not goes}
    if draft.unit and not {"registerclass", "registerclasses"}.isdisjoint(draft.unit.uses):
        return
    gone = set(component.walk())
    staying = [one for one in draft.root.walk() if one not in gone and one.parent]
    lost -= {one.class_name.lower() for one in staying if one.inherited and one.owner is draft.root}
    for one in staying:
        if one.class_name.lower() in lost and not one.inherited and not draft.form_class.field(one.name):
            raise DaiError(
                Code.INVALID_ARGUMENT,
                f"{one.name or 'A component'} has no field, and loads only while some field is a {one.class_name}. "
                "Give it a field, call RegisterClass in this unit, or delete it first.",
            )


def _first_properties(
    draft: Draft, framework: Framework, class_name: str, name: str, parent: Merged, bounds: Bounds
) -> list[str]:
    classes, facts = draft.classes, draft.classes.facts(class_name)
    is_visual = not (facts and facts.visual is False)
    width, height = (facts.default_size if facts and is_visual else None) or (None, None)
    usual = {"x": _MARGIN, "y": _below_the_others(parent, framework, is_visual), "width": width, "height": height}
    if homes_of(classes, class_name):
        usual = dict.fromkeys(usual)
    values = {key: bounds.get(key) or (None if value is None else str(value)) for key, value in usual.items()}
    placed, order = _placed(draft, framework, class_name, values), form_edits.bounds_of(framework)
    literals = dict(sorted(placed.items(), key=lambda one: (*order, one[0].lower()).index(one[0].lower())))
    if class_name.lower() in _CAPTIONED and not (framework is Framework.FMX and class_name.lower() == "tpanel"):
        literals["Text" if framework is Framework.FMX else "Caption"] = literal("", "string", name, None, framework)
    if (tab_order := classes.property(class_name, "TabOrder")) and not isinstance(tab_order, Lacking):
        literals["TabOrder"] = str(sum("taborder" in one.properties for one in parent.children))
    return [form_edits.assignment(key, value) for key, value in literals.items() if value]


def _below_the_others(parent: Merged, framework: Framework, is_visual: bool) -> int:
    names = _FMX if framework is Framework.FMX and is_visual else _CLASSIC

    def number(component: Merged, key: str) -> int:
        found = component.properties.get(names[key].lower())
        whole = found.value.text.partition(".")[0] if found else ""
        return int(whole) if whole.isdecimal() else 0

    alike = [one for one in parent.children if (names["height"].lower() in one.properties) == is_visual]
    fills = [
        one for one in alike if "align" not in one.properties or one.properties["align"].value.text.endswith("Top")
    ]
    return _MARGIN + max((number(one, "y") + (number(one, "height") or 40) for one in fills), default=0)


def _placed(draft: Draft, framework: Framework, class_name: str, bounds: Bounds) -> dict[str, str | None]:
    facts = draft.classes.facts(class_name)
    is_visual = not (facts and facts.visual is False)
    if not is_visual and (bounds.get("width") or bounds.get("height")):
        raise DaiError(Code.INVALID_ARGUMENT, f"{class_name} is no control, so it has a position but no size.")
    is_fmx = framework is Framework.FMX and is_visual
    names, kind = (_FMX, "float") if is_fmx else (_CLASSIC, "integer")
    given = {key: value for key, value in bounds.items() if value is not None}
    literals: dict[str, str | None] = {
        names[key]: literal(key, kind, given[key], _COORDINATE, framework) for key in given
    }
    is_sized = is_fmx and (bounds.get("width") or bounds.get("height"))
    return literals | ({"Size.PlatformDefault": "False"} if is_sized else {})
