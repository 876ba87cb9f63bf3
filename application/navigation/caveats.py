"""Why an answer of DAI's parser may be incomplete, as sentences for `warning`. Calls block."""

from collections.abc import Collection, Iterable
from pathlib import PurePath

from application.navigation.codebase import Guess, WorkspaceCodebase
from application.navigation.missing import missing_in
from application.navigation.views import users_by_program
from application.tools.arguments import warning
from domain.errors import DaiError
from domain.pascal.lexer import tokens
from domain.pascal.syntax import Unit
from domain.wording import some_names

_NAMED = 6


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


def of_programs(codebase: WorkspaceCodebase, units: Iterable[PurePath]) -> str | None:
    """Names those of the units that no project uses, and what the projects of the others lack."""
    programs, sources = codebase.programs, codebase.sources
    users = users_by_program(programs, (unit for unit in dict.fromkeys(units) if not sources.files.is_library(unit)))
    unused = [codebase.short_name(unit) for unit in users.get(programs.loose, ()) if programs.projects]
    projects = [program.project for program in users if program.project]
    first_users = {unit: program for program, used in reversed(users.items()) for unit in used}
    missing = (name for unit, program in first_users.items() for name in missing_in(sources, program, [unit]).units)
    return warning(
        _naming("No project uses {}, so no project's paths bind what is named there.", unused),
        _naming("Units that were not found: {}. project_configure takes further source folders.", missing),
        _naming(
            "Packages that were not found: {}.", (name for project in projects for name in project.missing_packages)
        ),
        _naming(
            "Paths were left out, as these variables are not known: {}.",
            (name for project in projects for name in project.unknown_variables),
        ),
    )


def of_guess(codebase: WorkspaceCodebase, file: PurePath, declaring: Collection[PurePath]) -> str:
    """Names the guess that a place in the file most likely depends on."""
    guess = max(codebase.guesses, key=lambda guess: (guess.user == file, guess.binding.path in declaring))
    return guess_reason(codebase, guess)


def guess_reason(codebase: WorkspaceCodebase, guess: Guess) -> str:
    binding, project = guess.binding, guess.program.project
    paths = dict.fromkeys(filter(None, (binding.path, *binding.guesses)))
    files = some_names([codebase.short_name(path) for path in paths])
    cause = f"no path of {project.file.name} leads to it" if project else "no project says which file it is"
    return f"It depends on a guess at {guess.name}, as {cause}. It may be {files}."


def _naming(sentence: str, names: Iterable[str]) -> str | None:
    distinct = list(dict.fromkeys(names))
    return sentence.format(some_names(distinct, _NAMED)) if distinct else None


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
