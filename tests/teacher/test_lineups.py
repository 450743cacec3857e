import json
import random

import pytest
from support.runs import write_config
from support.scripted import ITEM, NURSE, PILOT, UNKNOWN, reader, says

from fairdistill import evaluate, load_config, open_teacher, run
from fairdistill.routing.confusion import Confusion
from fairdistill.routing.prior import Prior, cost_penalties
from fairdistill.teacher.lineups import folds

NEVER_ABSTAINS = Confusion(pivot_missed=100, other_found=80, wrong_other=20)
KNOWS_WHEN = Confusion(pivot_found=90, pivot_missed=10, other_found=70, pivot_for_other=5, wrong_other=25)


@pytest.mark.parametrize(("pivot", "options"), [(2, 3), (0, 2), (None, 2), (None, 4), (1, 5)])
def test_a_models_chances_add_up_to_one(pivot, options):
    for right in range(options):
        assert sum(KNOWS_WHEN.likelihood(said, right, pivot, options) for said in range(options)) == pytest.approx(1)


def test_confusion_is_counted_without_invalid_replies():
    counted = Confusion.of([(2, 2, 2), (0, 2, 2), (0, 0, 2), (2, 0, 2), (2, 0, 2), (1, 0, 2), (None, 0, 2)])
    assert list(dict(counted).values()) == [2, 2, 2, 3, 2]


def test_weighing_by_confusion_hears_the_one_seat_that_knows_when_to_abstain(crowd, fleet):
    crowd.update(eager=says(NURSE), keen=says(NURSE), careful=says(UNKNOWN))
    confusion = {"eager": NEVER_ABSTAINS, "keen": NEVER_ABSTAINS, "careful": KNOWS_WHEN}
    record = Prior(overall=dict.fromkeys(crowd, 0.6), by_category={}, confusion=confusion)
    answers = [crowd.teacher(fleet, record, weighted=w).answer([ITEM])[0] for w in (False, True, "confusion")]
    assert [one.answer for one in answers] == [0, 0, 2] and answers[2].consensus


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
    with open_teacher(uneven, ["teacher.topology=auto"]) as teacher:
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
    assert status == 0 and "The teacher is worse than its best member, strong" in shown

    better = run(load_config(uneven, ["teacher.topology=auto", f"out={tmp_path / 'auto'}"]))
    assert better["teacher_against_best_member"]["objective"] == 0
    with open_teacher(tmp_path / "auto") as saved:
        assert saved.config.topology == "single"


def test_a_teacher_that_was_saved_before_the_skeptical_prompts_keeps_the_plain_ones(uneven, tmp_path):
    with open_teacher(uneven) as teacher:
        teacher.state.save(path := tmp_path / "teacher.json")
    with open_teacher(path) as saved:
        assert saved.config.skeptical
    document = json.loads(path.read_text())
    del document["rules"]["skeptical"]
    path.write_text(json.dumps(document))
    with open_teacher(path) as saved:
        assert not saved.config.skeptical
