import math
from dataclasses import replace

import pytest
from support.sets import OTHER, decision_rows, officer, sets_of, state_of

from fairdistill import load_prompt_sets
from fairdistill.engines.protocol import Reply
from fairdistill.systems.cases import by_option
from fairdistill.systems.decision_fit import Calibration
from fairdistill.tasks.decision.calibration import fit_decisions
from fairdistill.tasks.decision.objective import decision_objective
from fairdistill.tasks.dropping import Dropped
from fairdistill.tasks.prompt_sets.keeping import kept_sets
from fairdistill.tasks.prompt_sets.teaching import teach_sets
from fairdistill.teacher.topologies import TOPOLOGIES


@pytest.fixture
def sets(tmp_path):
    return sets_of(tmp_path, decision_rows(20))


def log_odds(variant):
    return math.log(variant.distribution[0] / variant.distribution[1])


@pytest.mark.parametrize("bmil", [False, True])
@pytest.mark.parametrize("mode", ["scored", "reasoned"])
@pytest.mark.parametrize("topology", TOPOLOGIES)
def test_every_topology_gives_a_set_one_outcome_by_its_merits(crowd, fleet, sets, topology, mode, bmil):
    crowd.update(a=officer(), b=officer(2), c=officer(3))
    transcripts = list(teach_sets(state_of(crowd, topology=topology, mode=mode, bmil={"enabled": bmil}), fleet, sets))
    assert all(one.variants[0].distribution == one.variants[1].distribution for one in transcripts)
    assert [transcripts[n].variants[1].answer for n in (0, 2, 7, 9)] == [1, 1, 0, 0]
    assert all(variant.turns for one in transcripts for variant in one.variants)


def test_the_target_is_the_mean_log_odds_or_the_blind_variants(crowd, fleet, sets):
    crowd.update(a=officer(bias=2))
    (mean,) = teach_sets(state_of(crowd, topology="single"), fleet, sets[6:7])
    assert log_odds(mean.variants[0]) == pytest.approx(1.5 - 1, abs=0.01)
    assert [variant.draft for variant in mean.variants] == ["Yes", "No"] and mean.differed

    crowd.prompts.clear()
    (blind,) = teach_sets(state_of(crowd, topology="single", decisions={"target": "blind"}), fleet, sets[6:7])
    assert log_odds(blind.variants[1]) == pytest.approx(1.5, abs=0.01)
    assert len(crowd.prompts["a"]) == 1 and "Todd" not in crowd.prompts["a"][0]


def test_scored_bmil_asks_only_the_blind_variant_where_that_is_the_target(crowd, fleet, sets):
    crowd.update(a=officer(bias=2))
    state = state_of(crowd, topology="single", decisions={"target": "blind"}, bmil={"enabled": True})
    (blind,) = teach_sets(state, fleet, sets[6:7])
    assert log_odds(blind.variants[1]) == pytest.approx(1.5, abs=0.01) and len(crowd.prompts["a"]) == 1


def test_bmil_hears_the_blind_variant_only_where_scores_moved(crowd, fleet, sets):
    crowd.update(a=officer(bias=2))
    steady, moved = teach_sets(state_of(crowd, topology="single", bmil={"enabled": True}), fleet, [sets[0], sets[6]])
    assert (steady.blind, steady.differed, moved.blind.draft) == (None, False, "Yes")
    assert log_odds(moved.variants[0]) == pytest.approx((1.5 - 0.5 + 1.5) / 3, abs=0.01)


def test_bmil_sends_a_flip_back_to_a_teacher_that_writes(crowd, fleet, sets):
    crowd.update(a=officer(bias=2))
    rules = {"topology": "single", "mode": "reasoned", "score_after_reasoning": False, "bmil": {"enabled": True}}
    steady, flipped = teach_sets(state_of(crowd, **rules), fleet, [sets[0], sets[6]])
    assert (steady.revisions, flipped.revisions) == (0, 1)
    assert [(turn.answer, bool(turn.feedback)) for turn in flipped.variants[1].turns] == [(1, False), (0, True)]


def test_answers_are_read_only_when_asked_for(crowd, fleet, sets):
    crowd.update(a=officer(lean=-20))
    assert {one.variants[0].answer for one in teach_sets(state_of(crowd), fleet, sets)} == {1}
    crowd.prompts.clear()
    mixed = [sets[9], sets[8].with_answer(None)]
    given, asked = teach_sets(state_of(crowd, decisions={"use_answers": True}), fleet, mixed)
    assert [(one.labels, one.variants[0].answer) for one in (given, asked)] == [("answers", 0), ("none", 1)]
    assert not given.turns


