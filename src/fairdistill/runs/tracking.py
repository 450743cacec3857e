"""Logs a run's stages to W&B, from their files, so that it does not matter which process made them."""

import json
import netrc
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from fairdistill.config import RunConfig, flattened
from fairdistill.files import read_text
from fairdistill.progress import notice
from fairdistill.report import tables
from fairdistill.runs.folder import RunFolder
from fairdistill.tasks.choice.measuring.evaluator import cost_of
from fairdistill.tasks.choice.measuring.metrics import Scores, objective
from fairdistill.tasks.choice.teaching.crowdeval import CrowdEval
from fairdistill.tasks.choice.teaching.transcript import read_transcripts
from fairdistill.training.job import OnLoss

SAMPLES = 50
_PROJECT, _SWEEP = "WANDB_PROJECT", "WANDB_SWEEP_ID"


def _is_step(stage: str) -> bool:
    return stage.startswith(("sft-", "dpo-"))


def _figures(prefix: str, scores: Scores) -> dict[str, float]:
    parts = {key: scores[key] for key in ("length_matched", "cost", "teacher_cost") if key in scores}
    flat = flattened(scores["overall"] | parts)
    return {f"{prefix}/{key.replace('.', '_')}": value for key, value in flat.items() if isinstance(value, int | float)}


