"""A run's folder, and its record of finished stages."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from fairdistill.errors import UserError, describe
from fairdistill.files import atomic, locked, read_versioned, write_json
from fairdistill.migrations.stages import CPU_DTYPE, upgrade_record
from fairdistill.version import __version__

FORMAT = 5


class ScriptVersion(BaseModel):
    """The code of the recipe or generation script that makes a stage."""

    fingerprint: str
    edited: bool
    """Whether it is other than the scripts that fairdistill ships."""


class RunRecord(BaseModel):
    """What stages.json holds."""

    format: int = FORMAT
    first_format: int = FORMAT
    """The format that the run began in. It keeps the behaviour that its fingerprints depend on."""
    equivalents: dict[str, str] = {}
    """For today's fingerprint of a stage's inputs, the one that an earlier release gave the same inputs."""
    earlier: list[str] = []
    """The finished stages that an earlier release made."""
    versions: dict[str, str] = {}
    """The version of fairdistill that made each stage."""
    stages: dict[str, str] = {}
    """Each finished stage's fingerprint, in the order of finishing."""
    scripts: dict[str, ScriptVersion] = {}
    """The script that made a stage, where one did."""
    files: dict[str, list[str]] = {}
    """The digests of each hand-over as it was written. A file that has none of them was edited."""
    objectives: dict[str, float] = {}
    """The objective on dev after the last step of each round."""
    pins: dict[str, str] = {CPU_DTYPE: "auto"}
    """The Hub commits, the identities of model folders and the dtypes that the run resumes on."""
    settings: dict[str, str] = {}
    """The config keys that a script set, such as run_bmil.py's, which later commands keep."""
    tracked: dict[str, str] = {}
    """The stages that W&B has been told of."""


class RunFolder:
    """The paths of a run's files. One that is `read_only` keeps changes to its record in memory."""

    def __init__(self, path: Path, *, read_only: bool = False):
        self.path = path
        self.crowdeval = path / "crowdeval.parquet"
        self.router = path / "router"
        self.router_scores = path / "router_scores.json"
        self.teacher = path / "teacher.json"
        self.transcripts = path / "transcripts.jsonl"
        self.training = path / "training"
        self.student = path / "student"
        self.adapter = path / "adapter"
        self.gguf = path / "gguf"
        self.predictions = path / "predictions"
        self.audit = path / "audit"
        self.results = path / "results.json"
        self.report = path / "report.html"
        self.record_file = path / "stages.json"
        self.read_only = read_only
        self.pins: dict[str, str] = {}
        """Pins to store with the next change to the record."""
        self._unsaved: RunRecord | None = None

    def dev_scores(self, system: str) -> Path:
        return self.path / f"dev_{system}.json"

    @contextmanager
    def locked(self, *, wait: bool = False) -> Iterator[None]:
        """Keep other runs out of the folder."""
        if self.path.exists() and not self.path.is_dir():
            raise UserError(f"{self.path} is a file, and a run needs a folder.")
        with locked(self.path, wait=wait):
            yield

    def record(self) -> RunRecord:
        """Read the record anew, since a child process may have changed it."""
        if self._unsaved or not self.record_file.is_file():
            return self._unsaved or RunRecord()
        stored = read_versioned(self.record_file, FORMAT)
        try:
            return RunRecord.model_validate(upgrade_record(stored, FORMAT))
        except ValidationError as error:
            raise UserError(f"{self.record_file} is damaged: {describe(error)}.") from error

    @contextmanager
    def editing_record(self) -> Iterator[RunRecord]:
        """Yield the record, and store it afterwards."""
        record = self.record()
        yield record
        record.pins |= self.pins
        if self.read_only:
            self._unsaved = record
        else:
            write_json(self.record_file, record.model_dump(mode="json"))

    def finished(self) -> dict[str, str]:
        """Give each finished stage's fingerprint, in the order of finishing."""
        return self.record().stages

    def clear(self, *stages: str) -> None:
        """Forget stages before their outputs change, so that a kill in between leaves no false record."""
        with self.editing_record() as record:
            for stage in stages:
                for entries in (record.stages, record.scripts, record.versions, record.tracked):
                    entries.pop(stage, None)
            record.earlier = [stage for stage in record.earlier if stage not in stages]

    def mark(self, stage: str, fingerprint: str, script: ScriptVersion | None = None) -> None:
        """Record that a stage has finished."""
        with self.editing_record() as record:
            record.stages[stage], record.versions[stage] = fingerprint, __version__
            if script:
                record.scripts[stage] = script


def publish(source: Path, destination: Path) -> None:
    """Copy a model's folder, by hard links where the file system has them."""

    def link(file: str, copy: str) -> None:
        with suppress(OSError):
            return os.link(file, copy)
        shutil.copy2(file, copy)

    with atomic(destination) as scratch:
        shutil.copytree(source, scratch, copy_function=link)
