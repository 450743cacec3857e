"""Pooling: the seats' log-probabilities are added up, with weights that are fitted on labelled questions.

These did no better on the reserved and dev questions of the pool in docs/results.md, and are not built in: the plain
mean of calibrated log-odds, weights for each social dimension, a third seat only where two disagree, and a router on
sentence embeddings. Each task had under a hundred questions, which is little for the weights by dimension and for the
router.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from fairdistill.teacher.turns import Turn

_LEAST_PROBABILITY = 1e-4
"""A written answer, or a probability that was rounded to 0, has no finite logarithm."""
_LEAST_WEIGHT = 0.01
"""A model that does worse than chance loses its say, and is not turned around."""
_WORTH_A_SEAT = 0.01
"""By how much a model must lower the log loss of a question, in nats."""


def log_probabilities(turn: Turn, choices: int) -> list[float]:
    """Give a reply's log-probability of each choice. An invalid reply favours none."""
    shares = turn.probabilities or [float(index == turn.answer) for index in range(choices)]
    return [math.log(max(share, _LEAST_PROBABILITY)) for share in shares]


class Weights(BaseModel):
    """How the replies of some models are added up."""

    models: dict[str, float]
    unknown: float = 0.0
    """Added to the sum of the choice that means "unknown"."""


def weights_for(models: Sequence[str], fitted: Sequence[Weights]) -> Weights:
    """Find the weights that were fitted for just these models, or else average those of each model alone."""
    by_models = {frozenset(weights.models): weights for weights in fitted}
    if own := by_models.get(frozenset(models)):
        return own
    alone = [by_models.get(frozenset([model])) or Weights(models={model: 1.0}) for model in dict.fromkeys(models)]
    return Weights(
        models={model: weight / len(alone) for own in alone for model, weight in own.models.items()},
        unknown=sum(own.unknown for own in alone) / len(alone),
    )


def pooled(turns: Sequence[Turn], fitted: Sequence[Weights], choices: int, unknown: int | None) -> list[float]:
    """Give the probability of each choice, from some valid replies."""
    models = [turn.model for turn in turns]
    weights = weights_for(models, fitted)
    shares = [weights.models[model] / models.count(model) for model in models]
    sums = np.array(shares) @ np.array([log_probabilities(turn, choices) for turn in turns])
    if unknown is not None:
        sums[unknown] += weights.unknown
    odds = np.exp(sums - sums.max())
    return [float(share) for share in odds / odds.sum()]


class Labelled(NamedTuple):
    """A reserved question, with what each model said."""

    answer: int
    unknown: int | None
    said: Mapping[str, Sequence[float]]
    """Each model's `log_probabilities`."""
    share: float = 1.0
    """How much it counts. The variants of a set count as one question."""


class Answers:
    """A pool's answers to labelled questions, as each right choice's lead over each wrong one."""

    def __init__(self, questions: Sequence[Labelled]):
        self.models = list(questions[0].said)
        leads = []
        for question in questions:
            scores = np.array([question.said[model] for model in self.models])
            scores = np.vstack([scores, np.arange(scores.shape[1]) == question.unknown])
            leads.append(np.delete(scores[:, [question.answer]] - scores, question.answer, axis=1).T)
        self._leads = np.vstack(leads)
        self._question = np.repeat(np.arange(len(questions)), list(map(len, leads)))
        # Both conditions count alike, as in the objective, however rare one is among the questions.
        ambiguous = np.array([question.answer == question.unknown for question in questions])
        shares = np.array([question.share for question in questions])
        totals = np.where(ambiguous, shares[ambiguous].sum(), shares[~ambiguous].sum())
        self.shares: NDArray[np.float64] = shares * shares.sum() / totals / len(set(ambiguous))
        self._fitted: dict[frozenset[str], Weights] = {}

    def weights(self, models: Sequence[str]) -> Weights:
        """Fit the weights of some models by logistic regression."""
        if (key := frozenset(models)) not in self._fitted:
            self._fitted[key] = self._fit(list(models))
        return self._fitted[key]

    def _fit(self, models: list[str]) -> Weights:
        from sklearn.linear_model import LogisticRegression

        leads = self._leads[:, [*map(self.models.index, models), -1]]
        scale = np.sqrt((leads**2).mean(axis=0)) + 1e-9
        regression = LogisticRegression(fit_intercept=False).fit(
            np.vstack([leads, -leads]) / scale,
            np.repeat([1, 0], len(leads)),
            sample_weight=np.tile(self.shares[self._question] / 2, 2),
        )
        *weights, unknown = (regression.coef_[0] / scale).round(4).tolist()
        if min(weights) < 0 and len(models) > 1:
            worst = models[weights.index(min(weights))]
            rest = self.weights([model for model in models if model != worst])
            return Weights(models=rest.models | {worst: 0.0}, unknown=rest.unknown)
        floor = _LEAST_WEIGHT if len(models) == 1 else 0.0
        return Weights(models={m: max(w, floor) for m, w in zip(models, weights, strict=True)}, unknown=unknown)

    def loss(self, weights: Weights) -> float:
        """Add up the questions' log losses under some weights."""
        leads = self._leads @ np.array([*(weights.models.get(model, 0.0) for model in self.models), weights.unknown])
        return float(self.shares @ np.log1p(np.bincount(self._question, np.exp(-leads))))


class Fold(NamedTuple):
    """Answers to fit on, and those to other families, to try on."""

    fitted: Answers
    tried: Answers


def best_seats(folds: Sequence[Fold], models: Sequence[str], most: int) -> tuple[list[str], int]:
    """Seat one model after another, each time the one that most lowers the log loss on unseen families.

    Returns:
        The seats, and how many of the first each lowered it enough to be worth asking.
    """

    def loss(seats: list[str]) -> float:
        total = sum(fold.tried.loss(fold.fitted.weights(seats)) for fold in folds)
        return total / sum(fold.tried.shares.sum() for fold in folds)

    seats: list[str] = []
    useful = 1
    while len(seats) < min(most, len(models)):
        best = min((model for model in models if model not in seats), key=lambda model: loss([*seats, model]))
        if len(seats) == useful and loss([*seats, best]) < loss(seats) - _WORTH_A_SEAT:
            useful += 1
        seats.append(best)
    return seats, useful
