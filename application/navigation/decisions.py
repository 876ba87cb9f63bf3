"""The caller's decisions on the possible hits of a rename. Calls block."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import PurePath
from typing import NamedTuple, TypeVar

from application.navigation.reading import Reading
from application.ports.ide import LoadedAs
from domain.errors import Code, DaiError
from domain.forms.tree import Component, Property
from domain.navigation.references import Hit, Role

Node = TypeVar("Node", Component, Property)
EVERY_OTHER = "*"


class Decided(NamedTuple):
    chosen: list[Hit]
    undecided: list[tuple[str, Hit]]
    """Each with its id."""


def decided(code: Reading, hits: Sequence[Hit], include: Collection[str], exclude: Collection[str]) -> Decided:
    """Returns the hits to rename, and the possible ones that nobody has decided on."""
    ids = _ids(code, [hit for hit in hits if hit.doubt])
    decisions = dict.fromkeys(include, True) | dict.fromkeys(exclude, False)
    known = {name for names in ids.values() for name in names}
    if unknown := decisions.keys() - known - {EVERY_OTHER}:
        raise DaiError(Code.HASH_CONFLICT, f"{min(unknown)[:200]} is no possible hit now. Look at a new preview.")
    result = Decided([], [])
    for hit in hits:
        if hit not in ids:
            result.chosen.append(hit)
            continue
        answers = [decisions[name] for name in (*ids[hit], EVERY_OTHER) if name in decisions]
        if not answers:
            result.undecided.append((ids[hit][0], hit))
        elif answers[0]:
            result.chosen.append(hit)
    return result


def _ids(code: Reading, hits: Sequence[Hit]) -> dict[Hit, list[str]]:
    """Gives each hit the ids that it answers to; a preview shows the first.

    A designer lays a form out in its own way, and the rename is then made in the file. So there an id names the
    component and property, which are the same in both, and no line.
    """
    ids: dict[Hit, list[str]] = {}
    repeats: Counter[str] = Counter()
    for hit in hits:
        path = hit.place.file.path
        name = code.codebase.short_name(path)
        ids[hit] = [] if _is_in_designer(code, path) else [f"{name}:{hit.place.line}:{hit.place.character}"]
        root = code.codebase.form(path).form.root if hit.role is Role.FORM else None
        if root:
            place = f"{name}:{_path_to(root, hit.place.offset)}"
            repeats[place] += 1
            ids[hit].append(place if repeats[place] == 1 else f"{place}:{repeats[place]}")
    return ids


def _is_in_designer(code: Reading, path: PurePath) -> bool:
    loaded = code.codebase.scope.loaded.get(path)
    return loaded is not None and loaded.loaded_as is LoadedAs.DESIGNER


def _path_to(component: Component, offset: int) -> str:
    """Such as `MainForm.Panel.Grid.Options`."""
    name = (component.name or component.class_name).text
    if child := _around(component.children, offset):
        return f"{name}.{_path_to(child, offset)}"
    assigned = _around(component.properties, offset)
    return f"{name}.{assigned.name}" if assigned else name


def _around(nodes: Sequence[Node], offset: int) -> Node | None:
    index = bisect_right(nodes, offset, key=lambda node: node.start) - 1
    return nodes[index] if index >= 0 and offset < nodes[index].end else None
