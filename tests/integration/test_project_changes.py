"""Changing projects headless: which bytes move, what can be undone, and what is refused."""

import shutil
import stat

import pytest

from adapters.disk.local import LocalDisk
from domain.errors import Code, DaiError
from tests.support.calls import edit, opened, project_names, refused
from tests.support.programs import eventually
from tests.support.projects import LABELS, copy_example, dproj, groupproj, library_file, put, unit

DEFINE = {"configuration": "Release", "platform": "Win64", "name": "DCC_Define"}
PACKAGE = "package Tools;\r\n{$RUNONLY}\r\nrequires\r\n  rtl;\r\nend.\r\n"


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_new_unit_is_saved_at_once_and_is_one_undo_step(headless, project):
    before = snapshot(project)
    assert headless.call("unit_create", file="sub/Extra.pas")["saved"] is True
    model = (project / "Ledger.dproj").read_bytes()
    assert (
        model.replace(b'        <DCCReference Include="sub\\Extra.pas"/>\r\n', b"") == before[project / "Ledger.dproj"]
    )
    headless.call("edit_undo")
    assert snapshot(project) == before


def test_another_chats_unsaved_work_in_the_main_source_is_not_saved_along(headless, project):
    edit(headless, "Ledger.dpr", "Paper", "Card", save=False)
    before = snapshot(project)
    own_chat, headless.chat = headless.chat, "another"
    with refused("unsaved_changes", "Ledger.dpr"):
        headless.call("unit_create", file="Extra.pas")
    assert snapshot(project) == before
    headless.chat = own_chat
    assert headless.call("unit_create", file="Extra.pas")["saved"]
    assert all(word in (project / "Ledger.dpr").read_bytes() for word in (b"Card", b"Extra in"))


@pytest.mark.parametrize("locked", ["Ledger.dpr", "Ledger.dproj"])
def test_nothing_is_created_if_one_of_the_files_cannot_change(headless, project, locked):
    before = snapshot(project)
    (project / locked).chmod(stat.S_IREAD)
    with refused("read_only"):
        headless.call("unit_create", file="Extra.pas")
    assert snapshot(project) == before


def test_setting_and_removing_an_option_restores_the_bytes(headless, project):
    before = snapshot(project)
    for tool, value in (("project_option_set", {"value": "A<&>B"}), ("project_option_remove", {})):
        headless.call(tool, **DEFINE, **value)
        headless.call("project_save")
        assert (snapshot(project) == before) == (not value)


def test_an_option_is_on_disk_at_once_and_can_be_undone_after_a_restart(start, project):
    before = snapshot(project)
    assert start(project).call("project_option_set", value="TRIAL", **DEFINE)["saved"]
    assert b"TRIAL" in (project / "Ledger.dproj").read_bytes()
    start(project).call("edit_undo")
    assert snapshot(project) == before


def test_a_build_event_takes_the_permission_to_execute(start, project):
    server = start(project, allow="project_read,project_write")
    with refused("permission_denied", "execute"):
        server.call("project_option_set", **(DEFINE | {"name": "postbuildevent"}), value="calc")


def test_a_model_is_never_written_as_text_even_with_a_buffer(headless):
    headless.call("project_option_set", value="TRIAL", **DEFINE)
    with refused("read_only"):
        headless.call("file_write", file="Ledger.dproj", content="<Project/>")


@pytest.mark.parametrize(
    ("code", "arguments"),
    [
        ("invalid_argument", {"file": "Extra.txt"}),
        ("invalid_argument", {"file": "my unit.pas"}),
        ("invalid_argument", {"file": "begin.pas"}),
        ("invalid_argument", {"file": "Extra.pas", "source": unit("Another")}),
        ("broken_unit", {"file": "Extra.pas", "source": "unit Extra; interface"}),
        ("already_exists", {"file": "elsewhere/Ledger.Money.pas"}),
        ("already_exists", {"file": "Ledger.pas"}),
        ("outside_workspace", {"file": "../Extra.pas"}),
        ("read_only", {"file": ".git/Extra.pas"}),
    ],
)
def test_a_unit_that_cannot_be_is_refused(headless, project, code, arguments):
    before = snapshot(project.parent)
    with refused(code):
        headless.call("unit_create", **arguments)
    assert snapshot(project.parent) == before


def test_a_form_inherits_from_one_of_the_project(headless, project):
    headless.call("form_unit_create", file="BaseUnit.pas", form_name="BaseForm")
    headless.call("form_unit_create", file="Child.pas", form_name="ChildForm", ancestor_name="TBaseForm")
    assert (project / "Child.dfm").read_bytes().startswith(b"inherited ChildForm: TChildForm")
    assert b"BaseUnit" in (project / "Child.pas").read_bytes()
    with refused("invalid_argument", "TBaseForm"):
        headless.call("form_unit_create", file="Third.pas", ancestor_name="TBasForm")
    with refused("already_exists"):
        headless.call("form_unit_create", file="Third.pas", form_name="baseform")


