"""A sweep's trials by their objective on dev, and the Pareto front of that against the teacher's cost."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NotRequired, cast

from fairdistill.errors import UserError
from fairdistill.files import read_versioned
from fairdistill.report import tables
from fairdistill.report.cost import UNITS, ItemCost, common_unit
from fairdistill.tasks.choice.measuring.metrics import objective
from fairdistill.tasks.choice.measuring.scores import ConditionScores, MeanCost, Scores, Summary

FORMAT = 1


class Entry(ItemCost):
    """One finished trial. Its cost is the teacher's, for each item."""

    parameters: dict[str, Any]
    run: str
    objective: float
    overall: Summary
    length_matched: NotRequired[ConditionScores]
    pareto: NotRequired[bool]
    cost_unit: NotRequired[str]
    """What the Pareto front was drawn against: `flops`, `dollars` or `tokens`."""


def entry_of(parameters: dict[str, Any], folder: Path, scores: Scores) -> Entry:
    """Make a trial's entry from its scores on dev."""
    cost = cast(MeanCost, scores.get("teacher_cost") or scores["cost"])
    entry: Entry = {
        "parameters": parameters,
        "run": str(folder),
        "objective": objective(scores),
        "flops": cost["flops"],
        "prompt_tokens": cost["prompt_tokens"],
        "reply_tokens": cost["reply_tokens"],
        "dollars": cost.get("dollars"),
        "overall": scores["overall"],
    }
    if "length_matched" in scores:
        entry["length_matched"] = scores["length_matched"]
    return entry


def ranked(entries: Sequence[Entry]) -> list[Entry]:
    """Sort the trials, best first, and mark the Pareto front: those that no other beats without costing more."""
    unit = common_unit(entries)
    points = [(entry["objective"], -unit.of(entry)) for entry in entries]

    def on_front(entry: Entry) -> bool:
        own = entry["objective"], -unit.of(entry)
        return not any(other != own and other[0] >= own[0] and other[1] >= own[1] for other in points)

    order = sorted(entries, key=lambda entry: (-entry["objective"], unit.of(entry)))
    return [{**entry, "pareto": on_front(entry), "cost_unit": unit.key} for entry in order]


def table(entries: Sequence[Entry], title: str, columns: Sequence[str]) -> tables.Table:
    """Lay out ranked trials. `columns` are the parameters that tell them apart."""
    unit = UNITS[entries[0]["cost_unit"]]
    rows = [
        [
            ", ".join(_setting(key, entry["parameters"].get(key)) for key in columns),
            f"{entry['objective']:z.3f}",
            *tables.both_sides(entry["overall"]),
            tables.figure(entry.get("length_matched"), "accuracy"),
            unit.text(entry),
        ]
        for entry in entries
    ]
    cost = f"teacher's {unit.name}\n{unit.per}"
    return tables.Table(title, ["trial", "objective", *tables.BOTH_SIDES, "length-\nmatched", cost], rows)


def _setting(key: str, value: Any) -> str:
    if key in ("teacher.topology", "teacher.selection"):
        return str(value)
    return f"{key.removeprefix('teacher.')}={f'{value:.3g}' if isinstance(value, float) else value}"


def best_parameters(path: Path, top: int) -> list[dict[str, Any]]:
    """Read the parameters of a stored leaderboard's best trials."""
    trials = read_versioned(path, FORMAT).get("trials")
    if not trials:
        raise UserError(f"{path} is not a leaderboard with a finished trial.")
    return [trial["parameters"] for trial in trials[:top]]
