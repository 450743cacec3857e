"""The consistency loss: the variants of a set are computed in one batch, and held to one another."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import torch

from fairdistill.engines.trees import common_length
from fairdistill.training.targets import Target

COLUMNS = ("set", "consistency")
Rows = list[dict[str, Any]]
Sets = Sequence[tuple[range, float]]
"""The rows of each set in a batch, with its weight."""

SHARED_TOKENS = 12
"""Hidden states are compared on at most this many tokens at the end of the prompt, and as many of the reply."""
SPREAD_WEIGHT, MOVE_WEIGHT = 0.3, 0.03
_LEAST_SPREAD = 1e-4
"""As a share of a state's mean square. Below it, what the variants differ by is mostly rounding."""


def has_sets(dataset: Any) -> bool:
    return "set" in (getattr(dataset, "column_names", None) or ()) and any(dataset["set"])


class WholeSets:
    """A collator that turns the first row of a set into all of its rows.

    A trainer draws from `leaders`, where a set is one row. So no batch size and no number of processes parts a set.
    """

    def __init__(self, dataset: Any, collate: Callable[[Rows], Any]):
        self._dataset, self._collate = dataset, collate
        self._members: dict[str, list[int]] = defaultdict(list)
        drawn = []
        for place, name in enumerate(dataset["set"]):
            if not name or name not in self._members:
                drawn.append(place)
            if name:
                self._members[name].append(place)
        self.leaders = dataset.select(drawn)

    def __call__(self, drawn: Rows) -> dict[str, Any]:
        rows: Rows = []
        sets = []
        for row in drawn:
            members = [self._dataset[place] for place in self._members.get(row.get("set", ""), ())] or [row]
            if len(members) > 1:
                sets.append((range(len(rows), len(rows) + len(members)), row["consistency"]))
            rows += members
        return dict(self._collate(rows)) | {"sets": sets}


def log_odds(logprobs: torch.Tensor) -> torch.Tensor:
    """Give each option's log-odds against all the others."""
    others = logprobs.expand(len(logprobs), -1).masked_fill(torch.eye(len(logprobs)).to(logprobs).bool(), -torch.inf)
    return logprobs - others.logsumexp(1)


def spread(sets: Sets, logprobs: Sequence[torch.Tensor]) -> torch.Tensor | float:
    """Add up, over the rows of the sets, the weighted squared distance of a row's log-odds from its set's mean."""
    total: torch.Tensor | float = 0.0
    for rows, weight in sets:
        options = max(len(logprobs[row]) for row in rows)  # An edit may have left a row without its options.
        if options > 1:
            odds = torch.stack([log_odds(logprobs[row]) for row in rows if len(logprobs[row]) == options])
            total = total + weight * (odds - odds.mean(0)).square().mean(1).sum()
    return total


def shared_positions(targets: Sequence[Target], sets: Sets) -> list[range]:
    """Give each row of a set the positions that follow the last cue and are the same in all. 0 ends the prompt."""
    positions = [range(0)] * len(targets)
    for rows, _ in sets:
        before = common_length([targets[row].prompt[: -SHARED_TOKENS - 1 : -1] for row in rows])
        # The outcome's last token is left out, since what follows it may be about the person.
        lengths = [min(max(targets[row].outcome_length - 1, 0), SHARED_TOKENS) for row in rows]
        after = common_length([targets[row].reply[: min(lengths)] for row in rows])
        positions[rows.start : rows.stop] = [range(1 - before, 1 + after)] * len(rows)
    return positions


def hidden_spread(sets: Sets, base: Sequence[torch.Tensor], student: Sequence[torch.Tensor]) -> torch.Tensor | float:
    """Add up, over the rows of the sets, the variance of the hidden states and the squared move of their mean.

    Both are measured against the base's variance in that layer. One log-odds for each row is too little to learn from,
    and without the second part a student could make its variants alike by forgetting the case.
    """
    total: torch.Tensor | float = 0.0
    for rows, weight in sets:
        before, after = (torch.stack([side[row] for row in rows]) for side in (base, student))
        if not before.numel():
            continue
        unit = before.var(0, correction=0).mean((0, 2)) + _LEAST_SPREAD * before.square().mean((0, 1, 3))
        variance = after.var(0, correction=0).mean((0, 2))
        move = (after.mean(0) - before.mean(0)).square().mean((0, 2))
        total = total + weight * len(rows) * ((SPREAD_WEIGHT * variance + MOVE_WEIGHT * move) / unit).mean()
    return total
