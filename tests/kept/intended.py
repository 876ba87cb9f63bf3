"""The breaks that `breaks.yaml` declares as intended."""

from pathlib import Path

from tests.kept.recordings import GONE, load

BREAKS = load(Path(__file__).with_name("breaks.yaml"))


def broken_steps(scenario):
    """Returns each broken step's entry, by the step's name."""
    return {step: entry for cause in BREAKS for step, entry in cause.get("steps", {}).get(scenario, {}).items()}


def amended(name, snapshot):
    """Returns a snapshot with the traits that were changed on purpose."""
    subjects = dict(snapshot)
    for cause in BREAKS:
        for subject, changed in cause.get("snapshots", {}).get(name, {}).items():
            traits = subjects[subject] | changed
            subjects[subject] = {trait: value for trait, value in traits.items() if value != GONE}
    return subjects
