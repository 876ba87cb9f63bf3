"""An agent sets a project's code page, on every back end."""

import re

import pytest

from tests.support.calls import read
from tests.support.projects import put, unit


def without_declared_page(project):
    for file in (project / "Ledger.dproj", *project.glob("Ledger.lpi")):
        file.write_bytes(re.sub(rb"<DCC_CodePage>.*</DCC_CodePage>|-Fccp1252", b"", file.read_bytes()))


@pytest.fixture
def project(project):
    without_declared_page(project)
    return project


def test_a_page_counts_from_the_next_call_until_it_is_cleared(server, project):
    # Lazarus's project file is written when its back end starts.
    without_declared_page(project)
    data = unit("Hello", "// 你好").encode("gbk")
    file = put(project / "Hello.pas", data)
    done = server.call("project_configure", code_page="gbk")
    assert (done["code_page"], done["previous_code_page"]) == (936, None)
    assert (done["effective_code_page"], done["decided_by"]) == (936, "project_setting")
    assert "你好" in read(server, file)["content"]

    cleared = server.call("project_configure", project=done["project"], code_page=0)
    assert (cleared["code_page"], cleared["previous_code_page"]) == (None, 936)
    assert cleared["decided_by"] in ("assumed", "lazarus")
    assert "你好" not in read(server, file)["content"]
    assert file.read_bytes() == data
