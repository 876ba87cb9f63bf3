"""Versions of an SQLite file."""

from contextlib import closing

import apsw
import pytest

from adapters.sqlite.database import Database
from domain.errors import Code, DaiError

FIRST = "CREATE TABLE notes (text)"
THIRD = "CREATE TABLE notes (text, author, time)"
STEPS = {
    1: lambda sql: sql.execute("ALTER TABLE notes ADD author DEFAULT 'nobody'"),
    2: lambda sql: sql.execute("ALTER TABLE notes ADD time DEFAULT 0"),
}


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "notes.sqlite"
    with closing(Database(path, 1, FIRST)) as database, database.transaction() as sql:
        sql.execute("INSERT INTO notes VALUES ('kept')")
    return path


def stored(path):
    with closing(apsw.Connection(str(path))) as sql:
        return sql.pragma("user_version"), sql.execute("SELECT * FROM notes").fetchall()


def test_an_old_file_takes_each_step_once(path):
    for _ in range(2):
        Database(path, 3, THIRD, STEPS).close()
        assert stored(path) == (3, [("kept", "nobody", 0)])


def test_a_new_file_takes_no_step(tmp_path):
    Database(tmp_path / "new.sqlite", 3, THIRD, STEPS).close()
    assert stored(tmp_path / "new.sqlite") == (3, [])


def test_a_failing_step_leaves_the_old_version_whole(path):
    failing = STEPS | {2: lambda sql: sql.execute("ALTER TABLE missing ADD time")}
    with pytest.raises(DaiError) as refusal:
        Database(path, 3, THIRD, failing)
    assert refusal.value.code is Code.IO_ERROR
    assert stored(path) == (1, [("kept",)])


def test_a_newer_file_is_refused_and_left_alone(path):
    Database(path, 3, THIRD, STEPS).close()
    before = path.read_bytes()
    with pytest.raises(DaiError) as refusal:
        Database(path, 1, FIRST)
    assert refusal.value.code is Code.NEWER_FORMAT
    assert path.read_bytes() == before
