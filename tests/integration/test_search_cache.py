"""A search from the cache gives what a search of the files would."""

import os
import random
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from adapters.disk import stamps
from adapters.disk.local import LocalDisk
from application.editing.reading import Source
from application.search.cache import TextCache
from application.search.omissions import Omissions
from application.search.texts import Texts
from application.search.words import files_with_words
from domain.permissions.boundary import Boundary
from domain.projects.model import Workspace
from domain.text.code_pages import PageSettings
from domain.text.document import Document
from domain.text.encoding import IDE_BUFFER
from tests.support.projects import dproj, groupproj, put, unit

SETTLING = 0.03


@pytest.fixture(autouse=True)
def quick_settling(monkeypatch):
    monkeypatch.setattr(stamps, "SETTLING_NS", int(SETTLING * 1e9))


@pytest.fixture
def reads(monkeypatch):
    names, read = [], LocalDisk.read
    monkeypatch.setattr(LocalDisk, "read", lambda disk, path, limit: names.append(path.name) or read(disk, path, limit))
    return names


def found(server, query, **arguments):
    """Once the files are old enough to be cached."""
    time.sleep(2 * SETTLING)
    return [Path(match["file"]).name for match in server.call("source_search", query=query, **arguments)["matches"]]


def rewrite_in_disguise(path, content):
    before = path.stat()
    put(path, content)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_a_second_search_reads_no_file(start, tmp_path, reads):
    put(tmp_path / "A.pas", unit(interface="alpha", implementation="beta"))
    server = start(tmp_path)
    assert found(server, "gamma") == []
    reads.clear()
    assert (found(server, "alpha"), found(server, "gamma"), "A.pas" in reads) == (["A.pas"], [], False)
    assert (found(server, "beta", interfaces_only=True), found(server, "beta")) == ([], ["A.pas"])


def test_a_rewrite_with_the_same_size_and_write_time(start, tmp_path):
    file, server = put(tmp_path / "A.inc", "alpha"), start(tmp_path)
    assert found(server, "alpha") == ["A.inc"]
    rewrite_in_disguise(file, "gamma")
    assert (found(server, "alpha"), found(server, "gamma")) == ([], ["A.inc"])


def test_rewrites_within_one_tick_of_the_file_clock(start, tmp_path, monkeypatch):
    tick = (time.time_ns(),) * 2
    monkeypatch.setattr(stamps, "SETTLING_NS", 10**12)
    monkeypatch.setattr(stamps, "_stamps", lambda folder, names: [tick] * len(names))
    server = start(tmp_path)
    for word in ("alpha", "gamma"):
        put(tmp_path / "A.inc", word)
        assert found(server, word) == ["A.inc"]


def test_files_and_folders_that_come_go_and_swap_names(start, tmp_path):
    one, two = put(tmp_path / "one" / "A.inc", "alpha"), put(tmp_path / "two" / "A.inc", "gamma")
    server = start(tmp_path)
    assert found(server, "alpha", directory="one") + found(server, "gamma") == ["A.inc"] * 2
    for source, target in (("one", "spare"), ("two", "one"), ("spare", "two")):
        (tmp_path / source).rename(tmp_path / target)
    assert (found(server, "alpha", directory="one"), found(server, "alpha", directory="two")) == ([], ["A.inc"])
    two.rename(one.with_name("B.inc"))
    assert found(server, "alpha") == ["B.inc"]
    one.with_name("B.inc").replace(one)
    assert (found(server, "alpha"), found(server, "gamma")) == (["A.inc"], [])


def test_a_new_code_page(start, tmp_path):
    put(tmp_path / "A.inc", "Привет".encode("cp1251"))
    server = start(dproj(tmp_path / "P.dproj", code_page="1252"))
    assert found(server, "привет") == []
    dproj(tmp_path / "P.dproj", code_page="1251")
    assert found(server, "привет") == ["A.inc"]


@pytest.mark.parametrize("options", [{}, {"ide": "fake", "on_disk": False}])
def test_buffers_and_saves_take_the_place_of_the_cached_text(start, tmp_path, options):
    put(tmp_path / "A.inc", "alpha")
    server = start(tmp_path, **options)
    assert found(server, "alpha") == ["A.inc"]
    server.call("file_open", file="A.inc")
    sha256 = server.call("file_read", file="A.inc")["sha256"]
    server.call("file_write", file="A.inc", content="gamma", expected_sha256=sha256)
    assert (found(server, "alpha"), found(server, "gamma")) == ([], ["A.inc"])
    server.call("file_save", file="A.inc")
    server.call("file_close", file="A.inc")
    assert (found(server, "alpha"), found(server, "gamma")) == ([], ["A.inc"])


