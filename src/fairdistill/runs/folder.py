"""A run's folder, and the record of which of its stages stand."""

import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from fairdistill.config import RunConfig, load_config
from fairdistill.errors import UserError
from fairdistill.files import atomic, read_versioned, write_json
from fairdistill.progress import notice

FORMAT = 1


class RunFolder:
    def __init__(self, path: Path):
        self.path = path
        self.crowdeval = path / "crowdeval.parquet"
        self.router = path / "router"
        self.router_scores = path / "router_scores.json"
        self.teacher = path / "teacher.json"
        self.transcripts = path / "transcripts.jsonl"
        self.training = path / "training"
        self.student = path / "student"
        self.adapter = path / "adapter"
        self.predictions = path / "predictions"
        self.results = path / "results.json"
        self.report = path / "report.html"
        self._record = path / "stages.json"

    def dev_scores(self, system: str) -> Path:
        return self.path / f"dev_{system}.json"

    @contextmanager
    def locked(self, *, wait: bool = False) -> Iterator[None]:
        if self.path.exists() and not self.path.is_dir():
            raise UserError(f"{self.path} is a file, and a run needs a folder.")
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.path / ".lock").acquire(timeout=-1 if wait else 0)
        except Timeout:
            raise UserError(f"Another run is using {self.path}. Wait for it, or choose another --out.") from None
        with lock:
            yield

    def finished(self) -> dict[str, str]:
        """Each finished stage's fingerprint, in the order of finishing."""
        stages: dict[str, str] = self._read()["stages"]
        return stages

    def stands(self, stage: str, fingerprint: str, *outputs: Path) -> bool:
        return self.finished().get(stage) == fingerprint and all(path.exists() for path in outputs)

    def mark(self, stage: str, fingerprint: str | None) -> None:
        """Clear a stage with None before its outputs change, so that a kill in between leaves no false record."""
        stages = {name: value for name, value in (self.finished() | {stage: fingerprint}).items() if value}
        write_json(self._record, self._read() | {"stages": stages})

    @contextmanager
    def making(self, stage: str, fingerprint: str) -> Iterator[None]:
        self.mark(stage, None)
        yield
        self.mark(stage, fingerprint)

    def holds_student_from(self, step: str) -> bool:
        """Whether the student was published after this step finished."""
        stages = list(self.finished())
        return self.student.exists() and "student" in stages and stages.index("student") > stages.index(step)

    def protect(self, planned: Mapping[str, str]) -> None:
        """Refuse to replace files that no run wrote, or a finished model that the planned stages would not give."""
        stages = self.finished()
        ours = (
            self.student,
            self.adapter,
            self.router,
            self.predictions,
            self.training,
            self.transcripts,
            self.results,
        )
        remedy = "Choose another --out, or pass --overwrite."
        if not self._record.is_file() and (foreign := [path for path in ours if path.exists()]):
            raise UserError(f"{foreign[0]} is in the way, and no run in this folder wrote it. {remedy}")
        changed = [stage for stage, fingerprint in planned.items() if stages.get(stage, fingerprint) != fingerprint]
        if "sft-1" in planned and stages.get("student", planned["sft-1"]) not in planned.values():
            changed.append("student")
        for name, at_risk in (("student", changed and "teacher" in planned), ("router", "router" in changed)):
            if at_risk and (self.path / name).exists():
                raise UserError(
                    f"{self.path} holds a finished {name} from another config or other data (the first stage to "
                    f"differ is {changed[0]}). {remedy}"
                )

    def settings(self) -> dict[str, str]:
        """The config keys that a script set for this run, such as run_bmil.py's, which later commands keep."""
        settings: dict[str, str] = self._read()["settings"]
        return settings

    def remember(self, settings: Mapping[str, str]) -> None:
        write_json(self._record, self._read() | {"settings": self.settings() | dict(settings)})

    def tracked(self) -> dict[str, str]:
        """The stages that W&B has been told of."""
        stages: dict[str, str] = self._read()["tracked"]
        return stages

    def mark_tracked(self, stage: str, fingerprint: str) -> None:
        write_json(self._record, self._read() | {"tracked": self.tracked() | {stage: fingerprint}})

    def _read(self) -> dict[str, Any]:
        empty = {"format": FORMAT, "stages": {}, "settings": {}, "tracked": {}}
        return empty | (read_versioned(self._record, FORMAT) if self._record.is_file() else {})


def load_run_config(name: str, overrides: Sequence[str]) -> RunConfig:
    """A config, with what scripts have set in its run's folder. The command line still has the last word."""
    config = load_config(name, overrides)
    kept = [f"{key}={value}" for key, value in RunFolder(config.out).settings().items()]
    continued = load_config(name, [*kept, *overrides])
    if continued != config:
        notice(f"Keeping {', '.join(kept)}, as an earlier script set in {config.out}")
    return continued


def publish(source: Path, destination: Path) -> None:
    """Copy a model's folder, by hard links where the file system has them."""

    def link(file: str, copy: str) -> None:
        with suppress(OSError):
            return os.link(file, copy)
        shutil.copy2(file, copy)

    with atomic(destination) as scratch:
        shutil.copytree(source, scratch, copy_function=link)
