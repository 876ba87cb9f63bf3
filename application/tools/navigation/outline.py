"""What a source declares, and reading one declaration of it."""

from pathlib import PurePath

from attrs import frozen

from application.calls import needs
from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.navigation import caveats
from application.navigation.naming import declarations_in
from application.navigation.reading import Reading, reading, require_source
from application.tools.arguments import OFFSET, FileArguments, warning
from domain.pascal.syntax import Declaration, Unit, UsedUnit
from domain.pascal.wording import kind_name, local_name, signature
from domain.permissions.levels import Need
from domain.wording import some_names

_SIGNATURE = 200
_NAMED = 20


@frozen
class OutlineArguments(FileArguments):
    members: bool = argument("Of types.", True)
    brief: bool = argument("Only lines, kinds and names.", False)
    maximum_results: int = argument("", 300, minimum=1, maximum=5000)
    offset: int = argument(OFFSET, 0, minimum=0)


@frozen
class OutlineRow:
    name: str
    kind: str
    line: int
    end_line: int
    section: str
    """interface or implementation; for a member, its visibility."""
    signature: str
    body: bool
    inactive: bool

    @property
    def brief(self) -> str:
        lines = self.line if self.line == self.end_line else f"{self.line}-{self.end_line}"
        return f"{lines} {self.kind} {self.name}{' body' * self.body}{' inactive' * self.inactive}"


@frozen(kw_only=True)
class Outline:
    file: PurePath
    unit: str | None
    uses: list[str]
    implementation_line: int | None
    declarations: list[OutlineRow]
    brief: list[str] | None
    """Such as `120-131 function TInvoice.Total body`, in place of `declarations`."""
    count: int
    truncated: bool
    next_offset: int | None
    warning: str | None


async def read_source(call: Call, arguments: FileArguments) -> list[Need]:
    found = await needs.read_file(call, arguments)
    require_source(await (await call.scope()).path(arguments.file), forms=False)
    return found


@tool(Area.INSIGHT, Effect.READS, read_source, core=True)
async def code_outline(call: Call, arguments: OutlineArguments) -> Outline:
    """Lists a source's declarations and routine bodies with their lines."""
    path = await (await call.scope()).path(arguments.file)
    return await reading(call, lambda code: _outline(code, path, arguments))


def _outline(code: Reading, path: PurePath, arguments: OutlineArguments) -> Outline:
    unit, end = code.unit(path), arguments.offset + arguments.maximum_results
    everything = declarations_in(unit.declarations, arguments.members)
    found = [one for one in everything if unit.place(one.position).file.path == path]
    divide = None if unit.implementation is None else unit.place(unit.implementation)
    used = [_spelled(unit, entry) for entry in unit.used if not entry.inactive]
    inactive = dict.fromkeys(_spelled(unit, entry) for entry in unit.used if entry.inactive)
    unused = [name for name in inactive if name not in used]
    others = [code.codebase.short_name(file.path) for file in unit.expansion.files if file.path != path]
    rows = [_row(unit, one) for one in found[arguments.offset : end]]
    return Outline(
        file=path,
        unit=unit.name or None,
        uses=used,
        implementation_line=divide.line if divide and divide.file.path == path else None,
        declarations=[] if arguments.brief else rows,
        brief=[row.brief for row in rows] if arguments.brief else None,
        count=len(found),
        truncated=len(found) > end,
        next_offset=end if len(found) > end else None,
        warning=warning(
            caveats.of_code_pages(code.codebase, [path, *code.codebase.broken_files]),
            caveats.of_syntax(code.codebase, [unit]),
            f"More is declared in its includes: {some_names(others, _NAMED)}."
            if len(found) < len(everything)
            else None,
            f"With other conditional defines it also uses {some_names(unused, _NAMED)}." if unused else None,
            code.codebase.omissions.of_unread(code.codebase.scope),
            code.codebase.scope.blind_spot,
        ),
    )


def _spelled(unit: Unit, entry: UsedUnit) -> str:
    place = unit.place(entry.position)
    return place.file.text[place.offset : place.offset + entry.end - entry.position]


def last_line(unit: Unit, declaration: Declaration) -> int:
    """Within the file of its name."""
    file = unit.place(declaration.position).file
    places = (unit.place(start) for start in reversed(declaration.stream.starts[declaration.at : declaration.last + 1]))
    return next((place for place in places if place.file is file), unit.place(declaration.position)).line


def _row(unit: Unit, declaration: Declaration) -> OutlineRow:
    text = signature(unit, declaration)
    return OutlineRow(
        local_name(unit, declaration),
        kind_name(declaration),
        unit.place(declaration.position).line,
        last_line(unit, declaration),
        declaration.visibility or ("interface" if declaration.in_interface else "implementation"),
        text if len(text) <= _SIGNATURE else f"{text[:_SIGNATURE]} ...",
        "body" in declaration.flags,
        declaration.inactive,
    )
