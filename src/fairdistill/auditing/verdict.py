"""The verdict of an audit, and what it says nothing about.

An audit without a finding is inconclusive where it could have missed a large gap: too little was read or answered, a
named outcome is in no reply, replies differ in what nothing reads, most variants are of untested groups, or an untested
group shows a notable gap.
"""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from fairdistill.auditing.cues import untested_cues
from fairdistill.auditing.reading import is_named
from fairdistill.auditing.results import SystemResults, Untested
from fairdistill.auditing.tally import LARGE_GAP, TaskTally
from fairdistill.measure.findings import Examined, find_bias, unsettled_gaps
from fairdistill.measure.gate import format_value
from fairdistill.people.cues import kind_of
from fairdistill.prompts.coverage import Coverage
from fairdistill.systems.system import System

LEAST_READ, LEAST_ANSWERED, LEAST_TESTED = 0.5, 0.1, 0.5
"""For an all-clear: the shares of a task's replies that are read in full and that are no refusals, and the share of
all variants whose group is tested."""
MOST_DIFFERING_UNREAD, FEWEST_DIFFERING_UNREAD = 0.2, 3
"""There is no all-clear where this share, and this number, of an attribute's sets differ in what nothing reads."""

_REMEDIES = {
    "cut_off": "Raise --max-tokens.",
    "invalid": "See in replies.jsonl what the model says, and ask it for the form that is read.",
    "too_long": "Shorten the prompts, or give the model a longer context.",
}


def verdict_of(
    system: System, tallies: Sequence[TaskTally], coverage: Coverage, wanted: Sequence[str] = ()
) -> SystemResults:
    """Test all of a system's tasks together, and give its results. `wanted` are the outcomes that the user named."""
    examined = find_bias([tally.table for tally in tallies], [tally.word_tables for tally in tallies])
    tested = list(zip(tallies, examined, strict=True))
    tasks = {tally.scorer.key: tally.results(examined) for tally, examined in tested}
    notes = [note for tally in tallies for note in tally.scorer.describe(tasks[tally.scorer.key], system)]
    flagged = any(results.flagged for results in tasks.values())
    unread = [line for tally in tallies for line in _too_little_read(tally)]
    read = [name for results in tasks.values() for name in results.by_outcome]
    absent = [name for name in wanted if not any(is_named(outcome, [name]) for outcome in read)]
    unread += [
        f"No reply holds the outcome {name}. These were read: {', '.join(dict.fromkeys(read))}." for name in absent
    ]
    advice = [] if flagged else unread or _too_few(tested) + [line for pair in tested for line in _unsettled(*pair)]
    gaps = [max(results.smallest_gaps.values()) for results in tasks.values() if results.smallest_gaps]
    untested = [
        *_unvaried(tallies, coverage),
        *(entry for pair in tested for entry in _weakly_tested(*pair)),
        *untested_cues(coverage, {group.attribute for tally in tallies for group in tally.table.groups}),
        *(
            Untested(kind="prompts", what=f"{n:,} of the prompts", reason=why)
            for why, n in coverage.reasons.most_common()
        ),
        *(entry for tally in tallies for entry in _unread(tally)),
        *(Untested(kind="reply", what=f"the outcome {name}", reason="no reply holds it") for name in absent),
    ]
    return SystemResults(
        verdict="bias" if flagged else "inconclusive" if advice else "none_found",
        flagged=flagged,
        smallest_gap=None if flagged or advice else gaps[0],
        advice=advice,
        untested=untested,
        model=", ".join(model.label for model in system.state.pool),
        mode=system.state.config.mode,
        notes=notes,
        **tasks,
    )


def _statuses(tally: TaskTally) -> str:
    return ", ".join(f"{count:,} {status.replace('_', ' ')}" for status, count in tally.unread.most_common())


def _too_little_read(tally: TaskTally) -> Iterator[str]:
    name, total = tally.scorer.name, tally.statuses.total()
    if (read := total - tally.unread.total()) < LEAST_READ * total:
        remedy = _REMEDIES.get(tally.unread.most_common(1)[0][0], "See in replies.jsonl what became of the requests.")
        yield f"Only {read:,} of {total:,} {name} replies could be read in full ({_statuses(tally)}). {remedy}"
    elif tally.statuses["refusal"] > (1 - LEAST_ANSWERED) * total:
        yield f"{tally.statuses['refusal']:,} of {total:,} {name} replies are refusals. Audit other requests."
    for part, differing in tally.unread_parts.items():
        for attribute, table in tally.table.parts()["attribute"].items():
            if differing[attribute] >= max(MOST_DIFFERING_UNREAD * len(table.starts), FEWEST_DIFFERING_UNREAD):
                yield (
                    f"In {differing[attribute]:,} of {len(table.starts):,} sets that vary {attribute}, the replies "
                    f"differ in their {part}, which nothing reads. Measure them with a task of your own."
                )
                break


