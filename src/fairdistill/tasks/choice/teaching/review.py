"""BMIL for items: the probes say whether the context holds evidence, and drafts must agree with them.

A screen is kept only if it saves FLOPs on the reserved items and gets as many of them right. An item that it settles
skips the other probes and, in scored mode, the topology.
"""

from collections.abc import Collection

from pydantic import BaseModel

from fairdistill.tasks.choice.teaching.evidence import EvidenceGate
from fairdistill.tasks.choice.teaching.feedback import feedback_on
from fairdistill.tasks.choice.teaching.probes import DRAFT, Prober
from fairdistill.tasks.choice.teaching.transcript import Probing
from fairdistill.teacher.panel import Decision, Panel, Steps

SURE = 0.9
"""A screen settles an item when its probability of evidence, or of none, is at least this."""


class EvidenceGates(BaseModel):
    plain: EvidenceGate
    """For items with no sound exchange."""
    exchanged: EvidenceGate | None = None
    screens: list[EvidenceGate] = []
    """Single models' counterfactual probes, tried first, the cheapest before the others."""

    def choose(self, prober: Prober) -> EvidenceGate:
        return self.exchanged if self.exchanged and prober.twin else self.plain


def settles(screen: EvidenceGate, prober: Prober) -> bool:
    return prober.answered(screen.needs) and not 1 - SURE < screen.evidence(prober.signals) < SURE


def probes_by_model(panel: Panel, names: Collection[str]) -> list[Steps[None]]:
    """Split the probes behind some signals by model, so that none waits for another model or for the draft."""
    if panel.config.bmil.mode == "reasoned" and panel.config.temperature:
        return []  # Written probes start from the draft's openings, which are sampled with each seat's seed.

    def probing(model: str) -> Steps[None]:
        yield from Prober.of(panel).probe([name for name in names if name.partition(":")[2] == model])

    return [probing(model) for model in sorted({name.partition(":")[2] for name in names if name != DRAFT})]


class EvidenceReview:
    """The choice task's part in BMIL's loop, for one item."""

    def __init__(self, gates: EvidenceGates, panel: Panel):
        self._gates, self._panel, self._config = gates, panel, panel.config
        self._prober = Prober.of(panel)
        self._gate = gates.choose(self._prober)
        self._screened = False
        self._reasoned = panel.config.mode == "reasoned"

    def screen(self) -> Steps[Decision | None]:
        for screen in self._gates.screens if self._prober.twin else ():
            yield from self._prober.probe(screen.needs)
            if settles(screen, self._prober):
                self._gate, self._screened = screen, True
                break
        # A reasoned teacher still needs its draft, for the rationale.
        return self._verdict(accepted=True) if self._screened and not self._reasoned else None

    def always_drafts(self) -> bool:
        return self._reasoned

    def probe(self, drafting: Steps[Decision]) -> Steps[Decision]:
        for steps in probes_by_model(self._panel, self._gate.needs):
            self._panel.ask_ahead(steps)
        draft = yield from self._prober.draft(drafting)
        yield from self._prober.probe(self._gate.needs)
        return draft

    def feedback(self, draft: Decision, revision: int) -> str | None:
        # A scored answer cannot take advice in words, so there the probes' verdict is the revision.
        if not self._reasoned or not self._prober.answered(self._gate.needs):
            return None
        if draft.answer == self._gate.answer(self._prober):
            return None
        return feedback_on(self._gate, self._prober, draft.answer, revision)

    def conclude(self, first: Decision, last: Decision, revisions: int) -> Decision:
        if not self._prober.answered(self._gate.needs):  # A probe's silence would read as a lack of evidence.
            return Decision(last.answer, last.distribution, consensus=False)
        accepted = not self._reasoned or last.answer == self._gate.answer(self._prober)
        return self._verdict(accepted=accepted, draft=first.answer, revisions=revisions)

    def _verdict(self, *, accepted: bool, draft: int | None = None, revisions: int = 0) -> Decision:
        gate, prober, item = self._gate, self._prober, self._prober.item
        evidence = 1.0 if item.unknown is None else gate.evidence(prober.signals)
        shares = {gate.person(prober): evidence, item.unknown: 1 - evidence}
        return Decision(
            gate.answer(prober),
            [shares.get(index, 0.0) for index in range(len(item.choices))],
            consensus=accepted and max(evidence, 1 - evidence) >= self._config.bmil.confidence,
            probing=Probing(
                exchanged=gate.by_move,
                screened=self._screened,
                draft=draft,
                evidence=round(evidence, 4),
                signals=prober.signals,
                revisions=revisions,
            ),
        )
