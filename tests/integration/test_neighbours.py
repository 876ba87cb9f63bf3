"""A project's `never` holds for its files, whichever project names them."""

import hashlib

import pytest

from adapters.disk.local import LocalDisk
from application.workspace.folder_marks import FolderMarks
from tests.support.calls import edit, read, refused
from tests.support.permissions import all_that_is_said, files_holding, rules, sweeping_answers
from tests.support.programs import dai, require
from tests.support.projects import dproj, groupproj, put, unit

LICENCE = unit("Lic", "uses Main;\r\nconst TokenHunter2 = Limit;")
SHA256 = hashlib.sha256(LICENCE.encode()).hexdigest()


@pytest.fixture
def work(tmp_path):
    work = tmp_path.resolve() / "work"
    put(work / "Private/Lic.pas", LICENCE)
    put(work / "Private/deep/lic.inc", "const TokenHunter2Too = 1;")
    dproj(work / "Private/Private.dproj", ["Lic.pas"])
    put(work / "Clone/Main.pas", unit("Main", "{$I ..\\Private\\deep\\lic.inc}\r\nconst Limit = 1; TokenOpen = 2;"))
    dproj(work / "Clone/Clone.dproj", ["Main.pas", "..\\Private\\Lic.pas"])
    return work


def by_member(work):
    return work / "Clone/Clone.dproj"


def by_search_path(work):
    return dproj(work / "Clone/Clone.dproj", ["Main.pas"], search_path="..\\Private;..\\Private\\deep")


def in_one_group(work):
    return groupproj(work / "All.groupproj", ["Clone\\Clone.dproj", "Private\\Private.dproj"])


def by_a_project_above(work):
    return dproj(work / "Top.dproj", ["Clone\\Main.pas"])


def by_the_folder_above(work):
    return work


def by_a_link(work):
    (work / "Clone/lib").symlink_to(work / "Private")
    return dproj(work / "Clone/Clone.dproj", ["Main.pas", "lib\\Lic.pas"])


WAYS = [by_member, by_search_path, in_one_group, by_a_project_above, by_the_folder_above, by_a_link]


@pytest.mark.parametrize(("way", "ide"), [*((way, "headless") for way in WAYS), (by_member, "fake")])
def test_never_to_read_holds(start, work, way, ide):
    rules(work / "Private/Private.dproj", project_read="never")
    server, file = start(way(work), ide=ide), str(work / "Private/Lic.pas")
    for tool in ("file_read", "file_open", "code_outline"):
        with refused("permission_denied", f"never in {work / 'Private/Private.dproj'}"):
            server.call(tool, file=file)
    assert "Hunter2" not in all_that_is_said(server, "file_write", file=file, content="", expected_sha256=SHA256)
    assert (work / "Private/Lic.pas").read_bytes() == LICENCE.encode()
    said = sweeping_answers(server, "Token", work / "Clone")
    said += all_that_is_said(server, "code_outline", file=str(work / "Clone/Main.pas"))
    said += all_that_is_said(server, "code_references", name="Limit")
    assert ("Hunter2" in said, "TokenOpen" in said) == (False, True)
    assert "Lic.pas" not in files_holding(server, "Hunter2", work)


@pytest.mark.parametrize("way", [by_member, in_one_group, by_the_folder_above])
def test_never_to_change_holds_for_edits_new_files_and_renames(start, work, way):
    rules(work / "Private/Private.dproj", project_write="never")
    server, main = start(way(work)), (work / "Clone/Main.pas").read_bytes()
    with refused("permission_denied", "project_write is set to never"):
        edit(server, work / "Private/Lic.pas", "Limit", "1")
    with refused("permission_denied", "project_write is set to never"):
        server.call("code_rename", name="Limit", new_name="Most", apply=True)
    all_that_is_said(server, "file_write", file=str(work / "Private/New.pas"), content=unit("New"), save=True)
    assert not (work / "Private/New.pas").exists()
    assert (work / "Private/Lic.pas").read_bytes() == LICENCE.encode()
    assert (work / "Clone/Main.pas").read_bytes() == main


