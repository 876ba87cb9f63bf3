"""A form as it stands once loaded: its ancestors' forms first, its frames' forms in their places, then its own text."""

from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import NamedTuple

from attrs import define, field

from domain.errors import Code, DaiError
from domain.forms.text import MAX_DEPTH
from domain.forms.tree import Component, Value

MAXIMUM_COMPONENTS = 20_000
"""Frames in frames multiply, so a few small files could otherwise fill the memory."""


class Assigned(NamedTuple):
    name: str
    value: Value
    file: PurePath
    """Whose text the value's offsets are in."""


class Layer(NamedTuple):
    file: PurePath
    root: Component


@define(eq=False)
class Merged:
    name: str
    class_name: str
    file: PurePath
    """The form that brings it in."""
    inherited: bool = False
    """It comes from an ancestor's form or a frame's, so this form can neither rename nor delete it."""
    is_frame: bool = False
    is_partial: bool = False
    """The form that it comes from was not found, so only what was changed about it is known."""
    is_view: bool = False
    """The root of a FireMonkey view, whose `class_name` is its master's."""
    properties: dict[str, Assigned] = field(factory=dict)
    """By dotted name in lower case."""
    children: list["Merged"] = field(factory=list, repr=False)
    parent: "Merged | None" = field(default=None, repr=False)
    owner: "Merged | None" = field(default=None, repr=False)
    """The root, or the frame that it is part of."""
    owned: dict[str, "Merged"] = field(factory=dict, repr=False)
    """Of the root and of a frame, by name in lower case."""

    @property
    def path(self) -> str:
        """`Frame1.Edit1` for a part of a frame, else the name."""
        return f"{self.owner.path}.{self.name}" if self.owner and self.owner.owner else self.name

    def walk(self) -> Iterator["Merged"]:
        yield self
        for child in self.children:
            yield from child.walk()


Below = Callable[[Layer, Component], Layer | None]
"""The form under a component of a layer: for its root the nearest ancestor's, for an inline one the frame's."""


def merge(top: Layer, below: Below) -> Merged:
    root = Merged("", "", top.file)
    _Loader(top.file, below).load(top, root, (), 0)
    root.name, root.class_name = _name(top.root), top.root.class_name.text
    root.inherited = top.root.keyword == "inherited"
    return root


@define
class _Loader:
    top: PurePath
    below: Below
    count: int = 0

    def load(self, layer: Layer, target: Merged, loading: tuple[PurePath, ...], depth: int) -> None:
        loading = (*loading, layer.file)
        found = self._load_below(layer, layer.root, target, loading, depth)
        target.is_partial |= not found and layer.root.keyword == "inherited"
        self._apply(layer, layer.root, target, [target], loading, depth)

    def _load_below(
        self, layer: Layer, written: Component, target: Merged, loading: tuple[PurePath, ...], depth: int
    ) -> bool:
        base = self.below(layer, written)
        if base is None or base.file in loading:
            return False
        self.load(base, target, loading, depth + 1)
        return True

    def _apply(
        self,
        layer: Layer,
        written: Component,
        target: Merged,
        owners: list[Merged],
        loading: tuple[PurePath, ...],
        depth: int,
    ) -> None:
        """`owners` are the frames around the component, the nearest first, and then what this layer is the form of."""
        self.count += 1
        if self.count > MAXIMUM_COMPONENTS or depth > MAX_DEPTH:
            limits = f"more than {MAXIMUM_COMPONENTS} components, or is nested more than {MAX_DEPTH} deep"
            raise DaiError(Code.TOO_LARGE, f"With its ancestors and frames, {self.top.name} has {limits}.")
        target.properties |= {one.name.lower(): Assigned(one.name, one.value, layer.file) for one in written.properties}
        for child in written.children:
            merged = _existing(child, target, owners) or self._create(layer, child, owners)
            _put(merged, target, child.index)
            if child.keyword == "inline" and not merged.is_frame:
                merged.is_frame = True
                merged.is_partial = not self._load_below(layer, child, merged, loading, depth)
            self._apply(layer, child, merged, [merged, *owners] if merged.is_frame else owners, loading, depth + 1)

    def _create(self, layer: Layer, written: Component, owners: list[Merged]) -> Merged:
        is_partial = written.keyword == "inherited"
        owner = owners[0] if is_partial else owners[-1]
        inherited = is_partial or layer.file != self.top
        merged = Merged(_name(written), written.class_name.text, layer.file, inherited, False, is_partial, owner=owner)
        if merged.name:
            owner.owned.setdefault(merged.name.lower(), merged)
        return merged


def _existing(written: Component, parent: Merged, owners: list[Merged]) -> Merged | None:
    if written.keyword != "inherited":
        return None
    key = _name(written).lower()
    found = next((owner.owned[key] for owner in owners if key in owner.owned), None)
    # A faulty text could move a component into itself.
    above: Merged | None = parent
    while above and above is not found:
        above = above.parent
    return None if above else found


def _put(child: Merged, parent: Merged, index: int | None) -> None:
    if child.parent is parent and index is None:
        return
    if child.parent:
        child.parent.children.remove(child)
    child.parent = parent
    parent.children.insert(len(parent.children) if index is None else min(max(index, 0), MAXIMUM_COMPONENTS), child)


def _name(written: Component) -> str:
    return written.name.text if written.name else ""
