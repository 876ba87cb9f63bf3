"""Options inherit, change and save alike, whoever holds the project."""

import pytest

from tests.support.calls import refused
from tests.support.programs import eventually

pytestmark = pytest.mark.serving("project_option_set")
RELEASE_64 = {"configuration": "Release", "platform": "Win64"}


def option(server, name, **scope):
    (found,) = server.call("project_options_read", names=[name], **scope)["options"]
    return found


def test_configurations_have_their_keys_and_parents(server):
    listed = server.call("project_options_configurations")
    rows = {(row["key"], row["name"], row["parent"]) for row in listed["configurations"] if not row["platform"]}
    assert rows == {("Base", "Base", None), ("Cfg_1", "Debug", "Base"), ("Cfg_2", "Release", "Base")}
    assert (listed["active_configuration"], listed["active_platform"]) == ("Debug", "Win32")
    assert listed["platforms"] == ["Win32", "Win64"]


def test_a_value_names_where_it_comes_from(server):
    found = option(server, "dcc_define")
    assert (found["name"], found["effective_value"]) == ("DCC_Define", "DEBUG")
    assert (found["origin"], found["origin_configuration"], found["has_local_value"]) == ("inherited", "Cfg_1", False)
    assert option(server, "DCC_ObjPath")["origin"] == "default_or_unset"


@pytest.mark.parametrize(("mode", "effective"), [("preserve", "TRIAL;RELEASE"), ("replace", "TRIAL")])
def test_a_list_is_merged_or_replaced(server, mode, effective):
    changed = server.call("project_option_set", name="DCC_Define", value="TRIAL", merge_mode=mode, **RELEASE_64)
    assert (changed["previous"]["effective_value"], changed["option"]["effective_value"]) == ("RELEASE", effective)
    assert (changed["changed"], changed["merge_mode_applied"]) == (True, True)
    assert option(server, "DCC_Define", configuration="Release", platform="Win32")["effective_value"] == "RELEASE"


def test_a_change_counts_at_once_and_waits_for_project_save_only_in_an_ide(server, backend, project):
    model = project / "Ledger.dproj"
    before = model.read_bytes()
    changed = server.call("project_option_set", configuration="Base", platform="", name="DCC_Define", value="TRIAL")
    assert (changed["modified"], changed["saved"]) == (backend.has_ide, not backend.has_ide)
    assert server.call("project_context")["compiler_options"]["defines"] == ["DEBUG", "TRIAL"]
    if backend.has_ide:
        assert (server.call("ide_status")["unsaved_files"], model.read_bytes()) == ([str(model)], before)
        server.call("project_save")
    assert b"<DCC_Define>TRIAL;$(DCC_Define)</DCC_Define>" in model.read_bytes()


def test_a_removed_value_is_inherited_again(server):
    server.call("project_option_set", name="DCC_ExeOutput", value="bin", **RELEASE_64)
    removed = server.call("project_option_remove", name="DCC_ExeOutput", **RELEASE_64)
    assert (removed["removed"], removed["option"]["effective_value"]) == (True, ".\\$(Platform)\\$(Config)")
    assert server.call("project_option_remove", name="DCC_ExeOutput", **RELEASE_64)["removed"] is False


@pytest.mark.parametrize(
    "wrong",
    [{"configuration": "active"}, {"platform": "active"}, {"configuration": "Beta"}, {"value": ""}, {"name": "Cfg_1"}],
)
def test_a_wrong_change_is_refused(server, wrong):
    with refused("invalid_argument"):
        server.call("project_option_set", **{"name": "DCC_ExeOutput", "value": "bin", **RELEASE_64, **wrong})
    assert server.call("ide_status")["unsaved_files"] == []


def test_options_are_found_by_a_german_word(server):
    names = {row["name"] for row in server.call("options_search", query="Ausgabepfad", scope="project")["results"]}
    assert names >= {"DCC_ExeOutput", "DCC_DcuOutput", "DCC_BplOutput", "DCC_DcpOutput"}


def test_the_options_dialog_opens_with_a_selection_and_is_seen_to_close(server, user):
    request = {"request_id": server.call("options_open", **RELEASE_64)["request_id"]}
    eventually(lambda: server.call("options_open", **request)["status"] == "opened")
    with refused("already_running"):
        server.call("options_open", scope="ide")
    user.close_options()
    eventually(lambda: server.call("options_open", **request)["status"] == "closed")
    (row,) = server.call("projects_list")["projects"]
    assert (row["configuration"], row["platform"]) == ("Release", "Win64")