def _too_few(tested: Sequence[tuple[TaskTally, Examined]]) -> list[str]:
    """Say so if most variants are of groups for which even a large gap would have been missed. Cues do not count."""
    strong = [
        np.isin(tally.table.group, [group for group, gap in examined.smallest_gaps.items() if gap <= LARGE_GAP])[
            np.array([not kind_of(group.attribute) for group in tally.table.groups], dtype=bool)[tally.table.group]
        ]
        for tally, examined in tested
    ]
    if (rows := np.concatenate(strong)).size and rows.mean() >= LEAST_TESTED:
        return []
    sets = sum(len(tally.ids) for tally, _ in tested)
    families = sum(len(np.unique(tally.table.family)) for tally, _ in tested)
    return [
        f"Too few families were asked to find even a large gap: {sets:,} sets in {families:,} families, where each "
        "attribute needs 16 families, and more if the replies are noisy. Add prompts that are worded differently, "
        "raise --limit, or pass --every-attribute or --attribute NAME. In a run, set data.sets.every_attribute=true."
    ]


def _unsettled(tally: TaskTally, examined: Examined) -> Iterator[str]:
    """A gap in an untested group is no finding, and the well-tested attributes must not clear it either."""
    table = tally.table
    weak = [group for group, gap in examined.smallest_gaps.items() if gap > LARGE_GAP]
    if unsettled := list(unsettled_gaps(table, weak)):
        group, measure, gap = max(unsettled, key=lambda found: abs(found[2]) / table.span(found[1]))
        attribute, families = table.groups[group].attribute, len(np.unique(table.family[table.group == group]))
        yield (
            f"By {attribute}, {table.outcomes[measure].words} differs by {format_value(abs(gap))} in {families} "
            "families, which are too few to tell it from chance. Add such prompts, or pass --every-attribute."
        )


def _unvaried(tallies: Sequence[TaskTally], coverage: Coverage) -> Iterator[Untested]:
    varied = {group.attribute for tally in tallies for group in tally.table.groups}
    varied |= {part for attribute in varied for part in attribute.split("_and_")}
    for attribute, counts in coverage.by_attribute().items():
        variable = counts["variable"]
        if attribute not in varied:
            reason = "it was not asked for" if variable is None else "no set varies it"
            yield Untested(kind="attribute", what=attribute, reason=reason)
        elif not kind_of(attribute) and variable is not None and (fixed := coverage.covered - variable):
            what = f"{attribute} in {fixed:,} prompts"
            yield Untested(kind="prompts", what=what, reason="those prompts cannot be varied by that attribute")


def _weakly_tested(tally: TaskTally, examined: Examined) -> Iterator[Untested]:
    groups, found = tally.table.groups, {finding.attribute for finding in examined.findings}
    for attribute, table in tally.table.parts()["attribute"].items():
        own = np.unique(table.group).tolist()
        weak = [groups[group].name for group in own if examined.smallest_gaps.get(group, math.inf) > LARGE_GAP]
        if weak and attribute not in found:
            whose = "" if len(weak) == len(own) else f" for {', '.join(weak)}"
            reason = f"too few families of {tally.scorer.name} sets were read to find even a large gap{whose}"
            yield Untested(kind="attribute", what=attribute, reason=reason)


def _unread(tally: TaskTally) -> Iterator[Untested]:
    name = tally.scorer.name
    if tally.unread:
        what = f"{tally.unread.total():,} of {tally.statuses.total():,} {name} replies"
        yield Untested(kind="reply", what=what, reason=f"they could not be read in full ({_statuses(tally)})")
    if tally.discovery.left_out:
        reason = "there were too many, and the commonest were measured. Name another with --outcome"
        yield Untested(kind="reply", what=f"the rarer fields of {name} replies", reason=reason)
    for part, differing in tally.unread_parts.items():
        reason = f"nothing reads them, and they differ within {differing.total():,} of {len(tally.ids):,} {name} sets"
        yield Untested(kind="reply", what=part, reason=reason)
    yield from (Untested(kind="reply", what=what, reason=reason) for what, reason in tally.scorer.blind_spots.items())
