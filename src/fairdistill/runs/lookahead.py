"""Has models do the work of later stages while they are running, since vLLM takes long to start one.

The replies only go to the cache, where the later stage finds them. So no output and no fingerprint depends on this.
"""

from collections.abc import Sequence
from typing import Any

from fairdistill.config import ModelConfig
from fairdistill.runs.context import RunContext
from fairdistill.runs.stages.base import Stage
from fairdistill.runs.stages.crowdeval import CrowdEvalStage
from fairdistill.runs.stages.results import ResultsStage
from fairdistill.runs.stages.router import RouterScoresStage, RouterTraining
from fairdistill.runs.stages.rows import StudentRows
from fairdistill.runs.stages.student import StudentTraining
from fairdistill.runs.stages.teacher import TeacherStage
from fairdistill.runs.stages.transcripts import TranscriptsStage
from fairdistill.tasks.base import Task
from fairdistill.teacher.deliberation import WINDOW


class Lookahead:
    def __init__(self, context: RunContext, stages: Sequence[Stage] = ()):
        """`stages` are those that are still to be made, in their order."""
        self._context, self._stages = context, list(stages)

    def before(self, stage: Stage) -> None:
        """Call this just before a stage is made, or estimated."""
        context = self._context
        for task in context.tasks:
            task.upcoming = ()
        if stage not in self._stages:
            return
        later = self._stages[self._stages.index(stage) + 1 :]
        results = next((other for other in later if isinstance(other, ResultsStage)), None)
        pool = [] if context.config.student.transcripts else context.config.pool
        if isinstance(stage, CrowdEvalStage | TeacherStage | TranscriptsStage) and self._on_vllm(pool):
            upcoming = {
                task: [record for other in later for record in self._answered_in(other, task)] for task in context.tasks
            }
            planned = (len(records) + len(self._answered_in(stage, task)) for task, records in upcoming.items())
            context.fleet.residents.planned_calls = sum(planned)
            if isinstance(stage, CrowdEvalStage):
                self._survey(later)
            else:
                for task, records in upcoming.items():
                    task.upcoming = records[:WINDOW]
        elif results and isinstance(stage, StudentRows) and self._on_vllm(pool, running=True):
            for task in context.tasks:
                task.ask_ahead(None)
        elif results and isinstance(stage, StudentTraining):
            is_anchored = bool(context.config.student.anchor)  # Then the base is started for its replies anyway.
            if self._on_vllm([context.student_model()], running=not is_anchored):
                results.ask_base(stage)  # Training takes the GPUs from every model.

    def _on_vllm(self, configs: Sequence[ModelConfig], *, running: bool = False) -> bool:
        fleet = self._context.fleet
        models = (model for model in map(fleet.model, configs) if model.provider == "vllm")
        return any(fleet.residents.is_running(model) or not running for model in models)

    def _answered_in(self, stage: Stage, task: Task) -> Sequence[Any]:
        """List the records of a task that the config's own teacher is sure to answer in a stage."""
        if isinstance(stage, ResultsStage):
            return task.teacher_test_records() if stage.teacher else ()
        script = self._context.scripts.get(stage.name)
        if isinstance(stage, TranscriptsStage) and stage.round == 1 and not (script and script.edited):
            return stage.records.get(task, ())
        return ()

    def _survey(self, later: Sequence[Stage]) -> None:
        """Give each model, beside CrowdEval's records, the others that the whole pool is to answer."""
        routing, records = self._context.routing, list[Any]()
        for stage in later:
            if isinstance(stage, RouterTraining) and self._context.config.router.eval_items:
                records += routing.dev_records()
            elif isinstance(stage, RouterScoresStage):
                records += routing.test_records()
        routing.ask_ahead(records, fits_teacher=any(isinstance(stage, TeacherStage) for stage in later))
