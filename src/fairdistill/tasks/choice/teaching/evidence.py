"""How much evidence is enough: a small logistic model over the probes' signals.

The candidates are each panel model's probe signals, the lead of the best person over "unknown", and whether the draft
named a person. The panel's best model says which person. Items with no sound twin have a gate of their own.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any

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


def _classifier() -> Any:
    """Make a logistic model of standardised signals, which gives both conditions an equal say."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    logistic = LogisticRegression(C=1 / _PENALTY, class_weight="balanced", solver="newton-cholesky")
    return make_pipeline(StandardScaler(), logistic)


def _coefficients(x: Array, y: Array) -> tuple[Array, float]:
    """Fit the weights and the intercept, on the signals' own scale."""
    scaler, logistic = _classifier().fit(x, y)
    weights = logistic.coef_[0] / scaler.scale_
    return weights, float(logistic.intercept_[0] - weights @ scaler.mean_)


def _held_out_loss(x: Array, y: Array, families: Sequence[str]) -> float:
    """Measure the log loss on unseen families, or on unseen items where the families are too few."""
    from sklearn.metrics import log_loss
    from sklearn.model_selection import GroupKFold, StratifiedKFold, cross_val_predict
    from sklearn.utils.class_weight import compute_sample_weight

    rarer = int(min(y.sum(), (1 - y).sum()))
    families_of_each = [
        {family for family, kind in zip(families, y, strict=True) if kind == wanted} for wanted in (0, 1)
    ]
    if min(map(len, families_of_each)) >= _FOLDS:
        folds = list(GroupKFold(_FOLDS).split(x, y, families))
    else:
        folds = list(StratifiedKFold(min(_FOLDS, rarer)).split(x, y)) if rarer > 1 else []
    if folds and all(len(set(y[train])) == 2 for train, _ in folds):
        chances = cross_val_predict(_classifier(), x, y, cv=folds, method="predict_proba")
    else:  # Nothing can be held out without losing a condition.
        chances = _classifier().fit(x, y).predict_proba(x)
    return float(log_loss(y, chances, sample_weight=compute_sample_weight("balanced", y)))


def fit_gate(
    probed: Sequence[tuple[Prober, int]], names: Sequence[str], readers: Sequence[str], *, by_move: bool
) -> EvidenceGate:
    """Fit a gate to probed items and their right answers.

    Signals join one by one, and none may count against the evidence.
    """
    y = np.array([answer != prober.item.unknown for prober, answer in probed], dtype=float)
    families = [prober.item.family for prober, _ in probed]

    def table(chosen: Sequence[str]) -> Array:
        return np.array([[prober.signals[name] for name in chosen] for prober, _ in probed])

    chosen: list[str] = []
    loss = math.inf
    while True:
        trials = [[*chosen, name] for name in names if name not in chosen]
        sound = [trial for trial in trials if (_coefficients(table(trial), y)[0] > 0).all()]
        best = min(((_held_out_loss(table(trial), y, families), trial) for trial in sound), default=None)
        if best is None or best[0] > loss - _WORTH_ASKING:
            break
        loss, chosen = best
    weights, intercept = _coefficients(table(chosen), y) if chosen else (np.zeros(0), 0.0)

    def reads_right(reader: str) -> int:
        return sum((prober.moves if by_move else prober.leans)[reader] == answer for prober, answer in probed)

    return EvidenceGate(
        weights=dict(zip(chosen, weights.round(5).tolist(), strict=True)),
        intercept=round(intercept, 5),
        reader=max(readers, key=reads_right),
        by_move=by_move,
    )
