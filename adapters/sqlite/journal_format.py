"""The journal's tables, how a file's content goes into them, and the step from version 1."""

import hashlib
import zlib
from typing import Any

import apsw

from domain.journal import Author

VERSION = 2
NO_PROJECT = ""
_ENTRY_BYTES = 500
"""What an entry's rows and indexes count for in its project's size, beside its paths and contents."""
_BLOB_BYTES = 100

SCHEMA = f"""
CREATE TABLE projects (
    id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE,
    entries INTEGER NOT NULL DEFAULT 0, size INTEGER NOT NULL DEFAULT 0
);
-- Entries that changed the same files share a row, so that a listing judges those files once.
CREATE TABLE file_lists (id INTEGER PRIMARY KEY, files TEXT NOT NULL UNIQUE, newest_entry INTEGER);
CREATE INDEX file_lists_by_age ON file_lists (newest_entry);
CREATE TABLE entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time REAL NOT NULL, tool TEXT NOT NULL, client TEXT NOT NULL, chat TEXT, identity TEXT NOT NULL,
    project INTEGER NOT NULL, file_list INTEGER NOT NULL,
    state TEXT NOT NULL, wrote_disk INTEGER NOT NULL, undoes INTEGER, size INTEGER NOT NULL
);
CREATE INDEX entries_by_project ON entries (project);
CREATE INDEX entries_by_files ON entries (file_list);
CREATE INDEX entries_by_tool ON entries (tool);
CREATE INDEX entries_by_state ON entries (state, undoes);
CREATE INDEX entries_by_identity ON entries (identity, state, undoes);
-- A project holds equal bytes once.
CREATE TABLE blobs (
    id INTEGER PRIMARY KEY, project INTEGER NOT NULL, sha256 BLOB NOT NULL, data BLOB NOT NULL,
    UNIQUE (project, sha256)
);
CREATE TABLE contents (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    file INTEGER NOT NULL, place TEXT NOT NULL, side TEXT NOT NULL,
    code_page INTEGER, bom BLOB, in_ide INTEGER, blob INTEGER,
    PRIMARY KEY (entry, file, place, side)
) WITHOUT ROWID;
CREATE INDEX contents_by_blob ON contents (blob);
CREATE TABLE folders (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    file INTEGER NOT NULL, count INTEGER NOT NULL,
    PRIMARY KEY (entry, file)
);

CREATE TRIGGER entry_added AFTER INSERT ON entries BEGIN
    UPDATE projects SET entries = entries + 1, size = size + new.size WHERE id = new.project;
    UPDATE file_lists SET newest_entry = new.id WHERE id = new.file_list;
END;
CREATE TRIGGER entry_removed AFTER DELETE ON entries BEGIN
    UPDATE projects SET entries = entries - 1, size = size - old.size WHERE id = old.project;
    UPDATE file_lists SET newest_entry = (SELECT max(id) FROM entries WHERE file_list = old.file_list)
        WHERE id = old.file_list;
    DELETE FROM file_lists WHERE id = old.file_list AND newest_entry IS NULL;
END;
CREATE TRIGGER content_replaced AFTER UPDATE OF blob ON contents BEGIN
    DELETE FROM blobs WHERE id = old.blob AND NOT EXISTS (SELECT 1 FROM contents WHERE blob = old.blob);
END;
CREATE TRIGGER content_removed AFTER DELETE ON contents BEGIN
    DELETE FROM blobs WHERE id = old.blob AND NOT EXISTS (SELECT 1 FROM contents WHERE blob = old.blob);
END;
CREATE TRIGGER blob_added AFTER INSERT ON blobs BEGIN
    UPDATE projects SET size = size + length(new.data) + {_BLOB_BYTES} WHERE id = new.project;
END;
CREATE TRIGGER blob_removed AFTER DELETE ON blobs BEGIN
    UPDATE projects SET size = size - length(old.data) - {_BLOB_BYTES} WHERE id = old.project;
END;
"""


def project_id(sql: apsw.Connection, path: str) -> int:
    """Returns the project's row, which is added if need be."""
    sql.execute("INSERT OR IGNORE INTO projects (path) VALUES (?)", (path,))
    return int(sql.execute("SELECT id FROM projects WHERE path = ?", (path,)).get)


def blob_id(sql: apsw.Connection, project: int, data: bytes) -> int:
    """Returns the row that holds these bytes for the project, which is added if need be."""
    key = (project, hashlib.sha256(data).digest())
    if found := sql.execute("SELECT id FROM blobs WHERE project = ? AND sha256 = ?", key).get:
        return int(found)
    sql.execute("INSERT INTO blobs (project, sha256, data) VALUES (?,?,?)", (*key, zlib.compress(data, 1)))
    return sql.last_insert_rowid()


def add_entry(sql: apsw.Connection, author: Author, files: str, **columns: Any) -> int:
    """Adds a row to `entries` and returns its id. `files` is a JSON list of paths."""
    sql.execute("INSERT OR IGNORE INTO file_lists (files) VALUES (?)", (files,))
    columns |= {
        "tool": author.tool,
        "client": author.client,
        "chat": author.chat,
        "identity": author.identity,
        "file_list": sql.execute("SELECT id FROM file_lists WHERE files = ?", (files,)).get,
        "size": _ENTRY_BYTES + 2 * len(files),
    }
    marks = ", ".join("?" * len(columns))
    sql.execute(f"INSERT INTO entries ({', '.join(columns)}) VALUES ({marks})", tuple(columns.values()))
    return sql.last_insert_rowid()


def from_version_1(sql: apsw.Connection) -> None:
    """Version 1 knew no projects, so its entries share one part of the journal, where no project evicts them."""
    sql.execute(
        """
        CREATE TABLE IF NOT EXISTS folders (entry, file, count);
        ALTER TABLE entries RENAME TO old_entries;
        ALTER TABLE contents RENAME TO old_contents;
        ALTER TABLE folders RENAME TO old_folders;
        """
    )
    sql.execute(SCHEMA)
    project = project_id(sql, NO_PROJECT)
    entries: list[Any] = sql.execute(
        "SELECT tool, client, chat, files, id, time, state, wrote_disk, undoes FROM old_entries ORDER BY id"
    ).fetchall()
    for tool, client, chat, files, *values in entries:
        columns = dict(zip(("id", "time", "state", "wrote_disk", "undoes"), values, strict=True))
        add_entry(sql, Author(tool, client, chat), files, project=project, **columns)
    contents: Any = sql.execute("SELECT entry, file, place, side, code_page, bom, in_ide, data FROM old_contents")
    for *row, data in contents:
        blob = None if data is None else blob_id(sql, project, zlib.decompress(data))
        sql.execute("INSERT INTO contents VALUES (?,?,?,?,?,?,?,?)", (*row, blob))
    sql.execute(
        """
        INSERT INTO folders SELECT entry, file, count FROM old_folders;
        -- Discarding or undoing leads a buffer back to what the disk holds. That must not pass for a later save.
        INSERT INTO contents
            SELECT entry, file, 'buffer', 'beneath', code_page, bom, in_ide, blob
            FROM contents JOIN entries ON entries.id = entry
            WHERE place = 'buffer' AND side = 'after' AND NOT wrote_disk AND (tool = 'file_close' OR undoes);
        -- An id that was given out once is never given out again.
        DELETE FROM sqlite_sequence WHERE name = 'entries';
        UPDATE sqlite_sequence SET name = 'entries' WHERE name = 'old_entries';
        DROP TABLE old_folders;
        DROP TABLE old_contents;
        DROP TABLE old_entries;
        """
    )
