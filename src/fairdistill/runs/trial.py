"""One trial of a sweep: a teacher, or its student, measured on dev in a folder of its own."""

from typing import Any, Literal

from fairdistill.config import RunConfig, TeacherConfig
from fairdistill.engines.checkpoints import folder_identity
from fairdistill.files import fingerprint, read_versioned, write_json
from fairdistill.runs.distilling import Distilling
from fairdistill.runs.run import distil, ensure_router, opened
from fairdistill.runs.teaching import Teaching, digest
from fairdistill.runs.tracking import Tracker
from fairdistill.tasks.choice.measuring.evaluator import cost_of, evaluate
from fairdistill.tasks.choice.measuring.metrics import Scores
from fairdistill.tasks.choice.teaching.transcript import read_transcripts
from fairdistill.teacher.topologies import seat_count

FORMAT = 1

System = Literal["teacher", "student"]

_READ_BY = {
    "order": {"sequential"},
    "weighted": {"voting"},
    "min_rounds": {"debating"},
    "max_rounds": {"debating", "committee"},
    "threshold": {"voting", "debating", "committee"},
}


def _simplest(rules: TeacherConfig, pool: int) -> TeacherConfig:
    """The one form of all the rules that give the same teacher."""
    if rules.selection == "fixed" and rules.seats:
        pool = len(rules.seats)
    seats = seat_count(rules) if rules.selection == "best" else min(seat_count(rules), pool)
    topology = "single" if seats == 1 and rules.topology != "self-debias" else rules.topology
    changes: dict[str, Any] = {"topology": topology, "top_k": seats}
    idle = [key for key, readers in _READ_BY.items() if topology not in readers]
    idle += ["bmil"] * (not rules.bmil.enabled)
    if seats == 1 and rules.selection == "best":
        changes["selection"] = "routed" if rules.router else "prior"
    return rules.model_copy(update=changes | {key: TeacherConfig.model_fields[key].default for key in idle})


def config_of(config: RunConfig) -> RunConfig:
    """Trials that are the same thing get the same config, and so the same folder."""
    rules = _simplest(config.teacher, len(config.pool))
    config = config.model_copy(update={"teacher": rules})
    mark = fingerprint(config.non_default_fields(exclude={"out", "runtime", "wandb"}))
    name = f"{rules.topology}-k{rules.top_k}-{rules.selection}-{mark[:8]}"
    return config.model_copy(update={"out": config.out / "trials" / name})


def measure(config: RunConfig, system: System, tracker: Tracker | None, *, overwrite: bool = False) -> Scores:
    with opened(config) as teaching:
        if not overwrite:
            teaching.folder.protect(teaching.planned() | (Distilling(teaching).planned if system == "student" else {}))
        return measure_open(teaching, system, tracker)


def measure_open(teaching: Teaching, system: System, tracker: Tracker | None) -> Scores:
    """Makes whatever the trial lacks. A student's scores also hold `teacher_cost`, for each taught item."""
    material, folder, distilling = teaching.material, teaching.folder, Distilling(teaching)
    items, stage, path = material.dev(), f"dev-{system}", folder.dev_scores(system)
    if system == "student":
        distilling.check()
        distil(distilling, tracker)
    else:
        ensure_router(teaching, tracker)
    subject = folder_identity(folder.student) if system == "student" else teaching.teacher_fingerprint
    matched = teaching.config.evaluation.length_matched
    mark = fingerprint(subject, digest(items), matched)
    if not folder.stands(stage, mark, path):
        answerer = distilling.answerer(folder.student) if system == "student" else teaching.teacher()
        padder = material.padder(material.evaluation_sources) if matched else None
        scores = evaluate(answerer, items, padder, f"the {system} on dev").scores
        if system == "student":
            scores["teacher_cost"] = cost_of(read_transcripts(folder.transcripts))
        with folder.making(stage, mark):
            write_json(path, {"format": FORMAT} | scores)
    return read_versioned(path, FORMAT)
