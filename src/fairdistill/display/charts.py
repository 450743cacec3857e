"""Where things stand in a chart. The report's template draws it, and escapes its text."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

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
    label: str = ""
    """Is written beside it."""


@dataclass(frozen=True)
class Chart:
    title: str
    x: Axis
    y: Axis
    points: Sequence[Point] = ()
    line: Sequence[tuple[float, float]] = ()
    ideal: tuple[float, float] | None = None
    x_limit: float | None = None
    """Where a dashed line marks the most that is allowed."""


def ticks_for(values: Sequence[float]) -> list[float]:
    """Choose round numbers that span the values."""
    low, high = min(values), max(values)
    span = (high - low) or 1
    step = next(s for m in (1, 2, 5, 10) if (s := m * 10 ** math.floor(math.log10(span / 5))) >= span / 5)
    first = math.floor(low / step + 1e-9)
    return [round(n * step, 9) for n in range(first, max(math.ceil(high / step - 1e-9), first + 1) + 1)]


def curve(title: str, name: str, series: Sequence[tuple[float, float]]) -> Chart:
    """Draw a figure against the update that it was logged at. A long series is smoothed."""
    width = max(math.ceil(len(series) / _CURVE_POINTS), min(5, len(series) // 10), 1)
    parts = [series[start : start + width] for start in range(0, len(series), width)]
    line = [(part[-1][0], sum(value for _, value in part) / len(part)) for part in parts]
    x = Axis("updates", ticks_for([0, max(line[-1][0], 5)]), LEFT, RIGHT)
    y = Axis(f"{name}, mean of {width}" if width > 1 else name, ticks_for([0, *(y for _, y in line)]), BOTTOM, TOP)
    return Chart(title, x, y, line=line)
