"""A search with only a query finds every use, and says what it left out."""

import json
from pathlib import Path

import pytest

from adapters.disk import stamps
from adapters.disk.local import LocalDisk
from domain.errors import Code, DaiError
from domain.forms.binary import from_text
from domain.permissions.withholding import Withheld
from tests.support.calls import refused
from tests.support.projects import dproj, groupproj, put, unit

FORM = "object Main: TMain\r\n  Caption = {}\r\n  OnShow = Total\r\nend\r\n"


@pytest.fixture(autouse=True, params=["fresh", "cached"])
def cache(request, monkeypatch):
    monkeypatch.setattr(stamps, "SETTLING_NS", 0 if request.param == "cached" else 10**12)


def search(server, query, **arguments):
    result = server.call("source_search", query=query, **arguments)
    return [Path(match["file"]).name for match in result["matches"]], result["warning"] or ""


def forbid(project):
    rules = {"version": 2, "permissions": {"project_read": "never"}}
    put(project.with_suffix(".dai.permissions.json"), json.dumps(rules))


def test_every_use_is_found_in_bodies_forms_and_sql(start, tmp_path):
    put(tmp_path / "A.pas", unit("A", "function Total: Integer;", "function Total: Integer; begin Total := 1 end;"))
    for name in ("B.PP", "C.inc", "sub/D.lpr", "sub/E.dpr", "sub/F.dpk", "sub/G.SQL"):
        put(tmp_path / name, "Total")
    for name in ("H.dfm", "I.fmx", "J.lfm"):
        put(tmp_path / name, FORM.format("'x'"))
    put(tmp_path / "K.dfm", from_text(FORM.format("'x'"), b""))
    files, warning = search(start(tmp_path), "Total")
    assert "".join(sorted(name[0] for name in files)) == "AAABCDEFGHIJK"
    assert warning.startswith("Lines of binary forms count in their text: K.dfm. The form tools read and change them.")


@pytest.mark.parametrize("is_binary", [False, True])
@pytest.mark.parametrize(
    ("spelling", "query"),
    [("'Gr'#246#223'e'", "Größe"), ("#20320#22909", "你好"), ("'" + "x" * 60 + " dis' +\r\n'count'", "discount")],
)
def test_a_caption_is_found_however_the_form_spells_it(start, tmp_path, spelling, query, is_binary):
    text = FORM.format(spelling)
    form = put(tmp_path / "Main.dfm", from_text(text, b"") if is_binary else text)
    server = start(tmp_path)
    for _ in range(2):
        (match,) = server.call("source_search", query=query)["matches"]
        assert query in match["form_string"]
        assert server.call("project_directory_files_list", content_query=query)["files"] == [str(form)]


def test_other_kinds_of_file_are_named_with_the_argument_that_gets_them(start, tmp_path):
    for name in ("A.pas", "App.ini", "App.dcu"):
        put(tmp_path / name, "Total")
    server = start(tmp_path)
    assert search(server, "Total") == (
        ["A.pas"],
        'Other kinds of file (.ini) were not searched: pass file_patterns: ["*"].',
    )
    assert search(server, "Total", file_patterns=["*"]) == (["A.pas", "App.dcu", "App.ini"], "")


def test_a_search_of_interfaces_leaves_forms_out_and_says_so(start, tmp_path):
    put(tmp_path / "A.pas", unit("A", "Total", "Total"))
    put(tmp_path / "A.dfm", FORM.format("''"))
    files, warning = search(start(tmp_path), "Total", interfaces_only=True)
    assert files == ["A.pas"]
    assert "interfaces_only: false" in warning
    assert "(.dfm)" in warning


def test_reference_roots_are_searched_as_interfaces_if_the_projects_have_nothing(start, tmp_path):
    put(tmp_path / "app/App.pas", unit("App", "", "Both"))
    put(tmp_path / "lib/Lib.pas", unit("Lib", "Both Declared Declared", "Both Declared Inside"))
    server = start(dproj(tmp_path / "app/App.dproj", search_path="..\\lib"), references=[tmp_path / "lib"])
    files, warning = search(server, "Both")
    assert (files, 'scope: "all"' in warning) == (["App.pas"], True)
    assert search(server, "Both", offset=1)[0] == []
    assert search(server, "Both", scope="all")[0] == ["App.pas", "Lib.pas"]
    assert search(server, "Both", scope="all", interfaces_only=False)[0] == ["App.pas", "Lib.pas", "Lib.pas"]
    files, warning = search(server, "Declared")
    assert (files, "interfaces_only: false" in warning) == (["Lib.pas"] * 2, True)
    assert search(server, "Declared", offset=1)[0] == ["Lib.pas"]
    assert search(server, "Inside")[0] == []
    assert search(server, "Inside", interfaces_only=False)[0] == ["Lib.pas"]


