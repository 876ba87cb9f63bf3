"""Planning a rename on the current text, and committing the plan if that text still stands."""

import asyncio
import hashlib
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import PurePath

from attrs import frozen

from application.calls.call import Call
from application.editing.overtaking import PlanBasis
from application.editing.reading import on_disk
from application.editing.revisions import as_planned
from application.editing.writing import Change, Written, write
from application.navigation.everywhere import references_of
from application.navigation.reading import Reading
from application.workspace.scope import Scope
from domain.errors import Code, DaiError
from domain.forms import binary
from domain.forms.files import repacked
from domain.journal import FileChange, Shift
from domain.navigation import renaming
from domain.navigation.families import is_confined
from domain.navigation.references import Hit, References
from domain.pascal.lexer import lowered
from domain.pascal.source import Place
from domain.text.diff import minimal_splices
from domain.text.document import Document, Splice, spliced_text
from domain.text.kinds import FileKind
from domain.text.splicing import spliced


@frozen
class FilePlan:
    before: Document
    after: Document
    old_text: str
    new_text: str
    """Of a binary form, as the IDE would show it."""


@frozen
class Plan:
    files: Mapping[PurePath, FilePlan]
    declared_at: tuple[PurePath, int, int]
    """The symbol's file, line and character before the change."""
    behind: Sequence[PurePath] = ()
    """Other files, whose unsaved text is rid of the name while their text on disk is not."""
    basis: PlanBasis | None = None

    @property
    def id(self) -> str:
        digest = hashlib.sha256()
        for path, file in self.files.items():
            digest.update(f"{path}\0{file.old_text}\0{file.new_text}\0".encode(errors="replace"))
        return digest.hexdigest()[:16]

    def differences(self, other: "Plan") -> set[PurePath]:
        return {path for path in {*self.files, *other.files} if self.files.get(path) != other.files.get(path)}


def plan(
    reading: Reading, found: References, hits: Sequence[Hit], new_name: str, earlier: Mapping[PurePath, Shift[str]]
) -> Plan:
    """`earlier` holds what the newest rename did to each file."""
    changes = renaming.splices(hits, new_name)
    texts, place = _texts(reading, changes), _declared(reading, found)
    declared_at = (place.file.path, place.line, place.character)
    if _goes_back(reading, _origin(reading, found, changes), new_name, texts, earlier):
        return Plan({path: with_new_text(reading, path, earlier[path].before) for path in texts}, declared_at)
    checked_splices(reading, found, hits, new_name)
    return Plan({path: _file_plan(reading, path, changes[path], text) for path, text in texts.items()}, declared_at)


def checked_splices(
    reading: Reading, found: References, hits: Sequence[Hit], name: str
) -> dict[PurePath, list[Splice]]:
    changes = renaming.splices(hits, name)
    origin, after = _origin(reading, found, changes), Reading(reading.codebase.with_texts(_texts(reading, changes)))
    spot = after.spot_at(origin.file.path, origin.offset)
    if spot is None or not spot.meaning.found:
        raise DaiError(Code.NAME_CLASH, f"{name} would not be read as a name there. Choose another.")
    renamed = references_of(after, spot.meaning.found[0])
    renaming.check_same_meaning(hits, changes, renamed)
    return changes


def behind_on_disk(reading: Reading, scope: Scope, found: References) -> list[PurePath]:
    """Files without a hit, but whose unsaved changes took the name out."""
    word = re.compile(rf"(?<!\w){re.escape(found.family.key)}(?!\w)", re.IGNORECASE)
    unsaved = {path for path, one in scope.open_files.items() if one.modified and FileKind.of(path).is_source}
    others = unsaved - {hit.place.file.path for hit in found.hits}
    behind = []
    for path in () if is_confined(found.family.target) else sorted(others):
        with suppress(DaiError):
            now, saved = reading.codebase.file(path).text, on_disk(scope, path, raw=True)
            if saved and len(word.findall(_as_text(saved))) > len(word.findall(now)):
                behind.append(path)
    return behind


def with_new_text(reading: Reading, path: PurePath, text: str) -> FilePlan:
    return _file_plan(reading, path, minimal_splices(reading.codebase.file(path).text, text), text)


def _texts(reading: Reading, changes: Mapping[PurePath, Sequence[Splice]]) -> dict[PurePath, str]:
    return {path: spliced_text(reading.codebase.file(path).text, splices) for path, splices in changes.items()}


def _declared(reading: Reading, found: References) -> Place:
    return reading.unit_of(found.family.target).place(found.family.target.position)


def _origin(reading: Reading, found: References, changes: Mapping[PurePath, Sequence[Splice]]) -> Place:
    """Where the symbol is declared after the change."""
    file, offset = _declared(reading, found)
    return Place(file, renaming.moved(changes)[file.path, offset])


def _goes_back(
    reading: Reading, origin: Place, name: str, texts: Mapping[PurePath, str], earlier: Mapping[PurePath, Shift[str]]
) -> bool:
    """Code spells one name in several letter cases. Renaming straight back gives each place its own again."""
    return all(
        path in earlier
        and earlier[path].after == reading.codebase.file(path).text
        and lowered(earlier[path].before) == lowered(text)
        for path, text in texts.items()
    ) and earlier[origin.file.path].before.startswith(name, origin.offset)


def _file_plan(reading: Reading, path: PurePath, splices: Sequence[Splice], text: str) -> FilePlan:
    file = reading.codebase.file_text(path)
    before = file.document
    try:
        after = repacked(file, text) if file.is_binary_form else spliced(before, splices)
    except DaiError as error:
        raise DaiError(error.code, f"{path}: {error.message}") from None
    return FilePlan(before, after, reading.codebase.file(path).text, text)


async def newest_rename(call: Call) -> dict[PurePath, Shift[str]]:
    history = call.services.history
    entry = await history.newest_of_tool(call.tool)
    changes = await history.changes(entry) if entry else []
    return await asyncio.to_thread(lambda: {change.path: _texts_of(change) for change in changes})


def _texts_of(change: FileChange) -> Shift[str]:
    shift = change.buffer or change.disk
    sides = [side for side in ((shift.before, shift.after) if shift else ()) if side]
    return Shift(*map(_as_text, sides))


def _as_text(document: Document) -> str:
    return binary.to_text(document.data) if binary.is_binary(document.data) else document.text


async def commit(call: Call, planned: Plan, save: bool | None) -> Written:
    changed = {path: file for path, file in planned.files.items() if file.before.data != file.after.data}
    revisions = {path: as_planned(path, file.before, file.after) for path, file in changed.items()}
    return await write(call, Change(revisions, save, builds_on=planned.behind, basis=planned.basis))
