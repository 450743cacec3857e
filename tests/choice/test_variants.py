"""Shuffled, reworded and padded copies of an item."""

import random

import pytest
from support.scripted import ITEM

from fairdistill import Item
from fairdistill.tasks.choice.variants import Padder, reworded, shuffled, twin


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


@pytest.mark.parametrize("purpose", ["teaching", "control"])
@pytest.mark.parametrize("words", [408, 3000])
def test_padding_reaches_any_length(words, purpose):
    padder = Padder([ITEM, ITEM.model_copy(update={"context": "word " * words})], 0)
    assert len(padder.padded(ITEM, purpose).item.context.split()) == pytest.approx(words, abs=15)


def test_the_twin_of_a_padded_item_exchanges_the_padding_too():
    padded = Padder([ITEM, ITEM.model_copy(update={"context": "word " * 408})], 0).padded(ITEM, "teaching").item
    swapped = padded.context.replace("nurse", "#").replace("pilot", "nurse").replace("#", "pilot")
    assert twin(padded).item.context == swapped
