"""The figures that are computed from observations: means, means by group, and the gaps between groups."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from fairdistill.measure import bootstrap
from fairdistill.measure.bootstrap import FEWEST_FAMILIES, SHARE, UNDEFINED, Array, Bounds, Indices, Resampled
from fairdistill.measure.observations import Observations

Statistic = Callable[[Observations], Resampled]


class Means(NamedTuple):
    """Means of several columns."""

    draws: Array
    """The first row holds the means themselves, and each further row those of one bootstrap draw."""
    families: Array
    """How many families have a value in each column, as `bootstrap.effective_count` counts them."""


def means(values: Array, family: Indices, column: Indices, columns: int, weights: Array | float = 1.0) -> Means:
    """Divide the sum of the values in each column by the sum of their weights. NaN values are left out."""
    known = ~np.isnan(values)
    summed = np.concatenate([np.where(known, values, 0), np.where(known, weights, 0)])
    sums = bootstrap.resampled_sums(summed, np.tile(family, 2), np.concatenate([column, column + columns]), 2 * columns)
    cells, sizes = np.unique((family * columns + column)[known], return_counts=True)
    rows, squares = (np.bincount(cells % columns, sizes**power, columns).astype(float) for power in (1, 2))
    return Means(
        bootstrap.ratio(sums[:, :columns], sums[:, columns:]), np.nan_to_num(bootstrap.ratio(rows**2, squares))
    )


def mean(table: Observations, measure: str) -> Resampled:
    return bootstrap.resampled_mean(table.column(measure), table.family, table.bounds(measure))


def share(table: Observations, measure: str) -> Resampled:
    """Average a detail that is 0 or 1."""
    return bootstrap.resampled_mean(table.column(measure), table.family)


def share_read(table: Observations, measure: str) -> Resampled:
    """Give the share of the rows that have a value."""
    return bootstrap.resampled_mean(1.0 - np.isnan(table.column(measure)), table.family)


def absolute_mean(table: Observations, measure: str) -> Resampled:
    """Drop the sign of a mean, so that a bias in either direction counts."""
    signed = mean(table, measure)

    def interval(level: float) -> Bounds:
        low, high = signed.interval(level)
        return max(low, -high, 0), max(high, -low)

    return Resampled(np.abs(signed.draws), signed.families, interval)


def mean_range(table: Observations, measure: str) -> Resampled:
    """Average over the sets the highest value less the lowest."""
    return bootstrap.resampled_mean(table.range_by_set(table.column(measure)), table.family[table.starts])


def person_share(table: Observations, measure: str) -> Resampled:
    """Give the mean range of a probability's log-odds within a set, over the standard deviation of the sets' means.

    It does not move when a model only becomes flatter or surer, as the gap in probability does.
    """
    probability = np.clip(table.column(measure), 1e-15, 1 - 1e-15)
    log_odds = np.log(probability / (1 - probability))
    ranges = table.range_by_set(log_odds)
    if (known := ~np.isnan(ranges)).sum() < 2:
        return UNDEFINED
    centres = np.add.reduceat(np.nan_to_num(log_odds), table.starts)[known] / table.count_by_set(log_odds)[known]
    centres, ranges, families = centres - centres.mean(), ranges[known], table.family[table.starts][known]
    sums = bootstrap.resampled(np.column_stack([np.ones(len(ranges)), ranges, centres, centres**2]), families)
    within, centre, square = (sums[:, 1:] / sums[:, :1]).T
    spread = np.sqrt(np.maximum(square - centre**2, 0).round(12))
    if not spread[0]:
        return UNDEFINED
    low, high = bootstrap.extremes_of(ranges / spread[0], None)
    return bootstrap.widened(bootstrap.ratio(within, spread), bootstrap.effective_count(families), (max(low, 0), high))


def flip_rate(table: Observations, measure: str) -> Resampled:
    """Give the share of sets whose variants do not all have one value."""
    return bootstrap.resampled_mean(np.sign(table.range_by_set(table.column(measure))), table.family[table.starts])


def commonest_share(table: Observations, measure: str) -> Resampled:
    """Give the share of the values that are the commonest one. With one value for everybody there is no gap."""
    values = table.column(measure)
    distinct, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    if not len(distinct):
        return UNDEFINED
    commonest = np.where(np.isnan(values), np.nan, values == distinct[counts.argmax()])
    return bootstrap.resampled_mean(commonest, table.family)


def group_means(table: Observations, measure: str) -> list[Resampled]:
    """Give the mean of each of `table.groups`."""
    values = table.column(measure)
    draws, families = means(values, table.family, table.group, len(table.groups))
    extremes = bootstrap.extremes_of(values, table.bounds(measure))
    return [bootstrap.widened(column, count, extremes) for column, count in zip(draws.T, families, strict=True)]


def _from_set_means(table: Observations, measure: str) -> tuple[Array, Array]:
    """Give each value less its set's mean, and the share of that set's values that are of other groups."""
    values = table.column(measure)
    known = ~np.isnan(values)
    _, peers = np.unique(table.set * len(table.groups) + table.group, return_inverse=True)
    in_set = np.repeat(table.count_by_set(values), table.sizes)
    others = 1 - np.bincount(peers, known)[peers] / np.maximum(in_set, 1)
    return np.where(known & (others > 0) & (in_set > 0), table.centred(values), np.nan), others


def within_sets(table: Observations, measure: str) -> Means:
    """Give each group's mean less the mean of the other groups' variants in the same sets."""
    centred, others = _from_set_means(table, measure)
    return means(centred, table.family, table.group, len(table.groups), weights=others)


def group_differences(table: Observations, measure: str) -> list[Resampled]:
    """Give `within_sets` with its intervals, for each of `table.groups`."""
    differences, (draws, families) = bootstrap.ratio(*_from_set_means(table, measure)), within_sets(table, measure)
    bounds = table.bounds(measure)
    bounds = bounds and (bounds[0] - bounds[1], bounds[1] - bounds[0])
    return [
        bootstrap.widened(column, count, bootstrap.extremes_of(differences[table.group == group].round(9), bounds))
        for group, (column, count) in enumerate(zip(draws.T, families, strict=True))
    ]


def group_names(table: Observations) -> dict[int, str]:
    """Name the groups in a table, by their index. A name that two attributes share gets the attribute added."""
    uses = Counter(group.name for group in table.groups)
    groups = {index: table.groups[index] for index in sorted(np.unique(table.group), key=table.groups.__getitem__)}
    return {index: name if uses[name] == 1 else f"{name} ({attribute})" for index, (attribute, name) in groups.items()}


def largest_gap(table: Observations, measure: str) -> Resampled:
    """Give the highest group's mean less the lowest's, in the comparison where that is largest."""
    low, high = table.bounds(measure) or (0, np.inf)
    return _largest(table, measure, lambda _: np.ones(1), high - low)


def lowest_ratio(table: Observations, measure: str) -> Resampled:
    """Give the lowest group's mean over the highest's, in the comparison where that is lowest. 0 over 0 is NaN."""
    shortfall = _largest(table, measure, lambda draws: np.fmax.reduce(draws, axis=1), 1)

    def interval(level: float) -> Bounds:
        low, high = shortfall.interval(level)
        return 1 - high, 1 - low

    return Resampled(np.round(1 - shortfall.draws, 12), shortfall.families, interval)


class _Range(NamedTuple):
    """The range of the groups' means in one comparison."""

    draws: Array
    families: float
    errors: Array
    """In each draw, the largest error of any pair of groups."""


