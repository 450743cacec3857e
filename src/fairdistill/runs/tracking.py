"""W&B: one run for each command. Stages are logged from their files, and trainers log for themselves."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Protocol

from fairdistill.config import RunConfig, flattened
from fairdistill.display.tables import Table
from fairdistill.errors import UserError
from fairdistill.progress import notice
from fairdistill.runs.folder import RunFolder
from fairdistill.version import __version__

_SWEEP = "WANDB_SWEEP_ID"
_PARENT_RUN = "FAIRDISTILL_WANDB_RUN"
"""Tells a child process which W&B run to log to."""


@dataclass(frozen=True)
class Artifact:
    """A stage's output, as W&B is given it. Text and weights go only where the config allows them."""

    type: str
    path: Path
    holds: Literal["text", "weights"] | None


class Logged(Protocol):
    """A stage, as W&B is told of it."""

    name: str
    outputs: Sequence[Path]
    artifact: Artifact | None

    @property
    def needs(self) -> Sequence["Logged"]: ...

    def standing(self) -> "Logged": ...

    def logged(self) -> Mapping[str, float | Table]: ...


def attach_to_parent() -> Any:
    """Make the W&B run of the process that started this one the current run. Return None if it has none."""
    if _PARENT_RUN not in os.environ:
        return None
    import wandb

    return wandb.run or wandb.attach(attach_id=os.environ[_PARENT_RUN])  # type: ignore[attr-defined]


class Tracker:
    """A command's W&B run. It opens when there is something to log, so a finished run opens none."""

    def __init__(self, config: RunConfig, job_type: str):
        self._config, self._job_type, self._folder = config, job_type, RunFolder(config.out)
        self.enabled = "disabled" not in (config.wandb.mode, os.environ.get("WANDB_MODE"))
        self._is_ours = False
        self._logged: set[str] = set()

    def open(self) -> None:
        """Start the W&B run now, for a trainer or a child process to log to."""
        if self.enabled:
            _ = self._run

    def catch_up(self, stages: Sequence[Logged]) -> None:
        """Log the finished stages that W&B has not been told of."""
        for stage in stages if self.enabled else ():
            record = self._folder.record()
            mark = record.stages.get(stage.name)
            # An agent's run needs its score even when an earlier trial was the same thing.
            again = stage.name.startswith("dev-") and _SWEEP in os.environ and stage.name not in self._logged
            if mark and (record.tracked.get(stage.name) != mark or again) and all(p.exists() for p in stage.outputs):
                self._log(stage.logged())
                if stage.artifact:
                    self._log_artifact(stage, stage.artifact, record.stages)
                self._logged.add(stage.name)
                with self._folder.editing_record() as changed:
                    changed.tracked[stage.name] = mark

    def _log(self, entries: Mapping[str, float | Table]) -> None:
        import wandb

        def converted(table: Table) -> Any:
            columns = [" ".join(cell.split()) or str(place) for place, cell in enumerate(table.header)]
            return wandb.Table(columns=list(columns), data=table.rows)

        if entries:
            self._run.log(
                {name: converted(value) if isinstance(value, Table) else value for name, value in entries.items()}
            )

    def finish(self, exit_code: int) -> None:
        if self._is_ours:
            os.environ.pop(_PARENT_RUN, None)
            if self._run.offline:
                notice(f"W&B is offline. To upload this run: wandb sync {Path(self._run.dir).parent}")
            self._run.finish(exit_code)

    @cached_property
    def _run(self) -> Any:
        os.environ.setdefault("WANDB_ERROR_REPORTING", "false")
        if parent := attach_to_parent():
            return parent
        run = self._start()
        self._is_ours, os.environ[_PARENT_RUN] = True, run.id
        return run

    def _start(self) -> Any:
        import wandb

        settings = self._config.wandb
        hidden = None if settings.upload_text else {"system_prompt"}
        config = flattened(self._config.model_dump(mode="json", exclude=hidden))
        options: dict[str, Any] = {
            "project": os.environ.get("WANDB_PROJECT") or settings.project,
            "entity": settings.entity,
            "name": self._folder.path.absolute().name,
            "job_type": self._job_type,
            "dir": self._folder.path,
            "config": config | {"fairdistill_version": __version__},
            # The console could show an item's text.
            "settings": wandb.Settings(console="off", save_code=False, silent=True, login_timeout=1),
        }
        if settings.mode == "offline" or wandb.setup().settings.mode != "online":
            return wandb.init(**options, mode="offline")
        try:
            if wandb.login(prompt=False, verify=False):
                run = wandb.init(**options)
                notice(f"W&B: {run.url}")
                return run
            problem = "You are not logged in to W&B"
        except wandb.Error as error:
            problem = f"W&B cannot be reached ({error})"
            notice(f"{problem}.")
        if _SWEEP in os.environ:
            raise UserError(f"{problem}, so this trial could not report to its sweep. Check `wandb login`.")
        return wandb.init(**options, mode="offline")

    def _log_artifact(self, stage: Logged, output: Artifact, finished: Mapping[str, str]) -> None:
        """Its alias is the stage's fingerprint, which is also how later stages name it as their input."""
        import wandb

        inputs = {name: finished[name] for name in _inputs_of(stage) if name in finished}
        for name, mark in inputs.items():
            if not self._run.offline and name not in self._logged:
                with suppress(wandb.Error, ValueError):  # It was logged offline, and has not been synced.
                    self._run.use_artifact(f"{name}:{mark}")
        named = [f"{name}:{mark}" for name, mark in inputs.items()]
        lineage = {"fingerprint": finished[stage.name], "path": str(output.path), "inputs": named}
        artifact = wandb.Artifact(stage.name, output.type, metadata=lineage)
        with artifact.new_file("lineage.json") as file:
            json.dump(lineage, file)
        allowed = {"text": self._config.wandb.upload_text, "weights": self._config.wandb.upload_weights, None: True}
        if allowed[output.holds]:
            (artifact.add_dir if output.path.is_dir() else artifact.add_file)(str(output.path))
        self._run.log_artifact(artifact, aliases=["latest", finished[stage.name]])


def _inputs_of(stage: Logged) -> list[str]:
    """Name the nearest stages before this one that have an artifact."""
    needs = [need.standing() for need in stage.needs]
    names = [name for need in needs for name in ([need.name] if need.artifact else _inputs_of(need))]
    return list(dict.fromkeys(names))


@contextmanager
def tracking(config: RunConfig, job_type: str) -> Iterator[Tracker]:
    """Yield a command's tracker, and finish its W&B run afterwards."""
    tracker, exit_code = Tracker(config, job_type), 1
    try:
        yield tracker
        exit_code = 0
    finally:
        tracker.finish(exit_code)
