"""The usual ways in which a tool tells the writer what a file is to become."""

from collections.abc import Callable, Iterable
from pathlib import PurePath

from domain.buffers import changed_meanwhile
from domain.errors import Code, DaiError
from domain.text.decoding import reread
from domain.text.document import Document

Revise = Callable[[Document | None], Document]
"""Gets the file's present state, or None if it does not exist. It runs on a worker thread, perhaps more than once."""


def in_text(path: PurePath, edit: Callable[[Document], Document]) -> Revise:
    def revised(document: Document | None) -> Document:
        if document is None:
            raise DaiError(Code.NOT_FOUND, f"{path} does not exist.")
        return edit(document)

    return revised


def as_they_are(paths: Iterable[PurePath]) -> dict[PurePath, Revise]:
    """For saving alone."""
    return {path: in_text(path, lambda same: same) for path in paths}


def in_bytes(path: PurePath, edit: Callable[[str, bytes], bytes]) -> Revise:
    """For project files, whose XML names its own encoding."""
    return in_text(path, lambda document: reread(edit(str(path), document.data), [document.encoding]))


def newly(path: PurePath, document: Document) -> Revise:
    def created(existing: Document | None) -> Document:
        if existing is not None:
            raise DaiError(Code.ALREADY_EXISTS, f"{path} exists already, and was left alone.")
        return document

    return created


def as_planned(path: PurePath, before: Document, after: Document) -> Revise:
    """For a change that was worked out earlier, and holds only while the file is as it was then."""

    def revised(document: Document | None) -> Document:
        if document is None or document.data != before.data:
            raise changed_meanwhile(path)
        if document.encoding.in_ide != before.encoding.in_ide:
            # The IDE has opened or closed the file since, so the new text is in the wrong encoding.
            raise changed_meanwhile(path)
        return after

    return revised
