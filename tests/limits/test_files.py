"""The limits of files, edits, searches, listings, buffers and the journal, and a disk that takes no more."""

import hashlib
import os
from contextlib import contextmanager

import psutil
import pytest

from tests.support.calls import edit, read, refused
from tests.support.projects import LABELS, put, unit

MIB = 2**20


def sha256(file):
    return hashlib.sha256(file.read_bytes()).hexdigest()


def sparse(file, size):
    os.truncate(put(file, b"x" * 1024), size)
    return str(file)


@contextmanager
def no_file_grows_past(server, size):
    process = psutil.Process(server.process.pid)
    process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))


def test_a_write_that_finds_no_room_in_the_project_leaves_nothing(capped):
    """The journal compresses the text, so only the project's file is too large."""
    before = sorted(capped.project.rglob("*")), capped.call("edit_history")
    with no_file_grows_past(capped, 5 * MIB), refused("io_error", "Big.txt"):
        capped.call("file_write", file="new/Big.txt", content="x" * 6 * MIB, save=True)
    assert (sorted(capped.project.rglob("*")), capped.call("edit_history")) == before


def test_without_room_for_the_journal_nothing_is_written_and_reading_goes_on(capped):
    before = read(capped, LABELS)
    with no_file_grows_past(capped, 2000):
        with refused("io_error", "journal.sqlite"):
            edit(capped, LABELS, "= 12", "= 13")
        assert read(capped, LABELS) == before
    assert edit(capped, LABELS, "= 12", "= 13")["changed"]


def test_the_size_of_a_file(capped):
    file = sparse(capped.project / "size.inc", 16 * MIB)
    assert capped.call("file_read", file=file, maximum_characters=1)["original_characters"] == 16 * MIB
    with refused("too_large", "16 MiB"):
        edit(capped, file, "x" * 1024, "x" * 1025, sha256=sha256(capped.project / "size.inc"))
    for size in (16 * MIB + 1, 2**36):
        for tool in ("file_read", "file_open"):
            with refused("too_large", "16 MiB"):
                capped.call(tool, file=sparse(capped.project / "size.inc", size))
    os.unlink(file)


@pytest.mark.parametrize("lines", [10**6 + 1, pytest.param(5 * 10**6, marks=pytest.mark.full_size)])
def test_too_many_lines(capped, lines):
    file = put(capped.project / "lines.txt", "a\r\n" * lines)
    with refused("too_large", "1,000,000 lines"):
        read(capped, file)
    with refused("too_large", "1,000,000 lines"):
        edit(capped, file, "a", "b", sha256=sha256(file))
    with refused("too_large", "1,000,000 lines"):
        capped.call("file_write", file="more lines.txt", content="\n" * lines, save=True)


@pytest.mark.full_size
def test_a_million_lines_are_edited_at_both_ends_and_undone(capped):
    file = put(capped.project / "million.txt", "".join(f"{line:015}\n" for line in range(10**6)))
    before = sha256(file)
    edits = [{"old_text": f"{line:015}\n", "new_text": "changed\n"} for line in (0, 10**6 - 1)]
    result = capped.call("file_edit", file=str(file), expected_sha256=before, edits=edits, save=True)
    assert result["diff"].count("+changed") == 2
    capped.call("edit_undo")
    assert sha256(file) == before


def test_the_edits_of_one_call_and_the_length_of_their_diff(capped):
    file = put(capped.project / "edits.txt", "".join(f"<{line}>\n" for line in range(1000)))
    edits = [{"old_text": f"<{line}>", "new_text": f"{line:060}"} for line in range(1000)]
    call = {"file": str(file), "expected_sha256": sha256(file), "save": True}
    with refused("invalid_argument", "1000"):
        capped.call("file_edit", edits=edits * 20, **call)
    result = capped.call("file_edit", edits=edits, **call)
    assert (result["edit_count"], result["diff_truncated"], len(result["diff"]) <= 8000) == (1000, True, True)
    first, rest = (capped.call("edit_history", entry_id=result["entry_id"], offset=at) for at in (0, 50_000))
    assert (first["next_offset"], rest["next_offset"], rest["diff"][-4:]) == (50_000, None, "999\n")


