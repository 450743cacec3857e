"""What is written beside a student's weights: how to ask it, and the facts of its model card."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fairdistill.config import TeacherConfig
from fairdistill.data.tables import read_rows
from fairdistill.report.card import CardFacts, StepFacts
from fairdistill.report.training import StepEvidence
from fairdistill.runs.context import RunContext
from fairdistill.systems.prompts import PROMPTS
from fairdistill.systems.state import TeacherState
from fairdistill.tasks.transcripts import BaseTranscript, by_task
from fairdistill.training.job import FORMAT
from fairdistill.training.log import TrainingLog
from fairdistill.training.steps import STEPS
from fairdistill.version import __version__

ABOUT = "fairdistill.json"
"""Beside a student's weights: how it is asked, and which data and split it has seen."""


def about_student(context: RunContext, asking: TeacherConfig, transcripts: Sequence[BaseTranscript]) -> dict[str, Any]:
    """Make the document that is saved as ABOUT."""
    config, learned = context.config, by_task(transcripts)
    prompts = {name: (PROMPTS | asking.prompts)[name] for name in ("question", "open", "by_text", "reasoned")}
    return {
        "format": FORMAT,
        "version": __version__,
        "asking": {"mode": asking.mode, "max_tokens": asking.max_tokens, "prompts": prompts},
        "system_prompt": config.system_prompt,
        "inference": {key: value for key, value in config.student.inference_keys().items() if key != "engine_args"},
        **{key: value for task in context.tasks for key, value in task.provenance(learned.get(task.name, [])).items()},
        "seed": config.seed,
        "split_by": config.data.split_by,
    }


def card_facts(
    context: RunContext, steps: Sequence[str], transcripts: Sequence[BaseTranscript], *, edited: bool
) -> CardFacts:
    """Read what ran from the run's files, since the config may ask for more than did."""
    config, given = context.config, context.config.student.transcripts
    base = context.base_of(config.student)
    models = Counter(turn.model for transcript in transcripts for turn in transcript.turns)
    pool = {} if given else {model.label: context.fleet.model(model) for model in config.pool}
    teachers = {}
    for label, _ in models.most_common():
        checkpoint = pool[label].checkpoint if label in pool else None
        teachers[pool[label].config.name if label in pool else label] = checkpoint.licence() if checkpoint else None
    state = None if given else TeacherState.load(context.folder.teacher, trusted=True)
    summaries = (StepEvidence.load(context.folder.training / step).dataset for step in steps)
    dropped = [summary.dropped_tasks if summary else [] for summary in summaries]
    taught = [name for name in by_task(transcripts) if not all(name in tasks for tasks in dropped)]
    return CardFacts(
        base=config.student.model,
        base_licence=base.licence(),
        encoder_decoder=base.encoder_decoder,
        continued_adapter=bool(config.student.adapter),
        teachers=teachers,
        topologies=sorted({transcript.topology for transcript in transcripts}),
        seats=max((len(transcript.seats) for transcript in transcripts), default=0),
        bmil=any(transcript.used_bmil for transcript in transcripts),
        transcripts=len(transcripts),
        aims=[task.aim for task in context.tasks if task.name in taught],
        from_answers=sum(transcript.labels == "answers" for transcript in transcripts),
        transcripts_edited=edited,
        sources=given or config.data.source,
        filter=config.student.filter,
        calibration_items=len(state.calibrated_on) if state else None,
        system_prompt=bool(config.system_prompt),
        steps=[_step_facts(context, context.folder.training / step) for step in steps],
    )


def _step_facts(context: RunContext, folder: Path) -> StepFacts:
    adapter, script = folder / "adapter" / "adapter_config.json", context.folder.record().scripts.get(folder.name)
    step = STEPS[folder.name.partition("-")[0]]
    method = "On-policy distillation" if step.on_policy else step.name.upper()
    if any(
        0 < share < 1 for row in read_rows(folder / "data.jsonl", ()) for share in row.fields.get("distribution") or ()
    ):
        method += " with soft labels"
    return StepFacts(
        method=method,
        rows=TrainingLog.load(folder / "log.json").rows,
        lora_rank=json.loads(adapter.read_bytes()).get("r") if adapter.is_file() else None,
        edited_recipe=bool(script and script.edited),
    )