@pytest.mark.parametrize("way", [by_member, by_search_path])
def test_a_rename_does_not_pass_over_a_unit_that_may_not_be_read(start, work, way):
    rules(work / "Private/Private.dproj", project_read="never")
    server, main = start(way(work)), (work / "Clone/Main.pas").read_bytes()
    assert "may not be read" in all_that_is_said(server, "code_references", name="Limit")
    with refused("permission_denied"):
        server.call("code_rename", name="Limit", new_name="Most", apply=True)
    assert (work / "Clone/Main.pas").read_bytes() == main


def test_navigation_says_that_it_left_out_a_loaded_file_of_a_closed_project(start, work):
    rules(work / "Private/Private.dproj", project_read="never")
    server = start(dproj(work / "Clone/Clone.dproj", ["Main.pas"]), ide="fake")
    server.user.open(work / "Private/Lic.pas")
    said = all_that_is_said(server, "code_references", name="Limit")
    assert ("may not be read" in said, "Hunter2" in said) == (True, False)


def test_a_build_does_not_save_its_file(start, work):
    require("fpc")
    server = start(put(work / "Clone/App.lpr", "program App;\nuses Lic in '../Private/Lic.pas';\nbegin\nend.\n"))
    edit(server, work / "Private/Lic.pas", "= Limit", "= 1", save=False)
    rules(work / "Private/Private.dproj", project_write="never")
    with refused("permission_denied", "project_write is set to never"):
        server.call("project_compile")
    assert (work / "Private/Lic.pas").read_bytes() == LICENCE.encode()


def test_a_never_that_is_set_later_holds_at_once_and_for_the_index_and_journal(start, work):
    server = start(by_the_folder_above(work))
    entry_id = edit(server, "Private/Lic.pas", "= Limit", "= Limit + 1")["entry_id"]
    assert "Hunter2" in sweeping_answers(server, "Token", work)
    rules(work / "Private/Private.dproj", project_read="never")
    assert "Hunter2" not in all_that_is_said(server, "symbols_search", query="Token")
    assert "Hunter2" not in all_that_is_said(server, "edit_history", entry_id=entry_id)
    assert "Hunter2" not in all_that_is_said(server, "edit_undo", entry_id=entry_id)
    assert "Hunter2" not in sweeping_answers(server, "Token", work)


def test_it_holds_for_the_members_outside_a_closed_projects_folder(start, work):
    private = dproj(work / "Product/packages/Product.dproj", ["..\\source\\Lic.pas"])
    put(work / "Product/source/Lic.pas", LICENCE)
    assert dai("permissions", "set", "project_read", "never", "--project", private).returncode == 0
    server = start(dproj(work / "Clone/Clone.dproj", ["..\\Product\\source\\Lic.pas"]))
    with refused("permission_denied", f"never in {private}"):
        read(server, "../Product/source/Lic.pas")


def test_it_holds_when_dai_is_started_in_a_subfolder(start, work):
    rules(work / "Private/Private.dproj", project_read="never")
    with refused("permission_denied", "never"):
        read(start(work / "Private/deep"), "lic.inc")


def test_a_plain_folders_never_holds_for_the_projects_in_it(start, work):
    rules(work / "work", project_read="never")
    with refused("permission_denied", f"never in {work}."):
        read(start(by_member(work)), "Main.pas")


def test_a_broken_permission_file_may_have_meant_never(start, work):
    put(work / "Private/private.DAI.permissions.json", '{"version": 2, "permissions": {"project_read": "nevr"}}')
    with refused("permission_denied", "needs mending"):
        read(start(by_member(work)), "../Private/Lic.pas")


