"""Starting at a repository's root: which projects are found, which is active, and whose permission they take."""

import asyncio
import json
from pathlib import Path

import pytest
from mcp import types

from adapters.disk.local import LocalDisk
from application.workspace import project_tree
from application.workspace.finding import Place, ProjectFinder
from domain.projects.model import Project
from domain.text.code_pages import PageSettings
from tests.support.calls import edit, opened, read, refused
from tests.support.permissions import all_that_is_said, grant_globally, repository, rules
from tests.support.projects import dproj, groupproj, put, unit
from tests.support.sdk import call, over_http

MARKER = "<Project>\n<ItemGroup>\n<<<<<<< HEAD\n</ItemGroup>\n</Project>\n"


def program(file, *units, kind="program", **options):
    """A .dproj with its main source, and the units that it lists, as paths from its folder."""
    for name in units:
        put((file.parent / name).resolve(), unit(Path(name).stem, "const Needle = 1;"))
    main = file.with_suffix(".dpk" if kind == "package" else ".dpr")
    put(main, f"{kind} {file.stem};\r\n{'' if kind == 'package' else 'begin '}end.\r\n")
    dproj(file, units, **options)
    named = f"<PropertyGroup><MainSource>{main.name}</MainSource>"
    return put(file, file.read_text().replace("<PropertyGroup>", named))


@pytest.fixture
def root(tmp_path):
    root = repository(tmp_path / "shop")
    put(root / "README.md", "Needle")
    program(root / "app/Store.dproj", "Main.pas", "../common/Tax.pas")
    program(root / "admin/Admin.dproj", "Users.pas")
    program(root / "tests/Checks.dproj", "A.pas", "B.pas", "C.pas", "../common/Tax.pas")
    for version in ("D11", "D12"):
        program(root / f"packages/{version}/Kit.dproj", "../../kit/Kit.Core.pas", kind="package")
    return root


def active(server):
    return Path(server.call("ide_status")["active_project"])


def others(server, **arguments):
    return [row["file"] for row in server.call("projects_list", **arguments)["other_projects"]]


def hits(server, **arguments):
    return sorted(
        Path(match["file"]).name for match in server.call("source_search", query="Needle", **arguments)["matches"]
    )


def test_the_projects_below_the_root_are_found_and_the_application_is_active(start, root):
    server = start(root)
    context = server.call("project_context")
    assert (context["project"], context["module_count"]) == (str(root / "app/Store.dproj"), 2)
    choice = context["project_choice"]
    assert choice == server.call("ide_status")["project_choice"]
    assert "application that uses most" in choice["reason"]
    assert choice["relative_paths_start_at"] == str(root)
    assert choice["other_projects"] == ["admin/Admin.dproj", "packages/D12/Kit.dproj", "tests/Checks.dproj"]
    assert server.call("projects_list")["other_projects"][1]["other_versions"] == ["packages/D11/Kit.dproj"]


def test_a_librarys_newest_package_is_active_and_each_version_can_be_named(start, tmp_path):
    for version in ("D11", "D12"):
        program(tmp_path / f"packages/{version}/Kit.dproj", "../../src/Core.pas", kind="package")
    program(tmp_path / "demos/Show/Show.dproj", "A.pas", "B.pas")
    server = start(tmp_path)
    assert active(server) == tmp_path / "packages/D12/Kit.dproj"
    assert "packages/D11/Kit.dproj" in server.call("ide_status")["project_choice"]["reason"]
    for name, version in (("Kit", "D12"), ("D11/Kit", "D11"), ("packages\\D11\\Kit.dpk", "D11")):
        assert server.call("project_context", project=name)["directory"] == str(tmp_path / "packages" / version)


def test_at_the_top_the_application_goes_before_its_tests_and_paths_stay(start, tmp_path):
    program(tmp_path / "one/AllTests.dproj", "T.pas", "U.pas")
    program(tmp_path / "one/Shop.dproj", "S.pas")
    assert active(start(tmp_path / "one")).name == "Shop.dproj"
    program(tmp_path / "two/tests/Checks.dproj", "T.pas")
    program(tmp_path / "two/app/Shop.dproj", "S.pas")
    program(tmp_path / "two/extra/Extra.dproj", "E.pas")
    group = groupproj(tmp_path / "two/All.groupproj", ["tests\\Checks.dproj", "app\\Shop.dproj"])
    server = start(tmp_path / "two")
    assert active(server).name == "Shop.dproj"
    assert [read(server, name)["file"] for name in ("T.pas", "S.pas", "extra/E.pas")] == [
        str(tmp_path / "two" / name) for name in ("tests/T.pas", "app/S.pas", "extra/E.pas")
    ]
    assert active(start(group)).name == "Checks.dproj"


