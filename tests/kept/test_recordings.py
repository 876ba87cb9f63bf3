from pathlib import PurePosixPath, PureWindowsPath

import pytest

from tests.kept.recordings import add_results, differences, load, written_down
from tests.support.projects import put


@pytest.mark.parametrize(
    ("recorded", "found", "expected"),
    [
        ({"rows": [{"line": 1}]}, {"rows": [{"line": 1, "new": 2}], "new": 3}, {}),
        ({"rows": [{"line": 1}]}, {"rows": [{"line": 0}]}, {"rows.0.line": 0}),
        ({"rows": [1, 2]}, {"rows": [2, 1]}, {"rows.0": 2, "rows.1": 1}),
        ({"rows": [1]}, {"rows": [1, 2]}, {"rows": [1, 2]}),
        ({"next": None}, {}, {"next": "<gone>"}),
        ({"saved": True}, {"saved": 1}, {"saved": 1}),
        ({"saved": True}, {"refused": "read_only"}, {"refused": "read_only"}),
        ({"refused": "read_only"}, {"saved": True}, {"refused": "<gone>"}),
        ({"refused": "read_only"}, {"refused": "not_found"}, {"refused": "not_found"}),
    ],
)
def test_only_a_new_field_is_no_difference(recorded, found, expected):
    assert differences(recorded, found) == expected


@pytest.mark.parametrize("root", [PurePosixPath("/work/place"), PureWindowsPath(r"C:\work\place")])
def test_a_result_is_written_down_alike_on_every_system(root):
    result = {"file": str(root / "a" / "B.pas"), "time": "2026-01-02T03:04:05Z", "elapsed_ms": 7, "job_id": None}
    prose = {"warning": "Mind this.", "reason": "breakpoint", "error": "not_found: It is gone."}
    assert written_down(result | prose, root) == {
        "file": "<root>/a/B.pas",
        "time": "<time>",
        "elapsed_ms": "<int>",
        "job_id": None,
        "reason": "breakpoint",
        "error": "not_found",
    }


def test_recording_only_adds_lines(tmp_path):
    before = "steps:\n  new:\n    disk: A\n  # A remark\n  old:\n    disk: B\n    gives:\n      bytes: b\n"
    file = put(tmp_path / "scenario.yaml", before)
    result = {"bytes": "\x80\x85ä😀\r\n", "rows": [{"line": 1}]}
    add_results(file, {"new": result})
    assert [step["gives"] for step in load(file)["steps"].values()] == [result, {"bytes": "b"}]
    assert [line for line in file.read_text("utf-8").splitlines() if line in before.splitlines()][-5:] == (
        before.splitlines()[-5:]
    )