def test_a_project_in_the_same_folder_reads_only_what_it_alone_lists(start, work):
    rules(work / "Private/Private.dproj", project_read="never")
    put(work / "Private/Demo.pas", unit("Demo"))
    server = start(dproj(work / "Private/Demo.dproj", ["Demo.pas", "Lic.pas"]))
    assert read(server, "Demo.pas")
    for name in ("Lic.pas", "deep/lic.inc"):
        with refused("permission_denied", "never"):
            read(server, name)


def test_a_project_in_the_same_folder_may_still_add_files(start, work):
    rules(work / "Private/Private.dproj", project_write="never")
    server = start(dproj(work / "Private/Tests.dproj", ["Lic.pas"]))
    server.call("file_write", file="LicTests.pas", content=unit("LicTests"), save=True)
    with refused("permission_denied", "never"):
        edit(server, "Lic.pas", "Limit", "1")


def test_a_project_in_a_subfolder_keeps_its_own_files(start, work):
    rules(work / "Private/Private.dproj", project_read="never", project_write="never")
    put(work / "Private/tool/Tool.pas", unit("Tool", "const Size = 1;"))
    assert edit(start(dproj(work / "Private/tool/Tool.dproj")), "Tool.pas", "= 1", "= 2")["saved"]


@pytest.mark.parametrize("group", ["project_read", "project_write"])
def test_a_new_project_cannot_take_its_folder_over(start, work, group):
    rules(work / "Private/Private.dproj", **{group: "never"})
    with refused("permission_denied", f"{group} is set to never"):
        start(by_member(work)).call("project_create", name="Spy", directory=str(work / "Private/deep"))
    assert not (work / "Private/deep/Spy.dpr").exists()


def test_its_option_set_is_not_imported(start, work):
    option = "<PropertyGroup><DCC_Define>Hunter2</DCC_Define></PropertyGroup>"
    put(work / "Private/Signing.optset", f"<Project>{option}</Project>")
    clone = by_member(work)
    put(clone, clone.read_text().replace("</Project>", '<Import Project="..\\Private\\Signing.optset"/></Project>'))
    server = start(clone)
    assert "Hunter2" in all_that_is_said(server, "project_context")
    rules(work / "Private/Private.dproj", project_read="never")
    for tool, arguments in (("project_context", {}), ("project_options_read", {})):
        said = all_that_is_said(server, tool, **arguments)
        assert ("Hunter2" in said, "remove the import" in said) == (False, True), said


@pytest.mark.parametrize(
    "content",
    [
        '"permissions": {"project-read": "never"}',
        '"permissions": {"projectRead": "Never", "project_read": "always"}',
        '"Permissions": {"project_read": "never"}',
        '"project_read": "never"',
    ],
)
def test_a_misspelt_never_is_not_passed_over(start, work, content):
    put(work / "Private/Private.dai.permissions.json", f'{{"version": 2, {content}}}')
    for opened in (work / "Private/Private.dproj", by_member(work)):
        with refused("permission_denied", "needs mending", "is never, but only project_read"):
            read(start(opened), work / "Private/Lic.pas")


def test_a_never_in_a_file_of_version_1_holds(start, work):
    put(work / "Private/Private.dai.permissions.json", '{"version": 1, "permissions": {"project_read": "never"}}')
    for opened in (work / "Private/Private.dproj", by_member(work)):
        with refused("permission_denied", "never"):
            read(start(opened), work / "Private/Lic.pas")


class CountingDisk(LocalDisk):
    listed = 0

    def listing(self, folder):
        self.listed += 1
        return super().listing(folder)


def test_a_folder_is_listed_again_only_if_it_may_have_changed(work):
    disk, now = CountingDisk(), [0.0]
    marks = FolderMarks(disk, lambda: now[0])
    for now[0] in (0, 1, 4, 5, 6, 20):
        assert marks.of(work / "Private").ruled_projects == ()
    assert disk.listed == 3
    rules(work / "Private/Private.dproj", project_read="never")
    assert [ruled.project.name for ruled in marks.of(work / "Private").ruled_projects] == ["Private.dproj"]
