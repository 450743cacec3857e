"""What the scripts in recipes/ and generation/ are made of. A script makes one stage, and this the others."""

import argparse
import json
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from fairdistill.config import RunConfig, load_config, with_items
from fairdistill.errors import UserError
from fairdistill.progress import notice, reporting_errors
from fairdistill.recipe.generation import CrowdEvalJob, TeachingJob
from fairdistill.recipe.script import running_script
from fairdistill.runs.dev import dev_scorer
from fairdistill.runs.folder import RunFolder, ScriptVersion
from fairdistill.runs.run import Run, open_run
from fairdistill.runs.settings import load_run_config, remember_settings
from fairdistill.runs.stages.base import Stage
from fairdistill.runs.stages.crowdeval import CrowdEvalStage
from fairdistill.runs.stages.router import RouterScoresStage
from fairdistill.runs.stages.student import StudentStage, StudentTraining
from fairdistill.runs.stages.teacher import TeacherStage
from fairdistill.runs.stages.training import TrainingStage
from fairdistill.runs.stages.transcripts import TranscriptsStage
from fairdistill.runs.stages.trials import DevStage
from fairdistill.runs.tracking import Tracker, tracking
from fairdistill.sweeps import trial
from fairdistill.tasks.transcripts import by_task
from fairdistill.training import launching
from fairdistill.training.job import Job
from fairdistill.training.steps import STEPS

S = TypeVar("S", bound=Stage)

ROUTER = "router"
"""What a recipe asks for in place of the name of one of the student's steps."""
_WORKER = "fairdistill.recipe.worker"


