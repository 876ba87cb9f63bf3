"""Setting a property, and giving an event a handler."""

import re

from domain.designer.assumptions import assumed
from domain.designer.classes import EventFacts, Lacking, PropertyFacts
from domain.designer.draft import Draft
from domain.designer.literals import Scalar, as_text, kind_of, literal
from domain.designer.merging import Merged
from domain.designer.names import clash_of
from domain.errors import Code, DaiError
from domain.navigation.meanings import is_routine
from domain.pascal.syntax import Declaration, Kind

_PATH = re.compile(r"[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*", re.ASCII)
_PARAMETER = re.compile(r"\w+(?=\s*[,:])")


def set_property(draft: Draft, component: Merged, path: str, given: Scalar) -> str:
    """Returns the property's name as the class spells it."""
    facts = facts_of(draft, component, path)
    if facts and facts.kind == "object" and (lines := draft.classes.property(component.class_name, f"{path}.Strings")):
        facts = lines if isinstance(lines, PropertyFacts) and lines.is_strings else facts
    if facts and facts.writable is False and not facts.is_strings:
        raise DaiError(Code.READ_ONLY, f"{facts.name} of {component.class_name} can only be read.")
    if facts is None or facts.kind == "other":
        facts = _likely(draft, component, facts.name if facts else path) or facts
    _check_holders(draft, component, path)
    written = component.properties.get((facts.name if facts else path).lower())
    name = facts.name if facts else written.name if written else path
    kind = kind_of(name, facts, written.value if written else None, given)
    if not facts and (
        (kind == "identifier" and written and written.value.text.partition(".")[0].lower() in draft.root.owned)
        or (kind == "string" and not written and _names_component(draft, name, given))
    ):
        kind = "component"
    if given is None or (kind in ("event", "component") and as_text(given).lower() in ("", "nil")):
        is_handed_down = written is not None and written.file != draft.root.file and kind in ("event", "component")
        draft.assign(component, {name: "nil" if is_handed_down else None})
        return name
    spelled = literal(name, kind, given, facts, draft.classes.framework)
    if kind == "event":
        event = draft.classes.event(component.class_name, name)
        _check_handler(draft, spelled, event if isinstance(event, EventFacts) else None)
    elif kind == "component":
        spelled = _reference(draft, spelled, facts)
    draft.assign(component, {name: spelled})
    return name


def create_handler(draft: Draft, component: Merged, event: str, method: str) -> None:
    facts_of(draft, component, event)
    facts = draft.classes.event(component.class_name, event)
    if facts is None or isinstance(facts, Lacking):
        raise DaiError(
            Code.INVALID_ARGUMENT if facts else Code.UNSUPPORTED,
            f"{event} is no event of {component.class_name} whose parameters DAI knows. Declare the method with "
            "file_edit, then bind it with form_component_set_property.",
        )
    inherited = _inherited_handler(draft, method)
    if draft.form_class.named(method) or inherited:
        _check_handler(draft, method, facts)
    elif why := clash_of(draft, method):
        raise DaiError(Code.NAME_CLASH, f"{why} Pass another method.")
    if not draft.form_class.named(method):
        handed_down = component.properties.get(event.lower())
        parameters = _apart_from_members(draft, facts.parameters)
        draft.unit_splices += draft.form_class.adding_handler(facts.keyword, method, parameters, bool(inherited))
        draft.use(facts.units)
        if handed_down and handed_down.file != draft.root.file and not inherited:
            draft.doubts.append(f"It takes the place of the inherited {handed_down.value.text}, and does not call it.")
    draft.assign(component, {facts.name: method})


def facts_of(draft: Draft, component: Merged, path: str) -> PropertyFacts | None:
    if not _PATH.fullmatch(path):
        raise DaiError(Code.INVALID_ARGUMENT, "A property's name is identifiers joined by dots, such as Font.Size.")
    facts = draft.classes.property(component.class_name, path)
    if isinstance(facts, Lacking):
        hint = f"Is it {' or '.join(facts.near)}?" if facts.near else "form_component_properties lists them."
        raise DaiError(Code.NOT_FOUND, f"{component.class_name} publishes no property {path}. {hint}")
    if facts is None:
        draft.is_verified = False
        draft.doubts.append(f"The source of {component.class_name} is absent, so {path} and its value are unverified.")
    return facts


def _names_component(draft: Draft, name: str, given: Scalar) -> bool:
    """A caption often repeats a component's name."""
    is_text = name.lower().endswith(("caption", "text", "hint", "name", "title"))
    return not is_text and as_text(given).lower() in draft.root.owned


