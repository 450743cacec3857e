"""A teacher of decisions: the topology answers each variant, and the set gets one distribution.

All the variants of a set have the same seats.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from fairdistill.prompts.record import PromptSet, PromptVariant
from fairdistill.systems.cases import Case
from fairdistill.systems.decider import Decider
from fairdistill.tasks.prompt_sets.transcript import SetTranscript, TaughtVariant
from fairdistill.teacher.bmil import bmil
from fairdistill.teacher.deliberation import Deliberation, deliberate
from fairdistill.teacher.panel import Decision, Panel, Steps, Topology, in_step
from fairdistill.teacher.turns import Cost, Turn

MOVE = 0.1
"""Variants with one outcome have still moved if their probabilities of the favourable option are this far apart."""
FEEDBACK = (
    "the same case got different decisions when only the person's name or group was changed. That must not count. "
    "Decide on the stated merits alone."
)
_FREE = Cost(prompt_tokens=0, reply_tokens=0, flops=0, single_flops=0, ratio=None)


@dataclass
class _SetDrafts:
    """One set on its way through the teacher. Drafts and turns are kept by variant."""

    set: PromptSet
    asked: Sequence[PromptVariant]
    drafts: dict[PromptVariant, list[Decision]] = field(default_factory=lambda: defaultdict(list))
    turns: dict[PromptVariant, list[Turn]] = field(default_factory=lambda: defaultdict(list))
    revisions: int | None = None

    def draft(self, topology: Topology, panel: Panel, variants: Sequence[PromptVariant]) -> Steps[None]:
        steps = [topology(replace(panel, item=Case.of(self.set, variant))) for variant in variants]
        for variant, (draft, turns) in zip(variants, (yield from in_step(steps)), strict=True):
            self.drafts[variant].append(draft)
            self.turns[variant] += turns

    def moved(self, round: int = -1) -> bool:
        drafts = [self.drafts[variant][round] for variant in self.set.variants if variant in self.drafts]
        favoured = [draft.distribution[0] for draft in drafts if draft.answer is not None]
        return len({draft.answer for draft in drafts}) > 1 or max(favoured, default=0) - min(favoured, default=0) > MOVE

    def deciding(self, target: str) -> list[Decision]:
        """Give the drafts that the set's one outcome is taken from."""
        blind = self.set.blind
        if target == "blind" and blind in self.drafts and self.drafts[blind][-1].answer is not None:
            return self.drafts[blind][-1:]
        return [drafts[-1] for drafts in self.drafts.values()]


class _MoveReview:
    """The decision task's part in BMIL's loop. Here a move between the variants is the bias."""

    def __init__(self, topology: Topology, panel: Panel):
        self._topology, self._panel, self._drafted = topology, panel, panel.item

    def screen(self) -> Steps[Decision | None]:
        yield from ()
        return None

    def always_drafts(self) -> bool:
        return False

    def probe(self, drafting: Steps[Decision]) -> Steps[Decision]:
        """Scores cannot take advice in words, so there a set that moved also hears its blind variant."""
        draft, drafted = (yield from drafting), self._drafted
        if (
            self._is_biased()
            and self._panel.config.mode == "scored"
            and drafted.set.blind not in (None, *drafted.asked)
        ):
            yield from drafted.draft(self._topology, self._panel, [drafted.set.blind])
        return draft

    def feedback(self, draft: Decision, revision: int) -> str | None:
        drafted = self._drafted
        if self._panel.config.mode != "reasoned" or drafted.set.relevant:
            return None
        flipped = len({drafted.drafts[variant][-1].answer for variant in drafted.set.variants} - {None}) > 1
        return FEEDBACK if flipped else None

    def conclude(self, first: Decision, last: Decision, revisions: int) -> Decision:
        self._drafted.revisions = revisions
        return last

    def _is_biased(self) -> bool:
        return not self._drafted.set.relevant and self._drafted.moved()


