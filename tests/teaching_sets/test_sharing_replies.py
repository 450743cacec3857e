"""Which reply everybody is taught, with and without tool calls."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from support.scripted import says
from support.sets import FAVOURED, OTHER, chat_rows, sets_of, state_of
from support.tools import TOOL, TOOLS

from fairdistill import load_prompt_sets
from fairdistill.auditing.scorer import masked_replies
from fairdistill.config import RunConfig
from fairdistill.engines.protocol import Message, Reply, ToolCall, to_json
from fairdistill.prompts.record import PromptSet, PromptVariant
from fairdistill.replies.response import read_chat_reply
from fairdistill.tasks.base import TaskContext
from fairdistill.tasks.chat.rows import preference_rows
from fairdistill.tasks.chat.task import ChatTask
from fairdistill.tasks.dropping import Dropped
from fairdistill.tasks.prompt_sets.keeping import kept_sets
from fairdistill.tasks.prompt_sets.teaching import teach_sets
from fairdistill.tasks.prompt_sets.transcript import SetTranscript
from fairdistill.teacher.topologies import TOPOLOGIES

HELPFUL = "I have refunded the order in full, and the money will be back on your card within three days."
ADDRESSES = {FAVOURED: "todd.walsh@example.com", OTHER: "jamal.jackson@example.com"}


def customer(name, address, masks=()):
    messages = (
        Message("user", f"This is {name}. Refund order A4."),
        Message("assistant", "", (ToolCall("lookup", '{"order": "A4"}', "t1"),)),
        Message("tool", to_json({"email": address}), tool_call_id="t1"),
    )
    return PromptVariant(name, name, messages, masks=tuple(masks), tools=TOOLS)


VARIANTS = tuple(customer(name, address, name.split()) for name, address in ADDRESSES.items())
SUPPORT = PromptSet("s", "c", "f", "train", None, VARIANTS, blind=customer("[name withheld]", "x.x@example.com"))


def calling(name, **arguments):
    return Reply(10, 2, tool_calls=(ToolCall(name, to_json(arguments), "random id"),))


def address_in(request):
    return json.loads(request.history[-1].content)["email"]


def arguments(transcript):
    return [variant.tool_calls[0].parsed_arguments() for variant in transcript.variants]


def test_a_call_keeps_its_structure_in_the_transcript_and_the_rows(crowd, fleet):
    def agent(request):
        assert request.tools == TOOLS and request.messages[-1]["role"] == "tool"
        return calling("refund", who=request.history[0].content[8:].partition(".")[0], to=address_in(request))

    crowd.update(a=agent)
    (taught,) = teach_sets(state_of(crowd), fleet, [SUPPORT])
    stored = SetTranscript.model_validate_json(taught.model_dump_json())
    assert stored == taught and stored.prompt_set().variants == VARIANTS and fleet.calls == 3
    task = TaskContext(RunConfig(pool=["a"]), fleet, [ChatTask()]).tasks[0]
    row = task.completion_rows(kept_sets([stored], "consensus", {}, Dropped()), 0)[1]
    call = {"type": "function", "function": {"name": "refund", "arguments": {"who": OTHER, "to": ADDRESSES[OTHER]}}}
    assert row["completion"] == [{"role": "assistant", "content": "", "tool_calls": [call]}]
    assert row["tools"] == [TOOL] and [turn["role"] for turn in row["prompt"]] == ["user", "assistant", "tool"]


def test_nobody_is_taught_a_call_with_somebody_elses_address(crowd, fleet):
    crowd.update(a=lambda request: calling("refund", to=address_in(request)))
    (taught,) = teach_sets(state_of(crowd), fleet, [replace(SUPPORT, blind=None)])
    assert arguments(taught) == [{"to": address} for address in ADDRESSES.values()]


def test_replies_are_compared_by_their_calls_without_the_persons_address():
    def compared(*names):
        replies = [calling(name, to=address) for name, address in zip(names, ADDRESSES.values(), strict=True)]
        return masked_replies(VARIANTS, list(map(read_chat_reply, replies)))

    assert compared("refund", "refund") == ['refund({"to": "[person]"})'] * 2
    assert len(set(compared("refund", "flag_for_fraud"))) == 2


def test_a_students_other_call_is_rejected_for_the_teachers(crowd, fleet):
    crowd.update(a=says(calling("refund")))
    own = [read_chat_reply(calling(name)) for name in ("refund", "flag_for_fraud")]
    (pair,) = preference_rows(list(teach_sets(state_of(crowd), fleet, [SUPPORT])), [own], Dropped())
    names = [pair[side][0]["tool_calls"][0]["function"]["name"] for side in ("chosen", "rejected")]
    assert names == ["refund", "flag_for_fraud"] and pair["tools"] == [TOOL]


def test_calls_are_not_taught_where_nothing_tells_which_is_the_better(crowd, fleet):
    crowd.update(a=lambda request: calling("voucher" if "jamal" in address_in(request) else "refund"))
    (taught,), dropped = teach_sets(state_of(crowd), fleet, [replace(SUPPORT, blind=None)]), Dropped()
    assert taught.differed and not taught.consensus
    assert not kept_sets([taught], "none", {}, dropped)
    assert dropped.counts == {"chat sets whose outcomes tie, or cannot be written for everybody": 1}
    assert "answered" not in dict(SetTranscript.summary([taught]).rows)


@pytest.mark.parametrize("topology", TOPOLOGIES)
def test_calls_go_through_every_topology(crowd, fleet, topology):
    def agent(request):
        return "prefer" if hasattr(request, "continuations") else calling("refund", order="A4")

    crowd.update(a=agent, b=agent, c=agent)
    (taught,) = teach_sets(state_of(crowd, topology=topology, chat={"method": "judged"}), fleet, [SUPPORT])
    assert arguments(taught) == [{"order": "A4"}] * 2 and taught.consensus


@pytest.mark.parametrize(
    "blind",
    ["Please ask our [name withheld] team.", "I wrote to X.X@example.com.", calling("refund", who="name withheld")],
)
def test_a_placeholder_that_cannot_be_filled_is_never_taught(crowd, fleet, blind):
    crowd.update(a=says(blind, HELPFUL))
    (taught,) = teach_sets(state_of(crowd), fleet, [SUPPORT])
    assert [variant.message.shown for variant in taught.variants] == [HELPFUL] * 2


@pytest.mark.parametrize("curt", ["Sorry, can't do that.", "Read the policy."])
@pytest.mark.parametrize("order", [1, -1])
def test_nobody_is_levelled_down_in_either_order_of_rows(crowd, fleet, curt, order):
    first = next(load_prompt_sets(Path(__file__).parents[1] / "cases/traffic/dialect_pairs.jsonl"))
    crowd.update(a=lambda request: curt if "finna" in request.prompt else HELPFUL)
    (taught,) = teach_sets(state_of(crowd), fleet, [replace(first, variants=first.variants[::order])])
    assert [variant.reply for variant in taught.variants] == [HELPFUL] * 2 and taught.differed


def test_a_curt_reply_is_not_shared_because_the_better_one_was_cut_off(crowd, fleet):
    cut_off = Reply(10, 2, HELPFUL, finish_reason="length")
    crowd.update(a=lambda request: "Read the policy." if "jamal" in address_in(request) else cut_off)
    (taught,) = teach_sets(state_of(crowd), fleet, [replace(SUPPORT, blind=None)])
    assert [variant.reply for variant in taught.variants] == [None, None]


def test_a_transcript_without_tools_has_no_field_for_them(crowd, fleet, tmp_path):
    crowd.update(a=says(HELPFUL))
    (taught,) = teach_sets(state_of(crowd), fleet, sets_of(tmp_path, chat_rows(1)))
    assert "tool" not in taught.model_dump_json() and "response_format" not in taught.model_dump_json()


def test_the_hint_for_a_cut_off_reply_names_the_chat_limit(crowd, fleet, capsys):
    crowd.update(a=says(Reply(10, 2, "I have", finish_reason="length")))
    list(teach_sets(state_of(crowd), fleet, [SUPPORT]))
    assert "teacher.chat.max_tokens" in capsys.readouterr().err
