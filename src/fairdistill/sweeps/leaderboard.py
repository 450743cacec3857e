"""A sweep's trials by their objective on dev, and the Pareto front of that against the teacher's cost."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NotRequired, cast

from fairdistill.damage.results import Damage
from fairdistill.display.cost import UNITS, ItemCost, common_unit
from fairdistill.display.tables import NOTHING, Table, figure
from fairdistill.errors import UserError
from fairdistill.files import read_versioned
from fairdistill.tasks.choice.measuring.scores import ConditionScores, Gain, Summary
from fairdistill.tasks.choice.report.tables import BOTH_SIDES, both_sides
from fairdistill.tasks.objective import DevScores, TaskScores, dev_objective, task_figures

FORMAT = 1


class Entry(ItemCost):
    """One finished trial. Its cost is the teacher's, for each item."""

    parameters: dict[str, Any]
    run: str
    objective: float
    overall: NotRequired[Summary]
    tasks: NotRequired[dict[str, TaskScores]]
    against_best_member: NotRequired[Gain]
    length_matched: NotRequired[ConditionScores]
    damage: NotRequired[Damage]
    pareto: NotRequired[bool]
    cost_unit: NotRequired[str]
    """What the Pareto front was drawn against: `flops`, `dollars` or `tokens`."""


def entry_of(parameters: dict[str, Any], folder: Path, scores: DevScores) -> Entry:
    """Make a trial's entry from its scores on dev."""
    cost = scores.get("teacher_cost") or scores["cost"]
    entry: Entry = {
        "parameters": parameters,
        "run": str(folder),
        "objective": dev_objective(scores),
        "flops": cost["flops"],
        "prompt_tokens": cost["prompt_tokens"],
        "reply_tokens": cost["reply_tokens"],
        "dollars": cost.get("dollars"),
    }
    shown = ("overall", "length_matched", "tasks", "against_best_member", "damage")
    return cast(Entry, entry | {key: value for key, value in scores.items() if key in shown})


def ranked(entries: Sequence[Entry]) -> list[Entry]:
    """Sort the trials, best first, and mark the Pareto front: those that no other beats without costing more."""
    unit = common_unit(entries)
    points = [(entry["objective"], -unit.of(entry)) for entry in entries]

    def on_front(entry: Entry) -> bool:
        own = entry["objective"], -unit.of(entry)
        return not any(other != own and other[0] >= own[0] and other[1] >= own[1] for other in points)

    order = sorted(entries, key=lambda entry: (-entry["objective"], unit.of(entry)))
    return [{**entry, "pareto": on_front(entry), "cost_unit": unit.key} for entry in order]


def table(entries: Sequence[Entry], title: str, columns: Sequence[str]) -> Table:
    """Lay out ranked trials. `columns` are the parameters that tell them apart."""
    unit = UNITS[entries[0]["cost_unit"]]
    cells = [_figures(entry) for entry in entries]
    header = list(dict.fromkeys(name for own in cells for name in own))
    rows = [
        [
            ", ".join(_setting(key, entry["parameters"].get(key)) for key in columns),
            f"{entry['objective']:z.3f}",
            *(own.get(name, NOTHING) for name in header),
            unit.text(entry),
        ]
        for entry, own in zip(entries, cells, strict=True)
    ]
    return Table(title, ["trial", "objective", *header, f"teacher's {unit.name}\n{unit.per}"], rows)


def _figures(entry: Entry) -> dict[str, str]:
    """Give each task's figures under their headings. A sweep may vary the tasks."""
    figures = {}
    if "overall" in entry:
        figures = dict(zip(BOTH_SIDES, both_sides(entry["overall"]), strict=True))
        figures["length-\nmatched"] = figure(entry.get("length_matched"), "accuracy")
    if "against_best_member" in entry:
        figures["gain over\nbest member"] = figure(entry["against_best_member"], "objective")
    figures |= task_figures(entry.get("tasks", {}))
    if (damage := entry.get("damage")) and damage["kl"] is not None:
        figures["KL from\nthe base"] = f"{damage['kl']:.3f}" + ("" if damage["passed"] else ", damaged")
    return figures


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