class Tracker:
    """One W&B run for a command. It opens when there is something to log, so a finished run opens none."""

    def __init__(self, config: RunConfig, job_type: str):
        self._config, self._job_type, self._folder = config, job_type, RunFolder(config.out)
        self._enabled = "disabled" not in (config.wandb.mode, os.environ.get("WANDB_MODE"))
        self._earlier = self._folder.tracked()
        self._watched: set[str] = set()

    def watch(self, stage: str) -> OnLoss | None:
        """Log what has finished, and then this stage's losses as they come."""
        self.catch_up()
        return partial(self._loss, stage) if self._enabled else None

    def catch_up(self) -> None:
        for stage, mark in self._folder.finished().items() if self._enabled else ():
            # An agent's run needs its score even when an earlier trial was the same thing.
            again = stage.startswith("dev-") and _SWEEP in os.environ
            if self._folder.tracked().get(stage) != mark or again:
                self._log(stage, mark)
                self._folder.mark_tracked(stage, mark)

    def finish(self, exit_code: int) -> None:
        if "_run" in vars(self):
            if self._run.offline:
                notice(f"W&B is offline. To upload this run: wandb sync {Path(self._run.dir).parent}")
            self._run.finish(exit_code)

    @cached_property
    def _run(self) -> Any:
        os.environ.setdefault("WANDB_ERROR_REPORTING", "false")
        import wandb

        settings = self._config.wandb
        options: dict[str, Any] = {
            "project": os.environ.get(_PROJECT) or settings.project,
            "entity": settings.entity,
            "name": self._folder.path.absolute().name,
            "job_type": self._job_type,
            "dir": self._folder.path,
            "config": flattened(self._config.model_dump(mode="json")),
            # The console could show an item's text.
            "settings": wandb.Settings(console="off", save_code=False, silent=True, login_timeout=1),
        }
        if settings.mode == "auto" and wandb.setup().settings.mode == "online" and _logged_in(wandb):
            try:
                run = wandb.init(**options)
                notice(f"W&B: {run.url}")
                return run
            except wandb.Error as error:
                notice(f"W&B cannot be reached ({error}), so this run is offline.")
        return wandb.init(**options, mode="offline")

    def _log(self, stage: str, mark: str) -> None:
        folder, text, weights = self._folder, self._config.wandb.upload_text, self._config.wandb.upload_weights
        steps = [name for name in folder.finished() if _is_step(name)]
        if stage == "crowdeval" and folder.crowdeval.exists():
            self._table(stage, tables.crowd_table(CrowdEval.load(folder.crowdeval)))
            self._artifact(stage, mark, "dataset", folder.crowdeval, text, [])
        elif stage == "router":
            self._curve(stage)
            self._artifact(stage, mark, "model", folder.router, weights, ["crowdeval"])
        elif stage == "router-scores" and folder.router_scores.exists():
            self._table("router/scores", tables.router_table(_read(folder.router_scores)))
        elif stage == "teacher":
            self._artifact(stage, mark, "teacher", folder.teacher, True, ["crowdeval", "router"])
        elif stage == "transcripts" and folder.transcripts.exists():
            self._transcripts()
            self._artifact(stage, mark, "dataset", folder.transcripts, text, ["teacher"])
        elif _is_step(stage):
            self._curve(stage)
            before = steps[: steps.index(stage)][-1:]
            self._artifact(
                stage, mark, "dataset", folder.training / stage / "data.jsonl", text, ["transcripts", *before]
            )
        elif stage == "student":
            made_it = [step for step in steps if folder.finished()[step] == mark]
            self._artifact(stage, mark, "model", folder.student, weights, made_it)
        elif stage == "results" and folder.results.exists():
            self._scores(stage, _read(folder.results)["systems"])
            self._artifact(stage, mark, "results", folder.results, True, ["teacher", "student"])
        elif stage.startswith("dev-") and (path := folder.dev_scores(stage.removeprefix("dev-"))).exists():
            self._scores("dev", {"dev": _read(path)})
            self._run.log({"dev/objective": objective(_read(path))})

    def _table(self, name: str, table: tables.Table) -> None:
        import wandb

        columns = [" ".join(cell.split()) or str(place) for place, cell in enumerate(table.header)]
        self._run.log({name: wandb.Table(columns=list(columns), data=table.rows)})

    def _scores(self, name: str, systems: Mapping[str, Scores]) -> None:
        self._table(f"{name}/scores", tables.systems_table(systems))
        for system, scores in systems.items():
            self._table(f"{system}/by_category", tables.categories_table(scores))
            self._run.log(_figures(system, scores))

    def _curve(self, stage: str) -> None:
        """For training that ran in other processes."""
        log = self._folder.training / stage / "log.json"
        if stage not in self._watched and log.exists():
            for step, loss in enumerate(_read(log)["losses"], 1):
                self._loss(stage, step, loss)

    def _loss(self, stage: str, step: int, loss: float) -> None:
        if stage not in self._watched:
            self._watched.add(stage)
            self._run.define_metric(f"{stage}/loss", step_metric=f"{stage}/step")
        self._run.log({f"{stage}/step": step, f"{stage}/loss": loss})

    def _transcripts(self) -> None:
        transcripts = read_transcripts(self._folder.transcripts)
        self._table("transcripts/summary", tables.transcripts_table(transcripts, cost_of(transcripts)))
        header = ["id", "seats", "each reply's answer", "answer", "consensus"]
        rows = []
        for t in transcripts[:SAMPLES]:
            replies = [turn.ballot or turn.answer for turn in t.turns]
            rows.append([t.id, ", ".join(t.seats), str(replies), str(t.answer), str(t.consensus)])
            if self._config.wandb.upload_text:
                turns = tables.deliberation(t, self._config.teacher.selection)
                rows[-1] += [t.item.context, t.item.question, " | ".join(t.item.choices), turns]
        header += ["context", "question", "choices", "deliberation"] * self._config.wandb.upload_text
        self._table("transcripts/samples", tables.Table("", header, rows))

    def _artifact(self, stage: str, mark: str, kind: str, path: Path, upload: bool, inputs: list[str]) -> None:
        """Its alias is the stage's fingerprint, which is also how later stages name it as their input."""
        import wandb

        finished = self._folder.finished()
        used = {name: finished[name] for name in inputs if name in finished}
        for name in used if not self._run.offline else ():
            if self._earlier.get(name) == used[name]:
                with suppress(wandb.Error, ValueError):  # It was logged offline, and has not been synced.
                    self._run.use_artifact(f"{name}:{used[name]}")
        lineage = {"fingerprint": mark, "path": str(path), "inputs": [f"{name}:{used[name]}" for name in used]}
        artifact = wandb.Artifact(stage, kind, metadata=lineage)
        with artifact.new_file("lineage.json") as file:
            json.dump(lineage, file)
        if upload and path.exists():
            (artifact.add_dir if path.is_dir() else artifact.add_file)(str(path))
        self._run.log_artifact(artifact, aliases=["latest", mark])


def _read(path: Path) -> Any:
    return json.loads(read_text(path))


def _logged_in(wandb: Any) -> bool:
    """Found without W&B's own login, which may ask."""
    settings = wandb.setup().settings
    if settings.api_key or settings.identity_token_file:
        return True
    try:
        return urlsplit(settings.base_url).netloc in netrc.netrc(os.environ.get("NETRC")).hosts
    except (OSError, netrc.NetrcParseError):
        return False


@contextmanager
def tracking(config: RunConfig, job_type: str) -> Iterator[Tracker]:
    """What a failed command finished is logged by the next one."""
    tracker, exit_code = Tracker(config, job_type), 1
    try:
        yield tracker
        tracker.catch_up()
        exit_code = 0
    finally:
        tracker.finish(exit_code)