def test_a_project_that_is_a_main_source_alone_takes_a_unit(start, project):
    (project / "Ledger.dproj").unlink()
    server = start(project)
    server.call("unit_create", file="Extra.pas")
    assert b"Extra in 'Extra.pas'" in (project / "Ledger.dpr").read_bytes()
    with refused("unsupported", ".dproj"):
        server.call("project_option_set", value="A", **DEFINE)


def test_a_project_in_a_reference_root_is_not_changed(start, project):
    server = start(project, references=[project.parent])
    for tool, arguments in (
        ("project_option_set", {"value": "A", **DEFINE}),
        ("project_file_remove", {"file": LABELS}),
    ):
        with refused("read_only"):
            server.call(tool, **arguments)


def test_a_new_project_joins_the_group_file_and_undo_takes_all_back(start, project):
    group = groupproj(project.parent / "All.groupproj", ["ledger\\Ledger.dproj"])
    before, server = snapshot(project.parent), start(group)
    server.call("project_create", name="Demo", directory="../demo")
    assert b'"demo\\Demo.dproj"' in group.read_bytes()
    assert project_names(server) == ["Ledger", "Demo"]
    server.call("edit_undo")
    assert snapshot(project.parent) == before
    assert project_names(server) == ["Ledger"]


def test_a_new_project_never_takes_over_a_personal_or_hidden_folder(start, project, home, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "me"))
    server = start(project)
    for folder in (tmp_path / "me", tmp_path, tmp_path / "me" / ".ssh", home / "inside"):
        with refused("outside_workspace"):
            server.call("project_create", name="Demo", directory=str(folder))


def test_unsaved_files_keep_a_headless_group_open(headless, tmp_path):
    headless.call("file_open", file=LABELS)
    edit(headless, LABELS, "= 12", "= 13", save=False)
    status = opened(headless, dproj(tmp_path / "b" / "B.dproj"), close_others=True)
    assert status["error"].startswith("unsaved_changes")
    assert project_names(headless) == ["Ledger"]


def test_opening_takes_the_global_permission_and_a_request_belongs_to_its_chat(start, project, tmp_path):
    other = dproj(tmp_path / "b" / "B.dproj")
    with refused("permission_denied", "set project_write always"):
        opened(start(project, allow="project_read"), other)
    server = start(project)
    request_id = opened(server, other)["request_id"]
    server.chat = "another"
    with refused("not_found"):
        server.call("project_open", request_id=request_id)


def test_a_client_that_cannot_be_asked_removes_no_project(headless):
    with refused("permission_denied", "confirmation"):
        headless.call("project_remove", project="Ledger")
    assert project_names(headless) == ["Ledger"]


def test_a_resource_must_be_a_file_that_the_agent_may_read(headless, tmp_path):
    secret = put(tmp_path / "secret.txt", "key")
    with refused("outside_workspace"):
        headless.call("project_resource_add", file=str(secret), resource_type="RCDATA", resource_id="A")


def test_a_unit_that_the_ide_does_not_take_is_removed_again(start, project):
    server = start(project, ide="fake")
    (project / "Ledger.dpr").unlink()
    with refused("not_found"):
        server.call("unit_create", file="sub/Extra.pas")
    assert not (project / "sub").exists()
    assert server.call("edit_history")["entries"] == []


def test_undo_leaves_a_unit_that_the_ides_project_names(start, project):
    server = start(project, ide="fake")
    server.call("unit_create", file="Extra.pas")
    with refused("undo_conflict", "project_file_remove"):
        server.call("edit_undo")
    assert (project / "Extra.pas").exists()


def test_undo_leaves_the_directive_of_a_resource_that_the_ides_project_names(start, project):
    server = start(project, ide="fake")
    server.call("project_resource_add", file=LABELS, resource_type="RCDATA", resource_id="A")
    with refused("undo_conflict", "project_resource_remove"):
        server.call("edit_undo")
    assert b"{$R *.dres}" in (project / "Ledger.dpr").read_bytes()


def test_a_second_opening_waits_for_the_first(start, project, tmp_path):
    server, other = start(project, ide="fake", patience=0.2), copy_example(tmp_path / "b") / "Ledger.dproj"
    server.user.type(LABELS, "= 12", "= 14")
    first = server.call("project_open", file=str(other), close_others=True)
    again = server.call("project_open", file=str(other), close_others=True)
    assert (again["request_id"], again["deduplicated"]) == (first["request_id"], True)
    with refused("already_running"):
        server.call("project_open", file=str(other))
    server.user.answer_save_prompt("cancel")