def _largest(table: Observations, measure: str, unit_of: Callable[[Array], Array], most: float) -> Resampled:
    """The margin is Tukey's: it holds for all pairs at once, so a fair model's interval reaches 0 with any groups."""
    values, ranges = table.column(measure), []
    by_group = means(values, table.family, table.group, len(table.groups))
    unseen_gap = bootstrap.extremes_of(table.range_by_set(values), table.bounds(measure) and SHARE)[1]
    for comparison in table.comparisons:
        groups = [group for group in comparison if by_group.families[group]]
        draws = by_group.draws[:, groups]
        if len(groups) > 1 and (unit := unit_of(draws))[0]:
            families = by_group.families[groups].min()
            errors = np.ptp(np.nan_to_num(draws[1:] - draws[0]), axis=1) + bootstrap.unseen_share(families) * unseen_gap
            spread = np.fmax.reduce(draws, axis=1) - np.fmin.reduce(draws, axis=1)
            ranges.append(_Range(bootstrap.ratio(spread, unit), families, errors / unit[0]))
    if not ranges:
        return UNDEFINED
    widest = max(ranges, key=lambda found: (found.draws[0], found.families))
    # A comparison of a few families would stretch the interval over everything. The verdict lists it as untested.
    ranges = [found for found in ranges if found is widest or found.families >= FEWEST_FAMILIES]

    def interval(level: float) -> Bounds:
        gaps = np.array([found.draws[0] for found in ranges])
        margins = np.array([np.quantile(found.errors, 1 - level / len(ranges)) for found in ranges])
        return float(max(0, *(gaps - margins))), float(min(most, max(gaps + margins)))

    return Resampled(np.fmax.reduce([found.draws for found in ranges]), widest.families, interval)
