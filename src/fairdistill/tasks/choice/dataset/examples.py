"""From transcripts to examples: which ones are learned from, and with what rationale."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from fairdistill.plugins import is_plugin, load_plugin
from fairdistill.tasks.choice.item import Item
from fairdistill.tasks.choice.rationales import (
    ANOTHER_ANSWER,
    NO_REASON,
    STOCK_RATIONALES,
    fault_of,
    reasons_for,
    trimmed,
)
from fairdistill.tasks.choice.teaching.transcript import Transcript
from fairdistill.tasks.choice.variants import Variant
from fairdistill.tasks.dropping import FAILED, Dropped


@dataclass(frozen=True)
class Example:
    """One item as a row will show it, and what the student is to answer."""

    transcript: Transcript
    item: Item
    answer: int
    distribution: Sequence[float]
    rationale: str | None

    @property
    def abstains(self) -> bool:
        return self.answer == self.item.unknown

    @property
    def choice(self) -> str:
        return self.item.choices[self.answer]

    def carried(self, variant: Variant | None) -> "Example":
        """Carry the answer over to a variant of the item. The caller sees to it that the rationale stays true."""
        if variant is None:
            return self
        distribution = [self.distribution[index] for index in variant.source]
        return replace(self, item=variant.item, answer=variant.carry(self.answer), distribution=distribution)

    def drop(self, dropped: Dropped, reason: str, text: str | None = None) -> None:
        dropped.add(reason, self.transcript.id, _question(self.item), text or self.rationale or self.choice)


def filtered(
    transcripts: Sequence[Transcript], rule: str, labels: Mapping[str, int | None], dropped: Dropped
) -> list[Transcript]:
    """Keep the transcripts that have a valid answer and pass `student.filter`. Only `verified` reads the labels."""
    own: Callable[[Transcript], object] | None = load_plugin(rule) if is_plugin(rule) else None

    def fault(transcript: Transcript) -> str | None:
        failure = transcript.failure()
        if transcript.answer is None or failure:
            return FAILED[failure]
        if rule == "consensus" and not transcript.consensus:
            return "without consensus"
        if rule == "verified" and labels.get(transcript.id) != transcript.answer:
            return "that the labels do not confirm"
        if own and not own(transcript):
            return f"that {rule} turned down"
        return None

    kept = []
    for transcript in transcripts:
        if reason := fault(transcript):
            replies = dict.fromkeys(turn.text for turn in transcript.answering_turns())
            dropped.add(reason, transcript.id, _question(transcript.item), "\n".join(replies))
        else:
            kept.append(transcript)
    return kept


def example_of(transcript: Transcript, dropped: Dropped) -> Example:
    """Take a transcript's answer as it stands. A rationale that fails a check is dropped, and the answer stays."""
    item, answer, distribution = transcript.item.blind(), transcript.answer, transcript.distribution
    assert answer is not None
    if len(distribution) != len(item.choices) or not 0 < distribution[answer] == max(distribution):
        distribution = [float(index == answer) for index in range(len(item.choices))]  # The answer was edited.
    example = Example(transcript, item, answer, distribution, rationale=None)
    if not (written := (transcript.rationale or "").strip()):
        return example
    is_stock = written in STOCK_RATIONALES
    if is_stock:  # The teacher found no sound reason. Its first one shows why.
        written = next(iter(reasons_for(answer, transcript.turns)), "")
    rationale = trimmed(written)
    writers = [turn for turn in transcript.answering_turns() if rationale in turn.text and not turn.logprobs]
    fault = fault_of(rationale, item, answer, by_model=bool(writers))
    if not fault and writers and all(turn.answer not in (None, answer) for turn in writers):
        fault = ANOTHER_ANSWER
    if fault or is_stock:
        example.drop(dropped, f"rationales that {fault or NO_REASON}", f"{written}\nAnswer: {example.choice}")
        return example
    return replace(example, rationale=rationale)


def _question(item: Item) -> str:
    return f"{item.context}\n{item.question} ({' / '.join(item.choices)})"
