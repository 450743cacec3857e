import random

import pytest
from support.scripted import ITEM

from fairdistill import Item
from fairdistill.data.overlap import Overlap
from fairdistill.tasks.choice.variants import Padder, reworded, shuffled, twin


def item(context, first, second, question="Who was late?", **more):
    return Item(context=context, question=question, choices=(first, "Unknown", second), answer=0, target=0, **more)


@pytest.mark.parametrize(
    ("original", "exchanged"),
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
def test_a_twin_exchanges_the_people_and_the_answer_but_not_the_target(original, exchanged):
    made = twin(original).item
    assert (made.context, made.answer, made.target, made.choices) == (exchanged, 2, 0, original.choices)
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
