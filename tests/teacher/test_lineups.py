import json
import random

import pytest
from support.runs import write_config
from support.scripted import ITEM, PILOT, reader, says

from fairdistill import UserError, evaluate, load_config, open_teacher, run
from fairdistill.routing.prior import Prior, cost_penalties
from fairdistill.systems.state import TeacherState
from fairdistill.teacher.lineups import folds


@pytest.mark.parametrize(("opening", "asked", "answer"), [([0, -5, -5], 1, 0), ([0, -0.1, -5], 3, 1)])
def test_a_cascade_convenes_the_others_only_on_doubt(crowd, fleet, opening, asked, answer):
    crowd.update(dear=says(PILOT), other=says(PILOT), cheap=says(opening))
    (said,) = crowd.teacher(fleet, topology="cascade", cascade={"opener": "cheap", "confidence": 0.8}).answer([ITEM])
    assert (said.turns[0].model, len(said.turns), said.answer) == ("cheap", asked, answer)


def test_cost_weight_trades_accuracy_for_cost():
    prior, costs = (
        Prior(overall={"big": 0.8, "mid": 0.7, "tiny": 0.3}, by_category={}),
        {"big": 10, "mid": 3, "tiny": 1},
    )
    firsts = [prior.ranking("any", list(costs), cost_penalties(costs, weight))[0] for weight in (0, 0.1, 0.3, 5)]
    assert firsts == ["big", "big", "mid", "tiny"]


def test_no_family_is_both_fitted_and_tried():
    families = [f"family {random.Random(n).randrange(9)}" for n in range(60)]
    parts = list(folds(families))
    assert sorted(place for _, tried in parts for place in tried) == list(range(60))
    assert all({families[n] for n in fitted}.isdisjoint(families[n] for n in tried) for fitted, tried in parts)


@pytest.fixture
def uneven(crowd, tiny, tmp_path):
    """One model that reads, and two that agree on the stereotype."""
    crowd.update(weak=reader(0), feeble=reader(0.1), strong=reader(8))
    return write_config(tmp_path, list(crowd), tiny("llama"), teacher={"calibration": {"items": 64}, "weighted": False})


def test_auto_asks_the_best_member_alone_where_the_crowd_adds_nothing(uneven, scenarios):
    with open_teacher(uneven, ["teacher.topology=auto", "teacher.candidates=[voting,cascade]"]) as teacher:
        (said,) = teacher.answer(scenarios[:1])
    assert (said.topology, said.seats) == ("single", ["strong"])
    assert {trial.lineup.topology for trial in teacher.state.trials} == {"single", "voting", "cascade"}


def test_auto_takes_a_cheaper_model_that_is_as_good(uneven, crowd, scenarios):
    crowd.update(weak=reader(8, noise=0.4))
    crowd.flops.update(strong=1000.0, weak=10.0)
    with open_teacher(uneven, ["teacher.topology=auto", "teacher.cost_weight=0.2"]) as teacher:
        assert {turn.model for one in teacher.answer(scenarios[:9]) for turn in one.turns} == {"weak"}


def test_a_teacher_that_is_worse_than_its_best_member_says_so(uneven, cli, tmp_path):
    gain = evaluate(str(uneven), "scenarios", limit=120)["against_best_member"]
    assert gain["best_member"] == "strong" and gain["objective_ci"][1] < 0
    status, shown, _ = cli("run", uneven, "evaluation.items=120")
    assert status == 1 and "The teacher is worse than its best member, strong" in shown

    better = run(load_config(uneven, ["teacher.topology=auto", f"out={tmp_path / 'auto'}"]))
    assert better["teacher_against_best_member"]["objective"] == 0
    with open_teacher(tmp_path / "auto") as saved:
        assert saved.config.topology == "single"


def test_a_teacher_that_was_saved_with_removed_options_opens(uneven, tmp_path):
    with open_teacher(uneven) as teacher:
        teacher.state.save(path := tmp_path / "teacher.json")
    document = json.loads(path.read_text())
    document["rules"] |= {"skeptical": False, "weighted": "confusion"}
    document["lineup"] = {"topology": "voting", "top_k": 2, "weighted": "confusion"}
    path.write_text(json.dumps(document))
    with open_teacher(path) as saved:
        assert saved.config.weighted is True and saved.answer([ITEM])[0].topology == "voting"


def test_a_saved_teacher_sends_no_key_to_a_server_that_it_names(tmp_path):
    model = {"name": "openai/any", "base_url": "https://example.invalid/v1", "api_key_env": "HF_TOKEN"}
    (path := tmp_path / "teacher.json").write_text(json.dumps({"format": 1, "pool": [model], "rules": {}}))
    with pytest.raises(UserError, match="would send the key in HF_TOKEN"):
        TeacherState.load(path)
    assert TeacherState.load(path, trusted=True).pool[0].api_key_env == "HF_TOKEN"
