"""The teacher, fitted on the reserved records of every task."""

from pathlib import Path
from typing import Any, cast

from fairdistill.config import ModelConfig, TeacherConfig
from fairdistill.errors import UserError
from fairdistill.migrations.teachers import kept_keys
from fairdistill.plugins import plugin_fingerprint
from fairdistill.progress import notice
from fairdistill.runs.context import RunContext
from fairdistill.runs.dry_run_fleet import DryRunFleet
from fairdistill.runs.stages.base import Stage
from fairdistill.runs.stages.crowdeval import CrowdEvalStage, check_pool
from fairdistill.runs.stages.router import RouterTraining
from fairdistill.runs.tracking import Artifact
from fairdistill.systems.state import TeacherState
from fairdistill.systems.system import System
from fairdistill.teacher.topologies import seat_count


class TeacherStage(Stage):
    reads_records = True

    def __init__(self, context: RunContext, crowdeval: CrowdEvalStage, router: RouterTraining):
        teacher, routing = context.config.teacher, context.find_routing()
        self.router = router if teacher.selection == "routed" and not teacher.router else None
        reads_crowd = self.router or (routing and routing.needs_record and teacher.selection != "fixed")
        super().__init__(
            "teacher", context, [crowdeval if reads_crowd else None, self.router], [context.folder.teacher]
        )
        self.artifact = Artifact("teacher", self.folder.teacher, holds="text" if self.config.system_prompt else None)
        self._estimated: TeacherState | None = None

    def check(self) -> None:
        check_pool(self.context)

    def inputs(self) -> dict[str, Any]:
        teacher = self.config.teacher
        return {
            "pool": self.context.pool_inputs(),
            "teacher": teacher.fingerprint_fields(),
            "own router": self.router.outcome() if self.router else False,
            "router": teacher.router and self.fleet.identities.of_folder(teacher.router),
            "tasks": {task.name: fit for task in self.context.tasks if (fit := task.fit_inputs()) is not None},
            "more": [*map(plugin_fingerprint, teacher.plugins()), *self.context.own_code()],
        }

    def fit(self) -> TeacherState:
        """Fit the teacher, and store nothing but the models' replies."""
        if self.router and not self.router.is_current():
            raise UserError(
                "teacher.selection=routed needs a router. Train one with `accelerate launch recipes/train_router.py`, "
                "or name one with teacher.router."
            )
        state = self._fit(self._with_router())
        for reason in state.reasons:
            notice(f"  {reason}")
        return state

    def _fit(self, teacher: TeacherConfig) -> TeacherState:
        config = self.config
        state = TeacherState(
            seed=config.seed,
            pool=_models_in_use(teacher, config.pool),
            config=teacher,
            system_prompt=config.system_prompt,
            router_inference=config.router.inference_keys() if teacher.router else {},
            split_by=config.data.split_by,
            tasks=[task.name for task in self.context.taught_tasks],
            own_tasks=config.tasks,
            outcomes=config.evaluation.audit.outcome,
            keeps_its_topology=bool(kept_keys(self.folder.teacher)),
        )
        for task in self.context.tasks:
            task.fit(state)
        return state

    def make(self) -> None:
        notice("Fitting the teacher")
        with self.writing():
            self.fit().save(self.folder.teacher)

    def state(self) -> TeacherState:
        """Read the fitted teacher. What it runs, and how models are reached, come from the config, not the file."""
        if self._estimated:
            return self._estimated
        state = TeacherState.load(self.folder.teacher, trusted=True)
        router = str(self.folder.router) if self.router else self.config.teacher.router
        current = {model.label: model for model in self.config.pool}
        state.pool, state.own_tasks = [current[model.label] for model in state.pool], self.config.tasks
        state.config = self.config.teacher.model_copy(update={"router": router})
        state.router_inference, state.outcomes = (
            self.config.router.inference_keys(),
            self.config.evaluation.audit.outcome,
        )
        return state

    def teacher(self) -> System:
        return System(self.state(), self.fleet)

    def estimate(self) -> None:
        teacher = self.config.teacher
        if self.router and not self.router.is_current():  # The prior fills as many seats as the router will.
            state = self._fit(teacher.model_copy(update={"selection": "prior"}))
        else:
            state = self._fit(self._with_router())
        if teacher.topology == "auto" and cast(DryRunFleet, self.fleet).made_up:
            # Made-up replies cannot choose a lineup, so every seat is counted.
            state.lineup = None
            if state.decisions:
                state.decisions.lineup = None
        self._estimated = state

    def _with_router(self) -> TeacherConfig:
        router = self.folder.router if self.router else self.config.teacher.router
        return self.config.teacher.model_copy(update={"router": router and str(Path(router).absolute())})


def _models_in_use(teacher: TeacherConfig, pool: list[ModelConfig]) -> list[ModelConfig]:
    """Leave out the models that fixed seats never call."""
    if teacher.selection != "fixed":
        return pool
    seats = (teacher.seats or [model.label for model in pool])[: seat_count(teacher)]
    others = (*(teacher.bmil.panel or []), teacher.reader, *(teacher.chat.seats or []), *(teacher.chat.judge or []))
    return [model for model in pool if model.label in (*seats, *others)]
