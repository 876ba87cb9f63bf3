"""What stands at a place in a source or form."""

import re
from pathlib import PurePath

from attrs import frozen

from domain.navigation.form_names import FormNames
from domain.navigation.meanings import Meaning, index_of, token_beside
from domain.navigation.references import FormFile
from domain.navigation.resolver import Resolver
from domain.pascal.lexer import lowered
from domain.pascal.source import SourceFile
from domain.pascal.syntax import Declaration, Unit, Use

_WORD = re.compile(r"&*\w+")


@frozen
class Spot:
    word: str
    meaning: Meaning
    unit_name: str | None = None
    """If it is in a `uses` clause, or qualifies a name."""

    def declaration(self, resolver: Resolver) -> Declaration | None:
        """A heading rather than its body, and a class rather than its forward declaration."""
        found = self.meaning.found
        if found and "body" in found[0].flags:
            found = resolver.headings(found[0]) or found
        elif found and "forward" in found[0].flags and found[0].shape:
            found = found[0].scope.names[found[0].key]
        return next((one for one in found if not (one.shape and "forward" in one.flags)), next(iter(found), None))


def word_at(file: SourceFile, offset: int) -> tuple[str, int] | None:
    """The word that holds the offset or ends at it, and its start."""
    start = file.line_starts[file.line(offset) - 1]
    for found in _WORD.finditer(file.text, start):
        if found.start() > offset:
            break
        if offset <= found.end():
            return found[0].lstrip("&"), found.start()
    return None


def in_unit(unit: Unit, path: PurePath, word: str, offset: int, resolver: Resolver) -> Spot | None:
    """None in a comment, a string or a keyword other than a bare `inherited`."""
    key = lowered(word)
    for position in unit.expansion.positions(path, offset):
        for declaration in unit.declared.get(key, ()):
            if declaration.position == position:
                return Spot(word, Meaning([declaration]))
        for use in unit.uses.get(key, ()):
            if use.position == position:
                meaning = resolver.meaning(use)
                return Spot(word, meaning, _whole_qualifier(use, unit, resolver))
        for bare in unit.uses.get("", ()) if key == "inherited" else ():
            if bare.stream.starts[index_of(bare) - 1] == position:
                return Spot(word, resolver.meaning(bare))
        for used in unit.used:
            if used.position <= position < used.end:
                return Spot(word, Meaning(), used.name)
    return None


def _whole_qualifier(use: Use, unit: Unit, resolver: Resolver) -> str | None:
    """The unit whose name this word is a part of: `vcl.forms` for `Vcl` in `Vcl.Forms.Application`."""
    name = resolver.meaning(use).namespace
    while name:
        following = unit.uses.get(token_beside(use, 2).lstrip("&"), ())
        part = next((other for other in following if other.base is use), None)
        if part is None or resolver.meaning(part).namespace is None:
            break
        use, name = part, resolver.meaning(part).namespace
    return name


def in_form(form: FormFile, offset: int, resolver: Resolver) -> Spot | None:
    named = FormNames(form.form, resolver.admit(form.unit), resolver) if form.unit else ()
    return next((Spot(word.text, meaning) for word, meaning in named if word.start <= offset <= word.end), None)
