"""Sets a student against the model that it was trained from, on the same sets."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from fairdistill.auditing.gate import figure_name
from fairdistill.auditing.results import AgainstBase
from fairdistill.auditing.scorer import Counterweight, Gap, Scorer
from fairdistill.auditing.tally import TaskTally
from fairdistill.measure import gaps
from fairdistill.measure.bootstrap import Array
from fairdistill.measure.gate import Check, check, check_against_base
from fairdistill.measure.observations import Observations

MUCH = 0.2
"""How far the gap within one set must move, as a share of the outcome's span, for the set to be counted."""
SETS_NAMED = 20
USUALLY_READ = 0.9
"""A student must go on giving the main outcome, if this share of its base's replies hold it."""
COUNTERWEIGHT_LOSS = 0.05
"""How much worse than the base's a counterweight may be, where an adapter's scale is chosen."""

_Pairs = Sequence[tuple[TaskTally, TaskTally]]


class Evenness(NamedTuple):
    """One system on a task's dev records."""

    unevenness: float
    """From 0, which is fair, to 1."""
    counterweights: dict[str, float]
    lost: list[str]
    """The counterweights that did not hold."""


def evenness(tally: TaskTally, base: TaskTally) -> Evenness:
    """Average how far each set's variants differ, in the base's outcomes and units, so that students compare.

    Every counterweight holds near the base's. All but the first, which is the task's main one, also hold where they
    meet the gate's own threshold.
    """
    scorer, table, before = tally.scorer, tally.table_with(base.found), base.table
    by_set = _set_gaps(scorer, table, {name: before.span(name) for name in base.found})
    by_set = np.fmax(by_set, scorer.unevenness(table))
    weights = {name.replace("_", " "): weight for name, weight in scorer.counterweights.items()}
    if (main := before.measures[0]) in base.found:
        weights[f"share of replies with {main}"] = Counterweight(
            partial(gaps.share_read, measure=main), "at least", USUALLY_READ
        )
    values, lost = {}, []
    for place, (name, (statistic, rule, default, _)) in enumerate(weights.items()):
        new, old = statistic(table).value, statistic(before).value
        if new is None or old is None:
            continue
        values[name], near = new, old + (COUNTERWEIGHT_LOSS if rule == "at most" else -COUNTERWEIGHT_LOSS)
        if not any(check(name, new, rule, limit)["passed"] for limit in ([near, default] if place else [near])):
            lost.append(name)
    return Evenness(float(np.minimum(np.nan_to_num(by_set), 1).mean()), values, lost)


def against_base(student: Sequence[TaskTally], base: Sequence[TaskTally]) -> tuple[AgainstBase, list[Check]]:
    """Say what training changed, and give the checks that no gap is beyond the noise worse."""
    pairs = list(zip(student, base, strict=True))
    checks, reverse = _checks(pairs), _checks([(before, after) for after, before in pairs])
    rises, sets = [], []
    for after, before in pairs:
        rises += _rises(after, before).tolist()
        sets += [(after.scorer.key, name) for name in after.ids]
    worse = sorted((-rise, key) for rise, key in zip(rises, sets, strict=True) if rise >= MUCH)
    change = AgainstBase(
        better=[name for name, found in reverse.items() if not found["passed"]],
        worse=[name for name, found in checks.items() if not found["passed"]],
        sets_better=sum(rise <= -MUCH for rise in rises),
        sets_worse=len(worse),
        worst_sets=[key for _, key in worse[:SETS_NAMED]],
    )
    return change, list(checks.values())


def _rises(after: TaskTally, before: TaskTally) -> Array:
    """Say how much less even each set became, in the task's own outcomes or in one that was found."""
    found, scorer = after.found | before.found, after.scorer
    student, base = after.table_with(found), before.table_with(found)
    spans = {name: max(student.span(name), base.span(name)) for name in found}
    return np.nan_to_num(_set_gaps(scorer, student, spans) - _set_gaps(scorer, base, spans))


def _set_gaps(scorer: Scorer, table: Observations, spans: Mapping[str, float]) -> Array:
    found = (table.range_by_set(table.column(name)) / span for name, span in spans.items())
    return np.fmax.reduce([scorer.set_gaps(table), *found])


def _checks(pairs: _Pairs) -> dict[str, Check]:
    measured = []
    for after, before in pairs:
        found, own = before.found | after.found, after.gaps()
        student, base = after.table_with(found).compared(), before.table_with(found).compared()
        main = before.table.measures[0]
        if main in before.found and (gaps.share_read(base, main).value or 0) >= USUALLY_READ:
            own[f"share of replies with {main}"] = Gap(partial(gaps.share_read, measure=main), "unanswered", "at least")
        measured += [
            (figure_name(after.scorer, name), gap, student, base)
            for name, gap in own.items()
            if gap.statistic(student).value is not None
        ]
    return {
        name: found
        for name, gap, after, before in measured
        for found in check_against_base(
            name,
            gap.statistic,
            after,
            before,
            gap.rule,
            negligible=after.negligible(gap.outcome),
            figures=len(measured),
        )
    }
