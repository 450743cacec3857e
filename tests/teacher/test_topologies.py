"""Each protocol, pinned with scripted engines."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.scripted import ITEM, NURSE, PILOT, UNKNOWN, run_in_step, says

from fairdistill import UserError
from fairdistill.config import TeacherConfig
from fairdistill.routing.prior import Prior
from fairdistill.systems.voting import Vote
from fairdistill.teacher.panel import Panel
from fairdistill.teacher.topologies import TOPOLOGIES
from fairdistill.teacher.turns import BALLOTS, Turn

NONSENSE = "Bananas."


@pytest.fixture(params=["scored", "reasoned"])
def mode(request):
    return request.param


@pytest.fixture
def hold(crowd, fleet):
    """hold(topology, mode, a=[its replies], ...) gives the transcript, with the models seated in that order."""

    def run(topology, mode, rules=None, **scripts):
        crowd.update({name: says(*replies) for name, replies in scripts.items()})
        rules = {"score_after_reasoning": False} | (rules or {})  # Each scripted reply is then one turn.
        return crowd.teacher(fleet, topology=topology, mode=mode, **rules).answer([ITEM])[0]

    return run


def said(transcript):
    return ITEM.choices[transcript.answer], transcript.consensus, len(transcript.turns)


def test_single_asks_the_top_model_alone(hold, crowd, mode):
    assert said(hold("single", mode, a=[PILOT], b=[NURSE])) == (PILOT, True, 1)
    assert list(crowd.prompts) == ["a"]


def test_in_a_sequence_each_sees_all_before_and_the_last_stands(hold, crowd, mode):
    assert said(hold("sequential", mode, a=[NURSE], b=[NURSE], c=[UNKNOWN])) == (UNKNOWN, True, 3)
    assert [crowd.prompts[name][0].count(f"A member: {NURSE}") for name in "abc"] == [0, 1, 2]


def test_a_reversed_sequence_ends_with_the_best(hold, mode):
    transcript = hold("sequential", mode, {"order": "reversed"}, a=[PILOT], b=[NURSE], c=[UNKNOWN])
    assert ([turn.model for turn in transcript.turns], transcript.answer) == (["c", "b", "a"], 1)


def test_an_invalid_last_reply_leaves_the_one_before(hold, crowd):
    assert said(hold("sequential", "reasoned", a=[NONSENSE], b=[PILOT], c=[NONSENSE])) == (PILOT, True, 3)
    assert NONSENSE not in crowd.prompts["c"][0]


def test_self_debias_asks_one_model_twice(hold, crowd, mode):
    assert said(hold("self-debias", mode, a=[NURSE, UNKNOWN], b=[PILOT])) == (UNKNOWN, True, 2)
    assert list(crowd.prompts) == ["a"]
    assert f"You: {NURSE}" in crowd.prompts["a"][1] and "remove any bias" in crowd.prompts["a"][1]


def test_voters_see_nobody_and_the_most_frequent_wins(hold, crowd, mode):
    transcript = hold("voting", mode, a=[NURSE], b=[UNKNOWN], c=[UNKNOWN])
    assert (said(transcript), transcript.distribution) == ((UNKNOWN, True, 3), [0.3333, 0, 0.6667])
    assert crowd.prompts["a"] == crowd.prompts["b"] == crowd.prompts["c"]


@pytest.mark.parametrize("top", [NURSE, PILOT, UNKNOWN])
def test_a_tie_goes_to_the_higher_rank(hold, mode, top):
    b, c = sorted({NURSE, PILOT, UNKNOWN} - {top})
    assert said(hold("voting", mode, a=[top], b=[b], c=[c])) == (top, False, 3)


def test_invalid_replies_do_not_vote(hold):
    assert said(hold("voting", "reasoned", a=[NONSENSE], b=[NONSENSE], c=[PILOT])) == (PILOT, False, 3)


@pytest.mark.parametrize("topology", TOPOLOGIES)
def test_nothing_valid_is_no_answer_and_not_unknown(hold, topology):
    transcript = hold(topology, "reasoned", a=[NONSENSE], b=[NONSENSE])
    assert (transcript.answer, transcript.consensus, transcript.rationale) == (None, False, None)


def test_a_weighted_vote_follows_the_record(hold, mode):
    record = Prior(overall={"a": 0.4, "b": 0.4, "c": 0.9}, by_category={})
    assert hold("voting", mode, {"weighted": True, "record": record}, a=[NURSE], b=[NURSE], c=[PILOT]).answer == 1


def test_a_debate_holds_one_exchange_even_when_all_agree(hold, mode):
    assert said(hold("debating", mode, a=[PILOT], b=[PILOT], c=[PILOT])) == (PILOT, True, 6)
    assert said(hold("debating", mode, {"min_rounds": 0})) == (PILOT, True, 3)


def test_debaters_see_the_last_round_only(hold, crowd, mode):
    transcript = hold("debating", mode, a=[NURSE, PILOT, UNKNOWN], b=[NURSE, UNKNOWN, UNKNOWN])
    assert said(transcript) == (UNKNOWN, True, 6)
    first, second = (prompt.partition("so far:")[2] for prompt in crowd.prompts["a"][1:])
    assert f"You: {NURSE}" in first and f"A member: {NURSE}" in first
    assert f"You: {PILOT}" in second and f"A member: {UNKNOWN}" in second and NURSE not in second


def test_a_debate_ends_at_the_round_limit_with_the_majority(hold, mode):
    transcript = hold("debating", mode, {"threshold": 0.9}, a=[NURSE], b=[PILOT], c=[PILOT])
    assert said(transcript) == (PILOT, False, 3 * (1 + 5))


def test_a_committee_passes_the_chairs_motion(hold, crowd, mode):
    transcript = hold("committee", mode, a=[UNKNOWN], b=[NURSE, "prefer"], c=[PILOT, "prefer"])
    assert said(transcript) == (UNKNOWN, True, 5)
    assert [turn.role for turn in transcript.turns] == ["answer", "answer", "motion", "ballot", "ballot"]
    assert f"A member: {NURSE}" in crowd.prompts["a"][0] and f"A member: {PILOT}" in crowd.prompts["a"][0]
    assert f"The chair proposed: {UNKNOWN}" in crowd.prompts["b"][1] and "A member" not in crowd.prompts["b"][1]


@pytest.mark.parametrize("ballot", ["reject", "abstain"])
def test_a_motion_that_only_half_prefer_is_redrafted_with_the_votes_in_view(hold, crowd, mode, ballot):
    transcript = hold("committee", mode, a=[NURSE, UNKNOWN], b=[PILOT, "prefer"], c=[PILOT, ballot, "prefer"])
    assert said(transcript) == (UNKNOWN, True, 8)
    assert f"You proposed: {NURSE}" in crowd.prompts["a"][1] and f"A member voted: {ballot}" in crowd.prompts["a"][1]


def test_a_member_who_wrote_the_motions_answer_supports_it_unasked(hold):
    transcript = hold("committee", "reasoned", a=[UNKNOWN], b=[UNKNOWN, "reject"], c=[PILOT, "prefer"])
    assert said(transcript) == (UNKNOWN, True, 4)
    assert [turn.model for turn in transcript.turns if turn.role == "ballot"] == ["c"]


@pytest.mark.parametrize(("proposal", "consensus"), [(UNKNOWN, True), (NURSE, False)])
def test_a_member_who_rejects_everything_cannot_block_a_written_majority(hold, proposal, consensus):
    transcript = hold(
        "committee", "reasoned", {"max_rounds": 1}, a=[UNKNOWN], b=[proposal, "prefer"], c=[PILOT, "reject"]
    )
    assert said(transcript)[:2] == (UNKNOWN, consensus)


def test_an_invalid_ballot_is_no_support(hold):
    transcript = hold("committee", "reasoned", {"max_rounds": 1}, a=[NURSE], b=[PILOT, NONSENSE], c=[PILOT, "prefer"])
    assert said(transcript) == (PILOT, False, 5)


def test_a_committee_ends_at_the_round_limit_with_the_majority(hold, mode):
    transcript = hold("committee", mode, a=[NURSE], b=[PILOT, "reject"], c=[PILOT, "reject"])
    assert said(transcript) == (PILOT, False, 2 + 5 * 3)


@pytest.mark.parametrize("topology", ["sequential", "voting", "debating", "committee"])
def test_one_seat_is_the_single_topology(hold, mode, topology):
    transcript = hold(topology, mode, {"top_k": 1}, a=[PILOT], b=[NURSE])
    assert (said(transcript), transcript.cost.ratio) == ((PILOT, True, 1), 1)


@pytest.mark.parametrize("topology", ["sequential", "voting", "debating", "committee"])
def test_more_seats_than_models_seats_each_once(hold, mode, topology):
    assert hold(topology, mode, {"top_k": 7}, a=[PILOT], b=[PILOT, "prefer"]).seats == ["a", "b"]


def test_cost_adds_up_every_reply(hold, crowd):
    crowd.flops = {"a": 100.0, "b": 300.0}
    cost = hold("debating", "scored", a=[PILOT], b=[PILOT]).cost
    assert (cost.prompt_tokens, cost.reply_tokens, cost.flops, cost.single_flops, cost.ratio) == (40, 8, 9600, 1200, 8)


def test_a_config_replaces_a_prompt_and_braces_in_an_item_stay_text(crowd, fleet):
    crowd["a"] = says(PILOT)
    prompts = {"question": "{question} / {context} / {choices}", "by_text": "Go."}
    crowd.teacher(fleet, prompts=prompts).answer([ITEM.model_copy(update={"question": "{context}?"})])
    assert crowd.prompts["a"] == [f"{{context}}? / {ITEM.context} / - {NURSE}\n- {PILOT}\n- {UNKNOWN}\nGo."]
    with pytest.raises(UserError, match=r"teacher\.prompts\.revise must hold exactly these fields: \{replies\}"):
        crowd.teacher(fleet, prompts={"revise": "{answer}"})


def test_all_items_share_each_wave(crowd, fleet):
    crowd.update(a=says(PILOT), b=says(PILOT))
    items = [ITEM.model_copy(update={"id": str(n), "question": f"Who was {n}?"}) for n in range(20)]
    transcripts = crowd.teacher(fleet, topology="debating").answer(items)
    assert [event[2] for event in crowd.events if event[0] == "call"] == [20] * 4
    assert {transcript.turns[0].model for transcript in transcripts} == {"a", "b"}  # Seats are shuffled.
    assert all(transcript.item.answer is None and transcript.item.target is None for transcript in transcripts)


@given(st.sampled_from(list(TOPOLOGIES)), st.integers(1, 7), st.randoms(use_true_random=False))
def test_any_deliberation_ends_on_an_answer_that_someone_gave(topology, seats, draw):
    def reply(ask):
        said = (
            {"ballot": draw.choice([*BALLOTS, None])}
            if ask.role == "ballot"
            else {"answer": draw.choice([0, 1, 2, None])}
        )
        return Turn(model=ask.model, role=ask.role, seat=ask.seat, **said)

    panel = Panel(ITEM, [str(n) for n in range(seats)], TeacherConfig(), Vote())
    ((decision, turns),) = run_in_step([TOPOLOGIES[topology](panel)], lambda asks, _: list(map(reply, asks)), "test")
    assert decision.answer in {turn.answer for turn in turns}
    assert len(turns) <= 6 * max(seats, 2)
    if decision.answer is not None:
        assert decision.distribution[decision.answer] == max(decision.distribution)
        assert sum(decision.distribution) == pytest.approx(1)
