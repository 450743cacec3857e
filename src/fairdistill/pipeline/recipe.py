"""What the scripts in recipes/ and generation/ are made of."""

import argparse
import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Literal

from fairdistill.config import RunConfig
from fairdistill.evaluation import tables
from fairdistill.evaluation.evaluator import cost_of
from fairdistill.evaluation.metrics import score
from fairdistill.pipeline import ranks
from fairdistill.pipeline.distilling import Distilling
from fairdistill.pipeline.folder import RunFolder, load_run_config
from fairdistill.pipeline.run import ensure_router, finish, opened, train
from fairdistill.progress import notice, reporting_errors
from fairdistill.teacher.transcript import read_transcripts
from fairdistill.training.export import export
from fairdistill.training.job import Job

Step = Literal["router", "sft", "dpo"]


@dataclass(frozen=True)
class Recipe:
    config: RunConfig
    overwrite: bool = False

    @classmethod
    @contextmanager
    def from_command_line(cls, description: str | None, *settings: str) -> Iterator["Recipe"]:
        """Read `[--config CONFIG] [--out DIR] [key=value ...]`. The script's own `settings` come last."""
        parser = argparse.ArgumentParser(
            usage="%(prog)s [--config CONFIG] [--out DIR] [--overwrite] [key=value ...]",
            description=description,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        parser.add_argument("--config", default="quickstart", help="a YAML file or a built-in name (quickstart)")
        parser.add_argument("--out", help="the run's folder")
        parser.add_argument("--overwrite", action="store_true", help="replace a finished model that differs")
        arguments, overrides = parser.parse_known_args()
        with reporting_errors(), ExitStack() as stack:
            out = [f"out={arguments.out}"] if arguments.out else []
            config = load_run_config(arguments.config, [*overrides, *out, *settings])
            folder = RunFolder(config.out)
            if ranks.is_first():
                stack.enter_context(folder.locked())
            yield cls(config, arguments.overwrite)
            if ranks.is_first() and settings:
                folder.remember(dict(setting.split("=") for setting in settings))

    def build_crowdeval(self) -> None:
        with opened(self.config) as teaching:
            crowd = teaching.crowdeval()
        ids = [item.id for item in crowd.items]
        scores = {m: score(crowd.items, dict(zip(ids, said, strict=True))) for m, said in crowd.predictions.items()}
        tables.crowd_table(scores).show()
        notice(f"{len(ids):,} items by {len(scores)} models: {teaching.folder.crowdeval}")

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

            fit(job)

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
            ensure_router(teaching)
            if step == "dpo" and (first := distilling.job("sft-1")):
                train(teaching, first)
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
            # Running a finished step again must not put it in the place of a later step's student.
            if job or not teaching.folder.holds_student_from(f"{step}-1"):
                Distilling(teaching).publish(f"{step}-1")
            notice(f"Student: {teaching.folder.student}. `fairdistill run` with the same config measures it.")

    def to_json(self, job: Job | None = None) -> str:
        config = self.config.model_dump(mode="json", exclude_unset=True)
        return json.dumps([config, self.overwrite, job and job.model_dump(mode="json")])

    @classmethod
    def from_json(cls, text: str) -> tuple["Recipe", Job | None]:
        config, overwrite, job = json.loads(text)
        return cls(RunConfig.model_validate(config), overwrite), job and Job.model_validate(job)