def test_a_project_that_may_not_be_read_is_named_and_the_others_are_searched(start, tmp_path):
    for name in ("Closed", "Open"):
        dproj(tmp_path / name / f"{name}.dproj")
        put(tmp_path / name / f"In{name}.pas", "Total")
    server = start(groupproj(tmp_path / "G.groupproj", ["Closed\\Closed.dproj", "Open\\Open.dproj"]))
    forbid(tmp_path / "Closed/Closed.dproj")
    files, warning = search(server, "Total")
    assert (files, "Closed.dproj" in warning, "InClosed" in warning) == (["InOpen.pas"], True, False)
    forbid(tmp_path / "Open/Open.dproj")
    with refused("permission_denied"):
        search(server, "Total")


def test_backups_links_and_unreadable_files_and_folders_are_named(start, tmp_path, monkeypatch):
    for name in ("app/__history/Old.pas", "app/locked/A.pas", "far/Far.pas"):
        put(tmp_path / name, "Total")
    put(tmp_path / "app/Broken.pas", b"\0Total")
    (tmp_path / "app/linked").symlink_to(tmp_path / "far")
    listing = LocalDisk.listing

    def refusing(disk, folder):
        if folder.name == "locked":
            raise DaiError(Code.IO_ERROR, "Access is denied.")
        return listing(disk, folder)

    monkeypatch.setattr(LocalDisk, "listing", refusing)
    server = start(tmp_path / "app")
    files, warning = search(server, "Total")
    assert files == []
    assert [name for name in ("__history", "linked", "Broken.pas", "locked") if name not in warning] == []
    assert search(server, "Total", directory="__history")[0] == ["Old.pas"]
    for tool in ("project_files_list", "project_directory_files_list"):
        warning = server.call(tool)["warning"]
        assert ("linked" in warning, "locked (Access is denied)" in warning) == (True, True)


def test_a_broken_project_file_is_named(start, tmp_path):
    put(tmp_path / "A.pas", "Total")
    files, warning = search(start(put(tmp_path / "P.dproj", "<Project>\n<<<<<<< HEAD")), "Total")
    assert (files, "P.dproj cannot be read" in warning) == (["A.pas"], True)


def test_secrets_are_left_out_with_the_way_to_them_and_version_control_without_a_word(start, tmp_path):
    for name in (".env", "deploy/Sign.KEY", ".claude/settings.json", ".git/config", "CVS/Base/A.pas", "App.ini"):
        put(tmp_path / name, "Total")
    server = start(tmp_path)
    files, warning = search(server, "Total", file_patterns=["*"])
    assert (files, warning) == (["App.ini"], Withheld.SECRET.advice)
    listing = server.call("project_directory_files_list", content_query="Total")
    assert (listing["files"], listing["warning"]) == ([str(tmp_path / "App.ini")], Withheld.SECRET.advice)
    assert "file_patterns" in search(server, "Total")[1]


def test_a_closed_project_inside_the_folder_that_may_not_be_read_is_named(start, tmp_path):
    put(tmp_path / "app/A.pas", unit("A", "const Total = 1;"))
    put(tmp_path / "app/private/Hidden.pas", unit("Hidden", "uses A; const Own = Total;"))
    forbid(dproj(tmp_path / "app/private/Private.dproj"))
    server = start(dproj(tmp_path / "app/App.dproj"))
    files, warning = search(server, "Total")
    assert files == ["A.pas"]
    for text in (warning, server.call("code_references", name="Total")["warning"]):
        assert ("Private.dproj" in text, "Hidden" in text) == (True, False)


def test_a_member_outside_the_repository_is_searched_once_that_is_allowed(start, tmp_path):
    put(tmp_path / "shared/Far.pas", "Total")
    assert search(start(dproj(tmp_path / "app/App.dproj", ["..\\shared\\Far.pas"])), "Total")[0] == ["Far.pas"]
