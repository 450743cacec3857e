"""The one list of stages. `run`, the recipes, trials, the dry run and W&B all walk it."""

from fairdistill.runs.context import RunContext
from fairdistill.runs.stages.base import Stage
from fairdistill.runs.stages.crowdeval import CrowdEvalStage
from fairdistill.runs.stages.on_policy import OnPolicyRows, OnPolicyTraining
from fairdistill.runs.stages.results import ResultsStage
from fairdistill.runs.stages.router import RouterRows, RouterScoresStage, RouterTraining
from fairdistill.runs.stages.rows import StudentRows
from fairdistill.runs.stages.student import RoundScore, StudentStage, StudentTraining
from fairdistill.runs.stages.teacher import TeacherStage
from fairdistill.runs.stages.transcripts import GivenTranscripts, TranscriptSource, TranscriptsStage
from fairdistill.runs.stages.trials import DevStage
from fairdistill.training.steps import STEPS


def list_stages(context: RunContext) -> list[Stage]:
    """List every stage that a config can ask for, each after those that it needs."""
    student = context.config.student
    crowdeval = CrowdEvalStage(context)
    router_rows = RouterRows(context, crowdeval)
    router = RouterTraining(context, router_rows)
    router_scores = RouterScoresStage(context, crowdeval, router)
    teacher = TeacherStage(context, crowdeval, router)
    first: TranscriptSource = TranscriptsStage(context, teacher)
    stages: list[Stage] = [crowdeval, router_rows, router, router_scores, teacher, first]
    if student.transcripts:
        stages.append(first := GivenTranscripts(context))

    later = range(2, student.rounds + 1)
    rounds = [1, *(round for round in later if any(task.records(round) for task in context.tasks))]
    trained: StudentTraining | None = None
    scores: list[RoundScore] = []
    for round in rounds:
        sources = [first]
        if round > 1:
            sources.append(TranscriptsStage(context, teacher, round, scores[-1], scores[-1].leads_on))
            stages.append(sources[-1])
        for step in (step for step in STEPS.values() if step.is_enabled(student)):
            if step.on_policy:
                trained = OnPolicyTraining(context, OnPolicyRows(context, step, round, sources, None), trained)
            else:
                trained = StudentTraining(context, StudentRows(context, step, round, sources, trained), trained)
            stages += [trained.rows, trained]
        if trained and len(rounds) > 1:
            scores.append(RoundScore(context, trained, scores[-1] if scores else None))
            stages.append(scores[-1])
    assert trained

    published = StudentStage(context, trained, scores)
    own_teacher = None if student.transcripts else teacher
    results = ResultsStage(context, published, own_teacher, router_scores if own_teacher and teacher.router else None)
    return [*stages, published, results, DevStage(context, teacher), DevStage(context, published)]
