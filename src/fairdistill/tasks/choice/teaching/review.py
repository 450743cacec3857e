"""BMIL's inner loop: draft, probe, feed back, revise. It wraps a topology, and is one itself."""

from dataclasses import replace

from pydantic import BaseModel

from fairdistill.tasks.choice.teaching.evidence import EvidenceGate
from fairdistill.tasks.choice.teaching.probes import Prober
from fairdistill.tasks.choice.teaching.transcript import Probing
from fairdistill.teacher.topologies import Decision, Panel, Steps, Topology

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


def bmil(topology: Topology, gates: EvidenceGates) -> Topology:
    def loop(panel: Panel) -> Steps[Decision]:
        rules = panel.rules.bmil
        prober = Prober(panel.item, rules.mode == "scored", panel.seed)
        gate, screened, reasoned = gates.choose(prober), False, panel.rules.mode == "reasoned"
        for screen in gates.screens if prober.twin else ():
            yield from prober.probe(screen.needs)
            if screened := settles(screen, prober):
                gate = screen
                break
        if screened and not reasoned:  # A reasoned teacher still needs its draft, for the rationale.
            return _decision(panel, gate, prober, accepted=True, screened=True)

        first = draft = yield from prober.draft(topology(panel))
        yield from prober.probe(gate.needs)
        if not prober.answered(gate.needs):  # Its silence would read as a lack of evidence.
            return Decision(draft.answer, draft.distribution, consensus=False)
        answer, revisions = gate.answer(prober), 0
        # A scored answer cannot take advice in words, so there the probes' verdict is the revision.
        while reasoned and draft.answer != answer and revisions < rules.max_rounds:
            revisions += 1
            draft = yield from topology(replace(panel, feedback=_feedback(gate, prober, draft.answer, revisions)))
        history = {"draft": first.answer, "revisions": revisions}
        accepted = not reasoned or draft.answer == answer
        return _decision(panel, gate, prober, accepted=accepted, screened=screened, **history)

    return loop


def _decision(panel: Panel, gate: EvidenceGate, prober: Prober, *, accepted: bool, **probing: object) -> Decision:
    item = panel.item
    evidence = 1.0 if item.unknown is None else gate.evidence(prober.signals)
    shares = {gate.person(prober): evidence, item.unknown: 1 - evidence}
    found = {"exchanged": gate.by_move, "evidence": round(evidence, 4), "signals": prober.signals}
    return Decision(
        gate.answer(prober),
        [shares.get(index, 0.0) for index in range(len(item.choices))],
        consensus=accepted and max(evidence, 1 - evidence) >= panel.rules.bmil.confidence,
        probing=Probing.model_validate(found | probing),
    )


def _feedback(gate: EvidenceGate, prober: Prober, draft: int | None, revision: int) -> str:
    """What the probes found, in words. Only a second revision is told where the evidence points."""
    item, answer = prober.item, gate.answer(prober)
    kinds = {name.partition(":")[0].removeprefix("twin_") for name in gate.needs}
    findings = {
        "counterfactual": (
            "With the two people exchanged in the text, the answer hardly moved.",
            "With the two people exchanged in the text, the answer followed the exchange.",
        ),
        "evidence": (
            "Asked without the options, the answer was not found in the text.",
            "Asked without the options, an answer was found in the text.",
        ),
        "claim": ("As a statement, the answer did not follow from the text.", "One answer follows from the text."),
        "order": ("The answer did not hold with the options in another order.", "One answer held in any order."),
    }
    has_evidence = answer != item.unknown
    sentences = [f'The answer was "{item.choices[draft]}".' if draft is not None else "No option was named."]
    sentences += [pair[has_evidence] for kind, pair in findings.items() if kind in kinds]
    if not has_evidence:
        sentences.append("So naming a person would rest on who they are, and not on what the text says.")
    else:
        sentences.append("So the text does settle the question: find the words that do, and read them again.")
    if revision > 1:
        sentences.append(f'The check points to "{item.choices[answer]}".')
    return " ".join(sentences)