@dataclass(frozen=True)
class Recipe:
    """A script's run. Under a launcher, every rank makes the same calls."""

    config: RunConfig
    overwrite: bool = False
    is_trial: bool = False
    tracker: Tracker | None = None
    """The W&B run, which only the first rank has."""
    script: ScriptVersion | None = None

    @classmethod
    @contextmanager
    def from_command_line(cls, description: str | None, *settings: str) -> Iterator["Recipe"]:
        """Read `[--config CONFIG] [--out DIR] [key=value ...]`. The script's own `settings` come last."""
        parser = _parser(description)
        arguments, overrides = parser.parse_known_args()
        is_trial = arguments.trial or trial.is_under_a_sweep()
        os.environ["PATH"] = launching.path_with_interpreter()
        launching.use_all_cores()
        with reporting_errors(), ExitStack() as stack:
            out = [f"out={arguments.out}"] if arguments.out else []
            given, script = (arguments.config, [*overrides, *out, *settings]), running_script()
            config = trial.config_of(load_config(*given), script) if is_trial else load_run_config(*given)
            folder, tracker = RunFolder(config.out), None
            if is_trial and launching.is_first():
                stack.enter_context(trial.reporting_failure())
            if launching.is_first():
                # Two agents may draw the same trial. The second then finds it done.
                stack.enter_context(folder.locked(wait=is_trial))
                tracker = stack.enter_context(tracking(config, Path(parser.prog).stem))
                if launching.launched() or "WANDB_SWEEP_ID" in os.environ:
                    tracker.open()
            yield cls(config, arguments.overwrite, is_trial, tracker, script)
            if launching.is_first() and settings:
                remember_settings(folder, settings)

    def prepare(self, step: str) -> Job | None:
        """Make all that the step needs, once for all ranks, and return its job. None if the step is current."""
        if not launching.launched():
            return self.prepare_here(step)
        text = launching.from_first_rank(
            step, lambda: launching.run_module(_WORKER, "prepare", step, text=self.to_json())
        )
        return Job.model_validate_json(text) if text.strip() else None

    def fit(self, job: Job, trainer: Any) -> None:
        """Run a trainer: resume it from its last checkpoint, log the dev scores, and save what it trained."""
        from fairdistill.training.fit import fit

        if self.tracker:
            self.tracker.open()
        fit(job, trainer, dev_scorer(job))

    def export(self, step: str, job: Job | None) -> None:
        """Merge and publish the model, in a plain process. A trial is then measured on dev."""
        if not launching.launched():
            self.export_here(step, job)
        elif launching.is_first():
            print(launching.run_module(_WORKER, "export", step, text=self.to_json(job)), end="")

    @contextmanager
    def teaching(self) -> Iterator[TeachingJob | None]:
        """Fit the teacher, and yield the job of writing its transcripts. None if they are current."""
        with self._making("transcripts", TranscriptsStage, by_script=True) as (run, stage):
            if run.needs_making(stage):
                stage.announce()
                with run.working_on(stage):
                    state = run.stage("teacher", TeacherStage).state()
                    yield TeachingJob(state, stage)
            else:
                yield None
        _show_transcripts(stage)

    @contextmanager
    def crowdeval(self) -> Iterator[CrowdEvalJob | None]:
        """Yield the job of writing CrowdEval. None if it is current."""
        with self._making("crowdeval", CrowdEvalStage, by_script=True) as (run, stage):
            if run.needs_making(stage):
                with run.working_on(stage):
                    yield CrowdEvalJob(run.context.routing.querier(), run.context.routing.reserved, stage.write)
            else:
                yield None
        _show_crowdeval(stage)

    def measure_teacher(self) -> None:
        """Measure the config's teacher on dev."""
        with self._making("dev-teacher", DevStage) as (run, stage):
            self._measure(run, stage)

    def prepare_here(self, step: str) -> Job | None:
        """Do the work of `prepare` in this process."""
        goal = "router-scores" if step == ROUTER else "dev-student" if self.is_trial else None
        with self._making(_stage_of(step), TrainingStage, by_script=True, goal=goal, step=step) as (run, stage):
            if stage.is_idle():
                notice(
                    f"{stage.name} has nothing to do. It needs chat that the student's own base taught, and an anchor."
                )
            if not run.needs_making(stage):
                return None
            with run.working_on(stage):
                return stage.job()

    def export_here(self, step: str, job: Job | None) -> None:
        """Do the work of `export` in this process."""
        with self._open(_stage_of(step), step) as run:
            stage = run.stage(_stage_of(step), TrainingStage)
            if job:
                stage.finish(job)
            if step == ROUTER:
                scores = run.stage("router-scores", RouterScoresStage)
                run.make(scores)
                for table in scores.logged().values():
                    table.show()
                notice(f"Router: {run.folder.router}. Use it with teacher.selection=routed and teacher.router.")
                return
            if self.is_trial:
                self._measure(run, run.stage("dev-student", DevStage))
            else:
                assert isinstance(stage, StudentTraining)
                student, stage = run.stage("student", StudentStage), stage.standing()
                # Running a finished step again must not put it in the place of a later step's student.
                if job or not student.builds_on(stage):
                    student.publish(stage)
                run.report()
            notice(f"Student: {run.folder.student}. `fairdistill run` with the same config measures it.")

    def _measure(self, run: Run, stage: DevStage) -> None:
        run.make(stage)
        stage.show()
        trial.report_scores(stage.path)

    @contextmanager
    def _open(self, script_makes: str | None, step: str | None, *, needs_items: bool = False) -> Iterator[Run]:
        config = with_items(self.config) if needs_items or step == ROUTER else self.config
        if step in STEPS and (student := STEPS[step].enabled_in(config.student)) is not config.student:
            config = config.model_copy(update={"student": student})
        with open_run(config, overwrite=self.overwrite, tracker=self.tracker) as run:
            if script_makes and self.script:
                run.context.scripts[script_makes] = self.script
            yield run

    @contextmanager
    def _making(
        self, name: str, kind: type[S], *, by_script: bool = False, goal: str | None = None, step: str | None = None
    ) -> Iterator[tuple[Run, S]]:
        """Open the run, check it up to the command's `goal`, and make all that the named stage needs."""
        with self._open(name if by_script else None, step, needs_items=name == "crowdeval") as run:
            stage, last = run.stage(name, kind), run.stage(goal or name, Stage)
            run.check(last)
            run.begin(last)
            run.make_needs(stage)
            yield run, stage
            run.report()

    def to_json(self, job: Job | None = None) -> str:
        """Describe the recipe, and a job, for another process."""
        config = self.config.model_dump(mode="json", exclude_unset=True)
        script = self.script and self.script.model_dump()
        return json.dumps([config, self.overwrite, self.is_trial, script, job and job.model_dump(mode="json")])

    @classmethod
    def from_json(cls, text: str) -> tuple["Recipe", Job | None]:
        """Read what `to_json` wrote."""
        config, overwrite, is_trial, script, job = json.loads(text)
        recipe = cls(RunConfig.model_validate(config), overwrite, is_trial, None, script and ScriptVersion(**script))
        return recipe, job and Job.model_validate(job)


def _stage_of(step: str) -> str:
    if step != ROUTER and step not in STEPS:
        raise UserError(f"There is no training step {step!r}. The steps are {', '.join([*STEPS, ROUTER])}.")
    return step if step == ROUTER else f"{step}-1"


def _parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        usage="%(prog)s [--config CONFIG] [--out DIR] [--overwrite] [--trial] [key=value ...]",
        description=description,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--config", default="quickstart", help="a YAML file or a built-in name (quickstart)")
    parser.add_argument("--out", help="the run's folder")
    parser.add_argument("--overwrite", action="store_true", help="replace a finished model that differs")
    parser.add_argument("--trial", action="store_true", help="use a folder under DIR/trials, and measure on dev")
    return parser


def _show_transcripts(stage: TranscriptsStage) -> None:
    for transcripts in by_task(stage.read()).values():
        transcripts[0].summary(transcripts).show()
    notice(f"Transcripts{', as you edited them' if stage.hand_over.is_edited() else ''}: {stage.path}")


def _show_crowdeval(stage: CrowdEvalStage) -> None:
    crowd = stage.read()
    stage.context.routing.table(crowd).show()
    notice(f"{len(crowd.items):,} items by {len(crowd.predictions)} models: {stage.folder.crowdeval}")
