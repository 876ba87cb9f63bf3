"""A project's main source: `.dpr`, `.dpk` or `.lpr`."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from domain.errors import Code, DaiError
from domain.pascal.lexer import Kind, Token, tokens
from domain.projects.description import (
    OutputType,
    PackageBuildMode,
    PackageDescription,
    PackageUsage,
    ProjectDescription,
)
from domain.projects.written_paths import distinct, with_extension

MAX_TOKENS = 1_000_000

_OUTPUT_TYPES = {"program": OutputType.EXE, "library": OutputType.DLL, "package": OutputType.PACKAGE}

# A semicolon cannot end a clause, as each conditional branch may bring its own.
_AFTER_CLAUSE = frozenset({"begin", "const", "type", "var", "procedure", "function", "exports", "end"})

_FORM_COMMENT = re.compile(r"\{\s*(?!\d)\w+\s*(?::\s*(?P<design_class>\w+)\s*)?\}")
_FILE_COMMENT = re.compile(r"\{%File\s+('.+')\s*\}", re.IGNORECASE)
_DIRECTIVE = re.compile(r"(?:\{|\(\*)\$(\w+)(.*)(?:\}|\*\))", re.DOTALL)
_UNIT_LIST = re.compile(r"\bin\s*+['{]|\b(?:uses|contains|requires)\b", re.IGNORECASE)
_INCLUDE = re.compile(
    r"(?:\{|\(\*)\$I(?:NCLUDE)?\s++(?:'(?P<quoted>[^'\r\n]++)'|(?P<bare>[^\s'%+*}-][^\s*}]*+))", re.IGNORECASE
)


def all_tokens(text: str) -> list[Token]:
    source = list(islice(tokens(text), MAX_TOKENS + 1))
    if len(source) > MAX_TOKENS:
        raise DaiError(
            Code.INVALID_PROJECT, f"The main source has more than {MAX_TOKENS:,} tokens. Move its code into units."
        )
    return source


def is_program(text: str) -> bool:
    """Or a library. For a file whose suffix does not tell it from a unit."""
    first = next((token for token in tokens(text) if token.kind not in (Kind.COMMENT, Kind.DIRECTIVE)), None)
    return first is not None and first.text.lower() in ("program", "library", "uses", *_AFTER_CLAUSE)


def describe(text: str) -> ProjectDescription:
    source = all_tokens(text)
    code = [token.text.lower() for token in source if token.kind not in (Kind.COMMENT, Kind.DIRECTIVE)]
    # The `program` heading is optional.
    output_type = _OUTPUT_TYPES.get(code[0], OutputType.EXE) if code else None
    is_package = output_type is OutputType.PACKAGE
    clauses = list(_clauses(source, "contains" if is_package else "uses"))
    return ProjectDescription(
        members=distinct([*_units(clauses, _uses_firemonkey(code)), *_listed_files(source)]),
        output_type=output_type,
        package=_package(source) if is_package else None,
        requires=distinct(_requires(source)) if is_package else (),
    )


def may_list_units(include: str) -> bool:
    """A quick test on an include's text. Most hold only directives or code."""
    return bool(_UNIT_LIST.search(include) or _INCLUDE.search(include))


def includes_in_clauses(text: str) -> Iterator[tuple[int, int, str]]:
    """Yields the start, end and file name of each `{$I}` that may list units. Those in the code do not."""
    if not _INCLUDE.search(text):
        return
    for token in islice(tokens(text), MAX_TOKENS):
        if token.text.lower() in _AFTER_CLAUSE:
            return
        if token.kind is Kind.DIRECTIVE and (include := _INCLUDE.match(token.text)):
            yield token.start, token.end, include["quoted"] or include["bare"]


def _requires(source: Sequence[Token]) -> Iterator[str]:
    code = [token for token in source if token.kind not in (Kind.COMMENT, Kind.DIRECTIVE)]
    clause = takewhile(lambda token: token.text.lower() != "contains", _clauses(code, "requires"))
    # Conditional branches may put two names side by side, with no comma between them.
    names = re.sub(r" ?\. ?", ".", " ".join(token.text for token in clause))
    return (name for name in re.findall(r"[\w.]+", names) if name.lower() != "requires")


def _clauses(source: Sequence[Token], keyword: str) -> Iterator[Token]:
    inside = False
    for token in source:
        word = token.text.lower()
        inside = word == keyword or (inside and word not in _AFTER_CLAUSE)
        if inside and token.kind is not Kind.DIRECTIVE:
            yield token


def _uses_firemonkey(code: Sequence[str]) -> bool:
    # A program has FMX.Forms in its uses clause; a package requires fmx.
    return "fmx" in code and "vcl" not in code


def _units(clauses: Sequence[Token], is_firemonkey: bool) -> Iterator[str]:
    after_in = False
    path = None
    for token in clauses:
        if token.kind is Kind.COMMENT:
            if path and (ending := _form_extension(token.text, is_firemonkey)):
                yield with_extension(path, ending)
        elif token.kind is Kind.STRING and after_in:
            # Several may follow one `in`, one for each conditional branch.
            if path := _unquoted(token.text):
                yield path
        else:
            after_in, path = token.text.lower() == "in", None


def _form_extension(comment: str, is_firemonkey: bool) -> str | None:
    form = _FORM_COMMENT.fullmatch(comment)
    if form is None:
        return None
    design_class = (form["design_class"] or "").lower()
    if design_class == "coclass":
        return None
    # Data modules have a .dfm in every framework.
    return ".fmx" if is_firemonkey and design_class in ("", "tframe") else ".dfm"


def _listed_files(source: Sequence[Token]) -> Iterator[str]:
    """Before the `.dproj`, Delphi listed a project's other files as `{%File 'Options.inc'}`."""
    for token in source:
        if token.kind is Kind.COMMENT and (listed := _FILE_COMMENT.fullmatch(token.text)):
            yield _unquoted(listed[1])


def _package(source: Sequence[Token]) -> PackageDescription:
    found = (_DIRECTIVE.fullmatch(token.text) for token in source if token.kind is Kind.DIRECTIVE)
    directives = {match[1].lower(): match[2].strip() for match in found if match}

    def is_on(name: str, default: str) -> bool:
        return directives.get(name, default).lower() not in ("off", "-")

    usage = PackageUsage.RUNTIME_AND_DESIGN
    if is_on("runonly", default="off"):
        usage = PackageUsage.RUNTIME
    elif is_on("designonly", default="off"):
        usage = PackageUsage.DESIGN_TIME
    description = directives.get("description", "")
    return PackageDescription(
        description="".join(_unquoted(t.text) for t in tokens(description) if t.kind is Kind.STRING) or None,
        usage=usage,
        build_mode=PackageBuildMode.AUTOMATIC if is_on("implicitbuild", "on") else PackageBuildMode.MANUAL,
    )


def _unquoted(literal: str) -> str:
    if re.fullmatch(r"#[0-9]{1,4}", literal):
        return chr(int(literal[1:]))
    return literal[1:-1].replace("''", "'") if literal.startswith("'") else ""
