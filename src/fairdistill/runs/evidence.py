"""Reading what a finished run's report shows."""

from collections import Counter
from pathlib import Path
from typing import cast

from fairdistill.auditing.folder import AuditFolder
from fairdistill.auditing.results import AuditResults
from fairdistill.data.tables import read_rows
from fairdistill.errors import UserError
from fairdistill.files import read_versioned
from fairdistill.migrations import audits
from fairdistill.report.page import MOST_TRANSCRIPTS, Evidence
from fairdistill.report.results import Results
from fairdistill.report.training import StepEvidence
from fairdistill.runs.folder import RunFolder
from fairdistill.tasks.registry import load_tasks, transcript_kinds
from fairdistill.tasks.transcripts import BaseTranscript, by_task

RESULTS_FORMAT = 1


def read_results(folder: RunFolder) -> Results:
    """Read a run's results.json."""
    if AuditFolder(folder.path).cases.is_file():
        raise UserError(f"{folder.path} is an audit's folder, and not a run's. Its report is {folder.report}.")
    if not folder.results.is_file():
        raise UserError(f"{folder.path} has no results.json. Name a run's folder, after `fairdistill run` has ended.")
    return cast(Results, audits.run_results(read_versioned(folder.results, RESULTS_FORMAT)))


def evidence_of(folder: RunFolder) -> Evidence:
    """Gather a run's results, its steps of training and its transcripts. It imports none of the user's code."""
    results, finished = read_results(folder), folder.finished()
    steps = [
        StepEvidence.load(folder.training / name)
        for name in finished
        if (folder.training / name / "log.json").is_file()
    ]
    is_own = folder.transcripts.is_file() and not results["config"]["student"].get("transcripts")
    transcripts, count = _first_transcripts(folder.transcripts) if is_own else ([], 0)
    if not results["router"] and "router-scores" in finished:
        results["router"] = read_versioned(folder.router_scores, RESULTS_FORMAT)
    audited = results.get("audit")
    audit = AuditFolder(folder.audit).evidence(AuditResults.from_a_run(audited)) if audited else None
    return Evidence(folder.path.absolute(), results, steps, by_task(transcripts), audit, count)


def _first_transcripts(path: Path) -> tuple[list[BaseTranscript], int]:
    """Parse as many of each task's transcripts as the report can show, and count them all."""
    kinds, first, counts = transcript_kinds(load_tasks()), [], Counter[object]()
    for row in read_rows(path, ()):
        kind = next(kind for kind in kinds if kind.matches(row.fields))
        counts[task := (kind, str(row.fields.get("task")))] += 1
        if counts[task] <= MOST_TRANSCRIPTS:
            first.append(kind.parse(row))
    return first, counts.total()
