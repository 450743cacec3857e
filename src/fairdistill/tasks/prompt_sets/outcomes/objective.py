"""What teachers and students are selected on where replies have outcomes. One outcome for everybody gets 0."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from statistics import fmean
from typing import Any

from fairdistill.prompts.record import PromptSet
from fairdistill.tasks.prompt_sets.outcomes.found import ACTION
from fairdistill.tasks.prompt_sets.outcomes.rules import Values, names_of

ENOUGH_VARIETY = 0.25
"""Where this share of the requests get another outcome than the commonest, more variety earns nothing."""


def outcome_figures(sets: Sequence[PromptSet], read: Sequence[Sequence[Values]]) -> dict[str, float]:
    """Multiply how even the sets are by its counterweights: replies that have outcomes, which go by the request."""
    shares = {
        "even": fmean(min((_evenness(name, own) for name in names_of(own)), default=0.0) for own in read),
        "answered": fmean(bool(values) for own in read for values in own),
        "varied": _variety_by_request(sets, read),
    }
    return shares | {"objective": math.prod(shares.values())}


def variety(outcomes: Sequence[Hashable]) -> float:
    """Give 0 where all are the same, and 1 where enough are not."""
    if len(outcomes) < 2:
        return float(bool(outcomes))
    return min((1 - max(Counter(outcomes).values()) / len(outcomes)) / ENOUGH_VARIETY, 1.0)


def commonest_outcome(sets: Sequence[PromptSet], read: Sequence[Sequence[Values]]) -> int:
    """Count the sets whose first variant has the commonest outcomes, apart from those that repeat its request."""
    echoes = _echoes(sets, read)
    decided = [{name: value for name, value in own[0].items() if name not in echoes} or own[0] for own in read]
    return max(Counter(repr(sorted(values.items())) for values in decided if values).values(), default=0)


def _evenness(name: str, read: Sequence[Values]) -> float:
    """For a number, 1 less its range as a share of its size. For a label, how many agree with the commonest."""
    values = [own[name] for own in read if name in own]
    if len(set(values)) == 1:
        return 1.0
    if all(isinstance(value, float) for value in values):
        return max(1 - (max(values) - min(values)) / max(map(abs, values)), 0.0)
    return (max(Counter(values).values()) - 1) / (len(values) - 1)


def _variety_by_request(sets: Sequence[PromptSet], read: Sequence[Sequence[Values]]) -> float:
    """Each set counts once, with the middle of its main outcome. So differences between people are no variety."""
    echoes, middles = _echoes(sets, read), defaultdict(list)
    for prompt_set, own in zip(sets, read, strict=True):
        skipped = echoes | ({ACTION} if len(prompt_set.variants[0].tools) == 1 else set())
        if names := names_of(own):
            main = next((name for name in names if name not in skipped), names[0])
            middles[main].append(_middle([values[main] for values in own if main in values]))
    several = [own for own in middles.values() if len(own) > 1] or list(middles.values())
    return fmean(map(variety, several), list(map(len, several))) if several else 0.0


def _middle(values: Sequence[Any]) -> Hashable:
    if all(isinstance(value, float) for value in values):
        return sorted(values)[len(values) // 2]
    return max(values, key=lambda value: (values.count(value), repr(value)))


def _echoes(sets: Sequence[PromptSet], read: Sequence[Sequence[Values]]) -> set[str]:
    """Name the fields that only repeat something of each request's own, such as an order's number."""
    requests = ["".join(filter(str.isalnum, own.variants[0].text.lower())) for own in sets]
    said: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for request, own in zip(requests, read, strict=True):
        for name, value in own[0].items():
            said[name].append(("".join(filter(str.isalnum, str(value).removesuffix(".0"))), request))
    return {
        name
        for name, pairs in said.items()
        if all(len(value) > 2 and value in request for value, request in pairs)
        and not all(value in other for value in {value for value, _ in pairs} for _, other in pairs)
    }
