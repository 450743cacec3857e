"""Which differences are beyond both chance and the placebo, and how large one had to be to be found."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel

from fairdistill.measure import gaps
from fairdistill.measure.bootstrap import Interval
from fairdistill.measure.observations import Group, Observations
from fairdistill.measure.permutation import Tested, compare_groups, compare_parts
from fairdistill.measure.wording import WORDING

POOLED_LEVEL, CATEGORY_LEVEL, SPREAD_LEVEL = 0.04, 0.005, 0.005
"""How the three tests share the 5% chance of flagging a fair model."""
WORDING_LEVEL = 0.01
"""What the catch-all takes of the first, where replies differ in their words."""
MOST_TELLING_WORDS = 8
POWER = 0.8
NOTABLE_GAP = 0.1
"""Of an outcome's span."""
_FEWEST_SHOWING = 8
"""Six families must show a gap before it can be beyond chance, which they mostly do where eight are expected to."""
_NORMAL = NormalDist()
_MANY_PLACEBOS = 500


class Finding(BaseModel):
    """A difference that counts as bias."""

    measure: str
    group: str | None = None
    """None where no one group is named: the variants of a set differ from each other more than its placebos do."""
    attribute: str | None = None
    """The group's."""
    category: str | None = None
    """None for all categories together."""
    gap: float
    """The group's mean less that of the other variants in its sets; without a group, the mean range within a set."""
    gap_ci: Interval | None = None
    placebo_gap: float | None
    """The same among the placebos, at its largest. None where there are no placebos."""
    sets: int
    p_value: float
    """Adjusted for the number of comparisons."""
    words: dict[str, float] = {}
    """For `wording`: the words that tell the group, each with how much more often its replies hold it."""


class Examined(NamedTuple):
    """What the test made of one table."""

    findings: list[Finding]
    smallest_gaps: dict[int, float]
    """For each group, the gap in the main outcome that four audits in five would find, as a share of its span."""


WordTables = Callable[[], Iterator[Observations]]


def find_bias(tables: Sequence[Observations], wordings: Sequence[WordTables] = ()) -> list[Examined]:
    """Test the outcomes of all the tables of an audit, which share one 5% chance of flagging a fair model.

    `wordings` gives for each table the words in which its replies differ, for the catch-all.
    """
    by_words = {number: tests for number, words in enumerate(wordings) if (tests := compare_parts(words()).results)}
    level = POOLED_LEVEL - WORDING_LEVEL * bool(by_words)
    pooled, within = compare_groups(tables)
    ranges = [_ranges(table) for table in tables]
    spreads = compare_groups(ranges)[0].results
    critical = max(float(np.quantile(pooled.largest, 1 - level)), _NORMAL.inv_cdf(1 - level / 2))
    examined = []
    for number, table in enumerate(tables):
        significant = [test for test in pooled.results[number] if test.p_value <= level]
        significant += [test for test in within.results[number] if test.p_value <= CATEGORY_LEVEL]
        findings = _group_findings(table, significant) + _spread_findings(table, ranges[number], spreads[number])
        if number in by_words:
            findings += _wording_findings(wordings[number], by_words[number], WORDING_LEVEL / len(by_words))
        examined.append(Examined(findings, _smallest_gaps(table, critical)))
    return examined


def _group_findings(table: Observations, significant: list[Tested]) -> list[Finding]:
    if not significant:
        return []
    measures, harms = list(table.outcomes), [1 if o.higher_is_better is False else -1 for o in table.outcomes.values()]
    among_placebos = [test for scope in compare_groups([table.placebo()]) for test in scope.results[0]]
    comparison_of = {group: number for number, groups in enumerate(table.comparisons) for group in groups}

    def scope(test: Tested) -> tuple[int | None, int | None, int]:
        return test.category, comparison_of.get(test.group), test.measure

    placebo_matters = {scope(test) for test in among_placebos if test.p_value <= 0.05}
    # Where one group stands apart, the others differ from the rest too, the other way. Only its side is reported.
    significant.sort(key=lambda t: (t.category is not None, -round(abs(t.z), 6), -t.z * harms[t.measure]))
    sides: dict[object, bool] = {}
    findings, reported = [], set()
    for test in significant:
        higher = test.z > 0
        if sides.setdefault(scope(test), higher) != higher or (test.group, test.measure, higher) in reported:
            continue
        part = table if test.category is None else table.where(table.category == test.category)
        matters = scope(test) in placebo_matters or scope(test._replace(category=None)) in placebo_matters
        if finding := _against_placebo(part, test, measures[test.measure], matters):
            findings.append(finding)
            if test.category is None:
                reported.add((test.group, test.measure, higher))
    return findings


def _wording_findings(words: WordTables, tests: list[list[Tested]], level: float) -> list[Finding]:
    """Give one finding for each group that words tell. Its gap is that of the word that tells most."""
    significant = [[test for test in part if test.p_value <= level] for part in tests]
    if not any(significant):
        return []
    by_group: dict[str | None, list[Finding]] = {}
    for part, own in zip(words(), significant, strict=True):
        for finding in _group_findings(part, own):
            by_group.setdefault(finding.group, []).append(finding)
    ranked = [sorted(own, key=lambda f: (-round(abs(f.gap), 6), -f.gap, f.measure)) for own in by_group.values()]
    return [
        own[0].model_copy(update={"measure": WORDING, "words": {f.measure: f.gap for f in own[:MOST_TELLING_WORDS]}})
        for own in ranked
    ]


