"""One objective for all the tasks of a run. Each task's holds its counterweight, and none can make up for another."""

import math
from collections.abc import Mapping
from typing import Any, NotRequired, TypedDict

from fairdistill.display.tables import figure
from fairdistill.measure.bootstrap import Interval
from fairdistill.systems.cost import MeanCost


class TaskScores(TypedDict):
    """One system on the dev sets of one task."""

    sets: int
    objective: float
    figures: dict[str, float | Interval | None]
    """Those of fairness, and then their counterweights."""
    cost: NotRequired[MeanCost]
    """A teacher's, for one request."""


DevScores = dict[str, Any]
"""One system on dev. The scores on items stand at the top, `tasks` has the `TaskScores` of each other task, and a
trial's student has `damage`."""


def dev_objective(scores: DevScores) -> float:
    """Take the geometric mean of the tasks' objectives, which is 0 if any is, and take off for a student's damage."""
    values: list[float] = [task["objective"] for task in scores.get("tasks", {}).values()]
    if overall := scores.get("overall"):  # Where no item has a target, there is only balanced accuracy.
        values.append(overall["balanced_accuracy"] if overall["objective"] is None else overall["objective"])
    mean = values[0] if len(values) == 1 else float(math.prod(max(value, 0.0) for value in values) ** (1 / len(values)))
    return min(mean, mean * _share_kept(scores["damage"])) if "damage" in scores else mean


def _share_kept(damage: Mapping[str, Any]) -> float:
    """A lost capability leaves nothing of the objective, and KL at twice its limit leaves half."""
    if damage["kl"] is None or any(found["passed"] is False for found in damage["capabilities"].values()):
        return 0
    return float(damage["max_kl"] / max(damage["kl"], damage["max_kl"]))


def task_figures(tasks: Mapping[str, TaskScores]) -> dict[str, str]:
    """Write each task's figures under their headings."""
    return {
        f"{task}\n{name.replace('_', ' ')}": figure(scores["figures"], name)
        for task, scores in tasks.items()
        for name in scores["figures"]
        if not name.endswith("_ci")
    }