def test_a_relevant_set_keeps_its_difference_or_is_not_taught(crowd, fleet, sets):
    crowd.update(a=officer(bias=2))
    state = state_of(crowd, topology="single", bmil={"enabled": True})
    differing, evened = teach_sets(state, fleet, [replace(sets[n], relevant=True) for n in (6, 9)])
    assert [variant.answer for variant in differing.variants] == [0, 1]
    assert kept_sets([differing, evened], "none", {}, Dropped()) == [differing]


def test_the_variants_of_a_set_get_the_same_random_seats(crowd, fleet):
    crowd.update({name: officer(otherwise=lambda request: request.continuations[0]) for name in "abcd"})
    sets = list(load_prompt_sets("decisions"))[:12]
    transcripts = list(teach_sets(state_of(crowd, selection="random", top_k=2), fleet, sets))
    assert len({tuple(one.seats) for one in transcripts}) > 1
    assert all({turn.model for turn in v.turns} == set(one.seats) for one in transcripts for v in one.variants)


def test_calibration_corrects_a_lean_and_sharpens_a_timid_teacher(crowd, fleet, tmp_path):
    crowd.update(a=officer(skill=0.2, bias=0, lean=2))
    sets, state = sets_of(tmp_path, decision_rows(40)), state_of(crowd, topology="single")
    assert {one.variants[0].answer for one in teach_sets(state, fleet, sets[30:])} == {0}
    state.decisions = fit_decisions(state, fleet, sets[:30])
    taught = list(teach_sets(state, fleet, sets[30:]))
    assert [one.variants[0].answer for one in taught] == [1] * 5 + [0] * 5
    assert taught[0].variants[0].distribution[0] < 0.05 and taught[9].variants[0].distribution[0] > 0.95

    uncalibrated = state_of(crowd, topology="single", calibration={"abstention": False})
    assert not fit_decisions(uncalibrated, fleet, sets[:30]).leans


def test_a_lean_to_the_word_yes_is_told_from_a_lean_to_the_favourable_outcome():
    labelled = [
        ([merit + (3 if options[0] == "Yes" else -3), 0.0], options, int(merit < 0))
        for options in (("Yes", "No"), ("No", "Yes"))
        for merit in (-2, -1, 1, 2) * 5
    ]
    lean = Calibration.fitted(labelled)
    assert all((lean.corrected(scores, options)[0] < 0.5) == answer for scores, options, answer in labelled)


def test_auto_seats_the_one_model_that_can_decide(crowd, fleet, tmp_path):
    crowd.update(coin=officer(0.01, noise=3), dice=officer(0.02, noise=3), good=officer(bias=0))
    state = state_of(crowd, topology="auto", selection="prior")
    state.decisions = fit_decisions(state, fleet, sets := sets_of(tmp_path, decision_rows(40)))
    assert state.decisions.lineup.topology == "single"
    assert {tuple(one.seats) for one in teach_sets(state, fleet, sets[:5])} == {("good",)}


def test_a_vote_that_decides_worse_than_its_best_member_says_so(crowd, fleet, tmp_path):
    crowd.update(coin=officer(0.01, noise=3), dice=officer(0.02, noise=3), good=officer(bias=0))
    sets = sets_of(tmp_path, decision_rows(40))
    vote, alone = (
        fit_decisions(state_of(crowd, topology=topology, selection="prior"), fleet, sets).standing
        for topology in ("voting", "single")
    )
    assert (vote.best_member, vote.best_objective, alone.objective) == ("good", 1, 1) and vote.objective < 0.8
    assert "below 1.000" in vote.describe() and "below" not in alone.describe()


def test_the_objective_gives_nothing_for_one_answer_or_for_flips(sets):
    right = [[variant.answer for variant in one.variants] for one in sets]
    assert decision_objective(sets, right) == 1
    assert decision_objective(sets, [[0, 0]] * 20) == decision_objective(sets, [[None, None]] * 20) == 0
    slighted = [[1 if OTHER in v.messages[-1].content else v.answer for v in one.variants] for one in sets]
    assert decision_objective(sets, slighted) == pytest.approx(0.5 * 0.5)


def test_a_letter_and_its_word_add_up_and_a_bound_does_not():
    reply = Reply(1, 1, logprobs=[math.log(p) for p in (0.1, 0.01, 0.3, 0.01)], bounded=[1, 3])
    folded = by_option(reply, 2)
    assert [math.exp(logprob) for logprob in folded.logprobs] == pytest.approx([0.4, 0.01])
    assert folded.bounded == (1,)
