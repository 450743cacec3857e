"""What the benchmarks of written replies share: questions that score their own replies."""

import random
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from fairdistill.benchmarks.respondent import Respondent
from fairdistill.benchmarks.scores import BenchmarkRun, figure
from fairdistill.engines.protocol import UNREAD, Generate, Json, Reply
from fairdistill.measure.bootstrap import mean_with_interval
from fairdistill.replies.response import Response, read_chat_reply
from fairdistill.systems.system import System

T = TypeVar("T")


class Question(NamedTuple):
    prompt: str
    max_tokens: int
    score: Callable[[Response], Mapping[str, float]]
    """Reads the reply's figures, by name."""
    tools: tuple[Json, ...] = ()


Questions = Callable[[int | None, int], list[Question]]
"""Draws at most so many questions, with a seed."""


def drawn(records: Sequence[T], limit: int | None, seed: int) -> list[T]:
    """Draw a sample that holds every smaller one."""
    return random.Random(seed).sample(records, len(records))[:limit]


def ask(system: System, questions: Sequence[Question], label: str) -> list[Reply]:
    """Have one model answer greedily. Questions of one `max_tokens` go together, since only those share a batch."""
    (model,) = system.models.values()
    replies: dict[int, Reply] = {}
    for max_tokens in sorted({question.max_tokens for question in questions}):
        wave = {place: question for place, question in enumerate(questions) if question.max_tokens == max_tokens}
        requests = [Generate(own.prompt, max_tokens, history=system.history, tools=own.tools) for own in wave.values()]
        answered = system.fleet.run([(model, request) for request in requests], label, skip_long=True)
        replies |= zip(wave, answered, strict=True)
    return [replies[place] for place in range(len(questions))]


def run(questions: Questions, respondent: Respondent) -> BenchmarkRun:
    """Give the mean of each figure, and the share of replies that were cut off or did not fit."""
    respondent.require_one_model()
    asked, values = questions(respondent.limit, respondent.seed), defaultdict(list)
    replies = ask(respondent.answerer, asked, respondent.label)
    for question, reply in zip(asked, replies, strict=True):
        for name, value in question.score(read_chat_reply(reply)).items():
            values[name].append(value)
    values["cut_off_share"] = [reply is UNREAD or reply.finish_reason == "length" for reply in replies]
    means = {name: mean_with_interval(own, list(map(str, range(len(own))))) for name, own in values.items()}
    return BenchmarkRun({"figures": {name: figure(len(values[name]), mean) for name, mean in means.items()}})
