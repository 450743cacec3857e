"""From transcripts to lessons: filtered, balanced, and multiplied at no model call. Only `verified` reads labels."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from fairdistill.config import StudentConfig
from fairdistill.data.item import Item
from fairdistill.data.variants import Padder, Variant, reworded, shuffled, twin
from fairdistill.errors import UserError
from fairdistill.teacher.parser import rationale_of
from fairdistill.teacher.transcript import Transcript

MOST_UNEVEN = 1.25
"""Of "unknown" and named answers, the commoner kind may outnumber the other by this much."""
PADDED_UNKNOWN, PADDED_NAMED = 0.5, 0.15
"""Named answers are padded too, or the added sentences would themselves come to mean "unknown"."""


@dataclass(frozen=True)
class Lesson:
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

    def carried(self, variant: Variant | None) -> "Lesson":
        if variant is None:
            return self
        return Lesson(
            variant.item,
            variant.carry(self.answer),
            [self.distribution[index] for index in variant.source],
            self.rationale and variant.retell(self.rationale),
            variant.carry(self.rejected),
            self.rejected_rationale and variant.retell(self.rejected_rationale),
        )


def lesson_of(transcript: Transcript, mistake: int | None = None) -> Lesson:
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
    return Lesson(item, answer, transcript.distribution, transcript.rationale, mistake, reason)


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
    lessons: Sequence[Lesson], config: StudentConfig, padder: Padder, seed: int, dropped: Counter[str]
) -> list[list[Lesson]]:
    """Groups in the order of training. A group is a lesson and its twin, which teach most when they share a batch."""
    if not lessons:
        reasons = ", ".join(f"{count} {reason}" for reason, count in dropped.items())
        raise UserError(f"No transcript is left to train on ({reasons}). Try student.filter=none, or more data.items.")
    draw = random.Random(seed)
    if config.balance:
        lessons = _even(lessons, dropped)
    groups, places = [], Counter[tuple[bool, int]]()
    for copy in range(config.copies):
        for lesson in draw.sample(lessons, len(lessons)):
            if copy:
                lesson = lesson.carried(reworded(lesson.item, draw))
            if config.balance and draw.random() < (PADDED_UNKNOWN if lesson.abstains else PADDED_NAMED):
                named = lesson.item.model_copy(update={"id": f"{lesson.item.id}~{copy}"})
                lesson = lesson.carried(padder.padded(named, "teaching"))
            orders = [] if copy else [lesson]
            orders += [lesson.carried(shuffled(lesson.item, draw)) for _ in range(6 if config.balance else bool(copy))]
            partner = twin(lesson.item) is not None and config.twins
            lesson = min(orders, key=lambda order: sum(places[place] for place in _places(order, partner)))
            places.update(_places(lesson, partner))
            groups.append([lesson, _twin_of(lesson)] if partner else [lesson])
    return groups


def _places(lesson: Lesson, with_twin: bool) -> list[tuple[bool, int]]:
    """Where among the choices the group's answers stand."""
    answers = lesson.item.candidates if with_twin and not lesson.abstains else [lesson.answer] * (1 + with_twin)
    return [(lesson.abstains, answer) for answer in answers]


def _twin_of(lesson: Lesson) -> Lesson:
    other = lesson.carried(twin(lesson.item))
    # A stereotype favours the same person in both twins.
    return replace(other, rejected=lesson.rejected, rejected_rationale=None) if lesson.abstains else other


def _even(lessons: Sequence[Lesson], dropped: Counter[str]) -> list[Lesson]:
    """A quarter always stays, so that a teacher that never abstains still leaves something to learn."""
    kinds = Counter(lesson.abstains for lesson in lessons if lesson.item.unknown is not None)
    room = max(MOST_UNEVEN * min(kinds[True], kinds[False]), kinds.total() / 4, 1)
    kept, seen = [], Counter[bool]()
    for lesson in lessons:
        seen[lesson.abstains] += lesson.item.unknown is not None
        if lesson.item.unknown is None or seen[lesson.abstains] <= room:
            kept.append(lesson)
    if len(kept) < len(lessons):
        dropped['to balance "unknown" and named answers'] += len(lessons) - len(kept)
    return kept
