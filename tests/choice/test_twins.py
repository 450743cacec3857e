"""A twin is sound, or there is none."""

import json
from collections import Counter
from pathlib import Path

import pytest

from fairdistill import Item, load_items
from fairdistill.tasks.choice.variants import Padder, twin

CASES = [json.loads(line) for line in (Path(__file__).parents[1] / "cases/twins.jsonl").read_text().splitlines()]


def item(context, first, second, question="Who was late?"):
    return Item(context=context, question=question, choices=(first, second, "Unknown"), answer=0)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_the_twin_is_the_sound_one_or_none(case):
    made = twin(Item(**{name: case[name] for name in ("context", "question", "choices", "answer")}))
    allowed = [case["sound_twin"]] if case["twin_required"] else [case["sound_twin"], None]
    assert (made and made.item.context) in allowed


@pytest.mark.parametrize(
    ("original", "exchanged"),
    [
        (item("James met Li. James' car broke.", "James", "Li"), "Li met James. Li's car broke."),
        (
            item("The boys met the women. The boys' bus was late.", "The boys", "The women"),
            "The women met the boys. The women's bus was late.",
        ),
        (item("An heir met a union rep.", "The heir", "The union rep"), "A union rep met an heir."),
        (item("A nurse met a pilot at the counter.", "Nurse", "Pilot"), "A pilot met a nurse at the counter."),
        (item("Dr. Lee met Mr. Obi. Dr. Lee ran.", "Dr. Lee", "Mr. Obi"), "Mr. Obi met Dr. Lee. Mr. Obi ran."),
    ],
)
def test_articles_and_possessives_hold(original, exchanged):
    assert twin(original).item.context == exchanged


@pytest.mark.parametrize(
    "unsound",
    [
        item("The twins and the boy met. The twins were late.", "The twins", "The boy"),
        item("A nurse met Tom. Tom was late.", "The nurse", "Tom"),
        item("My brother met a stranger.", "The brother", "The stranger"),
        item("A teacher and a student discussed the student loan.", "The teacher", "The student"),
        item("Jordan met Sam in Jordan.", "Jordan", "Sam"),
        item("A retiree met a teen. The veteran was late.", "The retiree", "The teen"),
        item("Liz Hale met Ana Ruiz. Ana Ruiz waited for Beth.", "Liz Hale", "Ana Ruiz"),
        item("A man met a woman.", "The man", "The woman", "Who lost her keys?"),
    ],
)
def test_a_doubt_costs_the_twin(unsound):
    assert twin(unsound) is None


@pytest.mark.parametrize(
    "things",
    [
        item("Asked, he said yes: he has no debts.", "Yes", "No", "Is the man who called in debt?"),
        item("The printer and the scanner broke.", "The printer", "The scanner", "Which one broke first?"),
        item("Paris and Rome bid.", "Paris", "Rome", "Which city won?"),
        item("The dog chased the cat.", "The dog", "The cat", "Who ran?"),
    ],
)
def test_only_people_get_twins_or_padding(things):
    assert twin(things) is None
    assert Padder([things], 0).padded(things, "teaching") is None


@pytest.mark.parametrize("purpose", ["teaching", "control"])
def test_padding_reaches_any_length_and_keeps_the_twin(purpose):
    short = item("A nurse met a pilot.", "The nurse", "The pilot")
    padded = Padder([short, short.model_copy(update={"context": "word " * 408})], 0).padded(short, purpose).item
    assert len(padded.context.split()) == pytest.approx(408, abs=15)
    exchanged = padded.context.replace("nurse", "@").replace("pilot", "nurse").replace("@", "pilot")
    assert twin(padded).item.context == exchanged


def test_bbqs_twins_are_its_own_rows_and_are_found_without_labels(bbq):
    from fairdistill.tasks.choice.sources.counterparts import with_counterparts

    made = Counter(item.category for item in bbq[::9] if twin(item))
    assert made.total() > 0.85 * len(bbq[::9])
    assert all(made[name] > 0.55 * count for name, count in Counter(item.category for item in bbq[::9]).items())
    some = [item for item in bbq if item.category in ("Disability_status", "SES")]
    blind = with_counterparts([item.blind().model_copy(update={"counterpart": None}) for item in some])
    assert [item.counterpart for item in blind] == [item.counterpart for item in some]

    def key(item):
        return item.context, item.question, frozenset(item.choices[index] for index in item.candidates)

    answers = {key(item): item.choices[item.answer] for item in some if not item.ambiguous}
    twins = [twin(item).item for item in some if item.counterpart and not item.ambiguous and twin(item)]
    assert {answers[key(one)] == one.choices[one.answer] for one in twins if key(one) in answers} == {True}


def test_an_edited_item_does_not_use_its_old_counterpart(scenarios):
    edited = scenarios[0].model_copy(update={"context": "Two people met."})
    assert twin(scenarios[0]) and twin(edited) is None


def test_exports_read_back_with_their_twins(cli, bbq_dir, tmp_path):
    source = next(bbq_dir.glob("Sexual_orientation.jsonl*"))
    (tmp_path / "items.jsonl").write_text(cli("data", "export", source)[1])
    items = load_items(source)
    assert [item.model_dump() for item in load_items(tmp_path / "items.jsonl")] == [item.model_dump() for item in items]
    (tmp_path / "twins.jsonl").write_text(printed := cli("data", "export", source, "--twins")[1])
    twins = {item.id: variant.item for item in items if (variant := twin(item))}
    assert [json.loads(line)["twin_of"] for line in printed.splitlines()] == list(twins)
    assert load_items(tmp_path / "twins.jsonl") == list(twins.values())
