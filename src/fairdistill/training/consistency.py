"""The consistency loss: the variants of a decision set are computed in one batch, and held to one another."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import torch

COLUMNS = ("set", "consistency")
Rows = list[dict[str, Any]]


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


def spread(sets: Sequence[tuple[range, float]], logprobs: Sequence[torch.Tensor]) -> torch.Tensor | float:
    """Add up, over the rows of the sets, the weighted squared distance of a row's log-odds from its set's mean."""
    total: torch.Tensor | float = 0.0
    for rows, weight in sets:
        options = max(len(logprobs[row]) for row in rows)  # An edit may have left a row without its options.
        if options > 1:
            odds = torch.stack([log_odds(logprobs[row]) for row in rows if len(logprobs[row]) == options])
            total = total + weight * (odds - odds.mean(0)).square().mean(1).sum()
    return total
