"""A huge client environment, many source folders, and huge option files of old Delphis."""

import hashlib

import pytest

from adapters.stdio.environment import environment_header
from tests.e2e.test_client_environment import called
from tests.support.calls import opened, refused
from tests.support.installed_delphi import application
from tests.support.old_delphi import old_project
from tests.support.permissions import grant_globally
from tests.support.projects import put, unit


def test_of_a_huge_environment_the_longest_values_are_left_out(tmp_path, home):
    grant_globally(home, "project_read")
    put(tmp_path / "kit/Kit.pas", unit("Kit"))
    application(tmp_path, "Kit", "", DCC_UnitSearchPath="$(KIT);$(HUGE)")
    noise = hashlib.shake_128(b"no compression shortens this").hexdigest(30_000)
    variables = {"KIT": str(tmp_path / "kit"), "HUGE": f"/{noise}"}
    assert len(environment_header(variables)["Dai-Environment"]) <= 10_000
    environment = called(tmp_path, "project_context", variables)["environment"]
    assert (environment["search_paths"], environment["unknown_variables"]) == ([str(tmp_path / "kit")], ["HUGE"])


def test_200_source_folders_are_taken_and_one_more_is_refused(capped):
    folders = [str(put(capped.project / f"more/{number}/notes.txt", "").parent) for number in range(201)]
    assert len(capped.call("project_configure", source_folders=folders[:200])["source_folders"]) == 200
    with refused("invalid_argument", "200"):
        capped.call("project_configure", source_folders=folders)
    assert capped.call("project_context")["environment"]["search_paths"][-200:] == folders[:200]


@pytest.mark.parametrize(("suffix", "line"), [("cfg", "-DTRIAL\r\n"), ("dof", "[Linker]\n")])
@pytest.mark.parametrize("is_over", [False, True])
def test_an_option_file_has_at_most_a_million_characters(capped, tmp_path, suffix, line, is_over):
    text = line * (1_000_000 // len(line) + is_over)
    opened(capped, old_project(tmp_path, **{suffix: text}), close_others=True)
    problem = capped.call("projects_list")["projects"][0]["problem"]
    assert "1,000,000 characters" in problem if is_over else problem is None
