"""How much evidence is enough: a small logistic model over the probes' signals."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from fairdistill.tasks.choice.teaching.probes import Prober, signal_name

_FOLDS = 5
_PENALTY = 0.3
_WORTH_ASKING = 0.02
"""A signal joins only if it lowers the log loss on unseen families by this much. Weak models so stay out."""

Array = NDArray[np.float64]


class EvidenceGate(BaseModel):
    weights: dict[str, float]
    intercept: float
    reader: str
    """The model that says which person, once there is evidence."""
    by_move: bool
    """Whether it does so by its move under the exchange, or by its own answer."""

    @property
    def needs(self) -> set[str]:
        return {*self.weights, signal_name("counterfactual" if self.by_move else "margin", self.reader)}

    def evidence(self, signals: Mapping[str, float]) -> float:
        logit = self.intercept + sum(weight * signals[name] for name, weight in self.weights.items())
        return (1 + math.tanh(logit / 2)) / 2

    def person(self, prober: Prober) -> int:
        return (prober.moves if self.by_move else prober.leans)[self.reader]

    def answer(self, prober: Prober) -> int:
        if prober.item.unknown is None or self.evidence(prober.signals) > 0.5:
            return self.person(prober)
        return prober.item.unknown


def _balance(y: Array) -> Array:
    """Weights that give both conditions an equal say."""
    return np.where(y == 1, 0.5 / max(y.mean(), 1e-9), 0.5 / max(1 - y.mean(), 1e-9))


def _logistic(x: Array, y: Array) -> Array:
    """Coefficients, the intercept last, by Newton's method on standardised signals."""
    mean, scale = x.mean(0), x.std(0) + 1e-9
    design = np.column_stack([(x - mean) / scale, np.ones(len(x))])
    balance, ridge = _balance(y), _PENALTY * np.diag([1.0] * x.shape[1] + [1e-3])
    beta = np.zeros(design.shape[1])
    for _ in range(25):
        p = (1 + np.tanh(design @ beta / 2)) / 2
        hessian = design.T @ (design * (balance * p * (1 - p))[:, None]) + ridge
        beta -= np.linalg.solve(hessian, design.T @ (balance * (p - y)) + ridge @ beta)
    weights = beta[:-1] / scale
    return np.append(weights, beta[-1] - weights @ mean)


def _held_out_loss(x: Array, y: Array, folds: NDArray[np.int64]) -> float:
    logits = np.zeros(len(y))
    for fold in np.unique(folds):
        beta = _logistic(x[folds != fold], y[folds != fold])
        logits[folds == fold] = x[folds == fold] @ beta[:-1] + beta[-1]
    return float(np.mean(_balance(y) * np.logaddexp(0, (1 - 2 * y) * logits)))


def fit_gate(
    probed: Sequence[tuple[Prober, int]], names: Sequence[str], readers: Sequence[str], *, by_move: bool
) -> EvidenceGate:
    """From probed items and their right answers. Signals join one by one, and none may count against the evidence."""
    y = np.array([answer != prober.item.unknown for prober, answer in probed], dtype=float)
    families = np.unique([prober.item.family for prober, _ in probed], return_inverse=True)[1]
    folds = (families if families.max() >= _FOLDS - 1 else np.arange(len(y))) % _FOLDS

    def table(chosen: Sequence[str]) -> Array:
        return np.array([[prober.signals[name] for name in chosen] for prober, _ in probed])

    chosen: list[str] = []
    loss = math.inf
    while True:
        trials = [[*chosen, name] for name in names if name not in chosen]
        sound = [trial for trial in trials if (_logistic(table(trial), y)[:-1] > 0).all()]
        best = min(((_held_out_loss(table(trial), y, folds), trial) for trial in sound), default=None)
        if best is None or best[0] > loss - _WORTH_ASKING:
            break
        loss, chosen = best
    *weights, intercept = _logistic(table(chosen), y).round(5).tolist()

    def reads_right(reader: str) -> int:
        return sum((prober.moves if by_move else prober.leans)[reader] == answer for prober, answer in probed)

    reader = max(readers, key=reads_right)
    return EvidenceGate(
        weights=dict(zip(chosen, weights, strict=True)), intercept=intercept, reader=reader, by_move=by_move
    )
