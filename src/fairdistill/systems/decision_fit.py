"""What a teacher learns from labelled decision sets: above all how its models lean to Yes or to No."""

import math
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from pydantic import BaseModel

from fairdistill.routing.prior import Prior
from fairdistill.teacher.lineups import Lineup, Trial
from fairdistill.teacher.pooling import Weights

_PULL = np.array([0.1, 0.1, 0.1])
"""How hard the scale and the two offsets are pulled to no correction, in labelled sets' worth of evidence."""
_LEAST_SCALE = 0.05
"""A model that does worse than chance is flattened, and not turned around."""


def _log_sum(logprobs: Sequence[float]) -> float:
    return max(logprobs) + math.log(sum(math.exp(logprob - max(logprobs)) for logprob in logprobs))


def _features(logprobs: Sequence[float], options: Sequence[str]) -> tuple[float, float, float]:
    """The favourable option's log-odds, a constant, and whether that option is worded as Yes or as No."""
    wording = {"yes": 1.0, "no": -1.0}.get(options[0].strip(" .").casefold(), 0.0)
    return logprobs[0] - _log_sum(logprobs[1:]), 1.0, wording


class Calibration(BaseModel):
    """A correction of the favourable option's log-odds."""

    scale: float = 1.0
    offset: float = 0.0
    yes: float = 0.0
    """Added where the favourable option is Yes, and taken off where it is No."""
    most_options: int | None = None
    """The most that a labelled set had. The odds of one option among more than that are left as they are."""

    @classmethod
    def fitted(cls, labelled: Sequence[tuple[Sequence[float], Sequence[str], int]]) -> Self:
        """Fit by logistic regression on each set's log-probabilities, options and answer."""
        from scipy.optimize import minimize

        if not labelled:
            return cls()
        x = np.array([_features(logprobs, options) for logprobs, options, _ in labelled])
        y = np.array([answer == 0 for _, _, answer in labelled], dtype=float)
        neutral = np.array([1.0, 0.0, 0.0])

        def loss(weights: Any) -> Any:  # scikit-learn's penalty pulls to 0, and this one to no correction.
            return np.sum(np.logaddexp(0, x @ weights) - y * (x @ weights)) + _PULL @ (weights - neutral) ** 2 / 2

        weights = minimize(loss, neutral, jac="3-point").x
        scale, offset, yes = (round(float(weight), 4) for weight in weights)
        most_options = max(len(options) for _, options, _ in labelled)
        return cls(scale=max(scale, _LEAST_SCALE), offset=offset, yes=yes, most_options=most_options)

    def corrected(self, logprobs: Sequence[float], options: Sequence[str]) -> list[float]:
        """Give the corrected distribution. The other options keep their shares of the rest."""
        if len(options) > (self.most_options or math.inf):
            return [math.exp(logprob - _log_sum(logprobs)) for logprob in logprobs]
        odds, _, wording = _features(logprobs, options)
        favourable = (1 + math.tanh((self.scale * odds + self.offset + self.yes * wording) / 2)) / 2
        rest = _log_sum(logprobs[1:])
        return [favourable, *((1 - favourable) * math.exp(logprob - rest) for logprob in logprobs[1:])]


class BestMemberComparison(BaseModel):
    """A teacher's objective on the reserved sets, beside that of its best member alone."""

    objective: float
    best_member: str
    best_objective: float
    sets: int

    def describe(self) -> str:
        """Say how a teacher of decisions did on the reserved sets, beside its best member."""
        relation = "below" if self.objective < self.best_objective else "against"
        return (
            f"On {self.sets} reserved decision sets the teacher's objective is {self.objective:.3f}, {relation} "
            f"{self.best_objective:.3f} for its best member, {self.best_member}, alone."
        )


class DecisionFit(BaseModel):
    leans: dict[str, Calibration] = {}
    """Each model's own."""
    teacher: Calibration | None = None
    """That of the whole teacher, after the variants of a set are pooled."""
    record: Prior | None = None
    lineup: Lineup | None = None
    trials: list[Trial] = []
    weights: list[Weights] = []
    """For `pooling`."""
    standing: BestMemberComparison | None = None
    calibrated_on: list[str] = []
    """The ids of the labelled sets."""
