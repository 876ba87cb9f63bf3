"""A folder with more subfolders, or more project files, than the search for projects takes."""

import pytest

from tests.support.projects import put

pytestmark = pytest.mark.full_size


@pytest.fixture(scope="module", params=["20,000 folders", "5,000 project files"])
def bound(request):
    return request.param


@pytest.fixture(scope="module")
def project_to_serve(tmp_path_factory, bound):
    root = tmp_path_factory.mktemp("wide")
    put(root / "app/App.dpr", "program App; begin end.")
    if bound.endswith("folders"):
        for number in range(20_001):
            (root / f"data/{number // 200}/{number}").mkdir(parents=True)
    else:
        for number in range(5_001):
            put(root / f"samples/{number // 50}/P{number}x.dpr", "program P; begin end.")
    return root


def test_the_search_stops_says_so_and_keeps_the_shallowest(capped, bound):
    status = capped.call("ide_status")
    assert f"stopped at {bound}" in status["warning"]
    assert status["active_project"].endswith("App.dpr")
