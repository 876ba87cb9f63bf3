import json

import pytest

from tests.kept import intended, promises
from tests.support.whole_tour import groups_taken


@pytest.fixture(scope="session")
def groups(tmp_path_factory):
    return groups_taken(tmp_path_factory.mktemp("tour").resolve())


@pytest.fixture
def kept(request):
    """Holds what is there now against a snapshot. `--update` takes in additions, and no break but an intended one."""

    def kept(name, subjects):
        current = json.loads(json.dumps(subjects))
        released = intended.amended(name, promises.load(name))
        assert promises.breaks(released, current) == []
        if request.config.getoption("--update"):
            promises.store(name, current)

    return kept
