"""The files of an audit. Only results.json is sure to be free of the text of prompts and replies."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from fairdistill.auditing.replies import Case, ReplyLog
from fairdistill.auditing.results import FORMAT, AuditResults
from fairdistill.config.schema import SetsConfig
from fairdistill.errors import UserError
from fairdistill.files import atomic, read_versioned, write_json
from fairdistill.migrations import audits as migrations


class AuditSettings(BaseModel):
    """What was audited, and how the prompts were read. `fairdistill fix` makes a config of it."""

    format: int = FORMAT
    model: str
    """A model, or the folder of a run's student. It is empty for a teacher."""
    mode: str
    sources: list[str]
    columns: dict[str, str | list[str]]
    sets: SetsConfig
    categories: list[str] | None
    keep_personal_data: bool = False
    seed: int
    system_prompt: str | None
    tasks: list[str] = []
    """The user's own tasks, as `module:attribute`."""
    outcome: list[str] = []


@dataclass(frozen=True)
class AuditEvidence:
    results: AuditResults
    cases: Sequence[Case]


class AuditFolder:
    def __init__(self, path: Path):
        self.path = path
        self.results = path / "results.json"
        self.replies = path / "replies.jsonl"
        self.cases = path / "cases.json"
        self.settings = path / "audit.json"
        self.report = path / "report.html"
        self.unfinished = path / ".unfinished"
        """A served model's replies, until the audit has finished."""

    def refuse_overwrite(self) -> None:
        """An audit replaces an earlier audit, and nothing else."""
        if self.path.exists() and not self.path.is_dir():
            raise UserError(f"{self.path} is a file, and an audit needs a folder.")
        if (self.path / "stages.json").exists():
            raise UserError(f"{self.path} is a run's folder, with results of its own. Choose another --out.")
        present = [
            path for path in (self.results, self.replies, self.cases, self.settings, self.report) if path.exists()
        ]
        if present and not (self.cases.is_file() and b'"cases":' in self.cases.read_bytes()[:40]):
            raise UserError(f"{present[0]} is in the way, and no audit wrote it. Choose another --out.")

    @contextmanager
    def logging_replies(self) -> Iterator[ReplyLog]:
        """An earlier audit's files stay as they are until the last reply has come."""
        with atomic(self.replies) as scratch, scratch.open("w+b") as file:
            log = ReplyLog(file)
            yield log
            self.results.unlink(missing_ok=True)
            self.report.unlink(missing_ok=True)
            write_json(self.cases, {"format": FORMAT, "cases": log.cases, "worst": log.worst_cases})

    def read_cases(self) -> list[Case]:
        """Read the worst sets. Results that were copied without their folder have none."""
        return self._stored_cases()[0]

    def read_worst_cases(self) -> dict[str, Case]:
        """Read each system's worst set. A system that treats every set evenly has none."""
        cases, worst = self._stored_cases()
        return {system: cases[place] for system, place in worst.items()}

    def _stored_cases(self) -> tuple[list[Case], dict[str, int]]:
        """Give the cases, and the place of each system's worst among them."""
        if not self.cases.is_file():
            return [], {}
        stored = read_versioned(self.cases, FORMAT)
        return migrations.cases(stored["cases"]), stored.get("worst", {})

    def evidence(self, results: AuditResults) -> AuditEvidence:
        """What a report shows."""
        return AuditEvidence(results, self.read_cases())
