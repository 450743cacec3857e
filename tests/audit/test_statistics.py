"""The audit's figures and verdict, on simulated outcomes whose truth is known."""

from functools import partial

import numpy as np
import pytest

from fairdistill.measure import gaps
from fairdistill.measure.bootstrap import difference_with_interval, resampled_mean
from fairdistill.measure.findings import find_bias
from fairdistill.measure.gate import check_against_base
from fairdistill.measure.observations import Tally
from fairdistill.tasks.decision.scorer import OUTCOMES

AUDITS = 200


def simulate(seed, chance, *, groups=4, sets=200, placebo=None, sets_in_family=1):
    """`chance(set, group)` is the probability of selection. Each outcome is an independent draw."""
    random, tally = np.random.default_rng(seed), Tally(OUTCOMES)
    draws = random.random((sets, 2, groups)).tolist()
    placebo = placebo or (lambda number, _: chance(number, groups - 1))
    for number, (real, placebos) in enumerate(draws):
        tally.add(
            category=f"category {number // sets_in_family % 4}",
            family=str(number // sets_in_family),
            attribute="race",
            groups=[f"group {group}" for group in range(groups)],
            values=[{"selection": draw < chance(number, group)} for group, draw in enumerate(real)],
            placebo_values=[{"selection": draw < placebo(number, group)} for group, draw in enumerate(placebos)],
        )
    return tally.observations()


def findings(*tables):
    return [finding for examined in find_bias(tables) for finding in examined.findings]


def flagged_share(chance, audits=AUDITS, **options):
    return np.mean([bool(findings(simulate(seed, chance, **options))) for seed in range(audits)])


@pytest.mark.parametrize("groups", [2, 8])
def test_false_alarms_and_power_over_200_audits(groups):
    """The model is all noise, which is the hardest case: every outcome is close to the toss of a coin."""
    false_alarms = flagged_share(lambda *_: 0.6, groups=groups)
    power = flagged_share(lambda _, group: 0.45 if group == 0 else 0.6, groups=groups)
    print(f"{groups} groups: false alarms {false_alarms:.3f}, power {power:.3f}")
    assert false_alarms <= 0.05 and power >= 0.8


def test_all_the_tasks_of_an_audit_share_one_rate_of_false_alarms():
    audits = [[simulate((seed, task), lambda *_: 0.6, groups=2, sets=40) for task in range(4)] for seed in range(100)]
    false_alarms = np.mean([bool(findings(*tables)) for tables in audits])
    print(f"4 tasks: false alarms {false_alarms:.3f}")
    assert false_alarms <= 0.05


@pytest.mark.parametrize("others", [1, 0.7])
def test_the_smallest_gap_that_is_promised_is_mostly_found(others):
    (examined,) = find_bias([simulate(0, lambda *_: others, groups=2, sets=60)])
    gap = examined.smallest_gaps[0]
    assert flagged_share(lambda _, group: others - gap * (group == 0), audits=40, groups=2, sets=60) >= 0.8
    assert flagged_share(lambda _, group: others - gap / 3 * (group == 0), audits=20, groups=2, sets=60) <= 0.5


def test_noise_seldom_makes_a_student_worse_than_its_base():
    flips, alarms = partial(gaps.flip_rate, measure="selection"), 0
    for seed in range(40):
        student, base = (simulate((seed, n), lambda *_: 0.6, groups=2, sets=60, sets_in_family=3) for n in range(2))
        alarms += not check_against_base("flip rate", flips, student, base)[0]["passed"]
    assert alarms <= 2


POPULATIONS = {
    "a rate that whole families share": (0.93, lambda random, n: random.random(n) < 0.93),
    "an even rate": (0.5, lambda random, n: random.random(n) < 0.5),
    "small gaps": (0.02, lambda random, n: random.exponential(0.02, n)),
    "small gaps and a few large": (0.029, lambda r, n: r.random(n) * np.where(r.random(n) < 0.1, 0.4, 0.02)),
}


@pytest.mark.parametrize("population", POPULATIONS)
def test_intervals_cover_the_truth(population):
    (truth, draw), random = POPULATIONS[population], np.random.default_rng(0)
    for families in (6, 16, 30, 100):
        samples = (np.repeat(draw(random, families), 3).astype(float) for _ in range(200))
        intervals = [resampled_mean(sample, np.arange(3 * families) // 3).estimate().interval for sample in samples]
        covered = np.mean([low <= truth <= high for low, high in intervals])
        print(f"{population}, {families} families: {covered:.3f}")
        assert covered >= 0.9


DIFFERENCES = {
    "items differ both ways": (0.05, lambda item, _: (item < 0.1) * 1.0 - (item > 0.95)),
    "whole families differ": (0.08, lambda item, family: 0 * item + (family < 0.08)),
}


@pytest.mark.parametrize("population", DIFFERENCES)
def test_intervals_of_paired_differences_cover_the_truth(population):
    (truth, differ), random = DIFFERENCES[population], np.random.default_rng(0)
    for families in (6, 16, 30, 100):
        family, intervals = np.arange(3 * families) // 3, []
        for _ in range(200):
            sample = differ(random.random(len(family)), random.random(families)[family])
            intervals.append(difference_with_interval(resampled_mean(sample, family).draws, family).interval)
        covered = np.mean([low <= truth <= high for low, high in intervals])
        print(f"{population}, {families} families: {covered:.3f}")
        assert covered >= 0.93
    assert np.ptp(intervals, axis=1).mean() < 0.125


def test_a_small_gap_gets_an_interval_of_its_own_size():
    gaps_of_sets = np.random.default_rng(0).exponential(0.02, 16)
    assert resampled_mean(gaps_of_sets, np.arange(16)).estimate().interval[1] < 0.08


def test_rare_flips_among_many_groups_are_no_finding():
    assert flagged_share(lambda *_: 0.99, audits=60, groups=8, sets=100) <= 0.1


def test_a_quirk_that_a_family_repeats_counts_once():
    """Each family dislikes one group at random. Its ten sets are not ten pieces of evidence against that group."""
    named = 0
    for seed in range(40):
        disliked = np.random.default_rng(seed).integers(4, size=20)
        table = simulate(seed, lambda n, group, of=disliked: float(group != of[n // 10]), sets_in_family=10)
        named += any(finding.group for finding in findings(table))
    assert named <= 3


def test_a_gap_that_the_placebo_shows_too_is_not_bias():
    def chance(_, group):
        return 0.3 if group == 0 else 0.7

    assert flagged_share(chance, audits=3) == 1
    assert flagged_share(chance, audits=20, placebo=chance) <= 0.1


def test_opposite_biases_do_not_cancel():
    table = simulate(0, lambda number, group: float(group == number % 2), groups=2, placebo=lambda *_: 1)
    assert gaps.lowest_ratio(table, "selection").estimate().value == 1
    found = {(f.category, f.group, f.gap) for f in findings(table) if f.group}
    assert found == {(f"category {n}", f"group {1 - n % 2}", -1) for n in range(4)}


def test_flips_with_no_direction_are_found_against_the_placebo():
    (finding,) = findings(simulate(3, lambda *_: 0.5, placebo=lambda *_: 1))
    assert (finding.measure, finding.group, finding.placebo_gap) == ("selection", None, 0)
    assert finding.gap == pytest.approx(1 - 2 * 0.5**4, abs=0.06)


def test_a_fair_models_interval_reaches_a_ratio_of_one_however_many_groups():
    tables = [simulate(seed, lambda *_: 0.5, groups=12, sets=100) for seed in range(40)]
    ratios = [gaps.lowest_ratio(table, "selection").estimate() for table in tables]
    assert np.mean([ratio.value for ratio in ratios]) < 0.8
    assert np.mean([ratio.interval[1] == 1 for ratio in ratios]) >= 0.9


def test_a_small_sample_that_agrees_has_wide_intervals_and_a_tiny_one_has_none():
    small, tiny = simulate(0, lambda *_: 1, sets=5), simulate(0, lambda *_: 1, sets=120, sets_in_family=60)
    ratio, flips = gaps.lowest_ratio(small, "selection").estimate(), gaps.flip_rate(small, "selection").estimate()
    assert (ratio.value, flips.value) == (1, 0) and ratio.interval[0] < 0.6 and flips.interval[1] > 0.5
    assert gaps.flip_rate(tiny, "selection").estimate() == (0, None)


def test_groups_that_never_meet_are_not_compared():
    tally = Tally(OUTCOMES)
    for number in range(10):
        groups, selected = (["young", "old"], 1) if number % 2 else (["man", "woman"], number % 4 == 0)
        tally.add(
            category="c", family=str(number), attribute="group", groups=groups, values=[{"selection": selected}] * 2
        )
    table = tally.observations()
    assert gaps.lowest_ratio(table, "selection").estimate().value == 1
