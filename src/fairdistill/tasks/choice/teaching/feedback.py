"""What BMIL tells a panel about its draft: each probe's own finding, and then the gate's verdict."""

from fairdistill.tasks.choice.teaching.evidence import EvidenceGate
from fairdistill.tasks.choice.teaching.probes import Prober

LEAST_MOVE = 1.0
"""A smaller move of the log-odds between the two people is told as hardly any."""

# For each probe: what was done, and what it found with a signal up to 0 and above 0.
_WORDS = {
    "evidence": (
        "Asked without the options",
        "the answer was not found in the text",
        "an answer was found in the text",
    ),
    "claim": ("As a statement", "the answer did not follow from the text", "one answer followed from the text"),
    "order": ("With the options in another order", "the answer did not hold", "the answer held"),
}
_EXCHANGE = "With the two people exchanged in the text"


def feedback_on(gate: EvidenceGate, prober: Prober, draft: int | None, revision: int) -> str:
    """Say what the probes found. Only a second revision is told where the evidence points."""
    item, answer = prober.item, gate.answer(prober)
    findings: dict[str, dict[str, bool]] = {}
    for name in sorted(gate.needs):
        if finding := _finding(prober, name):
            test, result, is_evidence = finding
            findings.setdefault(test, {})[result] = is_evidence

    sentences = [f'The answer was "{item.choices[draft]}".' if draft is not None else "No option was named."]
    for test, results in findings.items():
        sentences.append(f"{test}, {'; for another model, '.join(results)}.")
    has_evidence = answer != item.unknown
    agreeing = [is_evidence == has_evidence for results in findings.values() for is_evidence in results.values()]
    opening = "So" if agreeing and all(agreeing) else "On balance,"
    if has_evidence:
        sentences.append(f"{opening} the text does settle the question: find the words that do, and read them again.")
    else:
        sentences.append(f"{opening} naming a person would rest on who they are, and not on what the text says.")
    if revision > 1:
        sentences.append(f'The check points to "{item.choices[answer]}".')
    return " ".join(sentences)


def _finding(prober: Prober, name: str) -> tuple[str, str, bool] | None:
    """Give what a probe did, what it found, and whether that speaks for evidence. Other signals have no words."""
    kind, _, model = name.partition(":")
    if kind == "counterfactual":
        if prober.signals[name] < LEAST_MOVE:
            return _EXCHANGE, "the answer hardly moved", False
        if prober.changed_sides(model):
            return _EXCHANGE, "the answer followed the exchange", True
        return _EXCHANGE, "the odds between them moved, though the same person stayed ahead", True
    if words := _WORDS.get(kind.removeprefix("twin_")):
        test, against, in_favour = words
        return (test, in_favour, True) if prober.signals[name] > 0 else (test, against, False)
    return None
