"""A few of the benchmark's layouts, against real Free Pascal."""

from benchmarks.bindings import compare
from tests.support.programs import require


def test_names_are_bound_to_the_files_that_free_pascal_compiles(tmp_path):
    require("fpc")
    assert [verdict for layout in range(4) for verdict in compare(layout, tmp_path)] == ["same"] * 16
