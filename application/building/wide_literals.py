"""Free Pascal lacks the double-byte code pages. It takes each byte of a literal for one character of a wide string."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePath

from application.building.recipes import compiler_code_page, files_in_reach
from application.editing.reading import on_disk
from application.workspace.scope import Scope
from domain.builds import free_pascal
from domain.errors import DaiError
from domain.pascal.lexer import Kind, tokens
from domain.projects.model import Project
from domain.text.document import Document
from domain.text.kinds import FileKind
from domain.wording import some_names

_WIDE = re.compile(r"\b(?:P?(?:Unicode|Wide)(?:Strings?|Char)|DelphiUnicode|UTF8String)\b", re.IGNORECASE)


def misread_literals(scope: Scope, project: Project, layout: free_pascal.Layout) -> str | None:
    """Blocks. Says why a program that has just been built may hold wrong text, and what helps."""
    page = compiler_code_page(scope, project)
    if page is None or free_pascal.has_code_page(page):
        return None
    sources = dict(_compiled_sources(scope, project, layout))
    if not any(_WIDE.search(document.text) for document in sources.values()):
        return None
    names = [file.name for file, document in sources.items() if _has_ansi_literal(document)]
    if not names:
        return None
    return (
        f"Free Pascal lacks code page {page}, so the literals of {some_names(names)} would be wrong in this program's "
        "Unicode strings. Build with Delphi, or save those files as UTF-8: file_edit with convert_to_utf8."
    )


def _compiled_sources(
    scope: Scope, project: Project, layout: free_pascal.Layout
) -> Iterator[tuple[PurePath, Document]]:
    compiled = {PurePath(name).stem.lower() for name in scope.disk.listing(layout.units).files}
    for file in files_in_reach(scope.disk, project):
        is_compiled_unit = FileKind.of(file) is FileKind.UNIT and file.stem.lower() in compiled
        if is_compiled_unit or file == layout.main_source or file.suffix.lower() == ".inc":
            with suppress(DaiError):
                if document := on_disk(scope, file):
                    yield file, document


def _has_ansi_literal(document: Document) -> bool:
    if not document.encoding.is_ansi or document.text.isascii():
        return False
    return any(token.kind is Kind.STRING and not token.text.isascii() for token in tokens(document.text))
