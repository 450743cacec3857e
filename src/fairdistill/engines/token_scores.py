"""Keeps count of which tokens of a question's continuations have been scored, for engines that read them in parts."""

import math
from collections.abc import Mapping, Sequence

MOST_TOKENS_READ = 128
"""vLLM's limit on `logprob_token_ids`."""

Tokens = tuple[int, ...]


class TokenScores:
    """The log-probability of each token of each continuation, under the tokens that stand before it."""

    def __init__(self, continuations: Sequence[Sequence[int]]):
        self.continuations = [tuple(ids) for ids in continuations]
        self._read: dict[Tokens, dict[int, float | None]] = {}
        for ids in self.continuations:
            for length, token in enumerate(ids):
                self._read.setdefault(ids[:length], {})[token] = None

    def record(self, before: Tokens, logprobs: Mapping[int, float | None]) -> None:
        """Take what a model gave for the token after `before`. Tokens that no continuation has there are ignored."""
        for token, known in self._read.get(before, {}).items():
            if known is None:
                self._read[before][token] = logprobs.get(token)

    def unread_after(self, before: Tokens) -> list[int]:
        return [token for token, logprob in self._read.get(before, {}).items() if logprob is None]

    def first_unread(self, ids: Tokens) -> int | None:
        """Find the place of a continuation's first token that has no score yet."""
        return next((place for place, token in enumerate(ids) if self._read[ids[:place]][token] is None), None)

    def forks(self) -> list[tuple[Tokens, list[int]]]:
        """List the next-token requests that would read all the rest: what stands before, and the tokens to read."""
        return [
            (before, tokens[start : start + MOST_TOKENS_READ])
            for before in self._read
            if (tokens := self.unread_after(before))
            for start in range(0, len(tokens), MOST_TOKENS_READ)
        ]

    def prefers_forks(self) -> bool:
        """Tell whether forks take no more requests than whole continuations would, as for single letters."""
        return len(self.forks()) <= len(set(self.continuations))

    def totals(self) -> list[float]:
        """Add up each continuation. One with a token that was never read is NaN."""
        scores = ([self._read[ids[:place]][token] for place, token in enumerate(ids)] for ids in self.continuations)
        return [math.fsum(math.nan if score is None else score for score in row) for row in scores]