def test_every_kind_of_project_is_found_but_no_backup_or_output(start, tmp_path):
    root = repository(tmp_path / "all")
    found = ["a/Old.dpr", "b/Kit.dpk", "c/Free.lpr", "d/New.dproj", "Backup/Backup.dpr", "debug/Viewer.dpr"]
    copies = ["d/New.dpr", "d/__history/X.dpr", "c/backup/Free.lpr", "d/Win32/Debug/New.dpr", "bin/T.dpr", ".x/Y.dpr"]
    for name in (*found, *copies, ".hidden/Listed.dpr", "../Outside.dpr"):
        put(root / name, "<Project/>" if name.endswith("proj") else "program P; begin end.")
    groupproj(root / "groups/All.groupproj", ["..\\.hidden\\Listed.dpr", "..\\..\\Outside.dpr", "Gone.dproj"])
    server = start(root)
    assert {*others(server), active(server).relative_to(root).as_posix()} == {*found, ".hidden/Listed.dpr"}


def test_relative_paths_and_the_default_search_stay_at_the_root(start, root):
    put(root / "loose/Loose.pas", unit("Loose", "const Needle = 1;"))
    server = start(root)
    assert read(server, "README.md")["content"] == "Needle"
    assert read(server, "Main.pas")["file"] == str(root / "app/Main.pas")
    assert server.call("file_write", file="New.pas", content=unit("New"))["file"] == str(root / "New.pas")
    assert hits(server) == ["A.pas", "B.pas", "C.pas", "Kit.Core.pas", "Loose.pas", "Main.pas", "Tax.pas", "Users.pas"]
    assert hits(server, project="Admin") == ["Users.pas"]


def test_a_file_is_read_in_the_code_page_of_the_project_that_lists_it(start, root):
    program(root / "russian/Ru.dproj", "../words/Ru.pas", code_page="1251")
    put(root / "words/Ru.pas", unit("Ru", "const S = 'да';").encode("cp1251"))
    put(root / "words/De.pas", unit("De", "const S = 'ä';").encode("cp1252"))
    server = start(root)
    assert "да" in read(server, "words/Ru.pas")["content"]
    found = server.call("source_search", query="const S", directory="words")["matches"]
    assert ["ä" in json.dumps(found[0], ensure_ascii=False), "да" in json.dumps(found[1], ensure_ascii=False)] == [
        True,
        True,
    ]


def test_project_activate_is_remembered_until_the_project_goes(start, root):
    start(root).call("project_activate", project="Admin")
    server = start(root)
    assert active(server) == root / "admin/Admin.dproj"
    assert read(server, "README.md")["file"] == str(root / "README.md")
    for file in (root / "admin").iterdir():
        file.unlink()
    assert active(server) == root / "app/Store.dproj"


@pytest.mark.parametrize("stored", ["{", '{"version": 1, "active_projects": [3]}', '{"version": 2}'])
def test_a_damaged_or_newer_record_of_choices_is_named_and_left_alone(start, root, home, stored):
    record = put(home / "active_projects.json", stored)
    server = start(root)
    status = server.call("ide_status")
    assert status["active_project"] == str(root / "app/Store.dproj")
    assert "active_projects.json" in status["project_choice"]["reason"]
    assert "active_projects.json" in all_that_is_said(server, "project_activate", project="Admin")
    assert record.read_text() == stored


def test_projects_that_appear_change_and_go_are_noticed(start, tmp_path):
    put(tmp_path / "Loose.pas", unit("Loose"))
    server = start(tmp_path)
    assert active(server) == tmp_path
    first = program(tmp_path / "a/First.dproj", "A.pas")
    assert active(server) == first
    second = program(tmp_path / "b/Second.dproj", "B.pas", "C.pas")
    assert (active(server), others(server)) == (first, ["b/Second.dproj"])
    program(second, "B.pas")
    assert server.call("project_context", project="Second")["module_count"] == 1
    second.unlink()
    second.with_suffix(".dpr").unlink()
    with refused("no_project"):
        server.call("project_context", project="Second")


def test_a_large_tree_rests_between_walks_unless_a_call_needs_it_fresh(tmp_path):
    for number in range(120):
        (tmp_path / f"folder{number}").mkdir()
    now = [0.0]
    finder, place = ProjectFinder(LocalDisk(), PageSettings, lambda: now[0]), Place((tmp_path,), tmp_path, ())
    assert not finder.find(place, Project).families
    dproj(tmp_path / "folder1/A.dproj")
    assert not finder.find(place, Project).families
    assert len(finder.find(place, Project, fresh=True).families) == 1
    dproj(tmp_path / "folder2/B.dproj")
    now[0] += 1
    assert len(finder.find(place, Project).families) == 2


