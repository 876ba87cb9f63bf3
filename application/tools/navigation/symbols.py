"""Reading one symbol by its name."""

from pathlib import PurePath

from attrs import frozen

from application.calls import needs
from application.calls.call import Call
from application.calls.declaration import Area, Effect, tool
from application.calls.fields import argument
from application.navigation import caveats
from application.navigation.naming import declarations_named, full_name, parts_of
from application.navigation.reading import Reading, reading, require_source
from application.tools.arguments import FileArguments, warning
from application.tools.navigation.outline import last_line
from application.tools.navigation.references import read_all_projects
from domain.pascal.source import SourceFile
from domain.pascal.syntax import Declaration, Unit
from domain.pascal.wording import kind_name
from domain.permissions.levels import Need

_COMMENT_LINES = 30
_MOST_CHARACTERS = 500_000


@frozen
class SymbolArguments:
    name: str = argument("Such as TInvoice.Total; a unit's name may come first.", min_length=1, max_length=512)
    file: str | None = argument("Only in this source.", None, min_length=1)
    maximum_characters: int = argument("", 20_000, minimum=100, maximum=_MOST_CHARACTERS)

    def __attrs_post_init__(self) -> None:
        parts_of(self.name)


@frozen
class Passage:
    file: PurePath
    line: int
    end_line: int
    text: str
    sha256: str
    """Of the whole file, for file_edit."""
    inactive: bool


@frozen(kw_only=True)
class Symbol:
    name: str
    kind: str
    declarations: list[Passage]
    implementations: list[Passage]
    truncated: bool
    """file_read has the lines in full."""
    warning: str | None


async def _needs(call: Call, arguments: SymbolArguments) -> list[Need]:
    scope = await call.scope()
    if arguments.file is None:
        return read_all_projects(scope)
    found = await needs.read_file(call, FileArguments(file=arguments.file))
    require_source(await scope.path(arguments.file), forms=False)
    return found


@tool(Area.INSIGHT, Effect.READS, _needs, core=True)
async def symbol_read(call: Call, arguments: SymbolArguments) -> Symbol:
    """Reads one declaration with its implementation."""
    path = await (await call.scope()).path(arguments.file) if arguments.file else None
    symbol = await reading(call, lambda code: _symbol(code, path, arguments))
    for passage in (*symbol.declarations, *symbol.implementations):
        call.services.seen.note_hash(call.author.identity, passage.file, passage.sha256)
    return symbol


def _symbol(code: Reading, path: PurePath | None, arguments: SymbolArguments) -> Symbol:
    group = declarations_named(code, path, arguments.name)
    unit = code.unit_of(group[0])
    passages, room = [], arguments.maximum_characters
    for one in group:
        passages.append(_passage(code, unit, one, max(room, 0)))
        room -= len(passages[-1][1])
    whole = min(arguments.maximum_characters - room, _MOST_CHARACTERS)
    is_body = ["body" in one.flags for one in group]
    return Symbol(
        name=full_name(unit, group[0]),
        kind=kind_name(group[0]),
        declarations=[one for (one, _), body in zip(passages, is_body, strict=True) if not body],
        implementations=[one for (one, _), body in zip(passages, is_body, strict=True) if body],
        truncated=room < 0,
        warning=warning(
            f"The text is cut: pass maximum_characters: {whole}, or use file_read on its lines." if room < 0 else None,
            caveats.of_code_pages(code.codebase, (passage.file for passage, _ in passages)),
            caveats.of_syntax(code.codebase, [unit]),
            caveats.of_reach(code.codebase),
            code.codebase.scope.blind_spot,
        ),
    )


def _passage(code: Reading, unit: Unit, declaration: Declaration, room: int) -> tuple[Passage, str]:
    place = unit.place(declaration.position)
    file, last = place.file, last_line(unit, declaration)
    first = _with_its_comment(file, place.line)
    text = "\n".join(file.line_text(line) for line in range(first, last + 1))
    sha256 = code.codebase.file_text(file.path).document.sha256
    return Passage(file.path, first, last, text[:room], sha256, declaration.inactive), text


def _with_its_comment(file: SourceFile, line: int) -> int:
    """Comments and attributes that stand right above it."""
    first, is_inside = line, False
    for above in range(line - 1, max(0, line - _COMMENT_LINES), -1):
        text = file.line_text(above).strip()
        opens = text.startswith(("{", "(*")) and not text.startswith(("{$", "(*$"))
        if opens or (not is_inside and (text.startswith("//") or (text.startswith("[") and text.endswith("]")))):
            first, is_inside = above, False
        elif not is_inside and text.endswith(("}", "*)")) and not any(mark in text for mark in ("{", "(*")):
            is_inside = True
        elif not is_inside:
            break
    return first
