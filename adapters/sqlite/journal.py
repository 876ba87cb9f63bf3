"""The journal of changes. Each project has a share of its own, bounded in bytes and thinned out by age."""

import json
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path, PurePath
from typing import Any

import apsw

from adapters.sqlite.database import Database
from adapters.sqlite.journal_format import NO_PROJECT, SCHEMA, VERSION, add_entry, blob_id, from_version_1, project_id
from application.ports.journal import FilesFilter, any_files
from domain.journal import Author, Entry, EntryState, FileChange, Shift
from domain.text.document import Document
from domain.text.encoding import Encoding

PROJECT_BYTES = 256 * 2**20
KEPT_SECONDS = 30 * 24 * 3600
KEPT_ENTRIES = 500
"""So many of a project's entries stay however old they are."""
_ENTRIES = """
SELECT entries.id, time, tool, client, chat, path, state, files, wrote_disk, undoes
FROM entries CROSS JOIN projects ON projects.id = project CROSS JOIN file_lists ON file_lists.id = file_list
WHERE {} ORDER BY entries.id DESC"""
_PUT_CONTENT = """
INSERT INTO contents VALUES (?,?,?,?,?,?,?,?) ON CONFLICT DO UPDATE
SET code_page = excluded.code_page, bom = excluded.bom, in_ide = excluded.in_ide, blob = excluded.blob"""


class SqliteJournal:
    def __init__(self, path: PurePath | None, size: int = PROJECT_BYTES, kept_entries: int = KEPT_ENTRIES) -> None:
        self._database = Database(path, VERSION, SCHEMA, {1: from_version_1})
        self._size = size
        self._kept_entries = kept_entries

    def close(self) -> None:
        self._database.close()

    def begin(self, author: Author, changes: Sequence[FileChange], undoes: int | None) -> int:
        with self._database.transaction("IMMEDIATE") as sql:
            # An undo joins the project of its entry, which holds the same contents already.
            project = _project_of(sql, undoes) or project_id(sql, str(author.project or NO_PROJECT))
            entry_id = add_entry(
                sql,
                author,
                json.dumps([str(change.path) for change in changes]),
                project=project,
                time=time.time(),
                state=EntryState.PENDING.value,
                wrote_disk=any(change.disk for change in changes),
                undoes=undoes,
            )
            _store(sql, entry_id, project, changes)
            for file, change in enumerate(changes):
                if change.own_folders:
                    sql.execute("INSERT INTO folders VALUES (?,?,?)", (entry_id, file, change.own_folders))
        return entry_id

    def finish(self, entry_id: int, state: EntryState, changes: Sequence[FileChange] | None = None) -> None:
        with self._database.transaction("IMMEDIATE") as sql:
            project = _project_of(sql, entry_id)
            if project is None:
                return
            if changes is not None:
                _store(sql, entry_id, project, changes)
            undone = _set_state(sql, entry_id, state)
            if undone is None:
                self._evict(sql, project, newest=entry_id)
            # Undoing an undo makes the entry that it undid stand again, and so on down the chain.
            while undone is not None and state is not EntryState.INTERRUPTED:
                state = EntryState.UNDONE if state is EntryState.DONE else EntryState.DONE
                undone = _set_state(sql, undone, state)

    def forget(self, entry_id: int) -> None:
        with self._database.transaction() as sql:
            sql.execute("DELETE FROM entries WHERE id = ?", (entry_id,))

    def count(self) -> int:
        with self._database.transaction() as sql:
            return int(sql.execute("SELECT total(entries) FROM projects").get)

    def entry(self, entry_id: int) -> Entry | None:
        # SQLite could not even look for a larger number.
        return self._first("entries.id = ?", [entry_id]) if entry_id.bit_length() < 64 else None

    def entries(self, wanted: FilesFilter = any_files, limit: int | None = None) -> list[Entry]:
        with self._database.transaction() as sql:
            # The newest n entries lie within the n lists that were used last.
            rows: Any = sql.execute("SELECT id, files FROM file_lists ORDER BY newest_entry DESC")
            with closing(rows):
                wanted_lists = (number for number, files in rows if wanted(_paths(files)))
                lists = json.dumps(list(islice(wanted_lists, limit)))
            newest = """entries.id IN (
                SELECT id FROM entries WHERE file_list IN (SELECT value FROM json_each(?)) ORDER BY id DESC LIMIT ?)"""
            return list(_selected(sql, newest, [lists, -1 if limit is None else limit]))

    def in_state(self, state: EntryState) -> list[Entry]:
        with self._database.transaction() as sql:
            return list(_selected(sql, "state = ?", [state.value]))

    def newest_standing(self, wanted: FilesFilter, identity: str | None) -> Entry | None:
        standing = "state = 'done' AND undoes IS NULL"
        if identity is None:
            return self._first(standing, [], wanted)
        return self._first(f"identity = ? AND {standing}", [identity], wanted)

    def newest_of_tool(self, tool: str) -> Entry | None:
        return self._first("tool = ?", [tool])

    def changes(self, entry_id: int) -> list[FileChange]:
        entry = self.entry(entry_id)
        query = """SELECT file, place, side, code_page, bom, in_ide, data
                   FROM contents LEFT JOIN blobs ON blobs.id = blob WHERE entry = ?"""
        with self._database.transaction() as sql:
            rows: list[Any] = sql.execute(query, (entry_id,)).fetchall()
            counts: list[Any] = sql.execute("SELECT file, count FROM folders WHERE entry = ?", (entry_id,)).fetchall()
        if entry is None or not rows:
            return []
        folders = dict(counts)
        sides: dict[tuple[int, str, str], Any] = {
            (file, place, side): _document(*content) for file, place, side, *content in rows
        }

        def shift(file: int, place: str) -> Shift[Any] | None:
            known = (file, place, "before") in sides
            return Shift(sides[file, place, "before"], sides[file, place, "after"]) if known else None

        return [
            FileChange(
                path,
                shift(file, "disk"),
                shift(file, "buffer"),
                own_folders=folders.get(file, 0),
                beneath=sides.get((file, "buffer", "beneath")),
            )
            for file, path in enumerate(entry.files)
        ]

    def _first(self, condition: str, values: Sequence[Any], wanted: FilesFilter = any_files) -> Entry | None:
        with self._database.transaction() as sql:
            return next((entry for entry in _selected(sql, condition, values) if wanted(entry.files)), None)

    def _evict(self, sql: apsw.Connection, project: int, newest: int) -> None:
        """Removes the project's oldest entries while it is too large, or while they are both old and many."""
        query = "SELECT id, time FROM entries WHERE project = ? AND id < ? AND state != 'pending' ORDER BY id LIMIT 1"
        while oldest := sql.execute(query, (project, newest)).get:
            entry_id, made = oldest
            count, size = sql.execute("SELECT entries, size FROM projects WHERE id = ?", (project,)).get
            has_expired = count > self._kept_entries and made < time.time() - KEPT_SECONDS
            if size <= self._size and not has_expired:
                return
            sql.execute("DELETE FROM entries WHERE id = ?", (entry_id,))