def test_the_depth_of_new_folders(capped):
    capped.call("file_write", file="d/" * 100 + "deep.txt", content="", save=True)
    capped.call("edit_undo")
    for depth, code in ((101, "too_large"), (2000, "too_large"), (10**5, "invalid_argument")):
        with refused(code):
            capped.call("file_write", file="d/" * depth + "deep.txt", content="", save=True)
    assert not (capped.project / "d").exists()


def test_huge_numbers_and_names(capped):
    for tool in ("edit_undo", "edit_history"):
        with refused("not_found"):
            capped.call(tool, entry_id=10**30)
    assert read(capped, LABELS, end_line=10**30, maximum_characters=10**30)["content_complete"]
    with refused("invalid_argument", "x'. Use utf-8"):
        read(capped, LABELS, encoding="x" * 40 + "y" * MIB)


def test_patterns(capped):
    put(capped.project / "patterns" / f"{'a' * 200}.pas", unit(interface=f"// {'q' * 256}"))
    assert len(capped.call("source_search", query="q" * 256, directory="patterns")["matches"]) == 1
    wildcards = ["*a" * 127 + "*b"] * 100
    assert capped.call("source_search", query="q", directory="patterns", file_patterns=wildcards)["files_scanned"] == 0
    for past in ({"query": "q" * 257}, {"query": "q" * MIB}, {"file_patterns": wildcards * 2}, {"timeout_ms": 30_001}):
        with refused("invalid_argument"):
            capped.call("source_search", **{"query": "q"} | past)


def test_the_matches_of_a_search_and_their_excerpts(capped):
    put(capped.project / "matches" / "many.inc", "hit " * 10**5)
    result = capped.call("source_search", query="hit", directory="matches", maximum_results=1000, timeout_ms=30_000)
    assert (len(result["matches"]), result["next_offset"]) == (1000, 1000)
    assert {(len(match["excerpt"]), match["excerpt_truncated"]) for match in result["matches"]} == {(240, True)}


@pytest.mark.full_size
def test_the_files_of_a_search_and_of_a_listing(capped):
    for number in range(100_001):
        put(capped.project / "crowd" / str(number // 1000) / f"{number}.inc", "")
    result = capped.call("source_search", query="x", directory="crowd", maximum_files=100_000, timeout_ms=30_000)
    assert (result["files_scanned"], result["limit_reason"]) == (100_000, "maximum_files")
    listing = capped.call("directory_files_list", directory="crowd", maximum_count=50_000)
    assert (len(listing["files"]), listing["next_offset"]) == (50_000, 50_000)


@pytest.mark.full_size
@pytest.mark.parametrize(("count", "size", "phrase"), [(1000, 1024, "1000 files"), (16, 16 * MIB, "256 MiB")])
def test_headless_buffers(capped, count, size, phrase):
    *files, last = (sparse(capped.project / f"open{count}" / f"{number}.inc", size) for number in range(count + 1))
    for file in files:
        capped.call("file_open", file=file)
    with refused("too_large", phrase):
        capped.call("file_open", file=last)
    for file in files:
        capped.call("file_close", file=file)


@pytest.mark.full_size
def test_the_journal_keeps_more_than_500_recent_entries(capped):
    made = [capped.call("file_write", file=f"journal/{number}.txt", content="x", save=True) for number in range(510)]
    assert capped.call("edit_undo", entry_id=made[0]["entry_id"])["undone"] == made[0]["entry_id"]


@pytest.mark.full_size
def test_the_journal_keeps_within_its_bytes(capped):
    for number in range(40):
        capped.call("file_write", file=f"noise/{number}.txt", content=os.urandom(8 * MIB).hex(), save=True)
    assert 240 * MIB < sum(file.stat().st_size for file in capped.home.glob("journal.sqlite*")) < 280 * MIB
