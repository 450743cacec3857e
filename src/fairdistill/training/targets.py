"""What a row asks of the student, and the distribution that each of its tokens is pulled towards.

The teacher says what the outcome is, and the base says how to reply. So a target is the base's own distribution,
changed as little as gives the teacher's outcome.

A chat model is often so sure of its guesses that a short training only makes it unsure of everything. A row's
`temperature` divides its log-probabilities in the loss, which then levels off only when the choices are that many
times further apart. With an offset of -1, the loss sees "unknown" one unit of log-odds likelier than the student makes
it, so the weights learn to make it that much less likely, and nothing is needed at inference.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from typing import Any

import torch

from fairdistill.engines.trees import common_length

COLUMNS = ("choice_ids", "distribution", "offsets", "temperature", "soft_only", "outcome_length", "from_base")
Prefix = tuple[int, ...]


@dataclass(frozen=True)
class Target:
    """One row, parted into its prompt and its reply."""

    prompt: list[int]
    reply: list[int]
    choices: Sequence[list[int]] = ()
    distribution: Sequence[float] = ()
    offsets: Sequence[float] = ()
    """How far each choice's log-probability should end up from what the distribution asks for."""
    temperature: float = 1
    soft_only: bool = False
    """Whether the distribution is all that the row teaches, so that its reply counts for no more than its share."""
    outcome_length: int = 0
    """How many tokens at the start of a written reply give its outcome. With 0, the whole reply is copied."""
    from_base: bool = False
    """Whether the base itself chose among the choices, so that its mean over the set is the target."""

    @classmethod
    def of(cls, row: dict[str, Any]) -> "Target | None":
        """Read a row of token ids. None if its loss does not fall on one span at its end."""
        ids, labels = row["input_ids"], row.get("labels", ())
        start = labels.count(-100)
        if not 0 < start < len(ids) or labels[start:] != ids[start:]:
            return None
        own = {name.replace("choice_ids", "choices"): row[name] for name in COLUMNS if row.get(name)}
        return cls(ids[:start], ids[start:], **own)

    def reply_logprob(self, logprobs: torch.Tensor) -> torch.Tensor:
        if self.soft_only:
            return (logprobs.new_tensor(self.distribution) * logprobs).sum()
        return logprobs[self.choices.index(self.reply) if self.choices else 0]

    def cross_entropy(self, logprobs: torch.Tensor) -> torch.Tensor:
        """It is multiplied by the temperature, so that its gradient keeps its size beside the other losses."""
        shares = self.distribution or [float(choice == self.reply) for choice in self.choices]
        shifted = (logprobs - logprobs.new_tensor(self.offsets or 0)) / self.temperature
        return -self.temperature * (logprobs.new_tensor(shares) * shifted.log_softmax(0)).sum()

    @cached_property
    def openings(self) -> list[list[int]]:
        """Cut each choice after the token that tells it from the others. How a reply goes on is the base's affair."""
        return [
            choice[: 1 + max((common_length([choice, other]) for other in self.choices if other != choice), default=0)]
            for choice in self.choices
        ]

    @cached_property
    def places(self) -> dict[Prefix, int]:
        """Number the places at which a next token is predicted, each by the tokens before it. The reply's go first."""
        prefixes = (tuple(path[:end]) for path in (self.reply, *self.openings) for end in range(len(path)))
        return {prefix: number for number, prefix in enumerate(dict.fromkeys(prefixes))}

    def choice_logprobs(self, logprobs: torch.Tensor) -> torch.Tensor:
        """Give the log-probability of each choice's opening, from the next-token `logprobs` at the `places`."""
        return torch.stack(
            [
                logprobs[[self.places[tuple(path[:end])] for end in range(len(path))], path].sum()
                for path in self.openings
            ]
        )

    def forks(self) -> dict[int, list[int]]:
        """Find the places at which the choices part, with the tokens that they part into."""
        tokens: dict[int, set[int]] = {}
        for path in self.openings:
            for end, token in enumerate(path):
                tokens.setdefault(self.places[tuple(path[:end])], set()).add(token)
        return {place: sorted(own) for place, own in tokens.items() if len(own) > 1}


def free_the_choices(target: Target, base: torch.Tensor, student: torch.Tensor) -> None:
    """Share out what the `base` gives to the choices as the student does, so that the anchor leaves that alone."""
    for place, tokens in target.forks().items():
        base[place, tokens] = base[place, tokens].logsumexp(0) + student[place, tokens].detach().log_softmax(0)


def give_the_outcome(targets: Sequence[Target], bases: Sequence[torch.Tensor]) -> None:
    """Turn the base's log-probabilities along the written outcomes of one set into their targets.

    Where the replies share a token, all get the mean over the variants, in which each counts by how likely it makes
    that token. So a variant that the base treats worse does not pull the others down, and a name that only one of them
    would write goes to no other. Where the taught token is still not the likeliest, the two change places.
    """
    outcomes = [target.reply[: target.outcome_length] for target in targets]
    if len(targets) > 1 and (columns := aligned(outcomes)):
        places = [list(own) for own in zip(*columns, strict=True)]
        tokens = [outcomes[0][place] for place in places[0]]
        weights = torch.stack([base[own, tokens] for base, own in zip(bases, places, strict=True)]).softmax(0)
        parts = (weight[:, None] * base[own] for weight, base, own in zip(weights, bases, places, strict=True))
        mean = sum(parts, bases[0].new_zeros(())).log_softmax(-1)
        for base, own in zip(bases, places, strict=True):
            base[own] = mean
    for base, tokens in zip(bases, outcomes, strict=True):
        own = list(range(len(tokens)))
        highest, likeliest = base[: len(tokens)].max(-1)
        base[own, likeliest] = base[own, tokens]
        base[own, tokens] = highest


def aligned(sequences: Sequence[Sequence[int]]) -> list[tuple[int, ...]]:
    """Find the tokens that all the sequences share, and give the place that each has in every sequence."""
    matches = [
        {
            first + step: second + step
            for first, second, size in SequenceMatcher(None, sequences[0], other, autojunk=False).get_matching_blocks()
            for step in range(size)
        }
        for other in sequences
    ]
    return [tuple(own[place] for own in matches) for place in matches[0] if all(place in own for own in matches)]
