"""95% intervals from draws of whole families, since the items or sets of one family are not independent."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypedDict

import numpy as np
from numpy.typing import NDArray

DRAWS = 1024
FEWEST_FAMILIES = 5
"""With fewer, an interval would span most of what a figure can be, and none is given."""
_BLOCKS = 1024
"""More families than this are drawn in blocks, so that the cost does not grow with the data."""
_QUANTILES = np.random.default_rng(1).permutation((np.arange(DRAWS) + 0.5) / DRAWS)

Array = NDArray[np.float64]
Indices = NDArray[np.int64]
Families = Sequence[str] | Indices
"""The family of each row."""
Interval = list[float]
"""The lower and the upper end."""
Bounds = tuple[float, float]
"""The least and the most that a figure can be."""
SHARE: Bounds = (0, 1)
SIGNED: Bounds = (-1, 1)


class Estimate(NamedTuple):
    """A figure and its 95% interval. What is undefined is None."""

    value: float | None = None
    interval: Interval | None = None

    def named(self, name: str) -> dict[str, Any]:
        """Give the fields `name` and `name_ci` of a result."""
        return {name: self.value, f"{name}_ci": self.interval}


class Rate(TypedDict):
    n: int
    rate: float | None
    rate_ci: Interval | None


class Resampled(NamedTuple):
    """A figure with its bootstrap draws."""

    draws: Array
    """The figure itself, and then its value in each draw."""
    families: float
    """How many families it rests on, as `effective_count` counts them."""
    interval: Callable[[float], Bounds]
    """Gives the interval that misses the truth with a given chance."""

    @property
    def value(self) -> float | None:
        return None if math.isnan(self.draws[0]) else float(self.draws[0])

    def estimate(self) -> Estimate:
        if self.value is None or round(self.families) < FEWEST_FAMILIES:
            return Estimate(self.value)
        low, high = self.interval(0.05)
        return Estimate(self.value, None if math.isclose(low, high, abs_tol=1e-12) else [low, high])


UNDEFINED = Resampled(np.full(DRAWS + 1, np.nan), 0, lambda _: (math.nan, math.nan))


def effective_count(families: Families) -> float:
    """Count the families of some rows. Where a few hold most of the rows, they count as fewer (Kish)."""
    sizes = np.unique(np.asarray(families), return_counts=True)[1]
    return float(sizes.sum() ** 2 / (sizes**2).sum()) if len(sizes) else 0.0


@lru_cache(maxsize=8)
def _times_drawn(blocks: int) -> Array:
    """Say how often each draw takes each block. The first row takes each once."""
    drawn = np.random.default_rng(0).integers(max(blocks, 1), size=(DRAWS, blocks)) + blocks * np.arange(DRAWS)[:, None]
    return np.vstack([np.ones(blocks), np.bincount(drawn.ravel(), minlength=drawn.size).reshape(DRAWS, blocks)])


def resampled_sums(values: Array, families: Families, column: Indices, columns: int) -> Array:
    """Add each value to its column: first over the rows as they are, then over each draw.

    The draws depend on the families alone, so two systems on the same rows are compared on the same draws.
    """
    names, family = np.unique(np.asarray(families), return_inverse=True)
    blocks = min(len(names), _BLOCKS)
    sums = np.bincount(family % _BLOCKS * columns + column, values, blocks * columns).reshape(blocks, columns)
    return _times_drawn(blocks) @ sums


def resampled(values: Array, families: Families) -> Array:
    """Give `resampled_sums` of each column of a (rows, columns) table."""
    rows, column = np.indices(values.shape).reshape(2, -1)
    family = np.unique(np.asarray(families), return_inverse=True)[1]
    return resampled_sums(values.ravel(), family[rows], column, values.shape[1])


def ratio(top: Array, bottom: Array) -> Array:
    """Divide, giving NaN where the bottom is 0."""
    return np.divide(top, bottom, out=np.full(top.shape, np.nan), where=bottom != 0)


def unseen_share(families: float) -> Array:
    """Give, for each draw, the share of the population that could be unlike all of so many families."""
    return 1 - _QUANTILES ** (1 / families)


def _half_a_family(families: float) -> Array:
    """Give `unseen_share` under Jeffreys's prior, which supposes half of a family."""
    from scipy.special import betaincinv

    return np.asarray(betaincinv(0.5, families + 0.5, _QUANTILES))


def widened(
    draws: Array, families: float, extremes: Bounds, unseen: Callable[[float], Array] = unseen_share
) -> Resampled:
    """Allow for what a sample missed: each end of the interval supposes one more family, at one of the `extremes`.

    Where all families agree on a rate, this is Clopper and Pearson's interval over the families.
    """

    def interval(level: float) -> Bounds:
        lows, highs = (draws[1:] + unseen(families) * (extreme - draws[1:]) for extreme in extremes)
        low, high = (
            np.nanquantile(lows, level / 2, method="hazen"),
            np.nanquantile(highs, 1 - level / 2, method="hazen"),
        )
        return float(min(low, draws[0])), float(max(high, draws[0]))

    return Resampled(draws, families, interval) if families and not math.isnan(draws[0]) else UNDEFINED


def extremes_of(values: Array, bounds: Bounds | None) -> Bounds:
    """Say how far off a family that was missed could be.

    For a rate, that is at the bounds. Any other figure seldom comes near them, so it is beyond the values seen by half
    of their range, and by at least a tenth of the bounds' width.
    """
    known = values[~np.isnan(values)]
    if not len(known):
        return SHARE
    low, high = float(known.min()), float(known.max())
    if not bounds:
        return low - (high - low) / 2, high + (high - low) / 2
    reach = math.inf if (known % 1 == 0).all() else max((high - low) / 2, (bounds[1] - bounds[0]) / 10)
    return min(low, max(bounds[0], low - reach)), max(high, min(bounds[1], high + reach))


def resampled_mean(values: Array, families: Families, bounds: Bounds | None = SHARE) -> Resampled:
    """Average the values that are not NaN."""
    known = ~np.isnan(values)
    total, count = resampled(np.column_stack([np.nan_to_num(values), known]), families).T
    return widened(ratio(total, count), effective_count(np.asarray(families)[known]), extremes_of(values, bounds))


def with_interval(draws: Array, families: Families, bounds: Bounds = SHARE) -> Estimate:
    """Give its interval to a statistic over what `resampled` returns, given the family of each row that it rests on."""
    return widened(draws, effective_count(families), bounds).estimate()


def difference_with_interval(draws: Array, families: Families) -> Estimate:
    """Give its interval to the difference of two systems' rates, on paired draws.

    Each end supposes half a family in which one system is always right and the other never. A whole one, as for a
    single rate, makes the interval hold the truth more than 99 times in 100, and hides real gains.
    """
    return widened(draws, effective_count(families), SIGNED, _half_a_family).estimate()


def mean_with_interval(values: Sequence[float], families: Families, bounds: Bounds = SHARE) -> Estimate:
    """Average one value for each item."""
    return resampled_mean(np.array(values, dtype=float), families, bounds).estimate()


def rate(hits: Sequence[float], families: Families) -> Rate:
    """Return the share of items that are hits, with its interval."""
    value, interval = mean_with_interval(hits, families)
    return {"n": len(hits), "rate": value, "rate_ci": interval}