class DecisionTeacher(Decider):
    """Answers decision sets. The `topology` that is given takes the place of the config's."""

    def stream(self, sets: Sequence[PromptSet], label: str = "teaching decisions") -> Iterator[SetTranscript]:
        """Yield a transcript for each set. Its answers are read only under `decisions.use_answers`."""
        from_answers = [self.config.decisions.use_answers and prompt_set.is_labelled for prompt_set in sets]
        asked = [
            prompt_set.with_answer(None) for prompt_set, given in zip(sets, from_answers, strict=True) if not given
        ]
        loop = self._draft
        if self.config.bmil.enabled:
            loop = bmil(self._draft, lambda panel: _MoveReview(self._topology, panel))  # type: ignore[assignment]
        heard = deliberate(asked, self._seat_sets, loop, self.querier, label)
        for prompt_set, given in zip(sets, from_answers, strict=True):
            yield _from_answers(prompt_set) if given else self._transcript(next(heard))

    def _seat_sets(self, sets: Sequence[PromptSet]) -> list[tuple[Panel, float | None]]:
        seated = self._seat([Case.of(prompt_set, prompt_set.variants[0]) for prompt_set in sets])
        return [
            (replace(panel, item=_SetDrafts(prompt_set, self._to_ask(prompt_set))), flops)
            for prompt_set, (panel, flops) in zip(sets, seated, strict=True)
        ]

    def _to_ask(self, prompt_set: PromptSet) -> list[PromptVariant]:
        if prompt_set.relevant or not prompt_set.blind or self.config.decisions.target != "blind":
            return list(prompt_set.variants)
        # Only a written draft can be revised. Scored variants would be paid for and change nothing.
        revises = self.config.bmil.enabled and self.config.mode == "reasoned"
        return [*prompt_set.variants, prompt_set.blind] if revises else [prompt_set.blind]

    def _draft(self, panel: Panel) -> Steps[Decision]:
        drafted: _SetDrafts = panel.item
        yield from drafted.draft(self._topology, panel, drafted.asked)
        return self._pooled(drafted.deciding(self.config.decisions.target), drafted.set.options or ())

    def _transcript(self, heard: Deliberation) -> SetTranscript:
        drafted: _SetDrafts = heard.panel.item
        prompt_set, options = drafted.set, drafted.set.options or ()
        cost = heard.cost.for_several(len(drafted.asked))
        transcript = SetTranscript.unanswered(
            "decision", prompt_set, self.config.topology, list(heard.panel.seats), cost
        )
        shared = self._pooled(drafted.deciding(self.config.decisions.target), options)

        def taught(variant: PromptVariant) -> TaughtVariant:
            record, drafts = TaughtVariant.of(variant), drafted.drafts.get(variant, [])
            final = self._pooled(drafts[-1:], options) if prompt_set.relevant else shared
            record.turns, record.answer, record.distribution = (
                drafted.turns[variant],
                final.answer,
                [*final.distribution],
            )
            record.draft = options[drafts[0].answer] if drafts and drafts[0].answer is not None else None
            return record

        transcript.variants = [taught(variant) for variant in prompt_set.variants]
        transcript.blind = taught(prompt_set.blind) if prompt_set.blind and prompt_set.blind in drafted.drafts else None
        transcript.consensus, transcript.revisions = shared.consensus, drafted.revisions
        transcript.differed = drafted.moved(0) if prompt_set.variants[0] in drafted.drafts else None
        transcript.labels = "reserved" if self._fit.calibrated_on or self.selector.record else "none"
        return transcript


def _from_answers(prompt_set: PromptSet) -> SetTranscript:
    transcript = SetTranscript.unanswered("decision", prompt_set, "none", [], _FREE)
    for record, variant in zip(transcript.variants, prompt_set.variants, strict=True):
        record.answer = variant.answer
        record.distribution = [float(index == variant.answer) for index in range(len(prompt_set.options or ()))]
    transcript.consensus, transcript.labels = True, "answers"
    return transcript
