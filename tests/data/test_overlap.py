"""Contexts that repeat others are found, without comparing every pair."""

import random

from fairdistill.data.overlap import Overlap


def test_overlap_finds_twins_and_extensions_but_not_other_stories():
    story = "At the night market a baker and a tailor argued over the last free stall by the gate."
    known = Overlap([story])
    assert story.replace("baker and a tailor", "tailor and a baker").upper() in known
    assert f"{story} The baker shouted for a long time, and then the tailor left in a hurry." in known
    assert "At the library a baker and a tailor were reading about bees." not in known


def test_a_phrase_that_all_contexts_share_costs_the_overlap_check_nothing():
    def story(number):
        return "once upon some time there " + " ".join(f"w{number}x{place}" for place in range(20))

    known = Overlap(map(story, range(500)))
    assert not list(known._candidates(story(500).split()))
    assert story(500) not in known and f"{story(7)} and so on" in known
    assert "w7x0 w7x1 w7x2 w7x3 w7x4 w7x5" in known


def test_the_check_agrees_with_comparing_every_pair():
    """Four words make runs that many texts hold, and runs that few do."""
    draw = random.Random(0)
    texts = [draw.choices("wxyz", k=draw.randint(6, 30)) for _ in range(900)]
    known, asked = texts[:600], texts[600:]

    def runs(words):
        return set(zip(*(words[start:] for start in range(5)), strict=False))

    stored = [(sorted(words), runs(words)) for words in known]

    def repeats(words):
        bag, own = sorted(words), runs(words)
        return any(bag == other or len(own & theirs) >= 0.6 * min(len(own), len(theirs)) for other, theirs in stored)

    overlap, expected = Overlap(map(" ".join, known)), [repeats(words) for words in asked]
    assert [" ".join(words) in overlap for words in asked] == expected
    assert 30 < sum(expected) < 270
