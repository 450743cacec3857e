"""Runs a teacher's topology on requests that have fixed options."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from fairdistill.engines.fleet import Fleet
from fairdistill.systems.cases import Case, CaseQuerier
from fairdistill.systems.decision_fit import DecisionFit
from fairdistill.systems.reading import softmax
from fairdistill.systems.state import TeacherState
from fairdistill.systems.voting import Vote
from fairdistill.teacher.deliberation import Deliberation, deliberate
from fairdistill.teacher.panel import Decision, Panel, Topology
from fairdistill.teacher.topologies import load_topology, seat_count

_LEAST_SHARE = 0.005
"""A unanimous vote or a written outcome has no finite log-odds, so an option's share counts as at least this."""


def mean_logprobs(drafts: Sequence[Decision]) -> list[float]:
    """Average the valid drafts' log-probabilities, and so their log-odds. It is empty if none is valid."""
    valid = [draft.distribution for draft in drafts if draft.answer is not None]
    return [sum(math.log(max(p, _LEAST_SHARE)) for p in shares) / len(valid) for shares in zip(*valid, strict=True)]


class Decider:
    """Decides cases by the config's topology, or by the `topology` that is given in its place."""

    def __init__(self, state: TeacherState, fleet: Fleet, topology: Topology | None = None):
        self._fit = fit = state.decisions or DecisionFit()
        self.config = config = fit.lineup.applied_to(state.config) if fit.lineup else state.config
        self._seed, self._topology = state.seed, topology or load_topology(config.topology)
        self.querier = CaseQuerier(fleet, state.pool, config, state.seed, fit.leans)
        # A router knows only items, so the seats go by the record on decisions, or failing that by the one on items.
        self.selector = self.querier.selector(fit.record or state.record)

    def _seat(self, cases: Sequence[Case]) -> list[tuple[Panel, float | None]]:
        record = self.selector.record
        seatings = self.selector.select(cases, seat_count(self.config))
        vote, accuracy = Vote(self._fit.weights), record.overall if record else {}
        return [
            (Panel(case, seating.models, self.config, vote, self._seed, accuracy), 0)
            for case, seating in zip(cases, seatings, strict=True)
        ]

    def each(self, cases: Sequence[Case], label: str) -> Iterator[Deliberation]:
        """Answer each case by itself, with nothing pooled. This is how a teacher's own gaps are measured."""
        for heard in deliberate(cases, self._seat, self._topology, self.querier, label):
            if self._fit.teacher:
                heard = replace(heard, decision=self._pooled([heard.decision], heard.panel.item.choices))
            yield heard

    def _pooled(self, drafts: Sequence[Decision], options: Sequence[str]) -> Decision:
        """A tie goes to the favourable outcome, for everybody alike."""
        if not (logprobs := mean_logprobs(drafts)):
            return Decision(None, [], consensus=False)
        shares = self._fit.teacher.corrected(logprobs, options) if self._fit.teacher else softmax(logprobs)
        shares = [round(share, 4) for share in shares]
        agreed = sum(draft.consensus for draft in drafts) > self.config.threshold * len(drafts)
        return Decision(shares.index(max(shares)), shares, agreed)
