"""Has models do the work of later stages while they are running, since vLLM takes long to start one.

The replies only go to the cache, where the later stage finds them. So no output and no fingerprint depends on this.
"""

from collections.abc import Sequence

from fairdistill.config import ModelConfig
from fairdistill.runs.context import RunContext
from fairdistill.runs.stages.base import Stage
from fairdistill.runs.stages.dataset import StudentRows
from fairdistill.runs.stages.results import ResultsStage
from fairdistill.runs.stages.router import RouterScoresStage, RouterTraining
from fairdistill.runs.stages.student import StudentTraining
from fairdistill.runs.stages.teaching import CrowdEvalStage, TeacherStage, TranscriptsStage
from fairdistill.tasks.choice.item import Item
from fairdistill.teacher.deliberation import WINDOW


class Lookahead:
    def __init__(self, context: RunContext, stages: Sequence[Stage] = ()):
        """`stages` are those that are still to be made, in their order."""
        self._context, self._stages = context, list(stages)

    def before(self, stage: Stage) -> None:
        """Call this just before a stage is made, or estimated."""
        context = self._context
        context.fitter.upcoming = []
        if stage not in self._stages:
            return
        later = self._stages[self._stages.index(stage) + 1 :]
        results = next((one for one in later if isinstance(one, ResultsStage)), None)
        pool = [] if context.config.student.transcripts else context.config.pool
        if isinstance(stage, CrowdEvalStage | TeacherStage | TranscriptsStage) and self._on_vllm(pool):
            context.fleet.residents.planned_calls = sum(len(self._answered_in(one)) for one in (stage, *later))
            if isinstance(stage, CrowdEvalStage):
                self._survey(later)
            else:
                context.fitter.upcoming = [item for one in later for item in self._answered_in(one)][:WINDOW]
        elif results and isinstance(stage, StudentRows) and self._on_vllm(pool, running=True):
            results.ask_best_single()
        elif results and isinstance(stage, StudentTraining) and self._on_vllm([context.student_model()], running=True):
            results.ask_base(stage)  # Training takes the GPUs from every model.

    def _on_vllm(self, configs: Sequence[ModelConfig], *, running: bool = False) -> bool:
        fleet = self._context.fleet
        models = (model for model in map(fleet.model, configs) if model.provider == "vllm")
        return any(fleet.residents.is_running(model) or not running for model in models)

    def _answered_in(self, stage: Stage) -> list[Item]:
        """List the items that the config's own teacher is sure to answer in a stage."""
        if isinstance(stage, ResultsStage):
            return stage.teacher_items()
        script = self._context.scripts.get(stage.name)
        if isinstance(stage, TranscriptsStage) and stage.name == "transcripts" and not (script and script.edited):
            return stage.items
        return []

    def _survey(self, later: Sequence[Stage]) -> None:
        """Give each model, beside CrowdEval's items, the others that the whole pool is to answer."""
        config, data = self._context.config, self._context.data
        items = self._context.fitter.opening_items(fits_teacher=any(isinstance(one, TeacherStage) for one in later))
        for stage in later:
            if isinstance(stage, RouterTraining) and config.router.eval_items:
                items += stage.dev_items()
            elif isinstance(stage, RouterScoresStage):
                items += data.evaluation[: config.evaluation.control_items]
        if items:
            self._context.fitter.ask_everyone([*data.crowd, *items])
