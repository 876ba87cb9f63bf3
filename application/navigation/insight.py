"""Definitions, tooltips and syntax errors from DAI's own parser, where no IDE gives them. Calls block."""

from pathlib import PurePath

from attrs import evolve

from application.navigation import caveats
from application.navigation.codebase import View
from application.navigation.reading import Reading
from application.navigation.views import grouped, users_by_program
from application.ports.insight import Diagnostic, Finding, InsightProvider
from application.tools.arguments import warning
from domain.navigation import undecided
from domain.navigation.locating import Spot, word_at
from domain.navigation.meanings import is_routine
from domain.navigation.types import parameter_types
from domain.pascal.lexer import lowered
from domain.pascal.source import Place
from domain.pascal.syntax import Shape
from domain.pascal.wording import kind_name, local_name, signature
from domain.text.kinds import FileKind

PROVIDER = InsightProvider("DAI's parser", "dai", True, None, True, ("definition", "hover", "diagnostics"))
_OVERLOADS_SHOWN = 10
_MACRO_SHOWN = 500


def finding(reading: Reading, path: PurePath, line: int, character: int, goes_up: bool = False) -> Finding:
    """Returns both the place and the text of the declaration. Its message says if another is possible.

    `goes_up` is for a definition, which leads from a method's declaration to the ancestor's. A tooltip does not.
    """
    found = _finding(reading, path, line, character)
    is_declaration = (found.file, found.line) == (path, line)
    if goes_up and is_declaration and (above := _inherited(reading, path, line, character)):
        return above
    doubt = _doubt(reading, found, path, line, character) if found.file else None
    return evolve(found, message=warning(f"This is only possible. {doubt}", found.message)) if doubt else found


def _doubt(reading: Reading, found: Finding, path: PurePath, line: int, character: int) -> str | None:
    """Asks again without guesses, and in the other projects that compile the file."""
    codebase = reading.codebase

    def asked_in(view: View) -> Finding:
        return _finding(Reading(codebase.viewed(view)), path, line, character)

    if codebase.guesses:
        strict = asked_in(View(follows_guesses=False))
        if (strict.file, strict.line, strict.message) != (found.file, found.line, found.message):
            return caveats.of_guess(codebase, path, [found.file or path])
    is_form = FileKind.of(path) is FileKind.FORM
    unit = codebase.unit_path(path) if is_form else reading.unit(path).expansion.file.path
    for group in grouped(users_by_program(codebase.programs, [unit]))[1:]:
        other = asked_in(View(group.programs, preferred=[found.file or path]))
        project = group.members[0].project
        if project and other.file and (other.file, other.line) != (found.file, found.line):
            return (
                f"{project.file.name} compiles this file too, and means {codebase.short_name(other.file)}:{other.line}."
            )
    return None


def _finding(reading: Reading, path: PurePath, line: int, character: int) -> Finding:
    spot, named = reading.spot(path, line, character), (PROVIDER.name, PROVIDER.id)
    if macro := _macro_at(reading, path, line, character):
        return macro
    if spot and spot.unit_name and (unit := reading.codebase.used(spot.unit_name, reading.unit(path))):
        return Finding(True, *named, None, unit.expansion.file.path, 1, 1, f"unit {unit.name}")
    declaration = spot.declaration(reading.resolver) if spot else None
    if spot is None or declaration is None:
        return Finding(False, *named, reading.why_nothing(spot, path, line))
    unit, place = reading.unit_of(declaration), reading.place_of(declaration)
    shown = [declaration, *(one for one in spot.meaning.found if "overload" in one.flags and "body" not in one.flags)]
    lines = list(dict.fromkeys(signature(reading.unit_of(one), one) for one in shown))
    if len(lines) > _OVERLOADS_SHOWN:
        lines[_OVERLOADS_SHOWN:] = [f"... and {len(lines) - _OVERLOADS_SHOWN} more overloads; symbol_read has all"]
    where = f", {place.file.path}:{place.line}" if place else ""
    # DAI's outline of the run-time library has neither true signatures nor true units.
    name = f"{kind_name(declaration)} {local_name(unit, declaration)}"
    content = "\n".join([*lines, f"{kind_name(declaration)} {unit.name}.{local_name(unit, declaration)}{where}"])
    message = _doubt_of_spot(reading, path, line, character, spot)
    if place is None:
        return Finding(False, *named, "The run-time library declares it, and its source is absent.", content=name)
    return Finding(True, *named, message, place.file.path, place.line, place.character + 1, content)


