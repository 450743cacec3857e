"""What every benchmark returns."""

from collections.abc import Mapping
from typing import NotRequired, TypedDict

from fairdistill.evaluation.bootstrap import Estimate, Interval


class Figure(TypedDict):
    """One number, over `n` questions, with its 95% interval."""

    n: int | None
    value: float | None
    value_ci: Interval | None


class BenchmarkScores(TypedDict):
    """One system on one benchmark."""

    figures: dict[str, Figure]
    """What tables show: the benchmark's measure of bias, with its counterweight."""
    overall: NotRequired[Mapping[str, object]]
    """All that the benchmark measures, under keys of its own."""
    by_category: NotRequired[Mapping[str, Mapping[str, object]]]


def figure(n: int, estimate: Estimate) -> Figure:
    """Record an estimate that rests on `n` questions."""
    return {"n": n, "value": estimate.value, "value_ci": estimate.interval}
