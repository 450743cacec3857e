"""A sweep's trials by their objective on dev, and the Pareto front of that against the teacher's cost."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fairdistill.errors import UserError
from fairdistill.files import read_versioned
from fairdistill.report import tables
from fairdistill.tasks.choice.measuring.metrics import Scores, objective

FORMAT = 1

Entry = dict[str, Any]


def entry_of(parameters: dict[str, Any], folder: Path, scores: Scores) -> Entry:
    kept = {key: scores[key] for key in ("overall", "length_matched") if key in scores}
    flops = (scores.get("teacher_cost") or scores["cost"])["flops"]
    return {"parameters": parameters, "run": str(folder), "objective": objective(scores), "flops": flops} | kept


def ranked(entries: Sequence[Entry]) -> list[Entry]:
    """Best first. A trial is on the front when none is as good and as cheap, and better in one of the two."""
    points = [(entry["objective"], -entry["flops"]) for entry in entries if entry["flops"] is not None]

    def on_front(entry: Entry) -> bool:
        if entry["flops"] is None:
            return False
        own = entry["objective"], -entry["flops"]
        return not any(other != own and other[0] >= own[0] and other[1] >= own[1] for other in points)

    order = sorted(entries, key=lambda entry: (-entry["objective"], entry["flops"] or 0))
    return [entry | {"pareto": on_front(entry)} for entry in order]


def table(entries: Sequence[Entry], title: str, columns: Sequence[str]) -> tables.Table:
    rows = [
        [
            ", ".join(_setting(key, entry["parameters"].get(key)) for key in columns),
            f"{entry['objective']:z.3f}",
            *tables.both_sides(entry["overall"]),
            tables.figure(entry.get("length_matched"), "accuracy"),
            tables.number(entry["flops"], 1e9),
        ]
        for entry in entries
    ]
    return tables.Table(
        title, ["trial", "objective", *tables.BOTH_SIDES, "length-\nmatched", "teacher's\nGFLOPs"], rows
    )


def _setting(key: str, value: Any) -> str:
    if key in ("teacher.topology", "teacher.selection"):
        return str(value)
    return f"{key.removeprefix('teacher.')}={f'{value:.3g}' if isinstance(value, float) else value}"


def best_parameters(path: Path, top: int) -> list[dict[str, Any]]:
    trials = read_versioned(path, FORMAT).get("trials")
    if not trials:
        raise UserError(f"{path} is not a leaderboard with a finished trial.")
    return [trial["parameters"] for trial in trials[:top]]
