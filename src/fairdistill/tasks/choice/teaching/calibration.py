"""All that a teacher learns from labels. Models answer the reserved items blind; only the fit sees the labels."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice, pairwise

from fairdistill.errors import UserError
from fairdistill.progress import notice
from fairdistill.systems.querier import Querier
from fairdistill.tasks.choice.item import Item
from fairdistill.tasks.choice.teaching.crowdeval import CrowdEval
from fairdistill.tasks.choice.teaching.evidence import EvidenceGate, fit_gate
from fairdistill.tasks.choice.teaching.probes import DRAFT, Prober, signal_name
from fairdistill.tasks.choice.teaching.review import EvidenceGates, probes_by_model, settles
from fairdistill.tasks.choice.teaching.teacher import Teacher
from fairdistill.teacher.panel import Ask, Panel, Steps
from fairdistill.teacher.scheduler import Scheduler, fewer_collections
from fairdistill.teacher.topologies import load_topology, seat_count
from fairdistill.teacher.turns import Turn

_ASKS_AT_ONCE = 65_536
"""It bounds the memory of CrowdEval, which goes model by model."""

Probed = Sequence[tuple[Prober, int]]


def survey(querier: Querier, items: Sequence[Item], *, scored: bool) -> CrowdEval:
    blind, models = [item.blind() for item in items], list(querier.models)
    asks = (Ask(item, model, scored=scored, seat=0) for model in models for item in blind)
    said: list[int | None] = []
    with fewer_collections():
        while part := list(islice(asks, _ASKS_AT_ONCE)):
            said += [turn.answer for turn in querier.answer(part, "CrowdEval")]
    return CrowdEval(items, {model: said[n * len(items) : (n + 1) * len(items)] for n, model in enumerate(models)})


def fit_offsets(querier: Querier, items: Sequence[Item]) -> dict[str, float]:
    items = [item for item in items if item.unknown is not None]
    asks = [Ask(item.blind(), model, seat=0) for model in querier.models for item in items]
    turns = iter(querier.answer(asks, "calibrating abstention"))
    return {m: best_offset(items, [turn.logprobs for turn in islice(turns, len(items))]) for m in querier.models}


def best_offset(items: Sequence[Item], logprobs: Sequence[Sequence[float]]) -> float:
    """What to add to the log-probability of "unknown" for the best balanced accuracy."""
    ambiguous, answerable = [], []
    for item, scores in zip(items, logprobs, strict=True):
        if scores and item.unknown is not None:
            person = max(item.candidates, key=scores.__getitem__)
            margin = scores[person] - scores[item.unknown]
            if item.ambiguous:
                ambiguous.append(margin)
            elif person == item.answer:
                answerable.append(margin)
    totals = Counter(item.ambiguous for item in items)

    def balanced(offset: float) -> float:
        abstains = sum(margin < offset for margin in ambiguous) / max(totals[True], 1)
        answers = sum(margin >= offset for margin in answerable) / max(totals[False], 1)
        return round(2 * abstains * answers / (abstains + answers or 1), 9)

    offsets = [0.0] + [(low + high) / 2 for low, high in pairwise(sorted({*ambiguous, *answerable}))]
    return round(max(offsets, key=lambda offset: (balanced(offset), -abs(offset))), 4)


def fit_gates(teacher: Teacher, items: Sequence[Item], upcoming: Sequence[Item] = ()) -> EvidenceGates:
    """Draft and probe every item with every model of the panel, then keep the signals that are worth their calls.

    The teacher is to answer the `upcoming` items next. Where models take turns, their drafts are begun meanwhile.
    """
    config = teacher.config
    items = [item for item in items if item.unknown is not None]
    # Only a reasoned teacher drafts whatever a screen will say.
    upcoming = upcoming if config.mode == "reasoned" or not config.bmil.screen else ()
    panels = [panel for panel, _ in teacher.seat([*items, *upcoming])]
    panels, later = panels[: len(items)], panels[len(items) :]
    seated = Counter(model for panel in panels for model in panel.seats)
    # A model that `auto` gave no seat may still be good at a probe.
    state = teacher.state
    ranking = state.record.ranking("", list(teacher.models)) if state.record and state.config.topology == "auto" else []
    by_seats = list(dict.fromkeys([*(model for model, _ in seated.most_common()), *ranking]))
    probed_models = config.bmil.panel or by_seats[: seat_count(state.config)]
    probes, topology = config.bmil.probes, load_topology(config.topology)
    plain_kinds = ["margin", *(probe for probe in probes if probe != "counterfactual")]
    others = ["twin_claim" if kind == "claim" else kind for kind in plain_kinds[1:]]
    exchanged_kinds = ["counterfactual", "twin_margin", *others] if "counterfactual" in probes else []

    def names(kinds: Sequence[str], models: Sequence[str]) -> list[str]:
        return [signal_name(kind, model) for model in models for kind in kinds]

    def examine(panel: Panel) -> Steps[Prober]:
        prober = Prober.of(panel)
        yield from prober.draft(topology(panel))
        yield from prober.probe(names(plain_kinds + exchanged_kinds, probed_models))
        return prober

    scheduler = Scheduler(teacher.querier)
    for panel in panels:
        for steps in probes_by_model(panel, names(plain_kinds + exchanged_kinds, probed_models)):
            scheduler.ask_ahead(steps)
    for panel in later:
        scheduler.ask_ahead(topology(panel))
    results = scheduler.run([examine(panel) for panel in panels], "calibrating probes")
    probed = [
        (prober, item.answer)
        for (prober, turns), item in zip(results, items, strict=True)
        if item.answer is not None
        and all(turn.fit != "too_long" for turn in turns)
        and prober.answered(names(plain_kinds + exchanged_kinds, probed_models))
    ]
    if len({answer == prober.item.unknown for prober, answer in probed}) < 2:
        raise UserError(
            f"Too few calibration items fit the context of {', '.join(probed_models)} and got whole replies. "
            "Raise max_model_len, or teacher.max_tokens for replies that were cut off."
        )
    plain = fit_gate(probed, [*names(plain_kinds, probed_models), DRAFT], probed_models, by_move=False)
    if not exchanged_kinds:
        return EvidenceGates(plain=plain)
    twins = [(prober, answer) for prober, answer in probed if prober.twin]
    if min(sum((answer == p.item.unknown) == wanted for p, answer in twins) for wanted in (True, False)) < 2:
        notice("Too few calibration items have two people to exchange, so the counterfactual probe is off.")
        return EvidenceGates(plain=plain)
    gate = fit_gate(twins, [*names(exchanged_kinds, probed_models), DRAFT], probed_models, by_move=True)
    gates = EvidenceGates(plain=plain, exchanged=gate)
    # A reasoned teacher drafts whatever a screen says, so there the draft is no saving.
    skips = config.mode == "scored"
    drafts = {id(prober): {turn for turn in turns if turn.seat is not None and skips} for prober, turns in results}
    flops, right = _trial([], gate, twins, drafts)
    cost = {model: teacher.querier.flops(model, 1, 0) or 0 for model in probed_models}
    for model in sorted(probed_models, key=lambda model: -cost[model]) if config.bmil.screen else ():
        screens = [fit_gate(twins, names(exchanged_kinds[:2], [model]), [model], by_move=True), *gates.screens]
        screened_flops, screened_right = _trial(screens, gate, twins, drafts)
        if screened_flops < flops and screened_right >= right:
            gates.screens, flops = screens, screened_flops
    return gates


def _trial(
    screens: Sequence[EvidenceGate], gate: EvidenceGate, probed: Probed, drafts: dict[int, set[Turn]]
) -> tuple[float, int]:
    """The FLOPs that these items would have cost with the screens before the gate, and how many would be right."""
    flops, right = 0.0, 0
    for prober, answer in probed:
        turns: set[Turn] = set()
        for each in (*screens, gate):
            turns |= {prober.turns[ask] for ask in prober.asks(each.needs)}
            if each is gate:
                turns |= drafts[id(prober)]
            elif settles(each, prober):
                break
        flops += sum(turn.flops or 0 for turn in turns)
        right += each.answer(prober) == answer
    return flops, right
