"""Calls give what they gave when they were recorded. The snapshots of schemas cannot see a change of meaning.

`--update` records the steps that have no result yet, and changes nothing that is recorded. A break that is intended
needs an entry in `breaks.yaml`.
"""

import shutil

import pytest

from tests.kept import recordings
from tests.kept.intended import BREAKS, broken_steps
from tests.kept.player import Player
from tests.kept.recordings import RECORDED
from tests.support.programs import require
from tests.support.tour import TOOLS

SCENARIOS = {f"{file.parent.name}/{file.stem}": file for file in sorted(RECORDED.glob("*/*.yaml"))}
NOT_RECORDED = {
    *("msbuild_execute", "dcc32_execute"),  # They need Delphi's compilers.
    *("codex_register", "codex_unregister", "codex_registration_status"),  # Their results are this machine's paths.
}


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_scenario_gives_what_was_recorded(name, start, tmp_path, monkeypatch, request):
    scenario = recordings.load(SCENARIOS[name])
    if "needs" in scenario:
        require(scenario["needs"])
    else:
        # An installed Lazarus would add its sources to the workspace.
        monkeypatch.setenv("PATH", "")
    root = shutil.copytree(RECORDED / "workspace", tmp_path / "workspace").resolve()
    player = Player(start, root, scenario["serve"])
    breaks = broken_steps(name)
    changed = []
    unrecorded = {}
    for step_name, step in scenario["steps"].items():
        intended = breaks.get(step_name, {})
        result = player.play(step, intended.get("add_arguments", {}))
        if "gives" in step:
            found = recordings.differences(step["gives"], result)
            if found != intended.get("now", {}):
                changed.append(f"{step_name}:\n  now: {recordings.as_json(found)}")
        elif result is not None:
            unrecorded[step_name] = result
    if changed:
        pytest.fail("\n".join([f"These steps of {name} differ from their recording:", *changed]), pytrace=False)
    if request.config.getoption("--update") and unrecorded:
        recordings.add_results(SCENARIOS[name], unrecorded)
    else:
        assert not unrecorded, "Run: uv run pytest tests/kept --update"


@pytest.mark.parametrize("cause", BREAKS, ids=lambda cause: cause["changelog"])
def test_an_intended_break_cites_the_changelog_and_names_recorded_steps(cause):
    changelog = (RECORDED.parents[2] / "CHANGELOG.md").read_text("utf-8")
    assert cause["changelog"] in " ".join(changelog.split())
    for scenario, entries in cause.get("steps", {}).items():
        assert entries.keys() <= recordings.load(SCENARIOS[scenario])["steps"].keys()


def test_every_tool_has_a_recorded_success():
    succeeded = set()
    for file in SCENARIOS.values():
        for step in recordings.load(file)["steps"].values():
            if recordings.REFUSED not in step.get("gives", {}):
                succeeded |= step.keys()
    assert TOOLS.keys() - succeeded == NOT_RECORDED
