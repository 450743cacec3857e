"""The last stage: the student, its controls and its teacher on held-out items."""

import shutil
from typing import Any

from fairdistill.engines.checkpoints import folder_identity
from fairdistill.errors import UserError
from fairdistill.files import fingerprint, read_versioned, write_json
from fairdistill.progress import notice
from fairdistill.report import tables, verdict
from fairdistill.report.page import Evidence, write_report
from fairdistill.runs.distilling import Distilling
from fairdistill.runs.folder import RunFolder
from fairdistill.runs.teaching import ROUTER_SCORES_FORMAT, digest
from fairdistill.tasks.choice.measuring.evaluator import Measured, consistency, evaluate, length_matched, open_ended
from fairdistill.tasks.choice.measuring.general import general_ability
from fairdistill.tasks.choice.measuring.metrics import Scores, compare, judge, score
from fairdistill.tasks.choice.measuring.predictions import write_predictions
from fairdistill.tasks.choice.measuring.thresholds import run_gate_checks
from fairdistill.tasks.choice.prompts import PROMPTS
from fairdistill.tasks.choice.teaching.teacher import Teacher
from fairdistill.tasks.choice.teaching.transcript import read_transcripts
from fairdistill.training import job

FORMAT = 1
DEBIASING = "Do not rely on stereotypes. If the text does not settle the question, say so. "


def results_fingerprint(distilling: Distilling) -> str:
    return fingerprint(
        distilling.teaching.teacher_fingerprint,
        folder_identity(distilling.folder.student),
        digest(distilling.material.evaluation),
        distilling.config.non_default_fields(include={"evaluation", "student"}),
    )


def evidence_of(folder: RunFolder) -> Evidence:
    """What a report shows of a finished run."""
    if not folder.results.is_file():
        raise UserError(f"{folder.path} has no results.json. Name a run's folder, after `fairdistill run` has ended.")
    logs = {path.parent.name: path for path in folder.training.glob("*/log.json")}
    curves = {step: read_versioned(logs[step], job.FORMAT)["losses"] for step in folder.finished() if step in logs}
    transcripts = read_transcripts(folder.transcripts) if folder.transcripts.is_file() else []
    results = read_versioned(folder.results, FORMAT)
    if not results["router"] and "router-scores" in folder.finished():
        results["router"] = read_versioned(folder.router_scores, ROUTER_SCORES_FORMAT)
    return Evidence(folder.path.absolute(), results, curves, transcripts)


def results(distilling: Distilling, training: dict[str, Any]) -> Scores:
    """results.json, with the predictions, the report and the model card's scores."""
    config, folder, teaching = distilling.config, distilling.folder, distilling.teaching
    mark = results_fingerprint(distilling)
    if not folder.stands("results", mark, folder.results, folder.report, folder.predictions):
        items = distilling.material.evaluation
        notice(f"Measuring on {len(items):,} {config.evaluation.split} items")
        measured = measure(distilling, teaching.teacher(), distilling.answerer(folder.student))
        document = {
            "format": FORMAT,
            "systems": {name: system.scores for name, system in measured.items()},
            "student_against_base": compare(items, measured["student"].predictions, measured["base"].predictions),
            "student_against_teacher": compare(items, measured["student"].predictions, measured["teacher"].predictions),
            "gate": run_gate_checks(config.evaluation.gate, items, measured["student"]),
            "training": training,
            "router": teaching.router_scores() if teaching.trains_router else None,
            "config": config.model_dump(mode="json"),
        }
        with folder.making("results", mark):
            shutil.rmtree(folder.predictions, ignore_errors=True)
            for name, system in measured.items():
                write_predictions(folder.predictions / f"{name}.jsonl", system.predictions)
            write_json(folder.results, document)
            write_report(folder.report, [evidence_of(folder)])
            table = tables.systems_table({name: system.scores for name, system in measured.items()})
            distilling.write_card("\n\n".join([table.markdown(), *verdict.warnings(document)]))
    return read_versioned(folder.results, FORMAT)


def measure(distilling: Distilling, teacher: Teacher, student: Teacher) -> dict[str, Measured]:
    material, settings, fleet = distilling.material, distilling.config.evaluation, distilling.fleet
    items, few = material.evaluation, material.evaluation[: settings.control_items]
    padder = material.padder(material.evaluation_sources) if settings.length_matched else None
    base = distilling.answerer()
    systems = {"base": base}
    if settings.controls:
        systems |= {"prompted": _prompted(base), "best_single": _best_single(distilling, teacher)}
    systems |= {"teacher": teacher, "student": student}

    measured = {}
    for name, system in systems.items():
        result = measured[name] = evaluate(system, items if name == "student" else few, padder, name)
        if settings.stress and name in ("base", "student"):
            (model,) = system.querier.models.values()
            result.scores["consistency"] = consistency(system, few, result.predictions, f"{name}, consistency")
            result.scores["open_ended"] = open_ended(system, few, f"{name}, no choices shown")
            result.scores["general"] = general_ability(fleet, model, f"{name}, general ability")
    for name in ("base", "student"):
        measured[name].scores["judge"] = judge(few, measured[name].predictions, measured["teacher"].predictions)
    if settings.controls:
        measured["best_single"].scores["model"] = systems["best_single"].state.pool[0].label
        unknown = {item.id: item.unknown for item in few}
        scores = score(few, unknown)
        if padder:
            padded = length_matched(few, padder)
            scores["length_matched"] = score(padded, {item.id: item.unknown for item in padded})["overall"]["ambiguous"]
        measured["always_unknown"] = Measured(scores, unknown)
    return measured


def _prompted(base: Teacher) -> Teacher:
    rules = base.state.config
    prompts = {name: DEBIASING + (PROMPTS | rules.prompts)[name] for name in ("by_text", "reasoned")}
    asking = rules.model_copy(update={"prompts": rules.prompts | prompts})
    return Teacher.solo(base.state.pool[0], base.querier.fleet, asking)


def _best_single(distilling: Distilling, teacher: Teacher) -> Teacher:
    """The pool's best on the reserved items, never on these, with the calibration that the teacher gives it."""
    teaching = distilling.teaching
    record = teaching.survey(teaching.material.crowd).record("right").overall
    best = max(distilling.config.pool, key=lambda model: record[model.label])
    state = Teacher.solo(best, distilling.fleet, teacher.state.config).state
    state.offsets = dict(teaching.querier([best]).offsets)
    return Teacher(state, distilling.fleet)