def test_cached_text_is_not_shown_once_it_may_not_be_read(start, tmp_path):
    for name in ("A.inc", "Listed.inc", "inner/B.inc"):
        put(tmp_path / name, "alpha")
    dproj(tmp_path / "A.dproj")
    inner = dproj(tmp_path / "inner" / "B.dproj", ["..\\Listed.inc"])
    server = start(groupproj(tmp_path / "G.groupproj", ["A.dproj", "inner\\B.dproj"]))
    assert found(server, "alpha", scope="project") == ["A.inc", "Listed.inc", "B.inc"]
    put(inner.with_suffix(".dai.permissions.json"), '{"version": 2, "permissions": {"project_read": "never"}}')
    assert found(server, "alpha", scope="project") == ["A.inc"]


@pytest.mark.parametrize(("code_page", "room"), [(1252, 2**20), (932, 2**20), (1254, 9000), (65001, 2**20)])
def test_cached_and_plain_searches_agree_in_every_encoding(start, tmp_path, monkeypatch, code_page, room):
    chance = random.Random(code_page)
    pieces = [*"aKks1 .\n\r", "\r\n", "\u212a", "ſ", "ß", "İ", "é", "表", "ソ", "ア", "“", "implementation"]

    def text(length):
        return "".join(chance.choices(pieces, k=length))

    for number, codec in enumerate(["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp932", "cp1254"] * 4):
        put(tmp_path / f"U{number}.pas", f"unit U; interface {text(30)}".encode(codec, "ignore"))
    monkeypatch.setattr(TextCache.__init__, "__defaults__", (room, room // 9))
    server = start(dproj(tmp_path / "P.dproj", code_page=str(code_page)))
    forms = ["{}{}", "{}|{}", "(?<={}){}", r"{}\w+{}", r"{}\r\n?{}", "(?m)^{}(?i:{})"]
    searches = [
        {
            "query": chance.choice(forms).format(text(1), text(1)) if use_regex else text(2),
            "use_regex": use_regex,
            **{name: chance.random() < 0.3 for name in ("case_sensitive", "whole_word", "interfaces_only")},
        }
        for use_regex in [False, True] * 30
    ]

    def results():
        answers = (server.call("source_search", **arguments) for arguments in searches)
        return [answer | {"elapsed_ms": 0, "preparation_ms": 0} for answer in answers]

    time.sleep(2 * SETTLING)
    cached = results()
    monkeypatch.setattr(LocalDisk, "stamps", lambda disk, folder, names: [None] * len(names))
    assert cached == results()
    assert sum(bool(result["matches"]) for result in cached) > 15


def test_files_with_words(tmp_path):
    paths = [put(tmp_path / name, text) for name, text in (("A.pas", "1TO"), ("B.pas", "x"), ("C.pas", "GRÖßE"))]
    paths += [put(tmp_path / "Binary.pas", b"\0x"), tmp_path / "Gone.pas", put(tmp_path / "Typed.pas", "x")]
    boundary = Boundary(Workspace())
    settings = PageSettings(global_page=65001)
    scope = SimpleNamespace(
        disk=LocalDisk(), boundary=boundary, page_settings=settings, code_pages=lambda path: settings.pages(None)
    )
    texts = Texts(scope, {paths[-1]: (Document(b"To", IDE_BUFFER), Source.EDITOR_BUFFER)}, TextCache())
    time.sleep(2 * SETTLING)
    for _ in range(2):
        assert files_with_words(texts, Omissions(), paths, ["to", "Größe"]) == [paths[0], *paths[2:]]
    assert files_with_words(texts, Omissions(), paths[:3], []) == []


def test_a_search_without_time_to_fill_the_cache_still_finds_everything(headless, reads, monkeypatch):
    monkeypatch.setattr("application.search.sifting.time", SimpleNamespace(monotonic=lambda: time.monotonic() + 3))
    for _ in range(2):
        reads.clear()
        assert set(found(headless, "TaxPercent")) == {"Ledger.Invoices.pas"}
        assert "Ledger.Money.pas" in reads
