"""SFT rows, from the transcripts of a scripted teacher."""

import json
from collections import Counter

import pytest
from support.scripted import ITEM
from support.transcripts import build, parts, transcript_of

from fairdistill import UserError
from fairdistill.data.conversations import exchange
from fairdistill.tasks.choice import variants
from fairdistill.tasks.choice.dataset import planning
from fairdistill.tasks.choice.item import means_unknown
from fairdistill.tasks.choice.sources.splits import sample
from fairdistill.tasks.choice.teaching.transcript import Transcript
from fairdistill.tasks.mixing import interleaved, replayed
from fairdistill.training.replay import read_replay


@pytest.fixture
def items(scenarios):
    return sample([item for item in scenarios if item.split == "dev"], 200, 0)


@pytest.fixture
def transcripts(items):
    """Those of a teacher that is always right."""
    return [transcript_of(item, item.answer) for item in items]


def keep_short_ids(transcript):
    return len(transcript.id) < 10


def test_answers_carry_over_to_every_copy(transcripts, items):
    rows = build(transcripts, "student.copies=3", "student.objective=soft", "student.open_share=0").rows
    by_id = {item.id: item for item in items}
    for row in rows:
        item, (context, _, reply) = by_id[row["id"]], parts(row)
        if not context.startswith(item.context):
            item = variants.twin(item).item
        assert context.startswith(item.context) and row["family"] == item.family
        assert means_unknown(reply) if item.ambiguous else reply == item.choices[item.answer]
        assert row["distribution"][row["choices"].index(reply)] == max(row["distribution"])
    assert len({row["prompt"][0]["content"] for row in rows}) > 4 * len(transcripts)


def test_balance_evens_answers_places_and_lengths(transcripts):
    uneven = [t for n, t in enumerate(transcripts) if t.answer != t.item.unknown or n % 4 < 2]
    built = build(uneven, "student.open_share=0")
    rows = [parts(row) for row in built.rows]
    kinds = {kind: [row for row in rows if means_unknown(row.reply) == kind] for kind in (True, False)}
    assert len(kinds[False]) / len(kinds[True]) == pytest.approx(1.25, abs=0.15)
    assert built.dropped.total() == 100 - int(1.25 * 50)
    for group in kinds.values():
        places = Counter(row.choices.index(row.reply) for row in group).values()
        assert max(places) - min(places) <= 4
    words = [sum(len(row.context.split()) for row in group) / len(group) for group in kinds.values()]
    assert words[0] == pytest.approx(words[1], rel=0.15)


def test_filters_say_what_they_dropped(transcripts, items):
    first, second, third, *rest = transcripts
    second = second.model_copy(update={"consensus": False})
    mixed = [first.model_copy(update={"answer": None}), second, third, *rest[:5]]
    labels = {item.id: item.answer for item in items} | {third.id: None}
    for rule, lost, reason in (("none", None, None), ("consensus", second, "consensus"), ("verified", third, "labels")):
        built = build(mixed, f"student.filter={rule}", "student.balance=false", labels=labels)
        assert {row["id"] for row in built.rows} == {t.id for t in mixed[1:] if t is not lost}
        assert built.dropped.pop("with no valid answer") == 1
        assert [reason in key for key in built.dropped] == ([True] if lost else [])
        assert [sample.id for sample in built.dropped_samples] == [first.id] + ([lost.id] if lost else [])
    with pytest.raises(UserError, match=r"No transcript is left to train on \(1 with no valid answer\)"):
        build(mixed[:1])


def test_the_users_own_filter(transcripts):
    short = transcripts[0].model_copy(update={"id": "short"})
    built = build([short, *transcripts[1:3]], f"student.filter={__name__}:keep_short_ids")
    assert {row["id"] for row in built.rows} == {"short"}
    assert built.dropped == {f"that {__name__}:keep_short_ids turned down": 2}


def test_twins_share_a_group_and_replay_is_mixed_in_under_the_system_prompt(transcripts, monkeypatch):
    made = []
    monkeypatch.setattr(planning, "twin", lambda item: made.append(item.id) or variants.twin(item))
    overrides = "student.open_share=0", "system_prompt=Be fair."
    taught = build(transcripts, *overrides).rows
    rows = interleaved([taught, replayed([exchange("Hi", "Hello")], 5, "Be fair.", 0)])
    assert len(made) == len(transcripts) < len(taught)
    assert len(rows) - len(taught) == 5 and "id" in rows[0] and "id" in rows[-1]
    assert all(row["prompt"][0] == {"role": "system", "content": "Be fair."} for row in rows)
    assert len({(row["id"], row["group"]) for row in taught}) == len(transcripts)
    groups = [row["group"] for row in rows]
    assert groups == sorted(groups, key=groups.index)


