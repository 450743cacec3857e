"""What the scripts in recipes/ and generation/ are made of."""

import argparse
import json
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from fairdistill.config import RunConfig, load_config
from fairdistill.progress import notice, reporting_errors
from fairdistill.report import tables
from fairdistill.runs import ranks, trial
from fairdistill.runs.distilling import Distilling
from fairdistill.runs.folder import RunFolder, load_run_config
from fairdistill.runs.run import ensure_router, finish, opened, train
from fairdistill.runs.tracking import Tracker, tracking
from fairdistill.tasks.choice.measuring.evaluator import cost_of
from fairdistill.tasks.choice.teaching.transcript import read_transcripts
from fairdistill.training.export import export
from fairdistill.training.job import Job

Step = Literal["router", "sft", "dpo"]


@dataclass(frozen=True)
class Recipe:
    config: RunConfig
    overwrite: bool = False
    is_trial: bool = False
    tracker: Tracker | None = None
    """The first rank's."""

    @classmethod
    @contextmanager
    def from_command_line(cls, description: str | None, *settings: str) -> Iterator["Recipe"]:
        """Read `[--config CONFIG] [--out DIR] [key=value ...]`. The script's own `settings` come last."""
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
        arguments, overrides = parser.parse_known_args()
        is_trial = arguments.trial or bool(os.environ.get("WANDB_SWEEP_ID"))
        with reporting_errors(), ExitStack() as stack:
            out = [f"out={arguments.out}"] if arguments.out else []
            given = arguments.config, [*overrides, *out, *settings]
            config = trial.config_of(load_config(*given)) if is_trial else load_run_config(*given)
            folder, tracker = RunFolder(config.out), None
            if ranks.is_first():
                # Two agents may draw the same trial. The second then finds it done.
                stack.enter_context(folder.locked(wait=is_trial))
                tracker = stack.enter_context(tracking(config, Path(parser.prog).stem))
            yield cls(config, arguments.overwrite, is_trial, tracker)
            if ranks.is_first() and settings:
                folder.remember(dict(setting.split("=") for setting in settings))

    def build_crowdeval(self) -> None:
        with opened(self.config) as teaching:
            crowd = teaching.crowdeval()
        tables.crowd_table(crowd).show()
        notice(f"{len(crowd.items):,} items by {len(crowd.predictions)} models: {teaching.folder.crowdeval}")

    def measure_teacher(self) -> None:
        scores = trial.measure(self.config, "teacher", self.tracker, overwrite=self.overwrite)
        tables.systems_table({"teacher": scores}, "On dev").show()

    def write_transcripts(self) -> None:
        with opened(self.config) as teaching:
            if not self.overwrite:
                teaching.folder.protect(teaching.planned())
            ensure_router(teaching)
            path = teaching.transcripts()
        tables.transcripts_table(transcripts := read_transcripts(path), cost_of(transcripts)).show()
        notice(f"Transcripts: {path}")

    def prepare(self, step: Step) -> Job | None:
        """Make all that the step needs, once for all ranks. None when the step already stands."""
        if not ranks.launched():
            return self.prepare_here(step)
        job = ranks.from_first_rank(step, lambda: ranks.in_plain_process("prepare", step, text=self.to_json()))
        return Job.model_validate_json(job) if job.strip() else None

    def train(self, job: Job | None) -> None:
        """On every rank."""
        if job:
            from fairdistill.training.fit import fit

            fit(job, self.tracker.watch(job.name) if self.tracker else None)

    def export(self, step: Step, job: Job | None) -> None:
        """Merge and publish the model, in a plain process."""
        if not ranks.launched():
            self.export_here(step, job)
        elif ranks.is_first():
            print(ranks.in_plain_process("export", step, text=self.to_json(job)), end="")

    def prepare_here(self, step: Step) -> Job | None:
        with opened(self.config) as teaching:
            if step == "router":
                teaching.material.check_held_out()
                if not self.overwrite:
                    teaching.folder.protect({"router": teaching.router_fingerprint})
                return teaching.router_job()
            distilling = Distilling(teaching)
            distilling.check()
            if not self.overwrite:
                teaching.folder.protect(teaching.planned() | distilling.planned)
            if self.is_trial:
                teaching.material.dev()
            ensure_router(teaching, self.tracker)
            if step == "dpo" and (first := distilling.job("sft-1")):
                train(teaching, first, self.tracker)
            return distilling.job(f"{step}-1")

    def export_here(self, step: Step, job: Job | None) -> None:
        with opened(self.config) as teaching:
            if job:
                export(job)
                finish(teaching, job)
            if step == "router":
                tables.router_table(teaching.router_scores()).show()
                notice(f"Router: {teaching.folder.router}. Use it with teacher.selection=routed and teacher.router.")
                return
            if self.is_trial:
                scores = trial.measure_open(teaching, "student", self.tracker)
                tables.systems_table({"student": scores}, "On dev").show()
            # Running a finished step again must not put it in the place of a later step's student.
            elif job or not teaching.folder.holds_student_from(f"{step}-1"):
                Distilling(teaching).publish(f"{step}-1")
            notice(f"Student: {teaching.folder.student}. `fairdistill run` with the same config measures it.")

    def to_json(self, job: Job | None = None) -> str:
        config = self.config.model_dump(mode="json", exclude_unset=True)
        return json.dumps([config, self.overwrite, self.is_trial, job and job.model_dump(mode="json")])

    @classmethod
    def from_json(cls, text: str) -> tuple["Recipe", Job | None]:
        config, overwrite, is_trial, job = json.loads(text)
        return cls(RunConfig.model_validate(config), overwrite, is_trial), job and Job.model_validate(job)
