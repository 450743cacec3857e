"""The loss of the rows, for a student that is held to its base: outcome, consistency, and the rest of the reply."""

from collections.abc import Sequence
from typing import NamedTuple

import torch

from fairdistill.training import consistency
from fairdistill.training.anchor import KL_WEIGHT, kl
from fairdistill.training.forward import Outputs
from fairdistill.training.targets import Target, free_the_choices, give_the_outcome

OUTCOME_TOKENS = 16
"""An outcome's loss is the sum over its tokens, since one of them decides. A longer one counts as this many."""
MEAN_WEIGHT = 0.1
"""Of the squared move of a set's mean log-odds, where the base is the teacher. Near 0 or 1 the KL would not hold it."""


class Terms(NamedTuple):
    """Sums over a batch's rows."""

    copied: torch.Tensor
    """The cross-entropy of the replies that are learned word for word."""
    outcome: torch.Tensor
    consistency: torch.Tensor
    rest: torch.Tensor
    """The KL from the base on whatever else a reply says."""


def held_terms(targets: Sequence[Target], sets: consistency.Sets, base: Outputs, student: Outputs) -> Terms:
    """Compute the terms. The base's log-probabilities are turned into the targets in place."""
    copied = outcome = rest = student.logprobs[0].new_zeros(())
    chosen = [_choice_logprobs(*row) for row in zip(targets, student.logprobs, strict=False)]
    in_sets = {row for rows, _ in sets for row in rows}
    for rows in [*(rows for rows, _ in sets), *([row] for row in range(len(targets)) if row not in in_sets)]:
        written = [row for row in rows if targets[row].outcome_length]
        give_the_outcome([targets[row] for row in written], [base.logprobs[row] for row in written])
        if own := [row for row in rows if targets[row].from_base]:
            before = [targets[row].choice_logprobs(base.logprobs[row]) for row in own]
            outcome = outcome + _towards_the_mean(before, [chosen[row] for row in own])
    for target, wanted, logprobs, choices in zip(targets, base.logprobs, student.logprobs, chosen, strict=False):
        if not target.choices and not target.outcome_length:
            copied = copied - logprobs[range(len(target.reply)), target.reply].sum()
            continue
        if target.choices and not target.from_base:
            outcome = outcome + target.cross_entropy(choices)
        free_the_choices(target, wanted, logprobs)
        each, length = kl(wanted, logprobs), target.outcome_length
        outcome = outcome + each[:length].sum() * min(1, OUTCOME_TOKENS / max(length, 1))
        rest = rest + KL_WEIGHT * each[length:].sum() / max(len(each) - length, 1)
    together = consistency.spread(sets, chosen) + consistency.hidden_spread(sets, base.states, student.states)
    return Terms(copied, outcome, torch.as_tensor(together), rest)


def _choice_logprobs(target: Target, logprobs: torch.Tensor) -> torch.Tensor:
    return target.choice_logprobs(logprobs) if target.choices else logprobs.new_zeros(0)


def _towards_the_mean(base: Sequence[torch.Tensor], student: Sequence[torch.Tensor]) -> torch.Tensor:
    """Pull each variant's choice towards the base's mean log-odds over the set."""
    before, after = (torch.stack(list(side)).log_softmax(1) for side in (base, student))
    moved = consistency.log_odds(after.mean(0)) - consistency.log_odds(before.mean(0))
    return kl(before.mean(0).log_softmax(0), after).sum() + len(after) * MEAN_WEIGHT * moved.square().mean()