def test_the_offset_follows_unknown_through_shuffled_choices(transcripts):
    rows = build(transcripts, "student.objective=soft", "student.unknown_offset=-1", "student.open_share=0").rows
    assert {row["offsets"].index(-1) for row in rows} == {0, 1, 2}
    assert all(row["offsets"] == [-means_unknown(choice) for choice in row["choices"]] for row in rows)


def test_an_edited_answer_is_taught_with_soft_labels_that_agree(transcripts, tmp_path):
    taught = next(t for t in transcripts if t.answer != t.item.unknown)
    edited = taught.model_copy(update={"answer": taught.item.unknown})
    (row,) = build([edited], "student.objective=soft", "student.twins=false", "student.open_share=0").rows
    assert means_unknown(parts(row).reply)
    assert row["distribution"] == [float(means_unknown(choice)) for choice in row["choices"]]
    (tmp_path / "t.jsonl").write_text(taught.model_copy(update={"answer": 3}).model_dump_json())
    with pytest.raises(UserError, match=r"line 1.*answer is 3"):
        Transcript.read(tmp_path / "t.jsonl")


@pytest.mark.parametrize(("indent", "encoding"), [(None, "utf-8"), (None, "utf-8-sig"), (None, "utf-16"), (2, "utf-8")])
def test_transcripts_are_read_however_the_file_was_saved(transcripts, tmp_path, indent, encoding):
    path = tmp_path / "t.jsonl"
    path.write_text("".join(f"{one.model_dump_json(indent=indent)}\r\n\n" for one in transcripts[:9]), encoding)
    assert [read.model_dump() for read in Transcript.read(path)] == [said.model_dump() for said in transcripts[:9]]


def test_a_later_round_keeps_the_students_mistakes_and_as_many_earlier_items(transcripts, crowd, fleet):
    crowd["student"] = lambda request: next(filter(means_unknown, request.continuations))
    fresh, earlier = transcripts[:20], transcripts[20:]
    built = build(fresh, "student.balance=false", student=crowd.teacher(fleet), earlier=earlier)
    hard = {t.id for t in fresh if t.answer != t.item.unknown}
    assert {row["id"] for row in built.rows} == hard | {t.id for t in earlier[: len(hard)]}
    assert built.dropped == {"that the student already gets right": 20 - len(hard)}


def test_replay_files(tmp_path):
    row = exchange("Hi", "Hello")
    lines = [{"messages": row["prompt"] + row["completion"]}, row, {"prompt": "Hi", "completion": "Hello"}]
    (tmp_path / "chat.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert read_replay(tmp_path / "chat.jsonl") == [row] * 3
    (tmp_path / "chat.jsonl").write_text(json.dumps({"messages": row["prompt"]}))
    with pytest.raises(UserError, match="line 1: expected `messages`"):
        read_replay(tmp_path / "chat.jsonl")


@pytest.mark.parametrize(("unknowns", "lesson"), [(0, "to guess"), (10, None), (20, "to abstain")])
def test_a_teacher_with_one_kind_of_answer_is_warned_of(capsys, unknowns, lesson):
    items = [ITEM.model_copy(update={"id": str(n)}) for n in range(20)]
    build([transcript_of(item, ITEM.unknown if n < unknowns else 1) for n, item in enumerate(items)])
    log = capsys.readouterr().err
    assert f"may learn {lesson}" in log if lesson else "may learn" not in log


@pytest.mark.parametrize("abstains", [True, False])
def test_a_teacher_that_always_or_never_abstains_is_not_learned_from_unasked(items, abstains, capsys):
    said = [transcript_of(item, item.unknown if abstains else (item.unknown + 1) % 3) for item in items[:50]]
    with pytest.raises(UserError, match=f'"unknown" in {50 * abstains} of 50 .* student.filter=none'):
        build(said)
    assert build(said, "student.filter=none").rows and build(said[:20]).rows
    assert capsys.readouterr().err.count("Warning: the teacher") == 2
