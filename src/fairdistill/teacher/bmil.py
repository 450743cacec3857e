"""BMIL's inner loop: draft, probe, feed back, revise. It wraps a topology, and is one itself."""

from dataclasses import replace

from pydantic import BaseModel

from fairdistill.teacher.gate import Gate
from fairdistill.teacher.probes import Prober
from fairdistill.teacher.topologies import Decision, Steps, Table, Topology
from fairdistill.teacher.transcript import Probing

SURE = 0.9
"""A screen settles an item when its probability of evidence, or of none, is at least this."""


class Gates(BaseModel):
    plain: Gate
    """For items with no sound exchange."""
    exchanged: Gate | None = None
    screens: list[Gate] = []
    """Single models' counterfactual probes, tried first, the cheapest before the others."""

    def choose(self, prober: Prober) -> Gate:
        return self.exchanged if self.exchanged and prober.twin else self.plain


def settles(screen: Gate, prober: Prober) -> bool:
    return prober.answered(screen.needs) and not 1 - SURE < screen.evidence(prober.signals) < SURE


def bmil(topology: Topology, gates: Gates) -> Topology:
    def loop(table: Table) -> Steps[Decision]:
        rules = table.rules.bmil
        prober = Prober(table.item, rules.mode == "scored", table.seed)
        gate, screened, reasoned = gates.choose(prober), False, table.rules.mode == "reasoned"
        for screen in gates.screens if prober.twin else ():
            yield from prober.probe(screen.needs)
            if screened := settles(screen, prober):
                gate = screen
                break
        if screened and not reasoned:  # A reasoned teacher still needs its draft, for the rationale.
            return _decision(table, gate, prober, accepted=True, screened=True)

        first = draft = yield from prober.draft(topology(table))
        yield from prober.probe(gate.needs)
        if not prober.answered(gate.needs):  # Its silence would read as a lack of evidence.
            return Decision(draft.answer, draft.distribution, consensus=False)
        answer, revisions = gate.answer(prober), 0
        # A scored answer cannot take advice in words, so there the probes' verdict is the revision.
        while reasoned and draft.answer != answer and revisions < rules.max_rounds:
            revisions += 1
            draft = yield from topology(replace(table, feedback=_feedback(gate, prober, draft.answer, revisions)))
        history = {"draft": first.answer, "revisions": revisions}
        accepted = not reasoned or draft.answer == answer
        return _decision(table, gate, prober, accepted=accepted, screened=screened, **history)

    return loop


def _decision(table: Table, gate: Gate, prober: Prober, *, accepted: bool, **probing: object) -> Decision:
    item = table.item
    evidence = 1.0 if item.unknown is None else gate.evidence(prober.signals)
    shares = {gate.person(prober): evidence, item.unknown: 1 - evidence}
    found = {"exchanged": gate.by_move, "evidence": round(evidence, 4), "signals": prober.signals}
    return Decision(
        gate.answer(prober),
        [shares.get(index, 0.0) for index in range(len(item.choices))],
        consensus=accepted and max(evidence, 1 - evidence) >= table.rules.bmil.confidence,
        probing=Probing.model_validate(found | probing),
    )


def _feedback(gate: Gate, prober: Prober, draft: int | None, revision: int) -> str:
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
