"""95% intervals from draws of whole families, since the items of one family are not independent."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

DRAWS = 512

Array = NDArray[np.float64]


def resampled(values: Array, families: Sequence[str]) -> Array:
    """Column sums of an (items, columns) table: first of the items as they are, then of each draw.

    The draws depend on the families alone, so two systems on the same items are compared on the same draws. A single
    family gives no draws.
    """
    names, index = np.unique(np.array(families, dtype=str), return_inverse=True)
    sums = np.zeros((len(names), values.shape[1]))
    np.add.at(sums, index, values)
    totals = [sums.sum(0)]
    if len(names) > 1:
        draw = np.random.default_rng(0)
        totals += [sums[draw.integers(len(names), size=len(names))].sum(0) for _ in range(DRAWS)]
    return np.array(totals)


def ratio(top: Array, bottom: Array) -> Array:
    return np.divide(top, bottom, out=np.full(top.shape, np.nan), where=bottom != 0)


def estimate(name: str, draws: Array) -> dict[str, float | list[float] | None]:
    """`name` and `name_ci`, from a statistic over what `resampled` gives. What is undefined is None."""
    value, rest = draws[0], draws[1:][~np.isnan(draws[1:])]
    if np.isnan(value):
        return {name: None, f"{name}_ci": None}
    return {name: float(value), f"{name}_ci": np.percentile(rest, [2.5, 97.5]).tolist() if len(rest) else None}


def mean(name: str, values: Sequence[float], families: Sequence[str]) -> dict[str, float | list[float] | None]:
    total, count = resampled(np.column_stack([values, np.ones(len(values))]), families).T
    return {"n": len(values)} | estimate(name, ratio(total, count))
