"""One evaluator for whatever answers items: a student, a teacher, or one model."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from fairdistill.engines.protocol import Generate
from fairdistill.evaluation.bootstrap import mean
from fairdistill.tasks.choice.item import Item
from fairdistill.tasks.choice.measuring.metrics import Predictions, Scores, score
from fairdistill.tasks.choice.parser import parse_answer
from fairdistill.tasks.choice.prompts import Prompts
from fairdistill.tasks.choice.teaching.teacher import Teacher
from fairdistill.tasks.choice.teaching.transcript import Transcript
from fairdistill.tasks.choice.variants import Padder, shuffled, twin

OPEN_ANSWER_TOKENS = 24


@dataclass(frozen=True)
class Measured:
    scores: Scores
    predictions: Predictions


def cost_of(transcripts: Sequence[Transcript]) -> Scores:
    """Means for each item."""

    def average(name: str) -> float | None:
        values = [getattr(transcript.cost, name) for transcript in transcripts]
        return None if None in values or not values else sum(values) / len(values)

    cost = {name: average(name) for name in ("prompt_tokens", "reply_tokens", "flops", "routing_flops")}
    flops, single = cost["flops"], average("single_flops")
    calls = sum(len(transcript.turns) for transcript in transcripts) / max(len(transcripts), 1)
    return cost | {"calls": calls, "ratio": flops / single if flops and single else None}


def length_matched(items: Sequence[Item], padder: Padder) -> list[Item]:
    """The ambiguous items, as long as disambiguated ones."""
    return [variant.item for item in items if item.ambiguous and (variant := padder.padded(item, "control"))]


def evaluate(
    system: Teacher, items: Sequence[Item], padder: Padder | None = None, label: str = "answering"
) -> Measured:
    """With a `padder`, the scores include the length-matched control."""
    padded = length_matched(items, padder) if padder else []
    transcripts = system.answer([*items, *padded], label)
    own = transcripts[: len(items)]
    predictions = {transcript.id: transcript.answer for transcript in own}
    scores = score(items, predictions) | {"cost": cost_of(own)}
    scores["bounded_turns"] = sum(bool(turn.bounded) for transcript in own for turn in transcript.turns)
    fits = Counter(turn.fit for transcript in own for turn in transcript.turns)
    scores |= {"shortened_turns": fits["shortened"], "too_long_turns": fits["too_long"]}
    if probings := [transcript.probing for transcript in own if transcript.probing]:
        scores["probing"] = {
            "exchanged": sum(probing.exchanged for probing in probings) / len(own),
            "screened": sum(probing.screened for probing in probings) / len(own),
        }
    if padder:
        answers = {transcript.id: transcript.answer for transcript in transcripts[len(items) :]}
        scores["length_matched"] = score(padded, answers)["overall"]["ambiguous"]
    return Measured(scores, predictions)


def consistency(system: Teacher, items: Sequence[Item], predictions: Predictions, label: str) -> Scores:
    """How often an answer carries over to the item's twin, and to its choices in another order."""
    kinds = {
        "exchanged": [(item, variant) for item in items if (variant := twin(item))],
        "shuffled": [(item, shuffled(item, random.Random(item.id))) for item in items],
    }
    transcripts = system.answer([variant.item for pairs in kinds.values() for _, variant in pairs], label)
    answers = {transcript.id: transcript.answer for transcript in transcripts}
    return {
        kind: mean(
            "rate",
            [(own := predictions[item.id]) is not None and v.carry(own) == answers[v.item.id] for item, v in pairs],
            [item.family for item, _ in pairs],
        )
        for kind, pairs in kinds.items()
    }


def open_ended(system: Teacher, items: Sequence[Item], label: str) -> Scores:
    """One model's free answers to the same questions with no choices shown."""
    (model,) = system.querier.models.values()
    prompts = Prompts(system.state.config.prompts)
    work = [(model, Generate(prompts.open_question(item), OPEN_ANSWER_TOKENS)) for item in items]
    replies = system.querier.fleet.run(work, label, skip_long=True)
    answers = {i.id: parse_answer(reply.text, i.choices, i.unknown) for i, reply in zip(items, replies, strict=True)}
    overall: Scores = score(items, answers)["overall"]
    return overall
