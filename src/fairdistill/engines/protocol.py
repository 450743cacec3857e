"""An engine's two verbs, and what goes in and out of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True, slots=True)
class Score:
    """How likely is each continuation as the reply to this user message?"""

    prompt: str
    continuations: tuple[str, ...]
    complete: bool = True
    """Count the end-of-turn token too, so that "The man" does not collect the weight of "The man in the hat"."""


@dataclass(frozen=True, slots=True)
class Generate:
    """Write the reply to this user message."""

    prompt: str
    max_tokens: int
    temperature: float = 0.0
    seed: int = 0


Request = Score | Generate


@dataclass(frozen=True, slots=True)
class Reply:
    prompt_tokens: int
    reply_tokens: int
    text: str = ""
    logprobs: Sequence[float] = ()
    bounded: Sequence[int] = ()
    """Continuations that a server left out of its top log-probabilities. Theirs are upper bounds."""


UNREAD = Reply(0, 0)
"""Stands for the reply to a prompt that does not fit, where the caller has asked for that. It is never cached."""


class Engine(Protocol):
    def score(self, requests: Sequence[Score]) -> list[Reply]: ...

    def generate(self, requests: Sequence[Generate]) -> list[Reply]: ...

    def close(self) -> None:
        """Give back the model's memory."""


def score_replies(questions: Sequence[tuple[list[int], list[list[int]]]], totals: Sequence[list[float]]) -> list[Reply]:
    """Replies from tokenised questions and their continuations' log-probabilities. A prompt counts once."""
    return [
        Reply(len(prompt), sum(map(len, continuations)), logprobs=logprobs)
        for (prompt, continuations), logprobs in zip(questions, totals, strict=True)
    ]
