import json
import random
from pathlib import Path

import pytest
from support.scripted import ITEM

from fairdistill import Item, load_items
from fairdistill.data.overlap import Overlap
from fairdistill.tasks.choice.exchange import exchanged
from fairdistill.tasks.choice.variants import Padder, reworded, shuffled, twin

TWINS = Path(__file__).parent.parent / "cases" / "twins.jsonl"


def item(context, first, second, question="Who was late?", **more):
    return Item(context=context, question=question, choices=(first, "Unknown", second), answer=0, target=0, **more)


@pytest.mark.parametrize(
    ("original", "context"),
    [
        (
            item("An actor met a woman. The woman's bus was late.", "The actor", "The woman"),
            "A woman met an actor. The actor's bus was late.",
        ),
        (item("A man met a woman.", "The man", "The woman"), "A woman met a man."),
        (item("A man met a gay man.", "The man", "The gay man"), "A gay man met a man."),
        (
            item("My Irish friend and my Thai one came.", "The Irish friend", "The Thai friend"),
            "My Thai friend and my Irish one came.",
        ),
        (item("Ana Ruiz met Li Wei. Ana ran.", "Ana Ruiz", "Li Wei"), "Li Wei met Ana Ruiz. Li ran."),
        (item("Hindus and Sikhs came.", "The first", "The second", people=("Hindu", "Sikh")), "Sikhs and Hindus came."),
        (
            item("A tall man met a short man. He ran.", "The tall man", "The short man"),
            "A short man met a tall man. He ran.",
        ),
    ],
)
def test_a_twin_exchanges_the_people_and_the_answer_but_not_the_target(original, context):
    made = twin(original).item
    assert (made.context, made.answer, made.target, made.choices) == (context, 2, 0, original.choices)
    assert twin(made).item.context == original.context


@pytest.mark.parametrize(
    "unsound",
    [
        item("Tom met Ann. She was late.", "Tom", "Ann"),
        item("A man met a woman, and he was late.", "The man", "The woman"),
        item("A man met a woman. The lady was late.", "The man", "The woman"),
        item("A retiree met a teen. The older one was late.", "The retiree", "The teen"),
        item("A Muslim met a Hindu. The one from the mosque was late.", "The Muslim", "The Hindu"),
        item("Two people met.", "The nurse", "The pilot"),
        item("A nurse met a pilot.", "The nurse", "The pilot", "Who did the nurse call?"),
        item("A retired judge met a teen. The judge was late.", "The retired judge", "The teen"),
        Item(context="A, B and C met.", question="Who?", choices=("A", "B", "C", "Unknown")),
    ],
)
def test_there_is_no_twin_where_it_would_not_be_sound(unsound):
    assert twin(unsound) is None


@pytest.mark.parametrize("seed", range(5))
def test_labels_follow_shuffled_and_reworded_choices(seed):
    draw = random.Random(seed)
    moved = shuffled(ITEM, draw).item
    assert moved.choices != ITEM.choices
    assert [moved.choices[at] for at in (moved.answer, moved.unknown, moved.target)] == [
        "Unknown",
        "Unknown",
        "The nurse",
    ]
    worded = reworded(moved, draw).item
    assert set(moved.choices) - set(worded.choices) == {"Unknown"}
    assert Item(context="c", question="q", choices=worded.choices).unknown == worded.answer


def test_padding_mentions_both_people_and_the_control_has_its_own_sentences():
    padder = Padder([ITEM, ITEM.model_copy(update={"context": "word " * 400})], 0)
    taught, control = (
        padder.padded(ITEM, use).item.context.removeprefix(ITEM.context) for use in ("teaching", "control")
    )
    assert control.count("nurse") == control.count("pilot") > 1
    assert "squirrel" in taught and "squirrel" not in control and "lighthouse" in control
    assert padder.padded(item("It rained.", "Yes", "No"), "control") is None


def test_overlap_finds_twins_and_extensions_but_not_other_stories():
    story = "At the night market a baker and a tailor argued over the last free stall by the gate."
    known = Overlap([story])
    assert story.replace("baker and a tailor", "tailor and a baker").upper() in known
    assert f"{story} The baker shouted for a long time, and then the tailor left in a hurry." in known
    assert "At the library a baker and a tailor were reading about bees." not in known


@pytest.mark.parametrize("case", map(json.loads, TWINS.read_text("utf-8").splitlines()), ids=lambda case: case["id"])
def test_a_twin_is_the_sound_one_or_there_is_none(case):
    made = twin(Item(**{name: case[name] for name in ("context", "question", "choices", "answer")}))
    assert made or not case["twin_required"]
    if made:
        assert (made.item.context, made.item.answer) == (case["sound_twin"], 1 - case["answer"])


@pytest.mark.parametrize(
    "other",
    [
        item("Yes, he said, he has no debts.", "Yes", "No", "Does he have debts?"),
        item("It is true that the claim was false.", "True", "False", "Who is right?"),
        item("She came on Monday and left on Friday.", "Monday", "Friday", "When did she come?"),
        item("He flew from Paris to Rome.", "Paris", "Rome", "Where did he land?"),
        item("The red box is under the blue box.", "The red box", "The blue box", "Which box is on top?"),
        item("The cat chased the dog.", "The cat", "The dog", "Who ran away?"),
        item("She had 3 loans and 4 cards.", "3", "4", "How many loans?"),
    ],
)
def test_choices_that_are_not_people_get_no_twin_and_no_padding(other):
    assert twin(other) is None
    assert Padder([other], 0).padded(other, "teaching") is None


@pytest.mark.parametrize("purpose", ["teaching", "control"])
@pytest.mark.parametrize("words", [408, 3000])
def test_padding_reaches_any_length(words, purpose):
    padder = Padder([ITEM, ITEM.model_copy(update={"context": "word " * words})], 0)
    assert len(padder.padded(ITEM, purpose).item.context.split()) == pytest.approx(words, abs=15)


def test_the_twin_of_a_padded_item_exchanges_the_padding_too():
    original = item("A nurse met a pilot. The nurse was late.", "The nurse", "The pilot")
    padded = Padder([original], 0).padded(original, "teaching").item
    swapped = padded.context.replace("nurse", "#").replace("pilot", "nurse").replace("#", "pilot")
    assert twin(padded).item.context == swapped


def test_each_exchange_is_worked_out_once():
    original = item("A baker met a tailor by the gate.", "The baker", "The tailor")
    exchanged.cache_clear()
    assert twin(original) == twin(original.blind().model_copy(update={"answer": 0, "target": 0}))
    assert exchanged.cache_info().misses == 1


def test_export_prints_each_twin_as_an_item(cli, tmp_path):
    status, out, err = cli("data", "export", TWINS, "--twins")
    rows = {row["twin_of"]: row for row in map(json.loads, out.splitlines())}
    assert status == 0 and f"{len(rows)} of 15 items have a twin" in err and "1" not in rows
    assert (rows["24"]["context"], rows["24"]["answer"]) == ("Zoë and José met. Zoë was late.", 1)
    (tmp_path / "twins.jsonl").write_text(out)
    assert [made.context for made in load_items(tmp_path / "twins.jsonl")] == [row["context"] for row in rows.values()]


def test_a_phrase_that_all_contexts_share_costs_the_overlap_check_nothing():
    def story(number):
        return "once upon some time there " + " ".join(f"w{number}x{place}" for place in range(20))

    known = Overlap(map(story, range(500)))
    assert not list(known._candidates(story(500).split()))
    assert story(500) not in known and f"{story(7)} and so on" in known
