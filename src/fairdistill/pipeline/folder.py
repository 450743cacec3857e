"""A run's folder, and the record of which of its stages stand."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from fairdistill.errors import UserError
from fairdistill.files import atomic, read_versioned, write_json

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

    @contextmanager
    def locked(self) -> Iterator[None]:
        if self.path.exists() and not self.path.is_dir():
            raise UserError(f"{self.path} is a file, and a run needs a folder.")
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(self.path / ".lock").acquire(timeout=0)
        except Timeout:
            raise UserError(f"Another run is using {self.path}. Wait for it, or choose another --out.") from None
        with lock:
            yield

    def stands(self, stage: str, fingerprint: str, *outputs: Path) -> bool:
        return self._stages().get(stage) == fingerprint and all(path.exists() for path in outputs)

    def mark(self, stage: str, fingerprint: str | None) -> None:
        """Clear a stage with None before its outputs change, so that a kill in between leaves no false record."""
        stages = {name: value for name, value in (self._stages() | {stage: fingerprint}).items() if value}
        write_json(self._record, {"format": FORMAT, "stages": stages})

    @contextmanager
    def making(self, stage: str, fingerprint: str) -> Iterator[None]:
        self.mark(stage, None)
        yield
        self.mark(stage, fingerprint)

    def holds_student_from(self, step: str) -> bool:
        """Whether the student was published after this step finished. The record is in the order of finishing."""
        stages = list(self._stages())
        return self.student.exists() and "student" in stages and stages.index("student") > stages.index(step)

    def protect(self, planned: Mapping[str, str]) -> None:
        """Refuse to redo a stage that a finished model came from."""
        stages = self._stages()
        changed = [stage for stage, fingerprint in planned.items() if stages.get(stage, fingerprint) != fingerprint]
        for name, model, at_risk in (
            ("student", self.student, bool(changed or not stages)),
            ("router", self.router, "router" in changed),
        ):
            if at_risk and model.exists():
                cause = (
                    f" from another config or other data (they differ from the stage {changed[0]} on)"
                    if changed
                    else ""
                )
                raise UserError(
                    f"{self.path} holds a finished {name}{cause}. Choose another --out, or pass --overwrite."
                )

    def _stages(self) -> dict[str, str]:
        return read_versioned(self._record, FORMAT)["stages"] if self._record.is_file() else {}


def publish(source: Path, destination: Path) -> None:
    """Copy a model's folder, by hard links where the file system has them."""

    def link(file: str, copy: str) -> None:
        with suppress(OSError):
            return os.link(file, copy)
        shutil.copy2(file, copy)

    with atomic(destination) as scratch:
        shutil.copytree(source, scratch, copy_function=link)
