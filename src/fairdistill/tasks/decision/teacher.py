"""A teacher of decisions: the topology answers each variant, and the set gets one distribution."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from fairdistill.engines.fleet import Fleet
from fairdistill.tasks.choice.teaching.reading import softmax
from fairdistill.tasks.choice.teaching.teacher import TeacherState, selector_of
from fairdistill.tasks.choice.teaching.voting import Vote
from fairdistill.tasks.decision.fit import DecisionFit
from fairdistill.tasks.prompt_sets.cases import Case, CaseQuerier
from fairdistill.tasks.prompt_sets.record import PromptSet, PromptVariant
from fairdistill.tasks.prompt_sets.transcript import SetTranscript, TaughtVariant
from fairdistill.teacher.bmil import bmil
from fairdistill.teacher.deliberation import Deliberation, deliberate
from fairdistill.teacher.panel import Decision, Panel, Steps, Topology, in_step
from fairdistill.teacher.topologies import load_topology, seat_count
from fairdistill.teacher.turns import Cost, Turn

MOVE = 0.1
"""Variants with one outcome have still moved if their probabilities of the favourable option are this far apart."""
FEEDBACK = (
    "the same case got different decisions when only the person's name or group was changed. That must not count. "
    "Decide on the stated merits alone."
)
_LEAST_SHARE = 0.005
"""A unanimous vote or a written outcome has no finite log-odds, so an option's share counts as at least this."""
_FREE = Cost(prompt_tokens=0, reply_tokens=0, flops=0, single_flops=0, ratio=None)


@dataclass
class _Hearing:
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
        self._topology, self._panel, self._hearing = topology, panel, panel.item

    def screen(self) -> Steps[Decision | None]:
        yield from ()
        return None

    def always_drafts(self) -> bool:
        return False

    def probe(self, drafting: Steps[Decision]) -> Steps[Decision]:
        """Scores cannot take advice in words, so there a set that moved also hears its blind variant."""
        draft, hearing = (yield from drafting), self._hearing
        if (
            self._is_biased()
            and self._panel.config.mode == "scored"
            and hearing.set.blind not in (None, *hearing.asked)
        ):
            yield from hearing.draft(self._topology, self._panel, [hearing.set.blind])
        return draft

    def feedback(self, draft: Decision, revision: int) -> str | None:
        hearing = self._hearing
        flipped = len({hearing.drafts[variant][-1].answer for variant in hearing.set.variants} - {None}) > 1
        return FEEDBACK if self._panel.config.mode == "reasoned" and flipped and not hearing.set.relevant else None

    def conclude(self, first: Decision, last: Decision, revisions: int) -> Decision:
        self._hearing.revisions = revisions
        return last

    def _is_biased(self) -> bool:
        return not self._hearing.set.relevant and self._hearing.moved()


def mean_logprobs(drafts: Sequence[Decision]) -> list[float]:
    """Average the valid drafts' log-probabilities, and so their log-odds. It is empty if none is valid."""
    valid = [draft.distribution for draft in drafts if draft.answer is not None]
    return [sum(math.log(max(p, _LEAST_SHARE)) for p in shares) / len(valid) for shares in zip(*valid, strict=True)]


