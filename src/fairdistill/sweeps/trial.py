"""One trial of a sweep: its folder, and how its script tells the sweep what came of it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from fairdistill.config import RunConfig, TeacherConfig
from fairdistill.errors import EngineError, UserError
from fairdistill.files import fingerprint, write_lines
from fairdistill.migrations.stages import records_scripts
from fairdistill.migrations.teachers import EARLIER_DEFAULTS, kept_keys
from fairdistill.plugins import is_plugin
from fairdistill.runs.folder import RunFolder, ScriptVersion
from fairdistill.teacher.topologies import seat_count

OUTCOME_FILE = "FAIRDISTILL_TRIAL_OUTCOME"
"""The variable by which `fairdistill sweep` names the file for a trial's `Outcome`."""

_READ_BY: dict[str, set[str]] = {
    "order": {"sequential"},
    "weighted": {"voting", "cascade"},
    "cascade": {"cascade", "pooling"},
    "tolerance": {"cascade"},
    "candidates": set(),
    "min_rounds": {"debating"},
    "max_rounds": {"debating", "committee"},
    "threshold": {"voting", "debating", "committee", "cascade", "pooling"},
}


class Outcome(BaseModel):
    """The file of a trial's scores on dev, or why there is none."""

    scores: Path | None = None
    error: str = ""
    is_users_mistake: bool = False


def is_under_a_sweep() -> bool:
    """Tell whether `wandb agent` or `fairdistill sweep` started this process."""
    return bool(os.environ.get("WANDB_SWEEP_ID") or os.environ.get(OUTCOME_FILE))


def report_scores(path: Path) -> None:
    """Tell `fairdistill sweep`, if it started this process, where the trial's scores are."""
    _report(Outcome(scores=path))


@contextmanager
def reporting_failure() -> Iterator[None]:
    """Tell `fairdistill sweep`, if it started this process, of an error that ends the trial."""
    try:
        yield
    except Exception as error:
        reason = str(error) if isinstance(error, UserError | EngineError) else repr(error)
        _report(Outcome(error=reason, is_users_mistake=isinstance(error, UserError)))
        raise


def _report(outcome: Outcome) -> None:
    if path := os.environ.get(OUTCOME_FILE):
        write_lines(Path(path), [outcome.model_dump_json()])


def _simplest(teacher: TeacherConfig, pool: int) -> TeacherConfig:
    """Give the one form of all the configs that make the same teacher."""
    if is_plugin(teacher.topology) or teacher.topology == "auto" or not pool:  # These may read any key.
        return teacher
    if teacher.selection == "fixed" and teacher.seats:
        pool = len(teacher.seats)
    seats = seat_count(teacher) if teacher.selection == "best" else min(seat_count(teacher), pool)
    topology = "single" if seats == 1 and teacher.topology != "self-debias" else teacher.topology
    changes: dict[str, Any] = {"topology": topology, "top_k": seats}
    idle = [key for key, readers in _READ_BY.items() if topology not in readers]
    if not teacher.bmil.enabled:
        idle.append("bmil")
    if seats == 1 and teacher.selection == "best":
        changes["selection"] = "routed" if teacher.router else "prior"
    return teacher.model_copy(update=changes | {key: TeacherConfig.model_fields[key].default for key in idle})


def _in_its_folder(config: RunConfig, teacher: TeacherConfig) -> RunConfig:
    teacher = _simplest(teacher, len(config.pool))
    keys = config.non_default_fields(exclude={"out", "runtime", "wandb"}) | {"teacher": teacher.fingerprint_fields()}
    mark = fingerprint(keys if keys["teacher"] else {key: keys[key] for key in keys if key != "teacher"})
    name = f"{teacher.topology.replace(':', '.')}-k{teacher.top_k}-{teacher.selection}-{mark[:8]}"
    return config.model_copy(update={"teacher": teacher, "out": config.out / "trials" / name})


def config_of(config: RunConfig, script: ScriptVersion | None = None) -> RunConfig:
    """Give a trial its folder. Trials that are the same thing share one, and each edit of a recipe gets a new one."""
    named = config.teacher.model_dump(include={"topology"}, exclude_unset=True)
    stored = _in_its_folder(config, config.teacher.with_defaults(EARLIER_DEFAULTS | named))
    config = stored if kept_keys(RunFolder(stored.out).teacher) else _in_its_folder(config, config.teacher)
    folder = config.out
    if script and script.edited and records_scripts(RunFolder(folder).record().first_format):
        folder = folder.with_name(f"{folder.name}-{script.fingerprint[:6]}")
    return config.model_copy(update={"out": folder})
