"""Searching and listing."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from adapters.disk import stamps
from tests.support.calls import read, refused
from tests.support.projects import LABELS, dproj, groupproj, put, unit


def places(result):
    return [(Path(match["file"]).name, match["line"], match["column"]) for match in result["matches"]]


def names(result):
    return [Path(file).name for file in result["files"]]


@pytest.fixture(params=["fresh", "cached"])
def search(request, start, tmp_path, monkeypatch):
    monkeypatch.setattr(stamps, "SETTLING_NS", 0 if request.param == "cached" else 10**12)
    text = (
        "unit A;\r\ninterface // implementation\r\n{😀} TButton, TButtons, tbutton\r\nimplementation\r\nTButton\r\nend."
    )
    put(tmp_path / "A.pas", text.encode("utf-16"))
    put(tmp_path / "__history" / "A.pas", text)
    put(tmp_path / "b.inc", b"Gr\xf6\xdfe\rTEdit")
    put(tmp_path / "c.txt", "TButton")
    server = start(tmp_path)
    return lambda query, **arguments: server.call("source_search", query=query, **arguments)


@pytest.mark.parametrize(
    ("query", "arguments", "expected"),
    [
        ("TButton", {}, [("A.pas", 3, 6), ("A.pas", 3, 15), ("A.pas", 3, 25), ("A.pas", 5, 1)]),
        ("TButton", {"interfaces_only": True}, [("A.pas", 3, 6), ("A.pas", 3, 15), ("A.pas", 3, 25)]),
        ("TButton", {"whole_word": True, "case_sensitive": True}, [("A.pas", 3, 6), ("A.pas", 5, 1)]),
        ("\nTButton", {"interfaces_only": False}, [("A.pas", 4, 15)]),
        ("TButton", {"file_patterns": ["*.TXT"]}, [("c.txt", 1, 1)]),
        ("T(Edit|Buttons)", {"use_regex": True}, [("A.pas", 3, 15), ("b.inc", 2, 1)]),
        ("T(Edit|Buttons)", {"use_regex": True, "filename_regex": r"^B\."}, [("b.inc", 2, 1)]),
        ("T(Edit|Buttons)", {}, []),
        ("TB|TButtons", {"use_regex": True, "whole_word": True}, [("A.pas", 3, 15)]),
        ("(?m)^unit a;$", {"use_regex": True}, [("A.pas", 1, 1)]),
        (r"tbutton\r\n", {"use_regex": True}, [("A.pas", 3, 25), ("A.pas", 5, 1)]),
        ("(?i)GRÖ", {"use_regex": True, "case_sensitive": True}, [("b.inc", 1, 1)]),
        ("Gr", {"whole_word": True}, []),
    ],
)
def test_options(search, query, arguments, expected):
    assert [places(search(query, **arguments)) for _ in range(2)] == [expected] * 2


def test_no_excerpt_shows_the_implementation(start, tmp_path):
    put(tmp_path / "A.pas", "unit A; interface const X = 1; implementation const Hidden = 2; end.")
    result = start(tmp_path).call("source_search", query="X =", interfaces_only=True)
    assert (result["matches"][0]["excerpt"], result["implementation_files_omitted"]) == (
        "unit A; interface const X = 1; ",
        1,
    )


def test_a_cut_result_says_how_to_get_the_rest(search):
    first = search("TButton", maximum_results=2)
    assert (first["truncated"], first["limit_reason"], first["next_offset"]) == (True, "maximum_results", 2)
    rest = search("TButton", maximum_results=2, offset=2)
    assert (places(rest), rest["truncated"], rest["limit_reason"]) == ([("A.pas", 3, 25), ("A.pas", 5, 1)], False, "")
    assert search("TEdit", maximum_files=1)["limit_reason"] == "maximum_files"
    assert not search("TEdit", maximum_files=2)["truncated"]


def test_large_and_binary_files_are_skipped_with_their_reason(start, tmp_path):
    put(tmp_path / "Big.pas", b"needle" + b" " * 2**24)
    put(tmp_path / "Bin.pas", b"\0needle")
    put(tmp_path / "Long.pas", b" " * 5000 + b"needle" + b" " * 5000)
    result = start(tmp_path).call("source_search", query="needle")
    assert (result["files_skipped"], result["files_scanned"]) == (2, 1)
    assert ["16 MiB" in result["errors"][0]["reason"], "NUL" in result["errors"][1]["reason"]] == [True, True]
    (match,) = result["matches"]
    assert match["excerpt_truncated"]
    assert match["excerpt"][match["column"] - match["excerpt_column"] :].startswith("needle")


def test_a_file_of_several_megabytes_is_searched(start, tmp_path):
    put(tmp_path / "Big.inc", b"word\n" * 2**20 + b"needle")
    assert places(start(tmp_path).call("source_search", query="needle")) == [("Big.inc", 2**20 + 1, 1)]


def test_scopes(start, tmp_path):
    for name in ("a/InA", "b/InB", "shared/Member", "shared/Stranger", "lib/InPath", "ref/InReference"):
        put(tmp_path / f"{name}.pas", unit())
    dproj(tmp_path / "a" / "A.dproj", ["..\\shared\\Member.pas"], "..\\lib")
    dproj(tmp_path / "b" / "B.dproj")
    server = start(groupproj(tmp_path / "G.groupproj", ["a\\A.dproj", "b\\B.dproj"]), references=[tmp_path / "ref"])

    def found(**arguments):
        return [
            name.removesuffix(".pas") for name, _, _ in places(server.call("source_search", query="unit", **arguments))
        ]

    assert found(scope="project") == ["InA", "Member"]
    assert found(scope="project", project="b.DPROJ") == ["InB"]
    assert found(scope="group") == ["InA", "Member", "InB"]
    assert found(scope="references") == ["InReference"]
    assert found(scope="all") == ["InA", "Member", "InPath", "InB", "InReference"]
    assert found() == ["InA", "Member", "InPath", "InB"]
    assert found(directory="../ref") == ["InReference"]
    assert found(directory="../b") == ["InB"]
    with refused("invalid_argument", "outside scope"):
        found(scope="project", directory="../b")


@pytest.mark.parametrize(
    "query", [r"\Ga", "a(*SKIP)b", "(?P<", "((a{999}){999}){999}", "(?x)(a{999}) {999}", "(?:" * 30 + "a" + ")+" * 30]
)
def test_patterns_that_cannot_be_bounded_are_refused(search, query):
    with refused("invalid_regex"):
        search(query, use_regex=True)


def test_a_runaway_regex_is_an_error_while_other_calls_go_on(headless, project):
    put(project / "Trap.inc", "a" * 5000 + "!")
    runaway = r"(a|aa)+(?<=\1)$"
    with ThreadPoolExecutor(8) as pool:
        searches = [pool.submit(headless.call, "source_search", query=runaway, use_regex=True) for _ in range(8)]
        assert "Größe" in read(headless, LABELS)["content"]
        assert not all(search.done() for search in searches)
        for search in searches:
            with refused("regex_timeout", "Trap.inc"):
                search.result()
    with refused("regex_timeout"):
        headless.call("project_directory_files_list", content_query=runaway, content_use_regex=True)


def test_listing_filters_combine(headless, project):
    put(project / ".git" / "x.pas", unit())

    def listed(**arguments):
        return names(headless.call("project_directory_files_list", **arguments))

    assert listed(recursive=False) == ["Ledger.dpr", "Ledger.dproj"]
    assert listed(search_pattern="*.PAS", filename_regex="inv|mon") == ["Ledger.Invoices.pas", "Ledger.Money.pas"]
    assert listed(search_pattern="*.pas", content_query="stringofchar") == ["Ledger.Labels.pas"]
    assert listed(content_query=r"Größ\w", content_use_regex=True, case_sensitive=True) == ["Ledger.Labels.pas"]
    assert listed(content_query="Größ", whole_word=True) == []


def test_listing_pages(headless):
    first = headless.call("directory_files_list", directory="src", maximum_count=2)
    rest = headless.call("directory_files_list", directory="src", offset=first["next_offset"])
    assert (first["truncated"], rest["truncated"], names(rest)) == (True, False, ["Ledger.Money.pas"])


def test_a_content_filter_never_passes_over_a_file_in_silence(headless, project):
    put(project / "Ledger.res", b"\0\0\0")
    with refused("binary_file", "Ledger.res", "search_pattern"):
        headless.call("project_directory_files_list", content_query="x")


def test_the_time_limit_holds_for_file_names_too(start, tmp_path):
    for number in range(200):
        put(tmp_path / f"Customer.Orders.Unit{number:03}.pas", "")
    slow = r"(.*)(.*)(.*)(.*)\1\2\d\d\d\d"
    assert (
        start(tmp_path).call("source_search", query="a", filename_regex=slow, timeout_ms=50)["limit_reason"]
        == "timeout"
    )


def test_non_ascii_text_is_found_in_a_file_whose_encoding_is_in_doubt(headless, project):
    put(project / "Plain.pas", unit(interface="const A = 'Größe';"))
    assert places(headless.call("source_search", query="Größe")) == [
        ("Plain.pas", 3, 12),
        ("Ledger.Labels.pas", 15, 22),
    ]


def test_an_empty_result_names_its_likely_cause(search):
    assert "file_patterns" in search("a", file_patterns=[".pas"])["warning"]
    assert "(?m)" in search("^interface", use_regex=True)["warning"]
    assert "interfaces_only" in search("end.", interfaces_only=True)["warning"]
    assert "only 4 matches" in search("TButton", offset=4)["warning"]
