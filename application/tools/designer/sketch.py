"""A form as a picture, with what overlaps and what is cut off."""

from collections.abc import Iterator
from itertools import islice
from pathlib import PurePath

from attrs import define, frozen

from application.calls.call import Call
from application.calls.content import Illustrated, Image
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.designer import caveats
from application.designer.choosing import form_of, read_form
from application.designer.inheritance import Heritage
from application.navigation.reading import Reading, reading
from application.ports.pictures import Sketcher
from application.tools.arguments import OFFSET, FileArguments, warning
from domain.designer.collisions import Clipping, Overlap, clippings, overlaps
from domain.designer.facts import Framework
from domain.designer.geometry import SIDE_NAMES, Box
from domain.designer.layout import Placed, lay_out
from domain.designer.merging import Merged
from domain.errors import Code, DaiError

_LISTED = 100
"""Of each list but `controls`."""


@frozen
class SketchArguments(FileArguments):
    show: str | None = argument("A page to turn to, or a control to reveal. Changes nothing.", None)
    maximum_results: int = argument("Of controls.", 100, minimum=0, maximum=2000)
    offset: int = argument(OFFSET, 0, minimum=0)


@frozen
class ControlRow:
    name: str
    class_name: str
    parent: str
    bounds: list[int]
    """Left, top, width and height, from the corner of the form's client area."""


@frozen
class OverlapRow:
    controls: list[str]
    bounds: list[int]


@frozen
class ClippedRow:
    name: str
    by: str
    pixels: dict[str, int]
    """How far it reaches beyond each side."""


@define(kw_only=True)
class Sketch(Illustrated):
    file: PurePath
    framework: Framework
    width: int
    height: int
    scale: float
    overlaps: list[OverlapRow]
    clipped: list[ClippedRow]
    controls: list[ControlRow]
    count: int
    truncated: bool
    next_offset: int | None
    hidden: list[str]
    other_pages: list[str]
    not_visual: list[str]
    warning: str | None


@tool(Area.DESIGNER, Effect.READS, read_form)
async def form_sketch(call: Call, arguments: SketchArguments) -> Sketch:
    """Draws a form or its unit's form as a wireframe, and lists overlapping and clipped controls.

    Bounds are [left, top, width, height] in the form's client area.
    """
    form = await form_of(call, arguments)
    sketch = await reading(call, lambda code: _sketch(code, form, arguments, call.services.sketcher))
    sketch.warning = warning(sketch.warning, (await call.scope()).blind_spot)
    return sketch


def _sketch(code: Reading, form: PurePath, arguments: SketchArguments, sketcher: Sketcher) -> Sketch:
    heritage, framework = Heritage(code), Framework.of(form)
    root = heritage.merged(form)
    layout = lay_out(root, framework, heritage.class_names, _named(root, arguments.show))
    overlapping = list(islice(overlaps(layout.root), _LISTED + 1))
    clipped = list(islice(clippings(layout.root), _LISTED + 1))
    picture = sketcher.draw(layout, overlapping[:_LISTED], clipped[:_LISTED])
    rows, end = list(_rows(layout.root)), arguments.offset + arguments.maximum_results
    lists = {
        "overlaps": len(overlapping),
        "clipped": len(clipped),
        "hidden": len(layout.hidden),
        "other_pages": len(layout.other_pages),
        "not_visual": len(layout.not_visual),
    }
    cut = ", ".join(name for name, count in lists.items() if count > _LISTED)
    sketch = Sketch(
        file=form,
        framework=framework,
        width=round(layout.root.box.width),
        height=round(layout.root.box.height),
        scale=round(picture.scale, 4),
        overlaps=[_overlap_row(one) for one in overlapping[:_LISTED]],
        clipped=[_clipped_row(one) for one in clipped[:_LISTED]],
        controls=rows[arguments.offset : end],
        count=len(rows),
        truncated=len(rows) > end,
        next_offset=end if len(rows) > end else None,
        hidden=[one.name for one in layout.hidden[:_LISTED]],
        other_pages=[one.path for one in layout.other_pages[:_LISTED]],
        not_visual=[one.path for one in layout.not_visual[:_LISTED]],
        warning=warning(
            caveats.of_code_pages(code, form, root),
            "The form has syntax errors, so this may be incomplete; see form_check."
            if heritage.form(form).form.problems
            else None,
            caveats.of_missing_forms(layout.partial),
            code.codebase.omissions.of_unread(code.codebase.scope),
            f"Only the first {_LISTED} are listed of: {cut}. The form's text has the rest." if cut else None,
        ),
    )
    sketch.image = Image(picture.png)
    return sketch


def _named(root: Merged, name: str | None) -> Merged | None:
    found = next((one for one in root.walk() if one.path.lower() == name.lower()), None) if name else None
    if name and found is None:
        raise DaiError(Code.NOT_FOUND, f"{root.name} has no component {name[:100]}. A sketch lists its other_pages.")
    return found


def _rows(parent: Placed) -> Iterator[ControlRow]:
    for one in parent.children:
        yield ControlRow(one.name, one.control.component.class_name, parent.name, _bounds(one.box))
        yield from _rows(one)


def _overlap_row(overlap: Overlap) -> OverlapRow:
    return OverlapRow([overlap.first.name, overlap.second.name], _bounds(overlap.box))


def _clipped_row(clipping: Clipping) -> ClippedRow:
    pixels = {side: round(lost) for side, lost in zip(SIDE_NAMES, clipping.lost, strict=True) if lost}
    return ClippedRow(clipping.control.name, clipping.parent.name, pixels)


def _bounds(box: Box) -> list[int]:
    return [round(number) for number in (box.left, box.top, box.width, box.height)]