@pytest.mark.parametrize(
    ("bound", "words"), [("MAXIMUM_FOLDERS", "3 folders"), ("MAXIMUM_PROJECTS", "3 project files")]
)
def test_a_bound_that_was_hit_is_named(start, root, monkeypatch, bound, words):
    monkeypatch.setattr(project_tree, bound, 3)
    server = start(root)
    for tool in ("ide_status", "projects_list"):
        assert f"stopped at {words}" in server.call(tool)["warning"]


def test_the_other_projects_come_in_pages(start, tmp_path):
    for number in range(53):
        put(tmp_path / f"samples/P{number}x.dpr", "program P; begin end.")
    server = start(tmp_path)
    first = server.call("projects_list")
    assert (len(first["other_projects"]), first["other_project_count"], first["next_offset"]) == (50, 52, 50)
    assert len({*others(server), *others(server, offset=50)}) == 52


def test_one_answer_for_the_root_covers_the_projects_below_it(start, root):
    server = start(root, allow="")
    questions = []

    async def answer(context, question):
        questions.append(question.message)
        return types.ElicitResult(action="accept", content={"decision": "session"})

    async def agent():
        async with over_http(server, "legacy", elicitation_callback=answer) as client:
            assert (await call(client, "project_context"))["name"] == "Store"
            assert (await call(client, "project_context", project="Kit"))["name"] == "Kit"
            assert (await call(client, "file_read", file="README.md"))["content"] == "Needle"
            assert len((await call(client, "source_search", query="Needle"))["matches"]) == 7
            assert (await call(client, "ide_status"))["permissions"]["project_read"] == "session"

    asyncio.run(agent())
    assert len(questions) == 1


@pytest.mark.parametrize("level", ["ask", "never"])
def test_a_found_projects_own_level_is_obeyed(start, root, home, level):
    grant_globally(home, "project_read", "project_write")
    rules(root / "admin/Admin.dproj", project_read=level)
    server = start(root, allow="")
    assert "Needle" in read(server, "app/Main.pas")["content"]
    assert "Users.pas" not in hits(server)
    for tool, arguments in (("project_context", {"project": "Admin"}), ("file_read", {"file": "admin/Users.pas"})):
        with refused("permission_denied"):
            server.call(tool, **arguments)
    assert ("admin/Admin.dproj" in others(server)) == (level == "ask")


def test_a_found_project_cannot_lift_the_roots_never(start, root, home):
    grant_globally(home, "project_read", "project_write")
    rules(root / "shop.x", project_read="never")
    rules(root / "admin/Admin.dproj", project_read="always")
    server = start(root, allow="")
    with refused("permission_denied"):
        server.call("project_context", project="Admin")
    assert "Admin" not in all_that_is_said(server, "ide_status") + all_that_is_said(server, "projects_list")


def test_a_broken_project_names_its_line_spoils_no_other_and_can_be_repaired(start, root):
    put(root / "admin/Admin.dproj", MARKER)
    server = start(root)
    assert "line 3" in server.call("ide_status")["warning"].lower()
    assert server.call("project_context")["module_count"] == 2
    edit(server, "admin/Admin.dproj", "<<<<<<< HEAD\n", "")
    assert not any(row["problem"] for row in server.call("projects_list")["other_projects"])


@pytest.mark.parametrize("name", ["Top.dproj", "Top.groupproj"])
@pytest.mark.parametrize("by_file", [False, True])
def test_a_broken_file_that_is_open_can_be_repaired_and_is_then_guarded_again(start, root, name, by_file):
    file = put(root / name, MARKER)
    server = start(file if by_file else root)
    assert "line 3" in server.call("ide_status")["warning"].lower()
    assert "Needle" in read(server, "app/Main.pas")["content"]
    edit(server, file, "<<<<<<< HEAD", '<Projects Include="app\\Store.dproj"/>')
    assert "line 3" not in (server.call("ide_status")["warning"] or "").lower()
    with refused("read_only"):
        edit(server, file, "<ItemGroup>", "<ItemGroup> ")


def test_a_broken_group_below_the_root_is_named(start, root):
    put(root / "packages/All.groupproj", MARKER)
    server = start(root)
    assert "All.groupproj" in server.call("projects_list")["warning"]
    assert active(server) == root / "app/Store.dproj"


def test_opening_a_found_project_moves_relative_paths_to_it(start, root):
    server = start(root)
    opened(server, "admin/Admin.dproj")
    assert server.call("ide_status")["project_choice"]["relative_paths_start_at"] == str(root / "admin")
    assert "admin/Admin.dproj" not in others(server)


def test_a_generators_template_is_no_broken_project(start, root):
    put(root / "packages/D12/template.dproj", "<Project>\n<%%% START FILES %%%>%NAME%</Project>")
    program(root / "mail/Templates.dproj", "Letters.pas")
    listed = start(root).call("projects_list")["other_projects"]
    assert [row["file"] for row in listed if "emplate" in row["file"]] == ["mail/Templates.dproj"]
