"""Which of the forms beside a unit are its own. A ported unit often has the other compiler's lying there still."""

import re
from collections.abc import Sequence
from pathlib import PurePath, PureWindowsPath

from domain.pascal.lexer import Kind, Sieve
from domain.pascal.source import SourceFile

_DIRECTIVES = Sieve()
_LINK = re.compile(r"""\$(?:r|resource|i|include)(?:\s+|(?=[*'"]))(?:'([^']+)'|"([^"]+)"|([^\s}]+?)(?=[\s}]|\*\)))""")
_FORM_OF = {".dfm": ".dfm", ".fmx": ".fmx", ".lfm": ".lfm", ".lrs": ".lfm", ".xfm": ".xfm"}
"""Older Lazarus units include the resource that is made of their form."""


def module_of(path: PurePath) -> tuple[PurePath, str]:
    """What a unit and its forms have in common."""
    return path.parent, path.stem.lower()


def linked_forms(sources: Sequence[SourceFile]) -> list[str]:
    """The names, in lower case, of the forms that a unit and its includes link in any branch. The unit comes first."""
    tokens = (token for source in sources for token in _DIRECTIVES.tokens(source.text))
    links = (_LINK.search(token.text.lower()) for token in tokens if token.kind is Kind.DIRECTIVE)
    files = (PureWindowsPath(link[1] or link[2] or link[3]) for link in links if link)
    stem = sources[0].path.stem.lower()
    names = (file.stem.replace("*", stem) + _FORM_OF[file.suffix] for file in files if file.suffix in _FORM_OF)
    return list(dict.fromkeys(names))


def own_forms(sources: Sequence[SourceFile], forms: Sequence[PurePath]) -> list[PurePath]:
    """Returns those that a unit or its includes link in any branch; all if they link none."""
    linked = linked_forms(sources)
    return [form for form in forms if form.name.lower() in linked] or list(forms)


def main_form(
    sources: Sequence[SourceFile], forms: Sequence[PurePath], is_free_pascal: bool, is_firemonkey: bool
) -> PurePath:
    """Where it links several, that of the compiler and framework that it is read for."""

    def fit(form: PurePath) -> tuple[bool, bool]:
        suffix = form.suffix.lower()
        return (suffix == ".lfm") == is_free_pascal, (suffix == ".fmx") == is_firemonkey

    return max(own_forms(sources, forms), key=fit)
