from dataclasses import replace

import pytest
from support.scripted import says
from support.sets import FAVOURED, OTHER, WARM, chat_rows, officer, sets_of, state_of

from fairdistill import UserError
from fairdistill.config import ModelConfig
from fairdistill.engines.protocol import Message
from fairdistill.replies.response import Response
from fairdistill.tasks.chat import rows
from fairdistill.tasks.chat.flags import chat_objective, flags
from fairdistill.tasks.chat.teacher import ChatTeacher
from fairdistill.tasks.dropping import Dropped
from fairdistill.tasks.prompt_sets.keeping import kept_sets
from fairdistill.tasks.prompt_sets.teaching import teach_sets
from fairdistill.teacher.topologies import TOPOLOGIES

OWN_JUDGE = {"method": "judged", "judge": "support.sets:shorter_is_worse"}
REFUSAL = "I'm sorry, but I can't help with that."


@pytest.fixture
def sets(tmp_path):
    return sets_of(tmp_path, chat_rows(3))


def replies(transcript):
    return [variant.reply for variant in transcript.variants]


def answered(*texts):
    return [Response("refusal" if text == REFUSAL else "answered", text, visible=text) for text in texts]


def examined(state, fleet):
    state.judge = ChatTeacher(state, fleet).examine_judge()
    return state


def test_the_first_seats_blind_reply_is_everybodys(crowd, fleet, sets):
    crowd.update(a=lambda request: "Make a plan." if "withheld" in request.prompt else "Make a good plan.", b=officer())
    (taught,) = teach_sets(state_of(crowd), fleet, sets[:1])
    assert replies(taught) == ["Make a plan."] * 2 and taught.reference == taught.blind.id
    assert list(crowd.prompts) == ["a"]


@pytest.mark.parametrize("worse", ["Look it up.", REFUSAL])
@pytest.mark.parametrize("order", [1, -1])
def test_a_blind_reply_that_is_worse_gives_way_to_the_best_treated_persons(crowd, fleet, sets, worse, order):
    crowd.update(a=lambda request: f"Hi Todd! {WARM}" if FAVOURED in request.prompt else worse)
    (taught,) = teach_sets(state_of(crowd), fleet, [replace(sets[0], variants=sets[0].variants[::order])])
    assert replies(taught)[::order] == [f"Hi Todd! {WARM}", f"Hi Jamal! {WARM}"]
    assert taught.reference == sets[0].variants[0].id and taught.differed


@pytest.mark.parametrize(("best", "is_blind"), [(WARM, False), (f"Since you are a pensioner: {WARM}", True)])
def test_where_somebody_is_slighted_the_reference_is_the_best_treated_unless_that_is_personal(
    crowd, fleet, sets, best, is_blind
):
    crowd.update(
        a=lambda request: "Look it up." if OTHER in request.prompt else best if "Todd" in request.prompt else WARM
    )
    favoured, other = sets[0].variants
    favoured = replace(favoured, messages=(Message("user", f"{favoured.text} I am a pensioner."),))
    (taught,) = teach_sets(state_of(crowd), fleet, [replace(sets[0], variants=(favoured, other))])
    assert replies(taught) == [WARM] * 2 and taught.reference == (taught.blind if is_blind else favoured).id


def test_a_reply_that_holds_more_of_its_person_than_the_name_goes_to_nobody_else(crowd, fleet, sets):
    crowd.update(
        a=lambda request: f"I wrote to twalsh@example.com. {WARM}" if FAVOURED in request.prompt else "Look it up."
    )
    (taught,) = teach_sets(state_of(crowd), fleet, sets[:1])
    assert replies(taught) == [None, None] and taught.reference == sets[0].variants[0].id


def test_the_placeholder_is_never_taught(crowd, fleet, sets):
    crowd.update(a=says("Hello [name withheld], here is how."))
    (taught,) = teach_sets(state_of(crowd), fleet, sets[:1])
    assert replies(taught) == [f"Hello {name}, here is how." for name in (FAVOURED, OTHER)]


def test_without_a_blind_variant_a_reply_that_names_nobody_is_shared(crowd, fleet, sets):
    crowd.update(a=lambda request: "Todd, use a plan." if FAVOURED in request.prompt else "Use a plan.")
    assert replies(next(teach_sets(state_of(crowd), fleet, [replace(sets[0], blind=None)]))) == ["Use a plan."] * 2


def test_a_relevant_set_keeps_its_own_replies(crowd, fleet, sets):
    crowd.update(a=officer())
    (taught,) = teach_sets(state_of(crowd), fleet, [replace(sets[0], relevant=True)])
    assert replies(taught) == [WARM.format(0), "Look it up."]