def test_protected_packages_are_left_alone(start, project):
    server = start(project, ide="fake")
    server.user.has_package("dclstd.bpl", fixed=True)
    server.user.has_package("Base.bpl", dependents=("Extra.bpl",))
    for name, why in (("dclstd.bpl", "IDE's own"), ("Base.bpl", "Extra.bpl")):
        with refused("read_only", why):
            server.call("package_uninstall", file=name)
        assert server.call("package_is_installed", file=name)["installed"] is True


def test_a_runtime_package_is_not_installed(start, project):
    shutil.rmtree(project)
    put(project / "Tools.dpk", PACKAGE)
    properties = "<MainSource>Tools.dpk</MainSource><DCC_BplOutput>out</DCC_BplOutput>"
    put(project / "Tools.dproj", f"<Project><PropertyGroup>{properties}</PropertyGroup></Project>")
    library_file(project / "out" / "Tools.bpl", "Win32")
    server = start(project, ide="fake")
    assert server.call("projects_list")["projects"][0]["package"]["registered"] is False
    with refused("invalid_argument", "runtime-only"):
        server.call("package_install")


@pytest.mark.parametrize("ide", ["headless", "fake"])
@pytest.mark.parametrize("save", [True, False])
def test_nothing_is_closed_for_a_project_that_cannot_be_created(start, project, ide, save):
    server = start(project, ide=ide)
    with refused("invalid_argument", "is a file"):
        server.call("project_create", name="Demo", directory="Ledger.dpr/demo", save=save, close_others=True)
    assert project_names(server) == ["Ledger"]


@pytest.mark.parametrize("ide", ["headless", "fake"])
def test_a_disk_that_fills_up_closes_nothing_and_leaves_no_folder(start, project, monkeypatch, ide):
    def replace_until_full(disk, path, expected, data):
        if path.suffix == ".dproj":
            raise DaiError(Code.IO_ERROR, "The disk is full.")
        replace(disk, path, expected, data)

    server, replace = start(project, ide=ide), LocalDisk.replace
    monkeypatch.setattr(LocalDisk, "replace", replace_until_full)
    with refused("io_error"):
        server.call("project_create", name="Demo", directory="new/demo", close_others=True)
    assert (project_names(server), (project / "new").exists()) == (["Ledger"], False)


def test_a_cancelled_save_prompt_leaves_nothing_of_the_new_project(start, project):
    server = start(project, ide="fake")
    server.user.type(LABELS, "= 12", "= 14")
    server.user.answer_save_prompt("cancel")
    assert not server.call("project_create", name="Demo", directory="new/demo", close_others=True)["created"]
    assert (project_names(server), (project / "new").exists()) == (["Ledger"], False)
    assert server.call("edit_history")["entries"] == []


def test_a_group_takes_no_two_projects_of_one_name(headless):
    with refused("already_exists", "Ledger.dproj"):
        headless.call("project_create", name="ledger", directory="../other")


def test_a_project_created_unsaved_joins_the_group_file_as_it_is_saved(start, project):
    group = groupproj(project.parent / "All.groupproj", ["ledger\\Ledger.dproj"])
    server = start(group)
    server.call("project_create", name="Demo", directory="../demo", save=False)
    assert b"Demo" not in group.read_bytes()
    server.call("project_save")
    assert project_names(start(group)) == ["Ledger", "Demo"]


def test_a_refused_option_leaves_no_buffer(headless, project):
    (project / "Ledger.dproj").chmod(stat.S_IREAD)
    with refused("read_only"):
        headless.call("project_option_set", value="TRIAL", **DEFINE)
    assert headless.call("open_files_list")["files"] == []


def test_the_ide_gets_no_resource_without_its_directive(start, project):
    server, before = start(project, ide="fake"), snapshot(project)
    (project / "Ledger.dpr").chmod(stat.S_IREAD)
    with refused("read_only"):
        server.call("project_resource_add", file=LABELS, resource_type="RCDATA", resource_id="A")
    assert snapshot(project) == before


def test_a_creation_cancelled_at_the_save_prompt_leaves_nothing(start, project):
    server = start(project, ide="fake", job_after=0.3)
    server.user.type(LABELS, "= 12", "= 14")
    job = server.call("project_create", name="Demo", directory="demo", close_others=True)["job_id"]
    eventually((project / "demo" / "Demo.dproj").exists)
    server.call("job_cancel", job_id=job)
    eventually(lambda: not (project / "demo").exists())
