"""The whole job."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from fairdistill.config import RunConfig
from fairdistill.engines.fleet import Fleet
from fairdistill.runs import measuring
from fairdistill.runs.distilling import Distilling
from fairdistill.runs.ranks import check_launcher, train_and_export
from fairdistill.runs.teaching import Teaching
from fairdistill.runs.tracking import Tracker, tracking
from fairdistill.tasks.choice.measuring.metrics import Scores
from fairdistill.training.export import tidy
from fairdistill.training.job import Job


@contextmanager
def opened(config: RunConfig) -> Iterator[Teaching]:
    """The run's models found and checked, and none loaded yet."""
    with Fleet(config.runtime) as fleet:
        teaching = Teaching(config, fleet)
        teaching.check()
        check_launcher(config.runtime.launcher)
        yield teaching


def train(teaching: Teaching, job: Job, tracker: Tracker | None = None) -> None:
    teaching.fleet.unload()
    train_and_export(job, teaching.config.runtime.launcher, tracker.watch(job.name) if tracker else None)
    finish(teaching, job)


def finish(teaching: Teaching, job: Job) -> None:
    if job.name == "router":
        teaching.finish_router(job)
    else:
        teaching.folder.mark(job.name, job.fingerprint)
    tidy(job)


def ensure_router(teaching: Teaching, tracker: Tracker | None = None) -> None:
    if teaching.trains_router and (job := teaching.router_job()):
        train(teaching, job, tracker)


def distil(distilling: Distilling, tracker: Tracker | None = None) -> dict[str, Any]:
    """Every stage up to the published student. Returns how it was trained."""
    teaching = distilling.teaching
    ensure_router(teaching, tracker)
    teaching.transcripts()
    return distilling.student(lambda job: train(teaching, job, tracker))


def run(config: RunConfig, *, overwrite: bool = False) -> Scores:
    """Run every stage that does not stand yet, and return what results.json holds."""
    with opened(config) as teaching:
        distilling = Distilling(teaching)
        distilling.check()
        planned = teaching.planned() | distilling.planned
        teaching.material.check_held_out()
        with teaching.folder.locked():
            if not overwrite:
                teaching.folder.protect(planned)
            with tracking(config, "run") as tracker:
                return measuring.results(distilling, distil(distilling, tracker))
