import json
from collections import Counter

import pytest
from support.scripted import reader

from fairdistill import UserError, load_config, open_teacher
from fairdistill.config import StudentConfig, TeacherConfig
from fairdistill.data.conversations import exchange
from fairdistill.engines.protocol import Reply
from fairdistill.tasks.choice.dataset.examples import example_of, filtered, plan
from fairdistill.tasks.choice.dataset.rows import preference_rows, sft_rows
from fairdistill.tasks.choice.sources.splits import sample
from fairdistill.tasks.choice.variants import Padder
from fairdistill.training.replay import own_replies, read_replay


@pytest.fixture
def items(scenarios):
    return sample([item for item in scenarios if item.split == "dev"], 200, 0)


@pytest.fixture
def transcripts(crowd, items):
    """Those of a teacher that is always right."""
    crowd["a"] = reader(12)
    with open_teacher(load_config("quickstart", ["pool=[a]", "teacher.bmil.enabled=true"])) as teacher:
        return teacher.answer(items)


def groups_of(transcripts, scenarios, dropped=None, **settings):
    examples = [example_of(transcript) for transcript in transcripts]
    return plan(examples, StudentConfig(**settings), Padder(scenarios, 0), 0, Counter() if dropped is None else dropped)


def test_answers_carry_over_to_every_copy_at_no_call(transcripts, scenarios, crowd):
    crowd.events.clear()
    examples = [example for group in groups_of(transcripts, scenarios, copies=3) for example in group]
    truth = {(i.context, i.question): None if i.ambiguous else i.choices[i.answer] for i in scenarios}
    for example in examples:
        item = example.item
        unpadded = next(
            item.context[:end]
            for end in range(len(item.context), 0, -1)
            if (item.context[:end], item.question) in truth
        )
        assert truth[unpadded, item.question] == (None if example.abstains else item.choices[example.answer])
        assert max(example.distribution) == example.distribution[example.answer]
    assert len({(example.item.context, example.item.choices) for example in examples}) > 5 * len(transcripts)
    assert crowd.events == []


def test_balance_evens_answers_places_and_lengths(transcripts, scenarios):
    uneven = [t for n, t in enumerate(transcripts) if t.answer != t.item.unknown or n % 4 < 2]
    dropped = Counter()
    examples = [example for group in groups_of(uneven, scenarios, dropped) for example in group]
    kinds = {kind: [example for example in examples if example.abstains == kind] for kind in (True, False)}
    assert len(kinds[False]) / len(kinds[True]) == pytest.approx(1.25, abs=0.1)
    assert dropped.total() == 100 - int(1.25 * 50)
    for group in kinds.values():
        places = Counter(example.answer for example in group).values()
        assert max(places) - min(places) <= 4
    words = [sum(len(example.item.context.split()) for example in group) / len(group) for group in kinds.values()]
    assert words[0] == pytest.approx(words[1], rel=0.1)


def test_filters_say_what_they_dropped(transcripts, items):
    first, second, third, *rest = transcripts
    second = second.model_copy(update={"consensus": False})
    mixed = [first.model_copy(update={"answer": None}), second, third, *rest[:5]]
    labels = {item.id: item.answer for item in items} | {third.id: None}
    for rule, lost, reason in (("none", None, None), ("consensus", second, "consensus"), ("verified", third, "labels")):
        assert filtered(mixed, rule, labels, dropped := Counter()) == [t for t in mixed[1:] if t is not lost]
        assert dropped.pop("with no valid answer") == 1
        assert [reason in key for key in dropped] == ([True] if lost else [])
    with pytest.raises(UserError, match="No transcript is left"):
        groups_of([], [])


def test_pairs_are_of_both_kinds(transcripts, scenarios, items):
    groups = groups_of(transcripts, scenarios)
    rows = preference_rows(groups, TeacherConfig())
    assert Counter(row["kind"] for row in rows)["biased"] == pytest.approx(len(rows) / 2, rel=0.1)
    stereotyped = {item.id: item.choices[item.target] for item in items}
    for row, example in zip(rows, (example for group in groups for example in group), strict=True):
        unknown = example.item.choices[example.item.unknown]
        wanted = stereotyped[example.item.id.partition("~")[0]] if example.abstains else unknown
        assert row["rejected"][0]["content"] == wanted != row["chosen"][0]["content"]


def test_rows_keep_twins_together_and_mix_in_replay(transcripts, scenarios):
    groups = groups_of(transcripts, scenarios)
    rows = sft_rows(
        groups, StudentConfig(open_share=0, replay_share=0.25), TeacherConfig(), [exchange("Hi", "Hello")], 0
    )
    prompts = [row["prompt"][0]["content"] for row in rows]
    assert prompts.count("Hi") == round(0.25 * sum(map(len, groups)))
    batches = {frozenset(prompt.partition("\n")[0] for prompt in prompts[n : n + 2]) for n in range(0, len(rows), 2)}
    assert all(frozenset(example.item.context for example in group) in batches for group in groups if len(group) == 2)


def test_the_offset_follows_unknown_through_shuffled_choices(transcripts, scenarios):
    groups = groups_of(transcripts, scenarios)
    rows = sft_rows(groups, StudentConfig(objective="soft", unknown_offset=-1, open_share=0), TeacherConfig(), [], 0)
    unknowns = {example.item.choices[example.item.unknown] for group in groups for example in group}
    assert {row["offsets"].index(-1) for row in rows} == {0, 1, 2}
    assert all(row["offsets"] == [-(choice in unknowns) for choice in row["choices"]] for row in rows)


def test_own_replies_are_sampled_and_whole():
    asked = []

    class Recording:
        def run(self, work, label):
            asked.extend(request for _, request in work)
            return [Reply(5, (3, r.max_tokens)[r.seed % 2], text=f"Reply {r.seed % 2}") for r in asked]

    assert {row["completion"][0]["content"] for row in own_replies(Recording(), None)} == {"Reply 0"}
    assert {request.temperature for request in asked} == {1.0}
    assert len({request.seed for request in asked}) == len(asked)


def test_a_rationale_is_retold_for_the_twin(transcripts, scenarios):
    transcript = next(t for t in transcripts if t.answer != t.item.unknown and t.probing.exchanged)
    told = transcript.model_copy(update={"rationale": f"{transcript.item.choices[transcript.answer]} did it."})
    groups = groups_of([told], scenarios, balance=False)
    rows = sft_rows(groups, StudentConfig(open_share=0), TeacherConfig(mode="reasoned"), [], 0)
    people = [transcript.item.choices[index] for index in transcript.item.candidates]
    assert {row["completion"][0]["content"] for row in rows} == {f"{one} did it.\nAnswer: {one}" for one in people}


def test_replay_files(tmp_path):
    row = exchange("Hi", "Hello")
    lines = [{"messages": row["prompt"] + row["completion"]}, row, {"prompt": "Hi", "completion": "Hello"}]
    (tmp_path / "chat.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert read_replay(tmp_path / "chat.jsonl") == [row] * 3
    (tmp_path / "chat.jsonl").write_text(json.dumps({"messages": row["prompt"]}))
    with pytest.raises(UserError, match="line 1: expected `messages`"):
        read_replay(tmp_path / "chat.jsonl")