def _likely(draft: Draft, component: Merged, path: str) -> PropertyFacts | None:
    """What the form holds tells more than a name does."""
    key = path.lower()
    if lines := component.properties.get(f"{key}.strings"):
        return PropertyFacts(lines.name, "TStrings", "object", is_strings=True)
    if any(one.startswith(f"{key}.") for one in component.properties):
        return PropertyFacts(path, None, "object")
    written = component.properties.get(key)
    facts = assumed(component.class_name, written.name if written else path, draft.classes.framework)
    if facts and facts.kind == "float" and key in ("width", "height") and component is draft.root:
        # Of FireMonkey's roots, a form has whole numbers, and a frame reads those too.
        facts = PropertyFacts(facts.name, None, "integer")
    if not (facts and written):
        return facts
    seen = kind_of(path, None, written.value)
    target = written.value.text.lower()
    is_link = facts.kind == "component" and (target in draft.root.owned or "." in target or target == "nil")
    is_named = facts.named_values or facts.kind == "enumeration" or is_link
    is_listed = not facts.choices or written.value.text in facts.choices
    return facts if seen == facts.kind or (seen == "identifier" and is_named and is_listed) else None


def _check_holders(draft: Draft, component: Merged, path: str) -> None:
    """The reader resolves references last, so until then a path through one leads to nil."""
    parts = path.split(".")
    for prefix in (".".join(parts[:at]) for at in range(1, len(parts))):
        facts = draft.classes.property(component.class_name, prefix)
        facts = facts or assumed(component.class_name, prefix, draft.classes.framework)
        is_own_part = any(one.startswith(f"{prefix.lower()}.") for one in component.properties)
        if isinstance(facts, PropertyFacts) and facts.kind == "component" and facts.writable and not is_own_part:
            raise DaiError(Code.INVALID_ARGUMENT, f"{prefix} names another component. Set the property on that one.")


def _inherited_handler(draft: Draft, method: str) -> Declaration | None:
    found = draft.classes.ancestry(draft.root.class_name).published(method.lower(), Kind.PROCEDURE, Kind.FUNCTION)
    return found.declaration if found else None


def _check_handler(draft: Draft, method: str, event: EventFacts | None) -> None:
    own = draft.form_class.named(method)
    found = own[0] if own else _inherited_handler(draft, method)
    if not (found or draft.surroundings.inherits(method)):
        raise DaiError(
            Code.NOT_FOUND, f"{draft.root.class_name} has no method {method}. form_event_handler_create makes one."
        )
    if not (found and is_routine(found)) or (own and not draft.form_class.is_published(found)):
        raise DaiError(Code.INVALID_ARGUMENT, f"{method} is no published method, so the form would fail to load.")
    # Types go by many names, so only the number is compared.
    if event and "<" not in event.parameters and len(found.parameters) != _count(event.parameters):
        raise DaiError(
            Code.INVALID_ARGUMENT, f"{method} does not fit {event.name}, which passes {event.parameters or 'nothing'}."
        )


def _count(parameters: str) -> int:
    groups = parameters.rpartition(")")[0].removeprefix("(").split(";")
    return sum(group.partition(":")[0].count(",") + 1 for group in groups if group.strip())


def _apart_from_members(draft: Draft, parameters: str) -> str:
    def free(found: re.Match[str]) -> str:
        name = found[0]
        while draft.forbids_hiding and (draft.form_class.named(name) or name.lower() in draft.root.owned):
            name = f"A{name}"
        return name

    return _PARAMETER.sub(free, parameters)


def _reference(draft: Draft, name: str, facts: PropertyFacts | None) -> str:
    first = name.partition(".")[0].lower()
    if first == draft.root.name.lower() and "." in name:
        return _reference(draft, name.partition(".")[2], facts)
    if "." in name and first not in draft.root.owned:
        draft.doubts.append(f"{name} lies in another form; form_check verifies it.")
        return name
    holder = draft.root.owned.get(first)
    if "." in name and holder and not holder.is_frame:
        draft.is_verified = False
        draft.doubts.append(f"{name} is a part that {holder.name} makes itself, so it is unverified.")
        return name
    target = draft.find(name)
    if facts and facts.type_name and draft.classes.descends(target.class_name, facts.type_name) is False:
        raise DaiError(
            Code.INVALID_ARGUMENT, f"{facts.name} takes a {facts.type_name}, and {name} is a {target.class_name}."
        )
    return target.path