def _macro_at(reading: Reading, path: PurePath, line: int, character: int) -> Finding | None:
    """For a word that a macro replaces there, or the name in a macro's definition."""
    file = reading.codebase.file(path)
    word = word_at(file, file.offset(line, character) or 0)
    if word is None or not FileKind.of(path).is_pascal:
        return None
    name, offset = word
    macro = reading.unit(path).expansion.replaced.get((path, offset))
    if isinstance(macro, str):
        content = f"-d{name}:={macro[:_MACRO_SHOWN]}\nmacro"
        return Finding(False, PROVIDER.name, PROVIDER.id, "It is a macro of the project's options.", content=content)
    if macro:
        place, text = Place(macro.file, macro.name_start), macro.text
    elif defined := next((own for own in file.macros if own.start == offset), None):
        place, text = Place(file, offset), defined.text
    else:
        return None
    content = f"{{$DEFINE {name} := {text[:_MACRO_SHOWN]}}}\nmacro, {place.file.path}:{place.line}"
    message = f"It is a macro, which stands for: {' '.join(text[:_MACRO_SHOWN].split())}"
    return Finding(True, PROVIDER.name, PROVIDER.id, message, place.file.path, place.line, place.character + 1, content)


def _doubt_of_spot(reading: Reading, path: PurePath, line: int, character: int, spot: Spot) -> str | None:
    if spot.meaning.may_be_any or spot.meaning.may_be_foreign:
        return "A type whose source is absent may have a member of this name too."
    if not FileKind.of(path).is_pascal:
        return None
    file, unit = reading.codebase.file(path), reading.unit(path)
    word = word_at(file, file.offset(line, character) or 0)
    positions = unit.expansion.positions(path, word[1]) if word else []
    uses = (use for use in unit.uses.get(lowered(spot.word), ()) if use.position in positions)
    doubts = (undecided.doubt_of_use(use, spot.meaning, reading.resolver) for use in uses)
    return next((f"This is only possible. {doubt}" for doubt in doubts if doubt), None)


def _inherited(reading: Reading, path: PurePath, line: int, character: int) -> Finding | None:
    """From a method's declaration in its class, Lazarus goes to the one that it overrides or hides."""
    spot, resolver = reading.spot(path, line, character), reading.resolver
    method = spot.declaration(resolver) if spot else None
    if method is None or not (is_routine(method) and method.parent and method.parent.shape is Shape.CLASS):
        return None
    unit = reading.unit_of(method)
    start = unit.place(method.position).character
    if not (unit.expansion.is_free_pascal and start <= character <= start + len(method.key)):
        return None
    for other in resolver.member(resolver.ancestor(resolver.owner_of(method)), method.key).found:
        place = reading.place_of(other)
        if place and is_routine(other) and parameter_types(other) == parameter_types(method):
            return Finding(True, PROVIDER.name, PROVIDER.id, None, place.file.path, place.line, place.character + 1)
    return None


def syntax_errors(reading: Reading, path: PurePath) -> tuple[list[Diagnostic], list[str]]:
    """Also the includes that were not found, without which the errors may be wrong."""
    if FileKind.of(path) is FileKind.FORM:
        file, form, _ = reading.codebase.form(path)
        return [
            Diagnostic(1, one.message, file.line(one.start), file.character(one.start) + 1) for one in form.problems
        ], []
    unit = reading.unit(path)
    places = ((unit.place(problem.position), problem.message) for problem in unit.problems)
    found = [
        Diagnostic(1, message, place.line, place.character + 1, place.line, place.character + 1)
        if place.file.path == path
        else Diagnostic(1, f"In {place.file.path}:{place.line}: {message}")
        for place, message in places
        if path in (place.file.path, unit.expansion.file.path)
    ]
    return found, list(dict.fromkeys(unit.expansion.missing))
