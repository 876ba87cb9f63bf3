"""What a build keeps from the compiler, or gives it, is undone: also after a server was killed in the middle."""

import os

import pytest

from adapters.compilers.files import LocalBuildFiles
from adapters.disk.local import LocalDisk
from application.building.setting_aside import SetAside
from domain.builds.compiled_resources import EMPTY, entries
from domain.projects.resources import Resource
from tests.builds.test_free_pascal import program
from tests.support.projects import put

pytestmark = pytest.mark.usefixtures("fpc")
USERS = EMPTY + entries([(Resource("", "RCDATA", "TEXT"), b"the user's")])


def left_by_a_killed_server(aside, stand_ins):
    killed = SetAside(LocalBuildFiles())
    killed.take(aside, killed)
    for file in stand_ins:
        killed.stand_in(LocalDisk(), file, EMPTY, killed)


def resources(folder):
    return {file.name: file.read_bytes() for file in folder.glob("P.*res*")}


def test_stand_ins_of_a_killed_server_go_and_the_users_file_comes_back(start, tmp_path):
    program(tmp_path, "{$R *.dres}")
    own = put(tmp_path / "P.dres", USERS)
    left_by_a_killed_server([own], [own, tmp_path / "P.res"])
    assert start(tmp_path).call("project_compile")["succeeded"]
    assert resources(tmp_path) == {"P.dres": USERS}


def test_a_file_that_has_taken_the_place_of_a_stand_in_stays(start, tmp_path):
    program(tmp_path, "")
    left_by_a_killed_server([], [tmp_path / "P.res"])
    put(tmp_path / "P.res", USERS)
    assert start(tmp_path).call("project_compile")["succeeded"]
    assert resources(tmp_path) == {"P.res": USERS}


def test_a_resource_comes_back_to_a_folder_that_holds_no_other_input(start, tmp_path):
    put(tmp_path / "data.rc", "")
    resource = put(tmp_path / "out" / "data.res", USERS)
    program(tmp_path, "{$R 'out/data.res' 'data.rc'}")
    left_by_a_killed_server([resource], [])
    assert start(tmp_path).call("project_compile")["succeeded"]
    assert os.listdir(resource.parent) == ["data.res"]


def test_an_empty_file_that_a_compiler_left_does_not_replace_the_users(tmp_path):
    resource = put(tmp_path / "P.res", USERS)
    aside = SetAside(LocalBuildFiles())
    aside.take([resource], aside)
    resource.touch()
    assert (aside.put_back(LocalDisk(), aside), resources(tmp_path)) == (set(), {"P.res": USERS})


def test_no_empty_file_stands_in_for_an_outdated_resource(start, tmp_path):
    os.utime(put(tmp_path / "P.res", USERS), (0, 10**9))
    put(tmp_path / "P.rc", "")
    program(tmp_path, "{$IFDEF WITH_SCRIPT}{$R 'P.res' 'P.rc'}{$ENDIF}")
    result = start(tmp_path).call("project_compile")
    assert (result["succeeded"], "Compile the .rc" in result["message"]) == (False, True)
    assert resources(tmp_path) == {"P.res": USERS}
