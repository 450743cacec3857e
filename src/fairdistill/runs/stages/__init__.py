"""The one list of stages. `run`, the recipes, trials, the dry run and W&B all walk it."""

from fairdistill.runs.context import RunContext
from fairdistill.runs.stages.base import Stage
from fairdistill.runs.stages.dataset import Kind, StudentRows, TranscriptSource
from fairdistill.runs.stages.results import ResultsStage
from fairdistill.runs.stages.router import RouterRows, RouterScoresStage, RouterTraining
from fairdistill.runs.stages.student import RoundScore, StudentStage, StudentTraining
from fairdistill.runs.stages.teaching import CrowdEvalStage, GivenTranscripts, TeacherStage, TranscriptsStage
from fairdistill.runs.stages.trials import DevStage


def list_stages(context: RunContext) -> list[Stage]:
    """List every stage that a config can ask for, each after those that it needs."""
    student = context.config.student
    crowdeval = CrowdEvalStage(context)
    router_rows = RouterRows(context, crowdeval)
    router = RouterTraining(context, router_rows)
    router_scores = RouterScoresStage(context, crowdeval, router)
    teacher = TeacherStage(context, crowdeval, router)
    transcripts = TranscriptsStage(context, teacher)
    stages: list[Stage] = [crowdeval, router_rows, router, router_scores, teacher, transcripts]

    first: TranscriptSource = transcripts
    if student.transcripts:
        stages.append(first := GivenTranscripts(context))
    kinds: list[Kind] = ["sft", "dpo"] if student.dpo.enabled else ["sft"]
    later = range(2, student.rounds + 1)
    rounds = [1, *(round for round in later if context.data.fresh(round) or context.data.sets.sources)]
    step: StudentTraining | None = None
    scores: list[RoundScore] = []
    for round in rounds:
        sources = [first]
        if round > 1:
            sources.append(TranscriptsStage(context, teacher, round, after=scores[-1]))
            stages.append(sources[-1])
        for kind in kinds:
            rows = StudentRows(context, kind, round, sources, step)
            step = StudentTraining(context, rows, step)
            stages += [rows, step]
        if step and len(rounds) > 1:
            scores.append(RoundScore(context, step, scores[-1] if scores else None))
            stages.append(scores[-1])

    assert step
    published = StudentStage(context, step, scores)
    own_teacher = None if student.transcripts else teacher
    results = ResultsStage(context, published, own_teacher, router_scores if own_teacher and teacher.router else None)
    return [*stages, published, results, DevStage(context, teacher), DevStage(context, published)]
