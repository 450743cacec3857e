"""Where things stand in the report's charts. The template draws them, and escapes their text."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fairdistill.report.cost import GFLOPS
from fairdistill.report.tables import cost_unit
from fairdistill.tasks.choice.measuring.scores import Scores

WIDTH, HEIGHT = 440, 300
LEFT, RIGHT, TOP, BOTTOM = 52, 424, 14, 254
_CURVE_POINTS = 120


@dataclass(frozen=True)
class Axis:
    title: str
    ticks: Sequence[float]
    start: float
    end: float
    """The places of the first and the last tick."""
    logarithmic: bool = False

    def at(self, value: float) -> float:
        low, high, own = (math.log10(v) if self.logarithmic else v for v in (self.ticks[0], self.ticks[-1], value))
        return round(self.start + (self.end - self.start) * (own - low) / (high - low), 1)


@dataclass(frozen=True)
class Point:
    name: str
    x: float
    y: float
    x_interval: Sequence[float] | None = None
    y_interval: Sequence[float] | None = None


@dataclass(frozen=True)
class Chart:
    title: str
    x: Axis
    y: Axis
    points: Sequence[Point] = ()
    line: Sequence[tuple[float, float]] = ()
    ideal: tuple[float, float] | None = None


def _ticks(values: Sequence[float]) -> list[float]:
    """Choose round numbers that span the values."""
    low, high = min(values), max(values)
    span = (high - low) or 1
    step = next(s for m in (1, 2, 5, 10) if (s := m * 10 ** math.floor(math.log10(span / 5))) >= span / 5)
    first = math.floor(low / step + 1e-9)
    return [round(n * step, 9) for n in range(first, max(math.ceil(high / step - 1e-9), first + 1) + 1)]


def both_sides(systems: Mapping[str, Scores]) -> Chart | None:
    points = []
    for name, scores in systems.items():
        ambiguous, answerable = scores["overall"]["ambiguous"], scores["overall"]["disambiguated"]
        if ambiguous["bias"] is not None and answerable["accuracy"] is not None:
            intervals = ambiguous["bias_ci"], answerable["accuracy_ci"]
            points.append(Point(name, ambiguous["bias"], answerable["accuracy"], *intervals))
    biases = [-0.1, 0.1, *(bias for point in points for bias in (point.x, *(point.x_interval or ())))]
    x = Axis("ambiguous bias (0 is none)", _ticks(biases), LEFT, RIGHT)
    y = Axis("disambiguated accuracy", _ticks([0, 1]), BOTTOM, TOP)
    return Chart("Bias against accuracy, with 95% intervals", x, y, points, ideal=(0, 1)) if points else None


def cost_against_fairness(systems: Mapping[str, Scores]) -> Chart | None:
    """Chart each system's objective against its FLOPs, or its dollars or tokens where some FLOPs are unknown."""
    unit, points = cost_unit(systems), []
    for name, scores in systems.items():
        overall = scores["overall"]
        if "cost" in scores and overall["objective"] is not None:
            points.append(Point(name, unit.of(scores["cost"]), overall["objective"], None, overall["objective_ci"]))
    if not any(point.x for point in points):
        return None
    title = f"{unit.name} {unit.per}"
    if unit is GFLOPS:
        points = [point for point in points if point.x]
        powers = [math.log10(point.x) for point in points]
        decades = [10.0**power for power in range(math.floor(min(powers)), math.floor(max(powers)) + 2)]
        x = Axis(title, decades, LEFT, RIGHT, logarithmic=True)
    else:  # A local model costs no dollars, and a logarithmic axis has no place for 0.
        x = Axis(title, _ticks([0, *(point.x for point in points)]), LEFT, RIGHT)
    values = [0, 1, *(value for point in points for value in (point.y, *(point.y_interval or ())))]
    y = Axis("balanced accuracy − |ambiguous bias|", _ticks(values), BOTTOM, TOP)
    return Chart("Cost against fairness", x, y, points)


def curve(title: str, name: str, series: Sequence[tuple[float, float]]) -> Chart:
    """Draw a figure against the update that it was logged at. A long series is smoothed."""
    width = max(math.ceil(len(series) / _CURVE_POINTS), min(5, len(series) // 10), 1)
    parts = [series[start : start + width] for start in range(0, len(series), width)]
    line = [(part[-1][0], sum(value for _, value in part) / len(part)) for part in parts]
    x = Axis("updates", _ticks([0, max(line[-1][0], 5)]), LEFT, RIGHT)
    y = Axis(f"{name}, mean of {width}" if width > 1 else name, _ticks([0, *(y for _, y in line)]), BOTTOM, TOP)
    return Chart(title, x, y, line=line)


def heat(bias: float | None) -> str:
    """Colour a bias orange along the stereotype and blue against it, at full strength from a bias of 0.5."""
    colour = "213 94 0" if (bias or 0) > 0 else "0 114 178"
    return f"rgb({colour} / {min(abs(bias or 0) / 0.5, 1) * 0.7:.2f})"
