"""A change that spans files is worked out before its turn to write comes. Another change can overtake it meanwhile."""

import asyncio
from collections.abc import Collection
from pathlib import PurePath

from attrs import frozen

from application.calls.call import Call
from application.editing.reading import current
from domain.buffers import changed_meanwhile
from domain.forms import binary
from domain.forms.linking import module_of
from domain.text.document import Document
from domain.text.kinds import FileKind


@frozen
class PlanBasis:
    moment: int
    """`Transactions.moment` before the first file was read."""
    name: str | None = None
    """The symbol whose uses the change has to reach."""


async def check_not_overtaken(call: Call, basis: PlanBasis, files: Collection[PurePath]) -> None:
    """Refuses if a file that the change leaves out has changed since, and may now belong to it. Call under the lock."""
    scope, readable = await call.scope(), await call.readable()
    modules = set(map(module_of, files))
    for path in call.services.transactions.changed_since(basis.moment):
        if path in files or not FileKind.of(path).is_source or scope.boundary.reader_of(path) not in readable:
            continue
        if basis.name is None:
            may_belong = module_of(path) in modules
        else:
            document = (await current(call.services.editors, scope, path, raw=True)).document
            may_belong = await asyncio.to_thread(_mentions, document, basis.name)
        if may_belong:
            raise changed_meanwhile(path)


def _mentions(document: Document | None, name: str) -> bool:
    if document is None:
        return False
    text = binary.to_text(document.data) if binary.is_binary(document.data) else document.text
    return name.lower() in text.lower()
