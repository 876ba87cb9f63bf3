"""What the journal keeps, for how long, and at what cost."""

import random
import time
from contextlib import closing
from pathlib import Path

import apsw
import pytest

from adapters.sqlite.journal import SqliteJournal
from domain.journal import Author, EntryState, FileChange, Shift
from domain.text.document import Document
from domain.text.encoding import UTF8, UTF8_BOM, Encoding

DAY = 24 * 3600
STORED = Path(__file__).parents[1] / "kept/stored/0.1/home/journal.sql"


def noise(seed):
    return Document(random.Random(seed).randbytes(10_000), UTF8)


def write(journal, project, before=None, after=None, undoes=None, chat="chat", file="A.pas"):
    author = Author("file_edit", "client", chat, Path(project, "P.dproj"))
    entry_id = journal.begin(author, [FileChange(Path(project, file), Shift(before, after))], undoes)
    journal.finish(entry_id, EntryState.DONE)
    return entry_id


def ids(journal, **options):
    return [entry.id for entry in journal.entries(**options)]


@pytest.fixture
def journal():
    """Each project has room for five contents."""
    with closing(SqliteJournal(None, size=55_000, kept_entries=2)) as journal:
        yield journal


def test_a_full_project_loses_its_own_oldest_entries_and_no_others(journal):
    quiet = write(journal, "quiet", after=noise(0))
    busy = [write(journal, "busy", after=noise(seed)) for seed in range(20)]
    assert ids(journal) == [*busy[:-6:-1], quiet]
    assert (journal.count(), journal.changes(quiet)[0].disk.after, journal.changes(busy[0])) == (6, noise(0), [])


def test_equal_contents_are_stored_once_and_outlive_their_first_entry(journal):
    made = [write(journal, "p", noise(seed), noise(seed + 1)) for seed in range(6)]
    assert ids(journal) == made[:1:-1]
    assert journal.changes(made[2])[0].disk == Shift(noise(2), noise(3))


def test_an_entry_larger_than_the_whole_share_stays_while_it_is_the_newest():
    with closing(SqliteJournal(None, size=1)) as journal:
        made = [write(journal, "p", after=noise(seed)) for seed in range(2)]
        assert ids(journal) == made[1:]


def test_undos_evict_nothing(journal):
    made = [write(journal, "p", noise(seed), noise(seed + 1)) for seed in range(4)]
    for number, entry_id in reversed(list(enumerate(made))):
        write(journal, "p", noise(100 + number), noise(number), undoes=entry_id)
    assert [journal.entry(entry_id).state for entry_id in made] == [EntryState.UNDONE] * 4


def test_age_thins_a_project_out_only_after_30_days(journal, monkeypatch):
    start = time.time()
    other = [write(journal, "other") for _ in range(3)]
    made = [write(journal, "p") for _ in range(3)]
    monkeypatch.setattr(time, "time", lambda: start + 30 * DAY - 60)
    made.append(write(journal, "p"))
    assert ids(journal) == [*other, *made][::-1]
    monkeypatch.setattr(time, "time", lambda: start + 400 * DAY)
    made.append(write(journal, "p"))
    assert ids(journal) == [*other, *made[-2:]][::-1]


def test_a_pending_entry_is_never_evicted(journal):
    change = FileChange(Path("p/A.pas"), Shift(None, noise(0)))
    pending = journal.begin(Author("tool", "client", project=Path("p/P.dproj")), [change], None)
    for seed in range(1, 10):
        write(journal, "p", after=noise(seed))
    assert journal.changes(pending) == [change]


def test_a_listing_is_the_newest_wanted_entries_in_order():
    chance, files = random.Random(1), {}
    with closing(SqliteJournal(None)) as journal:
        for _ in range(200):
            file = f"{chance.randrange(30)}.pas"
            files[write(journal, "p", file=file)] = file
            if chance.random() < 0.3:
                journal.forget(files.popitem()[0])
        expected = [number for number in reversed(files) if "1" in files[number]]
        for limit in (1, 5, 500):
            assert ids(journal, wanted=lambda paths: "1" in paths[0].name, limit=limit) == expected[:limit]


def test_no_call_does_more_work_in_a_long_journal():
    def steps_with(count):
        with closing(SqliteJournal(None)) as journal:
            first = write(journal, "quiet", chat="early")
            for number in range(count):
                write(journal, "busy", file=f"{number % 5}.pas")
            steps = []
            with journal._database.transaction() as sql:
                sql.set_progress_handler(lambda: bool(steps.append(1)), 10)
            assert ids(journal, wanted=lambda files: "quiet" in files[0].parts, limit=20) == [first]
            assert journal.newest_standing(bool, "early") == journal.entry(first)
            assert journal.newest_standing(bool, None) == journal.newest_of_tool("file_edit")
            assert (journal.newest_standing(bool, "new"), journal.newest_of_tool("code_rename")) == (None, None)
            assert (len(ids(journal, limit=20)), journal.count()) == (20, count + 1)
            assert journal.in_state(EntryState.PENDING) == []
            write(journal, "busy", after=noise(0))
            return len(steps)

    assert steps_with(2000) < 1.2 * steps_with(200)


@pytest.mark.parametrize("has_folders", [False, True])
def test_version_1_opens_whole(tmp_path, has_folders):
    path = tmp_path / "journal.sqlite"
    with closing(apsw.Connection(str(path))) as sql:
        sql.execute(STORED.read_text())
        sql.execute("UPDATE sqlite_sequence SET seq = 7")
        if has_folders:
            sql.execute("CREATE TABLE folders (entry REFERENCES entries ON DELETE CASCADE, file, count)")
            sql.execute("INSERT INTO folders VALUES (3, 1, 2)")
    with closing(SqliteJournal(path, size=55_000)) as journal:
        made = [write(journal, "p", after=noise(seed)) for seed in range(10)]
        assert (made[0], ids(journal)[-3:]) == (8, [3, 2, 1])
        assert journal.newest_standing(bool, "thread:test").id == 2
        assert [entry.author.tool for entry in journal.in_state(EntryState.PENDING)] == ["code_rename"]
        (saved,), (unsaved,) = journal.changes(1), journal.changes(2)
        assert saved.disk.after.text == saved.disk.before.text.replace("Tax = 16", "Tax = 19")
        assert "Größe" in saved.disk.before.text
        assert (unsaved.disk, "Shelves = 4" in unsaved.buffer.after.text) == (None, True)
        assert [change.own_folders for change in journal.changes(3)] == [0, 2 * has_folders]


@pytest.mark.parametrize(
    ("text", "before", "after", "line"),
    [
        ("Größe", Encoding(1252), UTF8_BOM, "The encoding of A.pas changes from code page 1252 to UTF-8 with a BOM.\n"),
        ("你好", UTF8, Encoding(936), "The encoding of A.pas changes from UTF-8 to code page 936.\n"),
        ("plain", Encoding(1252), UTF8, ""),
    ],
)
def test_a_diff_names_a_change_of_encoding(text, before, after, line):
    shift = Shift(*(Document(encoding.bom + encoding.encode(text), encoding) for encoding in (before, after)))
    assert FileChange(Path("A.pas"), disk=shift).diff("A.pas") == line
    assert FileChange(Path("A.pas"), buffer=shift).diff("A.pas") == line
