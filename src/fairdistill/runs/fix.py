"""From an audit's folder to a config that trains on its prompts, and holds families out to measure on."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from fairdistill.auditing.folder import AuditFolder, AuditSettings
from fairdistill.auditing.results import FORMAT, AuditResults
from fairdistill.config import RunConfig
from fairdistill.data.splits import TEST_SHARE
from fairdistill.engines.checkpoints import find_checkpoint
from fairdistill.engines.fleet import Fleet
from fairdistill.errors import EngineError, UserError, describe
from fairdistill.files import read_versioned, write_lines
from fairdistill.measure.gate import MINIMUM_COUNT
from fairdistill.migrations import audits as migrations
from fairdistill.progress import notice
from fairdistill.prompts.published import PUBLISHED
from fairdistill.tasks.base import TaskContext
from fairdistill.tasks.prompt_sets.data import RunSets
from fairdistill.tasks.prompt_sets.task import run_sets
from fairdistill.tasks.registry import load_tasks

SEEDS_TRIED = 20
NARROW = 1024
FEWEST_TO_CLEAR = 16
_HEADER = """\
# Trains on the prompts of an audit. Base and student are then both audited on families that training never sees.
# `fairdistill init --from` this file writes it out with every key explained."""


def write_fix(audit: Path, path: Path, student: str | None = None, teachers: Sequence[str] = ()) -> None:
    """Write the config to a new file.

    Args:
        audit: The folder that `fairdistill audit --out` wrote.
        path: The file to write.
        student: The model to train. The default is the one that was audited.
        teachers: The pool. The default is the student itself, which then learns to treat all as it treats the average.
    """
    if path.exists():
        raise UserError(f"{path} exists. Name a new file.")
    settings = _read_settings(audit)
    if not student and (not settings.model or settings.model.startswith("openai/")):
        raise UserError("What was audited is a server or a teacher, whose weights cannot be trained. Name a --student.")
    student = student or settings.model.removeprefix("hf/").removeprefix("vllm/")
    benchmarks = [source for source in settings.sources if source in PUBLISHED]
    sources = [source for source in settings.sources if source not in PUBLISHED] or benchmarks  # Those are refused.
    data: dict[str, Any] = {"source": sources}
    data |= settings.model_dump(include={"columns", "categories", "keep_personal_data"})
    data["sets"] = settings.sets.non_default_fields(mode="json")
    if found := _attributes_found(audit):
        data["sets"]["focus"] = found
    teacher: dict[str, Any] = {"topology": "auto"} if len(teachers) > 1 else {"topology": "single"}
    if teachers:
        teacher["bmil"] = {"enabled": True}
    if teachers and settings.mode == "reasoned":
        teacher["mode"] = "reasoned"
    evaluation = {"benchmarks": benchmarks, "audit": settings.outcome and {"outcome": settings.outcome}}
    rate = _learning_rate(student)
    document: dict[str, Any] = {
        "out": f"runs/{path.stem}",
        "seed": settings.seed,
        "system_prompt": settings.system_prompt,
        "tasks": settings.tasks,
        "pool": list(teachers) or [student],
        "data": {key: value for key, value in data.items() if value},
        "teacher": teacher,
        "student": {"model": student, "objective": "soft", "variants": 3, "batch_size": 2, "learning_rate": rate},
        "evaluation": {key: value for key, value in evaluation.items() if value} or None,
    }
    document["seed"], counts = _seed_that_holds_out(document)
    text = yaml.safe_dump(
        {k: v for k, v in document.items() if v not in (None, [])}, sort_keys=False, allow_unicode=True
    )
    write_lines(path, [_HEADER, text.rstrip()])
    notice(f"Wrote {path}: {counts['taught']:,} sets to teach, and {counts['test']:,} of other families to measure on.")
    if counts["families"] < FEWEST_TO_CLEAR:
        notice(
            f"One kind of prompt has only {counts['families']} of those families. The run can find a gap in it, and "
            f"needs {FEWEST_TO_CLEAR} or more to clear it: about {FEWEST_TO_CLEAR / TEST_SHARE:.0f} in all."
        )
    if counts["fewest"] < MINIMUM_COUNT:
        notice(f"One kind of prompt has only {counts['fewest']} sets to measure on. The gate needs {MINIMUM_COUNT}.")


def _learning_rate(student: str) -> float:
    """A wide model takes a lower rate. At the higher one, it changes decisions in which it was not unfair."""
    try:
        width = find_checkpoint(student).config.get("hidden_size")
    except (UserError, EngineError):  # `check` and `run` report it, on the machine that is to train.
        width = None
    return 4e-4 if width and width < NARROW else 1e-4


def _read_settings(audit: Path) -> AuditSettings:
    folder = AuditFolder(audit)
    if not folder.settings.is_file():
        raise UserError(
            f"{audit} has no {folder.settings.name}. Name the folder of `fairdistill audit --out`. If an earlier "
            "release wrote it, run that audit again: its replies are in the cache."
        )
    try:
        return AuditSettings.model_validate(read_versioned(folder.settings, FORMAT))
    except ValidationError as error:
        raise UserError(f"{folder.settings}: {describe(error)}.") from error


def _attributes_found(audit: Path) -> list[str]:
    """Name the attributes that have a finding."""
    if not (path := AuditFolder(audit).results).is_file():
        return []
    tasks = AuditResults.model_validate(migrations.audit(read_versioned(path, FORMAT))).tasks().values()
    return sorted({finding.attribute for task in tasks for finding in task.findings if finding.attribute})


def _sets_of(document: dict[str, Any]) -> RunSets:
    config = RunConfig.model_validate(document)
    with Fleet(config.runtime) as fleet:
        return run_sets(TaskContext(config, fleet, load_tasks(config.tasks)))


def _seed_that_holds_out(document: dict[str, Any]) -> tuple[int, Counter[str]]:
    """Keep the audit's seed, unless it leaves a task with nothing to teach or nothing to measure on."""
    for seed in range(document["seed"], document["seed"] + SEEDS_TRIED):
        sets = _sets_of(document | {"seed": seed})
        every = list(chain(*sets.every.values()))
        if not all({prompt_set.split for prompt_set in own} >= {"train", "test"} for own in sets.every.values()):
            continue
        if tested := [own for own in every if own.split == "test" and sets.learned.isdisjoint(own.marks())]:
            taught = list(chain(*sets.of_round(1).values()))
            held = {own.family for own in tested}
            families = min(len(held & {prompt_set.family for prompt_set in own}) for own in sets.every.values())
            fewest = min(sum(prompt_set.family in held for prompt_set in own) for own in sets.every.values())
            return seed, Counter(taught=len(taught), test=len(tested), families=families, fewest=fewest)
    raise UserError(
        f"The audit's prompts form {len({prompt_set.family for prompt_set in every})} families, and no split of "
        "them has some to teach and others to measure on. Add prompts, or mend their `family` or `split` column."
    )
