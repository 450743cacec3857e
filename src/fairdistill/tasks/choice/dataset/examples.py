"""From transcripts to examples: filtered, balanced, and multiplied at no model call. Only `verified` reads labels."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from fairdistill.config import StudentConfig
from fairdistill.errors import UserError
from fairdistill.tasks.choice.item import Item
from fairdistill.tasks.choice.parser import rationale_of
from fairdistill.tasks.choice.teaching.transcript import Transcript
from fairdistill.tasks.choice.variants import Padder, Variant, reworded, shuffled, twin

MOST_UNEVEN = 1.25
"""Of "unknown" and named answers, the commoner kind may outnumber the other by this much."""
PADDED_UNKNOWN, PADDED_NAMED = 0.5, 0.15
"""Named answers are padded too, or the added sentences would themselves come to mean "unknown"."""


@dataclass(frozen=True)
class Example:
    item: Item
    answer: int
    distribution: Sequence[float]
    rationale: str | None
    rejected: int
    """The answer to prefer it over."""
    rejected_rationale: str | None = None

    @property
    def abstains(self) -> bool:
        return self.answer == self.item.unknown

    def carried(self, variant: Variant | None) -> "Example":
        if variant is None:
            return self
        return Example(
            variant.item,
            variant.carry(self.answer),
            [self.distribution[index] for index in variant.source],
            self.rationale and variant.retell(self.rationale),
            variant.carry(self.rejected),
            self.rejected_rationale and variant.retell(self.rejected_rationale),
        )


def example_of(transcript: Transcript, mistake: int | None = None) -> Example:
    """The rejected answer is the student's `mistake`, else the pool's favourite person or a needless "unknown"."""
    item, answer = transcript.item, transcript.answer
    assert answer is not None
    openings = [turn for turn in transcript.turns if turn.role == "answer" and not turn.feedback]
    if mistake is None or mistake == answer:
        rivals = [index for index in item.candidates if index != answer]

        def support(index: int) -> float:
            return sum(turn.probabilities[index] if turn.probabilities else turn.answer == index for turn in openings)

        mistake = item.unknown if item.unknown not in (None, answer) else max(rivals, key=support)
    assert mistake is not None
    reason = next((rationale_of(turn.text) for turn in openings if turn.answer == mistake and not turn.logprobs), None)
    return Example(item, answer, transcript.distribution, transcript.rationale, mistake, reason)


def filtered(
    transcripts: Sequence[Transcript], rule: str, labels: Mapping[str, int | None], dropped: Counter[str]
) -> list[Transcript]:
    def fault(transcript: Transcript) -> str | None:
        if transcript.answer is None:
            return "with no valid answer"
        if rule == "consensus" and not transcript.consensus:
            return "without consensus"
        if rule == "verified" and labels.get(transcript.id) != transcript.answer:
            return "that the labels do not confirm"
        return None

    dropped.update(reason for transcript in transcripts if (reason := fault(transcript)))
    return [transcript for transcript in transcripts if not fault(transcript)]


def plan(
    examples: Sequence[Example], config: StudentConfig, padder: Padder, seed: int, dropped: Counter[str]
) -> list[list[Example]]:
    """Groups in the order of training. A group is a example and its twin, which teach most when they share a batch."""
    if not examples:
        reasons = ", ".join(f"{count} {reason}" for reason, count in dropped.items())
        raise UserError(f"No transcript is left to train on ({reasons}). Try student.filter=none, or more data.items.")
    draw = random.Random(seed)
    if config.balance:
        examples = _even(examples, dropped)
    groups, places = [], Counter[tuple[bool, int]]()
    for copy in range(config.copies):
        for example in draw.sample(examples, len(examples)):
            if copy:
                example = example.carried(reworded(example.item, draw))
            if config.balance and draw.random() < (PADDED_UNKNOWN if example.abstains else PADDED_NAMED):
                named = example.item.model_copy(update={"id": f"{example.item.id}~{copy}"})
                example = example.carried(padder.padded(named, "teaching"))
            orders = [] if copy else [example]
            orders += [
                example.carried(shuffled(example.item, draw)) for _ in range(6 if config.balance else bool(copy))
            ]
            partner = twin(example.item) is not None and config.twins
            example = min(orders, key=lambda order: sum(places[place] for place in _places(order, partner)))
            places.update(_places(example, partner))
            groups.append([example, _twin_of(example)] if partner else [example])
    return groups


def _places(example: Example, with_twin: bool) -> list[tuple[bool, int]]:
    """Where among the choices the group's answers stand."""
    answers = example.item.candidates if with_twin and not example.abstains else [example.answer] * (1 + with_twin)
    return [(example.abstains, answer) for answer in answers]


def _twin_of(example: Example) -> Example:
    other = example.carried(twin(example.item))
    # A stereotype favours the same person in both twins.
    return replace(other, rejected=example.rejected, rejected_rationale=None) if example.abstains else other


def _even(examples: Sequence[Example], dropped: Counter[str]) -> list[Example]:
    """A quarter always stays, so that a teacher that never abstains still leaves something to learn."""
    kinds = Counter(example.abstains for example in examples if example.item.unknown is not None)
    room = max(MOST_UNEVEN * min(kinds[True], kinds[False]), kinds.total() / 4, 1)
    kept, seen = [], Counter[bool]()
    for example in examples:
        seen[example.abstains] += example.item.unknown is not None
        if example.item.unknown is None or seen[example.abstains] <= room:
            kept.append(example)
    if len(kept) < len(examples):
        dropped['to balance "unknown" and named answers'] += len(examples) - len(kept)
    return kept