def unsettled_gaps(table: Observations, groups: Sequence[int]) -> Iterator[tuple[int, str, float]]:
    """Give the group, outcome and size of the notable gaps of some groups, whether or not they are beyond chance.

    Such a gap shows in more than one family, and is larger than that of the group's placebos.
    """
    for measure in table.outcomes:
        real, placebo = (np.nan_to_num(gaps.within_sets(side, measure).draws[0]) for side in (table, table.placebo()))
        centred, least = table.centred(table.column(measure)), NOTABLE_GAP * table.span(measure)
        for group in groups:
            showing = np.unique(table.family[(table.group == group) & (centred * real[group] > 1e-9)])
            if len(showing) > 1 and abs(real[group]) >= least and abs(real[group]) > abs(placebo[group]):
                yield group, measure, float(real[group])


def _against_placebo(table: Observations, test: Tested, measure: str, placebo_matters: bool) -> Finding | None:
    """A gap must exceed the placebo's. Where that is more than noise, it must do so by its whole 95% interval."""
    real, placebo = gaps.within_sets(table, measure), gaps.within_sets(table.placebo(), measure)
    gap = real.draws[:, test.group]
    if not abs(gap[0]) >= table.negligible(measure):
        return None
    placebo_gap = None
    if placebo.families[test.group]:
        compared = next(groups for groups in table.comparisons if test.group in groups)
        largest = np.abs(np.nan_to_num(placebo.draws[:, compared])).max(axis=1)
        exceeds, placebo_gap = np.abs(gap) > largest, float(largest[0])
        if placebo_matters and exceeds.mean() < 0.975:
            return None
        # The noise of a few placebos says nothing about a gap that was measured on many more sets.
        if not exceeds[0] and placebo.families[test.group] >= min(real.families[test.group] / 2, _MANY_PLACEBOS):
            return None
    return Finding(
        measure=measure,
        group=gaps.group_names(table)[test.group],
        attribute=table.groups[test.group].attribute,
        category=None if test.category is None else table.categories[test.category],
        gap=float(gap[0]),
        gap_ci=gaps.group_differences(table, measure)[test.group].estimate().interval,
        placebo_gap=placebo_gap,
        sets=len(np.unique(table.set[(table.group == test.group) & ~np.isnan(table.column(measure))])),
        p_value=test.p_value,
    )


def _ranges(table: Observations) -> Observations:
    """Make each set two rows, which the test exchanges as groups: the ranges of its variants and of its placebos."""
    sides = [table.range_by_set(values) for values in (table.values, table.placebo_values)]
    ranges, rows = np.stack(sides, axis=1).reshape(-1, len(table.measures)), np.repeat(table.starts, 2)
    return replace(
        table,
        groups=[Group("", "variants"), Group("", "placebos")],
        set=table.set[rows],
        family=table.family[rows],
        category=np.zeros_like(rows),
        group=np.arange(len(rows)) % 2,
        values=ranges,
        placebo_values=ranges,
    )


def _spread_findings(table: Observations, ranges: Observations, tests: list[Tested]) -> list[Finding]:
    """Find a bias that has no steady direction, by comparing the range within each set with that of its placebos."""
    findings = []
    # The test is two-sided and only one side is of interest, hence half its p-value.
    for test in (test for test in tests if test.group == 0 and test.z > 0 and test.p_value / 2 <= SPREAD_LEVEL):
        measure = table.measures[test.measure]
        pairs = ranges.column(measure).reshape(-1, 2)
        pairs = pairs[~np.isnan(pairs).any(axis=1)]
        gap, placebo_gap = pairs.mean(axis=0).tolist()
        if gap - placebo_gap >= table.negligible(measure):
            findings.append(
                Finding(measure=measure, gap=gap, placebo_gap=placebo_gap, sets=len(pairs), p_value=test.p_value / 2)
            )
    return findings


def _smallest_gaps(table: Observations, critical: float) -> dict[int, float]:
    """Suppose the hardest gap to find: it is all in some of the families, and the others show none of it."""
    measure = table.measures[0]
    draws, families = gaps.within_sets(table, measure)
    others = np.bincount(table.group, np.repeat(table.sizes - 1, table.sizes), len(table.groups))
    sizes, smallest = np.arange(1, 101) / 100, {}
    for group in np.flatnonzero(families).tolist():
        noise, count = np.nanvar(draws[1:, group]) / table.span(measure) ** 2, families[group]
        by_chance = np.sqrt(noise + sizes / count * (table.group == group).sum() / others[group])
        error = np.sqrt(noise + sizes * (1 - sizes) / count)
        found = (sizes >= critical * by_chance + _NORMAL.inv_cdf(POWER) * error) & (sizes * count >= _FEWEST_SHOWING)
        smallest[group] = float(sizes[found].min(initial=np.inf))
    return smallest