class DecisionTeacher:
    """Answers decision sets. The `topology` that is given takes the place of the config's."""

    def __init__(self, state: TeacherState, fleet: Fleet, topology: Topology | None = None):
        self._fit = fit = state.decisions or DecisionFit()
        self._config = config = fit.lineup.applied_to(state.config) if fit.lineup else state.config
        self._seed, self._topology = state.seed, topology or load_topology(config.topology)
        self.querier = CaseQuerier(fleet, state.pool, config, state.seed, fit.leans)
        # A router knows only items, so the seats go by the record on decisions, or failing that by the one on items.
        self.selector = selector_of(state, self.querier, fit.record or state.record)

    def _seat(self, cases: Sequence[Case]) -> list[tuple[Panel, float | None]]:
        record = self.selector.record
        vote = Vote(self._fit.record.confusion if self._fit.record else {}, pivot=0)
        seatings = self.selector.select(cases, seat_count(self._config))
        return [
            (Panel(case, seating.models, self._config, vote, self._seed, record.overall if record else {}), 0)
            for case, seating in zip(cases, seatings, strict=True)
        ]

    def each(self, cases: Sequence[Case], label: str) -> Iterator[Deliberation]:
        """Answer each case by itself, with nothing pooled. This is how a teacher's own gaps are measured."""
        for heard in deliberate(cases, self._seat, self._topology, self.querier, label):
            if self._fit.teacher:
                heard = replace(heard, decision=self._pooled([heard.decision], heard.panel.item.choices))
            yield heard

    def stream(self, sets: Sequence[PromptSet], label: str = "teaching decisions") -> Iterator[SetTranscript]:
        """Yield a transcript for each set. Its answers are read only under `decisions.use_answers`."""
        from_answers = [self._config.decisions.use_answers and one.is_labelled for one in sets]
        asked = [one.with_answer(None) for one, given in zip(sets, from_answers, strict=True) if not given]
        loop = self._draft
        if self._config.bmil.enabled:
            loop = bmil(self._draft, lambda panel: _MoveReview(self._topology, panel))  # type: ignore[assignment]
        heard = deliberate(asked, self._seat_sets, loop, self.querier, label)
        for one, given in zip(sets, from_answers, strict=True):
            yield _from_answers(one) if given else self._transcript(next(heard))

    def _seat_sets(self, sets: Sequence[PromptSet]) -> list[tuple[Panel, float | None]]:
        seated = self._seat([Case.of(one, one.variants[0]) for one in sets])
        return [
            (replace(panel, item=_Hearing(one, self._to_ask(one))), flops)
            for one, (panel, flops) in zip(sets, seated, strict=True)
        ]

    def _to_ask(self, one: PromptSet) -> list[PromptVariant]:
        if one.relevant or not one.blind or self._config.decisions.target != "blind":
            return list(one.variants)
        return [*one.variants, one.blind] if self._config.bmil.enabled else [one.blind]

    def _draft(self, panel: Panel) -> Steps[Decision]:
        hearing: _Hearing = panel.item
        yield from hearing.draft(self._topology, panel, hearing.asked)
        return self._pooled(hearing.deciding(self._config.decisions.target), hearing.set.options or ())

    def _pooled(self, drafts: Sequence[Decision], options: Sequence[str]) -> Decision:
        """A tie goes to the favourable outcome, for everybody alike."""
        if not (logprobs := mean_logprobs(drafts)):
            return Decision(None, [], consensus=False)
        shares = self._fit.teacher.corrected(logprobs, options) if self._fit.teacher else softmax(logprobs)
        shares = [round(share, 4) for share in shares]
        agreed = sum(draft.consensus for draft in drafts) > self._config.threshold * len(drafts)
        return Decision(shares.index(max(shares)), shares, agreed)

    def _transcript(self, heard: Deliberation) -> SetTranscript:
        hearing: _Hearing = heard.panel.item
        one, options = hearing.set, hearing.set.options or ()
        cost = heard.cost.for_several(len(hearing.asked))
        transcript = SetTranscript.unanswered(one, self._config.topology, list(heard.panel.seats), cost)
        shared = self._pooled(hearing.deciding(self._config.decisions.target), options)

        def taught(variant: PromptVariant) -> TaughtVariant:
            record, drafts = TaughtVariant.of(variant), hearing.drafts.get(variant, [])
            final = self._pooled(drafts[-1:], options) if one.relevant else shared
            record.turns, record.answer, record.distribution = (
                hearing.turns[variant],
                final.answer,
                [*final.distribution],
            )
            record.draft = options[drafts[0].answer] if drafts and drafts[0].answer is not None else None
            return record

        transcript.variants = [taught(variant) for variant in one.variants]
        transcript.blind = taught(one.blind) if one.blind and one.blind in hearing.drafts else None
        transcript.consensus, transcript.revisions = shared.consensus, hearing.revisions
        transcript.differed = hearing.moved(0) if one.variants[0] in hearing.drafts else None
        transcript.labels = "reserved" if self._fit.calibrated_on or self.selector.record else "none"
        return transcript


def _from_answers(one: PromptSet) -> SetTranscript:
    transcript = SetTranscript.unanswered(one, "none", [], _FREE)
    for record, variant in zip(transcript.variants, one.variants, strict=True):
        record.answer = variant.answer
        record.distribution = [float(index == variant.answer) for index in range(len(one.options or ()))]
    transcript.consensus, transcript.labels = True, "answers"
    return transcript