def _selected(sql: apsw.Connection, condition: str, values: Sequence[Any]) -> Iterator[Entry]:
    """Yields the entries that meet the condition, newest first. It reads no further than it is asked to."""
    rows: Any = sql.execute(_ENTRIES.format(condition), values)
    for number, made, tool, client, chat, project, state, files, wrote_disk, undoes in rows:
        author = Author(tool, client, chat, Path(project) if project else None)
        yield Entry(number, made, author, EntryState(state), _paths(files), bool(wrote_disk), undoes)


def _paths(files: str) -> tuple[PurePath, ...]:
    return tuple(map(Path, json.loads(files)))


def _project_of(sql: apsw.Connection, entry_id: int | None) -> int | None:
    project: int | None = sql.execute("SELECT project FROM entries WHERE id = ?", (entry_id,)).get
    return project


def _set_state(sql: apsw.Connection, entry_id: int, state: EntryState) -> int | None:
    """Returns the entry that this one undoes."""
    query = "UPDATE entries SET state = ? WHERE id = ? RETURNING undoes"
    undoes: int | None = sql.execute(query, (state.value, entry_id)).get
    return undoes


def _store(sql: apsw.Connection, entry_id: int, project: int, changes: Sequence[FileChange]) -> None:
    for file, change in enumerate(changes):
        for place, side, document in _sides(change):
            content: tuple[Any, ...] = (None, None, None, None)
            if document is not None:
                encoding = document.encoding
                content = (encoding.code_page, encoding.bom, encoding.in_ide, blob_id(sql, project, document.data))
            sql.execute(_PUT_CONTENT, (entry_id, file, place, side, *content))


def _sides(change: FileChange) -> Iterator[tuple[str, str, Document | None]]:
    for place, shift in (("disk", change.disk), ("buffer", change.buffer)):
        if shift:
            yield place, "before", shift.before
            yield place, "after", shift.after
    if change.beneath:
        yield "buffer", "beneath", change.beneath


def _document(code_page: int, bom: bytes, in_ide: int, data: bytes | None) -> Document | None:
    return None if data is None else Document(zlib.decompress(data), Encoding(code_page, bom, bool(in_ide)))
