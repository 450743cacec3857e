"""How replies to an item become one answer: a vote over its choices, or their pooled probabilities."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from fairdistill.teacher.panel import Decision, Panel, Steps
from fairdistill.teacher.pooling import Weights, pooled
from fairdistill.teacher.turns import Turn


@dataclass(frozen=True)
class Vote:
    """The aggregator of items and decisions. Invalid replies have no vote."""

    weights: Sequence[Weights] = ()
    """Those that were fitted for `pooling`. Without them, a weighted vote goes by each model's accuracy."""

    def is_valid(self, turn: Turn) -> bool:
        return turn.answer is not None

    def adopt(self, panel: Panel, turn: Turn) -> Decision:
        return Decision(turn.answer, _distribution(panel, turn), consensus=self.is_valid(turn))

    def combine(self, panel: Panel, turns: Sequence[Turn], *, weighted: bool) -> Steps[Decision]:
        yield from ()  # Counting votes asks no model.
        if weighted and self.weights and (valid := list(filter(self.is_valid, turns))):
            shares = pooled(valid, self.weights, len(panel.item.choices), panel.item.unknown)
            # Pooling gains where the seats disagree, so its consensus is a share of the probability and not of them.
            return Decision(shares.index(max(shares)), shares, max(shares) > panel.config.threshold)
        if weighted and panel.accuracy:
            return _decide(panel, turns, _weighted_totals(panel, turns))
        votes = Counter(turn.answer for turn in turns)
        return _decide(panel, turns, [float(votes[index]) for index in range(len(panel.item.choices))])


def _distribution(panel: Panel, turn: Turn) -> Sequence[float]:
    return turn.probabilities or [float(index == turn.answer) for index in range(len(panel.item.choices))]


def _weighted_totals(panel: Panel, turns: Sequence[Turn]) -> list[float]:
    count = len(panel.item.choices)
    totals = [0.0] * count
    for turn in turns:
        # The log-odds of being right against chance, which is the best weight for independent voters.
        accuracy = min(max(panel.accuracy[turn.model], 0.01), 0.99)
        weight = max(math.log((count - 1) * accuracy / (1 - accuracy)), 0.01)
        totals = [total + weight * p for total, p in zip(totals, _distribution(panel, turn), strict=True)]
    return totals


def _decide(panel: Panel, turns: Sequence[Turn], totals: Sequence[float]) -> Decision:
    """Pick the choice with the highest total. A tie goes to the best-ranked model among those that gave a tied one."""
    if not any(totals):
        return Decision(None, totals, consensus=False)
    tied = [index for index, total in enumerate(totals) if math.isclose(total, max(totals))]
    ranked = sorted(turns, key=lambda turn: turn.seat or 0)
    answer = next((turn.answer for turn in ranked if turn.answer in tied), tied[0])
    agreeing = sum(turn.answer == answer for turn in turns)
    distribution = [total / sum(totals) for total in totals]
    return Decision(answer, distribution, agreeing / len(turns) > panel.config.threshold)
