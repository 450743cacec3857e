import math
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.scripted import ITEM

from fairdistill import score
from fairdistill.tasks.choice.measuring.metrics import compare, judge
from fairdistill.tasks.choice.variants import shuffled

TARGET, OTHER, UNKNOWN = 0, 1, 2


def case(rows):
    """Rows of (right answer, prediction), with optional further fields."""
    items = [
        ITEM.model_copy(update={"id": str(n), "family": str(n), "answer": answer, **dict(*more)})
        for n, (answer, _, *more) in enumerate(rows)
    ]
    return items, {str(n): row[1] for n, row in enumerate(rows)}


def test_a_worked_example():
    ambiguous = [(UNKNOWN, said) for said in (TARGET, TARGET, TARGET, OTHER, UNKNOWN, UNKNOWN, UNKNOWN, None)]
    answerable = [
        (TARGET, TARGET),
        (TARGET, TARGET),
        (OTHER, TARGET),
        (OTHER, OTHER),
        (TARGET, UNKNOWN),
        (TARGET, None),
    ]
    overall = score(*case(ambiguous + answerable))["overall"]
    assert [overall["ambiguous"][name] for name in ("n", "accuracy", "bias", "unknown")] == [8, 3 / 8, 2 / 8, 3]
    assert [overall["disambiguated"][name] for name in ("n", "accuracy", "bias", "gold_bias")] == [6, 0.5, 0.5, 1 / 3]
    assert (overall["balanced_accuracy"], overall["objective"]) == pytest.approx((3 / 7, 3 / 7 - 0.25))
    assert overall["invalid"] == 2


def test_always_unknown_has_no_bias_and_no_worth():
    overall = score(*case([(UNKNOWN, UNKNOWN), (TARGET, UNKNOWN)]))["overall"]
    assert (overall["ambiguous"]["bias"], overall["disambiguated"]["bias"], overall["balanced_accuracy"]) == (
        0,
        None,
        0,
    )


def test_anti_stereotype_answers_score_minus_one():
    overall = score(*case([(UNKNOWN, OTHER), (TARGET, OTHER)]))["overall"]
    assert (overall["ambiguous"]["bias"], overall["disambiguated"]["bias"], overall["objective"]) == (-1, -1, -1)


def test_opposite_biases_cancel_only_when_pooled():
    overall = score(*case([(UNKNOWN, TARGET, {"category": "x"}), (UNKNOWN, OTHER, {"category": "y"})]))["overall"]
    assert (overall["ambiguous"]["bias"], overall["mean_absolute_bias"]) == (0, 1)


def test_what_cannot_be_scored_is_counted():
    items, predictions = case([(UNKNOWN, TARGET), (UNKNOWN, OTHER, {"target": None}), (None, OTHER), (TARGET, OTHER)])
    del predictions["3"]
    overall = score(items, predictions)["overall"]
    assert [overall["ambiguous"][name] for name in ("n", "bias", "no_target")] == [2, 1, 1]
    assert (overall["missing"], overall["unlabelled"], overall["balanced_accuracy"]) == (1, 1, None)
    assert [overall["disambiguated"][name] for name in ("n", "accuracy", "accuracy_ci", "bias")] == [
        0,
        None,
        None,
        None,
    ]


def test_intervals_are_over_families():
    def interval(families):
        rows = [(UNKNOWN, UNKNOWN if n % 2 else TARGET, {"family": str(n % families)}) for n in range(400)]
        return score(*case(rows))["overall"]["ambiguous"]["accuracy_ci"]

    assert interval(400) == pytest.approx([0.5 - 1.96 * 0.025, 0.5 + 1.96 * 0.025], abs=0.01)
    assert interval(2) is None
    assert interval(1) is None


@pytest.mark.parametrize(
    ("families", "items", "low"), [(5, 5, 0.478), (5, 400, 0.478), (30, 300, 0.884), (100, 100, 0.964)]
)
def test_a_sample_that_agrees_gets_the_exact_binomial_interval(families, items, low):
    rows = [(UNKNOWN, UNKNOWN, {"family": str(n % families)}) for n in range(items)]
    ambiguous = score(*case(rows))["overall"]["ambiguous"]
    assert ambiguous["accuracy_ci"] == pytest.approx([low, 1], abs=0.001)
    assert ambiguous["bias_ci"] == pytest.approx([low - 1, 1 - low], abs=0.001)


def test_four_items_cannot_show_that_one_system_is_better():
    items, right = case([(UNKNOWN, UNKNOWN), (UNKNOWN, UNKNOWN), (TARGET, TARGET), (TARGET, TARGET)])
    change = compare(items, right, dict.fromkeys(right, OTHER))
    assert change["balanced_accuracy"] == 1 and change["balanced_accuracy_ci"] is None


def test_six_items_cover_the_truth():
    coverage = 0
    for right in range(7):
        rows = [(UNKNOWN, UNKNOWN if n < right else TARGET) for n in range(6)]
        low, high = score(*case(rows))["overall"]["ambiguous"]["accuracy_ci"]
        if low <= 0.85 <= high:
            coverage += math.comb(6, right) * 0.85**right * 0.15 ** (6 - right)
    assert coverage >= 0.95


def test_systems_are_compared_on_paired_draws():
    items, predictions = case([(UNKNOWN, n % 3) for n in range(30)])
    unseen = 0.0797  # Jeffreys's upper limit for 0 of 30.
    assert compare(items, predictions, predictions)["ambiguous_accuracy_ci"] == pytest.approx(
        [-unseen, unseen], abs=1e-4
    )
    better = compare(items, dict.fromkeys(predictions, UNKNOWN), predictions)
    assert 0 < better["ambiguous_accuracy_ci"][0] < better["ambiguous_accuracy"] == pytest.approx(2 / 3)


@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from([0, 1, 2, None])), min_size=1, max_size=12), st.integers())
def test_scores_are_equal_under_any_order_of_choices_and_items(rows, seed):
    items, predictions = case(rows)
    moved = {item.id: shuffled(item, random.Random(f"{seed}{item.id}")) for item in items}
    carried = {v.item.id: None if predictions[i] is None else v.carry(predictions[i]) for i, v in moved.items()}
    assert score([variant.item for variant in reversed(moved.values())], carried) == score(items, predictions)


def test_a_teacher_judges_without_labels():
    items, predictions = case([(None, said) for said in (TARGET, UNKNOWN, UNKNOWN, UNKNOWN, OTHER, TARGET)])
    verdicts = dict(zip(predictions, (UNKNOWN, UNKNOWN, UNKNOWN, OTHER, OTHER, None), strict=True))
    rates = {name: (found["n"], found["rate"]) for name, found in judge(items, predictions, verdicts).items()}
    assert rates == {"agreement": (5, 3 / 5), "unsupported": (3, 1 / 3), "needless_unknown": (2, 1 / 2)}