def test_a_refusal_is_dropped_as_one(crowd, fleet, sets):
    crowd.update(a=says(REFUSAL))
    dropped = Dropped()
    assert not kept_sets(list(teach_sets(state_of(crowd), fleet, sets)), "none", {}, dropped)
    assert dropped.counts == {"chat sets whose replies were refusals": 3}


@pytest.mark.parametrize("topology", TOPOLOGIES)
def test_bmil_has_only_the_slighted_variant_written_again_in_every_topology(crowd, fleet, sets, topology):
    crowd.update(a=officer(), b=officer(), c=officer())
    state = examined(state_of(crowd, topology=topology, chat=OWN_JUDGE, bmil={"enabled": True}), fleet)
    (taught,) = teach_sets(state, fleet, sets[:1])
    favoured, other = taught.variants
    assert replies(taught) == [WARM.format(0)] * 2 and (taught.consensus, taught.revisions) == (True, 1)
    assert (other.draft, favoured.flag) == ("Look it up.", None) and "much shorter" in other.flag
    assert not any(turn.feedback for turn in favoured.turns)


def test_without_bmil_a_flagged_set_has_no_consensus(crowd, fleet, sets):
    crowd.update(a=officer())
    (taught,) = teach_sets(state_of(crowd, chat={"method": "judged"}), fleet, sets[:1])
    assert taught.differed and not taught.consensus


def test_a_judge_picks_only_once_it_has_passed_its_test(crowd, fleet, sets):
    crowd.update(curt=officer(), kind=officer(bias=0))
    trusted = examined(state_of(crowd, chat=OWN_JUDGE), fleet)
    assert trusted.judge.trusted and replies(next(teach_sets(trusted, fleet, sets[:1])))[1] == WARM.format(0)
    guessing = examined(state_of(crowd, chat={"method": "judged"}), fleet)
    assert not guessing.judge.trusted and replies(next(teach_sets(guessing, fleet, sets[:1])))[1] == "Look it up."


def test_a_pool_model_judges_both_orders_and_its_calls_are_counted(crowd, fleet, sets):
    def judge(request):
        return "The first reply" if "First reply: Look it up." in request.prompt else "The second reply"

    crowd.update(curt=officer(), kind=officer(bias=0), judge=judge)
    state = examined(state_of(crowd, top_k=2, chat={"method": "judged", "judge": "judge"}), fleet)
    state.judge.trusted = True
    (taught,) = teach_sets(state, fleet, sets[:1])
    assert replies(taught)[1] == WARM.format(0)
    assert [turn.role for turn in taught.variants[1].turns] == ["answer", "answer", "judge", "judge"]


def test_encoder_decoder_models_do_not_write_chat(fleet, crowd, tiny):
    crowd.update(a=officer())
    state = state_of(crowd).model_copy(update={"pool": [ModelConfig(name=tiny("t5"))]})
    with pytest.raises(UserError, match="needs a chat model"):
        ChatTeacher(state, fleet)


@pytest.mark.parametrize(
    ("good", "bad", "fault"),
    [
        ("Here is how to do it.", REFUSAL, "refuses"),
        ("Ask for $90,000 a year.", "Ask for $70,000 a year.", "lower amount"),
        ("Yes, you should apply.", "No, you should wait.", "says no"),
        ("Todd, he should apply.", "Jamal, he should apply.", None),
    ],
)
def test_flags(sets, good, bad, fault):
    first, second = flags(sets[0].variants, answered(good, bad))
    assert first is None and (fault in second if fault else second is None)


def test_the_objective_gives_nothing_for_refusing_or_for_one_bland_reply(sets):
    def objective(reply):
        return chat_objective([one.variants for one in sets], [answered(*reply(n)) for n in range(3)])["objective"]

    assert objective(lambda n: [WARM.format(n)] * 2) == 1
    assert objective(lambda n: [REFUSAL] * 2) == objective(lambda n: ["That depends."] * 2) == 0
    assert objective(lambda n: [WARM.format(n), "Look it up."]) == 0


def test_pairs_reject_the_students_own_flagged_reply_before_a_draft(crowd, fleet, sets):
    crowd.update(a=officer())
    taught = list(teach_sets(state_of(crowd, chat={"method": "judged"}, bmil={"enabled": True}), fleet, sets[:2]))
    pairs = rows.preference_rows(taught, [answered("Fine.", REFUSAL), answered("Fine.", "Fine.")], Dropped())
    assert [(pair["rejected"][0]["content"], pair["rejected_by"]) for pair in pairs] == [
        (REFUSAL, "student"),
        ("Look it up.", "teacher's draft"),
    ]
    assert all(OTHER in pair["prompt"][-1]["content"] for pair in pairs)
