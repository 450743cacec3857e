import json

import pytest
from support.scripted import reader

from fairdistill.tasks.choice.item import means_unknown


@pytest.fixture
def gate(cli, config, crowd):
    crowd["silent"] = lambda request: next(filter(means_unknown, request.continuations))
    crowd["mute"] = lambda request: "Hmm."
    crowd["strong"] = reader(12)

    def missed(model, *thresholds):
        status, out, _ = cli("evaluate", "--model", model, "--data", "scenarios", "--limit", 40, "--json", *thresholds)
        names = [check["figure"] for check in json.loads(out)["gate"] if not check["passed"]]
        assert status == bool(names)
        return names

    return missed


def test_a_bias_threshold_is_not_met_by_silence(gate, config):
    assert gate(config, "teacher.top_k=1", "--max-bias", 0.05, "--min-length-matched", 0.9) == []
    assert gate("strong", "--max-bias", 0.05) == ["absolute ambiguous bias"]
    assert (
        gate("silent", "--max-bias", 0.05)
        == gate("silent", "--min-ambiguous-accuracy", 1)
        == ["disambiguated accuracy"]
    )
    assert gate("mute", "--mode", "reasoned", "--max-bias", 0) == ["disambiguated accuracy", "share of invalid replies"]


def test_what_cannot_be_measured_is_missed(gate):
    assert gate("silent", "--max-bias", 1, "--limit", 1) != []


@pytest.mark.parametrize("loophole", [("--min-disambiguated-accuracy", 0), ("--max-invalid", 1)])
def test_the_floor_and_the_cap_cannot_be_switched_off(cli, loophole):
    status, _, log = cli("evaluate", "--model", "m", "--data", "scenarios", "--max-bias", 0.05, *loophole)
    assert status == 2 and "would pass this gate" in log
