"""Opening a run of format 1, whose steps were fingerprinted by the config and not by the content of their rows.

A step whose old fingerprint matches the config is recorded under its new one. Nothing is made again.
"""

from collections.abc import Sequence
from pathlib import Path

from fairdistill.files import count_lines, fingerprint, read_versioned
from fairdistill.runs.context import RunContext
from fairdistill.runs.evidence import read_results
from fairdistill.runs.stages.base import Stage
from fairdistill.runs.stages.router import RouterTraining
from fairdistill.runs.stages.student import RoundScore, StudentTraining
from fairdistill.runs.stages.training import IDLE_KEYS
from fairdistill.tasks.choice.item import items_digest
from fairdistill.training.job import FORMAT
from fairdistill.training.replay import read_replay


def migrate(context: RunContext, plan: Sequence[Stage]) -> None:
    """Bring the record of the planned stages up to date, if the run began in format 1."""
    record = context.folder.record()
    if record.first_format != 1:
        return
    for stage in plan:
        if stage.name in record.versions:  # This release made it.
            continue
        if isinstance(stage, RouterTraining) and record.stages.get(stage.name) == stage.fingerprint():
            _adopt(context, stage.rows)
        elif isinstance(stage, StudentTraining) and _matches(context, stage):
            for source in stage.rows.sources[1:]:
                _adopt(context, source)
            _adopt(context, stage.rows)
            _adopt(context, stage)
        elif isinstance(stage, RoundScore) and stage.name not in record.stages and context.folder.results.is_file():
            value = read_results(context.folder)["training"]["dev_objective"].get(stage.step.name)
            if value is not None and stage.step.is_current():
                with context.folder.editing_record() as changed:
                    changed.objectives[stage.step.name] = value
                _adopt(context, stage)


def _adopt(context: RunContext, stage: Stage) -> None:
    new = stage.fingerprint()
    if context.folder.finished().get(stage.name) == new:
        return
    with context.folder.editing_record() as record:
        old = record.stages.get(stage.name)
        for marks in (record.stages, record.tracked):  # The published student has its step's fingerprint.
            marks.update({name: new for name, mark in marks.items() if mark == old})
        record.stages[stage.name] = new
        if old is None:
            record.tracked[stage.name] = new  # W&B was told of it as part of its step.


def _matches(context: RunContext, step: StudentTraining) -> bool:
    stored = context.folder.finished()
    if step.name not in stored or "transcripts" not in stored:
        return False
    if stored[step.name] != _old_fingerprint(context, step, stored["transcripts"]):
        return False
    # Format 1 kept no digest of the transcripts, but a deleted or added row shows in their number.
    summary, transcripts = step.chain()[0].rows.path.with_suffix(".json"), context.folder.transcripts
    if not (summary.is_file() and transcripts.is_file()):
        return True
    return bool(read_versioned(summary, FORMAT)["transcripts"] == count_lines(transcripts))


def _old_fingerprint(context: RunContext, step: StudentTraining, transcripts: str) -> str:
    settings, data = context.config.student, context.data
    keys = settings.non_default_fields(exclude=IDLE_KEYS | {"dpo", "rounds", "round_items", "dev_items"})
    mark = fingerprint(
        transcripts,
        (context.base_of(settings).identity, keys),
        settings.replay not in (None, "self") and read_replay(Path(str(settings.replay))),
        settings.filter == "verified" and data.labels(),
    )
    for rows in (earlier.rows for earlier in step.chain()):
        if rows.round > 1 and rows.kind == "sft":
            mark = fingerprint(mark, items_digest(data.fresh(rows.round)))
        mark = fingerprint(mark, rows.kind == "dpo" and settings.dpo.non_default_fields())
    return mark
