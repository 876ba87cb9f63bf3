"""Why an answer of DAI's parser may be incomplete, as sentences for `warning`. Calls block."""

from collections.abc import Iterable
from pathlib import PurePath

from application.navigation.codebase import WorkspaceCodebase
from application.tools.arguments import warning
from domain.errors import DaiError
from domain.pascal.lexer import tokens
from domain.pascal.syntax import Unit
from domain.wording import some_names


def added_to(error: DaiError, *sentences: str | None) -> DaiError:
    return DaiError(error.code, warning(error.message, *sentences) or "")


def of_code_pages(codebase: WorkspaceCodebase, shown: Iterable[PurePath]) -> str | None:
    """Names the files in doubt: among these, and among all in which a non-ASCII name was looked for."""
    for path in dict.fromkeys(shown):
        if doubt := codebase.file_text(path).encoded.shown_doubt:
            codebase.omissions.doubts[path] = doubt
    return codebase.omissions.of_doubts(codebase.scope)


def of_reach(codebase: WorkspaceCodebase) -> str | None:
    """Names the files and folders that could not be looked at."""
    scope, omissions = codebase.scope, codebase.omissions
    return warning(omissions.of_unread(scope), omissions.of_permissions(), omissions.of_links(scope))


def of_syntax(codebase: WorkspaceCodebase, units: Iterable[Unit]) -> str | None:
    """Names the units that were not read whole."""
    units = list(units)
    broken = [codebase.short_name(unit.expansion.file.path) for unit in units if unit.problems]
    missing = list(dict.fromkeys(name for unit in units for name in unit.expansion.missing))
    return warning(
        f"Syntax errors in {some_names(broken)}, so this may be incomplete; see file_diagnostics." if broken else None,
        f"Includes that were not found: {some_names(missing)}. What they hold is missing here." if missing else None,
    )


def of_no_break_spaces(text: str) -> str | None:
    """DAI reads one between tokens as a blank, and compilers do not."""
    if "\xa0" not in text:
        return None
    end = 0
    for token in tokens(text):
        if "\xa0" in text[end : token.start]:
            line = text.count("\n", 0, text.index("\xa0", end)) + 1
            return f"Line {line} is the first with a no-break space (U+00A0) in its code. Compilers need a plain space."
        end = token.end
    return None


def of_macros(units: Iterable[Unit]) -> str | None:
    macros = (macro for unit in units for file in unit.expansion.files for macro in file.macros)
    names = list(dict.fromkeys(macro.name for macro in macros if not macro.is_number))
    if not names:
        return None
    return (
        f"DAI does not expand macros ({some_names(names)}), so what they declare is missing here. "
        "source_search finds their text."
    )
